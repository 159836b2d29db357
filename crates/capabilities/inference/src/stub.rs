//! A provider that gives scripted answers, for tests and demonstrations. It opens no socket.

use fieldwright_core::{Error, ErrorKind, Json};

use crate::{Provider, Reply, Request};

/// A rough count of bytes to the token, so that a priced stub costs something.
const BYTES_PER_TOKEN: usize = 4;

/// Answers from a script. It keeps no state, so threads and the order of documents do not matter.
#[derive(Clone, Debug)]
pub struct Stub(Json);

impl Stub {
    /// `answers` is an object of values by field path, or the text of a whole reply, or a list of
    /// which the first that fits is used: those two, or `{when: text in the prompt, reply: …}`.
    pub fn new(answers: Json) -> Self {
        Self(answers)
    }

    fn script(&self, prompt: &str) -> Option<&Json> {
        let Json::Array(entries) = &self.0 else { return Some(&self.0) };
        entries.iter().find_map(|entry| {
            match (entry.get("when").and_then(Json::as_str), entry.get("reply")) {
                (Some(cue), Some(reply)) => prompt.contains(cue).then_some(reply),
                _ => Some(entry),
            }
        })
    }
}

impl Provider for Stub {
    fn complete(&self, request: &Request) -> Result<Reply, Error> {
        let unscripted = || Error::new(ErrorKind::Provider, "the stub has no answer for this prompt");
        let text = match self.script(&request.prompt).ok_or_else(unscripted)? {
            Json::String(text) => text.clone(),
            values => {
                let asked = request.schema.get("properties").map_or(&[][..], Json::members);
                let answer = |path: &String| (path.clone(), values.get(path).cloned().unwrap_or_default());
                Json::Object(asked.iter().map(|(path, _)| answer(path)).collect()).to_string()
            }
        };
        let tokens = |text: &str| u32::try_from(text.len().div_ceil(BYTES_PER_TOKEN)).unwrap_or(u32::MAX);
        let (tokens_in, tokens_out) = (tokens(&request.prompt), tokens(&text).min(request.max_tokens));
        Ok(Reply::new(text, tokens_in, tokens_out))
    }
}
