//! Makes the earlier results again for which a call to a model failed.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::num::NonZero;
use std::ops::{ControlFlow, Range};
use std::path::Path;

use fieldwright::{Status, ordered};

use super::resume::Stale;
use super::summary::Summary;
use super::work::{Output, Work};
use crate::failure::Failure;

/// Puts the new results in the place of the old ones, all at once. False if the money ran out first.
pub fn redo(
    work: &Work,
    stale: Vec<Stale>,
    jobs: NonZero<usize>,
    path: &Path,
    summary: &mut Summary,
) -> Result<bool, Failure> {
    let mut fresh: Vec<(Range<u64>, String)> = Vec::new();
    let mut waiting = stale.iter();
    let stop = ordered::for_each(
        stale.iter().map(|old| (old.input.clone(), work.cost_limit.share())),
        jobs,
        |(input, share)| work.attempt(input, share),
        |attempt| {
            let Some((done, old)) =
                work.in_turn(attempt).and_then(|done| Some((done.into_iter().next()?, waiting.next()?)))
            else {
                return ControlFlow::Break(());
            };
            done.remarks.iter().for_each(crate::note);
            match done.output {
                // A document that has gone since must not cost the values that were found in it.
                Output::Text(text) if done.tally.status != Status::Failed => {
                    fresh.push((old.place.clone(), text));
                    summary.count(done.tally);
                }
                _ => summary.count(old.tally.clone()),
            }
            ControlFlow::Continue(())
        },
    );
    waiting.for_each(|old| summary.count(old.tally.clone()));
    crate::replace::replace(path, |new| splice(File::open(path)?, &fresh, new)).map_err(Failure::writing)?;
    Ok(stop.is_none())
}

fn splice(mut old: File, fresh: &[(Range<u64>, String)], new: &mut File) -> io::Result<()> {
    let (mut new, mut copied) = (BufWriter::new(new), 0);
    for (place, text) in fresh {
        io::copy(&mut (&old).take(place.start - copied), &mut new)?;
        new.write_all(text.as_bytes())?;
        copied = old.seek(SeekFrom::Start(place.end))?;
    }
    io::copy(&mut old, &mut new)?;
    new.flush()
}
