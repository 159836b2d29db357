//! Tells the lines of a letterhead apart.

use fieldwright_values::{has_postcode, holds_shape, is_host};

use super::{Mentions, REACH};
use crate::captions::{Caption, Entry, Head};
use crate::prelude::*;

/// In digits.
pub(super) const SHORTEST_PHONE: usize = 7;
const SHORTEST_REGISTRATION: usize = 5;
/// In letters.
const LONGEST_ADDRESS_LINE: usize = 48;

/// What a line of a letterhead holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// Part of an address, with or without its postcode.
    Address { has_postcode: bool },
    /// A telephone number, an e-mail address or a web site.
    Contact,
    /// A company or tax number.
    Registration,
    /// Words alone: a name, a town, a slogan.
    Text,
    /// A title, a greeting, a label, a date, an amount.
    Other,
}

impl LineKind {
    pub const WITH_POSTCODE: Self = Self::Address { has_postcode: true };
    pub const WITHOUT_POSTCODE: Self = Self::Address { has_postcode: false };
    pub fn is_address(self) -> bool {
        matches!(self, LineKind::Address { .. })
    }
}

impl Mentions<'_> {
    pub fn kind_of_cell(&self, cell: usize) -> LineKind {
        self.kind_of(cell, self.span(cell))
    }

    /// What a stretch of a cell holds.
    pub fn kind_of(&self, cell: usize, span: Span) -> LineKind {
        let text = self.slice(span);
        let (digits, letters) = (count_digits(text), count_letters(text));
        if text.len() > REACH || digits + letters < 2 {
            return LineKind::Other;
        }
        let opening = self.captions_in(cell).iter().find(|caption| caption.span.start >= span.start);
        let opening = opening.filter(|it| !has_word(self.between(span.start, it.span.start)));
        let words = Words::of(text);
        let opens_with = |list| self.vocabulary.end_of(list, &words, 0).is_some();
        let label = opening.filter(|_| !(digits > 0 && opens_with(StreetWords)));
        if let Some(kind) = label.and_then(|caption| self.kind_by_caption(caption, digits)) {
            return kind;
        }
        if is_host(text) || holds_shape(text, Shape::Url) || holds_shape(text, Shape::Email) {
            return LineKind::Contact;
        }
        let has_street = is_street(self.contract, &words);
        let is_date_or_price = |kind: &TokenKind| match kind {
            TokenKind::Number { value, mark, .. } => value.scale() == 2 && (mark.is_some() || !has_street),
            TokenKind::Date(reading) => !has_street && !reading.is_invalid(),
            _ => !has_street,
        };
        if digits > 0 && self.reader.scan(text).iter().any(|token| is_date_or_price(&token.kind)) {
            return LineKind::Other;
        }
        // "BP 70412" and "PO Box 12345" are boxes.
        let is_box = || has_street && self.phrases(StreetWords).is_all_of(text.trim_end_matches(is_digit));
        let has_postcode = digits > 0 && has_postcode(text) && !is_box();
        let has_long_word = (0..words.len()).any(|at| words.folded(at).len() > 3 && !words.is_number(at));
        let opens_with_number = text.starts_with(|first| is_digit(first) || first == '#')
            || opening.is_some_and(|caption| self.is_house_number(caption));
        let is_price = |next: usize| self.text(next).len() < 12 && self.holds_money(next);
        // "2 Coffee   4.80".
        let is_item = || text.starts_with(is_digit) && self.next_in_line(cell).is_some_and(is_price);
        // "12 Mill Lane,".
        let is_unfinished =
            opens_with_number && text.ends_with(',') && (1..=SHORTEST_PHONE).contains(&digits);
        // Digits with no gap between them are as often a company's number.
        let is_phone = letters == 0 && text.contains([' ', '-']) && holds_shape(text, Shape::Phone);
        // "Unit 4, Harbour View": a number and a comma, with no word for a street.
        let is_worded = has_long_word && letters < LONGEST_ADDRESS_LINE || opens_with_number && letters > 0;
        let has_parts = digits > 0 && text.contains(',') && is_worded;
        let is_addressed = opens_with(GreetingWords) || text.contains(':') && !opens_with_number;
        let is_whole = is_unfinished || is_address(text, has_street, has_postcode);
        match () {
            () if is_item() => LineKind::Other,
            () if is_whole => LineKind::Address { has_postcode },
            () if is_phone => LineKind::Contact,
            () if digits >= SHORTEST_REGISTRATION && !has_long_word => LineKind::Registration,
            () if letters < 2 || is_addressed => LineKind::Other,
            () if has_parts => LineKind::Address { has_postcode },
            () => LineKind::Text,
        }
    }

    /// "No. 12" opens an address, though "No." is a label too.
    fn is_house_number(&self, caption: &Caption) -> bool {
        let is_short = caption.unknown == 0 && caption.span.len() <= 3;
        is_short && self.terms_of(caption)[0].entry.head == Some(Head::Identifier)
    }

    /// The kind of detail that a caption would label, if a number followed and it had no other words.
    pub fn detail_labelled(&self, caption: &Caption) -> Option<LineKind> {
        let kind = self.kind_by_caption(&Caption { unknown: 0, ..caption.clone() }, SHORTEST_PHONE);
        kind.filter(|kind| *kind != LineKind::Other)
    }

    fn kind_by_caption(&self, caption: &Caption, digits: usize) -> Option<LineKind> {
        if caption.unknown > 1 + u8::from(caption.has_colon) || self.is_house_number(caption) {
            return None;
        }
        let (has_number, is_exact) = (digits >= SHORTEST_REGISTRATION, caption.unknown == 0);
        let has_value = has_number || caption.has_colon;
        let is_registration = |(it, fit): (&Concept, Fit)| {
            it.is_registration() && (has_value || fit == Fit::Specific && is_exact)
        };
        let has_code = || self.text_after(caption).split_whitespace().filter(|it| it.len() > 2).count() == 1;
        // "Reg. No. 1234567".
        let is_bare_head = |entry: &Entry| entry.head == Some(Head::Identifier) && !entry.names_document;
        let is_bare_number = || has_number && self.entries_of(caption).all(is_bare_head) && has_code();
        let is_registered = || self.concepts_of(caption).any(is_registration) || is_bare_number();
        let is_label = is_exact && self.entries_of(caption).any(Entry::is_sure_label);
        let is_title = self.closing_term(caption).is_some_and(|term| term.entry.names_document);
        let is_other = caption.has_colon || is_title || is_label && (caption.closes_cell || has_code());
        match () {
            () if has_value && self.concepts_of(caption).any(|(it, _)| it.is_contact()) => {
                Some(LineKind::Contact)
            }
            () if is_registered() => Some(LineKind::Registration),
            () => is_other.then_some(LineKind::Other),
        }
    }

    pub fn has_street_word(&self, text: &str) -> bool {
        is_street(self.contract, &Words::of(text))
    }
}

/// Whether a text is an address by itself: "12 Mill Lane", "Rose Cottage, Mill Lane", "60433 Joliet".
pub(super) fn is_address(text: &str, has_street: bool, has_postcode: bool) -> bool {
    has_street && (has_digit(text) || text.contains(',') && count_small_words(text) < 3)
        || has_postcode && count_letters(text) >= 2
}

pub(super) fn is_street(contract: &Contract, words: &Words) -> bool {
    let (known, endings) =
        (contract.vocabulary.phrases(StreetWords), contract.vocabulary.list(StreetEndings));
    // "Mühlweg 12".
    let is_compound = |word: &str| word.len() > 5 && endings.iter().any(|ending| word.ends_with(ending));
    (0..words.len()).any(|at| {
        // "1st" and "3rd" end in no street's short form.
        let is_ordinal = at > 0
            && words.is_number(at - 1)
            && words.range(at - 1).end == words.range(at).start
            && words.folded(at).len() == 2;
        words.len() > 1 && known.at(words, at).is_some() && !is_ordinal
            || at + 1 < words.len() && words.is_number(at + 1) && is_compound(words.folded(at))
    })
}
