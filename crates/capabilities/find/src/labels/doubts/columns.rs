//! Rows that set a value beside those that it is compared with: "Previous", "Reference range", "Result".

use fieldwright_core::words::{Words, fold_name};
use fieldwright_core::{Candidate, Field};

use super::is_inexact;
use crate::facts::*;
use crate::labels::Search;

pub(super) fn check(search: &Search, field: &Field, candidate: &mut Candidate) {
    let Some(span) = candidate.first_span().filter(|_| !candidate.evidence.is_empty()) else { return };
    let cell = search.cell_at(span.start);
    let row = search.cells_of(search.line_of(cell));
    let is_placed = [BELOW_LABEL, ROW_AND_COLUMN, UNDER_OWN_HEADER];
    if row.len() < 2 || cell == row.start || is_placed.into_iter().any(|fact| candidate.has(fact)) {
        return;
    }
    // With two cells it is a label and its value, unless the other columns are blank.
    let over = search.line_of(cell).saturating_sub(1);
    if row.len() == 2 && search.cells_of(over).len() < 3 || search.text(cell - 1).ends_with(':') {
        return;
    }
    let Some(header) = search.header_over(cell, search.extent(cell, span)) else { return };
    let (doubts, line) = (&search.doubts(), search.line_of(header));
    let text = search.text(header);
    if text.contains(':')
        || search.cells_of(line).len().abs_diff(row.len()) > 2
        || search.heads_items(line)
        || doubts.compared_columns.is_in(&fold_name(&field.name))
    {
        return;
    }
    let words = Words::of(text);
    if doubts.compared_columns.longest(&words, 0..words.len()).is_some() {
        candidate.facts.push(UNDER_OTHER_HEADER);
    } else if doubts.current_columns.exact(&words, 0..words.len()).is_some() && !is_inexact(candidate) {
        let of_several = [ONE_OF_SEVERAL, LAST_OF_SEVERAL];
        for fact in candidate.facts.iter_mut().filter(|fact| of_several.contains(fact)) {
            *fact = UNDER_OWN_HEADER;
        }
    }
}
