//! Models, which are asked about the fields that the free tiers leave open.

use std::path::Path;

pub use fieldwright_core::ledger::ModelCall;
use fieldwright_core::{Error, ErrorKind};
#[cfg(feature = "http")]
pub use fieldwright_inference::Http;
pub use fieldwright_inference::{Model, Provider, Reply, Request, Stub};

/// Reads the text of a models file: a YAML list.
pub fn parse(text: &str) -> Result<Vec<Model>, Error> {
    Model::from_list(&fieldwright_contract::read_yaml(text)?)
}

/// Reads a models file.
pub fn from_path(path: impl AsRef<Path>) -> Result<Vec<Model>, Error> {
    let unreadable = |cause| Error::new(ErrorKind::Usage, format!("cannot read the models file: {cause}"));
    let models = std::fs::read_to_string(&path).map_err(unreadable).and_then(|text| parse(&text));
    models.map_err(|error| error.in_file(path.as_ref().display().to_string()))
}
