//! Values that the caller has already.

use std::borrow::Cow;

use fieldwright_core::document::{Node, NodeValue, Place};
use fieldwright_core::{
    Capability, CapabilityResult, CapabilitySpec, Context, Contract, Document, Error, Fact, Field, FieldId,
    InputProfile, Json, Prepared, SkipReason, Tier,
};

use crate::fill::{Filler, Shapes};

pub(crate) struct Known(CapabilitySpec);

impl Known {
    pub(crate) fn new() -> Self {
        let mut spec = CapabilitySpec::new("known", 1, Tier::ExplicitEvidence);
        (spec.reads_input, spec.cost.ms) = (false, 0);
        Self(spec)
    }
}

impl Capability for Known {
    fn spec(&self) -> &CapabilitySpec {
        &self.0
    }

    fn supports(&self, _: &Contract, field: &Field, profile: &InputProfile) -> Result<(), SkipReason> {
        if profile.known.contains(&field.path) { Ok(()) } else { Err("the caller does not know it".into()) }
    }

    fn describe(&self, _: &Contract, _: &Field, _: &InputProfile) -> Cow<'static, str> {
        "the caller knows it".into()
    }

    fn prepare(&self, contract: &Contract) -> Result<Box<dyn Prepared>, Error> {
        Ok(Box::new(Ready(Shapes::new(contract)?)))
    }
}

struct Ready(Shapes);

impl Prepared for Ready {
    fn run(&self, fields: &[FieldId], document: &Document, context: &Context) -> CapabilityResult {
        let filler = Filler::new(&self.0, document, context, None);
        let mut result = CapabilityResult::default();
        for field in fields.iter().map(|id| context.contract.field(*id)) {
            if let Some(known) = find(&context.options.known, &field.path) {
                result.candidates.extend(filler.fill(field, &[&node(known)], &field.path, &[Fact::KNOWN]));
            }
        }
        result
    }
}

/// `seller.name` may be one key or a key within a key. Of a repeated key the last counts.
fn find<'a>(members: &'a [(String, Json)], path: &str) -> Option<&'a Json> {
    members.iter().rev().filter(|(_, value)| *value != Json::Null).find_map(|(key, value)| {
        match path.strip_prefix(key.as_str())? {
            "" => Some(value),
            rest => find(value.members(), rest.strip_prefix('.')?),
        }
    })
}

fn node(json: &Json) -> Node {
    let value = match json {
        Json::Null => NodeValue::Null,
        Json::Bool(truth) => NodeValue::Bool(*truth),
        Json::Number(digits) => NodeValue::Number(digits.as_str().into()),
        Json::String(text) => NodeValue::Text(text.as_str().into()),
        Json::Array(items) => NodeValue::List(items.iter().map(node).collect()),
        Json::Object(members) => {
            NodeValue::Object(members.iter().map(|(key, value)| (key.as_str().into(), node(value))).collect())
        }
    };
    Node { value, place: Place::Part }
}
