//! The planner: from a contract and an input's outline to the steps that will be tried.
//!
//! It is pure. It never sees a document's values, and it depends on `core` alone.

mod order;
mod profile;
mod registry;
mod steps;

use fieldwright_core::plan::{FieldPlan, Skip};
use fieldwright_core::{Budget, Contract, ExecutionPlan, InputProfile, Policy, Usage, hash};
pub use order::{check_order, inputs};
pub use profile::{make_profile, profile_of};
pub use registry::Registry;

/// Chooses each field's steps, and gives a reason for every tier that it leaves out.
pub fn plan(
    contract: &Contract,
    profile: &InputProfile,
    budget: &Budget,
    policy: &Policy,
    registry: &Registry,
) -> ExecutionPlan {
    let chooser = steps::Chooser::new(contract, profile, policy, registry);
    let mut fields: Vec<FieldPlan> = contract.planned().map(|field| chooser.choose(field)).collect();
    let estimate = fit_to_budget(&mut fields, budget, registry);
    let hash = hash_steps(&fields, registry);
    ExecutionPlan::new(profile.clone(), fields, estimate, &hash)
}

/// Admits capabilities cheapest first. One call serves all fields, so each is paid for once.
fn fit_to_budget(fields: &mut [FieldPlan], budget: &Budget, registry: &Registry) -> Usage {
    let mut wanted = vec![false; registry.len()];
    fields.iter().flat_map(|field| &field.steps).for_each(|step| wanted[step.slot] = true);
    let mut estimate = Usage::default();
    for slot in (0..registry.len()).filter(|slot| wanted[*slot]) {
        let spec = registry.get(slot).spec();
        let with_call = estimate.and_call(spec.tier, spec.cost);
        let Some(bound) = budget.exceeded_by(&with_call) else {
            estimate = with_call;
            continue;
        };
        let mut skip = Skip::new(spec.tier, format!("`{}` would exceed the budget of {bound}", spec.id));
        skip.over_budget = true;
        for field in fields.iter_mut() {
            if field.steps.extract_if(.., |step| step.slot == slot).count() > 0 {
                let at = field.skipped.partition_point(|earlier| earlier.tier <= skip.tier);
                field.skipped.insert(at, skip.clone());
            }
        }
    }
    estimate
}

/// Wording is left out, so that a better sentence in a later version breaks no replay.
fn hash_steps(fields: &[FieldPlan], registry: &Registry) -> String {
    let mut outline = Vec::with_capacity(fields.len() * 48);
    for field in fields {
        outline.extend_from_slice(field.field.as_bytes());
        for step in &field.steps {
            outline.extend([0, step.tier as u8, step.stage]);
            outline.extend(registry.get(step.slot).spec().version.to_be_bytes());
            outline.extend_from_slice(step.capability.as_bytes());
        }
        outline.push(0xff);
    }
    hash::sha256(&outline)
}
