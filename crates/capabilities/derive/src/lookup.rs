//! A field's `lookup` table.

use std::borrow::Cow;
use std::collections::HashMap;

use fieldwright_core::contract::Lookup;
use fieldwright_core::json::exact_decimal;
use fieldwright_core::{
    Candidate, Capability, CapabilityResult, CapabilitySpec, Context, Contract, Diagnostic, Document, Error,
    Fact, Field, FieldId, FieldType, InputProfile, Json, Prepared, Reading, SkipReason, Value,
};
use fieldwright_values::Reader;

use crate::made_from;

pub(crate) struct ByLookup(pub CapabilitySpec);

impl Capability for ByLookup {
    fn spec(&self) -> &CapabilitySpec {
        &self.0
    }

    fn supports(&self, _: &Contract, field: &Field, _: &InputProfile) -> Result<(), SkipReason> {
        field.lookup.as_ref().map(drop).ok_or("the field has no lookup table".into())
    }

    fn describe(&self, contract: &Contract, field: &Field, _: &InputProfile) -> Cow<'static, str> {
        let Some(Lookup { table, match_column, by, take_column }) = &field.lookup else { return "".into() };
        let (taken, matched) = (&table.columns[*take_column], &table.columns[*match_column]);
        format!("takes `{taken}` from {} where `{matched}` is {}", table.name, contract.field(*by).path)
            .into()
    }

    fn prepare(&self, contract: &Contract) -> Result<Box<dyn Prepared>, Error> {
        let index = |field: &Field| {
            let mut rows = Index::new();
            let Some(lookup) = &field.lookup else { return rows };
            let is_numeric = contract.field(lookup.by).kind.is_numeric();
            for (at, row) in lookup.table.rows.iter().enumerate() {
                let Some(cell) = text_of(&row[lookup.match_column]) else { continue };
                let number = exact_decimal(cell).filter(|_| is_numeric);
                rows.entry(number.map_or_else(|| key(cell), |n| n.normalize().to_string()))
                    .or_default()
                    .push(at);
            }
            rows
        };
        Ok(Box::new(Indexes(contract.fields.iter().map(index).collect())))
    }
}

/// The rows that have each key.
type Index = HashMap<String, Vec<usize>>;

/// By [`FieldId::index`].
struct Indexes(Vec<Index>);

impl Prepared for Indexes {
    fn run(&self, fields: &[FieldId], document: &Document, context: &Context) -> CapabilityResult {
        let reader = Reader::new(document, context);
        let mut result = CapabilityResult::default();
        for field in fields.iter().map(|id| context.contract.field(*id)) {
            let Some(Lookup { table, match_column, by, take_column }) = &field.lookup else { continue };
            let Some(value) = context.value(*by).filter(|value| **value != Value::Null) else { continue };
            let wanted = value.as_decimal().map_or_else(|| value.to_string(), |n| n.normalize().to_string());
            let Some(rows) = self.0[field.id.index()].get(&key(&wanted)) else {
                let message = format!(
                    "{} has no row whose `{}` is `{wanted}`",
                    table.name, table.columns[*match_column]
                );
                result.diagnostics.push(Diagnostic::new("lookup_missed", message).about(field));
                continue;
            };
            let is_exact = |row: &usize| text_of(&table.rows[*row][*match_column]) == Some(&wanted);
            let has_exact = rows.iter().any(is_exact);
            for row in rows.iter().filter(|row| !has_exact || is_exact(row)) {
                let reading = match (&table.rows[*row][*take_column], field.kind) {
                    (Json::Null, _) => continue,
                    (Json::String(text) | Json::Number(text), FieldType::String) => {
                        Reading::Value(Value::Text(text.clone()))
                    }
                    (cell, _) => reader.read_json(cell, field),
                };
                let evidence = made_from(format!("{}, row {}", table.name, row + 1), [*by], context.contract);
                result.candidates.push(Candidate::new(field.id, reading, evidence, vec![Fact::LOOKED_UP]));
            }
        }
        result
    }
}

fn text_of(cell: &Json) -> Option<&str> {
    match cell {
        Json::String(text) | Json::Number(text) => Some(text),
        Json::Bool(truth) => Some(if *truth { "true" } else { "false" }),
        _ => None,
    }
}

/// Case and spacing do not tell keys apart. Punctuation does: `A+` is not `A-`.
fn key(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
