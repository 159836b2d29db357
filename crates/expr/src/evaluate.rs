//! Walks a formula's tree over the values resolved so far.

use fieldwright_core::expr::{Expr, Formula, Operator};
use fieldwright_core::{Context, Field, FieldId, FieldType, Value};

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
    match value_of(&formula.expr, Scope { context, locals }) {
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
}

fn value_of(expr: &Expr, scope: Scope) -> Result<Value, Stop> {
    let all = |items: &[Expr]| items.iter().map(|item| value_of(item, scope)).collect::<Result<_, _>>();
    match expr {
        Expr::Literal(value) => Ok(value.clone()),
        Expr::Field(id) => field_value(*id, scope.context).ok_or(Stop::Missing(*id)),
        Expr::Local(at) => scope.locals.get(*at).cloned().flatten().ok_or(Stop::Missing(FieldId::default())),
        Expr::List(items) => all(items).map(Value::List),
        Expr::Binary(operator, left, right) => binary(*operator, left, right, scope),
        Expr::Call(name, arguments) => match (*name, arguments.as_slice()) {
            ("if", [condition, yes, no]) => {
                value_of(if operators::truth(&value_of(condition, scope)?)? { yes } else { no }, scope)
            }
            ("present", [argument]) => match value_of(argument, scope) {
                Err(Stop::Missing(_)) => Ok(Value::Boolean(false)),
                other => other.map(|_| Value::Boolean(true)),
            },
            ("coalesce", [first @ .., last]) => (first.iter().map(|argument| value_of(argument, scope)))
                .find(|result| !matches!(result, Err(Stop::Missing(_))))
                .unwrap_or_else(|| value_of(last, scope)),
            _ => {
                let arguments: Vec<Value> = all(arguments)?;
                Ok(functions::call(name, &arguments)?)
            }
        },
        _ => Err(Stop::Failed("this version cannot evaluate the formula".into())),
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
    Ok(operators::apply(operator, &left?, &right?)?)
}

/// A field's value. An explicit `null` counts as none, and so does a column with a gap in it.
pub fn field_value(id: FieldId, context: &Context) -> Option<Value> {
    let contract = context.contract;
    let mut steps = Vec::new();
    for field in std::iter::successors(Some(contract.field(id)), |field| Some(contract.field(field.parent?)))
    {
        if field.is_planned {
            steps.reverse();
            return pick(context.value(field.id)?, field, &steps);
        }
        steps.push(field);
    }
    let members = contract.children(contract.field(id));
    let members: Vec<_> =
        members.filter_map(|member| Some((member.name.clone(), field_value(member.id, context)?))).collect();
    (!members.is_empty()).then_some(Value::Object(members))
}

fn pick(value: &Value, field: &Field, steps: &[&Field]) -> Option<Value> {
    match (value, steps) {
        (Value::Null, _) => None,
        (_, []) => Some(value.clone()),
        (Value::List(items), [item, rest @ ..]) => {
            let flattens = rest.iter().any(|step| step.kind == FieldType::List) || item.kind == field.kind;
            let mut column = Vec::with_capacity(items.len());
            for value in items {
                match pick(value, item, rest)? {
                    Value::List(inner) if flattens => column.extend(inner),
                    other => column.push(other),
                }
            }
            Some(Value::List(column))
        }
        (Value::Object(members), [member, rest @ ..]) => {
            pick(&members.iter().find(|(name, _)| *name == member.name)?.1, member, rest)
        }
        _ => None,
    }
}
