//! `fieldwright learn`

use std::io::Write;
use std::path::{Path, PathBuf};

use fieldwright::render::printable;
use fieldwright::{Case, Truth};
use indicatif::{ProgressBar, ProgressStyle};

use crate::batch::guard::refuse_inputs;
use crate::failure::{Exit, Failure};
use crate::setup::{self, EngineArgs};

#[derive(clap::Args)]
#[command(
    after_help = r#"Each line of truth.jsonl is a document with its right values, or an artifact of an earlier run:
  {"doc": "docs/17.pdf", "fields": {"total": "12.50", "due": null}}

Example:
  fieldwright learn --contract order.yaml truth.jsonl --output learnt.yaml

Exit codes:
  0  the contract is written
  1  it is written, but some value is not in its document
  2  bad usage, contract or example"#
)]
pub struct Args {
    /// A contract file, a JSON Schema or a built-in name
    #[arg(short, long)]
    contract: PathBuf,
    /// Files of examples, or folders that hold a truth.jsonl
    #[arg(required = true, value_name = "TRUTH")]
    truths: Vec<PathBuf>,
    /// Where to write the learnt contract
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    let contract = setup::load_contract(&args.contract, args.engine.limits())?;
    let options = args.engine.options(&contract)?;
    let truths = args.truths.iter().map(Truth::from_path).collect::<Result<Vec<_>, _>>()?;
    // The contract may be the output, since a learnt one can learn more.
    let inputs =
        args.truths.iter().map(|path| if path.is_dir() { path.join("truth.jsonl") } else { path.clone() });
    let documents = truths.iter().flat_map(Truth::cases).filter_map(Case::file);
    refuse_inputs(Some(&args.output), inputs.chain(documents))?;

    let style = ProgressStyle::with_template("{wide_bar} {percent}% learnt")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::no_length().with_style(style);
    let learning = fieldwright::learn(&truths, args.engine.builder(contract)?, &options, &|done, all| {
        bar.set_length(all);
        bar.set_position(done);
    });
    bar.finish_and_clear();
    let learning = learning.map_err(|error| Failure::usage(error.to_string()))?;

    write(&args.output, learning.yaml())
        .map_err(|error| Failure::usage(format!("{}: cannot be written: {error}", args.output.display())))?;
    learning.warnings().for_each(|warning| crate::note(format_args!("warning: {}", printable(warning))));
    crate::print(&learning.to_string())?;
    Ok(if learning.is_complete() { Exit::Success } else { Exit::Incomplete })
}

/// A write that fails leaves an earlier contract as it is.
fn write(path: &Path, text: &str) -> std::io::Result<()> {
    match path.is_file() {
        true => crate::replace::replace(path, |file| file.write_all(text.as_bytes())),
        false => std::fs::write(path, text),
    }
}
