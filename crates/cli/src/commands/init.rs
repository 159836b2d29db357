//! `fieldwright init`

use std::path::PathBuf;

use fieldwright::{Contract, Extractor, Options};

use crate::draft::Draft;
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
    let (source, limits) = (args.file.to_string_lossy(), args.reading.limits());
    let mut options = Options::default().with_source(&*source);
    if let Some(tag) = &args.locale {
        options = options.with_locale(tag).map_err(|error| Failure::usage(format!("--locale: {error}")))?;
    }
    let extractor = |contract: &str| {
        let builder = Extractor::builder(Contract::parse(contract)?).limits(limits);
        if let Some(provider) = args.ocr.provider() { builder.ocr(provider) } else { builder }.build()
    };
    let bytes = input::read_one(&args.file, &limits)?;
    let document = extractor("fields: {text: string}")?.read(&bytes, &options);
    let document = document.map_err(|error| error.in_file(&*source))?.into_internal();

    let stem = args.file.file_stem().filter(|_| !input::is_stdin(&args.file));
    let name = stem.map_or("draft".into(), |stem| stem.to_string_lossy());
    let mut draft = Draft::new(&name, args.locale.as_deref(), &document)?;
    while !draft.is_empty() {
        if draft.settle(&extractor(&draft.yaml())?.extract_with(&bytes, &options)) {
            return crate::print(&draft.yaml());
        }
    }
    let message = format!(
        "{source}: found no labelled value; `fieldwright text` shows what was read, and \
         `fieldwright contracts` lists contracts to start from"
    );
    Err(Failure { exit: Exit::Incomplete, message: Some(message) })
}
