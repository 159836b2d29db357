//! How often: "every other week", "quarterly", "twice a day", "of the month".

use super::Parser;
use super::draft::Ending;
use super::tokens::Token;
use crate::Unread;
use crate::rule::Unit;

pub(super) const ALL_DAYS: u8 = 0b111_1111;

impl Parser<'_> {
    pub(super) fn unit(&mut self) -> Option<(Unit, u32)> {
        self.take(|token| match token {
            Token::Unit(unit, size) => Some((unit, size)),
            _ => None,
        })
    }

    /// "3 weeks", "an hour and a half", "2 hours and 15 minutes", in the smallest unit named.
    pub(super) fn amount(&mut self) -> Option<(Unit, u32)> {
        let count = self.number().or_else(|| self.eat(&[Token::A]).then_some(1));
        let mut has_half = self.eat(&[Token::AndAHalf]);
        self.eat(&[Token::Dash]);
        let second = |parser: &mut Self| {
            (count.is_some() && parser.eat(&[Token::Second])).then_some((Unit::Second, 1))
        };
        let (unit, size) = self.unit().or_else(|| second(self))?;
        has_half |= self.eat(&[Token::AndAHalf]);
        let count = count.unwrap_or(1) * size;
        let smaller = match unit {
            Unit::Minute => Some((Unit::Second, 60)),
            Unit::Hour => Some((Unit::Minute, 60)),
            Unit::Day => Some((Unit::Hour, 24)),
            Unit::Year => Some((Unit::Month, 12)),
            _ => None,
        };
        if has_half {
            return smaller.map(|(smaller, factor)| (smaller, count * factor + size * factor / 2));
        }
        let rest = self.attempt(|parser| {
            parser.eat(&[Token::And]);
            let (rest, (unit, size)) = (parser.number()?, parser.unit()?);
            smaller
                .filter(|(smaller, _)| *smaller == unit)
                .map(|(_, factor)| (unit, count * factor + rest * size))
        });
        rest.or(Some((unit, count))).filter(|(_, count)| *count > 0)
    }

    fn set_period(&mut self, period: (Unit, u32)) {
        const DAILY: (Unit, u32) = (Unit::Day, 1);
        self.draft.repeats = true;
        // "every day" beside another period says on which of its days.
        match (self.draft.period, period) {
            (Some(DAILY), other) | (Some(other), DAILY) if other.0 != Unit::Day => {
                self.draft.period = Some(other);
                self.draft.weekdays |=
                    if other.0 > Unit::Day && self.draft.weekdays == 0 { ALL_DAYS } else { 0 };
            }
            _ => self.set(|draft| &mut draft.period, period, "frequency"),
        }
    }

    pub(super) fn every(&mut self) -> Option<()> {
        let is_scope = self.eat(&[Token::Of]);
        let is_other = self.eat(&[Token::Alternate])
            || self.need(&[Token::Every]).map(|()| self.eat(&[Token::Other, Token::Alternate]))?;
        let ranked = |parser: &mut Self| {
            let rank = parser.ordinal().filter(|rank| *rank > 1)?.unsigned_abs();
            let (unit, size) = parser.unit()?;
            // "every 4th day of the month" is a date.
            (parser.peek() != Token::Of || unit != Unit::Day).then_some((unit, size * rank))
        };
        let lone_second = |parser: &mut Self| {
            let is_rank = matches!(
                parser.token(parser.at + 1),
                Token::Days(..)
                    | Token::Of
                    | Token::And
                    | Token::Comma
                    | Token::Unit(..)
                    | Token::Part(..)
                    | Token::Month(_)
                    | Token::To
                    | Token::Dash
                    | Token::Ordinal(_)
            );
            (!is_rank && parser.eat(&[Token::Second])).then_some((Unit::Second, 1))
        };
        let numbered_week =
            matches!((self.peek(), self.token(self.at + 1)), (Token::Unit(Unit::Week, 1), Token::NumberSign))
                || self.peek() == Token::Unit(Unit::Week, 1)
                    && matches!(self.token(self.at + 1), Token::Number(_))
                    && self.at + 2 == self.tokens.len();
        let period =
            self.attempt(ranked).or_else(|| self.attempt(Self::amount)).or_else(|| lone_second(self));
        if let Some((unit, count)) = period.filter(|_| !numbered_week) {
            self.set_period((unit, count * if is_other { 2 } else { 1 }));
            if is_scope && !is_other && (count == 1 || self.previous() == Token::Unit(Unit::Month, 3)) {
                self.draft.scope = Some((unit, count));
            }
            return Some(());
        }
        self.at -= usize::from(numbered_week);
        let weeks = if is_other {
            Some(2)
        } else {
            self.attempt(|parser| parser.number().filter(|_| matches!(parser.peek(), Token::Days(..))))
        };
        match (weeks, self.peek()) {
            (Some(weeks), Token::Days(days, _)) if days.count_ones() <= 2 && weeks > 0 => {
                self.set_period((Unit::Week, weeks))
            }
            (Some(_), Token::Part(..)) => self.set_period((Unit::Day, 2)),
            (Some(_), Token::Month(_)) => self.set_period((Unit::Year, 2)),
            (Some(_), _) => return None,
            (None, _) => {}
        }
        self.eat(&[Token::The]);
        let may_be_interval = matches!(self.peek(), Token::Second | Token::Ordinal(2..))
            && matches!(self.token(self.at + 1), Token::Days(..));
        [Self::dates, Self::ordinals, Self::weekdays, Self::weeks, Self::times]
            .iter()
            .find_map(|clause| self.attempt(clause))?;
        self.draft.repeats = true;
        self.draft.rank_may_be_interval |= may_be_interval;
        Some(())
    }

    pub(super) fn adverb(&mut self) -> Option<()> {
        // "the weekly report" names the task.
        let is_adjective = matches!(self.previous(), Token::The | Token::Owner)
            && matches!(self.token(self.at + 1), Token::Word | Token::Place);
        let period = self.take(|token| match token {
            Token::Frequency(unit, count) if !is_adjective => Some((unit, count)),
            _ => None,
        })?;
        self.set_period(period);
        Some(())
    }

    /// "of the month"
    pub(super) fn scope(&mut self) -> Option<()> {
        self.need(&[Token::Of, Token::In])?;
        let has_article = self.eat(&[Token::The]);
        // "of week 20" names a week.
        let scope = self.unit().filter(|(unit, _)| {
            *unit >= Unit::Week
                && (has_article || !matches!(self.peek(), Token::Number(_) | Token::NumberSign))
        })?;
        (has_article || self.token(self.at - 2) == Token::Of).then_some(())?;
        self.draft.repeats = true;
        self.set(|draft| &mut draft.scope, scope, "period");
        Some(())
    }

    /// "for 10 occurrences" ends a series, and "3 times a week" says how full each week is.
    pub(super) fn count(&mut self) -> Option<()> {
        let is_bound = self.eat(&[Token::For]) | self.eat(&[Token::UpTo]);
        let repeats = |token| if let Token::Repeats(count) = token { Some(count) } else { None };
        let count = self.take(repeats).or_else(|| {
            let count = self.number()?;
            let are_days = self.peek() == Token::Unit(Unit::Day, 1)
                && matches!(self.token(self.at + 1), Token::A | Token::Per);
            self.at += usize::from(are_days);
            (are_days || self.eat(&[Token::Times])).then_some(count)
        })?;
        let period = self.attempt(|parser| match parser.peek() {
            _ if is_bound => None,
            Token::Frequency(unit, size) => parser.take(|_| Some((unit, size))),
            _ => parser.need(&[Token::A, Token::Per, Token::Every, Token::In]).and_then(|()| {
                (parser.previous() != Token::In || count > 1).then_some(())?;
                parser.amount()
            }),
        });
        match period {
            _ if count == 0 => self.refuse(Unread::Invalid("the schedule never occurs".into())),
            Some(period) => {
                self.set_period(period);
                self.draft.per = Some((count, period.0));
            }
            None if count == 1 && !is_bound && !self.draft.repeats => {}
            None => self.set(|draft| &mut draft.ending, Ending::Count(count), "end"),
        }
        Some(())
    }
}
