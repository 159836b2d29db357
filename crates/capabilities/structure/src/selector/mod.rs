//! A field's own CSS `selector`.

mod controls;
mod siblings;
mod tree;

use std::borrow::Cow;

use fieldwright_core::document::Place;
use fieldwright_core::{
    Candidate, Capability, CapabilityResult, CapabilitySpec, Context, Contract, Document, Error, Fact, Field,
    FieldId, FieldType, InputKind, InputProfile, Prepared, Reading, SkipReason, Span, Tier, Value,
};
use fieldwright_values::Reader;
use scraper::{ElementRef, Selector};

use crate::fill::MOST_RIVALS;
use crate::path::broken_rule;
use siblings::{Chains, Elements};
use tree::{Tree, Written};

pub(crate) struct Selectors(CapabilitySpec);

impl Selectors {
    pub(crate) fn new() -> Self {
        Self(CapabilitySpec::new("selector", 1, Tier::LocalDeterministic))
    }
}

impl Capability for Selectors {
    fn spec(&self) -> &CapabilitySpec {
        &self.0
    }

    fn supports(&self, _: &Contract, field: &Field, profile: &InputProfile) -> Result<(), SkipReason> {
        let is_page = profile.kind == InputKind::Html || profile.part_kinds.contains(&InputKind::Html);
        // Mail and base64 hold a page without being one.
        let may_hold_page = matches!(profile.kind, InputKind::Email | InputKind::Base64);
        match field.selector {
            None => Err("the field has no `selector`".into()),
            Some(_) if !is_page && !may_hold_page => Err("a `selector` needs HTML".into()),
            Some(_) => Ok(()),
        }
    }

    fn describe(&self, _: &Contract, field: &Field, _: &InputProfile) -> Cow<'static, str> {
        format!("the field's selector `{}`", field.selector.as_deref().unwrap_or_default()).into()
    }

    fn prepare(&self, contract: &Contract) -> Result<Box<dyn Prepared>, Error> {
        Ok(Box::new(Rules(
            contract.fields.iter().map(|field| Rule::of(contract, field)).collect::<Result<_, _>>()?,
        )))
    }
}

/// Each field's rule, by its id.
struct Rules(Vec<Option<Rule>>);

struct Rule {
    /// None for the element in hand, as in `::attr(href)` alone.
    elements: Option<Selector>,
    chains: Option<Chains>,
    take: Take,
}

enum Take {
    /// The element's text, or the attribute in which an element of its kind holds its value.
    Value,
    Text,
    Attribute(String),
}

impl Rule {
    fn of(contract: &Contract, field: &Field) -> Result<Option<Self>, Error> {
        let Some(written) = field.selector.as_deref().map(str::trim) else { return Ok(None) };
        let attribute = written.strip_suffix(')').and_then(|rest| rest.rsplit_once("::attr("));
        let (elements, take) = match (attribute, written.strip_suffix("::text")) {
            (Some((elements, name)), _) => (elements, Take::Attribute(name.trim().to_ascii_lowercase())),
            (_, Some(elements)) => (elements, Take::Text),
            _ => (written, Take::Value),
        };
        let record = contract.item(field).unwrap_or(field);
        if !record.children.is_empty() && contract.children(record).all(|member| member.selector.is_none()) {
            return Err(broken_rule(
                field,
                "its members need a `selector` each, which looks within the match".into(),
            ));
        }
        if elements.is_empty() && !written.is_empty() && field.parent.is_some() {
            return Ok(Some(Self { elements: None, chains: None, take }));
        }
        let hint = "write CSS, such as `h1`, `.price` or `a.next::attr(href)`";
        let parsed = Selector::parse(elements)
            .map_err(|_| broken_rule(field, format!("bad selector `{written}`; {hint}")))?;
        Ok(Some(Self { chains: Chains::of(&parsed), elements: Some(parsed), take }))
    }
}

impl Prepared for Rules {
    fn run(&self, fields: &[FieldId], document: &Document, context: &Context) -> CapabilityResult {
        let mut result = CapabilityResult::default();
        for (index, part) in (0..).zip(&document.parts).filter(|(_, part)| part.kind == InputKind::Html) {
            let Some(source) = document.source_of(part) else { continue };
            let (tree, reader) = (Tree::parse(source), Reader::new(document, context));
            let chained = self.0.iter().map(|rule| Some(rule.as_ref()?.chains.as_ref()?.matches(&tree.html)));
            let (contract, chained) = (context.contract, chained.collect());
            let page = Page { rules: self, contract, document, part: index, tree: &tree, chained, reader };
            result
                .candidates
                .extend(fields.iter().flat_map(|id| page.find(context.contract.field(*id), None)));
        }
        result
    }
}

struct Page<'a> {
    rules: &'a Rules,
    contract: &'a Contract,
    document: &'a Document,
    part: u32,
    tree: &'a Tree<'a>,
    /// By field: all that a rule with chains matches.
    chained: Vec<Option<Elements>>,
    reader: Reader<'a>,
}

impl<'a> Page<'a> {
    /// A list takes every match. For any other field, matches that differ are rivals.
    fn find(&self, field: &Field, within: Option<ElementRef<'a>>) -> Vec<Candidate> {
        let Some(rule) = &self.rules.0[field.id.index()] else { return Vec::new() };
        let root = self.tree.html.root_element();
        let matches: Vec<ElementRef> = match (&rule.elements, &self.chained[field.id.index()]) {
            (_, Some(all)) => {
                let inside = within.unwrap_or(root).descendent_elements().skip(1);
                inside.filter(|element| all.contains(&element.id())).collect()
            }
            (Some(selector), None) => within.unwrap_or(root).select(selector).collect(),
            (None, None) => within.into_iter().collect(),
        };
        let root = rule
            .elements
            .as_ref()
            .filter(|selector| within.is_none() && selector.matches(&root))
            .map(|_| root);
        let item = self.contract.item(field);
        let values = root
            .into_iter()
            .chain(matches)
            .flat_map(|element| match rule.take {
                Take::Value if item.unwrap_or(field).children.is_empty() => controls::chosen(element),
                _ => vec![element],
            })
            .filter_map(|element| self.take(item.unwrap_or(field), element, &rule.take));
        if item.is_some() {
            let parts: Vec<Candidate> = values.collect();
            return if parts.is_empty() {
                parts
            } else {
                vec![Candidate::of_parts(field.id, parts, vec![Fact::OWN_RULE])]
            };
        }
        let mut rivals: Vec<Candidate> = Vec::new();
        for value in values {
            if rivals.iter().all(|rival| rival.reading != value.reading) {
                rivals.push(value);
            }
            if rivals.len() == MOST_RIVALS {
                break;
            }
        }
        rivals
    }

    fn take(&self, field: &Field, element: ElementRef<'a>, take: &Take) -> Option<Candidate> {
        if !field.children.is_empty() {
            let parts: Vec<_> =
                self.contract.children(field).flat_map(|member| self.find(member, Some(element))).collect();
            return (!parts.is_empty()).then(|| Candidate::of_parts(field.id, parts, vec![Fact::OWN_RULE]));
        }
        if matches!(take, Take::Value) && controls::is_box(element) {
            let is_checked = element.attr("checked").is_some();
            if field.kind == FieldType::Boolean && controls::is_input(element, "checkbox") {
                // A box for "no" says nothing until it is ticked.
                let meant = element.attr("value").map(|value| self.reader.read_data(value, field));
                let is_no = meant == Some(Value::Boolean(false).into());
                let reading = Value::Boolean(is_checked && !is_no).into();
                return (is_checked || !is_no)
                    .then(|| self.candidate(field, reading, self.tree.start_tag(element)));
            }
            if !is_checked {
                return None;
            }
        }
        let is_text = matches!(field.kind, FieldType::String | FieldType::Any);
        let attribute = match (take, element.value().name()) {
            (Take::Attribute(name), _) => Some(name.as_str()),
            (Take::Value, "meta") => Some("content"),
            (Take::Value, "link") => Some("href"),
            (Take::Value, "img") => Some("src"),
            (Take::Value, "input") => Some("value"),
            (Take::Value, "time") if !is_text && element.attr("datetime").is_some() => Some("datetime"),
            _ => None,
        };
        let Written { text, span, has_seam } = match attribute {
            Some(name) => self.tree.attribute(element, name)?,
            None => self.tree.text(element, matches!(take, Take::Text))?,
        };
        let reading = match attribute {
            _ if is_text && field.constraints.format.is_none() => Value::Text(text).into(),
            _ if has_seam && field.kind.is_numeric() => {
                Reading::Invalid("some of its digits are set apart, as cents or a footnote's mark are".into())
            }
            Some(_) => self.reader.read_data(&text, field),
            None => self.reader.read(&text, field),
        };
        Some(self.candidate(field, reading, span))
    }

    fn candidate(&self, field: &Field, reading: Reading, span: Option<Span>) -> Candidate {
        let evidence = self.document.locate_place(self.part, span.map_or(Place::Part, Place::Source));
        Candidate::new(field.id, reading, evidence, vec![Fact::OWN_RULE])
    }
}
