//! The date beside the headline, unless it is the day of an update or stands in a sentence.

use fieldwright_core::document::{Place, Positions, Region};
use fieldwright_core::{Candidate, Fact, Field, Reading, Source, Span, Value};
use fieldwright_values::TokenKind;

use super::facts::*;
use super::words;
use crate::facts::*;
use crate::page::stated;
use crate::page::view::Page;

/// Distances from the headline, in lines.
const NEAR: u32 = 14;
const REACH: u32 = 250;
const LONGEST_LINE: usize = 140;
const MOST_ABOVE: usize = 10;
const MOST_DATES: usize = 24;

struct Dated {
    span: Span,
    distance: u32,
    reading: Reading,
    source: Source,
    is_marked: bool,
    is_announced: bool,
    is_update: bool,
}

pub(crate) fn candidates(page: &Page, field: &Field) -> Vec<Candidate> {
    let mut dates = Vec::new();
    for line in page.lines_within(REACH) {
        let whole = page.document.lines[line].span;
        if dates.len() >= MOST_DATES {
            break;
        } else if whole.len() <= LONGEST_LINE {
            read_line(page, field, line, whole, &mut dates);
        } else if page.distance(line) <= NEAR / 3 {
            // A news item opens with a place and a day.
            let opening = page
                .text(whole)
                .split_inclusive(' ')
                .take(5)
                .take_while(|word| !word.starts_with(char::is_lowercase));
            let opening = whole.narrow(0..opening.map(str::len).sum());
            let is_dateline = |text: &str| {
                text.split(' ').next().is_some_and(|first| {
                    first.ends_with([',', '.']) || first.starts_with(|digit: char| digit.is_ascii_digit())
                })
            };
            if is_dateline(page.text(opening)) {
                read_line(page, field, line, opening, &mut dates);
            }
        }
    }
    let day = |keys| {
        stated::texts(page.document, keys).into_iter().filter_map(|text| text.get(..10)).collect::<Vec<_>>()
    };
    let (published, modified) =
        (day(&["datePublished", "article:published_time"]), day(&["dateModified", "article:modified_time"]));
    let is_among = |dated: &Dated, days: &[&str]| {
        dated.reading.value().is_some_and(|value| days.iter().any(|day| value.to_string().starts_with(day)))
    };
    for dated in &mut dates {
        dated.is_update &= !is_among(dated, &published);
    }
    let patterns: Vec<u64> = dates.iter().map(|dated| page.pattern(dated.span)).collect();
    let in_row = |at: usize| {
        dates
            .iter()
            .zip(&patterns)
            .filter(|(other, pattern)| **pattern == patterns[at] && other.reading != dates[at].reading)
            .count()
            >= 2
    };
    let is_plausible = |at: &usize| {
        let dated = &dates[*at];
        !dated.is_update
            && (dated.distance <= 3
                || ((dated.distance <= NEAR * 3 || dated.is_marked || dated.is_announced) && !in_row(*at)))
    };
    let plausible = || (0..dates.len()).filter(is_plausible);
    let is_sure = |at: &usize| {
        dates[*at].distance <= NEAR && (dates[*at].is_announced || is_among(&dates[*at], &published))
    };
    let chosen = plausible().find(is_sure).or_else(|| plausible().next());
    let mut found = Vec::new();
    for (at, dated) in dates.into_iter().enumerate() {
        let is_chosen = chosen == Some(at);
        // Many pages show the day of the last change, and do not say so.
        let is_last_change =
            is_among(&dated, &modified) && !published.is_empty() && !is_among(&dated, &published);
        // Markup gives the moment in UTC, which may be the day before or after.
        let is_shifted = !is_among(&dated, &published)
            && published
                .iter()
                .any(|day| within_a_day(&dated.reading, &page.reader.read_data(day, field)).is_some());
        let facts: Vec<Fact> = Fact::holding([
            (true, SHAPED),
            (is_chosen && is_shifted && !is_last_change && dated.distance <= NEAR, ECHOED_BY_TITLE),
            (dated.is_marked || dated.is_announced, MARKED),
            (is_chosen && !is_last_change, NEAREST),
            (is_chosen && dated.distance <= NEAR, NEAR_HEADLINE),
            (is_chosen && dated.is_announced, ANNOUNCED),
            (!is_chosen || dated.distance > NEAR * 3, FAR_FROM_HEADLINE),
            (dated.is_update, QUALIFIED),
        ])
        .collect();
        if is_chosen || (found.len() < 3 && dated.distance <= NEAR) {
            found.push(Candidate::new(field.id, dated.reading, dated.source, facts));
        }
    }
    found.extend(in_address(page, field));
    found
}

fn read_line(page: &Page, field: &Field, line: usize, whole: Span, dates: &mut Vec<Dated>) {
    let text = page.text(whole);
    let times: Vec<&Region> =
        page.layout.inside(whole).filter(|region| region.names.split(' ').next() == Some("time")).collect();
    let mut spans: Vec<(Span, Reading, Source)> = Vec::new();
    if text.bytes().filter(u8::is_ascii_digit).count() >= 3 {
        for token in page.reader.scan(text).iter().filter(|token| matches!(token.kind, TokenKind::Date(_))) {
            let span = whole.narrow(token.range.clone());
            let reading = page
                .reader
                .convert(token, text, field)
                .filter(|reading| !matches!(reading, Reading::Invalid(_)));
            spans.extend(reading.map(|reading| (span, reading, span.into())));
        }
    }
    // "3 days ago" and "05/04/22" are spelled out in the element's attribute.
    for time in times {
        if !spans.iter().any(|(span, reading, _)| span.overlaps(time.span) && reading.value().is_some())
            && let Some((reading, source)) = attribute(page, field, time.span)
        {
            let shown = spans.iter_mut().find(|(span, ..)| span.overlaps(time.span));
            match shown.and_then(|shown| Some((within_a_day(&shown.1, &reading)?, shown))) {
                Some((day, shown)) => shown.1 = day.into(),
                None => {
                    spans.retain(|(span, ..)| !span.overlaps(time.span));
                    spans.push((time.span, reading, source));
                }
            }
        }
    }
    spans.sort_by_key(|(span, ..)| *span);
    let mut from = whole.start;
    for (span, reading, source) in spans {
        let before = page.text(Span { start: from.min(span.start), end: span.start });
        let above = page.line_text(line.wrapping_sub(1));
        let lead = if before.len() < 3
            && above.len() < 32
            && !above.contains(|letter: char| letter.is_ascii_digit())
        {
            above
        } else {
            before
        };
        from = span.end;
        let named =
            || page.layout.around(span).take_while(|region| region.span.len() <= span.len() + 48).take(3);
        let is_marked = named().any(|region| page.lexicon.marks[field.id.index()].are_in(&region.names));
        let is_announced = page.lexicon.labels[field.id.index()].is_in(lead);
        let is_credit = named().any(|region| words(page).credit_marks.are_in(&region.names));
        let in_sentence = !is_marked
            && !is_announced
            && text.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count() > 4;
        let distance = page.distance(line);
        // Well above the headline stands today's date.
        let is_in_masthead =
            page.headline.span.is_some_and(|it| page.layout.line_holding(it.start) > line + MOST_ABOVE);
        if in_sentence
            || is_in_masthead
            || is_credit
            || page.in_headline(span)
            || (page.is_aside(span)
                && !(is_marked && distance <= 2 && span.start > page.headline.span.unwrap_or(span).start))
        {
            continue;
        }
        let is_update = words(page).updated.is_in(lead)
            || named().any(|region| words(page).update_marks.are_in(&region.names));
        dates.push(Dated {
            span,
            distance,
            reading,
            source,
            is_marked,
            is_announced: is_announced && !is_update,
            is_update,
        });
    }
}

/// The reading of a date that markup, perhaps in another time zone, bears out.
fn within_a_day(shown: &Reading, stated: &Reading) -> Option<Value> {
    let Some(Value::Date(stated)) = stated.value() else { return None };
    let values = match shown {
        Reading::Ambiguous { values, .. } => &values[..],
        _ => std::slice::from_ref(shown.value()?),
    };
    values
        .iter()
        .find(|value| matches!(value, Value::Date(day) if (*day - *stated).get_days().abs() <= 1))
        .cloned()
}

/// The `datetime` of the `time` element whose text is `span`.
fn attribute(page: &Page, field: &Field, span: Span) -> Option<(Reading, Source)> {
    let part = page.document.parts.first()?;
    let Positions::Offsets { to_source, .. } = &part.positions else { return None };
    let source = page.document.source_of(part)?;
    let end = source.floor_char_boundary(to_source.map(span).start as usize);
    let from = source.floor_char_boundary(end.saturating_sub(2000));
    let tag_start = from + source[from..end].rfind("<time")?;
    let tag = source[tag_start..end].split('>').next()?;
    let start = tag.find("datetime=")? + "datetime=\"".len();
    let value = tag.get(start..)?.split(['"', '\'']).next()?;
    let reading = page.reader.read_data(value, field);
    let place = Place::Source(Span::new(tag_start + start, tag_start + start + value.len()));
    reading.value().is_some().then(|| (reading, page.document.locate_place(0, place).into()))
}

/// `/2024/05/17/` in the page's own address.
fn in_address(page: &Page, field: &Field) -> Option<Candidate> {
    let (address, place) = stated::address(page.document)?;
    let day = address.match_indices("/20").find_map(|(at, _)| {
        let day = address
            .get(at + 1..at + 11)
            .filter(|_| !address[at + 11..].starts_with(|next: char| next.is_ascii_digit()))?;
        let is_day = day.bytes().enumerate().all(|(at, byte)| {
            if at == 4 || at == 7 { matches!(byte, b'/' | b'-') } else { byte.is_ascii_digit() }
        });
        is_day.then(|| day.replace('/', "-"))
    })?;
    let value = page.reader.read_data(&day, field).value()?.clone();
    let facts: Vec<Fact> = Fact::holding([(true, SHAPED), (true, IN_PAGE_ADDRESS)]).collect();
    Some(Candidate::new(field.id, value, page.document.locate_place(0, place), facts))
}
