//! The part of JSONPath that picks values: keys, indexes, wildcards, descent and a filter by equality.

use fieldwright_core::document::{Node, NodeValue};
use rustc_hash::FxHashSet;

use crate::nodes::{self, is_cut_off, items, members};

pub(crate) struct Path(Vec<Step>);

enum Step {
    Key(String),
    /// From the end if negative.
    Index(isize),
    /// `[*]`
    EveryItem,
    /// `.*`
    EveryMember,
    /// `..`: the node and all within it.
    Descend,
    /// The items in which the path leads to this text.
    Where(Path, String),
}

const BRACKET_HINT: &str = "brackets hold an index, `*`, a quoted key or a filter such as `?@.type == 'net'`";

impl Path {
    pub(crate) fn parse(text: &str) -> Result<Self, &'static str> {
        let text = text.trim();
        if text.is_empty() {
            return Err("it is empty; write keys joined by dots, such as `order.total`");
        }
        let mut rest = text
            .strip_prefix('$')
            .filter(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
            .unwrap_or(text);
        let mut steps = Vec::new();
        while !rest.is_empty() {
            if let Some(after) = rest.strip_prefix("..") {
                steps.push(Step::Descend);
                rest = after;
            } else if !rest.starts_with(".[") {
                rest = rest.strip_prefix('.').unwrap_or(rest);
            }
            let (step, after) = match rest.strip_prefix('[').or(rest.strip_prefix(".[")) {
                Some(inside) => bracket(inside)?,
                None => match rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len())) {
                    ("", _) => return Err("a key is missing after a dot"),
                    ("*", after) => (Step::EveryMember, after),
                    (key, after) => (Step::Key(key.into()), after),
                },
            };
            steps.push(step);
            rest = after;
        }
        Ok(Self(steps))
    }

    /// The nodes that the path leads to, in the order written.
    pub(crate) fn select<'a>(&self, root: &'a Node, is_xml: bool) -> Vec<&'a Node> {
        let mut reached = vec![root];
        for step in &self.0 {
            let (mut next, mut seen) = (Vec::new(), FxHashSet::default());
            for node in reached {
                step.follow(node, is_xml, &mut next, &mut seen);
            }
            reached = next;
        }
        reached
    }
}

impl Step {
    fn follow<'a>(
        &self,
        node: &'a Node,
        is_xml: bool,
        next: &mut Vec<&'a Node>,
        seen: &mut FxHashSet<*const Node>,
    ) {
        match self {
            // What was cut off may have held more matches.
            _ if node.value == NodeValue::CutOff => next.push(node),
            Step::Key(wanted) => {
                // A key reaches into each item of a list, as XML writes one element and several alike.
                for item in items(node).iter().filter(|item| seen.insert(*item)) {
                    let found = members(item).iter().filter(|(key, _)| **key == **wanted);
                    next.extend(found.map(|(_, value)| value));
                    next.extend(Some(item).filter(|item| item.value == NodeValue::CutOff));
                }
            }
            Step::Index(index) if *index < 0 && is_cut_off(node) => next.extend(cut_end(node)),
            Step::Index(index) => {
                let from = if *index < 0 { items(node).len() } else { 0 };
                next.extend(from.checked_add_signed(*index).and_then(|at| items(node).get(at)));
            }
            // An element that happens to occur once means what several would.
            Step::EveryItem if is_xml => next.extend(items(node)),
            Step::EveryMember if is_xml => next.extend(items(node).iter().flat_map(children)),
            Step::EveryItem | Step::EveryMember => next.extend(children(node)),
            Step::Descend if seen.insert(node) => {
                next.push(node);
                children(node).for_each(|child| self.follow(child, is_xml, next, seen));
            }
            Step::Descend => {}
            Step::Where(path, wanted) => next.extend(items(node).iter().filter(|item| {
                path.select(item, is_xml).into_iter().flat_map(items).any(|found| match &found.value {
                    NodeValue::Bool(truth) => truth.to_string() == *wanted,
                    _ => nodes::text(found) == Some(wanted),
                })
            })),
        }
    }
}

fn children(node: &Node) -> impl DoubleEndedIterator<Item = &Node> {
    let listed = if matches!(node.value, NodeValue::List(_)) { items(node) } else { &[] };
    listed.iter().chain(members(node).iter().map(|(_, value)| value))
}

fn cut_end(node: &Node) -> Option<&Node> {
    std::iter::successors(Some(node), |node| children(node).next_back()).last()
}

/// The step that follows a `[`, and the text after its `]`.
fn bracket(text: &str) -> Result<(Step, &str), &'static str> {
    let mut quote = None;
    let end = text.find(|letter| {
        if matches!(letter, '\'' | '"') && quote.is_none_or(|open| open == letter) {
            quote = quote.xor(Some(letter));
        }
        letter == ']' && quote.is_none()
    });
    let (inside, after) = text.split_at(end.ok_or("a `[` is not closed")?);
    let inside = inside.trim();
    let step = if matches!(inside, "*" | "") {
        Step::EveryItem
    } else if let Some(key) = unquoted(inside) {
        Step::Key(key.into())
    } else if let Some(filter) = inside.strip_prefix('?') {
        let filter =
            filter.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(filter);
        let (path, wanted) = filter.split_once("==").ok_or(BRACKET_HINT)?;
        let path = Path::parse(&format!("${}", path.trim().strip_prefix('@').ok_or(BRACKET_HINT)?))?;
        let wanted = wanted.trim();
        let is_bare = |text: &&str| !text.is_empty() && !text.contains([' ', '\'', '"', '&', '|']);
        Step::Where(path, unquoted(wanted).or(Some(wanted).filter(is_bare)).ok_or(BRACKET_HINT)?.into())
    } else {
        Step::Index(inside.parse().map_err(|_| BRACKET_HINT)?)
    };
    Ok((step, &after[1..]))
}

fn unquoted(text: &str) -> Option<&str> {
    ['\'', '"'].into_iter().find_map(|quote| {
        text.strip_prefix(quote)?.strip_suffix(quote).filter(|inside| !inside.contains(quote))
    })
}
