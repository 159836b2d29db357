//! Cuts the dates and the amounts off the ends of a line that has lost its columns.

use fieldwright_values::is_grouped_by_spaces;

use super::Tables;
use super::cells::is_day_and_month;
use super::shapes::{CutRow, LONGEST_ROW, RunOnLabel};
use crate::mentions::is_all_code;
use crate::prelude::*;

const MOST_AMOUNTS: usize = 4;
/// In digits, of a row's number. A longer one is a code.
pub(super) const LONGEST_COUNTER: usize = 4;

impl Tables<'_> {
    pub(super) fn bare(&self, span: Span) -> Span {
        let text = self.slice(span);
        let start = text.len() - text.trim_start_matches([' ', '\t', '/', '|']).len();
        span.narrow(start..text.trim_end().len().max(start))
    }

    /// Takes the value off the end of a stretch, with its marks, if it is of the wanted sort.
    pub(super) fn take_last(&self, rest: &mut Span, wanted: impl Fn(&Token) -> bool) -> Option<Span> {
        let text = self.slice(*rest);
        let mut token = self.reader.scan(text).pop()?;
        // The "931" of "PN:931 250,00" is no group of the amount's, nor is any where others have a dot.
        let is_glued = text[..token.range.start].ends_with(|it: char| !it.is_whitespace() && it != '+');
        let mut groups = text[token.range.clone()].as_bytes().windows(3).zip(token.range.start + 1..);
        let space =
            groups.find(|(it, _)| matches!(it, [b'0'..=b'9', b' ', b'0'..=b'9']) && token.is_number());
        if let Some((_, space)) = space.filter(|_| is_glued || !self.groups_by_spaces()) {
            token = self.reader.scan(&text[space..]).pop()?;
            token.range = token.range.start + space..token.range.end + space;
        }
        let is_direction = |word: &str| word.len() <= "Bij".len() && self.direction_of(word).is_some();
        let is_mark = |word: &str| word == "." || is_direction(word) || self.reader.currency(word).is_some();
        let lead = text[..token.range.start].trim_end();
        let is_apart = lead.is_empty() || lead.len() < token.range.start || lead.ends_with(['+', '*']);
        let is_last = text[token.range.end..].split_whitespace().all(is_mark);
        if !is_apart || !is_last || !wanted(&token) {
            return None;
        }
        let has_sign = matches!(last_word(lead), "+" | "-") && token.range.start - lead.len() <= 3;
        let start = if has_sign && token.is_number() { lead.len() - 1 } else { token.range.start };
        let taken = rest.narrow(start..text.len());
        *rest = self.bare(rest.head(text[..start].trim_end_matches('*').len()));
        Some(taken)
    }

    /// A line with a number or a unit cut off its end for each of some labels, and perhaps a count off its start.
    pub(super) fn cut_numbers(&self, line: usize, labels: &[RunOnLabel], has_count: bool) -> Option<CutRow> {
        let mut rest = Some(self.line(line)).filter(|span| span.len() <= LONGEST_ROW)?;
        let take = |(role, _): &RunOnLabel| {
            let (lead, unit) = self.slice(rest).rsplit_once(' ').unwrap_or_default();
            if *role != Some(RowUnit) || has_digit(unit) || !lead.ends_with(is_digit) {
                return self.take_last(&mut rest, |it| !it.is_date() && !it.is_time());
            }
            let whole = rest;
            rest = rest.head(lead.len());
            Some(whole.tail(unit.len()))
        };
        let mut amounts = Vec::from_iter(labels.iter().rev().map_while(take));
        amounts.reverse();
        let count = self.slice(rest).split_once(' ').filter(|(count, _)| has_count && has_digit(count));
        let leading = Vec::from_iter(count.map(|(count, _)| rest.head(count.len())));
        let text = self.bare(rest.skip(count.map_or(0, |(count, _)| count.len())));
        (!amounts.is_empty()).then_some(CutRow { line, leading, text, amounts, ..CutRow::default() })
    }

    /// Whether no amount of the document has a dot between its thousands.
    fn groups_by_spaces(&self) -> bool {
        let is_dotted = |text: &[u8]| matches!(text, [b'0'..=b'9', b'.', _, _, _, b',', b'0'..=b'9']);
        !self.memo.holds("groups by dots", || self.document.text.as_bytes().windows(7).any(is_dotted))
    }

    /// Before a decimal point, a space seldom groups thousands. "Balance 7 943.08" shows that it does.
    fn has_grouped_balance(&self) -> bool {
        let is_grouped = |line: usize| {
            let (whole, text) = (self.line(line), self.line_text(line));
            let Some(label) = text.rsplitn(3, ' ').nth(2) else { return false };
            let (amount, end) = (&text[label.len() + 1..], whole.head(label.len()).end);
            let mut terms = self.cells_of(line).flat_map(|cell| self.terms_in(cell));
            let is_labelled = terms.any(|it| it.span.end == end && self.labels_as(it.entry, Carried));
            is_labelled && amount.contains('.') && ends_in_cents(amount) && is_grouped_by_spaces(amount)
        };
        self.memo.holds("has a grouped balance", || self.balance_lines().into_iter().any(is_grouped))
    }

    pub fn opens_with_date(&self, line: usize) -> bool {
        self.opening_of_row(line).is_some_and(|row| !row.leading.is_empty())
    }

    /// A line with the dates that open it cut off, unless it is too long or about a period.
    pub(super) fn opening_of_row(&self, line: usize) -> Option<CutRow> {
        let mut text =
            self.document.lines.get(line).map(|it| it.span).filter(|it| it.len() <= LONGEST_ROW)?;
        let mut leading = Vec::from_iter(self.take_first_date(&mut text));
        // A row may open with its number or a code, and a day's rows with "Booking date:".
        let is_lead = |it: &str| {
            it.len() <= LONGEST_COUNTER && is_all_digits(it)
                || count_digits(it) > LONGEST_COUNTER && is_all_code(&self.reader, it)
                || it.ends_with(':') && self.labels_in(line).iter().any(|it| it.0 == Some(RowDate))
        };
        let lead = self.slice(text).split_once(' ').filter(|(it, _)| leading.is_empty() && is_lead(it));
        if let Some(mut rest) = lead.map(|(lead, _)| self.bare(text.skip(lead.len())))
            && let Some(date) = self.take_first_date(&mut rest)
            && (rest.is_empty() || lead.is_some_and(|it| !it.0.ends_with(':')))
        {
            (leading, text) = (vec![date], rest);
        }
        let (word, after) = self.slice(text).split_once(' ').unwrap_or_default();
        let is_period = has_letter(word) && joins_range(word) && after.starts_with(char::is_numeric);
        leading.extend(self.take_first_date(&mut text));
        (!is_period).then(|| CutRow { line, leading, text, ..CutRow::default() })
    }

    /// Takes a date off the start of a stretch. The text may be glued to it: "03.02.2025Rent".
    fn take_first_date(&self, rest: &mut Span) -> Option<Span> {
        let text = self.slice(*rest);
        let word = text.split_whitespace().next()?;
        let (date, glued) = word.split_at_checked("03.02.2025".len()).unwrap_or_default();
        let is_glued = !has_letter(date) && glued.chars().take_while(|it| it.is_alphabetic()).count() > 1;
        let tokens = has_digit(text).then(|| self.reader.scan(if is_glued { date } else { text }))?;
        let end = match tokens.first().filter(|token| token.range.start == 0) {
            _ if is_day_and_month(word) && word.len() > 3 => word.len(),
            Some(Token { kind: TokenKind::Date(_) | TokenKind::Time(_), range }) => range.end,
            _ => return None,
        };
        let taken = rest.head(end);
        *rest = self.bare(rest.skip(end));
        Some(taken)
    }

    /// Cuts the amounts, and the dates before them, off a row's text.
    pub(super) fn take_end(&self, shape: &mut CutRow, is_date_between: bool) {
        shape.amounts = self.take_amounts(&mut shape.text, MOST_AMOUNTS);
        let has_comma = shape.amounts.first().is_some_and(|it| self.decimal_mark(*it) == Some(','));
        let (text, is_dated) = (self.slice(shape.text), !shape.leading.is_empty() || has_comma);
        let is_date = |token: &Token| {
            let date = &text[token.range.clone()];
            // "02.12. 1234" is a day and a running number, and "02.12" alone may be an amount.
            let is_recent = || self.period_in(date).is_none_or(|it| is_year(&it.year.to_string()));
            let has_last_dot =
                || text[token.range.start + date.trim_end_matches('.').len()..].starts_with('.');
            token.is_date() && is_recent() || is_day_and_month(date) && (is_dated || has_last_dot())
        };
        let dates = std::iter::from_fn(|| self.take_last(&mut shape.text, is_date));
        shape.dates = dates.take(if shape.amounts.is_empty() { 0 } else { 2 }).collect();
        shape.dates.reverse();
        if is_date_between && shape.dates.len() == 1 && shape.amounts.len() == 1 {
            shape.amounts.splice(..0, self.take_amounts(&mut shape.text, 1));
        }
    }

    /// An amount may stand before a closing date, or between the opening dates and the text.
    pub(super) fn take_inner_amount(&self, shape: &mut CutRow) {
        let mut text = shape.text;
        if self.take_last(&mut text, Token::is_date).is_some() {
            shape.amounts = self.take_amounts(&mut text, 1);
        } else if let Some((word, rest)) = self.slice(text).split_once(' ').filter(|it| opens_upper(it.1)) {
            shape.amounts = self.take_amounts(&mut text.head(word.len()), 1);
            text = text.tail(rest.len());
        }
        shape.text = if shape.amounts.is_empty() { shape.text } else { text };
    }

    fn take_amounts(&self, rest: &mut Span, most: usize) -> Vec<Span> {
        let mut amounts = Vec::new();
        while amounts.len() < most && has_digit(self.slice(*rest)) {
            // Before "3.500,00", "05.12" is no amount.
            let has_comma = amounts.first().is_some_and(|amount| self.decimal_mark(*amount) == Some(','));
            let text = self.slice(*rest);
            let is_day = |token: &Token| has_comma && is_day_and_month(&text[token.range.clone()]);
            let is_money = |token: &Token| token.is_marked() || token.has_cents() && !is_day(token);
            let Some(mut amount) = self.take_last(rest, is_money) else { break };
            // The thousands of "1 250,00" would else pass for the end of the text.
            let is_whole = |it: &Token| it.number().is_some_and(|it| it.scale() == 0) && !it.is_marked();
            while (self.decimal_mark(amount) == Some(',') && self.groups_by_spaces()
                || self.has_grouped_balance())
                && let mut before = *rest
                && let Some(group) = self.take_last(&mut before, is_whole)
                && is_grouped_by_spaces(self.slice(group.through(amount)))
            {
                (amount.start, *rest) = (group.start, before);
            }
            amounts.insert(0, amount);
        }
        amounts
    }

    pub(super) fn decimal_mark(&self, amount: Span) -> Option<char> {
        self.slice(amount).chars().rfind(|letter| ".,".contains(*letter))
    }
}
