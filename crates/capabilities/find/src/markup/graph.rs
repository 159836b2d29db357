//! The things that a page's markup describes.

use crate::prelude::*;

/// A page with more is a listing, of which no item is the subject.
const MOST_ITEMS: usize = 200;

pub(super) struct Item<'a> {
    pub node: &'a Node,
    pub set: &'a KeySet,
    /// Without namespace, case or punctuation.
    pub types: Vec<String>,

    pub is_furniture: bool,
}

impl Item<'_> {
    /// Whether it is a text, whose title is the headline that readers see.
    pub(super) fn is_writing(&self) -> bool {
        let endings =
            ["article", "blogposting", "mediaposting", "forumposting", "page", "blog", "creativework"];
        !self.types.is_empty() && self.types.iter().all(|kind| endings.iter().any(|end| kind.ends_with(end)))
    }
}

/// A page's items.
pub(super) struct Graph<'a> {
    pub items: Vec<Item<'a>>,
    by_id: FxHashMap<&'a str, &'a Node>,
}

impl<'a> Graph<'a> {
    pub(super) fn new(sets: &[&'a KeySet], vocabulary: &Vocabulary) -> Self {
        let mut graph = Self { items: Vec::new(), by_id: FxHashMap::default() };
        for set in sets.iter().filter(|set| set.origin != KeyOrigin::Meta) {
            graph.index(&set.root);
            graph.gather(&set.root, set, vocabulary);
        }
        graph
    }

    fn index(&mut self, node: &'a Node) {
        for object in items(node) {
            if let Some(id) = id_of(object).filter(|_| !is_reference(object)) {
                let known = self.by_id.entry(id).or_insert(object);
                if members(known).len() < members(object).len() {
                    *known = object;
                }
            }
            members(object).iter().for_each(|(_, value)| self.index(value));
        }
    }

    fn gather(&mut self, node: &'a Node, set: &'a KeySet, vocabulary: &Vocabulary) {
        for object in items(node) {
            if matches!(object.value, NodeValue::List(_)) {
                self.gather(object, set, vocabulary);
            }
            if !is_object(object) || is_reference(object) || self.items.len() >= MOST_ITEMS {
                continue;
            }
            let types: Vec<String> = types_of(object).map(squeeze).collect();
            let is_page =
                types.iter().any(|kind| kind.ends_with("page") || kind == "website" || kind == "blog");
            let is_listed = |kind: &String| vocabulary.phrases(FurnitureTypes).get(kind).is_some();
            let (is_typed, is_furniture) = (!types.is_empty(), is_page || types.iter().all(is_listed));
            if is_typed || member(object, &["graph"]).is_none() {
                self.items.push(Item { node: object, set, types, is_furniture: is_typed && is_furniture });
            }
            for (key, value) in members(object) {
                let holds_subject = matches!(&**key, "@graph" | "mainEntity" | "itemReviewed")
                    || (is_page
                        && matches!(&**key, "about" | "blogPost" | "mainContentOfPage" | "mainEntityOfPage"))
                    || (!is_typed && types_of(value).next().is_some());
                if holds_subject {
                    self.gather(value, set, vocabulary);
                }
            }
        }
    }

    /// The object that `{"@id": ...}` points to; any other node is itself.
    pub(super) fn resolve(&self, node: &'a Node) -> &'a Node {
        id_of(node).filter(|_| is_reference(node)).and_then(|id| self.by_id.get(id)).copied().unwrap_or(node)
    }

    pub(super) fn has_type(&self, kind: &str) -> bool {
        self.items.iter().any(|item| item.types.iter().any(|own| own == kind))
    }
}

pub(super) fn types_of(node: &Node) -> impl Iterator<Item = &str> {
    let declared =
        members(node).iter().filter(|(key, _)| &**key == "@type").flat_map(|(_, kinds)| items(kinds));
    let kinds = declared.filter_map(nodes::text).flat_map(str::split_whitespace);
    kinds.filter_map(|kind| kind.rsplit(['/', ':', '#']).find(|name| !name.is_empty()))
}

fn id_of(node: &Node) -> Option<&str> {
    members(node).iter().find(|(key, _)| &**key == "@id").and_then(|(_, id)| nodes::text(id))
}

fn is_reference(node: &Node) -> bool {
    members(node).iter().all(|(key, _)| matches!(&**key, "@id" | "@type"))
}
