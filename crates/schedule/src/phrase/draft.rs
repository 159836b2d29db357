//! What the clauses of a phrase have said, before it is put together as a rule.

use jiff::civil::Date;

use super::tokens::PartOfDay;
use crate::rule::{Unit, index_of};

/// A time of day as it was said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Clock {
    pub(super) hour: u32,
    /// From the hour; negative for "quarter to".
    pub(super) minutes: i32,
    /// Whether "am", "pm" or a word such as "noon" has fixed the half of the day.
    pub(super) is_fixed: bool,
}

/// A day or a stretch of days, named relative to another day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Point {
    /// "tomorrow", "in 3 weeks"
    Ahead(i64, Unit),
    /// The coming such weekday; with `true`, never today.
    Weekday(u8, bool),
    /// "this month" is 0 and "next month" 1.
    Period(i64, Unit),
    /// Without a day, the whole month or year.
    Date { year: Option<i16>, month: Option<i8>, day: Option<i8> },
}

impl Point {
    /// Its first and last day. What names no year is the next such day from `base` on.
    pub(super) fn days(self, today: Date, base: Date) -> Option<(Date, Date)> {
        let plus = |day: Date, count: i64, unit: Unit| day.checked_add(unit.span(count)?).ok();
        let only = |day: Option<Date>| day.map(|day| (day, day));
        match self {
            Point::Ahead(count, unit) => only(plus(today, count, unit)),
            Point::Weekday(weekday, skips_today) => {
                let ahead = (weekday + 7 - index_of(base.weekday())) % 7;
                only(plus(base, if ahead == 0 && skips_today { 7 } else { ahead.into() }, Unit::Day))
            }
            Point::Period(count, unit) => {
                let first = match unit {
                    Unit::Week => plus(today, -i64::from(index_of(today.weekday())), Unit::Day)?,
                    Unit::Month => today.first_of_month(),
                    Unit::Year => today.first_of_year(),
                    _ => today,
                };
                let first = plus(first, count, unit)?;
                Some((first, plus(first, 1, unit)?.yesterday().ok()?))
            }
            Point::Date { year, month, day } => {
                let in_year = |year: i16, month: Option<i8>| match (month, day) {
                    (Some(month), Some(day)) => only(Date::new(year, month, day).ok()),
                    (Some(month), None) => {
                        Date::new(year, month, 1).ok().map(|first| (first, first.last_of_month()))
                    }
                    (None, _) => Date::new(year, 1, 1).ok().map(|first| (first, first.last_of_year())),
                };
                let is_ahead = |(_, last): &(Date, Date)| *last >= base;
                match (year, month) {
                    (Some(year), _) => in_year(year, month),
                    (None, Some(_)) => {
                        (0..9).filter_map(|ahead| in_year(base.year() + ahead, month)).find(is_ahead)
                    }
                    (None, None) => {
                        let months =
                            (0..3).filter_map(|ahead| plus(base.first_of_month(), ahead, Unit::Month));
                        months.filter_map(|first| in_year(first.year(), Some(first.month()))).find(is_ahead)
                    }
                }
            }
        }
    }
}

/// How a series ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Count(u32),
    /// With `true`, all of a month or a year is included: "through June", unlike "until June".
    Until(Point, bool, Option<Clock>),
    /// With `true`, counted from now and not from the first occurrence: "for the next 3 weeks".
    Length(i64, Unit, bool),
}

#[derive(Debug, Default)]
pub(super) struct Draft {
    pub(super) repeats: bool,
    pub(super) period: Option<(Unit, u32)>,
    /// What ordinals count in: "of the month", or "of every quarter" with 3.
    pub(super) scope: Option<(Unit, u32)>,
    /// "twice a week"
    pub(super) per: Option<(u32, Unit)>,
    /// A bit for each day from Monday.
    pub(super) weekdays: u8,
    pub(super) ranked: Vec<(i32, u8)>,
    /// "every second Friday", which may count weeks and not Fridays of a month.
    pub(super) rank_may_be_interval: bool,
    pub(super) positions: Vec<i32>,
    pub(super) days: Vec<i32>,
    /// Whether `days` were called days: "the 100th day".
    pub(super) days_are_named: bool,
    /// Whether `weekdays` and `days` were said together: "Friday the 13th".
    pub(super) weekday_meets_day: bool,
    pub(super) months: Vec<i32>,
    /// Months with days of their own.
    pub(super) dates: Vec<(i32, i32)>,
    pub(super) year: Option<i16>,
    pub(super) weeks: Vec<i32>,
    pub(super) except_weekdays: u8,
    pub(super) except_months: Vec<i32>,
    pub(super) times: Vec<Clock>,
    pub(super) last_time: Option<Clock>,
    /// "hourly at 15 past"
    pub(super) minute: Option<i32>,
    pub(super) part: Option<PartOfDay>,
    /// "tomorrow", "next week"
    pub(super) when: Option<Point>,
    pub(super) start: Option<Point>,
    pub(super) ending: Option<Ending>,
    /// "for 30 minutes", which is how long the task takes unless the series is that short.
    pub(super) short_length: Option<Ending>,
}
