//! `fieldwright extract`

use std::io::{self, IsTerminal, Write};
use std::mem::ManuallyDrop;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use fieldwright::{Decimal, ordered};

use crate::batch::output::{self, Format, Layout};
use crate::batch::purse::Purse;
use crate::batch::summary::{self, Summary};
use crate::batch::work::Work;
use crate::batch::{documents, resume};
use crate::failure::{Exit, Failure};
use crate::note;
use crate::setup::{self, EngineArgs};
use fieldwright::render::counted;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fieldwright extract --contract order.yaml order.txt
  fieldwright extract --contract schema.json archive/ --output results.jsonl --resume
  fieldwright extract --contract schema.json --lines orders.jsonl --format csv")]
pub struct Args {
    /// A contract file, a JSON Schema, or the name of a built-in contract
    #[arg(short, long)]
    contract: PathBuf,
    /// Documents and folders, or - for standard input
    #[arg(default_value = "-")]
    files: Vec<PathBuf>,
    /// How to print the results [default: table on a terminal, else jsonl]
    #[arg(short, long, value_enum)]
    format: Option<Format>,
    /// Print to stderr how each field's candidates were weighed
    #[arg(long)]
    explain: bool,

    /// Take each JSON Lines record, CSV row or line of text as a document
    #[arg(long, help_heading = "Batches")]
    lines: bool,
    /// How many documents to work on at once [default: one for each core]
    #[arg(short, long, value_name = "N", help_heading = "Batches")]
    jobs: Option<NonZero<usize>>,
    /// Write the results to a file
    #[arg(short, long, value_name = "FILE", help_heading = "Batches")]
    output: Option<PathBuf>,
    /// Keep the results that the output file holds, and go on after them
    #[arg(long, requires = "output", help_heading = "Batches")]
    resume: bool,
    /// Stop before this run spends more US dollars than this
    #[arg(long, value_name = "USD", value_parser = setup::dollars, help_heading = "Batches")]
    max_total_cost: Option<Decimal>,
    /// Print the summary even if stderr is not a terminal
    #[arg(long, help_heading = "Batches")]
    summary: bool,

    #[command(flatten)]
    engine: EngineArgs,
}

impl Args {
    fn is_batch(&self) -> bool {
        self.lines || self.files.len() > 1 || self.files.iter().any(|path| documents::is_folder(path))
    }

    /// Refuses what would lose data, before any file is touched.
    fn check(&self, format: Format) -> Result<(), Failure> {
        if self.resume && matches!(format, Format::Table | Format::Json) {
            return Err(Failure::usage("--resume needs the format jsonl, csv or data"));
        }
        let inputs = self.files.iter().chain([&self.contract]).chain(&self.engine.models);
        output::refuse_inputs(self.output.as_deref(), inputs)?;
        // Resuming checks the file record by record.
        output::refuse_loss(self.output.as_deref().filter(|_| !self.resume), &self.files)
    }
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    let format = args.format.map_or_else(|| Format::usual_for(args.output.as_deref()), Ok)?;
    args.check(format)?;
    let (extractor, mut options) = args.engine.set_up(&args.contract)?;
    let (is_batch, limits) = (args.is_batch(), args.engine.limits());
    let layout = Layout::new(format, extractor.contract(), is_batch);
    let mut summary = Summary::new(layout.columns.fields.len());

    let file = args.output.as_deref().map(|path| output::open(path, args.resume)).transpose()?;
    let target = args.output.as_deref().unwrap_or(Path::new("/dev/stdout"));
    let real_target = is_batch.then(|| target.canonicalize().ok()).flatten();
    let files = || documents::files(&args.files, real_target.as_deref());
    let mut documents = documents::of(files(), args.lines, limits);
    let mut opening = layout.opening();
    if let Some(file) = file.as_ref().filter(|_| args.resume) {
        let earlier = resume::skip_done(file, &layout, extractor.contract(), &mut documents, &mut summary)
            .map_err(|why| Failure::usage(format!("cannot resume {}: {why}", target.display())))?;
        file.set_len(earlier.bytes).map_err(Failure::writing)?;
        if earlier.bytes > 0 {
            opening.clear();
        }
        if let (Some(now), None) = (earlier.now(), &args.engine.now) {
            options = options.with_now(now)?;
        }
        if earlier.differs(&extractor, &options) {
            note("warning: the earlier results were made with other options");
        }
    }
    let mut out: Box<dyn Write + Send> =
        file.map_or_else(|| Box::new(io::stdout()) as _, |file| Box::new(file) as _);
    output::write(&mut out, &opening)?;

    let purse = Purse::new(args.max_total_cost, options.budget.max_usd);
    // The process ends with the work, and freeing its tables one by one would only delay that.
    let work = ManuallyDrop::new(Work { extractor, options, limits, layout, explain: args.explain, purse });
    let count = || (!args.lines).then(|| files().count() as u64);
    let bar = is_batch.then(|| summary::progress(count, summary.documents())).flatten();
    let shares_terminal = args.output.is_none() && io::stdout().is_terminal();
    let jobs = if is_batch { args.jobs.unwrap_or_else(ordered::cores) } else { NonZero::<usize>::MIN };
    let documents = documents.map(|document| (document, work.purse.share()));
    let stop = ordered::for_each(
        documents,
        jobs,
        |(document, share)| work.attempt(document, share),
        |attempt| {
            let Some(done) = work.in_turn(attempt) else { return ControlFlow::Break(Ok(())) };
            let mut emit = || {
                done.remarks.iter().for_each(note);
                output::write(&mut out, if summary.documents() > 0 { work.layout.between() } else { "" })?;
                output::write(&mut out, &done.text)
            };
            let in_the_way = bar.as_ref().filter(|_| shares_terminal || !done.remarks.is_empty());
            if let Err(failure) = if let Some(bar) = in_the_way { bar.suspend(emit) } else { emit() } {
                return ControlFlow::Break(Err(failure));
            }
            summary.count(done.status, done.resolved);
            bar.iter().for_each(|bar| bar.inc(1));
            ControlFlow::Continue(())
        },
    );
    bar.iter().for_each(|bar| bar.finish_and_clear());
    let is_out_of_money = stop.transpose()?.is_some();
    output::write(&mut out, work.layout.closing())?;

    if args.summary || bar.is_some() {
        note(summary.text(&work.layout.columns.fields, work.purse.spent()));
    } else if summary.documents() == 0 && !is_out_of_money {
        note("warning: there are no documents");
    }
    if is_out_of_money {
        let (done, spent) = (counted(summary.documents(), "document"), work.purse.spent());
        note(format_args!(
            "stopped after {done} and ${spent}: the next could exceed --max-total-cost; --output with --resume goes on"
        ));
        return Ok(summary.exit().max(Exit::Incomplete));
    }
    Ok(summary.exit())
}
