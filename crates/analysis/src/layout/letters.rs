//! Small questions about a piece of text.

pub fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

pub fn is_all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn count_digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

pub fn count_letters(text: &str) -> usize {
    text.chars().filter(|letter| letter.is_alphabetic()).count()
}

/// How many words start in lower case, as few of a name or a label do.
pub fn count_small_words(text: &str) -> usize {
    text.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count()
}

pub fn first_bytes(text: &str, most: usize) -> &str {
    &text[..text.floor_char_boundary(most)]
}

pub fn last_bytes(text: &str, most: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(most))..]
}

/// The few words before a colon with which a text opens: the "Due date" of "Due date: 4 May", but no "http".
pub fn label_before_colon(text: &str) -> Option<&str> {
    const LONGEST: usize = 48;
    const MOST_WORDS: usize = 5;
    let (label, rest) = text.split_at(first_bytes(text, LONGEST).find(':')?);
    let is_short = label.contains(char::is_alphabetic) && label.split(' ').count() <= MOST_WORDS;
    (is_short && (rest.len() == 1 || rest[1..].starts_with([' ', '*', '\t']))).then_some(label)
}
