//! `fieldwright replay`

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use fieldwright::{Limits, Replay};

use crate::batch::documents::Content;
use crate::batch::records::Records;
use crate::failure::{Exit, Failure};
use crate::{input, setup};
use fieldwright::render::printable;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fieldwright replay results.jsonl                                 check every hash
  fieldwright replay order.json --contract order.yaml order.txt    extract again and compare")]
pub struct Args {
    /// One artifact, a JSON array of them or one on each line; - for standard input
    artifact: PathBuf,
    /// The contract that it was made with
    #[arg(short, long)]
    contract: Option<PathBuf>,
    /// Its document [default: the file that its `source` names]
    #[arg(requires = "contract")]
    file: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    let broken = |why: &dyn std::fmt::Display| Failure::usage(format!("{}: {why}", args.artifact.display()));
    let reader = input::open(&args.artifact).map_err(|error| broken(&input::cannot_read(&error)))?;
    let mut reader = BufReader::new(reader);
    if reader.fill_buf().is_ok_and(|start| start.starts_with("\u{feff}".as_bytes())) {
        reader.consume(3);
    }
    let (mut exit, mut contract, mut documents) = (None, None, Documents::default());
    for value in serde_json::Deserializer::from_reader(reader).into_iter::<Box<serde_json::value::RawValue>>()
    {
        let value = value.map_err(|error| broken(&format_args!("not an artifact: {error}")))?;
        for stored in serde_json::from_str(value.get()).unwrap_or_else(|_| vec![&*value]) {
            let replay = Replay::parse(stored.get()).map_err(|error| broken(&error))?;
            if let (Some(name), None) = (&args.contract, &contract) {
                contract = Some(setup::load_contract(name, replay.limits()?)?);
            }
            exit = exit.max(Some(check(&replay, contract.as_ref(), args.file.as_deref(), &mut documents)?));
        }
    }
    exit.ok_or_else(|| broken(&"it holds no artifact"))
}

fn check(
    replay: &Replay,
    contract: Option<&fieldwright::Contract>,
    file: Option<&Path>,
    documents: &mut Documents,
) -> Result<Exit, Failure> {
    let (exit, verdict, differences) = match contract {
        _ if !replay.is_intact() => (Exit::Incomplete, "the hash does not match; it was edited", Vec::new()),
        None => (Exit::Success, "the hash matches", Vec::new()),
        Some(contract) => {
            let bytes = documents.read(replay.source(), file, &replay.limits()?)?;
            match replay.rerun(contract.clone(), &bytes)?.report() {
                none if none.is_empty() => (Exit::Success, "the hash matches, and so does a new run", none),
                differences => (Exit::Incomplete, "the hash matches, but a new run differs", differences),
            }
        }
    };
    let details: String = differences.iter().map(|line| format!("  {}\n", printable(line))).collect();
    crate::print(&format!("{}: {verdict}\n{details}", printable(replay.source().unwrap_or("artifact"))))?;
    Ok(exit)
}

/// Finds each artifact's document. A file of records stays open, since its artifacts come in order.
#[derive(Default)]
struct Documents {
    records: Option<(PathBuf, u64, Records)>,
}

impl Documents {
    fn read(
        &mut self,
        source: Option<&str>,
        given: Option<&Path>,
        limits: &Limits,
    ) -> Result<Vec<u8>, Failure> {
        let record = source.filter(|source| !Path::new(source).exists()).and_then(file_and_line);
        let file = given.or(record.map(|(file, _)| file)).or(source.map(Path::new));
        let file = file.ok_or_else(|| Failure::usage("the artifact names no source; pass its document"))?;
        let Some((_, line)) = record else { return input::read_one(file, limits) };
        let unreadable = |why: &str| Failure::unreadable(format!("{}: {why}", file.display()));
        let mut records = match self.records.take().filter(|(open, passed, _)| open == file && *passed < line)
        {
            Some((.., records)) => records,
            None => Records::open(file, limits.input_bytes).map_err(|why| unreadable(&why))?,
        };
        let found = records.find(|record| file_and_line(&record.source).is_some_and(|(_, at)| at == line));
        self.records = Some((file.to_owned(), line, records));
        match found.map(|record| record.content) {
            Some(Content::Record { bytes, .. }) => Ok(bytes),
            Some(Content::Unreadable(why)) => Err(unreadable(&why)),
            _ => Err(unreadable(&format!("no record starts at line {line}"))),
        }
    }
}

/// The parts of the source that `--lines` gives a record: `orders.csv:12`.
fn file_and_line(source: &str) -> Option<(&Path, u64)> {
    let (file, line) = source.rsplit_once(':')?;
    Some((Path::new(file), line.parse().ok()?))
}
