//! An RFC 5545 recurrence rule, and how it and a schedule are printed.

use std::fmt::{self, Display};

use jiff::Timestamp;
use jiff::civil::Weekday;

use crate::Schedule;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unit {
    Second,
    Minute,
    Hour,
    #[default]
    Day,
    Week,
    Month,
    Year,
}

/// Each unit with its `FREQ` and its name.
pub(crate) const UNITS: [(Unit, &str, &str); 7] = [
    (Unit::Second, "SECONDLY", "second"),
    (Unit::Minute, "MINUTELY", "minute"),
    (Unit::Hour, "HOURLY", "hour"),
    (Unit::Day, "DAILY", "day"),
    (Unit::Week, "WEEKLY", "week"),
    (Unit::Month, "MONTHLY", "month"),
    (Unit::Year, "YEARLY", "year"),
];

pub(crate) const WEEKDAYS: [&str; 7] = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"];

impl Unit {
    /// Its length, for the units shorter than a day.
    pub(crate) fn seconds(self) -> Option<i64> {
        [1, 60, 3600].get(self as usize).copied()
    }

    pub(crate) fn span(self, count: i64) -> Option<jiff::Span> {
        let span = jiff::Span::new();
        match self {
            Unit::Second => span.try_seconds(count),
            Unit::Minute => span.try_minutes(count),
            Unit::Hour => span.try_hours(count),
            Unit::Day => span.try_days(count),
            Unit::Week => span.try_weeks(count),
            Unit::Month => span.try_months(count),
            Unit::Year => span.try_years(count),
        }
        .ok()
    }
}

/// Every list is sorted and holds no value twice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rule {
    pub(crate) unit: Unit,
    pub(crate) interval: u32,
    pub(crate) count: Option<u32>,
    pub(crate) until: Option<Timestamp>,
    pub(crate) months: Vec<i32>,
    pub(crate) weeks: Vec<i32>,
    pub(crate) year_days: Vec<i32>,
    pub(crate) month_days: Vec<i32>,
    /// A rank, or 0 for every one, and a weekday from Monday as 0.
    pub(crate) weekdays: Vec<(i32, u8)>,
    pub(crate) hours: Vec<i32>,
    pub(crate) minutes: Vec<i32>,
    pub(crate) seconds: Vec<i32>,
    pub(crate) positions: Vec<i32>,
    /// From Monday as 0.
    pub(crate) week_start: u8,
}

pub(crate) fn index_of(weekday: Weekday) -> u8 {
    weekday.to_monday_zero_offset() as u8
}

pub(crate) fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items.dedup();
    items
}

impl Rule {
    pub(crate) fn names_days(&self) -> bool {
        !(self.year_days.is_empty() && self.month_days.is_empty() && self.weekdays.is_empty())
    }
}

fn list<T: Display>(
    out: &mut fmt::Formatter<'_>,
    name: &str,
    items: impl IntoIterator<Item = T>,
) -> fmt::Result {
    items.into_iter().enumerate().try_for_each(|(index, item)| match index {
        0 => write!(out, ";{name}={item}"),
        _ => write!(out, ",{item}"),
    })
}

impl Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "FREQ={}", UNITS[self.unit as usize].1)?;
        list(out, "INTERVAL", Some(self.interval).filter(|interval| *interval > 1))?;
        list(out, "BYMONTH", &self.months)?;
        list(out, "BYWEEKNO", &self.weeks)?;
        list(out, "BYYEARDAY", &self.year_days)?;
        list(out, "BYMONTHDAY", &self.month_days)?;
        let weekday = |(rank, day): &(i32, u8)| match (rank, WEEKDAYS[usize::from(*day)]) {
            (0, name) => name.to_owned(),
            (rank, name) => format!("{rank}{name}"),
        };
        list(out, "BYDAY", self.weekdays.iter().map(weekday))?;
        list(out, "BYHOUR", &self.hours)?;
        list(out, "BYMINUTE", &self.minutes)?;
        list(out, "BYSECOND", &self.seconds)?;
        list(out, "BYSETPOS", &self.positions)?;
        list(out, "WKST", (self.week_start > 0).then(|| WEEKDAYS[usize::from(self.week_start)]))?;
        list(out, "COUNT", self.count)?;
        list(out, "UNTIL", self.until.map(|until| until.strftime("%Y%m%dT%H%M%SZ")))
    }
}

impl Schedule {
    pub(crate) fn zone_name(&self) -> &str {
        self.zone.iana_name().unwrap_or("UTC")
    }
}

impl Display for Schedule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "DTSTART;TZID={}:{}", self.zone_name(), self.start.strftime("%Y%m%dT%H%M%S"))?;
        self.rule.iter().try_for_each(|rule| write!(out, "\nRRULE:{rule}"))
    }
}
