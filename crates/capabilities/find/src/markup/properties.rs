//! Walks an item's properties and a page's meta tags, and keeps those that fit a field.

use super::matching::{PathFit, SAME_WORDS, Segment, Subject, Wanted};
use super::reading::{Reads, with_currency};
use crate::prelude::*;

const DEEPEST: usize = 4;
/// References let a small graph unfold into a huge tree.
const MOST_VISITS: usize = 5_000;

pub(super) struct PropertyMatch<'a> {
    pub field: FieldId,
    pub fit: PathFit,
    pub node: &'a Node,
    /// The nearest object above it that states a currency, else the one that has the property.
    pub owner: &'a Node,
    pub key: String,
}

/// Sorted matches, a field's at a time.
pub(super) fn by_field<'a>(all: &'a [PropertyMatch<'a>]) -> impl Iterator<Item = &'a [PropertyMatch<'a>]> {
    all.chunk_by(|one, next| one.field == next.field)
}

struct Walk<'s, 'a> {
    reads: &'s Reads<'a>,
    fields: &'s [&'s Field],
    subject: Subject,
    path: Vec<Segment>,
    visits: usize,
    found: Vec<PropertyMatch<'a>>,
}

impl<'a> Reads<'a> {
    /// The properties of `node` that fit one of `fields`, by field and the best first. The contract calls it `name`.
    pub(super) fn matches(&self, fields: &[&Field], node: &'a Node, name: &str) -> Vec<PropertyMatch<'a>> {
        let subject = Subject::new(node, name);
        let mut walk = Walk { reads: self, fields, subject, path: Vec::new(), visits: 0, found: Vec::new() };
        walk.object(node, node);
        let mut found = walk.found;
        // A property that one field names is not another's by a guess.
        let sure = found.iter().filter(|one| !one.fit.is_loose());
        let named: FxHashSet<*const Node> = sure.map(|one| one.node as _).collect();
        found.retain(|one| !matches!(one.fit, PathFit::Described(_)) || !named.contains(&(one.node as _)));
        found.sort_by_key(|one| (one.field, one.fit));
        found
    }

    /// The meta tags that fit one of `fields`, by field and the best first.
    pub(super) fn tags_for(&self, fields: &[&Field]) -> Vec<PropertyMatch<'a>> {
        let (contract, owner) = (self.contract, &self.set.root);
        let (mut found, subject) = (Vec::new(), Subject::new(owner, &contract.name));
        for (key, node) in members(owner) {
            let whole = [Segment::new(key, contract)];
            // `book:isbn` and `DC.creator` name their vocabulary first. Twitter's tags are about the card.
            let local =
                key.split_once([':', '.']).filter(|(prefix, _)| !matches!(*prefix, "twitter" | "fb" | "al"));
            let local = local.map(|(_, rest)| [Segment::new(rest, contract)]);
            for field in fields {
                let own = Wanted::of(contract, field);
                let by_words = |path: &[Segment; 1]| match own.fit(contract, path, &subject)? {
                    PathFit::Exact(_) => Some(SAME_WORDS),
                    PathFit::Words([described, synonyms, spare]) => {
                        Some(PathFit::Words([described, synonyms, spare + 1]))
                    }
                    _ => None,
                };
                let fits = local.iter().chain([&whole]).filter_map(by_words);
                let fit = own.tag_fit(&whole[0].key).or_else(|| fits.min());
                let matched = |fit| PropertyMatch { field: field.id, fit, node, owner, key: key.to_string() };
                found.extend(fit.map(matched));
            }
        }
        found.sort_by_key(|one| (one.field, one.fit));
        found
    }
}

impl<'a> Walk<'_, 'a> {
    fn object(&mut self, object: &'a Node, above: &'a Node) {
        let owner = with_currency(object, above);
        for (key, value) in members(object).iter().filter(|(key, _)| !key.starts_with('@')) {
            if matches!(&**key, "additionalProperty" | "additionalProperties") {
                items(value).iter().for_each(|pair| _ = self.named_value(pair));
            } else {
                let local = key.rsplit(['/', ':']).next().filter(|_| key.contains("schema"));
                self.property(local.unwrap_or(key), value, owner);
            }
        }
    }

    /// A `PropertyValue` is a property that the site has named itself.
    fn named_value(&mut self, pair: &'a Node) -> Option<()> {
        self.property(nodes::text(member(pair, &["name", "propertyID"])?)?, member(pair, &["value"])?, pair);
        Some(())
    }

    fn property(&mut self, key: &'a str, node: &'a Node, owner: &'a Node) {
        self.visits += 1;
        if self.visits > MOST_VISITS {
            return;
        }
        let (contract, segment) = (self.reads.contract, Segment::new(key, self.reads.contract));
        let may_pass = || self.fields.iter().any(|field| Wanted::of(contract, field).may_pass(&segment));
        let is_nested = self.path.len() + 1 < DEEPEST && items(node).iter().any(is_object);
        let leads_on = is_nested && (segment.is_container || may_pass());
        self.path.push(segment);
        for field in self.fields {
            let own = Wanted::of(contract, field);
            let is_its_name =
                || self.path.len() == 1 && key == "name" && own.is_called(contract, &self.subject.words);
            let fit = own.fit(contract, &self.path, &self.subject);
            if let Some(fit) = fit.or_else(|| is_its_name().then_some(PathFit::Described(u32::MAX))) {
                let key = Vec::from_iter(self.path.iter().map(|segment| &*segment.written)).join(".");
                self.found.push(PropertyMatch { field: field.id, fit, node, owner, key });
            }
        }
        if leads_on {
            let inner = items(node).iter().map(|item| self.reads.graph.resolve(item));
            inner.filter(|item| !is_former_price(item)).for_each(|item| self.object(item, owner));
        }
        self.path.pop();
    }
}

fn is_former_price(specification: &Node) -> bool {
    let kind = member(specification, &["priceType"]).and_then(nodes::text).unwrap_or_default();
    ["ListPrice", "StrikethroughPrice", "MSRP", "SRP"].iter().any(|former| kind.ends_with(former))
}
