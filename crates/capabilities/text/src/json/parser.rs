//! Objects, with whatever commas and brackets they lack or have too many of.

use std::ops::Range;

use fieldwright_core::document::{Node, NodeValue, Place};
use fieldwright_core::{Error, Limits, Span};

use super::strings::{Quote, starts_key};
use crate::refusal;

pub(super) struct Repair {
    pub at: usize,
    pub what: &'static str,
}

/// What encloses the place being read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Open {
    Object,
    List,
    Tuple,
}

pub(super) struct Parser<'a> {
    pub source: &'a str,
    pub at: usize,
    pub open: Vec<Open>,
    pub repairs: Vec<Repair>,
    pub has_quoted_key: bool,
    deepest: u32,
}

type Members = Vec<(Box<str>, Node)>;

pub(super) fn node(value: NodeValue, range: Range<usize>) -> Node {
    Node { value, place: Place::Source(Span::new(range.start, range.end)) }
}

/// What follows any white space and comments.
pub(super) fn skip_comments(mut text: &str) -> &str {
    loop {
        text = skip_space(text);
        match comment_length(text) {
            Some(length) => text = &text[length..],
            None => return text,
        }
    }
}

fn skip_space(text: &str) -> &str {
    let text = text.trim_ascii_start();
    if text.as_bytes().first().is_some_and(u8::is_ascii) {
        return text;
    }
    text.trim_start_matches(|letter: char| letter.is_whitespace() || crate::normalise::is_invisible(letter))
}

pub(super) fn comment_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'/', b'*', ..] => Some(text[2..].find("*/").map_or(text.len(), |end| end + 4)),
        [b'/', b'/', ..] | [b'#', b' ', ..] => Some(text.find(['\n', '\r']).unwrap_or(text.len())),
        _ => None,
    }
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a str, at: usize, limits: &Limits) -> Self {
        let deepest = refusal::deepest(limits);
        Self { source, at, open: Vec::new(), repairs: Vec::new(), has_quoted_key: false, deepest }
    }

    pub fn root(&mut self) -> Result<Node, Error> {
        let start = self.at;
        let mut root =
            if Quote::at(self.rest()).is_some() { self.object_without_brace()? } else { self.value()? };
        // `{"a": 1}, "b": 2}` was closed too early.
        while let NodeValue::Object(members) = &mut root.value
            && let Some(next) = self.rest().trim_start().strip_prefix(',').map(str::trim_start)
            && Quote::at(next).is_some()
            && starts_key(next)
        {
            self.repair("ignored a `}` that came too early");
            self.at = self.source.len() - next.len();
            members.append(&mut self.nested(Open::Object, Self::members)?);
            root.place = Place::Source(Span::new(start, self.at));
        }
        Ok(root)
    }

    pub fn object_without_brace(&mut self) -> Result<Node, Error> {
        self.repair("added a missing `{`");
        let start = self.at;
        let members = self.nested(Open::Object, Self::members)?;
        Ok(node(NodeValue::Object(members), start..self.at))
    }

    pub fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    pub fn repair(&mut self, what: &'static str) {
        self.repairs.push(Repair { at: self.at, what });
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        self.at += if found { token.len() } else { 0 };
        found
    }

    /// Moves past white space and comments, and gives the next byte.
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            self.at = self.source.len() - skip_space(self.rest()).len();
            let Some(length) = comment_length(self.rest()) else { return self.rest().bytes().next() };
            self.repair("ignored a comment");
            self.at += length;
        }
    }

    pub fn value(&mut self) -> Result<Node, Error> {
        let next = self.peek();
        let start = self.at;
        let value = match next {
            None => return Ok(self.cut_off(start)),
            Some(b'{') if self.starts_set() => {
                self.repair("read a set as a list");
                self.at += 1;
                let items = self.nested(Open::List, Self::items)?;
                self.eat("}");
                NodeValue::List(items)
            }
            Some(b'{') => {
                let is_doubled = self.eat("{{") || !self.eat("{");
                if is_doubled {
                    self.repair("ignored doubled braces");
                }
                let members = self.nested(Open::Object, Self::members)?;
                let _ = is_doubled && self.eat("}");
                NodeValue::Object(members)
            }
            Some(b'[') => {
                self.at += 1;
                NodeValue::List(self.nested(Open::List, Self::items)?)
            }
            Some(b'(') if self.starts_tuple() => {
                self.repair("read a tuple as a list");
                self.at += 1;
                NodeValue::List(self.nested(Open::Tuple, Self::items)?)
            }
            Some(_) => return Ok(self.scalar()),
        };
        Ok(node(value, start..self.at))
    }

    pub fn cut_off(&mut self, start: usize) -> Node {
        self.repairs.push(Repair { at: start, what: "left out a value that is cut off" });
        self.at = self.source.len();
        node(NodeValue::CutOff, start..self.at)
    }

    pub fn nested<T>(&mut self, open: Open, read: fn(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        if self.open.len() >= self.deepest as usize {
            return Err(refusal::too_deep(self.deepest));
        }
        self.open.push(open);
        let result = read(self);
        self.open.pop();
        result
    }

    pub fn parent(&self) -> Option<Open> {
        self.open.iter().rev().nth(1).copied()
    }

    /// Moves past the commas before the next entry, and says whether there was one.
    pub fn separator(&mut self, is_first: bool) -> bool {
        let mut commas = 0;
        while let Some(next) = self.peek() {
            if self.eat("...") || self.eat("…") {
                self.repair("ignored an ellipsis");
            } else if self.eat("\\n") || self.eat("\\t") || self.eat("\\r") {
                self.repair("ignored an escape outside a string");
            } else if next == b'#'
                && self.open.last() == Some(&Open::Object)
                && !starts_key(&self.rest()[1..])
            {
                self.repair("ignored a comment");
                self.at += self.rest().find(['\n', '\r']).unwrap_or(self.rest().len());
            } else if matches!(next, b',' | b';') || self.rest().starts_with('，') {
                if next != b',' || is_first || commas > 0 {
                    self.repair("ignored a stray separator");
                }
                self.at += if next.is_ascii() { 1 } else { '，'.len_utf8() };
                commas += 1;
            } else {
                match (matches!(next, b'}' | b']' | b')') || self.rest().starts_with("```"), commas) {
                    (true, 1..) => self.repair("ignored a trailing comma"),
                    (false, 0) if !is_first => self.repair("added a missing comma"),
                    _ => {}
                }
                break;
            }
        }
        commas > 0
    }

    fn members(&mut self) -> Result<Members, Error> {
        let mut members = Members::new();
        loop {
            self.separator(members.is_empty());
            match self.peek() {
                Some(b'}') => {
                    self.at += 1;
                    return Ok(members);
                }
                Some(b']' | b'{') if self.parent() == Some(Open::List) => break,
                Some(b']') if self.open.contains(&Open::List) => break,
                Some(b']' | b')' | b':') => {
                    self.repair("ignored a stray mark");
                    self.at += 1;
                }
                Some(b'{' | b'[')
                    if let Some((_, Node { value: NodeValue::List(items), .. })) = members.last_mut() =>
                {
                    self.repair("ignored a `]` that came too early");
                    // In a list of lists, that `]` closed a row whose `[` is missing.
                    let last_row = items
                        .iter()
                        .rev()
                        .take(1000)
                        .position(|item| matches!(item.value, NodeValue::List(_)));
                    if last_row.is_none() && self.eat("[") {
                        items.append(&mut self.nested(Open::List, Self::items)?);
                        continue;
                    }
                    let row = items.len() - last_row.unwrap_or(0);
                    if let Some(place) = items.get(row).map(|first| first.place) {
                        let value = NodeValue::List(items.split_off(row));
                        items.push(Node { value, place });
                    }
                    items.append(&mut self.nested(Open::List, Self::items)?);
                }
                Some(b'{' | b'[') => {
                    self.repair("ignored a value that has no key");
                    self.value()?;
                }
                Some(_) if !self.rest().starts_with("```") => members.extend(self.member()?),
                _ => break,
            }
        }
        self.repair("added a missing `}`");
        Ok(members)
    }

    fn member(&mut self) -> Result<Option<(Box<str>, Node)>, Error> {
        let key = self.key();
        self.peek();
        let colon = [":", "=>", "=", "："].into_iter().find(|colon| self.eat(colon));
        let has_colon = colon.is_some();
        if colon.is_some_and(|colon| colon != ":") {
            self.repair("read another mark as a colon");
        }
        if self.eat(":") {
            self.repair("ignored a stray mark");
        }
        match self.peek() {
            Some(b',' | b'}' | b']') => {
                self.repair("ignored a key that has no value");
                return Ok(None);
            }
            None if !has_colon => return Ok(None),
            Some(b'"')
                if (!has_colon || self.source[..self.at].trim_end_matches([' ', '\t']).ends_with('\n'))
                    && starts_key(self.rest()) =>
            {
                self.repair("ignored a key that has no value");
                return Ok(None);
            }
            _ if !has_colon => self.repair("added a missing colon"),
            _ => {}
        }
        Ok(Some((key, self.value()?)))
    }
}
