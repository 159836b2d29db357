//! Parts of a page that are about other things of its kind: "Similar jobs", "You may also like".

use fieldwright_core::document::Role;
use fieldwright_core::{Candidate, InputKind};

use crate::facts::*;
use crate::labels::Search;

/// How many regions before a candidate its headings are looked for.
const REACH: usize = 200;

pub(super) fn check(search: &Search, candidate: &mut Candidate) {
    let (regions, doubts) = (&search.document.regions, &search.doubts());
    let Some(span) = candidate.first_span().filter(|_| search.document.kind == InputKind::Html) else {
        return;
    };
    let before = &regions[..regions.partition_point(|region| region.span.start <= span.start)];
    let mut level = u8::MAX;
    for heading in before.iter().rev().take(REACH) {
        let Role::Heading(own) = heading.role else { continue };
        let mut around = std::iter::successors(heading.parent, |at| regions[*at as usize].parent)
            .map(|at| &regions[at as usize]);
        let margin = around.find(|region| region.role == Role::Margin);
        if own == 1 {
            return;
        }
        if own >= level || margin.is_some_and(|margin| !margin.span.contains(span)) {
            continue;
        }
        level = own;
        let text = search.slice(heading.span);
        if doubts.other_subjects.is_in(text) || margin.is_some() && doubts.other_subjects_aside.is_in(text) {
            return candidate.facts.push(AMONG_OTHER_SUBJECTS);
        }
    }
}
