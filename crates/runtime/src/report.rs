//! Fills the artifact in: data in the contract's shape, outcomes, violations, status and next question.

use fieldwright_core::artifact::{Outcome, Question, Reason, Status, Unresolved, Violation};
use fieldwright_core::contract::{Rule, Severity};
use fieldwright_core::ledger::{Ledger, Refusal};
use fieldwright_core::plan::FieldPlan;
use fieldwright_core::{Artifact, Diagnostic, Field, Value, words};
use fieldwright_expr::{self as expr, evaluate};

use crate::reconciler::{Reconciler, Settled};
use crate::{DocumentRun, nulls};

pub(crate) fn fill(document_run: DocumentRun, mut reconciler: Reconciler, artifact: &mut Artifact) {
    let ledger = Ledger::of(&document_run.context(&[])).take();
    (artifact.calls, artifact.origin.is_cut_short) = (ledger.calls, ledger.is_cut_short);
    let mut settled: Vec<Option<Settled>> = document_run.contract.fields.iter().map(|_| None).collect();
    for plan in document_run.plan.fields.iter() {
        let mut field = reconciler.close(plan.id);
        if let Outcome::Unresolved(open) = &mut field.outcome {
            add_causes(document_run, plan, reconciler.values(), &ledger.refusals, open);
        }
        settled[plan.id.index()] = Some(field);
    }
    artifact.diagnostics.extend(stray_known_values(document_run));
    for rule in &document_run.contract.rules {
        check_rule(document_run, rule, reconciler.values(), &settled, artifact);
    }
    let context = document_run.context(reconciler.values());
    let required =
        document_run.contract.fields.iter().map(|field| expr::is_required(field, &context)).collect();

    artifact.fields.reserve(document_run.plan.fields.len());
    let mut assembly = Assembly { document_run, reconciler, settled, required, artifact };
    let (members, gaps) = assembly.members(document_run.contract.top_level());
    let is_broken = artifact.violations.iter().any(|violation| violation.severity == Severity::Error);
    artifact.status = match members.is_empty() || !gaps.is_anything_found {
        true => Status::Unresolved,
        false if is_broken || gaps.first.is_some() || gaps.inside_a_value => Status::Partial,
        false => Status::Success,
    };
    artifact.confidence = crate::whole::confidence(&artifact.fields);
    artifact.next_question = gaps.first.map(question);
    artifact.data = Value::Object(members);
}

/// Adds what the candidates cannot tell: refused model answers, the budget, and missing inputs.
fn add_causes(
    document_run: DocumentRun,
    plan: &FieldPlan,
    values: &[Option<Value>],
    refusals: &[Refusal],
    open: &mut Unresolved,
) {
    let field = document_run.contract.field(plan.id);
    let refused = refusals.iter().rfind(|refusal| refusal.field == plan.id);
    let unaffordable = plan.skipped.iter().find(|skip| skip.over_budget);
    let missing = fieldwright_planner::inputs(field).find(|input| values[input.index()].is_none());
    let (reason, cause) = match (refused, unaffordable, missing) {
        (Some(refusal), ..) => (refusal.reason, refusal.message.clone()),
        (_, Some(skip), _) => (Reason::Budget, skip.why.to_string()),
        (.., Some(input)) => (
            Reason::MissingInput,
            format!("it needs `{}`, which is unresolved", document_run.contract.field(input).path),
        ),
        _ if open.reason != Reason::NotFound => return,
        _ if document_run.plan.input.is_empty => (Reason::NotFound, "the input is empty".to_owned()),
        _ if plan.steps.is_empty() => (Reason::NotFound, "no step applies; the plan says why".to_owned()),
        _ => match field.own_rule() {
            Some(rule) => (Reason::NotFound, format!("the field's `{rule}` finds nothing")),
            None => return,
        },
    };
    if open.reason == Reason::NotFound {
        (open.reason, open.message) = (reason, cause.into());
    } else {
        open.message = format!("{}; {cause}", open.message).into();
    }
}

/// A misspelt name would otherwise pass in silence, and the field be guessed instead.
fn stray_known_values(document_run: DocumentRun) -> Vec<Diagnostic> {
    if document_run.options.known.is_empty() {
        return Vec::new();
    }
    let names =
        document_run.contract.fields.iter().flat_map(|field| [field.path.as_str(), field.name.as_str()]);
    let names: std::collections::BTreeSet<&str> = names.collect();
    let stray = document_run.options.known.iter().filter(|(name, _)| !names.contains(name.as_str()));
    let remark = |(name, _): &(String, _)| {
        let meant =
            words::nearest(name, names.iter().copied()).map(|meant| format!("; did you mean `{meant}`?"));
        Diagnostic::new(
            "known_unused",
            format!("the known value `{name}` names no field{}", meant.unwrap_or_default()),
        )
    };
    stray.map(remark).collect()
}

fn check_rule(
    document_run: DocumentRun,
    rule: &Rule,
    values: &[Option<Value>],
    settled: &[Option<Settled>],
    artifact: &mut Artifact,
) {
    let message = match evaluate(&rule.check, &document_run.context(values)) {
        expr::Outcome::Value(Value::Boolean(true)) => return,
        expr::Outcome::MissingInput(input) => {
            let input = document_run.contract.field(input);
            let message = format!("rule `{}` is skipped because `{}` is unresolved", rule.id, input.path);
            return artifact.diagnostics.push(Diagnostic::new("rule_skipped", message).about(input));
        }
        expr::Outcome::Failed(why) => format!("`{}` cannot be checked: {why}", rule.check.source),
        expr::Outcome::Value(_) => rule.message.clone().unwrap_or_else(|| {
            let stated =
                rule.check.inputs.iter().filter_map(|input| match values[input.index()].as_ref()? {
                    Value::List(_) | Value::Object(_) => None,
                    value => Some(format!("; {} is {value}", document_run.contract.field(*input).path)),
                });
            format!("`{}` does not hold{}", rule.check.source, stated.collect::<String>())
        }),
    };
    let mut violation = Violation::new(&rule.id, rule.severity, message);
    let line = |field: &Settled| field.outcome.resolved()?.evidence.first()?.line;
    violation.line = rule.check.inputs.iter().rev().find_map(|input| line(settled[input.index()].as_ref()?));
    artifact.violations.push(violation);
}

fn question(field: &Field) -> Question {
    let plain = || {
        let name = field.title.clone().unwrap_or_else(|| words::fold_name(&field.path));
        format!("What is the {name}?")
    };
    let mut question = Question::default();
    (question.field, question.question) = (field.path.clone(), field.ask.clone().unwrap_or_else(plain));
    question
}

/// What a `success` needs and does not have.
#[derive(Default)]
struct Gaps<'a> {
    first: Option<&'a Field>,
    /// Whether an item or member of a resolved value lacks something.
    inside_a_value: bool,
    /// Whether the document gave any value, and whether it gave any candidate.
    is_anything_found: bool,
    has_candidates: bool,
}

struct Assembly<'a, 'r> {
    document_run: DocumentRun<'a>,
    reconciler: Reconciler<'r>,
    settled: Vec<Option<Settled>>,
    required: Vec<bool>,
    artifact: &'r mut Artifact,
}

impl<'a> Assembly<'a, '_> {
    fn members(&mut self, fields: impl Iterator<Item = &'a Field>) -> (Vec<(String, Value)>, Gaps<'a>) {
        let (mut members, mut gaps) = (Vec::new(), Gaps::default());
        for field in fields {
            let (value, inner) = match self.settled[field.id.index()].take() {
                Some(settled) => self.planned(field, settled),
                None => self.object(field),
            };
            gaps.is_anything_found |= inner.is_anything_found && !field.is_input;
            gaps.has_candidates |= inner.has_candidates;
            // An optional object that is absent altogether lacks nothing.
            if value.is_some() || self.required[field.id.index()] {
                gaps.first = gaps.first.or(inner.first).or(value.is_none().then_some(field));
                gaps.inside_a_value |= inner.inside_a_value;
            }
            members.extend(value.filter(|_| !field.is_input).map(|value| (field.name.clone(), value)));
        }
        (members, gaps)
    }

    fn planned(&mut self, field: &Field, mut settled: Settled) -> (Option<Value>, Gaps<'a>) {
        let mut value = self.reconciler.take_value(field.id);
        value.iter_mut().for_each(|value| {
            self.document_run.engine.validator.respell(self.document_run.contract, field, value)
        });
        let gaps = Gaps {
            first: None,
            inside_a_value: !settled.is_complete,
            is_anything_found: value.is_some(),
            has_candidates: settled.outcome.unresolved().is_none_or(|open| open.reason != Reason::NotFound),
        };
        let value = value.or_else(|| nulls::stand_in(self.document_run, field, &mut settled.outcome));
        let is_amiss = |open: &Unresolved| open.reason != Reason::NotFound || self.required[field.id.index()];
        if !field.is_input || settled.outcome.unresolved().is_some_and(is_amiss) {
            let (fields, confidence) =
                (&mut self.artifact.fields, settled.outcome.resolved().map_or(0, |whole| whole.confidence));
            fields.push((field.path.clone(), settled.outcome));
            if matches!(value, Some(Value::List(_) | Value::Object(_))) {
                settled.parts.list(self.document_run, &mut field.path.clone(), confidence, fields);
            }
        }
        (value, gaps)
    }

    /// An object that is planned member by member.
    fn object(&mut self, field: &'a Field) -> (Option<Value>, Gaps<'a>) {
        let contract = self.document_run.contract;
        let (members, gaps) = self.members(contract.children(field));
        if !gaps.has_candidates
            && self.document_run.options.missing_as_null
            && nulls::takes_null(self.document_run, field)
        {
            return (Some(Value::Null), Gaps::default());
        }
        // Nulls alone make no optional object.
        let is_present = !members.is_empty() && (gaps.is_anything_found || self.required[field.id.index()]);
        let value = is_present.then_some(Value::Object(members));
        if let Some(Err(why)) =
            value.as_ref().map(|value| self.document_run.engine.validator.check(contract, field, value))
        {
            self.artifact.violations.push(Violation::new(&field.path, Severity::Error, why));
        }
        (value, gaps)
    }
}
