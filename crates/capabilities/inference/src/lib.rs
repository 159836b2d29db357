//! Fieldwright capability: asks a model about the fields that are still open, and checks its answer.
//!
//! A model proposes and the engine decides. Only a [`Provider`] may reach outside the process, and no
//! model is in the default registry.

mod ask;
mod claims;
mod grounding;
#[cfg(feature = "http")]
mod http;
mod model;
mod passages;
mod places;
mod prompt;
mod provider;
mod recorded;
mod schema;
mod settings;
mod stub;

#[cfg(feature = "http")]
pub use http::Http;
pub use model::Model;
pub use provider::{Provider, Reply, Request};
pub use stub::Stub;
