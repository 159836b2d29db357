//! Where a new run differs from a stored artifact, each as `path: was …, now …`.

use std::collections::BTreeMap;

use fieldwright_core::Json;

/// A report lists no more differences than this.
const MOST_DIFFERENCES: usize = 50;

/// What is written for people or for a model, and so may be reworded. `*` is any member or item.
const WORDING: [&[&str]; 8] = [
    &["error"],
    &["diagnostics"],
    &["fields", "*", "message"],
    &["violations", "*", "message"],
    &["next_question", "question"],
    &["calls", "*", "prompt_sha256"],
    &["calls", "*", "rejected"],
    // Its hash covers the capabilities' versions.
    &["plan"],
];

/// The versions that differ between two artifacts.
pub fn version_changes(was: &Json, now: &Json) -> Vec<String> {
    let mut found = Vec::new();
    compare("engine", was.get("engine"), now.get("engine"), &mut found);
    found
}

/// All else that differs. Between two versions, wording and added keys do not count.
pub fn differences(was: &Json, now: &Json) -> Vec<String> {
    let is_same_engine = version_changes(was, now).is_empty();
    let [mut was, mut now] = [was, now].map(|side| without(side, &["source", "repeats", "hash", "engine"]));
    if !is_same_engine {
        for path in WORDING {
            remove(&mut was, path);
            remove(&mut now, path);
        }
        drop_added_keys(&was, &mut now, 0);
    }
    let mut found = Vec::new();
    compare("", Some(&was), Some(&now), &mut found);
    found
}

pub(crate) fn without(artifact: &Json, keys: &[&str]) -> Json {
    let kept = artifact.members().iter().filter(|(key, _)| !keys.contains(&key.as_str()));
    Json::Object(kept.cloned().collect())
}

fn remove(json: &mut Json, path: &[&str]) {
    match (json, path) {
        (Json::Object(members), [last]) => members.retain(|(key, _)| key != last),
        (Json::Object(members), [first, rest @ ..]) => {
            let named = members.iter_mut().filter(|(key, _)| key == first || *first == "*");
            named.for_each(|(_, member)| remove(member, rest));
        }
        (Json::Array(items), ["*", rest @ ..]) => items.iter_mut().for_each(|item| remove(item, rest)),
        _ => {}
    }
}

/// The keys of `data` are the user's, so a new one there is a new result.
fn drop_added_keys(was: &Json, now: &mut Json, depth: usize) {
    match (was, now) {
        (Json::Object(earlier), Json::Object(members)) => {
            let earlier: BTreeMap<&String, &Json> = earlier.iter().map(|(key, value)| (key, value)).collect();
            members.retain_mut(|(key, member)| {
                let Some(earlier) = earlier.get(key) else { return false };
                if depth > 0 || key != "data" {
                    drop_added_keys(earlier, member, depth + 1);
                }
                true
            });
        }
        (Json::Array(earlier), Json::Array(items)) => {
            earlier.iter().zip(items).for_each(|(earlier, item)| drop_added_keys(earlier, item, depth + 1));
        }
        _ => {}
    }
}

fn compare(path: &str, was: Option<&Json>, now: Option<&Json>, found: &mut Vec<String>) {
    match (was, now) {
        _ if was == now || found.len() >= MOST_DIFFERENCES => {}
        (Some(Json::Object(was)), Some(Json::Object(now))) => {
            let mut sides = BTreeMap::<&str, [Option<&Json>; 2]>::new();
            for (side, members) in [was, now].into_iter().enumerate() {
                members.iter().for_each(|(key, value)| sides.entry(key).or_default()[side] = Some(value));
            }
            for (key, [was, now]) in sides {
                compare(format!("{path}.{key}").trim_start_matches('.'), was, now, found);
            }
        }
        (Some(Json::Array(was)), Some(Json::Array(now))) => {
            for index in 0..was.len().max(now.len()) {
                compare(&format!("{path}[{index}]"), was.get(index), now.get(index), found);
            }
        }
        _ => {
            let [was, now] = [was, now].map(|side| side.map_or("absent".to_owned(), Json::to_string));
            found.push(format!("{path}: was {was}, now {now}"));
        }
    }
}
