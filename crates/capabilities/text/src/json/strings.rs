//! Strings whose quotes may be of another kind, unescaped or missing.

use std::borrow::Cow;

use fieldwright_core::document::{Node, NodeValue};
use unicode_normalization::UnicodeNormalization;

use super::head;
use super::parser::{Open, Parser, comment_length, node};

/// A way of quoting.
#[derive(Clone, Copy)]
pub(super) struct Quote {
    open: &'static str,
    closers: &'static [&'static str],
}

const QUOTES: [Quote; 11] = [
    Quote { open: "\"\"\"", closers: &["\"\"\""] },
    Quote { open: "\"", closers: &["\""] },
    Quote { open: "'''", closers: &["'''"] },
    Quote { open: "'", closers: &["'"] },
    Quote { open: "```", closers: &["```"] },
    Quote { open: "`", closers: &["`", "´"] },
    Quote { open: "\\\"", closers: &["\\\""] },
    Quote { open: "&quot;", closers: &["&quot;"] },
    Quote { open: "“", closers: &["”", "“", "\""] },
    Quote { open: "”", closers: &["”", "\""] },
    Quote { open: "‘", closers: &["’", "'"] },
];

impl Quote {
    pub fn at(text: &str) -> Option<Quote> {
        if text.strip_prefix("\"\"").is_some_and(|inside| inside.starts_with(char::is_alphanumeric)) {
            return Some(Quote { open: "\"\"", closers: &["\"\"", "\""] });
        }
        if text.strip_prefix("''").is_some_and(|inside| inside.starts_with(char::is_alphanumeric)) {
            return Some(Quote { open: "''", closers: &["''"] });
        }
        QUOTES.into_iter().find(|quote| text.starts_with(quote.open))
    }

    /// The length of the closing quote that `text` starts with.
    fn closes(self, text: &[u8]) -> Option<usize> {
        self.closers.iter().find(|closer| text.starts_with(closer.as_bytes())).map(|closer| closer.len())
    }

    /// The start and length of the first closing quote that is not escaped.
    fn find(self, text: &str, mut at: usize) -> Option<(usize, usize)> {
        let bytes = text.as_bytes();
        while at < bytes.len() {
            if self.open == "\"" {
                at += memchr::memchr2(b'"', b'\\', &bytes[at..])?;
            }
            if let Some(length) = self.closes(&bytes[at..]) {
                return Some((at, length));
            }
            at += if bytes[at] == b'\\' { 2 } else { 1 };
        }
        None
    }
}

/// Whether a key and its colon start here.
pub(super) fn starts_key(text: &str) -> bool {
    let text = head(if text.starts_with("u'") { &text[1..] } else { text });
    let after = match Quote::at(text) {
        Some(quote) => match quote.find(text, quote.open.len()) {
            Some((end, length)) if !text[..end].contains('\n') => &text[end + length..],
            _ => return false,
        },
        None => {
            let after =
                text.trim_start_matches(|letter: char| letter.is_alphanumeric() || "_$@-. ".contains(letter));
            let key = &text[..text.len() - after.len()];
            if key.trim().is_empty()
                || key.split(' ').count() > 4
                || after.starts_with("://")
                || (key.ends_with(|last: char| last.is_ascii_digit()) && key.contains(' '))
            {
                return false;
            }
            after.strip_prefix(['"', '\'']).unwrap_or(after)
        }
    };
    let after = after.trim_start();
    after.starts_with([':', '：']) || after.starts_with("=>")
}

impl Parser<'_> {
    pub(super) fn quoted_key(&mut self, quote: Quote) -> Box<str> {
        self.open_quote(quote);
        let rest = if quote.open == "\"" { self.rest() } else { head(self.rest()) };
        let (mut end, mut length) = quote.find(rest, 0).unwrap_or((rest.len(), 0));
        if !rest[end + length..].trim_start().starts_with(':')
            && let Some(colon) = rest[..end].find(':')
        {
            self.repair("added a missing quote");
            (end, length) = (colon, 0);
        }
        self.at += end + length;
        unescape(if length == 0 { rest[..end].trim_end_matches('\'') } else { &rest[..end] }, quote).into()
    }

    pub(super) fn string(&mut self, quote: Quote) -> Node {
        let start = self.at + quote.open.len();
        let (mut text, mut quote) = (String::new(), quote);
        loop {
            self.open_quote(quote);
            let rest = self.rest();
            let Some((end, length)) = self.string_end(quote) else { return self.cut_off(start) };
            let piece = unescape(&rest[..end], quote);
            if text.is_empty() {
                text = piece.into_owned()
            } else {
                text.push_str(&piece)
            }
            let end = self.at + end;
            self.at = end + length;
            let Some((next, next_quote)) = joined(self.rest()) else {
                return node(NodeValue::Text(text.into()), start..end);
            };
            self.repair("joined two strings");
            (self.at, quote) = (self.source.len() - next.len(), next_quote);
        }
    }

    fn open_quote(&mut self, quote: Quote) {
        if quote.open != "\"" {
            self.repair("read other quotes as double quotes");
        }
        self.at += quote.open.len();
    }

    /// Where the string's text ends and how long its closing quote is; none if it is cut off.
    fn string_end(&mut self, quote: Quote) -> Option<(usize, usize)> {
        let rest = self.rest();
        let (mut from, mut inner, mut braces, mut last) = (0, 0, 0, None);
        while let Some((at, length)) = quote.find(rest, from) {
            let before = rest[..at].trim_end();
            let lacks_quote = || {
                let is_apart = before.ends_with(',') || rest[before.len()..at].contains('\n');
                let is_item = || {
                    let next = head(&rest[at..]);
                    let closing = quote
                        .find(next, length)
                        .filter(|_| inner == 0 && self.open.last() == Some(&Open::List));
                    closing.is_some_and(|(end, length)| {
                        next[end + length..].trim_start().starts_with([',', ']'])
                    })
                };
                is_apart && (starts_key(&rest[at..]) || is_item())
            };
            braces += unclosed(&rest[from..at]);
            if self.ends_string(
                &rest[at + length..],
                inner % 2 == 0 && !(before.ends_with('=') && rest[at + length..].starts_with('/')),
                inner > 0 && braces > 0,
            ) {
                if inner > 0 {
                    self.repair("kept quotes inside a string");
                }
                if rest[..at].contains('\n') && quote.open == "\"" {
                    self.repair("kept a line break inside a string");
                }
                return Some((at, length));
            }
            if braces <= 0 && lacks_quote() {
                self.repair("added a missing quote");
                return Some((before.strip_suffix(',').unwrap_or(before).len(), 0));
            }
            (from, inner, last) = (at + length, inner + 1, Some((at, length)));
        }
        // With no closing quote, only brackets that close the JSON itself show that nothing was lost.
        let whole =
            rest[..rest.find("\n```").unwrap_or(rest.len())].trim_end().trim_end_matches('`').trim_end();
        let text = whole.trim_end_matches(|letter: char| letter.is_whitespace() || "}]".contains(letter));
        if !whole.ends_with(['}', ']']) || unclosed(whole) + (self.open.len() as i64) > 0 {
            return None;
        }
        self.repair("added a missing quote");
        let is_whole = unclosed(text) == 0;
        last.filter(|_| inner % 2 == 1)
            .or(is_whole.then(|| (text.trim_end_matches(['"', '\'', '”']).len(), 0)))
    }

    /// Whether what follows a quote shows that it closes the string.
    fn ends_string(&self, after: &str, is_paired: bool, is_in_braces: bool) -> bool {
        let next = after.trim_start();
        let inside = self.open.last().copied();
        let starts_item =
            |text: &str| inside != Some(Open::Object) && text.starts_with(['"', '\'', '{', '[']);
        let is_structure =
            |text: &str| text.is_empty() || text.starts_with([',', '}', ']', '`', '/', '{', '"']);
        match next.as_bytes().first() {
            None => is_paired,
            Some(b',' | b';') if is_paired && !is_in_braces => true,
            Some(b',') => {
                let following = next[1..].trim_start();
                let is_key = Quote::at(following).is_some() && starts_key(following);
                !is_in_braces && (is_key || following.starts_with(['}', ']']) || starts_item(following))
            }
            Some(b'}' | b']') => {
                let following = next[1..].trim_start_matches([' ', '\t']);
                let is_last = following.starts_with(['\n', '\r']) || (self.open.len() == 1 && is_paired);
                (is_structure(following.trim_start()) || is_last)
                    && !(is_in_braces && following.starts_with(['"', ',']))
            }
            Some(b')') => inside == Some(Open::Tuple),
            // A remark in brackets, after the value.
            Some(b'(') => {
                let following =
                    head(next).split_once(')').map_or("", |(_, following)| following.trim_start());
                is_paired && inside == Some(Open::Object) && following.starts_with([',', '}'])
            }
            _ if !is_paired => false,
            _ => {
                let is_apart = next.len() < after.len();
                comment_length(head(next)).is_some()
                    || (is_apart && next.starts_with('#'))
                    || next.starts_with("```")
                    || next.starts_with('，')
                    || next.starts_with("\\n")
                    || joined(next).is_some()
                    || (starts_key(next)
                        && (Quote::at(next).is_some() || after[..after.len() - next.len()].contains('\n')))
                    || (is_apart && starts_item(next))
            }
        }
    }
}

/// The string after a `+`.
fn joined(text: &str) -> Option<(&str, Quote)> {
    let next = text.trim_start().strip_prefix('+')?.trim_start();
    Some((next, Quote::at(next)?))
}

/// How many more brackets open than close.
pub(super) fn unclosed(text: &str) -> i64 {
    text.bytes()
        .map(|byte| i64::from(matches!(byte, b'{' | b'[')) - i64::from(matches!(byte, b'}' | b']')))
        .sum()
}

/// Decodes escapes. An unknown one stays as written, as in a Windows path.
fn unescape(raw: &str, quote: Quote) -> Cow<'_, str> {
    if raw.is_ascii() && !raw.contains('\\') && quote.open != "```" {
        return raw.into();
    }
    if quote.open == "```" {
        return raw.split_once('\n').map_or(raw, |(_language, code)| code).trim_end().into();
    }
    let mut text = String::with_capacity(raw.len());
    let mut rest = raw;
    while let Some((plain, escape)) = rest.split_once('\\') {
        text.push_str(plain);
        let (letter, length) = match escape.bytes().next() {
            Some(b'n') => ('\n', 1),
            Some(b't') => ('\t', 1),
            Some(b'r') => ('\r', 1),
            Some(b'b') => ('\u{8}', 1),
            Some(b'f') => ('\u{c}', 1),
            Some(same @ (b'"' | b'\'' | b'\\' | b'/' | b'`' | b'\n')) => (char::from(same), 1),
            _ => unicode_escape(escape).unwrap_or(('\\', 0)),
        };
        text.push(letter);
        rest = &escape[length..];
    }
    text.push_str(rest);
    if text.is_ascii() { text.into() } else { text.nfc().collect::<String>().into() }
}

fn unicode_escape(escape: &str) -> Option<(char, usize)> {
    let unit = |text: &str| {
        let digits = text.strip_prefix('u')?.get(..4).filter(|digits| !digits.starts_with('+'))?;
        u16::from_str_radix(digits, 16).ok()
    };
    let first = unit(escape)?;
    let second = escape[5..].strip_prefix('\\').and_then(unit);
    let letter =
        char::decode_utf16([first].into_iter().chain(second)).next()?.unwrap_or(char::REPLACEMENT_CHARACTER);
    Some((letter, if letter.len_utf16() == 2 { 11 } else { 5 }))
}
