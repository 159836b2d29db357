//! Small questions about a piece of text.

use std::ops::Range;

/// Whether a letter is one of 0 to 9.
#[inline]
pub fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

/// Whether a text holds one of 0 to 9.
#[inline]
pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether a text holds nothing but 0 to 9.
#[inline]
pub fn is_all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// How many of 0 to 9 a text holds.
#[inline]
pub fn count_digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

/// How many letters of any script a text holds.
#[inline]
pub fn count_letters(text: &str) -> usize {
    text.chars().filter(|letter| letter.is_alphabetic()).count()
}

/// Whether a text holds a letter.
#[inline]
pub fn has_letter(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// Whether a text holds a letter or a digit, and not only marks.
#[inline]
pub fn has_word(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

/// Whether a text starts in upper case.
#[inline]
pub fn opens_upper(text: &str) -> bool {
    text.starts_with(char::is_uppercase)
}

/// Whether a text starts in lower case.
#[inline]
pub fn opens_lower(text: &str) -> bool {
    text.starts_with(char::is_lowercase)
}

/// Whether no letter of a text is in lower case.
#[inline]
pub fn in_capitals(text: &str) -> bool {
    !text.contains(char::is_lowercase)
}

/// What stands before a text's first space.
pub fn first_word(text: &str) -> &str {
    text.split(' ').next().unwrap_or_default()
}

/// What stands after a text's last space.
pub fn last_word(text: &str) -> &str {
    text.rsplit(' ').next().unwrap_or_default()
}

/// Into how many parts its spaces divide a text.
pub fn count_words(text: &str) -> usize {
    text.split(' ').count()
}

/// How many words start in lower case, as few of a name or a label do.
pub fn count_small_words(text: &str) -> usize {
    text.split(' ').filter(|word| opens_lower(word)).count()
}

/// The start of a text, cut between letters.
#[inline]
pub fn first_bytes(text: &str, most: usize) -> &str {
    &text[..text.floor_char_boundary(most)]
}

/// The end of a text, cut between letters.
#[inline]
pub fn last_bytes(text: &str, most: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(most))..]
}

/// A text with one space for each run of white space, and none at its ends.
pub fn closed_up(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether a mark is a hyphen, a dash or a minus sign.
#[inline]
pub fn is_dash(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// Whether a text is a dash or two, which stand for a figure or a value that there is not. More make a rule.
pub fn is_nil_dash(text: &str) -> bool {
    (1..=2).contains(&text.chars().take(3).count()) && text.chars().all(is_dash)
}

/// Whether a text ends in a decimal mark and two digits.
pub fn ends_in_cents(text: &str) -> bool {
    matches!(text.as_bytes(), [.., b'.' | b',', b'0'..=b'9', b'0'..=b'9'])
}

/// The counter that opens an item of a list, without its marks, and what follows it: "1. ", "11a. ", "(b) ", "c) ".
pub fn split_counter(text: &str) -> Option<(&str, &str)> {
    let end = text.bytes().take("(100a) ".len()).position(|it| matches!(it, b' ' | b'\t'))?;
    let mark = &text[..end];
    let counter = mark.strip_prefix('(').unwrap_or(mark).strip_suffix(['.', ')'])?;
    let is_counter = match counter.trim_start_matches(is_digit).as_bytes() {
        [] => !counter.is_empty(),
        // "A. Quill" opens with an initial.
        [letter] => letter.is_ascii_lowercase() || mark.ends_with(')') && letter.is_ascii_uppercase(),
        numeral => numeral.iter().all(|it| b"ivx".contains(it)),
    };
    is_counter.then(|| (counter, &text[end + 1..]))
}

/// Whether a text is a year from 1900 to 2099.
pub fn is_year(text: &str) -> bool {
    text.len() == 4 && is_all_digits(text) && matches!(&text[..2], "19" | "20")
}

/// Whether a mark parts the values of one line.
pub fn is_divider(letter: char) -> bool {
    matches!(letter, '|' | '•' | '·' | '●')
}

/// Whether a mark with spaces round it parts the pieces of a title or a letterhead.
pub fn is_separator(mark: &str) -> bool {
    mark.strip_prefix(is_divider) == Some("")
        || matches!(mark, "-" | "–" | "−" | "—" | "*" | "::" | "»" | "›")
}

/// Where each separator stands between two spaces, with those spaces.
pub fn separators(text: &str) -> impl Iterator<Item = Range<usize>> {
    let words = text.match_indices(' ').filter_map(|(at, _)| Some(at..at + text[at + 1..].find(' ')? + 2));
    words.filter(|word| is_separator(&text[word.start + 1..word.end - 1]))
}

/// Whether a mark may open an item of a list.
pub fn is_bullet(letter: char) -> bool {
    matches!(letter, '-' | '–' | '*' | '+' | '•' | '●' | '▪' | '◦')
}

pub fn is_currency_sign(letter: char) -> bool {
    matches!(letter, '$' | '¢'..='¥' | '₠'..='₿')
}
