//! Dates, amounts, lengths of time and other values whose look tells where they start and end.

use super::claims::{Claim, Passage, Relation};
use crate::prelude::*;

pub(super) fn claims(passage: &Passage) -> Vec<Claim> {
    let values = values(passage);
    let is_amount = passage.field.is_numeric() && !passage.demands.counts_time;
    let mut claims = Vec::new();
    for (number, (value, is_bare)) in values.iter().enumerate() {
        // "one thousand dollars ($1,000)" states one value.
        let mut others = values.iter().map(|(other, _)| other).filter(|other| other.reading != value.reading);
        let earlier = others.clone().rfind(|other| other.words.end <= value.words.start);
        let later = others.find(|other| other.words.start >= value.words.end);
        let from = earlier.map_or(passage.sentence.start, |other| other.words.end);
        let to = later.map_or(passage.sentence.end, |other| other.words.start);
        let is_only = earlier.is_none() && later.is_none() && number == 0 && !is_bare && is_amount;
        let whole = |claim: &Claim| !claim.remarks.contains(&PART_OF_NAME);
        let ways = [
            passage.defined_as(value),
            passage.after_words(value, from).filter(|_| !is_bare || follows_link(passage, value)),
            passage.before_words(value, to).filter(|_| !is_bare || is_counted(passage, value)),
            end_of_range(passage, value, [earlier, later]),
            passage.under_heading(value).filter(|_| is_only),
        ];
        let is_choice = passage.field.kind == FieldType::Enum;
        let ways =
            ways.into_iter().flatten().filter(|it| !is_choice || it.relation <= Relation::BeforeItsWords);
        claims.extend(ways.min_by_key(|claim| (!whole(claim), claim.relation)));
    }
    claims
}

/// A number with no unit may be a year, a count or a clause's number, unless "is" or "of" leads up to it.
fn follows_link(passage: &Passage, value: &Stated) -> bool {
    let Range { start, end } = value.words;
    passage.prose.follows(start, if passage.name.is_year { FUNCTION } else { Copulas | OfWords })
        && passage.prose.gap(start) == " "
        && !passage.is_own_word(end)
}

/// "3 bedrooms" and "25 working days of leave".
fn is_counted(passage: &Passage, value: &Stated) -> bool {
    let is_count =
        passage.field.kind == FieldType::Integer && !passage.name.has_unit || passage.demands.counts_time;
    is_count && value.words.start > passage.sentence.start
}

/// "The lease runs from 1 May 2026 to 30 April 2027."
fn end_of_range(passage: &Passage, value: &Stated, [earlier, later]: [Option<&Stated>; 2]) -> Option<Claim> {
    let (start, end) = match passage.field.meaning.range_end? {
        RangeEnd::Start => (value, later?),
        RangeEnd::End => (earlier?, value),
    };
    let subject = passage.sentence.start..start.words.start;
    let noun = subject.clone().rfind(|at| passage.prose.is(*at, Instruments | EngagementWords));
    let lasts = |at| !passage.is_foreign(at) || passage.prose.is(at, LastingWords);
    let is_about_it = match passage.demands.keys & !passage.demands.range_key {
        0 => noun.is_some_and(|noun| (noun + 1..subject.end).all(lasts)),
        keys => passage.keys_in(&subject) & keys == keys,
    };
    let is_range = joins_range(&passage.prose.text[start.bytes.end..end.bytes.start]);
    (is_about_it && is_range).then(|| Claim::new(value, Relation::AfterItsWords, 1))
}

/// The sentence's values that the field can hold, and whether each is a number with no unit.
fn values(passage: &Passage) -> Vec<(Stated, bool)> {
    let (Passage { prose, field, name, sentence, .. }, reader) = (passage, &passage.prose.reader);
    if !field.is_numeric() {
        return prose.values(sentence, field).into_iter().map(|value| (value, false)).collect();
    }
    let lengths = prose.values(sentence, &Field::of(FieldType::Duration));
    let bytes = prose.bytes_with_signs(sentence);
    let tokens = reader.scan(&prose.text[bytes.clone()]);
    let is_amount = field.is_money();
    // Money is no count, share or length of time.
    let takes_money = is_amount
        || field.kind == FieldType::Decimal
            && !passage.demands.counts_time
            && !passage.demands.is_share
            && !name.has_unit;
    let mut values = Vec::new();
    for value in prose.values(sentence, field) {
        let overlaps = |start: usize, end: usize| start < value.bytes.end && value.bytes.start < end;
        let token =
            tokens.iter().find(|it| overlaps(bytes.start + it.range.start, bytes.start + it.range.end));
        let is_length = lengths.iter().any(|length| overlaps(length.bytes.start, length.bytes.end));
        let is_bare = match token.map(|token| &token.kind) {
            _ if is_length || field.kind == FieldType::Integer && value.reading.value().is_none() => continue,
            _ if is_in_doubt(passage, &value) || !name.admits(&value.reading) => continue,
            Some(TokenKind::Percent(_)) if passage.demands.takes_percent => false,
            Some(TokenKind::Number { mark: Some(_), .. }) if takes_money => false,
            // With neither a currency nor decimals, it is more likely a reference than a sum.
            Some(TokenKind::Number { mark: None, .. }) if is_amount && value.words.len() == 1 => continue,
            Some(TokenKind::Number { mark: None, .. }) | None => true,
            _ => continue,
        };
        values.push((value, is_bare));
    }
    if passage.demands.counts_time {
        values.extend(lengths.into_iter().map(|length| {
            (Stated { reading: reader.read(&prose.text[length.bytes.clone()], field), ..length }, false)
        }));
        values.sort_by_key(|(value, _)| value.words.start);
    } else if (is_amount || field.kind == FieldType::Decimal) && values.iter().any(|(_, is_bare)| !is_bare) {
        values.retain(|(_, is_bare)| !is_bare);
    }
    values
}

/// "Income was ($84,000)" may be a loss, and a page's `$19<sup>99</sup>` reads as "$19 99".
fn is_in_doubt(passage: &Passage, value: &Stated) -> bool {
    let prose = passage.prose;
    let is_bracketed =
        prose.text[..value.bytes.start].ends_with('(') && prose.text[value.bytes.end..].starts_with(')');
    let amount = value.reading.value().and_then(Value::as_decimal);
    let has_cents =
        amount.and_then(|it| prose.layout.with_raised_cents(prose.span(&value.bytes), it)).is_some();
    is_bracketed && prose.follows(value.words.start, Copulas | OfWords) || has_cents
}
