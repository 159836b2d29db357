//! A candidate after validation. A list or an object is put together here from its parts.

use fieldwright_core::artifact::{Outcome, Reason};
use fieldwright_core::value::Money;
use fieldwright_core::{Candidate, Fact, Field, FieldId, FieldType, Reading, Span, Tier, Value};

use super::decision::{Decision, Terms};
use super::outcome;
use super::settled::{Finding, Parts, Settled};
use crate::legibility::Legibility;
use crate::{DocumentRun, weighing};

/// The step that a candidate came from.
#[derive(Clone, Copy)]
pub(crate) struct Proposer {
    pub(crate) slot: usize,
    pub(crate) tier: Tier,
    pub(crate) stage: u8,
    pub(crate) guesses: bool,
}

pub(crate) struct Proposal {
    /// Its reading is never [`Reading::Parts`].
    pub(crate) candidate: Candidate,
    pub(crate) by: Proposer,
    /// Where it, or its first part, stands.
    pub(super) first_span: Option<Span>,
    /// What its own facts are worth.
    pub(crate) points: i32,
    pub(super) legibility: Legibility,
    /// Why it dropped out.
    pub(crate) fault: Option<(Reason, String)>,
    /// The outcomes of its items and members.
    pub(super) parts: Parts,
    /// Whether every required member, at any depth, has a value.
    pub(super) is_complete: bool,
}

impl Proposal {
    /// `inherited` is what the facts of the wholes around the candidate are worth.
    pub(super) fn check(
        document_run: DocumentRun,
        candidate: Candidate,
        by: Proposer,
        inherited: i32,
    ) -> Self {
        let field = document_run.contract.field(candidate.field);
        let points = weighing::points(&candidate.facts);
        let legibility = Legibility::of(&candidate, document_run.document);
        let mut proposal = Self {
            first_span: candidate.first_span(),
            candidate,
            by,
            points,
            legibility,
            fault: None,
            parts: Parts::default(),
            is_complete: true,
        };
        let validate =
            |value: &Value| document_run.engine.validator.check(document_run.contract, field, value);
        if let Some(parts) = proposal.take_parts(document_run, field) {
            let whole = Whole { document_run, points: inherited + points };
            let value = match field.kind {
                FieldType::Object => proposal.assemble_object(whole, field, parts),
                _ => proposal.assemble_list(whole, parts),
            };
            // Each part has answered for its own words.
            (proposal.candidate.reading, proposal.legibility) = (value.into(), Legibility::CLEAR);
        }
        if field.meaning.is_unsigned
            && by.guesses
            && let Reading::Value(Value::Number(amount) | Value::Money(Money { amount, .. })) =
                &mut proposal.candidate.reading
        {
            *amount = amount.abs();
        }
        let fault = match &mut proposal.candidate.reading {
            Reading::Value(value) => validate(value).err(),
            Reading::Ambiguous { values, .. } => {
                let faults: Vec<_> = values.iter().filter_map(|value| validate(value).err()).collect();
                if faults.len() == values.len() {
                    faults.into_iter().next()
                } else {
                    values.retain(|value| validate(value).is_ok());
                    if let [only] = &values[..] {
                        proposal.candidate.reading = only.clone().into();
                    }
                    None
                }
            }
            _ => None,
        };
        proposal.fault = proposal.fault.or(fault.map(|message| (Reason::Invalid, message)));
        proposal
    }

    pub(crate) fn value(&self) -> Option<&Value> {
        self.candidate.reading.value()
    }

    /// Its value, or each of its readings.
    pub(crate) fn values(&self) -> &[Value] {
        match &self.candidate.reading {
            Reading::Value(value) => std::slice::from_ref(value),
            Reading::Ambiguous { values, .. } => values,
            _ => &[],
        }
    }

    pub(super) fn has(&self, fact: Fact) -> bool {
        self.candidate.facts.contains(&fact)
    }

    /// The items or members to check one by one. Those of a whole value share its evidence.
    fn take_parts(&mut self, document_run: DocumentRun, field: &Field) -> Option<Vec<Candidate>> {
        let evidence = &self.candidate.evidence;
        let part = |child: &Field, value: &Value| {
            let mut part = Candidate::of_parts(child.id, Vec::new(), Vec::new());
            (part.reading, part.evidence) = (value.clone().into(), evidence.clone());
            part
        };
        match (&mut self.candidate.reading, field.kind) {
            (Reading::Parts(parts), _) => Some(std::mem::take(parts)),
            (Reading::Value(Value::List(items)), FieldType::List) => document_run
                .contract
                .item(field)
                .map(|child| items.iter().map(|item| part(child, item)).collect()),
            (Reading::Value(Value::Object(members)), FieldType::Object) if !field.children.is_empty() => {
                let child =
                    |name: &str| document_run.contract.children(field).find(|child| child.name == name);
                Some(members.iter().filter_map(|(name, value)| Some(part(child(name)?, value))).collect())
            }
            _ => None,
        }
    }

    /// A list that lacked an item would pass for the whole list, so one bad item spoils it.
    fn assemble_list(&mut self, whole: Whole, parts: Vec<Candidate>) -> Value {
        if parts.last().is_some_and(|last| crate::cut_off::reaches_cut(whole.document_run.document, last)) {
            self.fault = Some((Reason::Invalid, "the input ends in the middle of this list".into()));
        }
        let mut items = Vec::with_capacity(parts.len());
        self.parts.0.reserve_exact(parts.len());
        for (index, part) in parts.into_iter().enumerate() {
            let (value, settled) = if part.field == self.candidate.field {
                undeclared_item(part, self.by)
            } else {
                whole.settle(whole.document_run.contract.field(part.field), vec![part], self.by)
            };
            if let Finding::Refused(outcome) = &settled.outcome
                && let Some(open) = outcome.unresolved()
            {
                self.fault
                    .get_or_insert_with(|| (open.reason, format!("item {}: {}", index + 1, open.message)));
            }
            items.extend(value);
            self.keep(None, settled);
        }
        Value::List(items)
    }

    fn assemble_object(&mut self, whole: Whole, field: &Field, mut parts: Vec<Candidate>) -> Value {
        let mut members = Vec::with_capacity(field.children.len());
        self.parts.0.reserve_exact(field.children.len());
        for child in whole.document_run.contract.children(field) {
            let rivals = parts.extract_if(.., |part| part.field == child.id).collect();
            let (value, mut settled) = whole.settle(child, rivals, self.by);
            let value = match &mut settled.outcome {
                Finding::Refused(outcome) => crate::nulls::stand_in(whole.document_run, child, outcome),
                Finding::Accepted { .. } => value,
            };
            self.is_complete &= value.is_some() || !child.required;
            members.extend(value.map(|value| (child.name.clone(), value)));
            self.keep(Some(child.id), settled);
        }
        Value::Object(members)
    }

    fn keep(&mut self, member: Option<FieldId>, settled: Settled<Finding>) {
        self.is_complete &= settled.is_complete;
        self.parts.0.push((member, settled.outcome, settled.parts));
    }
}

/// The list or object whose parts are being checked.
#[derive(Clone, Copy)]
struct Whole<'a> {
    document_run: DocumentRun<'a>,
    points: i32,
}

impl Whole<'_> {
    fn settle(
        self,
        field: &Field,
        rivals: Vec<Candidate>,
        by: Proposer,
    ) -> (Option<Value>, Settled<Finding>) {
        let check = |part| Proposal::check(self.document_run, part, by, self.points);
        let mut proposals: Vec<Proposal> = rivals.into_iter().map(check).collect();
        // The whole's confidence caps its parts' later. Only a part that facts count against is weighed here.
        let is_doubted = proposals.iter().all(|proposal| proposal.points < 0);
        let head_start = if is_doubted { self.points } else { weighing::points(&[Fact::OWN_RULE]) };
        let decision =
            Decision::reach(&proposals, &Terms { head_start, ..Terms::of(self.document_run, field) });
        let value = decision.winner().and_then(|at| match &mut proposals[at].candidate.reading {
            Reading::Value(value) => Some(std::mem::replace(value, Value::Null)),
            _ => None,
        });
        (value, outcome::settle(self.document_run, proposals, decision))
    }
}

/// An item of a list that does not say what its items are.
fn undeclared_item(part: Candidate, by: Proposer) -> (Option<Value>, Settled<Finding>) {
    let (value, outcome) = match part.reading {
        Reading::Value(value) => {
            (Some(value), Finding::Accepted { confidence: u8::MAX, tier: by.tier, sources: part.evidence })
        }
        _ => {
            let outcome = Outcome::new_unresolved(Reason::Invalid, "it is not one value".into(), Vec::new());
            (None, Finding::Refused(Box::new(outcome)))
        }
    };
    (value, Settled { outcome, parts: Parts::default(), is_complete: true })
}
