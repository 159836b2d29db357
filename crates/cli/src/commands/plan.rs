//! `fieldwright plan`

use std::path::PathBuf;

use fieldwright::render;

use super::Format;
use crate::failure::{Exit, Failure};
use crate::input;
use crate::setup::EngineArgs;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  fieldwright plan --contract order.yaml order.txt --max-cost 0.01")]
pub struct Args {
    /// A contract file, a JSON Schema, or the name of a built-in contract
    #[arg(short, long)]
    contract: PathBuf,
    /// The document, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// How to print the plan
    #[arg(short, long, value_enum, default_value_t = Format::Table)]
    format: Format,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    let (extractor, options) = args.engine.set_up(&args.contract)?;
    let name = args.file.to_string_lossy();
    let bytes = input::read_one(&args.file, &args.engine.limits())?;
    let plan = extractor.plan(&bytes, &options.with_source(&*name)).map_err(|error| error.in_file(&*name))?;
    crate::print(&match args.format {
        Format::Table => render::plan::table(&plan, extractor.contract(), &name),
        Format::Json => render::indent(&plan.to_json()) + "\n",
    })
}
