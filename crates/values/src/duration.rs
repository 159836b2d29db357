//! Numbers with units: "two (2) years", `1h30`, `PT45M`, "an hour and a half", `2.5 kg`.

use fieldwright_core::value::Duration;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use crate::lexicon::{Role, word};
use crate::spelled;
use crate::text::{byte, char_at, digits_end, small_number, space_after, word_at};
use crate::units::{self, Measure, Unit};

const DAY: u32 = 86_400;
const HALF: Decimal = Decimal::from_parts(5, 0, 0, false, 1);

/// One or more counts of units, the largest unit first.
pub(crate) struct Quantity {
    parts: Vec<(Decimal, Unit)>,
    pub(crate) end: usize,
}

impl Quantity {
    fn total(&self, counts: impl Fn(&Unit) -> bool) -> Option<Decimal> {
        let mut parts = self.parts.iter().filter(|(_, unit)| counts(unit));
        parts.try_fold(Decimal::ZERO, |sum, (count, unit)| sum.checked_add(count.checked_mul(unit.size)?))
    }

    /// None where it is no whole number of months and seconds.
    pub(crate) fn to_duration(&self) -> Option<Duration> {
        let is_days = |unit: &Unit| unit.measure == Measure::Seconds && unit.size >= DAY.into();
        let months = self.total(|unit| unit.measure == Measure::Months)?;
        let days = self.total(is_days)? / Decimal::from(DAY);
        let seconds = self.total(|unit| unit.measure == Measure::Seconds && !is_days(unit))?;
        let seconds = seconds.checked_add((days.fract() * Decimal::from(DAY)).round_dp(6))?;
        (months.is_integer() && seconds.is_integer()).then_some(())?;
        Some(Duration { months: months.to_u32()?, days: days.trunc().to_u32()?, seconds: seconds.to_u64()? })
    }

    /// None where the units do not convert: a month has no fixed number of days.
    pub(crate) fn in_unit(&self, wanted: Unit) -> Option<Decimal> {
        match self.parts[..] {
            [(count, unit)] if unit == wanted => Some(count),
            _ if self.parts.iter().any(|(_, unit)| unit.measure != wanted.measure) => None,
            _ => Some(self.total(|_| true)?.checked_div(wanted.size)?.round_dp(9).normalize()),
        }
    }
}

/// Reads digits at an offset, as the document's decimal mark has it.
pub(crate) type DigitsAt<'a> = &'a dyn Fn(usize) -> Option<(Decimal, usize)>;

/// The quantity that starts at `at`, in units that measure the same as `like`.
pub(crate) fn quantity_at(text: &str, at: usize, like: Measure, digits: DigitsAt) -> Option<Quantity> {
    if like.is_time()
        && let Some(quantity) = iso(text, at)
    {
        return Some(quantity);
    }
    let mut quantity = Quantity { parts: Vec::new(), end: at };
    let mut next = at;
    while let Some((count, unit, end)) = part(text, next, like, digits) {
        let rank = |unit: &Unit| (unit.measure == Measure::Months, unit.size);
        if quantity.parts.last().is_some_and(|(_, last)| rank(last) <= rank(&unit)) {
            break;
        }
        let (count, end) =
            and_a_half(text, end).map_or((count, end), |end| (count.saturating_add(HALF), end));
        quantity.parts.push((count, unit));
        quantity.end = end;
        next = space_after(
            text,
            end + usize::from(matches!(byte(text, end), b',' | b'.') && byte(text, end + 1) == b' '),
        );
        let joiner = word_at(text, next);
        if word(text, &joiner).is(Role::And) {
            next = space_after(text, joiner.end);
        }
    }
    // `1h30`
    let (_, last) = *quantity.parts.last()?;
    let start = if byte(text, quantity.end.saturating_sub(2)).is_ascii_alphabetic() {
        quantity.end
    } else {
        space_after(text, quantity.end)
    };
    if let Some((minutes @ 0..60, end)) = small_number(text, start, 2)
        && last.size == 3600.into()
        && end == start + 2
        && !char_at(text, end).is_alphanumeric()
        && !byte(text, end + 1).is_ascii_digit()
    {
        quantity.parts.push((minutes.into(), Unit { size: 60.into(), ..last }));
        quantity.end = end;
    }
    (!byte(text, quantity.end).is_ascii_digit()).then_some(quantity)
}

/// Where "and a half" ends, if it follows.
fn and_a_half(text: &str, at: usize) -> Option<usize> {
    let next = |end: usize| word_at(text, end + usize::from(matches!(byte(text, end), b' ' | b'-')));
    let joiner = Some(next(at)).filter(|letters| word(text, letters).is(Role::And))?;
    let mut letters = next(joiner.end);
    if word(text, &letters).is(Role::Article) || word(text, &letters).number == Some(1) {
        letters = next(letters.end);
    }
    word(text, &letters).is(Role::Half).then_some(letters.end)
}

/// A count in digits or words. "two (2)" and "2 (two)" must agree.
fn count_at(text: &str, at: usize, digits: DigitsAt) -> Option<(Decimal, usize)> {
    let plain =
        |at| digits(at).or_else(|| spelled::count_at(text, at).map(|(count, end)| (count.into(), end)));
    let first = word_at(text, at);
    let second = word_at(text, first.end + char_at(text, first.end).len_utf8());
    let is_one = |letters| word(text, letters).is(Role::Article) || word(text, letters).number == Some(1);
    if word(text, &first).is(Role::Half) {
        return Some((HALF, if is_one(&second) { second.end } else { first.end }));
    }
    if is_one(&first) && word(text, &second).is(Role::Half) {
        return Some((HALF, second.end));
    }
    if word(text, &first).is(Role::Article) {
        return Some((Decimal::ONE, first.end));
    }
    let (mut count, mut end) = plain(at)?;
    if let Some((fraction, stop)) = fraction_at(text, space_after(text, end)) {
        (count, end) = (count.checked_add(fraction)?, stop);
    } else if let Some((fraction, stop)) = fraction_at(text, at) {
        (count, end) = (fraction, stop);
    } else if let Some(stop) = and_a_half(text, end) {
        (count, end) = (count.checked_add(HALF)?, stop);
    }
    let bracket = space_after(text, end);
    if byte(text, bracket) == b'(' {
        let (repeated, stop) = plain(bracket + 1)?;
        return (repeated == count && byte(text, stop) == b')').then_some((count, stop + 1));
    }
    Some((count, end))
}

fn fraction_at(text: &str, at: usize) -> Option<(Decimal, usize)> {
    let written = ["½", "1/2", "¼", "1/4", "¾", "3/4"].into_iter().zip([50, 50, 25, 25, 75, 75]);
    let rest = text.get(at..)?;
    let (sign, hundredths) = written.into_iter().find(|(sign, _)| rest.starts_with(sign))?;
    Some((Decimal::new(hundredths, 2).normalize(), at + sign.len()))
}

fn part(text: &str, at: usize, like: Measure, digits: DigitsAt) -> Option<(Decimal, Unit, usize)> {
    let (count, end) = count_at(text, at, digits).or_else(|| fraction_at(text, at))?;
    let gap = |end: usize| {
        if matches!(byte(text, end), b'-' | b'\n' | b'\'') { end + 1 } else { space_after(text, end) }
    };
    let mut letters = word_at(text, gap(end));
    if units::is_filler(&text[letters.clone()]) {
        letters = word_at(text, gap(letters.end));
    }
    let name = &text[letters.clone()];
    // Short units go with digits: "a second" and "un an" are fine, "a m" and "one d" are not.
    let in_words = !byte(text, at).is_ascii_digit() && fraction_at(text, at).is_none();
    if (in_words && name.len() < 3 && !word(text, &letters).is(Role::Article))
        || spelled::is_false_friend(text, &(at..end), &letters)
    {
        return None;
    }
    let fits = |unit: &&Unit| unit.measure == like || (unit.measure.is_time() && like.is_time());
    Some((count, *units::named(name).iter().find(fits)?, letters.end))
}

/// ISO 8601: `P1Y2M`, `PT1.5H`, `P2W`.
fn iso(text: &str, at: usize) -> Option<Quantity> {
    if byte(text, at) != b'P' {
        return None;
    }
    let (mut parts, mut end, mut in_time) = (Vec::new(), at + 1, false);
    while parts.len() < 7 {
        let start = end + usize::from(byte(text, end) == b'T' && !in_time);
        let whole = digits_end(text, start);
        if whole == start {
            break;
        }
        in_time |= start > end;
        let stop = if matches!(byte(text, whole), b'.' | b',') { digits_end(text, whole + 1) } else { whole };
        let (measure, size) = match (in_time, byte(text, stop)) {
            (false, b'Y') => (Measure::Months, 12),
            (false, b'M') => (Measure::Months, 1),
            (false, b'W') => (Measure::Seconds, 7 * DAY),
            (false, b'D') => (Measure::Seconds, DAY),
            (true, b'H') => (Measure::Seconds, 3600),
            (true, b'M') => (Measure::Seconds, 60),
            (true, b'S') => (Measure::Seconds, 1),
            _ => return None,
        };
        let count = Decimal::from_str_exact(&text[start..stop].replace(',', ".")).ok()?;
        parts.push((count, Unit { measure, size: size.into() }));
        end = stop + 1;
    }
    let is_whole = !parts.is_empty() && !char_at(text, end).is_alphanumeric();
    // `P0Y0M0DT1H` is an hour, and converts as one.
    if parts.iter().any(|(count, _)| !count.is_zero()) {
        parts.retain(|(count, _)| !count.is_zero());
    }
    is_whole.then_some(Quantity { parts, end })
}

/// A stopwatch's `1:30:00`. Two parts are hours and minutes, or minutes and seconds.
pub(crate) fn stopwatch(text: &str) -> Vec<Quantity> {
    let parts: Option<Vec<u32>> = text.split(':').take(4).map(|part| part.parse().ok()).collect();
    let lasting = |seconds: u64| Quantity {
        parts: vec![(seconds.into(), Unit { measure: Measure::Seconds, size: Decimal::ONE })],
        end: text.len(),
    };
    match parts.as_deref() {
        Some(&[hours, minutes @ 0..60, seconds @ 0..60]) => {
            vec![lasting(u64::from(hours) * 3600 + u64::from(minutes * 60 + seconds))]
        }
        Some(&[large, small @ 0..60]) => {
            let total = u64::from(large) * 60 + u64::from(small);
            vec![lasting(total * 60), lasting(total)]
        }
        _ => Vec::new(),
    }
}
