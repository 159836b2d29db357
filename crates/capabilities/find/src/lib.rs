//! The capabilities that guess: `keys`, `labels`, `page` and `prose`.
//!
//! They read a document through `fieldwright_analysis`, and propose candidates with facts. All their words come
//! from the contract's vocabulary, and only the reconciler says what a fact is worth.

mod facts;
mod guesser;
mod keys;
mod kinds;
mod labels;
mod markup;
mod matching;
mod page;
mod prelude;
mod prose;

use std::sync::Arc;

use fieldwright_core::{Capability, Tier};

use crate::guesser::Guesser;
pub use crate::matching::Matcher;

/// The `keys` capability.
pub fn by_keys() -> Vec<Arc<dyn Capability>> {
    vec![Guesser::named("keys", Tier::ExplicitEvidence, &keys::Keys)]
}

/// `labels`, `page` and `prose`.
pub fn in_text() -> Vec<Arc<dyn Capability>> {
    vec![
        Guesser::named("labels", Tier::LocalDeterministic, &kinds::BY_LABELS),
        Guesser::named("page", Tier::LocalDeterministic, &kinds::ON_PAGES),
        Guesser::named("prose", Tier::LocalDeterministic, &kinds::IN_PROSE),
    ]
}
