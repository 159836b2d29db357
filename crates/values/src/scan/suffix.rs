//! What follows a number's digits: cents set apart, a scale, a closing sign, a currency, per cent.

use std::ops::Range;

use rust_decimal::Decimal;

use super::Scanner;
use super::amount::Lead;
use super::digits::{self, Digits};
use crate::currency::{self, Mark};
use crate::lexicon::{Role, word};
use crate::text::{
    byte, byte_before, char_at, char_before, ends_cell, is_dash, small_number, space_after, space_before,
    word_at, word_before,
};

impl Scanner<'_> {
    /// `$119. 95`: cents set in another type, which reach us after a space.
    pub(super) fn cents_apart(&self, digits: &mut Digits, lead: &Lead) -> Option<usize> {
        let text = self.text;
        let start = digits.end + 2;
        let mark = byte(text, digits.end);
        if !matches!(mark, b'.' | b',') || byte(text, digits.end + 1) != b' ' || digits.value.scale() > 0 {
            return None;
        }
        let (cents, end) = small_number(text, start, 2).filter(|(_, end)| *end == start + 2)?;
        let is_marked =
            currency::mark_at(text, space_after(text, end)).is_some_and(|(mark, _)| self.counts(mark));
        let is_alone = lead.start == 0 && end == text.len();
        if !(is_marked || (ends_cell(text, end) && (lead.mark.is_some() || is_alone || cents == 0))) {
            return None;
        }
        digits.value = digits.value.checked_add(Decimal::new(cents.into(), 2))?;
        digits.value.rescale(2);
        (digits.doubtful_mark, digits.decimal_mark) = (None, Some(mark));
        Some(end)
    }

    /// `35€99`: the sign stands where the decimal mark would.
    pub(super) fn cents_after_mark(&self, digits: &Digits, mark_end: usize) -> Option<(Decimal, usize)> {
        let text = self.text;
        let start = space_after(text, mark_end);
        let (cents, end) = small_number(text, start, 2).filter(|(_, end)| *end == start + 2)?;
        let is_sign = !char_before(text, mark_end).is_alphanumeric();
        let is_glued = start == mark_end && !matches!(byte(text, end), b'.' | b',' | b'%');
        let is_last = end == text.len() || (ends_cell(text, end) && byte(text, digits.end) != b' ');
        (is_sign && digits.value.scale() == 0 && (is_glued || is_last))
            .then(|| (Decimal::new(cents.into(), 2), end))
    }

    /// Takes a word such as "million", and gives its power of ten.
    pub(super) fn scale(&self, end: &mut usize, has_mark: bool) -> u8 {
        let text = self.text;
        let letters = word_at(text, space_after(text, *end));
        let known = word(text, &letters);
        let stop = letters.end + usize::from(byte(text, letters.end) == b'.' && letters.len() <= 4);
        let mark_follows =
            || currency::mark_at(text, space_after(text, stop)).is_some_and(|(mark, _)| self.counts(mark));
        // A lone letter after a space or after cents is more often a tax code: `$4.99 B`.
        let has_cents =
            *end >= 3 && byte(text, *end - 3) == b'.' && text[letters.clone()].eq_ignore_ascii_case("b");
        let is_close = letters.len() > 1 || (letters.start == *end && !has_cents);
        let Some(scale) =
            known.scale.or(known.money_scale.filter(|_| (has_mark && is_close) || mark_follows()))
        else {
            return 0;
        };
        *end = if mark_follows() { stop } else { letters.end };
        scale
    }

    /// Widens `range` over brackets, a closing minus or `CR`, if they make it negative.
    pub(super) fn negation(&self, range: Range<usize>, lead: &Lead, is_money: bool) -> Option<Range<usize>> {
        let text = self.text;
        let next = char_at(text, range.end);
        if next == ')' && lead.bracket_inside {
            return Some(range.start..range.end + 1);
        }
        if next == ')' && range.start > self.floor() && byte_before(text, range.start) == b'(' {
            // "five dollars ($5.00)" repeats an amount; it does not negate it.
            let before = word_before(text, space_before(text, range.start - 1));
            let repeats = word(text, &before).number.is_some()
                || (before.len() > 3 && currency::mark_at(text, before.start).is_some());
            let is_alone = self.is_one_value && range.start == 1;
            return ((is_money || is_alone) && !repeats).then(|| range.start - 1..range.end + 1);
        }
        if matches!(next, '-' | '−') {
            let end = range.end + next.len_utf8();
            let following = space_after(text, end);
            let is_closed = ends_cell(text, end) || (is_money && following > end);
            return is_closed.then_some(range.start..end);
        }
        let letters = word_at(text, space_after(text, range.end));
        let is_credit = letters.len() == 2 && word(text, &letters).is(Role::Credit);
        (is_credit && (is_money || self.is_one_value)).then_some(range.start..letters.end)
    }

    pub(super) fn mark_after(
        &self,
        end: usize,
        digits: &Digits,
        before: Option<Mark>,
        is_scaled: bool,
    ) -> Option<(Mark, Range<usize>)> {
        let text = self.text;
        let mut start = space_after(text, end);
        if is_scaled && word(text, &word_at(text, start)).is(Role::Of) {
            let of = word_at(text, start).end;
            start = of + char_at(text, of).len_utf8();
        }
        let (mark, mark_end) = currency::mark_at(text, start)?;
        // After a sign, only a code adds anything: `$5 AUD`.
        let adds = match before {
            Some(Mark::Sign(_)) => !matches!(mark, Mark::Sign(_)),
            Some(_) => false,
            None => true,
        };
        if !adds || !self.counts(mark) || self.leads_next_number(end, start..mark_end, digits) {
            return None;
        }
        match currency::mark_at(text, space_after(text, mark_end)) {
            Some((code @ Mark::Code(_), code_end))
                if matches!(mark, Mark::Sign(_))
                    && !byte(text, space_after(text, code_end)).is_ascii_digit() =>
            {
                Some((code, start..code_end))
            }
            _ => Some((mark, start..mark_end)),
        }
    }

    /// Whether a mark between two numbers belongs to the second: `2 $ 5.00`, but `5,00 € 6,00 €`.
    fn leads_next_number(&self, number_end: usize, mark: Range<usize>, digits: &Digits) -> bool {
        let text = self.text;
        let number_start = |after: usize| {
            let start = space_after(text, after + usize::from(byte(text, after) == b'.'));
            let start = start + usize::from(matches!(byte(text, start), b'-' | b'('));
            byte(text, start).is_ascii_digit().then_some(start)
        };
        let Some(mut next) = number_start(mark.end) else { return false };
        if mark.start == number_end || text[mark.clone()].chars().count() > 4 {
            return false;
        }
        let is_glued_to_next = byte(text, mark.end) != b' ';
        for step in 0..6 {
            let Some(number) = digits::read(text, next, true) else { return false };
            let is_count = number.value.scale() == 0 && digits.value.scale() > 0;
            if step == 0 && (percent_end(text, number.end).is_some() || (is_count && !is_glued_to_next)) {
                return false;
            }
            let after = space_after(text, number.end);
            if is_glued_to_next || !text[after..].starts_with(&text[mark.clone()]) {
                let are_cents = step == 0 && number.end == text.len() && number.end - next == 2;
                return is_glued_to_next || !are_cents;
            }
            let Some(following) = number_start(after + mark.len()) else { return false };
            next = following;
        }
        false
    }
}

pub(super) fn percent_end(text: &str, digits_end: usize) -> Option<usize> {
    let start = space_after(text, digits_end);
    match char_at(text, start) {
        sign @ ('%' | '％') => Some(start + sign.len_utf8()),
        'p' | 'P' => Some(word_at(text, start))
            .filter(|letters| word(text, letters).is(Role::Percent))
            .map(|letters| letters.end),
        _ => None,
    }
}

/// Steps over the dash that stands for no cents: `50,-`, `105.–`, `500/-`.
pub(super) fn no_cents_end(text: &str, digits: &Digits) -> usize {
    if !matches!(byte(text, digits.end), b',' | b'.' | b'/' | b':') || digits.value.scale() > 0 {
        return digits.end;
    }
    let mut end = digits.end + 1;
    for _ in 0..2 {
        let dash = char_at(text, end);
        end += if is_dash(dash) || dash == '=' { dash.len_utf8() } else { 0 };
    }
    if end == digits.end + 1 || byte(text, end).is_ascii_digit() { digits.end } else { end }
}
