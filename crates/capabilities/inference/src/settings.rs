//! A model's settings: from a models file, into an artifact, and back for a replay.

use std::sync::Arc;

use fieldwright_core::{Capability, Error, ErrorKind, Json, Tier, json, words};
use rust_decimal::Decimal;

use crate::recorded::Recorded;
use crate::{Model, Provider, Stub};

const KEYS: [&str; 8] =
    ["name", "api", "model", "where", "usd_per_million_in", "usd_per_million_out", "max_tokens", "answers"];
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
        if let Some(count) = amount(entry, "max_tokens")? {
            let count = u32::try_from(count).ok().filter(|count| *count > 0);
            model.max_tokens = count.ok_or_else(|| broken("`max_tokens` must be a count above 0"))?;
        }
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
        Some(other) => Err(broken(format!("unknown api `{other}`; there is stub"))),
        None => Err(broken("it needs an `api`")),
    }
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
