//! A site's page holds menus, controls and tables of other things, whose words look like labels and values.

use super::is_inexact;
use crate::labels::Search;
use crate::labels::beside::is_clear;
use crate::prelude::*;

/// A table with more columns lists figures of many things or times, even if it has one row.
const MOST_COLUMNS: usize = 8;

pub(crate) fn check(search: &Search, field: &Field, found: &mut [Candidate]) {
    if !is_typed(field) && search.is_html() {
        for candidate in found.iter_mut().filter(|it| it.evidence.len() == 1) {
            let own = candidate.first_span().map(|it| before_prompt(search, it));
            if let Some(own) = own.filter(|it| Some(*it) != candidate.first_span()) {
                *candidate = search.propose(field, own, candidate.facts.clone());
            }
        }
    }
    if !search.is_site_page {
        return;
    }
    if !is_typed(field) {
        mark_restatements(found);
    }
    // A block that opens with a link is a teaser, where the page has stated its own value before.
    let first = found
        .iter()
        .filter(|it| !it.has(IN_MENU))
        .filter_map(Candidate::first_span)
        .filter(|it| !search.is_aside(*it) && !is_in_teaser(search, *it))
        .min();
    for candidate in found.iter_mut() {
        let Some(span) = candidate.first_span() else { continue };
        let link = search.around(span).find(|region| region.role == Role::Link);
        let is_control =
            link.is_some_and(|it| is_prompt(search, it.span)) || search.around(span).any(is_control);
        candidate.note([
            (true, LABEL_ON_PAGE),
            (is_control, IN_CONTROL),
            (first.is_some_and(|first| first < span) && is_in_teaser(search, span), IN_TEASER),
            (search.name_words(field).wants_name && is_running(search.slice(span)), NOT_SHAPED_LIKE_NAME),
        ]);
    }
}

/// Whether a value stands a line or two under a link that has a line to itself, and is not one itself.
fn is_in_teaser(search: &Search, value: Span) -> bool {
    let is_link = |span: Span| search.has_role(span, Role::Link);
    let mut over = search.lines_before(search.line_at(value)).take(2).map(|line| search.line(line));
    !is_link(value) && over.any(|it| is_link(it) && !opens_lower(search.slice(it)) && !is_prompt(search, it))
}

/// Says what on a site's page makes a candidate's label a mere word.
pub(crate) fn check_label(search: &Search, field: &Field, label: &Caption, candidate: &mut Candidate) {
    let Some(span) = candidate.first_span().filter(|_| search.is_site_page) else { return };
    let (cell, is_below) = (search.cell_of(span), candidate.has(BELOW_LABEL));
    let is_guessed = candidate.has(PARTIAL_LABEL) || is_below && candidate.has(DESCRIBED_LABEL);
    candidate.note([
        (is_below && search.line_mates(label.cell).len() > MOST_COLUMNS, IN_WIDE_TABLE),
        (is_below && ends_line(search, label, cell, candidate), UNDER_MERE_LINE),
        (is_menu(search, field, label, cell), IN_MENU),
        (is_guessed && !has_own_words(search, field, label), LABEL_IN_OTHER_WORDS),
    ]);
}

/// Whether a label with no colon only ends a phrase or a row: "2019 Best Team", "Find your location".
fn ends_line(search: &Search, label: &Caption, value: usize, candidate: &Candidate) -> bool {
    let ends_row = search.previous_in_line(label.cell).is_some() && search.previous_in_line(value).is_none();
    !label.has_colon && (!label.opens_cell || ends_row || is_inexact(candidate))
}

/// Whether the label is a plain link like its neighbour, or heads a column of links where one value is wanted.
fn is_menu(search: &Search, field: &Field, label: &Caption, value: usize) -> bool {
    let is_link =
        |cell: usize| search.document.cells.get(cell).is_some_and(|it| search.has_role(it.span, Role::Link));
    let is_entry = is_link(label.cell) && !search.is_heading(label.cell);
    let is_over = label.line < search.line_of(value);
    let heads_links = is_over
        && !field.is_list()
        && is_link(value)
        && is_link(value + 1)
        && search.next_in_line(value).is_none();
    !label.has_colon && (heads_links || (is_entry && (is_over || is_link(value) || search.is_heading(value))))
}

/// Whether a label has a word of the field's name, or several of its description. Among a page's hundreds of
/// labels, some synonym is always found: "Product" for `material`.
fn has_own_words(search: &Search, field: &Field, label: &Caption) -> bool {
    let cover = search.cover(label.span, field);
    let is_spelt = |word: &str| field.meaning.words.iter().any(|own| stem(own) == stem(word));
    // In "Length of the warranty", the topic is only one side of what is named.
    let repeats_name = || {
        field
            .description
            .as_deref()
            .is_some_and(|it| search.senses.shared(&Words::of(it), field.id).spelt != 0)
    };
    let is_topic = cover.has_topic && !repeats_name() && is_spelt(last_word(&fold(search.slice(label.span))));
    cover.spelt | cover.typed != 0 || cover.described > 1 || is_topic || search.judge(label, field).is_some()
}

/// Whether a link only asks to be followed: "See all", "Map".
pub(crate) fn is_prompt(search: &Search, link: Span) -> bool {
    let words = Words::of(search.slice(link));
    let prompt = search.phrases(LinkPrompts).at(&words, 0);
    words.is_empty() || prompt.is_some_and(|(end, _)| end > 1 || end == words.len())
}

/// A text up to a later link in it that prompts, "More programs", or that is a remark: "3.2.1 (older versions)".
pub(crate) fn before_prompt(search: &Search, span: Span) -> Span {
    let mut links = search.inside(span).filter(|it| it.role == Role::Link && it.span.start > span.start);
    let is_remark = |link: Span| {
        search.lead_of(link).ends_with(" (") && search.tail_of(link) == ")" && opens_lower(search.slice(link))
    };
    let leads_on = |link: Span| {
        link.end == span.end
            && search.phrases(LinkPrompts).opens(search.slice(link))
            && !search.slice(link).split(' ').skip(1).any(opens_upper)
            && search.lead_of(link).trim_end().ends_with(char::is_alphanumeric)
    };
    let is_footnote = |link: Span| {
        link.end == span.end && search.slice(link).starts_with('[') && search.slice(link).ends_with(']')
    };
    let follows_blank = |link: Span| search.vocabulary.is_placeholder(search.between(span.start, link.start));
    let is_apart = |link: Span| {
        is_prompt(search, link)
            || leads_on(link)
            || is_remark(link)
            || is_footnote(link)
            || follows_blank(link)
    };
    let prompt = links.find(|link| is_apart(link.span));
    prompt.map_or(span, |prompt| search.trimmed(span.to(prompt.span.start), "([,-–»"))
}

/// "Oak Press" in a summary and "Oak Press, Inc" in the details below are no rivals.
fn mark_restatements(found: &mut [Candidate]) {
    let text = |candidate: &Candidate| candidate.text().filter(|_| is_clear(candidate)).map(fold);
    let mut texts = found.iter_mut().filter_map(|candidate| Some((text(candidate)?, candidate)));
    let Some((first, _)) = texts.next() else { return };
    for (later, candidate) in texts {
        let goes_on = |long: &str, short: &str| long.starts_with(&format!("{short} "));
        candidate.note([(goes_on(&later, &first) || goes_on(&first, &later), RESTATES_EARLIER)]);
    }
}
