//! Reads `DTSTART` and `RRULE` lines as strictly as RFC 5545 writes them.
//!
//! A model reads these errors too, so each says what to write instead.

use std::ops::RangeInclusive;

use jiff::civil;
use jiff::tz::{TimeZone, TimeZoneDatabase};

use crate::rule::{Rule, UNITS, Unit, WEEKDAYS, sorted};
use crate::{Schedule, Setting};

/// Whether a text is meant as iCalendar and not as a phrase.
pub fn is_icalendar(text: &str) -> bool {
    let holds = |key: &[u8]| text.as_bytes().windows(key.len()).any(|part| part.eq_ignore_ascii_case(key));
    holds(b"FREQ=") || holds(b"DTSTART") || holds(b"RRULE:")
}

/// A date, its time if it has one, and whether that is UTC.
type Stamp = (civil::Date, Option<civil::Time>, bool);

fn stamp(name: &str, text: &str) -> Result<Stamp, String> {
    let bare = text.strip_suffix('Z').unwrap_or(text);
    let (day, time) = bare.split_once('T').map_or((bare, None), |(day, time)| (day, Some(time)));
    let digits = |part: &str, length| part.len() == length && part.bytes().all(|byte| byte.is_ascii_digit());
    if !digits(day, 8) || !time.map_or(bare == text, |time| digits(time, 6)) {
        return Err(format!("{name} `{text}` must be 8 digits, a T and 6 digits, such as 20260131T170000"));
    }
    let impossible = |_| format!("{name} `{text}` is not a real date and time");
    let pair = |part: &str, at: usize| part[at..at + 2].parse().unwrap_or(i8::MAX);
    let day =
        civil::Date::new(i16::from(pair(day, 0)) * 100 + i16::from(pair(day, 2)), pair(day, 4), pair(day, 6));
    let time = time.map(|time| civil::Time::new(pair(time, 0), pair(time, 2), pair(time, 4), 0));
    Ok((day.map_err(impossible)?, time.transpose().map_err(impossible)?, bare != text))
}

fn start(line: &str, setting: &Setting) -> Result<(Stamp, TimeZone), String> {
    let (head, value) = line.split_once(':').ok_or("DTSTART needs a colon before its date")?;
    let written = stamp("DTSTART", &value.to_ascii_uppercase())?;
    let mut zone = if written.2 { TimeZone::UTC } else { setting.zone.clone() };
    for parameter in head.split(';').skip(1) {
        match parameter
            .split_once('=')
            .map(|(key, value)| (key.to_ascii_uppercase(), value.trim_matches('"')))
        {
            Some((key, _)) if key == "TZID" && written.2 => {
                return Err("DTSTART has both TZID and Z; leave the Z out".into());
            }
            Some((key, name)) if key == "TZID" => {
                let known =
                    TimeZoneDatabase::bundled().get(name).ok().filter(|zone| zone.iana_name().is_some());
                zone = known.ok_or_else(|| {
                    format!("TZID `{name}` is not an IANA time zone, such as Europe/Berlin")
                })?;
            }
            Some((key, kind))
                if key == "VALUE" && kind == if written.1.is_some() { "DATE-TIME" } else { "DATE" } => {}
            _ => return Err(format!("DTSTART cannot have `{parameter}` here")),
        }
    }
    Ok((written, zone))
}

/// The schedule, and the time of day that was assumed for it.
pub(crate) fn read(text: &str, setting: &Setting) -> Result<(Schedule, Option<civil::Time>), String> {
    // Long lines are folded, and models write the line break as an escape.
    let text = text.trim().replace("\r\n", "\n").replace("\\n", "\n");
    let is_property =
        |line: &str| ["RRULE", "DTSTART"].iter().any(|name| line.trim_start().starts_with(name));
    let unfolded: String = (text.lines())
        .flat_map(|line| {
            line.strip_prefix([' ', '\t'])
                .filter(|rest| !is_property(rest))
                .map_or(["\n", line], |rest| ["", rest])
        })
        .collect();
    let (mut first, mut parts) = (None, None);
    for line in unfolded.split_whitespace() {
        let name = line.split([':', ';', '=']).next().unwrap_or_default().to_ascii_uppercase();
        let is_repeated = match name.as_str() {
            "DTSTART" => first.replace(start(line, setting)?).is_some(),
            "RRULE" => parts
                .replace(
                    line.get(6..)
                        .filter(|_| line[5..].starts_with(':'))
                        .ok_or("RRULE needs a colon after it")?,
                )
                .is_some(),
            _ if line.to_ascii_uppercase().contains("FREQ=") && !line.contains(':') => {
                parts.replace(line).is_some()
            }
            _ => {
                return Err(format!(
                    "`{}` is not a DTSTART or an RRULE line",
                    line.chars().take(40).collect::<String>()
                ));
            }
        };
        if is_repeated {
            return Err("there can be only one DTSTART line and one RRULE line".into());
        }
    }
    let ((day, time, _), zone) = match first.clone() {
        Some(first) => first,
        None if parts.is_none() => return Err("there is no DTSTART or RRULE line".into()),
        None => ((setting.now()?.date(), None, false), setting.zone.clone()),
    };
    let rule = parts.map(|parts| rule(&parts.to_ascii_uppercase(), &zone, time.is_some())).transpose()?;
    let (time, assumed) = match (time, &rule) {
        (Some(time), _) => (time, None),
        (None, Some(rule)) if !rule.hours.is_empty() => (civil::Time::midnight(), None),
        (None, Some(rule)) if rule.unit < Unit::Day && first.is_none() => (setting.now()?.time(), None),
        _ => {
            let time = setting.default_time.map_or_else(|| setting.now().map(|now| now.time()), Ok)?;
            (time, Some(time))
        }
    };
    let mut schedule = Schedule { start: day.to_datetime(time), zone, rule };
    if first.is_none() {
        schedule = schedule.starting_soonest(setting.now)?;
    }
    Ok((schedule.advanced_to(setting.now)?, assumed))
}

fn numbers(name: &str, list: &str, range: RangeInclusive<i32>) -> Result<Vec<i32>, String> {
    let is_signed = *range.start() < 0;
    let number = |item: &str| {
        let number =
            item.parse().ok().filter(|number| range.contains(number) && (!is_signed || *number != 0));
        number.filter(|_| is_signed || !item.starts_with(['+', '-'])).ok_or_else(|| match is_signed {
            true => format!("{name}={item} is not from 1 to {0} or from -{0} to -1", range.end()),
            false => format!("{name}={item} is not a number from {} to {}", range.start(), range.end()),
        })
    };
    list.split(',').map(number).collect::<Result<Vec<_>, _>>().map(sorted)
}

fn weekday(name: &str, item: &str) -> Result<(i32, u8), String> {
    let day = WEEKDAYS.iter().position(|day| item.ends_with(day));
    let day = day.ok_or_else(|| format!("{name}={item} is not one of {}", WEEKDAYS.join(", ")))?;
    let rank = &item[..item.len() - 2];
    Ok((if rank.is_empty() { 0 } else { numbers(name, rank, -53..=53)?[0] }, day as u8))
}

fn rule(text: &str, zone: &TimeZone, starts_with_time: bool) -> Result<Rule, String> {
    let mut rule = Rule { interval: 1, ..Rule::default() };
    let mut seen = Vec::new();
    for part in text.trim_end_matches(';').split(';') {
        let (name, value) =
            part.split_once('=').ok_or_else(|| format!("`{part}` is not a rule part such as FREQ=WEEKLY"))?;
        if seen.contains(&name) {
            return Err(format!("{name} is given twice"));
        }
        seen.push(name);
        let positive = || {
            value
                .parse::<i32>()
                .ok()
                .filter(|count| *count > 0)
                .map(i32::unsigned_abs)
                .ok_or_else(|| format!("{part} is not a number above 0"))
        };
        match name {
            "FREQ" => {
                let known = UNITS.iter().find(|(_, frequency, _)| *frequency == value);
                let hint = "use DAILY, WEEKLY, MONTHLY or YEARLY (a quarter is FREQ=MONTHLY;INTERVAL=3)";
                rule.unit = known.ok_or_else(|| format!("{part} is not a frequency of RFC 5545; {hint}"))?.0;
            }
            "INTERVAL" => rule.interval = positive()?,
            "COUNT" => rule.count = Some(positive()?),
            "UNTIL" => {
                let (day, time, is_utc) = stamp(name, value)?;
                if starts_with_time && !is_utc {
                    return Err(format!("{part} must be a time in UTC, such as 20260131T170000Z"));
                }
                let moment = day.to_datetime(time.unwrap_or(civil::time(23, 59, 59, 0)));
                let until =
                    if is_utc { TimeZone::UTC.to_timestamp(moment) } else { zone.to_timestamp(moment) };
                rule.until = Some(until.unwrap_or(jiff::Timestamp::MAX));
            }
            "BYSECOND" => rule.seconds = numbers(name, value, 0..=59)?,
            "BYMINUTE" => rule.minutes = numbers(name, value, 0..=59)?,
            "BYHOUR" => rule.hours = numbers(name, value, 0..=23)?,
            "BYMONTH" => rule.months = numbers(name, value, 1..=12)?,
            "BYMONTHDAY" => rule.month_days = numbers(name, value, -31..=31)?,
            "BYYEARDAY" => rule.year_days = numbers(name, value, -366..=366)?,
            "BYWEEKNO" => rule.weeks = numbers(name, value, -53..=53)?,
            "BYSETPOS" => rule.positions = numbers(name, value, -366..=366)?,
            "BYDAY" => {
                rule.weekdays =
                    sorted(value.split(',').map(|item| weekday(name, item)).collect::<Result<Vec<_>, _>>()?)
            }
            "WKST" if value.len() == 2 => rule.week_start = weekday(name, value)?.1,
            _ => return Err(format!("`{part}` is not a rule part of RFC 5545")),
        }
    }
    let has = |name: &str| seen.contains(&name);
    let is_ranked = rule.weekdays.iter().any(|(rank, _)| *rank != 0);
    let faults = [
        (!has("FREQ"), "the rule has no FREQ"),
        (has("COUNT") && has("UNTIL"), "a rule cannot have both COUNT and UNTIL"),
        (is_ranked && rule.unit < Unit::Month, "a numbered BYDAY needs FREQ=MONTHLY or FREQ=YEARLY"),
        (is_ranked && has("BYWEEKNO"), "a numbered BYDAY cannot go with BYWEEKNO"),
        (has("BYMONTHDAY") && rule.unit == Unit::Week, "BYMONTHDAY cannot go with FREQ=WEEKLY"),
        (
            has("BYYEARDAY") && (Unit::Day..Unit::Year).contains(&rule.unit),
            "BYYEARDAY cannot go with FREQ=DAILY, WEEKLY or MONTHLY",
        ),
        (has("BYWEEKNO") && rule.unit != Unit::Year, "BYWEEKNO needs FREQ=YEARLY"),
        (
            has("BYSETPOS") && seen.iter().filter(|name| name.starts_with("BY")).count() == 1,
            "BYSETPOS needs another BY part",
        ),
    ];
    faults.into_iter().find(|(is_broken, _)| *is_broken).map_or(Ok(rule), |(_, why)| Err(why.into()))
}
