//! Electronic invoices under plain names. Their own tree has a dozen members called `ID` or `Name`.

use fieldwright_core::document::{Node, NodeValue};

use super::Members;

const TERMS: &str = include_str!("../../data/e-invoices.txt");

/// The invoice's terms, if `tree` is one in a known syntax.
pub(crate) fn terms(tree: &Node) -> Option<Node> {
    let (root, rules) = TERMS.split("\n[").skip(1).find_map(|syntax| {
        let (roots, rules) = syntax.split_once(']')?;
        Some((*follow(tree, roots).first()?, rules))
    })?;
    let mut shorthands: Vec<(&str, String)> = Vec::new();
    let mut members = Members::new();
    let mut items: Vec<&Node> = Vec::new();
    for rule in rules.lines().filter(|rule| !rule.starts_with('#')) {
        let mut words = rule.split_whitespace();
        let Some(name) = words.next() else { continue };
        let expand = |path: &str| {
            let (first, rest) = path.split_at(path.find('/').unwrap_or(0));
            shorthands
                .iter()
                .find(|(short, _)| *short == first)
                .map_or(path.to_owned(), |(_, long)| format!("{long}{rest}"))
        };
        let paths: Vec<String> = words.map(expand).collect();
        let first =
            |from| paths.iter().flat_map(|path| follow(from, path)).next().map(|node| plain(name, node));
        if name.starts_with('$') {
            shorthands.push((name, paths.concat()));
        } else if let Some(name) = name.strip_suffix("[]") {
            items = follow(root, &paths.concat());
            let empty =
                items.iter().map(|item| Node { value: NodeValue::Object(Members::new()), place: item.place });
            members.push((name.into(), Node { value: NodeValue::List(empty.collect()), place: root.place }));
        } else if !rule.starts_with(' ') {
            first(root).into_iter().for_each(|value| insert(&mut members, name, value));
        } else if let Some((_, Node { value: NodeValue::List(list), .. })) = members.last_mut() {
            for (item, written) in list.iter_mut().zip(&items) {
                if let (NodeValue::Object(item), Some(value)) = (&mut item.value, first(written)) {
                    insert(item, name, value);
                }
            }
        }
    }
    members.retain(|(_, node)| node.value != NodeValue::List(Vec::new()));
    // Any XML may call its root `Invoice`; only the real syntax has its total where the standard puts it.
    members
        .iter()
        .any(|(name, _)| &**name == "total")
        .then_some(Node { value: NodeValue::Object(members), place: root.place })
}

fn insert(members: &mut Members, name: &str, value: Node) {
    let Some((owner, name)) = name.split_once('.') else { return members.push((name.into(), value)) };
    match members.last_mut() {
        Some((last, Node { value: NodeValue::Object(inner), .. })) if **last == *owner => {
            inner.push((name.into(), value))
        }
        _ => members.push((
            owner.into(),
            Node { place: value.place, value: NodeValue::Object(vec![(name.into(), value)]) },
        )),
    }
}

/// Dates written as `20250314` become ISO dates.
fn plain(name: &str, node: &Node) -> Node {
    let node = content(node);
    match &node.value {
        NodeValue::Text(digits) if name.ends_with("date") && digits.len() == 8 && digits.is_ascii() => {
            let date = format!("{}-{}-{}", &digits[..4], &digits[4..6], &digits[6..]);
            Node { value: NodeValue::Text(date.into()), place: node.place }
        }
        _ => node.clone(),
    }
}

/// An element without its attributes.
fn content(element: &Node) -> &Node {
    follow(element, "#text").first().unwrap_or(&element)
}

fn follow<'a>(from: &'a Node, path: &str) -> Vec<&'a Node> {
    path.split('/').fold(vec![from], |nodes, step| {
        let (names, test) = step.split_once('(').unwrap_or((step, ""));
        let passes = |node: &&Node| {
            test.trim_end_matches(')').split_once('=').is_none_or(|(key, wanted)| {
                follow(node, &key.replace('.', "/"))
                    .iter()
                    .any(|found| matches!(&content(found).value, NodeValue::Text(text) if **text == *wanted))
            })
        };
        let members = nodes.into_iter().flat_map(|node| match &node.value {
            NodeValue::Object(members) => &members[..],
            _ => &[],
        });
        let named = members.filter(|(key, _)| names.split('|').any(|name| name == &**key));
        let each = named.flat_map(|(_, node)| match &node.value {
            NodeValue::List(items) => &items[..],
            NodeValue::Null => &[],
            _ => std::slice::from_ref(node),
        });
        each.filter(passes).collect()
    })
}
