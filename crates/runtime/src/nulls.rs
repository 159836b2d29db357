//! A required, nullable field that the document lacks. Schemas for models have no other way to call a field
//! optional, so the caller may have it `null`.

use fieldwright_core::artifact::{Outcome, Reason};
use fieldwright_core::{Field, Value};

use crate::Scene;

/// Whether the caller's option could make this outcome `null`. A value that was found and refused is not absent.
fn may_be_null(scene: Scene, field: &Field, outcome: &Outcome) -> bool {
    outcome.unresolved().is_some_and(|open| open.reason == Reason::NotFound) && takes_null(scene, field)
}

pub(crate) fn takes_null(scene: Scene, field: &Field) -> bool {
    field.required
        && field.nullable
        && scene.engine.validator.check(scene.contract, field, &Value::Null).is_ok()
}

/// `null` for a field that is not found, if the caller asked for that; else the message says how to.
pub(crate) fn stand_in(scene: Scene, field: &Field, outcome: &mut Outcome) -> Option<Value> {
    if !may_be_null(scene, field, outcome) {
        return None;
    }
    if let Outcome::Unresolved(open) = outcome
        && !scene.options.missing_as_null
    {
        open.message = format!("{}; to have null for it, pass --missing-as-null", open.message).into();
    }
    scene.options.missing_as_null.then_some(Value::Null)
}
