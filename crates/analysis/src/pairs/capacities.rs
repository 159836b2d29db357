//! A firm and the capacity in which it acts: "Tern Bank plc, as Lender".

use super::{Pairs, Partner};
use crate::captions::Caption;
use crate::facts::OVER_ITS_CAPTION;
use crate::layout::{OVER_A_BLANK, TIGHT};
use crate::prelude::*;

/// In bytes.
const LONGEST_CAPACITY: usize = 40;
/// "as Agent and Issuer of the Notes" has no more words in lower case.
const MOST_SMALL_WORDS: usize = 3;

impl Pairs<'_> {
    /// If a caption is a capacity, the name before it or over it, unless there is none.
    pub fn in_capacity(&self, caption: &Caption) -> Option<Vec<Partner>> {
        let (cell, words) = (caption.cell, self.phrases(CapacityWords));
        let is_capacity = |text: &str| opens_lower(text) && words.opens(text);
        let lead = last_bytes(self.between(self.span(cell).start, caption.span.end), LONGEST_CAPACITY);
        let after_firm = lead.rsplit_once(", ").filter(|it| !caption.has_colon && is_capacity(it.1));
        let is_short = || caption.closes_cell || count_small_words(self.text(cell)) <= MOST_SMALL_WORDS;
        // "acting as Agent".
        let is_led =
            || caption.closes_cell && opens_lower(lead) && words.is_in(lead) && opens_upper(last_word(lead));
        let is_under = || self.over(cell, TIGHT).is_some() || self.under(cell, TIGHT).is_none();
        let firm = if let Some((_, capacity)) = after_firm {
            let firm = self.span(cell).to(caption.span.end - (capacity.len() + ", ".len()) as u32);
            Some(firm).filter(|it| caption.closes_cell && self.is_all_firm(*it))
        } else if caption.opens_cell && (is_capacity(self.text(cell)) && is_short() || is_led()) && is_under()
        {
            self.over(cell, OVER_A_BLANK).map(|it| self.span(it)).filter(|it| opens_upper(self.slice(*it)))
        } else {
            return None;
        };
        let firm = firm.filter(|it| self.may_be_name(*it));
        Some(Vec::from_iter(firm.map(|it| (self.cell_of(it), it, vec![OVER_ITS_CAPTION]))))
    }

    /// "Between Tern Ltd" and "Tern Ltd, Leeds" are more than a name.
    fn is_all_firm(&self, span: Span) -> bool {
        let text = self.slice(span);
        (in_capitals(text) || self.company_around(span) == Some(span))
            && !self.vocabulary.has(&[BetweenWords, AndWords], first_word(text))
    }
}
