//! European VAT numbers, with the check digits of the countries that publish theirs.

use fieldwright_core::Value;

use super::accounts::closed_up;
use crate::Found;
use crate::text::{byte, char_at, words};

/// What follows each prefix, the longest first: `9` is a digit, `A` a letter and `X` either.
const FORMS: &[(&str, &[&str])] = &[
    ("AT", &["U99999999"]),
    ("BE", &["9999999999"]),
    ("BG", &["9999999999", "999999999"]),
    ("CH", &["E999999999"]),
    ("CY", &["99999999A"]),
    ("CZ", &["9999999999", "999999999", "99999999"]),
    ("DE", &["999999999"]),
    ("DK", &["99999999"]),
    ("EE", &["999999999"]),
    ("EL", &["999999999"]),
    ("ES", &["A9999999X", "99999999A"]),
    ("EU", &["999999999"]),
    ("FI", &["99999999"]),
    ("FR", &["XX999999999"]),
    ("GB", &["999999999999", "999999999"]),
    ("HR", &["99999999999"]),
    ("HU", &["99999999"]),
    ("IE", &["9999999AA", "9X99999A"]),
    ("IT", &["99999999999"]),
    ("LT", &["999999999999", "999999999"]),
    ("LU", &["99999999"]),
    ("LV", &["99999999999"]),
    ("MT", &["99999999"]),
    ("NL", &["999999999B99"]),
    ("NO", &["999999999MVA"]),
    ("PL", &["9999999999"]),
    ("PT", &["999999999"]),
    ("RO", &["9999999999", "999999999", "99999999", "9999999", "999999"]),
    ("SE", &["999999999901"]),
    ("SI", &["99999999"]),
    ("SK", &["9999999999"]),
    ("XI", &["999999999"]),
];

pub(super) fn numbers(text: &str) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    for word in words(text) {
        let Some((prefix, forms)) = FORMS.iter().find(|(prefix, _)| text[word.clone()].starts_with(prefix))
        else {
            continue;
        };
        if found.last().is_some_and(|last| word.start < last.range.end) {
            continue;
        }
        let (body, ends) = closed_up(text, word.start + 2, 16, b" .-");
        // An IBAN begins alike, and goes on in groups of four.
        let in_fours = word.len() == 4
            && body.len() == 16
            && [9, 14].iter().all(|step| byte(text, word.start + step) == b' ');
        let fits = |form: &&&str| {
            let matches = |(wanted, letter): (u8, u8)| match wanted {
                b'9' => letter.is_ascii_digit(),
                b'A' => letter.is_ascii_alphabetic(),
                _ => wanted == b'X' || wanted == letter,
            };
            body.len() >= form.len()
                && form.bytes().zip(body.bytes()).all(matches)
                && !char_at(text, ends[form.len() - 1]).is_alphanumeric()
        };
        if let Some(form) = forms.iter().find(fits).filter(|_| !in_fours) {
            let body = &body[..form.len()];
            let reading = Value::Text(format!("{prefix}{body}")).into();
            found.push(Found {
                range: word.start..ends[form.len() - 1],
                reading,
                checksum: checks(prefix, body),
            });
        }
    }
    found
}

fn checks(prefix: &str, body: &str) -> Option<bool> {
    let digits: Vec<u64> = body.chars().filter_map(|letter| letter.to_digit(10)).map(u64::from).collect();
    let number = |part: &[u64]| part.iter().fold(0, |sum, digit| sum * 10 + digit);
    let weighted =
        |weights: &[u64]| digits.iter().zip(weights).map(|(digit, weight)| digit * weight).sum::<u64>();
    let last = *digits.last()?;
    Some(match prefix {
        "AT" => (luhn_sum(&digits[..7], false) + 4 + last).is_multiple_of(10),
        "BE" => 97 - number(&digits[..8]) % 97 == number(&digits[8..]),
        "CH" => (weighted(&[5, 4, 3, 2, 7, 6, 5, 4]) + last) % 11 == 0,
        "DE" | "HR" => {
            // ISO 7064, MOD 11,10.
            let step = |product: u64, digit: &u64| ((digit + product + 9) % 10 + 1) * 2 % 11;
            (digits[..digits.len() - 1].iter().fold(10, step) + last) % 10 == 1
        }
        "DK" => weighted(&[2, 7, 6, 5, 4, 3, 2, 1]) % 11 == 0,
        "EE" => weighted(&[3, 7, 1, 3, 7, 1, 3, 7, 1]) % 10 == 0,
        "EL" => weighted(&[256, 128, 64, 32, 16, 8, 4, 2]) % 11 % 10 == last,
        "ES" => return spanish(body.as_bytes(), &digits),
        "FI" => weighted(&[7, 9, 10, 5, 8, 4, 2, 1]) % 11 == 0,
        "FR" if digits.len() == 11 => (12 + 3 * (number(&digits[2..]) % 97)) % 97 == number(&digits[..2]),
        "GB" | "XI" => matches!(weighted(&[8, 7, 6, 5, 4, 3, 2, 10, 1]) % 97, 0 | 42),
        "HU" => weighted(&[9, 7, 3, 1, 9, 7, 3, 1]) % 10 == 0,
        "IT" => luhn_sum(&digits, false).is_multiple_of(10),
        "LU" => number(&digits[..6]) % 89 == number(&digits[6..]),
        // Sole traders have had MOD 97 over "NL…B.." since 2020; companies keep MOD 11.
        "NL" => {
            let whole = (2321 * 10_u64.pow(9) + number(&digits[..9])) * 10_000 + 1100 + number(&digits[9..]);
            weighted(&[9, 8, 7, 6, 5, 4, 3, 2]) % 11 == digits[8] || whole % 97 == 1
        }
        "NO" => weighted(&[3, 2, 7, 6, 5, 4, 3, 2, 1]) % 11 == 0,
        "PL" => weighted(&[6, 5, 7, 2, 3, 4, 5, 6, 7]) % 11 == last,
        "PT" => (11 - weighted(&[9, 8, 7, 6, 5, 4, 3, 2]) % 11) % 11 % 10 == last,
        "SE" => luhn_sum(&digits[..10], false).is_multiple_of(10),
        "SK" => number(&digits) % 11 == 0,
        _ => return None,
    })
}

/// Doubles every other digit from the right, starting with the last or the one before it.
fn luhn_sum(digits: &[u64], doubles_last: bool) -> u64 {
    let value = |(index, digit): (usize, &u64)| {
        if (index % 2 == 0) == doubles_last { digit * 2 % 10 + digit / 5 } else { *digit }
    };
    digits.iter().rev().enumerate().map(value).sum()
}

fn spanish(body: &[u8], digits: &[u64]) -> Option<bool> {
    let number = digits.iter().fold(0, |sum, digit| sum * 10 + digit);
    let personal = |number: u64| b"TRWAGMYFPDXBNJZSQVHLCKE"[(number % 23) as usize] == body[8];
    match body[0] {
        b'0'..=b'9' => Some(personal(number)),
        first @ b'X'..=b'Z' => Some(personal(u64::from(first - b'X') * 10_000_000 + number)),
        b'K'..=b'M' => None,
        _ => {
            let check = ((10 - luhn_sum(&digits[..7], true) % 10) % 10) as usize;
            Some(body[8] == b"0123456789"[check] || body[8] == b"JABCDEFGHI"[check])
        }
    }
}
