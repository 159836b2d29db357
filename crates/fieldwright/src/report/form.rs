//! What the script needs to take corrections: each field's type and value, and the document's line of truth.

use fieldwright_core::Field;

use crate::render::without_indexes;
use crate::{Artifact, Contract, FieldType, Json, Value};

/// The options that a line of `truth.jsonl` can hold.
const OPTIONS: [&str; 4] = ["locale", "timezone", "now", "known"];

fn object<'a>(members: impl IntoIterator<Item = (&'a str, Json)>) -> Json {
    Json::Object(members.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
}

fn text(text: &str) -> Json {
    Json::String(text.to_owned())
}

/// `json` is the artifact's. `number` is the document's place in the batch.
pub fn of(number: usize, artifact: &Artifact, json: &Json, contract: Option<&Contract>) -> Json {
    let options = json.get("options").map_or(&[][..], Json::members).iter();
    let options =
        options.filter(|(key, _)| OPTIONS.contains(&&**key)).map(|(key, it)| (&**key, text(&it.to_string())));
    let by_path =
        contract.into_iter().flat_map(|contract| &contract.0.fields).map(|field| (&*field.path, field));
    let form = Form { artifact, contract, by_path: by_path.collect() };
    let mut fields = Vec::new();
    let mut outcomes = &artifact.fields[..];
    while let Some(((path, _), rest)) = outcomes.split_first() {
        let is_part =
            |other: &str| other.strip_prefix(&**path).is_some_and(|rest| rest.starts_with(['[', '.']));
        let parts;
        (parts, outcomes) = rest.split_at(rest.iter().take_while(|(other, _)| is_part(other)).count());
        fields.push(form.field(path, parts.iter().map(|(part, _)| &part[path.len()..])));
    }
    object([
        ("number", Json::Number(number.to_string())),
        ("doc", artifact.source.as_deref().map_or(Json::Null, text)),
        ("segment", json.get("segment").cloned().unwrap_or_default()),
        ("place", artifact.segment.as_ref().map_or(Json::Null, |segment| text(&segment.to_string()))),
        ("hash", json.get("hash").cloned().unwrap_or_default()),
        ("status", text(artifact.status.name())),
        (
            "contract",
            json.get("contract").and_then(|contract| contract.get("name")).cloned().unwrap_or_default(),
        ),
        ("repeats", artifact.repeats.as_deref().map_or(Json::Null, text)),
        ("options", object(options)),
        ("fields", Json::Array(fields)),
    ])
}

/// A value as a person edits it: a list or an object as JSON, and all else as it prints.
pub fn editable(value: &Value) -> String {
    match value {
        Value::List(_) | Value::Object(_) => value.to_json().to_string(),
        other => other.to_string(),
    }
}

struct Form<'a> {
    artifact: &'a Artifact,
    contract: Option<&'a Contract>,
    by_path: std::collections::HashMap<&'a str, &'a Field>,
}

impl Form<'_> {
    /// `parts` are the paths of its items and members, without its own.
    fn field<'p>(&self, path: &str, parts: impl Iterator<Item = &'p str>) -> Json {
        let (field, value) = (self.by_path.get(path).copied(), self.artifact.get(path));
        let lineage = std::iter::successors(field, |field| Some(self.contract?.0.field(field.parent?)));
        let mut keys: Vec<Json> = lineage.map(|field| text(&field.name)).collect();
        keys.reverse();
        let mut members = vec![
            ("path", text(path)),
            ("keys", Json::Array(if keys.is_empty() { vec![text(path)] } else { keys })),
        ];
        let is_list =
            field.map_or(matches!(value, Some(Value::List(_))), |field| field.kind == FieldType::List);
        if !is_list {
            members.extend(self.kind(path, value));
            members.push(("value", self.value(path)));
            return object(members);
        }
        let count = if let Some(Value::List(items)) = value { items.len() } else { 0 };
        let columns = self.columns(field, parts);
        let column = |suffix: &String| {
            let first = (0..count).find_map(|at| self.artifact.get(&format!("{path}[{at}]{suffix}")));
            object(
                [("suffix", text(suffix))].into_iter().chain(self.kind(&format!("{path}[]{suffix}"), first)),
            )
        };
        let item = |at| {
            Json::Array(columns.iter().map(|suffix| self.value(&format!("{path}[{at}]{suffix}"))).collect())
        };
        members.push(("columns", Json::Array(columns.iter().map(column).collect())));
        members.push(("items", Json::Array((0..count).map(item).collect())));
        object(members)
    }

    /// What follows an item's index in the path of each of its cells: `.amount`, or nothing for a plain item.
    fn columns<'p>(&self, list: Option<&Field>, parts: impl Iterator<Item = &'p str>) -> Vec<String> {
        let mut columns: Vec<String> = Vec::new();
        if let Some((Contract(contract), list)) = self.contract.zip(list) {
            let item = contract.item(list).filter(|item| item.kind == FieldType::Object);
            columns.extend(
                item.into_iter().flat_map(|item| contract.children(item)).map(|it| format!(".{}", it.name)),
            );
        } else {
            for suffix in
                parts.filter_map(|part| Some(part.split_once(']')?.1)).filter(|it| it.starts_with('.'))
            {
                let is_inside = |known: &String| {
                    suffix
                        .strip_prefix(&**known)
                        .is_some_and(|rest| rest.is_empty() || rest.starts_with(['[', '.']))
                };
                if !columns.iter().any(is_inside) {
                    columns.push(suffix.to_owned());
                }
            }
        }
        if columns.is_empty() { vec![String::new()] } else { columns }
    }

    /// The type that a correction must have, and an enum's members.
    fn kind(&self, path: &str, value: Option<&Value>) -> [(&'static str, Json); 2] {
        let field = self.by_path.get(&*without_indexes(path));
        let kind = match (field.map(|field| field.kind), value) {
            (Some(FieldType::Any) | None, Some(Value::List(_) | Value::Object(_))) => FieldType::Object,
            (Some(FieldType::Any) | None, Some(Value::Number(_))) => FieldType::Decimal,
            (Some(FieldType::Any) | None, Some(Value::Boolean(_))) => FieldType::Boolean,
            (None, Some(Value::Money(_))) => FieldType::Money,
            (kind, _) => kind.unwrap_or_default(),
        };
        let members = field
            .into_iter()
            .flat_map(|field| field.constraints.allowed.iter().flatten())
            .filter(|it| it.as_str().is_some())
            .cloned();
        [("type", text(kind.name())), ("values", Json::Array(members.collect()))]
    }

    fn value(&self, path: &str) -> Json {
        self.artifact
            .get(path)
            .filter(|value| **value != Value::Null)
            .map_or(Json::Null, |it| Json::String(editable(it)))
    }
}
