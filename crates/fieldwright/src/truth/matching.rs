//! Whether a value is the one that a label asks for.

use std::sync::LazyLock;

use crate::{Json, Value};
use fieldwright_core::json::exact_decimal;
use fieldwright_core::words::fold;

/// How many more bytes than its label a loosely matched `description` may have.
const DESCRIPTION_SLACK: usize = 250;

/// Whether a label or a value stands for "nothing".
pub fn is_blank(json: &Json) -> bool {
    matches!(json, Json::Null) || matches!(json, Json::Array(items) if items.is_empty())
}

/// How many of a loosely matched list's items find a label of their own.
pub fn items_matched(wanted: &[Json], items: &[Value]) -> usize {
    let mut is_taken = vec![false; items.len()];
    for label in wanted {
        if let Some(at) =
            (0..items.len()).find(|at| !is_taken[*at] && matches(label, Some(&items[*at]), true))
        {
            is_taken[at] = true;
        }
    }
    is_taken.into_iter().filter(|is_taken| *is_taken).count()
}

pub fn matches(label: &Json, value: Option<&Value>, is_loose: bool) -> bool {
    if let Some(choices) = label.get("any_of") {
        return choices.items().iter().any(|choice| matches(choice, value, is_loose));
    }
    let Some(value) = value else { return is_blank(label) };
    match (label, value) {
        (Json::Null, _) => is_blank(&value.to_json()),
        (Json::Array(labels), Value::List(items)) => {
            labels.len() == items.len()
                && labels.iter().zip(items).all(|(label, item)| matches(label, Some(item), is_loose))
        }
        (Json::Object(labels), Value::Object(members)) => labels.iter().all(|(key, label)| {
            let member = members.iter().find(|(name, _)| name == key).map(|(_, member)| member);
            matches(label, member, is_loose) || (is_loose && key == "description" && describes(label, member))
        }),
        (Json::Object(labels), Value::Money(money)) => labels.iter().all(|(key, label)| match key.as_str() {
            "amount" => matches(label, Some(&Value::Number(money.amount)), is_loose),
            _ => matches(
                label,
                money.currency.map(|code| Value::Text(code.as_str().into())).as_ref(),
                is_loose,
            ),
        }),
        (Json::Number(digits) | Json::String(digits), Value::Number(_) | Value::Money(_)) => {
            exact_decimal(digits) == value.as_decimal() || *digits == value.to_string()
        }
        (Json::String(text), Value::Duration(_)) => {
            length(text).is_some() && length(text) == length(&value.to_string())
        }
        (Json::String(text), Value::Text(found)) if is_loose => essence(text) == essence(found),
        _ => *label == value.to_json(),
    }
}

/// An item's cell may say more than the name that its label holds.
fn describes(label: &Json, member: Option<&Value>) -> bool {
    label.as_str().zip(member.and_then(Value::as_text)).is_some_and(|(label, found)| {
        found.len() <= label.len() + DESCRIPTION_SLACK && essence(found).contains(&essence(label))
    })
}

/// An ISO 8601 duration in months and seconds, so that `PT60M` is `PT1H`.
fn length(text: &str) -> Option<(i64, i64)> {
    let span: jiff::Span = text.parse().ok()?;
    let days = i64::from(span.get_weeks()) * 7 + i64::from(span.get_days());
    let minutes = (days * 24 + i64::from(span.get_hours())) * 60 + span.get_minutes();
    Some((i64::from(span.get_years()) * 12 + i64::from(span.get_months()), minutes * 60 + span.get_seconds()))
}

/// Text without case, accents, spacing and punctuation, and with its usual short forms.
fn essence(text: &str) -> String {
    static EQUIVALENTS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
        let lines = include_str!("../../data/equivalents.txt").lines().filter(|line| !line.starts_with('#'));
        let mut pairs: Vec<_> = lines.filter_map(|line| line.split_once(" =")).collect();
        pairs.sort_by_key(|(phrase, _)| std::cmp::Reverse(phrase.len()));
        pairs
    });
    let words: Vec<String> = text.split('&').map(fold).collect();
    let words = format!(" {} ", words.join(" & "));
    let shortened = EQUIVALENTS
        .iter()
        .fold(words, |words, (long, short)| words.replace(&format!(" {long} "), &format!("{short} ")));
    shortened.replace(' ', "")
}
