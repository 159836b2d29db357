//! E-mail addresses, URLs and telephone numbers, as they are written.

use std::ops::Range;

use fieldwright_core::Value;

use crate::Found;
use crate::scan::{RawKind, Scanner};
use crate::text::{byte, byte_before, char_at, char_before, digits_end, words};

fn as_written(text: &str, range: Range<usize>) -> Found {
    Found::new(range.clone(), Value::Text(text[range].into()))
}

/// The end of the host name at `at`, if it has a dot and ends in letters.
fn host_end(text: &str, at: usize) -> Option<usize> {
    let is_part = |letter: &char| letter.is_alphanumeric() || matches!(letter, '.' | '-');
    let length: usize = text[at..].chars().take(253).take_while(is_part).map(char::len_utf8).sum();
    let host = text[at..at + length].trim_end_matches(['.', '-']);
    let (_, top) = host.rsplit_once('.')?;
    let is_sound =
        top.len() >= 2 && top.chars().all(char::is_alphabetic) && !host.split('.').any(str::is_empty);
    is_sound.then_some(at + host.len())
}

/// Whether a text is a site's bare name: "tern.org", "tern.co.uk". "Co.Ltd" and "J.Li" are none.
pub fn is_host(text: &str) -> bool {
    let top = text.rsplit('.').next().unwrap_or_default();
    let is_country = top.len() == 2 && !text.contains(char::is_uppercase);
    let is_general = ["com", "org", "net", "info"].iter().any(|it| it.eq_ignore_ascii_case(top));
    (is_country || is_general) && host_end(text, 0) == Some(text.len())
}

pub(super) fn emails(text: &str) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    for at in memchr::memchr_iter(b'@', text.as_bytes()) {
        let is_part =
            |letter: &char| letter.is_alphanumeric() || matches!(letter, '.' | '_' | '%' | '+' | '-' | '\'');
        let length: usize = text[..at].chars().rev().take(64).take_while(is_part).map(char::len_utf8).sum();
        let local = text[at - length..at]
            .rsplit("..")
            .next()
            .unwrap_or_default()
            .trim_start_matches(['.', '\'', '-']);
        let start = at - local.len();
        let is_free =
            found.last().is_none_or(|last| last.range.end <= start) && byte_before(text, start) != b'/';
        if let Some(end) =
            host_end(text, at + 1).filter(|_| !local.is_empty() && !local.ends_with('.') && is_free)
        {
            found.push(as_written(text, start..end));
        }
    }
    found
}

pub(super) fn urls(text: &str) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    for word in words(text) {
        let opens = |name: &str, then: &str| {
            text[word.clone()].eq_ignore_ascii_case(name) && text[word.end..].starts_with(then)
        };
        let is_taken = found.last().is_some_and(|last| word.start < last.range.end);
        let has_scheme = ["http", "https", "ftp"].into_iter().any(|scheme| opens(scheme, "://"));
        let is_bare = || {
            opens("www", ".")
                && byte_before(text, word.start) != b'@'
                && host_end(text, word.end + 1).is_some()
        };
        if is_taken || !((has_scheme && char_at(text, word.end + 3).is_alphanumeric()) || is_bare()) {
            continue;
        }
        let rest = &text[word.start..];
        let mut depth = 0_usize;
        // A bracket that the URL did not open belongs to the sentence.
        let stop = rest.find(|letter: char| match letter {
            '(' | '[' => {
                depth += 1;
                false
            }
            ')' | ']' => depth.checked_sub(1).map(|less| depth = less).is_none(),
            _ => letter.is_whitespace() || matches!(letter, '<' | '>' | '"' | '`' | '|' | '”' | '»'),
        });
        let written = &rest[..stop.unwrap_or(rest.len())];
        // A page shortens the text of a long link.
        if written.ends_with("...") || written.ends_with('…') {
            continue;
        }
        let url = written.trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '*']);
        found.push(as_written(text, word.start..word.start + url.len()));
    }
    found
}

/// From 7 to 15 digits in groups, which are not a date or an amount.
pub(super) fn phones(text: &str) -> Vec<Found> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(offset) = text.as_bytes()[at..].iter().position(u8::is_ascii_digit) {
        let first = at + offset;
        let mut start = first;
        for opener in [b'+', b'('] {
            start -= usize::from(byte_before(text, start) == opener);
        }
        let (mut end, mut digits) = (first, 0);
        let mut group = first;
        while byte(text, group).is_ascii_digit() {
            end = digits_end(text, group);
            digits += end - group;
            let gaps = [") ", ")-", " (", " - ", " / ", ")", "(", " ", "-", ".", "/", "‑"];
            let leads_on =
                |gap: &&str| text[end..].starts_with(gap) && byte(text, end + gap.len()).is_ascii_digit();
            group = gaps
                .into_iter()
                .find(leads_on)
                // Only a country's code stands before an area code in brackets.
                .filter(|gap| (gap.len() < 3 || digits < 7) && (*gap != " (" || digits <= 4))
                .map_or(end, |gap| end + gap.len());
        }
        at = end;
        start += usize::from(byte(text, start) == b'(' && !text[start..end].contains(')'));
        let before = char_before(text, start);
        let is_coded =
            before.is_alphanumeric() || (before == '-' && char_before(text, start - 1).is_alphanumeric());
        let runs_on = char_at(text, end).is_alphabetic()
            || (matches!(byte(text, end), b',' | b':') && byte(text, end + 1).is_ascii_digit());
        if (7..=15).contains(&digits) && !is_coded && !runs_on && !is_other_value(&text[start..end]) {
            found.push(as_written(text, start..end));
        }
    }
    found
}

fn is_other_value(written: &str) -> bool {
    let is_address =
        written.split('.').count() == 4 && written.split('.').all(|part| part.parse::<u8>().is_ok());
    is_address
        || !written.starts_with('+')
            && Scanner::run(written, false, &|_| false).iter().any(|token| match &token.kind {
                RawKind::Date(_) => {
                    token.range.len() == written.len()
                        || written[token.range.clone()].contains(['/', '-']) && token.range.len() == 10
                }
                RawKind::Amount(amount) => {
                    amount.decimal_mark.is_some()
                        && amount.value(false).is_some_and(|value| value.scale() == 2)
                }
                _ => false,
            })
}
