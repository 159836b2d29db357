//! Finds where a code ends.

use crate::prelude::*;

const SHORTEST_CODE_OF_LETTERS: usize = 6;

/// Whether a word can be the series before a code's digits: `FT` in `FT 2026/9`.
pub fn is_series(word: &str) -> bool {
    (1..=4).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// Whether a word with no digit is spelt as only a code is: "QXTPLM", "ada.quill".
pub fn is_code_of_letters(text: &str) -> bool {
    let is_marked = |letter: char| letter.is_ascii_uppercase() || "-_.".contains(letter);
    let is_spelt = text.chars().all(|it| it.is_ascii_lowercase() || is_marked(it)) && !text.ends_with("..");
    is_spelt && text.len() >= SHORTEST_CODE_OF_LETTERS && text[1..text.len() - 1].contains(is_marked)
}

/// Whether all of `text` is one code, and no phrase, path or date.
pub fn is_all_code(reader: &Reader, text: &str) -> bool {
    code_at(reader, text) == Some(0..text.len())
}

fn is_group(chunk: &str) -> bool {
    has_digit(chunk) && chunk.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-/".contains(&byte))
}

/// The code that opens `text`: `INV-204`, `CS 67832`, `2024/117`.
pub fn code_at(reader: &Reader, text: &str) -> Option<Range<usize>> {
    let start =
        text.len() - text.trim_start_matches(|letter: char| !letter.is_alphanumeric() || letter == 'º').len();
    let chunks: Vec<&str> = text[start..].split(' ').take(7).collect();
    let is_part = |chunk: &&str| is_group(chunk) || is_series(chunk);
    // "DE 123 456 B" fills the text.
    let fills_text = (2..7).contains(&chunks.len()) && chunks.iter().all(is_part) && has_digit(text);
    // "VW53 UJT".
    let is_mixed = |first: &str| chunks.len() == 2 && first.len() <= "VW53".len() && has_letter(first);
    let is_whole = |first, last: &str| {
        fills_text && (is_group(last) || last.len() == 1 || is_series(first) || is_mixed(first))
    };
    let figures = chunks.iter().take_while(|it| is_all_digits(it)).count();
    let count = match chunks[..] {
        [first, .., last] if is_whole(first, last) => chunks.len(),
        // "732 829 320 00074 at the registry".
        [first, second, ..] if figures > 2 && first.len() > 2 && first.len() == second.len() => figures,
        [first, second, ..] if is_series(first) && is_group(second) => 2,
        [first, ..] if has_digit(first) => 1,
        _ => return None,
    };
    let length = chunks[..count].iter().map(|chunk| chunk.len() + 1).sum::<usize>() - 1;
    let code = text[start..start + length].trim_end_matches(|letter: char| !letter.is_alphanumeric());
    // Markup in a text file is no part of a code, and leaves its extent in doubt.
    if code.contains(['<', '>']) {
        return None;
    }
    // A date, a time, a rate or a price after the label is some other value.
    let has_symbol = |token: &Token| !text[token.range.clone()].starts_with(char::is_alphanumeric);
    let is_other = |token: &Token| match &token.kind {
        _ if token.has_cents() && code.contains(',') && code.contains('.') => true,
        TokenKind::Number { mark, value, .. } => mark.is_some() && (value.scale() > 0 || has_symbol(token)),
        TokenKind::Date(Reading::Invalid(_)) => false,
        TokenKind::Date(_) if is_all_digits(code) => token.range.len() > code.len(),
        TokenKind::Date(_) => token.range.len() >= code.len() || token.range.start > start || count > 1,
        _ => true,
    };
    match reader.scan(text).iter().find(|token| token.range.start < start + code.len() && is_other(token)) {
        Some(token) if token.range.start <= start => None,
        Some(token) if text[..token.range.start].ends_with(' ') => {
            // "F-118 DU 12/03/2026".
            let own = &text[start..token.range.start - 1];
            let own =
                own.rsplit_once(' ').filter(|it| it.1.len() > 1 && !has_digit(it.1)).map_or(own, |it| it.0);
            has_digit(own).then_some(start..start + own.len())
        }
        _ => Some(start..start + code.len()),
    }
}
