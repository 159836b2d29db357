//! English phrases. Clauses come in any order, and each adds to a draft.
//!
//! Words outside the clauses are the task ("water the plants"). If one of them could change the
//! schedule, the phrase is refused whole: half a reading is a wrong one.

mod assemble;
mod bounds;
mod days;
mod draft;
mod frequency;
mod selection;
mod times;
mod tokens;

use std::ops::Range;

use draft::Draft;
use tokens::Token;

use crate::{Read, Setting, Unread};

/// A longer text is not one phrase.
const LONGEST_PHRASE: usize = 1000;

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token, Range<usize>)>,
    at: usize,
    day_first: &'a Result<bool, String>,
    draft: Draft,
    fault: Option<Unread>,
}

type Clause<'a> = fn(&mut Parser<'a>) -> Option<()>;

pub(crate) fn read(text: &str, setting: &Setting) -> Result<Read, Unread> {
    if text.len() > LONGEST_PHRASE {
        return Err(Unread::Invalid(format!("a schedule's phrase has at most {LONGEST_PHRASE} bytes")));
    }
    let tokens = tokens::tokens(text);
    let mut parser =
        Parser { text, tokens, at: 0, day_first: &setting.day_first, draft: Draft::default(), fault: None };
    let range = parser.phrase()?;
    let (schedule, assumed_time) = assemble::schedule(parser.draft, setting)?;
    Ok(Read { schedule, range, assumed_time })
}

impl<'a> Parser<'a> {
    const CLAUSES: [Clause<'a>; 15] = [
        Self::exception,
        Self::count,
        Self::window,
        Self::start,
        Self::until,
        Self::length,
        Self::every,
        Self::adverb,
        Self::relative,
        Self::dates,
        Self::times,
        Self::ordinals,
        Self::weekdays,
        Self::weeks,
        Self::scope,
    ];

    /// Reads all clauses, and gives the bytes from the first to the last.
    fn phrase(&mut self) -> Result<Range<usize>, Unread> {
        if let Some(at) = self.tokens.iter().position(|(token, _)| *token == Token::Vague) {
            return Err(Unread::Unstatable(format!(
                "{} does not say when; name the days or an interval",
                self.quote(at..at + 1)
            )));
        }
        let (mut stated, mut gaps): (Option<Range<usize>>, Vec<Range<usize>>) = (None, Vec::new());
        while self.at < self.tokens.len() {
            let (from, days) = (self.at, self.draft.weekdays);
            if Self::CLAUSES.iter().any(|clause| self.attempt(clause).is_some()) {
                self.check_added_days(days, from);
                stated = Some(stated.map_or(from, |stated| stated.start)..self.at);
                continue;
            }
            self.at += 1;
            match gaps.last_mut().filter(|gap| gap.end == from) {
                Some(gap) => gap.end = self.at,
                None => gaps.push(from..self.at),
            }
        }
        let Some(stated) = stated else {
            let opens = self.tokens.iter().position(|(token, _)| *token == Token::Every);
            return Err(opens.map_or(Unread::Absent, |at| self.not_understood(at..self.tokens.len())));
        };
        gaps.into_iter().for_each(|gap| self.check_gap(gap, &stated));
        self.fault
            .take()
            .map_or_else(|| Ok(self.tokens[stated.start].1.start..self.tokens[stated.end - 1].1.end), Err)
    }

    /// Days add up only where they are listed. In "call Friday every Monday" one of them is a name.
    fn check_added_days(&mut self, before: u8, from: usize) {
        let previous = self.token(from.wrapping_sub(1));
        let is_apart = previous == Token::Word
            || (matches!(previous, Token::Days(_, false))
                && self.token(from) == Token::Every
                && self.token(from.wrapping_sub(2)) == Token::Word);
        if before != 0 && self.draft.weekdays & !before != 0 && is_apart {
            let fault = self.not_understood(from - 1..self.at);
            self.refuse(fault);
        }
    }

    /// Refuses words between the clauses that may have been meant as part of the schedule.
    fn check_gap(&mut self, gap: Range<usize>, stated: &Range<usize>) {
        use Token::*;
        let is_task = |token: Token| matches!(token, Word | Place | Owner);
        let mut is_in_task = gap.start < stated.start;
        for at in gap.clone() {
            let (token, next) = (self.token(at), self.token(at + 1));
            let noun =
                (at + 1..gap.end).map(|at| self.token(at)).find(|token| !matches!(token, The | A | Owner));
            let is_sound = match token {
                Condition => {
                    return self.refuse(crate::Unread::Unstatable(format!(
                        "no rule can state {}",
                        self.quote(at..gap.end)
                    )));
                }
                Unread | But | Every | Until | UpTo | Start | Between | After | Later | Per | Alternate
                | Digits(..) | Times | Repeats(_) => false,
                Noon | Midnight | Am | Pm | Offset(_) | Tonight | OnTheHour | AndAHalf | Clock(..) => {
                    matches!(token, Am | Clock(..)) && at > 0 && self.token(at - 1) == Word
                }
                // "take 2 pills", "the weekly report", "the first draft", "call May"
                Number(_) => {
                    is_task(next)
                        && !matches!(self.token(at.wrapping_sub(1)), At | And | Comma | Or | To | Dash if !is_in_task)
                        || at > 0 && is_task(self.token(at - 1))
                }
                Ordinal(_) | Second | Frequency(..) | Unit(..) | Days(..) | Part(..) | Month(_) | Next
                | Other | End | Half | Past => {
                    is_in_task && (is_task(next) || matches!(token, Month(_) | Days(..)))
                }
                // After the schedule, "in" and "at" lead to a time unless they lead to a place.
                In | On | At | From | Through if !is_in_task => {
                    matches!(noun, None | Some(Place)) && (gap.end < self.tokens.len() || noun.is_some())
                }
                // Letters glued to a clause are part of it: `9ish`.
                Word if at == gap.start && at > 0 => {
                    self.tokens[at - 1].1.end < self.tokens[at].1.start
                        || !self.text[..self.tokens[at].1.start].ends_with(char::is_alphanumeric)
                }
                // Words that lead up to a month may turn it round: "with a break in August".
                In if gap.start > stated.start && matches!(next, Month(_)) && is_in_task => false,
                Or if !is_in_task => false,
                And if !is_in_task => !(is_task(next) && at + 2 >= gap.end),
                _ => true,
            };
            if !is_sound {
                let fault = self.not_understood(at..gap.end.max(at + 2).min(self.tokens.len()));
                return self.refuse(fault);
            }
            is_in_task |= is_task(token);
        }
    }

    fn not_understood(&self, tokens: Range<usize>) -> Unread {
        Unread::Invalid(format!("{} may change the schedule, and is not understood", self.quote(tokens)))
    }

    fn quote(&self, tokens: Range<usize>) -> String {
        let last = tokens.end.min(tokens.start + 8).min(self.tokens.len()) - 1;
        format!("`{}`", &self.text[self.tokens[tokens.start].1.start..self.tokens[last].1.end])
    }

    /// Keeps the first fault, but one that no model could mend comes before all others.
    fn refuse(&mut self, fault: Unread) {
        if self.fault.is_none()
            || matches!((&self.fault, &fault), (Some(Unread::Invalid(_)), Unread::Unstatable(_)))
        {
            self.fault = Some(fault);
        }
    }

    /// Sets something that a phrase may say only once.
    fn set<T: PartialEq>(&mut self, slot: fn(&mut Draft) -> &mut Option<T>, value: T, what: &str) {
        let slot = slot(&mut self.draft);
        if slot.as_ref().is_some_and(|old| *old != value) {
            return self.refuse(Unread::Invalid(format!("it gives more than one {what}")));
        }
        *slot = Some(value);
    }

    /// Past either end stands punctuation.
    fn token(&self, at: usize) -> Token {
        self.tokens.get(at).map_or(Token::Glue, |(token, _)| *token)
    }

    fn peek(&self) -> Token {
        self.token(self.at)
    }

    fn previous(&self) -> Token {
        self.token(self.at.wrapping_sub(1))
    }

    /// Takes the next token if it is one of these.
    fn eat(&mut self, wanted: &[Token]) -> bool {
        let is_wanted = self.at < self.tokens.len() && wanted.contains(&self.peek());
        self.at += usize::from(is_wanted);
        is_wanted
    }

    fn need(&mut self, wanted: &[Token]) -> Option<()> {
        self.eat(wanted).then_some(())
    }

    fn skip(&mut self, fillers: &[Token]) {
        while self.eat(fillers) {}
    }

    /// Takes the next token if `read` makes something of it.
    fn take<T>(&mut self, read: impl FnOnce(Token) -> Option<T>) -> Option<T> {
        let value = read(self.peek())?;
        self.at += 1;
        Some(value)
    }

    fn number(&mut self) -> Option<u32> {
        self.take(|token| if let Token::Number(number) = token { Some(number) } else { None })
    }

    /// Takes nothing unless all of `read` succeeds. A clause writes to the draft only once it is sure.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let from = self.at;
        let value = read(self);
        if value.is_none() {
            self.at = from;
        }
        value
    }

    /// One or more items with commas or "and" between them.
    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = vec![self.attempt(&item)?];
        let further = |parser: &mut Self| {
            let has_comma = parser.eat(&[Token::Comma]);
            (parser.eat(&[Token::And, Token::Per]) || has_comma).then_some(())?;
            item(parser)
        };
        while let Some(next) = self.attempt(further) {
            items.push(next);
        }
        Some(items)
    }
}
