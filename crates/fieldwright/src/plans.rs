//! Planning: the pure functions, and the plans that an extractor keeps.

use std::sync::OnceLock;

use fieldwright_core::{Budget, ExecutionPlan, InputProfile, Options, Policy};

use crate::{Contract, Document, Registry};

/// The outline of `bytes`, which were read as `document`: all that [`plan`] may know about them.
pub fn make_profile(bytes: &[u8], document: &Document, options: &Options) -> InputProfile {
    fieldwright_planner::make_profile(bytes, &document.0, options)
}

/// Chooses each field's steps, and gives a reason for every tier that it leaves out. It is pure.
pub fn plan(
    contract: &Contract,
    profile: &InputProfile,
    budget: &Budget,
    policy: &Policy,
    registry: &Registry,
) -> ExecutionPlan {
    fieldwright_planner::plan(&contract.0, profile, budget, policy, &registry.inner)
}

/// The plans of the first few kinds of input, since most of a batch shares one.
///
/// The built-in capabilities look at a profile's kinds and names, never at its size, density or hash.
/// So a kept plan is the one that the planner would make again, as long as no other is registered.
#[derive(Default)]
pub(crate) struct KeptPlans([OnceLock<(Budget, ExecutionPlan)>; 8]);

impl KeptPlans {
    pub(crate) fn get_or_make(
        &self,
        profile: InputProfile,
        budget: Budget,
        make: impl Fn(&InputProfile) -> ExecutionPlan,
    ) -> ExecutionPlan {
        for place in &self.0 {
            let (kept_budget, plan) = place.get_or_init(|| (budget, make(&profile)));
            if *kept_budget == budget && outline(&plan.input) == outline(&profile) {
                return plan.for_input(profile);
            }
        }
        make(&profile)
    }
}

fn outline(profile: &InputProfile) -> impl PartialEq {
    (profile.kind, &profile.part_kinds, profile.is_empty, &profile.keys, &profile.known)
}
