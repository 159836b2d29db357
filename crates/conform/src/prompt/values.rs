//! A field's type and constraints in words.

use fieldwright_core::contract::{Check, Unit};
use fieldwright_core::{Contract, Field, FieldType, Json, json};

/// One key of JSON or of front matter. `says_need`: whether to say if it is required.
pub(super) fn line(contract: &Contract, field: &Field, name: &str, says_need: bool) -> String {
    let need = match &field.required_when {
        Some(condition) => format!(" (required when `{}`)", condition.source),
        None if !says_need => String::new(),
        None if field.required => " (required)".to_owned(),
        None => " (optional)".to_owned(),
    };
    format!("`{name}`{need}: {}", describe(contract, field, field.record.is_none()))
}

pub(super) fn is_worth_describing(field: &Field) -> bool {
    field.kind != FieldType::String || field.description.is_some() || field.constraints != Default::default()
}

/// In JSON a value has one spelling; in a line of text it is written as people write it.
pub(super) fn describe(contract: &Contract, field: &Field, is_json: bool) -> String {
    let constraints = &field.constraints;
    let mut parts = vec![match (&constraints.allowed, contract.item(field)) {
        (Some(allowed), _) => {
            let shown = |member: &Json| match member {
                Json::String(text) if !is_json => format!("`{text}`"),
                other => json::to_text(other),
            };
            let members = allowed.iter().map(shown).collect::<Vec<_>>().join(", ");
            if allowed.len() == 1 { members } else { format!("one of {members}") }
        }
        (None, Some(item)) => format!("a list, each item {}", describe(contract, item, is_json)),
        (None, None) => kind(field.kind, is_json).to_owned(),
    }];
    parts.extend(constraints.format.iter().map(|format| format!("a valid {format}")));
    parts.extend(constraints.pattern.iter().map(|pattern| format!("matching `{}`", pattern.source)));
    parts.extend(constraints.checks.iter().filter_map(check));
    parts.extend((is_json && field.nullable && field.kind != FieldType::Any).then(|| "or null".to_owned()));
    match &field.description {
        Some(description) if field.kind == FieldType::Object && !is_json => description.trim_end().to_owned(),
        Some(description) => format!("{}. {}", parts.join(", "), description.trim_end()),
        None => parts.join(", "),
    }
}

fn kind(kind: FieldType, is_json: bool) -> &'static str {
    match kind {
        FieldType::String => "text",
        FieldType::Integer => "a whole number",
        FieldType::Decimal => "a number",
        FieldType::Boolean => "true or false",
        FieldType::Money if is_json => r#"money, as {"amount": "12.50", "currency": "EUR"}"#,
        FieldType::Money => "an amount with its currency",
        FieldType::Date => "a date, as YYYY-MM-DD",
        FieldType::Time if is_json => "a time, as HH:MM:SS",
        FieldType::Time => "a time of day",
        FieldType::DateTime => "a date and time, as YYYY-MM-DDTHH:MM:SS with the offset if known",
        FieldType::Duration if is_json => "an ISO 8601 duration, such as PT45M",
        FieldType::Duration => "a length of time, such as 45m or 21 days",
        FieldType::Recurrence => "an RFC 5545 schedule: a DTSTART line and an RRULE line",
        FieldType::Object => "an object",
        _ => "any value",
    }
}

fn check(check: &Check) -> Option<String> {
    let unit = |unit: &Unit| match unit {
        Unit::Characters => "characters",
        Unit::Items => "items",
        Unit::Members => "members",
    };
    Some(match check {
        Check::Types(types) => {
            format!("of type {}", Vec::from_iter(types.iter().map(|it| it.name())).join(" or "))
        }
        Check::Allowed(members) => {
            format!("one of {}", Vec::from_iter(members.iter().map(|it| json::to_text(it))).join(", "))
        }
        Check::Min(bound) => format!("at least {bound}"),
        Check::Max(bound) => format!("at most {bound}"),
        Check::Above(bound) => format!("above {bound}"),
        Check::Below(bound) => format!("below {bound}"),
        Check::MultipleOf(step) => format!("a multiple of {step}"),
        Check::AtLeast(count, of) => format!("with {count} or more {}", unit(of)),
        Check::AtMost(count, of) => format!("with at most {count} {}", unit(of)),
        Check::UniqueItems => "with no item twice".to_owned(),
        _ => return None,
    })
}

/// JSON with a placeholder for each value.
pub(super) fn skeleton<'a>(
    contract: &'a Contract,
    fields: impl Iterator<Item = &'a Field>,
    depth: usize,
) -> String {
    let indent = "  ".repeat(depth);
    let member = |field: &'a Field| {
        let key = json::to_text(&Json::String(field.name.clone()));
        format!("{indent}  {key}: {}", placeholder(contract, field, depth + 1))
    };
    let members: Vec<String> = fields.filter(|field| !field.is_input).map(member).collect();
    format!("{{\n{}\n{indent}}}", members.join(",\n"))
}

fn placeholder(contract: &Contract, field: &Field, depth: usize) -> String {
    if let Some(first) = field.constraints.allowed.iter().flatten().next() {
        return json::to_text(first);
    }
    let text = match (field.kind, contract.item(field)) {
        (_, Some(item)) => return format!("[{}]", placeholder(contract, item, depth)),
        (FieldType::Object, _) if field.children.is_empty() => "{}",
        (FieldType::Object, _) => return skeleton(contract, contract.children(field), depth),
        (FieldType::Integer, _) => "1",
        (FieldType::Decimal, _) => "12.50",
        (FieldType::Boolean, _) => "true",
        (FieldType::Money, _) => r#"{"amount": "12.50", "currency": "EUR"}"#,
        (FieldType::Date, _) => r#""2026-01-31""#,
        (FieldType::Time, _) => r#""09:30:00""#,
        (FieldType::DateTime, _) => r#""2026-01-31T09:30:00""#,
        (FieldType::Duration, _) => r#""PT45M""#,
        _ => r#""...""#,
    };
    text.to_owned()
}
