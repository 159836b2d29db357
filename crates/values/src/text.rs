//! Small steps through text, forwards and backwards from a byte offset.

pub(crate) use fieldwright_core::words::is_dash;
use std::ops::Range;

/// No word of the tables is longer, so a longer run of letters need not be walked.
const LONGEST_WORD: usize = 48;

/// The byte at `at`, or zero outside the text.
#[inline]
pub(crate) fn byte(text: &str, at: usize) -> u8 {
    text.as_bytes().get(at).copied().unwrap_or(0)
}

/// The byte before `at`, or zero at the start.
#[inline]
pub(crate) fn byte_before(text: &str, at: usize) -> u8 {
    byte(text, at.wrapping_sub(1))
}

/// The character at `at`, or a line end outside the text.
#[inline]
pub(crate) fn char_at(text: &str, at: usize) -> char {
    match text.as_bytes().get(at) {
        Some(byte) if byte.is_ascii() => char::from(*byte),
        _ => text.get(at..).and_then(|rest| rest.chars().next()).unwrap_or('\n'),
    }
}

/// The character before `at`, or a line end at the start.
#[inline]
pub(crate) fn char_before(text: &str, at: usize) -> char {
    match text.as_bytes().get(at.wrapping_sub(1)) {
        Some(byte) if byte.is_ascii() => char::from(*byte),
        _ => text.get(..at).and_then(|head| head.chars().next_back()).unwrap_or('\n'),
    }
}

pub(crate) fn is_space(letter: char) -> bool {
    matches!(letter, ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}')
}

/// Whether it belongs to a script that puts no spaces between words.
pub(crate) fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{e00}'..='\u{e7f}' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

/// Steps over one space, if there is one.
#[inline]
pub(crate) fn space_after(text: &str, at: usize) -> usize {
    let next = char_at(text, at);
    if is_space(next) { at + next.len_utf8() } else { at }
}

/// Steps back over one space, if there is one.
#[inline]
pub(crate) fn space_before(text: &str, at: usize) -> usize {
    let previous = char_before(text, at);
    if is_space(previous) { at - previous.len_utf8() } else { at }
}

/// The end of the digits that start at `at`.
#[inline]
pub(crate) fn digits_end(text: &str, mut at: usize) -> usize {
    while byte(text, at).is_ascii_digit() {
        at += 1;
    }
    at
}

/// The value and end of the digits at `at`, if there are from one to `most` of them.
#[inline]
pub(crate) fn small_number(text: &str, at: usize, most: usize) -> Option<(u32, usize)> {
    let (mut value, mut end) = (0, at);
    while byte(text, end).is_ascii_digit() {
        if end - at == most {
            return None;
        }
        value = value * 10 + u32::from(byte(text, end) - b'0');
        end += 1;
    }
    (end > at).then_some((value, end))
}

/// The letters that start at `at`; empty if there are none.
pub(crate) fn word_at(text: &str, at: usize) -> Range<usize> {
    let at = text.ceil_char_boundary(at);
    let mut end = at;
    while byte(text, end).is_ascii_alphabetic() && end - at <= LONGEST_WORD {
        end += 1;
    }
    loop {
        let letter = char_at(text, end);
        if !letter.is_alphabetic() || end - at > LONGEST_WORD {
            return at..end;
        }
        end += letter.len_utf8();
    }
}

/// The letters that end at `at`; empty if there are none.
pub(crate) fn word_before(text: &str, at: usize) -> Range<usize> {
    let at = text.floor_char_boundary(at);
    let mut start = at;
    loop {
        let letter = char_before(text, start);
        if !letter.is_alphabetic() || at - start > LONGEST_WORD {
            return start..at;
        }
        start -= letter.len_utf8();
    }
}

/// Whether the cell ends at `at`: a line end, a tab, two spaces or a table's bar follows.
pub(crate) fn ends_cell(text: &str, at: usize) -> bool {
    matches!(char_at(text, space_after(text, at)), '\n' | '\r' | '\t' | ' ' | '|')
}

/// The runs of letters and digits, left to right.
pub(crate) fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = run_end(text, end, false);
        end = run_end(text, start, true);
        (start < end).then_some(start..end)
    })
}

/// The end of the characters from `at` that are letters or digits, or of those that are not.
#[inline(always)]
fn run_end(text: &str, mut at: usize, is_word: bool) -> usize {
    while let Some(byte) = text.as_bytes().get(at) {
        if byte.is_ascii() {
            if byte.is_ascii_alphanumeric() != is_word {
                break;
            }
            at += 1;
        } else {
            let letter = char_at(text, at);
            if letter.is_alphanumeric() != is_word {
                break;
            }
            at += letter.len_utf8();
        }
    }
    at
}

/// A text as a message quotes it.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("`{}…`", &text[..cut]),
        None => format!("`{text}`"),
    }
}
