//! The two wire formats: OpenAI's chat completions and Anthropic's messages.

use fieldwright_core::Json;

use super::parameters::{Parameters, TOKEN_LIMITS};
use crate::schema::{is_closed, object, text};
use crate::{Reply, Request};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Api {
    OpenAi,
    Anthropic,
}

const CUT_OFF: &str = "its reply was cut off at the token limit; raise `max_tokens`";

impl Api {
    /// The address to post to. A base may end in `/v1` or not, or be the whole address.
    pub(super) fn endpoint(self, url: &str) -> String {
        let (base, query) = url.split_at(url.find('?').unwrap_or(url.len()));
        let base = base.trim_end_matches('/');
        let (path, needs_version) = match self {
            Api::OpenAi => ("/chat/completions", base.matches('/').count() == 2),
            Api::Anthropic => ("/messages", !base.ends_with("/v1")),
        };
        match (base.ends_with(path), needs_version) {
            (true, _) => format!("{base}{query}"),
            (_, true) => format!("{base}/v1{path}{query}"),
            _ => format!("{base}{path}{query}"),
        }
    }

    pub(super) fn headers(self, key: Option<&str>) -> Vec<(&'static str, String)> {
        match self {
            Api::OpenAi => key.map(|key| ("authorization", format!("Bearer {key}"))).into_iter().collect(),
            Api::Anthropic => {
                let key = key.map(|key| ("x-api-key", key.to_owned()));
                key.into_iter().chain([("anthropic-version", "2023-06-01".into())]).collect()
            }
        }
    }

    /// OpenAI's newer models refuse `max_tokens`, and other servers may know nothing else.
    pub(super) fn token_limit(self, host: &str) -> &'static str {
        let is_openai = self == Api::OpenAi && (host.ends_with("openai.com") || host.ends_with(".azure.com"));
        TOKEN_LIMITS[usize::from(is_openai)]
    }

    pub(super) fn body(self, model: &str, request: &Request, parameters: &Parameters) -> Json {
        let message = object([("role", text("user")), ("content", text(&request.prompt))]);
        let mut members = vec![
            ("model", text(model)),
            ("messages", Json::Array(vec![message])),
            (parameters.token_limit, Json::Number(request.max_tokens.to_string())),
        ];
        members.extend(parameters.has_temperature.then(|| ("temperature", Json::Number("0".into()))));
        let (schema, is_strict) = (request.schema.clone(), is_closed(&request.schema));
        match self {
            Api::OpenAi if parameters.has_schema => {
                let format =
                    object([("name", text("fields")), ("strict", Json::Bool(is_strict)), ("schema", schema)]);
                members.push((
                    "response_format",
                    object([("type", text("json_schema")), ("json_schema", format)]),
                ));
            }
            Api::Anthropic if parameters.has_schema && is_strict => {
                members.push((
                    "output_config",
                    object([("format", object([("type", text("json_schema")), ("schema", schema)]))]),
                ));
            }
            _ => {}
        }
        object(members)
    }

    /// A server that reports no usage is taken to have used the most that it could.
    pub(super) fn reply(self, body: &Json, request: &Request) -> Reply {
        let used = |name: &str| u32::try_from(body.get("usage")?.get(name)?.as_decimal()?).ok();
        let (tokens_in, tokens_out, answer) = match self {
            Api::OpenAi => (used("prompt_tokens"), used("completion_tokens"), openai_answer(body)),
            Api::Anthropic => {
                let cached =
                    ["cache_creation_input_tokens", "cache_read_input_tokens"].into_iter().filter_map(used);
                (
                    used("input_tokens").map(|fresh| cached.fold(fresh, u32::saturating_add)),
                    used("output_tokens"),
                    anthropic_answer(body),
                )
            }
        };
        let (tokens_in, tokens_out) =
            (tokens_in.unwrap_or(request.most_tokens_in()), tokens_out.unwrap_or(request.max_tokens));
        match answer {
            Ok(answer) => Reply::new(answer, tokens_in, tokens_out),
            Err(why) => Reply::failed(why, tokens_in, tokens_out),
        }
    }
}

fn string<'a>(json: &'a Json, key: &str) -> Option<&'a str> {
    json.get(key)?.as_str().filter(|text| !text.is_empty())
}

/// What an error's body says. Both APIs put it in `error.message`; some servers in `error`, `message`
/// or `detail`, and some wrap all that in an array.
pub(super) fn error_message(body: &Json) -> Option<&str> {
    let body = body.items().first().unwrap_or(body);
    body.get("error")
        .and_then(|error| string(error, "message"))
        .or(string(body, "error"))
        .or(string(body, "message"))
        .or(string(body, "detail"))
}

fn no_text(body: &Json) -> String {
    error_message(body)
        .map_or_else(|| "its reply holds no text".into(), |message| format!("it reports an error: {message}"))
}

/// The text blocks of a message, without its thinking.
fn text_blocks(content: &Json) -> String {
    content
        .items()
        .iter()
        .filter(|block| string(block, "type") == Some("text"))
        .filter_map(|block| string(block, "text"))
        .collect()
}

fn openai_answer(body: &Json) -> Result<String, String> {
    let choice =
        body.get("choices").and_then(|choices| choices.items().first()).ok_or_else(|| no_text(body))?;
    let message = choice.get("message").unwrap_or(&Json::Null);
    let content = message
        .get("content")
        .map(|content| content.as_str().map_or_else(|| text_blocks(content), str::to_owned));
    match (string(message, "refusal"), string(choice, "finish_reason")) {
        (Some(refusal), _) => Err(format!("it refused: {refusal}")),
        (_, Some("content_filter")) => Err("it refused: a content filter stopped the reply".into()),
        (_, Some("length")) => Err(CUT_OFF.into()),
        _ => content.filter(|content| !content.is_empty()).ok_or_else(|| no_text(body)),
    }
}

fn anthropic_answer(body: &Json) -> Result<String, String> {
    match string(body, "stop_reason") {
        Some("refusal") => Err("it refused to answer".into()),
        Some("max_tokens") => Err(CUT_OFF.into()),
        Some("model_context_window_exceeded") => {
            Err("its reply was cut off by the context window; lower `max_document_bytes`".into())
        }
        None | Some("end_turn" | "stop_sequence") => {
            body.get("content").map(text_blocks).filter(|text| !text.is_empty()).ok_or_else(|| no_text(body))
        }
        Some(other) => Err(format!("it stopped early: {other}")),
    }
}
