//! Models behind an HTTP API. This is the only code of the library that opens a socket.

mod address;
mod api;
mod parameters;
mod route;
mod transport;

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use fieldwright_core::{Error, ErrorKind};
use ureq::Agent;
use ureq::http::Uri;

use crate::{Provider, Reply, Request};
use api::Api;
use parameters::Parameters;
use transport::{Failure, Response};

const USUAL_TIMEOUT: Duration = Duration::from_secs(120);
const LONGEST_TIMEOUT: Duration = Duration::from_secs(86_400);
const USUAL_RETRIES: u32 = 2;
const MOST_RETRIES: u32 = 10;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
/// An error quotes no more characters of the server's message than this.
const LONGEST_MESSAGE: usize = 300;
/// A shorter key is a placeholder for a server that wants none, and could be any word of an answer.
const SHORTEST_SECRET: usize = 8;

/// A provider that speaks OpenAI's or Anthropic's API.
///
/// A call has one deadline for all its attempts, reads at most a megabyte and follows no redirect.
#[derive(Debug)]
pub struct Http {
    api: Api,
    endpoint: Uri,
    model: String,
    key_env: Option<String>,
    /// Each header, with the variable that holds its value.
    headers_env: Vec<(String, String)>,
    token_limit: Option<String>,
    timeout: Duration,
    retries: u32,
    /// For remote and for local use.
    agents: [OnceLock<Result<Agent, String>>; 2],
}

fn failed(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Provider, message)
}

impl Http {
    /// A server with OpenAI's chat completions, such as llama.cpp, Ollama or vLLM. `url` is its base:
    /// `http://127.0.0.1:8080/v1`.
    pub fn openai(url: &str, model: impl Into<String>) -> Result<Self, Error> {
        Self::new(Api::OpenAi, url, model.into())
    }

    /// A server with Anthropic's messages. `url` is its base: `https://api.anthropic.com`.
    pub fn anthropic(url: &str, model: impl Into<String>) -> Result<Self, Error> {
        Self::new(Api::Anthropic, url, model.into())
    }

    /// Names the environment variable that holds the key. It is read at each call.
    #[must_use]
    pub fn with_key_env(self, variable: impl Into<String>) -> Self {
        Self { key_env: Some(variable.into()), ..self }
    }

    /// Sends a header whose value is in an environment variable, and is kept secret like the key.
    #[must_use]
    pub fn with_header_env(mut self, header: impl Into<String>, variable: impl Into<String>) -> Self {
        self.headers_env.push((header.into(), variable.into()));
        self
    }

    /// Names the parameter that limits a reply's tokens, such as `max_completion_tokens`.
    #[must_use]
    pub fn with_max_tokens_parameter(self, name: impl Into<String>) -> Self {
        Self { token_limit: Some(name.into()), ..self }
    }

    /// Sets how long one call may take, retries included. The default is two minutes.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: timeout.min(LONGEST_TIMEOUT), ..self }
    }

    /// Sets how often a call is tried again, up to 10. The default is 2.
    #[must_use]
    pub fn with_retries(self, retries: u32) -> Self {
        Self { retries: retries.min(MOST_RETRIES), ..self }
    }

    /// No message repeats the URL, which may hold a secret.
    fn new(api: Api, url: &str, model: String) -> Result<Self, Error> {
        let broken = |message| Error::new(ErrorKind::Usage, message);
        let is_http = |uri: &Uri| {
            matches!(uri.scheme_str(), Some("http" | "https"))
                && uri.host().is_some_and(|host| !host.is_empty())
        };
        let endpoint = api.endpoint(url).parse().ok().filter(is_http);
        let endpoint = endpoint.ok_or_else(|| {
            broken("`url` must be an http or https address, such as http://127.0.0.1:8080/v1")
        })?;
        if endpoint.authority().is_some_and(|authority| authority.as_str().contains('@')) {
            return Err(broken(
                "`url` cannot hold a user or a password; name the key's variable in `key_env`",
            ));
        }
        Ok(Self {
            api,
            endpoint,
            model,
            key_env: None,
            headers_env: Vec::new(),
            token_limit: None,
            timeout: USUAL_TIMEOUT,
            retries: USUAL_RETRIES,
            agents: Default::default(),
        })
    }

    fn host(&self) -> &str {
        self.endpoint.host().unwrap_or_default()
    }

    /// The secret in a variable. `setting` is what named the variable.
    fn secret(&self, variable: &str, setting: &str) -> Result<String, Error> {
        if self.endpoint.scheme_str() == Some("http") && !address::may_be_private(self.host()) {
            return Err(failed("a key is not sent over plain http to a public address; use https"));
        }
        // What looks unlike a variable's name may be the key itself, put there by mistake.
        let shown =
            if variable.contains(char::is_lowercase) { &format!("that `{setting}` names") } else { variable };
        match std::env::var(variable).ok().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty()) {
            Some(key) if key.bytes().all(|byte| byte.is_ascii_graphic() || byte == b' ') => Ok(key),
            Some(_) => Err(failed(format!("the variable {shown} has characters that a header cannot hold"))),
            None => Err(failed(format!("the environment variable {shown} is not set"))),
        }
    }

    fn attempts(&self, request: &Request, headers: &[(&str, String)]) -> Result<Reply, String> {
        let deadline = Instant::now() + self.timeout;
        let agent = self.agents[usize::from(request.is_local)]
            .get_or_init(|| transport::agent(request.is_local, &self.endpoint))
            .as_ref()?;
        // The server may have done the work, so the budget must assume that it did.
        let lost = |why: String| Ok(Reply::failed(why, request.most_tokens_in(), request.max_tokens));
        let token_limit = self.token_limit.as_deref().unwrap_or(self.api.token_limit(self.host()));
        let (mut retries, mut parameters) = (0, Parameters::new(self.api, token_limit, request.is_local));
        loop {
            let body = self.api.body(&self.model, request, &parameters).to_string();
            let left = deadline.saturating_duration_since(Instant::now());
            let (why, pause) = match transport::post(agent, &self.endpoint, headers, &body, left) {
                Ok(Response { status: 200..300, body: Some(body), .. }) => {
                    return Ok(self.api.reply(&body, request));
                }
                Ok(Response { status: 200..300, .. }) => return lost("its reply is not JSON".into()),
                Ok(Response { status: 400 | 422, body: Some(body), .. }) if parameters.avoid(&body) => {
                    continue;
                }
                Ok(response) if matches!(response.status, 408 | 429 | 500..) => {
                    (status_error(&response), response.retry_after)
                }
                Ok(response) => return Err(status_error(&response)),
                Err(Failure::NotSent(why)) => (why, None),
                Err(Failure::TimedOut) => {
                    return lost(format!("it timed out after {} s", self.timeout.as_secs_f32()));
                }
                Err(Failure::Lost(why)) => return lost(why),
            };
            let wait = pause.unwrap_or(FIRST_PAUSE * (1 << retries));
            if retries == self.retries {
                return Err(why);
            }
            if wait >= deadline.saturating_duration_since(Instant::now()) {
                return Err(format!("{why}; the wait before another attempt would pass the timeout"));
            }
            std::thread::sleep(wait);
            retries += 1;
        }
    }
}

fn status_error(response: &Response) -> String {
    let status = response.status;
    match (status, response.body.as_ref().and_then(api::error_message)) {
        (300..=399, _) => {
            format!("HTTP {status}: redirects are not followed; put the final address in `url`")
        }
        // These messages quote part of the key.
        (401 | 403, _) => format!("HTTP {status}: the key is missing or not accepted; see `key_env`"),
        (_, Some(message)) => format!("HTTP {status}: {message}"),
        (_, None) => format!("HTTP {status}"),
    }
}

impl Provider for Http {
    fn complete(&self, request: &Request) -> Result<Reply, Error> {
        let key = self.key_env.as_ref().map(|variable| self.secret(variable, "key_env")).transpose()?;
        let (mut headers, mut secrets) = (self.api.headers(key.as_deref()), Vec::from_iter(key));
        for (name, variable) in &self.headers_env {
            let value = self.secret(variable, "headers_env")?;
            // Of `Bearer abc`, a server may quote the token alone.
            secrets.extend(value.rsplit(' ').next().map(str::to_owned));
            headers.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
            headers.push((name, value));
        }
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        let hide = |text: &str, shortest: usize| {
            let secrets = secrets.iter().filter(|secret| secret.len() >= shortest);
            secrets.fold(text.to_owned(), |text, secret| text.replace(secret, "[key]"))
        };
        let remark = |why: &str| hide(why, 2).chars().take(LONGEST_MESSAGE).collect::<String>();
        let reply = self.attempts(request, &headers).map_err(|why| failed(remark(&why)))?;
        Ok(Reply {
            text: hide(&reply.text, SHORTEST_SECRET),
            failure: reply.failure.as_deref().map(remark),
            ..reply
        })
    }

    fn check_local(&self) -> Result<(), Error> {
        if address::may_be_private(self.host()) {
            return Ok(());
        }
        let message = format!(
            "it is marked `local`, but {} is not a loopback or private address; give such an address, or mark it `remote`",
            self.host()
        );
        Err(Error::new(ErrorKind::Usage, message))
    }
}
