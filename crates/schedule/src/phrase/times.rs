//! At what time: "at 7:30", "9am and 9pm", "quarter to six", "in the evening", "from 9 to 5".

use super::Parser;
use super::draft::{Clock, Point};
use super::tokens::{PartOfDay, Token};
use crate::Unread;
use crate::rule::Unit;

const QUARTER: Token = Token::Unit(Unit::Month, 3);

impl Parser<'_> {
    fn is_glued(&self, letter: &str) -> bool {
        let pair = self.tokens.get(self.at.wrapping_sub(1)).zip(self.tokens.get(self.at));
        pair.is_some_and(|((_, before), (_, own))| {
            before.end == own.start && self.text[own.clone()].eq_ignore_ascii_case(letter)
        })
    }

    /// Whether the word after a time puts it after noon.
    pub(super) fn half_of_day(&mut self) -> Option<bool> {
        let (is_early, is_late) =
            (self.peek() == Token::Am || self.is_glued("a"), self.peek() == Token::Pm || self.is_glued("p"));
        self.take(|_| (is_early || is_late).then_some(is_late))
    }

    /// "quarter to", "half past", "10 minutes past".
    fn minutes_from_hour(&mut self, allows_to: bool) -> Option<i32> {
        self.eat(&[Token::A]);
        let is_quarter = self.peek() == QUARTER;
        let minutes = self.take(|token| match token {
            Token::Half => Some(30),
            QUARTER => Some(15),
            Token::Number(minutes @ 1..60) => Some(minutes as i32),
            _ => None,
        })?;
        // "9 to 5" is a range, and "ten to five" a time.
        let in_words = self.text[self.tokens[self.at - 1].1.clone()].starts_with(char::is_alphabetic)
            && minutes % 5 == 0;
        let is_counted = self.eat(&[Token::Unit(Unit::Minute, 1)]) || in_words && allows_to;
        match self.eat(&[Token::Past, Token::After]) {
            true => Some(minutes),
            false => ((is_quarter || is_counted) && self.eat(&[Token::To])).then_some(-minutes),
        }
    }

    /// A time of day. A bare number is one only if `is_expected`.
    pub(super) fn clock(&mut self, is_expected: bool) -> Option<Clock> {
        let offset = self.attempt(|parser| parser.minutes_from_hour(parser.previous() == Token::At));
        let in_words = self
            .tokens
            .get(self.at)
            .is_some_and(|(_, range)| self.text[range.clone()].starts_with(char::is_alphabetic));
        let has_dot =
            self.tokens.get(self.at).is_some_and(|(_, range)| self.text[range.clone()].contains('.'));
        let (mut hour, mut minutes, mut is_sure, mut is_fixed) = self.take(|token| match token {
            Token::Noon => Some((12, 0, true, true)),
            Token::Midnight => Some((0, 0, true, true)),
            Token::Clock(hour, minutes) => Some((hour, minutes, !has_dot, false)),
            Token::Number(hour @ 0..=24) => Some((hour, 0, false, false)),
            Token::Number(digits @ 100..2400) => Some((digits / 100, digits % 100, false, false)),
            _ => None,
        })?;
        if self.is_glued("h") {
            (self.at, is_sure) = (self.at + 1, true);
        } else if in_words && !is_fixed {
            minutes = self
                .attempt(|parser| parser.number().filter(|minutes| (10..60).contains(minutes)))
                .unwrap_or(0);
        }
        is_sure |= self.eat(&[Token::OClock]) || offset.is_some();
        if let Some(is_late) = self.half_of_day() {
            (hour <= 12 || is_late).then_some(())?;
            (hour, is_sure, is_fixed) = (hour % 12 + if is_late { 12 } else { 0 }, true, true);
        } else if hour == 12 && self.eat(&[Token::Noon, Token::Midnight]) {
            (hour, is_sure, is_fixed) = (if self.previous() == Token::Noon { 12 } else { 0 }, true, true);
        }
        self.eat(&[Token::OClock]);
        let is_claimed = matches!(self.peek(), Token::Unit(..) | Token::Times | Token::Month(_));
        let mut clock = Clock { hour, minutes: minutes as i32 + offset.unwrap_or(0), is_fixed };
        let own_part =
            self.attempt(|parser| parser.need(&[Token::In, Token::At]).and_then(|()| parser.part_of_day()));
        if let Some((part, _)) = own_part {
            (clock, is_sure) = (clock.in_part(part), true);
        }
        (hour < 24 && minutes < 60 && (is_sure || (is_expected && !is_claimed))).then_some(clock)
    }

    fn part_of_day(&mut self) -> Option<(PartOfDay, bool)> {
        self.eat(&[Token::The]);
        self.take(|token| if let Token::Part(part, plural) = token { Some((part, plural)) } else { None })
    }

    fn set_times(&mut self, times: Vec<Clock>) {
        if !self.draft.times.is_empty() && self.draft.times != times {
            return self
                .refuse(Unread::Unstatable("one rule cannot have different times on different days".into()));
        }
        self.draft.times.extend(times);
    }

    pub(super) fn times(&mut self) -> Option<()> {
        if let Some(minute) = self.attempt(Self::minute_of_hour) {
            self.set(|draft| &mut draft.minute, minute, "minute");
            return Some(());
        }
        if self.attempt(Self::parts).is_some() {
            return Some(());
        }
        let is_expected = self.eat(&[Token::At]);
        let first = self.clock(is_expected)?;
        let mut times = vec![first];
        while let Some(next) = self.attempt(|parser| {
            let has_comma = parser.eat(&[Token::Comma]);
            (parser.eat(&[Token::And]) || has_comma).then_some(())?;
            parser.eat(&[Token::At]);
            parser.clock(true)
        }) {
            times.push(next);
        }
        // In "at 2 and 4pm" both are after noon.
        if let Some(last) = times.last().copied().filter(|last| last.is_fixed && last.hour > 12) {
            let shares = |clock: &&mut Clock| !clock.is_fixed && (1..last.hour - 12).contains(&clock.hour);
            times.iter_mut().filter(shares).for_each(|clock| clock.hour += 12);
        }
        self.set_times(times);
        Some(())
    }

    /// "on the hour", "at 15 past"
    fn minute_of_hour(&mut self) -> Option<i32> {
        self.skip(&[Token::At, Token::The]);
        if self.eat(&[Token::OnTheHour]) {
            return Some(0);
        }
        let minutes = self.minutes_from_hour(false)?;
        self.attempt(|parser| {
            parser.need(&[Token::The]).and_then(|()| parser.need(&[Token::Unit(Unit::Hour, 1)]))
        });
        (!matches!(self.peek(), Token::Number(_) | Token::Noon | Token::Midnight))
            .then_some(minutes.rem_euclid(60))
    }

    fn parts(&mut self) -> Option<()> {
        let is_today = self.peek() == Token::Tonight || self.eat(&[Token::This]);
        let is_opened = self.eat(&[Token::In, Token::At])
            || !matches!(self.previous(), Token::The | Token::Owner | Token::Word);
        let (part, plural) =
            if self.eat(&[Token::Tonight]) { (PartOfDay::Night, false) } else { self.part_of_day()? };
        // "my morning pills"
        (is_opened || is_today || plural || !matches!(self.peek(), Token::Word | Token::Place))
            .then_some(())?;
        self.set(|draft| &mut draft.part, part, "part of the day");
        self.draft.repeats |= plural;
        if is_today {
            self.set(|draft| &mut draft.when, Point::Ahead(0, Unit::Day), "day");
        }
        Some(())
    }

    /// "from 9 to 5", "between 8am and 6pm", "9-10am".
    pub(super) fn window(&mut self) -> Option<()> {
        let is_between = self.eat(&[Token::Between]);
        let is_opened = is_between || self.eat(&[Token::From, Token::At]);
        // Read as a time, the opening of "ten to five" is no range.
        self.attempt(|parser| parser.minutes_from_hour(parser.previous() == Token::At))
            .is_none()
            .then_some(())?;
        let mut first = self.clock(true)?;
        self.need(if is_between {
            &[Token::And]
        } else {
            &[Token::To, Token::Until, Token::Through, Token::Dash]
        })?;
        let mut last = self.clock(is_opened || first.is_fixed || first.minutes > 0)?;
        if !first.is_fixed && last.is_fixed && first.hour + 12 <= last.hour && first.hour > 0 {
            first.hour += 12;
        }
        if !last.is_fixed && last.hour < first.hour && last.hour + 12 > first.hour {
            last.hour += 12;
        }
        self.set_times(vec![first]);
        self.set(|draft| &mut draft.last_time, last, "range of times");
        Some(())
    }
}

impl Clock {
    /// A bare hour is on the 24-hour clock, unless a part of the day says otherwise.
    pub(super) fn in_part(self, part: PartOfDay) -> Self {
        let hour = match (part, self.hour) {
            _ if self.is_fixed => self.hour,
            (PartOfDay::Night | PartOfDay::Evening, 12) => 0,
            (PartOfDay::Night, 1..=5) | (PartOfDay::Morning, _) => self.hour,
            (_, 1..=11) => self.hour + 12,
            _ => self.hour,
        };
        Self { hour, is_fixed: true, ..self }
    }

    pub(super) fn minute_of_day(self) -> i32 {
        (self.hour as i32 * 60 + self.minutes).rem_euclid(24 * 60)
    }
}
