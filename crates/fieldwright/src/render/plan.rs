//! A plan as a table: all seven tiers for each field, chosen or not, with the reason.

use crate::planning::FieldPlan;
use crate::{Contract, ExecutionPlan, Tier};

use super::{counted, printable};

pub fn table(plan: &ExecutionPlan, contract: &Contract, source: &str) -> String {
    let input = &plan.input;
    let mut about = vec![input.kind.name().to_owned(), counted(input.size, "byte")];
    for (names, noun) in [(&input.keys, "explicit key"), (&input.known, "known value")] {
        about.extend((!names.is_empty()).then(|| counted(names.len() as u64, noun)));
    }
    let mut lines = vec![
        format!("contract  {} ({})", contract.name(), counted(plan.fields.len() as u64, "field")),
        format!("input     {source} ({})", about.join(", ")),
    ];
    let ids = plan.fields.iter().flat_map(|field| &field.steps).map(|step| step.capability.chars().count());
    let width = ids.max().unwrap_or(1);
    for field in plan.fields.iter() {
        lines.extend([String::new(), heading(field, contract)]);
        lines.extend(rows(field, width));
    }
    let estimate = plan.estimate;
    lines.push(String::new());
    lines.push(format!(
        "estimate  at most ${}, {} ms, {}, {}",
        estimate.usd.normalize(),
        estimate.ms,
        counted(estimate.capability_calls.into(), "capability call"),
        counted(estimate.model_calls.into(), "model call"),
    ));
    let unreachable: Vec<&str> = plan.unreachable().collect();
    if !unreachable.is_empty() {
        lines.push(format!("warning   required, but with no step: {}", unreachable.join(", ")));
    }
    lines.iter().map(|line| printable(line) + "\n").collect()
}

fn heading(plan: &FieldPlan, contract: &Contract) -> String {
    let field = contract.internal().field(plan.id);
    let need = match &field.required_when {
        Some(condition) => format!("required when {}", condition.source),
        None if plan.required => "required".to_owned(),
        None => "optional".to_owned(),
    };
    format!("{}: {}, {need}", plan.field, field.kind.name())
}

/// Tiers stand in their own order, and the steps are numbered in the order in which they count.
fn rows(field: &FieldPlan, width: usize) -> Vec<String> {
    let mut rows = Vec::new();
    for (index, tier) in Tier::ALL.into_iter().enumerate() {
        let steps = field.steps.iter().enumerate().filter(|(_, step)| step.tier == tier);
        let chosen =
            steps.map(|(at, step)| (format!("step {}", at + 1), &*step.capability, step.why.to_string()));
        let dropped = field.dropped().filter(|skip| skip.tier == tier).map(|skip| skip.why.to_string());
        let skipped = dropped.chain(field.why_skipped(tier)).map(|why| ("skip".to_owned(), "", why));
        let last =
            (tier == Tier::Unresolved).then(|| ("else".to_owned(), "", FieldPlan::LAST_RESORT.to_owned()));
        for (line, (choice, capability, why)) in chosen.chain(skipped).chain(last).enumerate() {
            let name = if line == 0 { format!("{} {}", index + 1, tier.name()) } else { String::new() };
            rows.push(format!("  {name:21}  {choice:6}  {capability:width$}  {why}"));
        }
    }
    rows
}
