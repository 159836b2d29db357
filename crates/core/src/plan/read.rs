//! Reads a stored plan back.

use serde::Deserialize;

use super::{ExecutionPlan, FORMAT, FieldPlan, Skip, Step};
use crate::json::exact_decimal;
use crate::{Error, ErrorKind, FieldId, InputKind, InputProfile, Json, Tier, Usage};

#[derive(Deserialize)]
struct StoredPlan {
    input: StoredInput,
    fields: Vec<StoredField>,
    estimate: StoredEstimate,
    hash: String,
}

#[derive(Deserialize)]
struct StoredInput {
    kind: InputKind,
    parts: Vec<InputKind>,
    size: u64,
    sha256: String,
    density: u32,
    empty: bool,
    keys: Vec<String>,
    known: Vec<String>,
}

#[derive(Deserialize)]
struct StoredField {
    field: String,
    required: bool,
    steps: Vec<StoredStep>,
    skipped: Vec<StoredSkip>,
    #[serde(default)]
    dropped: Vec<StoredSkip>,
}

#[derive(Deserialize)]
struct StoredStep {
    tier: Tier,
    capability: String,
    why: String,
}

#[derive(Deserialize)]
struct StoredSkip {
    tier: Tier,
    why: String,
}

#[derive(Deserialize)]
struct StoredEstimate {
    usd: String,
    ms: u64,
    tokens: u64,
    model_calls: u32,
    capability_calls: u32,
}

fn unreadable(why: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Artifact, format!("not a plan: {why}"))
}

impl ExecutionPlan {
    /// Reads what [`to_json`](Self::to_json) wrote, in this release or an earlier one.
    pub fn parse(json: &str) -> Result<Self, Error> {
        let json: Json = json.trim_start_matches('\u{feff}').parse().map_err(unreadable)?;
        let format = json.get("format").ok_or_else(|| unreadable("it lacks `format`"))?;
        if format.as_decimal() != Some(FORMAT.into()) {
            let message = format!("the plan has format {format}; this version reads format {FORMAT}");
            return Err(Error::new(ErrorKind::Artifact, message));
        }
        let StoredPlan { input, fields, estimate, hash } = json.deserialize().map_err(unreadable)?;
        let StoredInput { kind, parts: part_kinds, size, sha256, density, empty: is_empty, keys, known } =
            input;
        let input = InputProfile { kind, part_kinds, size, sha256, density, is_empty, keys, known };
        let StoredEstimate { usd, ms, tokens, model_calls, capability_calls } = estimate;
        let usd = exact_decimal(&usd).ok_or_else(|| unreadable(format_args!("`{usd}` is no amount")))?;
        let estimate = Usage { usd, ms, tokens, model_calls, capability_calls };
        Ok(Self::new(input, fields.into_iter().map(field_plan).collect(), estimate, &hash))
    }
}

fn field_plan(stored: StoredField) -> FieldPlan {
    let steps = stored.steps.into_iter().filter(|step| step.tier != Tier::Unresolved);
    let steps = steps.map(|step| Step::new(step.tier, step.capability.into(), 0, step.why.into())).collect();
    let skips = |skips: Vec<StoredSkip>, over_budget| {
        skips.into_iter().map(move |skip| Skip { tier: skip.tier, over_budget, why: skip.why.into() })
    };
    let mut skipped: Vec<Skip> = skips(stored.skipped, false).chain(skips(stored.dropped, true)).collect();
    skipped.sort_by_key(|skip| skip.tier);
    FieldPlan {
        id: FieldId::default(),
        field: stored.field,
        required: stored.required,
        depth: 0,
        steps,
        skipped,
    }
}
