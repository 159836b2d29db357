//! What stands around a candidate and makes it some other value than the one wanted.
//!
//! These checks look only at the surroundings of candidates, so a document without any costs nothing.

mod columns;

mod headings;
pub(crate) mod siblings;
mod site;
mod surroundings;
mod units;

use fieldwright_core::vocabulary::List;
use fieldwright_core::words::PhraseMap;
use fieldwright_core::{Candidate, Contract, Field, Span};

use super::Search;
use crate::facts::*;

/// More words before a value, with no colon, are a sentence.
const LABEL_WORDS: usize = 4;

/// The words that the checks look for.
pub(crate) struct Doubts {
    compared_columns: PhraseMap<()>,
    current_columns: PhraseMap<()>,
    other_subjects: PhraseMap<()>,
    other_subjects_aside: PhraseMap<()>,
    link_prompts: PhraseMap<()>,
    scale_notes: PhraseMap<()>,
    units: units::Units,
    pub suppositions: PhraseMap<()>,
}

impl Doubts {
    pub fn new(contract: &Contract) -> Self {
        let list = |name| contract.vocabulary.list(name).iter().collect();
        Self {
            compared_columns: list(List::ComparedColumns),
            current_columns: list(List::CurrentColumns),
            other_subjects: list(List::OtherSubjects),
            other_subjects_aside: list(List::OtherSubjectsAside),
            link_prompts: list(List::LinkPrompts),
            scale_notes: list(List::ScaleNotes),
            units: units::Units::new(contract),

            suppositions: list(List::SupposingWords),
        }
    }
}

impl Search<'_> {
    pub fn doubts(&self) -> &Doubts {
        self.contract.compiled.get_or_init(|| Doubts::new(self.contract))
    }
}

pub(crate) fn raise(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    // Nested data has text, in which a currency may be found, and no layout to doubt it by.
    if search.document.cells.is_empty() {
        return;
    }
    found.retain(|candidate| !(field.kind.is_numeric() && is_bracketed_in_sentence(search, candidate)));
    site::check(search, field, found);

    columns::check(search, field, found);
    for candidate in found {
        units::check(search, field, candidate);
        headings::check(search, candidate);
    }
}

/// Brackets make a figure in a table negative, while in a sentence they mostly restate it.
fn is_bracketed_in_sentence(search: &Search, candidate: &Candidate) -> bool {
    candidate.first_span().filter(|span| search.slice(*span).starts_with('(')).is_some_and(|span| {
        let start = search.span(search.cell_at(span.start)).start.min(span.start);
        let lead = search.slice(Span { start, end: span.start }).trim_end();
        !lead.ends_with(':') && lead.split(' ').nth(LABEL_WORDS).is_some()
    })
}

/// Whether a candidate's label has words that are not the field's.
pub(crate) fn is_inexact(candidate: &Candidate) -> bool {
    [WORDS_BEFORE_LABEL, WORDS_AFTER_LABEL, LABEL_IN_SENTENCE].iter().any(|fact| candidate.has(*fact))
}
