//! `fieldwright report`

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::batch::folder::Found;
use crate::batch::{documents, output};
use crate::failure::{Exit, Failure};
use crate::input;
use crate::setup::EngineArgs;
use fieldwright::ordered;
use fieldwright::render::counted;
use fieldwright::report::Report;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fieldwright report --contract invoice invoice.pdf --output report.html
  fieldwright report --contract order.yaml orders/ > report.html")]
pub struct Args {
    /// A contract file, a JSON Schema, or the name of a built-in contract
    #[arg(short, long)]
    contract: PathBuf,
    /// Documents and folders, or - for standard input
    #[arg(default_value = "-")]
    files: Vec<PathBuf>,
    /// Write the page to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Show PDF pages as text, which makes a much smaller file
    #[arg(long)]
    no_pictures: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    let target = args.output.as_deref();
    if target.is_none() && io::stdout().is_terminal() {
        return Err(Failure::usage(
            "a report is an HTML page; name a file for it, as in --output report.html",
        ));
    }
    output::refuse_inputs(target, args.files.iter().chain([&args.contract]).chain(&args.engine.models))?;
    output::refuse_loss(target, &args.files)?;
    let (extractor, options) = args.engine.set_up(&args.contract)?;
    let file = target.map(|path| output::open(path, false)).transpose()?;
    let real_target = target.unwrap_or(Path::new("/dev/stdout")).canonicalize().ok();

    let (report, limits) =
        (Report { extractor, options, with_pictures: !args.no_pictures }, args.engine.limits());
    let chapter = |(number, found): (usize, Found)| {
        let (path, bytes) = match found {
            Ok(path) => (path.clone(), input::read(&path, &limits)),
            Err((path, why)) => (path, Err(why)),
        };
        report.chapter(number, path.to_string_lossy().into_owned(), bytes)
    };
    let mut chapters = Vec::new();
    let files = (1..).zip(documents::files(&args.files, real_target.as_deref()));
    ordered::for_each(files, ordered::cores(), chapter, |chapter| {
        chapters.push(chapter);
        ControlFlow::<()>::Continue(())
    });

    let exits = || chapters.iter().map(|chapter| Exit::from(chapter.status));
    let (exit, successes) = (exits().max(), exits().filter(|exit| *exit == Exit::Success).count());
    let summary = format!("{}, {successes} complete", counted(chapters.len() as u64, "document"));
    let page = report.page(chapters);
    match file.zip(target) {
        Some((mut file, path)) => {
            output::write(&mut file, &page)?;
            crate::note(format_args!("wrote {}: {summary}", path.display()));
        }
        None => output::write(&mut io::stdout(), &page)?,
    }
    Ok(exit.unwrap_or_default())
}
