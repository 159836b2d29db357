//! The types that every stage shares: contract, value, document, capability, plan and artifact.
//!
//! Nothing here reads a clock, the environment, a disk or a socket.

pub mod artifact;
pub mod capability;
pub mod contract;
pub mod document;
pub mod error;
pub mod evidence;
pub mod expr;
pub mod fact;
pub mod hash;
pub mod json;
pub mod ledger;
pub mod options;
pub mod plan;
pub mod profile;
pub mod remedy;
pub mod segment;
pub mod value;
pub mod vocabulary;
pub mod words;

pub use artifact::Artifact;
pub use capability::{
    Candidate, Capability, CapabilityResult, CapabilitySpec, Context, CostHint, Diagnostic, Prepared,
    Reading, SkipReason, Tier,
};
pub use contract::{Contract, Field, FieldId, FieldType};
pub use document::{Document, InputKind, Span};
pub use error::{Error, ErrorKind};
pub use evidence::{Evidence, Source};
pub use fact::Fact;
pub use json::Json;
pub use options::{Budget, Limits, Locale, Options, Policy, Usage};
pub use plan::ExecutionPlan;
pub use profile::InputProfile;
pub use segment::Segment;
pub use value::Value;
