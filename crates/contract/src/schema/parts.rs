//! Follows `$ref` and `allOf`, to list the schemas that hold for one value together.

use std::rc::Rc;

use fieldwright_core::Error;

use super::Reader;
use crate::node::{Entry, Node, unknown};

/// How many references may be followed for each field that a contract may have.
const REFERENCES_PER_FIELD: usize = 20;

impl Reader<'_, '_> {
    /// Appends `schema` and all that it takes in, each once, the nearest first.
    pub fn gather(&mut self, schema: &Node, parts: &mut Vec<Node>) -> Result<(), Error> {
        let limits = self.draft.loader.limits;
        let mut waiting = vec![schema.clone()];
        while let Some(schema) = waiting.pop() {
            if schema.map().is_none() && schema.flag().is_none() {
                return Err(schema.error("a schema is a map of keywords, such as `{type: string}`"));
            }
            self.followed += 1;
            if self.followed > REFERENCES_PER_FIELD * limits.fields as usize
                || parts.len() > limits.nesting as usize
            {
                return Err(schema.error("references expand past the limits on fields and nesting"));
            }
            if parts.iter().any(|part| same(part, &schema)) {
                continue;
            }
            if let Some(all) = schema.entry("allOf") {
                waiting.extend(all.list()?.iter().rev().cloned());
            }
            if let Some(reference) = schema.entry("$ref") {
                waiting.push(self.resolve(reference)?);
            }
            parts.push(schema);
        }
        Ok(())
    }

    /// Marks `parts` as being read, and gives the mark to return to. None if one of them is being
    /// read already: the schema holds itself.
    pub fn enter(&mut self, parts: &[Node], path: &str) -> Result<Option<usize>, Error> {
        let nests = |part: &&Node| part.entries().iter().any(|entry| NESTING.contains(&entry.key.as_str()));
        if parts.iter().filter(nests).any(|part| self.open.iter().any(|open| same(open, part))) {
            self.draft
                .warn(path, "the schema holds itself here, so the value is taken whole and not checked");
            return Ok(None);
        }
        let (mark, limit) = (self.open.len(), self.draft.loader.limits.nesting);
        self.open.extend(parts.iter().filter(nests).cloned());
        match parts.first() {
            Some(part) if self.open.len() > limit as usize => {
                Err(part.error(format!("the contract nests deeper than the limit of {limit}")))
            }
            _ => Ok(Some(mark)),
        }
    }

    fn resolve(&self, reference: &Entry) -> Result<Node, Error> {
        let target = reference.text()?;
        let own_id = self.root.get("$id").and_then(Node::text).unwrap_or_default();
        let Some(pointer) = target.strip_prefix(own_id).unwrap_or(target).strip_prefix('#') else {
            let message = format!("`$ref: {target}` is not local; copy that schema under `$defs`");
            return Err(reference.error(message));
        };
        let found = match pointer.starts_with('/') || pointer.is_empty() {
            true => follow(self.root, pointer),
            false => anchored(self.root, pointer),
        };
        found.cloned().ok_or_else(|| {
            let (shelf, name) = pointer.rsplit_once('/').unwrap_or(("/", pointer));
            let neighbours = follow(self.root, shelf).map(Node::entries).unwrap_or_default();
            let hint = unknown("schema", name, neighbours.iter().map(|entry| entry.key.as_str()));
            reference.error(format!("`$ref: {target}` names an {hint}"))
        })
    }
}

/// The keywords that hold further schemas.
#[rustfmt::skip]
const NESTING: [&str; 12] = [
    "properties", "patternProperties", "additionalProperties", "items", "prefixItems", "additionalItems",
    "anyOf", "oneOf", "not", "if", "then", "else",
];

fn same(left: &Node, right: &Node) -> bool {
    Rc::ptr_eq(&left.body, &right.body)
}

/// The node at a JSON Pointer, written as a URI fragment.
pub(super) fn follow<'a>(root: &'a Node, pointer: &str) -> Option<&'a Node> {
    pointer.split('/').skip(1).try_fold(root, |node, step| {
        let step = percent_decoded(step)?.replace("~1", "/").replace("~0", "~");
        node.get(&step).or_else(|| node.list()?.get(step.parse::<usize>().ok()?))
    })
}

fn percent_decoded(text: &str) -> Option<String> {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}

/// The named schema that has this `$anchor`.
fn anchored<'a>(root: &'a Node, anchor: &str) -> Option<&'a Node> {
    let named = ["$defs", "definitions"].into_iter().filter_map(|key| root.get(key)).flat_map(Node::entries);
    let mut schemas = [root].into_iter().chain(named.map(|entry| &entry.value));
    schemas.find(|schema| schema.get("$anchor").and_then(Node::text) == Some(anchor))
}
