//! Typed values from documents, each with the place it came from, or the reason it was not found.
//!
//! ```
//! use fieldwright::{Contract, Extractor};
//!
//! let contract = Contract::parse("fields: {order: {type: integer, regex: 'PO-(\\d+)'}}")?;
//! let extractor = Extractor::new(contract)?;
//! let artifact = extractor.extract(b"Thank you for order PO-4711.");
//! assert_eq!(artifact.data_json(), r#"{"order":4711}"#);
//! # Ok::<(), fieldwright::Error>(())
//! ```
//!
//! This crate only wires the stages together and holds the built-in contracts and vocabulary.

mod builder;
mod contract;
mod data;
mod extractor;
mod formats;
pub mod models;
pub mod ocr;
mod plans;
mod replay;

pub use builder::Builder;
pub use contract::Contract;
pub use extractor::Extractor;
pub use fieldwright_core::artifact::{
    Artifact, Outcome, Question, Reason, Rejected, Resolved, Status, Unresolved, Violation,
};
pub use fieldwright_core::contract::Severity;
pub use fieldwright_core::{
    Budget, Diagnostic, Document, Error, ErrorKind, Evidence, ExecutionPlan, InputKind, InputProfile, Json,
    Limits, Locale, Options, Policy, Tier, Value,
};
pub use fieldwright_planner::{Registry, make_profile, plan};
pub use fieldwright_text::{ReadOptions, read};
pub use replay::Replay;
pub use rust_decimal::Decimal;

/// The types inside a [`Value`].
pub mod value {
    pub use fieldwright_core::value::{Currency, DateTime, Duration, Money};
}

/// The types inside an [`ExecutionPlan`].
pub mod planning {
    pub use fieldwright_core::Usage;
    pub use fieldwright_core::plan::{FieldPlan, Skip, Step};
}

/// What it takes to write a capability of your own.
pub mod capability {
    pub use fieldwright_core::{
        Candidate, Capability, CapabilityResult, CapabilitySpec, Context, Contract, CostHint, Fact, Field,
        FieldId, FieldType, Prepared, Reading, SkipReason, Source, Span,
    };
}

/// The built-in capabilities. No model is among them.
pub fn default_registry() -> Registry {
    let crates = [
        fieldwright_structure::capabilities(),
        fieldwright_regex::capabilities(),
        fieldwright_records::capabilities(),
        fieldwright_labels::capabilities(),
        fieldwright_page::capabilities(),
        fieldwright_prose::capabilities(),
        fieldwright_schedules::capabilities(),
        fieldwright_derive::capabilities(),
    ];
    let mut registry = Registry::default();
    for capability in crates.into_iter().flatten() {
        registry.register(capability).expect("the built-in capabilities have ids of their own");
    }
    registry
}

/// Runs the Rust examples of the README and the library's guide.
#[cfg(doctest)]
#[doc = concat!(include_str!("../../../README.md"), include_str!("../../../docs/library.md"))]
struct Guides;
