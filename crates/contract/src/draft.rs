//! A contract while its files are read: fields as a tree, and names not yet bound.

use std::rc::Rc;

use fieldwright_core::{Contract, Error, ErrorKind, Field, FieldType};

use crate::folder::Folder;
use crate::format::FormatDraft;
use crate::hash::Hasher;
use crate::node::{Entry, Node, Origin};
use crate::{Loader, schema, yaml};

/// How many contracts may extend one another in a row.
const MAX_LAYERS: usize = 32;

pub(crate) struct Draft<'a> {
    pub loader: &'a Loader,
    pub folder: Folder,
    /// All but the fields, the rules and the hash.
    pub contract: Contract,
    pub fields: Vec<FieldDraft>,
    pub rules: Vec<Node>,
    pub format: FormatDraft,
    pub learnt: Option<Entry>,
    pub hasher: Hasher,
    /// The files being read, the outermost first.
    layers: Vec<String>,
    /// Fields and nested schemas so far.
    size: u32,
}

/// A field, with the keys that name other fields kept for linking.
#[derive(Clone)]
pub(crate) struct FieldDraft {
    pub field: Field,
    pub children: Vec<FieldDraft>,
    /// Where it is declared.
    pub node: Node,
    /// Whether a key has settled the type.
    pub is_typed: bool,
    pub derive: Option<Entry>,
    pub lookup: Option<Entry>,
    pub required_when: Option<Entry>,
    /// The names of the groups in its regex.
    pub groups: Vec<String>,
}

impl FieldDraft {
    pub fn new(name: &str, path: String, node: &Node) -> Self {
        let field =
            Field { name: name.into(), path, required: true, line: Some(node.line), ..Field::default() };
        Self {
            field,
            children: Vec::new(),
            node: node.clone(),
            is_typed: false,
            derive: None,
            lookup: None,
            required_when: None,
            groups: Vec::new(),
        }
    }

    /// A member of the object at `parent`, which is empty at the top.
    pub fn member(parent: &str, entry: &Entry) -> Self {
        let path = if parent.is_empty() { entry.key.clone() } else { format!("{parent}.{}", entry.key) };
        Self::new(&entry.key, path, &Node { line: entry.line, ..entry.value.clone() })
    }

    /// A list's item, which is anything until a key says otherwise.
    pub fn item(&mut self) -> &mut FieldDraft {
        if self.children.is_empty() {
            let mut item = Self::new(&self.field.name, format!("{}[]", self.field.path), &self.node);
            item.field.kind = FieldType::Any;
            self.children.push(item);
        }
        &mut self.children[0]
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.node.error(message).in_field(&self.field.path)
    }
}

impl<'a> Draft<'a> {
    pub fn new(loader: &'a Loader, folder: Folder) -> Self {
        let contract = Contract { vocabulary: loader.vocabulary.clone(), ..Contract::default() };
        let (fields, rules, layers) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            loader,
            folder,
            contract,
            fields,
            rules,
            format: FormatDraft::default(),
            learnt: None,
            hasher: Hasher::default(),
            layers,
            size: 0,
        }
    }

    /// Reads one file on top of what it extends.
    pub fn add_layer(&mut self, text: &str, origin: &Rc<Origin>, schema: Option<&str>) -> Result<(), Error> {
        let limits = &self.loader.limits;
        if text.len() as u64 > limits.input_bytes {
            let message = format!("the contract is larger than the limit of {} bytes", limits.input_bytes);
            return Err(origin.error(ErrorKind::Contract, 1, message));
        }
        self.add_root(yaml::parse(text, origin, limits)?, schema)
    }

    fn add_root(&mut self, root: Node, schema: Option<&str>) -> Result<(), Error> {
        let origin = &root.origin;
        if root.map().is_none() {
            return Err(root.error("a contract is a map: `fields:`, or a JSON Schema with `properties`"));
        }
        let outside = match origin.builtin_name() {
            Some(name) => {
                self.hasher.add(name);
                Some(self.hasher.clone())
            }
            None => {
                self.hasher.add_node(&root);
                self.hasher.add(schema.unwrap_or_default());
                None
            }
        };
        self.layers.push(layer_name(origin, schema));
        if schema.is_some() || schema::is_schema(&root) {
            schema::add_layer(self, &root, schema)?;
        } else {
            root.entry("format").map_or(Ok(()), check_format)?;
            root.entry("files").map_or(Ok(()), |files| self.folder.embed(files))?;
            root.entry("extends").map_or(Ok(()), |base| self.extend(base))?;
            self.apply_settings(&root)?;
        }
        self.layers.pop();
        // Of a built-in, only the name counts.
        if let Some(hasher) = outside {
            self.hasher = hasher;
        }
        if self.layers.is_empty() && self.fields.is_empty() && self.rules.is_empty() {
            return Err(root.error("the contract has no fields; list them under `fields` or `properties`"));
        }
        Ok(())
    }

    /// Reads the built-in or the file that `extends` names, or the contract or schema that it holds.
    pub fn extend(&mut self, entry: &Entry) -> Result<(), Error> {
        if entry.value.map().is_some() {
            return self.add_root(entry.value.clone(), None);
        }
        let name = entry.text()?;
        let (file, schema) = name.rsplit_once('#').map_or((name, None), |(file, part)| (file, Some(part)));
        let (origin, text) = if file.contains(['.', '/', '\\']) {
            let (path, text) = self.folder.open(file, &entry.value, &self.loader.limits)?;
            (Origin::of_file(&path), text)
        } else {
            let text = self.loader.builtin_text(file).map_err(|why| entry.error(why))?;
            (Origin::of_builtin(file), text.to_owned())
        };
        let layer = layer_name(&origin, schema);
        if self.layers.contains(&layer) {
            return Err(
                entry.error(format!("`extends` goes in a circle: {} -> {layer}", self.layers.join(" -> ")))
            );
        }
        if self.layers.len() >= MAX_LAYERS {
            return Err(entry.error(format!("`extends` goes deeper than the limit of {MAX_LAYERS} files")));
        }
        self.add_layer(&text, &Rc::new(origin), schema)
    }

    /// Counts one more field against the limit, before references can multiply it.
    pub fn count_field(&mut self, at: &Node) -> Result<(), Error> {
        self.size += 1;
        let limit = self.loader.limits.fields;
        if self.size > limit {
            return Err(at.error(format!("the contract has more than the limit of {limit} fields")));
        }
        Ok(())
    }

    /// Reports something that loads but does not do what it says.
    pub fn warn(&mut self, path: &str, message: &str) {
        let warning = if path.is_empty() { message.to_owned() } else { format!("field `{path}`: {message}") };
        self.contract.warnings.push(warning);
    }
}

fn check_format(entry: &Entry) -> Result<(), Error> {
    match entry.count()? {
        1 => Ok(()),
        other => Err(entry.error(format!("the contract has format {other}; this version reads format 1"))),
    }
}

fn layer_name(origin: &Origin, schema: Option<&str>) -> String {
    let file = origin.name.clone().unwrap_or_default();
    schema.into_iter().fold(file, |file, schema| format!("{file}#{schema}"))
}
