//! Parts of a page that are about other things of its kind: "Similar jobs", "You may also like".

use fieldwright_core::document::Role;
use fieldwright_core::fact::LayoutFact;
use fieldwright_core::{Candidate, InputKind};

use super::mentions;
use crate::sheet::{Sheet, first_span};

/// How many regions before a candidate its headings are looked for.
const REACH: usize = 200;

pub(super) fn check(sheet: &Sheet, candidate: &mut Candidate) {
    let (regions, doubts) = (&sheet.document.regions, &sheet.lexicon.doubts);
    let Some(span) = first_span(candidate).filter(|_| sheet.document.kind == InputKind::Html) else { return };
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
        let text = sheet.document.slice(heading.span);
        if mentions(text, &doubts.other_subjects)
            || margin.is_some() && mentions(text, &doubts.other_subjects_aside)
        {
            return candidate.facts.push(LayoutFact::AmongOtherSubjects.into());
        }
    }
}
