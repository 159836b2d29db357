//! Finds a field among a document's explicit keys by what the field is called.

mod rows;

use std::cell::LazyCell;

use fieldwright_structure::{Filler, Shapes};

use crate::guesser::{Finder, Outlook};
use crate::markup;
use crate::prelude::*;

/// Most keys are read without any analysis.
pub(crate) type LazyMatcher<'a, 'b> = LazyCell<Matcher<'a>, &'b dyn Fn() -> Matcher<'a>>;

pub(crate) struct Keys;

impl Finder for Keys {
    fn outlook(&self, contract: &Contract, field: &Field, profile: &InputProfile) -> Outlook {
        if profile.keys.is_empty() && !matches!(profile.kind, InputKind::Json | InputKind::Yaml) {
            return Err("the input has no explicit keys");
        }
        let is_html = profile.kind == InputKind::Html;
        let is_page = is_html || profile.part_kinds.contains(&InputKind::Html);
        let has_markup = profile.keys.iter().any(|key| key.ends_with("@type") || (is_page && key != "title"));
        let key = (!(is_html && has_markup))
            .then(|| fieldwright_structure::key_among(contract, field, &profile.keys));
        match key.flatten() {
            Some(key) => Ok(format!("the input has the key `{key}`").into()),
            None if field.is_list() && !is_html => Ok("the input's rows or items may fit the list's".into()),
            None if has_markup => Ok("the page has schema.org markup or meta tags".into()),
            None if profile.keys.is_empty() => Err("the input has no explicit keys"),
            None => Err("no explicit key names it"),
        }
    }

    fn find(&self, fields: &[&Field], document: &Document, context: &Context) -> Vec<Candidate> {
        // A contract with a bad path is refused when `path` is prepared.
        let shapes = context.contract.compiled.get_or_init(|| Shapes::new(context.contract).ok());
        let Some(shapes) = shapes else { return Vec::new() };
        let analyse = || Matcher::of(document, context);
        let matcher = LazyCell::new(&analyse as &dyn Fn() -> _);
        use KeyOrigin::{JsonLd, Meta, Microdata, PathsOnly};
        let sets =
            document.keys.iter().filter(|it| !matches!(it.origin, JsonLd | Microdata | Meta | PathsOnly));
        let read =
            |set| rows::read(&Filler::new(shapes, document, context, Some(set)), &matcher, set, fields);
        sets.flat_map(read).chain(markup::read(fields, document, context, &matcher)).collect()
    }
}
