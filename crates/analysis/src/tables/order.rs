//! Rows whose cells do not stand under their headers.

use super::header::overlapped;
use super::{Column, Content, Piece, Row, Table, Tables};
use crate::prelude::*;

impl Tables<'_> {
    /// Whether a row lacks cells, and is spaced as its header is, so that nothing shows which columns are blank.
    pub fn hides_its_blanks(&self, table: &Table, row: &Row) -> bool {
        let gaps =
            |line: usize| self.cells_of(line).skip(1).map(|it| self.gap(self.span(it - 1), self.span(it)));
        let (header, line) = (table.header.end - 1, row.lines.start);
        let (headers, cells) = (self.cells_of(header), self.cells_of(line));
        let is_priced = cells.len() == 2 && self.content_of(self.span(cells.end - 1)) == Content::Number;
        let mut gaps = gaps(header).chain(gaps(line));
        self.document.kind == InputKind::Text
            && (2..headers.len()).contains(&cells.len())
            && !is_priced
            && self.left(cells.start) == self.left(headers.start)
            && gaps.next().is_some_and(|first| gaps.all(|it| it == first))
    }

    /// Whether a number or a date shares its column with another cell of its line.
    pub fn is_crowded(&self, row: &Row, column: usize) -> bool {
        row.pieces(column).zip(row.pieces(column).skip(1)).any(|(one, next)| {
            let is_beside = one.cell != next.cell && self.line_of(one.cell) == self.line_of(next.cell);
            is_beside && (one.content.is_value() || next.content.is_value())
        })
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
