//! What the operators do to values. With a list on either side they work item by item.

use std::cmp::Ordering;

use fieldwright_core::expr::{Operator, order};
use fieldwright_core::value::{Currency, DateTime, Duration, Money};
use fieldwright_core::{FieldType, Value};
use jiff::civil;
use rust_decimal::Decimal;

use crate::functions::bounded;
use crate::members::Members;

const DAY: u64 = 86_400;

pub(crate) fn apply(operator: Operator, left: &Value, right: &Value) -> Result<Value, String> {
    let holds = |test: fn(Ordering) -> bool| Ok(Value::Boolean(test(compare(left, right)?)));
    match (operator, left, right) {
        (Operator::In, Value::List(_), Value::List(items)) => Ok(Members::of(items).holding(left)),
        (Operator::In, Value::List(items), _) => each(items, |item| apply(operator, item, right)),
        (Operator::In, Value::Null, _) => Ok(Value::Null),
        (Operator::In, _, Value::List(items)) => {
            Ok(Value::Boolean(items.iter().any(|item| equal(left, item) == Ok(true))))
        }
        (Operator::In, _, _) => Err(format!("`in` needs a list, not `{right}`")),
        (_, Value::List(lefts), Value::List(rights)) if lefts.len() == rights.len() => {
            let pairs = lefts.iter().zip(rights).map(|(left, right)| apply(operator, left, right));
            pairs.collect::<Result<_, _>>().map(Value::List)
        }
        (_, Value::List(lefts), Value::List(rights)) => {
            Err(format!("lists of {} and {} items do not pair up", lefts.len(), rights.len()))
        }
        (_, Value::List(items), _) => each(items, |item| apply(operator, item, right)),
        (_, _, Value::List(items)) => each(items, |item| apply(operator, left, item)),
        (Operator::And, Value::Boolean(false), _) | (Operator::And, _, Value::Boolean(false)) => {
            Ok(Value::Boolean(false))
        }
        (Operator::Or, Value::Boolean(true), _) | (Operator::Or, _, Value::Boolean(true)) => {
            Ok(Value::Boolean(true))
        }
        (_, Value::Null, _) | (_, _, Value::Null) => Ok(Value::Null),
        (Operator::And, ..) => Ok(Value::Boolean(truth(left)? & truth(right)?)),
        (Operator::Or, ..) => Ok(Value::Boolean(truth(left)? | truth(right)?)),
        (Operator::Equal, ..) => Ok(Value::Boolean(equal(left, right)?)),
        (Operator::Unequal, ..) => Ok(Value::Boolean(!equal(left, right)?)),
        (Operator::Less, ..) => holds(Ordering::is_lt),
        (Operator::AtMost, ..) => holds(Ordering::is_le),
        (Operator::More, ..) => holds(Ordering::is_gt),
        (Operator::AtLeast, ..) => holds(Ordering::is_ge),
        (Operator::Add, Value::Text(first), Value::Text(second)) => bounded(format!("{first}{second}")),
        _ => match (left.as_decimal(), right.as_decimal()) {
            (Some(first), Some(second)) => arithmetic(operator, (left, first), (right, second)),
            _ => calendar(operator, left, right)
                .ok_or_else(|| format!("cannot calculate with `{left}` and `{right}`")),
        },
    }
}

pub(crate) fn each(items: &[Value], map: impl Fn(&Value) -> Result<Value, String>) -> Result<Value, String> {
    items.iter().map(map).collect::<Result<_, _>>().map(Value::List)
}

pub(crate) fn truth(value: &Value) -> Result<bool, String> {
    match value {
        Value::Boolean(truth) => Ok(*truth),
        Value::List(_) => Err("a list is neither true nor false; use `all(...)` or `any(...)`".into()),
        _ => Err(format!("`{value}` is neither true nor false")),
    }
}

pub(crate) fn equal(left: &Value, right: &Value) -> Result<bool, String> {
    match (left, right) {
        _ if left == right => Ok(true),
        (Value::Boolean(_), Value::Boolean(_)) | (Value::Object(_), Value::Object(_)) => Ok(false),
        (Value::Money(_), Value::Money(_)) if shared_currency(left, right).is_err() => Ok(false),
        _ => compare(left, right).map(Ordering::is_eq),
    }
}

pub(crate) fn compare(left: &Value, right: &Value) -> Result<Ordering, String> {
    let like = |text: &str, other: &Value| temporal_kind(other).and_then(|kind| parse_like(text, kind));
    let found = match (left, right) {
        (Value::Text(first), Value::Text(second)) => Some(first.cmp(second)),
        (Value::Text(text), _) => like(text, right).and_then(|left| order(&left, right)),
        (_, Value::Text(text)) => like(text, left).and_then(|right| order(left, &right)),
        _ => shared_currency(left, right).map(|_| order(left, right))?,
    };
    found.ok_or_else(|| format!("cannot compare `{left}` with `{right}`"))
}

fn temporal_kind(value: &Value) -> Option<FieldType> {
    match value {
        Value::Date(_) => Some(FieldType::Date),
        Value::Time(_) => Some(FieldType::Time),
        Value::DateTime(_) => Some(FieldType::DateTime),
        Value::Duration(_) => Some(FieldType::Duration),
        _ => None,
    }
}

/// Reads the ISO 8601 text of a date, time, datetime or duration that a contract writes.
pub fn parse_like(text: &str, kind: FieldType) -> Option<Value> {
    match kind {
        FieldType::Date => text.parse().ok().map(Value::Date),
        FieldType::Time => text.parse().ok().map(Value::Time),
        FieldType::DateTime => {
            let pieces = jiff::fmt::temporal::Pieces::parse(text).ok()?;
            let civil = pieces.date().to_datetime(pieces.time().unwrap_or_default());
            let offset_seconds = pieces.to_numeric_offset().map(|offset| offset.seconds());
            Some(Value::DateTime(DateTime { civil, offset_seconds }))
        }
        FieldType::Duration => {
            let span: jiff::Span = text.parse().ok()?;
            let seconds = i64::from(span.get_hours()) * 3600 + span.get_minutes() * 60 + span.get_seconds();
            Some(Value::Duration(Duration {
                months: (i32::from(span.get_years()) * 12 + span.get_months()).try_into().ok()?,
                days: (span.get_weeks() * 7 + span.get_days()).try_into().ok()?,
                seconds: seconds.try_into().ok()?,
            }))
        }
        _ => None,
    }
}

fn shared_currency(left: &Value, right: &Value) -> Result<Option<Currency>, String> {
    let currency = |value: &Value| if let Value::Money(money) = value { money.currency } else { None };
    match (currency(left), currency(right)) {
        (Some(first), Some(second)) if first != second => {
            Err(format!("`{left}` and `{right}` are in different currencies"))
        }
        (first, second) => Ok(first.or(second)),
    }
}

fn arithmetic(
    operator: Operator,
    (left, first): (&Value, Decimal),
    (right, second): (&Value, Decimal),
) -> Result<Value, String> {
    let currency = shared_currency(left, right)?;
    let amount = match operator {
        Operator::Add => first.checked_add(second),
        Operator::Subtract => first.checked_sub(second),
        Operator::Multiply => first.checked_mul(second),
        _ if second.is_zero() => return Err(format!("cannot divide `{left}` by zero")),
        Operator::Divide => first.checked_div(second).map(|mut quotient| {
            quotient.normalize_assign();
            quotient.rescale(quotient.scale().max(first.scale()));
            quotient
        }),
        _ => first.checked_rem(second),
    };
    let amount = amount.ok_or("the result has more than 28 digits")?;
    let amount = if amount.is_zero() { amount.abs() } else { amount };
    Ok(match (left, right) {
        (Value::Money(_), Value::Money(_)) if operator == Operator::Divide => Value::Number(amount),
        (Value::Money(_), _) | (_, Value::Money(_)) => Value::Money(Money { amount, currency }),
        _ => Value::Number(amount),
    })
}

/// Sums and differences of dates, times and durations. A plain number beside a date is days.
fn calendar(operator: Operator, left: &Value, right: &Value) -> Option<Value> {
    let adds = match operator {
        Operator::Add => true,
        Operator::Subtract => false,
        _ => return None,
    };
    let seconds = |count: i64| Some(Duration { seconds: count.try_into().ok()?, ..Duration::default() });
    let signed = |span: jiff::Span| if adds { span } else { span.negate() };
    Some(match (left, right) {
        (_, Value::Text(text)) => return calendar(operator, left, &parse_like(text, FieldType::Duration)?),
        (Value::Date(date), Value::Number(days)) if days.is_integer() => {
            let span = jiff::Span::new().try_days(i64::try_from(*days).ok()?).ok()?;
            Value::Date(date.checked_add(signed(span)).ok()?)
        }
        (Value::Date(date), Value::Duration(length)) if length.seconds % DAY == 0 => {
            Value::Date(date.checked_add(signed(span_of(length)?)).ok()?)
        }
        (Value::Date(date), Value::Time(time)) if adds => {
            Value::DateTime(DateTime { civil: date.to_datetime(*time), offset_seconds: None })
        }
        (Value::DateTime(moment), Value::Duration(length)) => {
            let civil = moment.civil.checked_add(signed(span_of(length)?)).ok()?;
            Value::DateTime(DateTime { civil, ..*moment })
        }
        (Value::Time(time), Value::Duration(length)) => {
            Value::Time(time.wrapping_add(signed(span_of(length)?)))
        }
        (Value::Date(end), Value::Date(start)) if !adds => Value::Number((*end - *start).get_days().into()),
        (Value::Time(end), Value::Time(start)) if !adds => {
            Value::Duration(seconds(end.duration_since(*start).as_secs().rem_euclid(DAY as i64))?)
        }
        (Value::DateTime(end), Value::DateTime(start)) if !adds => {
            let shift = end.offset_seconds.zip(start.offset_seconds).map_or(0, |(end, start)| end - start);
            let apart = civil::DateTime::duration_since(end.civil, start.civil).as_secs();
            Value::Duration(seconds(apart - i64::from(shift))?)
        }
        (Value::Duration(first), Value::Duration(second)) => {
            let join = |a: u64, b: u64| if adds { a.checked_add(b) } else { a.checked_sub(b) };
            Value::Duration(Duration {
                months: join(first.months.into(), second.months.into())?.try_into().ok()?,
                days: join(first.days.into(), second.days.into())?.try_into().ok()?,
                seconds: join(first.seconds, second.seconds)?,
            })
        }
        (Value::Duration(_) | Value::Number(_), Value::Date(_) | Value::DateTime(_) | Value::Time(_))
            if adds =>
        {
            return calendar(operator, right, left);
        }
        _ => return None,
    })
}

fn span_of(length: &Duration) -> Option<jiff::Span> {
    let span = jiff::Span::new().try_months(length.months).ok()?.try_days(length.days).ok()?;
    span.try_seconds(i64::try_from(length.seconds).ok()?).ok()
}
