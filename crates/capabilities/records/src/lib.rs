//! Fieldwright capability: records in lines of text, and front matter.
//!
//! It reads the forms that a contract describes and notes where a line departs from them. It names no
//! format, makes no value up, and leaves rules and repairs to `conform`.

mod body;
mod candidates;
mod cells;
mod classify;
mod front_matter;
mod grammar;
pub mod inline;
mod parse;
mod ranges;
mod split;

use std::borrow::Cow;
use std::sync::Arc;

pub use body::{Body, Line};
pub use cells::END_IN_DOUBT;
use fieldwright_core::{
    Candidate, Capability, CapabilityResult, CapabilitySpec, Context, Contract, Document, Error, Field,
    FieldId, InputProfile, Prepared, SkipReason, Span, Tier,
};
pub use grammar::{Grammar, compile};

/// What a text holds of a contract's format.
#[derive(Debug, Default)]
pub struct Parsed {
    /// Its lines, without the envelope.
    pub body: Body,
    /// The line that opens the front matter.
    pub front_matter: Option<Span>,
    /// The index of the first line after the front matter.
    pub start: usize,
    /// Each key of the front matter with its value.
    pub keys: Vec<(Span, Candidate)>,
    /// The records, in the order of the text.
    pub records: Vec<Record>,
    /// Where the text departs from the forms.
    pub faults: Vec<Fault>,
}

/// One record in a text.
#[derive(Debug)]
pub struct Record {
    /// The index of its kind in the contract.
    pub kind: usize,
    /// Its line, and those that continue it.
    pub span: Span,
    /// The index of its first line in the body.
    pub line: usize,
    /// Its cells.
    pub cells: Vec<Candidate>,
    /// The index of the record that it belongs to.
    pub parent: Option<usize>,
    /// The list that it is an item of.
    pub list: Option<FieldId>,
}

/// A place that breaks a rule.
#[derive(Debug)]
pub struct Fault {
    /// The rule's id.
    pub rule: String,
    /// The place.
    pub span: Span,
    /// What is wrong there.
    pub detail: String,
    /// The repair; empty if there is none.
    pub edits: Vec<Edit>,
}

/// A span of the text and what takes its place.
pub type Edit = (Span, String);

impl Fault {
    fn new(rule: &str, span: Span, detail: impl Into<String>) -> Self {
        Self { rule: rule.to_owned(), span, detail: detail.into(), edits: Vec::new() }
    }
}

/// The capabilities of this crate.
pub fn capabilities() -> Vec<Arc<dyn Capability>> {
    vec![Arc::new(ByRecord(CapabilitySpec::new("records", 1, Tier::LocalDeterministic)))]
}

struct ByRecord(CapabilitySpec);

impl Capability for ByRecord {
    fn spec(&self) -> &CapabilitySpec {
        &self.0
    }

    fn supports(&self, _: &Contract, field: &Field, _: &InputProfile) -> Result<(), SkipReason> {
        field.record.as_ref().map(drop).ok_or("no record gives it".into())
    }

    fn describe(&self, contract: &Contract, field: &Field, _: &InputProfile) -> Cow<'static, str> {
        let format = &contract.format;
        if format.front_matter.as_ref().is_some_and(|matter| matter.fields.contains(&field.id)) {
            return "reads its key in the front matter".into();
        }
        let is_inside =
            |id| std::iter::successors(Some(id), |id| contract.field(*id).parent).any(|id| id == field.id);
        let kinds = format.records.iter().filter(|kind| {
            field.record.as_ref() == Some(&kind.name)
                || kind.into.into_iter().chain(kind.otherwise).any(is_inside)
        });
        let names: Vec<String> = kinds.map(|kind| format!("`{}`", kind.name)).collect();
        format!("reads {} records", names.join(", ")).into()
    }

    fn prepare(&self, contract: &Contract) -> Result<Box<dyn Prepared>, Error> {
        Ok(Box::new(Grammar::new(contract)?))
    }
}

impl Prepared for Grammar {
    fn run(&self, _: &[FieldId], document: &Document, context: &Context) -> CapabilityResult {
        let parsed = context.memo.get_or_init(|| self.parse(document, context));
        CapabilityResult { candidates: candidates::of(&parsed, context.contract), diagnostics: Vec::new() }
    }
}
