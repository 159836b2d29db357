//! Walks an item's properties, and keeps those that fit a field.

use fieldwright_core::document::Node;
use fieldwright_core::{Field, FieldId};
use fieldwright_structure::nodes;
use fieldwright_structure::nodes::{is_object, items, member, members};
use rustc_hash::FxHashSet;

use super::ContractTerms;
use super::graph::Graph;
use super::matching::{PathFit, Segment};
use super::reading::currency_of;
use super::thesaurus::Term;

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

/// The thing whose properties are read.
pub(super) struct Subject<'s> {
    pub types: &'s [String],
    /// Words that go without saying of it.
    pub terms: &'s [Term],
}

struct Walk<'s, 'a> {
    wanted: &'s ContractTerms,
    graph: &'s Graph<'a>,
    fields: &'s [&'s Field],
    subject: &'s Subject<'s>,
    path: Vec<Segment>,
    keys: Vec<&'a str>,
    visits: usize,
    found: Vec<PropertyMatch<'a>>,
}

/// The properties of `node` that fit one of `fields`, by field and the best first.
pub(super) fn matches<'a>(
    wanted: &ContractTerms,
    graph: &Graph<'a>,
    fields: &[&Field],
    subject: &Subject,
    node: &'a Node,
) -> Vec<PropertyMatch<'a>> {
    let (path, keys, found) = Default::default();
    let mut walk = Walk { wanted, graph, fields, subject, path, keys, visits: 0, found };
    walk.object(node, None);
    let mut found = walk.found;
    // A property that one field names is not another's by a guess.
    let named: FxHashSet<*const Node> =
        found.iter().filter(|one| !one.fit.is_loose()).map(|one| one.node as _).collect();
    found.retain(|one| !matches!(one.fit, PathFit::Described(_)) || !named.contains(&(one.node as _)));
    found.sort_by_key(|one| (one.field, one.fit));
    found
}

impl<'a> Walk<'_, 'a> {
    fn object(&mut self, object: &'a Node, above: Option<&'a Node>) {
        let owner = above
            .filter(|above| currency_of(object).is_none() && currency_of(above).is_some())
            .unwrap_or(object);
        for (key, value) in members(object).iter().filter(|(key, _)| !key.starts_with('@')) {
            if matches!(&**key, "additionalProperty" | "additionalProperties") {
                self.named_values(value);
            } else {
                self.property(
                    key.rsplit(['/', ':']).next().filter(|_| key.contains("schema")).unwrap_or(key),
                    value,
                    owner,
                );
            }
        }
    }

    /// A `PropertyValue` is a property that the site has named itself.
    fn named_values(&mut self, pairs: &'a Node) {
        for pair in items(pairs) {
            let name = member(pair, &["name", "propertyID"]).and_then(nodes::text);
            if let Some((name, value)) = name.zip(member(pair, &["value"])) {
                self.property(name, value, pair);
            }
        }
    }

    fn property(&mut self, key: &'a str, node: &'a Node, owner: &'a Node) {
        self.visits += 1;
        if self.visits > MOST_VISITS {
            return;
        }
        let segment = Segment::new(key, &self.wanted.thesaurus);
        let leads_on = self.path.len() + 1 < DEEPEST
            && items(node).iter().any(is_object)
            && (segment.is_container
                || self.fields.iter().any(|field| self.wanted.of(field).may_pass(&segment)));
        self.path.push(segment);
        self.keys.push(key);
        for field in self.fields {
            let own = self.wanted.of(field);
            let is_its_name = || self.keys == ["name"] && own.is_called(self.subject.terms);
            let fit = own.fit(&self.path, self.subject.types, self.subject.terms);
            if let Some(fit) = fit.or_else(|| is_its_name().then_some(PathFit::Described(usize::MAX))) {
                self.found.push(PropertyMatch {
                    field: field.id,
                    fit,
                    node,
                    owner,
                    key: self.keys.join("."),
                });
            }
        }
        if leads_on {
            let inner = items(node).iter().map(|item| self.graph.resolve(item));
            inner.filter(|item| !is_former_price(item)).for_each(|item| self.object(item, Some(owner)));
        }
        self.path.pop();
        self.keys.pop();
    }
}

fn is_former_price(specification: &Node) -> bool {
    let kind = member(specification, &["priceType"]).and_then(nodes::text).unwrap_or_default();
    ["ListPrice", "StrikethroughPrice", "MSRP", "SRP"].iter().any(|former| kind.ends_with(former))
}
