//! Fieldwright capability: asks a model about the fields that are still open, and checks its answer.
//!
//! A model proposes and the engine decides. Only a [`Provider`] may reach outside the process, and no
//! model is in the default registry.

mod ask;
mod grounding;
mod model;
mod prompt;
mod provider;
mod recorded;
mod settings;
mod stub;

pub use model::Model;
pub use provider::{Provider, Reply, Request};
pub use stub::Stub;
