//! Reads a JSON Schema, or one schema of an OpenAPI file, into a draft.

mod checks;
mod fields;
mod parts;

use std::collections::BTreeMap;

use fieldwright_core::contract::Constraints;
use fieldwright_core::{Error, FieldType};

use crate::draft::{Draft, FieldDraft};
use crate::node::{Node, unknown};

const EXTENSION: &str = "x-fieldwright";

/// Where a file keeps its named schemas.
const SHELVES: [&[&str]; 3] = [&["components", "schemas"], &["$defs"], &["definitions"]];

/// The keys under which the APIs of models hold a schema, or a wrapper around one.
const WRAPPER_KEYS: [&str; 9] = [
    "response_format",
    "text",
    "format",
    "json_schema",
    "schema",
    "function",
    "parameters",
    "input_schema",
    "inputSchema",
];

/// The keywords that judge an object as a whole.
const WHOLE_KEYWORDS: [&str; 8] =
    ["anyOf", "oneOf", "not", "enum", "const", "minProperties", "maxProperties", "patternProperties"];

struct Reader<'a, 'b> {
    draft: &'a mut Draft<'b>,
    /// The whole file, which references start from.
    root: &'a Node,
    /// The schemas being read, the outermost first.
    open: Vec<Node>,
    /// References followed so far.
    followed: usize,
}

/// The schema inside a response format or a tool's definition, with the innermost of these wrappers.
fn unwrapped(root: &Node) -> Option<(&Node, &Node)> {
    let is_whole = ["fields", "contract", "extends", "properties", "$ref", "openapi", "swagger"];
    if is_whole.iter().any(|key| root.entry(key).is_some()) {
        return None;
    }
    let inner = WRAPPER_KEYS.iter().filter_map(|key| root.get(key)).find(|inner| inner.map().is_some())?;
    unwrapped(inner).or(Some((inner, root)))
}

pub(crate) fn is_schema(root: &Node) -> bool {
    let root = unwrapped(root).map_or(root, |(schema, _)| schema);
    let has = |keys: &[&str]| keys.iter().any(|key| root.entry(key).is_some());
    !has(&["fields", "contract", "extends"])
        && has(&[
            "$schema",
            "properties",
            "type",
            "$ref",
            "allOf",
            "anyOf",
            "oneOf",
            "$defs",
            "openapi",
            "swagger",
        ])
}

pub(crate) fn add_layer(draft: &mut Draft, root: &Node, name: Option<&str>) -> Result<(), Error> {
    // A pointer that the caller gives starts from the file's top, and a reference from the schema's.
    let wrapped = unwrapped(root);
    let (file, root) = (root, wrapped.map_or(root, |(schema, _)| schema));
    let stated = |key| wrapped?.1.get(key)?.text().map(str::to_owned);
    let (name, schema) =
        select(if name.is_some_and(|name| name.starts_with('/')) { file } else { root }, name)?;
    let mut reader = Reader { draft, root, open: Vec::new(), followed: 0 };
    let mut top = FieldDraft::new("", String::new(), &schema);
    let settings = reader.read(&mut top, std::slice::from_ref(&schema))?;
    if top.field.kind != FieldType::Object {
        return Err(schema.error("the schema must be an object with `properties`; wrap it in one"));
    }
    // Nothing holds the top of `data` as one value, so nothing judges it whole.
    if top.field.constraints != Constraints::default() && !top.children.is_empty() {
        let parts = WHOLE_KEYWORDS.iter().filter(|key| schema.entry(key).is_some());
        let named = parts.map(|key| format!("`{key}`")).reduce(|all, key| format!("{all}, {key}"));
        let named = named.unwrap_or_else(|| "a keyword about the whole object".into());
        draft.warn("", &format!("{named} is not enforced at the top of the schema; write it as a rule"));
    }
    for base in settings.iter().filter_map(|settings| settings.entry("extends")) {
        draft.extend(base)?;
    }
    let known: BTreeMap<String, usize> =
        draft.fields.iter().enumerate().map(|(at, known)| (known.field.name.clone(), at)).collect();
    for member in top.children {
        match known.get(&member.field.name) {
            Some(at) => draft.fields[*at] = member,
            None => draft.fields.push(member),
        }
    }
    let contract = &mut draft.contract;
    contract.name = top.field.title.or(name).or(stated("name")).unwrap_or(std::mem::take(&mut contract.name));
    contract.description = top.field.description.or(stated("description")).or(contract.description.take());
    settings.iter().try_for_each(|settings| draft.apply_settings(settings))
}

/// The schema that the caller named, with its name; else the file's only one.
fn select(root: &Node, name: Option<&str>) -> Result<(Option<String>, Node), Error> {
    let shelves = SHELVES.iter().filter_map(|path| path.iter().try_fold(root, |node, key| node.get(key)));
    let schemas: Vec<_> = shelves.flat_map(Node::entries).collect();
    let names = || schemas.iter().map(|schema| schema.key.as_str());
    let is_api = root.entry("openapi").or(root.entry("swagger")).is_some();
    let chosen = match (name, schemas.as_slice()) {
        (Some(pointer), _) if pointer.starts_with('/') => {
            let schema = parts::follow(root, pointer)
                .ok_or_else(|| root.error(format!("nothing is at `#{pointer}`")))?;
            return Ok((pointer.rsplit('/').next().map(str::to_owned), schema.clone()));
        }
        (Some(name), _) => {
            let found = schemas.iter().find(|schema| schema.key == name);
            found.ok_or_else(|| root.error(unknown("schema", name, names())))?
        }
        (None, _) if !is_api => return Ok((None, root.clone())),
        (None, [only]) => only,
        (None, []) => return Err(root.error("the OpenAPI file has no schema under `components`")),
        (None, [first, ..]) => {
            let choices = names().take(40).collect::<Vec<_>>().join(", ");
            let file = root.origin.name.as_deref().unwrap_or("api.yaml");
            return Err(
                root.error(format!("name a schema, as in `{file}#{}`; the choices are {choices}", first.key))
            );
        }
    };
    Ok((Some(chosen.key.clone()), chosen.value.clone()))
}
