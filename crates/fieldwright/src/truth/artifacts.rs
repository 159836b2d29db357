//! An artifact of an earlier run as a case: its known values and its models' grounded answers are the labels.

use crate::{Json, Tier};

/// The options of a run that a case can have too.
const OPTIONS: [&str; 3] = ["locale", "timezone", "now"];

pub(super) fn is_artifact(json: &Json) -> bool {
    ["format", "status", "data", "engine"].iter().all(|key| json.get(key).is_some())
}

/// The line of a `truth.jsonl` that says the same; none if it has no such value, or came from stdin.
pub(super) fn to_case(artifact: &Json) -> Option<Json> {
    let text = |json: Option<&Json>, key: &str| json?.get(key).filter(|it| it.as_str().is_some()).cloned();
    let outcomes = artifact.get("fields").map_or(&[][..], Json::members);
    let whole = outcomes.iter().filter(|(path, _)| !path.contains('['));
    let labels: Vec<_> =
        whole.filter_map(|(path, it)| Some((path.clone(), label(artifact, path, it)?))).collect();
    labels.first()?;
    let keys = [
        ("doc", Some(text(Some(artifact), "source")?)),
        ("segment", artifact.get("segment").cloned()),
        ("sha256", text(artifact.get("input"), "sha256")),
        ("fields", Some(Json::Object(labels))),
        ("match", Some(Json::String("loose".into()))),
    ];
    let options = OPTIONS.map(|key| (key, text(artifact.get("options"), key)));
    let given = keys.into_iter().chain(options).filter_map(|(key, value)| Some((key.to_owned(), value?)));
    Some(Json::Object(given.collect()))
}

fn label(artifact: &Json, path: &str, outcome: &Json) -> Option<Json> {
    let is = |key, wanted: &str| outcome.get(key).and_then(Json::as_str) == Some(wanted);
    if is("reason", "not_found") {
        let names_it = |fields: &Json| fields.items().iter().any(|field| field.as_str() == Some(path));
        let found_none = |call: &Json| {
            let has = |key| call.get(key).is_some_and(|value| *value != Json::Null);
            call.get("fields").is_some_and(names_it) && has("answer") && !has("error") && !has("rejected")
        };
        return artifact.get("calls")?.items().iter().any(found_none).then_some(Json::Null);
    }
    let from = outcome.get("evidence")?.items().first()?.get("from").and_then(Json::as_str);
    let is_by_model =
        [Tier::LocalInference, Tier::RemoteInference].iter().any(|tier| is("tier", tier.name()));
    let data = artifact.get("data")?;
    let value = data.get(path).or_else(|| path.split('.').try_fold(data, |json, key| json.get(key)))?;
    (is_by_model && from.is_none() || from == Some("known")).then(|| value.clone())
}
