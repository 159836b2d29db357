//! `fieldwright eval`

use std::path::PathBuf;

use fieldwright::render::indent;
use fieldwright::{Contract, Evaluation, Json, Scoring, Truth};

use super::Format;
use crate::failure::{Exit, Failure};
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
    /// How to print the results
    #[arg(short, long, value_enum, default_value_t = Format::Table)]
    format: Format,
    /// Score only these fields
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    fields: Vec<String>,
    /// How many failing cases the table shows for each suite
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
    let limits = args.engine.limits();
    let contract = args.contract.as_deref().map(|name| setup::load_contract(name, limits)).transpose()?;
    let set_up = |own: Contract| {
        if contract.as_ref().is_none_or(|given| given.hash() != own.hash()) {
            setup::warn_of(&own);
        }
        let options = args.engine.options(&own)?;
        Ok((args.engine.extractor(own)?, options))
    };
    let (now, fields, explains) = (args.engine.now.as_deref(), &args.fields[..], args.explain);
    let how = Scoring { contract: contract.clone(), set_up: &set_up, now, limits, fields, explains };

    let (mut all, mut suites, mut exit) = (Evaluation::default(), Vec::new(), Exit::Success);
    for path in &args.suites {
        let (name, evaluation) = (path.to_string_lossy(), Truth::from_path(path)?.evaluate_with(&how)?);
        let score = evaluation.score();
        if score.precision().unwrap_or(0.0) < args.precision || score.recall().unwrap_or(0.0) < args.recall {
            exit = Exit::Incomplete;
        }
        match args.format {
            Format::Table => drop(crate::print(&(evaluation.scores_text(&name, args.show) + "\n"))?),
            Format::Json => {
                let name = vec![("truth".to_owned(), Json::String(name.into_owned()))];
                suites.push(Json::Object([name, evaluation.members()].concat()));
            }
        }
        all.merge(&evaluation);
    }
    crate::print(&match args.format {
        Format::Table => all.confidence_text(),
        Format::Json => {
            let suites = vec![("suites".to_owned(), Json::Array(suites))];
            indent(&Json::Object([all.members(), suites].concat()).to_string()) + "\n"
        }
    })?;
    Ok(exit)
}
