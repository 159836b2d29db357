//! What it takes to write a capability of your own.
//!
//! A capability proposes candidates with facts about them. The engine validates and weighs them, and turns
//! ranges of the text into evidence.

mod adapter;
mod candidate;

use std::borrow::Cow;
use std::ops::Range;

pub(crate) use adapter::Adapter;
pub use candidate::{Candidate, CapabilityResult, Fact};
pub use fieldwright_core::{CapabilitySpec, CostHint, SkipReason};
use fieldwright_core::{Error, InputKind, InputProfile, Locale, Options, Reading, Value};
use fieldwright_values::Reader;

use crate::{Contract, Field};

/// One way of finding values.
pub trait Capability: Send + Sync {
    /// Recorded in artifacts. Raise its version whenever results can change.
    fn spec(&self) -> &CapabilitySpec;

    /// Declines a field with a reason that the plan can print.
    fn supports(&self, field: Field<'_>, profile: &InputProfile) -> Result<(), SkipReason>;

    /// What it will do for a field that it supports, for the plan to print.
    fn describe(&self, _field: Field<'_>, _profile: &InputProfile) -> Cow<'static, str> {
        Cow::Borrowed("it accepts this field")
    }

    /// Compiles patterns and tables, once for a contract.
    fn prepare(&self, contract: &Contract) -> Result<Box<dyn Prepared>, Error>;
}

/// A capability that is ready for one contract.
pub trait Prepared: Send + Sync {
    /// One pass over a document for all of `fields`. Finding nothing is not an error.
    fn run(&self, fields: &[Field<'_>], context: &Context<'_>) -> CapabilityResult;
}

/// The document that a capability reads, and what is known about it so far.
pub struct Context<'a> {
    document: &'a fieldwright_core::Document,
    inner: &'a fieldwright_core::Context<'a>,
    reader: Reader<'a>,
}

impl<'a> Context<'a> {
    /// The document's text, as [`Document::text`](crate::Document::text) gives it.
    pub fn text(&self) -> &'a str {
        &self.document.text
    }

    /// The document's format.
    pub fn kind(&self) -> InputKind {
        self.document.kind
    }

    /// The caller's options.
    pub fn options(&self) -> &'a Options {
        self.inner.options
    }

    /// The caller's locale, else the contract's.
    pub fn locale(&self) -> Option<&'a Locale> {
        self.inner.locale()
    }

    /// A field's settled value. Values are settled after the second tier, so only later tiers see any.
    pub fn value(&self, path: &str) -> Option<&'a Value> {
        self.inner.value(self.inner.contract.fields.iter().find(|field| field.path == path)?.id)
    }

    /// Proposes what stands at `range` of the text, read as the field's type in the document's conventions.
    /// Text that is ambiguous or no such value leaves the field unresolved with that reason.
    pub fn read(&self, field: Field<'_>, range: Range<usize>, facts: &[Fact]) -> Candidate {
        let written = self.text().get(range.clone());
        let reading = written.map_or(Reading::Value(Value::Null), |text| self.reader.read(text, field.inner));
        Candidate::at(field, reading, range, facts)
    }
}
