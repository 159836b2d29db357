//! Loads Fieldwright contracts from YAML, JSON Schema and OpenAPI.
//!
//! Every notation is read into one draft, which is then linked: names are bound, tables are loaded
//! and words are expanded. A contract may come from a stranger, so it reaches no file outside its
//! own folder and nothing else at all.

mod draft;
mod field_keys;
mod folder;
mod format;
mod hash;
mod learnt;
mod link;
mod node;
mod pattern;
mod rules;
mod schema;
mod settings;
mod table;
pub mod vocabulary;
mod yaml;

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use fieldwright_core::vocabulary::Vocabulary;
use fieldwright_core::{Contract, Error, ErrorKind, Limits};

use crate::draft::Draft;
use crate::folder::Folder;
pub use crate::learnt::write_learnt;
use crate::node::{Origin, unknown};

/// Turns contract files into contracts.
#[derive(Clone, Debug)]
pub struct Loader {
    /// The built-in vocabulary.
    pub vocabulary: Arc<Vocabulary>,
    /// The name and the text of each built-in contract.
    pub builtins: &'static [(&'static str, &'static str)],
    /// Bounds on size, nesting and the number of fields.
    pub limits: Limits,
}

impl Loader {
    /// Reads YAML, JSON or a JSON Schema. It opens no file, so it can extend only a built-in.
    pub fn parse(&self, text: &str) -> Result<Contract, Error> {
        self.build(text, Origin::default(), None, Folder::none())
    }

    /// Reads a file, or one schema of it: `api.yaml#Invoice`.
    pub fn load(&self, path: &Path) -> Result<Contract, Error> {
        let named = path.to_str().filter(|_| !path.exists()).and_then(|path| path.rsplit_once('#'));
        let (path, schema) = named.map_or((path, None), |(file, schema)| (Path::new(file), Some(schema)));
        let origin = Origin::of_file(path);
        let text = folder::read(path, &self.limits)
            .map_err(|why| Error::new(ErrorKind::Contract, why).in_file(path.display().to_string()))?;
        let mut contract = self.build(&text, origin, schema, Folder::around(path))?;
        if contract.name.is_empty() {
            contract.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        }
        Ok(contract)
    }

    /// Reads a built-in contract.
    pub fn builtin(&self, name: &str) -> Result<Contract, Error> {
        let text = self.builtin_text(name).map_err(|why| Error::new(ErrorKind::Contract, why))?;
        self.build(text, Origin::of_builtin(name), None, Folder::none())
    }

    fn builtin_text(&self, name: &str) -> Result<&'static str, String> {
        let found = self.builtins.iter().find(|(known, _)| *known == name);
        let names = || self.builtins.iter().map(|(name, _)| *name);
        found.map(|(_, text)| *text).ok_or_else(|| unknown("built-in contract", name, names()))
    }

    fn build(
        &self,
        text: &str,
        origin: Origin,
        schema: Option<&str>,
        folder: Folder,
    ) -> Result<Contract, Error> {
        let mut draft = Draft::new(self, folder);
        let own = origin.builtin_name().map_or_else(|| text.to_owned(), |name| format!("extends: {name}"));
        draft.add_layer(text, &Rc::new(origin), schema)?;
        (draft.contract.sources.text, draft.contract.sources.schema) = (own, schema.map(str::to_owned));
        link::link(draft)
    }
}

/// Reads any YAML or JSON as contracts are read: numbers keep their digits.
pub fn read_yaml(text: &str) -> Result<fieldwright_core::Json, Error> {
    Ok(yaml::parse(text, &Rc::default(), &Limits::default())?.to_json())
}
