//! A required, nullable field that the document lacks. Schemas for models have no other way to call a field
//! optional, so the caller may have it `null`.

use fieldwright_core::artifact::{Outcome, Reason};
use fieldwright_core::{Field, Value};

use crate::DocumentRun;

/// Whether the caller's option could make this outcome `null`. A value that was found and refused is not absent.
fn may_be_null(document_run: DocumentRun, field: &Field, outcome: &Outcome) -> bool {
    outcome.unresolved().is_some_and(|open| open.reason == Reason::NotFound)
        && takes_null(document_run, field)
}

pub(crate) fn takes_null(document_run: DocumentRun, field: &Field) -> bool {
    field.required
        && field.nullable
        && document_run.engine.validator.check(document_run.contract, field, &Value::Null).is_ok()
}

/// `null` for a field that is not found, if the caller asked for that; else the message says how to.
pub(crate) fn stand_in(document_run: DocumentRun, field: &Field, outcome: &mut Outcome) -> Option<Value> {
    if !may_be_null(document_run, field, outcome) {
        return None;
    }
    if let Outcome::Unresolved(open) = outcome
        && !document_run.options.missing_as_null
    {
        open.message =
            format!("{}; to have null for it, {}", open.message, fieldwright_core::remedy::MISSING_AS_NULL)
                .into();
    }
    document_run.options.missing_as_null.then_some(Value::Null)
}
