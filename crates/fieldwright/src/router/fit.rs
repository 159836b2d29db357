//! How well one contract fits one document.

use std::collections::HashMap;

use fieldwright_core::vocabulary::{Concept, ConceptRole, Fit as LabelFit, List, Shape, UsualPlace};
use fieldwright_core::words::fold_name;
use fieldwright_core::{Document, Field};

use super::kinds::{Kinship, Outline};
use crate::{Artifact, Contract, Outcome, Reason};

/// Scores are in hundredths. All fields together earn this.
const ALL_FOUND: i32 = 50;
/// What each telling field earns beside that, up to so many.
const TELLING: i32 = 15;
const MOST_TELLING: usize = 4;
const CERTAIN_KIND: i32 = 40;
const SAME_KIND: i32 = 30;
const UNKNOWN_KIND: i32 = 5;
const KIND_NOT_SHOWN: i32 = -5;
const OTHER_KIND: i32 = -80;
/// The share of a learnt layout's marks from which the document has that layout. The share counts double.
const KNOWN_LAYOUT: u8 = 60;
/// What a field weighs. Beside required fields, an optional one says little by its absence.
const WEIGHT: i32 = 4;
const OPTIONAL_WEIGHT: i32 = 1;

#[derive(Clone, Debug)]
pub(super) struct Fit {
    pub contract: String,
    pub found: usize,
    pub fields: usize,
    /// Those of the fields found that most documents do not have.
    pub telling: usize,
    pub kinship: Kinship,
    /// The share, in hundredths, that the document has of the marks of a learnt layout, if that is enough.
    pub layout: Option<u8>,
    pub score: u32,
}

impl Fit {
    pub fn of(contract: &Contract, trial: &Artifact, document: &Document, outline: &Outline) -> Self {
        let outcomes: HashMap<&str, &Outcome> = trial.fields.iter().map(|(path, it)| (&**path, it)).collect();
        let (options, is_found) = (&trial.origin.options, |field: &&&Field| {
            outcomes.get(&*field.path).is_some_and(|it| is_stated(contract, field, it))
        });
        let is_given = |field: &Field| {
            options.known.iter().any(|(name, _)| *name == field.path)
                || fieldwright_planner::inputs(field).next().is_some()
        };
        let wanted =
            contract.0.planned().filter(|field| !field.is_input && (is_found(&field) || !is_given(field)));
        let wanted: Vec<&Field> = wanted.collect();
        let found: Vec<&Field> = wanted.iter().filter(is_found).copied().collect();
        let has_required = wanted.iter().any(|field| field.required);
        let weight = |fields: &[&Field]| {
            fields
                .iter()
                .map(|it| if has_required && !it.required { OPTIONAL_WEIGHT } else { WEIGHT })
                .sum::<i32>()
        };
        let telling = found.iter().filter(|field| !is_commonplace(contract, field)).count();
        let kinship = outline.kinship(contract);
        let layout = Some(fieldwright_learn::layout_fit(&contract.0, document, options))
            .filter(|it| *it >= KNOWN_LAYOUT);
        let by_kind = match (layout, kinship) {
            (Some(share), _) => 2 * i32::from(share),
            (None, Kinship::Certain) => CERTAIN_KIND,
            (None, Kinship::Same) => SAME_KIND,
            // A contract named `expenses` may well be for receipts, and then finds most of its fields.
            (None, Kinship::Doubtful) if 2 * weight(&found) <= weight(&wanted) => OTHER_KIND,
            (None, Kinship::Unknown | Kinship::Doubtful) => UNKNOWN_KIND,
            (None, Kinship::NotShown) => KIND_NOT_SHOWN,
            (None, Kinship::Other) => OTHER_KIND,
        };
        let by_fields =
            ALL_FOUND * weight(&found) / weight(&wanted).max(1) + TELLING * telling.min(MOST_TELLING) as i32;
        let (contract, score) = (contract.name().to_owned(), (by_fields + by_kind).max(0).unsigned_abs());
        Self { contract, found: found.len(), fields: wanted.len(), telling, kinship, layout, score }
    }
}

/// A known or computed value says nothing of the document; a value in doubt still stands in it.
fn is_stated(contract: &Contract, field: &Field, outcome: &Outcome) -> bool {
    match outcome {
        Outcome::Resolved(field) => field.evidence.iter().any(|place| place.from.is_none()),
        Outcome::Unresolved(open) if open.reason == Reason::Invalid => !is_commonplace(contract, field),
        Outcome::Unresolved(open) => matches!(open.reason, Reason::Ambiguous | Reason::Conflict),
    }
}

/// Whether documents of most kinds have a value for it: a name, a title, a number, a date, a period, a total.
fn is_commonplace(contract: &Contract, field: &Field) -> bool {
    use {ConceptRole::*, UsualPlace::*};
    let is_guessed = field.own_rule().is_none() && field.labels.is_empty();
    let is_common = |concept: &Concept| {
        concept.places.iter().any(|place| matches!(place, Letterhead | Headline | NearHeadline))
            || concept.roles.iter().any(|role| matches!(role, DocumentNumber | DocumentDate | Total))
            || matches!(concept.shape, Some(Shape::Currency | Shape::Email))
            || concept.shape == Some(Shape::Identifier)
                && concept.labels().all(|(_, fit)| fit != LabelFit::Specific)
    };
    let lists = [List::DocumentWords, List::IdentifierHeads];
    let is_own_number = fold_name(&field.name).split(' ').all(|word| contract.0.vocabulary.has(&lists, word));
    is_guessed
        && (is_own_number
            || field.meaning.range_end.is_some()
            || contract.0.concept(field).is_some_and(is_common))
}
