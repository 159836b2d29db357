//! Goes on from the output file alone: its whole records are the first documents, in order.

use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;

use fieldwright::ledger::safe;
use fieldwright::{Contract, Extractor, Json, Options, Status};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::documents::Document;
use super::output::{Format, Layout};
use super::records::Record;
use super::summary::Summary;

/// What the earlier run left.
#[derive(Default)]
pub struct Earlier {
    /// The length of its whole records; zero if not even the opening is whole.
    pub bytes: u64,
    /// The `options` of its last artifact.
    pub options: Option<Json>,
}

impl Earlier {
    /// The `now` that it ran with.
    pub fn now(&self) -> Option<&str> {
        self.options.as_ref()?.get("now")?.as_str()
    }

    /// Whether it ran with other options, as far as its results say.
    pub fn differs(&self, extractor: &Extractor, options: &Options) -> bool {
        let sample = extractor.failure("", options).to_json().parse::<Json>().unwrap_or_default();
        self.options.as_ref().is_some_and(|earlier| Some(earlier) != sample.get("options"))
    }
}

#[derive(Deserialize)]
struct Stored {
    source: String,
    status: String,
    fields: HashMap<String, StoredField>,
    contract: StoredContract,
    options: Box<serde_json::value::RawValue>,
}

#[derive(Deserialize)]
struct StoredField {
    status: String,
}

#[derive(Deserialize)]
struct StoredContract {
    sha256: String,
}

/// Takes from `documents` those that `file` holds already, and counts them. It changes nothing in the
/// file, and refuses one that this command did not write.
pub fn skip_done(
    file: &File,
    layout: &Layout,
    contract: &Contract,
    documents: &mut dyn Iterator<Item = Document>,
    summary: &mut Summary,
) -> Result<Earlier, String> {
    let (mut reader, mut earlier) = (BufReader::new(file), Earlier::default());
    let (delimiter, opening) = ((layout.format == Format::Csv).then_some(b','), layout.opening());
    for number in 1u64.. {
        let record =
            Record::read(&mut reader, b'\n', delimiter, u64::MAX).map_err(|error| error.to_string())?;
        let is_whole = record.bytes.ends_with(b"\n") && !record.is_unclosed;
        let foreign = || format!("record {number} is not in this format, or is for another contract");
        // After a crash a file system may leave zeros where the last bytes should be.
        let written = record.bytes.split(|byte| *byte == 0).next().unwrap_or_default();
        let is_header = number == 1 && !opening.is_empty();
        let fits = if is_header {
            opening.as_bytes().starts_with(written)
        } else {
            written.first().is_none_or(|first| *first == b'{')
        };
        if number == 1 && !fits {
            return Err(foreign());
        }
        if !is_whole {
            break;
        }
        earlier.bytes += record.bytes.len() as u64;
        if is_header {
            continue;
        }
        let due = documents.next().ok_or("it holds more results than there are documents")?.source;
        let (found, due) = match layout.format {
            Format::Csv => (count_row(&record.bytes, layout, summary), safe(&due).into_owned()),
            Format::Data => (count_data(&record.bytes, contract, summary).then(|| due.clone()), due),
            _ => (count_artifact(&record.bytes, contract, layout, summary, &mut earlier), due),
        };
        let found = found.ok_or_else(foreign)?;
        if found != due {
            return Err(format!(
                "record {number} is for {found}, but the inputs now have {due} in that place"
            ));
        }
    }
    Ok(earlier)
}

fn status(name: &str) -> Option<Status> {
    Summary::STATUSES.into_iter().find(|status| status.name() == name)
}

fn count_artifact(
    line: &[u8],
    contract: &Contract,
    layout: &Layout,
    summary: &mut Summary,
    earlier: &mut Earlier,
) -> Option<String> {
    let stored =
        serde_json::from_slice::<Stored>(line).ok().filter(|it| it.contract.sha256 == contract.hash())?;
    let is_resolved = |path: &String| stored.fields.get(path).is_some_and(|field| field.status == "resolved");
    summary.count(status(&stored.status)?, layout.columns.fields.iter().map(is_resolved));
    earlier.options = stored.options.get().parse().ok();
    Some(stored.source)
}

fn count_row(row: &[u8], layout: &Layout, summary: &mut Summary) -> Option<String> {
    let cells = cells(row)?;
    let values = cells.iter().skip(2).take(layout.columns.fields.len());
    summary.count(status(cells.get(1)?)?, values.map(|cell| !cell.is_empty()));
    cells.get(0).map(str::to_owned)
}

/// `data` holds no source and no status, so its lines can only be counted.
fn count_data(line: &[u8], contract: &Contract, summary: &mut Summary) -> bool {
    summary.uncounted += 1;
    let is_field = |key: &String| contract.fields().any(|field| field.name() == key);
    serde_json::from_slice::<HashMap<String, IgnoredAny>>(line).is_ok_and(|data| data.keys().all(is_field))
}

/// The cells of one row.
fn cells(row: &[u8]) -> Option<csv::StringRecord> {
    csv::ReaderBuilder::new().has_headers(false).from_reader(row).into_records().next()?.ok()
}
