//! A provider that repeats the calls in an artifact, so that a replay needs no network.

use fieldwright_core::{Error, ErrorKind, Json, hash};

use crate::{Provider, Reply, Request};

/// One model's entries in an artifact's `calls`.
pub(crate) struct Recorded(pub(crate) Vec<Json>);

impl Provider for Recorded {
    fn complete(&self, request: &Request) -> Result<Reply, Error> {
        let prompt = Json::String(hash::sha256(request.prompt.as_bytes()));
        let fields = Json::Array(request.fields.iter().cloned().map(Json::String).collect());
        let with = |key, value| self.0.iter().find(move |call| call.get(key) == Some(value));
        // A later version may word the same question differently.
        let call = with("prompt_sha256", &prompt).or_else(|| with("fields", &fields));
        let text = |key| call?.get(key)?.as_str();
        let count = |key| u32::try_from(call?.get(key)?.as_decimal()?).ok();
        let (tokens_in, tokens_out) = (count("tokens_in").unwrap_or(0), count("tokens_out").unwrap_or(0));
        match (text("answer"), text("error")) {
            (Some(answer), _) => Ok(Reply::new(answer, tokens_in, tokens_out)),
            (_, Some(why)) => Ok(Reply::failed(why, tokens_in, tokens_out)),
            _ => Err(Error::new(ErrorKind::Provider, "the artifact records no answer to this prompt")),
        }
    }
}
