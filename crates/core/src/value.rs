//! Typed values, and the one form in which each is printed.

use std::fmt;

use jiff::civil;
use rust_decimal::Decimal;

use crate::Json;

/// A typed value. Decimals compare by value, so `1.5` equals `1.50`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// An explicit `null`, in a field that allows it.
    Null,
    /// A string, or an enum's member.
    Text(String),
    /// An integer or a decimal, with the digits that the document gave.
    Number(Decimal),
    /// Yes or no.
    Boolean(bool),
    /// An amount with its currency.
    Money(Money),
    /// A calendar day.
    Date(civil::Date),
    /// A time of day.
    Time(civil::Time),
    /// A day and a time.
    DateTime(DateTime),
    /// A length of time.
    Duration(Duration),
    /// iCalendar text: a `DTSTART` line and perhaps an `RRULE` line.
    Recurrence(String),
    /// A list's items.
    List(Vec<Value>),
    /// An object's members, in the contract's order.
    Object(Vec<(String, Value)>),
}

/// An exact amount, and its ISO 4217 code where the document settles it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Money {
    /// The amount.
    pub amount: Decimal,
    /// The currency.
    pub currency: Option<Currency>,
}

/// An ISO 4217 code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Currency([u8; 3]);

impl Currency {
    /// Takes three capital letters.
    pub fn new(code: &str) -> Option<Self> {
        let letters: [u8; 3] = code.as_bytes().try_into().ok()?;
        letters.iter().all(u8::is_ascii_uppercase).then_some(Self(letters))
    }

    /// The code.
    pub fn as_str(&self) -> &str {
        std::str::from_utf8(&self.0).unwrap_or_default()
    }
}

/// A wall-clock day and time, with its offset from UTC if one is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DateTime {
    /// The day and time as a clock on the wall shows them.
    pub civil: civil::DateTime,
    /// Seconds east of UTC.
    pub offset_seconds: Option<i32>,
}

impl fmt::Display for DateTime {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.civil)?;
        let Some(offset) = self.offset_seconds else { return Ok(()) };
        let (sign, minutes) = (if offset < 0 { '-' } else { '+' }, offset.unsigned_abs() / 60);
        write!(out, "{sign}{:02}:{:02}", minutes / 60, minutes % 60)
    }
}

/// A length of time. Months and days stay apart from seconds because their length varies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Duration {
    /// Calendar months; a year is twelve.
    pub months: u32,
    /// Calendar days; a week is seven.
    pub days: u32,
    /// Seconds.
    pub seconds: u64,
}

impl fmt::Display for Duration {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::default() {
            return out.write_str("PT0S");
        }
        let (months, days, seconds) = (u64::from(self.months), u64::from(self.days), self.seconds);
        let calendar = [(months / 12, 'Y'), (months % 12, 'M'), (days, 'D')];
        let clock = [(seconds / 3600, 'H'), (seconds / 60 % 60, 'M'), (seconds % 60, 'S')];
        for (opener, units) in [("P", calendar), (if seconds > 0 { "T" } else { "" }, clock)] {
            out.write_str(opener)?;
            for (count, unit) in units.into_iter().filter(|(count, _)| *count > 0) {
                write!(out, "{count}{unit}")?;
            }
        }
        Ok(())
    }
}

impl Value {
    /// Money in the same currency, or else a plain number.
    #[doc(hidden)]
    pub fn with_amount(&self, amount: Decimal) -> Value {
        if let Value::Money(money) = self {
            Value::Money(Money { amount, ..*money })
        } else {
            Value::Number(amount)
        }
    }

    /// The number, or the amount of money.
    pub fn as_decimal(&self) -> Option<Decimal> {
        match self {
            Value::Number(number) => Some(*number),
            Value::Money(money) => Some(money.amount),
            _ => None,
        }
    }

    /// The text of a string or an enum's member.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The value as an artifact's `data` holds it.
    pub fn to_json(&self) -> Json {
        match self {
            Value::Null => Json::Null,
            Value::Boolean(truth) => Json::Bool(*truth),
            Value::Number(number) => Json::Number(number.to_string()),
            Value::Money(money) => Json::Object(vec![
                ("amount".into(), Json::String(money.amount.to_string())),
                (
                    "currency".into(),
                    money.currency.map_or(Json::Null, |code| Json::String(code.as_str().into())),
                ),
            ]),
            Value::List(items) => Json::Array(items.iter().map(Value::to_json).collect()),
            Value::Object(members) => {
                Json::Object(members.iter().map(|(name, value)| (name.clone(), value.to_json())).collect())
            }
            _ => Json::String(self.to_string()),
        }
    }
}

/// The value as a message or a table shows it.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Null => out.write_str("null"),
            Value::Text(text) | Value::Recurrence(text) => out.write_str(text),
            Value::Number(number) | Value::Money(Money { amount: number, currency: None }) => number.fmt(out),
            Value::Money(Money { amount, currency: Some(code) }) => write!(out, "{amount} {}", code.as_str()),
            Value::Boolean(truth) => truth.fmt(out),
            Value::Date(date) => date.fmt(out),
            Value::Time(time) => time.fmt(out),
            Value::DateTime(moment) => moment.fmt(out),
            Value::Duration(duration) => duration.fmt(out),
            Value::List(items) => {
                let items: Vec<String> = items.iter().map(Value::to_string).collect();
                write!(out, "[{}]", items.join(", "))
            }
            Value::Object(members) => {
                let members: Vec<String> =
                    members.iter().map(|(name, value)| format!("{name}: {value}")).collect();
                write!(out, "{{{}}}", members.join(", "))
            }
        }
    }
}
