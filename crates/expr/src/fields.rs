//! The value that a field's name stands for in a formula.

use fieldwright_core::{Context, Field, FieldId, FieldType, Value};

use crate::blanks::has_blank;

/// A field's value. An explicit `null` counts as none, and so does a column with a gap in it.
pub fn field_value(id: FieldId, context: &Context) -> Option<Value> {
    with_blanks(id, context).filter(|value| !(is_column(id, context) && has_blank(value)))
}

/// Whether the field is a column that some item lacks.
pub fn has_blanks(id: FieldId, context: &Context) -> bool {
    with_blanks(id, context).is_some_and(|value| has_blank(&value))
}

/// Whether the field stands inside a list's items.
pub(crate) fn is_column(id: FieldId, context: &Context) -> bool {
    let parent = |id: &FieldId| context.contract.field(*id).parent;
    std::iter::successors(parent(&id), parent)
        .any(|outer| context.contract.field(outer).kind == FieldType::List)
}

/// As [`field_value`], with `null` for each item that lacks the column.
pub(crate) fn with_blanks(id: FieldId, context: &Context) -> Option<Value> {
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
                match pick(value, item, rest).unwrap_or(Value::Null) {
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
