//! Lists, and the tuples and sets that stand for them.

use fieldwright_core::Error;
use fieldwright_core::document::{Node, NodeValue};

use super::parser::{Open, Parser};
use super::strings::starts_key;

impl Parser<'_> {
    pub(super) fn items(&mut self) -> Result<Vec<Node>, Error> {
        let mut items: Vec<Node> = Vec::new();
        loop {
            self.separator(items.is_empty());
            let follows_object = matches!(items.last(), Some(Node { value: NodeValue::Object(_), .. }));
            let (next, start) = (self.peek(), self.at);
            match next {
                // Nothing tells how many more items there were.
                None => {
                    if items.last().is_none_or(|last| last.value != NodeValue::CutOff) {
                        items.push(self.cut_off(start));
                    }
                    return Ok(items);
                }
                Some(b']' | b')') => {
                    self.at += 1;
                    return Ok(items);
                }
                Some(b'}') if follows_object && self.rest()[1..].trim_start().starts_with(']') => {
                    self.repair("ignored a stray mark");
                    self.at += 1;
                }
                Some(b'}') => break,
                Some(b'`') if self.rest().starts_with("```") => break,
                Some(b'"' | b'\'') if starts_key(self.rest()) => {
                    if !items.is_empty() && self.parent() == Some(Open::Object) {
                        break;
                    }
                    items.push(self.object_without_brace()?);
                }
                Some(_) => items.push(self.value()?),
            }
        }
        self.repair("added a missing `]`");
        Ok(items)
    }

    pub(super) fn starts_set(&self) -> bool {
        let ahead = super::head(&self.rest()[1..]).trim_start();
        let inside =
            ahead.find([':', '}', '=']).filter(|end| ahead[*end..].starts_with('}')).map(|end| &ahead[..end]);
        let is_quoted = |item: &str| {
            item.len() > 2 && item.matches(['"', '\'']).count() == 2 && item.ends_with(['"', '\''])
        };
        !self.open.is_empty()
            && inside.is_some_and(|inside| inside.split(',').all(|item| is_quoted(item.trim())))
    }

    /// `(1, 2)` is a tuple; `(12.50)` and `(555) 0100` are text.
    pub(super) fn starts_tuple(&self) -> bool {
        let inside = super::head(self.rest()).split(')').next().unwrap_or_default();
        inside.contains(", ")
            || inside.contains(['"', '\'', '\n'])
            || inside.matches(',').count() > 1
            || inside.len() == 1
    }
}
