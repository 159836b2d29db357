//! A model's settings: from a models file, into an artifact, and back for a replay.

use std::sync::Arc;

use fieldwright_core::{Capability, Error, ErrorKind, Json, Tier, json, words};
use rust_decimal::Decimal;

use crate::recorded::Recorded;
use crate::{Model, Provider, Stub};

#[rustfmt::skip]
const KEYS: [&str; 15] = [
    "name", "api", "url", "model", "where", "key_env", "usd_per_million_in", "usd_per_million_out",
    "max_tokens", "max_document_bytes", "timeout_seconds", "retries", "answers",
    "headers_env", "max_tokens_parameter",
];
/// The keys about the provider that an artifact records.
const DETAILS: [&str; 2] = ["api", "model"];

fn broken(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Usage, message)
}

impl Model {
    /// The models of a models file, in its order.
    #[doc(hidden)]
    pub fn from_list(list: &Json) -> Result<Vec<Self>, Error> {
        let Json::Array(entries) = list else {
            return Err(broken("write a list of models, such as `- {name: small, api: stub, answers: {}}`"));
        };
        let model = |(index, entry): (usize, &Json)| {
            let name = text(entry, "name").ok().flatten();
            let name = name.map_or_else(|| (index + 1).to_string(), |name| format!("`{name}`"));
            let made = provider(entry).and_then(|provider| Self::from_settings(entry, provider));
            let made = made.and_then(|model| model.check_place().map(|()| model));
            made.map_err(|error| broken(format!("model {name}: {error}")))
        };
        entries.iter().enumerate().map(model).collect()
    }

    /// The model that an artifact's `settings` describe, which repeats its `calls`.
    #[doc(hidden)]
    pub fn recorded(settings: &Json, calls: &[Json]) -> Result<Self, Error> {
        let own = calls.iter().filter(|call| call.get("model") == settings.get("name"));
        Self::from_settings(settings, Arc::new(Recorded(own.cloned().collect())))
    }

    /// What an artifact records about the model.
    #[doc(hidden)]
    pub fn settings(&self) -> Json {
        let place = if self.spec().tier == Tier::LocalInference { "local" } else { "remote" };
        let price = |usd: Decimal| Json::String(usd.normalize().to_string());
        let members = [
            ("name", Json::String(self.spec().id.clone())),
            ("where", Json::String(place.into())),
            ("usd_per_million_in", price(self.prices.0)),
            ("usd_per_million_out", price(self.prices.1)),
            ("max_tokens", Json::Number(self.max_tokens.to_string())),
            ("max_document_bytes", Json::Number(self.max_document_bytes.to_string())),
        ];
        let members = members.into_iter().map(|(key, value)| (key.to_owned(), value));
        Json::Object(members.chain(self.details.iter().cloned()).collect())
    }

    fn from_settings(entry: &Json, provider: Arc<dyn Provider>) -> Result<Self, Error> {
        let name = text(entry, "name")?.ok_or_else(|| broken("it needs a `name`"))?;
        let tier = match text(entry, "where")? {
            Some("local") => Tier::LocalInference,
            Some("remote") => Tier::RemoteInference,
            _ => return Err(broken("it needs `where: local` or `where: remote`")),
        };
        let price = |key| Ok::<_, Error>(amount(entry, key)?.unwrap_or_default());
        let mut model = Self::new(name.to_owned(), tier, provider)
            .with_prices(price("usd_per_million_in")?, price("usd_per_million_out")?);
        model.max_tokens = count(entry, "max_tokens", 1)?.unwrap_or(model.max_tokens);
        model.max_document_bytes =
            count(entry, "max_document_bytes", 1)?.map_or(model.max_document_bytes, |bytes| bytes as usize);
        model.details =
            DETAILS.iter().filter_map(|key| Some((key.to_string(), entry.get(key)?.clone()))).collect();
        Ok(model)
    }
}

fn provider(entry: &Json) -> Result<Arc<dyn Provider>, Error> {
    if let Some((key, _)) = entry.members().iter().find(|(key, _)| !KEYS.contains(&key.as_str())) {
        return Err(broken(match words::nearest(key, KEYS) {
            Some(meant) => format!("unknown key `{key}`; did you mean `{meant}`?"),
            None => format!("unknown key `{key}`; there are {}", KEYS.join(", ")),
        }));
    }
    match text(entry, "api")? {
        Some("stub") => Ok(Arc::new(Stub::new(entry.get("answers").cloned().unwrap_or_default()))),
        Some(api @ ("openai" | "anthropic")) => http(entry, api),
        Some(other) => Err(broken(format!("unknown api `{other}`; there are openai, anthropic and stub"))),
        None => Err(broken("it needs an `api`")),
    }
}

#[cfg(feature = "http")]
fn http(entry: &Json, api: &str) -> Result<Arc<dyn Provider>, Error> {
    let model = text(entry, "model")?.ok_or_else(|| broken("it needs a `model`"))?;
    let (maker_url, maker_key) = match api {
        "openai" => ("https://api.openai.com/v1", "OPENAI_API_KEY"),
        _ => ("https://api.anthropic.com", "ANTHROPIC_API_KEY"),
    };
    let url = text(entry, "url")?;
    let connect = if api == "openai" { crate::Http::openai } else { crate::Http::anthropic };
    let mut http = connect(url.unwrap_or(maker_url), model)?;
    let is_name =
        |name: &str| !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
    // The maker's key goes to no other address unless the file says so.
    if let Some(variable) = text(entry, "key_env")?.or(url.is_none().then_some(maker_key)) {
        if !is_name(variable) {
            return Err(broken("`key_env` names an environment variable; it does not hold the key"));
        }
        http = http.with_key_env(variable);
    }
    if let Some(headers) = entry.get("headers_env") {
        let unfit = || {
            broken("`headers_env` gives each header an environment variable, as in `{api-key: AZURE_KEY}`")
        };
        let Json::Object(headers) = headers else { return Err(unfit()) };
        for (header, variable) in headers {
            let variable = variable.as_str().filter(|it| is_name(it) && is_name(&header.replace('-', "_")));
            http = http.with_header_env(header, variable.ok_or_else(unfit)?);
        }
    }
    match text(entry, "max_tokens_parameter")? {
        Some(name) if is_name(name) => http = http.with_max_tokens_parameter(name),
        Some(_) => return Err(broken("`max_tokens_parameter` is a name, such as `max_completion_tokens`")),
        None => {}
    }
    if let Some(seconds) = amount(entry, "timeout_seconds")? {
        let millis = u64::try_from(seconds.saturating_mul(1000.into())).ok().filter(|millis| *millis > 0);
        http = http.with_timeout(std::time::Duration::from_millis(
            millis.ok_or_else(|| broken("`timeout_seconds` must be above 0"))?,
        ));
    }
    Ok(Arc::new(count(entry, "retries", 0)?.into_iter().fold(http, crate::Http::with_retries)))
}

#[cfg(not(feature = "http"))]
fn http(_: &Json, api: &str) -> Result<Arc<dyn Provider>, Error> {
    Err(broken(format!("api `{api}` needs the cargo feature `http`")))
}

fn count(entry: &Json, key: &str, least: u32) -> Result<Option<u32>, Error> {
    let whole =
        |count: Decimal| u32::try_from(count).ok().filter(|whole| count.is_integer() && *whole >= least);
    let counted =
        |count| whole(count).ok_or_else(|| broken(format!("`{key}` must be a count of {least} or more")));
    amount(entry, key)?.map(counted).transpose()
}

fn text<'a>(entry: &'a Json, key: &str) -> Result<Option<&'a str>, Error> {
    entry
        .get(key)
        .map(|value| value.as_str().ok_or_else(|| broken(format!("`{key}` must be text"))))
        .transpose()
}

fn amount(entry: &Json, key: &str) -> Result<Option<Decimal>, Error> {
    let Some(value) = entry.get(key) else { return Ok(None) };
    match value.as_decimal().or_else(|| json::exact_decimal(value.as_str()?)) {
        Some(amount) if !amount.is_sign_negative() => Ok(Some(amount)),
        _ => Err(broken(format!("`{key}` must be a number of 0 or more, not {value}"))),
    }
}
