//! YAML as keys. Only what JSON would call a number or a boolean is one, so `NO` and `007` stay text.

use fieldwright_core::document::{Node, NodeValue, Place};
use fieldwright_core::{Error, Limits, Span};
use rustc_hash::FxHashMap;
use serde_saphyr::granit_parser::{self, Event, Options, Parser, ScalarStyle, ScanError};

use crate::json::is_number;
use crate::normalise::normal;
use crate::refusal;

/// A list or a map that is being read.
struct Open {
    node: Node,
    anchor: usize,
    key: Option<Box<str>>,
    /// What `<<` brought in; the map's own keys outrank these.
    merged: Vec<(Box<str>, Node)>,
    extent: Extent,
}

/// What a copy of a node would cost.
#[derive(Clone, Copy)]
struct Extent {
    bytes: u64,
    depth: usize,
}

const NODE_BYTES: u64 = 64;

/// The tree of each document in `within`, a stretch of normalised text.
pub(crate) fn parse(text: &str, within: Span, limits: &Limits) -> Result<Vec<Node>, Error> {
    let deepest = refusal::deepest(limits);
    let mut options = Options::default();
    (options.flow_nesting_limit, options.block_nesting_limit) = (deepest as usize + 1, deepest as usize + 1);
    let mut expansion = refusal::Expansion::new("YAML aliases", within.len(), limits);
    let (mut roots, mut open) = (Vec::new(), Vec::<Open>::new());
    let mut anchors: FxHashMap<usize, (Node, Extent)> = FxHashMap::default();
    for event in Parser::new_from_str_with_options(&text[within.range()], options) {
        let (event, span) = event.map_err(|error| fault(&error, deepest))?;
        let mut span = within.narrow(span.byte_range().unwrap_or_default());
        let (node, extent, anchor) = match event {
            Event::Scalar { value, style, anchor_id, .. } => {
                if matches!(style, ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. })
                    && span.len() >= 2
                {
                    span = span.narrow(1..span.len() - 1);
                }
                let is_key = open.last().is_some_and(Open::wants_key);
                let node = Node {
                    value: scalar(&value, matches!(style, ScalarStyle::Plain { .. }) && !is_key),
                    place: place(text, span),
                };
                (node, Extent { bytes: NODE_BYTES + value.len() as u64, depth: 0 }, anchor_id)
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                let is_list = matches!(event, Event::SequenceStart { .. });
                let value = if is_list { NodeValue::List(Vec::new()) } else { NodeValue::Object(Vec::new()) };
                let (node, extent) =
                    (Node { value, place: Place::Text(span) }, Extent { bytes: NODE_BYTES, depth: 1 });
                open.push(Open { node, anchor: anchor_id, key: None, merged: Vec::new(), extent });
                if open.len() > deepest as usize {
                    return Err(refusal::too_deep(deepest));
                }
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } if let Some(done) = open.pop() => {
                done.close()
            }
            Event::Alias { anchor_id, .. } if let Some((node, extent)) = anchors.get(&anchor_id) => {
                expansion.spend(extent.bytes)?;
                if open.len() + extent.depth > deepest as usize {
                    return Err(refusal::too_deep(deepest));
                }
                (node.clone(), *extent, 0)
            }
            Event::Alias { .. } => return Err(refusal::unreadable("a YAML alias refers to itself")),
            _ => continue,
        };
        if anchor != 0 {
            expansion.spend(extent.bytes)?;
            anchors.insert(anchor, (node.clone(), extent));
        }
        match open.last_mut() {
            Some(parent) => parent.add(node, extent),
            None if matches!(node.value, NodeValue::Object(_) | NodeValue::List(_)) => roots.push(node),
            None => {}
        }
    }
    Ok(roots)
}

fn place(text: &str, span: Span) -> Place {
    text.get(span.range())
        .map_or(Place::Part, |written| Place::Text(span.narrow(0..written.trim_end().len())))
}

fn scalar(text: &str, is_typed: bool) -> NodeValue {
    match text {
        "" | "~" | "null" | "Null" | "NULL" if is_typed => NodeValue::Null,
        "true" | "True" | "TRUE" if is_typed => NodeValue::Bool(true),
        "false" | "False" | "FALSE" if is_typed => NodeValue::Bool(false),
        // `12E4` is far more often a code than 120,000.
        _ if is_typed && is_number(text) && !text.contains('E') => NodeValue::Number(text.into()),
        _ => NodeValue::Text(normal(text.trim_end_matches('\n')).into()),
    }
}

fn fault(error: &ScanError, deepest: u32) -> Error {
    match error.kind() {
        granit_parser::ErrorKind::RecursionLimitExceeded => refusal::too_deep(deepest),
        _ => refusal::unreadable(format!("the YAML is not valid: {error}")),
    }
}

impl Open {
    fn wants_key(&self) -> bool {
        matches!(self.node.value, NodeValue::Object(_)) && self.key.is_none()
    }

    fn add(&mut self, node: Node, extent: Extent) {
        self.extent = Extent {
            bytes: self.extent.bytes + extent.bytes,
            depth: self.extent.depth.max(extent.depth + 1),
        };
        if let (Place::Text(all), Place::Text(added)) = (&mut self.node.place, node.place) {
            all.end = all.end.max(added.end);
        }
        match (&mut self.node.value, self.key.take(), node.value) {
            (NodeValue::List(items), _, value) => items.push(Node { value, ..node }),
            (_, None, NodeValue::Text(key)) => self.key = Some(key),
            (_, None, _) => self.key = Some("".into()),
            (_, Some(key), NodeValue::Object(members)) if &*key == "<<" => self.merged.extend(members),
            (NodeValue::Object(members), Some(key), value) => members.push((key, Node { value, ..node })),
            _ => {}
        }
    }

    fn close(mut self) -> (Node, Extent, usize) {
        if let NodeValue::Object(members) = &mut self.node.value
            && !self.merged.is_empty()
        {
            let own: rustc_hash::FxHashSet<&str> = members.iter().map(|(key, _)| &**key).collect();
            self.merged.retain(|(key, _)| !own.contains(&**key));
            members.append(&mut self.merged);
        }
        (self.node, self.extent, self.anchor)
    }
}
