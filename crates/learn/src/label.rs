//! What an example says of a field, as typed values.

use fieldwright_core::capability::Memo;
use fieldwright_core::words::squeeze;
use fieldwright_core::{
    Context, Contract, Document, Field, FieldId, FieldType, Json, Options, Reading, Value,
};
use fieldwright_values::Reader;

/// The right value of one field in one document.
#[derive(Clone, Debug, PartialEq)]
pub enum Label {
    /// The document has none.
    Absent,
    /// Any of these is right.
    OneOf(Vec<Value>),
    /// Each item of a list by its members; a plain item is its own one member.
    Items(Vec<Vec<(FieldId, Label)>>),
}

/// Whether examples can teach a field: it is one value, a list of values or a table, and is guessed.
pub fn is_learnable(contract: &Contract, field: &Field) -> bool {
    let is_shaped = match contract.item(field) {
        Some(item) => {
            is_plain(item) || contract.children(item).any(|it| item.kind == FieldType::Object && is_plain(it))
        }
        None => is_plain(field),
    };
    is_shaped && field.is_planned && !field.is_input && (field.own_rule().is_none() || field.fallback)
}

fn is_plain(field: &Field) -> bool {
    !matches!(field.kind, FieldType::Object | FieldType::List | FieldType::Recurrence)
}

impl Label {
    /// Reads a label of a field that [`is_learnable`]. An error says what is wrong with it.
    pub fn read(json: &Json, field: &Field, contract: &Contract) -> Result<Self, String> {
        let (document, options, memo) = (Document::default(), Options::default(), Memo::default());
        Self::read_with(
            &Reader::new(&document, &Context::new(contract, &options, &memo)),
            json,
            field,
            contract,
        )
    }

    fn read_with(reader: &Reader, json: &Json, field: &Field, contract: &Contract) -> Result<Self, String> {
        let choices = json.get("any_of").map_or(std::slice::from_ref(json), Json::items);
        let choices: Vec<&Json> = choices.iter().filter(|choice| **choice != Json::Null).collect();
        let Some(first) = choices.first() else { return Ok(Self::Absent) };
        let Some(item) = contract.item(field) else {
            return choices
                .iter()
                .map(|it| read_value(reader, it, field))
                .collect::<Result<_, _>>()
                .map(Self::OneOf);
        };
        let Json::Array(items) = first else { return Err(format!("{first} is not a list")) };
        if items.len() > crate::MOST_ITEMS {
            return Err(format!(
                "it has more than the limit of {} items; use a shorter example",
                crate::MOST_ITEMS
            ));
        }
        let members = |json: &Json| match json {
            _ if item.kind != FieldType::Object => {
                Ok(vec![(item.id, Self::read_with(reader, json, item, contract)?)])
            }
            Json::Object(labels) => {
                let mut members = Vec::new();
                for (name, label) in labels {
                    let member = contract.children(item).find(|member| member.name == *name);
                    let member = member.ok_or_else(|| format!("its items have no member `{name}`"))?;
                    if is_plain(member) {
                        let label = Self::read_with(reader, label, member, contract);
                        members.push((member.id, label.map_err(|why| format!("`{name}`: {why}"))?));
                    }
                }
                Ok(members)
            }
            _ => Err(format!("{json} is not an object")),
        };
        let items: Vec<_> = items.iter().map(members).collect::<Result<_, String>>()?;
        Ok(if items.is_empty() { Self::Absent } else { Self::Items(items) })
    }

    /// Whether a single value with this [`essence`] is right.
    pub(crate) fn accepts(&self, found: &Value) -> bool {
        self.values().iter().any(|value| essence(value) == *found)
    }

    pub(crate) fn values(&self) -> &[Value] {
        if let Self::OneOf(values) = self { values } else { &[] }
    }
}

fn read_value(reader: &Reader, json: &Json, field: &Field) -> Result<Value, String> {
    match (json, field.kind) {
        (Json::Number(_) | Json::Bool(_), FieldType::String) => {
            Err(format!("{json} is not text; put it in quotes"))
        }
        _ => match reader.read_json(json, field) {
            Reading::Value(value) => Ok(value),
            Reading::Invalid(why) => Err(why),
            _ => Err(format!("{json} can be read in several ways; write it as an artifact's `data` does")),
        },
    }
}

/// What two values share if they are one: a text's letters and digits, an amount's number.
pub(crate) fn essence(value: &Value) -> Value {
    match value {
        Value::Text(text) => Value::Text(squeeze(text)),
        Value::Money(money) => Value::Number(money.amount),
        Value::DateTime(moment) => Value::Text(moment.civil.to_string()),
        Value::List(items) => Value::List(items.iter().map(essence).collect()),
        Value::Object(members) => {
            Value::Object(members.iter().map(|(name, it)| (name.clone(), essence(it))).collect())
        }
        other => other.clone(),
    }
}
