//! Two values that a dash or a word joins: a range, or alternatives.

use std::ops::Range;

use fieldwright_core::FieldType;
use fieldwright_core::vocabulary::RangeEnd;
use rust_decimal::Decimal;

use super::{Cue, SearchedText, doubt, is_item};
use crate::lexicon::{Role, word};
use crate::scan::digits;
use crate::text::{byte, byte_before, char_at, char_before, is_dash, space_before, word_before};
use crate::{Found, joins_range, spelled, units};

pub(super) const RANGE: &str = "is a range, not one value";
pub(super) const ALTERNATIVES: &str = "names more than one value";

#[derive(Clone, Copy, PartialEq)]
enum Joiner {
    /// A dash without spaces, or a word such as "to".
    Range,
    /// A dash between spaces or a single letter, which also divide things that are no range.
    Loose,
    Or,
    And,
    Stroke,
}

/// The joiner before `at`, and where the text before the joiner ends.
fn joiner_before(text: &str, at: usize) -> Option<(Joiner, usize)> {
    let end = space_before(text, at);
    let sign = char_before(text, end);
    if !sign.is_alphabetic() {
        let start = end.checked_sub(sign.len_utf8())?;
        let left = space_before(text, start);
        let joiner = match sign {
            '/' => Joiner::Stroke,
            '&' => Joiner::And,
            _ if !is_dash(sign) && !matches!(sign, '~' | '〜' | '～') => return None,
            _ if left == start && end == at => Joiner::Range,
            _ => Joiner::Loose,
        };
        return Some((joiner, left));
    }
    let letters = word_before(text, end);
    let (known, written) = (word(text, &letters), &text[letters.clone()]);
    let is_letter = written.chars().nth(1).is_none();
    let joiner = match () {
        () if is_letter && sign.is_uppercase() => return None,
        () if Cue::Or.is(written) => Joiner::Or,
        () if known.is(Role::And) => Joiner::And,
        () if !known.is(Role::Range) => return None,
        () if is_letter => Joiner::Loose,
        () => Joiner::Range,
    };
    let left = space_before(text, letters.start);
    (left < letters.start && end < at).then_some((joiner, left))
}

/// The number that ends at `end` and states no unit or month of its own: the "2" of "2-3 weeks".
fn bare_before(text: &str, end: usize) -> Option<Range<usize>> {
    let letters = word_before(text, end);
    let is_ranked =
        word(text, &letters).is(Role::Ordinal) && byte_before(text, letters.start).is_ascii_digit();
    if !letters.is_empty() && !is_ranked {
        return spelled::number_at(text, letters.start).map(|_| letters);
    }
    let is_part = |byte: &&u8| byte.is_ascii_digit() || matches!(byte, b'.' | b',');
    let start =
        letters.start - text.as_bytes()[..letters.start].iter().rev().take(12).take_while(is_part).count();
    let lead = char_before(text, start);
    let is_free = lead.is_whitespace() || matches!(lead, '(' | '~' | '"' | '=');
    (byte(text, start).is_ascii_digit() && is_free).then_some(start..end)
}

fn word_leading<'a>(text: &'a str, range: &Range<usize>) -> &'a str {
    let end = space_before(text, range.start);
    &text[word_before(text, end - usize::from(byte_before(text, end) == b'.'))]
}

/// A number as written: what stands before its digits, their value, and what stands after them.
fn parts(written: &str) -> Option<(&str, Decimal, &str)> {
    let at = written.find(|letter: char| letter.is_ascii_digit())?;
    let read = digits::read(written, at, true)?;
    let value = if is_dash(char_before(written, at)) { -read.value } else { read.value };
    Some((written[..at].trim(), value, written[read.end..].trim()))
}

/// Whether two numbers can be of one kind. `19% - 38.00` and `2 - $5.00` are a rate or a count, and a price.
fn are_alike(first: &str, second: &str, joiner: Joiner) -> bool {
    let (Some((lead, low, tail)), Some((next_lead, high, next_tail))) = (parts(first), parts(second)) else {
        return joiner != Joiner::Stroke;
    };
    let (is_bare, is_next_bare) =
        (lead.is_empty() && tail.is_empty(), next_lead.is_empty() && next_tail.is_empty());
    match joiner {
        Joiner::Or => true,
        Joiner::Stroke => !is_bare && (lead, tail) == (next_lead, next_tail),
        _ if !is_bare && (tail == "%") != (next_tail == "%") => false,
        _ if !is_bare && !is_next_bare => true,
        Joiner::Loose if is_bare && (!next_lead.is_empty() || (low.scale() == 0 && high.scale() == 2)) => {
            false
        }
        // The upper end may have a larger unit: "900 to 1.2 million".
        Joiner::Range if next_tail.starts_with(char::is_alphabetic) => low < high.max(1000.into()),
        _ => low < high,
    }
}

/// Why two whole values are one thing that the field cannot hold.
fn pair(SearchedText { text, field, .. }: SearchedText, last: &Found, found: &Found) -> Option<&'static str> {
    let between = text.get(last.range.end..found.range.start)?;
    if field.kind == FieldType::Date {
        let is_in_cell = || !between.contains(['\n', '\t']) && !between.contains("  ");
        let is_range = field.meaning.range_end.is_none() && joins_range(between) && is_in_cell();
        return (is_range
            && last.reading != found.reading
            && !is_item(field)
            && !Cue::Beginning.names(field))
        .then_some(RANGE);
    }
    // `5'11"` and `1 m 80`
    let is_rest = matches!(between, "'" | "' " | "′" | "’")
        || (between == " "
            && found.range.end == text.len()
            && char_before(text, last.range.end).is_alphabetic());
    let is_small = || text[found.range.clone()].parse::<u8>().is_ok();
    (is_rest && field.kind.is_numeric() && is_small() && units::of_field(field).is_some())
        .then_some("has a part without a unit")
}

/// The doubt that `found` makes with what is joined to it from the left.
pub(super) fn check(searched: SearchedText, last: Option<&Found>, found: &Found) -> Option<Found> {
    let SearchedText { text, field, .. } = searched;
    if let Some((last, why)) = last.and_then(|last| Some((last, pair(searched, last, found)?))) {
        return Some(doubt(text, last.range.start..found.range.end, why));
    }
    let (joiner, end) = joiner_before(text, found.range.start)?;
    // The dash of `$10- $20` was taken for a closing minus.
    let is_last = |last: &&Found| {
        last.range.end == end
            || (is_dash(char_at(text, end))
                && last.range.end == end + 1
                && parts(&text[last.range.clone()]).is_some_and(|(lead, ..)| !lead.is_empty()))
    };
    let last = last.filter(is_last);
    let is_choice = matches!(field.kind, FieldType::Enum | FieldType::Boolean);
    let left =
        last.map(|last| last.range.clone()).or_else(|| bare_before(text, end).filter(|_| !is_choice))?;
    let lead = word_leading(text, &left);
    let is_between = joiner == Joiner::And && Cue::Between.is(lead);
    let is_listed = matches!(joiner, Joiner::Or | Joiner::Stroke | Joiner::And) && !is_between;
    let is_named = Cue::Reference.is(lead) && byte(text, left.start).is_ascii_digit();
    if is_named || (is_listed && is_item(field)) || last.is_some_and(|last| last.reading == found.reading) {
        return None;
    }
    let (first, second) = (&text[left.clone()], &text[found.range.clone()]);
    let is_small = |most: u32| {
        parts(first).is_some_and(|(_, value, _)| value <= most.into())
            && word(lead, &(0..lead.len())).month.is_none()
    };
    let opens_with_digit = byte(text, found.range.start).is_ascii_digit();
    let joins = match field.kind {
        _ if is_choice => matches!(joiner, Joiner::Or | Joiner::Stroke),
        // What is left of ranges stays two values, for the fields that take their ends.
        FieldType::Date | FieldType::DateTime | FieldType::Time if last.is_some() => joiner == Joiner::Or,
        FieldType::Date | FieldType::DateTime => {
            let is_worded = opens_with_digit && second.contains(char::is_alphabetic);
            is_worded && is_small(31) && matches!(joiner, Joiner::Or | Joiner::And)
        }
        FieldType::Time => {
            let takes_it = field.meaning.range_end == Some(RangeEnd::End) && !is_listed;
            let is_joined = is_between
                || matches!(joiner, Joiner::Or | Joiner::Range)
                || (joiner == Joiner::Loose && text[..left.start].trim().is_empty());
            is_small(24) && is_joined && !takes_it
        }
        _ => (joiner != Joiner::And || is_between) && are_alike(first, second, joiner),
    };
    joins.then(|| doubt(text, left.start..found.range.end, if is_listed { ALTERNATIVES } else { RANGE }))
}
