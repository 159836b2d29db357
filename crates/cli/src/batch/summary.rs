//! What a person sees of a batch: a progress bar, then documents by status and fields by share resolved.

use std::io::IsTerminal;

use fieldwright::{Decimal, Status};
use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::Exit;
use fieldwright::render::{columns, counted};

pub struct Summary {
    by_status: [u64; 4],
    resolved: Vec<u64>,
    /// Documents of an earlier run whose status is not on record.
    pub uncounted: u64,
}

impl Summary {
    pub const STATUSES: [Status; 4] = [Status::Success, Status::Partial, Status::Unresolved, Status::Failed];

    pub fn new(fields: usize) -> Self {
        Self { by_status: [0; 4], resolved: vec![0; fields], uncounted: 0 }
    }

    pub fn count(&mut self, status: Status, resolved: impl IntoIterator<Item = bool>) {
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

    pub fn text(&self, fields: &[String], spent: Decimal) -> String {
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
        let row = |(path, count): (&String, &u64)| {
            [format!("  {path}"), format!("{:3}.{}% resolved", share(*count) / 10, share(*count) % 10)]
        };
        format!(
            "{text}\n{}",
            columns(&fields.iter().zip(&self.resolved).map(row).collect::<Vec<_>>()).trim_end()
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
