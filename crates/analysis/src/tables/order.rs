//! Rows whose cells do not stand under their headers.

use fieldwright_core::document::CHAR_WIDTH;

use super::header::overlapped;
use super::{Column, Content, Piece, Row, Table, Tables};
use crate::prelude::*;

impl Tables<'_> {
    /// Whether a number or a date shares one of some columns with another cell of its line.
    pub fn is_out_of_columns(&self, table: &Table, mut columns: impl Iterator<Item = usize>) -> bool {
        let is_misplaced = |column: usize| {
            let mut crowded = table.items().map(|row| self.is_crowded(row, column));
            // A text may have a wide space of its own: "Cheque  000123".
            match table.columns[column].content {
                Content::Text => crowded.all(|it| it) && table.items().nth(1).is_some(),
                _ => crowded.any(|it| it),
            }
        };
        columns.any(is_misplaced)
    }

    fn is_crowded(&self, row: &Row, column: usize) -> bool {
        row.pieces(column).zip(row.pieces(column).skip(1)).any(|(one, next)| {
            let is_beside = one.cell != next.cell && self.line_of(one.cell) == self.line_of(next.cell);
            is_beside && (one.content.is_value() || next.content.is_value())
        })
    }

    /// Whether cells were only joined by spaces, so that nothing shows which columns a short row leaves blank.
    pub fn hides_blanks(&self, table: &Table) -> bool {
        let headers = self.cells_of(table.header.end - 1);
        let gap = |cell: usize| self.gap(self.span(cell - 1), self.span(cell));
        let is_moved =
            |cell: usize| self.left(cell) - self.right(cell - 1) != gap(cell).len() as f32 * CHAR_WIDTH;
        let is_joined = |cells: Range<usize>| cells.skip(1).all(|it| gap(it) == gap(headers.end - 1));
        let is_short = |row: &Row| {
            let cells = self.cells_of(row.lines.start);
            let is_priced =
                cells.len() == 2 && self.text(cells.end - 1).contains(['.', ',']) && row.has_value();
            (2..headers.len()).contains(&cells.len()) && !is_priced && is_joined(cells)
        };
        matches!(self.document.kind, InputKind::Text | InputKind::Markdown)
            && headers.len() > 2
            && gap(headers.end - 1).trim_matches(' ').is_empty()
            && is_joined(headers.clone())
            && table.items().any(is_short)
            && (headers.clone().skip(1).any(is_moved)
                || table.items().any(|it| it.filled() < self.cells_of(it.lines.start).len()))
    }

    /// Values may be set against the other edge than their headers. One for each column are then in order.
    pub(super) fn put_in_order(&self, Row { pieces, lines, .. }: &mut Row, columns: &[Column]) {
        let is_stray = |it: &Piece| {
            it.content == Content::Number && overlapped(columns, self.bounds(it.cell)).is_empty()
        };
        let collides =
            |[one, next]: &[Piece; 2]| one.column == next.column && (is_stray(one) || is_stray(next));
        let is_near = |(it, at): (&Piece, usize)| it.content != Content::Mark && it.column.abs_diff(at) <= 1;
        let is_full = lines.len() == 1 && [columns.len(), self.cells_in(lines).len()] == [pieces.len(); 2];
        let is_shifted =
            is_full && pieces.array_windows().any(collides) && pieces.iter().zip(0..).all(is_near);
        if is_shifted && self.declared_row(lines.start).is_none() {
            pieces.iter_mut().zip(0..).for_each(|(piece, at)| piece.column = at);
        }
    }
}
