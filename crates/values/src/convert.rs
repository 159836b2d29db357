//! A token as a field's type.

use std::ops::Range;

use fieldwright_core::value::{Currency, DateTime, Money};
use fieldwright_core::vocabulary::Shape;
use fieldwright_core::{Field, FieldType, Reading, Value};
use rust_decimal::Decimal;

use crate::duration::{Quantity, quantity_at};
use crate::lexicon::{Role, word};
use crate::scan::time::{Clock, clock_at, named_time_at};
use crate::scan::{digits, joins_range};
use crate::text::{byte, byte_before, char_at, is_dash, quoted, space_after, word_at, words};
use crate::units::{self, Measure};
use crate::{Reader, Token, TokenKind, doubts};

/// Room for ", a las " between a date and its time.
const LONGEST_LINK: usize = 16;

impl Reader<'_> {
    /// A token of `text` as a field's type; none if the kinds do not fit. What follows the token
    /// counts where the field needs it: a unit, or the time after a date.
    pub fn convert(&self, token: &Token, text: &str, field: &Field) -> Option<Reading> {
        let written = text.get(token.range.clone())?;
        let shape = field.meaning.shape;
        match (&token.kind, field.kind) {
            (TokenKind::Number { value, currency, mark }, kind) if kind.is_numeric() => {
                if mark.is_some() {
                    return (shape != Some(Shape::Percent))
                        .then(|| number(*value, *currency, written, field));
                }
                Some(
                    self.in_field_unit(token, text, field)
                        .unwrap_or_else(|| self.bare_number(*value, written, field)),
                )
            }
            (TokenKind::Number { mark: None, .. }, FieldType::Duration) => {
                let quantity = self.quantity(text, token.range.start, Measure::Seconds)?;
                Some(duration(&quantity, &text[token.range.start..quantity.end]))
            }
            (TokenKind::Number { currency, mark: Some(mark), .. }, FieldType::String)
                if shape == Some(Shape::Currency) =>
            {
                Some(self.currency_reading(*currency, text.get(mark.clone())?))
            }
            (TokenKind::Percent(value), FieldType::Integer | FieldType::Decimal)
                if shape != Some(Shape::Amount) =>
            {
                Some(number(*value, None, written, field))
            }
            (TokenKind::Date(reading), FieldType::Date) => Some(reading.clone()),
            (TokenKind::Date(reading), FieldType::DateTime) => {
                Some(moment(reading, text, token.range.clone()).0)
            }
            (TokenKind::Time(time), FieldType::Time) => Some(Value::Time(*time).into()),
            _ => None,
        }
    }

    /// The rule that `1.250` groups thousands is for amounts; a weight or a ratio may mean either.
    fn bare_number(&self, value: Decimal, written: &str, field: &Field) -> Reading {
        let is_amount = field.kind != FieldType::Decimal || field.meaning.shape == Some(Shape::Amount);
        let is_doubtful = || {
            digits::read(written.trim_start_matches(['-', '+']), 0, false)
                .is_some_and(|read| read.doubtful_mark == Some(b'.'))
        };
        if is_amount || value.scale() > 0 || !is_doubtful() || self.decimal_mark(false).is_some() {
            return number(value, None, written, field);
        }
        let fraction = digits::as_fraction(value);
        Reading::Ambiguous {
            values: vec![Value::Number(fraction), Value::Number(value)],
            message: format!("{written} is {fraction} or {value}; {}", self.way_out()),
        }
    }

    pub(crate) fn currency_reading(&self, currency: Option<Currency>, written: &str) -> Reading {
        match currency {
            Some(code) => Value::Text(code.as_str().into()).into(),
            None => Reading::Ambiguous {
                values: Vec::new(),
                message: format!("{} is the sign of several currencies; {}", quoted(written), self.way_out()),
            },
        }
    }

    fn in_field_unit(&self, token: &Token, text: &str, field: &Field) -> Option<Reading> {
        let after = space_after(text, token.range.end + usize::from(byte(text, token.range.end) == b'-'));
        if word_at(text, after).is_empty()
            && !matches!(char_at(text, after), '(' | '\'' | '"' | '′' | '″' | '’' | '”')
        {
            return None;
        }
        let unit = units::of_field(field)?;
        let Some(quantity) = self.quantity(text, token.range.start, unit.measure) else {
            return doubts::foreign_unit(text, &token.range, unit, field);
        };
        Some(in_unit(&quantity, &text[token.range.start..quantity.end], field))
    }

    pub(crate) fn quantity(&self, text: &str, at: usize, like: Measure) -> Option<Quantity> {
        let digits_at = |at: usize| {
            let read = byte(text, at).is_ascii_digit().then(|| digits::read(text, at, false))??;
            let is_fraction =
                read.doubtful_mark.is_some_and(|mark| self.decimal_mark(false).unwrap_or(b'.') == mark);
            Some((if is_fraction { digits::as_fraction(read.value) } else { read.value }, read.end))
        };
        quantity_at(text, at, like, &digits_at)
    }
}

pub(crate) fn number(value: Decimal, currency: Option<Currency>, written: &str, field: &Field) -> Reading {
    match field.kind {
        FieldType::Money => Value::Money(Money { amount: value, currency }).into(),
        FieldType::Integer if value.is_integer() => Value::Number(value.trunc()).into(),
        FieldType::Integer => Reading::Invalid(format!("{} is not a whole number", quoted(written))),
        _ => Value::Number(value).into(),
    }
}

pub(crate) fn duration(quantity: &Quantity, written: &str) -> Reading {
    match quantity.to_duration() {
        Some(duration) => Value::Duration(duration).into(),
        None => {
            Reading::Invalid(format!("{} is not a whole number of months, days and seconds", quoted(written)))
        }
    }
}

/// A quantity as a duration, or as a number of the unit in the field's name.
pub(crate) fn in_unit(quantity: &Quantity, written: &str, field: &Field) -> Reading {
    if field.kind == FieldType::Duration {
        return duration(quantity, written);
    }
    match units::of_field(field).and_then(|unit| quantity.in_unit(unit)) {
        Some(value) if field.kind == FieldType::Integer && !value.is_integer() => Reading::Invalid(format!(
            "{} makes `{}` {value}, which is not a whole number",
            quoted(written),
            field.name
        )),
        Some(value) => number(value, None, written, field),
        None => Reading::Invalid(format!(
            "{} does not convert exactly to the unit of `{}`",
            quoted(written),
            field.name
        )),
    }
}

/// Whether the text between a date and a time links them.
fn links(between: &str) -> bool {
    let is_link = |letters: Range<usize>| {
        let known = word(between, &letters);
        known.is(Role::BeforeTime) || known.is(Role::Weekday)
    };
    between.len() <= LONGEST_LINK && !between.contains('\n') && words(between).all(is_link)
}

/// The time inside a date, after it or before it, and where it starts.
fn clock_beside(text: &str, date: &Range<usize>) -> Option<(Clock, usize)> {
    let starts = |at: &usize| {
        !byte_before(text, *at).is_ascii_digit() && !matches!(byte_before(text, *at), b':' | b'+')
    };
    let at = |start: usize| Some((clock_at(text, start)?, start));
    let inside = || {
        date.clone()
            .filter(starts)
            .filter_map(at)
            .find(|(clock, start)| clock.end < date.end && text[*start..clock.end].contains(':'))
    };
    let after = || {
        let mut near =
            (date.end..text.len().min(date.end + LONGEST_LINK)).filter(|at| text.is_char_boundary(*at));
        near.find_map(|start| {
            let named = || named_time_at(text, start).filter(|_| byte_before(text, start) == b' ');
            Some((clock_at(text, start).or_else(named)?, start)).filter(|_| links(&text[date.end..start]))
        })
    };
    let before = || {
        let near = date.start.saturating_sub(LONGEST_LINK + 16)..date.start;
        near.filter(starts).filter_map(at).find(|(clock, _)| {
            text.get(clock.end..date.start).is_some_and(|between| {
                links(between) && (!joins_range(between) || is_dash(char_at(between.trim(), 0)))
            })
        })
    };
    inside().or_else(after).or_else(before)
}

/// A date with the time beside it, and the range of both. Midnight is never filled in.
pub(crate) fn moment(date: &Reading, text: &str, range: Range<usize>) -> (Reading, Range<usize>) {
    if matches!(date, Reading::Invalid(_)) {
        return (date.clone(), range);
    }
    let Some((clock, start)) = clock_beside(text, &range) else {
        return (Reading::Invalid(format!("{} has no time of day", quoted(&text[range.clone()]))), range);
    };
    // 24:00 is the end of the day named.
    let ends_day = text[start..].starts_with("24");
    let timed = |value: &Value| match value {
        Value::Date(day) => {
            let day = if ends_day { day.tomorrow().unwrap_or(*day) } else { *day };
            Value::DateTime(DateTime {
                civil: day.to_datetime(clock.time),
                offset_seconds: clock.offset_seconds,
            })
        }
        other => other.clone(),
    };
    let reading = match date {
        Reading::Ambiguous { values, message } => {
            Reading::Ambiguous { values: values.iter().map(timed).collect(), message: message.clone() }
        }
        _ => date.value().map_or_else(|| date.clone(), |day| timed(day).into()),
    };
    (reading, range.start.min(start)..range.end.max(clock.end))
}
