//! Finds the text that a property stands for. Markup is loosely typed: one value may be a list of one,
//! a name may be an object, and an object may be a reference to another.

use fieldwright_structure::nodes::currency_of;

use super::graph::{Graph, types_of};
use crate::page::title::PageTitle;
use crate::prelude::*;

/// Bounds how far references are followed.
const DEEPEST: usize = 5;
/// Bounds what references can multiply one property into.
const MOST_VALUES: usize = 1_000;

pub(super) struct Reads<'a> {
    /// What follows a field's label in an element. Few pages need the analysis for it.
    pub after_own_label: &'a dyn Fn(Span, &Field) -> Option<Span>,
    pub title: &'a PageTitle,
    pub contract: &'a Contract,
    pub document: &'a Document,
    pub graph: &'a Graph<'a>,
    pub reader: &'a Reader<'a>,
    pub set: &'a KeySet,
}

/// A piece of text, and the nodes that it was made from.
pub(super) struct PropertyText<'a> {
    pub text: String,
    pub nodes: Vec<&'a Node>,
    /// The object that holds it, with its currency or unit.
    pub owner: &'a Node,
}

impl<'a> Reads<'a> {
    /// The texts that `node` stands for in `field`.
    pub(super) fn stated(&self, field: &Field, node: &'a Node, owner: &'a Node) -> Vec<PropertyText<'a>> {
        self.unfold(field, [node, owner], DEEPEST, &mut { MOST_VALUES })
    }

    fn unfold(
        &self,
        field: &Field,
        [node, owner]: [&'a Node; 2],
        depth: usize,
        visits: &mut usize,
    ) -> Vec<PropertyText<'a>> {
        let (Some(deeper), Some(left)) = (depth.checked_sub(1), visits.checked_sub(1)) else {
            return Vec::new();
        };
        *visits = left;
        let node = self.graph.resolve(node);
        let text = match &node.value {
            NodeValue::Text(text) | NodeValue::Number(text) => text.to_string(),
            NodeValue::Bool(truth) => truth.to_string(),
            NodeValue::List(items) => {
                return items.iter().flat_map(|it| self.unfold(field, [it, owner], depth, visits)).collect();
            }
            NodeValue::Object(members) => {
                let owner = with_currency(node, owner);
                let mut by_key = self.keys_for(field, node).iter().map(|key| {
                    let inner = members.iter().filter(|(name, _)| name.trim_start_matches('@') == *key);
                    Vec::from_iter(inner.flat_map(|it| self.unfold(field, [&it.1, owner], deeper, visits)))
                });
                let address = || Vec::from_iter(self.address(node).filter(|_| field.is_string()));
                return by_key.find(|found| !found.is_empty()).unwrap_or_else(address);
            }
            NodeValue::Null | NodeValue::CutOff | NodeValue::Error(_) => return Vec::new(),
        };
        let is_template = text.contains("{{") || text.contains("${") || text.contains("{$");
        let is_blank = !text.contains(|it: char| it.is_alphanumeric() || is_currency_sign(it));
        let is_stated = !is_template && !is_blank && !self.contract.vocabulary.is_placeholder(&text);
        Vec::from_iter(is_stated.then(|| PropertyText { text, nodes: vec![node], owner }))
    }

    /// The members of an object that stand for it, the best first.
    fn keys_for(&self, field: &Field, object: &Node) -> &'static [&'static str] {
        let is_picture = types_of(object).any(|kind| kind == "ImageObject");
        match field.meaning.shape {
            Some(Shape::Url) => &["url", "contentUrl", "value"],
            _ if is_picture => &["url", "contentUrl"],
            Some(Shape::Identifier | Shape::Gtin) => &["value"],
            Some(Shape::Party | Shape::Person) => &["name", "value", "item"],
            _ if field.is_numeric() => &["value", "ratingValue", "price", "amount"],
            _ if !field.is_string() && field.kind != FieldType::Any => &["value", "name"],
            _ => &["itemListElement", "text", "name", "value", "ratingValue", "address", "item"],
        }
    }

    /// A postal address or a person's name, from its parts.
    fn address(&self, node: &'a Node) -> Option<PropertyText<'a>> {
        let postal = ["streetAddress", "addressLocality", "addressRegion", "postalCode", "addressCountry"];
        [(&postal[..], ", "), (&["givenName", "familyName"], " ")].into_iter().find_map(|(keys, glue)| {
            let parts = keys.iter().filter_map(|key| member(node, &[key]));
            let parts = parts.map(|part| member(part, &["name"]).unwrap_or(part));
            let stated = |part| Some((nodes::text(part).filter(|text| !text.is_empty())?, part));
            let (texts, nodes): (Vec<_>, Vec<_>) = parts.filter_map(stated).unzip();
            (!texts.is_empty()).then(|| PropertyText { text: texts.join(glue), nodes, owner: node })
        })
    }

    /// None where the text is no value of the field, so that the next best property gets its turn.
    pub fn candidate(&self, field: &Field, stated: &PropertyText, key: &str) -> Option<Candidate> {
        let reading = self.read(field, stated)?;
        let locate = |node: &&Node| {
            let mut evidence = self.document.locate_place(self.set.part, node.place);
            evidence.key = Some(key.into());
            Source::from(evidence)
        };
        let mut candidate = Candidate::new(field.id, reading, locate(stated.nodes.first()?), Vec::new());
        candidate.evidence.extend(stated.nodes[1..].iter().map(locate));
        Some(candidate)
    }

    /// The objects among a property's values.
    pub(super) fn objects(&self, node: &'a Node) -> impl Iterator<Item = &'a Node> {
        let listed = items(node).iter().map(|item| self.graph.resolve(item));
        let listed = listed.flat_map(|item| member(item, &["itemListElement"]).map_or(items(item), items));
        let inner = |item| member(item, &["item"]).filter(|inner| is_object(inner)).unwrap_or(item);
        listed.map(inner).filter(|item| is_object(item))
    }
}

/// The nearer of an object and the one over it that states a currency, else the object.
pub(super) fn with_currency<'a>(object: &'a Node, above: &'a Node) -> &'a Node {
    if currency_of(object).is_none() && currency_of(above).is_some() { above } else { object }
}
