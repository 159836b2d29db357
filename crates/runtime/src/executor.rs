//! Runs a plan as written: each capability once for all its fields, tier by tier.

use fieldwright_core::artifact::Reason;
use fieldwright_core::contract::learnt::LESSONS;
use fieldwright_core::ledger::{Ledger, Refusal};
use fieldwright_core::plan::{FieldPlan, Step};
use fieldwright_core::{CostHint, Diagnostic, FieldId, Tier};

use crate::DocumentRun;
use crate::reconciler::{Proposer, Reconciler};

/// One step of one field. Sorted, tasks that share a round and a slot make one call.
#[derive(Clone, Copy)]
struct Task<'a> {
    round: u32,
    field: FieldId,
    step: &'a Step,
}

struct Executor<'a, 'd> {
    document_run: DocumentRun<'a>,
    reconciler: Reconciler<'a>,
    diagnostics: &'d mut Vec<Diagnostic>,
    /// Those of the last derivation, which replaces the one before.
    derived_diagnostics: Vec<Diagnostic>,
    derivations: Vec<Task<'a>>,
}

pub(crate) fn execute<'a>(
    document_run: DocumentRun<'a>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Reconciler<'a> {
    // Lessons come last, and so can leave out what the others are sure of.
    let round = |step: &Step| u32::from(&*step.capability == LESSONS);
    let readings =
        tasks(document_run, |_, step| (step.tier <= Tier::LocalDeterministic).then(|| round(step)));
    let derivations = tasks(document_run, |field, step| is_derivation(step.tier).then_some(field.depth));
    let questions =
        tasks(document_run, |field, step| step.tier.is_inference().then(|| model_round(field, step)));
    let reconciler = Reconciler::new(document_run);
    let mut executor =
        Executor { document_run, reconciler, diagnostics, derived_diagnostics: Vec::new(), derivations };

    for call in calls(&readings) {
        let remarks = executor.call(call);
        executor.diagnostics.extend(remarks);
    }
    document_run.plan.fields.iter().for_each(|field| executor.reconciler.decide(field.id));
    executor.diagnostics.extend(executor.reconciler.keep_records_apart());
    executor.settle();
    if !questions.is_empty() {
        executor.charge(readings.iter().chain(&executor.derivations));
        executor.reconciler.note_doubts();
        calls(&questions).for_each(|call| executor.ask(call));
    }
    executor.diagnostics.append(&mut executor.derived_diagnostics);
    executor.reconciler
}

fn is_derivation(tier: Tier) -> bool {
    matches!(tier, Tier::StructuredLookup | Tier::DerivedComputation)
}

/// A field whose `resolve` puts remote models first meets the local ones in a second round.
fn model_round(field: &FieldPlan, step: &Step) -> u32 {
    let comes_first = |other: &Step| other.tier > step.tier && other.stage < step.stage;
    field.steps.iter().any(comes_first).into()
}

fn tasks<'a>(
    document_run: DocumentRun<'a>,
    round: impl Fn(&FieldPlan, &Step) -> Option<u32>,
) -> Vec<Task<'a>> {
    let steps =
        document_run.plan.fields.iter().flat_map(|field| field.steps.iter().map(move |step| (field, step)));
    let mut tasks: Vec<Task> = steps
        .filter_map(|(field, step)| Some(Task { round: round(field, step)?, field: field.id, step }))
        .collect();
    tasks.sort_by_key(|task| (task.round, task.step.slot));
    tasks
}

fn calls<'t, 'a>(tasks: &'t [Task<'a>]) -> impl Iterator<Item = &'t [Task<'a>]> {
    tasks.chunk_by(|a, b| (a.round, a.step.slot) == (b.round, b.step.slot))
}

impl<'a> Executor<'a, '_> {
    /// Runs one capability and hands its candidates to the reconciler.
    fn call(&mut self, tasks: &[Task]) -> Vec<Diagnostic> {
        let (engine, Step { slot, tier, capability, .. }) = (self.document_run.engine, tasks[0].step);
        let _span = tracing::debug_span!("capability", id = &**capability, fields = tasks.len()).entered();
        let Some(prepared) = &engine.prepared[*slot] else { return Vec::new() };
        let fields: Vec<FieldId> = tasks.iter().map(|task| task.field).collect();
        let sure = (&**capability == LESSONS).then(|| self.reconciler.sure_values(&fields));
        let context = self.document_run.context(sure.as_deref().unwrap_or(self.reconciler.values()));
        let result = prepared.run(&fields, self.document_run.document, &context);
        let guesses = engine.registry.get(*slot).spec().guesses;
        for candidate in result.candidates {
            // A candidate for a field that was not asked for would get round the plan.
            if let Ok(at) = fields.binary_search(&candidate.field) {
                let proposer = Proposer { slot: *slot, tier: *tier, stage: tasks[at].step.stage, guesses };
                self.reconciler.admit(candidate, proposer);
            }
        }
        result.diagnostics
    }

    /// Lets rules choose and formulas follow. A rule over a computed value can choose only afterwards.
    fn settle(&mut self) {
        let _span = tracing::debug_span!("reconcile").entered();
        self.reconciler.apply_rules();
        self.derive();
        if !self.derivations.is_empty() && self.reconciler.apply_rules() {
            self.derive();
        }
    }

    fn derive(&mut self) {
        let derivations = std::mem::take(&mut self.derivations);
        self.derived_diagnostics.clear();
        derivations.iter().for_each(|task| self.reconciler.withdraw(task.field, task.step.slot));
        for call in calls(&derivations) {
            let remarks = self.call(call);
            self.derived_diagnostics.extend(remarks);
            call.iter().for_each(|task| self.reconciler.decide(task.field));
        }
        self.derivations = derivations;
    }

    /// Books the free steps, once for each capability, as the plan's estimate does.
    fn charge<'t>(&self, tasks: impl Iterator<Item = &'t Task<'t>>) {
        let slots: std::collections::BTreeSet<usize> = tasks.map(|task| task.step.slot).collect();
        let ledger = Ledger::of(&self.document_run.context(&[]));
        for spec in slots.into_iter().map(|slot| self.document_run.engine.registry.get(slot).spec()) {
            let used = ledger.borrow().used.and_call(spec.tier, spec.cost);
            ledger.borrow_mut().used = used;
        }
    }

    /// Asks one model about the fields that are still open, if the budget allows it.
    fn ask(&mut self, tasks: &[Task]) {
        let is_open = |task: &&Task| self.reconciler.is_open(task.field, task.step.stage);
        let open: Vec<Task> = tasks.iter().filter(is_open).copied().collect();
        let Some(first) = open.first() else { return };
        let spec = self.document_run.engine.registry.get(first.step.slot).spec();
        let ledger = Ledger::of(&self.document_run.context(&[]));
        let (used, calls, refusals) = {
            let ledger = ledger.borrow();
            (ledger.used, ledger.calls.len(), ledger.refusals.len())
        };
        let bound = ledger.borrow_mut().forbids(self.document_run.options, spec.tier, spec.cost);
        if let Some(bound) = bound {
            let message = format!("`{}` would exceed the budget of {bound}", spec.id);
            let refusal =
                |task: &Task| Refusal { field: task.field, reason: Reason::Budget, message: message.clone() };
            return ledger.borrow_mut().refusals.extend(open.iter().map(refusal));
        }
        let remarks = self.call(&open);
        self.diagnostics.extend(remarks);

        let mut ledger = ledger.borrow_mut();
        ledger.used = match &ledger.calls[calls..] {
            [] if ledger.refusals.len() > refusals => used,
            // A caller's own capability keeps no ledger, and costs what its hint says.
            [] => used.and_call(spec.tier, spec.cost),
            made => made.iter().fold(used, |used, call| {
                let tokens = call.tokens_in.saturating_add(call.tokens_out);
                used.and_call(spec.tier, CostHint { tokens, usd: call.usd, ..spec.cost })
            }),
        };
        drop(ledger);
        open.iter().for_each(|task| self.reconciler.decide(task.field));
        self.settle();
    }
}
