//! Puts a draft together as a schedule: its times of day, its first occurrence and its end.

use jiff::civil::{self, Date, DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};

use super::draft::{Clock, Draft, Ending, Point};
use super::selection::{self, unfit};
use super::tokens::PartOfDay;
use crate::rule::{Rule, UNITS, Unit, sorted};
use crate::{Schedule, Setting, Unread};

const MOST_POSITIONS: usize = 366;

fn no_such_day() -> Unread {
    Unread::Invalid("it names a day that the calendar does not have".into())
}

fn time_of(minute_of_day: i32) -> Time {
    civil::time((minute_of_day / 60) as i8, (minute_of_day % 60) as i8, 0, 0)
}

/// The schedule, and the time of day that was assumed for it.
pub(super) fn schedule(mut draft: Draft, setting: &Setting) -> Result<(Schedule, Option<Time>), Unread> {
    let now = setting.now().map_err(Unread::Invalid)?;
    let names_days = draft.weekdays != 0
        || !(draft.days.is_empty()
            && draft.dates.is_empty()
            && draft.ranked.is_empty()
            && draft.positions.is_empty());
    draft.repeats |= draft.ending.is_some() && names_days;
    if !draft.repeats
        && (draft.ending.is_some() || draft.except_weekdays != 0 || !draft.except_months.is_empty())
    {
        return Err(unfit("it does not say how often"));
    }
    if !draft.repeats
        && !names_days
        && draft.times.is_empty()
        && !matches!(draft.when, Some(Point::Ahead(..) | Point::Weekday(..)))
    {
        let is_period = draft.when.is_some() || !draft.months.is_empty() || draft.part.is_some();
        return Err(if is_period {
            Unread::Unstatable("it does not say on which day".into())
        } else {
            unfit("it does not say when")
        });
    }
    let mut rule = selection::rule(&draft)?;
    if let Some(Point::Ahead(count, unit)) = draft.when.or(draft.start)
        && unit < Unit::Day
    {
        return after_delay(&draft, rule, &now, unit.span(count), names_days)
            .map(|schedule| (schedule, None));
    }
    let (first_day, last_day) = first_days(&draft, now.date())?;
    let minutes = minutes_of_day(&draft, &mut rule)?;
    check_fullness(&draft, &rule, minutes.len())?;
    let (time, assumed) = match minutes.first() {
        Some(first) => (time_of(*first), None),
        None if rule.unit < Unit::Day && draft.part.is_none() => {
            (short_start(&draft, &now, first_day, setting), None)
        }
        None => assumed_time(&draft, setting, &now).map(|time| (time, Some(time)))?,
    };
    let first_day = match draft.part {
        // "Tonight at 1" is after midnight.
        Some(PartOfDay::Night)
            if !draft.repeats && time.hour() < 6 && !names_days && draft.when.is_some() =>
        {
            first_day.tomorrow().map_err(|_| no_such_day())?
        }
        _ => first_day,
    };
    let schedule =
        Schedule { start: first_day.to_datetime(time), zone: setting.zone.clone(), rule: Some(rule) };
    // A series with a start of its own keeps its rhythm and its count from there.
    let from = if first_day < now.date() { None } else { Some(now.timestamp()) };
    let mut schedule = schedule.starting_soonest(from).map_err(Unread::Invalid)?;
    if draft.repeats {
        // "Every hour tomorrow" ends with that day; "tomorrow and every week" only starts there.
        let is_short = draft.period.is_some_and(|(unit, _)| unit < Unit::Day);
        let is_stretch = draft.year.is_some() || matches!(draft.when, Some(Point::Period(..)));
        end(&mut schedule, &draft, &now, (first_day, last_day.filter(|_| is_short || is_stretch)))?;
    } else {
        once(&mut schedule, &draft, now.date(), last_day.map(|last| last.max(first_day)), minutes.len())?;
    }
    Ok((schedule.advanced_to(Some(now.timestamp())).map_err(Unread::Invalid)?, assumed))
}

/// "in 45 minutes" counts real time, also across a change of clocks.
fn after_delay(
    draft: &Draft,
    rule: Rule,
    now: &ZonedDateTime,
    delay: Option<jiff::Span>,
    names_days: bool,
) -> Result<Schedule, Unread> {
    if names_days || !draft.times.is_empty() {
        return Err(unfit("it gives both a delay and a time"));
    }
    let moment = delay.and_then(|delay| now.checked_add(delay).ok()).ok_or_else(no_such_day)?;
    // Of an hour that comes twice, a wall-clock time can name only the first.
    let is_nameable =
        draft.repeats || now.time_zone().to_timestamp(moment.datetime()).ok() == Some(moment.timestamp());
    let zone = if is_nameable { now.time_zone().clone() } else { TimeZone::UTC };
    let mut schedule =
        Schedule { start: zone.to_datetime(moment.timestamp()), zone, rule: draft.repeats.then_some(rule) };
    end(&mut schedule, draft, now, (moment.date(), None))?;
    schedule.advanced_to(None).map_err(Unread::Invalid)
}

/// The day to search from, and the last day that "next week" or a year allows.
fn first_days(draft: &Draft, today: Date) -> Result<(Date, Option<Date>), Unread> {
    let days = |point: Point| point.days(today, today).ok_or_else(no_such_day);
    let year = draft.year.map(|year| Point::Date { year: Some(year), month: None, day: None });
    match (draft.start, draft.when, year) {
        (None, None, None) => Ok((today, None)),
        (Some(start), None, None) => {
            let (first, _) = days(start)?;
            // In May, "from 1 March to 30 June" has begun; it does not mean next year.
            let last_year =
                today.checked_sub(jiff::Span::new().years(1)).ok().and_then(|base| start.days(today, base));
            let is_under_way = |(begun, _): &(Date, Date)| match draft.ending {
                Some(Ending::Until(end, ..)) => {
                    first > today
                        && begun.year() == today.year()
                        && end.days(today, *begun).is_some_and(|(_, last)| last >= today && last < first)
                }
                _ => false,
            };
            let is_yearless = matches!(start, Point::Date { year: None, month: Some(_), .. });
            let is_whole_month = matches!(start, Point::Date { day: None, .. } | Point::Period(..));
            let first = last_year
                .filter(|begun| is_yearless && is_under_way(begun))
                .map_or(first, |(begun, _)| begun);
            Ok((if is_whole_month { first.max(today) } else { first }, None))
        }
        (None, Some(point), None) | (None, None, Some(point)) => {
            let (first, last) = days(point)?;
            Ok((if last >= today { first.max(today) } else { first }, Some(last)))
        }
        _ => Err(unfit("it gives more than one start")),
    }
}

/// The times of day in minutes, which also go into the rule if there are several.
fn minutes_of_day(draft: &Draft, rule: &mut Rule) -> Result<Vec<i32>, Unread> {
    let minute = |clock: &Clock| draft.part.map_or(*clock, |part| clock.in_part(part)).minute_of_day();
    let mut minutes = sorted(draft.times.iter().map(minute));
    if let Some(past) = draft.minute {
        if rule.unit != Unit::Hour {
            return Err(unfit("it names a minute and no hour"));
        }
        minutes.iter_mut().for_each(|minute| *minute += past - *minute % 60);
        rule.minutes = vec![past];
    }
    match (rule.unit.seconds(), &minutes[..], draft.last_time.as_ref().map(minute)) {
        (Some(size), &[first], Some(last)) if size >= 60 && last > first => {
            minutes = (first..=last).step_by((size / 60) as usize * rule.interval as usize).collect();
            (rule.unit, rule.interval, rule.minutes) = (Unit::Day, 1, Vec::new());
        }
        (Some(_), _, Some(_)) => {
            return Err(unfit("the hours between which it repeats need a start and a later end"));
        }
        (Some(_), [_, _, ..], _) => return Err(unfit("it gives both an interval and several times")),
        (None, [], Some(_)) => return Err(unfit("it has a last time of day and no first")),
        _ => {}
    }
    if minutes.len() < 2 {
        return Ok(minutes);
    }
    let (hours, pasts) =
        (sorted(minutes.iter().map(|minute| minute / 60)), sorted(minutes.iter().map(|minute| minute % 60)));
    let grid: Vec<i32> =
        hours.iter().flat_map(|hour| pasts.iter().map(move |past| hour * 60 + past)).collect();
    let unstatable = || Unread::Unstatable("one rule cannot have these times on these days".into());
    if !rule.positions.is_empty() {
        return Err(unstatable());
    }
    // A rule has every minute in every hour, so other times are picked from each day's by position.
    if grid.len() > minutes.len() {
        let is_filter = rule.interval == 1
            && rule.names_days()
            && rule.weekdays.iter().all(|(rank, _)| *rank == 0)
            && rule.year_days.is_empty()
            && rule.weeks.is_empty();
        if !(rule.unit == Unit::Day || is_filter) || grid.len() > MOST_POSITIONS {
            return Err(unstatable());
        }
        rule.unit = Unit::Day;
        rule.positions = (1..)
            .zip(&grid)
            .filter(|(_, minute)| minutes.contains(minute))
            .map(|(position, _)| position)
            .collect();
    }
    (rule.hours, rule.minutes) = (hours, pasts);
    Ok(minutes)
}

/// "Twice a week" must say on which two days.
fn check_fullness(draft: &Draft, rule: &Rule, times: usize) -> Result<(), Unread> {
    let Some((count, unit)) = draft.per else { return Ok(()) };
    let numbered = rule.month_days.len() + rule.year_days.len() + draft.ranked.len() + draft.positions.len();
    let named = match unit {
        Unit::Day => times,
        Unit::Week => rule.weekdays.len(),
        Unit::Month if draft.weekdays != 0 && numbered == 0 => usize::MAX,
        Unit::Month => numbered,
        Unit::Year => numbered.max(1) * rule.months.len().max(1),
        _ => 1,
    };
    if named.max(1) == count as usize {
        return Ok(());
    }
    Err(Unread::Unstatable(format!(
        "it does not say which {count} times in the {} are meant",
        UNITS[unit as usize].2
    )))
}

/// A series of hours or minutes runs from now, unless it starts on a later day.
fn short_start(draft: &Draft, now: &ZonedDateTime, first_day: Date, setting: &Setting) -> Time {
    let time = setting.default_time.filter(|_| first_day > now.date()).unwrap_or(now.time());
    if draft.minute.is_some() { civil::time(time.hour(), 0, 0, 0) } else { time }
}

fn assumed_time(draft: &Draft, setting: &Setting, now: &ZonedDateTime) -> Result<Time, Unread> {
    let time = setting.default_time.unwrap_or(now.time());
    let hours = match draft.part {
        None => 0..24,
        Some(PartOfDay::Morning) => 5..12,
        Some(PartOfDay::Afternoon) => 12..18,
        Some(PartOfDay::Evening) => 17..23,
        Some(PartOfDay::Night) => 20..24,
    };
    let is_short = draft.period.is_some_and(|(unit, _)| unit < Unit::Day);
    Some(time)
        .filter(|time| hours.contains(&time.hour()) && !is_short)
        .ok_or_else(|| Unread::Unstatable("it names a part of the day and no time; say the hour".into()))
}

/// Cuts a series down to the day that was meant.
fn once(
    schedule: &mut Schedule,
    draft: &Draft,
    today: Date,
    last_day: Option<Date>,
    times: usize,
) -> Result<(), Unread> {
    let Some(rule) = schedule.rule.take() else { return Ok(()) };
    if last_day.is_some_and(|last| schedule.start.date() > last) {
        return Err(Unread::Invalid("that time has passed, or its parts name different days".into()));
    }
    if last_day.is_none() && draft.weekdays != 0 && rule.month_days.len() == 1 && !rule.months.is_empty() {
        // The search has gone on to a year in which the weekday and the date agree.
        let year_before = schedule.start.saturating_sub(jiff::Span::new().years(1));
        if year_before.date() >= today {
            return Err(unfit("the date does not fall on that weekday"));
        }
    }
    let days = (rule.month_days.len() * rule.months.len().max(1) + rule.year_days.len() + draft.ranked.len())
        .max(draft.positions.len());
    let count =
        times.max(1) * if draft.weekday_meets_day && rule.month_days.len() == 7 { 1 } else { days.max(1) };
    if count > 1 {
        let left_today = |schedule: &Schedule| {
            schedule
                .occurrences(None)
                .take(times)
                .filter(|moment| moment.date() == schedule.start.date())
                .count()
        };
        schedule.rule = Some(rule);
        let count = count - times.saturating_sub(left_today(schedule));
        schedule.rule.iter_mut().for_each(|rule| rule.count = Some(count as u32));
    }
    Ok(())
}

/// `bounds` is the first day, and the last if "this week" or a year gives one.
fn end(
    schedule: &mut Schedule,
    draft: &Draft,
    now: &ZonedDateTime,
    bounds: (Date, Option<Date>),
) -> Result<(), Unread> {
    let (first, zone) = (schedule.start, schedule.zone.clone());
    let Some(rule) = &mut schedule.rule else { return Ok(()) };
    let moment = |wall_clock: DateTime| zone.to_timestamp(wall_clock).map_err(|_| no_such_day());
    let close = |day: Date, time: Option<Clock>| {
        moment(
            day.to_datetime(time.map_or(civil::time(23, 59, 59, 0), |clock| time_of(clock.minute_of_day()))),
        )
    };
    let is_short = draft.period.is_some_and(|(unit, _)| unit < Unit::Day);
    let until: Timestamp = match (draft.ending.or(draft.short_length.filter(|_| is_short)), bounds.1) {
        (None, None) => return Ok(()),
        (None, Some(last)) => close(last, None)?,
        (Some(_), Some(_)) => return Err(unfit("it gives more than one end")),
        (Some(Ending::Count(count)), None) => {
            rule.count = Some(count);
            return Ok(());
        }
        (Some(Ending::Until(point, is_inclusive, time)), None) => {
            let (opening, last) = point.days(now.date(), bounds.0).ok_or_else(no_such_day)?;
            // "Until June" ends as June begins, unless it is June already.
            if is_inclusive || opening == last || opening <= bounds.0 {
                close(last, time)?
            } else {
                moment(opening.into())?
            }
        }
        (Some(Ending::Length(count, unit, from_now)), None) => {
            let days = |unit: Unit| [0, 0, 0, 1, 7, 28, 365][unit as usize];
            if count * days(unit) < days(rule.unit) {
                return Err(unfit("it is not clear whether the series or each occurrence lasts that long"));
            }
            // The second Tuesday moves about, so months are counted whole.
            let is_ranked = rule.unit == Unit::Month
                && unit >= Unit::Month
                && (draft.ranked.len() + draft.positions.len()) == 1;
            let from = match () {
                () if is_ranked => first.date().first_of_month().into(),
                () if from_now
                    && draft.start.is_none()
                    && unit >= Unit::Day
                    && first.date() != now.date() =>
                {
                    now.datetime()
                }
                () => first,
            };
            let end =
                unit.span(count).and_then(|length| from.checked_add(length).ok()).ok_or_else(no_such_day)?;
            moment(end)?.checked_sub(SignedDuration::from_secs(1)).map_err(|_| no_such_day())?
        }
    };
    rule.until = Some(until);
    Ok(())
}
