//! Captions that head the block of a party: "Bill to", "Supplier details".

use super::Captions;
use super::lexicon::{Entry, Head};
use super::runs::Caption;
use crate::layout::IN_BLOCK;
use crate::prelude::*;

/// The most lines that a party's block has.
pub const BLOCK_LINES: usize = 10;

impl Captions<'_> {
    /// The party that a phrase surely names. "From" names the issuer, unless the contract asks for a sender, or
    /// the document opens with a name that does not come again, as a carrier's does over a journey's ends.
    pub fn party_of(&self, entry: &Entry) -> Option<usize> {
        let party = entry.party(self.vocabulary)?;
        let is_of_party = |it: &Field| [it.meaning.concept, it.meaning.owner].contains(&Some(party));
        let may_be_issuer = || !self.contract.planned().any(is_of_party) && !self.has_own_head();
        let issuer = self.playing(Issuer).filter(|it| entry.concept_fit(*it).is_some());
        issuer.filter(|it| *it == party || may_be_issuer()).or(Some(party))
    }

    fn has_own_head(&self) -> bool {
        let word = |cell: usize| fold(first_word(self.text(cell)));
        let mut later =
            (1..self.line_count().min(2 * BLOCK_LINES)).flat_map(|line| self.cells_of(line).take(4));
        !self.captions_in(0).iter().any(|it| it.unknown == 0) && !later.any(|cell| word(cell) == word(0))
    }

    pub fn party_headed(&self, caption: &Caption) -> Option<usize> {
        let is_heading =
            caption.opens_cell && caption.unknown == 0 && (caption.has_colon || caption.closes_cell);
        let is_detail = |it: &Entry| {
            matches!(it.head, Some(Head::Name | Head::Other)) || self.is_of_shape(it, Shape::Address)
        };
        let is_about_party = |it: &Entry| self.party_of(it).is_some() || it.is_neutral || is_detail(it);
        let party = is_heading.then(|| self.entries_of(caption).find_map(|entry| self.party_of(entry)))??;
        (!self.is_stray_to(caption) && self.entries_of(caption).all(is_about_party)).then_some(party)
    }

    pub fn party_headed_in(&self, cell: usize) -> bool {
        self.captions_in(cell).first().is_some_and(|caption| self.party_headed(caption).is_some())
    }

    /// The nearest cell over a label that heads its block: "Audio", "Earnings per share:".
    pub fn heading_of(&self, cell: usize) -> Option<usize> {
        let own = self.bounds(cell);
        let column = Rect { right: own.right.max(own.left + 4.0 * own.height()), ..own };
        let lines = self.lines_before(self.line_of(cell)).take(2 * BLOCK_LINES);
        let mut over = lines.filter_map(|line| self.most_under(line, column));
        over.find(|&over| {
            let text = self.text(over).trim_end_matches([':', '*', ' ']);
            let is_marked = || in_capitals(text) || self.is_heading(over) && !self.is_bold(cell);
            let opens_block = || self.over(over, IN_BLOCK).is_none();
            let has_figure = || self.next_in_line(over).is_some_and(|next| self.has_digit(next));
            let lacks_value = || self.is_alone(over) || is_marked() && !has_figure() && opens_block();
            let is_outdented = self.left(over) + 1.0 < own.left;
            let is_set_off =
                || is_outdented || self.text(over).ends_with(':') || is_marked() || opens_block();
            !text.contains(':') && lacks_value() && is_set_off() && count_letters(text) > 2
        })
    }

    /// "To" names the buyer at the top of a page; on a payment slip at its foot it names the seller.
    pub fn is_stray_to(&self, caption: &Caption) -> bool {
        caption.span.len() <= 2
            && caption.line > (2 * self.line_count() / 3).clamp(BLOCK_LINES, 2 * BLOCK_LINES)
    }

    pub fn is_of_shape(&self, entry: &Entry, shape: Shape) -> bool {
        entry.concepts.iter().any(|(concept, _)| self.vocabulary.concepts[*concept].shape == Some(shape))
    }
}
