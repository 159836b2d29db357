//! Loading contracts.

use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use fieldwright_contract::Loader;
use fieldwright_core::{Error, ErrorKind, FieldType, Json, Limits, json};

use crate::data;

/// The fields wanted from a document. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Contract(pub(crate) Arc<fieldwright_core::Contract>);

impl Contract {
    /// Reads a contract in YAML or JSON, or a JSON Schema. It opens no file.
    pub fn parse(text: &str) -> Result<Self, Error> {
        loader(Limits::default()).parse(text).map(Self::new)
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

    /// The name and the YAML of each built-in contract.
    pub fn builtins() -> &'static [(&'static str, &'static str)] {
        data::CONTRACTS
    }

    /// The contract of a type's JSON Schema. Its fields are in order of name.
    pub fn for_type<T: schemars::JsonSchema>() -> Result<Self, Error> {
        let schema = serde_json::to_string(&schemars::schema_for!(T)).map_err(|cause| {
            Error::new(ErrorKind::Contract, "the type has no JSON Schema").caused_by(cause)
        })?;
        // The order of a schema's keys depends on which features the caller's build turns on.
        Self::parse(&json::to_canonical(&schema.parse::<Json>()?))
    }

    /// Whether a value can depend on [`Options::now`](crate::Options::now).
    pub fn needs_now(&self) -> bool {
        self.fields.iter().any(|field| field.kind == FieldType::Recurrence)
    }

    fn new(contract: fieldwright_core::Contract) -> Self {
        Self(Arc::new(contract))
    }
}

impl Deref for Contract {
    type Target = fieldwright_core::Contract;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

fn loader(limits: Limits) -> Loader {
    Loader { vocabulary: data::vocabulary(), builtins: data::CONTRACTS, limits }
}
