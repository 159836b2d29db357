//! A lookup table's cells as values, by the table's own conventions and the locale. The document at hand has no
//! say in them.

use std::collections::HashMap;

use fieldwright_core::capability::Memo;
use fieldwright_core::contract::{Lookup, LookupTable};
use fieldwright_core::words::closed_up;
use fieldwright_core::{Context, Document, Field, FieldType, Json, Reading, Value};
use fieldwright_text::ReadOptions;
use fieldwright_values::Reader;

#[derive(Default)]
pub(crate) struct Table {
    /// The rows that have each key.
    index: HashMap<String, Vec<usize>>,
    /// By row, the cell that is taken; none for a field of text or of a schedule.
    pub taken: Vec<Reading>,
    /// Why some key could not be read.
    pub doubt: Option<String>,
}

impl Table {
    pub fn read(field: &Field, lookup: &Lookup, context: &Context) -> Self {
        let (by, rows) = (context.contract.field(lookup.by), &lookup.table.rows);
        let takes_values = !matches!(field.kind, FieldType::String | FieldType::Recurrence);
        let matches_values = by.kind.is_numeric()
            || matches!(by.kind, FieldType::Date | FieldType::DateTime | FieldType::Time);
        let document =
            if takes_values || matches_values { as_document(&lookup.table) } else { Document::default() };
        let memo = Memo::default();
        let reader = Reader::new(&document, &Context::new(context.contract, context.options, &memo));
        let is_typed_by_people = is_typed_by_people(&lookup.table);
        let read = |cell: &Json, field: &Field| match cell {
            Json::String(text) if is_typed_by_people && field.kind.is_numeric() => reader.read(text, field),
            _ => reader.read_json(cell, field),
        };
        let mut table = Self::default();
        for (at, row) in rows.iter().enumerate() {
            table.taken.extend(takes_values.then(|| read(&row[lookup.take_column], field)));
            let cell = &row[lookup.match_column];
            let Some(written) = text_of(cell) else { continue };
            // `up to 5` and `A-7` hold a number, and are none.
            let is_value = matches_values && !(by.kind.is_numeric() && written.contains(char::is_alphabetic));
            let key = match is_value.then(|| read(cell, by)) {
                Some(Reading::Value(value)) => key(&spelling(&value)),
                Some(Reading::Ambiguous { message, .. }) => {
                    table.doubt.get_or_insert(message);
                    continue;
                }
                _ => key(written),
            };
            table.index.entry(key).or_default().push(at);
        }
        table
    }

    pub fn rows_with(&self, wanted: &str) -> &[usize] {
        self.index.get(&key(wanted)).map_or(&[], Vec::as_slice)
    }
}

/// JSON and YAML have no conventions to show.
fn as_document(table: &LookupTable) -> Document {
    let mut options = ReadOptions::default();
    (options.file_name, options.limits.input_bytes) = (Some("table.csv"), u64::MAX);
    let text = table.delimited.as_ref().map_or("", |(_, text)| text);
    fieldwright_text::read(text.as_bytes(), &options).unwrap_or_default()
}

/// Where commas part the cells and no number holds one, `1.085` is a decimal in every locale.
fn is_typed_by_people(table: &LookupTable) -> bool {
    let has_comma = |cell: &str| {
        cell.as_bytes().windows(3).any(|three| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']))
    };
    let mut cells = table.rows.iter().flatten().filter_map(text_of);
    table.delimited.as_ref().is_some_and(|(delimiter, _)| *delimiter != b',' || cells.any(has_comma))
}

/// A value as keys are compared with it: numbers by what they are worth.
pub(crate) fn spelling(value: &Value) -> String {
    value.as_decimal().map_or_else(|| value.to_string(), |number| number.normalize().to_string())
}

pub(crate) fn text_of(cell: &Json) -> Option<&str> {
    match cell {
        Json::String(text) | Json::Number(text) => Some(text),
        Json::Bool(truth) => Some(if *truth { "true" } else { "false" }),
        _ => None,
    }
}

/// Case and spacing do not tell keys apart. Punctuation does: `A+` is not `A-`.
fn key(text: &str) -> String {
    closed_up(text).to_lowercase()
}
