//! The day on which an agreement is made.

use super::facts::*;
use super::{Agreement, reference, signatures};
use crate::prelude::*;

/// The most words from "this Agreement" to the day on which it takes effect.
const SUBJECT: usize = 14;

/// The dates of the opening, of the closing clause and of the last signature.
pub(super) fn propose(agreement: &Agreement, field: &Field, found: &mut Vec<Candidate>) {
    if !agreement.is_agreement {
        return;
    }
    let mut named = Vec::new();
    for candidate in found.iter_mut().filter(|candidate| candidate.field == field.id) {
        let is_other = is_about_something_else(agreement, candidate);
        let is_remark = candidate.has_any(&[PART_OF_NAME, OF_ANOTHER_MATTER, CONDITIONAL, UNDER_ITS_HEADING]);
        candidate.note([(is_other, ABOUT_SOMETHING_ELSE)]);
        named.extend(candidate.reading.value().filter(|_| !is_other && !is_remark).cloned());
    }
    let opening = in_opening(agreement, field).zip(Some(IN_OPENING));
    let closing = in_closing(agreement, field).zip(Some(IN_CLOSING));
    let signed = beside_signature(agreement, field).zip(Some(BESIDE_SIGNATURE));
    for (at, (stated, fact)) in [opening, closing, signed].into_iter().flatten().enumerate() {
        let is_named = stated.reading.value().is_some_and(|day| named.contains(day));
        let is_superseded = at > 0 || !named.is_empty() && !is_named;
        let facts = Fact::holding([(true, fact), (is_superseded, DATED_ELSEWHERE)]);
        found.push(agreement.prose.propose(field.id, stated, facts));
    }
}

/// In an agreement many things take effect: a resignation, a plan, an earlier agreement.
fn is_about_something_else(agreement: &Agreement, candidate: &Candidate) -> bool {
    let prose = agreement.prose;
    let Some(at) = candidate.first_span().map(|span| prose.word_at(span)) else { return false };
    let is_in_opening = agreement.opening.as_ref().is_some_and(|opening| opening.contains(&at));
    let before = prose.sentence_of(at).start..at;
    let near = at.saturating_sub(SUBJECT).max(before.start)..at;
    let is_its_own = match near.clone().rfind(|at| prose.is(*at, Instruments)) {
        _ if candidate.has(DEFINED_AS) || is_in_opening => true,
        Some(last) => near.filter_map(|at| reference(prose, at)).any(|end| end + 1 >= last),
        None => before.len() <= SUBJECT && prose.has(near, OutsetWords),
    };
    !is_its_own || at > signatures::block(agreement).end
}

fn in_opening(agreement: &Agreement, field: &Field) -> Option<Stated> {
    let (prose, opening) = (agreement.prose, agreement.opening.as_ref()?);
    let parties = prose.first(opening.clone(), BetweenWords).unwrap_or(opening.end);
    prose.values(opening, field).into_iter().find(|date| {
        let lead_in = date.words.start.saturating_sub(5).max(parties)..date.words.start;
        // After the parties, a date may be a birthday or that of another instrument.
        date.words.start < parties
            || (!prose.has(parties..date.words.start, Instruments)
                && (prose.has(lead_in, MakingWords) || prose.gap(date.words.end).starts_with('.'))
                && !prose.has_before(date.words.start, 3, BirthWords))
    })
}

fn in_closing(agreement: &Agreement, field: &Field) -> Option<Stated> {
    let prose = agreement.prose;
    let mut clauses = signatures::block(agreement).filter(|at| signatures::is_closing(prose, *at));
    clauses.find_map(|at| prose.values(&(at..prose.sentence_of(at).end), field).into_iter().next())
}

/// An agreement is made when the last party signs.
fn beside_signature(agreement: &Agreement, field: &Field) -> Option<Stated> {
    let prose = agreement.prose;
    let around = signatures::block(agreement);
    let is_signed = |date: &Stated| {
        let at = date.words.start;
        let has_label = prose.follows(at, SignatureDates) && !prose.follows(at - 1, Instruments);
        (has_label || prose.sentence_of(at) == date.words) && !date.reading.is_invalid()
    };
    prose.values(&around, field).into_iter().filter(is_signed).max_by_key(|date| date.reading.date())
}
