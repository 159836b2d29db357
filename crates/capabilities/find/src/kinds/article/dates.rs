//! The dates around the headline, each with what says that it is the day of publication or another.

use fieldwright_core::document::Positions;
use fieldwright_text::attribute_of;

use crate::page::sightings::{Spread, place, shown_at};
use crate::page::stated;
use crate::page::view::Page;
use crate::prelude::*;

const SPREAD: Spread = Spread { beside: 3, near: 14, far: 42, row: 3 };
const MOST_DATES: usize = 24;
/// A line of details such as "posted by Ada in News on" has at most so many bytes, and words in lower case.
const LONGEST_LINE: usize = 140;
const MOST_SMALL_WORDS: usize = 4;
/// "Leeds, 17 May 2024." has so many words at most, and stands so near the headline.
const DATELINE_WORDS: usize = 5;
const DATELINE_DISTANCE: u32 = 4;
/// More lines above the headline stands today's date.
const MASTHEAD: usize = 10;
/// So many elements around a date, and so many bytes longer than it, are named for it.
const MARK_DEPTH: usize = 3;
const WITH_LABEL: usize = 48;

pub(crate) fn candidates(page: &Page, field: &Field) -> Vec<Candidate> {
    let moments = stated::texts(page.document, &["datePublished", "article:published_time"]);
    let days = moments.iter().filter_map(|moment| moment.get(.."2024-05-17".len()));
    let published: Vec<Reading> = days.map(|day| page.reader.read_data(day, field)).collect();
    let lines = page.nearby_lines().into_iter().filter_map(|line| dated_part(page, line));
    let mut dates: Vec<Candidate> =
        lines.flat_map(|line| in_line(page, field, line, &published)).take(MOST_DATES).collect();
    for date in &mut dates {
        // Markup gives the moment in UTC, which may be the day before or after.
        let is_near = published.iter().any(|day| within_a_day(&date.reading, day).is_some());
        date.note([(is_near && !published.contains(&date.reading), BORNE_OUT_BY_MARKUP)]);
    }
    place(page, &SPREAD, dates).into_iter().chain(in_address(page, field)).collect()
}

/// A short line, or the place and the day that open a news item.
fn dated_part(page: &Page, line: Span) -> Option<Span> {
    let text = page.slice(line);
    let first = text.split(' ').next()?;
    let is_dateline = first.ends_with([',', '.']) || first.starts_with(is_digit);
    let opening = text.split_inclusive(' ').take(DATELINE_WORDS).take_while(|it| !opens_lower(it));
    let is_masthead = page.headline.is_some_and(|it| page.line_at(it) > page.line_at(line) + MASTHEAD);
    let dateline = (is_dateline && page.distance_of(line) <= DATELINE_DISTANCE)
        .then(|| line.head(opening.map(str::len).sum()));
    if line.len() <= LONGEST_LINE { Some(line) } else { dateline }.filter(|_| !is_masthead)
}

/// A day of an update is no other value if it is one of those on which the markup says that it was `published`.
fn in_line(page: &Page, field: &Field, line: Span, published: &[Reading]) -> Vec<Candidate> {
    let is_sentence = count_small_words(page.slice(line)) > MOST_SMALL_WORDS;
    let (mut dates, mut from) = (written(page, field, line), line.start);
    dates.retain_mut(|candidate| {
        let span = shown_at(candidate);
        let before = Span { start: std::mem::replace(&mut from, span.end).min(span.start), end: span.start };
        let has_words = has_word(page.slice(before));
        let lead = page.label_apart(span).filter(|_| !has_words).unwrap_or(before);
        let around = || page.tight_around(span, WITH_LABEL).take(MARK_DEPTH);
        let is_marked = around().any(|region| page.marks(field).are_in(region));
        let is_announced = page.has_label(field, lead);
        let mut labels =
            page.caption_of(span).into_iter().filter(|it| it.has_colon).flat_map(|it| page.entries_of(it));
        let is_update = page.names_concept(page.vocabulary.index_of("modified_date"), lead)
            || !is_announced && labels.any(|it| it.head.is_none() && it.is_sure_label())
            || around().any(|it| page.bears(it, UpdateMarks));
        candidate.note([
            (is_marked, MARKED),
            (is_announced && !is_update, ANNOUNCED),
            (is_update && !published.contains(&candidate.reading), QUALIFIED),
        ]);
        let is_credit = around().any(|region| page.bears(region, CreditMarks));
        (is_marked || is_announced || !is_sentence) && !is_credit && page.may_be_detail(span, is_marked)
    });
    dates
}

/// The dates of a line, in order. "3 days ago" and "05/04/22" are spelled out in their element's attribute.
fn written(page: &Page, field: &Field, line: Span) -> Vec<Candidate> {
    let text = page.slice(line);
    let tokens = text.contains(is_digit).then(|| page.reader.scan(text));
    let dates = tokens.iter().flatten().filter(|token| token.is_date());
    let mut dates = Vec::from_iter(dates.filter_map(|token| {
        let reading = page.reader.convert(token, text, field).filter(|it| !it.is_invalid())?;
        Some(Candidate::new(field.id, reading, line.narrow(token.range.clone()), vec![SHAPED]))
    }));
    for time in page.inside(line).filter(|region| region.tag() == "time") {
        let Some((stated, source)) = attribute(page, field, time.span) else { continue };
        let shown =
            dates.iter_mut().find(|date| shown_at(date).overlaps(time.span)).map(|it| &mut it.reading);
        match shown.and_then(|shown| Some((shown.value().cloned().or(within_a_day(shown, &stated))?, shown)))
        {
            Some((day, shown)) => *shown = day.into(),
            None => {
                dates.retain(|date| !shown_at(date).overlaps(time.span));
                dates.push(Candidate::new(field.id, stated, source, vec![SHAPED]).also_at(&[time.span]));
            }
        }
    }
    dates.sort_by_key(shown_at);
    dates
}

/// The reading of a date that markup, perhaps in another time zone, bears out.
fn within_a_day(shown: &Reading, stated: &Reading) -> Option<Value> {
    let stated = stated.date()?;
    let is_near = |it: &&Value| matches!(it, Value::Date(day) if (*day - stated).get_days().abs() <= 1);
    shown.possible_values().iter().find(is_near).cloned()
}

/// The `datetime` of the `time` element whose text is `span`.
fn attribute(page: &Page, field: &Field, span: Span) -> Option<(Reading, Source)> {
    let part = page.document.parts.first()?;
    let Positions::Offsets { to_source, .. } = &part.positions else { return None };
    let source = page.document.source_of(part)?;
    let value = attribute_of(source, "<time", to_source.map(span).start as usize, "datetime")?;
    let day = value.head(source[value.range()].find(' ').unwrap_or(value.len()));
    let reading = page.reader.read_data(&source[day.range()], field);
    reading.value().is_some().then(|| (reading, page.document.locate_place(0, Place::Source(day)).into()))
}

/// `/2024/05/17/` in the page's own address.
fn in_address(page: &Page, field: &Field) -> Option<Candidate> {
    let (address, place) = stated::address(page.document)?;
    let day = address.match_indices("/20").find_map(|(at, _)| {
        let parts: Vec<&str> = address[at + 1..].split(|it| !is_digit(it)).take(3).collect();
        parts.iter().map(|part| part.len()).eq([4, 2, 2]).then(|| parts.join("-"))
    })?;
    let value = page.reader.read_data(&day, field).value()?.clone();
    let place = page.document.locate_place(0, place);
    Some(Candidate::new(field.id, value, place, vec![SHAPED, IN_PAGE_ADDRESS]))
}
