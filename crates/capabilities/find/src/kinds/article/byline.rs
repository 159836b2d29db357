//! The authors' names: after "by", before "(Author)", or in an element that is named for them.

use super::facts::*;
use crate::labels::Search;
use crate::page::sightings::{Spread, place};
use crate::page::view::{Page, one_line};
use crate::page::{marked, stated};
use crate::prelude::*;

const SPREAD: Spread = Spread { beside: 16, near: 16, far: 48, row: 2 };
/// So near the headline, a single word is a name, and a shop names the author and no reviewer.
const CLOSE: u32 = 8;
const TITLE_LINES: usize = 3;
const MOST_BYLINES: usize = 12;
const MOST_NAME_WORDS: usize = 6;
/// A "by" after more words in lower case is part of a sentence.
const MOST_WORDS_BEFORE: usize = 3;
/// In bytes.
const LONGEST_USER_NAME: usize = 32;

pub(crate) fn candidates(page: &Page, field: &Field) -> Vec<Candidate> {
    if let Some(list) = marked::list(page, field) {
        return vec![list];
    }
    let lines = page.nearby_lines().into_iter().filter(|line| line.len() <= SMALL_ELEMENT);
    place(page, &SPREAD, lines.filter_map(|line| in_line(page, field, line)).take(MOST_BYLINES).collect())
}

/// A text that is no web page has its byline under its title.
pub(crate) fn under_title(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    if search.is_html()
        || search.line_count() == 0
        || !found.is_empty()
        || !(super::BYLINE.applies)(search.contract, field)
    {
        return;
    }
    let is_byline = |line: &Span| {
        let text = search.slice(*line);
        opens_upper(text)
            && line.len() <= SMALL_ELEMENT
            && after_byline_word(search.vocabulary, text).is_some()
    };
    let Some(line) = search.lines_after(0).take(TITLE_LINES).map(|it| search.line(it)).find(is_byline) else {
        return;
    };
    // "By Recorded Delivery" stands under no heading, and "By Region" over no running text.
    let is_headed = search.document.regions_as(Role::Heading(1)).any(|it| it.span < line);
    let opens_text =
        search.lines_after(search.line_at(line)).take(2).any(|it| is_running(search.line_text(it)));
    if !is_headed || !opens_text {
        return;
    }
    let byline = in_line(&Page::new(search.document, &search.context, |_| false), field, line);
    let is_full_name = |it: &Candidate| {
        it.first_span()
            .is_some_and(|name| search.slice(name).contains(' ') && !in_capitals(search.slice(line)))
    };
    found.extend(byline.filter(is_full_name));
    found.iter_mut().for_each(|it| it.facts.push(NEAR_HEADLINE));
}

fn in_line(page: &Page, field: &Field, line: Span) -> Option<Candidate> {
    let (marks, distance) = (page.marks(field), page.distance_of(line));
    let follows_by =
        page.label_apart(line).is_some_and(|it| page.phrases(BylineWords).is_all_of(page.slice(it)));
    let announced =
        after_by(page, line).or((follows_by || has_role(page, field, line)).then_some(line.start));
    let marked = || page.close_around(line).chain(page.inside(line)).filter(|it| marks.are_in(it));
    let inner = || marked().map(|region| region.span.start).find(|start| *start >= line.start);
    let start = announced.or_else(inner).or_else(|| marked().next().map(|_| line.start))?;
    let names = authors_in(page, field, Span { start, end: line.end });
    let span = Span { start: names.first()?.start, end: names.last()?.end };
    let joined = names.iter().map(|name| page.slice(*name)).collect::<Vec<_>>().join(", ");
    let is_marked = page.close_around(span).any(|region| marks.are_in(region));
    let is_credit = page.close_around(span).any(|region| page.bears(region, CreditMarks));
    if is_credit || !page.may_be_detail(span, is_marked) {
        return None;
    }
    let stated = stated::texts(page.document, &["author", "article:author"]);
    let is_likely = distance <= CLOSE || stated.into_iter().any(|name| squeeze(name) == squeeze(&joined));
    let rest = page.between(span.end, line.end);
    let has_next =
        page.document.lines.get(page.line_at(span) + 1).is_some_and(|it| page.is_definition(it.span));
    let is_inverted = is_inverted_name(page.between(span.start, line.end));
    // "A B, C D and E F" may be three authors, or one with two posts.
    let has_and = |it: &str| it.split(' ').any(|word| word == "&" || page.is_and(word));
    let may_list = rest.starts_with(';') || rest.starts_with(',') && has_and(first_value(rest));
    let may_list = may_list && !page.phrases(Offices).is_in(rest);
    let goes_on =
        is_inverted || field.is_list() && (has_next || may_list || page.phrases(LinkPrompts).opens(rest));
    // "By Christmas Eve the water had gone."
    let is_sentence = opens_lower(rest.trim_start()) && rest.ends_with('.') && !has_digit(rest);
    let facts = [
        (is_likely || joined.contains(' '), SHAPED),
        (is_marked, MARKED),
        (goes_on, LIST_GOES_ON),
        (announced.is_some() && !is_sentence, ANNOUNCED),
        (is_sentence && !is_marked, Fact::IN_SENTENCE),
        (!is_likely && (page.is_for_sale)(page), NAME_AMONG_OFFERS),
    ];
    let part = |item: &Field, name| Candidate::new(item.id, one_line(page.slice(name)), name, Vec::new());
    let reading = match page.contract.item(field) {
        Some(item) => Reading::Parts(names.into_iter().map(|name| part(item, name)).collect()),
        None => Value::Text(joined).into(),
    };
    Some(Candidate::new(field.id, reading, span, Fact::holding(facts)))
}

/// Where the name starts, if a word such as "by" opens the line or follows a date or a separator.
fn after_by(page: &Page, line: Span) -> Option<u32> {
    let text = page.slice(line);
    let is_break = |it: char| is_digit(it) || "/, ".contains(it) || is_separator(it.encode_utf8(&mut [0; 4]));
    let breaks = text.match_indices(' ').map(|(at, _)| at).filter(|at| text[..*at].ends_with(is_break));
    [0].into_iter().chain(breaks).find_map(|start| {
        let (before, rest) = text.split_at(start);
        let name = after_byline_word(page.vocabulary, rest)
            .filter(|_| count_small_words(before) <= MOST_WORDS_BEFORE)?;
        Some(line.end - name.len() as u32)
    })
}

/// Whether the first bracket of `span` holds the field's label: "Ada Byron (Author)".
fn has_role(page: &Page, field: &Field, span: Span) -> bool {
    let bracket = page.slice(span).find('(').zip(page.slice(span).find(')'));
    bracket.is_some_and(|(start, end)| start < end && page.has_label(field, span.narrow(start..end)))
}

/// The names that open `span`. Unlike a label's list, a byline goes on with job titles, so it is read name by name.
fn authors_in(page: &Page, field: &Field, span: Span) -> Vec<Span> {
    let is_link = |name: Span| page.tight_around(name, 0).any(|region| region.role == Role::Link);
    let next = |&last: &Span| {
        let (rest, text) = (span.from(last.end), page.between(last.end, span.end));
        let has_roles = text.starts_with(" (") && has_role(page, field, rest);
        let text = text.split_once(')').filter(|_| has_roles).map_or(text, |(_, after)| after);
        let after_comma = text.trim_start_matches([',', ' ']);
        let degree = after_comma.split_once(' ').filter(|it| is_title_after_name(page.vocabulary, it.0));
        let after_comma = degree.map_or(after_comma, |(_, rest)| rest);
        let and = page.phrases(AndWords).opening(after_comma).filter(|end| *end > 1);
        let joined = after_comma.strip_prefix('&').or(and.map(|end| &after_comma[end..]));
        let rest = span.tail(joined.unwrap_or(after_comma).len());
        let name = first_name(page, rest).filter(|it| page.slice(*it).contains(' '))?;
        // After a comma alone there mostly stands a job title, unless both are links.
        let is_listed = joined.is_some() || text.starts_with(',') && is_link(last) && is_link(name);
        (if has_roles { has_role(page, field, rest) } else { is_listed }).then_some(name)
    };
    successors(first_name(page, span), next).collect()
}

/// The name that opens `span`: a person's or a newsroom's, or a user's that is a link of its own.
fn first_name(page: &Page, span: Span) -> Option<Span> {
    let span = span.skip(page.slice(span).find(char::is_alphanumeric)?);
    let (not_names, by) = (page.phrases(NotBylines), page.phrases(BylineWords));
    let elements = || page.inside(span).filter(|region| region.span.start == span.start);
    let link = elements().find(|region| region.role == Role::Link).map(|link| link.span);
    let element = elements().map(|region| region.span).filter(|it| page.slice(*it).contains(' ')).last();
    let own = link.or(element).unwrap_or(span);
    let text = page.slice(own).split("  ").next()?;
    let is_user = link.is_some() && own.len() <= LONGEST_USER_NAME && text.split(' ').nth(2).is_none();
    let text = page.split_names(own.head(text.len())).map_or(text, |(first, _)| page.slice(first));
    // A month's name starts with a capital too.
    let date =
        page.reader.scan(text).iter().find(|token| token.range.len() > 1).map(|token| token.range.start);
    let is_label = |text: &str| not_names.opens(text) || by.opens(text);
    let is_plain = date.is_none() && !text.contains([',', '@', '(']);
    if is_user && is_plain && !is_label(text) && !not_names.is_in(text) {
        return Some(own);
    }
    let prose = Prose::of_stretch(page.document, &page.context, own.head(date.unwrap_or(text.len())));
    let name = name_at(&prose, 0)?;
    // "Ada Byron of Coastline News" ends before its particle, and "Bank of Leeds" does not.
    let is_other = |at: &usize| {
        let follows_full_name = *at > name.words.start + 1;
        not_names.opens(&prose.text[prose.words.range(*at).start..])
            && (follows_full_name || !prose.is(*at, NameParticles))
    };
    let own = name.words.start..name.words.clone().find(is_other).unwrap_or(name.words.end);
    let bytes = || if own == name.words { name.bytes.clone() } else { prose.bytes(&own) };
    let span = (1..=MOST_NAME_WORDS).contains(&own.len()).then(|| prose.span(&bytes()))?;
    (span.len() > 1 && !prose.gap(own.end).starts_with(':') && !by.is_all_of(page.slice(span)))
        .then_some(span)
}
