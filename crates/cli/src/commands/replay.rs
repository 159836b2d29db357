//! `fieldwright replay`

use std::path::{Path, PathBuf};

use fieldwright::batch::Sources;
use fieldwright::render::printable;
use fieldwright::{Builder, Contract, Replay, Rerun, Segment};

use crate::failure::{Exit, Failure};
use crate::{setup, stored};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fieldwright replay results.jsonl                                 check every hash
  fieldwright replay order.json --contract order.yaml order.txt    extract again and compare")]
pub struct Args {
    /// One artifact, a JSON array of them or one on each line; - for standard input
    artifact: PathBuf,
    /// The contract that it was made with, or each of those among which it was routed
    #[arg(short, long)]
    contract: Vec<PathBuf>,
    /// Its document [default: the file that its `source` names]
    #[arg(requires = "contract")]
    file: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    let (mut exit, mut contracts, mut sources) = (Exit::Success, Vec::new(), Sources::default());
    stored::for_each(&args.artifact, |replay| {
        for name in &args.contract[contracts.len()..] {
            contracts.push(setup::load_contract(name, replay.limits()?)?);
        }
        let (own_exit, verdict, differences) = match contracts.is_empty() {
            _ if !replay.is_intact() => {
                (Exit::Incomplete, "the hash does not match; it was edited", Vec::new())
            }
            true => (Exit::Success, "the hash matches", Vec::new()),
            false => match rerun(&replay, &contracts, args.file.as_deref(), &mut sources)?.report() {
                none if none.is_empty() => (Exit::Success, "the hash matches, and so does a new run", none),
                differences => (Exit::Incomplete, "the hash matches, but a new run differs", differences),
            },
        };
        exit = exit.max(own_exit);
        let details: String = differences.iter().map(|line| format!("  {}\n", printable(line))).collect();
        crate::print(&format!(
            "{}: {verdict}\n{details}",
            printable(&Segment::name(replay.source().unwrap_or("artifact"), replay.segment().as_ref()))
        ))
        .map(drop)
    })?;
    Ok(exit)
}

fn rerun(
    replay: &Replay,
    contracts: &[Contract],
    file: Option<&Path>,
    sources: &mut Sources,
) -> Result<Rerun, Failure> {
    if replay.source().is_none() && file.is_none() {
        return Err(Failure::usage("the artifact names no source; pass its document"));
    }
    let limits = replay.limits()?;
    let input = sources.find(replay.source().unwrap_or_default(), file, &limits);
    let bytes = input.bytes(&limits).map_err(|why| why.in_file(input.source()))?;
    let contracts = replay.contract_among(contracts).map_or(contracts, std::slice::from_ref);
    Ok(replay.rerun_among(contracts.iter().cloned().map(Builder::from), &bytes)?)
}
