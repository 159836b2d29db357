//! A capability that proposes what it is told to, so that the planner and the reconciler can be
//! tested apart from any reader.

use fieldwright_core::*;

#[derive(Clone, Debug)]
pub struct Scripted {
    pub spec: CapabilitySpec,
    pub candidates: Vec<Candidate>,
}

impl Scripted {
    pub fn new(id: &str, version: u32, tier: Tier) -> Self {
        Self { spec: CapabilitySpec::new(id, version, tier), candidates: Vec::new() }
    }
}

impl Capability for Scripted {
    fn spec(&self) -> &CapabilitySpec {
        &self.spec
    }

    fn supports(&self, _: &Contract, _: &Field, _: &InputProfile) -> Result<(), SkipReason> {
        Ok(())
    }

    fn prepare(&self, _: &Contract) -> Result<Box<dyn Prepared>, Error> {
        Ok(Box::new(self.clone()))
    }
}

impl Prepared for Scripted {
    fn run(&self, _: &[FieldId], _: &Document, _: &Context) -> CapabilityResult {
        CapabilityResult { candidates: self.candidates.clone(), diagnostics: Vec::new() }
    }
}
