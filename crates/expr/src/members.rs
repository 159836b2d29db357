//! A list in which many values are looked for.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use fieldwright_core::{FieldType, Value};

use crate::operators::{equal, parse_like};

pub(crate) struct Members<'a> {
    all: &'a [Value],
    by_key: HashMap<Cow<'a, Value>, HashSet<&'a Value>>,
    timed: HashSet<&'a Value>,
}

impl<'a> Members<'a> {
    pub fn of(all: &'a [Value]) -> Self {
        let mut by_key: HashMap<_, HashSet<_>> = HashMap::new();
        all.iter().for_each(|item| _ = by_key.entry(key(item)).or_default().insert(item));
        Self { all, by_key, timed: all.iter().filter(|item| is_timed(item)).collect() }
    }

    /// Whether it holds a value; for a list, whether it holds each item.
    pub fn holding(&self, value: &Value) -> Value {
        let is_it = |item: &Value| equal(value, item) == Ok(true);
        Value::Boolean(match value {
            Value::List(items) => return Value::List(items.iter().map(|item| self.holding(item)).collect()),
            Value::Null => return Value::Null,
            _ if self.by_key.get(&*key(value)).is_some_and(|alike| alike.iter().copied().any(is_it)) => true,
            _ if is_timed(value) => self.all.iter().any(is_it),
            _ => self.timed.iter().copied().any(is_it),
        })
    }
}

/// What equal values share, unless one [is timed](is_timed): `5` equals `5 EUR`, and a date its own text.
fn key(value: &Value) -> Cow<'_, Value> {
    let date = || parse_like(value.as_text()?, FieldType::Date);
    value.as_decimal().map(Value::Number).or_else(date).map_or(Cow::Borrowed(value), Cow::Owned)
}

/// These equal values of other forms: an hour is 60 minutes, and noon in one zone is 13:00 in the next.
fn is_timed(value: &Value) -> bool {
    matches!(value, Value::Time(_) | Value::DateTime(_) | Value::Duration(_))
}
