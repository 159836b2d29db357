//! `fieldwright check`

use std::io::IsTerminal;
use std::path::PathBuf;

use fieldwright::Severity;

use crate::failure::{Exit, Failure};
use crate::input;
use crate::setup::EngineArgs;
use crate::violations;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  fieldwright check --contract minutes.yaml monday.md")]
pub struct Args {
    /// A contract file, a JSON Schema, or the name of a built-in contract
    #[arg(short, long)]
    contract: PathBuf,
    /// The texts, or - for standard input
    #[arg(default_value = "-")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    let (extractor, options) = args.engine.set_up(&args.contract)?;
    let in_colour = std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let (mut exit, mut found) = (Exit::Success, Vec::new());
    for file in &args.files {
        let name = file.to_string_lossy();
        let checked = input::read(file, &args.engine.limits()).and_then(|bytes| {
            let violations = extractor.check(&bytes, &options.clone().with_source(&*name));
            violations.map(|violations| (bytes, violations)).map_err(|error| error.to_string())
        });
        match checked {
            Ok((bytes, violations)) => {
                if violations.iter().any(|violation| violation.severity == Severity::Error) {
                    exit = exit.max(Exit::Incomplete);
                }
                // A reader that has gone does not make a broken text a sound one.
                crate::print(&violations::render(&name, &bytes, &violations, in_colour))
                    .map_err(|failure| Failure { exit: failure.exit.max(exit), ..failure })?;
                found.extend(violations);
            }
            Err(why) => {
                crate::note(format_args!("error: {name}: {why}"));
                exit = Exit::Failed;
            }
        }
    }
    if !found.is_empty() {
        crate::note(violations::summary(&found));
    }
    Ok(exit)
}
