//! Times of day: `17:20`, `5 p.m.`, `13h00`, `14.30 Uhr`, with an offset from UTC if one follows.

use jiff::civil;

use crate::lexicon::{Role, WORDS, word};
use crate::text::{
    byte, byte_before, char_at, char_before, digits_end, is_unspaced, small_number, space_after, word_at,
};

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub(crate) time: civil::Time,
    pub(crate) offset_seconds: Option<i32>,
    pub(crate) end: usize,
}

fn two_digits(text: &str, at: usize) -> Option<u32> {
    small_number(text, at, 2).filter(|(_, end)| *end == at + 2).map(|(value, _)| value)
}

/// The time at `at`, unless the digits are the tail of something else.
pub(super) fn clock_in_text(text: &str, at: usize) -> Option<Clock> {
    let before = char_before(text, at);
    let follows_date = matches!(before, 'T' | 't') && byte_before(text, at - 1).is_ascii_digit();
    let is_free = follows_date || !before.is_alphabetic() || is_unspaced(before);
    clock_at(text, at).filter(|_| is_free)
}

pub(crate) fn clock_at(text: &str, at: usize) -> Option<Clock> {
    let (mut hour, mut end) = small_number(text, at, 2).filter(|(hour, _)| *hour <= 24)?;
    let mark = byte(text, end);
    let minutes = two_digits(text, end + 1).filter(|_| matches!(mark, b':' | b'.' | b'h' | b'H' | b'u'));
    let mut is_sure = minutes.is_some() && mark != b'.';
    end += if minutes.is_some() { 3 } else { 0 };
    let seconds =
        two_digits(text, end + 1).filter(|_| minutes.is_some() && mark == b':' && byte(text, end) == b':');
    let mut nanoseconds = 0;
    if seconds.is_some() {
        end += 3;
        if byte(text, end) == b'.'
            && let Some((fraction, stop)) = small_number(text, end + 1, 9)
        {
            (nanoseconds, end) = (fraction * 10_u32.pow((9 - (stop - end - 1)) as u32), stop);
        }
    }
    if matches!(byte(text, end), b':' | b'.') && byte(text, end + 1).is_ascii_digit() {
        return None;
    }
    let letters = word_at(text, space_after(text, end));
    let known = word(text, &letters);
    if known.is(Role::Clock) || (is_sure && known.is(Role::AfterTime)) {
        (is_sure, end) = (true, letters.end);
    } else if let Some(stop) = o_clock_end(text, letters.start) {
        (is_sure, end) = (true, stop);
    }
    if let Some((is_late, stop)) = half_of_day(text, space_after(text, end), is_sure || minutes.is_none()) {
        match (hour, is_late) {
            (1..=11, true) => hour += 12,
            (12, false) => hour = 0,
            (13.., false) if !is_sure => return None,
            (0 | 13.., _) if !is_sure && minutes.is_none() => return None,
            _ => {}
        }
        (is_sure, end) = (true, stop);
    } else if let Some(last) = (1..=11).contains(&hour).then(|| late_end_of_range(text, end)).flatten() {
        // "6:30-9pm" starts in the evening too, and "11-1pm" before noon.
        (hour, is_sure) = (if hour + 12 <= last { hour + 12 } else { hour }, true);
    }
    if !is_sure || (hour == 24 && minutes.unwrap_or(0) + seconds.unwrap_or(0) > 0) {
        return None;
    }
    let (minute, second) = (minutes.unwrap_or(0) as i8, seconds.unwrap_or(0) as i8);
    let time = civil::Time::new((hour % 24) as i8, minute, second, nanoseconds as i32).ok()?;
    let zone = zone_at(text, end, seconds.is_some() || byte_before(text, at) == b'T');
    let end = zone.map_or(end, |(_, end)| end);
    (!char_at(text, end).is_ascii_alphanumeric()).then_some(Clock {
        time,
        offset_seconds: zone.map(|(offset, _)| offset),
        end,
    })
}

/// The hour, from 12 to 23, of the time after a dash or "to" at `at`, if "pm" or the like follows it.
fn late_end_of_range(text: &str, at: usize) -> Option<u32> {
    let at = space_after(text, at);
    let next =
        at + text.as_bytes().get(at..)?.iter().take("through ".len() + 1).position(u8::is_ascii_digit)?;
    let (hour, end) = small_number(text, next, 2).filter(|(hour, _)| *hour <= 12)?;
    let has_minutes = matches!(byte(text, end), b':' | b'.') && two_digits(text, end + 1).is_some();
    let (is_late, _) = half_of_day(text, space_after(text, end + if has_minutes { 3 } else { 0 }), false)?;
    (is_late && super::joins_range(&text[at..next])).then_some(hour % 12 + 12)
}

fn o_clock_end(text: &str, at: usize) -> Option<usize> {
    let mark = char_at(text, at + 1);
    if !matches!(mark, '\'' | '’') {
        return None;
    }
    let rest = word_at(text, at + 1 + mark.len_utf8());
    let joined = [text.get(at..at + 1)?, &text[rest.clone()]].concat();
    WORDS.get(&joined)?.is(Role::Clock).then_some(rest.end)
}

/// Whether the words at `at` put the hour after noon, and where they end.
fn half_of_day(text: &str, at: usize, allows_phrase: bool) -> Option<(bool, usize)> {
    let at = at + usize::from(byte(text, at) == b'\'');
    let letters = word_at(text, at);
    if letters.len() == 1 && byte(text, letters.end) == b'.' {
        let second = word_at(text, space_after(text, letters.end + 1));
        let known = WORDS.get(&[&text[letters], &text[second.clone()]].concat())?;
        let end = second.end + usize::from(byte(text, second.end) == b'.');
        return (known.is(Role::BeforeNoon) || known.is(Role::AfterNoon))
            .then(|| (known.is(Role::AfterNoon), end));
    }
    if letters.is_empty() {
        return None;
    }
    let (known, end) = WORDS.phrase(text, letters)?;
    // In German "am" leads to a day: "um 12:30 am 4. Mai".
    let day = space_after(text, end);
    let leads_to_day =
        byte(text, digits_end(text, day)) == b'.' && digits_end(text, day) > day && &text[at..end] == "am";
    if (known.is(Role::BeforeNoon) && !leads_to_day) || (allows_phrase && known.is(Role::Early)) {
        return Some((false, end));
    }
    (known.is(Role::AfterNoon) || (allows_phrase && known.is(Role::Late))).then_some((true, end))
}

/// An offset from UTC in seconds. A bare `-11:00` may end a range, so it needs `is_stamp`.
fn zone_at(text: &str, at: usize, is_stamp: bool) -> Option<(i32, usize)> {
    let start = space_after(text, at);
    let name = word_at(text, start);
    let named = word(text, &name).zone_minutes.filter(|_| !text[name.clone()].contains(char::is_lowercase));
    let signed = || {
        let sign = match byte(text, name.end) {
            b'+' => 1,
            b'-' if is_stamp || named.is_some() => -1,
            _ => return None,
        };
        let (digits, end) = small_number(text, name.end + 1, 4)?;
        let (hours, minutes, end) = match end - name.end - 1 {
            4 => (digits / 100, digits % 100, end),
            1 | 2 if byte(text, end) == b':' => (digits, two_digits(text, end + 1)?, end + 3),
            1 | 2 if named.is_some() || start == at => (digits, 0, end),
            _ => return None,
        };
        let runs_on = matches!(byte(text, end), b':' | b'.') && byte(text, end + 1).is_ascii_digit();
        (hours <= 14 && minutes % 15 == 0 && minutes < 60 && !runs_on)
            .then(|| (sign * (hours * 3600 + minutes * 60) as i32, end))
    };
    match named {
        Some(0) => signed().or(Some((0, name.end))),
        Some(minutes) => Some((i32::from(minutes) * 60, name.end)),
        None => signed().filter(|_| name.is_empty()),
    }
}

/// "noon" or "midnight" at `at`.
pub(crate) fn named_time_at(text: &str, at: usize) -> Option<Clock> {
    let (known, end) = WORDS.phrase(text, word_at(text, at))?;
    let hour = if known.is(Role::Noon) { 12 } else { known.is(Role::Midnight).then_some(0)? };
    Some(Clock { time: civil::time(hour, 0, 0, 0), offset_seconds: None, end })
}
