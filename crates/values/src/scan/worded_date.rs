//! Dates around the name of a month: `12JAN2018`, "March 4th, 2025", "the fifth day of March, 2012".

use std::ops::Range;

use fieldwright_core::words::pads_day;

use super::{WrittenDate, full_year, time};
use crate::lexicon::{Role, Word, word};
use crate::spelled;
use crate::text::{
    byte, byte_before, char_at, char_before, digits_end, is_dash, is_space, small_number, word_at,
    word_before,
};

/// "in the year of our Lord" is the longest filler.
const MOST_FILLERS: usize = 6;
/// A line that is indented further starts a column, and does not go on with a sentence.
const DEEPEST_INDENT: usize = 12;
const DAYS_TO_POST: i32 = 8;

fn divides(letter: char) -> bool {
    matches!(letter, '.' | ',' | '/' | '_' | '\'' | '’' | '°' | '[' | ']') || is_dash(letter)
}

/// Steps over punctuation and single spaces, or a line end with its indentation.
fn gap_after(text: &str, mut at: usize) -> usize {
    let (mut spaced, mut wrapped) = (false, false);
    for _ in 0..4 {
        let letter = char_at(text, at);
        if letter == '\n' && at < text.len() && !wrapped {
            (wrapped, spaced) = (true, true);
            at += 1 + text.as_bytes()[at + 1..]
                .iter()
                .take(DEEPEST_INDENT)
                .take_while(|byte| **byte == b' ')
                .count();
        } else if divides(letter) || is_space(letter) && (!spaced || pads_day(text.as_bytes(), at)) {
            spaced = is_space(letter);
            at += letter.len_utf8();
        } else {
            break;
        }
    }
    at
}

fn gap_before(text: &str, mut at: usize) -> usize {
    let (mut spaced, mut wrapped) = (false, false);
    let indent =
        text.as_bytes()[..at].iter().rev().take(DEEPEST_INDENT).take_while(|byte| **byte == b' ').count();
    if byte_before(text, at - indent) == b'\n' {
        at -= indent;
    }
    for _ in 0..4 {
        let letter = char_before(text, at);
        if letter == '\n' && at > 0 && !wrapped {
            (wrapped, spaced) = (true, false);
        } else if divides(letter) || is_space(letter) && (!spaced || pads_day(text.as_bytes(), at)) {
            spaced = is_space(letter);
        } else {
            break;
        }
        at -= letter.len_utf8();
    }
    at
}

/// Steps over gaps and the words that play `role`.
fn skip_after(text: &str, mut at: usize, role: Role) -> (Range<usize>, Word) {
    for _ in 0..MOST_FILLERS {
        let letters = word_at(text, gap_after(text, at));
        let known = word(text, &letters);
        if !known.is(role) {
            return (letters, known);
        }
        at = letters.end;
    }
    (at..at, Word::default())
}

/// Where a day's digits end, with their ordinal ending.
pub(super) fn day_at(text: &str, at: usize) -> Option<(u8, usize)> {
    let (day, end) = small_number(text, at, 2).filter(|(day, _)| (1..=31).contains(day))?;
    let start = end + usize::from(byte(text, end) == b'.' && matches!(char_at(text, end + 1), 'º' | 'ª'));
    let ending = word_at(text, start);
    if word(text, &ending).is(Role::Ordinal) {
        return Some((day as u8, ending.end));
    }
    // A raised ending often reaches us after a space: "5 th day".
    let raised = word_at(text, end + 1);
    let is_raised = byte(text, end) == b' ' && raised.len() == 2 && {
        let known = word(text, &raised);
        known.is(Role::Ordinal) && !known.is(Role::Range) && !known.is(Role::BeforeMonth)
    };
    Some((day as u8, if is_raised { raised.end } else { end }))
}

/// The date that the digits at `at` belong to, if a month is named beside them.
pub(super) fn date_near(text: &str, at: usize, floor: usize) -> Option<(WrittenDate, Range<usize>)> {
    let (_, end) = small_number(text, at, 4).filter(|(_, end)| end - at != 3)?;
    let is_year = end - at == 4;
    let holds_digits = |found: &(WrittenDate, Range<usize>)| found.1.contains(&at);
    let mut back = at;
    for _ in 0..if is_year { MOST_FILLERS + 3 } else { 2 } {
        let letters = word_before(text, gap_before(text, back));
        if letters.is_empty() || letters.start < floor {
            break;
        }
        let known = word(text, &letters);
        if known.month.is_some() {
            match date_around(text, letters, floor).filter(holds_digits) {
                Some(found) => return Some(found),
                None => break,
            }
        }
        let leads_on = known.is(Role::BeforeDay) || known.is(Role::BeforeYear) || known.is(Role::And);
        if !(leads_on || (is_year && spelled::number_at(text, letters.start).is_some())) {
            break;
        }
        back = letters.start;
    }
    let end = if is_year { end } else { day_at(text, at)?.1 };
    let (letters, known) = skip_after(text, end + usize::from(byte(text, end) == b')'), Role::BeforeMonth);
    known.month?;
    date_around(text, letters, floor).filter(holds_digits)
}

/// The date around the month named at `name`.
pub(crate) fn date_around(
    text: &str,
    name: Range<usize>,
    floor: usize,
) -> Option<(WrittenDate, Range<usize>)> {
    let known = word(text, &name);
    let month = known.month?;
    let is_everyday = known.is(Role::Everyday)
        || (known.is(Role::EverydayInLowerCase) && char_at(text, name.start).is_lowercase());
    let wraps = |range: &Range<usize>| text[range.clone()].bytes().filter(|byte| *byte == b'\n').count();
    let complete = |year, day, range: Range<usize>| {
        (wraps(&range) <= 1)
            .then_some((WrittenDate::Parts { year: Some(year), month, day: Some(day) }, range))
    };
    let partial = |year, day, range: Range<usize>| {
        (!is_everyday && wraps(&range) == 0).then_some((WrittenDate::Parts { year, month, day }, range))
    };
    let before = day_before(text, &name).filter(|(_, start)| *start >= floor);
    let after = day_after(text, name.end);
    if let Some((day, end)) = after
        && let Some((year, end)) = year_after(text, end, None)
    {
        return complete(year, day, name.start..end);
    }
    if let Some((day, start)) = before {
        let lead = char_before(text, name.start);
        if let Some((year, end)) =
            year_after(text, name.end, Some(lead).filter(|lead| !is_everyday || *lead != ' '))
            && !opens_next_date(text, end, (day, month), name.len())
        {
            return complete(year, day, start..end);
        }
    }
    if let Some((day, end)) = after {
        if let Some((year, start)) = year_before(text, name.start).filter(|(_, start)| *start >= floor) {
            return complete(year, day, start..end);
        }
        // `Sep30/24`, "Jan 5, '18"
        let lead = char_at(text, end);
        let is_divided =
            (!is_everyday && lead != ' ' && !is_dash(lead)) || (byte(text, name.end) == b'-' && lead == '-');
        if (is_divided || byte(text, end + 1) == b'\'')
            && let Some((year, end)) = year_after(text, end, Some(if lead == ',' { ' ' } else { lead }))
        {
            return complete(year, day, name.start..end);
        }
    }
    if let Some((year, end)) = year_after(text, name.end, None) {
        return partial(Some(year), None, name.start..end);
    }
    let in_digits = |start: usize| byte(text, start).is_ascii_digit();
    match (before, after) {
        (Some((day, start)), _) if in_digits(start) => partial(None, Some(day), start..name.end),
        (_, Some((day, end))) if !runs_on(text, end) => partial(None, Some(day), name.start..end),
        _ => None,
    }
}

/// Whether the two digits before `end` are the day of a second date: the 08 of "07 Mar 08 Mar".
/// It lies within a few days of the first, and its month is spelt in as many letters.
fn opens_next_date(text: &str, end: usize, (day, month): (u8, u8), letters: usize) -> bool {
    let is_apart = byte_before(text, end - 2) == b' ' && byte(text, end) == b' ';
    let Some((next_day, _)) = day_at(text, end - 2).filter(|_| is_apart) else { return false };
    let name = word_at(text, end + 1);
    let is_near = |next_month: u8| {
        let days = (i32::from(next_month) - i32::from(month)) * 31 + i32::from(next_day) - i32::from(day);
        (days + DAYS_TO_POST).rem_euclid(12 * 31) <= 2 * DAYS_TO_POST
    };
    name.len() == letters && word(text, &name).month.is_some_and(is_near)
}

/// Whether the digits that end at `end` go on as an amount, a time or a code.
fn runs_on(text: &str, end: usize) -> bool {
    let next = byte(text, end);
    next == b'%'
        || next.is_ascii_alphabetic()
        || (matches!(next, b'.' | b',' | b':') && byte(text, end + 1).is_ascii_digit())
}

fn day_after(text: &str, at: usize) -> Option<(u8, usize)> {
    let start = skip_after(text, at, Role::BeforeDay).0.start;
    day_at(text, start).or_else(|| {
        spelled::number_at(text, start)
            .filter(|(day, _)| (1..=31).contains(day))
            .map(|(day, end)| (day as u8, end))
    })
}

/// The day before a month's name, and where it starts.
fn day_before(text: &str, name: &Range<usize>) -> Option<(u8, usize)> {
    let mut at = name.start;
    for _ in 0..MOST_FILLERS {
        let end = gap_before(text, at);
        // "fifth (5th) day"
        let end = end - usize::from(byte_before(text, end) == b')' && end < at);
        let letters = word_before(text, end);
        let known = word(text, &letters);
        let digits_stop = if letters.is_empty() || known.is(Role::Ordinal) { letters.start } else { 0 };
        if byte_before(text, digits_stop).is_ascii_digit() {
            let start = digits_stop - 1 - usize::from(byte_before(text, digits_stop - 1).is_ascii_digit());
            let lead = char_before(text, start);
            let is_tail =
                matches!(lead, '.' | ',' | ':' | '/') && byte_before(text, start - 1).is_ascii_digit();
            let is_free = !(lead.is_alphanumeric() || is_tail || matches!(lead, '$' | '€' | '£' | '#'));
            return day_at(text, start).filter(|_| is_free).map(|(day, _)| (day, start));
        }
        if !known.is(Role::BeforeMonth) && !known.is(Role::Ordinal) {
            return spelled_day_before(text, letters.clone())
                .filter(|_| !spelled::is_false_friend(text, &letters, name));
        }
        at = letters.start;
    }
    None
}

fn spelled_day_before(text: &str, last: Range<usize>) -> Option<(u8, usize)> {
    let (mut start, mut best) = (last.start, None);
    for _ in 0..3 {
        match spelled::number_at(text, start) {
            Some((day @ 1..=31, end)) if end == last.end => best = Some((day as u8, start)),
            Some((_, end)) if end == last.end => return None,
            _ => {}
        }
        if !matches!(byte_before(text, start), b' ' | b'-') {
            break;
        }
        start = word_before(text, start - 1).start;
    }
    best
}

/// The year after `at`. Two digits count only if `short_after` is the mark that also divides day and month.
pub(super) fn year_after(text: &str, at: usize, short_after: Option<char>) -> Option<(i16, usize)> {
    let mut start = skip_after(text, at, Role::BeforeYear).0.start;
    // "Aug 05 12:00:00 UTC 2015"
    if let Some(clock) = time::clock_at(text, start).filter(|_| byte(text, digits_end(text, start)) == b':') {
        start = gap_after(text, clock.end);
        let zone = word_at(text, start);
        start = if (3..=4).contains(&zone.len()) { gap_after(text, zone.end) } else { start };
        return small_number(text, start, 4)
            .filter(|(year, _)| (1900..2100).contains(year))
            .map(|(year, end)| (year as i16, end));
    }
    let Some((year, end)) = small_number(text, start, 4) else {
        return spelled::year_at(text, start).map(|(year, end)| (year as i16, end));
    };
    if end - start == 4 {
        let is_amount = matches!(byte(text, end), b'.' | b',')
            && small_number(text, end + 1, 2).is_some_and(|(_, stop)| !runs_on(text, stop));
        return ((1500..2200).contains(&year) && !is_amount).then_some((year as i16, end));
    }
    let gap = &text[at..start];
    let is_even = match short_after? {
        _ if gap.ends_with(['\'', '’']) => true,
        ' ' => matches!(gap, " " | ". " | ", ") && time::clock_at(text, start).is_none(),
        lead if lead.is_ascii_digit() => gap.is_empty(),
        lead => gap.ends_with(lead) && lead != '\n' && gap.len() <= 4,
    };
    (end - start == 2 && is_even && !runs_on(text, end)).then(|| (full_year(year), end))
}

/// The year in `2019-aug-1`.
fn year_before(text: &str, at: usize) -> Option<(i16, usize)> {
    let end = gap_before(text, at);
    let start = end.checked_sub(4)?;
    let (year, stop) = small_number(text, start, 4)?;
    let is_free = !char_before(text, start).is_alphanumeric() && !text[end..at].contains('\n');
    (stop == end && is_free && (1900..2200).contains(&year)).then_some((year as i16, start))
}
