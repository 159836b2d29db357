//! Runs a plan: the executor calls capabilities, and the reconciler alone turns their candidates into
//! values and confidence.
//!
//! It names no capability and reads no file format. It touches no clock, disk or socket.

pub mod comparison;
mod cut_off;
mod executor;
pub mod explain;
pub mod learnt;
mod legibility;
mod nulls;
mod reconciler;
pub mod replay;
mod report;
pub mod weighing;
mod weights;
pub mod whole;

use std::sync::Arc;

use fieldwright_conform::Conformer;
use fieldwright_core::capability::Memo;
use fieldwright_core::{Artifact, Contract, Document, Error, ExecutionPlan, Options, Policy, Prepared};
use fieldwright_planner::Registry;
use fieldwright_validation::Validator;
pub use weights::WEIGHTS_SHA256;

/// Gives the offset at which each record of a document begins.
pub type RecordStarts = fn(&Document, &fieldwright_core::Context) -> Vec<u32>;

/// A contract with its capabilities compiled.
pub struct Engine {
    /// The contract.
    pub contract: Arc<Contract>,
    /// The capabilities.
    pub registry: Registry,
    /// The caller's policy.
    pub policy: Policy,
    record_starts: RecordStarts,
    /// By slot; none for a version that no plan can use.
    prepared: Vec<Option<Box<dyn Prepared>>>,
    validator: Validator,
    conformer: Conformer,
}

impl Engine {
    /// Prepares every capability that a plan for `contract` can use.
    pub fn new(
        contract: Arc<Contract>,
        registry: Registry,
        policy: Policy,
        record_starts: RecordStarts,
    ) -> Result<Self, Error> {
        fieldwright_planner::check_order(&contract)?;
        registry.check_pins(&contract)?;
        let mut prepared: Vec<_> = (0..registry.len()).map(|_| None).collect();
        for (slot, capability) in registry.active(&contract) {
            prepared[slot] = Some(capability.prepare(&contract)?);
        }
        let validator = Validator::new(&contract)?;
        let conformer = Conformer::new(&contract)?;
        Ok(Self { contract, registry, policy, record_starts, prepared, validator, conformer })
    }

    /// Runs `plan`, which was made from this engine's registry, and fills `artifact` in. With
    /// `weighings`, also gives how each field's candidates were weighed.
    pub fn run(
        &self,
        plan: &ExecutionPlan,
        document: &Document,
        options: &Options,
        artifact: &mut Artifact,
        weighings: Option<&mut Vec<explain::Weighing>>,
    ) {
        let memo = Memo::default();
        let document_run =
            DocumentRun { engine: self, contract: &self.contract, plan, document, options, memo: &memo };
        artifact.diagnostics.extend_from_slice(&document.diagnostics);
        let reconciler = executor::execute(document_run, &mut artifact.diagnostics);
        if let Some(weighings) = weighings {
            *weighings = explain::explain(document_run, &reconciler);
        }
        artifact.violations =
            self.conformer.violations(document, &document_run.context(reconciler.values()), &self.validator);
        tracing::debug_span!("report").in_scope(|| report::fill(document_run, reconciler, artifact));
    }

    /// The least confidence of a field's value, in hundredths.
    pub fn threshold(&self, field: &fieldwright_core::Field) -> u8 {
        reconciler::threshold(self, field)
    }

    /// Repairs `text`. `plan` is that of an empty document, and so resolves only the caller's inputs.
    pub fn fix(&self, plan: &ExecutionPlan, text: &str, options: &Options) -> Result<String, Error> {
        let (document, memo) = (&Document::default(), &Memo::default());
        let document_run =
            DocumentRun { engine: self, contract: &self.contract, plan, document, options, memo };
        let inputs = executor::execute(document_run, &mut Vec::new());
        self.conformer.fix(text, &document_run.context(inputs.values())).map(Into::into)
    }
}

/// What stays the same while one document is read.
#[derive(Clone, Copy)]
struct DocumentRun<'a> {
    engine: &'a Engine,
    contract: &'a Contract,
    plan: &'a ExecutionPlan,
    document: &'a Document,
    options: &'a Options,
    memo: &'a Memo,
}

impl<'a> DocumentRun<'a> {
    fn context(self, resolved: &'a [Option<fieldwright_core::Value>]) -> fieldwright_core::Context<'a> {
        let mut context = fieldwright_core::Context::new(self.contract, self.options, self.memo);
        context.resolved = resolved;
        context
    }
}
