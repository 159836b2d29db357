//! Reads YAML, and so JSON, into nodes. It works on events to keep each line and each digit.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use fieldwright_core::{Error, ErrorKind, Limits};
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};

use crate::node::{Body, Entry, Node, Origin};

/// How many bytes aliases may add for each field that a contract may have.
const ALIAS_BYTES_PER_FIELD: usize = 1000;

/// A node with its size and height once aliases are expanded.
#[derive(Clone)]
struct Measured {
    node: Node,
    size: usize,
    height: usize,
}

/// A list or a map whose end has not come yet.
struct Open {
    is_map: bool,
    anchor: usize,
    line: u32,
    children: Vec<Node>,
    size: usize,
    height: usize,
}

pub(crate) fn parse(text: &str, origin: &Rc<Origin>, limits: &Limits) -> Result<Node, Error> {
    let (mut stack, mut anchors, mut root) = (Vec::<Open>::new(), BTreeMap::new(), None);
    let mut alias_bytes = (limits.fields as usize).saturating_mul(ALIAS_BYTES_PER_FIELD);
    let too_deep = |line| {
        let message = format!("the contract nests deeper than the limit of {}", limits.nesting);
        origin.error(ErrorKind::Contract, line, message)
    };
    for event in Parser::new_from_str(text.trim_start_matches('\u{feff}')) {
        let (event, span) = event.map_err(|fault| {
            let message = format!("not valid YAML or JSON: {}", fault.info());
            origin.error(ErrorKind::Contract, fault.marker().line() as u32, message)
        })?;
        let line = span.start.line() as u32;
        let refuse = |message: &str| origin.error(ErrorKind::Contract, line, message);
        let node = |body, line| Node { body: Rc::new(body), line, origin: Rc::clone(origin) };
        let is_map = matches!(event, Event::MappingStart { .. });
        let (done, anchor) = match event {
            Event::SequenceStart { anchor_id: anchor, .. }
            | Event::MappingStart { anchor_id: anchor, .. } => {
                if stack.len() >= limits.nesting as usize {
                    return Err(too_deep(line));
                }
                stack.push(Open { is_map, anchor, line, children: Vec::new(), size: 1, height: 0 });
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(open) = stack.pop() else { continue };
                let body = if open.is_map { pair_up(open.children)? } else { Body::List(open.children) };
                (
                    Measured { node: node(body, open.line), size: open.size, height: open.height + 1 },
                    open.anchor,
                )
            }
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let is_plain =
                    matches!(style, ScalarStyle::Plain { .. }) && tag.is_none_or(|tag| tag.suffix() != "str");
                let (size, text) = (value.len() + 8, value.into_owned());
                let body = if is_plain { Body::Plain(text) } else { Body::Quoted(text) };
                (Measured { node: node(body, line), size, height: 0 }, anchor_id)
            }
            Event::Alias { anchor_id, .. } => {
                let target: &Measured =
                    anchors.get(&anchor_id).ok_or_else(|| refuse("an alias holds itself"))?;
                alias_bytes = (alias_bytes.checked_sub(target.size))
                    .ok_or_else(|| refuse("aliases expand to more than the limit on fields allows"))?;
                if stack.len() + target.height > limits.nesting as usize {
                    return Err(too_deep(line));
                }
                (target.clone(), 0)
            }
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, done.clone());
        }
        match stack.last_mut() {
            Some(open) => {
                (open.size, open.height) = (open.size + done.size, open.height.max(done.height));
                open.children.push(done.node);
            }
            None if root.is_none() => root = Some(done.node),
            None if done.size == 8 => {}
            None => return Err(done.node.error("a second YAML document starts here; a file holds one")),
        }
    }
    root.ok_or_else(|| origin.error(ErrorKind::Contract, 1, "it is empty; a contract starts with `fields:`"))
}

/// Makes a map of keys and values that alternate, with `<<` merged in.
fn pair_up(children: Vec<Node>) -> Result<Body, Error> {
    let mut entries = Vec::with_capacity(children.len() / 2);
    let mut seen = BTreeSet::new();
    let mut merged = Vec::new();
    for [key, value] in children.as_chunks::<2>().0 {
        let (Body::Plain(name) | Body::Quoted(name)) = &*key.body else {
            return Err(key.error("a key must be text"));
        };
        if matches!(&*key.body, Body::Plain(name) if name == "<<") {
            merged.extend(value.one_or_many().iter().flat_map(Node::entries));
        } else if seen.insert(name) {
            entries.push(Entry { key: name.clone(), line: key.line, value: value.clone() });
        } else {
            return Err(key.error(format!("the key `{name}` is written twice; remove one")));
        }
    }
    entries.splice(0..0, merged.into_iter().filter(|entry| seen.insert(&entry.key)).cloned());
    Ok(Body::Map(entries))
}
