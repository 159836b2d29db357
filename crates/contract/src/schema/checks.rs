//! From a schema's keywords to checks. A keyword that gives none is reported.

use fieldwright_core::contract::{Check, FORMATS, JsonType, Pattern, Unit};
use fieldwright_core::words::nearest;
use fieldwright_core::{Error, Value};
use rust_decimal::Decimal;

use super::{EXTENSION, Reader};
use crate::field_keys::multiple_of;
use crate::node::{Entry, Node, unknown};
use crate::pattern;

/// Keywords that demand nothing, or that are read together with another.
#[rustfmt::skip]
const SILENT: [&str; 27] = [
    "$schema", "$id", "id", "$anchor", "$comment", "$defs", "definitions", "$ref", "allOf", "$vocabulary",
    "title", "description", "default", "examples", "example", "deprecated", "readOnly", "writeOnly",
    "nullable", "discriminator", "xml", "externalDocs", "contentEncoding", "contentMediaType",
    "markdownDescription", "components", EXTENSION,
];

#[rustfmt::skip]
const ENFORCED: [&str; 26] = [
    "type", "enum", "const", "format", "pattern", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum",
    "multipleOf", "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties",
    "uniqueItems", "required", "anyOf", "oneOf", "not", "items", "prefixItems", "properties",
    "patternProperties", "additionalProperties",
];

/// Formats that say how a value is stored or shown, and nothing that a document could break.
const STORAGE_FORMATS: [&str; 8] =
    ["float", "double", "decimal", "int", "int128", "password", "binary", "rrule"];

impl Reader<'_, '_> {
    /// All that a nested schema demands.
    pub fn nested(&mut self, schema: &Node, path: &str) -> Result<Vec<Check>, Error> {
        self.draft.count_field(schema)?;
        let mut parts = Vec::new();
        self.gather(schema, &mut parts)?;
        let Some(mark) = self.enter(&parts, path)? else { return Ok(Vec::new()) };
        let mut checks = Vec::new();
        for part in &parts {
            self.checks(part, path, &|_| true, &mut checks)?;
        }
        self.open.truncate(mark);
        Ok(checks)
    }

    /// Appends what the `wanted` keywords of one part demand.
    pub fn checks(
        &mut self,
        part: &Node,
        path: &str,
        wanted: &dyn Fn(&str) -> bool,
        out: &mut Vec<Check>,
    ) -> Result<(), Error> {
        if part.flag() == Some(false) {
            out.push(Check::Types(Vec::new()));
        }
        let (mut has_items, mut has_members) = (false, false);
        for entry in part.entries().iter().filter(|entry| wanted(&entry.key)) {
            match entry.key.as_str() {
                "items" | "prefixItems" | "additionalItems" => has_items = true,
                "properties" | "patternProperties" | "additionalProperties" => has_members = true,
                "anyOf" => out.push(Check::AnyOf(self.each(entry.list()?, path)?)),
                // With a keyword unenforced more values pass, so these two would turn good ones away.
                "oneOf" | "not" => {
                    let warnings = self.draft.contract.warnings.len();
                    let schemas =
                        if entry.key == "not" { std::slice::from_ref(&entry.value) } else { entry.list()? };
                    let choices = self.each(schemas, path)?;
                    match (entry.key.as_str(), self.draft.contract.warnings.len() == warnings) {
                        ("not", true) => out.push(Check::Not(choices.concat())),
                        ("not", false) => {}
                        (_, true) => out.push(Check::OneOf(choices)),
                        (_, false) => out.push(Check::AnyOf(choices)),
                    }
                }
                "pattern" => out.extend(self.pattern(entry.text()?, &entry.value, path)?.map(Check::Pattern)),
                "format" => self.format(entry.text()?, path, out),
                key if ENFORCED.contains(&key) => out.extend(simple(entry, part)?),
                key if SILENT.contains(&key) => {}
                key => match nearest(key, ENFORCED.into_iter().chain([EXTENSION, "description"])) {
                    Some(meant) if !is_standard(key) => {
                        self.draft.warn(path, &format!("`{key}` is not enforced; did you mean `{meant}`?"));
                    }
                    _ if key.starts_with("x-") => {}
                    _ => self.draft.warn(path, &format!("`{key}` is not enforced")),
                },
            }
        }
        if has_items {
            out.push(self.items(part, path)?);
        }
        if has_members {
            out.push(self.members(part, path)?);
        }
        Ok(())
    }

    fn each(&mut self, schemas: &[Node], path: &str) -> Result<Vec<Vec<Check>>, Error> {
        schemas.iter().map(|schema| self.nested(schema, path)).collect()
    }

    fn optional(&mut self, schema: Option<&Node>, path: &str) -> Result<Vec<Check>, Error> {
        schema.map_or(Ok(Vec::new()), |schema| self.nested(schema, path))
    }

    /// Older drafts write a tuple as a list under `items`.
    fn items(&mut self, part: &Node, path: &str) -> Result<Check, Error> {
        let (first, rest) = match part.get("items").and_then(Node::list) {
            Some(first) => (first, "additionalItems"),
            None => (part.entry("prefixItems").map_or(Ok(&[][..]), Entry::list)?, "items"),
        };
        Ok(Check::Items { first: self.each(first, path)?, rest: self.optional(part.get(rest), path)? })
    }

    fn members(&mut self, part: &Node, path: &str) -> Result<Check, Error> {
        let map = |key| part.entry(key).map_or(Ok(&[][..]), Entry::map);
        let (mut named, mut patterned) = (Vec::new(), Vec::new());
        for member in map("properties")? {
            named.push((member.key.clone(), self.nested(&member.value, path)?));
        }
        let mut rest = self.optional(part.get("additionalProperties"), path)?;
        for member in map("patternProperties")? {
            match self.pattern(&member.key, &member.value, path)? {
                Some(pattern) => patterned.push((pattern, self.nested(&member.value, path)?)),
                // Nothing tells which members are the others.
                None => rest.clear(),
            }
        }
        Ok(Check::Members { named, patterned, rest })
    }

    /// Generators write look-around into the patterns of e-mail addresses, decimals and durations.
    fn pattern(&mut self, source: &str, at: &Node, path: &str) -> Result<Option<Pattern>, Error> {
        if pattern::backtracks(source) {
            self.draft.warn(path, "a `pattern` with look-around or a back-reference is not enforced");
            return Ok(None);
        }
        pattern::translate(source, at).map(Some)
    }

    fn format(&mut self, name: &str, path: &str, out: &mut Vec<Check>) {
        let name = if name == "url" { "uri" } else { name };
        let bits =
            |prefix| name.strip_prefix(prefix)?.parse::<u32>().ok().filter(|bits| (8..=64).contains(bits));
        let number = |whole: i128| Value::Number(Decimal::from(whole));
        if FORMATS.contains(&name) {
            out.push(Check::Format(name.to_owned()));
        } else if let Some(bits) = bits("int") {
            out.extend([Check::Min(number(-1 << (bits - 1))), Check::Max(number((1 << (bits - 1)) - 1))]);
        } else if name.starts_with("uint") {
            out.push(Check::Min(number(0)));
            out.extend(bits("uint").map(|bits| Check::Max(number((1 << bits) - 1))));
        } else if !STORAGE_FORMATS.contains(&name) {
            self.draft.warn(path, &format!("`format: {name}` is not enforced"));
        }
    }
}

fn is_standard(keyword: &str) -> bool {
    ["unevaluated", "dependen"].iter().any(|start| keyword.starts_with(start)) || keyword.ends_with("ontains")
}

/// The check of a keyword that holds no schema.
fn simple(entry: &Entry, part: &Node) -> Result<Option<Check>, Error> {
    let is_set = |key| part.get(key).and_then(Node::flag) == Some(true);
    let bound = || entry.number().map(Value::Number);
    Ok(Some(match entry.key.as_str() {
        "type" => Check::Types(types(entry, part)?),
        "enum" => Check::Allowed(entry.list()?.iter().map(Node::to_json).collect()),
        "const" => Check::Allowed(vec![entry.value.to_json()]),
        // OpenAPI 3.0 and draft 4 make a bound exclusive with a flag beside it.
        "exclusiveMinimum" | "exclusiveMaximum" if entry.value.flag().is_some() => return Ok(None),
        "maximum" | "exclusiveMaximum" if is_beyond_decimals(entry, false) => return Ok(None),
        "minimum" | "exclusiveMinimum" if is_beyond_decimals(entry, true) => return Ok(None),
        "minimum" if !is_set("exclusiveMinimum") => Check::Min(bound()?),
        "maximum" if !is_set("exclusiveMaximum") => Check::Max(bound()?),
        "minimum" | "exclusiveMinimum" => Check::Above(bound()?),
        "maximum" | "exclusiveMaximum" => Check::Below(bound()?),
        "multipleOf" => multiple_of(entry)?,
        "minLength" => Check::AtLeast(entry.count()?, Unit::Characters),
        "maxLength" => Check::AtMost(entry.count()?, Unit::Characters),
        "minItems" => Check::AtLeast(entry.count()?, Unit::Items),
        "maxItems" => Check::AtMost(entry.count()?, Unit::Items),
        "minProperties" => Check::AtLeast(entry.count()?, Unit::Members),
        "maxProperties" => Check::AtMost(entry.count()?, Unit::Members),
        "uniqueItems" if entry.flag()? => Check::UniqueItems,
        "required" => Check::Required(required(entry)?),
        _ => return Ok(None),
    }))
}

/// Generators write the largest float as a bound, which every decimal keeps.
fn is_beyond_decimals(entry: &Entry, below: bool) -> bool {
    let rough = entry.value.text().and_then(|text| text.parse::<f64>().ok());
    rough.is_some_and(|rough| rough.abs() > 8e28 && (rough < 0.0) == below)
}

pub(super) fn required(entry: &Entry) -> Result<Vec<String>, Error> {
    match entry.value.list() {
        Some(_) => entry.strings(),
        None => Err(entry.error("`required` is a list of names, beside the `properties` that hold them")),
    }
}

pub(super) fn types(entry: &Entry, part: &Node) -> Result<Vec<JsonType>, Error> {
    let read = |name: String| {
        let hint = || match name.as_str() {
            "decimal" | "float" | "double" => format!("unknown type `{name}`; did you mean `number`?"),
            "list" => "unknown type `list`; did you mean `array`?".to_owned(),
            "date" | "time" | "duration" => {
                format!("unknown type `{name}`; use `string` with `format: {name}`")
            }
            "money" => format!("unknown type `money`; put `type: money` under `{EXTENSION}`"),
            _ => unknown("type", &name, JsonType::ALL.map(JsonType::name).into_iter()),
        };
        JsonType::ALL.into_iter().find(|kind| kind.name() == name).ok_or_else(|| entry.error(hint()))
    };
    let nullable = (part.get("nullable").and_then(Node::flag) == Some(true)).then_some(Ok(JsonType::Null));
    entry.strings()?.into_iter().map(read).chain(nullable).collect()
}
