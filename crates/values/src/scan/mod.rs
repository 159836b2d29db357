//! One pass that jumps between digits. It reports what is written and leaves doubts to `settle`.

mod amount;
pub(crate) mod digits;
mod numeric_date;
mod ranges;
mod suffix;
pub(crate) mod time;
pub(crate) mod worded_date;

use std::ops::Range;

use jiff::civil;
use rust_decimal::Decimal;

pub(crate) use amount::Amount;
pub(crate) use numeric_date::compact_date;
pub use ranges::joins_range;

use crate::currency::Mark;
use crate::text::{byte, char_at};

/// A token as written.
pub(crate) struct Raw {
    pub(crate) range: Range<usize>,
    pub(crate) kind: RawKind,
}

pub(crate) enum RawKind {
    Amount(Amount),
    Percent(Decimal),
    Date(WrittenDate),
    Time(civil::Time),
}

#[derive(Clone, Copy)]
pub(crate) enum WrittenDate {
    /// Each part is known by its place or its name, but may be missing.
    Parts { year: Option<i16>, month: u8, day: Option<u8> },
    /// Two small numbers and then a year, or three small numbers.
    Unordered { first: u8, second: u8, last: i16, short_year: bool, separator: u8 },
}

/// Two-digit years follow POSIX: 69 to 99 are in the 1900s. No clock is asked.
pub(crate) fn full_year(short: u32) -> i16 {
    (short % 100) as i16 + if short >= 69 { 1900 } else { 2000 }
}

pub(crate) struct Scanner<'a> {
    text: &'a str,
    /// The text is one value, so a single space cannot be a gap between columns.
    is_one_value: bool,
    /// Whether a mark that is also a word or a letter counts in this document.
    accepts: &'a dyn Fn(Mark) -> bool,
    tokens: Vec<Raw>,
}

impl<'a> Scanner<'a> {
    pub(crate) fn run(text: &'a str, is_one_value: bool, accepts: &'a dyn Fn(Mark) -> bool) -> Vec<Raw> {
        let mut scanner = Self { text, is_one_value, accepts, tokens: Vec::new() };
        let mut at = 0;
        while let Some(offset) = text.as_bytes()[at..].iter().position(u8::is_ascii_digit) {
            let start = at + offset;
            at = scanner.token(start).unwrap_or_else(|| end_of_code(text, start)).max(start + 1);
        }
        scanner.tokens
    }

    /// Reads what the digits at `at` belong to, and says where to go on.
    fn token(&mut self, at: usize) -> Option<usize> {
        if let Some((date, range)) = numeric_date::date_at(self.text, at, self.floor()) {
            return Some(self.push_date(date, range));
        }
        if let Some(clock) = time::clock_in_text(self.text, at) {
            return Some(self.push(at..clock.end, RawKind::Time(clock.time)));
        }
        if let Some((date, range)) = worded_date::date_near(self.text, at, self.floor()) {
            return Some(self.push_date(date, range));
        }
        self.amount(at)
    }

    /// Where the last token ended; the next cannot reach back past it.
    fn floor(&self) -> usize {
        self.tokens.last().map_or(0, |token| token.range.end)
    }

    fn push(&mut self, range: Range<usize>, kind: RawKind) -> usize {
        let end = range.end;
        self.tokens.push(Raw { range, kind });
        end
    }
}

/// The end of a code such as `204-B/7`. A date may follow its letters: `scan7_2024-05-31`.
fn end_of_code(text: &str, mut at: usize) -> usize {
    loop {
        let letter = char_at(text, at);
        let joins = matches!(letter, '-' | '/' | '.' | ',' | ':') && byte(text, at + 1).is_ascii_digit();
        let starts_date = || letter != '.' && numeric_date::starts_after_code(text, at);
        if !(letter.is_ascii_alphanumeric() || joins && !starts_date()) {
            return at;
        }
        at += 1;
    }
}
