//! Rows with more cells than their header. Nothing tells which value held the delimiter, so none is read.

use fieldwright_core::{Diagnostic, Document, Span};

use super::column_of;
use crate::plain::retain_cells;

/// Reports a table's ragged rows, and gives their indexes. `lines` are its header and its rows.
pub(super) fn find(document: &mut Document, lines: &[usize], widths: &[usize]) -> Vec<usize> {
    let (Some(&width), body) = (widths.get(lines[0]), &lines[1..]) else { return Vec::new() };
    report_short_rows(document, body.iter().map(|line| widths[*line]), width);
    // Some programs end every row but the header with a delimiter.
    let usual = body.iter().map(|line| widths[*line]).filter(|other| *other >= width).min().unwrap_or(width);
    let is_ragged = |line: usize| {
        let last = document.cells_of(&document.lines[line]).last();
        widths[line] > usual || widths[line] > width && last.is_some_and(|last| column_of(last) >= width)
    };
    let ragged: Vec<usize> = (0..body.len()).filter(|row| is_ragged(body[*row])).collect();
    if let Some(first) = ragged.first() {
        let (number, cells, count) = (first + 1, widths[body[*first]], ragged.len());
        let others = if count > 1 { format!(" ({count} rows have too many)") } else { String::new() };
        let message = format!(
            "row {number} has {cells} cells under a header of {width}{others}; quote each value that holds the delimiter"
        );
        document.diagnostics.push(Diagnostic::new("ragged_row", message));
    }
    ragged
}

/// Some programs leave out the empty cells at a row's end, so such a row is read all the same.
pub(super) fn report_short_rows(document: &mut Document, widths: impl Iterator<Item = usize>, width: usize) {
    let mut short = (1..).zip(widths).filter(|(_, cells)| *cells < width);
    if let Some((number, cells)) = short.next() {
        let count = 1 + short.count();
        let others = if count > 1 { format!(" ({count} rows have too few)") } else { String::new() };
        let message = format!(
            "row {number} has only {cells} of the header's {width} cells{others}; a value may stand under the wrong header"
        );
        document.diagnostics.push(Diagnostic::new("short_row", message));
    }
}

/// Leaves these tables to their keys, since their layout would put values under the wrong headers.
pub(super) fn hide(document: &mut Document, tables: &[Span]) {
    if !tables.is_empty() {
        retain_cells(document, |cell| {
            let next = tables.partition_point(|table| table.end <= cell.span.start);
            !tables.get(next).is_some_and(|table| table.contains(cell.span))
        });
    }
}
