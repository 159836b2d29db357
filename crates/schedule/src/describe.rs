//! A schedule in English, for a person to confirm.

use std::fmt::Write;

use jiff::civil;

use crate::Schedule;
use crate::rule::{Rule, UNITS, Unit, index_of};

/// More times of day than this are given as a range.
const MOST_TIMES: usize = 6;

fn joined(items: impl IntoIterator<Item = String>, last_word: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {last_word} {last}", items.join(", ")) }
}

fn ordinal(number: i32) -> String {
    let ending = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    match number {
        -1 => "last".into(),
        ..0 => format!("{} last", ordinal(-number)),
        _ => format!("{number}{ending}"),
    }
}

/// Those counted from the end come last.
fn ordinals(numbers: &[i32]) -> String {
    let (from_end, from_start) = numbers.split_at(numbers.partition_point(|number| *number < 0));
    joined(from_start.iter().chain(from_end).map(|number| ordinal(*number)), "and")
}

fn weekday(index: u8) -> String {
    // 1 January 2024 was a Monday.
    civil::date(2024, 1, 1 + index as i8).strftime("%A").to_string()
}

fn clock(time: civil::Time) -> String {
    time.strftime(if time.second() == 0 { "%H:%M" } else { "%H:%M:%S" }).to_string()
}

impl Schedule {
    /// The schedule and its first occurrence in words.
    pub fn describe(&self) -> String {
        let start = self.zone.to_zoned_datetime(self.start).map_or(self.start, |moment| moment.datetime());
        let first =
            format!("{} at {} ({})", start.strftime("%A %-d %B %Y"), clock(start.time()), self.zone_name());
        let Some(rule) = &self.rule else { return format!("Once, on {first}") };
        let unit = UNITS[rule.unit as usize].2;
        let mut words = match rule.interval {
            1 => format!("Every {unit}"),
            2 => format!("Every other {unit}"),
            interval => format!("Every {interval} {unit}s"),
        };
        words += &self.days(rule);
        words += &self.times(rule);
        // Writing to a `String` cannot fail.
        let _ = match (rule.count, rule.until) {
            (Some(1), _) => write!(words, ", once"),
            (Some(count), _) => write!(words, ", {count} times"),
            (_, Some(until)) => {
                // A day on which the series ends before its time is not one of its days.
                let end = self.zone.to_datetime(until);
                let is_short =
                    rule.unit >= Unit::Day && rule.hours.is_empty() && end.time() < self.start.time();
                let last = if is_short { end.date().yesterday().unwrap_or(end.date()) } else { end.date() };
                write!(words, ", until {}", last.strftime("%-d %B %Y"))
            }
            _ => Ok(()),
        };
        format!("{words}, first on {first}")
    }

    fn days(&self, rule: &Rule) -> String {
        let month = |number: &i32| civil::date(2024, *number as i8, 1).strftime("%B").to_string();
        let picks_days = !rule.positions.is_empty()
            && rule.unit > Unit::Day
            && rule.hours.len() * rule.minutes.len().max(1) <= 1;
        let named = |last_word| {
            let name = |(rank, day): &(i32, u8)| {
                if *rank == 0 { weekday(*day) } else { format!("the {} {}", ordinal(*rank), weekday(*day)) }
            };
            let is_working_week = rule.weekdays == [0, 1, 2, 3, 4].map(|day| (0, day));
            match (is_working_week, picks_days) {
                (true, true) => "weekday".into(),
                (true, false) => "weekdays".into(),
                _ => joined(rule.weekdays.iter().map(name), last_word),
            }
        };
        let mut parts = Vec::new();
        if !rule.weekdays.is_empty() {
            parts.push(if picks_days {
                format!("on the {} {}", ordinals(&rule.positions), named("or"))
            } else {
                format!("on {}", named("and"))
            });
        }
        if !rule.month_days.is_empty() {
            let opener = if rule.weekdays.is_empty() { "on" } else { "when that is" };
            let noun = if rule.month_days[0] < 0 { " day" } else { "" };
            parts.push(format!("{opener} the {}{noun}", ordinals(&rule.month_days)));
        }
        if !rule.year_days.is_empty() {
            parts.push(format!("on {}", year_days(&rule.year_days)));
        }
        match rule.unit {
            _ if rule.names_days() => {}
            Unit::Week => parts.push(format!("on {}", weekday(index_of(self.start.weekday())))),
            Unit::Year if !rule.weeks.is_empty() => {
                parts.push(format!("on {}", weekday(index_of(self.start.weekday()))))
            }
            Unit::Year if rule.months.is_empty() => {
                parts.push(format!("on {}", self.start.strftime("%-d %B")))
            }
            Unit::Month | Unit::Year => parts.push(format!("on the {}", ordinal(self.start.day().into()))),
            _ => {}
        }
        if !rule.weeks.is_empty() {
            parts.push(format!("in the {} week", ordinals(&rule.weeks)));
        }
        if !rule.months.is_empty() {
            parts.push(format!("in {}", joined(rule.months.iter().map(month), "and")));
        }
        if !rule.positions.is_empty() && rule.unit != Unit::Day && (!picks_days || rule.weekdays.is_empty()) {
            parts.push(format!(
                "(only the {} in each {})",
                ordinals(&rule.positions),
                UNITS[rule.unit as usize].2
            ));
        }
        parts.iter().flat_map(|part| [" ", part]).collect()
    }

    fn times(&self, rule: &Rule) -> String {
        if rule.unit < Unit::Day {
            let lists =
                [("in hour", &rule.hours), ("at minute", &rule.minutes), ("at second", &rule.seconds)];
            let given = lists.into_iter().filter(|(_, list)| !list.is_empty());
            return given
                .map(|(name, list)| format!(" {name} {}", joined(list.iter().map(i32::to_string), "and")))
                .collect();
        }
        let Rule { hours, minutes, seconds, .. } = rule.clone();
        let positions = if rule.unit == Unit::Day { rule.positions.clone() } else { Vec::new() };
        let daily = Rule { interval: 1, hours, minutes, seconds, positions, ..Rule::default() };
        let one_day = Self { rule: Some(daily), zone: jiff::tz::TimeZone::UTC, ..self.clone() };
        let next_day = self.start.date().tomorrow().unwrap_or(self.start.date());
        let from = one_day.zone.to_timestamp(next_day.into()).ok();
        let times: Vec<civil::Time> = one_day
            .occurrences(from)
            .take_while(|moment| moment.date() == next_day)
            .map(|moment| moment.time())
            .collect();
        match times[..] {
            [] => String::new(),
            [first, .., last] if times.len() > MOST_TIMES => {
                format!(" {} times from {} to {}", times.len(), clock(first), clock(last))
            }
            _ => format!(" at {}", joined(times.into_iter().map(clock), "and")),
        }
    }
}

/// Days that fall on one date in every year are given by that date.
fn year_days(numbers: &[i32]) -> String {
    let date = |number: &i32| {
        let day = civil::date(2023, 1, 1)
            .with()
            .day_of_year(if *number > 0 { *number } else { 366 + number } as i16)
            .build()
            .ok()?;
        ((*number > 0) == (day.month() <= 2)).then_some(day)
    };
    match numbers.iter().map(date).collect::<Option<Vec<_>>>() {
        Some(days) => {
            joined(crate::rule::sorted(days).iter().map(|day| day.strftime("%-d %B").to_string()), "and")
        }
        None => format!("the {} day of the year", ordinals(numbers)),
    }
}
