//! One verdict for each kind of check, in words that say what is wrong.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::HashSet;

use fieldwright_core::contract::{Check, JsonType, Pattern, Unit};
use fieldwright_core::expr::order;
use fieldwright_core::{FieldType, Json, Value};

use crate::{Validator, formats};

type Verdict = Result<(), String>;

impl Validator {
    pub(crate) fn all(&self, checks: &[Check], value: &Value) -> Verdict {
        checks.iter().try_for_each(|check| self.one(check, value))
    }

    pub(crate) fn pattern(&self, pattern: &Pattern, value: &Value) -> Verdict {
        let in_zulu = || zulu(value).is_some_and(|text| self.finds(pattern, &text));
        let holds = text_of(value).is_none_or(|text| self.finds(pattern, &text)) || in_zulu();
        demand(holds, value, || format!("does not match `{}`", pattern.source))
    }

    fn one(&self, check: &Check, value: &Value) -> Verdict {
        let bound = |limit: &Value, holds: fn(Ordering) -> bool, fault: &str| {
            demand(order(value, limit).is_none_or(holds), value, || format!("is {fault} {limit}"))
        };
        let size = |limit: usize, unit: Unit, holds: fn(&usize, &usize) -> bool, side: &str| {
            let Some((size, name)) = size_of(value, unit) else { return Ok(()) };
            demand(holds(&size, &limit), value, || format!("has {size} {name}; the {side} is {limit}"))
        };
        let passed = |choices: &[Vec<Check>]| choices.iter().filter(|of| self.all(of, value).is_ok()).count();
        match (check, value) {
            (Check::Types(types), _) => {
                demand(types.iter().any(|kind| has_type(value, *kind)), value, || {
                    let names: Vec<&str> = types.iter().map(|kind| kind.name()).collect();
                    if names.is_empty() {
                        "is not allowed".into()
                    } else {
                        format!("is no {}", names.join(" or "))
                    }
                })
            }
            (Check::Allowed(values), _) => allowed(values, value),
            (Check::Format(name), _) => format(name, value),
            (Check::Pattern(pattern), _) => self.pattern(pattern, value),
            (Check::Min(limit), _) => bound(limit, Ordering::is_ge, "below the minimum of"),
            (Check::Max(limit), _) => bound(limit, Ordering::is_le, "above the maximum of"),
            (Check::Above(limit), _) => bound(limit, Ordering::is_gt, "not above"),
            (Check::Below(limit), _) => bound(limit, Ordering::is_lt, "not below"),
            (Check::MultipleOf(step), _) => {
                let divides = |number: rust_decimal::Decimal| number.checked_rem(*step) == Some(0.into());
                demand(value.as_decimal().is_none_or(divides), value, || format!("is no multiple of {step}"))
            }
            (Check::AtLeast(limit, unit), _) => size(*limit, *unit, usize::ge, "minimum"),
            (Check::AtMost(limit, unit), _) => size(*limit, *unit, usize::le, "maximum"),
            (Check::UniqueItems, Value::List(items)) => {
                let mut seen = HashSet::new();
                items
                    .iter()
                    .try_for_each(|item| demand(seen.insert(sorted(item)), item, || "is repeated".into()))
            }
            (Check::Items { first, rest }, Value::List(items)) => {
                items.iter().enumerate().try_for_each(|(at, item)| {
                    self.all(first.get(at).unwrap_or(rest), item).map_err(|why| format!("item {at}: {why}"))
                })
            }
            (Check::Members { named, patterned, rest }, Value::Object(members)) => {
                members.iter().try_for_each(|(name, member)| {
                    let by_name = named.iter().filter(|(known, _)| known == name).map(|(_, checks)| checks);
                    let by_pattern = patterned.iter().filter(|(pattern, _)| self.finds(pattern, name));
                    let mut own = by_name.chain(by_pattern.map(|(_, checks)| checks)).peekable();
                    let rest = own.peek().is_none().then_some(rest);
                    let verdict = own.chain(rest).try_for_each(|checks| self.all(checks, member));
                    verdict.map_err(|why| format!("member `{name}`: {why}"))
                })
            }
            (Check::Required(names), Value::Object(members)) => names.iter().try_for_each(|name| {
                demand(members.iter().any(|(known, _)| known == name), value, || format!("lacks `{name}`"))
            }),
            (Check::AnyOf(choices), _) => {
                demand(passed(choices) > 0, value, || "fits none of the alternatives".into())
            }
            (Check::OneOf(choices), _) => {
                let fitting = passed(choices);
                demand(fitting == 1, value, || format!("fits {fitting} alternatives, and must fit one"))
            }
            (Check::Not(checks), _) => {
                demand(self.all(checks, value).is_err(), value, || "is excluded".into())
            }
            (Check::UniqueItems | Check::Items { .. } | Check::Members { .. } | Check::Required(_), _) => {
                Ok(())
            }
        }
    }
}

pub(crate) fn kind(kind: FieldType, value: &Value) -> Verdict {
    let (holds, name) = match kind {
        FieldType::String => (matches!(value, Value::Text(_)), "text"),
        FieldType::Integer => (has_type(value, JsonType::Integer), "a whole number"),
        FieldType::Decimal => (matches!(value, Value::Number(_)), "a number"),
        FieldType::Boolean => (matches!(value, Value::Boolean(_)), "true or false"),
        FieldType::Money => (matches!(value, Value::Money(_)), "an amount of money"),
        FieldType::Date => (matches!(value, Value::Date(_)), "a date"),
        FieldType::Time => (matches!(value, Value::Time(_)), "a time"),
        FieldType::DateTime => (matches!(value, Value::DateTime(_)), "a date and time"),
        FieldType::Duration => (matches!(value, Value::Duration(_)), "a duration"),
        FieldType::Recurrence => (matches!(value, Value::Recurrence(_)), "a schedule"),
        FieldType::Object => (matches!(value, Value::Object(_)), "an object"),
        FieldType::List => (matches!(value, Value::List(_)), "a list"),
        _ => (true, ""),
    };
    demand(holds, value, || format!("is not {name}"))
}

pub(crate) fn allowed(values: &[Json], value: &Value) -> Verdict {
    demand(values.iter().any(|known| equals(known, value)), value, || {
        let mut names: Vec<String> = values.iter().take(12).map(name_of).collect();
        if values.len() > names.len() {
            names.push("...".into());
        }
        format!("is not one of: {}", names.join(", "))
    })
}

pub(crate) fn format(name: &str, value: &Value) -> Verdict {
    let holds = value.as_text().is_none_or(|text| formats::holds(name, text));
    demand(holds, value, || format!("is not a valid {name}"))
}

fn demand(holds: bool, value: &Value, fault: impl FnOnce() -> String) -> Verdict {
    if holds {
        return Ok(());
    }
    let mut shown = value.to_string();
    if let Some((cut, _)) = shown.char_indices().nth(60) {
        shown.replace_range(cut.., "...");
    }
    Err(format!("`{shown}` {}", fault()))
}

fn name_of(json: &Json) -> String {
    match json {
        Json::Null => "null".into(),
        Json::Bool(truth) => truth.to_string(),
        Json::Number(text) | Json::String(text) => text.clone(),
        Json::Array(_) => "[...]".into(),
        Json::Object(_) => "{...}".into(),
    }
}

/// RFC 3339's other spelling of a time in UTC, and the only one that zod's pattern knows.
pub(crate) fn zulu(value: &Value) -> Option<String> {
    match value {
        Value::DateTime(moment) if moment.offset_seconds == Some(0) => Some(format!("{}Z", moment.civil)),
        _ => None,
    }
}

/// The value's text, if `data` holds it as a JSON string.
fn text_of(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::Text(text) | Value::Recurrence(text) => Some(text.into()),
        Value::Date(_) | Value::Time(_) | Value::DateTime(_) | Value::Duration(_) => {
            Some(value.to_string().into())
        }
        _ => None,
    }
}

fn size_of(value: &Value, unit: Unit) -> Option<(usize, &'static str)> {
    match (unit, value) {
        (Unit::Characters, _) => Some((text_of(value)?.chars().count(), "characters")),
        (Unit::Items, Value::List(items)) => Some((items.len(), "items")),
        (Unit::Members, Value::Object(members)) => Some((members.len(), "members")),
        _ => None,
    }
}

fn has_type(value: &Value, kind: JsonType) -> bool {
    match (kind, value) {
        (JsonType::Integer, Value::Number(number)) => number.is_integer(),
        (JsonType::String, _) => text_of(value).is_some(),
        (JsonType::Null, Value::Null)
        | (JsonType::Boolean, Value::Boolean(_))
        | (JsonType::Number, Value::Number(_))
        | (JsonType::Array, Value::List(_))
        | (JsonType::Object, Value::Object(_) | Value::Money(_)) => true,
        _ => false,
    }
}

fn equals(json: &Json, value: &Value) -> bool {
    match (json, value) {
        (Json::Null, Value::Null) => true,
        (Json::Bool(truth), Value::Boolean(other)) => truth == other,
        (Json::Number(_), _) => value.as_decimal().is_some_and(|number| json.as_decimal() == Some(number)),
        (Json::String(text), _) => text_of(value).is_some_and(|other| other == *text),
        (Json::Array(items), Value::List(others)) => {
            items.len() == others.len() && items.iter().zip(others).all(|(item, other)| equals(item, other))
        }
        (Json::Object(members), Value::Object(others)) => {
            members.len() == others.len()
                && others
                    .iter()
                    .all(|(name, other)| json.get(name).is_some_and(|member| equals(member, other)))
        }
        _ => false,
    }
}

/// The value with members in the order of their names, which equality ignores.
fn sorted(value: &Value) -> Value {
    match value {
        Value::List(items) => Value::List(items.iter().map(sorted).collect()),
        Value::Object(members) => {
            let mut members: Vec<_> =
                members.iter().map(|(name, value)| (name.clone(), sorted(value))).collect();
            members.sort_by(|left, right| left.0.cmp(&right.0));
            Value::Object(members)
        }
        _ => value.clone(),
    }
}
