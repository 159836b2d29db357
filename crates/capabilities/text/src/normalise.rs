//! Line ends, odd spaces and accents in one form, so that later stages meet only that form.

use std::borrow::Cow;

use fieldwright_core::Span;
use fieldwright_core::document::OffsetMap;
use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

const ESCAPE: u8 = 0x1b;

/// The normal form of `source` with the way back to it; none if `source` is in that form.
pub fn normalise(source: &str) -> Option<(String, OffsetMap)> {
    if source.is_ascii() && memchr::memchr3(b'\r', 0, ESCAPE, source.as_bytes()).is_none() {
        return None;
    }
    let bytes = source.as_bytes();
    let (mut text, mut map) = (String::new(), OffsetMap::default());
    let (mut copied, mut at) = (0, 0);
    while let Some(skip) = bytes[at..].iter().position(|byte| matches!(*byte, b'\r' | 0 | ESCAPE | 0x80..)) {
        at += skip;
        let Some(letter) = source[at..].chars().next() else { break };
        let (mut start, mut end) = (at, at + letter.len_utf8());
        let replacement: Cow<str> = match letter {
            '\r' if bytes.get(end) == Some(&b'\n') => "".into(),
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => "\n".into(),
            '\u{1b}' if let Some(length) = colour_code(&bytes[end..]) => {
                end += length;
                "".into()
            }
            _ if is_invisible(letter) => "".into(),
            _ if letter.is_whitespace() => " ".into(),
            _ if may_compose(letter) => {
                start -= source[copied..at].chars().next_back().map_or(0, char::len_utf8);
                end += source[end..]
                    .chars()
                    .take_while(|next| may_compose(*next))
                    .map(char::len_utf8)
                    .sum::<usize>();
                source[start..end].nfc().collect::<String>().into()
            }
            _ => source[start..end].into(),
        };
        if replacement != source[start..end] {
            text.reserve(if copied == 0 { source.len() } else { 0 });
            push(&mut text, &mut map, &source[copied..start], Span::new(copied, start));
            push(&mut text, &mut map, &replacement, Span::new(start, end));
            copied = end;
        }
        at = end;
    }
    (copied > 0).then(|| {
        push(&mut text, &mut map, &source[copied..], Span::new(copied, source.len()));
        (text, map)
    })
}

/// The normal form of a text that needs no way back.
pub(crate) fn normal(source: &str) -> Cow<'_, str> {
    normalise(source).map_or(source.into(), |(text, _)| text.into())
}

fn push(text: &mut String, map: &mut OffsetMap, piece: &str, original: Span) {
    if !piece.is_empty() {
        map.push(Span::new(text.len(), text.len() + piece.len()), original);
        text.push_str(piece);
    }
}

/// The length of what follows the escape where a terminal's output sets a colour or clears its line: `[1;32m`.
fn colour_code(rest: &[u8]) -> Option<usize> {
    let end = rest.strip_prefix(b"[")?.iter().position(|byte| !matches!(byte, b'0'..=b'9' | b';'))? + 1;
    matches!(rest[end], b'm' | b'K').then_some(end + 1)
}

/// Soft hyphens, zero-width spaces and direction marks. Joiners stay: they change spelling and emoji.
pub(crate) fn is_invisible(letter: char) -> bool {
    matches!(letter, '\0' | '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

fn may_compose(letter: char) -> bool {
    letter >= '\u{300}'
        && (is_combining_mark(letter) || is_nfc_quick(std::iter::once(letter)) != IsNormalized::Yes)
}
