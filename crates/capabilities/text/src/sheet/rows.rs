//! A table's rows as a list of objects, keyed by its header.

use fieldwright_core::document::{Node, NodeValue, Place, Table};
use fieldwright_core::{Document, Span};
use rustc_hash::FxHashMap;

use super::ERRORS;

/// A sample has the first rows, and for each column the first few rows of each of its first values.
const FIRST_ROWS: usize = 1000;
const FIRST_VALUES: usize = 1000;
const ROWS_OF_A_VALUE: usize = 8;

/// `ragged` holds the indexes of the rows whose values cannot be trusted. Of more than `most_rows`, it gives
/// a sample.
pub(super) fn as_keys(document: &Document, table: &Table, ragged: &[usize], most_rows: usize) -> Node {
    let extent =
        |row: &[Span]| Span { start: row[0].start, end: row.iter().map(|span| span.end).max().unwrap_or(0) };
    let (header, body) = (&table.rows[0], &table.rows[1..]);
    let mut sample = (body.len() > most_rows.max(FIRST_ROWS)).then(|| Sample::new(header.len()));
    let mut objects = Vec::new();
    for (index, row) in body.iter().enumerate() {
        let is_ragged = ragged.binary_search(&index).is_ok();
        let texts = row.iter().map(|cell| document.slice(*cell));
        if sample.as_mut().is_some_and(|sample| !sample.takes(texts, is_ragged)) && index >= FIRST_ROWS {
            continue;
        }
        let filled = header.iter().zip(row).filter(|(_, cell)| !cell.is_empty());
        let mut members = Vec::with_capacity(filled.clone().count());
        members.extend(filled.map(|(name, cell)| {
            let value = match document.slice(*cell) {
                _ if is_ragged => NodeValue::CutOff,
                text if ERRORS.contains(&text) => NodeValue::Error(text.into()),
                text => NodeValue::Text(text.into()),
            };
            (document.slice(*name).into(), Node { value, place: Place::Text(*cell) })
        }));
        objects.push(Node { value: NodeValue::Object(members), place: Place::Text(extent(row)) });
    }
    Node { value: NodeValue::List(objects), place: Place::Text(extent(header)) }
}

/// A single value comes from a column only if its rows agree, so a sample must show where they first differ.
/// For each column, it counts the rows of each value; a ragged row's is none.
struct Sample<'a>(Vec<FxHashMap<Option<&'a str>, usize>>);

impl<'a> Sample<'a> {
    fn new(columns: usize) -> Self {
        Self(vec![FxHashMap::default(); columns])
    }

    fn takes(&mut self, row: impl Iterator<Item = &'a str>, is_ragged: bool) -> bool {
        let mut is_news = false;
        for (counts, text) in self.0.iter_mut().zip(row) {
            if counts.len() < FIRST_VALUES && !text.is_empty() {
                let count = counts.entry((!is_ragged).then_some(text)).or_default();
                *count += 1;
                is_news |= *count <= ROWS_OF_A_VALUE;
            }
        }
        is_news
    }
}
