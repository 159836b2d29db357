//! `fieldwright report`

use std::fs::File;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use fieldwright::batch::{Inputs, Sources};
use fieldwright::render::counted;
use fieldwright::{Chapter, Report, Status, ordered};

use crate::batch::{guard, output};
use crate::failure::{Exit, Failure};
use crate::setup::{self, EngineArgs};
use crate::stored;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fieldwright report --contract invoice invoice.pdf --output report.html
  fieldwright report --contract order.yaml orders/ > report.html
  fieldwright report --contract order.yaml --results results.jsonl --output report.html")]
pub struct Args {
    /// A contract file, a JSON Schema, or the name of a built-in contract; with several, each document
    /// goes to the one that it fits
    #[arg(short, long, required_unless_present = "results")]
    contract: Vec<PathBuf>,
    /// Documents, folders and .zip archives, or - for standard input [default: -]
    files: Vec<PathBuf>,
    /// Show these stored artifacts, and extract nothing. A document is found among the FILES by
    /// its content, or else by its `source`
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Show each document inside a PDF, a text or a mail by itself
    #[arg(long, conflicts_with = "results")]
    split: bool,
    /// Write the page to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Show PDF pages and scans as text, which makes a much smaller file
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
    guard::refuse_inputs(target, args.files.iter().chain(&args.results).chain(&args.engine.models))?;
    guard::refuse_loss(target, &args.files, |_| false)?;
    let (mut report, mut statuses) = (Report::new(), Vec::new());
    let mut add = |chapter| {
        statuses.push(report.push(chapter));
        ControlFlow::<()>::Continue(())
    };
    let file = match &args.results {
        Some(results) => add_stored(args, results, &mut add)?,
        None => add_extracted(args, &mut add)?,
    };
    if statuses.is_empty() {
        guard::refuse_emptying(target)?;
    }
    file.iter().try_for_each(|file| output::cut(file, 0))?;
    output::write(&mut output::to(file), &report.to_html())?;
    if let Some(path) = target {
        let successes = statuses.iter().filter(|status| **status == Status::Success).count();
        let all = counted(statuses.len() as u64, "document");
        crate::note(format_args!("wrote {}: {all}, {successes} complete", path.display()));
    }
    Ok(statuses.into_iter().map(Exit::from).max().unwrap_or_default())
}

type Add<'a> = &'a mut (dyn FnMut(Chapter) -> ControlFlow<()> + Send);

impl Args {
    fn open_output(&self) -> Result<Option<File>, Failure> {
        self.output.as_deref().map(|path| output::open(path, false)).transpose()
    }

    fn inputs(&self, files: &[PathBuf]) -> Inputs {
        let output = self.output.as_deref().unwrap_or(Path::new("/dev/stdout"));
        Inputs::new(files).limits(self.engine.limits()).without(output)
    }
}

/// Gives the output file, which is opened before the work so that none is done in vain.
fn add_extracted(args: &Args, add: Add) -> Result<Option<File>, Failure> {
    let files = if args.files.is_empty() { &["-".into()] } else { &args.files[..] };
    let (router, options) = args.engine.set_up_router(&args.contract)?;
    guard::refuse_inputs(args.output.as_deref(), guard::contract_files(&router).chain(files))?;
    let file = args.open_output()?;
    let chapter = |(number, input)| Chapter::extracted(number, &router, &input, &options, !args.no_pictures);
    let documents = |file| if args.split { router.split(&file) } else { vec![file] };
    ordered::for_each(
        (1..).zip(args.inputs(files).into_iter().flat_map(documents)),
        ordered::cores(),
        chapter,
        add,
    );
    Ok(file)
}

fn add_stored(args: &Args, results: &Path, add: Add) -> Result<Option<File>, Failure> {
    let (target, limits) = (args.output.as_deref(), args.engine.limits());
    let contracts = args.contract.iter().map(|name| setup::load_contract(name, limits));
    let mut contracts = contracts.collect::<Result<Vec<_>, _>>()?;
    let mut artifacts = Vec::new();
    stored::for_each(results, |artifact| {
        if artifact.contract_among(&contracts).is_none() {
            contracts.extend(artifact.builtin_contract());
        }
        artifacts.push(artifact);
        Ok(())
    })?;
    guard::refuse_inputs(target, contracts.iter().flat_map(|contract| &contract.internal().files))?;
    guard::refuse_inputs(
        target,
        artifacts.iter().filter_map(|artifact| artifact.source()).flat_map(Sources::files_of),
    )?;
    let file = args.open_output()?;
    let mut sources = Sources::among(args.inputs(&args.files), &limits);
    ordered::for_each(
        (1..).zip(&artifacts).map(|(number, artifact)| (number, artifact, sources.of(artifact))),
        ordered::cores(),
        |(number, artifact, input)| {
            Chapter::stored(
                number,
                artifact,
                input.as_ref(),
                artifact.contract_among(&contracts),
                !args.no_pictures,
            )
        },
        add,
    );
    Ok(file)
}
