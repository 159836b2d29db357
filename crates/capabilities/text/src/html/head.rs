//! What a page states outside its flow of text: the title, meta tags, the language and JSON-LD.

use fieldwright_core::document::{KeyOrigin, KeySet, Node, NodeValue, Place};
use fieldwright_core::{Diagnostic, Limits, Locale, Span};

use super::entities::tidy;
use super::tokens::Tag;
use crate::json;

#[derive(Default)]
pub(super) struct Head {
    pub language: Option<Locale>,
    pub diagnostics: Vec<Diagnostic>,
    blocks: Vec<KeySet>,
    meta: Vec<(Box<str>, Node)>,
    has_title: bool,
}

/// The text of an attribute or a hidden element, unless it is blank.
pub(super) fn source_node(raw: &str, span: Span) -> Option<Node> {
    let padding = raw.len() - raw.trim_start().len();
    let place = Place::Source(span.narrow(padding..padding + raw.trim().len()));
    let text = tidy(raw);
    (!text.is_empty()).then_some(Node { value: NodeValue::Text(text), place })
}

impl Head {
    pub(super) fn declare_language(&mut self, tag: Option<&str>) {
        let Some(declared) = tag.and_then(|tag| tag.parse::<Locale>().ok()) else { return };
        let adds_region = |known: &Locale| known.region.is_none() && known.language == declared.language;
        if self.language.as_ref().is_none_or(adds_region) {
            self.language = Some(declared);
        }
    }

    pub(super) fn title(&mut self, raw: &str, span: Span) {
        if !std::mem::replace(&mut self.has_title, true) {
            self.add("title", &raw.replace('\n', " "), span);
        }
    }

    pub(super) fn meta(&mut self, tag: &Tag) {
        let Some(content) = tag.place("content") else { return };
        let (property, name) = (tag.raw("property"), tag.raw("name"));
        if [property, tag.raw("http-equiv")]
            .into_iter()
            .flatten()
            .any(|key| key.eq_ignore_ascii_case("og:locale") || key.eq_ignore_ascii_case("content-language"))
        {
            self.declare_language(Some(tag.slice(content)));
        }
        for key in property.into_iter().chain(name.filter(|_| name != property)) {
            self.add(key.trim(), tag.slice(content), content);
        }
    }

    pub(super) fn link(&mut self, tag: &Tag) {
        if let (Some("canonical"), Some(href)) = (tag.raw("rel"), tag.place("href")) {
            self.add("canonical", tag.slice(href), href);
        }
    }

    fn add(&mut self, key: &str, raw: &str, span: Span) {
        self.meta.extend(source_node(raw, span).map(|node| (key.into(), node)));
    }

    pub(super) fn json_ld(&mut self, source: &str, span: Span, limits: &Limits) {
        let raw = &source[span.range()];
        let opening = raw.find(['{', '[']).unwrap_or(0);
        let start = if raw[opening..].starts_with("[CDATA[") { opening + "[CDATA[".len() } else { 0 };
        let start = start + raw[start..].find(['{', '[']).unwrap_or(0);
        let end = raw.rfind("]]>").filter(|end| *end > start && raw.len() - end < 64).unwrap_or(raw.len());
        if raw[start..end].trim().is_empty() {
            return;
        }
        match json::parse(source, span.narrow(start..end), limits) {
            Ok((mut root, repairs)) => {
                tidy_strings(&mut root);
                self.blocks.push(KeySet { origin: KeyOrigin::JsonLd, part: 0, root });
                self.diagnostics.extend(repairs);
            }
            Err(error) => self.diagnostics.push(Diagnostic::new(
                "json_ld_skipped",
                format!("a JSON-LD block was left out: {}", error.message()),
            )),
        }
    }

    /// JSON-LD first, then microdata, then meta tags.
    pub(super) fn key_sets(&mut self, microdata: Option<Node>) -> Vec<KeySet> {
        let meta = std::mem::take(&mut self.meta);
        let meta = (!meta.is_empty()).then_some(Node { value: NodeValue::Object(meta), place: Place::Part });
        let mut sets = std::mem::take(&mut self.blocks);
        for (origin, root) in [(KeyOrigin::Microdata, microdata), (KeyOrigin::Meta, meta)] {
            sets.extend(root.map(|root| KeySet { origin, part: 0, root }));
        }
        sets
    }
}

fn tidy_strings(node: &mut Node) {
    match &mut node.value {
        NodeValue::Text(text) => *text = tidy(text),
        NodeValue::List(items) => items.iter_mut().for_each(tidy_strings),
        NodeValue::Object(members) => {
            members.shrink_to_fit();
            members.iter_mut().for_each(|(_, member)| tidy_strings(member));
        }
        _ => {}
    }
}
