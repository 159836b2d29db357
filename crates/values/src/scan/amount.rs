//! A number with what stands around it: sign, currency, scale, per cent.

use std::ops::Range;

use rust_decimal::Decimal;

use super::digits::{self, Digits, as_fraction};
use super::{RawKind, Scanner};
use crate::currency::{self, Mark, Strength};
use crate::lexicon::{Role, word};
use crate::text::{
    byte, byte_before, char_at, char_before, digits_end, ends_cell, is_dash, is_unspaced, small_number,
    space_after, space_before, word_at, word_before,
};

/// A number as written.
pub(crate) struct Amount {
    /// Signed. With a doubtful mark, the value if that mark groups thousands.
    grouped: Decimal,
    /// The power of ten that a word such as "million" adds.
    scale: u8,
    pub(crate) doubtful_mark: Option<u8>,
    pub(crate) decimal_mark: Option<u8>,
    pub(crate) mark: Option<(Mark, Range<usize>)>,
}

impl Amount {
    /// The value, once it is known whether a doubtful mark is the decimal mark.
    pub(crate) fn value(&self, mark_is_decimal: bool) -> Option<Decimal> {
        let value = if mark_is_decimal { as_fraction(self.grouped) } else { self.grouped };
        if self.scale == 0 {
            return Some(value);
        }
        Some(value.checked_mul(Decimal::from(10_u64.pow(self.scale.into())))?.normalize())
    }

    pub(crate) fn is_scaled(&self) -> bool {
        self.scale > 0
    }
}

/// What stands before the digits.
#[derive(Default)]
struct Lead {
    start: usize,
    negative: bool,
    /// `$(5.00)`
    bracket_inside: bool,
    /// `.75`
    point: bool,
    mark: Option<(Mark, Range<usize>)>,
}

/// Takes in an exponent as spreadsheets write it, `1.25E+03`. None if the number does not fit.
fn with_exponent(text: &str, digits: &mut Digits) -> Option<()> {
    if let [b'E' | b'e', b'+' | b'-', b'0'..=b'9', ..] = text.as_bytes()[digits.end..] {
        let end = digits_end(text, digits.end + 2);
        let mantissa =
            if digits.doubtful_mark.take().is_some() { as_fraction(digits.value) } else { digits.value };
        digits.value = Decimal::from_scientific(&format!("{mantissa}{}", &text[digits.end..end])).ok()?;
        digits.end = end;
    }
    Some(())
}

impl Scanner<'_> {
    pub(super) fn amount(&mut self, at: usize) -> Option<usize> {
        let text = self.text;
        let lead = self.lead(at)?;
        let mut digits = self.digits(at, &lead)?;
        if digits.decimal_mark.or(digits.doubtful_mark).is_some() {
            with_exponent(text, &mut digits)?;
        }
        if !self.ends_number(at, &digits, lead.mark.is_some()) {
            return None;
        }
        let signed =
            |value: Decimal, negative: bool| if negative && !value.is_zero() { -value } else { value };
        if let Some(end) = percent_end(text, digits.end).filter(|_| lead.mark.is_none()) {
            let value = if digits.doubtful_mark.is_some() { as_fraction(digits.value) } else { digits.value };
            return Some(self.push(lead.start..end, RawKind::Percent(signed(value, lead.negative))));
        }
        let (mut start, mut mark) = (lead.start, lead.mark.clone());
        let mut end = self.cents_apart(&mut digits, &lead).unwrap_or_else(|| no_cents_end(text, &digits));
        let mut negative = lead.negative;
        let mut close = |end: &mut usize, start: &mut usize, is_money: bool| {
            if let Some(range) = self.negation(*start..*end, &lead, is_money) {
                (*start, *end, negative) = (range.start, range.end, true);
            }
        };
        let is_money =
            |mark: &Option<_>| mark.is_some() || digits.decimal_mark.or(digits.doubtful_mark).is_some();
        let scale = self.scale(&mut end, mark.is_some());
        close(&mut end, &mut start, is_money(&mark));
        if let Some((after, range)) =
            self.mark_after(end, &digits, mark.as_ref().map(|(mark, _)| *mark), scale > 0)
        {
            end = range.end;
            mark = Some((after, range));
            close(&mut end, &mut start, true);
            if let Some((cents, cents_end)) = self.cents_after_mark(&digits, end) {
                (digits.value, end) = (digits.value.checked_add(cents)?, cents_end);
            }
        }
        let Digits { doubtful_mark, decimal_mark, .. } = digits;
        let amount =
            Amount { grouped: signed(digits.value, negative), scale, doubtful_mark, decimal_mark, mark };
        Some(self.push(start..end, RawKind::Amount(amount)))
    }

    fn counts(&self, mark: Mark) -> bool {
        match mark {
            Mark::Code(_) => true,
            Mark::Sign(sign) if sign.strength != Strength::Local && !sign.is_also_unit() => true,
            _ => (self.accepts)(mark),
        }
    }

    fn mark_ending_at(&self, end: usize) -> Option<(Mark, Range<usize>)> {
        let (mark, start) = currency::mark_before(self.text, end)?;
        let is_free = start >= self.floor() && !byte_before(self.text, start).is_ascii_digit();
        let follows_token = start == self.floor();
        ((is_free || follows_token) && self.counts(mark)).then_some((mark, start..end))
    }

    /// None if the digits are the tail of a code.
    fn lead(&self, at: usize) -> Option<Lead> {
        let (text, floor) = (self.text, self.floor());
        let mut lead = Lead { start: at, ..Lead::default() };
        if at > floor && byte_before(text, at) == b'.' && self.mark_ending_at(at).is_none() {
            let before = char_before(text, at - 1);
            let doubled = before == '.' && self.mark_ending_at(at - 2).is_some();
            lead.point = doubled || !(before.is_alphanumeric() || matches!(before, '.' | ')' | '/'));
            lead.start -= usize::from(lead.point) + usize::from(doubled);
        }
        let inner = char_before(text, lead.start);
        let inside = if is_dash(inner) || inner == '(' { lead.start - inner.len_utf8() } else { lead.start };
        if let Some((mark, range)) = self.mark_ending_at(space_before(text, inside)) {
            // `RM-204` is a code and `RM-2.04` an amount.
            let is_coded = is_dash(inner)
                && char_before(text, inside).is_alphabetic()
                && !matches!(byte(text, digits_end(text, at)), b'.' | b',');
            if is_coded {
                return None;
            }
            (lead.negative, lead.bracket_inside, lead.start) = (is_dash(inner), inner == '(', range.start);
            lead.mark = Some((mark, range));
            // `NZD $5` and `$ SGD5`: the code says more than the sign.
            if let Some((outer, range)) = self.mark_ending_at(space_before(text, lead.start))
                && matches!(outer, Mark::Sign(_)) != matches!(mark, Mark::Sign(_))
            {
                lead.start = range.start;
                if !matches!(outer, Mark::Sign(_)) {
                    lead.mark = Some((outer, range));
                }
            }
        }
        let before = char_before(text, lead.start);
        if lead.start <= floor {
            return Some(lead);
        }
        let earlier = char_before(text, lead.start - before.len_utf8());
        let is_glued = |letter: char| letter.is_alphanumeric() && !is_unspaced(letter);
        let is_bare = lead.mark.is_none();
        if is_bare && is_glued(before) {
            return word(text, &word_before(text, lead.start)).is(Role::Times).then_some(lead);
        }
        if is_dash(before) || matches!(before, '/' | '_') {
            let continues_token = lead.start - before.len_utf8() == floor && floor > 0;
            let has_fraction = matches!(byte(text, digits_end(text, at)), b'.' | b',')
                && byte(text, digits_end(text, at) + 1).is_ascii_digit();
            if is_bare && is_glued(earlier) && !continues_token && !has_fraction {
                return None;
            }
            if is_dash(before) && before != '—' && !(is_glued(earlier) || is_dash(earlier) || continues_token)
            {
                (lead.negative, lead.start) = (true, lead.start - before.len_utf8());
            }
        } else if before == '+' && !is_glued(earlier) {
            lead.start -= 1;
        }
        Some(lead)
    }

    /// Joins groups across single spaces unless they look like a table's columns.
    fn digits(&self, at: usize, lead: &Lead) -> Option<Digits> {
        let text = self.text;
        if lead.point {
            let (_, end) = small_number(text, at, 9)?;
            let value = Decimal::new(text[at..end].parse().ok()?, (end - at) as u32);
            return Some(Digits { value, end, doubtful_mark: None, decimal_mark: Some(b'.'), spaces: 0 });
        }
        let apart = || digits::read(text, at, false);
        let Some(joined) = digits::read(text, at, true) else { return apart() };
        if joined.spaces == 0 {
            return Some(joined);
        }
        let next = char_at(text, joined.end);
        let runs_on =
            (is_dash(next) || matches!(next, '/' | ':')) && byte(text, joined.end + 1).is_ascii_digit();
        let closes_row = || {
            currency::mark_at(text, space_after(text, joined.end)).is_some_and(|(mark, end)| {
                self.counts(mark) && !byte(text, space_after(text, end)).is_ascii_digit()
            })
        };
        let is_one = match joined.decimal_mark {
            _ if runs_on || next == '%' => false,
            _ if self.is_one_value || lead.mark.is_some() || joined.spaces > 1 => true,
            Some(b'.') => closes_row(),
            Some(_) => !self.is_count_and_price(at, &joined),
            None => !next.is_ascii_alphabetic() || closes_row(),
        };
        if is_one { Some(joined) } else { apart() }
    }

    /// In `2 100,00 200,00` the product that follows shows the first space to be a gap.
    fn is_count_and_price(&self, at: usize, joined: &Digits) -> bool {
        let text = self.text;
        let mut next = space_after(text, joined.end);
        if let Some((_, end)) = currency::mark_at(text, next) {
            next = space_after(text, end);
        }
        let product = || {
            let count = digits::read(text, at, false)?;
            count.value.checked_mul(digits::read(text, count.end + 1, false)?.value)
        };
        byte(text, next).is_ascii_digit()
            && digits::read(text, next, true).is_some_and(|total| Some(total.value) == product())
    }

    /// False if what follows makes the digits the head of a code.
    fn ends_number(&self, at: usize, digits: &Digits, has_mark: bool) -> bool {
        let text = self.text;
        let next = char_at(text, digits.end);
        let after = digits.end + next.len_utf8();
        let is_plain = digits_end(text, at) == digits.end;
        if next.is_alphabetic() && !is_unspaced(next) {
            let suffix = word_at(text, digits.end);
            let known = word(text, &suffix);
            if known.is(Role::Times)
                || currency::mark_at(text, digits.end).is_some_and(|(mark, _)| self.counts(mark))
            {
                return true;
            }
            let is_unit = || {
                !known.is(Role::Ordinal)
                    && (!next.is_uppercase() || crate::units::is_unit(&text[suffix.clone()]))
            };
            return !byte(text, suffix.end).is_ascii_digit() && (!is_plain || has_mark || is_unit());
        }
        if !byte(text, after).is_ascii_digit() {
            return next != '_' || !char_at(text, after).is_alphanumeric();
        }
        match next {
            '/' => !is_plain || has_mark,
            ':' | '_' | '.' | ',' => false,
            _ if is_dash(next) => digits::read(text, after, false).is_some_and(|upper| {
                let (length, upper_length) = (digits.end - at, upper.end - after);
                let is_padded = byte(text, at) == b'0' && length > 1 || byte(text, after) == b'0';
                let is_alike =
                    upper_length <= 3 || (length == 4 && upper_length == 4 && byte(text, at) <= b'2');
                let goes_on =
                    is_dash(char_at(text, upper.end)) || char_at(text, upper.end).is_ascii_uppercase();
                upper.value > digits.value && !goes_on && (!is_plain || has_mark || (is_alike && !is_padded))
            }),
            _ => true,
        }
    }

    /// `$119. 95`: cents set in another type, which reach us after a space.
    fn cents_apart(&self, digits: &mut Digits, lead: &Lead) -> Option<usize> {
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
    fn cents_after_mark(&self, digits: &Digits, mark_end: usize) -> Option<(Decimal, usize)> {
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
    fn scale(&self, end: &mut usize, has_mark: bool) -> u8 {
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
    fn negation(&self, range: Range<usize>, lead: &Lead, is_money: bool) -> Option<Range<usize>> {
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

    fn mark_after(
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

fn percent_end(text: &str, digits_end: usize) -> Option<usize> {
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
fn no_cents_end(text: &str, digits: &Digits) -> usize {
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
