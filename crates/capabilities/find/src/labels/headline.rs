//! The title of a document that is no web page: its first heading, or the lines in its largest type.

use super::Search;
use crate::prelude::*;

/// A title stands within so many lines of the top, and has at most so many.
const HEAD_LINES: usize = 12;
const MOST_LINES: usize = 3;
/// Type is large from so many times the usual height.
const LARGE: f32 = 1.25;
/// In words.
const LONGEST_KIND: usize = 2;

pub(super) fn find(search: &Search, field: &Field) -> Option<Candidate> {
    // A document about a product is not titled by the product's name alone.
    let is_wanted = field.parent.is_none()
        && search.contract.stands(field, UsualPlace::Headline)
        && search.name_words(field).words.len() == 1;
    if !is_wanted || search.is_html() || search.line_count() == 0 {
        return None;
    }
    let height = |cell: &usize| search.height(*cell);
    let last = search.lines_after(0).last().unwrap_or(0);
    let head = 0..search.cells_of(last.min(HEAD_LINES - 1)).end;
    let worded = head.clone().rev().filter(|cell| count_letters(search.text(*cell)) > 3);
    let largest = worded.max_by(|one, other| height(one).total_cmp(&height(other)));
    let largest = largest.filter(|cell| search.is_larger(*cell, LARGE, 0..search.cells_of(last).end));
    let marked = search.document.regions.iter().find(|region| region.role == Role::Heading(1));
    let spans: Vec<Span> = match marked.filter(|heading| head.contains(&search.cell_of(heading.span))) {
        Some(Region { span, .. }) => vec![span.skip(search.slice(*span).find(|it| !"# ".contains(it))?)],
        None => {
            let first = largest?;
            let is_alike = |cell: &usize| (height(cell) / height(&first) - 1.0).abs() < 0.05;
            let rest = search.all_under(first, IN_BLOCK).take(MOST_LINES - 1).take_while(is_alike);
            [first].into_iter().chain(rest).map(|cell| search.span(cell)).collect()
        }
    };
    let text = search.joined(&spans);
    // "Invoice" and "Inspection report" say what the document is, and name nothing in it.
    let ends_in_kind = search.lexicon.labels.of_all(last_word(&text)).is_some_and(|it| it.names_document);
    let words = Words::of(&text);
    let is_named = KindNames::of(search.contract).named_in(&words).any(|it| it.words.len() == words.len());
    let is_kind = words.len() <= LONGEST_KIND
        && (is_named || ends_in_kind || fold_name(&search.contract.name) == fold(&text));
    let is_letterhead = search.names_company(search.cell_of(spans[0]));
    (!is_kind && !is_letterhead).then(|| search.propose_lines(field, &spans, vec![IN_LARGEST_TYPE]))
}
