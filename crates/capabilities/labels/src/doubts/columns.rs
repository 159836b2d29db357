//! Rows that set a value beside those that it is compared with: "Previous", "Reference range", "Result".

use fieldwright_core::fact::LayoutFact;
use fieldwright_core::words::{Words, fold_name};
use fieldwright_core::{Candidate, Fact, Field};

use super::{is_inexact, mentions};
use crate::sheet::{Sheet, first_span, has};

pub(super) fn check(sheet: &Sheet, field: &Field, candidate: &mut Candidate) {
    let Some(span) = first_span(candidate).filter(|_| !candidate.evidence.is_empty()) else { return };
    let cell = sheet.cell_at(span.start);
    let row = sheet.cells_of(sheet.line_of(cell));
    let is_placed = [LayoutFact::BelowLabel, LayoutFact::RowAndColumn, LayoutFact::UnderOwnHeader];
    if row.len() < 2 || cell == row.start || is_placed.into_iter().any(|fact| has(candidate, fact)) {
        return;
    }
    // With two cells it is a label and its value, unless the other columns are blank.
    let over = sheet.line_of(cell).saturating_sub(1);
    if row.len() == 2 && sheet.cells_of(over).len() < 3 || sheet.text(cell - 1).ends_with(':') {
        return;
    }
    let Some(header) = sheet.header_over(cell, sheet.extent(cell, span)) else { return };
    let (doubts, line) = (&sheet.lexicon.doubts, sheet.line_of(header));
    let text = sheet.text(header);
    if text.contains(':')
        || sheet.cells_of(line).len().abs_diff(row.len()) > 2
        || sheet.heads_items(line)
        || mentions(&fold_name(&field.name), &doubts.compared_columns)
    {
        return;
    }
    let words = Words::of(text);
    if doubts.compared_columns.longest(&words, 0..words.len()).is_some() {
        candidate.facts.push(LayoutFact::UnderOtherHeader.into());
    } else if doubts.current_columns.exact(&words, 0..words.len()).is_some() && !is_inexact(candidate) {
        let of_several = [Fact::from(LayoutFact::OneOfSeveral), LayoutFact::LastOfSeveral.into()];
        for fact in candidate.facts.iter_mut().filter(|fact| of_several.contains(fact)) {
            *fact = LayoutFact::UnderOwnHeader.into();
        }
    }
}
