//! Finds values in sentences: by a field's own words, by defined terms, and by the form of agreements.
//!
//! It owns running text, and leaves forms and tables to `labels`. Every word that it knows comes from
//! the contract's vocabulary. It proposes candidates with facts, and never weighs them.

mod agreement;
mod definitions;
mod lexicon;
mod mentions;
mod names;
mod passages;
mod prose;
mod sentences;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use fieldwright_core::fact::ProseFact;
use fieldwright_core::{
    Capability, CapabilityResult, CapabilitySpec, Context, Contract, Document, Error, Field, FieldId,
    FieldType, InputKind, InputProfile, Prepared, SkipReason, Tier,
};
use fieldwright_values::Reader;

use agreement::{Agreement, Topic};
use lexicon::Lexicon;
use mentions::Mentions;
use passages::Share;
use prose::Prose;

/// The `prose` capability.
pub fn capabilities() -> Vec<Arc<dyn Capability>> {
    let mut spec = CapabilitySpec::new("prose", 1, Tier::LocalDeterministic);
    spec.guesses = true;
    vec![Arc::new(Sentences { spec })]
}

struct Sentences {
    spec: CapabilitySpec,
}

impl Capability for Sentences {
    fn spec(&self) -> &CapabilitySpec {
        &self.spec
    }

    fn supports(&self, contract: &Contract, field: &Field, profile: &InputProfile) -> Result<(), SkipReason> {
        use FieldType::{Any, Boolean, List, Object, Recurrence};
        let is_marked_up = contract.concept(field).is_some_and(|concept| !concept.keys.is_empty());
        match profile.kind {
            InputKind::Json | InputKind::Yaml | InputKind::Xml | InputKind::Csv | InputKind::Xlsx => {
                Err("the input is data, not running text".into())
            }
            InputKind::Html if is_marked_up => Err("a page states this in its markup or layout".into()),
            _ if Topic::of(contract, field).is_some() => Ok(()),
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
        Ok(Box::new(Tables::default()))
    }
}

/// Built at the first document that has running text, so that forms never pay for it.
#[derive(Default)]
struct Tables(OnceLock<(Lexicon, Mentions)>);

impl Prepared for Tables {
    fn run(&self, fields: &[FieldId], document: &Document, context: &Context) -> CapabilityResult {
        let mut result = CapabilityResult::default();
        let share = passages::share(document);
        if share == Share::Negligible {
            return result;
        }
        let contract = context.contract;
        let (lexicon, mentions) =
            self.0.get_or_init(|| (Lexicon::new(&contract.vocabulary), Mentions::new(contract)));
        let topics = fields.iter().map(|id| contract.field(*id));
        let topics: Vec<_> = topics.filter_map(|field| Some((Topic::of(contract, field)?, field))).collect();
        let mut pieces = passages::pieces(document);
        // An agreement's title and signatures stand outside its sentences.
        if topics.is_empty() {
            passages::keep_worded(&mut pieces, document);
        }
        let prose = Prose::new(document, pieces, lexicon);
        let reader = Reader::new(document, context);

        result.candidates = mentions.find(&prose, &reader, contract, fields);
        if !topics.is_empty() {
            let agreement = Agreement::new(&prose, &reader);
            for (topic, field) in topics {
                agreement.propose(topic, contract, field, &mut result.candidates);
            }
        }
        for found in &mut result.candidates {
            // A form is likelier to have a label for a common concept, and the label knows best.
            let field = contract.field(found.field);
            let is_common = field.meaning.concept.is_some() && Topic::of(contract, field).is_none();
            let is_defined = found.facts.contains(&ProseFact::DefinedAs.into());
            if share == Share::Minor || (share == Share::Mixed && is_common && !is_defined) {
                found.facts.push(ProseFact::AmongForms.into());
            }
        }
        result
    }
}
