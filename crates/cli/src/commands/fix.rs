//! `fieldwright fix`

use std::io::Write;
use std::path::PathBuf;

use fieldwright::Severity;

use crate::failure::{Exit, Failure};
use crate::input;
use crate::setup::EngineArgs;
use crate::violations;

#[derive(clap::Args)]
#[command(after_help = "\
What cannot be repaired is reported on stderr, and the exit code is then 1 if it is an error.

Example:
  fieldwright fix --contract minutes.yaml --write monday.md")]
pub struct Args {
    /// A contract file, a JSON Schema, or the name of a built-in contract
    #[arg(short, long)]
    contract: PathBuf,
    /// The text, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Replace the file instead of printing the text
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    if args.write && input::is_stdin(&args.file) {
        return Err(Failure::usage("--write needs a file to replace"));
    }
    let (extractor, options) = args.engine.set_up(&args.contract)?;
    let name = args.file.to_string_lossy();
    let options = options.with_source(&*name);
    let bytes = input::read_one(&args.file, &args.engine.limits())?;
    let text = str::from_utf8(&bytes)
        .map_err(|_| Failure::unreadable(format!("{name}: `fix` repairs text in UTF-8, and this is not")))?;
    let fixed = extractor.fix(text, &options).map_err(|error| error.in_file(&*name))?;
    let left = extractor.check(fixed.as_bytes(), &options).map_err(|error| error.in_file(&*name))?;
    if !args.write {
        crate::print(&fixed)?;
    } else if fixed != text {
        crate::replace::replace(&args.file, |file| file.write_all(fixed.as_bytes())).map_err(|error| {
            Failure::unreadable(format!("{name}: cannot replace the file, so it is as it was: {error}"))
        })?;
    }
    if !left.is_empty() {
        let report = violations::render(&name, fixed.as_bytes(), &left, false);
        crate::note(format_args!("{report}left after the repairs: {}", violations::summary(&left)));
    }
    let is_broken = left.iter().any(|violation| violation.severity == Severity::Error);
    Ok(if is_broken { Exit::Incomplete } else { Exit::Success })
}
