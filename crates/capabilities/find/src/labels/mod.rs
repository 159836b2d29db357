//! Finds values by their labels, the layout around them and their type.
//!
//! It knows no format, vendor or site, and names no concept: what one kind of document needs is a [`Step`].

pub(crate) mod beside;
mod bounds;
mod by_words;
mod choices;
mod currency;
pub(crate) mod doubts;
pub(crate) mod figures;
mod lists;
pub(crate) mod owners;
pub(crate) mod table;
mod text;
mod titles;
mod typed;
mod unlabelled;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Deref;

use fieldwright_core::vocabulary::UsualPlace;
use fieldwright_core::{
    Candidate, Capability, CapabilityResult, CapabilitySpec, Context, Contract, Document, Error, Field,
    FieldId, FieldType, InputProfile, Prepared, SkipReason,
};

use crate::matching::Matcher;
use figures::Figure;

/// Adds to a field's candidates, or to their facts. It does nothing for a field that is not of its kind.
pub(crate) type Step = fn(&Search, &Field, &mut Vec<Candidate>);

/// What the kinds of document add.
pub(crate) struct LabelSteps {
    /// They see the values that have a label.
    pub labelled: &'static [Step],
    /// They see those without one too.
    pub all: &'static [Step],
}

/// A search of one document for all fields, over a [`Matcher`].
pub(crate) struct Search<'a> {
    matcher: Matcher<'a>,
    pub is_site_page: bool,
    figures: OnceCell<Vec<Figure>>,
}

impl<'a> Deref for Search<'a> {
    type Target = Matcher<'a>;

    fn deref(&self) -> &Matcher<'a> {
        &self.matcher
    }
}

pub(crate) struct Labels(pub CapabilitySpec, pub &'static LabelSteps);

impl Capability for Labels {
    fn spec(&self) -> &CapabilitySpec {
        &self.0
    }

    fn supports(&self, contract: &Contract, field: &Field, _: &InputProfile) -> Result<(), SkipReason> {
        match field.kind {
            FieldType::Object => Err("an object with no members of its own has no label to look for".into()),
            FieldType::List if contract.item(field).is_none_or(|item| item.kind == FieldType::List) => {
                Err("labels find lists of values and of objects only".into())
            }
            _ => Ok(()),
        }
    }

    fn describe(&self, contract: &Contract, field: &Field, _: &InputProfile) -> Cow<'static, str> {
        if contract.item(field).is_some_and(|item| item.kind == FieldType::Object) {
            return "the rows of a table whose header names the members".into();
        }
        let places = contract.concept(field).map_or(&[][..], |concept| &concept.places);
        match () {
            () if !field.labels.is_empty() => "a value beside or below a declared label".into(),
            () if places.contains(&UsualPlace::Letterhead) => {
                "a value beside or below its label, or in the letterhead".into()
            }
            () if field.meaning.concept.is_some() => {
                "a value beside or below its name or a known synonym".into()
            }
            () => "a value beside or below its name, title or description".into(),
        }
    }

    fn prepare(&self, _: &Contract) -> Result<Box<dyn Prepared>, Error> {
        Ok(Box::new(Ready(self.1)))
    }
}

struct Ready(&'static LabelSteps);

impl Prepared for Ready {
    fn run(&self, fields: &[FieldId], document: &Document, context: &Context) -> CapabilityResult {
        let matcher = Matcher::of(document, context);
        let is_site_page = matcher.is_site_page();
        let search = Search { matcher, is_site_page, figures: OnceCell::new() };
        let mut result = CapabilityResult::default();
        for field in fields.iter().map(|id| context.contract.field(*id)) {
            let mut found = match context.contract.item(field) {
                Some(item) if item.kind == FieldType::Object => table::find(&search, field, item),
                Some(item) => lists::find(&search, field, item),
                None => {
                    let mut found = beside::find(&search, field);
                    figures::add_column_totals(&search, field, &mut found);
                    table::add_by_period(&search, field, &mut found);
                    table::sign_balances(&search, field, &mut found);
                    self.0.labelled.iter().for_each(|step| step(&search, field, &mut found));
                    unlabelled::find(&search, field, &mut found);
                    if field.constraints.or_text
                        && field.meaning.shape.is_none()
                        && found.iter().all(|it| it.reading.value().is_none())
                    {
                        found.extend(beside::find(
                            &search,
                            &Field { kind: FieldType::String, ..field.clone() },
                        ));
                    }
                    found.extend(titles::find(&search, field));

                    found
                }
            };
            self.0.all.iter().for_each(|step| step(&search, field, &mut found));
            owners::drop_other_parties(&mut found);
            doubts::raise(&search, field, &mut found);
            search.add_surroundings(&mut found);
            result.candidates.append(&mut found);
        }
        doubts::siblings::compare(&search, &context.options.known, &mut result.candidates);
        result
    }
}
