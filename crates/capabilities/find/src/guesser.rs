//! Makes a capability of a finder.

use std::borrow::Cow;
use std::sync::Arc;

use fieldwright_core::{Capability, CapabilityResult, CapabilitySpec, Error, Prepared, SkipReason, Tier};

use crate::prelude::*;

/// A way to guess values.
pub(crate) trait Finder: Sync {
    /// What it would look for, as a plan prints it, or why it cannot find the field.
    fn outlook(&self, contract: &Contract, field: &Field, profile: &InputProfile) -> Outlook;

    fn find(&self, fields: &[&Field], document: &Document, context: &Context) -> Vec<Candidate>;
}

pub(crate) type Outlook = Result<Cow<'static, str>, &'static str>;

#[derive(Clone)]
pub(crate) struct Guesser(CapabilitySpec, &'static dyn Finder);

impl Guesser {
    pub fn named(id: &str, tier: Tier, finder: &'static dyn Finder) -> Arc<dyn Capability> {
        let mut spec = CapabilitySpec::new(id, 2, tier);
        spec.guesses = true;
        Arc::new(Self(spec, finder))
    }
}

impl Capability for Guesser {
    fn spec(&self) -> &CapabilitySpec {
        &self.0
    }

    fn supports(&self, contract: &Contract, field: &Field, profile: &InputProfile) -> Result<(), SkipReason> {
        self.1.outlook(contract, field, profile).map(drop).map_err(SkipReason::from)
    }

    fn describe(&self, contract: &Contract, field: &Field, profile: &InputProfile) -> Cow<'static, str> {
        self.1.outlook(contract, field, profile).unwrap_or_else(Cow::from)
    }

    fn prepare(&self, _: &Contract) -> Result<Box<dyn Prepared>, Error> {
        Ok(Box::new(self.clone()))
    }
}

impl Prepared for Guesser {
    fn run(&self, fields: &[FieldId], document: &Document, context: &Context) -> CapabilityResult {
        let fields: Vec<&Field> = fields.iter().map(|id| context.contract.field(*id)).collect();
        let mut candidates = self.1.find(&fields, document, context);
        // A fact that two checks see is still one fact.
        for Candidate { facts, .. } in &mut candidates {
            *facts = (0..facts.len())
                .filter(|at| !facts[..*at].contains(&facts[*at]))
                .map(|at| facts[at])
                .collect();
        }
        CapabilityResult { candidates, ..Default::default() }
    }
}
