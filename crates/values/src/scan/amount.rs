//! A number with what stands around it: sign, currency, scale, per cent.

use std::ops::Range;

use rust_decimal::Decimal;

use super::digits::{self, Digits, as_fraction};
use super::suffix::{no_cents_end, percent_end};
use super::{RawKind, Scanner};
use crate::currency::{self, Mark, Strength};
use crate::lexicon::{Role, word};
use crate::text::{
    byte, byte_before, char_at, char_before, digits_end, is_dash, is_unspaced, small_number, space_after,
    space_before, word_at, word_before,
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
pub(super) struct Lead {
    pub(super) start: usize,
    negative: bool,
    /// `$(5.00)`
    pub(super) bracket_inside: bool,
    /// `.75`
    point: bool,
    pub(super) mark: Option<(Mark, Range<usize>)>,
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

/// The end of a VAT number or an IBAN whose country is spelled like a currency: `FR32 123 456 789`.
fn account_end(text: &str, (mark, range): &(Mark, Range<usize>), at: usize) -> Option<usize> {
    let is_country = matches!(mark, Mark::Sign(sign) if sign.strength == Strength::Shared)
        && matches!(text[range.clone()].as_bytes(), [b'A'..=b'Z', b'A'..=b'Z']);
    if !is_country {
        return None;
    }
    let mut end = digits_end(text, at);
    while byte(text, end) == b' ' && byte(text, end + 1).is_ascii_digit() {
        end = digits_end(text, end + 1);
    }
    (text[at..end].bytes().filter(u8::is_ascii_digit).count() >= 11).then_some(end)
}

impl Scanner<'_> {
    pub(super) fn amount(&mut self, at: usize) -> Option<usize> {
        let text = self.text;
        let lead = self.lead(at)?;
        if let Some(end) = lead.mark.as_ref().and_then(|mark| account_end(text, mark, at)) {
            return Some(end);
        }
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

    pub(super) fn counts(&self, mark: Mark) -> bool {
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
}
