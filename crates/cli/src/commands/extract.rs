//! `fieldwright extract`

use std::fs::File;
use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use fieldwright::batch::{self, Inputs, Ledger, Repeats};
use fieldwright::render::{counted, printable};
use fieldwright::{Decimal, Extractor, Router, Segment, ordered};

use crate::batch::cost_limit::CostLimit;
use crate::batch::output::{self, Format, Layout};
use crate::batch::summary::{self, Summary};
use crate::batch::work::{Output, Work};
use crate::batch::{guard, redo, resume};
use crate::failure::{Exit, Failure};
use crate::note;
use crate::setup::{self, EngineArgs};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fieldwright extract --contract order.yaml order.txt
  fieldwright extract --contract schema.json archive/ --output results.jsonl --resume
  fieldwright extract --contract schema.json --lines orders.jsonl --format csv
  fieldwright extract -c invoice -c receipt inbox/ --split --rows line_items --output ledger.csv")]
pub struct Args {
    /// A contract file, a JSON Schema, or the name of a built-in contract; with several, each document
    /// goes to the one that it fits
    #[arg(short, long, required = true)]
    contract: Vec<PathBuf>,
    /// Documents, folders and .zip archives, or - for standard input
    #[arg(default_value = "-")]
    files: Vec<PathBuf>,
    /// How to print the results [default: table on a terminal, else jsonl]
    #[arg(short, long, value_enum)]
    format: Option<Format>,
    /// Print to stderr how each field's candidates were weighed
    #[arg(long)]
    explain: bool,

    /// Write a CSV row for each item of this list
    #[arg(long, value_name = "FIELD", help_heading = "A ledger")]
    rows: Option<String>,
    /// Add the CSV columns `confidence` and `NAME.confidence`
    #[arg(long, help_heading = "A ledger")]
    with_confidence: bool,
    /// Mark a document in which all these fields are those of an earlier one
    #[arg(long, value_delimiter = ',', value_name = "A,B", help_heading = "A ledger")]
    mark_repeats: Vec<String>,

    /// Take each JSON Lines record, CSV row or line of text as a document
    #[arg(long, help_heading = "Batches")]
    lines: bool,
    /// Give a result for each document inside a PDF, a text or a mail
    #[arg(long, conflicts_with = "lines", help_heading = "Batches")]
    split: bool,
    /// How many documents to work on at once [default: one for each core]
    #[arg(short, long, value_name = "N", help_heading = "Batches")]
    jobs: Option<NonZero<usize>>,
    /// Write the results to a file
    #[arg(short, long, value_name = "FILE", help_heading = "Batches")]
    output: Option<PathBuf>,
    /// Keep the results that the output file holds, and go on after them
    #[arg(long, requires = "output", help_heading = "Batches")]
    resume: bool,
    /// Also extract again from the earlier documents for which a call to a model failed
    #[arg(long, requires_all = ["resume", "models"], conflicts_with = "mark_repeats", help_heading = "Batches")]
    redo_failed_calls: bool,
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
        let holds_many =
            |path: &PathBuf| batch::is_folder(path) || batch::holds_several(path, &self.engine.limits());
        self.lines || self.split || self.files.len() > 1 || self.files.iter().any(holds_many)
    }

    fn format(&self) -> Result<Format, Failure> {
        let format = self.format.map_or_else(|| Format::usual_for(self.output.as_deref()), Ok)?;
        let needs = [
            (
                self.resume && matches!(format, Format::Table | Format::Json),
                "--resume needs the format jsonl, csv or data",
            ),
            (
                self.resume && self.split && format == Format::Data,
                "--resume with --split needs the format jsonl or csv",
            ),
            (self.rows.is_some() && format != Format::Csv, "--rows needs the format csv"),
            (self.with_confidence && format != Format::Csv, "--with-confidence needs the format csv"),
            (
                !self.mark_repeats.is_empty() && format == Format::Data,
                "the format data has no place for --mark-repeats",
            ),
            (self.redo_failed_calls && format != Format::Jsonl, "--redo-failed-calls needs the format jsonl"),
        ];
        needs
            .into_iter()
            .find(|(is_unmet, _)| *is_unmet)
            .map_or(Ok(format), |(_, need)| Err(Failure::usage(need)))
    }

    fn layout(&self, format: Format, router: &Router, is_batch: bool) -> Result<Layout, Failure> {
        let mut ledger = Ledger::new(router.extractors().map(Extractor::contract));
        if let Some(list) = &self.rows {
            ledger = ledger.by_item_of(list).map_err(|why| Failure::usage(format!("--rows: {why}")))?;
        }
        if self.with_confidence {
            ledger = ledger.with_confidence();
        }
        if !self.mark_repeats.is_empty() {
            ledger = ledger.with_repeats();
        }
        if self.split {
            ledger = ledger.with_segments();
        }
        Ok(Layout {
            format,
            ledger,
            has_item_rows: self.rows.is_some(),
            has_segments: self.split,
            is_array: is_batch && format == Format::Json,
        })
    }

    fn repeats(&self, router: &Router) -> Result<Option<Repeats>, Failure> {
        let contracts = router.extractors().map(Extractor::contract);
        let repeats = (!self.mark_repeats.is_empty()).then(|| Repeats::new(contracts, &self.mark_repeats));
        repeats.transpose().map_err(|why| Failure::usage(format!("--mark-repeats: {why}")))
    }

    fn inputs(&self) -> Inputs {
        let inputs = Inputs::new(&self.files).limits(self.engine.limits());
        let inputs = inputs.without(self.output.as_deref().unwrap_or(Path::new("/dev/stdout")));
        if self.lines { inputs.by_record() } else { inputs }
    }

    /// Opens the output file, unless that would lose data.
    fn open_output(&self, format: Format, router: &Router) -> Result<Option<File>, Failure> {
        let target = self.output.as_deref();
        guard::refuse_inputs(
            target,
            self.files.iter().chain(guard::contract_files(router)).chain(&self.engine.models),
        )?;
        let is_own =
            |path: &Path| self.resume && format == Format::Data && resume::starts_with_data(path, router);
        guard::refuse_loss(target, &self.files, is_own)?;
        target.map(|path| output::open(path, self.resume)).transpose()
    }
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    let (format, is_batch) = (args.format()?, args.is_batch());
    let (router, mut options) = args.engine.set_up_router(&args.contract)?;
    let (layout, mut repeats) = (args.layout(format, &router, is_batch)?, args.repeats(&router)?);
    let mut summary = Summary::new(layout.ledger.fields().count());
    let (mut file, path) = (args.open_output(format, &router)?, args.output.clone().unwrap_or_default());
    let mut documents = args.inputs().into_iter().peekable();

    let mut earlier = resume::Earlier::default();
    if let Some(file) = &file {
        if args.resume {
            let (summary, repeats, redoes) = (&mut summary, repeats.as_mut(), args.redo_failed_calls);
            earlier = (resume::Reader { layout: &layout, router: &router, summary, repeats, redoes })
                .skip_done(file, &mut documents)
                .map_err(|why| Failure::usage(format!("cannot resume {}: {why}", path.display())))?;
        }
        if earlier.bytes == 0 && earlier.unfinished.is_none() && documents.peek().is_none() {
            guard::refuse_emptying(Some(&path))?;
        }
        output::cut(file, earlier.bytes)?;
    }
    if let (Some(now), None) = (earlier.now(), &args.engine.now) {
        options = options.with_now(now)?;
    }
    if args.resume && earlier.differs(&router, &options) {
        note("warning: the earlier results were made with other options");
    }

    // Nobody knows beforehand how many documents a file holds.
    let for_each_file = options.budget.max_usd.filter(|_| !args.split);
    let (cost_limit, limits) = (CostLimit::new(args.max_total_cost, for_each_file), args.engine.limits());
    let (explain, marks_repeats) = (args.explain, repeats.is_some());
    // The process ends with the work, and freeing its tables one by one would only delay that.
    let work = ManuallyDrop::new(Work {
        router,
        options,
        limits,
        layout,
        explain,
        splits: args.split,
        marks_repeats,
        cost_limit,
    });
    let jobs = if is_batch { args.jobs.unwrap_or_else(ordered::cores) } else { NonZero::<usize>::MIN };
    let mut has_money = true;
    if !earlier.to_redo.is_empty() {
        has_money = redo::redo(&work, earlier.to_redo, jobs, &path, &mut summary)?;
        drop(file.take());
        file = Some(output::open(&path, true)?);
    }
    let mut out = output::to(file);
    if earlier.bytes == 0 {
        output::write(&mut out, &work.layout.opening())?;
    }
    let bar = is_batch
        .then(|| summary::progress(|| (!args.split).then(|| args.inputs().count())?, summary.documents()))
        .flatten();
    let shares_terminal = args.output.is_none() && io::stdout().is_terminal();
    let stop = ordered::for_each(
        earlier
            .unfinished
            .into_iter()
            .chain(documents)
            .take_while(|_| has_money)
            .map(|document| (document, work.cost_limit.share())),
        jobs,
        |(document, share)| work.attempt(document, share),
        |attempt| {
            let Some(documents) = work.in_turn(attempt) else { return ControlFlow::Break(Ok(())) };
            for mut done in documents {
                let mut text = match done.output {
                    Output::Text(text) => text,
                    Output::Unmarked(mut artifact) => {
                        repeats.iter_mut().for_each(|repeats| repeats.mark(&mut artifact));
                        let name = artifact
                            .source
                            .as_ref()
                            .map(|source| Segment::name(source, artifact.segment.as_ref()));
                        let pair = name.iter().zip(&artifact.repeats).filter(|_| format != Format::Table);
                        done.remarks.extend(
                            pair.map(|(one, first)| printable(&format!("warning: {one} repeats {first}"))),
                        );
                        work.layout.record(&artifact)
                    }
                };
                if shares_terminal {
                    text = crate::harmless(&text);
                }
                let mut emit = || {
                    done.remarks.iter().for_each(note);
                    output::write(
                        &mut out,
                        if summary.documents() > 0 { work.layout.between() } else { "" },
                    )?;
                    output::write(&mut out, &text)
                };
                let in_the_way = bar.as_ref().filter(|_| shares_terminal || !done.remarks.is_empty());
                if let Err(failure) = if let Some(bar) = in_the_way { bar.suspend(emit) } else { emit() } {
                    return ControlFlow::Break(Err(failure));
                }
                summary.count(done.tally);
                bar.iter().for_each(|bar| bar.inc(1));
            }
            ControlFlow::Continue(())
        },
    );
    bar.iter().for_each(|bar| bar.finish_and_clear());
    let is_out_of_money = stop.transpose()?.is_some() || !has_money;
    output::write(&mut out, work.layout.closing())?;

    if args.summary || bar.is_some() {
        note(summary.text(&work.layout.ledger, work.cost_limit.spent()));
    } else if summary.documents() == 0 && !is_out_of_money {
        note("warning: there are no documents");
    }
    summary.failed_calls().filter(|_| is_batch).into_iter().for_each(note);
    if is_out_of_money {
        let (done, spent) = (counted(summary.documents(), "document"), work.cost_limit.spent());
        note(format_args!(
            "stopped after {done} and ${spent}: the next could exceed --max-total-cost; --output with --resume goes on"
        ));
        return Ok(summary.exit().max(Exit::Incomplete));
    }
    Ok(summary.exit())
}
