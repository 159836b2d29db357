//! The answer that ticked boxes give.

use super::Search;
use crate::prelude::*;

/// The one answer that the ticked choices give.
pub(crate) fn answer(field: &Field, ticked: Vec<(Span, Reading)>, facts: Vec<Fact>) -> Option<Candidate> {
    let (span, first) = ticked.first()?;
    let reading = match ticked.iter().all(|(_, reading)| reading == first) {
        true => first.clone(),
        false => Reading::Ambiguous { values: Vec::new(), message: "more than one box is ticked".into() },
    };
    Some(Candidate::new(field.id, reading, *span, facts))
}

impl Search<'_> {
    /// The answer of a column of boxes. A tick beside something that is no member is a second answer too.
    pub fn answer_of(&self, boxes: &Boxes, field: &Field, facts: Vec<Fact>) -> Option<Candidate> {
        let values =
            self.values_of_choices(&boxes.ticked, field).into_iter().filter(|mention| !mention.after_words);
        let ticked: Vec<_> = values.map(|mention| (mention.span, mention.reading)).collect();
        let has_other = field.kind == FieldType::Enum && boxes.is_clear && ticked.len() < boxes.ticked.len();
        answer(field, ticked, facts).filter(|_| !has_other)
    }
}
