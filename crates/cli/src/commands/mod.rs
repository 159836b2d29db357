//! One module for each subcommand: its arguments, and a `run` that gives the exit code.

pub mod check;
pub mod completions;
pub mod contracts;
pub mod eval;
pub mod extract;
pub mod fix;
pub mod init;
pub mod learn;
pub mod plan;
pub mod prompt;
pub mod replay;
pub mod report;
pub mod text;

/// For people, or for programs.
#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Json,
}
