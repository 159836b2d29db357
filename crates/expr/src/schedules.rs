//! The functions that take a schedule.

use fieldwright_core::Value;
use fieldwright_core::value::DateTime;
use fieldwright_schedule::Schedule;
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp, ZonedDateTime};

/// A formula lists no more occurrences than this.
const MOST_OCCURRENCES: usize = 1000;

pub(crate) fn call(name: &str, schedule: &str, rest: &[Value]) -> Result<Value, String> {
    let schedule = Schedule::from_value(schedule)?;
    let next = |from| {
        schedule
            .occurrences(from)
            .next()
            .map(moment)
            .ok_or("the schedule has no further occurrence".to_owned())
    };
    match (name, rest) {
        ("describe", []) => Ok(Value::Text(schedule.describe())),
        ("next_occurrence", []) => next(None),
        ("next_occurrence", [value]) => {
            next(Some(after(value, schedule.zone()).ok_or_else(|| format!("`{value}` is not a date"))?))
        }
        (_, [count]) => {
            let count = count
                .as_decimal()
                .and_then(|count| usize::try_from(count).ok())
                .filter(|count| *count <= MOST_OCCURRENCES);
            let count =
                count.ok_or_else(|| format!("`{name}` takes a count of at most {MOST_OCCURRENCES}"))?;
            Ok(Value::List(schedule.occurrences(None).take(count).map(moment).collect()))
        }
        _ => Err(format!("`{name}` cannot take these arguments")),
    }
}

fn moment(zoned: ZonedDateTime) -> Value {
    Value::DateTime(DateTime { civil: zoned.datetime(), offset_seconds: Some(zoned.offset().seconds()) })
}

/// The first moment after a day or a time. Without an offset, it is in the schedule's zone.
fn after(value: &Value, zone: &TimeZone) -> Option<Timestamp> {
    let last = match value {
        Value::Date(day) => zone.to_timestamp(day.at(23, 59, 59, 0)),
        Value::DateTime(DateTime { civil, offset_seconds: Some(offset) }) => {
            Offset::from_seconds(*offset).ok()?.to_timestamp(*civil)
        }
        Value::DateTime(moment) => zone.to_timestamp(moment.civil),
        _ => return None,
    };
    last.ok()?.checked_add(SignedDuration::from_nanos(1)).ok()
}
