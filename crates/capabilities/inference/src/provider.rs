//! The seam to whatever runs a model.

use fieldwright_core::{Error, Json};

/// What a server adds around a prompt: its chat template, and its instructions for structured output.
const TEMPLATE_TOKENS: usize = 300;

/// Sends one prompt to a model.
pub trait Provider: Send + Sync {
    /// The model's reply. An error costs only the fields asked for, and must hold no key.
    fn complete(&self, request: &Request) -> Result<Reply, Error>;

    /// Refuses to serve a model marked as local, if documents would leave this machine and its network.
    fn check_local(&self) -> Result<(), Error> {
        Ok(())
    }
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
    /// Whether the model is marked as local.
    pub is_local: bool,
    /// The paths of the fields asked for.
    pub fields: Vec<String>,
}

impl Request {
    /// The most tokens that it can be billed as. No token is shorter than a byte.
    pub(crate) fn most_tokens_in(&self) -> u32 {
        u32::try_from(self.prompt.len() + self.schema.to_string().len() + TEMPLATE_TOKENS).unwrap_or(u32::MAX)
    }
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
    /// Why it is no answer, though it is billed.
    pub failure: Option<String>,
}

impl Reply {
    /// A reply with the tokens that it was billed as.
    pub fn new(text: impl Into<String>, tokens_in: u32, tokens_out: u32) -> Self {
        Self { text: text.into(), tokens_in, tokens_out, failure: None }
    }

    /// A reply that costs tokens and answers nothing: a refusal, or one that was cut off.
    pub fn failed(why: impl Into<String>, tokens_in: u32, tokens_out: u32) -> Self {
        Self { text: String::new(), tokens_in, tokens_out, failure: Some(why.into()) }
    }
}
