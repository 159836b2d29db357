//! Artifacts as rows that a spreadsheet opens without running anything.

use std::borrow::Cow;

use crate::{Artifact, Contract, FieldType, Value};
use fieldwright_core::Field;

const OWN_COLUMNS: [&str; 2] = ["source", "status"];

/// `source`, `status`, each field, and last the currency of each money field, whose own cell is a number.
pub struct Columns {
    pub fields: Vec<String>,
    /// The indexes of the money fields.
    money: Vec<usize>,
    contract: Contract,
}

impl Columns {
    pub fn of(contract: &Contract) -> Self {
        let mut found = Vec::new();
        flatten(contract.internal(), &mut contract.internal().top_level(), None, &mut found);
        let money = (0..found.len()).filter(|at| found[*at].0.kind == FieldType::Money).collect();
        Self {
            fields: found.iter().map(|(field, _)| field.path.clone()).collect(),
            money,
            contract: contract.clone(),
        }
    }

    pub fn header(&self) -> String {
        let currencies = self.money.iter().map(|at| format!("{}.currency", self.fields[*at]));
        // A reader that goes by names would take one of two equal columns for the other.
        let own = |path: &String| {
            if OWN_COLUMNS.contains(&&**path) { format!("data.{path}") } else { path.clone() }
        };
        let names =
            OWN_COLUMNS.map(str::to_owned).into_iter().chain(self.fields.iter().map(own)).chain(currencies);
        line(names.map(|name| safe(&name).into_owned()))
    }

    /// Each field's value, in one pass however many fields there are.
    pub fn values<'a>(&'a self, artifact: &'a Artifact) -> Vec<Option<&'a Value>> {
        let mut found = Vec::with_capacity(self.fields.len());
        let contract = self.contract.internal();
        flatten(contract, &mut contract.top_level(), Some(&artifact.data), &mut found);
        found.into_iter().map(|(_, value)| value).collect()
    }

    pub fn row(&self, artifact: &Artifact) -> String {
        let source = safe(artifact.source.as_deref().unwrap_or_default()).into_owned();
        let values = self.values(artifact);
        let cells = values.iter().map(|value| value.map(cell).unwrap_or_default());
        let currencies = self.money.iter().map(|at| match values[*at] {
            Some(Value::Money(money)) => {
                money.currency.map(|code| code.as_str().to_owned()).unwrap_or_default()
            }
            _ => String::new(),
        });
        line([source, artifact.status.to_string()].into_iter().chain(cells).chain(currencies))
    }
}

/// Pairs the planned fields with their values. An object's members are in the contract's order.
fn flatten<'a>(
    contract: &'a fieldwright_core::Contract,
    fields: &mut dyn Iterator<Item = &'a Field>,
    object: Option<&'a Value>,
    found: &mut Vec<(&'a Field, Option<&'a Value>)>,
) {
    let members = if let Some(Value::Object(members)) = object { &members[..] } else { &[] };
    let mut members = members.iter().peekable();
    for field in fields.filter(|field| !field.is_input) {
        let value = members.next_if(|(name, _)| *name == field.name).map(|(_, value)| value);
        match field.is_planned {
            true => found.push((field, value)),
            false => flatten(contract, &mut contract.children(field), value, found),
        }
    }
}

fn cell(value: &Value) -> String {
    match (value, value.as_decimal()) {
        (_, Some(number)) => number.to_string(),
        (Value::Null, _) => String::new(),
        (Value::List(_) | Value::Object(_), _) => value.to_json().to_string(),
        _ => safe(&value.to_string()).into_owned(),
    }
}

/// Text that a spreadsheet would take for a formula gets the apostrophe that marks text.
pub fn safe(text: &str) -> Cow<'_, str> {
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}").into() } else { text.into() }
}

/// Also quotes a cell with a semicolon or a tab, where a spreadsheet of another locale would split it.
fn line(cells: impl Iterator<Item = String>) -> String {
    let quoted = |cell: String| match cell.contains([',', '"', '\n', '\r', ';', '\t']) {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell,
    };
    cells.map(quoted).collect::<Vec<_>>().join(",") + "\n"
}
