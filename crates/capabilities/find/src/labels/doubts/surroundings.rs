//! What the markup around a candidate says of it.

use fieldwright_core::document::Role;
use fieldwright_core::vocabulary::List;
use fieldwright_core::{Candidate, InputKind, Span};

use crate::facts::*;
use crate::labels::Search;
use crate::page::view::is_fact_box;

/// How many regions before a candidate its headings are looked for.
const HEADING_REACH: usize = 200;

pub(super) fn check(search: &Search, candidate: &mut Candidate) {
    let Some(span) = candidate.first_span().filter(|span| !span.is_empty()) else { return };
    let around = |role| search.around(span.narrow(0..1)).filter(move |region| region.role == role);
    let is_outside = search.is_site_page && around(Role::Margin).any(|margin| !is_fact_box(search, margin));
    candidate.note([
        (around(Role::Struck).next().is_some(), STRUCK_OUT),
        (is_outside, OUTSIDE_MAIN_CONTENT),
        (
            search.document.kind == InputKind::Html && is_among_other_subjects(search, span),
            AMONG_OTHER_SUBJECTS,
        ),
    ]);
}

/// Whether a heading over it announces other things of the page's kind: "Similar jobs", "You may also like".
fn is_among_other_subjects(search: &Search, span: Span) -> bool {
    let (regions, mut level) = (&search.document.regions, u8::MAX);
    let before = regions[..regions.partition_point(|region| region.span.start <= span.start)].iter().rev();
    before.take(HEADING_REACH).take_while(|region| region.role != Role::Heading(1)).any(|heading| {
        let Role::Heading(own) = heading.role else { return false };
        let margin = search.around(heading.span).find(|region| region.role == Role::Margin);
        let is_over = own < level && margin.is_none_or(|margin| margin.span.contains(span));
        level = if is_over { own } else { level };
        let says = |list| search.vocabulary.phrases(list).is_in(search.slice(heading.span));
        is_over && (says(List::OtherSubjects) || margin.is_some() && says(List::OtherSubjectsAside))
    })
}
