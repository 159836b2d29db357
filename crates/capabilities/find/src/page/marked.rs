//! Text in an element whose class name or id is the field's own name, or one of its concept's marks.

use super::marks::Marks;
use super::sightings::{Spread, place};
use super::view::{Page, one_line};
use crate::prelude::*;

/// For a field whose marks the vocabulary knows. Any text at all can bear another common word as its class name.
const KNOWN: Spread = Spread { beside: 0, near: 40, far: 40, row: 2 };
const UNKNOWN: Spread = Spread { near: 13, ..KNOWN };
/// In bytes.
const LONGEST_VALUE: usize = 100;
const LONGEST_ITEM: usize = 1_000;
const LONGEST_LIST: usize = 10_000;
const MOST_ELEMENTS: usize = 200;
const FEWEST_ITEMS: usize = 2;

/// The innermost elements of the page's content that bear one of `marks`.
fn elements(page: &Page, marks: &Marks, longest: usize) -> Vec<Span> {
    let bears_mark = |(region, is_marked): &(&Region, bool)| *is_marked && region.span.len() <= longest;
    let is_content = |span: &Span| !page.is_aside(*span) && !page.has_role(*span, Role::Struck);
    let marked = page.regions_by(marks).filter(bears_mark).map(|(region, _)| region.span);
    let mut spans: Vec<Span> = marked.filter(is_content).take(MOST_ELEMENTS).collect();
    spans.reverse();
    spans.dedup_by(|outer, inner| outer.contains(*inner));
    spans.reverse();
    spans
}

pub(crate) fn scalars(page: &Page, field: &Field) -> Vec<Candidate> {
    let is_code = field.is_code();
    let is_known = page.contract.concept(field).is_some_and(|concept| !concept.marks.is_empty());
    let sighting = |element: Span| {
        let span = without_date_line(page, field, page.after_label(element, field));
        let (text, is_typed) = (page.slice(span), !field.is_string());
        let is_one_cell = !text.contains('\n') && !text.contains("  ");
        let has_look = (!is_code || is_all_code(&page.reader, text)) && (is_typed || is_one_cell);
        let is_control = page.around(span).any(|it| it.role == Role::Link || is_control(it));
        let is_free_text = !is_known && !is_typed;
        let facts = [
            (true, MARKED),
            (is_code || is_typed, SHAPED),
            (is_control && !is_known, IN_CONTROL),
            (is_free_text && page.has_label(field, span), LOOKS_LIKE_LABEL),
        ];
        let reading = (has_look && Some(span) != page.headline).then(|| page.reader.read(text, field))?;
        (!reading.is_invalid()).then(|| Candidate::new(field.id, reading, span, Fact::holding(facts)))
    };
    let found = elements(page, page.marks(field), LONGEST_VALUE).into_iter().filter_map(sighting);
    place(page, if is_known { &KNOWN } else { &UNKNOWN }, found.collect())
}

/// An element named for a text may have a date on a second line: a venue, and the day of the concert.
fn without_date_line(page: &Page, field: &Field, span: Span) -> Span {
    let is_date =
        |text: &str| page.reader.scan(text).iter().any(|it| it.is_date() && it.range.len() == text.len());
    let lines = page.slice(span).split_once('\n').filter(|(_, rest)| field.is_string() && is_date(rest));
    lines.map_or(span, |(first, _)| span.head(first.len()))
}

/// Of a row such as "Ada Quill   as the Captain", the item is the link in its first cell.
fn opening_link(page: &Page, line: Span) -> Span {
    let first = page.span(page.cell_of(line));
    if page.has_role(first, Role::Link) && first.start == line.start { first } else { line }
}

/// Elements that are each named for one item, else the lines of one that is named for the list.
pub(crate) fn list(page: &Page, field: &Field) -> Option<Candidate> {
    let item = page.contract.item(field)?;
    let singular = page.marks(field).of_one();
    // An item's name may be marked again within the item, so the outermost element counts.
    let outermost = |span: Span| {
        let marked = page.close_around(span).filter(|region| singular.end(region));
        let spans = marked.map(|region| region.span);
        spans.take_while(|it| !page.slice(*it).contains('\n')).last().unwrap_or(span)
    };
    let mut items: Vec<Span> = elements(page, &singular, LONGEST_ITEM).into_iter().map(outermost).collect();
    items.dedup();
    if items.len() < FEWEST_ITEMS {
        let lists = elements(page, page.marks(field), LONGEST_LIST);
        items =
            lists.into_iter().flat_map(|list| page.lines_in(list)).map(|it| opening_link(page, it)).collect();
    }
    let heads = |it: &Region| it.is_heading() || is_control(it);
    items.retain(|line| !page.after_label(*line, field).is_empty() && !page.around(*line).any(heads));
    let part = |span: &Span| Candidate::new(item.id, one_line(page.slice(*span)), *span, Vec::new());
    let list =
        Candidate::of_parts(field.id, items.iter().map(part).collect(), vec![MARKED, LIST_OF_ELEMENTS]);
    (items.len() >= FEWEST_ITEMS).then_some(list)
}
