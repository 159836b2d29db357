//! Artifacts as rows that a spreadsheet opens without running anything.

use std::borrow::Cow;

use fieldwright::capability::FieldType;
use fieldwright::{Artifact, Contract, Value};

/// `source`, `status`, each field, and last the currency of each money field, whose own cell is a number.
pub struct Columns {
    pub fields: Vec<String>,
    money: Vec<String>,
}

impl Columns {
    pub fn of(contract: &Contract) -> Self {
        let fields = || contract.planned().filter(|field| !field.is_input);
        let money = fields().filter(|field| field.kind == FieldType::Money).map(|field| field.path.clone());
        Self { fields: fields().map(|field| field.path.clone()).collect(), money: money.collect() }
    }

    pub fn header(&self) -> String {
        let currencies = self.money.iter().map(|path| format!("{path}.currency"));
        let names =
            ["source", "status"].map(str::to_owned).into_iter().chain(self.fields.clone()).chain(currencies);
        line(names.map(|name| safe(&name).into_owned()))
    }

    pub fn row(&self, artifact: &Artifact) -> String {
        let source = safe(artifact.source.as_deref().unwrap_or_default()).into_owned();
        let values = self.fields.iter().map(|path| artifact.get(path).map(cell).unwrap_or_default());
        let currencies = self.money.iter().map(|path| match artifact.get(path) {
            Some(Value::Money(money)) => {
                money.currency.map(|code| code.as_str().to_owned()).unwrap_or_default()
            }
            _ => String::new(),
        });
        line([source, artifact.status.to_string()].into_iter().chain(values).chain(currencies))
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

/// The cells of one row.
pub fn cells(row: &[u8]) -> Option<csv::StringRecord> {
    csv::ReaderBuilder::new().has_headers(false).from_reader(row).into_records().next()?.ok()
}
