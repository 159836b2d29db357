//! Rows whose cells do not stand under their headers, and get their columns by their order.

use super::body::column_at;
use super::header::overlapped;
use super::{Column, Content, Origin, Piece, Row, Table, Tables};
use crate::prelude::*;

/// So many rows show whether a table is ragged.
const FIRST_ROWS: usize = 8;
const MARKS: [char; 3] = ['\t', '|', '│'];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Separator {
    Tab,
    /// Of this width.
    Space(f32),
}

impl Tables<'_> {
    /// Gives a row's cells their columns by the tabs or bars before them, if it has as many as its header.
    pub(super) fn count_marks(&self, row: &mut Row, table: &Table) -> Option<()> {
        let (header, width) = (table.header.end - 1, table.columns.len());
        let mark = self.slice(self.line(header)).chars().find(|it| MARKS.contains(it))?;
        let (own, of_header) = (self.marks_before(row.lines.start, mark), self.marks_before(header, mark));
        // A bar may open each line.
        let first = of_header[of_header.len() - 2].checked_sub(width - 1)?;
        if first > usize::from(mark != '\t') || own.last() != of_header.last() || row.lines.len() > 1 {
            return None;
        }
        let columns = own.into_iter().map(|marks| marks.saturating_sub(first).min(width - 1));
        row.pieces = self.cells_in(&row.lines).zip(columns).map(|(cell, at)| self.piece(cell, at)).collect();
        Some(())
    }

    /// How many of a mark stand before each cell of a line, and then in all of it.
    fn marks_before(&self, line: usize, mark: char) -> Vec<usize> {
        let (text, span) = (&self.document.text, self.line(line));
        let start = text[..span.start as usize].rfind(['\n', '\u{c}']).map_or(0, |at| at + 1);
        let end =
            text[span.end as usize..].find(['\n', '\u{c}']).map_or(text.len(), |at| span.end as usize + at);
        let marks = Vec::from_iter(text[start..end].match_indices(mark).map(|(at, _)| start + at));
        let starts = self.cells_of(line).map(|cell| self.span(cell).start as usize).chain([end]);
        starts.map(|start| marks.partition_point(|at| *at < start)).collect()
    }

    fn piece(&self, cell: usize, column: usize) -> Piece {
        Piece { column, cell, span: self.span(cell), content: self.content_of(self.span(cell)) }
    }

    /// What stands between a line's cells, if it is always the same.
    pub(super) fn separator_of(&self, band: &Range<usize>) -> Option<Separator> {
        let gap = |cell: usize| match self.gap(self.span(cell - 1), self.span(cell)).contains('\t') {
            true => Separator::Tab,
            false => Separator::Space(self.left(cell) - self.right(cell - 1)),
        };
        let mut gaps = self.cells_in(band).skip(1).map(gap);
        gaps.next().filter(|first| band.len() == 1 && gaps.all(|it| it == *first))
    }

    /// The separator of a table whose lines were joined by it, and never aligned.
    pub(super) fn ragged_separator(&self, table: &Table) -> Option<Separator> {
        let separator = self.separator_of(&table.header).filter(|_| table.origin == Origin::Aligned)?;
        let column = |cell: usize| column_at(&table.columns, self.bounds(cell), true);
        let collides = |band: Range<usize>| {
            self.separator_of(&band) == Some(separator)
                && self.cells_in(&band).skip(1).any(|cell| column(cell - 1) == column(cell))
        };
        self.bands_from(table.body.start).take(FIRST_ROWS).any(collides).then_some(separator)
    }

    /// Gives a ragged row's cells the columns from the left, and its last numbers those from the right.
    /// False if it may be an item that leaves another column blank.
    pub(super) fn count_off(&self, row: &mut Row, width: usize) -> bool {
        let piece = |(column, cell): (usize, usize)| self.piece(cell, column.min(width - 1));
        row.pieces = self.cells_in(&row.lines).enumerate().map(piece).collect();
        let numbers = row.pieces[1..].iter_mut().rev().take_while(|it| it.content == Content::Number);
        let count = numbers.zip((1..width).rev()).map(|(piece, at)| piece.column = at).count();
        let cells = row.pieces.len();
        cells == width || cells == 2 && (count == 1 || width > 3) || self.sum_label(row).is_some()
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
