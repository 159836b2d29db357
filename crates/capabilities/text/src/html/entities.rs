//! Character references, and the tidying of values that markup holds.

use std::borrow::Cow;

use html5gum::{Token, Tokenizer};
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// No character reference is longer.
const LONGEST: usize = 34;

/// What the reference at the start of `text` stands for, and its length.
pub(super) fn reference(text: &str) -> Option<(Cow<'static, str>, usize)> {
    let name =
        text.bytes().skip(1).take(LONGEST).take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#');
    let name_end = 1 + name.count();
    let written = &text[..name_end + usize::from(text.as_bytes().get(name_end) == Some(&b';'))];
    let decoded = match written {
        "&" => return None,
        "&amp;" => "&".into(),
        "&nbsp;" => "\u{a0}".into(),
        "&quot;" => "\"".into(),
        "&lt;" => "<".into(),
        "&gt;" => ">".into(),
        _ => Tokenizer::new(written).find_map(|token| match token {
            Ok(Token::String(decoded)) => Some(Cow::Owned(String::from_utf8_lossy(&decoded).into_owned())),
            _ => None,
        })?,
    };
    (decoded != written).then_some((decoded, written.len()))
}

/// An attribute's value. A name without its semicolon stays, as the `&copy` in a URL must.
pub(super) fn decode(text: &str) -> Cow<'_, str> {
    if !text.contains('&') {
        return text.into();
    }
    let mut decoded = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = rest.find('&') {
        decoded.push_str(&rest[..at]);
        rest = &rest[at..];
        let is_whole =
            |(_, length): &(Cow<str>, usize)| rest[..*length].ends_with(';') || rest.starts_with("&#");
        let (meant, length) = reference(rest).filter(is_whole).unwrap_or(("&".into(), 1));
        decoded.push_str(&meant);
        rest = &rest[length..];
    }
    (decoded + rest).into()
}

/// Whether a browser draws nothing for it.
pub(super) fn is_invisible(letter: char) -> bool {
    crate::normalise::is_invisible(letter) || letter.is_control() && !letter.is_whitespace()
}

/// A value as a person would read it. Sites escape text twice and leave tags in it; a block becomes a line.
pub(super) fn tidy(text: &str) -> Box<str> {
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'&' && byte != b'<');
    if is_plain && !text.contains("  ") {
        return text.trim().into();
    }
    let once = decode(text);
    let untagged = without_tags(&once);
    let mut tidied = String::with_capacity(text.len());
    let mut gap = None;
    for letter in decode(&untagged).chars().filter(|letter| !is_invisible(*letter)) {
        if letter == '\n' || (letter.is_whitespace() && gap.is_none()) {
            gap = Some(if letter == '\n' { '\n' } else { ' ' });
        } else if !letter.is_whitespace() {
            tidied.extend(gap.take().filter(|_| !tidied.is_empty()));
            tidied.push(letter);
        }
    }
    if is_nfc(&tidied) { tidied.into() } else { tidied.nfc().collect::<String>().into() }
}

fn without_tags(text: &str) -> String {
    let mut pieces = text.split('<');
    let mut plain = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let name = piece.trim_start_matches('/').split([' ', '/', '>', '\n']).next().unwrap_or_default();
        let is_block =
            matches!(name, "p" | "br" | "div" | "li" | "ul" | "ol" | "tr" | "h1" | "h2" | "h3" | "h4");
        let is_inline =
            matches!(name, "a" | "b" | "i" | "u" | "em" | "strong" | "span" | "sup" | "sub" | "img" | "font");
        match piece.split_once('>').filter(|_| is_block || is_inline) {
            Some((_, after)) => plain.extend([if is_block { "\n" } else { "" }, after]),
            None => plain.extend(["<", piece]),
        }
    }
    plain
}
