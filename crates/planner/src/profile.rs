//! Reduces a document to what the planner may know: names, never values.

use std::collections::BTreeSet;

use fieldwright_core::document::{Node, NodeValue};
use fieldwright_core::{Document, InputKind, InputProfile, Json, Options, hash};

/// The outline of `bytes`, which were read as `document`.
pub fn make_profile(bytes: &[u8], document: &Document, options: &Options) -> InputProfile {
    profile_of(bytes.len() as u64, hash::sha256(bytes), document, options)
}

/// As [`make_profile`], for a file whose hash is known.
pub fn profile_of(size: u64, sha256: String, document: &Document, options: &Options) -> InputProfile {
    let mut keys = Paths::default();
    document.keys.iter().for_each(|set| keys.add_node(&set.root));
    let mut known = Paths::default();
    known.add_members(&options.known);
    let part_kinds: BTreeSet<InputKind> = document.parts.iter().skip(1).map(|part| part.kind).collect();

    let mut profile = InputProfile::default();
    profile.kind = document.kind;
    profile.part_kinds = part_kinds.into_iter().collect();
    (profile.size, profile.sha256) = (size, sha256);
    let density = (document.text.len() as u64 * 100).checked_div(profile.size).unwrap_or(0);
    profile.density = density.try_into().unwrap_or(u32::MAX);
    profile.is_empty =
        document.kind != InputKind::Binary && document.keys.is_empty() && document.text.trim().is_empty();
    profile.keys = keys.found.into_iter().collect();
    profile.known = known.found.into_iter().collect();
    profile
}

/// Collects dotted paths, allocating only for those that are new.
#[derive(Default)]
struct Paths {
    current: String,
    found: BTreeSet<String>,
}

impl Paths {
    fn within(&mut self, key: &str, visit: impl FnOnce(&mut Self)) {
        let length = self.current.len();
        if length > 0 {
            self.current.push('.');
        }
        self.current.push_str(key);
        if !self.found.contains(&self.current) {
            self.found.insert(self.current.clone());
        }
        visit(self);
        self.current.truncate(length);
    }

    fn add_node(&mut self, node: &Node) {
        match &node.value {
            NodeValue::List(items) => items.iter().for_each(|item| self.add_node(item)),
            NodeValue::Object(members) => {
                members.iter().for_each(|(key, value)| self.within(key, |paths| paths.add_node(value)));
            }
            _ => {}
        }
    }

    /// A caller's `null` means "not known yet".
    fn add_members(&mut self, members: &[(String, Json)]) {
        for (key, value) in members.iter().filter(|(_, value)| *value != Json::Null) {
            self.within(key, |paths| {
                paths.add_members(value.members());
                value.items().iter().for_each(|item| paths.add_members(item.members()));
            });
        }
    }
}
