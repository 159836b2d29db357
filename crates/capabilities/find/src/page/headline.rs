//! The headings that may say what the page is about. Every other finder measures from the likeliest.

use fieldwright_core::document::Cell;

use super::title::{LONGEST, PageTitle};
use super::view::{Page, one_line};
use crate::prelude::*;

const SHORTEST: usize = 3;
const MOST_HEADINGS: usize = 400;
const MOST_OFFERED: usize = 6;
/// From this share of letters in common, in hundredths, a heading echoes a title.
const ECHO: usize = 45;
/// So few words that no title repeats name a section.
const SECTION_WORDS: usize = 2;

pub(crate) struct Heading {
    pub span: Span,
    /// Without a kicker, a subtitle or a remark that shares its element.
    core: Span,
    is_first_level: bool,
    echo: usize,
    is_echoed: bool,
    is_link: bool,
    is_aside: bool,
    is_short: bool,
}

/// The first-level headings, and whatever else stands out and echoes the title; the likeliest first.
pub(super) fn find(page: &Page, title: &PageTitle) -> Vec<Heading> {
    let document = page.document;
    let first_level = document.regions_as(Role::Heading(1)).map(|it| it.span);
    let is_lesser = |(region, is_marked): &(&Region, bool)| match region.role {
        Role::Heading(level) => level > 1,
        _ => *is_marked,
    };
    let lesser = page.regions_by(&page.words.title_marks).filter(is_lesser).map(|(region, _)| region.span);
    // Without a first-level heading, any text may have been set large.
    let is_plain = first_level.clone().next().is_none();
    let is_bold = |cell: &&Cell| cell.bold || is_plain && !page.has_role(cell.span, Role::Link);
    let bold = document.cells.iter().filter(is_bold).take(MOST_HEADINGS).map(|cell| cell.span);
    let bold = bold.filter(|span| {
        title.opens_with(document.slice(*span)) || is_plain && title.mostly_is(document.slice(*span))
    });
    let spans = first_level.map(|span| (span, true)).chain(lesser.chain(bold).map(|span| (span, false)));
    let spans = spans.filter(|(span, _)| (SHORTEST..=LONGEST).contains(&span.len()));
    let heading = |(span, is_first_level)| Heading::at(page, title, span, is_first_level);
    let mut headings: Vec<Heading> = spans.take(MOST_HEADINGS).filter_map(heading).collect();
    headings.sort_by_key(|it| {
        (!it.is_echoed, it.is_aside, !it.is_first_level, it.is_short, it.is_link, Reverse(it.echo))
    });
    let mut seen = FxHashSet::default();
    headings.into_iter().filter(|it| seen.insert(it.core)).take(MOST_OFFERED).collect()
}

impl Heading {
    fn at(page: &Page, title: &PageTitle, span: Span, is_first_level: bool) -> Option<Self> {
        let core = core(page, title, span);
        let text = page.slice(core);
        let echo = title.echo(text);
        let is_echoed =
            (echo >= ECHO && (is_first_level || !title.is_section(text))) || title.opens_with(text);
        if !(is_first_level || is_echoed && has_letter(text)) {
            return None;
        }
        let own = || page.close_around(span);
        let is_link = own().any(|region| region.role == Role::Link);
        let is_site = title.is_site(text) || own().any(|region| page.bears(region, SiteMarks));
        let is_unseen = own().any(|region| region.span == span && page.bears(region, UnseenMarks));
        let is_short = count_words(text) <= SECTION_WORDS && echo == 0 && !title.wordings.is_empty();
        let is_aside = is_unseen || page.has_role(span, Role::Margin);
        let heading = Self { span, core, is_first_level, echo, is_echoed, is_link, is_aside, is_short };
        (!is_site || is_echoed && !is_link).then_some(heading)
    }
}

pub(super) fn candidates(page: &Page, field: &Field) -> Vec<Candidate> {
    let likeness = |it: &Heading| (it.is_echoed && it.is_first_level, it.echo);
    let best = page.headings.iter().filter(|it| !it.is_aside).map(likeness).max();
    let wants_name = page.name_words(field).wants_name;
    let has_title = !PageTitle::of(page.document, page.memo).wordings.is_empty();
    let candidate = |heading: &Heading| {
        let is_slogan = has_title && heading.echo == 0 && is_running(page.slice(heading.core));
        let facts = Fact::holding([
            (heading.is_first_level, HEADLINE),
            (!heading.is_first_level, HEADING),
            (heading.is_echoed, ECHOED_BY_TITLE),
            (heading.is_first_level && wants_name && (heading.is_echoed || is_slogan), HEADLINE_FOR_NAME),
            (Some(likeness(heading)) >= best, MOST_LIKE_TITLE),
            (heading.is_short, SHORT_HEADING),
            (heading.is_link, LINKED_HEADING),
            (heading.is_aside, OUTSIDE_MAIN_CONTENT),
        ]);
        let span = without_detail(page, heading.core);
        Candidate::new(field.id, one_line(page.slice(span)), span, facts)
    };
    page.headings.iter().map(candidate).collect()
}

/// "Winter Tides (2007)" and "tidelib 3.2.1" end in what another field asks for, or what has an element of its own.
fn without_detail(page: &Page, heading: Span) -> Span {
    let Some((name, last)) = page.slice(heading).rsplit_once(' ') else { return heading };
    let asks_for = |is: fn(&NameWords) -> bool| page.contract.planned().any(|it| is(page.name_words(it)));
    let is_dated = last.strip_prefix('(').and_then(|it| it.strip_suffix(')')).is_some_and(is_year);
    let is_apart = || page.inside(heading.tail(last.len())).next().is_some();
    let is_release = last.trim_start_matches('v').starts_with(is_digit) && last.contains('.');
    let is_detail = is_dated && (asks_for(|it| it.is_year) || is_apart())
        || is_release && asks_for(|it| it.words.last().is_some_and(|it| it == "version"));
    if is_detail { heading.head(name.len()) } else { heading }
}

/// A heading may hold a kicker, a subtitle or a badge beside the headline.
fn core(page: &Page, title: &PageTitle, whole: Span) -> Span {
    let parts = || page.inside(whole).filter(|part| part.span != whole);
    let mut core = whole;
    for kicker in parts().filter(|it| page.bears(it, KickerMarks) || is_control(it)) {
        if kicker.span.start == core.start && kicker.span.end < core.end {
            core.start = kicker.span.end;
        } else if kicker.span.end == core.end && kicker.span.start > core.start {
            core.end = kicker.span.start;
        }
    }
    let is_most = |part: &Span| core.contains(*part) && part.len() * 2 > core.len();
    let is_title = |span: Span| {
        title.echo(page.slice(span)) == 100 || span.start > core.start && title.opens_with(page.slice(span))
    };
    let named = parts().filter(|part| page.words.title_marks.end(part)).map(|part| part.span);
    let titled = page.lines_in(core).chain(parts().map(|part| part.span));
    let core =
        named.chain(titled.filter(|part| is_title(*part) && !is_title(core))).find(is_most).unwrap_or(core);
    let text = page.slice(core).trim_end();
    let start = text.len() - text.trim_start_matches([' ', '\n', ':']).len();
    // "Winter Tides [Second edition]": the title opens with the name, and lacks the remark.
    let is_name =
        |end: &usize| text.ends_with(']') && title.opens_with(&text[..*end]) && !title.opens_with(text);
    core.narrow(start..text.find(" [").filter(is_name).unwrap_or(text.len()).max(start))
}
