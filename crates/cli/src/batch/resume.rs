//! Goes on from the output file alone: its whole records are the first documents, in order.

use std::fs::File;
use std::io::BufReader;
use std::ops::Range;
use std::path::Path;

use fieldwright::batch::{Input, Repeats, Written, safe};
use fieldwright::{Json, Options, Replay, Router};

use super::output::{Format, Layout};
use super::summary::{Summary, Tally};

/// How a line of `jsonl` starts.
const ARTIFACT_OPENING: &[u8] = b"{\"format\":1,\"source\":";

/// What the earlier run left.
#[derive(Default)]
pub struct Earlier {
    /// The length of its whole records; zero if not even the opening is whole.
    pub bytes: u64,
    /// The `options` of its last artifact.
    options: Option<Json>,
    /// The documents for which a call to a model failed, if they are to be redone. They are not counted yet.
    pub to_redo: Vec<Stale>,
    /// The last file, whose records may not be all there. It is done again.
    pub unfinished: Option<Input>,
}

/// One line of the earlier run's file.
enum Record {
    Row(csv::StringRecord),
    Data,
    Artifact(Replay),
}

impl Record {
    fn source(&self) -> Option<&str> {
        match self {
            Self::Row(row) => row.get(0),
            Self::Data => None,
            Self::Artifact(stored) => stored.source().or(Some("")),
        }
    }

    /// Whether it is of the same file as the record before it.
    fn goes_on_from(&self, last: Option<&Self>) -> bool {
        let is_first =
            matches!(self, Self::Artifact(it) if it.segment().is_none_or(|segment| segment.index == 0));
        !is_first && last.is_some_and(|last| last.source() == self.source())
    }
}

pub struct Stale {
    pub input: Input,
    /// Where its result stands in the file.
    pub place: Range<u64>,
    pub tally: Tally,
}

impl Earlier {
    /// The `now` that it ran with.
    pub fn now(&self) -> Option<&str> {
        self.options.as_ref()?.get("now")?.as_str()
    }

    /// Whether it ran with other options, as far as its results say.
    pub fn differs(&self, router: &Router, options: &Options) -> bool {
        let sample = router.extract_input(&Input::new(String::new(), Err(String::new())), options);
        let sample = sample.to_json().parse::<Json>().unwrap_or_default();
        self.options.as_ref().is_some_and(|earlier| Some(earlier) != sample.get("options"))
    }
}

/// Reads an earlier run's file. It changes nothing there, and refuses one that this command did not write.
pub struct Reader<'a> {
    pub layout: &'a Layout,
    pub router: &'a Router,
    pub summary: &'a mut Summary,
    pub repeats: Option<&'a mut Repeats>,
    pub redoes: bool,
}

impl Reader<'_> {
    /// Takes from `documents` those that `file` holds already, and counts them.
    pub fn skip_done(
        &mut self,
        file: &File,
        documents: &mut dyn Iterator<Item = Input>,
    ) -> Result<Earlier, String> {
        let (mut reader, mut earlier) = (BufReader::new(file), Earlier::default());
        let (format, opening, hashes) = (self.layout.format, self.layout.opening(), self.router.hashes());
        // Where a file may take several records, only the next file's shows that its records are whole.
        let takes_several = self.layout.has_item_rows || self.layout.has_segments;
        let (mut unfinished, mut input, mut end) = (Vec::<(Record, Range<u64>)>::new(), None, 0);
        for number in 1u64.. {
            let written =
                Written::read(&mut reader, b'\n', (format == Format::Csv).then_some(b','), u64::MAX);
            let written = written.map_err(|error| error.to_string())?;
            let foreign = || format!("record {number} is not in this format, or is for another contract");
            if !written.bytes.ends_with(b"\n") || written.is_unclosed {
                return if number > 1 || self.is_torn_start(&written.bytes) {
                    Ok(earlier)
                } else {
                    Err(foreign())
                };
            }
            let place = end..end + written.bytes.len() as u64;
            end = place.end;
            if number == 1 && !opening.is_empty() {
                earlier.bytes = (written.bytes == opening.as_bytes()).then_some(end).ok_or_else(foreign)?;
                continue;
            }
            let record = match format {
                Format::Csv => cells(&written.bytes).map(Record::Row),
                Format::Data => is_data(&written.bytes, self.router).then_some(Record::Data),
                _ => artifact(&written.bytes, &hashes).map(Record::Artifact),
            };
            let record = record.ok_or_else(foreign)?;
            if let Record::Artifact(stored) = &record {
                if stored.segment().is_some() != self.layout.has_segments {
                    return Err(format!(
                        "record {number} was made {} --split",
                        if self.layout.has_segments { "without" } else { "with" }
                    ));
                }
                earlier.options = stored.json().get("options").cloned();
            }
            if !record.goes_on_from(unfinished.last().map(|(last, _)| last)) {
                self.count_file(std::mem::take(&mut unfinished), input.take(), &mut earlier)
                    .ok_or_else(foreign)?;
                let due = documents.next().ok_or("it holds more results than there are documents")?;
                let name = if format == Format::Csv { safe(due.source()) } else { due.source().into() };
                if let Some(found) = record.source().filter(|found| *found != name) {
                    return Err(format!(
                        "record {number} is for {found}, but the inputs now have {name} in that place"
                    ));
                }
                input = Some(due);
            }
            unfinished.push((record, place));
            if !takes_several {
                self.count_file(std::mem::take(&mut unfinished), input.take(), &mut earlier)
                    .ok_or_else(foreign)?;
            }
            earlier.unfinished.clone_from(&input);
        }
        Ok(earlier)
    }

    /// Counts the documents of one file, whose records are whole. None if one is not sound.
    fn count_file(
        &mut self,
        records: Vec<(Record, Range<u64>)>,
        input: Option<Input>,
        earlier: &mut Earlier,
    ) -> Option<()> {
        let (Some(input), mut last_name) = (input, None) else { return Some(()) };
        for (record, place) in records {
            earlier.bytes = place.end;
            match record {
                Record::Data => self.summary.uncounted += 1,
                Record::Row(row) => {
                    let segment = row
                        .get(self.layout.ledger.first_field() - 1)
                        .filter(|it| self.layout.has_segments && !it.is_empty());
                    let name = segment
                        .map_or_else(|| input.source().to_owned(), |it| format!("{} ({it})", input.source()));
                    if last_name.replace(name.clone()).as_ref() != Some(&name) {
                        self.count_row(&row, &name)?;
                    }
                }
                Record::Artifact(stored) => {
                    let mut results = stored.results(None);
                    self.repeats.iter_mut().for_each(|repeats| repeats.mark(&mut results));
                    let tally = Tally::of(&results, &self.layout.ledger);
                    match self.redoes && !tally.failed_calls.is_empty() {
                        true => earlier.to_redo.push(Stale {
                            input: input.clone().at(results.segment),
                            place,
                            tally,
                        }),
                        false => self.summary.count(tally),
                    }
                }
            }
        }
        Some(())
    }

    /// Whether this is all that a run wrote before it was cut off in its first line, and no file of the user's.
    fn is_torn_start(&self, bytes: &[u8]) -> bool {
        // After a crash a file system may leave zeros where the last bytes should be.
        let written = &bytes[..bytes.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1)];
        let agrees = |opening: &[u8]| opening.starts_with(written) || written.starts_with(opening);
        match self.layout.format {
            Format::Csv => self.layout.opening().as_bytes().starts_with(written),
            Format::Data if parse(written).is_some() => is_data(written, self.router),
            Format::Data => {
                let mut fields = self.router.extractors().flat_map(|extractor| extractor.contract().fields());
                fields.any(|field| agrees(format!("{{{}:", Json::String(field.name().into())).as_bytes()))
            }
            _ if parse(written).is_some() => artifact(written, &self.router.hashes()).is_some(),
            _ => agrees(ARTIFACT_OPENING),
        }
    }

    fn count_row(&mut self, row: &csv::StringRecord, source: &str) -> Option<()> {
        let ledger = &self.layout.ledger;
        let values = || ledger.fields().zip(row.iter().skip(ledger.first_field()));
        let status = Summary::STATUSES.into_iter().find(|status| Some(status.name()) == row.get(1))?;
        let resolved = values().map(|(_, cell)| !cell.is_empty()).collect();
        self.summary.count(Tally { status, resolved, failed_calls: Vec::new() });
        let cell =
            |path: &str| values().find(|((name, _), _)| *name == path).map(|(_, cell)| cell.to_owned());
        self.repeats.iter_mut().for_each(|repeats| drop(repeats.note(source, cell)));
        Some(())
    }
}

/// Whether a file starts with a whole line of `--format data`.
pub fn starts_with_data(path: &Path, router: &Router) -> bool {
    let first =
        File::open(path).and_then(|file| Written::read(&mut BufReader::new(file), b'\n', None, u64::MAX));
    first.is_ok_and(|line| line.bytes.ends_with(b"\n") && is_data(&line.bytes, router))
}

fn parse(line: &[u8]) -> Option<Json> {
    str::from_utf8(line).ok()?.parse().ok()
}

fn artifact(line: &[u8], hashes: &[String]) -> Option<Replay> {
    let stored = Replay::parse(str::from_utf8(line).ok()?).ok()?;
    let hash = stored.json().get("contract")?.get("sha256")?.as_str()?;
    hashes.iter().any(|known| known == hash).then_some(stored)
}

/// `data` holds no source and no status. It is known by its keys, and by having no spaces between them.
fn is_data(line: &[u8], router: &Router) -> bool {
    let Some(data @ Json::Object(_)) = parse(line) else { return false };
    let has_keys = |contract: &fieldwright::Contract| {
        data.members().iter().all(|(key, _)| contract.fields().any(|field| field.name() == key))
    };
    data.to_string().as_bytes() == line.trim_ascii_end()
        && router.extractors().any(|it| has_keys(it.contract()))
}

/// The cells of one row.
fn cells(row: &[u8]) -> Option<csv::StringRecord> {
    csv::ReaderBuilder::new().has_headers(false).from_reader(row).into_records().next()?.ok()
}
