//! Text as the value of a field whose schema allows several types.

use fieldwright_core::contract::{Check, JsonType};
use fieldwright_core::json::exact_decimal;
use fieldwright_core::{Field, FieldType, Json, Reading, Value};

use crate::{Reader, TokenKind};

/// What text may be read as, each with the JSON type and the format that allow it.
const MEMBERS: [(FieldType, JsonType, Option<&str>); 6] = [
    (FieldType::DateTime, JsonType::String, Some("date-time")),
    (FieldType::Date, JsonType::String, Some("date")),
    (FieldType::Time, JsonType::String, Some("time")),
    (FieldType::Duration, JsonType::String, Some("duration")),
    (FieldType::Decimal, JsonType::Integer, None),
    (FieldType::Boolean, JsonType::Boolean, None),
];

impl Reader<'_> {
    /// Text stays text where the union allows that. Else it is the date, the number or the truth that it states.
    pub(crate) fn read_union(&self, text: &str, field: &Field) -> Reading {
        let checks = &field.constraints.checks;
        let stays_text = admits(checks, JsonType::String, &|check| match check {
            Check::Allowed(members) => members.iter().any(|member| member.as_str() == Some(text)),
            Check::Format(name) => MEMBERS.iter().all(|(.., format)| *format != Some(name)),
            _ => true,
        });
        let is_member = |kind: JsonType, format: Option<&str>| {
            admits(checks, kind, &|check| match check {
                Check::Allowed(members) => !members.iter().all(|member| matches!(member, Json::String(_))),
                Check::Format(name) => format.is_none_or(|format| format == name),
                _ => true,
            })
        };
        let members =
            MEMBERS.into_iter().filter(|(_, kind, format)| !stays_text && is_member(*kind, *format));
        let mut readings = members.map(|(kind, ..)| self.read(text, &Field { kind, ..Field::default() }));
        let typed = readings.find(|reading| !matches!(reading, Reading::Invalid(_)));
        typed.unwrap_or_else(|| self.read_text(text, field))
    }

    /// For a field of a number or text, what a key or a rule gives if that is more than a number: `room 12`.
    pub fn text_instead(&self, text: &str, field: &Field) -> Option<Reading> {
        let is_number = |text: &str| match &self.tokens(text, true)[..] {
            [only] if only.range.len() == text.len() => {
                matches!(only.kind, TokenKind::Number { .. } | TokenKind::Percent(_))
            }
            _ => exact_decimal(text).is_some(),
        };
        (field.constraints.or_text && !is_number(text.trim())).then(|| Value::Text(text.into()).into())
    }
}

/// Whether some alternative has the type `kind`, and only other checks that `pass`.
fn admits(checks: &[Check], kind: JsonType, pass: &dyn Fn(&Check) -> bool) -> bool {
    checks.iter().all(|check| match check {
        Check::Types(types) => {
            types.contains(&kind) || kind == JsonType::Integer && types.contains(&JsonType::Number)
        }
        Check::AnyOf(choices) | Check::OneOf(choices) => {
            choices.iter().any(|checks| admits(checks, kind, pass))
        }
        _ => pass(check),
    })
}
