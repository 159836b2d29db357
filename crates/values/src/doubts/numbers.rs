//! A number that is only part of what is written: `<0.5`, `1 1/2`, `1.2 x 10^3`, `– 45,00`.

use std::ops::Range;

use fieldwright_core::vocabulary::Shape;
use fieldwright_core::{Field, FieldType, InputKind, Value};
use rust_decimal::Decimal;

use super::joined::RANGE;
use super::measures::{part_of_quantity, scale};
use super::{BOUND, Cue, SearchedText, doubt};
use crate::convert::number;
use crate::lexicon::word;
use crate::scan::digits;
use crate::text::{
    byte, byte_before, char_at, char_before, digits_end, is_dash, small_number, space_after, space_before,
    word_at, word_before,
};
use crate::{Found, clues, currency, units};

const SUM: &str = "is a calculation, not one number";

pub(super) fn check(searched: SearchedText, found: &Found) -> Option<Found> {
    let (text, range) = (searched.text, &found.range);
    (bound(searched, range).or_else(|| extreme(searched, range)).map(|range| doubt(text, range, BOUND)))
        .or_else(|| fraction(searched, found))
        .or_else(|| calculation(searched, range).map(|range| doubt(text, range, SUM)))
        .or_else(|| scaled_end(text, range).map(|end| doubt(text, range.start..end, RANGE)))
        .or_else(|| scale(searched, found))
        .or_else(|| part_of_quantity(searched, range))
        .or_else(|| open_mark(searched, range))
        .or_else(|| loose_minus(searched, found))
}

pub(super) fn is_amount(field: &Field) -> bool {
    field.kind == FieldType::Money || field.meaning.shape == Some(Shape::Amount)
}

/// Whether a `>` after this text compares, and is no arrow, end of a tag or mark of a quoted line.
fn compares(before: &str) -> bool {
    match before.strip_suffix('\n') {
        Some(above) => !above.rsplit('\n').next().is_some_and(|line| line.starts_with("> ")),
        None => before.is_empty() || before.ends_with([' ', '\t', '(', ':', '"']),
    }
}

fn bound(searched: SearchedText, range: &Range<usize>) -> Option<Range<usize>> {
    let SearchedText { text, field, .. } = searched;
    let end = space_before(text, range.start);
    let end = end - usize::from(byte_before(text, end) == b'=');
    let sign = char_before(text, end);
    let by_sign = || {
        let start = end.checked_sub(sign.len_utf8())?;
        let is_sign = match sign {
            '<' | '≤' | '≥' | '≦' | '≧' | '⩽' | '⩾' | '＜' | '＞' => {
                byte_before(text, start) != b'<'
            }
            '>' => compares(searched.before(start)),
            _ => false,
        };
        is_sign.then_some(start..range.end)
    };
    // A term of "at least 30 days" is 30 days, and a sentence says what its bounds are for.
    let by_words = || {
        let start = text.bytes().take(4).take_while(|byte| *byte == b' ').count();
        let opens =
            start < range.start && Cue::Bound.at(text, start) == Some(space_before(text, range.start));
        let is_open =
            byte(text, range.end) == b'+' && !char_at(text, space_after(text, range.end + 1)).is_numeric();
        let after = Cue::BoundAfter.at(text, space_after(text, range.end)).filter(|_| start == range.start);
        let end = after.or((is_open && start == range.start).then_some(range.end + 1));
        if opens { Some(start..range.end) } else { end.map(|end| range.start..end) }
    };
    by_sign().or_else(|| by_words().filter(|_| counts(field))).filter(|_| !Cue::Limit.names(field))
}

fn counts(field: &Field) -> bool {
    field.kind != FieldType::Duration && !units::of_field(field).is_some_and(|unit| unit.measure.is_time())
}

/// "max. 10", "10 minimum", "10 boxes (max)".
fn extreme(SearchedText { text, field, .. }: SearchedText, range: &Range<usize>) -> Option<Range<usize>> {
    let kind = |word: &Range<usize>| {
        let kinds = [(Cue::Most, Cue::Least), (Cue::Least, Cue::Most)];
        kinds.into_iter().find(|(own, _)| own.is(&text[word.clone()]))
    };
    let start = text.bytes().take(4).take_while(|byte| *byte == b' ').count();
    let (word, whole) = if start < range.start {
        let word = word_at(text, start);
        let end = word.end + usize::from(matches!(byte(text, word.end), b'.' | b':'));
        (space_after(text, end) == range.start).then_some((word, start..range.end))?
    } else {
        let next = |at: usize| {
            let at = space_after(text, at);
            word_at(text, at + usize::from(byte(text, at) == b'('))
        };
        let first = next(range.end);
        let word = if first.is_empty() || kind(&first).is_some() { first } else { next(first.end) };
        // In "4 Max guests: 10" and "4, max 10" the word belongs to the next value.
        let mut rest =
            text[word.end..].chars().take(24).take_while(|letter| !matches!(letter, '\n' | ',' | ';' | ')'));
        let leads_on = rest.any(|letter| letter == ':' || letter.is_numeric());
        let is_unit = units::is_unit(&text[word.clone()]) && !Cue::Count.names(field);
        (!leads_on && !is_unit).then_some((word.clone(), start..word.end))?
    };
    let (own, opposite) = kind(&word)?;
    let is_wanted = own.names(field) || (Cue::Limit.names(field) && !opposite.names(field));
    (!is_wanted && counts(field)).then_some(whole)
}

/// `2½` and `1 1/2`. In a longer text the fraction may be a size: "2 1/2 inch bolts".
fn fraction(SearchedText { text, field, .. }: SearchedText, found: &Found) -> Option<Found> {
    let range = &found.range;
    let at = space_after(text, range.end + usize::from(byte(text, range.end) == b'-'));
    let sign = char_at(text, at);
    let (share, end) = if matches!(sign, '¼'..='¾' | '⅐'..='⅞') {
        let known = [('¼', 250), ('½', 500), ('¾', 750), ('⅛', 125), ('⅜', 375), ('⅝', 625), ('⅞', 875)];
        let share = known.into_iter().find(|(known, _)| *known == sign);
        (share.map(|(_, thousandths)| Decimal::new(thousandths, 3)), at + sign.len_utf8())
    } else {
        let (above, stroke) = small_number(text, at, 2)?;
        let mark = Some(char_at(text, stroke)).filter(|mark| matches!(mark, '/' | '⁄'))?;
        let (below, end) = small_number(text, stroke + mark.len_utf8(), 2)?;
        (above < below && byte(text, at) != b'0' && byte(text, end) != b'/').then_some(())?;
        (below.is_power_of_two().then(|| Decimal::from(above) / Decimal::from(below)), end)
    };
    let written = &text[range.clone()];
    if !byte_before(text, range.end).is_ascii_digit() || written.contains(['.', ',']) {
        return None;
    }
    let whole = range.start..end;
    let is_all = text[whole.clone()] == *text.trim() && written.bytes().all(|byte| byte.is_ascii_digit());
    Some(match share.zip(found.reading.value().and_then(Value::as_decimal)).filter(|_| is_all) {
        Some((share, count)) => {
            let value = count.checked_add(share)?.normalize();
            Found::new(whole.clone(), number(value, None, &text[whole], field))
        }
        None => doubt(text, whole, "has a fraction that is not read"),
    })
}

fn is_raised(letter: char) -> bool {
    matches!(letter, '¹' | '²' | '³' | '⁰' | '⁴'..='⁻')
}

/// Where the exponent at `at` ends: `^3`, `**-2`, `³`.
fn exponent_end(text: &str, at: usize) -> Option<usize> {
    let rest = &text[at..];
    let after = match rest.strip_prefix('^').or_else(|| rest.strip_prefix("**")) {
        Some(power) => {
            let power = power.strip_prefix(['-', '+', '−']).unwrap_or(power);
            Some(&power[digits_end(power, 0)..]).filter(|after| after.len() < power.len())?
        }
        None => rest.trim_start_matches(is_raised),
    };
    (after.len() < rest.len()).then_some(text.len() - after.len())
}

fn is_times(letter: char) -> bool {
    matches!(letter, 'x' | 'X' | '×' | '*' | '·')
}

/// A power; and for a field that measures, a product, since `3 x 500 g` is neither 3 nor 500 g.
fn calculation(SearchedText { text, field, .. }: SearchedText, range: &Range<usize>) -> Option<Range<usize>> {
    let measures = || field.kind == FieldType::Duration || units::of_field(field).is_some();
    // After cents or a currency, a raised digit marks a footnote.
    if let Some(end) = exponent_end(text, range.end)
        && byte_before(text, range.end).is_ascii_digit()
        && (byte(text, range.end).is_ascii() || !text[range.clone()].contains(['.', ',']))
    {
        return Some(range.start..end);
    }
    if byte_before(text, range.start) == b'^' && byte_before(text, range.start - 1).is_ascii_digit() {
        return Some(range.start - 2..range.end);
    }
    let at = space_after(text, range.end);
    let sign = char_at(text, at);
    if is_times(sign) {
        let factor = space_after(text, at + sign.len_utf8());
        let end = digits_end(text, factor);
        let is_ten = text[factor..end].starts_with("10") && sign == '×';
        if end > factor && (is_ten && !is_amount(field) || exponent_end(text, end).is_some() || measures()) {
            return Some(range.start..exponent_end(text, end).unwrap_or(end));
        }
    }
    let end = space_before(text, range.start);
    let sign = char_before(text, end);
    let factor = is_times(sign).then(|| space_before(text, end - sign.len_utf8()))?;
    let length =
        text.as_bytes()[..factor].iter().rev().take(9).take_while(|byte| byte.is_ascii_digit()).count();
    (length > 0 && measures()).then_some(factor - length..range.end)
}

/// The end of `£55 - 65K`, whose second number is no token or has lost its scale.
fn scaled_end(text: &str, range: &Range<usize>) -> Option<usize> {
    let at = space_after(text, range.end);
    let dash = Some(char_at(text, at)).filter(|dash| is_dash(*dash))?;
    let start = space_after(text, at + dash.len_utf8());
    let upper = byte(text, start).is_ascii_digit().then(|| digits::read(text, start, false))??;
    let letters = word_at(text, upper.end);
    word(text, &letters).money_scale.map(|_| letters.end)
}

/// `1.250` in rows that show no decimal mark: programs write either, whatever the header's language.
fn open_mark(SearchedText { reader, text, field, .. }: SearchedText, range: &Range<usize>) -> Option<Found> {
    if !matches!(reader.document.kind, InputKind::Csv | InputKind::Xlsx) || field.kind == FieldType::Integer {
        return None;
    }
    let start = range.start + usize::from(byte(text, range.start) == b'-');
    let read = byte(text, start).is_ascii_digit().then(|| digits::read(text, start, false))??;
    let is_open = read.doubtful_mark? == b'.' || clues::spares_comma(reader.document);
    let is_money = currency::mark_at(text, space_after(text, read.end)).is_some();
    (is_open && !is_money && reader.decimal_mark(false).is_none()).then(|| {
        let why = format!("is {} or {}; {}", digits::as_fraction(read.value), read.value, reader.way_out());
        Found { range: range.clone(), ..doubt(text, start..read.end, &why) }
    })
}

/// A dash and a space before a number. It is a minus where it cannot be what divides a label from its value.
fn loose_minus(searched: SearchedText, found: &Found) -> Option<Found> {
    let range = &found.range;
    let (line, text) = (searched.before(range.start), searched.text);
    let end = space_before(line, line.len());
    let dash = Some(char_before(line, end)).filter(|dash| is_dash(*dash) && end < line.len())?;
    let start = end - dash.len_utf8();
    let before = line[..start].trim_end_matches([' ', '\t']);
    let gap = &line[before.len()..start];
    let value = found.reading.value()?;
    let amount = value.as_decimal().filter(|amount| *amount > Decimal::ZERO)?;
    let range = range.start.saturating_sub(line.len() - start)..range.end;
    let is_minus = (searched.is_one_value && before.is_empty())
        || (before.ends_with(':') && !gap.is_empty())
        || (dash == '−' && !before.ends_with(char::is_numeric));
    if is_minus {
        let currency = if let Value::Money(money) = value { money.currency } else { None };
        return Some(Found::new(range.clone(), number(-amount, currency, &text[range], searched.field)));
    }
    let opens_cell = (gap.len() > 1 || gap == "\t") && !before.is_empty() && !before.ends_with('\n');
    opens_cell.then(|| doubt(text, range, "follows a dash that may be a minus"))
}

/// Whether a length of time is the number of a rule or a form: `13d-5`, "Schedule 13D".
pub(super) fn is_citation(text: &str, range: &Range<usize>) -> bool {
    let end = digits_end(text, range.start);
    let is_lettered = end > range.start && range.end == end + 1;
    let goes_on = || {
        byte(text, range.end) == b'-'
            && small_number(text, range.end + 1, 9).is_some_and(|(_, end)| word_at(text, end).is_empty())
    };
    is_lettered && (goes_on() || Cue::Reference.is(&text[word_before(text, space_before(text, range.start))]))
}
