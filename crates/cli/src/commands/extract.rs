//! `fieldwright extract`

use std::path::PathBuf;

use crate::failure::{Exit, Failure};
use crate::input;
use crate::setup::EngineArgs;

#[derive(clap::Args)]
pub struct Args {
    /// A contract file, a JSON Schema, or the name of a built-in contract
    #[arg(short, long)]
    contract: PathBuf,
    /// Documents, or - for standard input
    #[arg(default_value = "-")]
    files: Vec<PathBuf>,
    /// How to print the results
    #[arg(short, long, value_enum, default_value_t = Format::Jsonl)]
    format: Format,
    /// Print to stderr how each field's candidates were weighed
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Jsonl,
    Data,
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    let (extractor, options) = args.engine.set_up(&args.contract)?;
    let mut exit = Exit::Success;
    for file in &args.files {
        let options = options.clone().with_source(file.to_string_lossy());
        let artifact = match input::read(file, &args.engine.reading.limits()) {
            Ok(bytes) if args.explain => {
                let (artifact, explanation) = extractor.explain(&bytes, &options);
                crate::note(format_args!("{}\n{explanation}", file.display()));
                artifact
            }
            Ok(bytes) => extractor.extract_with(&bytes, &options),
            Err(why) => extractor.failure(&why, &options),
        };
        exit = exit.max(artifact.status.into());
        crate::print(&match args.format {
            Format::Jsonl => artifact.to_json() + "\n",
            Format::Data => artifact.data_json() + "\n",
        })?;
    }
    Ok(exit)
}
