//! Ways of finding values. Capabilities propose; the reconciler decides.

use std::any::Any;
use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::{
    Contract, Document, Error, Fact, Field, FieldId, FieldType, InputProfile, Locale, Options, Source, Span,
    Value,
};

/// The seven tiers, cheapest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tier {
    /// The document or the caller names the value by key.
    ExplicitEvidence,
    /// The field's own rule; else labels, layout and type.
    LocalDeterministic,
    /// A lookup table.
    StructuredLookup,
    /// A formula.
    DerivedComputation,
    /// A model on this machine or network.
    LocalInference,
    /// A model elsewhere.
    RemoteInference,
    /// The reason why there is no value.
    Unresolved,
}

impl Tier {
    /// All tiers, in order.
    pub const ALL: [Tier; 7] = [
        Tier::ExplicitEvidence,
        Tier::LocalDeterministic,
        Tier::StructuredLookup,
        Tier::DerivedComputation,
        Tier::LocalInference,
        Tier::RemoteInference,
        Tier::Unresolved,
    ];

    /// The name in contracts, plans and artifacts.
    pub fn name(self) -> &'static str {
        match self {
            Tier::ExplicitEvidence => "explicit_evidence",
            Tier::LocalDeterministic => "local_deterministic",
            Tier::StructuredLookup => "structured_lookup",
            Tier::DerivedComputation => "derived_computation",
            Tier::LocalInference => "local_inference",
            Tier::RemoteInference => "remote_inference",
            Tier::Unresolved => "unresolved",
        }
    }

    /// Whether its steps ask a model.
    pub fn is_inference(self) -> bool {
        matches!(self, Tier::LocalInference | Tier::RemoteInference)
    }
}

/// What one call is expected to cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CostHint {
    /// Model tokens.
    pub tokens: u32,
    /// Milliseconds.
    pub ms: u32,
    /// US dollars.
    pub usd: Decimal,
}

/// What the planner knows about a capability.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CapabilitySpec {
    /// Its name in plans and artifacts.
    pub id: String,
    /// Changes when results can.
    pub version: u32,
    /// Its tier.
    pub tier: Tier,
    /// The field types that it can find; all of them if empty.
    pub types: Vec<FieldType>,
    /// What one call costs.
    pub cost: CostHint,
    /// Whether the same input always gives the same result.
    pub deterministic: bool,
    /// Whether it guesses by key, label or layout, which a field's own rule switches off.
    pub guesses: bool,
    /// Whether it reads the document, and so has nothing to do on empty input.
    pub reads_input: bool,
}

impl CapabilitySpec {
    /// A deterministic capability for all types that reads the document in a millisecond.
    pub fn new(id: impl Into<String>, version: u32, tier: Tier) -> Self {
        let cost = CostHint { ms: 1, ..CostHint::default() };
        let (deterministic, guesses, reads_input) = (true, false, true);
        Self { id: id.into(), version, tier, types: Vec::new(), cost, deterministic, guesses, reads_input }
    }
}

/// Why a capability declines a field, in words that a plan can print. An empty reason is not printed.
pub type SkipReason = Cow<'static, str>;

/// One way of finding values.
pub trait Capability: Send + Sync {
    /// Recorded in artifacts; the version changes when results can.
    fn spec(&self) -> &CapabilitySpec;

    /// Declines with a reason that the plan can print.
    fn supports(&self, contract: &Contract, field: &Field, profile: &InputProfile) -> Result<(), SkipReason>;

    /// What it will do for a field that it supports, for the plan to print.
    fn describe(&self, _contract: &Contract, _field: &Field, _profile: &InputProfile) -> Cow<'static, str> {
        Cow::Borrowed("it accepts this field")
    }

    /// Compiles patterns and automata, once for a contract.
    fn prepare(&self, contract: &Contract) -> Result<Box<dyn Prepared>, Error>;
}

/// A capability that is ready for one contract.
pub trait Prepared: Send + Sync {
    /// One pass for all of `fields`. Finding nothing is not an error.
    fn run(&self, fields: &[FieldId], document: &Document, context: &Context) -> CapabilityResult;
}

/// What a capability may know while it reads one document.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Context<'a> {
    /// The contract.
    pub contract: &'a Contract,
    /// The caller's options.
    pub options: &'a Options,
    /// The values settled so far, by [`FieldId::index`]; empty before the first is.
    pub resolved: &'a [Option<Value>],
    /// Work that capabilities share.
    pub memo: &'a Memo,
}

impl<'a> Context<'a> {
    /// A context in which nothing is resolved yet.
    pub fn new(contract: &'a Contract, options: &'a Options, memo: &'a Memo) -> Self {
        Self { contract, options, resolved: &[], memo }
    }

    /// The caller's locale, else the contract's.
    pub fn locale(&self) -> Option<&'a Locale> {
        self.options.locale.as_ref().or(self.contract.locale.as_ref())
    }

    /// The settled value of a planned field.
    pub fn value(&self, field: FieldId) -> Option<&'a Value> {
        self.resolved.get(field.index())?.as_ref()
    }
}

/// Results about one document, computed when first needed and kept by type.
#[derive(Default)]
pub struct Memo(RefCell<Vec<Rc<dyn Any>>>);

impl Memo {
    /// The kept answer to a question, or the one that `judge` gives.
    pub fn holds(&self, question: &'static str, judge: impl FnOnce() -> bool) -> bool {
        let answers = self.get_or_init(RefCell::<std::collections::BTreeMap<&str, bool>>::default);
        let kept = answers.borrow().get(question).copied();
        let answer = kept.unwrap_or_else(judge);
        answers.borrow_mut().insert(question, answer);
        answer
    }
    /// The kept `T`, or the one that `compute` makes.
    pub fn get_or_init<T: 'static>(&self, compute: impl FnOnce() -> T) -> Rc<T> {
        let kept = self.0.borrow().iter().find_map(|entry| Rc::clone(entry).downcast().ok());
        kept.unwrap_or_else(|| {
            let made = Rc::new(compute());
            self.0.borrow_mut().push(made.clone());
            made
        })
    }
}

/// What a capability found. It has no confidence: that belongs to the reconciler.
#[derive(Clone, Debug, Default)]
pub struct CapabilityResult {
    /// Proposed values, in a defined order: of two equal candidates the first gives the evidence.
    pub candidates: Vec<Candidate>,
    /// What a person may want to know about the run.
    pub diagnostics: Vec<Diagnostic>,
}

/// A proposed value, with facts about how it was found and no score.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The field that it is for.
    pub field: FieldId,
    /// What was read.
    pub reading: Reading,
    /// Where it stands.
    pub evidence: Vec<Source>,
    /// How it was found.
    pub facts: Vec<Fact>,
}

impl Candidate {
    /// A candidate that stands in one place.
    pub fn new(
        field: FieldId,
        reading: impl Into<Reading>,
        source: impl Into<Source>,
        facts: Vec<Fact>,
    ) -> Self {
        Self { field, reading: reading.into(), evidence: vec![source.into()], facts }
    }

    /// Whether a fact is stated of it.
    pub fn has(&self, fact: Fact) -> bool {
        self.facts.contains(&fact)
    }

    /// Whether any of some facts is stated of it.
    pub fn has_any(&self, facts: &[Fact]) -> bool {
        facts.iter().any(|fact| self.has(*fact))
    }

    /// Adds those of some facts that hold.
    pub fn note(&mut self, facts: impl IntoIterator<Item = (bool, Fact)>) {
        self.facts.extend(Fact::holding(facts));
    }

    /// Its evidence in the text.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.evidence.iter().filter_map(|it| if let Source::Text(span) = it { Some(*span) } else { None })
    }

    /// The same, with more places as evidence.
    pub fn also_at(mut self, spans: &[Span]) -> Self {
        self.evidence.extend(spans.iter().copied().map(Source::from));
        self
    }

    /// Its value, if that is a number or money.
    pub fn decimal(&self) -> Option<rust_decimal::Decimal> {
        self.reading.value()?.as_decimal()
    }

    /// Its value, if that is a text.
    pub fn text(&self) -> Option<&str> {
        self.reading.value()?.as_text()
    }

    /// A list's items or an object's members.
    pub fn parts(&self) -> &[Candidate] {
        if let Reading::Parts(parts) = &self.reading { parts } else { &[] }
    }

    /// Where it, or its first part, stands in the document's text.
    pub fn first_span(&self) -> Option<Span> {
        match (self.evidence.first(), &self.reading) {
            (Some(Source::Text(span)), _) => Some(*span),
            (None, Reading::Parts(parts)) => parts.first()?.first_span(),
            _ => None,
        }
    }

    /// A list or an object, whose parts have evidence of their own. A part is as sure as the whole,
    /// unless its own facts count against it. Several parts for one member are rivals.
    pub fn of_parts(field: FieldId, parts: Vec<Candidate>, facts: Vec<Fact>) -> Self {
        Self { field, reading: Reading::Parts(parts), evidence: Vec::new(), facts }
    }
}

/// The result of reading something as a field's type.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reading {
    /// One value.
    Value(Value),
    /// A list's items, or an object's members.
    Parts(Vec<Candidate>),
    /// More than one fair reading, and nothing to choose by.
    Ambiguous {
        /// The readings.
        values: Vec<Value>,
        /// The cause, and the option that settles it.
        message: String,
    },
    /// Not a value of the type; the text says why.
    Invalid(String),
}

impl Reading {
    /// Whether it is one value.
    pub fn is_value(&self) -> bool {
        matches!(self, Self::Value(_))
    }

    /// Its value, if that is a day.
    pub fn date(&self) -> Option<jiff::civil::Date> {
        if let Self::Value(Value::Date(day)) = self { Some(*day) } else { None }
    }

    /// Whether what was read is no value of the type.
    pub fn is_invalid(&self) -> bool {
        matches!(self, Self::Invalid(_))
    }
    /// Its one value, or each that it may be.
    pub fn possible_values(&self) -> &[Value] {
        match self {
            Self::Value(value) => std::slice::from_ref(value),
            Self::Ambiguous { values, .. } => values,
            _ => &[],
        }
    }
    /// The value, if there is exactly one.
    pub fn value(&self) -> Option<&Value> {
        match self {
            Reading::Value(value) => Some(value),
            _ => None,
        }
    }
}

impl From<Value> for Reading {
    fn from(value: Value) -> Self {
        Reading::Value(value)
    }
}

/// A remark about a run that changes no value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// A stable name for the kind of remark, such as `json_repaired`.
    pub code: Cow<'static, str>,
    /// The path of the field that it concerns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// The remark, for people.
    pub message: String,
}

impl Diagnostic {
    /// A remark about the document as a whole.
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code: code.into(), field: None, message: message.into() }
    }

    /// The same remark about one field.
    #[doc(hidden)]
    pub fn about(self, field: &Field) -> Self {
        Self { field: Some(field.path.clone()), ..self }
    }
}
