//! A field's `derive` formula.

use std::borrow::Cow;

use fieldwright_core::value::Money;
use fieldwright_core::{
    Candidate, Capability, CapabilityResult, CapabilitySpec, Context, Contract, Diagnostic, Document, Error,
    Fact, Field, FieldId, FieldType, InputProfile, Prepared, Reading, SkipReason, Value,
};
use fieldwright_expr::{Outcome, evaluate};
use fieldwright_values::Reader;

use crate::made_from;

pub(crate) struct ByFormula(pub CapabilitySpec);

impl Capability for ByFormula {
    fn spec(&self) -> &CapabilitySpec {
        &self.0
    }

    fn supports(&self, _: &Contract, field: &Field, _: &InputProfile) -> Result<(), SkipReason> {
        field.derive.as_ref().map(drop).ok_or("the field has no formula".into())
    }

    fn describe(&self, _: &Contract, field: &Field, _: &InputProfile) -> Cow<'static, str> {
        ["computes ", field.derive.as_ref().map_or("", |formula| &formula.source)].concat().into()
    }

    fn prepare(&self, _: &Contract) -> Result<Box<dyn Prepared>, Error> {
        Ok(Box::new(Formulas))
    }
}

struct Formulas;

impl Prepared for Formulas {
    fn run(&self, fields: &[FieldId], document: &Document, context: &Context) -> CapabilityResult {
        let reader = Reader::new(document, context);
        let mut result = CapabilityResult::default();
        for field in fields.iter().map(|id| context.contract.field(*id)) {
            let Some(formula) = &field.derive else { continue };
            let reading = match evaluate(formula, context) {
                Outcome::Value(Value::Null) if !field.nullable => continue,
                Outcome::Value(value) => as_type(value, field, &reader),
                Outcome::MissingInput(input) => {
                    let path = &context.contract.field(input).path;
                    let message = format!("some item has no `{path}`; give it a value with `coalesce`");
                    let has_blank = fieldwright_expr::has_blanks(input, context);
                    result
                        .diagnostics
                        .extend(has_blank.then(|| Diagnostic::new("formula_skipped", message).about(field)));
                    continue;
                }
                Outcome::Failed(why) => {
                    result.diagnostics.push(Diagnostic::new("formula_failed", why.clone()).about(field));
                    Reading::Invalid(why)
                }
            };
            let used = formula.inputs.iter().copied().filter(|input| context.value(*input).is_some());
            let evidence = made_from(formula.source.clone(), used, context.contract);
            result.candidates.push(Candidate::new(field.id, reading, evidence, vec![Fact::COMPUTED]));
        }
        result
    }
}

/// Converts where nothing is guessed. Validation refuses a result that still has another type.
fn as_type(value: Value, field: &Field, reader: &Reader) -> Reading {
    Reading::Value(match (field.kind, value) {
        (FieldType::Money, Value::Number(amount)) => Value::Money(Money { amount, currency: None }),
        (FieldType::Decimal, Value::Money(money)) => Value::Number(money.amount),
        (FieldType::Integer, Value::Number(amount) | Value::Money(Money { amount, .. })) => {
            Value::Number(amount.normalize())
        }
        (FieldType::Date, Value::DateTime(moment)) => Value::Date(moment.civil.date()),
        (FieldType::Time, Value::DateTime(moment)) => Value::Time(moment.civil.time()),
        (_, value @ (Value::Null | Value::List(_) | Value::Object(_))) | (FieldType::Any, value) => value,
        (FieldType::String, value) => Value::Text(value.to_string()),
        (_, Value::Text(text)) => return reader.read_data(&text, field),
        (_, value) => value,
    })
}
