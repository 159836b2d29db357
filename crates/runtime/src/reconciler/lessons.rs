//! Gives a contract's lessons their say in a decision that the other candidates have reached.

use fieldwright_core::contract::learnt::{FITS_CLOSELY, FITS_WELL, Footing, Tally};
use fieldwright_core::{Fact, FieldId, Reading, Value};

use super::Reconciler;
use super::decision::{Decision, Terms, Verdict};
use super::proposal::Proposal;
use super::standings::agree;
use crate::learnt::{Claims, Ruling, SURE, Side, is_lessons_choice, was_guess_right};

impl Reconciler<'_> {
    /// By field, what the candidates so far leave no doubt about.
    pub(crate) fn sure_values(&self, fields: &[FieldId]) -> Vec<Option<Value>> {
        let mut values = vec![None; self.values.len()];
        let least = Some(SURE).max(self.document_run.engine.policy.ask_below);
        for id in fields {
            let (field, proposals) = (self.document_run.contract.field(*id), &self.case(*id).proposals);
            let decision = Decision::reach(proposals, &Terms::of(self.document_run, field));
            let winner = decision.winner().filter(|_| decision.confidence() >= least);
            values[id.index()] = winner.and_then(|at| proposals[at].value().cloned());
        }
        values
    }
}

pub(super) fn revise(
    decision: &mut Decision,
    proposals: &[Proposal],
    terms: &Terms,
    tallies: &[(Footing, Tally)],
) {
    let guess = decision.winner();
    // The caller, a rule and a model have the last word.
    if guess.is_some_and(|at| !proposals[at].by.guesses && !proposals[at].has(Fact::COMPUTED)) {
        return;
    }
    let lesson = proposals
        .iter()
        .position(|it| is_lessons_choice(&it.candidate) && it.fault.is_none() && !it.values().is_empty());
    let claims = Claims {
        lesson: lesson.and_then(|at| Some((&proposals[at].candidate, proposals[at].value()?))),
        guess: guess.and_then(|at| proposals[at].value()).zip(decision.confidence()),
        was_guess_right: proposals.iter().find_map(|proposal| was_guess_right(&proposal.candidate)),
    };
    let at = |side| if side == Side::Lesson { lesson } else { guess }.unwrap_or_default();
    let is_doubtful = |at: &usize| {
        let it = &proposals[*at];
        matches!(it.candidate.reading, Reading::Ambiguous { .. })
            && (it.has(FITS_CLOSELY) || it.has(FITS_WELL))
    };
    // No tally makes a value surer than OCR is of its words.
    let ruling = match claims.rule(tallies, terms.threshold) {
        Ruling::Accepted(side, confidence) => match proposals[at(side)].legibility.most_confidence {
            most if most < terms.threshold => Ruling::Weak(side, most),
            most => Ruling::Accepted(side, confidence.min(most)),
        },
        other => other,
    };
    // A lesson that cannot choose between two readings still knows that the value is neither elsewhere nor another.
    let rules_out_guess = |at: &usize| {
        let is_other = |guessed| !proposals[*at].values().iter().any(|it| agree(it, guessed));
        proposals[*at].has(FITS_CLOSELY)
            && claims.guess.is_some_and(|(guessed, confidence)| confidence < SURE && is_other(guessed))
    };
    let ruling =
        if lesson.filter(is_doubtful).filter(rules_out_guess).is_some() { Ruling::Nothing } else { ruling };
    let verdict = match (ruling, &mut decision.verdict) {
        (Ruling::Accepted(Side::Guess, measured), Verdict::Accepted { confidence, .. }) => {
            *confidence = measured;
            return;
        }
        (Ruling::Accepted(side, confidence), _) => {
            let (winner, witnesses) = (at(side), guess.filter(|_| claims.agree()).into_iter().collect());
            let differs =
                |it: &Proposal| it.value().zip(proposals[winner].value()).is_some_and(|(a, b)| !agree(a, b));
            decision.verdict = match proposals
                .iter()
                .position(|it| it.has(Fact::COMPUTED) && it.fault.is_none() && differs(it))
            {
                Some(formula) => Verdict::FormulaDiffers { printed: winner, formula },
                None => Verdict::Accepted { winner, witnesses, confidence },
            };
            return;
        }
        (Ruling::Weak(side, confidence), _) => {
            Verdict::Weak { leader: at(side), confidence, needed: terms.threshold }
        }
        (Ruling::Conflict, _) => Verdict::Conflict(at(Side::Lesson), at(Side::Guess)),
        (Ruling::Nothing, _) => match lesson.filter(is_doubtful) {
            Some(at) => Verdict::Ambiguous(at),
            None => return,
        },
    };
    // A guess that has lost must not stand in the way of a model's answer or a formula.
    let without_guesses = Decision::reach(proposals, &Terms { hears_guesses: false, ..*terms });
    match without_guesses.winner() {
        Some(_) => *decision = without_guesses,
        None => decision.verdict = verdict,
    }
}
