//! Captions that head the block of a party: "Bill to", "Supplier details".

use fieldwright_core::vocabulary::Shape;

use super::Captions;
use super::lexicon::{Entry, Head};
use super::runs::Caption;

/// The most lines that a party's block has.
pub const BLOCK_LINES: usize = 10;

impl Captions<'_> {
    /// The party that a phrase surely names.
    pub fn party_of(&self, entry: &Entry) -> Option<usize> {
        entry.sure_concepts().find(|concept| self.vocabulary.concepts[*concept].shape == Some(Shape::Party))
    }

    pub fn party_headed(&self, caption: &Caption) -> Option<usize> {
        let is_heading =
            caption.opens_cell && caption.unknown == 0 && (caption.has_colon || self.closes_cell(caption));
        let is_about_party = |entry: &Entry| {
            self.party_of(entry).is_some()
                || entry.is_neutral
                || matches!(entry.head, Some(Head::Name | Head::Other))
                || self.is_of_shape(entry, Shape::Address)
        };
        let party = is_heading.then(|| self.entries_of(caption).find_map(|entry| self.party_of(entry)))??;
        (!self.is_stray_to(caption) && self.entries_of(caption).all(is_about_party)).then_some(party)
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
