//! The occurrences of a rule, found one period at a time and with bounded work.
//!
//! Rules run on the wall clock. As RFC 5545 says of such times, one that a change of clocks skips
//! keeps the offset from before the change, and one that comes twice is the first.

use jiff::civil::{self, Date, DateTime};
use jiff::{SignedDuration, Timestamp, ZonedDateTime};

use crate::Schedule;
use crate::rule::{Rule, Unit, index_of, sorted};

const DAY: i64 = 86_400;
/// The work that one search may do: 40,000 days, or 200,000 periods shorter than a day.
const MOST_WORK: i64 = 2_000_000;
const WORK_OF_A_DAY: i64 = 50;
/// Each occurrence pays for a few more years of searching.
const WORK_REGAINED: i64 = 80_000;
/// How many past occurrences of a rule with `COUNT` are counted off.
const MOST_SKIPPED: usize = 5_000;

pub(crate) struct Occurrence {
    pub(crate) wall_clock: DateTime,
    pub(crate) moment: ZonedDateTime,
    /// How many came before it, if the rule has a `COUNT`.
    pub(crate) index: u32,
}

pub(crate) fn occurrences(
    schedule: &Schedule,
    from: Option<Timestamp>,
) -> impl Iterator<Item = Occurrence> + '_ {
    let rule = schedule.rule.clone().unwrap_or(Rule { interval: 1, count: Some(1), ..Rule::default() });
    let (count, until) = (rule.count, rule.until);
    // Just after a change of clocks, an earlier wall-clock time can still be a later moment.
    let earliest = |from: Timestamp| {
        let offsets = [from, from.saturating_sub(SignedDuration::from_hours(3)).unwrap_or(from)]
            .map(|at| schedule.zone.to_offset(at));
        offsets[0].min(offsets[1]).to_datetime(from)
    };
    let floor = from.filter(|_| count.is_none()).map_or(schedule.start, earliest).max(schedule.start);
    let mut skipped = 0;
    let placed = Expansion::new(rule, schedule.start, floor)
        .map_while(|wall_clock| Some((wall_clock, schedule.zone.to_zoned_datetime(wall_clock).ok()?)));
    (without_overtaken(placed).zip(0..count.unwrap_or(u32::MAX)))
        .map(|((wall_clock, moment), index)| Occurrence { wall_clock, moment, index })
        .take_while(move |occurrence| until.is_none_or(|until| occurrence.moment.timestamp() <= until))
        .map_while(move |occurrence| {
            let is_past = from.is_some_and(|from| occurrence.moment.timestamp() < from);
            skipped += usize::from(is_past && count.is_some());
            (skipped <= MOST_SKIPPED).then_some((!is_past).then_some(occurrence))
        })
        .flatten()
}

/// Drops each skipped time that would move on to the rule's next real one, or past it: at the change from
/// 02:00 to 03:00, an hourly rule has 03:00 once.
fn without_overtaken(
    placed: impl Iterator<Item = (DateTime, ZonedDateTime)>,
) -> impl Iterator<Item = (DateTime, ZonedDateTime)> {
    let mut placed = placed.peekable();
    let next_run = move || {
        let first = placed.next()?;
        let moved_to = first.1.datetime();
        let (is_skipped, mut run) = (moved_to != first.0, vec![first]);
        if is_skipped {
            let is_in_same_gap = |(wall_clock, moment): &(DateTime, ZonedDateTime)| {
                *wall_clock < moved_to && moment.datetime() != *wall_clock
            };
            run.extend(std::iter::from_fn(|| placed.next_if(is_in_same_gap)));
            run.retain(|(_, moment)| {
                placed.peek().is_none_or(|(_, next)| moment.timestamp() < next.timestamp())
            });
        }
        Some(run)
    };
    std::iter::from_fn(next_run).flatten()
}

impl Schedule {
    /// Starts a series that has no start of its own as soon as its days allow: "every other Tuesday"
    /// begins next Tuesday, whichever week that is in.
    pub(crate) fn starting_soonest(mut self, now: Option<Timestamp>) -> Result<Self, String> {
        let Some(rule) = &self.rule else { return Ok(self) };
        let interval = if rule.unit < Unit::Day { rule.interval } else { 1 };
        let unbounded =
            Self { rule: Some(Rule { interval, count: None, until: None, ..rule.clone() }), ..self.clone() };
        self.start = unbounded.advanced_to(now)?.start;
        Ok(self)
    }
}

struct Expansion {
    rule: Rule,
    start: DateTime,
    /// Nothing earlier is given.
    floor: DateTime,
    /// Seconds from the start of a day, or of a shorter period, at which it has occurrences.
    offsets: Vec<i64>,
    next_period: i64,
    /// The days of the current period that the rule takes, or the period itself if it is shorter.
    bases: Vec<DateTime>,
    /// What is left of the current period, as indexes into `bases` times `offsets`.
    pending: Box<dyn Iterator<Item = usize>>,
    work: i64,
}

fn seconds_of(time: civil::Time) -> i64 {
    time.duration_since(civil::Time::midnight()).as_secs()
}

fn plus_days(day: Date, days: i64) -> Option<Date> {
    day.checked_add(Unit::Day.span(days)?).ok()
}

fn allows(list: &[i32], value: impl Into<i32>) -> bool {
    list.is_empty() || list.contains(&value.into())
}

/// Whether the list has the `number`th of `total`, counted from either end.
fn allows_rank(list: &[i32], number: i32, total: i32) -> bool {
    allows(list, number) || list.contains(&(number - total - 1))
}

impl Expansion {
    fn new(mut rule: Rule, start: DateTime, floor: DateTime) -> Self {
        if !rule.names_days() {
            match rule.unit {
                Unit::Week => rule.weekdays.push((0, index_of(start.weekday()))),
                Unit::Year if !rule.weeks.is_empty() => rule.weekdays.push((0, index_of(start.weekday()))),
                Unit::Month | Unit::Year => rule.month_days.push(start.day().into()),
                _ => {}
            }
            if rule.unit == Unit::Year && rule.months.is_empty() && rule.weeks.is_empty() {
                rule.months.push(start.month().into());
            }
        }
        let mut offsets = vec![0];
        let parts = [
            (Unit::Hour, &rule.hours, start.hour()),
            (Unit::Minute, &rule.minutes, start.minute()),
            (Unit::Second, &rule.seconds, start.second()),
        ];
        for (unit, list, own) in parts.into_iter().filter(|(unit, ..)| *unit < rule.unit) {
            let values = if list.is_empty() { &[own.into()][..] } else { list };
            let size = unit.seconds().unwrap_or(0);
            offsets = offsets
                .iter()
                .flat_map(|offset| values.iter().map(move |value| offset + i64::from(*value) * size))
                .collect();
        }
        let pending = Box::new(0..0);
        let mut expansion =
            Self { rule, start, floor, offsets, next_period: 0, bases: Vec::new(), pending, work: MOST_WORK };
        expansion.next_period = expansion.period_of(floor) / i64::from(expansion.rule.interval);
        expansion
    }

    fn days_into_week(&self, day: Date) -> i64 {
        i64::from((index_of(day.weekday()) + 7 - self.rule.week_start) % 7)
    }

    /// How many units lie between the start's period and that of `moment`.
    fn period_of(&self, moment: DateTime) -> i64 {
        let days = moment.date().duration_since(self.start.date()).as_secs() / DAY;
        let years = i64::from(moment.year() - self.start.year());
        match (self.rule.unit, self.rule.unit.seconds()) {
            (_, Some(size)) => {
                (days * DAY + seconds_of(moment.time())) / size - seconds_of(self.start.time()) / size
            }
            (Unit::Week, _) => (days + self.days_into_week(self.start.date())) / 7,
            (Unit::Month, _) => years * 12 + i64::from(moment.month() - self.start.month()),
            (Unit::Year, _) => years,
            _ => days,
        }
    }

    /// The number of a day's week, and the weeks in the year that this week belongs to.
    fn week_of(&self, day: Date) -> Option<(i32, i32)> {
        // A week belongs to the year of its fourth day.
        let middle = plus_days(day, 3 - self.days_into_week(day))?;
        let (number, length) = (i32::from(middle.day_of_year()), i32::from(middle.days_in_year()));
        let week = (number - 1) / 7 + 1;
        Some((week, week + (length - number) / 7))
    }

    fn takes(&self, day: Date) -> bool {
        let rule = &self.rule;
        let in_month = || (i32::from(day.day()), i32::from(day.days_in_month()));
        let in_year = || (i32::from(day.day_of_year()), i32::from(day.days_in_year()));
        let has_weekday = |(rank, weekday): &(i32, u8)| {
            let (number, total) =
                if rule.unit == Unit::Month || !rule.months.is_empty() { in_month() } else { in_year() };
            *weekday == index_of(day.weekday())
                && [0, (number - 1) / 7 + 1, -((total - number) / 7 + 1)].contains(rank)
        };
        allows(&rule.months, day.month())
            && allows_rank(&rule.month_days, in_month().0, in_month().1)
            && allows_rank(&rule.year_days, in_year().0, in_year().1)
            && (rule.weekdays.is_empty() || rule.weekdays.iter().any(has_weekday))
            && (rule.weeks.is_empty()
                || self.week_of(day).is_some_and(|(week, weeks)| allows_rank(&rule.weeks, week, weeks)))
    }

    /// Fills `bases` from the next period. None at the end of the calendar.
    fn enter_period(&mut self) -> Option<()> {
        let (unit, interval) = (self.rule.unit, i64::from(self.rule.interval));
        let (units, day) = (self.next_period.checked_mul(interval)?, self.start.date());
        self.next_period += 1;
        self.bases.clear();
        if let Some(size) = unit.seconds() {
            let second = (seconds_of(self.start.time()) / size + units).checked_mul(size)?;
            let moment = DateTime::from(day).checked_add(SignedDuration::from_secs(second)).ok()?;
            // Leaps over the rest of a day, an hour or a minute that the rule does not take.
            let gaps = [
                (self.takes(moment.date()), DAY),
                (allows(&self.rule.hours, moment.hour()), 3600),
                (unit == Unit::Hour || allows(&self.rule.minutes, moment.minute()), 60),
            ];
            self.work -= WORK_OF_A_DAY / 5;
            match gaps.into_iter().find(|(is_taken, _)| !is_taken) {
                Some((_, gap)) => self.next_period += (gap - second % gap - 1) / (size * interval),
                None if unit > Unit::Second || allows(&self.rule.seconds, moment.second()) => {
                    self.bases.push(moment)
                }
                None => {}
            }
            return Some(());
        }
        let first = match unit {
            Unit::Week => plus_days(day, -self.days_into_week(day))?,
            Unit::Month => day.first_of_month(),
            Unit::Year => day.first_of_year(),
            _ => day,
        };
        let first = first.checked_add(unit.span(units)?).ok()?;
        let length = match unit {
            Unit::Week => 7,
            Unit::Month => first.days_in_month().into(),
            Unit::Year => first.days_in_year(),
            _ => 1,
        };
        self.work -= i64::from(length) * WORK_OF_A_DAY;
        let days = std::iter::successors(Some(first), |day| day.tomorrow().ok()).take(length as usize);
        self.bases = days.filter(|day| self.takes(*day)).map(DateTime::from).collect();
        Some(())
    }

    fn at(&self, index: usize) -> DateTime {
        let offset = SignedDuration::from_secs(self.offsets[index % self.offsets.len()]);
        self.bases[index / self.offsets.len()].saturating_add(offset)
    }
}

impl Iterator for Expansion {
    type Item = DateTime;

    fn next(&mut self) -> Option<DateTime> {
        loop {
            while let Some(index) = self.pending.next() {
                if self.at(index) >= self.floor {
                    self.work = MOST_WORK.min(self.work + WORK_REGAINED);
                    return Some(self.at(index));
                }
            }
            if self.work <= 0 {
                return None;
            }
            self.enter_period()?;
            let total = self.bases.len() * self.offsets.len();
            self.pending = if self.rule.positions.is_empty() {
                let earlier_days = self.bases.partition_point(|base| base.date() < self.floor.date());
                Box::new(earlier_days * self.offsets.len()..total)
            } else {
                self.work -= self.rule.positions.len() as i64;
                let index = |position: &i32| {
                    usize::try_from(if *position > 0 {
                        i64::from(*position) - 1
                    } else {
                        total as i64 + i64::from(*position)
                    })
                    .ok()
                };
                Box::new(
                    sorted(self.rule.positions.iter().filter_map(index).filter(|index| *index < total))
                        .into_iter(),
                )
            };
        }
    }
}
