//! A contract file as a tree that remembers where each part stands.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use fieldwright_core::words::nearest;
use fieldwright_core::{Error, ErrorKind, Json};
use rust_decimal::Decimal;

/// The file that a node comes from.
#[derive(Debug, Default)]
pub(crate) struct Origin {
    /// Its name in errors; none for text that the caller passed.
    pub name: Option<String>,
    /// Where the file names in it start from; none if it is not a file.
    pub directory: Option<PathBuf>,
}

impl Origin {
    pub fn of_file(path: &Path) -> Self {
        Self {
            name: Some(path.display().to_string()),
            directory: Some(path.parent().unwrap_or(path).to_owned()),
        }
    }

    pub fn of_builtin(name: &str) -> Self {
        Self { name: Some(name.to_owned()), directory: None }
    }

    pub fn builtin_name(&self) -> Option<&str> {
        self.name.as_deref().filter(|_| self.directory.is_none())
    }

    pub fn error(&self, kind: ErrorKind, line: u32, message: impl Into<String>) -> Error {
        self.name.iter().fold(Error::new(kind, message).at_line(line), Error::in_file)
    }
}

/// A value in a contract file. Cloning it is cheap.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub body: Rc<Body>,
    pub line: u32,
    pub origin: Rc<Origin>,
}

#[derive(Debug)]
pub(crate) enum Body {
    /// Unquoted, so perhaps a number, a boolean or null.
    Plain(String),
    Quoted(String),
    List(Vec<Node>),
    Map(Vec<Entry>),
}

/// A key and its value.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: String,
    pub line: u32,
    pub value: Node,
}

impl Entry {
    /// An error at the key's line.
    pub fn error(&self, message: impl Into<String>) -> Error {
        self.value.origin.error(ErrorKind::Contract, self.line, message)
    }

    pub fn unknown_key<'a>(&self, known: impl IntoIterator<Item = &'a &'a str, IntoIter: Clone>) -> Error {
        self.error(unknown("key", &self.key, known.into_iter().copied()))
    }

    /// The value as `read` takes it; an error names the key and what it should hold.
    fn as_a<'a, T>(&'a self, what: &str, read: impl FnOnce(&'a Node) -> Option<T>) -> Result<T, Error> {
        read(&self.value).ok_or_else(|| self.error(format!("`{}` must be {what}", self.key)))
    }

    pub fn text(&self) -> Result<&str, Error> {
        self.as_a("text; put it in quotes if it starts with `[` or `{`", Node::text)
    }

    pub fn string(&self) -> Result<String, Error> {
        self.text().map(str::to_owned)
    }

    /// A list of texts; one text is a list of one.
    pub fn strings(&self) -> Result<Vec<String>, Error> {
        self.as_a("a list of texts", |node| {
            node.one_or_many().iter().map(|item| item.text().map(str::to_owned)).collect()
        })
    }

    pub fn flag(&self) -> Result<bool, Error> {
        self.as_a("`true` or `false`", Node::flag)
    }

    pub fn number(&self) -> Result<Decimal, Error> {
        self.as_a("a number of at most 28 digits", Node::number)
    }

    pub fn count(&self) -> Result<usize, Error> {
        let whole = |number: &Decimal| number.is_integer() && !number.is_sign_negative();
        self.as_a("a whole number, 0 or more", |node| node.number().filter(whole)?.try_into().ok())
    }

    /// A confidence, in hundredths.
    pub fn hundredths(&self) -> Result<u8, Error> {
        let share = |number: &Decimal| (Decimal::ZERO..=Decimal::ONE).contains(number);
        self.as_a("a number from 0 to 1", |node| {
            (node.number().filter(share)? * Decimal::ONE_HUNDRED).ceil().try_into().ok()
        })
    }

    pub fn list(&self) -> Result<&[Node], Error> {
        self.as_a("a list", Node::list)
    }

    pub fn map(&self) -> Result<&[Entry], Error> {
        self.as_a("a map of keys and values", Node::map)
    }
}

impl Node {
    pub fn error(&self, message: impl Into<String>) -> Error {
        self.origin.error(ErrorKind::Contract, self.line, message)
    }

    /// A scalar as written, unless it is empty.
    pub fn text(&self) -> Option<&str> {
        match &*self.body {
            Body::Plain(text) if text.is_empty() || text == "~" => None,
            Body::Plain(text) | Body::Quoted(text) => Some(text),
            _ => None,
        }
    }

    pub fn flag(&self) -> Option<bool> {
        match self.scalar()? {
            Json::Bool(truth) => Some(truth),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<Decimal> {
        self.scalar()?.as_decimal()
    }

    pub fn list(&self) -> Option<&[Node]> {
        if let Body::List(items) = &*self.body { Some(items) } else { None }
    }

    pub fn one_or_many(&self) -> &[Node] {
        self.list().unwrap_or(std::slice::from_ref(self))
    }

    pub fn map(&self) -> Option<&[Entry]> {
        if let Body::Map(entries) = &*self.body { Some(entries) } else { None }
    }

    /// A map's entries; none for anything else.
    pub fn entries(&self) -> &[Entry] {
        self.map().unwrap_or_default()
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries().iter().find(|entry| entry.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.value)
    }

    /// The entry for a key that `what` cannot do without.
    pub fn need(&self, key: &str, what: &str) -> Result<&Entry, Error> {
        self.entry(key).ok_or_else(|| self.error(format!("{what} needs `{key}`")))
    }

    /// Refuses any key but these.
    pub fn only(&self, keys: &[&str]) -> Result<(), Error> {
        let stranger = self.entries().iter().find(|entry| !keys.contains(&entry.key.as_str()));
        stranger.map_or(Ok(()), |entry| Err(entry.unknown_key(keys)))
    }

    /// This map with the entries of `newer` in place of its own.
    pub fn overlaid(&self, newer: &Node) -> Node {
        let kept = self.entries().iter().filter(|entry| newer.entry(&entry.key).is_none());
        Node { body: Rc::new(Body::Map(kept.chain(newer.entries()).cloned().collect())), ..newer.clone() }
    }

    fn scalar(&self) -> Option<Json> {
        Some(match &*self.body {
            Body::Plain(text) => match text.as_str() {
                "" | "~" | "null" | "Null" | "NULL" => Json::Null,
                "true" | "True" | "TRUE" => Json::Bool(true),
                "false" | "False" | "FALSE" => Json::Bool(false),
                _ if is_json_number(text) => Json::Number(text.clone()),
                _ => Json::String(text.clone()),
            },
            Body::Quoted(text) => Json::String(text.clone()),
            _ => return None,
        })
    }

    /// Only JSON's own numbers are numbers, so `007` and `NO` stay text.
    pub fn to_json(&self) -> Json {
        match &*self.body {
            Body::List(items) => Json::Array(items.iter().map(Node::to_json).collect()),
            Body::Map(entries) => {
                Json::Object(entries.iter().map(|entry| (entry.key.clone(), entry.value.to_json())).collect())
            }
            _ => self.scalar().unwrap_or_default(),
        }
    }

    /// Appends the tree as compact JSON.
    pub fn write_json(&self, out: &mut String) {
        let quote =
            |text: &str, out: &mut String| out.push_str(&serde_json::to_string(text).unwrap_or_default());
        match &*self.body {
            Body::List(items) => {
                out.push('[');
                for (at, item) in items.iter().enumerate() {
                    out.push_str(if at > 0 { "," } else { "" });
                    item.write_json(out);
                }
                out.push(']');
            }
            Body::Map(entries) => {
                out.push('{');
                for (at, entry) in entries.iter().enumerate() {
                    out.push_str(if at > 0 { "," } else { "" });
                    quote(&entry.key, out);
                    out.push_str(": ");
                    entry.value.write_json(out);
                }
                out.push('}');
            }
            _ => match self.scalar() {
                Some(Json::String(text)) => quote(&text, out),
                Some(Json::Number(digits)) => out.push_str(&digits),
                Some(Json::Bool(truth)) => out.push_str(if truth { "true" } else { "false" }),
                _ => out.push_str("null"),
            },
        }
    }
}

fn is_json_number(text: &str) -> bool {
    text.starts_with(|first: char| first == '-' || first.is_ascii_digit())
        && serde_json::from_str::<&serde_json::value::RawValue>(text).is_ok()
}

/// "unknown type `mony`; did you mean `money`?", or the choices if none is near.
pub(crate) fn unknown<'a>(what: &str, typed: &str, choices: impl Iterator<Item = &'a str> + Clone) -> String {
    let listed: Vec<&str> = choices.clone().take(40).collect();
    match nearest(typed, choices) {
        Some(meant) => format!("unknown {what} `{typed}`; did you mean `{meant}`?"),
        None if listed.is_empty() => format!("unknown {what} `{typed}`"),
        None => format!("unknown {what} `{typed}`; the choices are {}", listed.join(", ")),
    }
}
