//! A table that is beyond doubt: a header of names, and every row as wide as it. Whatever looks like a page or
//! like Markdown in it is then a cell's content.

use super::delimited::{LONGEST_PREAMBLE, sample};
use crate::markdown;
use crate::sheet::csv;

/// Two columns are as often labels and their values, or prose with a comma.
const FEWEST_COLUMNS: usize = 3;
/// A longer cell is no column's name.
const LONGEST_NAME: usize = 60;

#[derive(Default)]
struct Row<'a> {
    written: &'a str,
    cells: usize,
    /// Whether some cell could not be a name, or follows its delimiter after a space as in prose.
    has_prose: bool,
}

/// A file that is `named` as CSV may be narrower.
pub(super) fn is_table(text: &str, named: bool) -> bool {
    let sample = sample(text);
    let fewest = if named { 2 } else { FEWEST_COLUMNS };
    b",;\t|".iter().filter(|delimiter| sample.as_bytes().contains(delimiter)).any(|delimiter| {
        let mut rows = rows(sample, *delimiter);
        rows.truncate(rows.len() - usize::from(sample.len() < text.len()).min(rows.len()));
        let Some(header) =
            rows.iter().take(LONGEST_PREAMBLE + 1).position(|row| row.cells >= fewest && !row.has_prose)
        else {
            return false;
        };
        let (titles, [header, body @ ..]) = rows.split_at(header) else { return false };
        let is_markup = |row: &Row| row.written.starts_with(['`', '#', '<', '*']);
        !body.is_empty()
            && body.iter().all(|row| row.cells == header.cells)
            && !titles.iter().any(is_markup)
            && !header.written.starts_with('|')
            && !markdown::is_table_rule(body[0].written)
    })
}

fn rows(sample: &str, delimiter: u8) -> Vec<Row<'_>> {
    let (mut rows, mut row, mut start) = (Vec::new(), Row::default(), 0);
    for field in csv::fields(sample, delimiter) {
        let text = &sample[field.range.clone()];
        row.cells += 1;
        row.has_prose |= text.len() > LONGEST_NAME
            || text.contains("  ")
            || (!field.is_quoted && sample[..field.range.start].ends_with(' '));
        if field.ends_row {
            row.written = sample[start..field.end].trim_matches(['\r', '\n']);
            start = field.end;
            rows.extend(Some(std::mem::take(&mut row)).filter(|row| !row.written.trim().is_empty()));
        }
    }
    rows
}
