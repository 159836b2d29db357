//! Captions that head the block of a party: "Bill to", "Supplier details".

use fieldwright_core::vocabulary::{Fit, Shape};

use super::Captions;
use super::lexicon::{Entry, Head};
use super::runs::Caption;

/// The most lines that a party's block has.
pub const BLOCK_LINES: usize = 10;

impl Captions<'_> {
    /// The party that a phrase surely names.
    pub fn party_of(&self, entry: &Entry) -> Option<usize> {
        let concepts = &self.vocabulary.concepts;
        let mut sure =
            entry.concepts.iter().filter(|(_, fit)| *fit < Fit::Vague).map(|(concept, _)| *concept);
        sure.find(|concept| concepts[*concept].shape == Some(Shape::Party))
    }

    pub fn party_headed(&self, caption: &Caption) -> Option<usize> {
        if !caption.opens_cell || caption.unknown > 0 || !(caption.has_colon || self.closes_cell(caption)) {
            return None;
        }
        let terms = self.terms_of(caption);
        if self.is_stray_to(caption) {
            return None;
        }
        let party = terms.iter().find_map(|term| self.party_of(term.entry))?;
        let is_about_party = terms.iter().all(|term| {
            self.party_of(term.entry).is_some()
                || term.entry.is_neutral
                || term.entry.heads_block
                || matches!(term.entry.head, Some(Head::Name | Head::Other))
                || self.is_of_shape(term.entry, Shape::Address)
        });
        is_about_party.then_some(party)
    }

    pub fn party_headed_in(&self, cell: usize) -> bool {
        self.captions_in(cell).first().is_some_and(|caption| self.party_headed(caption).is_some())
    }

    /// "To" names the buyer at the top of a page; on a payment slip at its foot it names the seller.
    pub fn is_stray_to(&self, caption: &Caption) -> bool {
        caption.span.len() <= 2 && self.line_of(caption.cell) > 2 * BLOCK_LINES
    }

    pub fn is_of_shape(&self, entry: &Entry, shape: Shape) -> bool {
        entry.concepts.iter().any(|(concept, _)| self.vocabulary.concepts[*concept].shape == Some(shape))
    }
}
