//! What will be tried for each field, and why the rest will not.

use std::borrow::Cow;
use std::sync::Arc;

use crate::json::{self, ToJson, Writer};
use crate::{FieldId, InputProfile, Tier, Usage};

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
    pub id: FieldId,
    /// Its path.
    pub field: String,
    /// Whether a `success` always needs it.
    pub required: bool,
    /// The length of the longest chain of lookups and formulas that leads to it.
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
    pub slot: usize,
    /// Counts up where the field's `resolve` goes back to a cheaper tier. Steps of one stage check
    /// each other; a later stage counts only if the earlier ones leave the field open.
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
    pub over_budget: bool,
    /// The cause.
    pub why: Cow<'static, str>,
}

impl Step {
    /// A step of the first stage.
    pub fn new(tier: Tier, capability: Arc<str>, slot: usize, why: Cow<'static, str>) -> Self {
        Self { tier, capability, slot, stage: 0, why }
    }
}

impl Skip {
    /// A skip for a cause other than the budget.
    pub fn new(tier: Tier, why: impl Into<Cow<'static, str>>) -> Self {
        Self { tier, over_budget: false, why: why.into() }
    }
}

impl FieldPlan {
    /// What the last tier does for every field.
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
    pub fn new(input: InputProfile, fields: Vec<FieldPlan>, estimate: Usage, hash: &str) -> Self {
        Self { input, fields: fields.into(), estimate, hash: hash.into() }
    }

    /// The same steps for an input that the planner cannot tell from this plan's.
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

impl ToJson for ExecutionPlan {
    fn write(&self, out: &mut Writer) {
        let estimate = Writer::with(|out| {
            out.object(&mut [
                ("usd", &self.estimate.usd.normalize().to_string()),
                ("ms", &self.estimate.ms),
                ("tokens", &self.estimate.tokens),
                ("model_calls", &self.estimate.model_calls),
                ("capability_calls", &self.estimate.capability_calls),
                ("unreachable", &Writer::with(|out| out.array(self.unreachable()))),
            ]);
        });
        out.object(&mut [
            ("format", &crate::artifact::FORMAT),
            ("input", &self.input),
            ("fields", &Writer::with(|out| out.array(self.fields.iter()))),
            ("estimate", &estimate),
            ("hash", &self.hash),
        ]);
    }
}

impl ToJson for InputProfile {
    fn write(&self, out: &mut Writer) {
        out.object(&mut [
            ("kind", &self.kind),
            ("parts", &self.part_kinds),
            ("size", &self.size),
            ("sha256", &self.sha256),
            ("density", &self.density),
            ("empty", &self.is_empty),
            ("keys", &self.keys),
            ("known", &self.known),
        ]);
    }
}

impl ToJson for FieldPlan {
    fn write(&self, out: &mut Writer) {
        let last = Step::new(Tier::Unresolved, Tier::Unresolved.name().into(), 0, Self::LAST_RESORT.into());
        let skipped = Tier::ALL.map(|tier| self.why_skipped(tier).map(|why| Skip::new(tier, why)));
        let dropped: Vec<_> = self.dropped().collect();
        out.object(&mut [
            ("field", &self.field),
            ("required", &self.required),
            ("steps", &Writer::with(|out| out.array(self.steps.iter().chain([&last])))),
            ("skipped", &Writer::with(|out| out.array(skipped.iter().flatten()))),
            ("dropped", &(!dropped.is_empty()).then_some(&dropped)),
        ]);
    }
}

impl ToJson for Step {
    fn write(&self, out: &mut Writer) {
        out.object(&mut [("tier", &self.tier), ("capability", &self.capability), ("why", &self.why)]);
    }
}

impl ToJson for Skip {
    fn write(&self, out: &mut Writer) {
        out.object(&mut [("tier", &self.tier), ("why", &self.why)]);
    }
}
