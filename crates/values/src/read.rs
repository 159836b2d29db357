//! A text that is one value and nothing else.

use fieldwright_core::json::exact_decimal;
use fieldwright_core::vocabulary::{RangeEnd, Shape};
use fieldwright_core::words::closed_up;
use fieldwright_core::{Field, FieldType, Json, Reading, Value};
use fieldwright_schedule::Unread;
use jiff::civil;

use crate::convert::{in_unit, moment, number};
use crate::find::shape_of;
use crate::lexicon::{Role, word};
use crate::scan::{compact_date, digits};
use crate::text::{quoted, small_number, space_after, word_at};
use crate::{Found, Reader, choice, currency, doubts, duration, identifiers, joins_range, spelled, units};

/// A value with its padding fits in this; a longer text is searched by `find`, not read.
const LONGEST_VALUE: usize = 400;

fn not_a(text: &str, field: &Field) -> Reading {
    let wanted = match field.kind {
        FieldType::Integer => "a whole number",
        FieldType::Decimal => "a number",
        FieldType::Money => "an amount",
        FieldType::Boolean => "yes or no",
        FieldType::Date => "a date",
        FieldType::Time => "a time of day",
        FieldType::DateTime => "a date with a time",
        FieldType::Duration => "a duration",
        FieldType::Recurrence => "a schedule",
        FieldType::List => "a list",
        FieldType::Object => "an object",
        FieldType::Enum => {
            return Reading::Invalid(format!("{} is not one of {}", quoted(text), choice::listed(field)));
        }
        _ => "text",
    };
    Reading::Invalid(format!("{} is not {wanted}", quoted(text)))
}

impl Reader<'_> {
    /// Reads a text that is the value and nothing else: a regex group, a cell, a key's string.
    /// Padding, a currency or a unit, and a time after a date are tolerated.
    pub fn read(&self, text: &str, field: &Field) -> Reading {
        let text = text.trim();
        if text.is_empty() {
            return Reading::Invalid("the value is empty".into());
        }
        let reading = match field.kind {
            FieldType::String => Some(self.read_text(text, field)),
            FieldType::Any => Some(self.read_union(text, field)),
            FieldType::Recurrence => match self.schedules(field).read(text) {
                Ok(read) => Some(Value::from(&read.schedule).into()),
                Err(Unread::Absent) => None,
                Err(unread) => Some(unread.into()),
            },
            _ if text.len() > LONGEST_VALUE => None,
            FieldType::Boolean => choice::boolean(text).map(Reading::from),
            FieldType::Enum => choice::Spellings::of(self.contract, field).member(text).map(Reading::from),
            _ => read_bare(text, field),
        };
        let search = || {
            if text.contains("  ") || text.contains(['\n', '\t']) {
                self.only(&closed_up(text), field, text)
            } else {
                self.only(text, field, text)
            }
        };
        reading.or_else(|| (text.len() <= LONGEST_VALUE).then(search)?).unwrap_or_else(|| not_a(text, field))
    }

    /// As [`read`](Self::read), for text that a machine wrote: `1.299` is a decimal.
    pub fn read_data(&self, text: &str, field: &Field) -> Reading {
        let trimmed = text.trim();
        let is_plain = || trimmed.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte));
        match field.kind {
            kind if kind.is_numeric() && is_plain() => match exact_decimal(trimmed) {
                Some(value) => number(value, None, trimmed, field),
                None => self.read(text, field),
            },
            _ => self.text_instead(text, field).unwrap_or_else(|| self.read(text, field)),
        }
    }

    /// Reads a known value, a lookup table's cell or a model's answer as the field's type.
    pub fn read_json(&self, json: &Json, field: &Field) -> Reading {
        match (json, field.kind) {
            (Json::Null, kind) if field.nullable || kind == FieldType::Any => Value::Null.into(),
            (Json::Null, _) => not_a("null", field),
            (_, FieldType::Any) => untyped(json)
                .map_or_else(|| Reading::Invalid("a number has more than 28 digits".into()), Reading::from),
            (Json::String(text), FieldType::String) if text.trim().is_empty() => {
                Value::Text(text.clone()).into()
            }
            (Json::Number(digits), kind) if kind.is_numeric() && exact_decimal(digits).is_none() => {
                Reading::Invalid(format!("{} has more than 28 digits", quoted(digits)))
            }
            (Json::String(text) | Json::Number(text), _) => self.read_data(text, field),
            (Json::Bool(truth), _) => self.read(if *truth { "true" } else { "false" }, field),
            (Json::Object(_), FieldType::Money) => self.read_money(json, field),
            (Json::Object(_), _) => Reading::Invalid("an object stands where one value belongs".into()),
            (Json::Array(_), _) => Reading::Invalid("a list stands where one value belongs".into()),
        }
    }

    /// `{"amount": "12.50", "currency": "EUR"}`, as artifacts print money.
    fn read_money(&self, json: &Json, field: &Field) -> Reading {
        let Some(Json::String(amount) | Json::Number(amount)) = json.get("amount") else {
            return Reading::Invalid("an amount of money needs an `amount`".into());
        };
        match (self.read_data(amount, field), json.get("currency").and_then(Json::as_str)) {
            (Reading::Value(Value::Money(money)), Some(mark)) => match currency::whole_mark(mark) {
                Some(mark) => number(money.amount, self.settle_mark(mark), amount, field),
                None => Reading::Invalid(format!("{} is not a currency", quoted(mark))),
            },
            (reading, _) => reading,
        }
    }

    pub(crate) fn read_text(&self, text: &str, field: &Field) -> Reading {
        let as_written = || Value::Text(text.into()).into();
        match shape_of(field).filter(|_| text.len() <= LONGEST_VALUE) {
            Some(Shape::Currency) => match currency::whole_mark(text) {
                Some(mark) => self.currency_reading(self.settle_mark(mark), text),
                // A code that ISO 4217 lacks, such as BTC.
                None if (3..=5).contains(&text.len())
                    && text.bytes().all(|byte| byte.is_ascii_uppercase()) =>
                {
                    as_written()
                }
                None => self
                    .only(text, field, text)
                    .unwrap_or_else(|| Reading::Invalid(format!("{} is not a currency", quoted(text)))),
            },
            Some(shape @ (Shape::Email | Shape::Iban | Shape::VatNumber | Shape::Gtin)) => {
                match &identifiers::find(text, shape)[..] {
                    [found]
                        if found.range.len() == text.len() || matches!(shape, Shape::Email | Shape::Iban) =>
                    {
                        found.reading.clone()
                    }
                    _ => as_written(),
                }
            }
            _ => as_written(),
        }
    }

    /// The one value that `text` holds, or the field's end of the range that it holds.
    fn only(&self, text: &str, field: &Field, written: &str) -> Option<Reading> {
        let mut found = self.find_in(text, field, true);
        if let ([start, end], Some(wanted)) = (&found[..], field.meaning.range_end)
            && text.get(start.range.end..end.range.start).is_some_and(joins_range)
        {
            return Some(found.swap_remove(usize::from(wanted == RangeEnd::End)).reading);
        }
        // "12.50 (incl. 19% VAT)" is 12.50.
        let is_percent = |each: &Found| text[each.range.clone()].ends_with('%');
        if field.meaning.shape != Some(Shape::Percent) && !found.iter().all(is_percent) {
            found.retain(|each| !is_percent(each));
        }
        if found.iter().all(|each| each.reading == found[0].reading) {
            return found.into_iter().next().map(|each| each.reading);
        }
        if let Some(doubt) = found.iter().find(|each| doubts::is_doubt(&each.reading)) {
            return Some(doubt.reading.clone());
        }
        let mut values: Vec<Value> = found.iter().filter_map(|each| each.reading.value().cloned()).collect();
        values.dedup();
        Some(Reading::Ambiguous { values, message: format!("{} holds more than one value", quoted(written)) })
    }
}

/// Forms that are a value only where nothing else stands: `20250304`, `14.30`, "twelve", `1.5e3`.
fn read_bare(text: &str, field: &Field) -> Option<Reading> {
    match field.kind {
        FieldType::Date | FieldType::DateTime => {
            let (day, end) = compact_date(text, 0)?;
            if field.kind == FieldType::Date {
                return (end == text.len() || text[end..].starts_with(['T', ' ']))
                    .then(|| Value::Date(day).into());
            }
            let (clock, stop) = small_number(text, end + 1, 6).filter(|(_, stop)| *stop == end + 7)?;
            let spelled = format!(
                "T{:02}:{:02}:{:02}{}",
                clock / 10_000,
                clock / 100 % 100,
                clock % 100,
                &text[stop..]
            );
            Some(moment(&Value::Date(day).into(), &spelled, 0..0).0)
        }
        FieldType::Time => bare_time(text).map(|time| Value::Time(time).into()),
        FieldType::Duration => stopwatch(text, field),
        kind if kind.is_numeric() => {
            if text.contains(':') && units::of_field(field).is_some() {
                return stopwatch(text, field);
            }
            let value = match text.as_bytes() {
                [first, ..] if first.is_ascii_alphabetic() => {
                    spelled::number_at(text, 0).filter(|(_, end)| *end == text.len())?.0.into()
                }
                [b'-', b' ', next, ..] if next.is_ascii_digit() => {
                    -exact_decimal(&text[2..]).filter(|value| value.scale() != 3)?
                }
                _ if text.contains(['e', 'E']) => exact_decimal(text)?,
                // With two decimals the marks are in no doubt, and nothing around the number can change it.
                [b'0'..=b'9', .., b'.', _, _] => {
                    digits::read(text, 0, false).filter(|read| read.end == text.len())?.value
                }
                _ => return None,
            };
            Some(number(value, None, text, field))
        }
        _ => None,
    }
}

fn bare_time(text: &str) -> Option<civil::Time> {
    let (digits, end) = small_number(text, 0, 4)?;
    let (hour, minute, end) = match (end, text[end..].strip_prefix('.')) {
        (4, _) => (digits / 100, digits % 100, end),
        (1 | 2, Some(_)) => {
            (digits, small_number(text, end + 1, 2).filter(|(_, stop)| *stop == end + 3)?.0, end + 3)
        }
        (1 | 2, None) if end < text.len() => (digits, 0, end),
        _ => return None,
    };
    let unit = word_at(text, space_after(text, end));
    let is_all = end == text.len() || (unit.end == text.len() && word(text, &unit).is(Role::AfterTime));
    civil::Time::new(hour as i8, minute as i8, 0, 0).ok().filter(|_| is_all)
}

fn stopwatch(text: &str, field: &Field) -> Option<Reading> {
    let mut readings: Vec<Reading> =
        duration::stopwatch(text).iter().map(|quantity| in_unit(quantity, text, field)).collect();
    if readings.len() < 2 {
        return readings.pop();
    }
    Some(Reading::Ambiguous {
        values: readings.iter().filter_map(|reading| reading.value().cloned()).collect(),
        message: format!("{text} is hours and minutes, or minutes and seconds"),
    })
}

/// JSON as it stands, for a field that takes any type.
fn untyped(json: &Json) -> Option<Value> {
    Some(match json {
        Json::Null => Value::Null,
        Json::Bool(truth) => Value::Boolean(*truth),
        Json::Number(digits) => Value::Number(exact_decimal(digits)?),
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(items) => Value::List(items.iter().map(untyped).collect::<Option<_>>()?),
        Json::Object(members) => Value::Object(
            members.iter().map(|(name, json)| Some((name.clone(), untyped(json)?))).collect::<Option<_>>()?,
        ),
    })
}
