//! On which days: "Monday to Friday", "the last weekday", "4 July", "in week 14", "except Sundays".

use super::Parser;
use super::draft::Point;
use super::frequency::ALL_DAYS;
use super::tokens::{PartOfDay, Token};
use crate::Unread;
use crate::rule::Unit;

const RANGE: &[Token] = &[Token::To, Token::Through, Token::Dash];
const DAY: Token = Token::Unit(Unit::Day, 1);

pub(super) fn each_day(days: u8) -> impl Iterator<Item = u8> {
    (0..7).filter(move |day| days & 1 << day != 0)
}

impl Parser<'_> {
    /// "3rd", "last", "second to last".
    pub(super) fn ordinal(&mut self) -> Option<i32> {
        let rank = self.take(|token| match token {
            Token::Ordinal(rank) if rank != 0 => Some(rank),
            Token::Second => Some(2),
            _ => None,
        })?;
        let from_end = self.attempt(|parser| {
            parser.skip(&[Token::Dash, Token::To, Token::From, Token::The]);
            parser.need(&[Token::Ordinal(-1), Token::End]).filter(|()| rank > 1)
        });
        Some(if from_end.is_some() { -rank } else { rank })
    }

    pub(super) fn month(&mut self) -> Option<i32> {
        self.take(|token| if let Token::Month(month) = token { Some(month) } else { None })
    }

    pub(super) fn year(&mut self) -> Option<i16> {
        self.attempt(|parser| {
            parser.eat(&[Token::Comma]);
            parser
                .number()
                .filter(|year| (1900..=2999).contains(year) && parser.peek() != Token::Times)
                .map(|year| year as i16)
        })
    }

    /// A number that no unit, clock word or "times" claims.
    pub(super) fn bare_number(&mut self) -> Option<i32> {
        let number = self.number().filter(|number| (1..=366).contains(number))?;
        let is_claimed = matches!(self.peek(), Token::Unit(..) | Token::Times | Token::OClock | Token::Past)
            || self.attempt(Self::half_of_day).is_some();
        (!is_claimed).then_some(number as i32)
    }

    /// Ordinals and their ranges; also plain numbers, where a month or "day" says what they are.
    fn numbers(&mut self, allows_plain: bool) -> Option<Vec<i32>> {
        let one = move |parser: &mut Self| {
            parser.eat(&[Token::On]);
            parser.eat(&[Token::The]);
            parser.ordinal().or_else(|| if allows_plain { parser.bare_number() } else { None })
        };
        let lists = self.list(|parser| {
            let first = one(parser)?;
            let last = parser.attempt(|parser| {
                parser
                    .need(RANGE)
                    .and_then(|()| one(parser))
                    .filter(|last| first > 0 && (first..=366).contains(last))
            });
            Some(first..=last.unwrap_or(first))
        })?;
        Some(lists.into_iter().flatten().collect())
    }

    /// Weekdays with their ranges, and whether the words say that they repeat.
    fn day_set(&mut self, allows_or: bool) -> Option<(u8, bool)> {
        let one = |parser: &mut Self| {
            parser
                .take(|token| if let Token::Days(days, plural) = token { Some((days, plural)) } else { None })
        };
        let (mut all, mut repeats) = one(self)?;
        let mut last = all;
        while let Some((is_range, (days, plural))) = self.attempt(|parser| {
            let is_range = parser.eat(RANGE)
                || parser.eat(&[Token::Until]) && parser.token(parser.at - 2) != Token::Comma && !repeats;
            parser.skip(if allows_or {
                &[Token::Comma, Token::And, Token::Or]
            } else {
                &[Token::Comma, Token::And, Token::Per, Token::On]
            });
            Some((is_range, one(parser)?))
        }) {
            let (from, to) = (last.trailing_zeros(), days.trailing_zeros());
            let between = (0..=(to + 7 - from) % 7).map(|step| 1 << ((from + step) % 7)).sum::<u8>();
            all |= days | if is_range { between } else { 0 };
            (last, repeats) = (days, repeats || plural || all != days);
        }
        Some((all, repeats))
    }

    fn months(&mut self) -> Option<Vec<i32>> {
        let lists = self.list(|parser| {
            parser.eat(&[Token::In]);
            let first = parser.month()?;
            let last =
                parser.attempt(|parser| parser.need(RANGE).and_then(|()| parser.month())).unwrap_or(first);
            Some((0..=(last + 12 - first) % 12).map(move |step| (first + step - 1) % 12 + 1))
        })?;
        Some(lists.into_iter().flatten().collect())
    }

    pub(super) fn weekdays(&mut self) -> Option<()> {
        if self.eat(&[Token::Weeknights]) {
            (self.draft.weekdays, self.draft.repeats, self.draft.part) =
                (0b1_1111, true, Some(PartOfDay::Night));
            return Some(());
        }
        // "in the sun"
        let is_noun = self.previous() == Token::The
            && self.tokens.get(self.at).is_some_and(|(_, range)| range.len() == 3);
        let is_opened = self.eat(&[Token::From, Token::Between]);
        let is_between = is_opened && self.previous() == Token::Between;
        let (mut days, repeats) =
            self.day_set(false).filter(|(days, _)| !is_noun && (!is_opened || days.count_ones() > 1))?;
        if is_between {
            days = (days.trailing_zeros()..=days.ilog2()).map(|day| 1 << day).sum();
        }
        let is_dated = matches!(
            self.peek(),
            Token::The
                | Token::Comma
                | Token::Month(_)
                | Token::Ordinal(_)
                | Token::Number(_)
                | Token::Digits(..)
        );
        self.draft.weekday_meets_day |= is_dated;
        // "every day, weekdays only" narrows; two lists of days add up.
        self.draft.weekdays = if self.draft.weekdays == ALL_DAYS { days } else { self.draft.weekdays | days };
        self.draft.repeats |= repeats;
        Some(())
    }

    /// "March 3rd", "20 and 30 August", "in June and July", `2026-04-14`.
    pub(super) fn dates(&mut self) -> Option<()> {
        if let Some(date) = self.attempt(Self::numeric_date) {
            let Point::Date { year, month: Some(month), day: Some(day) } = date else { return None };
            self.draft.dates.push((month.into(), day.into()));
            self.draft.year = year.or(self.draft.year);
            return Some(());
        }
        let is_opened = matches!(
            self.previous(),
            Token::In | Token::On | Token::Of | Token::Every | Token::Other | Token::Comma | Token::And
        );
        let days_first = self.attempt(|parser| {
            let days = parser.numbers(true)?;
            parser.eat(&[DAY]);
            parser.eat(&[Token::Of, Token::In]);
            let repeats = parser.eat(&[Token::Every]);
            // In "4 July and August 9" the second month has a day of its own.
            let single = parser.attempt(|parser| {
                parser
                    .month()
                    .filter(|_| matches!(parser.token(parser.at + 2), Token::Ordinal(_) | Token::Number(_)))
            });
            Some((days, single.map(|month| vec![month]).or_else(|| parser.months())?, repeats))
        });
        let (days, months, repeats) = days_first
            .or_else(|| {
                self.attempt(|parser| {
                    let month = parser.month()?;
                    parser.eat(&[Token::On]);
                    parser.eat(&[DAY]);
                    let days = parser.numbers(true).filter(|_| !matches!(parser.peek(), Token::Days(..)))?;
                    Some((days, vec![month], false))
                })
            })
            .or_else(|| {
                Some((Vec::new(), self.months().filter(|months| is_opened || months.len() > 1)?, false))
            })?;
        self.draft.repeats |= repeats;
        self.draft.dates.extend(months.iter().flat_map(|month| days.iter().map(|day| (*month, *day))));
        if days.is_empty() {
            self.draft.months.extend(months);
        }
        if let Some(year) = self.year() {
            self.set(|draft| &mut draft.year, year, "year");
        }
        Some(())
    }

    pub(super) fn numeric_date(&mut self) -> Option<Point> {
        let Token::Digits(first, second, third) = self.peek() else { return None };
        let (year, month, day) = match (third, self.day_first) {
            (Some(day), _) if first > 999 => (Some(first), second, day),
            _ if first > 12 || first == second => (third, second, first),
            _ if second > 12 => (third, first, second),
            (_, Ok(true)) => (third, second, first),
            (_, Ok(false)) => (third, first, second),
            (_, Err(way_out)) => {
                self.refuse(Unread::Unstatable(format!(
                    "{} can be read day first or month first; {way_out}",
                    self.quote(self.at..self.at + 1)
                )));
                (third, first, second)
            }
        };
        let year = year.map(|year| if year < 100 { year + 2000 } else { year });
        let is_date = (1..=12).contains(&month)
            && (1..=31).contains(&day)
            && year.is_none_or(|year| (1900..=2999).contains(&year));
        self.take(|_| {
            is_date.then(|| Point::Date {
                year: year.map(|year| year as i16),
                month: Some(month as i8),
                day: Some(day as i8),
            })
        })
    }

    /// What ordinals can count: days, weekdays, or the days of a set.
    pub(super) fn ordinals(&mut self) -> Option<()> {
        if let Some(day) = self.attempt(Self::edge_of_period) {
            self.draft.days.push(day);
            self.draft.days_are_named = true;
            return Some(());
        }
        let opener = (0..self.at).rev().map(|at| self.token(at)).find(|token| *token != Token::The);
        let is_opened = matches!(self.peek(), Token::On)
            || matches!(opener, Some(Token::On | Token::Every | Token::Days(..) | Token::Frequency(..)));
        self.skip(&[Token::On, Token::The]);
        let is_numbered = self.eat(&[DAY]);
        let ranks = self.numbers(is_numbered)?;
        if self.eat(&[Token::Instance]) {
            self.attempt(Self::scope);
            self.skip(&[Token::Of, Token::Number(1)]);
            self.draft.weekdays = self.day_set(true)?.0;
            self.draft.positions.extend(ranks);
        } else if let (Token::Days(days, _), false) = (self.peek(), is_numbered) {
            self.ranked_weekdays(&ranks, days, is_opened)?;
        } else {
            let is_named = self.eat(&[DAY]) || is_numbered;
            let names_task = matches!(
                self.peek(),
                Token::Word | Token::Place | Token::Unit(..) | Token::Unread | Token::Part(..)
            );
            (!names_task || (is_opened && matches!(self.peek(), Token::Word | Token::Place))).then_some(())?;
            self.draft.days.extend(ranks);
            self.draft.days_are_named |= is_named;
        }
        Some(())
    }

    /// "at the end of the month" is its last day.
    fn edge_of_period(&mut self) -> Option<i32> {
        self.skip(&[Token::At, Token::On, Token::The]);
        let day = if self.eat(&[Token::End]) {
            -1
        } else {
            self.need(&[Token::Opening, Token::Start]).map(|()| 1)?
        };
        (self.peek() == Token::Of).then_some(day)
    }

    fn ranked_weekdays(&mut self, ranks: &[i32], days: u8, is_opened: bool) -> Option<()> {
        if days.count_ones() > 1 {
            // "The first weekend" is two days that a rule cannot keep together.
            let is_weekend = days == 0b110_0000 && !self.text[self.tokens[self.at].1.clone()].contains(' ');
            self.take(|_| (!is_weekend).then_some(()))?;
            self.draft.weekdays = days;
            self.draft.positions.extend(ranks);
            return Some(());
        }
        let (days, _) = self.day_set(false)?;
        // "last Friday" by itself is in the past.
        let is_placed = matches!(
            self.peek(),
            Token::Of
                | Token::In
                | Token::Every
                | Token::Frequency(..)
                | Token::And
                | Token::Comma
                | Token::After
                | Token::Next
        );
        (is_placed || is_opened || self.draft.repeats).then_some(())?;
        // "the first Tuesday after a Monday" falls in a run of seven days of the month.
        let earlier = self.attempt(|parser| {
            parser.need(&[Token::After, Token::Next])?;
            parser.skip(&[Token::The, Token::A]);
            let rank = parser.ordinal().unwrap_or(1);
            let (earlier, _) = parser.day_set(false).filter(|(earlier, _)| earlier.count_ones() == 1)?;
            (ranks == [1] && days.count_ones() == 1 && (1..=3).contains(&rank)).then_some((rank, earlier))
        });
        match earlier {
            Some((rank, earlier)) => {
                let gap = (days.trailing_zeros() + 6 - earlier.trailing_zeros()) as i32 % 7 + 1;
                self.draft.days.extend((1..=7).map(|day| (rank - 1) * 7 + day + gap));
                (self.draft.weekdays, self.draft.weekday_meets_day) = (days, true);
            }
            None => {
                self.draft.ranked.extend(ranks.iter().flat_map(|rank| each_day(days).map(|day| (*rank, day))))
            }
        }
        Some(())
    }

    /// "in week 14"
    pub(super) fn weeks(&mut self) -> Option<()> {
        self.need(&[Token::Unit(Unit::Week, 1)])?;
        self.eat(&[Token::NumberSign]);
        let weeks = self.list(Self::bare_number).filter(|weeks| weeks.iter().all(|week| *week <= 53))?;
        self.draft.weeks.extend(weeks);
        self.draft.repeats = true;
        Some(())
    }

    /// Weekdays and months can be left out of a rule; nothing else can.
    pub(super) fn exception(&mut self) -> Option<()> {
        let from = self.at;
        let is_but = self.peek() == Token::But && matches!(self.token(from + 1), Token::Days(..));
        self.take(|token| (token == Token::Except || is_but).then_some(()))?;
        let item = |parser: &mut Self| {
            parser.skip(&[Token::For, Token::On, Token::In, Token::At, Token::The]);
            let days = parser.attempt(|parser| parser.day_set(true)).map(|(days, _)| (days, Vec::new()));
            days.or_else(|| Some((0, parser.months()?)))
        };
        let goes_on = |parser: &Self| {
            matches!(
                parser.peek(),
                Token::Number(_)
                    | Token::Ordinal(_)
                    | Token::The
                    | Token::And
                    | Token::Or
                    | Token::Part(..)
                    | Token::In
                    | Token::Of
            )
        };
        match self.list(item).filter(|_| !goes_on(self)) {
            Some(items) => items.into_iter().for_each(|(days, months)| {
                self.draft.except_weekdays |= days;
                self.draft.except_months.extend(months);
            }),
            // "Remind me not to forget" excepts nothing.
            None if self.token(from + 1) == Token::To => return None,
            None => {
                self.at = self.tokens.len();
                self.refuse(Unread::Unstatable(format!(
                    "no rule can state the exception {}",
                    self.quote(from..self.at)
                )));
            }
        }
        Some(())
    }
}
