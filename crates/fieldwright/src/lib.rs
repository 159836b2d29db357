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
//! What this reference shows keeps working in every later release. What it hides serves the command and
//! the Python package, and may change.

pub mod batch;
mod builder;
pub mod capability;
mod contract;
mod data;
mod document;
mod draft;
mod evaluation;
mod extractor;
mod field;
mod file;
mod formats;
#[doc(hidden)]
pub mod input;
mod learning;
pub mod models;
pub mod ocr;
#[doc(hidden)]
pub mod ordered;
mod plans;
mod registry;
#[doc(hidden)]
pub mod render;
mod replay;
mod report;
mod router;
mod split;
mod stored;
mod truth;

pub use builder::Builder;
pub use contract::Contract;
pub use document::{Document, read};
pub use draft::draft;
#[doc(hidden)]
pub use evaluation::Scoring;
pub use evaluation::{Evaluation, Score};
pub use extractor::Extractor;
pub use field::Field;
pub use fieldwright_core::artifact::{
    Artifact, Outcome, Question, Reason, Rejected, Resolved, Status, Unresolved, Violation,
};
pub use fieldwright_core::contract::Severity;
pub use fieldwright_core::document::Rect;
pub use fieldwright_core::{
    Budget, Diagnostic, Error, ErrorKind, Evidence, ExecutionPlan, FieldType, InputKind, InputProfile, Json,
    Limits, Locale, Options, Policy, Segment, Tier, Value,
};
pub use fieldwright_text::ReadOptions;
pub use learning::Learning;
#[doc(hidden)]
pub use learning::learn;
pub use plans::{make_profile, plan};
pub use registry::Registry;
pub use replay::{Replay, Rerun};
pub use report::Report;
#[doc(hidden)]
pub use report::{Chapter, OPENING as REPORT_OPENING};
pub use router::{Route, Router};
pub use rust_decimal::Decimal;
pub use truth::{Case, Truth};
/// The versions whose types stand in this interface.
pub use {jiff, schemars};

/// The types inside a [`Value`].
pub mod value {
    pub use fieldwright_core::value::{Currency, DateTime, Duration, Money};
}

/// The types inside an [`ExecutionPlan`].
pub mod planning {
    pub use fieldwright_core::Usage;
    pub use fieldwright_core::plan::{FieldPlan, Skip, Step};
}

/// Runs the Rust examples of the README and the library's guide.
#[cfg(doctest)]
#[doc = concat!(include_str!("../../../README.md"), include_str!("../../../docs/library.md"), include_str!("../../../docs/learning.md"))]
struct Guides;
