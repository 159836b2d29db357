//! The signs by which a line is the header of a table.

use fieldwright_core::document::Rect;
use fieldwright_core::vocabulary::{ConceptRole, Fit, Shape};

use super::{Captions, Labelness};

/// How far up the header of a column is looked for, in lines.
const TALLEST_TABLE: usize = 60;
/// Only so many cells of a line are looked at to tell a header.
pub const MOST_COLUMNS: usize = 64;

impl Captions<'_> {
    /// Whether a line holds no amount or date, and no label with its value.
    pub fn holds_only_labels(&self, line: usize) -> bool {
        self.cells_of(line).take(MOST_COLUMNS).all(|cell| {
            let text = self.text(cell);
            let digits = text.bytes().filter(u8::is_ascii_digit).count();
            (digits <= 1 && text.len() > digits || text.contains('%') && digits <= 3 && text.len() > 5)
                && text.len() <= 64
        })
    }

    pub fn is_header_word(&self, cell: usize) -> bool {
        let text = self.text(cell);
        self.captions_in(cell).first().is_some_and(|caption| caption.unknown == 0)
            || text.starts_with('(')
            || !text.contains(char::is_alphanumeric)
            || text.split(' ').all(|word| self.reader.currency(word).is_some() || word.len() <= 3)
    }

    /// Whether a line is the header of a table of items.
    pub fn heads_items(&self, line: usize) -> bool {
        let terms = || {
            self.cells_of(line)
                .take(MOST_COLUMNS)
                .flat_map(|cell| self.captions_in(cell))
                .flat_map(|caption| self.terms_of(caption))
        };
        let names = |role| {
            self.vocabulary.playing(role).is_some_and(|concept| {
                terms().any(|term| term.entry.concept_fit(concept).is_some_and(|fit| fit < Fit::Vague))
            })
        };
        let has_money = || {
            terms()
                .flat_map(|term| &term.entry.concepts)
                .any(|(concept, _)| self.vocabulary.concepts[*concept].shape == Some(Shape::Amount))
        };
        let roles = [ConceptRole::RowText, ConceptRole::RowCount, ConceptRole::RowPrice]
            .into_iter()
            .filter(|role| names(*role))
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

    /// The header of the column that a cell stands in: the nearest cell over it on a line without values.
    pub fn header_over(&self, cell: usize, column: Rect) -> Option<usize> {
        let line = self.line_of(cell);
        let lines = self.on_page(line, (0..line).rev()).take(TALLEST_TABLE);
        let mut over = lines.filter_map(|line| Some((line, self.most_under(line, column)?)));
        let is_header = |(line, cell): &(usize, usize)| {
            self.text(*cell).contains(char::is_alphabetic)
                && (self.holds_only_labels(*line) && self.cells_of(*line).len() > 1
                    || self.labelness(*cell) != Labelness::No)
        };
        over.find(is_header).map(|(_, cell)| cell)
    }

    /// Whether the nearest header over a cell heads a table of items.
    pub fn is_under_items_header(&self, cell: usize) -> bool {
        let line = self.line_of(cell);
        let mut over = self
            .on_page(line, (0..line).rev())
            .take(TALLEST_TABLE)
            .filter(|over| self.cells_of(*over).len() > 1 && self.holds_only_labels(*over))
            .take(2);
        over.any(|over| self.heads_items(over))
    }

    /// Whether a line holds labels and no values.
    pub fn is_header_row(&self, line: usize) -> bool {
        let cells = self.cells_of(line).take(32);
        let labels = cells.clone().filter(|cell| {
            self.labelness(*cell) != Labelness::No
                && !self.text(*cell).contains(|letter: char| letter.is_ascii_digit())
        });
        let count = labels.count();
        count >= 2 && 3 * count >= 2 * cells.len()
    }
}
