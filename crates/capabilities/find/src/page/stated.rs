//! What the page's markup states, to choose among things that are shown.

use crate::prelude::*;

/// The texts under any of `keys`, at any depth. An object stands for its name.
pub(crate) fn texts<'a>(document: &'a Document, keys: &[&str]) -> Vec<&'a str> {
    let mut found = Vec::new();
    document.keys.iter().for_each(|set| gather(&set.root, keys, false, &mut found));
    found.truncate(64);
    found
}

fn gather<'a>(node: &'a Node, keys: &[&str], is_wanted: bool, found: &mut Vec<&'a str>) {
    match &node.value {
        NodeValue::Text(text) | NodeValue::Number(text) if is_wanted => found.push(text),
        NodeValue::List(items) => items.iter().for_each(|item| gather(item, keys, is_wanted, found)),
        NodeValue::Object(members) => {
            for (key, value) in members {
                let is_its_name = is_wanted && matches!(&**key, "name" | "@value");
                gather(value, keys, is_its_name || keys.contains(&&**key), found);
            }
        }
        _ => {}
    }
}

/// The page's own address, and where it stands.
pub(crate) fn address(document: &Document) -> Option<(&str, Place)> {
    let tags = document.keys.iter().find(|set| set.origin == KeyOrigin::Meta)?;
    let mut named = members(&tags.root).iter().filter(|(key, _)| matches!(&**key, "canonical" | "og:url"));
    named.find_map(|(_, node)| Some((nodes::text(node)?, node.place)))
}
