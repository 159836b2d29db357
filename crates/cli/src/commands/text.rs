//! `fieldwright text`

use std::path::PathBuf;

use crate::failure::{Exit, Failure};
use crate::input;
use crate::setup::{OcrArgs, ReadingArgs};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  fieldwright text invoice.pdf")]
pub struct Args {
    /// The document, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    ocr: OcrArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    let name = args.file.to_string_lossy();
    let provider = args.ocr.provider();
    let how = args.reading.options(&name, provider.as_ref());
    let bytes = input::read_one(&args.file, &how.limits)?;
    let document = fieldwright::read(&bytes, &how).map_err(|error| error.in_file(&*name))?;
    document.diagnostics().iter().for_each(|remark| crate::note(format_args!("note: {}", remark.message)));
    let text = document.text();
    crate::print(text)?;
    crate::print(if text.is_empty() || text.ends_with('\n') { "" } else { "\n" })
}
