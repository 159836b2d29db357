//! A field whose own label has nothing beside it, or "N/A", has no value in this document.

use super::is_inexact;
use crate::labels::beside::{NAMING_LABELS, is_fit};
use crate::prelude::*;

/// So many of a field's labels are looked at.
const MOST_LABELS: usize = 32;
/// The place of a usual label among the [`NAMING_LABELS`]. Any label as good counts, whichever is blank.
const USUAL: usize = 2;

pub(crate) fn check(matcher: &Matcher, field: &Field, found: &mut Vec<Candidate>) {
    found.retain(|it| !is_placeholder(matcher, field, it));
    if found.is_empty() {
        return;
    }
    let empty = matcher.captions_for(field.id).take(MOST_LABELS).filter(|it| matcher.has_nothing_beside(it));
    let rank = |fact: &Fact| NAMING_LABELS.iter().position(|it| it == fact);
    let ranked =
        |label| Some((rank(&matcher.judge(label, field).filter(|it| it.is_exact())?.fit_fact())?, label));
    let Some((blank, label)) = empty.filter_map(ranked).min_by_key(|(rank, _)| *rank) else { return };
    let own_rank = |it: &Candidate| it.facts.iter().find_map(rank);
    // Such a label may have its value under it.
    if found.iter().any(|it| it.has(BELOW_LABEL) && !it.has(UNDER_BLANK_LABEL) && own_rank(it) == Some(blank))
    {
        return;
    }
    for candidate in found {
        let is_as_good =
            own_rank(candidate).is_some_and(|own| own <= blank.max(USUAL)) && !is_inexact(candidate);
        // An empty "Date:" may be a reply slip's, and says nothing of the letter's date.
        let is_unlabelled = candidate.has(UNLABELLED) || candidate.has(SHAPED) && !candidate.has(MARKED);
        let is_guess = candidate.facts.iter().any(is_fit) || is_unlabelled && matcher.has_placeholder(label);
        candidate.note([(is_guess && !is_as_good, OWN_LABEL_IS_BLANK)]);
    }
}

/// Whether a text is "N/A", or a part that was cut from it.
fn is_placeholder(matcher: &Matcher, field: &Field, candidate: &Candidate) -> bool {
    let Some(span) = candidate.first_span().filter(|_| field.is_string()) else { return false };
    let around = [span.start.saturating_sub(2), span.start]
        .map(|at| matcher.document.text.get(at as usize..at as usize + 3));
    let word = around
        .into_iter()
        .flatten()
        .find(|it| span.len() == 1 && it.contains('/'))
        .unwrap_or(matcher.slice(span));
    // "Allergies: none" is an answer, and "Insurer: none" is no name.
    let wants_name = field.is_party() || matcher.name_words(field).wants_name;
    is_nil_dash(word)
        || matcher.vocabulary.is_placeholder(word)
            && (wants_name || !matcher.phrases(NoneWords).is_all_of(word))
}
