//! `fieldwright plan`

use std::path::PathBuf;

use fieldwright::{Route, render};

use super::Format;
use crate::failure::{Exit, Failure};
use crate::input;
use crate::setup::EngineArgs;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  fieldwright plan --contract order.yaml order.txt --max-cost 0.01")]
pub struct Args {
    /// A contract file, a JSON Schema, or the name of a built-in contract; with several, each document
    /// goes to the one that it fits
    #[arg(short, long, required = true)]
    contract: Vec<PathBuf>,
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
    let (router, options) = args.engine.set_up_router(&args.contract)?;
    let name = args.file.to_string_lossy();
    let (bytes, options) = (input::read_one(&args.file, &args.engine.limits())?, options.with_source(&*name));
    let route = (args.contract.len() > 1).then(|| router.route(&bytes, &options));
    let route = route.transpose().map_err(|error| error.in_file(&*name))?;
    let extractor = route.as_ref().map_or(Some(0), Route::chosen).and_then(|at| router.extractors().nth(at));
    let plan = extractor.map(|extractor| extractor.plan(&bytes, &options));
    let plan = plan.transpose().map_err(|error| error.in_file(&*name))?;
    crate::print(&match args.format {
        Format::Table => {
            let steps =
                plan.zip(extractor).map(|(plan, it)| render::plan::table(&plan, it.contract(), &name));
            route.map(|route| route.to_string()).into_iter().chain(steps).collect::<Vec<_>>().join("\n")
        }
        Format::Json => {
            let plan = plan.map_or("null".to_owned(), |plan| plan.to_json());
            let routed = route.map(|route| format!(r#"{{"route":{},"plan":{plan}}}"#, route.to_json()));
            render::indent(&routed.unwrap_or(plan)) + "\n"
        }
    })?;
    Ok(if extractor.is_some() { Exit::Success } else { Exit::Incomplete })
}
