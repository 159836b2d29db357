//! When a series starts and ends, and the day of a single event: "tomorrow", "in 45 minutes".

use super::Parser;
use super::draft::{Ending, Point};
use super::tokens::Token;
use crate::rule::Unit;

impl Parser<'_> {
    /// "tomorrow", "in 3 weeks", "2 days from now", "next Friday", "next month".
    fn relative_point(&mut self) -> Option<Point> {
        if let Token::Offset(days) = self.peek() {
            return self.take(|_| Some(Point::Ahead(days, Unit::Day)));
        }
        let ahead = self.attempt(|parser| {
            let is_opened = parser.eat(&[Token::In, Token::After]);
            let is_counted = !matches!(parser.peek(), Token::Unit(_, 1));
            let (unit, count) = parser.amount()?;
            (is_counted && (parser.eat(&[Token::Later]) || is_opened))
                .then_some(Point::Ahead(count.into(), unit))
        });
        ahead.or_else(|| {
            let is_next = self.eat(&[Token::Next]) || self.need(&[Token::This]).map(|()| false)?;
            self.take(|token| match token {
                Token::Days(days, false) if days.count_ones() == 1 => {
                    Some(Point::Weekday(days.trailing_zeros() as u8, is_next))
                }
                Token::Unit(unit, 1) if unit >= Unit::Week => Some(Point::Period(is_next.into(), unit)),
                _ => None,
            })
        })
    }

    fn day_of_month(&mut self, allows_plain: bool) -> Option<i8> {
        self.attempt(|parser| {
            parser.eat(&[Token::The]);
            let day = parser.ordinal().or_else(|| if allows_plain { parser.bare_number() } else { None })?;
            (1..=31).contains(&day).then_some(day as i8)
        })
    }

    fn calendar_point(&mut self) -> Option<Point> {
        let dated = |parser: &mut Self, month: i32, day| Point::Date {
            year: parser.year(),
            month: Some(month as i8),
            day,
        };
        let day_first = |parser: &mut Self| {
            let day = parser.day_of_month(true)?;
            parser.eat(&[Token::Of]);
            parser.month().map(|month| dated(parser, month, Some(day)))
        };
        let month_first = |parser: &mut Self| {
            parser.eat(&[Token::Next, Token::This]);
            let month = parser.month()?;
            let day = parser.day_of_month(true);
            Some(dated(parser, month, day))
        };
        (self
            .attempt(Self::numeric_date)
            .or_else(|| self.attempt(day_first))
            .or_else(|| self.attempt(month_first)))
        .or_else(|| {
            self.day_of_month(false).map(|day| Point::Date { year: None, month: None, day: Some(day) })
        })
        .or_else(|| self.year().map(|year| Point::Date { year: Some(year), month: None, day: None }))
    }

    fn point(&mut self) -> Option<Point> {
        if let Some(point) = self.attempt(Self::relative_point) {
            return Some(point);
        }
        self.skip(&[Token::On, Token::In]);
        let weekday = self.take(|token| match token {
            Token::Days(days, false) if days.count_ones() == 1 => {
                Some(Point::Weekday(days.trailing_zeros() as u8, false))
            }
            _ => None,
        });
        let date = self.attempt(|parser| {
            parser.eat(&[Token::Comma]);
            parser.calendar_point()
        });
        date.or(weekday)
    }

    pub(super) fn relative(&mut self) -> Option<()> {
        self.eat(&[Token::Of]);
        let point = self.relative_point()?;
        self.set(|draft| &mut draft.when, point, "day");
        Some(())
    }

    pub(super) fn start(&mut self) -> Option<()> {
        let opener = self.peek();
        self.need(&[Token::Start, Token::From, Token::Between, Token::Later])?;
        self.eat(&[Token::From]);
        // "starting at 8am" gives only a time.
        if matches!(opener, Token::Start | Token::From) && self.attempt(Self::times).is_some() {
            return Some(());
        }
        let point = if self.previous() == Token::Later || self.eat(&[Token::Later]) {
            Point::Ahead(0, Unit::Day)
        } else {
            self.point()?
        };
        let joiners: &[Token] = if opener == Token::Between {
            &[Token::And]
        } else {
            &[Token::To, Token::Dash, Token::Through, Token::Until]
        };
        let last = self.attempt(|parser| {
            parser.need(joiners)?;
            let is_inclusive = parser.previous() != Token::Until;
            Some((parser.point()?, is_inclusive))
        });
        let is_day_range =
            |point: Point| matches!(point, Point::Weekday(..) | Point::Date { month: None, year: None, .. });
        match last {
            // "from Monday to Friday" lists days, and does not bound the series.
            Some((last, _)) if is_day_range(point) && is_day_range(last) => return None,
            Some((last, is_inclusive)) => {
                self.set(|draft| &mut draft.ending, Ending::Until(last, is_inclusive, None), "end")
            }
            None if matches!(opener, Token::Between | Token::Later) => return None,
            None => {}
        }
        self.set(|draft| &mut draft.start, point, "start");
        Some(())
    }

    pub(super) fn until(&mut self) -> Option<()> {
        let opener = self.peek();
        self.need(&[Token::Until, Token::Through, Token::UpTo, Token::For])?;
        let end_of = self.attempt(|parser| {
            parser.skip(&[Token::At, Token::The]);
            parser.need(&[Token::End])?;
            parser.eat(&[Token::Of]);
            let own = parser.attempt(|parser| {
                parser.eat(&[Token::The]);
                parser.unit().filter(|(unit, size)| *unit >= Unit::Day && *size == 1)
            });
            own.map(|(unit, _)| Point::Period(0, unit)).or_else(|| parser.point())
        });
        (end_of.is_some() || opener != Token::For).then_some(())?;
        let Some(point) = end_of.or_else(|| self.attempt(Self::point)) else {
            let last = self.clock(true)?;
            self.set(|draft| &mut draft.last_time, last, "range of times");
            return Some(());
        };
        // A time after the end belongs to the end only if the series has its own.
        let has_time =
            !self.draft.times.is_empty() || self.draft.period.is_some_and(|(unit, _)| unit < Unit::Day);
        let time = self.attempt(|parser| {
            parser.need(&[Token::At]).filter(|()| has_time).and_then(|()| parser.clock(true))
        });
        self.set(
            |draft| &mut draft.ending,
            Ending::Until(point, end_of.is_some() || opener == Token::Through, time),
            "end",
        );
        Some(())
    }

    /// "for 5 weeks", "for the next month"
    pub(super) fn length(&mut self) -> Option<()> {
        self.need(&[Token::For])?;
        self.eat(&[Token::The]);
        let from_now = self.eat(&[Token::Next, Token::This]);
        let is_counted = !matches!(self.peek(), Token::Unit(_, 1));
        let (unit, count) = self.amount().filter(|_| is_counted || from_now)?;
        let length = Ending::Length(count.into(), unit, from_now);
        self.set(
            if unit < Unit::Day { |draft| &mut draft.short_length } else { |draft| &mut draft.ending },
            length,
            "end",
        );
        Some(())
    }
}
