//! The text beside or below a label, where no type tells a value from a neighbouring label.

use fieldwright_core::vocabulary::{Fit, List};
use fieldwright_core::{Fact, Span};

use super::Pairs;
use crate::captions::{Caption, Head, Labelness};
use crate::facts::*;
use crate::layout::{LOOSE, OVER_A_BLANK, has_digit};

/// A value further from its label than this many heights may belong to another block.
const NEAR: f32 = 14.0;

/// How many lines under a heading its "Name:" may stand.
const NAME_LINES: usize = 5;
/// How many bytes may stand before a label that "is" follows.
const LONGEST_SUBJECT: u32 = 40;

/// A cell, the stretch of it that may be a label's value, and how the two stand to each other.
pub type Partner = (usize, Span, Vec<Fact>);

impl Pairs<'_> {
    /// Where a caption's text may stand, with the facts about each place.
    pub fn partners(&self, caption: &Caption, takes_name: bool) -> Vec<Partner> {
        if caption.has_colon && !self.closes_cell(caption) {
            let value = self.value_in(caption.cell, caption.value_from);
            return value.map(|span| (caption.cell, span, vec![AFTER_COLON])).into_iter().collect();
        }
        let right = self
            .right_of(caption.cell)
            .into_iter()
            .find(|cell| self.text(*cell).contains(char::is_alphanumeric));
        // "Signed: ______" has its blank beside it, and nothing under it is its value.
        if right.is_none() && self.slice(self.rest_of(caption)).contains("___") {
            return Vec::new();
        }
        let is_remark = |cell: &usize| self.text(*cell).starts_with('(') && self.text(*cell).ends_with(')');
        let under = self.cell_under(caption).and_then(|cell| match is_remark(&cell) {
            true => self.under(cell, OVER_A_BLANK),
            false => Some(cell),
        });
        if takes_name && let Some(place) = self.named_in_block(right, under) {
            return vec![place];
        }
        let label = self.cell(caption.cell);
        let has_colon = self.is_label(caption.cell);
        let like_label = |cell: usize| {
            let other = self.cell(cell);
            other.bold == label.bold
                && (other.bounds.height() - label.bounds.height()).abs() < 0.06 * label.bounds.height()
        };
        let under =
            under.filter(|cell| !self.is_label(*cell) && !self.serves_other_label(caption.cell, *cell));
        let right = right.filter(|cell| self.text(*cell).starts_with(':') || !self.is_label(*cell));
        let has_digits = |cell: usize| has_digit(self.text(cell));
        let under_is_value = under.is_some_and(|cell| {
            !self.may_be_label(cell) || has_digits(cell) && self.is_header_row(self.line_of(caption.cell))
        });
        let under_stands_out =
            under.filter(|_| under_is_value).map(|cell| self.cell(cell)).is_some_and(|value| {
                value.bold != label.bold || value.bounds.height() > 1.12 * label.bounds.height()
            });
        let mut places = Vec::new();
        let mut right_is_clear = false;
        if let Some(cell) = right {
            let is_far = self.bounds(cell).left - label.bounds.right > NEAR * label.bounds.height();
            let is_header = self.labelness(cell) == Labelness::Likely
                && (!has_colon || self.next_in_line(cell).is_some_and(|next| !self.is_label(next)))
                || like_label(cell) && under_stands_out && !has_digits(cell)
                || self.is_off_row(caption.cell, cell)
                || !has_colon
                    && self.cell(cell).bold == label.bold
                    && self.heads_a_column(caption.cell, cell);
            let doubts = [(is_header, LOOKS_LIKE_LABEL), (is_far && under_is_value, FAR_FROM_LABEL)];
            let mut facts: Vec<Fact> =
                doubts.into_iter().filter_map(|(holds, fact)| holds.then_some(fact)).collect();
            right_is_clear = facts.is_empty();
            facts.extend(has_colon.then_some(AFTER_COLON));
            places.extend(self.value_in(cell, self.span(cell).start).map(|span| (cell, span, facts)));
        }
        if let Some(cell) = under.filter(|_| !right_is_clear) {
            let mut facts = vec![BELOW_LABEL];
            facts.extend(self.opens_rows(cell).then_some(IN_TABLE_COLUMN));
            if !under_is_value || like_label(cell) && self.starts_a_pair(caption.cell, cell) {
                facts.push(LOOKS_LIKE_LABEL);
            }
            places.extend(self.value_in(cell, self.span(cell).start).map(|span| (cell, span, facts)));
        }
        places
    }

    /// Whether the neighbour of a label is a header too: the line holds more labels, and no value by any of them.
    fn heads_a_column(&self, label: usize, right: usize) -> bool {
        let line = self.line_of(label);
        let has_digits = |cell: usize| has_digit(self.text(cell));
        let next_is_label = self.next_in_line(right).is_some_and(|next| self.may_be_label(next));
        let is_alternating =
            next_is_label && self.cells_of(line).len().is_multiple_of(2) && !self.is_header_row(line);
        let value_under = self.under(right, LOOSE).is_some();
        let over_is_label = self.over(label, LOOSE).is_some_and(|over| self.may_be_label(over));
        self.cells_of(line).len() > 2
            && !is_alternating
            && value_under
            && !over_is_label
            && !self.cells_of(line).take(32).any(has_digits)
    }

    /// Whether the cell under a label with no value is the next label of a column of labels.
    fn starts_a_pair(&self, label: usize, under: usize) -> bool {
        let has_partner = self.next_in_line(under).is_some_and(|partner| {
            let bounds = self.bounds(partner);
            self.most_under(self.line_of(label), bounds).is_none() && !self.may_be_label(partner)
        });
        let over = self.over(label, LOOSE);
        has_partner && over.is_some_and(|over| self.may_be_label(over))
    }

    /// "Carrier Oak Row Ltd": a label at a cell's start, then the value after one space.
    pub fn run_on(&self, caption: &Caption, label: Span) -> Option<Partner> {
        // "Router uptime is 3 days": a line of a report, which no full stop makes a sentence.
        let rest = self.between(label.end, self.span(caption.cell).end);
        let link = rest.split(' ').nth(1).filter(|word| {
            rest.starts_with(' ') && word.len() > 1 && self.vocabulary.has(&[List::Copulas], word)
        });
        let link = link.filter(|_| {
            label.start - self.span(caption.cell).start <= LONGEST_SUBJECT
                && !rest.contains(". ")
                && !rest.ends_with('.')
        });
        if let Some(value) =
            link.and_then(|link| self.value_in(caption.cell, label.end + 1 + link.len() as u32))
        {
            let is_worded = self.slice(value).starts_with(char::is_lowercase);
            return (!is_worded).then(|| (caption.cell, value, vec![AFTER_COPULA]));
        }
        let value = self.value_in(caption.cell, label.end)?;
        let opens_cell = caption.opens_cell && label.start == caption.span.start;
        let gap = self.between(label.end, value.start);
        let is_set_off = gap.contains(['*', '–', '—', '|']) || gap.contains(" - ") || gap.contains("..");
        let is_capitalised =
            self.slice(value).starts_with(|letter: char| letter.is_uppercase() || letter.is_ascii_digit());
        let facts = if is_set_off { Vec::new() } else { vec![RUNS_ON_FROM_LABEL] };
        (opens_cell && gap.contains(' ') && (is_set_off || is_capitalised)).then_some((
            caption.cell,
            value,
            facts,
        ))
    }

    /// Under the heading "Seller", the value of "Name:".
    fn named_in_block(&self, right: Option<usize>, under: Option<usize>) -> Option<Partner> {
        let column = std::iter::successors(under, |cell| self.under(*cell, OVER_A_BLANK));
        let labels = column.take(NAME_LINES).take_while(|cell| self.may_be_label(*cell));
        right.into_iter().chain(labels).find_map(|cell| {
            let caption = self
                .captions_in(cell)
                .first()
                .filter(|caption| caption.opens_cell && caption.unknown == 0)?;
            if !self.terms_of(caption).iter().all(|term| term.entry.head == Some(Head::Name)) {
                return None;
            }
            let (cell, from) = match self.closes_cell(caption) {
                true => self.right_of(cell).first().map(|value| (*value, self.span(*value).start))?,
                false => caption.has_colon.then_some((cell, caption.value_from))?,
            };
            Some((cell, self.value_in(cell, from)?, vec![AFTER_COLON]))
        })
    }

    /// A cell's text from an offset up to the next label in it, without the marks around it.
    fn value_in(&self, cell: usize, from: u32) -> Option<Span> {
        let rest = Span { start: from, end: self.span(cell).end };
        let lead = self.slice(rest);
        let lead = lead.len()
            - lead
                .trim_start_matches([' ', ':', '*', '_', '.', '|', '–', '—', '=', '\u{2022}'])
                .trim_start_matches("- ")
                .len();
        let start = from + lead as u32;
        let captions = self.captions_in(cell);
        let later = captions[captions.partition_point(|caption| caption.span.end <= start)..].iter().take(8);
        let next_labels = later.filter_map(|caption| {
            let last = self.terms_of(caption).last().filter(|term| {
                term.span.end == caption.span.end && (term.entry.is_sure_label() || term.entry.head.is_some())
            })?;
            // With no colon, a long value has run into the label of the next column.
            let has_run_in = last.span.start > start
                && last.entry.head.is_none()
                && self.closes_cell(caption)
                && self.next_in_line(cell).is_some()
                && self.slice(last.span).contains(' ')
                && last.entry.concepts.iter().any(|(_, fit)| *fit == Fit::Specific);
            (caption.has_colon || has_run_in).then_some(last)
        });
        let end = next_labels.map(|term| term.span.start).next().unwrap_or(rest.end);
        // After a code or a number, any words with a colon are the next label.
        let runs = &self.runs()[self.runs().partition_point(|run| run.span.start <= start)..];
        let follows_code = |run: &&Caption| {
            let before = self.slice(Span { start, end: run.span.start });
            before.ends_with(' ') && before.split_whitespace().next_back().is_some_and(has_digit)
        };
        let next =
            runs.iter().take_while(|run| run.span.start < end).filter(|run| run.has_colon).find(follows_code);
        let end = next.map_or(end, |run| run.span.start);
        let span = self
            .trimmed(Span { start, end: end.max(start) }, |letter| matches!(letter, ' ' | '*' | '_' | '|'));
        self.slice(span).contains(char::is_alphanumeric).then_some(span)
    }

    pub fn trimmed(&self, span: Span, is_mark: fn(char) -> bool) -> Span {
        span.narrow(0..self.slice(span).trim_end_matches(is_mark).len())
    }
}
