//! The capabilities that guess: `keys`, `labels`, `page` and `prose`.
//!
//! They read a document through `fieldwright_analysis`, and propose candidates with facts. All their words come
//! from the contract's vocabulary, and only the reconciler says what a fact is worth.

mod facts;
mod keys;
mod kinds;
mod labels;
mod markup;
mod matching;
mod page;
mod prose;

use std::sync::Arc;

use fieldwright_core::{Capability, CapabilitySpec, Tier};

fn guesser(id: &str, tier: Tier) -> CapabilitySpec {
    let mut spec = CapabilitySpec::new(id, 2, tier);
    spec.guesses = true;
    spec
}

/// The `keys` capability.
pub fn by_keys() -> Vec<Arc<dyn Capability>> {
    vec![Arc::new(keys::Keys(guesser("keys", Tier::ExplicitEvidence)))]
}

/// `labels`, `page` and `prose`.
pub fn in_text() -> Vec<Arc<dyn Capability>> {
    let spec = |id| guesser(id, Tier::LocalDeterministic);
    vec![
        Arc::new(labels::Labels(spec("labels"), &kinds::BY_LABELS)),
        Arc::new(page::Pages(spec("page"), &kinds::ON_PAGES)),
        Arc::new(prose::Sentences(spec("prose"), &kinds::IN_PROSE)),
    ]
}
