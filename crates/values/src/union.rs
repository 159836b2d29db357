//! Text as the value of a field whose schema allows several types.

use fieldwright_core::contract::{Check, JsonType};
use fieldwright_core::{Field, FieldType, Reading};

use crate::Reader;

impl Reader<'_> {
    /// Text stays text where the union allows that. Else it is the number or the truth that it states.
    pub(crate) fn read_union(&self, text: &str, field: &Field) -> Reading {
        let checks = &field.constraints.checks;
        let others = [(FieldType::Decimal, JsonType::Integer), (FieldType::Boolean, JsonType::Boolean)];
        let mut readings = (others.into_iter())
            .filter(|(_, kind)| !admits(checks, JsonType::String) && admits(checks, *kind))
            .map(|(kind, _)| self.read(text, &Field { kind, ..Field::default() }));
        let typed = readings.find(|reading| !matches!(reading, Reading::Invalid(_)));
        typed.unwrap_or_else(|| self.read_text(text, field))
    }
}

fn admits(checks: &[Check], kind: JsonType) -> bool {
    checks.iter().all(|check| match check {
        Check::Types(types) => {
            types.contains(&kind) || kind == JsonType::Integer && types.contains(&JsonType::Number)
        }
        Check::AnyOf(choices) | Check::OneOf(choices) => choices.iter().any(|checks| admits(checks, kind)),
        _ => true,
    })
}
