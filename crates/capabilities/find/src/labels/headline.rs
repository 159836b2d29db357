//! The title of a document that is no web page: its first heading, or the lines in its largest type.

use fieldwright_analysis::layout::{IN_BLOCK, count_letters};
use fieldwright_core::document::Role;
use fieldwright_core::vocabulary::UsualPlace;
use fieldwright_core::words::{fold, fold_name};
use fieldwright_core::{Candidate, Field, InputKind, Span};

use super::Search;
use crate::facts::*;

/// A title stands within so many lines of the top, and has at most so many.
const HEAD_LINES: usize = 12;
const MOST_LINES: usize = 3;
/// Type is large from so many times the usual height.
const LARGE: f32 = 1.25;

pub(super) fn find(search: &Search, field: &Field) -> Option<Candidate> {
    // A document about a product is not titled by the product's name alone.
    let is_wanted = field.parent.is_none()
        && search.contract.stands(field, UsualPlace::Headline)
        && search.name_words(field).words.len() == 1;
    if !is_wanted || search.document.kind == InputKind::Html || search.line_count() == 0 {
        return None;
    }
    let height = |cell: &usize| search.bounds(*cell).height();
    let last = search.lines_after(0).last()?;
    let mut first_page: Vec<usize> = (0..search.cells_of(last).end).collect();
    let head = 0..search.cells_of(last.min(HEAD_LINES - 1)).end;
    let by_height = |one: &usize, other: &usize| height(one).total_cmp(&height(other));
    first_page.sort_by(by_height);
    let worded = head.clone().rev().filter(|cell| count_letters(search.text(*cell)) > 3);
    let largest = worded.max_by(by_height);
    let largest = largest.filter(|cell| height(cell) > LARGE * height(&first_page[first_page.len() / 2]));
    let marked = search.document.regions.iter().find(|region| region.role == Role::Heading(1));
    let spans: Vec<Span> = match marked.filter(|heading| head.contains(&search.cell_of(heading.span))) {
        Some(heading) => vec![heading.span],
        None => {
            let first = largest?;
            let is_alike = |cell: &usize| (height(cell) / height(&first) - 1.0).abs() < 0.05;
            let rest = search.all_under(first, IN_BLOCK).take(MOST_LINES - 1).take_while(is_alike);
            [first].into_iter().chain(rest).map(|cell| search.span(cell)).collect()
        }
    };
    let text =
        Vec::from_iter(spans.iter().map(|span| search.slice(*span).trim_start_matches(['#', ' ']))).join(" ");
    // "Invoice" and "Inspection report" say what the document is, and name nothing in it.
    let last = text.rsplit(' ').next().and_then(|last| search.lexicon.labels.of_all(last));
    let is_kind = last.is_some_and(|it| it.names_document) || fold_name(&search.contract.name) == fold(&text);
    let title = Candidate::new(field.id, search.reader.read(&text, field), spans[0], vec![IN_LARGEST_TYPE]);
    let is_letterhead = search.names_company(search.cell_of(spans[0]));
    (!is_kind && !is_letterhead).then(|| title.also_at(&spans[1..]))
}
