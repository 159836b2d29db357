//! `fieldwright prompt`

use std::path::PathBuf;

use fieldwright::{Extractor, Limits};

use crate::failure::{Exit, Failure};
use crate::setup::load_contract;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  fieldwright prompt --contract minutes.yaml")]
pub struct Args {
    /// A contract file, a JSON Schema, or the name of a built-in contract
    #[arg(short, long)]
    contract: PathBuf,
    /// The most fields in the contract [default: 10000]
    #[arg(long, value_name = "N")]
    max_fields: Option<u32>,
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    let mut limits = Limits::default();
    limits.fields = args.max_fields.unwrap_or(limits.fields);
    crate::print(&Extractor::new(load_contract(&args.contract, limits)?)?.prompt())
}
