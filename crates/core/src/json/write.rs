//! Streams typed data as compact JSON. The bytes depend on nothing but the data.

use std::borrow::Cow;
use std::fmt::{self, Write};

use sha2::{Digest, Sha256};

use crate::{Json, Value};

/// Text that is only hashed is not kept past this many bytes.
const HASHED_AT_ONCE: usize = 1 << 16;

/// Data with a JSON form.
pub trait ToJson {
    /// Writes it.
    fn write(&self, out: &mut Writer);

    /// Whether an object leaves it out.
    fn is_absent(&self) -> bool {
        false
    }
}

/// The compact JSON of `data`, with members in the order given.
pub fn to_text(data: &dyn ToJson) -> String {
    Writer::run(data, false, None).text
}

/// The compact JSON of `data`, with the members of every object in byte order of their keys.
pub fn to_canonical(data: &dyn ToJson) -> String {
    Writer::run(data, true, None).text
}

/// The SHA-256 of [`to_canonical`], in hexadecimal.
pub fn canonical_hash(data: &dyn ToJson) -> String {
    let Writer { text, hasher, .. } = Writer::run(data, true, Some(Sha256::new()));
    crate::hash::finish(hasher.unwrap_or_default().chain_update(text))
}

static IS_ESCAPED: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = matches!(byte as u8, ..b' ' | b'"' | b'\\');
        byte += 1;
    }
    table
};

/// JSON text in the making.
pub struct Writer {
    text: String,
    sorts_keys: bool,
    /// Has taken what came before `text`.
    hasher: Option<Sha256>,
}

impl Writer {
    fn run(data: &dyn ToJson, sorts_keys: bool, hasher: Option<Sha256>) -> Self {
        // Canonical text is hashed and dropped, so room to spare costs nothing.
        let capacity = if sorts_keys { 4096 } else { 1000 };
        let mut writer = Self { text: String::with_capacity(capacity), sorts_keys, hasher };
        data.write(&mut writer);
        writer
    }

    /// Writes an object of the members that are not absent. Its keys need no escapes.
    pub fn object(&mut self, members: &mut [(&'static str, &dyn ToJson)]) {
        self.members(members, |out, key| out.text.push_str(key));
    }

    /// Writes what [`object`](Self::object) would for `start`, `end`, `line` and `text`, with no sorting.
    pub(crate) fn place(&mut self, [start, end, line]: [u64; 3], text: &str) {
        let (start, end, line) = (("\"start\":", start), ("\"end\":", end), ("\"line\":", line));
        self.text.push('{');
        for (key, number) in if self.sorts_keys { [end, line, start] } else { [start, end, line] } {
            self.text.push_str(key);
            self.whole(number);
            self.text.push(',');
        }
        self.text.push_str("\"text\":");
        self.string(text);
        self.text.push('}');
    }

    /// Writes a string that needs no escapes.
    #[inline]
    pub(crate) fn word(&mut self, word: &str) {
        self.text.push('"');
        self.text.push_str(word);
        self.text.push('"');
    }

    #[inline]
    fn members(&mut self, members: &mut [(&str, &dyn ToJson)], write_key: impl Fn(&mut Self, &str)) {
        let mut present = 0;
        for index in 0..members.len() {
            if !members[index].1.is_absent() {
                members[present] = members[index];
                present += 1;
            }
        }
        let members = &mut members[..present];
        if self.sorts_keys {
            // Most keys differ in their first byte, which is cheaper to compare than the whole.
            members.sort_by(|(a, _), (b, _)| {
                a.as_bytes().first().cmp(&b.as_bytes().first()).then_with(|| a.cmp(b))
            });
        }
        self.text.push('{');
        for (index, (key, value)) in members.iter().enumerate() {
            if index > 0 {
                self.text.push_str(",\"");
            } else {
                self.text.push('"');
            }
            write_key(self, key);
            self.text.push_str("\":");
            value.write(self);
        }
        self.text.push('}');
        if self.text.len() > HASHED_AT_ONCE
            && let Some(hasher) = &mut self.hasher
        {
            hasher.update(&self.text);
            self.text.clear();
        }
    }

    /// Writes an object whose keys are data.
    pub fn map<'a, T: ToJson + 'a>(&mut self, members: impl Iterator<Item = (&'a str, &'a T)>) {
        let mut members: Vec<_> = members.map(|(key, value)| (key, value as &dyn ToJson)).collect();
        self.members(&mut members, Self::unquoted);
    }

    /// Writes an array.
    pub fn array<T: ToJson>(&mut self, items: impl IntoIterator<Item = T>) {
        self.text.push('[');
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text.push(',');
            }
            item.write(self);
        }
        self.text.push(']');
    }

    /// Writes a string, escaping only what JSON demands.
    #[inline]
    pub fn string(&mut self, text: &str) {
        self.text.push('"');
        self.unquoted(text);
        self.text.push('"');
    }

    #[inline]
    fn unquoted(&mut self, text: &str) {
        if text.bytes().fold(false, |any, byte| any | IS_ESCAPED[usize::from(byte)]) {
            self.escaped(text);
        } else {
            self.text.push_str(text);
        }
    }

    #[cold]
    fn escaped(&mut self, mut rest: &str) {
        while let Some(at) = rest.bytes().position(|byte| IS_ESCAPED[usize::from(byte)]) {
            self.text.push_str(&rest[..at]);
            match rest.as_bytes()[at] {
                b'"' => self.text.push_str("\\\""),
                b'\\' => self.text.push_str("\\\\"),
                b'\n' => self.text.push_str("\\n"),
                b'\r' => self.text.push_str("\\r"),
                b'\t' => self.text.push_str("\\t"),
                8 => self.text.push_str("\\b"),
                12 => self.text.push_str("\\f"),
                control => self.literal(format_args!("\\u{control:04x}")),
            }
            rest = &rest[at + 1..];
        }
        self.text.push_str(rest);
    }

    /// Writes text that is JSON already.
    pub fn literal(&mut self, json: impl fmt::Display) {
        // Writing to a `String` cannot fail.
        let _ = write!(self.text, "{json}");
    }

    /// Writes `hundredths` / 100 with no trailing zero, so that a reader's floats print it alike.
    pub fn hundredths(&mut self, hundredths: i64) {
        if hundredths < 0 {
            self.text.push('-');
        }
        let (whole, fraction) = (hundredths.unsigned_abs() / 100, hundredths.unsigned_abs() % 100);
        self.whole(whole);
        if fraction > 0 {
            self.text.push('.');
            self.whole(fraction / 10);
        }
        if fraction % 10 > 0 {
            self.whole(fraction % 10);
        }
    }

    fn whole(&mut self, number: u64) {
        if number >= 100 {
            self.whole(number / 100);
        }
        let digit = |digit: u64| char::from(b'0' | digit as u8 & 15);
        if number >= 10 {
            self.text.push(digit(number / 10 % 10));
        }
        self.text.push(digit(number % 10));
    }

    /// Wraps a function that writes a value, so that it can stand as a member.
    pub fn with(write: impl Fn(&mut Writer)) -> impl ToJson {
        struct With<F>(F);
        impl<F: Fn(&mut Writer)> ToJson for With<F> {
            fn write(&self, out: &mut Writer) {
                self.0(out);
            }
        }
        With(write)
    }
}

macro_rules! to_json {
    ($($kind:ty),+ => |$data:ident, $out:ident| $write:expr) => {$(
        impl ToJson for $kind {
            fn write(&self, $out: &mut Writer) {
                let $data = self;
                $write
            }
        }
    )+};
}

to_json!(str, String, Cow<'_, str>, std::sync::Arc<str> => |text, out| out.string(text));
to_json!(u32 => |number, out| out.whole((*number).into()));
to_json!(u64 => |number, out| out.whole(*number));
to_json!(bool => |truth, out| out.literal(truth));
to_json!(crate::Tier, crate::InputKind => |named, out| out.word(named.name()));

/// The JSON of data that is written many times, in both orders of keys.
#[derive(Clone, Debug, Default)]
pub struct Written([String; 2]);

impl Written {
    /// Writes `data` once for all.
    pub fn of(data: &dyn ToJson) -> Self {
        Self([to_text(data), to_canonical(data)])
    }
}

impl ToJson for Written {
    fn write(&self, out: &mut Writer) {
        out.text.push_str(&self.0[usize::from(out.sorts_keys)]);
    }
}

impl<T: ToJson + ?Sized> ToJson for &T {
    fn write(&self, out: &mut Writer) {
        (**self).write(out);
    }

    fn is_absent(&self) -> bool {
        (**self).is_absent()
    }
}

impl<T: ToJson> ToJson for Option<T> {
    fn write(&self, out: &mut Writer) {
        match self {
            Some(data) => data.write(out),
            None => out.literal("null"),
        }
    }

    fn is_absent(&self) -> bool {
        self.is_none()
    }
}

impl<T: ToJson> ToJson for Vec<T> {
    fn write(&self, out: &mut Writer) {
        out.array(self);
    }
}

impl ToJson for Json {
    fn write(&self, out: &mut Writer) {
        match self {
            Json::Null => out.literal("null"),
            Json::Bool(truth) => truth.write(out),
            Json::Number(digits) => out.literal(digits),
            Json::String(text) => out.string(text),
            Json::Array(items) => out.array(items),
            Json::Object(members) => out.map(members.iter().map(|(key, value)| (key.as_str(), value))),
        }
    }
}

impl ToJson for Value {
    fn write(&self, out: &mut Writer) {
        match self {
            Value::Text(text) => out.string(text),
            Value::Number(number) => out.literal(number),
            Value::List(items) => out.array(items),
            Value::Object(members) => out.map(members.iter().map(|(key, value)| (key.as_str(), value))),
            _ => self.to_json().write(out),
        }
    }
}

/// Compact JSON text.
impl fmt::Display for Json {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&to_text(self))
    }
}
