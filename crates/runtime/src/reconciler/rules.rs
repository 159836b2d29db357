//! Among close contenders, prefers those that make the contract's rules hold.

use fieldwright_core::expr::Formula;
use fieldwright_core::{Fact, FieldId, Value};
use fieldwright_expr::{Outcome, evaluate};

use super::Reconciler;
use crate::weighing::{RULE_HOLDS, worth};

/// Bounds on the search, for one field and for one rule.
const MOST_CHOICES: usize = 4;
const MOST_COMBINATIONS: usize = 256;

/// The values that one of a rule's inputs may take, each with whether the rule can hold with it.
struct Choices {
    field: FieldId,
    values: Vec<(Value, bool)>,
}

impl Reconciler<'_> {
    /// Lets each rule choose once, and says whether any did.
    pub(crate) fn apply_rules(&mut self) -> bool {
        let mut chose = false;
        for (index, rule) in self.document_run.contract.rules.iter().enumerate() {
            if !self.rules_applied[index] && self.choose_by(&rule.check) {
                (self.rules_applied[index], chose) = (true, true);
            }
        }
        chose
    }

    fn choose_by(&mut self, check: &Formula) -> bool {
        // `kind == "invoice"` says what is wanted, and nothing of what the document is.
        if matches!(check.inputs[..], [only] if self.document_run.contract.field(only).kind == fieldwright_core::FieldType::Enum)
        {
            return false;
        }
        if check.inputs.iter().all(|input| self.close_values(*input).nth(1).is_none()) {
            return false;
        }
        let mut open = Vec::new();
        for &field in &check.inputs {
            let values: Vec<_> = self.close_values(field).map(|value| (value.clone(), false)).collect();
            if values.len() > usize::from(self.values[field.index()].is_some()) {
                open.push(Choices { field, values });
            }
        }
        let count = open.iter().try_fold(1usize, |count, choices| count.checked_mul(choices.values.len()));
        // Trying only some combinations would favour a value for having been tried.
        let Some(count) = count.filter(|count| *count <= MOST_COMBINATIONS) else { return false };
        (0..count).for_each(|combination| self.try_combination(check, &mut open, combination));

        let mut chose = false;
        for Choices { field, values } in open {
            if values.iter().any(|(_, holds)| *holds) && values.iter().any(|(_, holds)| !holds) {
                let holding = values.into_iter().filter_map(|(value, holds)| holds.then_some(value));
                self.cases[field.index()].favoured.extend(holding);
                chose = true;
            }
            // This also puts back the value that the trials replaced.
            self.decide(field);
        }
        chose
    }

    /// `combination` holds one digit for each field, in the base of its number of choices.
    fn try_combination(&mut self, check: &Formula, open: &mut [Choices], combination: usize) {
        let mut rest = combination;
        let mut picks = Vec::with_capacity(open.len());
        for choices in open.iter() {
            let pick = rest % choices.values.len();
            rest /= choices.values.len();
            self.values[choices.field.index()] = Some(choices.values[pick].0.clone());
            picks.push(pick);
        }
        if matches!(
            evaluate(check, &self.document_run.context(&self.values)),
            Outcome::Value(Value::Boolean(true))
        ) {
            open.iter_mut().zip(picks).for_each(|(choices, pick)| choices.values[pick].1 = true);
        }
    }

    /// The values that a rule's favour could put in the lead. A formula's field has none to offer.
    fn close_values(&self, field: FieldId) -> impl Iterator<Item = &Value> {
        let case = self.case(field);
        let is_computed = case.proposals.iter().any(|proposal| proposal.has(Fact::COMPUTED));
        let standings = if is_computed { &[] } else { &case.decision.standings[..] };
        let close =
            standings.iter().take_while(move |other| other.points + worth(RULE_HOLDS) > standings[0].points);
        close.take(MOST_CHOICES).filter_map(|contender| case.proposals[contender.members[0]].value())
    }
}
