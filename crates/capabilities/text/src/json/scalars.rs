//! Keys and values that have no quotes.

use fieldwright_core::document::{Node, NodeValue};

use super::head;
use super::parser::{Open, Parser, comment_length, node};
use super::strings::{Quote, starts_key};
use crate::normalise::normal;

impl Parser<'_> {
    /// Always moves on.
    pub(super) fn key(&mut self) -> Box<str> {
        if self.rest().starts_with("u'") {
            self.at += 1;
        }
        if let Some(quote) = Quote::at(self.rest()) {
            self.has_quoted_key = true;
            return self.quoted_key(quote);
        }
        self.repair("read a key without quotes");
        let rest = self.rest();
        let end = rest.char_indices().skip(1).find(|(_, letter)| ":=,{}[]\"\n：".contains(*letter));
        let key = &rest[..end.map_or(rest.len(), |(end, _)| end)];
        self.at += key.len();
        if self.rest().strip_prefix('"').is_some_and(|after| after.trim_start().starts_with(':')) {
            self.at += 1;
        }
        normal(key.trim_end().trim_end_matches('\'')).into()
    }

    /// Always moves on.
    pub(super) fn scalar(&mut self) -> Node {
        if let Some(quote) = Quote::at(self.rest()) {
            return self.string(quote);
        }
        if let Some(wrapped) = self.wrapped() {
            return wrapped;
        }
        let start = self.at;
        let word = self.rest()[..self.bare_length()].trim_end();
        self.at += word.len().max(self.rest().chars().next().map_or(0, char::len_utf8));
        let is = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
        let value = match word {
            _ if is(&["true", "false"]) => NodeValue::Bool(is(&["true"])),
            _ if is(&["null"]) || matches!(word, "None" | "undefined" | "nil" | "NaN") => NodeValue::Null,
            _ if self.rest().trim_start().is_empty() => return self.cut_off(start),
            _ if is_number(word) => NodeValue::Number(word.into()),
            _ => {
                self.repair("read a value that JSON does not allow without quotes");
                let word = if word.matches('"').count() == 1 { word.trim_end_matches('"') } else { word };
                loose_number(word).map_or_else(|| NodeValue::Text(normal(word).into()), NodeValue::Number)
            }
        };
        if matches!(value, NodeValue::Bool(_) | NodeValue::Null) && !matches!(word, "true" | "false" | "null")
        {
            self.repair("read another language's word for true, false or null");
        }
        node(value, start..self.at)
    }

    /// `ObjectId("…")`, `Decimal('1.5')` and `u'…'` stand for their string.
    fn wrapped(&mut self) -> Option<Node> {
        let rest = self.rest();
        let after = rest.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let (name, is_call) = (&rest[..rest.len() - after.len()], after.starts_with('('));
        let inside = if is_call { &after[1..] } else { after };
        let quote = Quote::at(inside).filter(|_| (is_call && !name.is_empty()) || name == "u")?;
        self.repair("ignored the name around a string");
        self.at = self.source.len() - inside.len();
        self.open.extend(is_call.then_some(Open::Tuple));
        let value = self.string(quote);
        if is_call {
            self.open.pop();
            self.eat(")");
        }
        Some(value)
    }

    fn bare_length(&self) -> usize {
        let rest = self.rest();
        let inside = self.open.last().copied();
        let mut depth = 0u32;
        for (at, byte) in rest.bytes().enumerate() {
            let after = || head(&rest[at + 1..]);
            let is_literal = || {
                is_number(&rest[..at.min(rest.floor_char_boundary(40))])
                    || matches!(&rest[..at], "true" | "false" | "null")
            };
            let ends = match byte {
                b'\n' | b'\r' => {
                    let next = after().trim_start();
                    let goes_on = inside == Some(Open::Object)
                        && next.starts_with(char::is_alphabetic)
                        && !starts_key(next);
                    !goes_on || is_literal()
                }
                b'(' | b'[' | b'{' => {
                    depth += 1;
                    false
                }
                b')' | b']' | b'}' if depth > 0 => {
                    depth -= 1;
                    false
                }
                b']' | b'}' => true,
                b')' => inside == Some(Open::Tuple),
                // In an object only a key can follow, so `1,250.00` and `Leeds, UK` are one value each.
                b',' if inside == Some(Open::Object) => {
                    let next = after().trim_start_matches([' ', '\t']);
                    !next.starts_with(char::is_alphanumeric)
                        || starts_key(next)
                        || (next.starts_with(char::is_alphabetic) && is_literal())
                }
                b',' => depth == 0,
                b';' => starts_key(after().trim_start()) || after().trim_start().starts_with('}'),
                b'\\' => after().starts_with(['n', 'r']) && is_literal(),
                b'`' => rest[at..].starts_with("```"),
                b'/' => {
                    comment_length(head(&rest[at..])).is_some() && (is_literal() || after().starts_with('*'))
                }
                b'"' => at > 0 && starts_key(&rest[at..]),
                b' ' | b'\t' => {
                    comment_length(after()).is_some()
                        || (is_literal()
                            && (inside != Some(Open::Object)
                                && after().starts_with(|next: char| {
                                    next.is_ascii_digit() || "\"{[".contains(next)
                                })
                                || starts_key(after())))
                }
                _ => false,
            };
            if ends {
                return at;
            }
        }
        rest.len()
    }
}

/// Whether JSON's grammar allows it.
pub(crate) fn is_number(word: &str) -> bool {
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    digits(whole)
        && (whole == "0" || !whole.starts_with('0'))
        && digits(fraction)
        && digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent))
}

/// `.5`, `2.`, `1_000` and `NumberInt(2)` as JSON numbers.
fn loose_number(word: &str) -> Option<Box<str>> {
    let call = word.strip_prefix("Number").and_then(|call| call.strip_suffix(')')?.split_once('('));
    let word = call.map_or(word, |(_, argument)| argument);
    let (sign, digits) = word.strip_prefix('-').map_or(("", word), |digits| ("-", digits));
    let zero = if digits.starts_with('.') && digits.len() > 1 { "0" } else { "" };
    let number = format!("{sign}{zero}{}", digits.strip_suffix('.').unwrap_or(digits).replace('_', ""));
    (is_number(&number) && !digits.starts_with('_')).then(|| number.into())
}
