//! Finds values by their labels, the layout around them and their type.
//!
//! It reads the document model only, and knows no format, vendor or site. All words come from the
//! contract's vocabulary. It states facts about each candidate and never scores one.

mod abbreviations;
mod beside;
mod bounds;
mod caption;
mod clauses;
mod cues;
mod doubts;
mod figures;
mod geometry;
mod grid;
mod identifier;
mod judge;
mod lexicon;
mod lists;
mod loose;
mod party;
mod raised;
mod records;
mod remarks;
mod senses;
mod sheet;
mod slot;
mod table;
mod text_value;
mod ticks;
mod totals;
mod typed;
mod unlabelled;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use fieldwright_core::vocabulary::Habitat;
use fieldwright_core::{
    Capability, CapabilityResult, CapabilitySpec, Context, Contract, Document, Error, Field, FieldId,
    FieldType, InputProfile, Prepared, SkipReason, Tier,
};

use lexicon::Lexicon;
use sheet::Sheet;

/// The capabilities of this crate.
pub fn capabilities() -> Vec<Arc<dyn Capability>> {
    let mut spec = CapabilitySpec::new("labels", 1, Tier::LocalDeterministic);
    spec.guesses = true;
    vec![Arc::new(Labels(spec))]
}

struct Labels(CapabilitySpec);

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
            () if places.contains(&Habitat::Letterhead) => {
                "a value beside or below its label, or in the letterhead".into()
            }
            () if field.meaning.concept.is_some() => {
                "a value beside or below its name or a known synonym".into()
            }
            () => "a value beside or below its name, title or description".into(),
        }
    }

    fn prepare(&self, _: &Contract) -> Result<Box<dyn Prepared>, Error> {
        Ok(Box::new(Ready(OnceLock::new())))
    }
}

/// Built for the first document, since a contract whose fields all have rules never needs it.
struct Ready(OnceLock<Lexicon>);

impl Prepared for Ready {
    fn run(&self, fields: &[FieldId], document: &Document, context: &Context) -> CapabilityResult {
        let lexicon = self.0.get_or_init(|| Lexicon::new(context.contract));
        let sheet = Sheet::new(lexicon, document, context);
        let mut result = CapabilityResult::default();
        for field in fields.iter().map(|id| context.contract.field(*id)) {
            let mut found = match context.contract.item(field) {
                Some(item) if item.kind == FieldType::Object => table::find(&sheet, field, item),
                Some(item) => lists::find(&sheet, field, item),
                None => {
                    let mut found = beside::find(&sheet, field);
                    figures::check(&sheet, field, &mut found);
                    unlabelled::find(&sheet, field, &mut found);
                    cues::add_deadlines(&sheet, field, &mut found);
                    party::find(&sheet, field, &mut found);
                    found
                }
            };
            clauses::leave_to_prose(&sheet, field, &mut found);
            doubts::raise(&sheet, field, &mut found);
            records::keep_apart(&sheet, &mut found);
            sheet.add_surroundings(&mut found);
            result.candidates.append(&mut found);
        }
        result.diagnostics.extend(records::diagnostic(&sheet));
        result
    }
}
