//! The only owner of confidence: checks candidates, weighs them, and accepts one or says why not.

mod apart;
mod decision;
mod lessons;
mod opinions;
mod outcome;
mod proposal;
mod rules;
mod settled;
mod standings;

pub(crate) use decision::Verdict;
use decision::{Decision, Terms};
use fieldwright_core::contract::learnt::ABSENT_FROM_LAYOUT;
use fieldwright_core::{Candidate, Fact, Field, FieldId, FieldType, Value};
pub(crate) use outcome::quote;
pub(crate) use proposal::{Proposal, Proposer};
pub(crate) use settled::Settled;
pub(crate) use standings::agree;

use crate::DocumentRun;

/// The least confidence, in hundredths, unless the contract or the policy names one.
pub(crate) const USUAL_THRESHOLD: u8 = 80;

/// What is known so far about one document's fields. All lists are by [`FieldId::index`].
pub(crate) struct Reconciler<'a> {
    document_run: DocumentRun<'a>,
    cases: Vec<Case>,
    values: Vec<Option<Value>>,
    /// By rule: whether it has chosen among contenders already.
    rules_applied: Vec<bool>,
}

/// One field's candidates, and how they stand.
#[derive(Default)]
pub(crate) struct Case {
    pub(crate) proposals: Vec<Proposal>,
    /// The values that make a rule hold where a rival does not.
    favoured: Vec<Value>,
    /// The guess that was accepted with so little confidence that a model is asked as well.
    doubted: Option<Value>,
    pub(crate) decision: Decision,
}

impl Case {
    fn is_of_several(&self) -> bool {
        self.proposals.iter().any(|it| it.has(Fact::IN_ONE_OF_SEVERAL_RECORDS))
    }
}

impl<'a> Reconciler<'a> {
    pub(crate) fn new(document_run: DocumentRun<'a>) -> Self {
        let count = document_run.contract.fields.len();
        let cases = std::iter::repeat_with(Case::default).take(count).collect();
        Self {
            document_run,
            cases,
            values: vec![None; count],
            rules_applied: vec![false; document_run.contract.rules.len()],
        }
    }

    /// The values accepted so far.
    pub(crate) fn values(&self) -> &[Option<Value>] {
        &self.values
    }

    pub(crate) fn case(&self, field: FieldId) -> &Case {
        &self.cases[field.index()]
    }

    /// Checks a candidate and keeps it for the next decision.
    pub(crate) fn admit(&mut self, candidate: Candidate, proposer: Proposer) {
        let field = self.document_run.contract.field(candidate.field);
        let proposal = Proposal::check(self.document_run, candidate, proposer, 0);
        let proposals = &mut self.cases[field.id.index()].proposals;
        // Most fields get one, and small blocks are much the cheaper to allocate.
        proposals.reserve_exact(usize::from(proposals.is_empty()));
        proposals.push(proposal);
    }

    /// Forgets what one capability proposed for a field. The field must be decided again.
    pub(crate) fn withdraw(&mut self, field: FieldId, slot: usize) {
        let case = &mut self.cases[field.index()];
        case.proposals.retain(|proposal| proposal.by.slot != slot);
        case.decision = Decision::default();
    }

    /// Weighs a field's candidates afresh.
    pub(crate) fn decide(&mut self, id: FieldId) {
        let field = self.document_run.contract.field(id);
        let inputs = fieldwright_planner::inputs(field).filter_map(|id| self.case(id).decision.confidence());
        let inputs_confidence = inputs.min().unwrap_or(u8::MAX);
        let case = &mut self.cases[id.index()];
        let terms =
            Terms { inputs_confidence, favoured: &case.favoured, ..Terms::of(self.document_run, field) };
        case.decision = Decision::reach(&case.proposals, &terms);
        let learnt = &self.document_run.contract.learnt;
        if (!learnt.fields.is_empty() || !learnt.layouts.is_empty()) && !case.is_of_several() {
            let tallies = learnt.field(id).map_or(&[][..], |field| &field.left_out);
            lessons::revise(&mut case.decision, &case.proposals, &terms, tallies);
        }
        if let Some(conflict) = case.disagreement() {
            case.decision.verdict = conflict;
        }
        self.values[id.index()] = case.decision.winner().and_then(|at| case.proposals[at].value().cloned());
    }

    /// Whether a step of `stage` still has a say in the field.
    pub(crate) fn is_open(&self, field: FieldId, stage: u8) -> bool {
        let Case { decision, proposals, doubted, .. } = self.case(field);
        if doubted.is_some() {
            return self.awaits_opinion(field);
        }
        // A model could only guess at a vague schedule, or at which of several records is meant.
        let is_vague = matches!(decision.verdict, Verdict::Ambiguous(_))
            && self.document_run.contract.field(field).kind == FieldType::Recurrence;
        let is_of_several = self.case(field).is_of_several();
        // Nor is one paid to look for what a layout never has, unless something hints at it.
        let is_absent = matches!(decision.verdict, Verdict::Nothing)
            && proposals.iter().any(|it| it.has(ABSENT_FROM_LAYOUT));
        (decision.winner().is_none() && !is_vague && !is_of_several && !is_absent) || decision.stage > stage
    }

    /// Ends a field's case, giving its outcome and those of its parts. Its value stays.
    pub(crate) fn close(&mut self, field: FieldId) -> Settled {
        let case = std::mem::take(&mut self.cases[field.index()]);
        let Settled { outcome, parts, is_complete } =
            outcome::settle(self.document_run, case.proposals, case.decision);
        Settled { outcome: outcome.into_outcome(self.document_run, u8::MAX), parts, is_complete }
    }

    /// Gives a field's value up.
    pub(crate) fn take_value(&mut self, field: FieldId) -> Option<Value> {
        self.values[field.index()].take()
    }
}

/// A contract can raise the caller's least confidence and never lower it.
pub(crate) fn threshold(engine: &crate::Engine, field: &Field) -> u8 {
    let mut lineage = std::iter::successors(Some(field), |at| Some(engine.contract.field(at.parent?)));
    let own = lineage.find_map(|field| field.min_confidence).or(engine.contract.policy.min_confidence);
    own.max(engine.policy.min_confidence).unwrap_or(USUAL_THRESHOLD)
}
