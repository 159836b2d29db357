//! Grids of cells, from CSV files and workbooks. The text has a row on a line, with tabs between cells.

pub(crate) mod csv;
mod ragged;
mod rows;
pub(crate) mod tables;

use fieldwright_core::document::{CHAR_WIDTH, Cell, LINE_HEIGHT, Line, Rect};
use fieldwright_core::{Document, Span};

use crate::markdown::COLUMN_WIDTH;
use crate::normalise::normal;

/// Tabs stand for empty cells up to this many, so that a far column costs little text.
const MOST_TABS: usize = 16;

/// Stands for a formula's result that the file lacks. Beside an empty cell, a label would take the next one's value.
pub(crate) const UNCALCULATED: &str = "#UNCALCULATED!";
/// What a spreadsheet shows, and exports, where it has no value.
const ERRORS: [&str; 10] =
    ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", UNCALCULATED];

/// Writes rows of cells into a document.
#[derive(Default)]
pub(crate) struct Sheet {
    pub document: Document,
    pub page: u32,
    row: u32,
    /// The column of the row's last cell.
    column: usize,
    /// The lines that follow an empty row, in order.
    pub after_gaps: Vec<usize>,
    /// How many fields each line of a delimited file has, the empty ones included.
    widths: Vec<usize>,
}

impl Sheet {
    /// Adds a cell to the right of the last, unless it is empty.
    pub fn add_cell(&mut self, column: usize, text: &str, bold: bool) -> Option<Span> {
        let text = normal(text);
        let mut words = text.split_whitespace();
        let first = words.next()?;
        let Document { text, cells, lines, .. } = &mut self.document;
        let is_first = cells.len() as u32 == lines.last().map_or(0, |line| line.cells.end);
        let column = if is_first { column } else { column.max(self.column + 1) };
        text.extend(std::iter::repeat_n('\t', (column - self.column).min(MOST_TABS)));
        let start = text.len();
        text.push_str(first);
        words.for_each(|word| text.extend([" ", word]));
        let (left, top) = (column as f32 * COLUMN_WIDTH as f32 * CHAR_WIDTH, self.row as f32 * LINE_HEIGHT);
        let bounds = Rect {
            left,
            top,
            right: left + (COLUMN_WIDTH - 2) as f32 * CHAR_WIDTH,
            bottom: top + LINE_HEIGHT,
        };
        let span = Span::new(start, text.len());
        cells.push(Cell { span, bounds, bold });
        self.column = column;
        Some(span)
    }

    /// Empty rows take no room, so that a value still stands right below its label.
    pub fn end_row(&mut self) {
        let Document { text, cells, lines, .. } = &mut self.document;
        let first = lines.last().map_or(0, |line| line.cells.end);
        if let Some(cell) = cells.get(first as usize) {
            let span = Span { start: cell.span.start, end: text.len() as u32 };
            lines.push(Line { span, cells: first..cells.len() as u32, page: self.page });
            text.push('\n');
            (self.row, self.column) = (self.row + 1, 0);
        } else if self.after_gaps.last() != Some(&lines.len()) {
            self.after_gaps.push(lines.len());
            text.extend((!text.is_empty()).then_some('\n'));
        }
    }

    /// Leaves a line blank, if the last one is not.
    pub fn skip_row(&mut self) {
        let is_after_text = |cell: &Cell| cell.bounds.bottom == self.row as f32 * LINE_HEIGHT;
        self.row += u32::from(self.document.cells.last().is_some_and(is_after_text));
    }

    /// Finds the tables of the rows so far, and starts a new page. Of a table with more than `most_rows`,
    /// only a sample gets keys.
    pub fn end_sheet(&mut self, most_rows: usize) {
        let first = self.document.lines.partition_point(|line| line.page < self.page);
        let lines = first..self.document.lines.len();
        tables::find_delimited(&mut self.document, lines, &self.after_gaps, &self.widths, Some(most_rows));
        (self.page, self.row) = (self.page + 1, 0);
    }
}

fn column_of(cell: &Cell) -> usize {
    (cell.bounds.left / (COLUMN_WIDTH as f32 * CHAR_WIDTH)).round() as usize
}
