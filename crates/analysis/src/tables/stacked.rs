//! Tables whose text has one cell to a line: some labels, and then as many lines for each row.
//!
//! Nothing shows where such a row begins, so each way of cutting the lines is a table, and the headers' words decide.

use super::body::BLOCK_GAP;
use super::roles::settle_contents;
use super::sum_labels::SumLabel;
use super::{Content, Origin, Piece, Row, Table, Tables, sum_of};
use crate::prelude::*;

const MOST_COLUMNS: usize = 12;
const LONGEST_HEADER: usize = 40;
const LONGEST_MARK: usize = 4;
/// A text wraps over at most so many more lines.
const MOST_WRAPS: usize = 3;
/// The total of the rows, or a row that was not read, is looked for in so many rows' lines under the last.
const FOOT_ROWS: usize = 4;

/// Lines that follow each other and are one cell each.
struct Stack<'t> {
    tables: &'t Tables<'t>,
    cells: Vec<Piece>,
}

impl Tables<'_> {
    pub fn of_stacks(&self) -> Vec<Table> {
        let piece = |line: usize| self.piece(0, self.line(line));
        let lines = Vec::from_iter(0..self.line_count());
        let is_lone = |line: &usize| self.cells_of(*line).len() == 1 && self.declared_row(*line).is_none();
        let stacks = lines.split(|line| !is_lone(line)).filter(|lines| lines.len() > 4);
        let is_rule = |it: &Piece| it.content == Content::Mark && it.span.len() > LONGEST_MARK;
        let cells = |lines: &[usize]| lines.iter().copied().map(piece).filter(|it| !is_rule(it)).collect();
        let stacks = stacks.map(|lines| Stack { tables: self, cells: cells(lines) });
        stacks.flat_map(|stack| stack.tables()).collect()
    }

    /// Whether the last row is followed by a total, the end of the text, or a wider gap than stands over that row.
    pub fn ends_clearly(&self, table: &Table) -> bool {
        let end = table.body.end;
        end == self.line_count()
            || self.is_sum_or_balance(self.line(end))
            || table
                .rows
                .last()
                .is_some_and(|last| self.gap_over(end) > self.gap_over(last.lines.start) + BLOCK_GAP)
    }

    fn gap_over(&self, line: usize) -> f32 {
        self.drop_between_lines(line - 1, line)
    }
}

impl Stack<'_> {
    fn tables(&self) -> Vec<Table> {
        let (mut found, mut labels, mut at) = (Vec::new(), 0, 0);
        while let Some(cell) = self.cells.get(at) {
            let mut next = at + 1;
            // The first row holds the first value, and opens with it or with some texts.
            let starts =
                (at.saturating_sub(MOST_COLUMNS - 1)..=at).filter(|_| cell.content.is_value() && labels > 1);
            for start in starts.filter(|start| self.cells[*start..at].iter().all(|it| !it.content.is_value()))
            {
                let over =
                    self.cells[..start].iter().rev().take(MOST_COLUMNS).take_while(|it| self.is_header(it));
                for width in (at - start + 1).max(2)..=over.count() {
                    let Some((table, end)) = self.table_at(start, width) else { continue };
                    next = next.max(end.saturating_sub(MOST_COLUMNS));
                    found.push(table);
                }
            }
            labels = if cell.content.is_value() { 0 } else { labels + 1 };
            at = next;
        }
        found
    }

    fn is_header(&self, cell: &Piece) -> bool {
        let text = self.tables.slice(cell.span);
        !cell.content.is_value() && text.len() <= LONGEST_HEADER && !text.contains(':')
    }

    /// The table whose first row has some cells from `start` on, and the cell after its last row.
    fn table_at(&self, start: usize, width: usize) -> Option<(Table, usize)> {
        let (tables, model) = (self.tables, self.cells.get(start..start + width)?);
        let header = &self.cells[start - width..start];
        if header.iter().all(|it| tables.captions_in(it.cell).is_empty()) {
            return None;
        }
        let (mut rows, mut end) = (Vec::<Row>::new(), start);
        let widest_gap = |cells: &[Piece]| {
            cells[1..].iter().map(|it| tables.gap_over(tables.line_of(it.cell))).fold(0.0, f32::max)
        };
        while let Some(row) = self.row_like(model, end).or_else(|| self.odd_row(model, end)) {
            let is_torn = widest_gap(&row.pieces) > widest_gap(model) + BLOCK_GAP;
            if is_torn || tables.sum_label(&row) == Some(SumLabel::Plain) {
                break;
            }
            end += row.pieces.len();
            rows.push(row);
        }
        let line = |at: usize| tables.line_of(self.cells[at].cell);
        let body = line(start)..rows.last()?.lines.end;
        let columns = header.iter().map(|it| tables.column_of_words(it.cell, it.span)).collect();
        let mut table = tables.table(Origin::Stacked, columns, line(start - width)..line(start));
        (table.rows, table.body) = (rows, body);
        settle_contents(&mut table);
        table.has_doubtful_line = !self.is_whole(&table, model, end);
        table.title.take_if(|_| tables.gap_over(table.header.start) > widest_gap(header) + BLOCK_GAP);
        tables.give_roles(&mut table);
        Some((table, end))
    }

    /// Whether no row of a table is left after the cell `end`.
    fn is_whole(&self, table: &Table, model: &[Piece], end: usize) -> bool {
        let (tables, foot) = (self.tables, self.foot(end, model.len()));
        let (is_summed, ends_clearly) = (self.is_summed(table, end), tables.ends_clearly(table));
        // A row that lacks a cell would still have most of its values.
        let values =
            |cells: &[Piece]| cells.iter().take(model.len()).filter(|it| it.content.is_value()).count();
        let has_ended = match table.rows.len() {
            1 => is_summed && ends_clearly,
            _ => is_summed || ends_clearly || values(foot) + 1 < values(model).max(2),
        };
        let is_carried = |it: &Piece| tables.sum_label_in(it.span, false) == Some(SumLabel::Carried);
        let mut later = (end + 1..end + foot.len()).filter_map(|from| self.row_like(model, from));
        has_ended
            && !(is_summed && foot.first().is_some_and(is_carried))
            && later.all(|row| is_summed && tables.sum_label(&row).is_some())
    }

    fn row_of(&self, pieces: Vec<Piece>) -> Row {
        let [first, last] = [0, pieces.len() - 1].map(|at| self.tables.line_of(pieces[at].cell));
        Row::item(pieces, first..last + 1)
    }

    /// The row from a cell on whose columns hold what those of the model do.
    fn row_like(&self, model: &[Piece], from: usize) -> Option<Row> {
        let (mut cells, mut pieces) = (self.cells[from..].iter().peekable(), Vec::new());
        for (column, own) in model.iter().enumerate() {
            pieces.push(Piece { column, ..*cells.next().filter(|it| fits(it, own))? });
            // More lines are this column's only if no other column of text is beside it. Those of the first
            // column may as well be a heading, or a note on the row above.
            let is_value = |at: usize| model.get(at).is_some_and(|it| it.content.is_value());
            let is_enclosed =
                is_value(column + 1) && is_value(column.checked_sub(1).unwrap_or(model.len() - 1));
            let goes_on = |it: &&Piece| {
                it.content == Content::Text && (column > 0 || opens_lower(self.tables.slice(it.span)))
            };
            let wraps = if own.content == Content::Text && is_enclosed { MOST_WRAPS } else { 0 };
            let more = std::iter::from_fn(|| cells.next_if(goes_on)).take(wraps);
            pieces.extend(more.map(|it| Piece { column, ..*it }));
        }
        Some(self.row_of(pieces))
    }

    /// A row with one cell of another sort, such as "n/a". The row after it shows that no cell is missing.
    fn odd_row(&self, model: &[Piece], from: usize) -> Option<Row> {
        let cells = self.cells.get(from..from + model.len())?;
        let odd = cells.iter().zip(model).filter(|(it, own)| !fits(it, own)).count();
        self.row_like(model, from + model.len()).filter(|_| odd == 1 && model.len() > 2)?;
        Some(self.row_of(cells.iter().zip(0..).map(|(it, column)| Piece { column, ..*it }).collect()))
    }

    fn foot(&self, end: usize, width: usize) -> &[Piece] {
        &self.cells[end..self.cells.len().min(end + FOOT_ROWS * width)]
    }

    /// Whether the first amounts under the rows include the sum of their last column of numbers.
    fn is_summed(&self, table: &Table, end: usize) -> bool {
        let (tables, width) = (self.tables, table.columns.len());
        let Some(last) = table.holding(Content::Number).next_back() else { return false };
        let parts =
            table.rows.iter().filter_map(|row| tables.number_in(row, last)).filter(|it| !it.is_zero());
        let sum = sum_of(parts.clone());
        let is_sum = |it: &Piece| tables.number_of(it.span) == Some(sum);
        // Among blanks and zeros, a lone amount is easily repeated by chance.
        parts.count() >= table.rows.len().min(2)
            && self.foot(end, width).iter().filter(|it| it.content.is_value()).take(width).any(is_sum)
    }
}

/// A dash stands for any sort of cell.
fn fits(cell: &Piece, model: &Piece) -> bool {
    cell.content == model.content || [cell.content, model.content].contains(&Content::Mark)
}
