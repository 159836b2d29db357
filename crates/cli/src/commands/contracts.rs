//! `fieldwright contracts`

use fieldwright::Contract;

use crate::failure::{Exit, Failure};
use fieldwright::render::columns;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fieldwright contracts
  fieldwright contracts invoice > my-invoice.yaml
  fieldwright contracts --schema > contract.schema.json")]
pub struct Args {
    /// The built-in contract to print
    name: Option<String>,
    /// Print the JSON Schema of contract files, for an editor
    #[arg(long, conflicts_with = "name")]
    schema: bool,
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    if args.schema {
        return crate::print(include_str!("../../data/contract.schema.json"));
    }
    if let Some(name) = &args.name {
        // For an unknown name, the library's error suggests the nearest.
        Contract::builtin(name)?;
        return crate::print(Contract::builtin_source(name).unwrap_or_default());
    }
    let row = |name: &str| {
        Ok([name, Contract::builtin(name)?.description().unwrap_or_default()].map(str::to_owned))
    };
    crate::print(&columns(&Contract::builtin_names().map(row).collect::<Result<Vec<_>, Failure>>()?))
}
