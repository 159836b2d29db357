//! Leaves the clauses of an agreement to the capability that reads sentences.

use fieldwright_core::fact::LayoutFact::{
    LabelInSentence, SentenceAfterLabel, WordsAfterLabel, WordsBeforeLabel,
};
use fieldwright_core::vocabulary::{Habitat, Shape};
use fieldwright_core::{Candidate, Field, Value};

use crate::sheet::Sheet;

/// More words than any state or country has in its name.
const LONGEST_REGION: usize = 8;

/// "Governing law:" heads a clause and not a value, and "the parties agree as follows:" lists no parties.
pub(crate) fn leave_to_prose(sheet: &Sheet, field: &Field, found: &mut Vec<Candidate>) {
    if field.meaning.shape == Some(Shape::Region) {
        let is_clause = |text: &str| text.split(' ').nth(LONGEST_REGION).is_some();
        found.retain(|candidate| !candidate.reading.value().and_then(Value::as_text).is_some_and(is_clause));
    }
    if sheet.contract.concept(field).is_some_and(|concept| concept.places.contains(&Habitat::Preamble)) {
        let in_sentence = [WordsBeforeLabel, WordsAfterLabel, LabelInSentence, SentenceAfterLabel];
        found.retain(|candidate| !in_sentence.iter().any(|fact| candidate.facts.contains(&(*fact).into())));
    }
}
