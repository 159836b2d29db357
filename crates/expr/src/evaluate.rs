//! Walks a formula's tree over the values resolved so far.

use std::cell::Cell;

use fieldwright_core::expr::{Expr, Formula, Operator};
use fieldwright_core::{Context, Field, FieldId, Value};

use crate::blanks::{self, has_blank};
use crate::fields::{is_column, with_blanks};
use crate::{functions, operators};

/// What a formula gave.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// Its value.
    Value(Value),
    /// The result depends on this field, which has no value.
    MissingInput(FieldId),
    /// It cannot be computed; the text says why.
    Failed(String),
}

/// Evaluates `formula` over `context.resolved`.
pub fn evaluate(formula: &Formula, context: &Context) -> Outcome {
    evaluate_with(formula, context, &[])
}

/// As [`evaluate`], for a formula with locals. One that is absent counts as the first field missing.
pub fn evaluate_with(formula: &Formula, context: &Context, locals: &[Option<Value>]) -> Outcome {
    let scope = Scope { context, locals, gap: &Cell::default(), is_by_item: false };
    match value_of(&formula.expr, scope).and_then(|value| scope.without_gaps(value)) {
        Ok(value) => Outcome::Value(value),
        Err(Stop::Missing(field)) => Outcome::MissingInput(field),
        Err(Stop::Failed(why)) => Outcome::Failed(why),
    }
}

/// Whether a `success` needs `field`, given the values resolved so far.
pub fn is_required(field: &Field, context: &Context) -> bool {
    let holds = |condition| evaluate(condition, context) == Outcome::Value(Value::Boolean(true));
    field.required || field.required_when.as_ref().is_some_and(holds)
}

enum Stop {
    Missing(FieldId),
    Failed(String),
}

impl From<String> for Stop {
    fn from(why: String) -> Self {
        Stop::Failed(why)
    }
}

#[derive(Clone, Copy)]
struct Scope<'a> {
    context: &'a Context<'a>,
    locals: &'a [Option<Value>],
    /// The last column that had a blank. Its blanks are `null` until something fills them.
    gap: &'a Cell<Option<FieldId>>,
    /// Whether the result goes into a function over a list. Elsewhere `present` asks about a whole column.
    is_by_item: bool,
}

impl Scope<'_> {
    /// A list that still has a blank would pass for a whole one.
    fn without_gaps(self, value: Value) -> Result<Value, Stop> {
        self.gap.get().filter(|_| has_blank(&value)).map_or(Ok(value), |column| Err(Stop::Missing(column)))
    }
}

fn value_of(expr: &Expr, scope: Scope) -> Result<Value, Stop> {
    let all =
        |items: &[Expr], scope| items.iter().map(|item| value_of(item, scope)).collect::<Result<Vec<_>, _>>();
    match expr {
        Expr::Literal(value) => Ok(value.clone()),
        Expr::Field(id) => {
            let value = with_blanks(*id, scope.context).ok_or(Stop::Missing(*id))?;
            // A list's own nulls are values until something is computed from them.
            if has_blank(&value) && (scope.is_by_item || is_column(*id, scope.context)) {
                scope.gap.set(Some(*id));
            }
            Ok(value)
        }
        Expr::Local(at) => scope.locals.get(*at).cloned().flatten().ok_or(Stop::Missing(FieldId::default())),
        Expr::List(items) => all(items, scope).map(Value::List),
        Expr::Binary(operator, left, right) => binary(*operator, left, right, scope),
        Expr::Call(name, arguments) => match (*name, arguments.as_slice()) {
            ("if", [condition, yes, no]) => choose(condition, [yes, no], scope),
            ("present", [argument]) => match (optional(argument, scope)?, argument) {
                (Some(Value::List(items)), Expr::Field(id))
                    if scope.is_by_item && is_column(*id, scope.context) =>
                {
                    Ok(Value::List(items.iter().map(|item| Value::Boolean(*item != Value::Null)).collect()))
                }
                (value, _) => {
                    Ok(Value::Boolean(value.is_some_and(|value| scope.without_gaps(value).is_ok())))
                }
            },
            ("coalesce", arguments) => coalesce(arguments, scope),
            _ if functions::OVER_A_LIST.contains(name) => {
                let arguments = all(arguments, Scope { is_by_item: true, ..scope })?;
                let whole = match blanks::settles(name, &arguments) {
                    Some(settled) => return Ok(settled),
                    None => arguments.into_iter().map(|argument| scope.without_gaps(argument)),
                };
                Ok(functions::call(name, &whole.collect::<Result<Vec<_>, _>>()?)?)
            }
            _ => Ok(functions::call(name, &all(arguments, scope)?)?),
        },
        _ => Err(Stop::Failed("this version cannot evaluate the formula".into())),
    }
}

/// None where an input is missing.
fn optional(expr: &Expr, scope: Scope) -> Result<Option<Value>, Stop> {
    match value_of(expr, scope) {
        Err(Stop::Missing(_)) => Ok(None),
        other => other.map(Some),
    }
}

fn choose(condition: &Expr, branches: [&Expr; 2], scope: Scope) -> Result<Value, Stop> {
    let branch = |truth: &Value| value_of(branches[usize::from(!operators::truth(truth)?)], scope);
    let conditions = match value_of(condition, Scope { is_by_item: true, ..scope })? {
        Value::List(conditions) => conditions,
        one => return branch(&one),
    };
    let [yes, no] = branches.map(|branch| optional(branch, scope));
    let (yes, no) = (yes?, no?);
    // `if(present(lines.tax), sum(lines.tax), 0)` asks about the column, and not about each item.
    if !scope.is_by_item
        && ![&yes, &no].iter().any(|value| matches!(value, Some(Value::List(_))))
        && let one @ Value::Boolean(_) = value_of(condition, scope)?
    {
        return branch(&one);
    }
    let takes = |truth| conditions.contains(&Value::Boolean(truth));
    let needed = |value: Option<Value>, truth| match value {
        None if takes(truth) => branch(&Value::Boolean(truth)),
        _ => Ok(value.unwrap_or(Value::Null)),
    };
    Ok(blanks::choose(&conditions, &needed(yes, true)?, &needed(no, false)?)?)
}

fn coalesce(arguments: &[Expr], scope: Scope) -> Result<Value, Stop> {
    let (first, rest) = match arguments {
        [first, rest @ ..] if !rest.is_empty() => (first, rest),
        _ => return arguments.first().map_or(Ok(Value::Null), |last| value_of(last, scope)),
    };
    match value_of(first, scope) {
        Ok(Value::List(items)) if items.contains(&Value::Null) => {
            let fallback = coalesce(rest, scope)?;
            let is_there: Vec<Value> =
                items.iter().map(|item| Value::Boolean(*item != Value::Null)).collect();
            Ok(blanks::choose(&is_there, &Value::List(items), &fallback)?)
        }
        // The fallback stands for one item, and a list that is unresolved may have had any number.
        Err(Stop::Missing(missing))
            if scope.is_by_item
                && is_column(missing, scope.context)
                && with_blanks(missing, scope.context).is_none() =>
        {
            coalesce(rest, scope).and_then(|other| {
                if matches!(other, Value::List(_)) { Ok(other) } else { Err(Stop::Missing(missing)) }
            })
        }
        Err(Stop::Missing(_)) => coalesce(rest, scope),
        found => found,
    }
}

/// One side can settle `and` and `or`, whatever becomes of the other.
fn binary(operator: Operator, left: &Expr, right: &Expr, scope: Scope) -> Result<Value, Stop> {
    let settled = match operator {
        Operator::And => Some(Value::Boolean(false)),
        Operator::Or => Some(Value::Boolean(true)),
        _ => None,
    };
    let settles = |side: &Result<Value, Stop>| matches!(side, Ok(value) if Some(value) == settled.as_ref());
    let left = value_of(left, scope);
    if settles(&left) {
        return left;
    }
    let right = value_of(right, scope);
    if settles(&right) {
        return right;
    }
    // A blank may be the item that is looked for.
    let right =
        if operator == Operator::In { right.and_then(|list| scope.without_gaps(list)) } else { right };
    Ok(operators::apply(operator, &left?, &right?)?)
}
