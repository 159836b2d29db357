//! Columns with blanks. A blank is `null`, and so is all that is computed from it.

use fieldwright_core::Value;

use crate::operators::truth;

pub(crate) fn has_blank(value: &Value) -> bool {
    matches!(value, Value::List(items) if items.contains(&Value::Null))
}

/// One item can settle `any` and `all`, whatever the blanks hold.
pub(crate) fn settles(name: &str, arguments: &[Value]) -> Option<Value> {
    let (settling, [Value::List(items)]) = (Value::Boolean(name == "any"), arguments) else { return None };
    (matches!(name, "any" | "all") && items.contains(&settling)).then_some(settling)
}

/// For each condition, the item of `yes` or of `no` in its place. One that is no list stands for every item.
pub(crate) fn choose(conditions: &[Value], yes: &Value, no: &Value) -> Result<Value, String> {
    let item = |branch: &Value, at: usize| match branch {
        Value::List(items) if items.len() == conditions.len() => Ok(items[at].clone()),
        Value::List(items) => {
            Err(format!("lists of {} and {} items do not pair up", conditions.len(), items.len()))
        }
        single => Ok(single.clone()),
    };
    let chosen = conditions.iter().enumerate().map(|(at, condition)| match condition {
        Value::Null => Ok(Value::Null),
        _ => item(if truth(condition)? { yes } else { no }, at),
    });
    chosen.collect::<Result<_, _>>().map(Value::List)
}
