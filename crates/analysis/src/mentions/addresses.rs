//! Joins the lines of a postal address.

use fieldwright_values::{has_postcode, postcode_in};

use super::Mentions;
use super::line_kind::{LineKind, is_address, is_street};
use crate::captions::Lexicon;
use crate::layout::{IN_BLOCK, NEXT_LINE};
use crate::prelude::*;
use crate::sentences::{Prose, Stated};

const MOST_LINES: usize = 6;

/// The lines of one address.
#[derive(Default)]
pub struct Address {
    pub lines: Vec<Span>,
    pub last_cell: usize,
    pub has_postcode: bool,
}

impl Mentions<'_> {
    /// A stretch of a cell, with the cells that only a doubled space divides from it.
    fn line_from(&self, cell: usize, span: Span) -> Span {
        let gap = |next: usize| (self.left(next) - self.right(next - 1)) / self.height(next - 1);
        // In a table, the cell after the postcode is another's.
        let is_complete = has_postcode(self.slice(span)) && self.declared_table_at(span).is_some();
        let is_joined = |next| {
            next <= cell + 3 && !is_complete && (0.1..=1.1).contains(&gap(next)) && !self.may_be_label(next)
        };
        if span.end == self.span(cell).end { span.to(self.joined_end(cell, is_joined)) } else { span }
    }

    /// A stretch of a cell up to the telephone or tax number that ends it.
    pub fn before_details(&self, cell: usize, span: Span) -> Span {
        let later = self.captions_in(cell).iter().take(16).filter(|caption| caption.span.end > span.start);
        let mut details = later.filter_map(|caption| {
            let mut terms = self.terms_of(caption).iter().filter(|term| term.span.start > span.start);
            let term = terms.find(|term| term.span.len() > 1 && term.entry.is_sure_label())?;
            self.detail_labelled(caption).map(|_| term.span.start)
        });
        self.trimmed(span.to(details.next().unwrap_or(span.end).min(span.end)), "(-")
    }

    /// A page puts a link such as "Map" after the postcode or the country.
    fn before_link(&self, line: Span) -> Span {
        let is_prompt = |it: &&Region| {
            it.role == Role::Link
                && it.span.start > line.start
                && self.phrases(LinkPrompts).opens(self.slice(it.span))
        };
        self.inside(line).find(is_prompt).map_or(line, |link| self.trimmed(line.to(link.span.start), "([-|"))
    }

    /// Of "Bistro | 3 Church Lane, Coombe TA9 7PL | 01632 960318", one part is a whole address.
    pub fn address_among_bars(&self, cell: usize, span: Span) -> Option<Span> {
        let parts = list_items(self.slice(span), '|').map(|part| span.narrow(part)).take(MOST_LINES);
        let mut streets = parts.filter(|part| *part != span && self.has_street_word(self.slice(*part)));
        streets.find(|part| self.kind_of(cell, *part) == LineKind::WITH_POSTCODE)
    }

    /// The address whose first line is `span`.
    pub fn address_from(&self, cell: usize, span: Span) -> Address {
        let (mut address, mut after_postcode) = (Address::default(), 0);
        if let Some(part) = self.address_among_bars(cell, span) {
            return Address { lines: vec![self.before_link(part)], last_cell: cell, has_postcode: true };
        }
        for next in [cell].into_iter().chain(self.all_under(cell, IN_BLOCK)).take(MOST_LINES) {
            let whole = self.line_from(next, if next == cell { span } else { self.span(next) });
            let line = self.before_link(self.before_details(next, whole));
            let (kind, text) = (self.kind_of(next, line), self.slice(line));
            let belongs = match kind {
                _ if next == cell => true,
                _ if self.has_label_at_left(next) => false,
                LineKind::Text if address.has_postcode && self.is_html() && self.is_heading(next) => false,
                // The number of "Lot 20931" only looks like a postcode.
                LineKind::WITH_POSTCODE if address.has_postcode => {
                    !self.has_street_word(text)
                        || matches!(address.lines[..], [first] if self.numbers_house(first))
                }
                LineKind::Address { .. } => true,
                LineKind::Registration => !address.has_postcode && text.len() <= 6 && is_all_digits(text),
                LineKind::Text if self.colon_labels(whole).any(|it| it.opens_cell) => false,
                LineKind::Text if self.names_company(next) || text.starts_with('(') => false,
                LineKind::Text if !address.has_postcode => true,
                LineKind::Text => {
                    after_postcode += 1;
                    self.ends_address(next, text, address.lines[address.lines.len() - 1], after_postcode)
                }
                _ => false,
            };
            if belongs {
                address.lines.push(line);
                address.has_postcode |= kind == LineKind::WITH_POSTCODE;
                address.last_cell = next;
            }
            // Nothing follows the line that a telephone number ends.
            if !belongs || whole.len() > line.len() + 4 {
                break;
            }
        }
        address
    }

    /// "Since 1978".
    pub fn says_founded(&self, text: &str) -> bool {
        is_year(last_word(text)) && self.phrases(FoundedWords).opens(text)
    }

    /// Whether a line's postcode is its second word, after one such as "Lot".
    fn numbers_house(&self, line: Span) -> bool {
        let text = self.slice(line);
        postcode_in(text).is_some_and(|code| self.phrases(StreetWords).is_all_of(&text[..code.start]))
    }

    /// After the postcode come the town, the region and the country.
    fn ends_address(&self, cell: usize, text: &str, previous: Span, lines_since: usize) -> bool {
        let is_open = self.slice(previous).ends_with(|last: char| last == ',' || is_digit(last));
        let words = count_words(text);
        let is_place =
            words <= 4 + 2 * usize::from(is_open) && !has_digit(text) && !self.has_trade_word(text);
        let may_follow = is_open || lines_since == 1 || text.contains(',') || words == 1;
        is_place && may_follow && !self.may_be_label(cell)
    }

    /// The address that a label announces.
    pub fn address_at(&self, field: &Field, cell: usize, span: Span, facts: Vec<Fact>) -> Option<Candidate> {
        // A block under "Billing address" opens with the name of whoever lives there.
        let under = self.all_under(cell, NEXT_LINE).take(2).map(|next| (next, self.span(next)));
        let kind = |(cell, span): &(usize, Span)| self.kind_of(*cell, *span);
        let is_name = |line: &(usize, Span)| kind(line) == LineKind::Text && !has_digit(self.slice(line.1));
        let first = [(cell, span)].into_iter().chain(under).find(|line| !is_name(line));
        let (cell, span) =
            first.filter(|line| kind(line) == LineKind::WITHOUT_POSTCODE).unwrap_or((cell, span));
        (!self.slice(span).contains('@')).then(|| self.address_from(cell, span).candidate(self, field, facts))
    }

    /// Whether a line opens an address: it is part of one, or a house number and a name over one.
    pub fn opens_address(&self, cell: usize, kind: LineKind) -> bool {
        if kind != LineKind::Text {
            return kind.is_address() && !self.names_company(cell);
        }
        let Some(under) = self.under(cell, NEXT_LINE) else { return false };
        let (text, next) = (self.text(cell), self.text(under));
        // A long name over a numbered street is a branch's, though it names a mall or a square.
        let is_over_street = || next.split(' ').take(2).any(has_digit) && self.has_street_word(next);
        let is_branch = || self.has_trade_word(text) || count_words(text) > 2 && is_over_street();
        let is_name = |over| self.kind_of_cell(over) != LineKind::Other || self.party_headed_in(over);
        // "Fresh for less since 1962" is a slogan.
        let is_numbered = text.starts_with(is_digit)
            || has_digit(text) && count_small_words(text) < 3 && !self.says_founded(text);
        (is_numbered || self.has_street_word(text) && !is_branch())
            && !text.contains('(')
            && self.kind_of(under, self.before_details(under, self.span(under))).is_address()
            && !self.names_company(cell)
            && self.over(cell, NEXT_LINE).is_some_and(is_name)
    }
}

impl Address {
    pub fn candidate(&self, mentions: &Mentions, field: &Field, facts: Vec<Fact>) -> Candidate {
        let lines: Vec<&str> =
            self.lines.iter().map(|line| mentions.slice(*line).trim_end_matches([',', ' '])).collect();
        let text = closed_up(&lines.join(", ").replace(is_divider, "|")).replace(" | ", ", ");
        Candidate::new(field.id, mentions.reader.read(&text, field), self.lines[0], facts)
            .also_at(&self.lines[1..])
    }
}

const LONGEST_ADDRESS: usize = 16;

/// Capitalised words and numbers that make an address. Unless one is expected, it needs a house number first or second.
pub fn address_in_sentence(prose: &Prose, at: usize, is_expected: bool) -> Option<Stated> {
    let (labels, concepts) = (&Lexicon::of(prose.contract).labels, &prose.contract.vocabulary.concepts);
    let is_detail = |at: usize| concepts[at].is_contact() || concepts[at].is_registration();
    let opens_details =
        |at| labels.at(&prose.words, at).is_some_and(|it| it.1.sure_concepts().any(is_detail));
    let limit = prose.sentence_of(at).end.min(at + LONGEST_ADDRESS);
    let is_part = |at: usize| prose.is_capitalised(at) || prose.is_number(at) || prose.gap(at).is_empty();
    // "12 rue de la Paix", "Avenue of the Americas".
    let is_street_word =
        |at: usize| prose.contract.vocabulary.phrases(StreetWords).word(&prose.words, at).is_some();
    let particle_end =
        |from| prose.phrase_end(from, NameParticles).filter(|end| *end < limit && is_part(*end));
    let is_particle = |next: usize| ((next - 1).max(at + 1)..=next).any(|it| particle_end(it) > Some(next));
    let is_joint = |next: usize| next == at + 1 && is_street_word(next) || is_particle(next);
    let is_near = |next: usize| matches!(prose.gap(next).trim(), "" | "," | "." | ".," | "-" | "/");
    let words = (at + 1..limit).take_while(|next| is_near(*next) && (is_part(*next) || is_joint(*next)));
    let words = words.take_while(|next| !(prose.gap(*next).contains([',', '.']) && opens_details(*next)));
    let bytes = prose.bytes(&(at..words.filter(|next| is_part(*next)).last()? + 1));
    let text = &prose.text[bytes.clone()];
    let (has_street, has_postcode) = (is_street(prose.contract, &Words::of(text)), has_postcode(text));
    let opens_as_one = prose.is_number(at)
        || prose.is_capitalised(at) && (prose.is_number(at + 1) || is_expected && has_postcode);
    (opens_as_one && is_address(text, has_street, has_postcode)).then(|| prose.as_text(bytes))
}
