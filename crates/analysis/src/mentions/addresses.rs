//! Joins the lines of a postal address.

use fieldwright_core::words::Words;
use fieldwright_core::{Candidate, Fact, Field, Source, Span};

use super::Mentions;
use super::line_kind::LineKind;
use crate::captions::Caption;
use crate::layout::{IN_BLOCK, NEXT_LINE, has_digit};
use crate::sentences::{Prose, Stated};

const MOST_LINES: usize = 6;

/// The lines of one address.
pub struct Address {
    pub lines: Vec<Span>,
    pub last_cell: usize,
    pub has_postcode: bool,
}

impl Mentions<'_> {
    /// The next line of a block.
    pub fn line_under(&self, cell: usize) -> Option<usize> {
        self.under(cell, NEXT_LINE)
    }

    /// A stretch of a cell, with the cells that only a doubled space divides from it.
    fn line_from(&self, cell: usize, span: Span) -> Span {
        let is_joined = |next: &usize| {
            let (left, right) = (self.bounds(next - 1), self.bounds(*next));
            (0.1..=1.1).contains(&((right.left - left.right) / left.height())) && !self.may_be_label(*next)
        };
        let joined = std::iter::successors(Some(cell), |cell| self.next_in_line(*cell).filter(is_joined))
            .skip(1)
            .take(3);
        joined
            .last()
            .filter(|_| span.end == self.span(cell).end)
            .map_or(span, |last| Span { end: self.span(last).end, ..span })
    }

    /// A stretch of a cell up to the telephone or tax number that ends it.
    pub fn before_details(&self, cell: usize, span: Span) -> Span {
        let later = self.captions_in(cell).iter().take(16).filter(|caption| caption.span.end > span.start);
        let mut details = later.filter_map(|caption| {
            let term = self
                .terms_of(caption)
                .iter()
                .find(|term| term.span.start > span.start && term.entry.is_sure_label())?;
            let own = Caption { unknown: 0, ..caption.clone() };
            matches!(self.kind_by_caption(&own, 9), Some(LineKind::Contact | LineKind::Registration))
                .then_some(term.span.start)
        });
        let text = self.between(span.start, details.next().unwrap_or(span.end).min(span.end));
        span.narrow(0..text.trim_end_matches([' ', '(', '-', '|', '•', '·']).len())
    }

    /// The address whose first line is `span`.
    pub fn address_from(&self, cell: usize, span: Span) -> Address {
        let span = self.line_from(cell, span);
        let first = self.before_details(cell, span);
        let has_postcode = self.kind_of(cell, first) == LineKind::Address { has_postcode: true };
        let mut address = Address { lines: vec![first], last_cell: cell, has_postcode };
        let (mut is_cut, mut after_postcode) = (span.len() > first.len() + 4, 0);
        while address.lines.len() < MOST_LINES && !is_cut {
            let Some(next) = self.under(address.last_cell, IN_BLOCK) else {
                break;
            };
            let whole = self.line_from(next, self.span(next));
            let line = self.before_details(next, whole);
            let (text, previous) = (self.slice(line), self.slice(address.lines[address.lines.len() - 1]));
            let belongs = match self.kind_of(next, line) {
                LineKind::Address { has_postcode } => {
                    !(has_postcode && address.has_postcode && self.has_street_word(&Words::of(text)))
                }
                LineKind::Registration => {
                    !address.has_postcode && text.len() <= 6 && text.bytes().all(|byte| byte.is_ascii_digit())
                }
                LineKind::Text
                    if self.business_in(next).is_some_and(|name| name.has_legal_form)
                        || text.starts_with('(') =>
                {
                    false
                }
                LineKind::Text if !address.has_postcode => true,
                // After the postcode come the town, the region and the country.
                LineKind::Text => {
                    after_postcode += 1;
                    let is_open = previous.ends_with(|letter: char| letter == ',' || letter.is_ascii_digit());
                    let is_place = text.split(' ').count() <= 4 + 2 * usize::from(is_open)
                        && !self.may_be_label(next)
                        && !self.has_trade_word(&Words::of(text))
                        && !has_digit(text);
                    is_place
                        && (is_open
                            || after_postcode == 1
                            || text.contains(',')
                            || text.split(' ').count() == 1)
                }
                _ => false,
            };
            if !belongs || self.has_label_at_left(next) {
                break;
            }
            address.has_postcode |= self.kind_of(next, line) == LineKind::Address { has_postcode: true };
            address.lines.push(line);
            (address.last_cell, is_cut) = (next, whole.len() > line.len() + 4);
        }
        address
    }

    /// The address that a label announces.
    pub fn address_at(&self, field: &Field, cell: usize, span: Span, facts: Vec<Fact>) -> Option<Candidate> {
        // A block under "Billing address" opens with the name of whoever lives there.
        let lines = std::iter::successors(Some((cell, span)), |(cell, _)| {
            self.line_under(*cell).map(|next| (next, self.span(next)))
        });
        let is_name = |(cell, span): &(usize, Span)| {
            self.kind_of(*cell, *span) == LineKind::Text && !has_digit(self.slice(*span))
        };
        let street = lines
            .take(3)
            .find(|line| !is_name(line))
            .filter(|(cell, span)| self.kind_of(*cell, *span) == LineKind::Address { has_postcode: false });
        let (cell, span) = street.unwrap_or((cell, span));
        (!self.slice(span).contains('@')).then(|| self.address_from(cell, span).candidate(self, field, facts))
    }

    /// Whether a line opens an address: it is part of one, or a house number and a name over one.
    pub fn opens_address(&self, cell: usize, kind: LineKind) -> bool {
        let is_street = |cell: usize| self.has_street_word(&Words::of(self.text(cell)));
        let is_numbered = || {
            let text = self.text(cell);
            // A long name over a numbered street is a branch's, though it names a mall or a square.
            let is_over_number = || {
                self.line_under(cell)
                    .is_some_and(|next| self.text(next).split(' ').take(2).any(has_digit) && is_street(next))
            };
            !text.contains('(')
                && (has_digit(text) || is_street(cell) && (text.split(' ').count() <= 2 || !is_over_number()))
        };
        let is_under_name = || {
            self.over(cell, NEXT_LINE).is_some_and(|over| {
                self.kind_of(over, self.span(over)) != LineKind::Other || self.party_headed_in(over)
            })
        };
        let is_over_address = || {
            self.line_under(cell).is_some_and(|next| {
                self.kind_of(next, self.before_details(next, self.span(next))).is_address()
            })
        };
        let is_name = || {
            self.business_in(cell).is_some_and(|name| name.has_legal_form)
                || !has_digit(self.text(cell)) && self.has_trade_word(&Words::of(self.text(cell)))
        };
        match kind {
            LineKind::Address { .. } => self.business_in(cell).is_none_or(|name| !name.has_legal_form),
            LineKind::Text => is_numbered() && is_over_address() && !is_name() && is_under_name(),
            _ => false,
        }
    }
}

impl Address {
    pub fn candidate(&self, mentions: &Mentions, field: &Field, facts: Vec<Fact>) -> Candidate {
        let lines: Vec<&str> =
            self.lines.iter().map(|line| mentions.slice(*line).trim_end_matches([',', ' '])).collect();
        let text = lines.join(", ").replace(" • ", ", ").replace(" · ", ", ").replace(" | ", ", ");
        let mut candidate =
            Candidate::new(field.id, mentions.reader.read(&text, field), self.lines[0], facts);
        candidate.evidence.extend(self.lines[1..].iter().map(|line| Source::from(*line)));
        candidate
    }
}

const LONGEST_ADDRESS: usize = 16;

/// Capitalised words and numbers, with a house number first or second.
pub fn address_in_sentence(prose: &Prose, at: usize) -> Option<Stated> {
    let limit = prose.sentence_of(at).end.min(at + LONGEST_ADDRESS);
    let is_part =
        |next: usize| prose.is_capitalised(next) || prose.is_number(next) || prose.gap(next).is_empty();
    let goes_on =
        |next: &usize| is_part(*next) && matches!(prose.gap(*next).trim(), "" | "," | "." | ".," | "-" | "/");
    let end = (at + 1..limit).take_while(goes_on).last()? + 1;
    let has_number = prose.is_number(at) || (prose.is_capitalised(at) && prose.is_number(at + 1));
    let has_street =
        (at..end).filter(|at| prose.is_capitalised(*at) && prose.word(*at).len() > 2).count() >= 2;
    (has_number && has_street).then(|| prose.as_text(prose.bytes(&(at..end))))
}
