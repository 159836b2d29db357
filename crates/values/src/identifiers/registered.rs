//! ISINs (ISO 6166), ISBNs (ISO 2108) and BICs (ISO 9362).

use fieldwright_core::Value;

use super::accounts::{closed_up, gtins};
use crate::Found;
use crate::text::{char_at, words};

fn as_written(text: &str, range: std::ops::Range<usize>, checksum: Option<bool>) -> Found {
    Found { reading: Value::Text(text[range.clone()].into()).into(), range, checksum }
}

fn is_code(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
}

/// Two letters, nine letters or digits, and a Luhn digit over all of them, with each letter as two digits.
pub(super) fn isins(text: &str) -> Vec<Found> {
    let found = words(text).filter_map(|range| {
        let start = range.start + if text[range.clone()].starts_with("ISIN") { "ISIN".len() } else { 0 };
        let word = &text[start..range.end];
        let &[first, second, .., last] = word.as_bytes() else { return None };
        let has_form =
            word.len() == 12 && is_code(word) && first >= b'A' && second >= b'A' && last.is_ascii_digit();
        let digits = || {
            let values = word.chars().rev().filter_map(|letter| letter.to_digit(36));
            values.flat_map(|value| [Some(value % 10), (value > 9).then_some(value / 10)]).flatten()
        };
        let luhn = |(at, digit): (usize, u32)| if at % 2 == 1 { digit * 2 % 10 + digit / 5 } else { digit };
        has_form.then(|| {
            as_written(text, start..range.end, Some(digits().enumerate().map(luhn).sum::<u32>() % 10 == 0))
        })
    });
    found.collect()
}

/// A GTIN that starts with 978 or 979, or ten characters whose weighted sum 11 divides.
pub(super) fn isbns(text: &str) -> Vec<Found> {
    let is_of_book = |found: &Found| {
        found.range.len() >= 13
            && ["978", "979"].iter().any(|start| text[found.range.clone()].starts_with(start))
    };
    let mut found: Vec<Found> = gtins(text)
        .into_iter()
        .filter(is_of_book)
        .map(|it| as_written(text, it.range, it.checksum))
        .collect();
    for word in words(text).filter(|word| !text[..word.start].ends_with('-')) {
        let (letters, ends) = closed_up(text, word.start, 10, b"-");
        let digit = |(letter, weight): (char, u32)| {
            Some(weight * letter.to_digit(10).or((letter == 'X' && weight == 1).then_some(10))?)
        };
        let sum: Option<u32> = letters.chars().zip((1..=10).rev()).map(digit).sum();
        if let (Some(&end), Some(sum)) = (ends.get(9), sum)
            && !char_at(text, end).is_alphanumeric()
            && char_at(text, end) != '-'
        {
            found.push(as_written(text, word.start..end, Some(sum % 11 == 0)));
        }
    }
    found.sort_by_key(|each| each.range.start);
    found.dedup_by(|later, earlier| later.range.start < earlier.range.end);
    found
}

/// Six letters, then two or five letters or digits. Single spaces may part the bank, the country and the rest.
pub(super) fn bics(text: &str) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    for word in words(text).filter(|word| matches!(word.len(), 4 | 6 | 8 | 11)) {
        let (letters, ends) = closed_up(text, word.start, 11, b" ");
        let is_bic = |length: &usize| {
            ends.get(length - 1).is_some_and(|end| {
                let written = &text[word.start..*end];
                let is_whole = !char_at(text, *end).is_alphanumeric() && char_at(text, *end) != ':';
                is_whole
                    && written.split(' ').all(is_code)
                    && letters.bytes().take(6).all(|byte| byte >= b'A')
            })
        };
        // "COBADEFF BIC" is no longer code: only one in groups has its branch apart.
        let lengths = [11, 8].into_iter().filter(|length| word.len() < 8 || *length == word.len());
        let is_free = found.last().is_none_or(|last| last.range.end <= word.start);
        let length = lengths.filter(|_| is_free).find(is_bic);
        found.extend(length.map(|length| as_written(text, word.start..ends[length - 1], None)));
    }
    found
}
