//! Finds values by their labels, the layout around them and their type.
//!
//! It knows no format, vendor or site, and names no concept: what one kind of document needs is a [`Step`].

pub(crate) mod beside;
mod bounds;
mod by_words;
mod choices;
mod counts;
mod currency;
pub(crate) mod doubts;
mod extent;
pub(crate) mod figures;
mod headline;
mod items;
mod lists;
pub(crate) mod owners;
mod periods;
pub(crate) mod table;
mod text;
mod titles;
mod typed;
mod unlabelled;

use std::cell::OnceCell;

use crate::guesser::{Finder, Outlook};
use crate::prelude::*;
use beside::is_clear;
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

fieldwright_analysis::stands_on!(Search.matcher: Matcher);

impl Finder for LabelSteps {
    fn outlook(&self, contract: &Contract, field: &Field, _: &InputProfile) -> Outlook {
        let what = match (field.kind, contract.item(field).map(|item| item.kind)) {
            (FieldType::Object, _) => Err("an object with no members of its own has no label to look for")?,
            (FieldType::List, None | Some(FieldType::List)) => {
                Err("labels find lists of values and of objects only")?
            }
            (_, Some(FieldType::Object)) => "the rows of a table whose header names the members",
            _ if !field.labels.is_empty() => "a value beside or below a declared label",
            _ if contract.stands(field, UsualPlace::Letterhead) => {
                "a value beside or below its label, or in the letterhead"
            }
            _ if field.meaning.concept.is_some() => "a value beside or below its name or a known synonym",
            _ => "a value beside or below its name, title or description",
        };
        Ok(what.into())
    }

    fn find(&self, fields: &[&Field], document: &Document, context: &Context) -> Vec<Candidate> {
        let matcher = Matcher::of(document, context);
        let is_site_page = matcher.is_site_page();
        let search = Search { matcher, is_site_page, figures: OnceCell::new() };
        let mut candidates = Vec::new();
        for field in fields {
            let mut found = match context.contract.item(field) {
                Some(item) if item.kind == FieldType::Object => table::find(&search, field, item),
                Some(_) => beside::find(&search, field),
                None => self.single_value(&search, field),
            };
            self.all.iter().for_each(|step| step(&search, field, &mut found));
            owners::drop_other_parties(&mut found);
            doubts::raise(&search, field, &mut found);
            candidates.append(&mut found);
        }
        doubts::siblings::compare(&search, &mut candidates);
        candidates
    }
}

impl LabelSteps {
    fn single_value(&self, search: &Search, field: &Field) -> Vec<Candidate> {
        let mut found = beside::find(search, field);
        if !found.iter().any(is_clear) {
            found.extend(by_words::in_order(search, field));
        }
        figures::add_column_totals(search, field, &mut found);
        table::add_by_period(search, field, &mut found);
        table::sign_balances(search, field, &mut found);
        self.labelled.iter().for_each(|step| step(search, field, &mut found));
        unlabelled::find(search, field, &mut found);
        let may_be_text = field.constraints.or_text && field.meaning.shape.is_none();
        if may_be_text && found.iter().all(|it| it.reading.value().is_none()) {
            found.extend(beside::find(search, &Field { kind: FieldType::String, ..field.clone() }));
        }
        found.extend(titles::find(search, field));
        if !found.iter().any(is_clear) {
            found.extend(headline::find(search, field));
        }
        found
    }
}
