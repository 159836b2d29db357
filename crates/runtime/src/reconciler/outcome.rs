//! Puts a decision into an artifact's words: evidence for a value, or a reason and the candidates.

use fieldwright_core::artifact::{Outcome, Reason, Rejected};
use fieldwright_core::{Evidence, Reading, Source, Value};

use super::decision::{Decision, Verdict};
use super::proposal::Proposal;
use super::settled::{Finding, Parts, Settled};
use super::standings::is_credible;
use crate::DocumentRun;

/// How many further places support a value, and how many candidates explain the lack of one.
const MOST_WITNESSES: usize = 2;
const MOST_CANDIDATES: usize = 4;
/// A message quotes no more characters of a value than this.
const LONGEST_QUOTE: usize = 60;

fn not_found() -> Outcome {
    Outcome::new_unresolved(Reason::NotFound, "not found in the document".into(), Vec::new())
}

pub(super) fn settle(
    document_run: DocumentRun,
    mut proposals: Vec<Proposal>,
    decision: Decision,
) -> Settled<Finding> {
    let Verdict::Accepted { winner, witnesses, confidence } = decision.verdict else {
        let outcome = Finding::Refused(Box::new(refuse(document_run, &proposals, &decision)));
        return Settled { outcome, parts: Parts::default(), is_complete: true };
    };
    let credible = witnesses.iter().map(|at| &proposals[*at]).filter(|witness| is_credible(witness.points));
    let mut further = Vec::new();
    let mut shown = None;
    for source in credible.take(MOST_WITNESSES).flat_map(sources_of) {
        let shown = shown.get_or_insert_with(|| evidence_of(document_run, &proposals[winner]));
        let place = document_run.document.evidence(source);
        if !shown.contains(&place) {
            shown.push(place);
            further.push(source.clone());
        }
    }
    let Proposal { candidate, parts, is_complete, by, .. } = proposals.swap_remove(winner);
    let mut sources = candidate.evidence;
    if sources.is_empty() {
        sources = parts.first_source().cloned().into_iter().collect();
    }
    sources.append(&mut further);
    Settled { outcome: Finding::Accepted { confidence, tier: by.tier, sources }, parts, is_complete }
}

/// A whole that has no place of its own stands where its first part does.
fn sources_of(proposal: &Proposal) -> &[Source] {
    match &proposal.candidate.evidence[..] {
        [] => proposal.parts.first_source().map_or(&[], std::slice::from_ref),
        own => own,
    }
}

fn evidence_of(document_run: DocumentRun, proposal: &Proposal) -> Vec<Evidence> {
    sources_of(proposal).iter().map(|source| document_run.document.evidence(source)).collect()
}

fn refuse(document_run: DocumentRun, proposals: &[Proposal], decision: &Decision) -> Outcome {
    let quote = |at: usize| quote(document_run, &proposals[at]);
    let (reason, message, mut shown) = match decision.verdict {
        Verdict::Nothing | Verdict::Accepted { .. } => return not_found(),
        Verdict::Faulty(at) | Verdict::Ambiguous(at) => {
            let (reason, message) = match (&proposals[at].fault, &proposals[at].candidate.reading) {
                (Some(fault), _) => fault.clone(),
                (None, Reading::Ambiguous { message, .. }) => (Reason::Ambiguous, message.clone()),
                (None, Reading::Invalid(message)) => (Reason::Invalid, message.clone()),
                (None, _) => (Reason::Invalid, "it is not one value".to_owned()),
            };
            (reason, message, vec![at])
        }
        Verdict::Weak { leader, confidence, needed } => {
            let [has, needs] = [confidence, needed].map(|it| format!("{}.{:02}", it / 100, it % 100));
            let hint = match confidence {
                _ if proposals[leader].legibility.most_confidence < needed => {
                    "; OCR is unsure of its letters"
                }
                // A candidate that is likelier wrong than right must not be recommended.
                ..50 => "",
                _ => "; if it is right, name its label in `labels`",
            };
            let message = format!(
                "the best candidate, {}, has confidence {has} and needs {needs}{hint}",
                quote(leader)
            );
            (Reason::LowConfidence, message, vec![leader])
        }
        Verdict::Conflict(leader, rival) => {
            let message = format!("{} and {} both fit, and nothing decides", quote(leader), quote(rival));
            (Reason::Conflict, message, vec![leader, rival])
        }
        Verdict::FormulaDiffers { printed, formula } => {
            let message =
                format!("the document says {}, but the formula gives {}", quote(printed), quote(formula));
            (Reason::Conflict, message, vec![printed, formula])
        }
    };
    for contender in decision.standings.iter().take(MOST_CANDIDATES) {
        if shown.len() < MOST_CANDIDATES && !shown.contains(&contender.members[0]) {
            shown.push(contender.members[0]);
        }
    }
    let candidates = shown.into_iter().flat_map(|at| rejected(document_run, &proposals[at])).collect();
    Outcome::new_unresolved(reason, message.into(), candidates)
}

/// One entry for each reading.
fn rejected(document_run: DocumentRun, proposal: &Proposal) -> Vec<Rejected> {
    let entry = |value: Option<&Value>| {
        let mut entry = Rejected::default();
        (entry.value, entry.evidence) = (value.cloned(), evidence_of(document_run, proposal));
        entry
    };
    match proposal.values() {
        [] => vec![entry(None)],
        values => values.iter().map(Some).map(entry).collect(),
    }
}

/// A proposal as a message names it: `12.50 (line 9)`.
pub(crate) fn quote(document_run: DocumentRun, proposal: &Proposal) -> String {
    let mut text = proposal.values().iter().map(Value::to_string).collect::<Vec<_>>().join(" or ");
    if let Some((cut, _)) = text.char_indices().nth(LONGEST_QUOTE) {
        text.replace_range(cut.., "…");
    }
    if matches!(proposal.value(), Some(Value::Text(_))) {
        text = format!("\"{text}\"");
    }
    match evidence_of(document_run, proposal).first() {
        Some(Evidence { line: Some(line), .. }) => format!("{text} (line {line})"),
        Some(Evidence { page: Some(page), .. }) => format!("{text} (page {page})"),
        Some(Evidence { cell: Some(cell), .. }) => format!("{text} ({cell})"),
        _ => text,
    }
}
