//! `fieldwright eval`

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::batch::ordered;
use crate::eval::score::{Calibration, Marks, Tally, mark};
use crate::eval::suite::{self, Case};
use crate::failure::{Exit, Failure};
use crate::render::{columns, counted, printable};
use crate::setup::{self, EngineArgs};

#[derive(clap::Args)]
#[command(after_help = r#"Each line of truth.jsonl is a document with the values that it should give:
  {"doc": "docs/17.pdf", "fields": {"total": "12.50", "due": null}}

Example:
  fieldwright eval --contract order.yaml truth.jsonl --precision 0.99"#)]
pub struct Args {
    /// A contract file, a JSON Schema or a built-in name [default: the suite's, or its schema.json]
    #[arg(short, long)]
    contract: Option<PathBuf>,
    /// Files of labels, or folders that hold a truth.jsonl
    #[arg(required = true, value_name = "TRUTH")]
    suites: Vec<PathBuf>,
    /// Score only these fields
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    fields: Vec<String>,
    /// How many failing cases to print for each suite
    #[arg(long, value_name = "N", default_value_t = 20)]
    show: usize,
    /// Also print how the candidates of each failing field were weighed
    #[arg(long)]
    explain: bool,
    /// Exit with 1 if a suite's precision is below this
    #[arg(long, value_name = "0..1", default_value_t = 0.0, value_parser = setup::share)]
    precision: f64,
    /// Exit with 1 if a suite's recall is below this
    #[arg(long, value_name = "0..1", default_value_t = 0.0, value_parser = setup::share)]
    recall: f64,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    let (mut calibration, mut exit) = (Calibration::default(), Exit::Success);
    for path in &args.suites {
        let all = score_suite(path, args, &mut calibration)?;
        if all.precision().unwrap_or(0.0) < args.precision || all.recall().unwrap_or(0.0) < args.recall {
            exit = Exit::Incomplete;
        }
    }
    crate::print(&format!("calibration\n{}", calibration.table()))?;
    Ok(exit)
}

fn score_suite(path: &Path, args: &Args, calibration: &mut Calibration) -> Result<Tally, Failure> {
    let cases = suite::load(path, args.contract.as_deref(), &args.engine)?;
    let is_labelled = |name: &&String| {
        cases.iter().any(|case| case.labels.get("fields").is_some_and(|it| it.get(name).is_some()))
    };
    if let Some(name) = args.fields.iter().find(|name| !is_labelled(name)) {
        return Err(Failure::usage(format!("--fields: no case of {} labels `{name}`", path.display())));
    }
    let (mut by_field, mut all) = (BTreeMap::<String, Tally>::new(), Tally::default());
    let (mut failures, mut unscored) = (Vec::new(), 0);
    ordered::for_each(
        cases.iter(),
        ordered::cores(),
        |case| run_case(case, args),
        |(marks, report)| {
            for (field, tally) in marks.fields {
                *by_field.entry(field).or_default() += tally;
                all += tally;
                calibration.add(tally);
            }
            unscored += marks.unscored;
            failures.extend(report);
            ControlFlow::<()>::Continue(())
        },
    );

    let mut text: String = failures.iter().take(args.show).map(String::as_str).collect();
    let (right, count) = (cases.len() - failures.len(), counted(cases.len() as u64, "case"));
    text += &format!("{}: {right} of {count} wholly right\n", path.display());
    let header = ["  field", "precision", "recall", "answered", "labelled"].map(str::to_owned);
    let fields = by_field.iter().map(|(name, tally)| tally.row(name));
    text += &columns(&[header].into_iter().chain(fields).chain([all.row("(all)")]).collect::<Vec<_>>());
    if unscored > 0 {
        text += &format!("  not scored: {} of `occurrences` or `fixed`\n", counted(unscored.into(), "label"));
    }
    crate::print(&(text + "\n"))?;
    Ok(all)
}

/// The case's marks, and its report if it fails.
fn run_case(case: &Case, args: &Args) -> (Marks, Option<String>) {
    let (artifact, explanation) = match case.bytes(&args.engine.limits()) {
        Ok(bytes) if args.explain => case.extractor.explain(&bytes, &case.options),
        Ok(bytes) => (case.extractor.extract_with(&bytes, &case.options), String::new()),
        Err(why) => (case.extractor.failure(&why, &case.options), String::new()),
    };
    let marks = mark(case, &artifact, &args.fields);
    let mut lines = vec![format!("FAIL {}", case.name)];
    for (field, fault) in &marks.faults {
        lines.push(format!("  {fault}"));
        let Some(field) = field else { continue };
        let own = explanation.lines().skip_while(|line| !line.starts_with(&format!("{field}: "))).skip(1);
        lines.extend(own.take_while(|line| line.starts_with(' ')).map(|line| format!("  {line}")));
    }
    let report = (lines.len() > 1).then(|| lines.iter().map(|line| printable(line) + "\n").collect());
    (marks, report)
}
