//! Microdata and RDFa, as trees of the same shape as JSON-LD.

use fieldwright_core::Span;
use fieldwright_core::document::{Node, NodeValue, Place};

use super::head::source_node;
use super::tokens::Tag;

type Members = Vec<(Box<str>, Node)>;

/// Items and properties nest no deeper, which also bounds how often one text is copied.
const DEEPEST_ITEM: usize = 32;
const DEEPEST_TEXT: usize = 4;
const MOST_NAMES: usize = 4;

#[derive(Default)]
pub(super) struct Microdata<'a> {
    open: Vec<Open<'a>>,
    items: Vec<Members>,
    done: Vec<Node>,
    /// Properties outside any item, as pages with a misplaced end tag have.
    strays: Members,
    open_texts: usize,
    roots: usize,
}

struct Open<'a> {
    properties: &'a str,
    content_start: u32,
    content: Content,
}

enum Content {
    Item { fallback: Option<Node> },
    Text { link: Option<Node> },
}

impl<'a> Microdata<'a> {
    /// Takes a start tag, and says whether [`Self::close`] must follow at the element's end.
    pub(super) fn open(&mut self, tag: &Tag, source: &'a str, is_void: bool) -> bool {
        let in_item = !self.items.is_empty();
        let attribute = |name| tag.place(name).and_then(|span| source_node(tag.slice(span), span));
        let rdfa = tag.place("property").filter(|span| in_item && !is_open_graph(tag, *span));
        let properties = tag.place("itemprop").or(rdfa).map_or("", |span| &source[span.range()]);
        let stated = || match tag.name {
            _ if tag.place("content").is_some() => attribute("content"),
            "link" | "area" => attribute("href"),
            "img" | "source" | "video" | "audio" | "iframe" | "embed" => attribute("src"),
            "time" => attribute("datetime"),
            "data" | "meter" | "input" => attribute("value"),
            _ => None,
        };
        let is_item = ["itemscope", "itemtype", "typeof"].iter().any(|name| tag.place(name).is_some());
        let content = if is_item && !is_void && self.items.len() < DEEPEST_ITEM {
            let kind = attribute("itemtype").or_else(|| attribute("typeof"));
            let keys = [("@type", kind), ("@id", attribute("itemid"))];
            self.items.push(keys.into_iter().filter_map(|(key, node)| Some((key.into(), node?))).collect());
            Content::Item { fallback: stated() }
        } else if properties.trim().is_empty() {
            return false;
        } else {
            let link = attribute("href");
            let means_link = |link: &Node| {
                matches!(&link.value, NodeValue::Text(url) if url.contains("schema.org/"))
                    || matches!(properties, "url" | "image" | "sameAs")
            };
            if let Some(node) = stated().or_else(|| link.clone().filter(means_link)) {
                self.add(properties, node);
                return false;
            }
            if is_void || self.open_texts >= DEEPEST_TEXT {
                return false;
            }
            self.open_texts += 1;
            Content::Text { link }
        };
        self.open.push(Open { properties, content_start: tag.span.end, content });
        true
    }

    /// Takes the start tag of `html` or `body`, whose item stays open to the end of the page.
    pub(super) fn open_root(&mut self, tag: &Tag, source: &'a str) {
        if tag.name != "head" && tag.place("itemtype").is_some() && self.open.len() == self.roots {
            self.roots += usize::from(self.open(tag, source, false));
        }
    }

    pub(super) fn close_roots(&mut self, source: &str) {
        (0..self.roots).for_each(|_| self.close(None, source, source.len() as u32));
    }

    /// Ends the innermost open element, whose visible text is `shown` and whose end tag starts at `end`.
    pub(super) fn close(&mut self, shown: Option<(Span, &str)>, source: &str, end: u32) {
        let Some(open) = self.open.pop() else { return };
        let inside = Span { start: open.content_start, end: end.max(open.content_start) };
        let place = shown.map_or(Place::Source(inside), |(span, _)| Place::Text(span));
        let text = || match shown {
            Some((_, text)) => Some(Node { value: NodeValue::Text(text.into()), place }),
            None => source_node(source.get(inside.range())?, inside),
        };
        let node = match open.content {
            Content::Item { fallback } => {
                let mut members = self.items.pop().unwrap_or_default();
                if members.iter().all(|(key, _)| key.starts_with('@')) && !open.properties.is_empty() {
                    let is_short = inside.len() < 1000;
                    let value = fallback.or_else(|| is_short.then(text).flatten());
                    members.extend(value.map(|value| ("@value".into(), value)));
                }
                Some(Node { value: NodeValue::Object(members), place })
            }
            Content::Text { link } => {
                self.open_texts -= 1;
                match (text(), link) {
                    (Some(text), Some(link)) => {
                        let members = vec![("@value".into(), text), ("url".into(), link)];
                        Some(Node { value: NodeValue::Object(members), place })
                    }
                    (text, link) => text.or(link),
                }
            }
        };
        match node {
            Some(item) if open.properties.is_empty() => self.done.push(item),
            Some(item) if self.items.is_empty() && is_typed(&item) && open.properties.starts_with("main") => {
                self.done.push(item);
            }
            Some(node) => self.add(open.properties, node),
            None => {}
        }
    }

    fn add(&mut self, properties: &str, node: Node) {
        let members = self.items.last_mut().unwrap_or(&mut self.strays);
        // Copying an item under several names at each level would double the tree at each.
        let most = if is_typed(&node) { 1 } else { MOST_NAMES };
        let mut names = properties.split_ascii_whitespace().take(most).map(local_name);
        let Some(first) = names.next() else { return };
        members.extend(names.map(|name| (name.into(), node.clone())));
        members.push((first.into(), node));
    }

    /// The items at the top of the page; stray properties make up one without a type.
    pub(super) fn finish(mut self) -> Option<Node> {
        if !self.strays.is_empty() {
            self.done.push(Node { value: NodeValue::Object(self.strays), place: Place::Part });
        }
        (!self.done.is_empty()).then_some(Node { value: NodeValue::List(self.done), place: Place::Part })
    }
}

/// Whether it is an item, as opposed to text or a link.
fn is_typed(node: &Node) -> bool {
    matches!(&node.value, NodeValue::Object(members) if members.first().is_none_or(|(key, _)| &**key != "@value"))
}

fn is_open_graph(tag: &Tag, property: Span) -> bool {
    let property = tag.slice(property);
    tag.name == "meta" && property.contains(':') && !property.contains("schema")
}

/// `name`, from `schema:name` or `https://schema.org/name`.
fn local_name(property: &str) -> &str {
    property.rsplit([':', '/', '#']).next().unwrap_or(property)
}
