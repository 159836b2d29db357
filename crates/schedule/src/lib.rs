//! Schedules: English phrases and RFC 5545 text in, occurrences and descriptions out.
//!
//! It reads no clock and no host time zone: the caller supplies both.

mod describe;
mod expand;
mod icalendar;
mod phrase;
mod rule;

use fieldwright_core::{Diagnostic, Field, Options, Reading, Value};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime, civil};

pub use icalendar::is_icalendar;
use rule::Rule;

/// A start, and the rule by which it repeats if it does.
#[derive(Clone, Debug)]
pub struct Schedule {
    start: civil::DateTime,
    zone: TimeZone,
    rule: Option<Rule>,
}

/// What a schedule is read against.
pub struct Setting {
    now: Option<Timestamp>,
    zone: TimeZone,
    default_time: Option<civil::Time>,
    /// Whether `3/4` is in April, where the locale says; else what to tell the caller.
    day_first: Result<bool, String>,
}

/// A schedule, with what had to be assumed.
pub struct Read {
    /// The schedule, from its first occurrence at or after `now`.
    pub schedule: Schedule,
    /// The bytes of the text that state it.
    pub range: std::ops::Range<usize>,
    /// The time of day that applied because the text names none.
    assumed_time: Option<civil::Time>,
}

/// Why a text gives no schedule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unread {
    /// It holds no word of a schedule.
    Absent,
    /// It is understood, and no rule can state it: it is vague, or has an exception. A model could only guess.
    Unstatable(String),
    /// It is not understood, or is no valid schedule.
    Invalid(String),
}

impl From<Unread> for Reading {
    fn from(unread: Unread) -> Self {
        match unread {
            Unread::Absent => Reading::Invalid("it names no schedule".into()),
            Unread::Unstatable(message) => Reading::Ambiguous { values: Vec::new(), message },
            Unread::Invalid(message) => Reading::Invalid(message),
        }
    }
}

impl From<&Schedule> for Value {
    fn from(schedule: &Schedule) -> Self {
        Value::Recurrence(schedule.to_string())
    }
}

impl Setting {
    /// The caller's `now` and time zone, with the field's default time of day.
    pub fn new(options: &Options, field: &Field, day_first: Result<bool, String>) -> Self {
        // A schedule counts whole seconds, and must not start before `now`.
        let whole = |now: Timestamp| {
            Timestamp::from_second(now.as_second() + i64::from(now.subsec_nanosecond() > 0)).unwrap_or(now)
        };
        let zone = options.zone().unwrap_or(TimeZone::UTC);
        Self { now: options.now.map(whole), zone, default_time: field.default_time, day_first }
    }

    /// Reads iCalendar text strictly, and anything else as an English phrase.
    pub fn read(&self, text: &str) -> Result<Read, Unread> {
        if is_icalendar(text) { self.read_icalendar(text) } else { phrase::read(text, self) }
    }

    /// Reads a `DTSTART` line, an `RRULE` line or both.
    pub fn read_icalendar(&self, text: &str) -> Result<Read, Unread> {
        let (schedule, assumed_time) = icalendar::read(text, self).map_err(Unread::Invalid)?;
        Ok(Read { schedule, range: 0..text.len(), assumed_time })
    }

    fn now(&self) -> Result<ZonedDateTime, String> {
        let now = self.now.ok_or("a schedule needs the moment that it starts from; set `now`")?;
        Ok(now.to_zoned_datetime(self.zone.clone()))
    }
}

impl Schedule {
    /// The schedule that a [`Value::Recurrence`] holds.
    pub fn from_value(text: &str) -> Result<Self, String> {
        let setting = Setting { now: None, zone: TimeZone::UTC, default_time: None, day_first: Ok(true) };
        icalendar::read(text, &setting).map(|(schedule, _)| schedule)
    }

    /// Whether it has a rule, and not just a start.
    pub fn repeats(&self) -> bool {
        self.rule.is_some()
    }

    /// Its time zone.
    pub fn zone(&self) -> &TimeZone {
        &self.zone
    }

    /// The occurrences at or after `from`. A search that finds none for about a century gives up.
    pub fn occurrences(&self, from: Option<Timestamp>) -> impl Iterator<Item = ZonedDateTime> + '_ {
        expand::occurrences(self, from).map(|occurrence| occurrence.moment)
    }

    /// The same series from its first occurrence at or after `now`, which need not be its start.
    fn advanced_to(mut self, now: Option<Timestamp>) -> Result<Self, String> {
        let Some(first) = expand::occurrences(&self, now).next() else {
            let ever = now.is_some() && expand::occurrences(&self, None).next().is_some();
            return Err(if ever {
                "the schedule is over: it has no occurrence from now on"
            } else {
                "the schedule never occurs"
            }
            .into());
        };
        self.start = first.wall_clock;
        if let Some(count) = self.rule.as_mut().and_then(|rule| rule.count.as_mut()) {
            *count -= first.index;
        }
        Ok(self)
    }
}

impl Read {
    /// The remark that no time of day was named, if none was.
    pub fn assumption(&self, field: &Field) -> Option<Diagnostic> {
        let source = if field.default_time.is_some() { "the default" } else { "the time of `now`" };
        let message =
            format!("no time of day is named, so {source} applies: {}", self.assumed_time?.strftime("%H:%M"));
        Some(Diagnostic::new("default_time", message).about(field))
    }
}
