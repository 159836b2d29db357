//! Fieldwright capability: lookup tables and formulas.
//!
//! Both work from the fields resolved so far, and neither reads the document.

mod formula;
mod lookup;
mod table;

use std::sync::Arc;

use fieldwright_core::{Capability, CapabilitySpec, Contract, Evidence, FieldId, Tier};

/// The capabilities of this crate.
pub fn capabilities() -> Vec<Arc<dyn Capability>> {
    let spec = |id, tier| {
        let mut spec = CapabilitySpec::new(id, 2, tier);
        spec.reads_input = false;
        spec
    };
    vec![
        Arc::new(lookup::ByLookup(spec("lookup", Tier::StructuredLookup))),
        Arc::new(formula::ByFormula(spec("formula", Tier::DerivedComputation))),
    ]
}

/// The evidence of a value that is printed nowhere.
fn made_from(from: String, inputs: impl IntoIterator<Item = FieldId>, contract: &Contract) -> Evidence {
    let mut evidence = Evidence::default();
    evidence.from = Some(from);
    evidence.inputs = inputs.into_iter().map(|input| contract.field(input).path.clone()).collect();
    evidence
}
