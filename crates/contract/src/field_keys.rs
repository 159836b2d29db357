//! The keys of one field. They apply on top of what an extended contract or a schema has said.

use std::collections::BTreeMap;

use fieldwright_core::contract::{Check, Constraints, FORMATS, Unit};
use fieldwright_core::{Error, FieldType, Json, Tier, Value};

use crate::draft::{Draft, FieldDraft};
use crate::node::{Entry, Node, unknown};
use crate::pattern;

/// Each type, its name, and what other notations call it.
const TYPES: [(FieldType, &str, &[&str]); 14] = [
    (FieldType::String, "string", &["str", "text"]),
    (FieldType::Integer, "integer", &["int"]),
    (FieldType::Decimal, "decimal", &["number", "float", "double", "percent"]),
    (FieldType::Boolean, "boolean", &["bool"]),
    (FieldType::Enum, "enum", &["choice"]),
    (FieldType::Money, "money", &["currency", "amount", "price"]),
    (FieldType::Date, "date", &[]),
    (FieldType::Time, "time", &[]),
    (FieldType::DateTime, "datetime", &["timestamp"]),
    (FieldType::Duration, "duration", &[]),
    (FieldType::Recurrence, "recurrence", &["rrule", "schedule"]),
    (FieldType::Object, "object", &["map", "dict"]),
    (FieldType::List, "list", &["array"]),
    (FieldType::Any, "any", &[]),
];

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "type", "required", "nullable", "title", "description", "labels", "concept", "ask",
    "fields", "items", "values", "enum", "const",
    "regex", "selector", "path", "lookup", "derive", "fallback", "resolve", "min_confidence", "grounded",
    "pattern", "format", "min", "max", "above", "below", "multiple_of",
    "min_length", "max_length", "min_items", "max_items", "unique", "default_time",
];

impl Draft<'_> {
    /// Applies a `fields` or `inputs` map to the members of the object at `parent`.
    pub fn apply_members(
        &mut self,
        members: &mut Vec<FieldDraft>,
        parent: &str,
        map: &Entry,
    ) -> Result<(), Error> {
        let is_input = map.key == "inputs";
        let known: BTreeMap<String, usize> = (members.iter().enumerate())
            .filter(|(_, member)| member.field.is_input == is_input)
            .map(|(at, member)| (member.field.name.clone(), at))
            .collect();
        let mut dropped = Vec::new();
        for entry in map.map()? {
            let at = known.get(&entry.key).copied();
            if entry.value.text() == Some("off") {
                let names = known.keys().map(String::as_str);
                dropped.push(at.ok_or_else(|| entry.error(unknown("field", &entry.key, names)))?);
                continue;
            }
            self.count_field(&entry.value)?;
            let at = at.unwrap_or_else(|| {
                let mut member = FieldDraft::member(parent, entry);
                (member.field.is_input, member.field.required) = (is_input, !is_input);
                members.push(member);
                members.len() - 1
            });
            members[at].node = Node { line: entry.line, ..entry.value.clone() };
            self.apply_field(&mut members[at], &entry.value)?;
        }
        dropped.sort_unstable();
        dropped.into_iter().rev().for_each(|at| drop(members.remove(at)));
        Ok(())
    }

    /// Applies a type's name, or a map of keys.
    pub fn apply_field(&mut self, draft: &mut FieldDraft, node: &Node) -> Result<(), Error> {
        let applied = settle_type(draft, node).and_then(|()| {
            node.entries().iter().try_for_each(|entry| match entry.key.as_str() {
                "fields" | "items" => self.apply_children(draft, entry),
                _ => apply_key(draft, entry),
            })
        });
        applied.map_err(|error| error.in_field(&draft.field.path))
    }

    fn apply_children(&mut self, draft: &mut FieldDraft, entry: &Entry) -> Result<(), Error> {
        match (draft.field.kind, entry.key.as_str()) {
            (FieldType::Object, "fields") => {
                self.apply_members(&mut draft.children, &draft.field.path, entry)
            }
            (FieldType::List, "fields") => {
                let item = draft.item();
                set_type(item, FieldType::Object);
                self.apply_children(item, entry)
            }
            (FieldType::List, _) => self.apply_field(draft.item(), &entry.value),
            (_, "fields") => Err(entry.error("`fields` needs `type: object` or `type: list`")),
            _ => Err(entry.error("`items` needs `type: list`")),
        }
    }
}

fn settle_type(draft: &mut FieldDraft, node: &Node) -> Result<(), Error> {
    let has = |key| node.entry(key).is_some();
    let kind = match node.get("type").or(node.map().is_none().then_some(node)) {
        Some(name) => read_type(name)?,
        None if draft.is_typed => return Ok(()),
        None if has("fields") => FieldType::Object,
        None if has("items") => FieldType::List,
        None if has("values") || has("enum") => FieldType::Enum,
        None if has("derive") => FieldType::Any,
        None => FieldType::String,
    };
    set_type(draft, kind);
    Ok(())
}

fn read_type(node: &Node) -> Result<FieldType, Error> {
    let name = node.text().ok_or_else(|| node.error("write a type such as `string`, or a map of keys"))?;
    if let Some((kind, ..)) = TYPES.iter().find(|(_, known, _)| *known == name) {
        return Ok(*kind);
    }
    Err(node.error(match TYPES.iter().find(|(.., others)| others.contains(&name)) {
        Some((_, meant, _)) => format!("unknown type `{name}`; did you mean `{meant}`?"),
        None if FORMATS.contains(&name) && name != "date-time" => {
            format!("unknown type `{name}`; did you mean `{{type: string, format: {name}}}`?")
        }
        None => unknown("type", name, TYPES.iter().map(|(_, name, _)| *name)),
    }))
}

/// Changes the type, and drops what only the old one could hold.
fn set_type(draft: &mut FieldDraft, kind: FieldType) {
    let old = std::mem::replace(&mut draft.field.kind, kind);
    if old != kind {
        draft.children.clear();
        if matches!(old, FieldType::Any | FieldType::Object | FieldType::List) && kind != FieldType::Any {
            draft.field.constraints = Constraints::default();
        }
    }
    if kind == FieldType::List {
        draft.item();
    }
    draft.is_typed = true;
}

fn apply_key(draft: &mut FieldDraft, entry: &Entry) -> Result<(), Error> {
    let field = &mut draft.field;
    let is_off = entry.value.to_json() == Json::Null;
    let text = || if is_off { Ok(None) } else { entry.string().map(Some) };
    match entry.key.as_str() {
        "type" => {}
        "required" => {
            if matches!(entry.value.text(), Some("yes" | "no")) {
                entry.flag()?;
            }
            field.required = entry.value.flag() == Some(true);
            draft.required_when = entry.value.flag().is_none().then(|| entry.clone());
        }
        "nullable" => field.nullable = entry.flag()?,
        "title" => field.title = text()?,
        "description" => field.description = text()?,
        "labels" => field.labels = entry.strings()?,
        "concept" => field.concept = text()?,
        "ask" => field.ask = text()?,
        "regex" => {
            let found = text()?.map(|source| pattern::with_groups(&source, &entry.value)).transpose()?;
            let (regex, groups) = found.unzip();
            (field.regex, draft.groups) = (regex, groups.unwrap_or_default());
        }
        "selector" => field.selector = text()?,
        "path" => field.json_path = text()?,
        "lookup" => draft.lookup = (!is_off).then(|| entry.clone()),
        "derive" => draft.derive = (!is_off).then(|| entry.clone()),
        "fallback" => field.fallback = entry.flag()?,
        "resolve" => field.resolve = Some(read_tiers(entry)?),
        "min_confidence" => field.min_confidence = Some(entry.hundredths()?),
        "grounded" => field.grounded = Some(entry.flag()?),
        "default_time" if field.kind != FieldType::Recurrence => {
            return Err(entry.error("`default_time` applies to a `recurrence`; change the type or remove it"));
        }
        "default_time" if is_off => field.default_time = None,
        "default_time" => {
            if let Value::Time(time) = read_bound(FieldType::Time, entry)? {
                field.default_time = Some(time);
            }
        }
        _ => apply_constraint(&mut field.constraints, field.kind, entry)?,
    }
    Ok(())
}

fn read_tiers(entry: &Entry) -> Result<Vec<Tier>, Error> {
    let mut tiers = Vec::new();
    for name in entry.strings()? {
        let tier = Tier::ALL.into_iter().find(|tier| tier.name() == name);
        let tier =
            tier.ok_or_else(|| entry.error(unknown("tier", &name, Tier::ALL.map(Tier::name).into_iter())))?;
        if tiers.contains(&tier) {
            return Err(entry.error(format!("`resolve` lists `{name}` twice")));
        }
        tiers.push(tier);
    }
    Ok(tiers)
}

fn apply_constraint(constraints: &mut Constraints, kind: FieldType, entry: &Entry) -> Result<(), Error> {
    let only_for = |fits: bool, what: &str| match fits || kind == FieldType::Any {
        true => Ok(()),
        false => Err(entry.error(format!("`{}` applies to {what}; change the type or remove it", entry.key))),
    };
    let is_text = matches!(kind, FieldType::String | FieldType::Enum);
    let length = || only_for(is_text, "text").and_then(|()| entry.count());
    let items = || only_for(kind == FieldType::List, "lists").and_then(|()| entry.count());
    let check = match entry.key.as_str() {
        "values" | "enum" | "const" => {
            only_for(kind != FieldType::List, "single values, so it belongs under `items`")?;
            return set_members(constraints, kind, entry);
        }
        "pattern" => {
            let prints_as_text = !kind.is_numeric() && !matches!(kind, FieldType::List | FieldType::Object);
            only_for(prints_as_text, "text, and checks a value where `regex` finds one")?;
            constraints.pattern = Some(pattern::translate(entry.text()?, &entry.value)?);
            return Ok(());
        }
        "format" => {
            only_for(is_text, "text")?;
            let name = if entry.text()? == "url" { "uri" } else { entry.text()? };
            if !FORMATS.contains(&name) {
                return Err(entry.error(unknown("format", name, FORMATS.into_iter())));
            }
            constraints.format = Some(name.to_owned());
            return Ok(());
        }
        "min" => Check::Min(read_bound(kind, entry)?),
        "max" => Check::Max(read_bound(kind, entry)?),
        "above" => Check::Above(read_bound(kind, entry)?),
        "below" => Check::Below(read_bound(kind, entry)?),
        "multiple_of" => only_for(kind.is_numeric(), "numbers").and_then(|()| multiple_of(entry))?,
        "min_length" => Check::AtLeast(length()?, Unit::Characters),
        "max_length" => Check::AtMost(length()?, Unit::Characters),
        "min_items" => Check::AtLeast(items()?, Unit::Items),
        "max_items" => Check::AtMost(items()?, Unit::Items),
        "unique" => only_for(kind == FieldType::List, "lists").map(|()| Check::UniqueItems)?,
        key => {
            let meant =
                [("minimum", "min"), ("maximum", "max"), ("optional", "required"), ("formula", "derive")];
            let meant = meant.into_iter().chain([("properties", "fields"), ("of", "items")]);
            return Err(match meant.into_iter().find(|(typed, _)| *typed == key) {
                Some((_, meant)) => entry.error(format!("unknown key `{key}`; did you mean `{meant}`?")),
                None => entry.unknown_key(KEYS),
            });
        }
    };
    constraints.checks.retain(|old| std::mem::discriminant(old) != std::mem::discriminant(&check));
    if check != Check::UniqueItems || entry.flag()? {
        constraints.add(check);
    }
    Ok(())
}

pub(crate) fn multiple_of(entry: &Entry) -> Result<Check, Error> {
    let step = Some(entry.number()?).filter(|step| *step > 0.into());
    step.map(Check::MultipleOf).ok_or_else(|| entry.error(format!("`{}` must be above 0", entry.key)))
}

fn read_bound(kind: FieldType, entry: &Entry) -> Result<Value, Error> {
    let example = match kind {
        _ if kind.is_numeric() || kind == FieldType::Any => return entry.number().map(Value::Number),
        FieldType::Date => "2026-01-31",
        FieldType::Time => "09:30",
        FieldType::DateTime => "2026-01-31T09:30:00",
        FieldType::Duration => "PT45M",
        _ => {
            let size = if kind == FieldType::List { "items" } else { "length" };
            let hint = format!("for a size use `min_{size}` or `max_{size}`");
            return Err(entry.error(format!("`{}` applies to numbers, dates and times; {hint}", entry.key)));
        }
    };
    fieldwright_expr::parse_like(entry.text()?, kind)
        .ok_or_else(|| entry.error(format!("`{}` must be written like `{example}`", entry.key)))
}

/// Takes a list of members, or a map from each member to the words that documents use for it.
fn set_members(constraints: &mut Constraints, kind: FieldType, entry: &Entry) -> Result<(), Error> {
    let member = |node: &Node| match node.text() {
        Some(text) if kind == FieldType::String => Json::String(text.to_owned()),
        _ => node.to_json(),
    };
    constraints.member_words.clear();
    constraints.allowed = Some(match entry.value.map() {
        _ if entry.key == "const" => vec![member(&entry.value)],
        Some(members) => {
            for member in members.iter().filter(|member| member.value.to_json() != Json::Null) {
                constraints.member_words.push((member.key.clone(), member.strings()?));
            }
            members.iter().map(|member| Json::String(member.key.clone())).collect()
        }
        None => entry.list()?.iter().map(member).collect(),
    });
    Ok(())
}
