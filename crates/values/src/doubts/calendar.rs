//! A date or a time that says less than it seems to: a birth's two-digit year, a zone with no offset.

use fieldwright_core::vocabulary::RangeEnd;
use fieldwright_core::{FieldType, Reading, Value};

use super::joined::{ALTERNATIVES, RANGE};
use super::{BOUND, Cue, SearchedText, doubt};
use crate::lexicon::{Role, word};
use crate::scan::time::clock_at;
use crate::text::{byte, quoted, space_after, space_before, word_at};
use crate::{Found, joins_range};

/// " until " fits.
const LONGEST_JOINER: usize = 8;

pub(super) fn check(searched: SearchedText, found: &Found) -> Option<Found> {
    match searched.field.kind {
        FieldType::Date => bound(searched, found).or_else(|| century(searched, found)),
        FieldType::DateTime => bound(searched, found)
            .or_else(|| open_zone(searched, found))
            .or_else(|| second_time(searched, found)),
        _ => None,
    }
}

/// "After 4 March" and "4 March or later" name no day, while "by 4 March" names the last one.
fn bound(SearchedText { text, field, .. }: SearchedText, found: &Found) -> Option<Found> {
    let range = &found.range;
    let end = space_before(text, range.start);
    let later = Cue::Later.ending(text, end).filter(|_| Cue::ByThen.ending(text, end).is_none());
    let earlier = || {
        let start = Cue::Earlier.ending(text, end)?;
        (text[..start].trim_start().is_empty() && !Cue::Deadline.names(field)).then_some(start)
    };
    let whole = later.or_else(earlier).map(|start| start..range.end).or_else(|| {
        let at = space_after(text, range.end + usize::from(byte(text, range.end) == b','));
        Some(range.start..Cue::LaterAfter.at(text, at + usize::from(byte(text, at) == b'('))?)
    })?;
    (!Cue::Limit.names(field) && !Cue::DateLimit.names(field)).then(|| doubt(text, whole, BOUND))
}

/// Without a clock, nothing tells whether someone born in '20 is a child or very old.
fn century(SearchedText { text, field, .. }: SearchedText, found: &Found) -> Option<Found> {
    let Value::Date(day) = found.reading.value()? else { return None };
    let written = &text[found.range.clone()];
    let runs = || written.split(|letter: char| !letter.is_ascii_digit());
    let is_short = day.year() >= 2000
        && runs().all(|run| run.len() <= 2)
        && runs().filter(|run| !run.is_empty()).count() > 1;
    let is_birth = || {
        Cue::Birth.names(field)
            || field.labels.iter().any(|label| label.split(' ').any(|word| Cue::Birth.is(word)))
    };
    if !is_short || !is_birth() {
        return None;
    }
    let earlier = day.with().year(day.year() - 100).build().ok()?;
    let message =
        format!("{} has a two-digit year, which is {} or {}", quoted(written), earlier.year(), day.year());
    let values = vec![Value::Date(earlier), Value::Date(*day)];
    Some(Found::new(found.range.clone(), Reading::Ambiguous { values, message }))
}

fn open_zone(SearchedText { text, .. }: SearchedText, found: &Found) -> Option<Found> {
    let Value::DateTime(moment) = found.reading.value()? else { return None };
    let at = space_after(text, found.range.end);
    let name = word_at(text, at + usize::from(matches!(byte(text, at), b'(' | b'[')));
    let written = &text[name.clone()];
    let is_zone = (Cue::OpenZone.is(written) && !written.contains(char::is_lowercase)) || {
        let next = word_at(text, space_after(text, name.end));
        Cue::OpenZoneName.is(written) && (next.is_empty() || word(text, &next).is(Role::BeforeTime))
    };
    (is_zone && moment.offset_seconds.is_none()).then(|| {
        doubt(text, found.range.start..name.end, "names a time zone that has no one offset from UTC")
    })
}

/// The date of `3 March 2026 9:00-10:00` goes with the first time, which is only the start.
fn second_time(SearchedText { text, field, .. }: SearchedText, found: &Found) -> Option<Found> {
    let end = found.range.end;
    let gap = text.as_bytes()[end..].iter().take(LONGEST_JOINER).position(u8::is_ascii_digit)?;
    let (between, clock) = (&text[end..end + gap], clock_at(text, end + gap)?);
    let closes = !text[space_after(text, clock.end)..].starts_with(char::is_alphanumeric);
    let why = match () {
        () if Cue::Or.is(between.trim()) => ALTERNATIVES,
        () if closes && joins_range(between) && field.meaning.range_end == Some(RangeEnd::End) => RANGE,
        () => return None,
    };
    Some(doubt(text, found.range.start..clock.end, why))
}
