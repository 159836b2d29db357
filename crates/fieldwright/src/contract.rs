//! Loading contracts.

use std::path::Path;
use std::sync::Arc;

use fieldwright_contract::Loader;
use fieldwright_core::{Error, ErrorKind, FieldType, Json, Limits, json};

use crate::registry::builtin_capabilities;
use crate::{Field, data};

/// The fields wanted from a document. Cloning it is cheap.
#[derive(Clone)]
pub struct Contract(pub(crate) Arc<fieldwright_core::Contract>);

impl std::fmt::Debug for Contract {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Contract").field("name", &self.name()).finish_non_exhaustive()
    }
}

impl Contract {
    /// Reads a contract in YAML or JSON, or a JSON Schema. It opens no file.
    pub fn parse(text: &str) -> Result<Self, Error> {
        loader(Limits::default()).parse(text).map(Self::new)
    }

    pub(crate) fn parse_within(text: &str, fields: u32) -> Result<Self, Error> {
        let mut limits = Limits::default();
        limits.fields = limits.fields.max(fields);
        loader(limits).parse(text).map(Self::new)
    }

    /// Reads a file with its tables and vocabulary. `api.yaml#Invoice` names a schema of an OpenAPI file.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_path_within(path, Limits::default())
    }

    /// As [`from_path`](Self::from_path), with other bounds on size, nesting and the number of fields.
    pub fn from_path_within(path: impl AsRef<Path>, limits: Limits) -> Result<Self, Error> {
        loader(limits).load(path.as_ref()).map(Self::new)
    }

    /// A built-in contract.
    pub fn builtin(name: &str) -> Result<Self, Error> {
        loader(Limits::default()).builtin(name).map(Self::new)
    }

    /// The contract that a person means by `name`. A file wins over a built-in; a folder does not.
    #[doc(hidden)]
    pub fn named(name: &Path, mut limits: Limits) -> Result<Self, Error> {
        // Tight bounds are meant for the documents.
        limits.input_bytes = limits.input_bytes.max(Limits::default().input_bytes);
        limits.nesting = limits.nesting.max(Limits::default().nesting);
        let is_file = name.exists() && !name.is_dir();
        match name.to_str().filter(|name| !is_file && !name.contains(['/', '\\', '.', '#'])) {
            Some(builtin) => Self::builtin(builtin),
            None => Self::from_path_within(name, limits),
        }
    }

    /// The names of the built-in contracts.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        data::CONTRACTS.iter().map(|(name, _)| *name)
    }

    /// The YAML of a built-in contract.
    pub fn builtin_source(name: &str) -> Option<&'static str> {
        data::CONTRACTS.iter().find(|(known, _)| *known == name).map(|(_, text)| *text)
    }

    /// The contract of a type's JSON Schema. Its fields are in order of name.
    pub fn for_type<T: schemars::JsonSchema>() -> Result<Self, Error> {
        let schema = serde_json::to_string(&schemars::schema_for!(T)).map_err(|cause| {
            Error::new(ErrorKind::Contract, "the type has no JSON Schema").caused_by(cause)
        })?;
        // The order of a schema's keys depends on which features the caller's build turns on.
        Self::parse(&json::to_canonical(&schema.parse::<Json>()?))
    }

    /// Its name, or the schema's title.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// What it is for.
    pub fn description(&self) -> Option<&str> {
        self.0.description.as_deref()
    }

    /// The SHA-256 of the contract with its own tables and vocabulary, in hexadecimal.
    pub fn hash(&self) -> &str {
        &self.0.hash
    }

    /// What loading had to report, such as a schema keyword that is not enforced.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.0.warnings.iter().map(String::as_str)
    }

    /// The fields at the top of `data`, in order.
    pub fn fields(&self) -> impl Iterator<Item = Field<'_>> {
        self.0.top_level().filter(|field| !field.is_input).map(|field| Field::new(&self.0, field))
    }

    /// Whether a value can depend on [`Options::now`](crate::Options::now).
    pub fn needs_now(&self) -> bool {
        self.0.fields.iter().any(|field| field.kind == FieldType::Recurrence)
    }

    #[doc(hidden)]
    pub fn internal(&self) -> &fieldwright_core::Contract {
        &self.0
    }

    /// Whether it describes a format of text, which is read line by line even where it could pass for data.
    pub(crate) fn reads_lines(&self) -> bool {
        !self.0.format.records.is_empty() || self.0.format.front_matter.is_some()
    }

    fn new(mut contract: fieldwright_core::Contract) -> Self {
        release_outdated_pins(&mut contract);
        Self(Arc::new(contract))
    }
}

/// A release holds one version of each built-in capability, and a contract that pins an earlier one
/// must still load.
fn release_outdated_pins(contract: &mut fieldwright_core::Contract) {
    contract.pins.retain(|(id, pinned)| {
        let mut specs = builtin_capabilities().map(|capability| capability.spec().clone());
        let Some(later) = specs.find(|spec| spec.id == *id && spec.version > *pinned) else { return true };
        let planned = later.version;
        contract
            .warnings
            .push(format!("version {pinned} of `{id}` is pinned; its successor {planned} is planned"));
        false
    });
}

fn loader(limits: Limits) -> Loader {
    Loader { vocabulary: data::vocabulary(), builtins: data::CONTRACTS, limits }
}
