//! The author's name: after "by" near the headline, or in an element that is named for it.

use fieldwright_analysis::layout::SMALL_ELEMENT;
use fieldwright_core::document::Role;
use fieldwright_core::words::squeeze;
use fieldwright_core::{Candidate, Fact, Field, Span, Value};

use super::facts::*;
use super::words;
use crate::facts::*;
use crate::page::stated;
use crate::page::view::Page;

/// Distances from the headline, in lines.
const NEAR: u32 = 16;
const REACH: u32 = 250;
const MOST_BYLINES: usize = 12;
const MOST_WORDS: usize = 5;

struct Byline {
    span: Span,
    names: String,
    distance: u32,
    is_marked: bool,
    is_announced: bool,
}

pub(crate) fn candidates(page: &Page, field: &Field) -> Vec<Candidate> {
    let mut bylines: Vec<Byline> = Vec::new();
    for line in page.lines_within(REACH) {
        if bylines.len() < MOST_BYLINES && page.line_text(line).len() <= SMALL_ELEMENT {
            bylines.extend(read_line(page, field, line));
        }
    }
    let stated: Vec<String> =
        stated::texts(page.document, &["author", "article:author"]).into_iter().map(squeeze).collect();
    let is_stated = |byline: &Byline| stated.contains(&squeeze(&byline.names));
    let patterns: Vec<u64> = bylines.iter().map(|byline| page.pattern(byline.span)).collect();
    let in_row = |at: usize| {
        bylines
            .iter()
            .zip(&patterns)
            .any(|(other, pattern)| *pattern == patterns[at] && other.names != bylines[at].names)
    };
    let plausible = || (0..bylines.len()).filter(|at| bylines[*at].distance <= NEAR || !in_row(*at));
    let is_sure =
        |at: &usize| is_stated(&bylines[*at]) || (bylines[*at].is_announced && bylines[*at].distance <= NEAR);
    let Some(chosen) = plausible().find(is_sure).or_else(|| plausible().next()) else { return Vec::new() };
    let byline = &bylines[chosen];
    let facts: Vec<Fact> = Fact::holding([
        (byline.names.contains(' ') || byline.distance <= NEAR / 2 || is_stated(byline), SHAPED),
        (byline.is_marked, MARKED),
        (byline.is_announced, ANNOUNCED),
        (true, NEAREST),
        (byline.distance <= NEAR, NEAR_HEADLINE),
        // On a shop's page, names far down are those of reviewers.
        (byline.distance > NEAR * 3, FAR_FROM_HEADLINE),
        (byline.distance > NEAR / 2 && !is_stated(byline) && (page.is_for_sale)(page), QUALIFIED),
    ])
    .collect();
    vec![Candidate::new(field.id, Value::Text(byline.names.clone()), byline.span, facts)]
}

fn read_line(page: &Page, field: &Field, line: usize) -> Option<Byline> {
    let (lexicon, whole) = (words(page), page.document.lines[line].span);
    let text = page.text(whole);
    let marks = &page.lexicon.marks[field.id.index()];
    let distance = page.distance(line);
    let above = page.line_text(line.wrapping_sub(1));
    let follows_by = above.len() < 24 && lexicon.by.is_all_of(above);
    let announced = after_by(page, text).or(follows_by.then_some(0));
    let marked = || {
        let inner = page
            .layout
            .inside(whole)
            .filter(|region| marks.are_in(&region.names))
            .map(|region| region.span.start);
        inner.min().or_else(|| {
            page.layout.close_around(whole).any(|region| marks.are_in(&region.names)).then_some(whole.start)
        })
    };
    let start = announced.map(|at| whole.start + at as u32).or_else(marked)?;
    let rest = page.text(Span { start, end: whole.end });
    let start = whole.end - rest.trim_start_matches(|first: char| !first.is_alphanumeric()).len() as u32;
    let (span, names) = names_at(page, Span { start, end: whole.end })?;
    let around = || page.layout.close_around(span);
    let is_marked = around().any(|region| marks.are_in(&region.names));
    let is_credit = around().any(|region| lexicon.credit_marks.are_in(&region.names));
    let is_aside = page.is_aside(span)
        && !(is_marked && distance <= 2 && page.headline.span.is_some_and(|it| it.start < span.start));
    // Far from the headline, "By Monday we" opens a sentence and "Von A bis Z" a teaser.
    let is_whole = whole.end - span.end < 2
        || page.text(Span { start: span.end, end: whole.end }).starts_with([',', '/']);
    let is_heading = around().any(|region| matches!(region.role, Role::Heading(_)));
    let is_doubtful = !is_marked && distance > NEAR && (!is_whole || is_heading || !names.contains(' '));
    let is_announced = announced.is_some();
    (!is_credit && !is_aside && !is_doubtful && !page.in_headline(span)).then_some(Byline {
        span,
        names,
        distance,
        is_marked,
        is_announced,
    })
}

/// Where the name starts, if a word such as "by" opens the line or follows a date or a separator.
fn after_by(page: &Page, text: &str) -> Option<usize> {
    let is_break = |letter: char| letter.is_ascii_digit() || "|•·/–—-,".contains(letter);
    let breaks = text
        .match_indices(is_break)
        .map(|(at, sign)| at + sign.len())
        .filter(|at| text[*at..].starts_with(' '));
    let cells = text.match_indices("  ").map(|(at, _)| at);
    [0].into_iter().chain(breaks).chain(cells).take(12).find_map(|start| {
        let rest = &text[start..];
        let end =
            words(page).by.opening(rest).filter(|_| rest.trim_start().starts_with(char::is_alphabetic))?;
        let is_sentence =
            text[..start].split(' ').filter(|word| word.starts_with(char::is_lowercase)).count() > 3;
        (rest[end..].starts_with([' ', ':']) && !is_sentence).then_some(start + end)
    })
}

/// The names that open `span`, several joined by commas.
fn names_at(page: &Page, span: Span) -> Option<(Span, String)> {
    let mut last = name_at(page, span)?;
    let mut names = page.text(last).to_owned();
    loop {
        let rest = page.text(Span { start: last.end, end: span.end });
        let after_comma = rest.trim_start_matches([',', ' ']);
        let joiner = after_comma
            .strip_prefix('&')
            .or_else(|| Some(&after_comma[words(page).and.opening(after_comma)?..]));
        let start = span.end - joiner.unwrap_or(after_comma).trim_start().len() as u32;
        let next = name_at(page, Span { start, end: span.end }).filter(|next| page.text(*next).contains(' '));
        // After a comma alone there mostly stands a job title, unless both are links.
        let is_link = |name: Span| {
            page.layout.around(name).take_while(|it| it.span == name).any(|it| it.role == Role::Link)
        };
        let is_author =
            |next: &Span| joiner.is_some() || (rest.starts_with(',') && is_link(last) && is_link(*next));
        let Some(next) = next.filter(is_author) else {
            return Some((Span { start: span.start, end: last.end }, names));
        };
        names.extend([", ", page.text(next)]);
        last = next;
    }
}

/// Capitalised words with the particles between them, or a user's name that is an element of its own.
fn name_at(page: &Page, span: Span) -> Option<Span> {
    let elements = || {
        page.layout.inside(span).filter(|region| region.span.start == span.start).map(|region| region.span)
    };
    let link =
        page.layout.inside(span).find(|region| region.span.start == span.start && region.role == Role::Link);
    let element =
        link.map(|link| link.span).or_else(|| elements().filter(|element| element.len() > 2).last());
    let text = page.text(link.map_or(span, |link| link.span));
    let text = text.split("  ").next().unwrap_or(text);
    let (mut at, mut end, mut count) = (0, 0, 0);
    for word in text.split(' ') {
        let name = word.trim_end_matches([',', ';', ':', '|', '/', ')']);
        let is_capital = name.starts_with(|first: char| first.is_alphabetic() && !first.is_lowercase());
        let is_particle = count > 0 && words(page).name_particles.opening(name) == Some(name.len());
        let starts_element = count > 1 && element.is_some_and(|element| element.len() < at);
        if (!is_capital && !is_particle)
            || starts_element
            || name.contains(|letter: char| letter.is_ascii_digit())
            || words(page).not_names.opening(&text[at..]).is_some()
        {
            break;
        }
        if is_capital {
            (end, count) = (at + name.len(), count + 1);
        }
        at += word.len() + 1;
        if name.len() < word.len() {
            break;
        }
    }
    if let Some(own) = element.filter(|own| link.is_some() && own.len() > end && own.len() <= 32) {
        let text = page.text(own);
        let is_user = text.split(' ').count() <= 2
            && !text.contains([',', '@', '('])
            && text.starts_with(char::is_alphabetic);
        let is_date = page.reader.scan(text).iter().any(|token| token.range.len() > 1);
        if is_user && !is_date && !words(page).not_names.is_in(text) && words(page).by.opening(text).is_none()
        {
            return Some(own);
        }
    }
    // A month's name starts with a capital too.
    let date_start =
        page.reader.scan(text).first().map(|token| token.range.start).filter(|start| *start < end);
    let name = text[..date_start.unwrap_or(end)].trim_end();
    let is_label = text[name.len()..].starts_with(':') || words(page).by.opening(name) == Some(name.len());
    (name.len() > 1 && count <= MOST_WORDS && !is_label).then(|| span.narrow(0..name.len()))
}
