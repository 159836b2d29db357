//! A contract's `rules`.

use fieldwright_core::contract::{Rule, Severity};
use fieldwright_core::expr::{Expr, Formula};
use fieldwright_core::{Contract, Error, Value};

use crate::draft::Draft;
use crate::link::formula;
use crate::node::{Entry, Node, unknown};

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
                None if rule.entries().len() == 2 && rule.entry("severity").is_some() => {
                    return Err(rule.error(unknown("rule", id, self.rules.iter().map(id_of))));
                }
                None => self.rules.push(rule.clone()),
            }
        }
        Ok(())
    }
}

fn id_of(rule: &Node) -> &str {
    rule.get("id").and_then(Node::text).unwrap_or_default()
}

/// Binds a rule to the contract's fields; none if it is switched off.
pub(crate) fn link(node: &Node, contract: &Contract) -> Result<Option<Rule>, Error> {
    node.only(&["id", "check", "when", "severity", "message"])?;
    let severity = match node.entry("severity").map(Entry::text).transpose()? {
        None | Some("error") => Severity::Error,
        Some("warning") => Severity::Warning,
        Some("off") => return Ok(None),
        Some(other) => {
            return Err(node.error(unknown("severity", other, ["error", "warning", "off"].into_iter())));
        }
    };
    let mut check = formula(node.need("check", "a rule")?, contract, None)?;
    if let Some(when) = node.entry("when") {
        check = only_when(formula(when, contract, None)?, check);
    }
    let message = node.entry("message").map(Entry::string).transpose()?;
    Ok(Some(Rule { id: id_of(node).to_owned(), check, severity, message }))
}

fn only_when(condition: Formula, mut check: Formula) -> Formula {
    check.source = format!("{} when {}", check.source, condition.source);
    check.expr = Expr::Call("if", vec![condition.expr, check.expr, Expr::Literal(Value::Boolean(true))]);
    check.inputs.retain(|input| !condition.inputs.contains(input));
    check.inputs.extend(condition.inputs);
    check
}
