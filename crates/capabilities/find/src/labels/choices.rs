//! The answer that ticked boxes give.

use super::Search;
use crate::prelude::*;

/// The one answer that a label's ticked boxes give: a member that their words name, or those words.
pub(super) fn answer(search: &Search, field: &Field, boxes: &Boxes, facts: Vec<Fact>) -> Option<Candidate> {
    let ticked: Vec<(Span, Reading)> = if field.is_choice() {
        let values = search.values_of_choices(&boxes.ticked, field).into_iter();
        values.filter(|it| !it.after_words).map(|it| (it.span, it.reading)).collect()
    } else {
        let words = boxes.ticked.iter().filter(|_| boxes.is_clear);
        words.map(|span| (*span, search.reader.read(search.slice(*span), field))).collect()
    };
    let (span, first) = ticked.first()?;
    let reading = match ticked.iter().all(|(_, reading)| reading == first) {
        true => first.clone(),
        false => Reading::Ambiguous { values: Vec::new(), message: "more than one box is ticked".into() },
    };
    // A tick beside something that is no member is a second answer too.
    let has_other = field.kind == FieldType::Enum && boxes.is_clear && ticked.len() < boxes.ticked.len();
    (!has_other).then(|| Candidate::new(field.id, reading, *span, facts))
}
