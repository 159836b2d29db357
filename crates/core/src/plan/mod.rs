//! What will be tried for each field, and why the rest will not.

mod read;
mod write;

use std::borrow::Cow;
use std::sync::Arc;

use crate::{FieldId, InputProfile, Tier, Usage, json};

/// The version of the JSON form of plans.
const FORMAT: u32 = 1;

/// The steps for one contract and one input, as printable data.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExecutionPlan {
    /// All that the planner knew about the input.
    pub input: InputProfile,
    /// The planned fields, in declaration order.
    pub fields: Arc<[FieldPlan]>,
    /// What it costs if every step runs.
    pub estimate: Usage,
    /// The SHA-256 of the steps, without their wording, in hexadecimal.
    pub hash: Arc<str>,
}

/// The steps for one field.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FieldPlan {
    /// The field.
    #[doc(hidden)]
    pub id: FieldId,
    /// Its path.
    pub field: String,
    /// Whether a `success` always needs it.
    pub required: bool,
    /// The length of the longest chain of lookups and formulas that leads to it.
    #[doc(hidden)]
    pub depth: u32,
    /// What will be tried, in order, before the field is left unresolved.
    pub steps: Vec<Step>,
    /// What will not, in order of tier.
    pub skipped: Vec<Skip>,
}

/// One capability that will be tried.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Its tier.
    pub tier: Tier,
    /// Its id.
    pub capability: Arc<str>,
    /// Its place in the registry.
    #[doc(hidden)]
    pub slot: usize,
    /// Counts up where the field's `resolve` goes back to a cheaper tier. Steps of one stage check
    /// each other; a later stage counts only if the earlier ones leave the field open.
    #[doc(hidden)]
    pub stage: u8,
    /// What it will do.
    pub why: Cow<'static, str>,
}

/// A capability, or a whole tier, that will not be tried.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skip {
    /// The tier.
    pub tier: Tier,
    /// Whether the budget is the cause.
    #[doc(hidden)]
    pub over_budget: bool,
    /// The cause.
    pub why: Cow<'static, str>,
}

impl Step {
    /// A step of the first stage.
    #[doc(hidden)]
    pub fn new(tier: Tier, capability: Arc<str>, slot: usize, why: Cow<'static, str>) -> Self {
        Self { tier, capability, slot, stage: 0, why }
    }
}

impl Skip {
    /// A skip for a cause other than the budget.
    #[doc(hidden)]
    pub fn new(tier: Tier, why: impl Into<Cow<'static, str>>) -> Self {
        Self { tier, over_budget: false, why: why.into() }
    }
}

impl FieldPlan {
    /// What the last tier does for every field.
    #[doc(hidden)]
    pub const LAST_RESORT: &'static str = "if no step settles it, report why";

    /// Why a tier has no step; none if it has one.
    pub fn why_skipped(&self, tier: Tier) -> Option<String> {
        if tier == Tier::Unresolved || self.steps.iter().any(|step| step.tier == tier) {
            return None;
        }
        // Each capability that waits for a key of the contract says so; one clause does for them all.
        const LACKS: &str = "the field has no ";
        let causes = || self.skipped.iter().filter(|skip| skip.tier == tier).map(|skip| &*skip.why);
        let keys: Vec<&str> = causes().filter_map(|why| why.strip_prefix(LACKS)).collect();
        let lacking = (!keys.is_empty()).then(|| format!("{LACKS}{}", keys.join(" or ")));
        let others = causes().filter(|why| !why.starts_with(LACKS));
        Some(others.chain(lacking.as_deref()).collect::<Vec<_>>().join("; "))
    }

    /// The steps that the budget dropped from tiers that keep another.
    pub fn dropped(&self) -> impl Iterator<Item = &Skip> {
        let keeps_a_step = |tier| self.steps.iter().any(|step| step.tier == tier);
        self.skipped.iter().filter(move |skip| skip.over_budget && keeps_a_step(skip.tier))
    }
}

impl ExecutionPlan {
    /// Joins a plan's parts.
    #[doc(hidden)]
    pub fn new(input: InputProfile, fields: Vec<FieldPlan>, estimate: Usage, hash: &str) -> Self {
        Self { input, fields: fields.into(), estimate, hash: hash.into() }
    }

    /// The same steps for an input that the planner cannot tell from this plan's.
    #[doc(hidden)]
    pub fn for_input(&self, input: InputProfile) -> Self {
        Self { input, fields: self.fields.clone(), estimate: self.estimate, hash: self.hash.clone() }
    }

    /// The paths of the required fields that have no step at all.
    pub fn unreachable(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(|plan| plan.required && plan.steps.is_empty()).map(|plan| &*plan.field)
    }

    /// The plan as compact JSON.
    pub fn to_json(&self) -> String {
        json::to_text(self)
    }
}
