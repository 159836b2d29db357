//! The signs by which a line is the header of a table.

use super::header::MOST_COLUMNS;
use crate::sheet::Sheet;
use fieldwright_core::vocabulary::{Fit, Shape};

impl Sheet<'_> {
    /// Whether a line holds no amount or date, and no label with its value.
    pub(crate) fn holds_only_labels(&self, line: usize) -> bool {
        self.cells_of(line).take(MOST_COLUMNS).all(|cell| {
            let text = self.text(cell);
            let digits = text.bytes().filter(u8::is_ascii_digit).count();
            (digits <= 1 && text.len() > digits || text.contains('%') && digits <= 3 && text.len() > 5)
                && text.len() <= 64
        })
    }

    pub(super) fn is_header_word(&self, cell: usize) -> bool {
        let text = self.text(cell);
        self.captions_in(cell).first().is_some_and(|caption| caption.unknown == 0)
            || text.starts_with('(')
            || !text.contains(char::is_alphanumeric)
            || text.split(' ').all(|word| self.reader.currency(word).is_some() || word.len() <= 3)
    }

    /// Whether a line is the header of a table of items.
    pub(crate) fn heads_items(&self, line: usize) -> bool {
        let known = &self.lexicon.known;
        let terms = || {
            self.cells_of(line)
                .take(MOST_COLUMNS)
                .flat_map(|cell| self.captions_in(cell))
                .flat_map(|caption| self.terms_of(caption))
        };
        let names = |concept: Option<usize>| {
            concept.is_some_and(|concept| {
                terms().any(|term| term.entry.concept_fit(concept).is_some_and(|fit| fit < Fit::Vague))
            })
        };
        let has_money = || {
            terms()
                .flat_map(|term| &term.entry.concepts)
                .any(|(concept, _)| self.contract.vocabulary.concepts[*concept].shape == Some(Shape::Amount))
        };
        let roles = [known.item_description, known.quantity, known.unit_price]
            .into_iter()
            .filter(|concept| names(*concept))
            .count();
        let has_words_under = || {
            let mut cells = self
                .on_page(line, line + 1..self.document.lines.len())
                .take(1)
                .flat_map(|next| self.cells_of(next));
            cells.any(|cell| self.text(cell).chars().filter(|letter| letter.is_alphabetic()).count() > 4)
        };
        (roles > 1 || roles == 1 && self.cells_of(line).len() > 1 && has_words_under())
            && has_money()
            && self.holds_only_labels(line)
    }
}
