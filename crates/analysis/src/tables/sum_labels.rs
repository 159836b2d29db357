//! What the words of a row say: "Total", "VAT", "Balance brought forward".

use super::{Content, Piece, Row, Tables};
use crate::captions::{Entry, Term};
use crate::prelude::*;

/// A row with more unknown words describes an item.
const MOST_UNKNOWN: u8 = 3;

/// What a row's words say of it, the weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SumLabel {
    /// "Total protein", "Parts total".
    WithOtherWords,
    Tax,
    Plain,
    /// "Opening balance".
    Carried,
}

impl<'a> Tables<'a> {
    pub(super) fn sum_label(&self, row: &Row) -> Option<SumLabel> {
        let is_worded = |it: &&Piece| it.content != Content::Mark && count_letters(self.slice(it.span)) > 2;
        let texts = row.pieces.iter().filter(is_worded);
        let has_other_text = texts.clone().filter(|piece| piece.content == Content::Text).count() > 1;
        texts.filter_map(|piece| self.sum_label_in(piece.span, has_other_text)).max()
    }

    pub(super) fn sum_label_in(&self, span: Span, has_other_text: bool) -> Option<SumLabel> {
        let caption =
            self.captions_in(self.cell_of(span)).iter().find(|caption| caption.span.overlaps(span))?;
        let terms = self.terms_of(caption);
        let plays = |entry, role| self.sure_fit_as(entry, role).is_some();
        let is_carried = |entry| self.fit_as(entry, Carried) == Some(Fit::Specific);
        let says_sum = |term: &Term<&'a Entry>| {
            plays(term.entry, Sum) || self.phrases(SumWords).is_all_of(self.slice(term.span))
        };
        let sum = terms.iter().position(says_sum);
        let is_exact = (caption.unknown == 0 || caption.is_distanced)
            && self.entries_of(caption).all(|it| plays(it, Sum));
        // "New Balance 574" and "Opening balance fee" name things, while "Opening balance as of 1 May" does not.
        let rest = self.between(caption.span.end, span.end);
        let is_dated = rest.contains(['.', ',', '/', '-']) || self.period_in(rest).is_some();
        let is_named = !is_dated
            && (has_digit(rest) || caption.unknown > 0 || !self.entries_of(caption).all(is_carried));
        // "Balance at 30 June", and nothing else.
        let is_alone = caption.span.start == span.start && caption.unknown == 0 && !has_other_text;
        let names_balance =
            self.names(caption, Carried) && self.entries_of(caption).all(|it| self.labels_as(it, Carried));
        let is_balance = is_alone && names_balance && (is_dated || rest.trim().is_empty());
        let ends_in_sum = sum == Some(terms.len() - 1) && caption.closes_cell;
        match sum.map(|at| (at, terms[at].unknown_before)) {
            _ if caption.unknown > MOST_UNKNOWN => None,
            _ if self.entries_of(caption).any(is_carried) => {
                Some(if is_named { SumLabel::WithOtherWords } else { SumLabel::Carried })
            }
            _ if is_balance => Some(SumLabel::Carried),
            _ if caption.span.start > span.start + 3 => None,
            Some((0, 0)) if plays(terms[0].entry, Tax) => Some(SumLabel::Tax),
            Some(_) if is_exact && !has_other_text => Some(SumLabel::Plain),
            place => (place?.1 <= 1 || ends_in_sum).then_some(SumLabel::WithOtherWords),
        }
    }
}
