//! Text in an element whose class name or id is the field's own name, or one of its concept's marks.

use fieldwright_core::document::{Region, Role};
use fieldwright_core::vocabulary::Shape;
use fieldwright_core::words::squeeze;
use fieldwright_core::{Candidate, Fact, Field, FieldType, Span, Value};

use super::marks::Marks;
use super::view::{Page, unless_invalid};
use crate::facts::*;

/// In lines from the headline.
const NEAR: u32 = 40;
const LONGEST_VALUE: usize = 100;
const MOST_ELEMENTS: usize = 200;

/// The innermost elements of the page's content that bear one of `marks`.
fn elements(page: &Page, marks: &Marks, longest: usize) -> Vec<Span> {
    let bears_mark = |region: &&Region| region.span.len() <= longest && marks.end(&region.names);
    let is_content = |span: &Span| !page.is_aside(*span) && !page.layout.has_role(*span, Role::Struck);
    let marked = page.document.regions.iter().filter(bears_mark).map(|region| region.span);
    let mut spans: Vec<Span> = marked.filter(is_content).take(MOST_ELEMENTS).collect();
    spans.reverse();
    spans.dedup_by(|outer, inner| outer.contains(*inner));
    spans.reverse();
    spans
}

/// The element's text without a label that opens it.
fn without_label(page: &Page, field: &Field, span: Span) -> Span {
    let text = page.text(span);
    let is_label_end = |end: &usize| {
        field.kind != FieldType::String
            || !text[*end..].starts_with(' ')
            || text[*end..].starts_with("  ")
            || field.meaning.shape.is_some()
    };
    let colon = text.find(':').filter(|at| {
        *at < 32
            && !text[..*at].contains(|letter: char| letter.is_ascii_digit())
            && !text[*at..].starts_with("://")
    });
    let end = colon.or(page.lexicon.labels[field.id.index()].opening(text).filter(is_label_end)).unwrap_or(0);
    let value = text[end..].trim_start_matches([':', '.', '#', ' ', '\n']);
    span.narrow(text.len() - value.len()..text.len())
}

pub(crate) fn scalars(page: &Page, field: &Field) -> Vec<Candidate> {
    let spans = elements(page, &page.lexicon.marks[field.id.index()], LONGEST_VALUE);
    let is_code = matches!(field.meaning.shape, Some(Shape::Identifier | Shape::Gtin));
    let is_value = |span: &Span| {
        let text = page.text(*span);
        let has_look = !is_code
            || (text.contains(|letter: char| letter.is_ascii_digit())
                && !text.split(' ').skip(1).any(|word| word.contains(char::is_lowercase)));
        !text.is_empty()
            && has_look
            && (field.kind != FieldType::String || !(text.contains('\n') || text.contains("  ")))
    };
    let distance = |span: &Span| page.distance(page.layout.line_holding(span.start));
    let mut values: Vec<Span> =
        spans.into_iter().map(|span| without_label(page, field, span)).filter(is_value).collect();
    values.retain(|span| Some(*span) != page.headline.span);
    values.sort_by_key(distance);
    let Some(&first) = values.first() else { return Vec::new() };
    let differs = |other: &&Span| squeeze(page.text(**other)) != squeeze(page.text(first));
    let has_rival = values
        .iter()
        .filter(differs)
        .any(|other| page.pattern(*other) == page.pattern(first) || distance(other) < distance(&first) + 5);
    // Any text at all can bear a common word as its class name, and links and buttons say what they do.
    let is_known = page.contract.concept(field).is_some_and(|concept| !concept.marks.is_empty());
    let is_control = page
        .layout
        .around(first)
        .any(|region| region.role == Role::Link || region.names.starts_with("button"));
    let facts: Vec<Fact> = Fact::holding([
        (true, MARKED),
        (is_code || field.kind != FieldType::String, SHAPED),
        (!has_rival, NEAREST),
        (
            distance(&first) <= NEAR && (is_known || (distance(&first) <= NEAR / 3 && !is_control)),
            NEAR_HEADLINE,
        ),
        (distance(&first) > NEAR, FAR_FROM_HEADLINE),
    ])
    .collect();
    unless_invalid(field, page.reader.read(page.text(first), field), first, facts).into_iter().collect()
}

/// Elements that are each named for one item, else the lines of one that is named for the list.
pub(crate) fn list(page: &Page, field: &Field) -> Vec<Candidate> {
    let Some(item) = page.contract.item(field) else { return Vec::new() };
    let marks = &page.lexicon.marks[field.id.index()];
    let singular: Vec<String> =
        marks.iter().filter_map(|mark| mark.strip_suffix('s')).map(str::to_owned).collect();
    let lines_of = |span: Span| {
        let lines =
            &page.document.lines[page.layout.line_holding(span.start)..=page.layout.line_holding(span.end)];
        lines.iter().map(|line| line.span).filter(move |line| span.contains(*line))
    };
    let is_heading = |line: &Span| {
        let text = page.text(*line);
        text.ends_with(':')
            || page.lexicon.labels[field.id.index()].opening(text) == Some(text.len())
            || page
                .layout
                .around(*line)
                .any(|region| matches!(region.role, Role::Heading(_)) || region.names.starts_with("button"))
    };
    // An item's name may be marked again within the item, so the outermost element counts.
    let singular = Marks::new(&singular);
    let outermost = |span: Span| {
        let marked = page.layout.close_around(span).filter(|region| singular.end(&region.names));
        marked
            .take_while(|region| !page.text(region.span).contains('\n'))
            .last()
            .map_or(span, |region| region.span)
    };
    let mut items: Vec<Span> = elements(page, &singular, 1_000).into_iter().map(outermost).collect();
    items.dedup();
    if items.len() < 2 {
        items = elements(page, marks, 10_000).into_iter().flat_map(lines_of).collect();
    }
    items.retain(|line| !is_heading(line));
    let is_marked = items.len() >= 2;
    if !is_marked {
        items = under_heading(page, field);
    }
    if items.len() < 2 {
        return Vec::new();
    }
    let facts: Vec<Fact> =
        Fact::holding([(is_marked, MARKED), (!is_marked, ANNOUNCED), (true, SHAPED), (true, NEAREST)])
            .collect();
    let one_line = |span: Span| Value::Text(page.text(span).split_whitespace().collect::<Vec<_>>().join(" "));
    let parts =
        items.into_iter().map(|span| Candidate::new(item.id, one_line(span), span, facts.clone())).collect();
    vec![Candidate::of_parts(field.id, parts, facts)]
}

/// The items of the `ul` or `ol` that follows a line which holds the field's label and nothing else.
fn under_heading(page: &Page, field: &Field) -> Vec<Span> {
    let is_label = |line: Span| {
        let text = page.text(line).trim_end_matches(':');
        text.len() < 40
            && page.lexicon.labels[field.id.index()].opening(text) == Some(text.len())
            && !page.is_aside(line)
    };
    let is_item = |region: &&Region| region.names.split(' ').next() == Some("li");
    let item_at = |line: usize| page.layout.around(page.document.lines.get(line)?.span).find(is_item);
    let mut labels = (0..page.document.lines.len())
        .filter(|line| is_label(page.document.lines[*line].span) && item_at(*line).is_none());
    let items = labels.find_map(|label| {
        let first = (label + 1..label + 4).find_map(item_at)?;
        let next = |item: &&Region| {
            item_at(page.layout.line_holding(item.span.end) + 1).filter(|next| next.parent == item.parent)
        };
        Some(std::iter::successors(Some(first), next).map(|item| item.span).collect())
    });
    items.unwrap_or_default()
}
