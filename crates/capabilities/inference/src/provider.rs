//! The seam to whatever runs a model.

use fieldwright_core::{Error, Json};

/// Sends one prompt to a model.
pub trait Provider: Send + Sync {
    /// The model's reply. An error costs only the fields asked for, and must hold no key.
    fn complete(&self, request: &Request) -> Result<Reply, Error>;
}

/// One question to a model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The instructions, the fields and the document.
    pub prompt: String,
    /// The JSON Schema of the object that is asked for.
    pub schema: Json,
    /// The most tokens that the reply may have.
    pub max_tokens: u32,
}

/// What a model said.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// Its text, which should be one JSON object.
    pub text: String,
    /// The tokens that the prompt was billed as.
    pub tokens_in: u32,
    /// The tokens that the reply was billed as.
    pub tokens_out: u32,
}

impl Reply {
    /// A reply with the tokens that it was billed as.
    pub fn new(text: impl Into<String>, tokens_in: u32, tokens_out: u32) -> Self {
        Self { text: text.into(), tokens_in, tokens_out }
    }
}
