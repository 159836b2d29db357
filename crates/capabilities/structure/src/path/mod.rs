//! A field's own `path` into the document's keys.

mod syntax;

use std::borrow::Cow;

use fieldwright_core::{
    Capability, CapabilityResult, CapabilitySpec, Context, Contract, Document, Error, ErrorKind, Fact, Field,
    FieldId, InputProfile, Prepared, SkipReason, Tier,
};

use crate::fill::{Filler, Shapes};
use syntax::Path;

pub(crate) struct Paths(CapabilitySpec);

impl Paths {
    pub(crate) fn new() -> Self {
        Self(CapabilitySpec::new("path", 1, Tier::LocalDeterministic))
    }
}

impl Capability for Paths {
    fn spec(&self) -> &CapabilitySpec {
        &self.0
    }

    fn supports(&self, _: &Contract, field: &Field, profile: &InputProfile) -> Result<(), SkipReason> {
        use fieldwright_core::InputKind::{Json, Yaml};
        match field.json_path {
            None => Err("the field has no `path`".into()),
            // A bare list of scalars has no key, and `$[0]` still reads it.
            Some(_) if profile.keys.is_empty() && !matches!(profile.kind, Json | Yaml) => {
                Err("the input has no keys for a `path` to follow".into())
            }
            Some(_) => Ok(()),
        }
    }

    fn describe(&self, _: &Contract, field: &Field, _: &InputProfile) -> Cow<'static, str> {
        format!("the field's path `{}`", field.json_path.as_deref().unwrap_or_default()).into()
    }

    fn prepare(&self, contract: &Contract) -> Result<Box<dyn Prepared>, Error> {
        Ok(Box::new(Ready(Shapes::new(contract)?)))
    }
}

/// The paths of a contract's fields, in the order of the fields.
pub(crate) struct CompiledPaths(Vec<(FieldId, Path)>);

impl CompiledPaths {
    pub(crate) fn new(contract: &Contract) -> Result<Self, Error> {
        let written = contract.fields.iter().filter_map(|field| Some((field, field.json_path.as_deref()?)));
        let compiled = written.map(|(field, text)| match Path::parse(text) {
            Ok(path) => Ok((field.id, path)),
            Err(why) => Err(broken_rule(field, format!("bad path `{text}`: {why}"))),
        });
        compiled.collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn of(&self, field: &Field) -> Option<&Path> {
        self.0.binary_search_by_key(&field.id, |(id, _)| *id).ok().map(|at| &self.0[at].1)
    }
}

pub(crate) fn broken_rule(field: &Field, message: String) -> Error {
    let error = Error::new(ErrorKind::Contract, message).in_field(&field.path);
    match field.line {
        Some(line) => error.at_line(line),
        None => error,
    }
}

struct Ready(Shapes);

impl Prepared for Ready {
    fn run(&self, fields: &[FieldId], document: &Document, context: &Context) -> CapabilityResult {
        let mut result = CapabilityResult::default();
        for set in &document.keys {
            let filler = Filler::new(&self.0, document, context, Some(set));
            for field in fields.iter().map(|id| context.contract.field(*id)) {
                let (Some(path), Some(key)) = (self.0.paths.of(field), &field.json_path) else { continue };
                result.candidates.extend(filler.fill(
                    field,
                    &path.select(&set.root, filler.is_xml),
                    key,
                    &[Fact::OWN_RULE],
                ));
            }
        }
        result
    }
}
