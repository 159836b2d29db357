//! `fieldwright prompt`

use std::path::PathBuf;

use fieldwright::Extractor;

use crate::failure::{Exit, Failure};
use crate::setup::{ReadingArgs, load_contract};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  fieldwright prompt --contract minutes.yaml")]
pub struct Args {
    /// A contract file, a JSON Schema, or the name of a built-in contract
    #[arg(short, long)]
    contract: PathBuf,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    crate::print(&Extractor::new(load_contract(&args.contract, args.reading.limits())?)?.prompt())
}
