//! Ranges of dates, whose ends may share a month and a year: "1-9 May 2025".

use std::ops::Range;

use super::worded_date::{day_at, year_after};
use super::{Raw, RawKind, Scanner, WrittenDate};
use crate::lexicon::{Role, word};
use crate::text::{byte, byte_before, char_before, is_dash, small_number, space_before, word_before, words};

/// "up to and including the" fits, with its spaces.
const LONGEST_JOINER: usize = 28;

/// Whether the text between two values makes them a range: `-`, "to", "bis", "through".
pub fn joins_range(between: &str) -> bool {
    let between = between.trim().trim_start_matches(['.', ',']).trim_start();
    if between.is_empty() || between.len() > LONGEST_JOINER {
        return false;
    }
    if between.chars().all(|letter| is_dash(letter) || matches!(letter, '~' | '〜' | '～' | '→' | '>')) {
        return between.chars().count() <= 2 && between != ">";
    }
    let mut joins = false;
    for letters in words(between) {
        let known = word(between, &letters);
        joins |= known.is(Role::Range);
        if !(known.is(Role::Range) || known.is(Role::RangeFiller) || known.is(Role::Weekday)) {
            return false;
        }
    }
    joins && !between.contains(':') || (!joins && between.starts_with(is_dash) && words(between).count() == 1)
}

impl Scanner<'_> {
    /// Adds a date, and gives either end of a range the parts that the other states for both.
    pub(super) fn push_date(&mut self, date: WrittenDate, range: Range<usize>) -> usize {
        match date {
            WrittenDate::Parts { year: Some(year), month, day: Some(day) } => {
                self.complete_start(year, month, day, range.start);
            }
            WrittenDate::Parts { year: None, month, day: Some(day) } => {
                if let Some((last_day, year, end)) = self.bare_end(&range, day) {
                    let on =
                        |day| RawKind::Date(WrittenDate::Parts { year: Some(year), month, day: Some(day) });
                    self.push(range, on(day));
                    return self.push(end, on(last_day));
                }
            }
            WrittenDate::Unordered { .. } => self.complete_numeric_start(date, range.start),
            WrittenDate::Parts { .. } => {}
        }
        self.push(range, RawKind::Date(date))
    }

    /// The "9, 2025" of "May 1-9, 2025".
    fn bare_end(&self, start: &Range<usize>, first_day: u8) -> Option<(u8, i16, Range<usize>)> {
        let text = self.text;
        let gap = text.as_bytes()[start.end..].iter().take(LONGEST_JOINER).position(u8::is_ascii_digit)?;
        let at = start.end + gap;
        let (day, end) = day_at(text, at).filter(|(day, _)| *day > first_day)?;
        let (year, end) = year_after(text, end, None)?;
        (!byte(text, start.start).is_ascii_digit() && joins_range(&text[start.end..at])).then_some((
            day,
            year,
            at..end,
        ))
    }

    /// The "1 May" of "1 May to 9 June 2025", or the "1" of "1-9 May 2025".
    fn complete_start(&mut self, year: i16, month: u8, day: u8, at: usize) {
        let text = self.text;
        if let Some(Raw {
            range,
            kind:
                RawKind::Date(WrittenDate::Parts { year: open @ None, month: first_month, day: Some(first_day) }),
        }) = self.tokens.last_mut()
            && joins_range(&text[range.end..at])
        {
            *open = Some(year - i16::from((*first_month, *first_day) > (month, day)));
            return;
        }
        let Some((first_day, range)) = self.day_before_joiner(at).filter(|(first_day, _)| *first_day < day)
        else {
            return;
        };
        if self.make_room(range.start) {
            self.push(
                range,
                RawKind::Date(WrittenDate::Parts { year: Some(year), month, day: Some(first_day) }),
            );
        }
    }

    fn day_before_joiner(&self, at: usize) -> Option<(u8, Range<usize>)> {
        let text = self.text;
        small_number(text, at, 2)?;
        let stop = last_digit_end(text, at)?;
        let start = stop - 1 - usize::from(byte_before(text, stop - 1).is_ascii_digit());
        let (day, end) = day_at(text, start).filter(|(_, end)| *end <= at)?;
        let between = &text[end..at];
        let lead = char_before(text, start);
        // "Item 1 - 9 May 2025" is no range, and neither is "from page 1 to 9 May 2025".
        let before = word_before(text, space_before(text, start));
        let known = word(text, &before);
        let is_opened = before.is_empty()
            || known.is(Role::RangeOpener)
            || known.is(Role::RangeFiller)
            || !between.contains(' ');
        let is_free = lead.is_whitespace() || matches!(lead, '(' | ':');
        (is_free && is_opened && !between.contains('\n') && joins_range(between)).then_some((day, start..end))
    }

    /// The `01.03.` of `01.03.-15.03.2025`.
    fn complete_numeric_start(&mut self, end_date: WrittenDate, at: usize) {
        let WrittenDate::Unordered { first: end_first, second: end_second, last, separator, .. } = end_date
        else {
            return;
        };
        let text = self.text;
        let Some(stop) = last_digit_end(text, at) else { return };
        let is_part = |byte: &&u8| byte.is_ascii_digit() || **byte == separator;
        let start = stop - text.as_bytes()[..stop].iter().rev().take(6).take_while(is_part).count();
        let parts = small_number(text, start, 2)
            .and_then(|(first, end)| Some((first, small_number(text, end + 1, 2)?)));
        let Some((first, (second, end))) = parts else { return };
        // Only where both readings put the start in the end's year.
        let (first, second) = (first as u8, second as u8);
        let is_earlier = first > 0 && second > 0 && first <= end_first && second <= end_second;
        let is_dated = separator == b'/' || (separator == b'.' && byte(text, end) == b'.');
        if end == stop && is_earlier && is_dated && joins_range(&text[stop..at]) && self.make_room(start) {
            self.push(
                start..stop,
                RawKind::Date(WrittenDate::Unordered { first, second, last, short_year: false, separator }),
            );
        }
    }

    /// Drops the plain number that was read at `start`. False if something else stands there.
    fn make_room(&mut self, start: usize) -> bool {
        if let Some(Raw { range, kind: RawKind::Amount(amount) }) = self.tokens.last()
            && range.start == start
            && amount.mark.is_none()
        {
            self.tokens.pop();
        }
        self.floor() <= start
    }
}

/// Where the nearest digits before `at` end, if a joiner could fill the gap.
fn last_digit_end(text: &str, at: usize) -> Option<usize> {
    text.as_bytes()[..at].iter().rev().take(LONGEST_JOINER).position(u8::is_ascii_digit).map(|gap| at - gap)
}
