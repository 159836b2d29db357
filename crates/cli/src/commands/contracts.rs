//! `fieldwright contracts`

use fieldwright::Contract;

use crate::failure::{Exit, Failure};
use crate::render::columns;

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
    let mut builtins = Contract::builtins().iter();
    if let Some(name) = &args.name {
        // For an unknown name, the library's error suggests the nearest.
        Contract::builtin(name)?;
        return crate::print(builtins.find(|(known, _)| known == name).map_or("", |(_, text)| text));
    }
    let row = |(name, _): &(&str, &str)| {
        Ok([(*name).to_owned(), Contract::builtin(name)?.description.clone().unwrap_or_default()])
    };
    crate::print(&columns(&builtins.map(row).collect::<Result<Vec<_>, Failure>>()?))
}
