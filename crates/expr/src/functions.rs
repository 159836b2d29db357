//! The functions that a formula can call.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use fieldwright_core::Value;
use fieldwright_core::expr::Operator;
use fieldwright_core::value::{Duration, Money};
use fieldwright_core::words::nearest;
use rust_decimal::{Decimal, RoundingStrategy};

use crate::operators::{apply, compare, each, truth};

const MANY: usize = usize::MAX;

/// Each function with the number of arguments that it takes.
const SIGNATURES: &[(&str, RangeInclusive<usize>)] = &[
    ("if", 3..=3),
    ("present", 1..=1),
    ("coalesce", 2..=MANY),
    ("sum", 1..=MANY),
    ("min", 1..=MANY),
    ("max", 1..=MANY),
    ("count", 1..=1),
    ("all", 1..=1),
    ("any", 1..=1),
    ("unique", 1..=1),
    ("first", 1..=1),
    ("last", 1..=1),
    ("concat", 1..=MANY),
    ("abs", 1..=1),
    ("round", 1..=2),
    ("floor", 1..=1),
    ("ceil", 1..=1),
    ("amount", 1..=1),
    ("currency", 1..=1),
    ("length", 1..=1),
    ("words", 1..=1),
    ("lines", 1..=1),
    ("lower", 1..=1),
    ("upper", 1..=1),
    ("contains", 2..=2),
    ("starts_with", 2..=2),
    ("ends_with", 2..=2),
    ("year", 1..=1),
    ("month", 1..=1),
    ("day", 1..=1),
    ("days", 1..=1),
    ("minutes", 1..=1),
    ("next_occurrence", 1..=2),
    ("occurrences", 2..=2),
    ("describe", 1..=1),
];

/// The functions that make one value of a list.
pub(crate) const OVER_A_LIST: [&str; 10] =
    ["sum", "min", "max", "count", "all", "any", "unique", "first", "last", "concat"];

/// A formula cannot build text longer than this, so that chained formulas cannot double it for ever.
const MAX_TEXT: usize = 1 << 20;

/// Checks a call while the formula is parsed.
pub(crate) fn bind(name: &str, arguments: usize) -> Result<&'static str, String> {
    let names = || SIGNATURES.iter().map(|(name, _)| *name);
    match SIGNATURES.iter().find(|(known, _)| *known == name) {
        Some((name, takes)) if takes.contains(&arguments) => Ok(name),
        Some((_, takes)) => {
            let wanted = match (*takes.start(), *takes.end()) {
                (1, 1) => "1 argument".to_owned(),
                (least, MANY) => format!("{least} or more arguments"),
                (least, most) if least == most => format!("{least} arguments"),
                (least, most) => format!("{least} to {most} arguments"),
            };
            Err(format!("`{name}` takes {wanted}, not {arguments}"))
        }
        None => Err(match nearest(name, names()) {
            Some(meant) => format!("unknown function `{name}`; did you mean `{meant}`?"),
            None => {
                format!("unknown function `{name}`; there are {}", names().collect::<Vec<_>>().join(", "))
            }
        }),
    }
}

pub(crate) fn call(name: &str, arguments: &[Value]) -> Result<Value, String> {
    let items = || {
        arguments.iter().flat_map(|argument| match argument {
            Value::List(items) => items.as_slice(),
            single => std::slice::from_ref(single),
        })
    };
    let empty = || format!("`{name}` has no items to choose from");
    let extreme = |wanted: Ordering| {
        let first = items().next().ok_or_else(empty)?;
        let better = |best, item| compare(item, best).map(|order| if order == wanted { item } else { best });
        items().try_fold(first, better).cloned()
    };
    match (name, arguments) {
        ("sum", _) => match items().next() {
            Some(first) => {
                items().skip(1).try_fold(first.clone(), |sum, item| apply(Operator::Add, &sum, item))
            }
            None => Ok(Value::Number(Decimal::ZERO)),
        },
        ("min", _) => extreme(Ordering::Less),
        ("max", _) => extreme(Ordering::Greater),
        ("count", _) => {
            Ok(Value::Number(items().filter(|item| **item != Value::Boolean(false)).count().into()))
        }
        ("all", _) => items().try_fold(true, |all, item| Ok(all & truth(item)?)).map(Value::Boolean),
        ("any", _) => items().try_fold(false, |any, item| Ok(any | truth(item)?)).map(Value::Boolean),
        ("unique", _) => {
            let mut seen = std::collections::HashSet::new();
            Ok(Value::Boolean(items().all(|item| seen.insert(item))))
        }
        ("first", _) => items().next().cloned().ok_or_else(empty),
        ("last", _) => items().last().cloned().ok_or_else(empty),
        ("concat", _) => bounded(items().map(Value::to_string).collect()),
        ("next_occurrence" | "occurrences" | "describe", [Value::Recurrence(schedule), rest @ ..]) => {
            crate::schedules::call(name, schedule, rest)
        }
        (_, [Value::Null, ..]) => Ok(Value::Null),
        (_, [Value::List(items), rest @ ..]) => {
            each(items, |item| call(name, &[std::slice::from_ref(item), rest].concat()))
        }
        _ => scalar(name, arguments).ok_or_else(|| {
            let shown: Vec<String> = arguments.iter().map(Value::to_string).collect();
            format!("`{name}` cannot take `{}`", shown.join(", "))
        }),
    }
}

pub(crate) fn bounded(text: String) -> Result<Value, String> {
    if text.len() > MAX_TEXT {
        return Err(format!("the text is longer than the limit of {MAX_TEXT} bytes"));
    }
    Ok(Value::Text(text))
}

fn scalar(name: &str, arguments: &[Value]) -> Option<Value> {
    let value = arguments.first()?;
    let with_amount = |change: &dyn Fn(Decimal) -> Decimal| match value {
        Value::Money(money) => Some(Value::Money(Money { amount: change(money.amount), ..*money })),
        _ => Some(Value::Number(change(value.as_decimal()?))),
    };
    let date = || match value {
        Value::Date(date) => Some(*date),
        Value::DateTime(moment) => Some(moment.civil.date()),
        _ => None,
    };
    Some(match (name, arguments) {
        ("not", [Value::Boolean(truth)]) => Value::Boolean(!truth),
        ("abs", _) => with_amount(&|amount| amount.abs())?,
        ("floor", _) => with_amount(&|amount| amount.floor())?,
        ("ceil", _) => with_amount(&|amount| amount.ceil())?,
        ("round", [_, rest @ ..]) => {
            let places = rest.first().map_or(Some(0), |places| u32::try_from(places.as_decimal()?).ok())?;
            with_amount(&|amount| {
                let mut rounded =
                    amount.round_dp_with_strategy(places, RoundingStrategy::MidpointAwayFromZero);
                rounded.rescale(places.min(Decimal::MAX_SCALE));
                rounded
            })?
        }
        ("amount", _) => Value::Number(value.as_decimal()?),
        ("currency", [Value::Money(money)]) => Value::Text(money.currency?.as_str().to_owned()),
        ("length", [Value::Text(text)]) => Value::Number(text.chars().count().into()),
        ("words", [Value::Text(text)]) => Value::Number(
            text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count().into(),
        ),
        ("lines", [Value::Text(text)]) => {
            Value::Number(text.lines().filter(|line| !line.trim().is_empty()).count().into())
        }
        ("lower", [Value::Text(text)]) => Value::Text(text.to_lowercase()),
        ("upper", [Value::Text(text)]) => Value::Text(text.to_uppercase()),
        ("contains", [Value::Text(text), Value::Text(part)]) => Value::Boolean(text.contains(part)),
        ("starts_with", [Value::Text(text), Value::Text(part)]) => Value::Boolean(text.starts_with(part)),
        ("ends_with", [Value::Text(text), Value::Text(part)]) => Value::Boolean(text.ends_with(part)),
        ("year", _) => Value::Number(date()?.year().into()),
        ("month", _) => Value::Number(date()?.month().into()),
        ("day", _) => Value::Number(date()?.day().into()),
        ("days", [Value::Number(days)]) if days.is_integer() => {
            Value::Duration(Duration { days: u32::try_from(*days).ok()?, ..Duration::default() })
        }
        ("minutes", [Value::Duration(length)]) if length.months == 0 => {
            let seconds = Decimal::from(length.days) * Decimal::from(86_400) + Decimal::from(length.seconds);
            Value::Number((seconds / Decimal::from(60)).normalize())
        }
        _ => return None,
    })
}
