//! What stands around a candidate and makes it some other value than the one wanted.
//!
//! These checks look only at the surroundings of candidates, so a document without any costs nothing.

mod columns;
mod credit_notes;
mod headings;
mod units;

use fieldwright_core::fact::LayoutFact::{LabelInSentence, WordsAfterLabel, WordsBeforeLabel};
use fieldwright_core::words::{PhraseMap, Words};
use fieldwright_core::{Candidate, Contract, Field, Span};

use crate::sheet::{Sheet, first_span, has};

/// More words before a value, with no colon, are a sentence.
const LABEL_WORDS: usize = 4;

/// The words that the checks look for.
pub(crate) struct Doubts {
    compared_columns: PhraseMap<()>,
    current_columns: PhraseMap<()>,
    other_subjects: PhraseMap<()>,
    other_subjects_aside: PhraseMap<()>,
    scale_notes: PhraseMap<()>,
    units: units::Units,
    pub suppositions: PhraseMap<()>,
    pub inclusions: PhraseMap<()>,
}

impl Doubts {
    pub fn new(contract: &Contract) -> Self {
        let list = |name| contract.vocabulary.list(name).iter().collect();
        Self {
            compared_columns: list("compared_columns"),
            current_columns: list("current_columns"),
            other_subjects: list("other_subjects"),
            other_subjects_aside: list("other_subjects_aside"),
            scale_notes: list("scale_notes"),
            units: units::Units::new(contract),
            inclusions: list("including_words"),
            suppositions: list("supposing_words"),
        }
    }
}

pub(crate) fn raise(sheet: &Sheet, field: &Field, found: &mut Vec<Candidate>) {
    found.retain(|candidate| !(field.kind.is_numeric() && is_bracketed_in_sentence(sheet, candidate)));
    credit_notes::check(sheet, field, found);
    for candidate in found {
        columns::check(sheet, field, candidate);
        units::check(sheet, field, candidate);
        headings::check(sheet, candidate);
    }
}

/// Brackets make a figure in a table negative, while in a sentence they mostly restate it.
fn is_bracketed_in_sentence(sheet: &Sheet, candidate: &Candidate) -> bool {
    first_span(candidate).filter(|span| sheet.document.slice(*span).starts_with('(')).is_some_and(|span| {
        let start = sheet.cell(sheet.cell_at(span.start)).span.start.min(span.start);
        let lead = sheet.document.slice(Span { start, end: span.start }).trim_end();
        !lead.ends_with(':') && lead.split(' ').nth(LABEL_WORDS).is_some()
    })
}

/// Whether a candidate's label has words that are not the field's.
fn is_inexact(candidate: &Candidate) -> bool {
    [WordsBeforeLabel, WordsAfterLabel, LabelInSentence].into_iter().any(|fact| has(candidate, fact))
}

/// Whether a text holds one of some phrases.
pub(crate) fn mentions(text: &str, phrases: &PhraseMap<()>) -> bool {
    let words = Words::of(text);
    (0..words.len()).any(|at| phrases.longest(&words, at..words.len()).is_some())
}
