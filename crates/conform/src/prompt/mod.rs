//! Instructions that make a model write what the contract reads.

mod values;

use fieldwright_core::contract::format::{Edge, FormatRule, RecordKind, Test};
use fieldwright_core::{Contract, Field, FieldId};

/// The format's instructions, its allowed values and an example. For a contract with no records and no
/// front matter, instructions for JSON.
pub fn prompt(contract: &Contract) -> String {
    let format = &contract.format;
    let is_json = format.records.is_empty()
        && format.front_matter.is_none()
        && contract.top_level().any(|it| !it.is_input);
    let mut blocks: Vec<String> =
        [&contract.description, &format.instructions].into_iter().flatten().cloned().collect();
    if is_json {
        blocks.push("Answer with one JSON object and nothing else. Leave out a key whose value you do not know. The keys:".into());
        let fields = contract.fields.iter().filter(|field| !field.is_input && !field.path.ends_with("[]"));
        blocks.push(list(fields.map(|field| values::line(contract, field, &field.path, true))));
    } else {
        blocks.push("Write your answer in exactly this format.".into());
        blocks.extend(
            format.fence.iter().map(|fence| format!("Put it in one fenced block tagged `{}`.", fence.tag)),
        );
    }
    if let Some(matter) = &format.front_matter {
        blocks.push("Start with YAML front matter between two lines of `---`. Its keys:".into());
        let fields = matter.fields.iter().map(|id| contract.field(*id));
        blocks.push(list(fields.map(|field| values::line(contract, field, &field.name, field.required))));
    }
    let records = list(format.records.iter().filter_map(|kind| record(contract, kind)));
    if !records.is_empty() {
        blocks.extend(["The lines, with each <name> standing for a value:".into(), records]);
    }
    let formulas = contract
        .rules
        .iter()
        .map(|rule| rule.message.clone().unwrap_or_else(|| format!("`{}`", rule.check.source)));
    let mut rules: Vec<String> =
        format.rules.iter().filter_map(|rule| demand(contract, rule)).chain(formulas).collect();
    rules.dedup();
    if !rules.is_empty() {
        blocks.extend(["Rules:".into(), list(rules.into_iter())]);
    }
    let (title, example) = match &format.example {
        Some(example) => ("Example:", example.clone()),
        None if is_json => ("The shape:", values::skeleton(contract, contract.top_level(), 0)),
        None => ("The shape:", format.records.iter().filter_map(shape).collect::<Vec<_>>().join("\n")),
    };
    if !example.is_empty() {
        blocks.extend([title.into(), example]);
    }
    blocks.iter().map(|block| block.trim_end()).collect::<Vec<_>>().join("\n\n") + "\n"
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.map(|item| format!("- {item}\n")).collect()
}

/// How a record is written, with `<name>` for each cell.
pub(crate) fn shape(kind: &RecordKind) -> Option<String> {
    let gap = |name: &str| match &kind.cells {
        // These only carry text over when a line is rewritten.
        _ if name.starts_with('_') => None,
        Some(cells) if name == "cells" => {
            let positional = cells.positional.iter().map(|name| format!("<{name}>"));
            let keyed = cells.keyed.iter().map(|name| format!("{name}: <{name}>"));
            Some(positional.chain(keyed).collect::<Vec<_>>().join(&cells.separator))
        }
        _ => Some(format!("<{name}>")),
    };
    kind.line.as_ref()?.fill(&gap)
}

fn record(contract: &Contract, kind: &RecordKind) -> Option<String> {
    let name = |at: usize| contract.format.records[at].name.replace('_', " ");
    let mut text = match shape(kind) {
        Some(shape) => format!("{}: `{shape}`", kind.name.replace('_', " ")),
        None => kind.description.as_ref().map(|_| kind.name.replace('_', " "))?,
    };
    text += &match (kind.at, kind.parent) {
        (Some(Edge::Start), _) => ", as the first line".to_owned(),
        (Some(Edge::End), _) => ", as the last line".to_owned(),
        (None, Some(parent)) => format!(", under its {}", name(parent)),
        (None, None) => String::new(),
    };
    text.extend(kind.description.iter().map(|description| format!(". {}", description.trim_end())));
    let mut cells = kind.line.as_ref().map(|line| line.cells()).unwrap_or_default();
    if let Some(divided) = &kind.cells {
        cells.extend(
            divided.positional.iter().enumerate().map(|(at, name)| (name.as_str(), at >= divided.required)),
        );
        cells.extend(divided.keyed.iter().map(|name| (name.as_str(), true)));
    }
    let fields = contract.cells_of(kind);
    for (cell, is_optional) in cells {
        let field: Option<&Field> = fields.iter().find(|(name, _)| *name == cell).map(|(_, field)| *field);
        if let Some(field) = field.filter(|field| is_optional || values::is_worth_describing(field)) {
            let optional = if is_optional { " (optional)" } else { "" };
            text += &format!("\n  - {cell}{optional}: {}", values::describe(contract, field, false));
        }
    }
    Some(text)
}

/// A rule in words: its message, else what its test says.
fn demand(contract: &Contract, rule: &FormatRule) -> Option<String> {
    rule.severity?;
    let paths = |ids: &[FieldId]| {
        Vec::from_iter(ids.iter().map(|id| format!("`{}`", contract.field(*id).path))).join(", ")
    };
    let names = |kinds: &[usize]| {
        Vec::from_iter(kinds.iter().map(|at| contract.format.records[*at].name.as_str())).join(" or ")
    };
    let text = match (&rule.test, &rule.message) {
        (Test::Require(fields), _) => format!("Give {}", paths(fields)),
        (Test::Forbid(fields), _) => format!("Leave out {}", paths(fields)),
        (_, Some(message)) => return Some(message.clone()),
        (Test::Named, _) => return None,
        (Test::Each { records, check, .. }, _) => format!("For each {}: `{}`", names(records), check.source),
        (Test::Edge(Edge::Start, kind, _), _) => format!("The first line is the {}", names(&[*kind])),
        (Test::Edge(Edge::End, kind, _), _) => format!("The last line is the {}", names(&[*kind])),
        (Test::Count { records, range, .. }, _) => {
            format!("Write {} {} lines", between(*range), names(records))
        }
        (Test::Words { record, range, .. }, _) => {
            format!("The {} has {} words", names(&[*record]), between(*range))
        }
        (Test::Find { patterns, repair, .. }, _) => {
            let is_bold = *repair == Some(fieldwright_core::contract::format::MatchRepair::Bold);
            let sources =
                Vec::from_iter(patterns.iter().map(|pattern| format!("`{}`", pattern.source))).join(" or ");
            format!("{} that matches {sources}", if is_bold { "Make bold all" } else { "Write nothing" })
        }
        (Test::Needs(pattern), _) => format!("Something must match `{}`", pattern.source),
        (Test::Spacing(_), _) => "One blank line divides blocks".to_owned(),
        (Test::Tables(_), _) => "The columns of a table line up".to_owned(),
    };
    Some(rule.when.iter().fold(text, |text, when| format!("{text} when `{}`", when.source)))
}

fn between(range: (usize, usize)) -> String {
    match range {
        (least, usize::MAX) => format!("at least {least}"),
        (0, most) => format!("at most {most}"),
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least} to {most}"),
    }
}
