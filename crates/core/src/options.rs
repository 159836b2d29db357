//! What the caller supplies beside the contract and the document.

use rust_decimal::Decimal;

use crate::{CostHint, Error, ErrorKind, Json, Segment, Tier};

/// Settings that can differ from call to call.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Settles day and month order, decimal marks and `$`. Overrides the contract's.
    pub locale: Option<Locale>,
    /// The moment that relative values start from.
    pub now: Option<jiff::Timestamp>,
    /// An IANA time zone name; UTC if absent.
    pub timezone: Option<String>,
    /// Values that the caller has already, by field name or path. They are final.
    pub known: Vec<(String, Json)>,
    /// The document's file name: the artifact's `source`, and a hint at the format.
    pub source: Option<String>,
    /// What this document may cost.
    pub budget: Budget,
    /// Whether a required, nullable field that is not found is `null` in `data`, and no gap.
    pub missing_as_null: bool,
    /// The one document of the file that is to be read.
    #[doc(hidden)]
    pub segment: Option<Segment>,
    /// What is left of a batch's dollars. No artifact records it, so one that it cuts short is void.
    #[doc(hidden)]
    pub allowance: Option<Decimal>,
    /// Leaves the outcomes of resolved items and members out, for a caller that looks only for faults.
    #[doc(hidden)]
    pub skips_resolved_parts: bool,
}

impl Options {
    /// Sets the locale from a tag such as `en-GB`.
    pub fn with_locale(mut self, tag: &str) -> Result<Self, Error> {
        self.locale = Some(tag.parse()?);
        Ok(self)
    }

    /// Sets the time zone by its IANA name.
    pub fn with_timezone(mut self, name: &str) -> Result<Self, Error> {
        zone_named(name)?;
        self.timezone = Some(name.to_owned());
        Ok(self)
    }

    /// Sets `now` from ISO 8601 text. Without an offset it is wall-clock time in the zone set so far.
    pub fn with_now(mut self, text: &str) -> Result<Self, Error> {
        let zone = self.zone()?;
        let on_the_wall = || text.parse::<jiff::civil::DateTime>().and_then(|time| zone.to_timestamp(time));
        let now = text.parse().or_else(|_| on_the_wall()).map_err(|cause| {
            let message = format!("`{text}` is not a moment; write it as `2026-03-02T09:30:00`");
            Error::new(ErrorKind::Usage, message).caused_by(cause)
        })?;
        self.now = Some(now);
        Ok(self)
    }

    /// Adds known values from the text of a JSON object.
    pub fn with_known(mut self, json: &str) -> Result<Self, Error> {
        let fault = match json.parse() {
            Ok(Json::Object(members)) => {
                self.known.extend(members);
                return Ok(self);
            }
            Ok(_) => String::new(),
            Err(error) => format!(" ({error})"),
        };
        let message = format!("known values must be a JSON object, such as {{\"currency\": \"EUR\"}}{fault}");
        Err(Error::new(ErrorKind::Usage, message))
    }

    /// Sets the document's file name.
    pub fn with_source(mut self, name: impl Into<String>) -> Self {
        self.source = Some(name.into());
        self
    }

    /// The time zone that `timezone` names.
    #[doc(hidden)]
    pub fn zone(&self) -> Result<jiff::tz::TimeZone, Error> {
        self.timezone.as_deref().map_or(Ok(jiff::tz::TimeZone::UTC), zone_named)
    }
}

fn zone_named(name: &str) -> Result<jiff::tz::TimeZone, Error> {
    jiff::tz::TimeZoneDatabase::bundled().get(name).map_err(|cause| {
        let message = format!("`{name}` is not a time zone; use an IANA name, such as `Europe/Berlin`");
        Error::new(ErrorKind::Usage, message).caused_by(cause)
    })
}

/// A language, and perhaps a region.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Locale {
    /// ISO 639, in lower case.
    pub language: String,
    /// ISO 3166, in upper case.
    pub region: Option<String>,
}

impl std::str::FromStr for Locale {
    type Err = Error;

    /// Takes `de`, `en-GB`, `pt_BR.UTF-8` or `zh-Hans-CN`.
    fn from_str(tag: &str) -> Result<Self, Error> {
        let letters = |part: &str| part.bytes().all(|byte| byte.is_ascii_alphabetic());
        let mut parts = tag.trim().split(['.', '@']).next().unwrap_or_default().split(['-', '_']);
        let language = parts.next().filter(|part| (2..=3).contains(&part.len()) && letters(part));
        let Some(language) = language else {
            let message = format!("`{tag}` is not a locale; write a language and a region, such as `en-GB`");
            return Err(Error::new(ErrorKind::Usage, message));
        };
        let region = parts.find(|part| part.len() == 2 && letters(part)).map(str::to_ascii_uppercase);
        // ISO 3166 reserves UK for the country that it calls GB.
        let region = region.map(|region| if region == "UK" { "GB".into() } else { region });
        Ok(Self { language: language.to_ascii_lowercase(), region })
    }
}

impl std::fmt::Display for Locale {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.language)?;
        self.region.iter().try_for_each(|region| write!(out, "-{region}"))
    }
}

/// The most that one document may cost. An absent bound is no bound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// US dollars.
    pub max_usd: Option<Decimal>,
    /// Milliseconds, as the capabilities' hints estimate them.
    pub max_ms: Option<u64>,
    /// Calls to models.
    pub max_model_calls: Option<u32>,
    /// Calls to capabilities of any tier.
    pub max_capability_calls: Option<u32>,
}

impl Budget {
    /// The bound that `usage` is past, in words.
    #[doc(hidden)]
    pub fn exceeded_by(&self, usage: &Usage) -> Option<String> {
        let past = |bound: Option<u32>, used| bound.filter(|bound| used > *bound);
        let dollars = self.max_usd.filter(|bound| usage.usd > *bound).map(|bound| format!("${bound}"));
        dollars
            .or_else(|| self.max_ms.filter(|bound| usage.ms > *bound).map(|bound| format!("{bound} ms")))
            .or_else(|| past(self.max_model_calls, usage.model_calls).map(|bound| calls(bound, "model")))
            .or_else(|| {
                past(self.max_capability_calls, usage.capability_calls).map(|n| calls(n, "capability"))
            })
    }
}

fn calls(count: u32, kind: &str) -> String {
    format!("{count} {kind} call{}", if count == 1 { "" } else { "s" })
}

/// What a run has used, or is expected to use, of a [`Budget`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// US dollars.
    pub usd: Decimal,
    /// Milliseconds, as the capabilities' hints estimate them.
    pub ms: u64,
    /// Model tokens.
    pub tokens: u64,
    /// Calls to models.
    pub model_calls: u32,
    /// Calls to capabilities of any tier.
    pub capability_calls: u32,
}

impl Usage {
    /// This usage and one more call.
    #[doc(hidden)]
    pub fn and_call(self, tier: Tier, cost: CostHint) -> Self {
        Self {
            usd: self.usd.saturating_add(cost.usd),
            ms: self.ms + u64::from(cost.ms),
            tokens: self.tokens + u64::from(cost.tokens),
            model_calls: self.model_calls + u32::from(tier.is_inference()),
            capability_calls: self.capability_calls + 1,
        }
    }
}

/// What the engine may do. A contract can tighten the caller's policy and never loosen it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Policy {
    /// Whether a model on this machine or network may be asked.
    pub allow_local_inference: bool,
    /// Whether a document may be sent to a remote model.
    pub allow_remote_inference: bool,
    /// The confidence, in hundredths, below which a field stays unresolved; 80 if absent.
    pub min_confidence: Option<u8>,
    /// The confidence, in hundredths, below which a model is also asked about a value that was guessed.
    pub ask_below: Option<u8>,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            allow_local_inference: true,
            allow_remote_inference: false,
            min_confidence: None,
            ask_below: None,
        }
    }
}

/// Bounds on what is read. Past one, the refusal is quick and names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The size of one input.
    pub input_bytes: u64,
    /// The size of all that one input unpacks to.
    pub unpacked_bytes: u64,
    /// How deep elements, brackets and parts may nest.
    pub nesting: u32,
    /// Pages in one document.
    pub pages: u32,
    /// Fields in one contract.
    pub fields: u32,
    /// Rows in one table, if the contract has a list or a `path`.
    pub rows: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            input_bytes: 100_000_000,
            unpacked_bytes: 500_000_000,
            nesting: 256,
            pages: 5_000,
            fields: 10_000,
            rows: 500_000,
        }
    }
}
