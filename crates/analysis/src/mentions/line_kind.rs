//! Tells the lines of a letterhead apart.

use fieldwright_core::vocabulary::{ConceptRole, Fit, List, Shape};
use fieldwright_core::words::Words;
use fieldwright_core::{Reading, Span};
use fieldwright_values::TokenKind;

use super::{Mentions, REACH};
use crate::captions::{Caption, Head, NameWord};
use crate::layout::has_digit;

/// In digits.
const SHORTEST_PHONE: usize = 7;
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
    pub fn is_address(self) -> bool {
        matches!(self, LineKind::Address { .. })
    }
}

impl Mentions<'_> {
    /// What a stretch of a cell holds.
    pub fn kind_of(&self, cell: usize, span: Span) -> LineKind {
        let text = self.slice(span);
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        let letters = text.chars().filter(|letter| letter.is_alphabetic()).count();
        if text.len() > REACH || digits + letters < 2 {
            return LineKind::Other;
        }
        let opening = self.captions_in(cell).iter().find(|caption| {
            caption.span.start >= span.start
                && !self.between(span.start, caption.span.start).contains(char::is_alphanumeric)
        });
        let words = Words::of(text);
        let opens_with_street = self.name_word(&words, 0).is_some_and(|(_, word)| word.street) && digits > 0;
        if let Some(kind) =
            opening.filter(|_| !opens_with_street).and_then(|caption| self.kind_by_caption(caption, digits))
        {
            return kind;
        }
        let lower = text.to_ascii_lowercase();
        let is_mail = lower
            .split(' ')
            .any(|chunk| chunk.find('@').is_some_and(|at| at > 0 && chunk[at..].contains('.')));
        if is_mail
            || lower.contains("www.")
            || lower.contains("://")
            || (lower.ends_with(".com") && !lower.contains(' '))
        {
            return LineKind::Contact;
        }
        let has_street = self.has_street_word(&words);
        let is_date_or_price = |kind: &TokenKind| match kind {
            TokenKind::Number { value, mark, .. } => value.scale() == 2 && (mark.is_some() || !has_street),
            TokenKind::Date(reading) => !has_street && !matches!(reading, Reading::Invalid(_)),
            _ => !has_street,
        };
        if digits > 0 && self.reader.scan(text).iter().any(|token| is_date_or_price(&token.kind)) {
            return LineKind::Other;
        }
        let has_postcode = has_postcode(text);
        let has_long_word = (0..words.len()).any(|at| {
            words.folded(at).len() > 3
                && !words.folded(at).starts_with(|letter: char| letter.is_ascii_digit())
        });
        let opens_with_number = text.starts_with(|letter: char| letter.is_ascii_digit() || letter == '#')
            || opening.is_some_and(|caption| self.is_house_number(caption));
        let is_priced = || {
            self.next_in_line(cell).is_some_and(|next| {
                self.text(next).len() < 12
                    && self
                        .values_in(next, self.span(next), &self.lexicon.any_amount)
                        .iter()
                        .any(|mention| self.looks_like_money(mention))
            })
        };
        // "2 Coffee   4.80".
        let is_item = || text.starts_with(|letter: char| letter.is_ascii_digit()) && is_priced();
        // "12 Mill Lane,".
        let is_unfinished =
            opens_with_number && text.ends_with(',') && (1..SHORTEST_PHONE + 1).contains(&digits);
        let is_street = has_street && (digits > 0 || text.contains(','));
        // "+44 20 7946 0018".
        let is_phone = digits >= SHORTEST_PHONE
            && letters == 0
            && text.starts_with(['+', '0', '('])
            && text.contains([' ', '-']);
        let is_greeting = || self.name_word(&words, 0).is_some_and(|(_, word)| word.greeting);
        // "Unit 4, Harbour View": a number and a comma, with no word for a street.
        let has_parts = digits > 0
            && text.contains(',')
            && (has_long_word && letters < LONGEST_ADDRESS_LINE || opens_with_number && letters > 0);
        match () {
            () if is_item() => LineKind::Other,
            () if is_unfinished || is_street || has_postcode && letters >= 2 => {
                LineKind::Address { has_postcode }
            }
            () if is_phone => LineKind::Contact,
            () if digits >= SHORTEST_REGISTRATION && !has_long_word => LineKind::Registration,
            () if letters < 2 || is_greeting() || text.contains(':') && !opens_with_number => LineKind::Other,
            () if has_parts => LineKind::Address { has_postcode },
            () => LineKind::Text,
        }
    }

    /// "No. 12" opens an address, though "No." is a label too.
    fn is_house_number(&self, caption: &Caption) -> bool {
        caption.unknown == 0
            && caption.span.len() <= 3
            && self.terms_of(caption)[0].entry.head == Some(Head::Identifier)
    }

    pub fn kind_by_caption(&self, caption: &Caption, digits: usize) -> Option<LineKind> {
        let (terms, concepts) = (self.terms_of(caption), &self.vocabulary.concepts);
        if caption.unknown > 1 + u8::from(caption.has_colon) || self.is_house_number(caption) {
            return None;
        }
        let named = || {
            terms
                .iter()
                .flat_map(|term| &term.entry.concepts)
                .map(|(concept, fit)| (&concepts[*concept], *fit))
        };
        let has_value = digits >= SHORTEST_REGISTRATION || caption.has_colon;

        if has_value
            && named()
                .any(|(concept, _)| matches!(concept.shape, Some(Shape::Phone | Shape::Email | Shape::Url)))
        {
            Some(LineKind::Contact)
        } else if named().any(|(concept, fit)| {
            (has_value || fit == Fit::Specific && caption.unknown == 0)
                && (matches!(concept.shape, Some(Shape::VatNumber | Shape::Iban))
                    || concept.roles.contains(&ConceptRole::Registration))
        }) || (digits >= SHORTEST_REGISTRATION
            && terms
                .iter()
                .all(|term| term.entry.head == Some(Head::Identifier) && !term.entry.names_document)
            && self.closes_with_code(caption))
        {
            Some(LineKind::Registration)
        } else {
            let is_label = caption.unknown == 0
                && terms.iter().any(|term| term.entry.is_sure_label())
                && (self.closes_cell(caption) || self.closes_with_code(caption));
            let is_title = terms
                .last()
                .is_some_and(|term| term.entry.names_document && term.span.end == caption.span.end);
            (caption.has_colon || is_label || is_title).then_some(LineKind::Other)
        }
    }

    fn closes_with_code(&self, caption: &Caption) -> bool {
        self.slice(self.rest_of(caption)).split_whitespace().filter(|chunk| chunk.len() > 2).count() == 1
    }

    pub fn name_word(&self, words: &Words, at: usize) -> Option<(usize, NameWord)> {
        self.lexicon.name_words.longest(words, at..words.len()).map(|(end, word)| (end, *word))
    }

    pub fn has_street_word(&self, words: &Words) -> bool {
        let endings = self.vocabulary.list(List::StreetEndings);
        (0..words.len()).any(|at| {
            let word = words.folded(at);
            let is_numbered = at + 1 < words.len()
                && words.folded(at + 1).starts_with(|letter: char| letter.is_ascii_digit());
            self.name_word(words, at).is_some_and(|(_, word)| word.street && words.len() > 1)
                || (is_numbered
                    && word.len() > 5
                    && endings.iter().any(|ending| word.ends_with(ending.as_str())))
        })
    }
}

/// Whether a postcode stands beside a capitalised word: "81100 Johor", "CA 90404", "1025 RX", "LS1 4AP".
fn has_postcode(text: &str) -> bool {
    let chunks: Vec<&str> = text.split([' ', ',', '.']).filter(|chunk| !chunk.is_empty()).collect();
    let class = |letter: char| match letter {
        '0'..='9' => '9',
        'A'..='Z' => 'A',
        other => other,
    };
    let shape = |chunk: &str| -> String { chunk.chars().map(class).collect() };
    let is_place = |chunk: Option<&&str>| {
        chunk.is_some_and(|chunk| {
            chunk.starts_with(char::is_uppercase) && chunk.len() >= 2 && !has_digit(chunk)
        })
    };
    (0..chunks.len()).any(|at| {
        let (before, after) = (at.checked_sub(1).map(|at| &chunks[at]), chunks.get(at + 1));
        match shape(chunks[at]).as_str() {
            "99999" | "99999-9999" | "99999-999" | "9999-999" | "A-99999" | "AA-99999" | "A-9999"
            | "AA-9999" => is_place(before) || is_place(after),
            "999999" => is_place(before) && after.is_none() && before.is_some_and(|place| place.len() > 3),
            "9999" | "9999AA" => {
                at == 0 && is_place(after) && chunks.len() <= 4
                    || after.is_none() && before.is_some_and(|state| shape(state) == "AAA" && at > 1)
            }
            "9AA" | "9A9" => before.is_some_and(|outward| {
                matches!(shape(outward).as_str(), "A9" | "A99" | "AA9" | "AA99" | "A9A" | "AA9A")
            }),
            _ => false,
        }
    })
}
