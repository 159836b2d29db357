//! The text beside or below a label, where no type tells a value from a neighbouring label.

use super::Pairs;
use crate::captions::{Caption, Head, Labelness, Term, WIDEST, numbering};
use crate::facts::*;
use crate::layout::{IN_BLOCK, LOOSE, OVER_A_BLANK, TIGHT, is_running};
use crate::prelude::*;
use crate::sentences::QUOTES;

/// A value further from its label than this many heights may belong to another block.
pub(super) const NEAR: f32 = 14.0;

/// How many lines under a heading its "Name:" may stand.
const NAME_LINES: usize = 5;
const TALLEST_STACK: usize = 12;
/// How many bytes may stand before a label that "is" follows.
const LONGEST_SUBJECT: usize = 40;

/// A cell, the stretch of it that may be a label's value, and how the two stand to each other.
pub type Partner = (usize, Span, Vec<Fact>);

impl Pairs<'_> {
    /// Where a caption's text may stand, with the facts about each place.
    pub fn partners(&self, caption: &Caption, takes_name: bool) -> Vec<Partner> {
        if caption.has_colon && !caption.closes_cell {
            let value = self.value_in(caption.cell, caption.value_from);
            return value.map(|span| (caption.cell, span, vec![AFTER_COLON])).into_iter().collect();
        }
        if let Some(firm) = self.in_capacity(caption) {
            return firm;
        }
        // "Plaintiff," goes on in a sentence, and "package." ends one.
        let is_small = opens_lower(self.slice(caption.span));
        let rest = self.text_after(caption);
        if !caption.has_colon && (rest.starts_with(',') || is_small && rest == ".") {
            return Vec::new();
        }
        let under = match self.stacked_with(caption) {
            Some((over, OVER_ITS_CAPTION)) => {
                let value = self.value_in(over, self.span(over).start);
                return Vec::from_iter(value.map(|span| (over, span, vec![OVER_ITS_CAPTION])));
            }
            stacked => stacked.map(|(cell, _)| cell),
        };
        let (label, has_colon) = (caption.cell, self.is_label(caption.cell));
        let right = self.worded_right_of(label);
        let is_waiting =
            right.is_none_or(|right| self.may_be_label(right) && !self.text(right).starts_with(':'));
        // Under another label, "Home:" is a row left blank, and heads no block.
        let is_row = || has_colon && self.over(label, TIGHT).is_some_and(|it| self.is_label(it));
        let heads_block = takes_name && is_waiting && !is_row();
        if let Some(place) = heads_block.then(|| self.named_in_block(right, under)).flatten() {
            return vec![place];
        }
        let height = self.height(label);
        let is_as_bold = |cell: usize| self.is_bold(cell) == self.is_bold(label);
        // The heading after a table's last row is no value.
        let is_in_row = right.is_some() && !self.is_heading(label);
        let is_title = |cell: usize| is_in_row && self.around(self.span(cell)).any(|it| it.is_heading());
        let under =
            under.filter(|&it| !is_title(it) && !self.is_label(it) && !self.serves_other_label(label, it));
        let is_under_header = |cell: usize| self.has_digit(cell) && self.is_header_row(self.line_of(label));
        let value_under = under.filter(|cell| !self.may_be_label(*cell) || is_under_header(*cell));
        let mut places = Vec::new();
        let mut offer = |cell, facts: &[(bool, Fact)]| {
            let value = self.value_in(cell, self.span(cell).start);
            places.extend(value.map(|span| (cell, span, Fact::holding(facts.iter().copied()))));
        };
        let mut right_is_clear = false;
        if let Some(cell) = right.filter(|cell| self.text(*cell).starts_with(':') || !self.is_label(*cell)) {
            // The next label has a number of its own, or stands under the last line of the value.
            let is_next_label = |under: usize| {
                numbering(self.text(under)) > 0
                    || self.under(cell, IN_BLOCK).is_some_and(|own| self.is_alone(own) && own < under)
            };
            let is_far = self.left(cell) - self.right(label) > NEAR * height
                && value_under.is_some_and(|it| !is_next_label(it));
            let has_value = || self.next_in_line(cell).is_some_and(|next| !self.is_label(next));
            let is_like = is_as_bold(cell)
                && (self.height(cell) - height).abs() < 0.06 * height
                && !self.has_digit(cell);
            let has_other_under = |under| self.under(cell, IN_BLOCK).is_some_and(|own| own != under);
            let is_firm = |it| self.names_company(it) && has_other_under(it) && !self.names_company(cell);
            let is_header = self.labelness(cell) == Labelness::Likely && (!has_colon || has_value())
                || is_like && value_under.is_some_and(|it| self.stands_out(it, label))
                || self.is_off_row(label, cell)
                || under.is_some_and(|it| self.vocabulary.is_placeholder(self.text(it)))
                || !has_colon && value_under.is_some_and(|it| is_firm(it) || self.are_twins(label, cell, it))
                || !has_colon && self.head_same_label(label, cell)
                || !has_colon && is_as_bold(cell) && self.heads_a_column(label, cell);
            // The next column's paragraph runs past a heading.
            let is_far = is_far || !has_colon && opens_lower(self.text(cell)) && self.is_in_paragraph(cell);
            let is_defined = self.is_definition(self.span(cell)) && !self.is_definition(self.span(label));
            let is_listed = (is_header || is_far)
                && (is_defined || !self.may_be_label(cell) && self.is_listed_pair(label, cell));
            let (is_header, is_far) = (is_header && !is_listed, is_far && !is_listed);
            right_is_clear = !is_header && !is_far;
            offer(cell, &[(is_header, LOOKS_LIKE_LABEL), (is_far, FAR_FROM_LABEL), (has_colon, AFTER_COLON)]);
        }
        if let Some(cell) = under.filter(|_| !right_is_clear) {
            let is_label = numbering(self.text(cell)) > 0 || value_under.is_none();
            offer(cell, &[(true, BELOW_LABEL), (is_label, LOOKS_LIKE_LABEL)]);
        }
        places
    }

    /// Whether running text stands over a cell and under it, or on one side of it if it runs itself.
    fn is_in_paragraph(&self, cell: usize) -> bool {
        let lines = [self.over(cell, TIGHT), Some(cell), self.under(cell, TIGHT)].into_iter().flatten();
        lines.filter(|it| is_running(self.text(*it))).count() > 1
    }

    fn worded_right_of(&self, cell: usize) -> Option<usize> {
        self.right_of(cell).into_iter().find(|cell| has_word(self.text(*cell)))
    }

    /// The cell under or over a caption that may hold its value, and which of the two it is.
    pub fn stacked_with(&self, caption: &Caption) -> Option<(usize, Fact)> {
        let is_remark = |cell: usize| {
            let text = self.text(cell);
            text.starts_with('(') && text.ends_with(')') && count_letters(text) > count_digits(text)
        };
        // A form prints "(Name of the applicant)" under the line that is filled in.
        if let Some(over) = is_remark(caption.cell).then(|| self.over(caption.cell, TIGHT)).flatten() {
            return (!self.may_be_label(over)).then_some((over, OVER_ITS_CAPTION));
        }
        // "Signed: ______" has its blank beside it, and nothing under it is its value.
        if self.text_after(caption).contains("___") && self.worded_right_of(caption.cell).is_none() {
            return None;
        }
        if let Some((stack, values)) = self.stack_of_labels(caption).and_then(|it| self.with_values(it)) {
            // Words alone may as well be a list or an address under the last label, after some left blank.
            let is_paired =
                values.len() == stack.len() && values.iter().any(|it| self.is_one_token(self.span(*it)));
            return is_paired.then(|| (values[caption.line - stack.start], BELOW_LABEL));
        }
        let past_remark = |cell| if is_remark(cell) { self.under(cell, OVER_A_BLANK) } else { Some(cell) };
        Some((self.cell_under(caption).and_then(past_remark)?, BELOW_LABEL))
    }

    /// The lines of three or more labels with nothing between them, as a column is saved before that of its values.
    pub fn stack_of_labels(&self, caption: &Caption) -> Option<Range<usize>> {
        let is_label = |&cell: &usize| {
            let is_whole = || self.opening(cell).is_some_and(|it| it.closes_cell && it.unknown <= 1);
            self.is_alone(cell) && if caption.has_colon { self.text(cell).ends_with(':') } else { is_whole() }
        };
        if self.is_html() || !is_label(&caption.cell) {
            return None;
        }
        let over = self.all_over(caption.cell, TIGHT).take(TALLEST_STACK).take_while(is_label).count();
        let under = self.all_under(caption.cell, TIGHT).take(TALLEST_STACK).take_while(is_label).count();
        (over + under >= 2).then(|| caption.line - over..caption.line + under + 1)
    }

    /// A stack of labels with the lines after it, if those are several and no more than the labels.
    fn with_values(&self, stack: Range<usize>) -> Option<(Range<usize>, Vec<usize>)> {
        let is_value =
            |cell: &usize| self.is_alone(*cell) && self.colon_labels(self.span(*cell)).next().is_none();
        let first = Some(stack.end).filter(|it| *it < self.line_count()).map(|it| self.cells_of(it).start)?;
        let cells = [first].into_iter().chain(self.all_under(first, TIGHT));
        let values = Vec::from_iter(cells.take(stack.len() + 1).take_while(is_value));
        (2..=stack.len()).contains(&values.len()).then_some((stack, values))
    }

    /// Whether two neighbours are worded alike, and unlike what stands under them: "Port of loading  Port of discharge".
    fn are_twins(&self, label: usize, right: usize, under: usize) -> bool {
        let opening = |cell: usize| self.text(cell).split_once(' ').map(|(word, _)| word);
        let is_cased_alike =
            [label, right, under].map(|it| in_capitals(self.text(it))) == [true, true, false];
        let is_worded_alike =
            opening(label).is_some() && opening(label) == opening(right) && opening(label) != opening(under);
        let are_numbered = numbering(self.text(label)) > 0 && numbering(self.text(right)) > 0;
        (are_numbered || (is_cased_alike || is_worded_alike) && !self.has_digit(right))
            && self.under(right, IN_BLOCK).is_some()
    }

    /// "Buyer" and "Agent" each over "Company" head two boxes.
    fn head_same_label(&self, one: usize, other: usize) -> bool {
        let [one, other] = [one, other].map(|it| self.under(it, OVER_A_BLANK));
        one.zip(other).is_some_and(|(one, other)| {
            one != other && self.text(one) == self.text(other) && self.may_be_label(one)
        })
    }

    /// Whether the neighbour of a label is a header too: the line holds more labels, and no value by any of them.
    fn heads_a_column(&self, label: usize, right: usize) -> bool {
        let (line, cells) = (self.line_of(label), self.line_mates(label));
        let is_label = |cell: Option<usize>| cell.is_some_and(|cell| self.may_be_label(cell));
        let alternates = || {
            cells.len().is_multiple_of(2) && is_label(self.next_in_line(right)) && !self.is_header_row(line)
        };
        let is_wordy = cells.len() > 2 && !cells.clone().take(WIDEST).any(|cell| self.has_digit(cell));
        let Some(under) = is_wordy.then(|| self.under(right, LOOSE)).flatten() else { return false };
        self.text(under).starts_with("--") || !alternates() && !is_label(self.over(label, LOOSE))
    }

    /// "Carrier Oak Row Ltd": a label at a cell's start, then the value after one space.
    pub fn run_on(&self, caption: &Caption, label: Span) -> Option<Partner> {
        // "Router uptime is 3 days": a line of a report, which no full stop makes a sentence.
        let rest = self.between(label.end, self.span(caption.cell).end);
        let is_report = self.lead_of(label).len() <= LONGEST_SUBJECT
            && count_small_words(self.lead_of(label)) <= 2
            && !rest.contains(". ")
            && !rest.ends_with('.');
        let link = rest.split(' ').nth(1).filter(|word| is_report && rest.starts_with(' ') && word.len() > 1);
        let link = link.filter(|word| opens_lower(word) && self.vocabulary.has(&[Copulas], word));
        let after_link = link.map(|link| label.end + 1 + link.len() as u32);
        if let Some(value) = after_link.and_then(|from| self.value_in(caption.cell, from)) {
            let is_worded = opens_lower(self.slice(value));
            return (!is_worded).then(|| (caption.cell, value, vec![AFTER_COPULA]));
        }
        let value = self.value_in(caption.cell, label.end)?;
        let opens_cell = caption.opens_cell && label.start == caption.span.start;
        let gap = self.gap(label, value);
        // "Version 2.1, built 3 May": a code tells by itself where the label ends, and where it does.
        let is_apart =
            gap == " " && (label.start == caption.span.start || !is_running(self.text(caption.cell)));
        let (word, more) = self.slice(value).split_once(' ').unwrap_or((self.slice(value), ""));
        let code = word.trim_end_matches([',', ';', '.']);
        let has_end = more.is_empty() || word.ends_with([',', ';']) || !opens_cell && code.contains('.');
        if is_apart && has_digit(code) && has_end {
            return Some((caption.cell, value.head(code.len()), vec![CODE_AFTER_LABEL]));
        }
        let is_set_off = gap.contains(['*', '–', '—']) || separators(gap).count() > 0;
        let is_capitalised = opens_upper(word) || word.starts_with(is_digit);
        let facts = Fact::holding([(!is_set_off && !self.ends_label(label), RUNS_ON_FROM_LABEL)]);
        let is_value = opens_cell && gap.contains(' ') && (is_set_off || is_capitalised);
        is_value.then_some((caption.cell, value, facts))
    }

    /// Whether a label plainly ends before the next word of its cell, which is no part of a sentence.
    pub fn ends_label(&self, label: Span) -> bool {
        let rest = self.tail_of(label).trim_start().split(", ").next().unwrap_or_default();
        let has_end = self.slice(label).ends_with(" by") || self.element_of(label).is_some();
        has_end && !opens_lower(rest) && !is_running(rest.trim_end_matches('.'))
    }

    /// Under the heading "Seller", the value of "Name:".
    fn named_in_block(&self, right: Option<usize>, under: Option<usize>) -> Option<Partner> {
        let column = successors(under, |cell| self.under(*cell, OVER_A_BLANK));
        let labels = column.take(NAME_LINES).take_while(|cell| self.may_be_label(*cell));
        right.filter(|it| self.is_label(*it)).into_iter().chain(labels).find_map(|cell| {
            let is_name =
                |it: &&Caption| it.unknown == 0 && self.entries_of(it).all(|it| it.head == Some(Head::Name));
            let caption = self.opening(cell).filter(is_name)?;
            let (cell, from) = match caption.closes_cell {
                true => self.right_of(cell).first().map(|value| (*value, self.span(*value).start))?,
                false => caption.has_colon.then_some((cell, caption.value_from))?,
            };
            Some((cell, self.value_in(cell, from)?, vec![AFTER_COLON]))
        })
    }

    /// A cell's text from an offset up to the next label in it, without the marks around it.
    fn value_in(&self, cell: usize, from: u32) -> Option<Span> {
        let cell_end = self.span(cell).end;
        let is_mark = |mark| is_divider(mark) || " :*_.–—=".contains(mark);
        let rest = self.between(from, cell_end).trim_start_matches(is_mark);
        let start = cell_end - rest.trim_start_matches("- ").len() as u32;
        // With no colon, a long value has run into the label of the next column.
        let is_before_next = |it: &&Caption| it.closes_cell && self.next_in_line(cell).is_some();
        let last = self.captions_in(cell).last().filter(is_before_next);
        let run_in = last.and_then(|it| self.closing_term(it)).filter(|Term { entry, span, .. }| {
            let is_long_label =
                entry.head.is_none() && entry.is_specific() && self.slice(*span).contains(' ');
            span.start > start && is_long_label
        });
        // The parts of "Issuer: C=US, O=Oak" are no labels of their own.
        let is_compound = rest.split_once('=').is_some_and(|it| count_words(it.0.trim()) == 1)
            && rest.contains(',')
            && self.between(0, from).ends_with(':');
        let is_part =
            |label: &Span| is_compound && self.between(label.end, cell_end).trim_start().starts_with('=');
        let labels =
            self.later_labels(cell, start).filter(|it| !is_part(it)).chain(run_in.map(|term| term.span));
        let end = labels.map(|label| label.start).min().unwrap_or(cell_end);
        let mut span = Span { start, end: end.max(start) };
        // The next label stands in a remark, "4 GB (max: 8 GB)", or this one does.
        let [opens, closes] = ['(', ')'].map(|mark| self.slice(span).rfind(mark));
        let is_in_remark = opens.is_none() && self.lead_of(span).contains('(');
        let cut = if end < cell_end && opens > closes { opens } else { closes.filter(|_| is_in_remark) };
        span = self.trimmed(span.head(cut.unwrap_or(span.len())), "*_");
        let separator = Some(last_word(self.slice(span)))
            .filter(|it| end < cell_end && is_separator(it) && !rest.contains('«'));
        span = self.trimmed(span.head(span.len() - separator.map_or(0, str::len)), "");
        let ends_sentence = end < cell_end && opens_lower(last_word(self.slice(span)));
        span = if ends_sentence { self.trimmed(span, ".") } else { span };
        has_word(self.slice(span)).then_some(span)
    }
}

/// What the quotes or the Markdown link hold with which a text opens, unless more words follow: `"Oak" Farm Ltd`.
pub fn enclosed(text: &str) -> Option<Range<usize>> {
    let typed = [("\"", "\""), ("'", "'"), ("`", "`"), ("[", "](")];
    // Printers' quotes also mark a part of a title, so they must hold all of it.
    let mut quotes = QUOTES[0].into_iter().zip(QUOTES[1]);
    let whole = quotes.find_map(|it| Some((it.0.len_utf8(), text.strip_prefix(it.0)?.split_once(it.1)?)));
    if let Some((start, (inside, ""))) = whole.filter(|it| it.0 > 1) {
        return Some(start..start + inside.len());
    }
    let (inside, rest) = typed.into_iter().find_map(|it| text.strip_prefix(it.0)?.split_once(it.1))?;
    let rest = if text.starts_with('[') { rest.split_once(')')?.1 } else { rest };
    let goes_on = rest.trim_start().starts_with(char::is_alphabetic) && !rest.contains('=');
    (!goes_on && !inside.is_empty() && !inside.ends_with('\\')).then_some(1..1 + inside.len())
}
