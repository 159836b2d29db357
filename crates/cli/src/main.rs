//! The `fieldwright` command. It reads files, the clock and the terminal; all else is the library's.

mod batch;
mod commands;
mod failure;
mod input;
mod replace;
mod setup;
mod stored;
mod violations;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::failure::Exit;

/// Typed values from documents, each with the place it came from.
#[derive(Parser)]
#[command(name = "fieldwright", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  fieldwright extract --contract invoice invoice.pdf
  fieldwright init order.pdf > order.yaml
  fieldwright report --contract order.yaml orders/ --output report.html

Exit codes:
  0  every document is a success
  1  some document is partial or unresolved, or a replay differs
  2  bad usage or contract
  3  some document could not be read";

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Extract a contract's fields from documents
    Extract(commands::extract::Args),
    /// Write an HTML page that shows each value where it stands in its document
    Report(commands::report::Args),
    /// Print a draft contract from the labelled values of a document
    Init(commands::init::Args),
    /// List the built-in contracts, or print one
    Contracts(commands::contracts::Args),
    /// Show what will be tried for each field, and why the rest will not
    Plan(commands::plan::Args),
    /// Check an artifact's hash, and run it again if given its contract and document
    Replay(commands::replay::Args),
    /// Measure precision, recall and calibration on your own labels
    Eval(commands::eval::Args),
    /// Learn from documents with their right values, and write a contract that finds them
    Learn(commands::learn::Args),
    /// Print a document's text as the engine sees it
    Text(commands::text::Args),
    /// Report where a text breaks its format's rules
    Check(commands::check::Args),
    /// Repair a text, as far as its contract says how
    Fix(commands::fix::Args),
    /// Print instructions that make a model write what a contract reads
    Prompt(commands::prompt::Args),
    /// Print a script that completes commands and options in a shell
    Completions(commands::completions::Args),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Extract(args) => commands::extract::run(&args),
        Command::Report(args) => commands::report::run(&args),
        Command::Init(args) => commands::init::run(&args),
        Command::Contracts(args) => commands::contracts::run(&args),
        Command::Plan(args) => commands::plan::run(&args),
        Command::Replay(args) => commands::replay::run(&args),
        Command::Eval(args) => commands::eval::run(&args),
        Command::Learn(args) => commands::learn::run(&args),
        Command::Text(args) => commands::text::run(&args),
        Command::Check(args) => commands::check::run(&args),
        Command::Fix(args) => commands::fix::run(&args),
        Command::Prompt(args) => commands::prompt::run(&args),
        Command::Completions(args) => commands::completions::run(&args),
    };
    let exit = outcome.unwrap_or_else(|failure| {
        if let Some(message) = &failure.message {
            note(format_args!("error: {message}"));
        }
        failure.exit
    });
    ExitCode::from(exit as u8)
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic if stderr is closed.
fn note(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{}", harmless(&fieldwright::render::with_flags(&line.to_string())));
}

/// Lines without the codes that steer a terminal, which a file's name or a document may hold.
fn harmless(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), " ")
}

/// Writes all of a command's result to stdout.
fn print(text: &str) -> Result<Exit, failure::Failure> {
    let mut stdout = std::io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(failure::Failure::writing)?;
    Ok(Exit::Success)
}
