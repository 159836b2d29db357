//! The frequency and the days of a draft, as the parts of a rule.

use jiff::civil::Date;

use super::days::each_day;
use super::draft::Draft;
use super::frequency::ALL_DAYS;
use crate::Unread;
use crate::rule::{Rule, Unit, sorted};

pub(super) fn unfit(why: &str) -> Unread {
    Unread::Invalid(format!("its parts do not make one rule: {why}"))
}

fn demand(holds: bool, why: &str) -> Result<(), Unread> {
    if holds { Ok(()) } else { Err(unfit(why)) }
}

/// The period that the phrase names, or else that its days imply.
fn period(draft: &Draft) -> (Unit, u32) {
    draft.period.or(draft.scope).unwrap_or_else(|| {
        let unit = match () {
            () if !(draft.weeks.is_empty() && draft.months.is_empty() && draft.dates.is_empty()) => {
                Unit::Year
            }
            () if !(draft.ranked.is_empty() && draft.days.is_empty() && draft.positions.is_empty()) => {
                Unit::Month
            }
            () if draft.weekdays != 0 => Unit::Week,
            () => Unit::Day,
        };
        (unit, 1)
    })
}

pub(super) fn rule(draft: &Draft) -> Result<Rule, Unread> {
    if draft.rank_may_be_interval
        && draft.period.or(draft.scope).is_none()
        && draft.months.is_empty()
        && draft.ranked.len() == 1
    {
        let why = "the ordinal may count weeks, or that weekday in each month; say \"every 2 weeks\" or \"of the month\"";
        return Err(Unread::Unstatable(why.into()));
    }
    let (unit, interval) = period(draft);
    let mut rule = Rule {
        unit,
        interval,
        months: sorted(draft.months.clone()),
        weeks: sorted(draft.weeks.clone()),
        month_days: sorted(draft.days.clone()),
        weekdays: sorted(each_day(draft.weekdays).map(|day| (0, day)).chain(draft.ranked.iter().copied())),
        positions: sorted(draft.positions.clone()),
        ..Rule::default()
    };
    add_dates(&mut rule, draft)?;
    let is_counted = !(rule.month_days.is_empty() && draft.ranked.is_empty() && rule.positions.is_empty());
    let counts_in_month = draft.scope.is_some_and(|(unit, _)| unit == Unit::Month);
    demand(
        is_counted || draft.scope.is_none() || draft.period.is_some() || draft.weekdays != 0,
        "no day of the period is named",
    )?;
    demand(
        draft.ranked.is_empty() || (draft.weekdays == 0 && rule.month_days.is_empty()),
        "weekdays are both counted and not",
    )?;
    demand(
        draft.weekdays == 0 || rule.month_days.is_empty() || draft.weekday_meets_day,
        "it names weekdays and days of the month",
    )?;
    demand(
        rule.weeks.is_empty() || (unit == Unit::Year && !is_counted),
        "week numbers go with weekdays and years",
    )?;
    let is_narrowed = unit < Unit::Day && draft.ranked.is_empty() && rule.positions.is_empty();
    demand(!is_counted || unit >= Unit::Month || is_narrowed, "counted days need a month or a year")?;
    if draft.scope == Some((Unit::Month, 3)) && is_counted {
        in_quarters(&mut rule, draft)?;
    }
    if unit == Unit::Year && rule.months.is_empty() && is_counted {
        demand(
            !counts_in_month && (rule.month_days.is_empty() || draft.days_are_named || draft.scope.is_some()),
            "the month is missing",
        )?;
        rule.year_days.append(&mut rule.month_days);
    }
    if unit == Unit::Year && rule.months.len() > 1 && !rule.positions.is_empty() {
        demand(interval == 1, "days cannot be counted in several months of every other year")?;
        rule.unit = Unit::Month;
    }
    let longest = if unit == Unit::Year && rule.months.is_empty() { 366 } else { 31 };
    let mut ranks = (rule.month_days.iter().chain(&rule.year_days).chain(&rule.positions).copied())
        .chain(draft.ranked.iter().map(|(rank, _)| (rank.abs() - 1) * 7));
    demand(ranks.all(|rank| rank.abs() <= longest), "there is no such day")?;
    leave_out(&mut rule, draft)?;
    Ok(rule)
}

/// Dates that share their days are months times days; others are days of the year.
fn add_dates(rule: &mut Rule, draft: &Draft) -> Result<(), Unread> {
    let dates = sorted(draft.dates.clone());
    if dates.is_empty() {
        return Ok(());
    }
    demand(
        rule.months.is_empty() && rule.month_days.is_empty() && draft.ranked.is_empty(),
        "it names dates and other days",
    )?;
    let (months, days) =
        (sorted(dates.iter().map(|(month, _)| *month)), sorted(dates.iter().map(|(_, day)| *day)));
    if months.len() * days.len() == dates.len() {
        (rule.months, rule.month_days) = (months, days);
        return Ok(());
    }
    // After February, counting from the year's end keeps leap years out of it.
    let of_year = |(month, day): &(i32, i32)| {
        let number = i32::from(Date::new(2023, *month as i8, i8::try_from(*day).ok()?).ok()?.day_of_year());
        Some(if *month <= 2 { number } else { number - 366 })
    };
    let numbers: Option<Vec<i32>> = dates.iter().map(of_year).collect();
    rule.year_days = sorted(
        numbers
            .filter(|_| rule.unit == Unit::Year)
            .ok_or_else(|| unfit("its dates do not come every year"))?,
    );
    Ok(())
}

/// Days of "every quarter" count from the ends of calendar quarters.
fn in_quarters(rule: &mut Rule, draft: &Draft) -> Result<(), Unread> {
    let ranks = || draft.days.iter().chain(&draft.positions).chain(draft.ranked.iter().map(|(rank, _)| rank));
    let from_end = ranks().all(|rank| *rank < 0);
    demand(
        rule.months.is_empty() && (from_end || ranks().all(|rank| *rank > 0)),
        "days count from both ends of a quarter",
    )?;
    (rule.interval, rule.months) = (1, if from_end { vec![3, 6, 9, 12] } else { vec![1, 4, 7, 10] });
    Ok(())
}

fn leave_out(rule: &mut Rule, draft: &Draft) -> Result<(), Unread> {
    let unstatable = || Unread::Unstatable("no rule can state that exception to these days".into());
    if draft.except_weekdays != 0 {
        let has_days = rule.unit <= Unit::Day || draft.weekdays != 0;
        let left = if draft.weekdays == 0 { ALL_DAYS } else { draft.weekdays } & !draft.except_weekdays;
        if !has_days || left == 0 || !rule.positions.is_empty() {
            return Err(unstatable());
        }
        rule.weekdays = each_day(left).map(|day| (0, day)).collect();
    }
    if !draft.except_months.is_empty() {
        if rule.months.is_empty() && rule.unit < Unit::Year {
            rule.months = (1..=12).collect();
        }
        rule.months.retain(|month| !draft.except_months.contains(month));
        if rule.months.is_empty() {
            return Err(unstatable());
        }
    }
    Ok(())
}
