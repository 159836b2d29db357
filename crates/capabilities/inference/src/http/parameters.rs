//! The parameters of a request on which servers differ, and what to send when one is rejected.

use fieldwright_core::Json;

use super::api::{Api, error_message};

pub(super) const TOKEN_LIMITS: [&str; 2] = ["max_tokens", "max_completion_tokens"];
/// How servers say that they do not take a parameter, and not that its value is too large.
const REJECTIONS: [&str; 9] = [
    "unsupported",
    "not support",
    "unknown",
    "unrecogni",
    "unexpected",
    "not permitted",
    "not allowed",
    "extra_forbidden",
    "deprecated",
];

pub(super) struct Parameters<'a> {
    pub token_limit: &'a str,
    pub has_temperature: bool,
    pub has_schema: bool,
    /// The token limit's other name, until that has been tried.
    other_limit: Option<&'a str>,
}

impl<'a> Parameters<'a> {
    pub fn new(api: Api, token_limit: &'a str, is_local: bool) -> Self {
        let other_limit = TOKEN_LIMITS.into_iter().find(|name| api == Api::OpenAi && *name != token_limit);
        // Hosted models may refuse a temperature.
        Self { token_limit, has_temperature: is_local, has_schema: true, other_limit }
    }

    /// Gives up the parameter that an error names, each once, and says whether there was one. The token
    /// limit is only ever renamed: without it the budget would not hold.
    pub fn avoid(&mut self, error: &Json) -> bool {
        let whole = error.to_string().to_lowercase();
        let rejects = |name: &str| whole.contains(name) && REJECTIONS.iter().any(|word| whole.contains(word));
        // Older servers and models have no structured output, and others limit the schema's size.
        let message = error_message(error).map_or_else(|| whole.clone(), str::to_lowercase);
        let dislikes_schema =
            ["schema", "response_format", "output_config"].iter().any(|it| message.contains(it));
        if let Some(other) = self.other_limit.take_if(|_| rejects(self.token_limit)) {
            self.token_limit = other;
        } else if self.has_temperature && rejects("temperature") {
            self.has_temperature = false;
        } else if self.has_schema && dislikes_schema {
            self.has_schema = false;
        } else {
            return false;
        }
        true
    }
}
