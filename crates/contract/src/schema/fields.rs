//! Chooses the field type that a schema means, and builds its members and items.

use std::collections::BTreeSet;

use fieldwright_core::contract::{Check, JsonType};
use fieldwright_core::{Error, FieldType, Json};

use super::{EXTENSION, Reader, checks};
use crate::draft::FieldDraft;
use crate::node::{Entry, Node};

/// The formats that select a type. The `partial-` ones are what schemars writes for civil time.
const TYPED_FORMATS: [(&str, FieldType); 8] = [
    ("date", FieldType::Date),
    ("time", FieldType::Time),
    ("partial-time", FieldType::Time),
    ("date-time", FieldType::DateTime),
    ("partial-date-time", FieldType::DateTime),
    ("duration", FieldType::Duration),
    ("time-delta", FieldType::Duration),
    ("rrule", FieldType::Recurrence),
];

/// The schemas that hold for one value, with the unions that have a plain meaning taken apart.
#[derive(Default)]
struct Shape {
    parts: Vec<Node>,
    nullable: bool,
    /// The members of a union of constants.
    members: Option<Vec<Json>>,
    member_words: Vec<(String, Vec<String>)>,
    /// The parts, by index, with a union that stays one.
    unions: Vec<usize>,
    /// Whether it is a number or any text, and not a number or its digits.
    or_text: bool,
}

impl Shape {
    fn all<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a Entry> {
        self.parts.iter().filter_map(move |part| part.entry(key))
    }

    fn text(&self, key: &str) -> Option<String> {
        self.all(key).find_map(|entry| entry.value.text()).map(str::to_owned)
    }
}

impl Reader<'_, '_> {
    /// Fills `draft` from all of `schemas`, and gives their `x-fieldwright` maps, the nearest last.
    pub fn read(&mut self, draft: &mut FieldDraft, schemas: &[Node]) -> Result<Vec<Node>, Error> {
        let mut shape = self.shape(schemas)?;
        let extensions = shape.all(EXTENSION).map(|entry| entry.map().map(|_| entry.value.clone()));
        let mut extensions = extensions.collect::<Result<Vec<_>, _>>()?;
        extensions.reverse();
        let field = &mut draft.field;
        // The title of a schema reached by reference names a type, not this field.
        field.title = schemas.iter().find_map(|own| own.get("title")?.text()).map(str::to_owned);
        field.description = shape.text("description");
        let as_written = extensions.iter().any(|keys| keys.get("type").and_then(Node::text) == Some("any"));
        field.kind = if as_written { FieldType::Any } else { kind(&mut shape)? };
        field.nullable = shape.nullable || field.kind == FieldType::Any;
        draft.is_typed = true;
        match self.enter(&shape.parts, &field.path)? {
            Some(mark) if field.kind == FieldType::Any => {
                self.open.truncate(mark);
                self.check_whole(draft, schemas)?;
            }
            Some(mark) => {
                self.fill(draft, shape)?;
                self.open.truncate(mark);
            }
            None => field.kind = FieldType::Any,
        }
        Ok(extensions)
    }

    fn field(&mut self, draft: &mut FieldDraft, schemas: &[Node]) -> Result<(), Error> {
        let path = draft.field.path.clone();
        self.draft.count_field(&draft.node)?;
        let extensions = self.read(draft, schemas).map_err(|error| error.in_field(path))?;
        extensions.iter().try_for_each(|keys| self.draft.apply_field(draft, keys))
    }

    fn shape(&mut self, schemas: &[Node]) -> Result<Shape, Error> {
        let mut shape = Shape::default();
        schemas.iter().try_for_each(|schema| self.gather(schema, &mut shape.parts))?;
        let mut at = 0;
        while let Some(part) = shape.parts.get(at).cloned() {
            shape.nullable |= part.get("nullable").and_then(Node::flag) == Some(true);
            match (part.entry("anyOf"), part.entry("oneOf")) {
                (Some(union), None) | (None, Some(union))
                    if self.simplify(union, &mut shape)? && !shape.or_text => {}
                (None, None) => {}
                _ => shape.unions.push(at),
            }
            at += 1;
        }
        Ok(shape)
    }

    /// Takes apart what generators write for an optional value, a decimal and an enum.
    fn simplify(&mut self, union: &Entry, shape: &mut Shape) -> Result<bool, Error> {
        let mut choices = Vec::new();
        for choice in union.list()? {
            let mut branch = Shape::default();
            self.gather(choice, &mut branch.parts)?;
            if branch.text("type").as_deref() == Some("null") || constants(&branch) == Some(vec![Json::Null])
            {
                shape.nullable = true;
            } else if !is_never(choice) {
                choices.push((choice, branch));
            }
        }
        if let Some(members) = choices.iter().map(|(_, branch)| constants(branch)).collect::<Option<Vec<_>>>()
        {
            for ((_, branch), members) in choices.iter().zip(&members) {
                if let ([Json::String(member)], Some(title)) = (members.as_slice(), branch.text("title")) {
                    shape.member_words.push((member.clone(), vec![title]));
                }
            }
            shape.members = Some(members.concat());
            return Ok(true);
        }
        let of_type = |name| choices.iter().find(|(_, branch)| branch.text("type").as_deref() == Some(name));
        let is_digits = |(_, text): &&(_, Shape)| constants(text).is_none() && text.text("format").is_none();
        let chosen = match choices.as_slice() {
            [only] => Some(only),
            [_, _] => of_type("string").filter(is_digits).or(of_type("integer")).and(of_type("number")),
            _ => None,
        };
        let text = of_type("string").filter(|_| chosen.is_some() && choices.len() == 2);
        shape.or_text |= text.is_some_and(|(_, text)| text.text("pattern").is_none());
        chosen.map_or(Ok(false), |(choice, _)| self.gather(choice, &mut shape.parts).map(|()| true))
    }

    /// For a value that is taken as the document holds it: every keyword is a check.
    fn check_whole(&mut self, draft: &mut FieldDraft, schemas: &[Node]) -> Result<(), Error> {
        for schema in schemas {
            let checks = self.nested(schema, &draft.field.path)?;
            draft.field.constraints.checks.extend(checks);
        }
        Ok(())
    }

    fn fill(&mut self, draft: &mut FieldDraft, shape: Shape) -> Result<(), Error> {
        let (kind, path) = (draft.field.kind, draft.field.path.clone());
        let has_members =
            kind == FieldType::Object && shape.all("properties").any(|all| !all.value.entries().is_empty());
        let is_tuple = shape.all("prefixItems").next().is_some()
            || shape.all("items").any(|items| items.value.list().is_some());
        let is_typed_text = TYPED_FORMATS.iter().any(|(_, typed)| *typed == kind);
        let mut checks = Vec::from_iter(shape.members.clone().map(Check::Allowed));
        for (at, part) in shape.parts.iter().enumerate() {
            let wanted = |key: &str| match key {
                "type" => false,
                "anyOf" | "oneOf" => shape.unions.contains(&at),
                "format" => !is_typed_text,
                "pattern" => !kind.is_numeric(),
                "items" => is_tuple,
                "properties" | "required" | "additionalProperties" => !has_members,
                _ => true,
            };
            self.checks(part, &path, &wanted, &mut checks)?;
        }
        for mut check in checks {
            if let Check::Allowed(members) = &mut check {
                members.retain(|member| *member != Json::Null);
            }
            draft.field.constraints.add(check);
        }
        draft.field.constraints.or_text = shape.or_text && kind == FieldType::Decimal;
        draft.field.constraints.member_words.clone_from(&shape.member_words);
        if has_members {
            self.fill_members(draft, &shape)?;
        } else if kind == FieldType::List {
            let items: Vec<Node> =
                shape.all("items").filter(|_| !is_tuple).map(|items| items.value.clone()).collect();
            self.field(draft.item(), &items)?;
        }
        Ok(())
    }

    fn fill_members(&mut self, draft: &mut FieldDraft, shape: &Shape) -> Result<(), Error> {
        let mut required = Vec::new();
        for list in shape.all("required") {
            required.extend(checks::required(list)?.into_iter().map(|name| (name, list)));
        }
        let names: BTreeSet<&str> = required.iter().map(|(name, _)| name.as_str()).collect();
        // The schemas that one takes in come first, as a base type's fields do.
        let mut maps: Vec<&Entry> = shape.all("properties").collect();
        let first = shape.parts.iter().find(|part| part.entry("properties").is_some());
        if first.is_some_and(|part| part.entry("allOf").or(part.entry("$ref")).is_some()) {
            maps.rotate_left(1);
        }
        let mut seen = BTreeSet::new();
        for entry in maps.iter().flat_map(|map| map.value.entries()).filter(|entry| seen.insert(&entry.key)) {
            let schemas: Vec<Node> = match maps.as_slice() {
                [_] => vec![entry.value.clone()],
                _ => maps.iter().rev().filter_map(|map| map.value.get(&entry.key).cloned()).collect(),
            };
            let mut member = FieldDraft::member(&draft.field.path, entry);
            member.field.required = names.contains(entry.key.as_str());
            self.field(&mut member, &schemas)?;
            draft.children.push(member);
        }
        for (name, list) in required.iter().filter(|(name, _)| seen.insert(name)) {
            let mut member =
                FieldDraft::member(&draft.field.path, &Entry { key: name.clone(), ..(*list).clone() });
            self.draft.warn(&member.field.path, "it is `required` but not among the `properties`");
            self.field(&mut member, &[])?;
            draft.children.push(member);
        }
        Ok(())
    }
}

/// `{not: {}}`, which zod writes beside a type that is optional.
fn is_never(schema: &Node) -> bool {
    schema.flag() == Some(false) || schema.get("not").and_then(Node::map).is_some_and(<[_]>::is_empty)
}

fn constants(shape: &Shape) -> Option<Vec<Json>> {
    let listed = || Some(shape.all("enum").next()?.value.list()?.iter().map(Node::to_json).collect());
    shape.all("const").next().map(|only| vec![only.value.to_json()]).or_else(listed)
}

fn kind(shape: &mut Shape) -> Result<FieldType, Error> {
    let mut types: Option<BTreeSet<JsonType>> = None;
    let mut narrow = |mut found: BTreeSet<JsonType>| {
        if found.contains(&JsonType::Number) {
            found.insert(JsonType::Integer);
        }
        types = Some(types.take().map_or_else(|| found.clone(), |known| &known & &found));
    };
    for part in &shape.parts {
        if let Some(entry) = part.entry("type") {
            narrow(checks::types(entry, part)?.into_iter().collect());
        }
    }
    let members = shape.members.clone().or_else(|| constants(shape));
    if let Some(members) = &members {
        narrow(members.iter().map(type_of).collect());
    }
    let has = |key| shape.all(key).next().is_some();
    let mut types = types.unwrap_or_else(|| match (has("properties"), has("items")) {
        (true, _) => [JsonType::Object].into(),
        (_, true) => [JsonType::Array].into(),
        _ => BTreeSet::new(),
    });
    shape.nullable |= types.remove(&JsonType::Null);
    Ok(match Vec::from_iter(types).as_slice() {
        [JsonType::Object | JsonType::Array] if members.is_some() => FieldType::Any,
        [JsonType::String] if members.is_some() => FieldType::Enum,
        [JsonType::String] => {
            let format = shape.text("format");
            let typed = TYPED_FORMATS.iter().find(|(name, _)| Some(*name) == format.as_deref());
            typed.map_or(FieldType::String, |(_, kind)| *kind)
        }
        [JsonType::Integer] => FieldType::Integer,
        [JsonType::Integer, JsonType::Number] => FieldType::Decimal,
        [JsonType::Integer, JsonType::Number, JsonType::String] if members.is_none() => {
            shape.or_text |= shape.text("pattern").is_none();
            FieldType::Decimal
        }
        [JsonType::Boolean] => FieldType::Boolean,
        [JsonType::Object] => FieldType::Object,
        [JsonType::Array] => FieldType::List,
        _ => FieldType::Any,
    })
}

fn type_of(json: &Json) -> JsonType {
    match json {
        Json::Null => JsonType::Null,
        Json::Bool(_) => JsonType::Boolean,
        Json::Number(_) if json.as_decimal().is_some_and(|number| number.is_integer()) => JsonType::Integer,
        Json::Number(_) => JsonType::Number,
        Json::String(_) => JsonType::String,
        Json::Array(_) => JsonType::Array,
        Json::Object(_) => JsonType::Object,
    }
}
