//! XML as keys. Attributes and children are members, and children of one name make a list. An element
//! that holds only text is that text; beside attributes or children, its text is the member `#text`.

mod events;
pub(crate) mod invoice;

use std::ops::Range;

use fieldwright_core::document::{Node, NodeValue, Place};
use fieldwright_core::{Error, Limits, Span};
use rustc_hash::FxHashMap;

pub(crate) use events::{Event, Events, Tag};

use crate::normalise::normal;
use crate::plain::trim;

type Members = Vec<(Box<str>, Node)>;

#[derive(Default)]
struct Element {
    attributes: Members,
    children: Members,
    text: String,
    /// Where its text is written.
    written: Option<Range<usize>>,
    range: Range<usize>,
}

/// An object whose one member is the root element.
pub(crate) fn parse(source: &str, limits: &Limits) -> Result<Node, Error> {
    let mut events = Events::new(source, limits);
    let (mut current, mut outer) = (Element::default(), Vec::new());
    while let Some(event) = events.next()? {
        match event {
            Event::Open(tag) => {
                let mut element = Element { range: tag.range.clone(), ..Element::default() };
                for (name, range) in tag.attributes() {
                    element
                        .attributes
                        .push((name.into(), text(&events.unescape(&source[range.clone()])?, range)));
                }
                outer.push(std::mem::replace(&mut current, element));
            }
            Event::Text(piece, range) => {
                if !current.text.is_empty() || !piece.trim().is_empty() {
                    current.text.push_str(&piece);
                    current.written.get_or_insert(range.clone()).end = range.end;
                }
            }
            Event::Close(name) => {
                let Some(parent) = outer.pop() else { break };
                std::mem::replace(&mut current, parent).close(name, source, &mut current);
            }
        }
    }
    Ok(node(NodeValue::Object(grouped(current.children)), 0..source.len()))
}

impl Element {
    fn close(mut self, name: &str, source: &str, parent: &mut Element) {
        let value = self.written.map(|written| text(&self.text, trim(source, written)));
        self.range.end = self.range.end.max(value.as_ref().and_then(end).unwrap_or(0));
        parent.range.end = self.range.end;
        match value {
            Some(value) if self.children.is_empty() && self.attributes.is_empty() => {
                parent.children.push((name.into(), value))
            }
            None if self.children.is_empty() && self.attributes.is_empty() => {
                parent.children.push((name.into(), node(NodeValue::Null, self.range)));
            }
            mixed => {
                self.attributes.append(&mut grouped(self.children));
                self.attributes.extend(mixed.map(|value| ("#text".into(), value)));
                self.attributes.shrink_to_fit();
                parent.children.push((name.into(), node(NodeValue::Object(self.attributes), self.range)));
            }
        }
    }
}

fn end(node: &Node) -> Option<usize> {
    let Place::Source(span) = node.place else { return None };
    Some(span.end as usize)
}

fn node(value: NodeValue, range: Range<usize>) -> Node {
    Node { value, place: Place::Source(Span::new(range.start, range.end)) }
}

fn text(value: &str, range: Range<usize>) -> Node {
    node(NodeValue::Text(normal(value).trim().into()), range)
}

fn grouped(children: Members) -> Members {
    let mut positions: FxHashMap<Box<str>, usize> = FxHashMap::default();
    let mut members = Members::new();
    for (name, child) in children {
        let Some(&position) = positions.get(&name) else {
            positions.insert(name.clone(), members.len());
            members.push((name, child));
            continue;
        };
        let group = &mut members[position].1;
        if let (Place::Source(span), Some(end)) = (group.place, end(&child)) {
            let mut items = match std::mem::replace(&mut group.value, NodeValue::Null) {
                NodeValue::List(items) => items,
                value => vec![Node { value, place: group.place }],
            };
            items.push(child);
            *group = node(NodeValue::List(items), span.start as usize..end);
        }
    }
    members
}
