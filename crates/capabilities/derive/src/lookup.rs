//! A field's `lookup` table.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use fieldwright_core::contract::Lookup;
use fieldwright_core::{
    Candidate, Capability, CapabilityResult, CapabilitySpec, Context, Contract, Diagnostic, Document, Error,
    Fact, Field, FieldId, FieldType, InputProfile, Json, Prepared, Reading, SkipReason, Value,
};
use fieldwright_values::Reader;

use crate::made_from;
use crate::table::{Table, spelling, text_of};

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

    fn prepare(&self, _: &Contract) -> Result<Box<dyn Prepared>, Error> {
        Ok(Box::new(Tables::default()))
    }
}

/// Each field's table as a locale reads it, once a document has needed it.
#[derive(Default)]
struct Tables(Mutex<HashMap<FieldAndLocale, Arc<Table>>>);

type FieldAndLocale = (FieldId, Option<String>);

impl Tables {
    fn of(&self, field: &Field, lookup: &Lookup, context: &Context) -> Arc<Table> {
        let mut tables = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = tables.entry((field.id, context.locale().map(ToString::to_string)));
        Arc::clone(entry.or_insert_with(|| Arc::new(Table::read(field, lookup, context))))
    }
}

impl Prepared for Tables {
    fn run(&self, fields: &[FieldId], document: &Document, context: &Context) -> CapabilityResult {
        let mut result = CapabilityResult::default();
        for field in fields.iter().map(|id| context.contract.field(*id)) {
            let Some(lookup @ Lookup { table, match_column, by, take_column }) = &field.lookup else {
                continue;
            };
            let Some(wanted) = context.value(*by).filter(|value| **value != Value::Null).map(spelling) else {
                continue;
            };
            let read = self.of(field, lookup, context);
            let rows = read.rows_with(&wanted);
            if rows.is_empty() {
                let message = format!(
                    "{} has no row whose `{}` is `{wanted}`{}",
                    table.name,
                    table.columns[*match_column],
                    read.doubt.as_ref().map(|doubt| format!("; there, {doubt}")).unwrap_or_default(),
                );
                result.diagnostics.push(Diagnostic::new("lookup_missed", message).about(field));
            }
            let is_exact = |row: &usize| text_of(&table.rows[*row][*match_column]) == Some(&wanted);
            let has_exact = rows.iter().any(is_exact);
            for row in rows.iter().filter(|row| !has_exact || is_exact(row)) {
                let reading = match (&table.rows[*row][*take_column], field.kind) {
                    (Json::Null, _) => continue,
                    (Json::String(text) | Json::Number(text), FieldType::String) => {
                        Reading::Value(Value::Text(text.clone()))
                    }
                    // A schedule starts from the moment of this call.
                    (cell, FieldType::Recurrence) => Reader::new(document, context).read_json(cell, field),
                    _ => read.taken[*row].clone(),
                };
                let evidence = made_from(format!("{}, row {}", table.name, row + 1), [*by], context.contract);
                result.candidates.push(Candidate::new(field.id, reading, evidence, vec![Fact::LOOKED_UP]));
            }
        }
        result
    }
}
