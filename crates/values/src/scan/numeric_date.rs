//! Dates in digits alone: `2025-03-04`, `4.3.25`, `04 / 03 / 2025`, `2025年3月4日`.

use std::ops::Range;

use jiff::civil;

use super::{WrittenDate, full_year};
use crate::text::{byte, byte_before, char_at, char_before, is_dash, is_unspaced, small_number, word_before};

const YEARS: Range<u32> = 1000..2400;

/// What divides two parts, whether spaces pad it, and where the next part starts.
fn separator(text: &str, at: usize) -> Option<(u8, bool, usize)> {
    let start = at + usize::from(byte(text, at) == b' ');
    let letter = char_at(text, start);
    let mark = match letter {
        '/' | '.' | '_' | ':' => letter as u8,
        '年' | '月' | '년' | '월' => b'y',
        _ if is_dash(letter) => b'-',
        _ => return (start > at).then_some((b' ', true, start)),
    };
    let end = start + letter.len_utf8();
    let next = end + usize::from(byte(text, end) == b' ');
    Some((mark, start > at || next > end, next))
}

fn parse(text: &str, at: usize) -> Option<(WrittenDate, u8, usize)> {
    let (first, first_end) = small_number(text, at, 4)?;
    let (mark, is_padded, second_start) = separator(text, first_end)?;
    let (second, second_end) = small_number(text, second_start, 2)?;
    let (second_mark, is_also_padded, last_start) = separator(text, second_end)?;
    let (last, mut end) = small_number(text, last_start, 4)?;
    let lengths = (first_end - at, second_end - second_start, end - last_start);
    if mark != second_mark || first == 0 && lengths.0 != 2 || second == 0 {
        return None;
    }
    let next = char_at(text, end);
    let digit_follows = byte(text, end + 1).is_ascii_digit();
    let runs_on =
        digit_follows && (next as u32 == u32::from(mark) && mark != b' ' || matches!(next, ',' | '.' | ':'));
    let is_glued = next.is_ascii_alphabetic() && !(matches!(next, 'T' | 't') && digit_follows) && next != 'Z';
    // A comma after a year divides fields; after two digits it starts cents.
    if (runs_on && !(next == ',' && mark != b' ' && mark != b'.') && !(next == ':' && mark == b'/'))
        || is_glued
        || next == '%'
    {
        return None;
    }
    if matches!(next, '日' | '일') {
        end += next.len_utf8();
    }
    let is_loose = is_padded || is_also_padded;
    let is_recent = |year| (1900..2100).contains(&year);
    // Only `2025:03:04` is a date with colons; any other is a time or a ratio.
    if mark == b':' && (lengths != (4, 2, 2) || is_loose) {
        return None;
    }
    let date = match lengths {
        (4, _, 1 | 2) if YEARS.contains(&first) && (1..=31).contains(&last) && second <= 31 => {
            if mark == b' ' && !(is_recent(first) && lengths.1 == 2 && lengths.2 == 2 && second <= 12) {
                return None;
            }
            let (month, day) = if second > 12 && last <= 12 { (last, second) } else { (second, last) };
            (month <= 12).then_some(WrittenDate::Parts {
                year: Some(first as i16),
                month: month as u8,
                day: Some(day as u8),
            })?
        }
        (1 | 2, _, 4) if YEARS.contains(&last) && (mark != b' ' || is_recent(last)) => {
            let fits = (1..=31).contains(&first) && second <= 31 && first.min(second) <= 12;
            fits.then_some(unordered(first, second, last as i16, false, mark))?
        }
        // With dots, `1.2.10` is a version unless day and month are padded or the day is past 12.
        (1 | 2, _, 2) if !is_loose && mark != b'_' && mark != b'y' => {
            let is_version = mark == b'.' && lengths.0 == 1 && lengths.1 == 1 && last < 20;
            let is_year_first =
                lengths.0 == 2 && lengths.1 == 2 && second <= 12 && first >= 69 && (1..=31).contains(&last);
            let fits = (1..=31).contains(&first) && second <= 31 && first.min(second) <= 12;
            ((fits || is_year_first) && !is_version).then_some(unordered(
                first,
                second,
                full_year(last),
                true,
                mark,
            ))?
        }
        _ => return None,
    };
    Some((date, mark, end))
}

fn unordered(first: u32, second: u32, last: i16, short_year: bool, separator: u8) -> WrittenDate {
    WrittenDate::Unordered { first: first as u8, second: second as u8, last, short_year, separator }
}

/// The date that starts at `at`, unless it is part of a code such as `INV-2024-05-31`.
pub(super) fn date_at(text: &str, at: usize, floor: usize) -> Option<(WrittenDate, Range<usize>)> {
    let (date, mark, end) = parse(text, at)?;
    let before = char_before(text, at);
    let is_short = matches!(date, WrittenDate::Unordered { short_year: true, .. });
    let is_coded = if before.is_alphabetic() {
        !is_unspaced(before) && (mark != b'/' || word_before(text, at).len() < 4)
    } else if before as u32 == u32::from(mark) && at > floor + 1 && mark != b' ' {
        let earlier = byte_before(text, at - 1);
        earlier.is_ascii_digit()
            || (mark == b'-' && (earlier.is_ascii_uppercase() || is_short && earlier.is_ascii_alphabetic()))
    } else {
        mark == b' ' && before == ' ' && byte_before(text, at - 1).is_ascii_digit() && at > floor + 1
    };
    (!is_coded).then_some((date, at..end))
}

/// Whether a date follows the mark at `at`, which is not of its own kind.
pub(super) fn starts_after_code(text: &str, at: usize) -> bool {
    parse(text, at + 1).is_some_and(|(_, mark, _)| mark != byte(text, at) && mark != b' ')
}

/// `20250209`. The scan takes it for a number, since only a wish for a date makes it one.
pub(crate) fn compact_date(text: &str, at: usize) -> Option<(civil::Date, usize)> {
    let (digits, end) =
        small_number(text, at, 8).filter(|(digits, _)| (19_000_101..21_000_000).contains(digits))?;
    Some((
        civil::Date::new((digits / 10_000) as i16, (digits / 100 % 100) as i8, (digits % 100) as i8).ok()?,
        end,
    ))
}
