//! Small questions about trees of keys.

use fieldwright_core::Value;
use fieldwright_core::document::{Node, NodeValue};
use fieldwright_core::json::exact_decimal;

pub fn members(node: &Node) -> &[(Box<str>, Node)] {
    match &node.value {
        NodeValue::Object(members) => members,
        _ => &[],
    }
}

/// A list's items; anything else is its own only item.
pub fn items(node: &Node) -> &[Node] {
    match &node.value {
        NodeValue::List(items) => items,
        _ => std::slice::from_ref(node),
    }
}

pub fn is_object(node: &Node) -> bool {
    matches!(node.value, NodeValue::Object(_))
}

/// The first member that has one of `keys`, in the order of `keys`, whatever its case or sigil.
pub fn member<'a>(node: &'a Node, keys: &[&str]) -> Option<&'a Node> {
    keys.iter().find_map(|wanted| {
        let is_wanted = |key: &str| key.trim_start_matches(['@', '#']).eq_ignore_ascii_case(wanted);
        members(node).iter().find(|(key, _)| is_wanted(key)).map(|(_, member)| member)
    })
}

/// The text of a string, or the digits of a number.
pub fn text(node: &Node) -> Option<&str> {
    match &node.value {
        NodeValue::Text(text) | NodeValue::Number(text) => Some(text),
        _ => None,
    }
}

pub fn is_cut_off(node: &Node) -> bool {
    match &node.value {
        NodeValue::CutOff => true,
        NodeValue::List(items) => items.last().is_some_and(is_cut_off),
        NodeValue::Object(members) => members.last().is_some_and(|(_, last)| is_cut_off(last)),
        _ => false,
    }
}

pub const CUT_OFF: &str = "the input ends in the middle of this value";

pub(crate) fn shows_error(shown: &str) -> String {
    format!("the cell shows the error {shown}")
}

/// The node as it stands, for a field that names no type.
pub fn untyped(node: &Node) -> Result<Value, String> {
    Ok(match &node.value {
        NodeValue::Null => Value::Null,
        NodeValue::Bool(truth) => Value::Boolean(*truth),
        NodeValue::Number(digits) => {
            Value::Number(exact_decimal(digits).ok_or_else(|| format!("{digits} has more than 28 digits"))?)
        }
        NodeValue::Text(text) => Value::Text(text.to_string()),
        NodeValue::CutOff => return Err(CUT_OFF.into()),
        NodeValue::Error(shown) => return Err(shows_error(shown)),
        NodeValue::List(items) => Value::List(items.iter().map(untyped).collect::<Result<_, _>>()?),
        NodeValue::Object(members) => {
            // Of a repeated key the last value counts, as in JavaScript.
            let mut places = rustc_hash::FxHashMap::default();
            let mut values: Vec<(String, Value)> = Vec::with_capacity(members.len());
            for (key, member) in members {
                let value = untyped(member)?;
                let place = *places.entry(key).or_insert(values.len());
                match values.get_mut(place) {
                    Some((_, earlier)) => *earlier = value,
                    None => values.push((key.to_string(), value)),
                }
            }
            Value::Object(values)
        }
    })
}

/// The currency that an object states for its amounts.
pub fn currency_of(object: &Node) -> Option<&str> {
    let own = member(object, &["priceCurrency", "currency", "currencyID", "currencyCode", "currency_code"]);
    own.or_else(|| member(object, &["product:price:currency", "og:price:currency"])).and_then(text)
}
