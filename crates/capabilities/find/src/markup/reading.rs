//! Finds the text that a property stands for. Markup is loosely typed: one value may be a list of one,
//! a name may be an object, and an object may be a reference to another.

use fieldwright_core::document::{KeySet, Node, NodeValue};
use fieldwright_core::vocabulary::Shape;
use fieldwright_core::words::squeeze;
use fieldwright_core::{Candidate, Context, Contract, Document, Evidence, Fact, Field, FieldType, Source};
use fieldwright_structure::nodes;
use fieldwright_structure::nodes::{is_object, items, member, members};
use fieldwright_values::Reader;

use super::ContractTerms;
use super::graph::{Graph, types_of};
use crate::page::title::Title;

/// Bounds how far references are followed.
const DEEPEST: usize = 5;
/// Bounds what references can multiply one property into.
const MOST_VALUES: usize = 1_000;

pub(super) struct Reads<'s, 'a> {
    pub wanted: &'s ContractTerms,
    pub context: &'s Context<'s>,
    pub title: &'s Title,
    pub contract: &'s Contract,
    pub document: &'s Document,
    pub graph: &'s Graph<'a>,
    pub reader: &'s Reader<'s>,
    pub set: &'s KeySet,
}

/// A piece of text, and the nodes that it was made from.
pub(super) struct PropertyText<'a> {
    pub text: String,
    pub nodes: Vec<&'a Node>,
    /// The object that holds it, with its currency or unit.
    pub owner: &'a Node,
}

impl<'a> Reads<'_, 'a> {
    /// The texts that `node` stands for in `field`.
    pub(super) fn stated(&self, field: &Field, node: &'a Node, owner: &'a Node) -> Vec<PropertyText<'a>> {
        let mut found = Vec::new();
        self.unfold(field, node, owner, DEEPEST, &mut { MOST_VALUES }, &mut found);
        found
    }

    fn unfold(
        &self,
        field: &Field,
        node: &'a Node,
        owner: &'a Node,
        depth: usize,
        visits: &mut usize,
        found: &mut Vec<PropertyText<'a>>,
    ) {
        let (Some(depth), Some(left)) = (depth.checked_sub(1), visits.checked_sub(1)) else { return };
        *visits = left;
        let node = self.graph.resolve(node);
        let text = match &node.value {
            NodeValue::Text(text) | NodeValue::Number(text) => text.to_string(),
            NodeValue::Bool(truth) => truth.to_string(),
            NodeValue::List(items) => {
                return items
                    .iter()
                    .for_each(|item| self.unfold(field, item, owner, depth + 1, visits, found));
            }
            NodeValue::Object(_) => {
                let before = found.len();
                let owner =
                    if currency_of(node).is_none() && currency_of(owner).is_some() { owner } else { node };
                for key in self.keys_for(field, node) {
                    let inner = members(node).iter().filter(|(name, _)| name.trim_start_matches('@') == *key);
                    inner.for_each(|(_, inner)| self.unfold(field, inner, owner, depth, visits, found));
                    if found.len() > before {
                        return;
                    }
                }
                return found.extend(self.address(node).filter(|_| field.kind == FieldType::String));
            }
            NodeValue::Null | NodeValue::CutOff | NodeValue::Error(_) => return,
        };
        let is_template = text.contains("{{") || text.contains("${") || text.contains("{$");
        let bare = squeeze(&text[..text.floor_char_boundary(40)]);
        let is_sign = text.contains(['$', '€', '£', '¥']);
        if !is_template
            && (!bare.is_empty() || is_sign)
            && !self.wanted.thesaurus.placeholders.contains(&bare)
        {
            found.push(PropertyText { text, nodes: vec![node], owner });
        }
    }

    /// The members of an object that stand for it, the best first.
    fn keys_for(&self, field: &Field, object: &Node) -> &'static [&'static str] {
        let is_picture = types_of(object).any(|kind| kind == "ImageObject");
        match field.meaning.shape {
            Some(Shape::Url) => &["url", "contentUrl", "value"],
            _ if is_picture => &["url", "contentUrl"],
            Some(Shape::Identifier | Shape::Gtin) => &["value"],
            _ if field.kind.is_numeric() => &["value", "ratingValue", "price", "amount"],
            _ if field.kind != FieldType::String && field.kind != FieldType::Any => &["value", "name"],
            _ => &["itemListElement", "text", "name", "value", "ratingValue", "address", "item"],
        }
    }

    /// A postal address or a person's name, from its parts.
    fn address(&self, node: &'a Node) -> Option<PropertyText<'a>> {
        let postal = ["streetAddress", "addressLocality", "addressRegion", "postalCode", "addressCountry"];
        [(&postal[..], ", "), (&["givenName", "familyName"], " ")].into_iter().find_map(|(keys, glue)| {
            let parts = keys
                .iter()
                .filter_map(|key| member(node, &[key]))
                .map(|part| member(part, &["name"]).unwrap_or(part));
            let (texts, nodes): (Vec<_>, Vec<_>) = parts
                .filter_map(|part| Some((nodes::text(part).filter(|text| !text.is_empty())?, part)))
                .unzip();
            (!texts.is_empty()).then(|| PropertyText { text: texts.join(glue), nodes, owner: node })
        })
    }

    /// None where the text is no value of the field, so that the next best property gets its turn.
    pub(super) fn candidate(
        &self,
        field: &Field,
        stated: &PropertyText,
        key: &str,
        facts: &[Fact],
    ) -> Option<Candidate> {
        let reading = self.read(field, stated)?;
        let locate = |node: &&Node| {
            let mut evidence: Evidence = self.document.locate_place(self.set.part, node.place);
            evidence.key = Some(key.into());
            Source::from(evidence)
        };
        let mut candidate = Candidate::new(field.id, reading, locate(stated.nodes.first()?), facts.into());
        candidate.evidence.extend(stated.nodes[1..].iter().map(locate));
        Some(candidate)
    }

    /// The objects among a property's values.
    pub(super) fn objects(&self, node: &'a Node) -> impl Iterator<Item = &'a Node> {
        let listed = items(node).iter().map(|item| self.graph.resolve(item));
        let listed = listed.flat_map(|item| member(item, &["itemListElement"]).map_or(items(item), items));
        listed
            .map(|item| member(item, &["item"]).filter(|inner| is_object(inner)).unwrap_or(item))
            .filter(|item| is_object(item))
    }
}

pub(super) fn currency_of(object: &Node) -> Option<&str> {
    member(object, &["priceCurrency", "currency", "product:price:currency", "og:price:currency"])
        .and_then(nodes::text)
}
