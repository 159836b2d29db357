//! A model's second opinion on a value that was accepted with little confidence.

use fieldwright_core::words::squeeze;
use fieldwright_core::{FieldId, Value};

use super::decision::Verdict;
use super::{Case, Proposal, Reconciler, agree};

impl Reconciler<'_> {
    /// Notes the guesses that the caller wants a model to be asked about. Called before any is asked.
    pub(crate) fn note_doubts(&mut self) {
        let Some(least) = self.document_run.engine.policy.ask_below else { return };
        for case in &mut self.cases {
            let guess =
                case.decision.winner().map(|at| &case.proposals[at]).filter(|winner| winner.by.guesses);
            let doubted = guess.filter(|_| case.decision.confidence() < Some(least));
            case.doubted = doubted.and_then(|guess| guess.value().cloned());
        }
    }

    /// Whether a field is in doubt, and no model has given a value for it yet.
    pub(super) fn awaits_opinion(&self, field: FieldId) -> bool {
        self.case(field).doubted.is_some() && self.case(field).opinion().is_none()
    }
}

impl Case {
    /// The first sound answer of a model.
    fn opinion(&self) -> Option<usize> {
        self.proposals
            .iter()
            .position(|it| it.by.tier.is_inference() && it.fault.is_none() && it.value().is_some())
    }

    /// The conflict, if a model disagrees with the doubted guess, whichever of the two would weigh more.
    pub(super) fn disagreement(&self) -> Option<Verdict> {
        let (doubted, opinion) = (self.doubted.as_ref()?, self.opinion()?);
        let states_it = |proposal: &Proposal| proposal.value().is_some_and(|value| is_same(value, doubted));
        let guess = self.proposals.iter().position(|it| it.by.guesses && it.value() == Some(doubted))?;
        (!states_it(&self.proposals[opinion])).then_some(Verdict::Conflict(guess, opinion))
    }
}

/// Case and punctuation are no disagreement, nor is a member that only one of the two gives.
fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Text(one), Value::Text(other)) => squeeze(one) == squeeze(other),
        (Value::List(one), Value::List(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| is_same(a, b))
        }
        (Value::Object(one), Value::Object(other)) => {
            one.iter().all(|(name, a)| other.iter().all(|(key, b)| key != name || is_same(a, b)))
        }
        _ => agree(one, other),
    }
}
