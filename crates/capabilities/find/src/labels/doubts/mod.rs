//! What stands around a candidate and makes it some other value than the one wanted.
//!
//! These checks look only at the surroundings of candidates, so a document without any costs nothing.

pub(crate) mod blanks;
mod columns;
pub(crate) mod siblings;
mod signs;
pub(crate) mod site;
pub(crate) mod surroundings;
mod units;

use super::Search;
use crate::prelude::*;

pub(crate) fn raise(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    // Nested data has text, in which a currency may be found, and no layout to doubt it by.
    if search.document.cells.is_empty() {
        return;
    }
    found.retain(|candidate| !(field.is_numeric() && is_bracketed_in_sentence(search, candidate)));
    found.retain(|it| {
        it.has_any(&[DECLARED_LABEL, SPECIFIC_LABEL]) || search.name_words(field).admits(&it.reading)
    });
    site::check(search, field, found);
    blanks::check(search, field, found);
    columns::check(search, field, found);
    for candidate in found {
        signs::check(search, field, candidate);
        units::check(search, field, candidate);
        surroundings::check(search, field, candidate);
    }
}

/// Brackets make a figure in a table negative, while in a sentence or after a rate they mostly restate it.
fn is_bracketed_in_sentence(search: &Search, candidate: &Candidate) -> bool {
    candidate.first_span().filter(|span| search.slice(*span).starts_with('(')).is_some_and(|span| {
        let lead = search.lead_of(span).trim_end();
        is_running(search.text(search.cell_of(span))) && !lead.ends_with(':') || lead.ends_with('%')
    })
}

/// Whether a candidate's label has words that are not the field's.
pub(crate) fn is_inexact(candidate: &Candidate) -> bool {
    candidate.has_any(&[WORDS_BEFORE_LABEL, WORDS_AFTER_LABEL, LABEL_IN_SENTENCE, DEEP_IN_CELL])
}
