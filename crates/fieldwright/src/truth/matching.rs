//! Whether a value is the one that a label asks for.

use std::collections::{BTreeSet, HashMap};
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
    let gists: Vec<Vec<String>> = items.iter().map(gists_of_value).collect();
    let mut holders: HashMap<&str, BTreeSet<usize>> = HashMap::new();
    for (at, gists) in gists.iter().enumerate() {
        gists.iter().for_each(|gist| _ = holders.entry(gist).or_default().insert(at));
    }
    let (mut free, none): (BTreeSet<usize>, _) = ((0..items.len()).collect(), BTreeSet::new());
    for label in wanted {
        // Only the items that hold the rarest part of the label are compared with it.
        let demands = gists_of_label(label);
        let sets = demands.iter().map(|gist| holders.get(gist.as_str()).unwrap_or(&none));
        let mut likely = sets.min_by_key(|set| set.len()).unwrap_or(&free).iter().copied();
        if let Some(at) = likely.find(|at| matches(label, Some(&items[*at]), true)) {
            free.remove(&at);
            gists[at].iter().for_each(|gist| _ = holders.entry(gist).or_default().remove(&at));
        }
    }
    items.len() - free.len()
}

/// What all spellings of a text or a number share: `12.50` and `12.5` give `125`.
fn gist(text: &str) -> String {
    essence(text).trim_matches('0').to_owned()
}

fn gists_of_value(value: &Value) -> Vec<String> {
    match value {
        Value::List(items) => items.iter().flat_map(gists_of_value).collect(),
        Value::Object(members) => members.iter().flat_map(|(_, member)| gists_of_value(member)).collect(),
        Value::Money(money) => {
            let code = money.currency.map(|code| code.as_str().to_owned());
            [money.amount.to_string(), value.to_string()].iter().chain(&code).map(|text| gist(text)).collect()
        }
        _ => gists_of_label(&value.to_json()).into_iter().chain(value.as_text().map(gist)).collect(),
    }
}

/// Gists that a value must have to match. Choices, descriptions, lengths of time and `1e3` demand none.
fn gists_of_label(label: &Json) -> Vec<String> {
    match label {
        _ if label.get("any_of").is_some() => Vec::new(),
        Json::Array(items) => items.iter().flat_map(gists_of_label).collect(),
        Json::Object(members) => (members.iter().filter(|(key, _)| key != "description"))
            .flat_map(|(_, member)| gists_of_label(member))
            .collect(),
        Json::String(text) | Json::Number(text) => {
            let has_exponent = text.contains(['e', 'E']) && exact_decimal(text).is_some();
            if has_exponent || length(text).is_some() { Vec::new() } else { vec![gist(text)] }
        }
        Json::Null | Json::Bool(_) => Vec::new(),
    }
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
    let shortened = EQUIVALENTS.iter().fold(words, |words, (long, short)| match words.contains(long) {
        true => words.replace(&format!(" {long} "), &format!("{short} ")),
        false => words,
    });
    shortened.replace(' ', "")
}
