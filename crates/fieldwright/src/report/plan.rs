//! A document's plan, with the step that gave each value.

use fieldwright_runtime::explain::Weighing;

use super::html::{Text, put};
use crate::render::{self, printable};
use crate::{Contract, ExecutionPlan};

/// A block for each field, which the script finds by its path. `weighings` are in the plan's order.
pub fn render(plan: &ExecutionPlan, contract: &Contract, source: &str, weighings: &[Weighing]) -> String {
    let (text, mut out) = (render::plan::table(plan, contract, source), String::new());
    let mut blocks = text.split("\n\n");
    put!(out, "<pre>{}</pre>", Text(blocks.next().unwrap_or_default()));
    for ((field, weighing), block) in plan.fields.iter().zip(weighings).zip(blocks.by_ref()) {
        let result = weighing.accepted.as_ref().map_or("no step gave a value".to_owned(), |accepted| {
            let step = field.steps.iter().position(|step| *step.capability == accepted.capability);
            format!("step {}, {}, gave {}", step.unwrap_or(0) + 1, accepted.capability, accepted.quote)
        });
        let (path, result) = (Text(&field.field), printable(&result));
        put!(out, "<pre data-path=\"{path}\">{}\n  <b>Result: {}</b></pre>", Text(block), Text(&result));
    }
    blocks.for_each(|block| put!(out, "<pre>{}</pre>", Text(block)));
    out
}
