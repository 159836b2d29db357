//! IBANs and GTINs. One that is well formed but fails its check is still found, and marked so.

use fieldwright_core::Value;
use iban::{Iban, ParseBaseIbanError, ParseIbanError};

use crate::Found;
use crate::text::{byte, byte_before, char_at, words};

/// The letters and digits from `at` on, in capitals, each with the offset after it. Single gaps are passed.
pub(super) fn closed_up(text: &str, mut at: usize, most: usize, gaps: &[u8]) -> (String, Vec<usize>) {
    let (mut letters, mut ends) = (String::new(), Vec::new());
    while letters.len() < most {
        at += usize::from(gaps.contains(&byte(text, at)));
        if !byte(text, at).is_ascii_alphanumeric() {
            break;
        }
        letters.push(char::from(byte(text, at).to_ascii_uppercase()));
        at += 1;
        ends.push(at);
    }
    (letters, ends)
}

/// Whether the check digits are right; none if the country has no IBAN of this form.
fn iban_checks(written: &str) -> Option<bool> {
    match written.parse::<Iban>() {
        Ok(_) => Some(true),
        Err(ParseIbanError::InvalidBaseIban { source: ParseBaseIbanError::InvalidChecksum }) => {
            // The library checks the form only once the digits are right, so put them right.
            let rotated = written[4..].chars().chain(written[..2].chars()).chain("00".chars());
            let rest = rotated
                .filter_map(|letter| letter.to_digit(36))
                .fold(0, |rest, value| (rest * if value > 9 { 100 } else { 10 } + value) % 97);
            format!("{}{:02}{}", &written[..2], 98 - rest, &written[4..]).parse::<Iban>().ok().map(|_| false)
        }
        Err(_) => None,
    }
}

pub(super) fn ibans(text: &str) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    for word in words(text) {
        let start = word.start + if text[word.clone()].starts_with("IBAN") { 4 } else { 0 };
        let digits = start + 2 + usize::from(byte(text, start + 2) == b' ');
        let opens = (0..2).all(|step| {
            byte(text, start + step).is_ascii_alphabetic() && byte(text, digits + step).is_ascii_digit()
        });
        if !opens || start >= word.end || found.last().is_some_and(|last| start < last.range.end) {
            continue;
        }
        let (letters, ends) = closed_up(text, start, 34, b" -");
        let mut lengths =
            (15..=letters.len()).filter(|length| !char_at(text, ends[length - 1]).is_alphanumeric());
        found.extend(lengths.find_map(|length| {
            let checksum = Some(iban_checks(&letters[..length])?);
            Some(Found {
                range: start..ends[length - 1],
                reading: Value::Text(letters[..length].into()).into(),
                checksum,
            })
        }));
    }
    found
}

pub(super) fn gtins(text: &str) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    for word in words(text).filter(|word| byte(text, word.start).is_ascii_digit()) {
        let is_tail = matches!(byte_before(text, word.start), b'.' | b',' | b'-' | b'+')
            && byte_before(text, word.start - 1).is_ascii_digit();
        if is_tail
            || byte_before(text, word.start) == b'+'
            || found.last().is_some_and(|last| word.start < last.range.end)
        {
            continue;
        }
        let (digits, ends) = closed_up(text, word.start, 14, b" -");
        let candidate = |length: usize| {
            let (digits, end) = (digits.get(..length)?, ends[length - 1]);
            let runs_on = char_at(text, end).is_alphanumeric()
                || (matches!(byte(text, end), b'.' | b',' | b'-') && byte(text, end + 1).is_ascii_digit());
            let weighted = digits.chars().rev().zip([1, 3].into_iter().cycle());
            let holds =
                weighted.map(|(digit, weight)| Some(digit.to_digit(10)? * weight)).sum::<Option<u32>>()? % 10
                    == 0;
            // Digits in groups are a GTIN only if the check says so.
            let is_sure = end == word.end || (holds && length > 8 && word.len() <= 3);
            (!runs_on && is_sure).then(|| Found {
                range: word.start..end,
                reading: Value::Text(digits.into()).into(),
                checksum: Some(holds),
            })
        };
        found.extend([14, 13, 12, 8].into_iter().find_map(candidate));
    }
    found
}
