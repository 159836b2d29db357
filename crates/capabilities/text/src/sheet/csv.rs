//! CSV and its kin. The `csv` crate gives no offsets for fields, which evidence needs.

use std::ops::Range;

use fieldwright_core::document::OffsetMap;
use fieldwright_core::{Document, Span};

use super::Sheet;
use crate::markdown;
use crate::plain::trim;
use crate::source::add_only_part;

pub(crate) struct Field {
    /// Without quotes and padding.
    pub range: Range<usize>,
    pub is_quoted: bool,
    /// It opens with a quote that nothing closes.
    pub is_unclosed: bool,
    /// Where the delimiter or line end after it stands.
    pub end: usize,
    pub ends_row: bool,
}

pub(crate) fn read(source: &str, delimiter: u8, most_rows: usize) -> Document {
    let (mut sheet, mut to_source, mut column) = (Sheet::default(), OffsetMap::default(), 0);
    let mut last_ends = None;
    for field in fields(source, delimiter) {
        let written = &source[field.range.clone()];
        let unescaped = (field.is_quoted && written.contains('"')).then(|| written.replace("\"\"", "\""));
        if let Some(span) = sheet.add_cell(column, unescaped.as_deref().unwrap_or(written), false) {
            let original = Span::new(field.range.start, field.range.end);
            // Where a tab stands for a delimiter, the two cells make one piece of the map.
            if last_ends.replace((span.end + 1, original.end + 1)) == Some((span.start, original.start)) {
                let before = |cell: Span| Span { start: cell.start - 1, end: cell.start };
                to_source.push(before(span), before(original));
            }
            to_source.push(span, original);
        }
        column += 1;
        if field.ends_row {
            sheet.end_row();
            sheet.widths.resize(sheet.document.lines.len(), column);
            column = 0;
        }
    }
    sheet.end_sheet(most_rows);
    // A header and a row of one cell make no table.
    if let ([header, row], []) = (&sheet.widths[..], &sheet.document.tables[..]) {
        super::ragged::report_short_rows(&mut sheet.document, [*row].into_iter(), *header);
    }
    add_only_part(&mut sheet.document, to_source);
    Document { delimiter: Some(delimiter), ..sheet.document }
}

/// How many rows that are not empty stand over the first table's header.
pub(crate) fn header_row(source: &str, delimiter: u8) -> Option<usize> {
    let document = read(source, delimiter, 0);
    let name = document.tables.first()?.rows[0].last()?;
    document.lines.iter().position(|line| line.span.contains(*name))
}

/// The cells of each row as they are written, with the offset where the row starts.
pub(crate) fn rows(source: &str, delimiter: u8) -> Vec<(usize, Vec<String>)> {
    let (mut rows, mut row) = (Vec::new(), None);
    for field in fields(source, delimiter) {
        let written = &source[field.range.clone()];
        let (_, cells) = row.get_or_insert((field.range.start, Vec::new()));
        cells.push(if field.is_quoted { written.replace("\"\"", "\"") } else { written.to_owned() });
        rows.extend(row.take_if(|_| field.ends_row));
    }
    rows
}

/// The delimiter that a first line of `sep=;` declares, as spreadsheets write it.
pub(crate) fn declared_delimiter(source: &str) -> Option<u8> {
    match source.as_bytes() {
        [b's', b'e', b'p', b'=', delimiter, b'\r' | b'\n', ..] if delimiter.is_ascii() => Some(*delimiter),
        _ => None,
    }
}

pub(crate) fn fields(source: &str, delimiter: u8) -> impl Iterator<Item = Field> {
    let content = markdown::only_fenced(source).unwrap_or(0..source.len());
    let bytes = &source.as_bytes()[..content.end];
    let mut at = if declared_delimiter(source).is_some() { "sep=;".len() } else { content.start };
    std::iter::from_fn(move || {
        let end_from = |from: usize| {
            memchr::memchr3(delimiter, b'\n', b'\r', &bytes[from..])
                .map_or(bytes.len(), |length| from + length)
        };
        let padding = bytes.get(at..)?.iter().take_while(|byte| **byte == b' ').count();
        // Spreadsheets write `="007"` to keep a code's zeros.
        let opening = at + padding + usize::from(bytes[at + padding..].starts_with(b"=\""));
        let closing = closing_quote(bytes, opening);
        let is_unclosed = closing.is_none() && bytes.get(opening) == Some(&b'"');
        let quoted = closing.filter(|closing| source[closing + 1..end_from(closing + 1)].trim().is_empty());
        // Two ditto marks in rows under each other quote nothing.
        let is_ditto = |closing: usize| {
            end_from(opening) == opening + 1
                && bytes[closing - 1] == delimiter
                && bytes[opening..closing].contains(&b'\n')
        };
        let quoted = quoted.filter(|closing| !is_ditto(*closing));
        let end = end_from(quoted.unwrap_or(at));
        let range = trim(source, quoted.map_or(at..end, |closing| opening + 1..closing));
        at = end + 1 + usize::from(bytes[end..].starts_with(b"\r\n"));
        Some(Field {
            range,
            is_quoted: quoted.is_some(),
            is_unclosed,
            end,
            ends_row: bytes.get(end) != Some(&delimiter),
        })
    })
}

fn closing_quote(bytes: &[u8], opening: usize) -> Option<usize> {
    bytes.get(opening).filter(|byte| **byte == b'"')?;
    let mut at = opening + 1;
    loop {
        at += memchr::memchr(b'"', &bytes[at..])?;
        if bytes.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}
