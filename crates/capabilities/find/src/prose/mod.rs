//! Finds values in sentences, by a field's own words and by defined terms.
//!
//! It owns running text, and leaves forms and tables to `labels`.

mod claims;
mod demands;
mod matter;
mod relation;
mod text;
mod typed;

use std::borrow::Cow;

use fieldwright_analysis::sentences::{Prose, Share, share};
use fieldwright_core::{
    Candidate, Capability, CapabilityResult, CapabilitySpec, Context, Contract, Document, Error, Field,
    FieldId, FieldType, InputKind, InputProfile, Prepared, SkipReason,
};
use fieldwright_values::Reader;

use crate::facts::*;
use demands::ProseIndex;

/// A kind of text whose form tells more than its words do.
pub(crate) struct ProseKind {
    /// Whether it has a way of its own to find a field.
    pub knows: fn(&Contract, &Field) -> bool,
    /// Adds to what the words have found for the fields that it knows.
    pub propose: fn(&Prose, &Reader, &Contract, &[&Field], &mut Vec<Candidate>),
}

pub(crate) struct Sentences(pub CapabilitySpec, pub &'static ProseKind);

impl Capability for Sentences {
    fn spec(&self) -> &CapabilitySpec {
        &self.0
    }

    fn supports(&self, contract: &Contract, field: &Field, profile: &InputProfile) -> Result<(), SkipReason> {
        use FieldType::{Any, Boolean, List, Object, Recurrence};
        let is_marked_up = contract.concept(field).is_some_and(|concept| !concept.keys.is_empty());
        match profile.kind {
            InputKind::Json | InputKind::Yaml | InputKind::Xml | InputKind::Csv | InputKind::Xlsx => {
                Err("the input is data, not running text".into())
            }
            InputKind::Html if is_marked_up => Err("a page states this in its markup or layout".into()),
            _ if (self.1.knows)(contract, field) => Ok(()),
            _ if matches!(field.kind, Any | Boolean | List | Object | Recurrence) => {
                Err("sentences are not searched for this type".into())
            }
            _ => Ok(()),
        }
    }

    fn describe(&self, _: &Contract, _: &Field, _: &InputProfile) -> Cow<'static, str> {
        "looks for a sentence that states it".into()
    }

    fn prepare(&self, _: &Contract) -> Result<Box<dyn Prepared>, Error> {
        Ok(Box::new(Ready(self.1)))
    }
}

struct Ready(&'static ProseKind);

impl Prepared for Ready {
    fn run(&self, fields: &[FieldId], document: &Document, context: &Context) -> CapabilityResult {
        let mut result = CapabilityResult::default();
        let share = share(document);
        if share == Share::Negligible {
            return result;
        }
        let (contract, kind) = (context.contract, self.0);
        let of_kind: Vec<&Field> = fields
            .iter()
            .map(|id| contract.field(*id))
            .filter(|field| (kind.knows)(contract, field))
            .collect();
        let (prose, reader) =
            (Prose::of(document, contract, !of_kind.is_empty()), Reader::new(document, context));
        let index = contract.compiled.get_or_init(|| ProseIndex::new(contract, kind));
        result.candidates = index.find(&prose, &reader, contract, fields);
        if !of_kind.is_empty() {
            (kind.propose)(&prose, &reader, contract, &of_kind, &mut result.candidates);
        }
        let is_site_page = prose.layout.is_site_page();
        for found in &mut result.candidates {
            // A form is likelier to have a label for a common concept, and the label knows best.
            let field = contract.field(found.field);
            let is_common = field.meaning.concept.is_some() && !(kind.knows)(contract, field);
            let is_defined = found.has(DEFINED_AS);
            if share == Share::Minor || (share == Share::Mixed && is_common && !is_defined) {
                found.facts.push(AMONG_FORMS);
            }
            if is_site_page && !is_defined && !(kind.knows)(contract, field) && text::is_text(field) {
                found.facts.push(IN_TEXT_OF_SITE);
            }
        }
        result
    }
}
