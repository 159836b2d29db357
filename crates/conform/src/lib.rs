//! Checks, repairs and describes text in a contract's format.
//!
//! Rules and repairs are general, and a contract selects them: nothing here names a format. A repair
//! is a list of edits, so all that it does not name stays byte for byte.

mod fields;
mod fix;
mod markup;
mod matches;
mod parts;
mod prompt;
mod spacing;
mod tables;
mod view;
mod wording;

use std::sync::OnceLock;

use fieldwright_core::artifact::Violation;
use fieldwright_core::contract::Severity;
use fieldwright_core::contract::format::{FormatRule, Test};
use fieldwright_core::{Context, Contract, Document, Error, Span};
use fieldwright_records::{Edit, Grammar};
use fieldwright_validation::Validator;
pub use prompt::prompt;

use crate::matches::Finder;
use crate::view::View;

/// The rules of one contract's format, compiled.
#[derive(Debug)]
pub struct Conformer {
    /// Extraction has read the records already, so only `fix` and odd plans need a grammar here.
    grammar: OnceLock<Grammar>,
    /// By the index of the rule.
    finders: Vec<Finder>,
}

/// A place that breaks a rule.
struct Finding {
    span: Option<Span>,
    /// What is wrong there; empty if the rule's message says it all.
    detail: String,
    /// The repair; empty if there is none.
    edits: Vec<Edit>,
}

impl Finding {
    fn new(span: impl Into<Option<Span>>, detail: impl Into<String>) -> Self {
        Self { span: span.into(), detail: detail.into(), edits: Vec::new() }
    }

    fn repaired(self, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { edits: edits.into_iter().collect(), ..self }
    }
}

impl Conformer {
    /// Compiles the patterns of the contract's rules.
    pub fn new(contract: &Contract) -> Result<Self, Error> {
        let finders = contract.format.rules.iter().map(|rule| Finder::new(&rule.test));
        Ok(Self { grammar: OnceLock::new(), finders: finders.collect::<Result<_, _>>()? })
    }

    /// The format's rules that the document breaks, in the order of the text.
    pub fn violations(
        &self,
        document: &Document,
        context: &Context,
        validator: &Validator,
    ) -> Vec<Violation> {
        let format = &context.contract.format;
        if format.is_empty() {
            return Vec::new();
        }
        let parsed = context.memo.get_or_init(|| self.grammar(context.contract).parse(document, context));
        let records = || &*parsed;
        let view = View::new(&document.text, context, &parsed.body.lines[parsed.start..], &records);
        let mut found = view.faults();
        found.extend(fields::invalid(&view, validator));
        let mut found: Vec<_> =
            found.into_iter().filter_map(|(id, finding)| view.under_rule(id, finding)).collect();
        let own =
            (0..format.rules.len()).flat_map(|at| self.judge(at, &view).into_iter().map(move |it| (at, it)));
        let own = own.chain(matches::unbolded(&self.finders, &view));
        found.extend(own.map(|(at, finding)| (&*format.rules[at].id, Some(&format.rules[at]), finding)));
        found.sort_by_key(|(.., finding)| finding.span.map_or(u32::MAX, |span| span.start));
        found
            .into_iter()
            .map(|(id, rule, finding)| violation(id, rule, finding, document, context.contract))
            .collect()
    }

    fn grammar(&self, contract: &Contract) -> &Grammar {
        // The records capability has reported a pattern that does not compile.
        self.grammar.get_or_init(|| Grammar::new(contract).unwrap_or_default())
    }

    /// What one rule finds, unless it is about bold type: those rules are judged together.
    fn judge(&self, at: usize, view: &View) -> Vec<Finding> {
        let rule = &view.format.rules[at];
        match &rule.test {
            Test::Each { records, locals, check } => fields::each(view, rule, records, locals, check),
            _ if !view.applies(rule) => Vec::new(),
            Test::Named => Vec::new(),
            Test::Require(fields) => fields::require(view, fields),
            Test::Forbid(fields) => fields::forbid(view, fields),
            Test::Edge(edge, kind, add) => {
                parts::edge(view, *edge, *kind, add.as_ref()).into_iter().collect()
            }
            Test::Count { records, range, add, surplus } => {
                parts::count(view, records, *range, add.as_ref(), surplus.as_ref()).into_iter().collect()
            }
            Test::Words { record, range, fit } => wording::words(view, *record, *range, fit.as_ref()),
            Test::Find { repair, .. } => self.finders[at].unwanted(view, repair.as_ref()),
            Test::Needs(pattern) => self.finders[at].needed(view, pattern).into_iter().collect(),
            Test::Spacing(is_fixed) => without_edits_unless(*is_fixed, spacing::check(view)),
            Test::Tables(is_fixed) => without_edits_unless(*is_fixed, tables::check(view)),
        }
    }
}

fn without_edits_unless(is_fixed: bool, findings: Vec<Finding>) -> Vec<Finding> {
    findings.into_iter().map(|finding| if is_fixed { finding } else { finding.repaired([]) }).collect()
}

fn violation(
    id: &str,
    rule: Option<&FormatRule>,
    finding: Finding,
    document: &Document,
    contract: &Contract,
) -> Violation {
    let message = match rule.and_then(|rule| rule.message.as_ref()) {
        Some(message) if finding.detail.is_empty() => message.clone(),
        Some(message) => format!("{message}: {}", finding.detail),
        None => finding.detail,
    };
    let mut violation =
        Violation::new(id, rule.and_then(|rule| rule.severity).unwrap_or(Severity::Error), message);
    if let Some(span) = finding.span {
        let place = document.locate(span);
        (violation.line, violation.start, violation.end) = (place.line, place.start, place.end);
    }
    violation.fixable = !finding.edits.is_empty();
    let shown = match finding.edits.as_slice() {
        [(_, text)] if !text.trim().is_empty() && !text.trim().contains('\n') => {
            Some(format!("write `{}`", text.trim()))
        }
        _ => None,
    };
    let form = || {
        let mut kinds = contract.format.records.iter().filter(|kind| kind.rule == id);
        let kind = kinds.next().filter(|_| kinds.next().is_none())?;
        Some(format!("write it as `{}`", prompt::shape(kind)?))
    };
    violation.remedy = shown.or_else(|| rule?.remedy.clone()).or_else(form);
    violation
}
