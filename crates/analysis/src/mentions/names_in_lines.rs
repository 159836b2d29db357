//! Finds where the name of a business starts and ends in a line.

use fieldwright_core::Span;
use fieldwright_core::vocabulary::List;
use fieldwright_core::words::Words;

use super::Mentions;
use super::line_kind::LineKind;
use crate::layout::has_digit;

/// Marks that divide the parts of a one-line letterhead.
const SEPARATORS: [&str; 9] = ["•", "·", "●", "|", " - ", " – ", " − ", " — ", " * "];

/// A name in a cell.
#[derive(Clone, Copy, Debug)]
pub struct Business {
    pub span: Span,
    pub has_legal_form: bool,
    /// It is nothing but the legal form, or the end of a name that begins on the line above.
    pub is_tail: bool,
    /// "Formerly", "a member of": it is not the issuer's own name.
    pub is_anothers: bool,
}

impl Mentions<'_> {
    /// The name that ends in a legal form; failing that, the cell's first part.
    pub fn business_in(&self, cell: usize) -> Option<Business> {
        let (span, text) = (self.span(cell), self.text(cell));
        if text.len() > 240 {
            return None;
        }
        let words = Words::of(text);
        let form = (0..words.len()).find_map(|at| Some((at, self.legal_form_at(text, &words, at)?)));
        let (first, end) = match form {
            Some((at, end)) => (self.name_start(text, &words, at), end),
            None => (0, first_part(text).len()),
        };
        let lead = (0..words.len())
            .take_while(|at| words.range(*at).start < end && form.is_none_or(|(form, _)| *at < form))
            .filter_map(|at| self.name_word(&words, at));
        let lead = lead
            .filter(|(after, word)| (word.owner_lead || word.other_name_lead) && *after < words.len())
            .last();
        let is_numbered = matches!(text.as_bytes(), [b'(', b'0'..=b'9', b')', ..]);
        let first = lead.map_or(first, |(after, _)| first.max(after)).max(usize::from(is_numbered));
        let start = (first < words.len()).then(|| words.range(first).start).filter(|start| *start < end)?;
        let name = &text[start..end];
        let own_words = form.map_or(words.len(), |(at, _)| at).saturating_sub(first);
        let opens_with_trade = self.name_word(&words, first).is_some_and(|(_, word)| word.trade);
        let closes_bracket = name.find(')').is_some_and(|close| !text[..start + close].contains('('));
        let is_tail = first == 0
            && (own_words == 0
                || closes_bracket
                || (opens_with_trade && own_words <= 2 && !self.leads_names(&words))
                || text.starts_with(['&', '(']));
        let is_anothers = lead.is_some_and(|(_, word)| word.other_name_lead);
        let start = if is_tail { 0 } else { start };
        Some(Business { span: span.narrow(start..end), has_legal_form: form.is_some(), is_tail, is_anothers })
    }

    /// Whether the first of two words is a trade and the second a proper name: "Hotel Aurora".
    fn leads_names(&self, words: &Words) -> bool {
        words.len() > 1
            && self.name_word(words, 1).is_none()
            && words.range(1).start == words.range(0).end + 1
    }

    /// The byte after the legal forms that start at a word, if they end a name.
    fn legal_form_at(&self, text: &str, words: &Words, at: usize) -> Option<usize> {
        let form_end =
            |at: usize| self.name_word(words, at).filter(|(_, word)| word.legal_form).map(|(end, _)| end);
        let after = std::iter::successors(form_end(at), |after| form_end(*after)).last()?;
        let (start, end) = (words.range(at).start, words.range(after - 1).end);
        let (written, rest) = (&text[start..end], &text[end..]);
        let end = end + usize::from(rest.starts_with('.'));
        let next = text[end..].trim_start();
        let is_short = written.chars().filter(|letter| letter.is_alphabetic()).count() <= 2;
        let may_be_state = is_short && written.len() == 2;
        let stands_apart = (start == 0 || text[..start].ends_with([' ', ',', ')', '.']))
            && !rest.starts_with(['-', '\'', '/', '@']);
        // "Denver, CO 80202" and "Co. No. 1234" hold no legal form.
        let is_dotted = written.matches('.').count() > 1 && rest.starts_with('.')
            || text[..start].ends_with(", ") && !is_short;
        let ends_name = is_dotted && at > 1
            || !is_short && at > 0 && self.lexicon.opens_long_label(words, after)
            || !next.starts_with(|letter: char| {
                letter.is_uppercase() || letter == ':' || (may_be_state && letter.is_ascii_digit())
            });
        // "Aldermere Bank plc".
        let is_last_word = !is_short
            && rest.is_empty()
            && at > 0
            && text[words.range(at - 1)].starts_with(char::is_uppercase)
            && written.len() <= 4;
        let is_written_so = written.contains(char::is_uppercase) || written.contains('.') || is_last_word;
        (stands_apart && ends_name && is_written_so && (at > 0 || !is_short)).then_some(end)
    }

    /// The first word of the name that ends before the word `form`.
    fn name_start(&self, text: &str, words: &Words, form: usize) -> usize {
        let is_sentence =
            text.split(' ').filter(|word| word.len() > 3 && word.starts_with(char::is_lowercase)).count() > 2;
        let opens_name = |at: usize| {
            let (gap, previous) =
                (&text[words.range(at - 1).end..words.range(at).start], &text[words.range(at - 1)]);
            let is_year = previous.len() == 4 && previous.starts_with("20") && text.contains('©');
            let is_plain_word = previous.starts_with(char::is_lowercase)
                && gap == " "
                && (is_sentence
                    || at > 1
                        && (previous.len() > 2 || text[words.range(at - 2)].starts_with(char::is_lowercase))
                    || at == 1 && previous.len() <= 3);
            SEPARATORS.iter().any(|separator| gap.contains(separator))
                || gap.contains([':', '©'])
                || is_year
                || is_plain_word && !matches!(previous, "and" | "und")
        };
        (1..form).rev().find(|at| opens_name(*at)).unwrap_or(0)
    }

    pub fn has_trade_word(&self, words: &Words) -> bool {
        (0..words.len()).any(|at| self.name_word(words, at).is_some_and(|(_, word)| word.trade))
    }

    /// Whether text can be the name of a person or a business, and not a number, an address or a sentence.
    pub fn may_be_name(&self, span: Span) -> bool {
        let (cell, text) = (self.cell_at(span.start), self.slice(span));
        let (letters, digits) = (
            text.chars().filter(|letter| letter.is_alphabetic()).count(),
            text.bytes().filter(u8::is_ascii_digit).count(),
        );
        let is_street =
            text.starts_with(|letter: char| letter.is_ascii_digit()) && self.kind_of(cell, span).is_address();
        let opens_with_code = text.split(' ').next().is_some_and(|chunk| {
            chunk.starts_with(char::is_alphabetic) && chunk.bytes().filter(u8::is_ascii_digit).count() > 3
        });
        let opens_with_word = text.split(' ').next().is_some_and(|first| {
            first.len() > 2 && first.chars().all(char::is_alphabetic) && !self.lexicon.labels.is_all_of(first)
        });
        let is_place = || {
            let mut regions = self.vocabulary.list(List::Regions).iter().flat_map(|names| names.split('|'));
            regions.any(|region| region.eq_ignore_ascii_case(text))
        };
        // "Joliet, IL 60433".
        let is_town = || {
            text.split(' ').count() <= 4
                && self.kind_of(cell, span) == LineKind::Address { has_postcode: true }
                && self.business_in(cell).is_none_or(|name| !name.has_legal_form)
        };
        (letters > digits || opens_with_word)
            && !is_place()
            && !is_town()
            && !opens_with_code
            && !is_street
            && text.split(' ').count() <= 14
            && !text.contains('@')
    }

    /// Whether a name and a whole address share a line, as the sender's do over a letter's window.
    pub fn is_sender_line(&self, cell: usize, name: Business) -> bool {
        let address = self
            .address_beside(cell, name.span)
            .filter(|_| name.has_legal_form || !has_digit(self.slice(name.span)));
        let has_street = |address: Span| {
            self.slice(address).split([',', '•', '·', '●', '|', '-']).filter(|part| has_digit(part)).count()
                >= 2
        };
        address.is_some_and(|address| {
            name.has_legal_form
                || has_street(address) && !self.has_street_word(&Words::of(self.slice(name.span)))
        })
    }

    /// Whether the rest of a cell, or the cells beside it, give an address after a name.
    pub fn address_beside(&self, cell: usize, name: Span) -> Option<Span> {
        let mut end = self.span(cell).end;
        let mut last = cell;
        while let Some(next) = self
            .next_in_line(last)
            .filter(|next| is_separator(self.text(*next)) || is_separator(self.text(last)))
        {
            (last, end) = (next, self.span(next).end);
        }
        let rest = self.slice(Span { start: name.end, end });
        let start = name.end
            + (rest.len() - rest.trim_start_matches(|letter: char| !letter.is_alphanumeric()).len()) as u32;
        let span = self.before_details(cell, Span { start, end });
        (!span.is_empty() && self.kind_of(cell, span) == LineKind::Address { has_postcode: true })
            .then_some(span)
    }
}

fn is_separator(text: &str) -> bool {
    SEPARATORS.iter().any(|separator| separator.trim() == text)
}

/// The text before the first separator or bracketed number.
fn first_part(text: &str) -> &str {
    let number = text.find('(').filter(|open| text[*open..].bytes().filter(u8::is_ascii_digit).count() >= 4);
    let has_address = text.bytes().filter(u8::is_ascii_digit).count() >= 5;
    let separators =
        SEPARATORS.iter().chain(&[", "]).filter_map(|separator| text.find(separator)).filter(|_| has_address);
    text[..separators.chain(number).min().unwrap_or(text.len())].trim_end_matches([' ', '*', ',', '-'])
}
