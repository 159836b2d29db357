//! Keeps the plans of the first few kinds of input, since most of a batch shares one.

use std::sync::OnceLock;

use fieldwright_core::{Budget, ExecutionPlan, InputProfile};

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
