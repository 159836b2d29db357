//! Leaves the clauses of an agreement to the capability that reads sentences.

use fieldwright_core::vocabulary::{Shape, UsualPlace};
use fieldwright_core::{Candidate, Field, Value};

use crate::facts::*;
use crate::labels::Search;

/// More words than any state or country has in its name.
const LONGEST_REGION: usize = 8;

/// "Governing law:" heads a clause and not a value, and "the parties agree as follows:" lists no parties.
pub(crate) fn leave_to_prose(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    if field.meaning.shape == Some(Shape::Region) {
        let is_clause = |text: &str| text.split(' ').nth(LONGEST_REGION).is_some();
        found.retain(|candidate| !candidate.reading.value().and_then(Value::as_text).is_some_and(is_clause));
    }
    if search.contract.stands(field, UsualPlace::Preamble) {
        let in_sentence = [WORDS_BEFORE_LABEL, WORDS_AFTER_LABEL, LABEL_IN_SENTENCE, SENTENCE_AFTER_LABEL];
        found.retain(|candidate| !candidate.has_any(&in_sentence));
    }
}
