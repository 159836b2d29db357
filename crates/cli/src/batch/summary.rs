//! What a person sees of a batch: a progress bar, then documents by status and fields by share resolved.

use std::collections::BTreeMap;
use std::io::IsTerminal;

use fieldwright::batch::Ledger;
use fieldwright::{Artifact, Decimal, Status};
use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::Exit;
use fieldwright::render::{columns, counted, printable};

/// How many different causes of failed calls are told apart.
const MOST_CAUSES: usize = 5;

/// What one document adds to the summary.
#[derive(Clone)]
pub struct Tally {
    pub status: Status,
    /// By column.
    pub resolved: Vec<bool>,
    /// The model and the cause of each.
    pub failed_calls: Vec<String>,
}

impl Tally {
    pub fn of(artifact: &Artifact, ledger: &Ledger) -> Self {
        let failed = artifact
            .calls
            .iter()
            .filter_map(|call| Some(format!("{}: {}", call.model, call.error.as_ref()?)));
        Self { status: artifact.status, resolved: ledger.resolved(artifact), failed_calls: failed.collect() }
    }
}

#[derive(Default)]
pub struct Summary {
    by_status: [u64; 4],
    resolved: Vec<u64>,
    /// Documents of an earlier run whose status is not on record.
    pub uncounted: u64,
    with_failed_calls: u64,
    failed_calls: u64,
    causes: BTreeMap<String, u64>,
}

impl Summary {
    pub const STATUSES: [Status; 4] = [Status::Success, Status::Partial, Status::Unresolved, Status::Failed];

    pub fn new(fields: usize) -> Self {
        Self { resolved: vec![0; fields], ..Self::default() }
    }

    pub fn count(&mut self, Tally { status, resolved, failed_calls }: Tally) {
        self.with_failed_calls += u64::from(!failed_calls.is_empty());
        self.failed_calls += failed_calls.len() as u64;
        for cause in failed_calls {
            if self.causes.len() < MOST_CAUSES || self.causes.contains_key(&cause) {
                *self.causes.entry(cause).or_default() += 1;
            }
        }
        self.by_status[status as usize] += 1;
        self.resolved
            .iter_mut()
            .zip(resolved)
            .for_each(|(count, is_resolved)| *count += u64::from(is_resolved));
    }

    pub fn documents(&self) -> u64 {
        self.by_status.iter().sum::<u64>() + self.uncounted
    }

    pub fn exit(&self) -> Exit {
        self.seen().map(|(status, _)| status.into()).max().unwrap_or_default()
    }

    /// How many calls to models failed and why, if any did.
    pub fn failed_calls(&self) -> Option<String> {
        let (calls, documents) =
            (counted(self.failed_calls, "model call"), counted(self.with_failed_calls, "document"));
        let mut lines = vec![format!("warning: {calls} failed, in {documents}")];
        lines.extend(self.causes.iter().map(|(cause, count)| printable(&format!("  {count} by {cause}"))));
        let others = self.failed_calls - self.causes.values().sum::<u64>();
        lines.extend((others > 0).then(|| format!("  {others} for other causes")));
        lines.push("  with results in a .jsonl file, --resume --redo-failed-calls asks again".to_owned());
        (self.failed_calls > 0).then(|| lines.join("\n"))
    }

    pub fn text(&self, ledger: &Ledger, spent: Decimal) -> String {
        let statuses = self.seen().map(|(status, count)| format!(", {count} {status}"));
        let mut text =
            counted(self.documents(), "document") + &statuses.collect::<String>().replacen(',', ":", 1);
        if self.uncounted > 0 {
            text += &format!(" ({} from the earlier run)", self.uncounted);
        }
        if !spent.is_zero() {
            text += &format!("; this run spent ${spent}");
        }
        // Rounded down, so that 100% means all.
        let share = |count: u64| (count * 1000).checked_div(self.documents() - self.uncounted).unwrap_or(0);
        let row = |((path, _), count): ((&str, _), &u64)| {
            [format!("  {path}"), format!("{:3}.{}% resolved", share(*count) / 10, share(*count) % 10)]
        };
        format!(
            "{text}\n{}",
            columns(&ledger.fields().zip(&self.resolved).map(row).collect::<Vec<_>>()).trim_end()
        )
    }

    fn seen(&self) -> impl Iterator<Item = (Status, u64)> {
        Self::STATUSES.into_iter().zip(self.by_status).filter(|(_, count)| *count > 0)
    }
}

/// A bar on a terminal, or a counter where the number of documents is not known.
pub fn progress(total: impl FnOnce() -> Option<u64>, done: u64) -> Option<ProgressBar> {
    std::io::stderr().is_terminal().then(|| {
        let (bar, template) = match total() {
            Some(total) => {
                (ProgressBar::new(total), "{wide_bar} {human_pos}/{human_len} documents, {eta} left")
            }
            None => (ProgressBar::no_length(), "{spinner} {human_pos} documents in {elapsed}"),
        };
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        bar.with_style(style).with_position(done)
    })
}
