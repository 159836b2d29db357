//! What the markup around a candidate and the headings over it say of it.

use crate::labels::Search;
use crate::prelude::*;

/// How many regions before a candidate its headings are looked for.
const HEADING_REACH: usize = 200;
const MOST_CONTENTS: usize = 80;
/// In bytes.
const LONGEST_HEADING: usize = 40;

pub(super) fn check(search: &Search, field: &Field, candidate: &mut Candidate) {
    let Some(start) = candidate.first_span().filter(|it| !it.is_empty()).map(|it| it.head(1)) else {
        return;
    };
    candidate.note([
        (search.has_role(start, Role::Struck), STRUCK_OUT),
        (search.is_site_page && search.is_aside(start), OUTSIDE_MAIN_CONTENT),
        (is_among_others(search, field, start), AMONG_OTHER_SUBJECTS),
        (is_in_contents(search, search.line_at(start)), IN_CONTENTS),
        (field.is_party() && is_under_two_parties(search, start), UNDER_TWO_PARTIES),
    ]);
}

/// Under "Bill to Ship to", a line that has lost its columns holds both names.
fn is_under_two_parties(search: &Search, place: Span) -> bool {
    let cell = Some(search.cell_of(place)).filter(|it| search.is_alone(*it));
    let over = cell.and_then(|it| search.over(it, TIGHT)).filter(|it| search.is_alone(*it));
    let parties = Vec::from_iter(over.into_iter().flat_map(|it| search.terms_in(it)).take(3));
    matches!(parties[..], [one, other] if search.gap(one.span, other.span).trim_start_matches(':') == " "
        && one.entry.party(search.vocabulary).zip(other.entry.party(search.vocabulary)).is_some_and(|(one, other)| one != other))
}

/// Whether a line ends in a page's number, as all do from the heading "Contents" on.
fn is_in_contents(search: &Search, line: usize) -> bool {
    let has_page = |line: usize| {
        let mut words = search.line_text(line).rsplit([' ', '\t', '.']);
        words.next().is_some_and(|it| it.len() <= 3 && it.parse::<u16>().is_ok()) && words.next() == Some("")
    };
    let over = (0..=line).rev().take(MOST_CONTENTS).find(|it| !has_page(*it)).filter(|it| *it < line);
    over.is_some_and(|it| search.phrases(ContentsHeadings).is_all_of(search.line_text(it)))
}

pub(crate) fn is_among_others(matcher: &Matcher, field: &Field, place: Span) -> bool {
    headings_over(matcher, place).any(|it| announces_others(matcher, field, it))
}

/// The headings that a place stands under, the nearest first.
fn headings_over(matcher: &Matcher, place: Span) -> impl Iterator<Item = Span> {
    // A heading's reach ends with the margin or the element that holds it and some text.
    let reaches = move |heading: Span| {
        let is_block =
            |it: &&Region| it.role == Role::Margin || it.span.len() > heading.len() + LONGEST_HEADING;
        matcher.around(heading).find(is_block).is_none_or(|block| block.span.contains(place))
    };
    let (regions, mut level) = (&matcher.document.regions, u8::MAX);
    let before = regions[..regions.partition_point(|region| region.span.start <= place.start)].iter().rev();
    let marked = before.take(HEADING_REACH).take_while(|it| it.role != Role::Heading(1)).filter(move |it| {
        let Role::Heading(own) = it.role else { return false };
        let is_over = own < level && reaches(it.span);
        level = if is_over { own } else { level };
        is_over
    });
    let stands_out = |cell: &usize| {
        let (text, is_plain) = (matcher.text(*cell), matcher.document.regions.is_empty());
        matcher.is_bold(*cell)
            || in_capitals(text)
            || is_plain && (!text.contains(' ') || matcher.phrases(OtherPeople).is_all_of(text))
    };
    let plain = matcher.heading_of(matcher.line_mates(matcher.cell_of(place)).start).filter(stands_out);
    let is_unmarked =
        |it: Span| matcher.around(it).all(|it| !matches!(it.role, Role::Heading(_) | Role::Link));
    let plain =
        plain.map(|cell| matcher.span(cell)).filter(|it| it.len() <= LONGEST_HEADING && is_unmarked(*it));
    plain.filter(|it| reaches(*it)).into_iter().chain(marked.map(|it| it.span))
}

/// Whether a heading announces other things or people than the field is about: "Similar jobs", "References".
fn announces_others(matcher: &Matcher, field: &Field, heading: Span) -> bool {
    let text = matcher.slice(heading);
    let says =
        |list| matcher.phrases(list).is_in(text) && !matcher.phrases(list).is_in(&fold_name(&field.path));
    let is_personal =
        matcher.name_words(field).wants_name || field.meaning.shape.is_some_and(Shape::is_party_detail);
    let heads_link = || {
        matcher
            .lines_after(matcher.line_at(heading))
            .take(1)
            .any(|it| matcher.has_role(matcher.line(it), Role::Link))
    };
    says(OtherSubjects)
        || says(OtherSubjectsAside) && (matcher.has_role(heading, Role::Margin) || heads_link())
        || is_personal && says(OtherPeople) && !matcher.shares_word(text, field)
}
