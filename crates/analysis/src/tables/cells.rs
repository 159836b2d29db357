//! What a cell holds, and which cells make one row across the page.

use super::{Content, Piece, Row, Tables};
use crate::captions::is_thousands;
use crate::prelude::*;

/// A value may have a short word before it and a unit after it: "ca. 12 pallets".
const LETTERS_BEFORE_VALUE: usize = 3;
const LETTERS_AROUND_VALUE: usize = 8;
const LONGEST_VALUE: usize = 64;
/// A declared row of more lines lays a page out.
const TALLEST_ROW: usize = 40;

/// The lines of a row that the format declares, and its place among the document's tables.
pub(super) struct DeclaredRow {
    lines: Range<usize>,
    pub table: u32,
    pub row: u32,
}

/// `25.04.`, `09.12` or `12/19`.
pub fn is_day_and_month(word: &str) -> bool {
    let part =
        |digits: &str| digits.parse::<u8>().ok().filter(|part| digits.len() <= 2 && (1..=31).contains(part));
    let parts = word.strip_suffix('.').unwrap_or(word).split_once(['.', '/', '-']);
    parts.and_then(|(one, other)| part(one).zip(part(other))).is_some_and(|(one, other)| one.min(other) <= 12)
}

impl Tables<'_> {
    pub fn content_of(&self, span: Span) -> Content {
        let text = self.slice(span);
        if !has_digit(text) || is_thousands(text) {
            return if has_letter(text) && !has_digit(text) { Content::Text } else { Content::Mark };
        }
        // Without its last dot, `09.12` is as well an amount.
        if text.len() > 3 && text.matches('.').count() != 1 && is_day_and_month(text) {
            return Content::Date;
        }
        if fieldwright_values::is_plain_number(text) {
            return Content::Number;
        }
        let tokens = if text.len() <= LONGEST_VALUE { self.reader.scan(text) } else { Vec::new() };
        let Some(first) = tokens.first() else { return Content::Text };
        let inside: usize = tokens.iter().map(|token| count_letters(&text[token.range.clone()])).sum();
        match first.kind {
            _ if count_letters(&text[..first.range.start]) > LETTERS_BEFORE_VALUE => Content::Text,
            _ if count_letters(text) - inside > LETTERS_AROUND_VALUE => Content::Text,
            TokenKind::Number { .. } | TokenKind::Percent(_) => Content::Number,
            TokenKind::Date(_) | TokenKind::Time(_) => Content::Date,
        }
    }

    pub(super) fn piece(&self, column: usize, span: Span) -> Piece {
        Piece { column, cell: self.cell_of(span), span, content: self.content_of(span) }
    }

    /// Reads a stretch as one value. In a table, brackets make a number negative, also from cells of their own.
    pub fn read_whole(&self, span: Span, field: &Field) -> Reading {
        let (lead, text) = (&self.document.text[..span.start as usize], self.slice(span));
        let is_bracketed = text.starts_with('(') || lead.trim_end_matches([' ', '\t']).ends_with('(');
        match field.is_numeric() && is_bracketed {
            true => self.reader.read(&format!("({})", text.trim_matches(['(', ')', ' '])), field),
            false => self.reader.read(text, field),
        }
    }

    /// The number that is all of a stretch.
    pub(super) fn number_of(&self, span: Span) -> Option<Decimal> {
        self.read_whole(span, &self.lexicon.any_amount).value()?.as_decimal()
    }

    /// The number that a row holds in a column.
    pub fn number_in(&self, row: &Row, column: usize) -> Option<Decimal> {
        let first =
            |it: &Piece| self.values_in(it.cell, it.span, &self.lexicon.any_amount).first()?.decimal();
        row.pieces(column).find_map(|piece| self.number_of(piece.span).or_else(|| first(piece)))
    }

    pub(super) fn declared_row(&self, line: usize) -> Option<&DeclaredRow> {
        let rows = self.declared.get_or_init(|| {
            let mut rows: Vec<DeclaredRow> = Vec::new();
            for (table, declared) in (0..).zip(&self.document.tables) {
                let mut read_to = 0;
                for (row, spans) in (0..).zip(&declared.rows) {
                    // A cell that is merged down repeats the span of the row above.
                    let own = spans.iter().filter(|span| !span.is_empty() && span.start >= read_to);
                    let Some(start) = own.clone().map(|span| span.start).min() else { continue };
                    read_to = own.map(|span| span.end).max().unwrap_or(start);
                    let cell = self.document.cells.get(self.cell_at(start));
                    let is_shown = cell.is_some_and(|cell| cell.span.overlaps(Span { start, end: read_to }));
                    let lines = self.line_of(self.cell_at(start))..self.line_holding(read_to - 1) + 1;
                    let is_new = rows.last().is_none_or(|last| last.lines.end <= lines.start);
                    if is_shown && is_new && lines.len() <= TALLEST_ROW {
                        rows.push(DeclaredRow { lines, table, row });
                    }
                }
            }
            rows
        });
        rows.get(rows.partition_point(|row| row.lines.end <= line)).filter(|row| row.lines.contains(&line))
    }

    /// The index of the declared table that a line is in.
    pub(super) fn declared_in(&self, line: usize) -> Option<u32> {
        self.declared_row(line).map(|row| row.table)
    }

    /// The lines that stand side by side with a line: those of its declared row, else itself alone.
    pub(super) fn band(&self, line: usize) -> Range<usize> {
        self.declared_row(line).map_or(line..line + 1, |row| row.lines.clone())
    }

    /// The bands from a line to the end of its page.
    pub(super) fn bands_from(&self, line: usize) -> impl Iterator<Item = Range<usize>> {
        let page = move |line: usize| self.document.lines.get(line).map(|line| line.page);
        successors(page(line).map(|_| self.band(line)), move |band| {
            (page(band.end) == page(line)).then(|| self.band(band.end))
        })
    }
}
