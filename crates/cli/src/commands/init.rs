//! `fieldwright init`

use std::path::PathBuf;

use fieldwright::Options;

use crate::failure::{Exit, Failure};
use crate::input;
use crate::setup::{OcrArgs, ReadingArgs};

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  fieldwright init order.pdf > order.yaml
  fieldwright extract --contract order.yaml order.pdf")]
pub struct Args {
    /// A document like those that the contract is for, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The contract's locale, which settles day and month order, decimal marks and `$`, such as en-GB
    #[arg(long, value_name = "TAG")]
    locale: Option<String>,
    #[command(flatten)]
    ocr: OcrArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    let source = args.file.to_string_lossy();
    if let Some(tag) = &args.locale {
        Options::default().with_locale(tag).map_err(|error| Failure::usage(format!("--locale: {error}")))?;
    }
    let provider = args.ocr.provider();
    let how = args.reading.options(&source, provider.as_ref());
    let bytes = input::read_one(&args.file, &how.limits)?;
    let draft = fieldwright::draft(&bytes, args.locale.as_deref(), &how);
    if let Some(yaml) = draft.map_err(|error| error.in_file(&*source))? {
        return crate::print(&yaml);
    }
    let message = format!(
        "{source}: found no labelled value; `fieldwright text` shows what was read, and \
         `fieldwright contracts` lists contracts to start from"
    );
    Err(Failure { exit: Exit::Incomplete, message: Some(message) })
}
