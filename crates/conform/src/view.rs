//! One text as the rules see it.

use std::cell::OnceCell;

use fieldwright_core::contract::format::{Format, FormatRule, Test};
use fieldwright_core::{Context, Contract, Span, Value};
use fieldwright_expr::{Outcome, evaluate};
use fieldwright_records::{Line, Parsed, Record};

use crate::Finding;
use crate::markup::Markup;

pub(crate) struct View<'a> {
    pub text: &'a str,
    pub context: &'a Context<'a>,
    pub contract: &'a Contract,
    pub format: &'a Format,
    /// Many repairs need no records, so those are read when first asked for.
    parsed: &'a dyn Fn() -> &'a Parsed,
    /// The lines after the front matter.
    pub lines: &'a [Line],
    markup: OnceCell<Markup<'a>>,
}

impl<'a> View<'a> {
    pub fn new(
        text: &'a str,
        context: &'a Context<'a>,
        lines: &'a [Line],
        parsed: &'a dyn Fn() -> &'a Parsed,
    ) -> Self {
        let contract = context.contract;
        Self { text, context, contract, format: &contract.format, parsed, lines, markup: OnceCell::new() }
    }

    pub fn parsed(&self) -> &'a Parsed {
        (self.parsed)()
    }

    pub fn markup(&self) -> &Markup<'a> {
        self.markup.get_or_init(|| Markup::of(self.text, self.lines))
    }

    pub fn slice(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    /// The lines that are not blank.
    pub fn filled(&self) -> impl DoubleEndedIterator<Item = &'a Line> + use<'a> {
        self.lines.iter().filter(|line| !line.span.is_empty())
    }

    /// The records of these kinds.
    pub fn records(&self, kinds: &[usize]) -> impl Iterator<Item = &'a Record> {
        self.parsed().records.iter().filter(move |record| kinds.contains(&record.kind))
    }

    pub fn applies(&self, rule: &FormatRule) -> bool {
        let holds = |when| evaluate(when, self.context) == Outcome::Value(Value::Boolean(true));
        rule.severity.is_some() && rule.when.as_ref().is_none_or(holds)
    }

    /// What reading the records found, each with the id of its rule.
    pub fn faults(&self) -> Vec<(&'a str, Finding)> {
        let faults = self.parsed().faults.iter();
        faults
            .map(|it| (it.rule.as_str(), Finding::new(it.span, &it.detail).repaired(it.edits.clone())))
            .collect()
    }

    /// A finding with the declared rule of this id, if there is one; none if that rule does not apply.
    pub fn under_rule(
        &self,
        id: &'a str,
        finding: Finding,
    ) -> Option<(&'a str, Option<&'a FormatRule>, Finding)> {
        let rule = self.format.rules.iter().find(|rule| rule.id == id);
        // The `when` of a rule with `each` is about one record, and says nothing here.
        let applies = |rule: &FormatRule| matches!(rule.test, Test::Each { .. }) || self.applies(rule);
        rule.is_none_or(applies).then_some((id, rule, finding))
    }
}

/// The empty span at `offset`.
pub(crate) fn at(offset: u32) -> Span {
    Span { start: offset, end: offset }
}
