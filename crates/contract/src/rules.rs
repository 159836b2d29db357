//! A contract's `rules`.

use std::rc::Rc;

use fieldwright_core::contract::format::{FormatRule, Test};
use fieldwright_core::contract::{Rule, Severity};
use fieldwright_core::expr::{Expr, Formula};
use fieldwright_core::{Contract, Error, Value};

use crate::draft::Draft;
use crate::format::{self, FormatDraft};
use crate::link::formula;
use crate::node::{Body, Entry, Node, unknown};

impl Draft<'_> {
    /// Adds rules. One with the id of an extended contract's rule changes that rule.
    pub fn add_rules(&mut self, list: &Entry) -> Result<(), Error> {
        let inherited = self.rules.len();
        for rule in list.list()? {
            self.count_field(rule)?;
            let id = rule.need("id", "a rule")?.text()?;
            match self.rules.iter().position(|known| id_of(known) == id) {
                Some(at) if at < inherited => self.rules[at] = self.rules[at].overlaid(rule),
                Some(_) => return Err(rule.error(format!("two rules have the id `{id}`; rename one"))),
                None => self.rules.push(rule.clone()),
            }
        }
        Ok(())
    }
}

fn id_of(rule: &Node) -> &str {
    rule.get("id").and_then(Node::text).unwrap_or_default()
}

/// The keys that a rule's `cases` take over from it.
const SHARED_KEYS: [&str; 5] = ["id", "severity", "message", "remedy", "when"];

/// Binds the rules to the contract's fields and records.
pub(crate) fn link(rules: &[Node], format: &FormatDraft, contract: &mut Contract) -> Result<(), Error> {
    let named = format::named_rules(&contract.format);
    for rule in rules {
        let is_bare = rule.entries().iter().all(|entry| SHARED_KEYS.contains(&entry.key.as_str()));
        if is_bare && !named.iter().any(|id| id == id_of(rule)) {
            let others = rules
                .iter()
                .map(id_of)
                .filter(|id| *id != id_of(rule))
                .chain(named.iter().map(String::as_str));
            return Err(rule.error(match rule.entry("severity") {
                Some(_) if rule.entries().len() == 2 => unknown("rule", id_of(rule), others),
                _ => format!("the rule `{}` needs a `check`, or another test", id_of(rule)),
            }));
        }
        let Some(cases) = rule.entry("cases") else {
            link_one(rule, format, contract)?;
            continue;
        };
        let mut head = rule.entries().to_vec();
        head.retain(|entry| entry.key != "cases");
        let head = Node { body: Rc::new(Body::Map(head)), ..rule.clone() };
        head.only(&SHARED_KEYS)?;
        link_one(&head, format, contract)?;
        for case in cases.list()?.iter().filter(|_| head.get("severity").and_then(Node::text) != Some("off"))
        {
            link_one(&head.overlaid(case), format, contract)?;
        }
    }
    Ok(())
}

fn link_one(node: &Node, format: &FormatDraft, contract: &mut Contract) -> Result<(), Error> {
    let text = |key| node.entry(key).map(Entry::string).transpose();
    let (id, message, remedy) = (id_of(node).to_owned(), text("message")?, text("remedy")?);
    let severity = match text("severity")?.as_deref() {
        None | Some("error") => Severity::Error,
        Some("warning") => Severity::Warning,
        Some("off") => {
            let off = FormatRule { id, severity: None, message, remedy, when: None, test: Test::Named };
            // Only a record can still name it.
            let is_named = !contract.format.is_empty();
            contract.format.rules.extend(is_named.then_some(off));
            return Ok(());
        }
        Some(other) => {
            return Err(node.error(unknown("severity", other, ["error", "warning", "off"].into_iter())));
        }
    };
    match node.entry("check").filter(|_| node.entry("each").is_none()) {
        Some(check) => {
            node.only(&[&SHARED_KEYS[..], &["check"]].concat())?;
            let mut check = formula(check, contract, None)?;
            if let Some(when) = node.entry("when") {
                check = only_when(formula(when, contract, None)?, check);
            }
            contract.rules.push(Rule { id, check, severity, message, remedy });
        }
        None => {
            let (when, test) = format::read_test(node, &SHARED_KEYS, format, contract)?;
            contract.format.rules.push(FormatRule {
                id,
                severity: Some(severity),
                message,
                remedy,
                when,
                test,
            });
        }
    }
    Ok(())
}

fn only_when(condition: Formula, mut check: Formula) -> Formula {
    check.source = format!("{} when {}", check.source, condition.source);
    check.expr = Expr::Call("if", vec![condition.expr, check.expr, Expr::Literal(Value::Boolean(true))]);
    check.inputs.retain(|input| !condition.inputs.contains(input));
    check.inputs.extend(condition.inputs);
    check
}
