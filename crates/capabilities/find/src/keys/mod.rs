//! Finds a field among a document's explicit keys by what the field is called.

mod rows;

use std::borrow::Cow;
use std::cell::LazyCell;

use fieldwright_core::document::{KeyOrigin, KeySet};
use fieldwright_core::{
    Capability, CapabilityResult, CapabilitySpec, Context, Contract, Document, Error, Field, FieldId,
    FieldType, InputKind, InputProfile, Prepared, SkipReason,
};
use fieldwright_structure::{Filler, Shapes};

use crate::markup;
use crate::matching::Matcher;

pub(crate) struct Keys(pub CapabilitySpec);

/// Why the keys may hold a field.
enum Prospect<'a> {
    Key(&'a str),
    Items,
    Markup,
}

fn prospect<'a>(contract: &Contract, field: &Field, profile: &'a InputProfile) -> Option<Prospect<'a>> {
    let is_data = matches!(profile.kind, InputKind::Json | InputKind::Yaml);
    if profile.keys.is_empty() && !is_data {
        return None;
    }
    let is_page = profile.kind == InputKind::Html || profile.part_kinds.contains(&InputKind::Html);
    let has_markup = || profile.keys.iter().any(|key| key.ends_with("@type") || (is_page && key != "title"));
    if profile.kind == InputKind::Html && has_markup() {
        return Some(Prospect::Markup);
    }
    let has_items = field.kind == FieldType::List && profile.kind != InputKind::Html;
    let key = fieldwright_structure::key_among(contract, field, &profile.keys).map(Prospect::Key);
    key.or(has_items.then_some(Prospect::Items)).or_else(|| has_markup().then_some(Prospect::Markup))
}

impl Capability for Keys {
    fn spec(&self) -> &CapabilitySpec {
        &self.0
    }

    fn supports(&self, contract: &Contract, field: &Field, profile: &InputProfile) -> Result<(), SkipReason> {
        let why = if profile.keys.is_empty() {
            "the input has no explicit keys"
        } else {
            "no explicit key names it"
        };
        prospect(contract, field, profile).map(drop).ok_or(why.into())
    }

    fn describe(&self, contract: &Contract, field: &Field, profile: &InputProfile) -> Cow<'static, str> {
        match prospect(contract, field, profile) {
            Some(Prospect::Key(key)) => format!("the input has the key `{key}`").into(),
            Some(Prospect::Items) => "the input's rows or items may fit the list's".into(),
            _ => "the page has schema.org markup or meta tags".into(),
        }
    }

    fn prepare(&self, contract: &Contract) -> Result<Box<dyn Prepared>, Error> {
        Ok(Box::new(Ready(Shapes::new(contract)?)))
    }
}

struct Ready(Shapes);

impl Prepared for Ready {
    fn run(&self, fields: &[FieldId], document: &Document, context: &Context) -> CapabilityResult {
        let fields: Vec<&Field> = fields.iter().map(|id| context.contract.field(*id)).collect();
        let mut result = CapabilityResult::default();

        let analyse = || Matcher::of(document, context);
        let matcher = LazyCell::new(&analyse as &dyn Fn() -> _);
        use KeyOrigin::{JsonLd, Meta, Microdata, PathsOnly};
        for set in
            document.keys.iter().filter(|it| !matches!(it.origin, JsonLd | Microdata | Meta | PathsOnly))
        {
            let filler = Filler::new(&self.0, document, context, Some(set));
            rows::read(&filler, &matcher, set, &fields, &mut result.candidates);
        }
        let markup: Vec<&KeySet> = document.keys.iter().filter(|set| markup::is_markup(set)).collect();
        if !markup.is_empty() {
            result.candidates.extend(markup::read(&markup, &fields, document, context));
        }
        result
    }
}
