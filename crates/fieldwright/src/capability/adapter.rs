//! Lets a caller's capability stand among the built-in ones, whose interface may change.

use std::borrow::Cow;
use std::sync::Arc;

use fieldwright_core::{
    self as internal, CapabilitySpec, Diagnostic, Error, FieldId, InputProfile, Reading, SkipReason, Source,
};
use fieldwright_values::Reader;

use super::{Capability, Context, Prepared};
use crate::{Contract, Field};

pub(crate) struct Adapter<C>(pub(crate) C);

impl<C: Capability> internal::Capability for Adapter<C> {
    fn spec(&self) -> &CapabilitySpec {
        self.0.spec()
    }

    fn supports(
        &self,
        contract: &internal::Contract,
        field: &internal::Field,
        profile: &InputProfile,
    ) -> Result<(), SkipReason> {
        self.0.supports(Field::new(contract, field), profile)
    }

    fn describe(
        &self,
        contract: &internal::Contract,
        field: &internal::Field,
        profile: &InputProfile,
    ) -> Cow<'static, str> {
        self.0.describe(Field::new(contract, field), profile)
    }

    fn prepare(&self, contract: &internal::Contract) -> Result<Box<dyn internal::Prepared>, Error> {
        let prepared = self.0.prepare(&Contract(Arc::new(contract.clone())))?;
        Ok(Box::new(Ready { id: self.0.spec().id.clone(), prepared }))
    }
}

struct Ready {
    id: String,
    prepared: Box<dyn Prepared>,
}

impl internal::Prepared for Ready {
    fn run(
        &self,
        fields: &[FieldId],
        document: &internal::Document,
        inner: &internal::Context,
    ) -> internal::CapabilityResult {
        let contract = inner.contract;
        let fields: Vec<Field> = fields.iter().map(|id| Field::new(contract, contract.field(*id))).collect();
        let found =
            self.prepared.run(&fields, &Context { document, inner, reader: Reader::new(document, inner) });
        let mut result =
            internal::CapabilityResult { candidates: Vec::new(), diagnostics: found.diagnostics };
        for candidate in found.candidates {
            match flaw(&candidate.0, contract, &document.text) {
                None => result.candidates.push(candidate.0),
                Some(why) => {
                    let message = format!("a candidate of `{}` is left out: {why}", self.id);
                    result.diagnostics.push(Diagnostic::new("candidate_dropped", message));
                }
            }
        }
        result
    }
}

/// What would give a value false evidence, or put it in another field's place.
fn flaw(candidate: &internal::Candidate, contract: &internal::Contract, text: &str) -> Option<String> {
    let Some(field) = contract.fields.get(candidate.field.index()) else {
        return Some("its field is of another contract".into());
    };
    match (&candidate.reading, candidate.evidence.first()) {
        (Reading::Parts(parts), _) if parts.is_empty() => Some(format!("`{}` has no parts", field.path)),
        (Reading::Parts(parts), _) => {
            parts.iter().find_map(|part| match field.children.contains(&part.field) {
                true => flaw(part, contract, text),
                false => Some(format!("a part is for no child of `{}`", field.path)),
            })
        }
        (_, Some(Source::Text(span))) if text.get(span.range()).is_none_or(str::is_empty) => {
            Some(format!("the text has nothing at {:?}, where `{}` should stand", span.range(), field.path))
        }
        _ => None,
    }
}
