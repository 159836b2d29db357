//! How long the agreement itself lasts, as against a covenant, a renewal or a notice period.

use std::ops::Range;

use fieldwright_core::fact::ProseFact;
use fieldwright_core::value::Duration;
use fieldwright_core::{Candidate, Field, FieldType, Value};

use super::{Agreement, reference};
use crate::lexicon::*;
use crate::prose::{Prose, Stated};

pub(super) fn find(agreement: &Agreement, field: &Field) -> Vec<Candidate> {
    let prose = agreement.prose;
    let any_duration = Field { kind: FieldType::Duration, ..Field::default() };
    let mut found = Vec::new();
    for (index, sentence) in prose.sentences.iter().enumerate() {
        let words = sentence.words.clone();
        let is_headed = prose.heading_of(index).is_some_and(|heading| prose.has(heading, LASTING));
        if !(is_headed || prose.has(words.clone(), LASTING)) {
            continue;
        }
        let mut lengths = prose.values(agreement.reader, &words, &any_duration);
        lengths.extend(words.clone().filter_map(|at| anniversary(prose, at)));
        lengths.sort_by_key(|length| length.words.start);
        let mut judged = lengths.into_iter().filter_map(|length| {
            let fact = whose_life(prose, &words, &length, is_headed)?;
            Some((length, fact))
        });
        let Some((mut length, fact)) = judged.next() else { continue };
        let mut facts = vec![fact];
        facts.extend(is_headed.then_some(ProseFact::UnderItsHeading));
        facts.extend(prose.is(words.start, CONDITION).then_some(ProseFact::AboutSomethingElse));
        facts.extend(
            counts_from_later_event(agreement, &length, &words).then_some(ProseFact::AboutSomethingElse),
        );
        facts.extend((words.start > agreement.closing).then_some(ProseFact::InAttachment));
        if let Some(value) = length.reading.value().filter(|_| field.kind != FieldType::Duration) {
            length.reading = agreement.reader.read(&value.to_string(), field);
        }
        found.push(agreement.candidate(field, length, &facts));
    }
    found
}

/// "second anniversary" and "second (2nd) anniversary", by the word "anniversary".
fn anniversary(prose: &Prose, at: usize) -> Option<Stated> {
    let mut starts = prose.is(at, ANNIVERSARY).then(|| at.saturating_sub(3)..at)?;
    let (start, years) = starts
        .find_map(|start| Some((start, *prose.lexicon.anniversaries.longest(&prose.words, start..at)?.1)))?;
    let length = Value::Duration(Duration { months: years * 12, ..Duration::default() });
    Some(prose.stated(prose.bytes(&(start..at + 1)), length.into()))
}

fn whose_life(prose: &Prose, sentence: &Range<usize>, length: &Stated, is_headed: bool) -> Option<ProseFact> {
    let before = sentence.start..length.words.start;
    let after = length.words.end..sentence.end.min(length.words.end + 4);
    let is_clause_end = |at: &usize| prose.gap(*at).contains([',', ';']) || prose.is(*at, CLAUSE);
    if after.take_while(|at| !is_clause_end(at)).any(|at| prose.is(at, OTHER_PERIOD)) {
        return None;
    }
    let verb = before.clone().rfind(|at| prose.is(*at, LASTING));
    let names_it = |at: &usize| reference(prose, *at).is_some() || prose.is(*at, HERE);
    // "The term of this Agreement is" has its verb first.
    let subject = (sentence.start..verb.unwrap_or(before.end))
        .rev()
        .find(names_it)
        .or_else(|| (verb?..before.end.min(verb? + 4)).find(names_it));
    let Some(subject) = subject else {
        let is_defined =
            verb.is_some_and(|verb| verb <= sentence.start + 2 && prose.follows(verb, DETERMINER));
        let is_plain = !prose.has(before.clone(), OTHER_PERIOD.or(OBLIGATION));
        return (is_defined && is_plain && is_headed).then_some(ProseFact::LifeOfObligations);
    };
    // The last mention may be an aside, as in "from the date of this Agreement".
    let subject = (sentence.start..subject)
        .find(|at| reference(prose, *at).is_some() && prose.is(subject, HERE))
        .unwrap_or(subject);
    let lead_in = subject.saturating_sub(4).max(sentence.start);
    let is_object = prose.has(lead_in..subject, OUTSET) || prose.has(lead_in..subject, OTHER_PERIOD);
    let is_during = (lead_in..subject).any(|at| prose.is(at, OTHER_PERIOD));
    if prose.has(subject..before.end, OTHER_PERIOD) || is_during || (verb.is_none() && !is_headed) {
        return None;
    }
    let is_part = prose.follows(subject, OF.or(LINK)) || prose.is(subject, HERE);
    if !is_part || prose.has(lead_in..subject, LASTING) || prose.is(sentence.start, THIS) {
        return Some(ProseFact::LifeOfAgreement);
    }
    let has_obligations = prose.has(subject.saturating_sub(10).max(sentence.start)..subject, OBLIGATION);
    (has_obligations && !is_object).then_some(ProseFact::LifeOfObligations)
}

/// "two years after the Employee leaves" says nothing about how long it is from start to end.
fn counts_from_later_event(agreement: &Agreement, length: &Stated, sentence: &Range<usize>) -> bool {
    let prose = agreement.prose;
    let next = length.words.end..sentence.end.min(length.words.end + 2);
    let is_anniversary = prose.has(length.words.end - 1..next.end, ANNIVERSARY);
    let Some(from) = prose.first(next, if is_anniversary { OF } else { AFTER }) else { return false };
    let event = from + 1..sentence.end.min(from + 9);
    let any_date = Field { kind: FieldType::Date, ..Field::default() };
    let outset = prose.first(event.clone(), OUTSET);
    let is_outset = outset.is_some_and(|at| (event.start..at).all(|at| prose.is(at, FUNCTION.or(AFTER))));
    !is_outset && prose.values(agreement.reader, &event, &any_date).is_empty()
}
