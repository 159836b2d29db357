//! Reads a node of a data tree as a field's type, lists and objects part by part.

use std::cell::OnceCell;

use fieldwright_core::document::{KeyOrigin, KeySet, Node, NodeValue, Place};
use fieldwright_core::vocabulary::Shape;
use fieldwright_core::{
    Candidate, Context, Contract, Document, Evidence, Fact, Field, FieldType, InputKind, Json, Reading,
    Source, Value,
};
use fieldwright_values::Reader;

use crate::key_names::Names;
use crate::nodes::{self, CUT_OFF, is_object, items, member, members};
use crate::path::CompiledPaths;
use crate::record::{best, search};
use crate::units::Units;

/// Of a list that stands where one value is wanted, so many items are offered as rivals.
pub const MOST_RIVALS: usize = 8;

/// What reading a tree needs of the contract.
pub struct Shapes {
    pub names: Names,
    pub(crate) paths: CompiledPaths,
}

impl Shapes {
    pub fn new(contract: &Contract) -> Result<Self, fieldwright_core::Error> {
        Ok(Self { names: Names::default(), paths: CompiledPaths::new(contract)? })
    }
}

pub struct Filler<'a> {
    pub contract: &'a Contract,
    pub shapes: &'a Shapes,
    document: &'a Document,
    reader: Reader<'a>,
    /// None for the caller's known values.
    set: Option<&'a KeySet>,
    pub is_xml: bool,
    units: OnceCell<Units<'a>>,
}

impl<'a> Filler<'a> {
    pub fn new(
        shapes: &'a Shapes,
        document: &'a Document,
        context: &Context<'a>,
        set: Option<&'a KeySet>,
    ) -> Self {
        let (reader, is_xml) = (Reader::new(document, context), set.is_some_and(|set| is_xml(document, set)));
        Self { contract: context.contract, shapes, document, reader, set, is_xml, units: OnceCell::new() }
    }

    /// What `nodes`, which all stand under `key`, offer for `field`. Several candidates are rivals.
    pub fn fill(&self, field: &Field, nodes: &[&Node], key: &str, facts: &[Fact]) -> Vec<Candidate> {
        let whole = |node: &Node, reading: Reading| {
            Candidate::new(field.id, reading, self.locate(node, key), facts.into())
        };
        match nodes {
            [] => Vec::new(),
            [node] if node.value == NodeValue::Null => {
                let is_value = field.nullable || field.kind == FieldType::Any;
                is_value.then(|| whole(node, Value::Null.into())).into_iter().collect()
            }
            [.., last] if nodes::is_cut_off(last) && field.kind != FieldType::Object => {
                vec![whole(last, Reading::Invalid(CUT_OFF.into()))]
            }
            _ if field.kind == FieldType::List => self.list(field, nodes, key, facts).into_iter().collect(),
            [node] => match (field.kind, &node.value) {
                (FieldType::Object, NodeValue::Object(_)) if !field.children.is_empty() => {
                    vec![Candidate::of_parts(field.id, self.members(field, node, key), facts.into())]
                }
                // A cell or an element holds only text, whichever member of a union it is.
                (FieldType::Any, NodeValue::Text(text))
                    if !field.constraints.checks.is_empty() && (self.is_xml || self.is_typed_by_people()) =>
                {
                    vec![whole(node, self.reader.read(text, field))]
                }
                (FieldType::Any, _) | (FieldType::Object, NodeValue::Object(_) | NodeValue::CutOff) => {
                    vec![whole(node, nodes::untyped(node).map_or_else(Reading::Invalid, Reading::Value))]
                }
                (_, NodeValue::List(items)) => {
                    self.fill(field, &items.iter().collect::<Vec<_>>(), key, facts)
                }
                (FieldType::Object, _) if self.is_blank(node) => Vec::new(),
                (FieldType::Object, _) => vec![whole(node, Reading::Invalid("it is not an object".into()))],
                _ => {
                    self.scalar(field, node).map(|(node, reading)| whole(node, reading)).into_iter().collect()
                }
            },
            _ => {
                let first = nodes[0];
                let others = nodes.iter().copied().filter(|node| !is_same(node, first));
                let rivals = [first].into_iter().chain(others).take(MOST_RIVALS);
                rivals.flat_map(|node| self.fill(field, &[node], key, facts)).collect()
            }
        }
    }

    fn list(&self, field: &Field, nodes: &[&Node], key: &str, facts: &[Fact]) -> Option<Candidate> {
        let item = self.contract.item(field);
        let holds_lists = item.is_some_and(|item| item.kind == FieldType::List);
        let found: Vec<&Node> = match nodes {
            [only] if self.is_blank(only) => return None,
            [only] => self.unwrapped(item, only),
            _ if holds_lists => nodes.into(),
            _ => nodes.iter().flat_map(|node| items(node)).collect(),
        };
        let Some(item) = item.filter(|_| !found.is_empty()) else {
            let values = found.iter().map(|node| nodes::untyped(node)).collect::<Result<_, _>>();
            let reading = values.map_or_else(Reading::Invalid, |values| Value::List(values).into());
            return Some(Candidate::new(field.id, reading, self.locate(nodes[0], key), facts.into()));
        };
        let mut parts = Vec::with_capacity(found.len());
        for (index, node) in found.into_iter().enumerate().filter(|(_, node)| !self.is_blank(node)) {
            let key = format!("{key}[{index}]");
            let mut offered = self.fill(item, &[node], &key, facts);
            // Leaving an item out would pass a shorter list off as the whole.
            parts.push(offered.pop().filter(|_| offered.is_empty()).unwrap_or_else(|| {
                let reading = Reading::Invalid("the item is not of the list's type".into());
                Candidate::new(item.id, reading, self.locate(node, &key), facts.into())
            }));
        }
        Some(Candidate::of_parts(field.id, parts, facts.into()))
    }

    /// The items of `<lines><line/><line/></lines>` and of `{"items": [...]}` stand one level down.
    fn unwrapped<'n>(&self, item: Option<&Field>, node: &'n Node) -> Vec<&'n Node> {
        let inner: Vec<_> = members(node).iter().filter(|(key, _)| !key.starts_with('@')).collect();
        let is_wrapper = inner.first().zip(item).is_some_and(|((first, value), item)| {
            let is_item = match item.kind {
                FieldType::Any => false,
                FieldType::Object => {
                    !item.children.is_empty()
                        && items(value).iter().any(is_object)
                        && search(self.contract, &self.shapes.names, Some(item), node)
                            .iter()
                            .all(|hit| hit.depth > 0 || items(hit.node).iter().all(is_object))
                }
                _ => !first.starts_with('#'),
            };
            is_item && inner.iter().all(|(key, _)| key == first)
        });
        if is_wrapper {
            inner.iter().flat_map(|(_, value)| items(value)).collect()
        } else {
            items(node).iter().collect()
        }
    }

    /// The members of an object that is read whole: a list's item, or an object with a rule of its own.
    fn members(&self, object: &Field, node: &Node, key: &str) -> Vec<Candidate> {
        let hits = search(self.contract, &self.shapes.names, Some(object), node);
        let mut parts = Vec::with_capacity(object.children.len());
        for child in self.contract.children(object) {
            if let Some(path) = self.shapes.paths.of(child) {
                let key = format!("{key}.{}", child.name);
                parts.extend(self.fill(child, &path.select(node, self.is_xml), &key, &[Fact::OWN_RULE]));
            } else if let Some(found) = best(&hits, child) {
                parts.extend(self.fill(child, &found.nodes, &format!("{key}.{}", found.key), &found.facts));
            }
        }
        parts
    }

    /// An object stands for the value that it wraps: an element's text, a party's name, an amount.
    fn scalar<'n>(&self, field: &Field, node: &'n Node) -> Option<(&'n Node, Reading)> {
        if !is_object(node) {
            let mut reading = self.in_unit(field, node, self.read(field, node)?);
            if let Reading::Value(Value::Money(money)) = &mut reading {
                money.currency = money.currency.or_else(|| self.reader.currency(self.invoice_currency()?));
            }
            return Some((node, reading));
        }
        let is_mail = self.set.is_some_and(|set| set.origin == KeyOrigin::MailHeaders);
        let keys: &[&str] = match field.meaning.shape {
            Some(Shape::Email) => &["email", "address", "text", "value"],
            Some(Shape::Party | Shape::Person) => &["name", "text", "value"],
            _ if is_mail => &["address"],
            _ if field.kind.is_numeric() => &["text", "value", "amount"],
            _ => &["text", "value", "name"],
        };
        let only_element = match members(node) {
            [(_, only)] if is_object(only) || field.kind != FieldType::String => Some(only),
            _ => None,
        };
        let (inner, mut reading) = self.scalar(field, member(node, keys).or(only_element)?)?;
        if let Reading::Value(Value::Money(money)) = &mut reading {
            let code = nodes::currency_of(node);
            money.currency = code.and_then(|code| self.reader.currency(code)).or(money.currency);
        }
        Some((inner, reading))
    }

    fn read(&self, field: &Field, node: &Node) -> Option<Reading> {
        let is_plain_text = field.kind == FieldType::String && field.constraints.allowed.is_none();
        Some(match &node.value {
            _ if self.is_blank(node) => return None,
            NodeValue::Text(text) if is_plain_text => {
                // A key has said what the text is, so it is kept as written; only a sign becomes its code.
                let is_sign = field.meaning.shape == Some(Shape::Currency);
                let code = is_sign.then(|| self.reader.read_currency(text)).flatten();
                code.unwrap_or_else(|| Value::Text(text.to_string()).into())
            }
            NodeValue::Text(text) if text.trim().is_empty() => return None,
            NodeValue::Text(text) if self.is_typed_by_people() => {
                self.reader.text_instead(text, field).unwrap_or_else(|| self.reader.read(text, field))
            }
            NodeValue::Text(text) => self.reader.read_data(text, field),
            NodeValue::Number(digits) if is_plain_text => Value::Text(digits.to_string()).into(),
            NodeValue::Number(digits) => self.reader.read_json(&Json::Number(digits.to_string()), field),
            NodeValue::Bool(truth) => self.reader.read_json(&Json::Bool(*truth), field),
            NodeValue::CutOff => Reading::Invalid(CUT_OFF.into()),
            NodeValue::Error(shown) => Reading::Invalid(nodes::shows_error(shown)),
            NodeValue::List(items) if items.len() == 1 => return self.read(field, &items[0]),
            NodeValue::Null | NodeValue::List(_) | NodeValue::Object(_) => return None,
        })
    }

    fn in_unit(&self, field: &Field, node: &Node, bare: Reading) -> Reading {
        let may_measure = matches!(field.kind, FieldType::Integer | FieldType::Decimal | FieldType::Duration);
        let Some(set) = self.set.filter(|_| may_measure) else { return bare };
        let stated = self.units.get_or_init(|| Units::new(&set.root)).of(node);
        stated
            .and_then(|stated| stated.read(&self.reader, field, self.is_typed_by_people(), &bare))
            .unwrap_or(bare)
    }

    /// An electronic invoice states its currency once, for all its terms.
    fn invoice_currency(&self) -> Option<&str> {
        let invoice = self.set.filter(|set| set.origin == KeyOrigin::EmbeddedInvoice)?;
        nodes::text(member(&invoice.root, &["currency"])?)
    }

    fn is_typed_by_people(&self) -> bool {
        self.set.is_some_and(|set| matches!(set.origin, KeyOrigin::Rows | KeyOrigin::FormFields))
    }

    /// An empty cell or header is no value, while data can mean an empty string.
    fn is_blank(&self, node: &Node) -> bool {
        self.set.is_some_and(|set| set.origin != KeyOrigin::Data)
            && nodes::text(node).is_some_and(|text| text.trim().is_empty())
    }

    fn locate(&self, node: &Node, key: &str) -> Source {
        // A sheet has many cells, and a list of them is weighed against the same list as labels find it.
        if let (Some(KeyOrigin::Rows), Place::Text(span)) = (self.set.map(|set| set.origin), node.place)
            && !key.is_empty()
        {
            return Source::Keyed(Box::new((span, key.into())));
        }
        let mut evidence = Evidence::default();
        match self.set {
            Some(set) => evidence = self.document.locate_place(set.part, node.place),
            None => evidence.from = Some("known".into()),
        }
        evidence.key = (!key.is_empty()).then(|| key.into());
        if evidence.text.is_none() {
            evidence.text = nodes::text(node).map(str::to_owned);
        }
        evidence.into()
    }
}

/// An XML file's own tree comes before any JSON that its text holds.
fn is_xml(document: &Document, set: &KeySet) -> bool {
    let first = || {
        document
            .keys
            .iter()
            .find(|other| other.part == set.part && other.origin != KeyOrigin::EmbeddedInvoice)
    };
    document.parts.get(set.part as usize).is_some_and(|part| part.kind == InputKind::Xml)
        && first().is_some_and(|first| std::ptr::eq(first, set))
}

/// Whether two nodes are the same scalar, wherever they stand.
pub fn is_same(one: &Node, other: &Node) -> bool {
    std::ptr::eq(one, other) || (!is_object(one) && one.value == other.value)
}
