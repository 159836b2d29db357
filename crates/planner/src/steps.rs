//! Walks the tiers for one field, and records what is chosen and why the rest is not.

use fieldwright_core::plan::{FieldPlan, Skip, Step};
use fieldwright_core::{CapabilitySpec, Contract, Field, InputKind, InputProfile, Policy, SkipReason, Tier};

use crate::order::Order;
use crate::registry::{Entry, Registry};

pub(crate) struct Chooser<'a> {
    contract: &'a Contract,
    profile: &'a InputProfile,
    policy: &'a Policy,
    capabilities: Vec<(usize, &'a Entry, &'a CapabilitySpec)>,
    order: Order,
}

impl<'a> Chooser<'a> {
    pub(crate) fn new(
        contract: &'a Contract,
        profile: &'a InputProfile,
        policy: &'a Policy,
        registry: &'a Registry,
    ) -> Self {
        let active = registry.active_entries(contract);
        let capabilities = active.map(|(slot, entry)| (slot, entry, entry.capability.spec())).collect();
        Self { contract, profile, policy, capabilities, order: Order::of(contract) }
    }

    pub(crate) fn choose(&self, field: &Field) -> FieldPlan {
        let mut plan = FieldPlan::default();
        (plan.id, plan.field, plan.depth) = (field.id, field.path.clone(), self.order.depth(field.id));
        let mut lineage = std::iter::successors(Some(field), |at| Some(self.contract.field(at.parent?)));
        plan.required = lineage.all(|field| field.required);
        plan.skipped.reserve(self.capabilities.len() + 2);
        let mut is_known = false;
        for tier in Tier::ALL.into_iter().filter(|tier| *tier != Tier::Unresolved) {
            match self.closed(tier, field, is_known) {
                Some(why) => plan.skipped.push(Skip::new(tier, why)),
                None => is_known = self.choose_in(tier, field, &mut plan),
            }
        }
        if let Some(tiers) = &field.resolve {
            reorder(&mut plan.steps, tiers);
        }
        plan
    }

    /// Why no capability of `tier` is even considered.
    fn closed(&self, tier: Tier, field: &Field, is_known: bool) -> Option<SkipReason> {
        let (policy, restrictions) = (self.policy, self.contract.policy);
        let why = match tier {
            _ if is_known => "the caller's known value is final",
            _ if field.resolve.as_ref().is_some_and(|tiers| !tiers.contains(&tier)) => {
                "the field's `resolve` leaves it out"
            }
            Tier::StructuredLookup | Tier::DerivedComputation => {
                return self.order.cycle(field.id).map(|cycle| cycle.to_owned().into());
            }
            Tier::LocalInference if restrictions.forbid_local_inference => {
                "the contract forbids local models"
            }
            Tier::LocalInference if !policy.allow_local_inference => "the policy forbids local models",
            Tier::RemoteInference if restrictions.forbid_remote_inference => {
                "the contract forbids remote models"
            }
            Tier::RemoteInference if !policy.allow_remote_inference => {
                "remote models are off unless the caller allows them"
            }
            _ => return None,
        };
        Some(why.into())
    }

    /// Adds the steps of one tier, and says whether the caller's known value is among them.
    fn choose_in(&self, tier: Tier, field: &Field, plan: &mut FieldPlan) -> bool {
        let (first_step, first_skip) = (plan.steps.len(), plan.skipped.len());
        let mut rules_end = first_step;
        for (slot, entry, spec) in self.capabilities.iter().filter(|(.., spec)| spec.tier == tier) {
            let (contract, profile) = (self.contract, self.profile);
            let declined = self.unfit(spec, field);
            if let Some(why) = declined.or_else(|| entry.capability.supports(contract, field, profile).err())
            {
                if !why.is_empty() && !plan.skipped[first_skip..].iter().any(|skip| skip.why == why) {
                    plan.skipped.push(Skip::new(tier, why));
                }
                continue;
            }
            let mut step = Step::new(tier, entry.id.clone(), *slot, SkipReason::default());
            step.why = entry.capability.describe(contract, field, profile);
            if tier == Tier::ExplicitEvidence
                && !spec.reads_input
                && profile.known.binary_search(&field.path).is_ok()
            {
                plan.steps = vec![step];
                return true;
            }
            if let Some(rule) = field.own_rule().filter(|_| spec.guesses) {
                step.why = format!("if the {rule} finds nothing: {}", step.why).into();
                plan.steps.push(step);
            } else {
                plan.steps.insert(rules_end, step);
                rules_end += 1;
            }
        }
        if (plan.steps.len(), plan.skipped.len()) == (first_step, first_skip) {
            let why = match tier {
                Tier::LocalInference => "no local model is registered",
                Tier::RemoteInference => "no remote model is registered",
                _ => "no capability of this tier is registered",
            };
            plan.skipped.push(Skip::new(tier, why));
        }
        false
    }

    /// Why the spec alone rules a capability out.
    fn unfit(&self, spec: &CapabilitySpec, field: &Field) -> Option<SkipReason> {
        let why = match field.own_rule() {
            _ if spec.reads_input && field.is_input => "an input comes from the caller",
            _ if spec.reads_input && self.profile.is_empty => "the input is empty",
            _ if spec.reads_input && self.profile.kind == InputKind::Binary => "the input cannot be read",
            Some(_) if spec.guesses && !field.fallback => "the field's own rule switches guessing off",
            _ if !spec.types.is_empty() && !spec.types.contains(&field.kind) => {
                return Some(format!("`{}` does not read this type", spec.id).into());
            }
            _ => return None,
        };
        Some(why.into())
    }
}

/// Puts steps in the order of the field's `resolve`.
fn reorder(steps: &mut [Step], tiers: &[Tier]) {
    steps.sort_by_key(|step| tiers.iter().position(|tier| *tier == step.tier));
    for index in 1..steps.len() {
        let previous = &steps[index - 1];
        steps[index].stage = previous.stage + u8::from(steps[index].tier < previous.tier);
    }
}
