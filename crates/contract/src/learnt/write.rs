//! A contract and its lessons as one YAML file.

use std::rc::Rc;

use fieldwright_core::contract::learnt::{
    Ends, Footing, Learnt, LearntField, LearntLayout, Lesson, Sign, WeighedCue,
};
use fieldwright_core::{Contract, Error, FieldId, Json, Limits};

use super::{DATE_ORDERS, DECIMAL_MARKS, SIGNS, VERSION, yaml_text};
use crate::{schema, yaml};

const PREFACE: &str = "\
# Written by `fieldwright learn`; it may be edited and pruned. A place earns the points of each cue that
# is true of it, and the place with the most is the value if it has what the lesson `needs`.
";
/// What a schema that the caller named in a larger file is called under `files`.
const SCHEMA_FILE: &str = "schemas.yaml";

type Members = Vec<(String, Json)>;

/// The text of a contract that is `contract` with these lessons, and that reads no other file.
pub fn write_learnt(contract: &Contract, learnt: &Learnt) -> Result<String, Error> {
    let sources = &contract.sources;
    let mut limits = Limits::default();
    limits.fields = u32::MAX;
    let (root, mut files) = (yaml::parse(&sources.text, &Rc::default(), &limits)?, sources.files.clone());
    let mut top = Members::new();
    add(&mut top, "contract", Some(&contract.name).filter(|name| !name.is_empty()).map(text));
    if let Some(name) = &sources.schema {
        files.push((SCHEMA_FILE.into(), sources.text.clone()));
        add(&mut top, "extends", Some(text(format!("{SCHEMA_FILE}#{name}"))));
    } else if schema::is_schema(&root) {
        add(&mut top, "extends", Some(root.to_json()));
    } else {
        let own = root
            .entries()
            .iter()
            .filter(|entry| !["contract", "files", "learnt"].contains(&entry.key.as_str()));
        top.extend(own.map(|entry| (entry.key.clone(), entry.value.to_json())));
    }
    add(&mut top, "files", map(files.into_iter().map(|(name, content)| (name, text(content)))));

    let mut lessons = vec![("version".to_owned(), number(VERSION))];
    add(
        &mut lessons,
        "fields",
        map(learnt.fields.iter().map(|it| (path(contract, it.field), field(contract, it)))),
    );
    add(&mut lessons, "layouts", list(learnt.layouts.iter().map(|it| layout(contract, it))));
    Ok(format!(
        "{}\n{PREFACE}{}",
        yaml_text::block(&top),
        yaml_text::block(&[("learnt".into(), Json::Object(lessons))])
    ))
}

fn add(members: &mut Members, key: &str, value: Option<Json>) {
    members.extend(value.map(|value| (key.to_owned(), value)));
}

fn text(text: impl Into<String>) -> Json {
    Json::String(text.into())
}

fn number(number: impl ToString) -> Json {
    Json::Number(number.to_string())
}

/// None if it is empty, as is [`list`].
fn map(members: impl Iterator<Item = (String, Json)>) -> Option<Json> {
    Some(members.collect::<Members>()).filter(|members| !members.is_empty()).map(Json::Object)
}

fn list(items: impl Iterator<Item = Json>) -> Option<Json> {
    Some(items.collect::<Vec<_>>()).filter(|items| !items.is_empty()).map(Json::Array)
}

fn name_of<T: PartialEq>(choices: &[(T, &str)], choice: Option<T>) -> Option<Json> {
    choices.iter().find(|(known, _)| Some(known) == choice.as_ref()).map(|(_, name)| text(*name))
}

fn path(contract: &Contract, field: FieldId) -> String {
    contract.field(field).path.clone()
}

fn field(contract: &Contract, field: &LearntField) -> Json {
    let tallies = Footing::NAMES.iter().filter_map(|(footing, name)| {
        let (_, tally) = field.left_out.iter().find(|(known, _)| known == footing)?;
        Some((name.to_string(), text(format!("{} of {}", tally.right, tally.of))))
    });
    let mut members = vec![("examples".to_owned(), number(field.examples))];
    add(&mut members, "left_out", map(tallies));
    add(&mut members, "any_layout", field.any_layout.as_ref().map(|it| lesson(contract, it)));
    Json::Object(members)
}

fn layout(contract: &Contract, layout: &LearntLayout) -> Json {
    let paths = |fields: &[FieldId]| list(fields.iter().map(|id| text(path(contract, *id))));
    let mut members = vec![("marks".to_owned(), Json::Array(layout.marks.iter().map(text).collect()))];
    add(&mut members, "examples", Some(number(layout.examples)));
    add(&mut members, "built_in_right", paths(&layout.built_in_right));
    add(&mut members, "built_in_wrong", paths(&layout.built_in_wrong));
    add(&mut members, "absent", paths(&layout.absent));
    add(
        &mut members,
        "fields",
        map(layout.lessons.iter().map(|(id, it)| (path(contract, *id), lesson(contract, it)))),
    );
    Json::Object(members)
}

fn weighed(cues: &[WeighedCue]) -> Json {
    Json::Object(cues.iter().map(|cue| (cue.text.clone(), number(cue.points))).collect())
}

fn by_kind(cues: &[WeighedCue]) -> impl Iterator<Item = (String, Json)> {
    cues.chunk_by(|one, other| one.kind == other.kind).map(|cues| (cues[0].kind.clone(), weighed(cues)))
}

fn ends(ends: &Ends) -> Option<Json> {
    let mut members: Members = by_kind(&ends.cues).collect();
    add(&mut members, "needs", (ends.needs != 0).then(|| number(ends.needs)));
    add(&mut members, "most_lines", (ends.further_lines > 0).then(|| number(ends.further_lines + 1)));
    add(&mut members, "one_word", ends.is_one_word.then_some(Json::Bool(true)));
    add(&mut members, "runs_down", ends.runs_down.then_some(Json::Bool(true)));
    map(members.into_iter())
}

fn lesson(contract: &Contract, lesson: &Lesson) -> Json {
    let (mut members, spelling) = (by_kind(&lesson.cues).collect::<Members>(), &lesson.spelling);
    let negative = spelling.negative.chunk_by(|one, other| one.0 == other.0);
    let negative =
        negative.map(|cues| (cues[0].0.clone(), Json::Array(cues.iter().map(|it| text(&it.1)).collect())));
    let name = |id: &FieldId| contract.field(*id).name.clone();
    let settings = [
        ("signals", map(lesson.signals.iter().map(|(value, cues)| (value.clone(), weighed(cues))))),
        ("otherwise", lesson.otherwise.as_ref().map(text)),
        ("needs", lesson.needs.map(number)),
        ("ends", ends(&lesson.ends)),
        ("sign", name_of(&SIGNS, Some(spelling.sign).filter(|sign| *sign != Sign::AsPrinted))),
        ("negative", map(negative)),
        ("date_order", name_of(&DATE_ORDERS, spelling.day_first)),
        ("decimal_mark", name_of(&DECIMAL_MARKS, spelling.decimal_mark)),
        ("line_break", spelling.line_break.as_ref().map(text)),
        ("known_layouts_only", lesson.is_for_known_layouts.then_some(Json::Bool(true))),
        ("optional", lesson.is_optional.then_some(Json::Bool(true))),
        ("split_at", list(lesson.split_at.iter().map(text))),
        ("row_at", lesson.members.first().map(|(id, _)| text(name(id)))),
        ("members", map(lesson.members.iter().map(|(id, it)| (name(id), self::lesson(contract, it))))),
    ];
    settings.into_iter().for_each(|(key, value)| add(&mut members, key, value));
    Json::Object(members)
}
