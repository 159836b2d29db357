//! The JSON Schema of an answer, in the subset that structured output takes: every member is
//! required and may be null.

use fieldwright_core::{Contract, Field, FieldType, Json};

pub(crate) fn text(text: &str) -> Json {
    Json::String(text.to_owned())
}

pub(crate) fn object<'a>(members: impl IntoIterator<Item = (&'a str, Json)>) -> Json {
    Json::Object(members.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
}

pub(crate) fn of_answer(contract: &Contract, fields: &[&Field]) -> Json {
    let members = fields.iter().map(|field| (field.path.as_str(), of_field(contract, field)));
    object([("type", text("object"))].into_iter().chain(closed(members.collect())))
}

fn closed(members: Vec<(&str, Json)>) -> [(&'static str, Json); 3] {
    let names = Json::Array(members.iter().map(|(name, _)| text(name)).collect());
    [("properties", object(members)), ("required", names), ("additionalProperties", Json::Bool(false))]
}

/// What a field means and how to write its value.
pub(crate) fn about(field: &Field) -> String {
    let form = match field.kind {
        FieldType::Money => Some("An amount with its currency"),
        FieldType::Date => Some("As YYYY-MM-DD"),
        FieldType::Time => Some("As HH:MM:SS"),
        FieldType::DateTime | FieldType::Duration => Some("In ISO 8601"),
        FieldType::Recurrence => Some("An RFC 5545 schedule"),
        _ => None,
    };
    let labels = (!field.labels.is_empty()).then(|| format!("Labelled {}", field.labels.join(" or ")));
    let sentences = [field.title.as_deref(), field.description.as_deref(), labels.as_deref(), form];
    sentences
        .into_iter()
        .flatten()
        .map(|sentence| sentence.trim().trim_end_matches('.'))
        .collect::<Vec<_>>()
        .join(". ")
}

pub(crate) fn json_type(field: &Field) -> &'static str {
    match field.kind {
        FieldType::Integer => "integer",
        FieldType::Decimal => "number",
        FieldType::Boolean => "boolean",
        FieldType::List => "array",
        FieldType::Object => "object",
        _ => "string",
    }
}

fn of_field(contract: &Contract, field: &Field) -> Json {
    let mut keys = vec![match &field.constraints.allowed {
        Some(allowed) => (
            "enum",
            Json::Array(
                allowed.iter().filter(|member| **member != Json::Null).cloned().chain([Json::Null]).collect(),
            ),
        ),
        None => ("type", Json::Array(vec![text(json_type(field)), text("null")])),
    }];
    // A branch for null keeps the enum to one type, which strict servers prefer.
    if let Some(allowed) = field
        .constraints
        .allowed
        .as_ref()
        .filter(|allowed| allowed.iter().all(|member| member.as_str().is_some()))
    {
        let members = object([("type", text("string")), ("enum", Json::Array(allowed.clone()))]);
        keys[0] = ("anyOf", Json::Array(vec![members, object([("type", text("null"))])]));
    }
    keys.extend(
        Some(about(field))
            .filter(|about| !about.is_empty())
            .map(|about| ("description", Json::String(about))),
    );
    if let Some(item) = contract.item(field) {
        keys.push(("items", of_field(contract, item)));
    } else if !field.children.is_empty() {
        keys.extend(closed(
            contract.children(field).map(|child| (child.name.as_str(), of_field(contract, child))).collect(),
        ));
    }
    object(keys)
}

/// Whether every object declares its members, as strict structured output demands.
#[cfg(feature = "http")]
pub(crate) fn is_closed(schema: &Json) -> bool {
    let is_object = schema.get("type").is_some_and(|kind| kind.items().contains(&text("object")));
    match schema.get("properties") {
        Some(members) => members.members().iter().all(|(_, member)| is_closed(member)),
        None => !is_object && schema.get("items").is_none_or(is_closed),
    }
}
