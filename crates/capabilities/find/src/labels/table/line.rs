//! What one line of a table holds: its cells by column, and whether it is an item or a total.

use fieldwright_core::document::Rect;
use fieldwright_core::vocabulary::{ConceptRole, Fit};
use fieldwright_core::{Field, Span};

use super::rows::{Piece, Row, Table};
use crate::matching::phrases::LabelTarget;

impl Table<'_> {
    pub(super) fn is_typed(&self, column: usize) -> bool {
        self.typed.iter().any(|(typed, _)| *typed == column)
    }

    pub(super) fn reads(&self, row: &Row, column: usize, member: &Field) -> bool {
        row.pieces(column).any(|(cell, span)| {
            self.search.values_in(cell, span, member).first().is_some_and(|mention| !mention.after_words)
        })
    }

    /// Whether a line is an item, and not the rest of one.
    pub(super) fn is_row(&self, row: &Row) -> bool {
        match self.typed.split_first() {
            Some(((column, member), others)) => {
                self.reads(row, *column, member)
                    || self.text.is_some_and(|text| row.has(text))
                        && !self.search.contract.plays(member, ConceptRole::RowAmount)
                        && others.iter().any(|(column, member)| self.reads(row, *column, member))
            }
            None => {
                2 * (0..self.header.width()).filter(|column| row.has(*column)).count() > self.header.width()
            }
        }
    }

    /// Whether a line is a total, a subtotal or a tax, and not an item.
    pub(super) fn is_total(&self, row: &Row) -> bool {
        let search = self.search;
        let is_full = self.typed.len() > 1
            && self.typed.iter().all(|(column, member)| self.reads(row, *column, member));
        let has_number = || {
            row.pieces
                .iter()
                .any(|piece| search.text(piece.cell).contains(|letter: char| letter.is_ascii_digit()))
        };
        let captions = row
            .pieces
            .iter()
            .filter_map(|piece| search.captions_in(piece.cell).first())
            .filter(|caption| caption.opens_cell);
        captions.into_iter().any(|caption| {
            (0..search.vocabulary.concepts.len())
                .filter(|concept| search.vocabulary.plays(*concept, ConceptRole::Sum))
                .any(|concept| {
                    let matched = search
                        .judge(caption, LabelTarget::concept(search.vocabulary, concept))
                        .filter(|matched| matched.fit < Fit::Vague);
                    let has_item_text =
                        self.text.is_some_and(|text| row.pieces(text).any(|(cell, _)| cell != caption.cell));
                    let is_tax = search.vocabulary.plays(concept, ConceptRole::Tax);
                    matched.is_some_and(|matched| {
                        let ends_in_total = matched.before == 1 && matched.is_bare_head && !is_full;
                        let is_of_page = (caption.is_distanced && matched.before <= 3 || ends_in_total)
                            && matched.after == 0
                            && !is_tax;
                        let has_few_words = if is_full || has_item_text {
                            matched.after == 0 && !is_tax
                        } else {
                            matched.after <= 2
                        };
                        has_number() && (is_of_page || matched.before == 0 && has_few_words)
                    })
                })
        })
    }

    /// Whether a line with an amount alone is set off from rows that have all their numbers and their text in line.
    pub(super) fn stands_apart(&self, row: &Row, rows: &[Row]) -> bool {
        let (Some(text), Some(left)) = (self.text, self.text_left.get()) else { return false };
        let numbers =
            |row: &Row| self.typed.iter().filter(|(column, member)| self.reads(row, *column, member)).count();
        let is_indented = |(cell, span): (usize, Span)| {
            self.search.extent(cell, span).left - left > 4.0 * self.search.cell(cell).bounds.height()
        };
        let is_alone = self.typed.len() > 1
            && self.is_row(row)
            && numbers(row) == 1
            && rows.iter().rev().take(3).all(|above| numbers(above) > 1 && above.has(text));
        let has_label = row.pieces.iter().any(|piece| {
            self.search.document.slice(piece.span).chars().filter(|letter| letter.is_alphabetic()).count() > 4
        });
        is_alone && has_label && row.pieces(text).all(is_indented)
    }

    pub(super) fn row_of(&self, line: usize) -> Row {
        let (search, header) = (self.search, self.header);
        let mut pieces: Vec<Piece> = Vec::new();
        for cell in search.cells_of(line) {
            for span in self.split(cell) {
                let text = search.document.slice(span);
                let is_text = text.chars().filter(|letter| letter.is_alphabetic()).count() > 6;
                let mut column = header.column_of(search.extent(cell, span), is_text);
                // Text under a centred header may start far to its left.
                if is_text && header.bounds(column).shared_width(search.extent(cell, span)) <= 0.0 {
                    column = self.text.filter(|text| text.abs_diff(column) <= 1).unwrap_or(column);
                }
                let left = search.extent(cell, span).left;
                match (self.text, self.text_left.get()) {
                    (Some(text), Some(known)) if (known - left).abs() < 1.0 => column = text,
                    (Some(text), None) if is_text && column == text => self.text_left.set(Some(left)),
                    _ => {}
                }
                pieces.push(Piece { column, cell, span });
            }
        }
        let bounds = search
            .cells_of(line)
            .map(|cell| search.cell(cell).bounds)
            .reduce(Rect::union)
            .unwrap_or_default();
        Row { pieces, bounds }
    }

    /// A cell's stretches: several where numbers of neighbouring columns stand one space from it.
    pub(super) fn split(&self, cell: usize) -> Vec<Span> {
        let (search, header) = (self.search, self.header);
        let (span, bounds) = (search.cell(cell).span, search.cell(cell).bounds);
        if span.len() > 240
            || (0..header.width()).filter(|column| header.bounds(*column).shared_width(bounds) > 0.0).count()
                < 2
        {
            return vec![span];
        }
        let tokens: Vec<Span> =
            search.reader.scan(search.text(cell)).into_iter().map(|token| span.narrow(token.range)).collect();
        let (mut spans, mut rest) = (Vec::new(), span);
        let column = |span: Span| header.column_of(search.extent(cell, span), false);
        for token in tokens.iter().rev() {
            let before = rest.narrow(
                0..search
                    .document
                    .slice(Span { start: rest.start, end: token.start.max(rest.start) })
                    .trim_end()
                    .len(),
            );
            let piece = Span { start: token.start, end: rest.end };
            if before.is_empty()
                || token.end + 5 < rest.end
                || column(before) == column(piece)
                || Some(column(piece)) == self.text
            {
                break;
            }
            spans.push(piece);
            rest = before;
        }
        if let Some(first) = tokens.first().filter(|first| {
            first.start == rest.start && first.end + 2 < rest.end && Some(column(**first)) != self.text
        }) {
            let after = Span { start: first.end + 1, end: rest.end };
            if search.document.text.as_bytes()[first.end as usize] == b' ' && column(after) != column(*first)
            {
                spans.push(after);
                rest = *first;
            }
        }
        spans.push(rest);
        spans.reverse();
        spans
    }
}
