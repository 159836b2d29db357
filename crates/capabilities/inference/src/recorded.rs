//! A provider that repeats the calls in an artifact, so that a replay needs no network.

use fieldwright_core::{Error, ErrorKind, Json, hash};

use crate::{Provider, Reply, Request};

/// One model's entries in an artifact's `calls`.
pub(crate) struct Recorded(pub(crate) Vec<Json>);

impl Provider for Recorded {
    fn complete(&self, request: &Request) -> Result<Reply, Error> {
        let prompt = Json::String(hash::sha256(request.prompt.as_bytes()));
        let call = self.0.iter().find(|call| call.get("prompt_sha256") == Some(&prompt));
        let text = |key| call?.get(key)?.as_str();
        let count = |key| u32::try_from(call?.get(key)?.as_decimal()?).ok();
        match (text("answer"), count("tokens_in"), count("tokens_out")) {
            (Some(answer), Some(tokens_in), Some(tokens_out)) => {
                Ok(Reply::new(answer, tokens_in, tokens_out))
            }
            _ => {
                let why = text("error").unwrap_or("the artifact records no answer to this prompt");
                Err(Error::new(ErrorKind::Provider, why))
            }
        }
    }
}
