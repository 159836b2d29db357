//! Reads a stored artifact back: checks its hash, and recovers its options.

use fieldwright_core::json::to_canonical;
use fieldwright_core::{Error, ErrorKind, Json, Limits, Options, Policy, Segment, artifact, hash};

use crate::comparison::without;

/// An artifact as it was stored.
#[derive(Clone, Debug)]
pub struct Stored(Json);

fn unreadable(why: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Artifact, format!("not an artifact: {why}"))
}

impl std::str::FromStr for Stored {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let json: Json = text.parse().map_err(unreadable)?;
        let (Some(Json::Number(format)), Some(Json::String(_))) = (json.get("format"), json.get("hash"))
        else {
            return Err(unreadable("it lacks `format` or `hash`"));
        };
        if *format != artifact::FORMAT.to_string() {
            let message =
                format!("the artifact has format {format}; this version reads format {}", artifact::FORMAT);
            return Err(Error::new(ErrorKind::Artifact, message));
        }
        Ok(Self(json))
    }
}

impl Stored {
    /// All that it holds.
    pub fn json(&self) -> &Json {
        &self.0
    }

    /// The member at a path of keys.
    pub fn at(&self, path: &[&str]) -> Option<&Json> {
        path.iter().try_fold(&self.0, |json, key| json.get(key))
    }

    /// The text at a path of keys.
    pub fn text(&self, path: &[&str]) -> Option<&str> {
        self.at(path)?.as_str()
    }

    /// Whether its content still gives its hash.
    pub fn is_intact(&self) -> bool {
        Some(
            hash::sha256(to_canonical(&without(&self.0, &["source", "repeats", "hash"])).as_bytes()).as_str(),
        ) == self.text(&["hash"])
    }

    /// The options that it was made with.
    pub fn options(&self) -> Result<Options, Error> {
        let mut options = Options::default();
        options.source = self.text(&["source"]).map(str::to_owned);
        options.segment = self.at(&["segment"]).map(Segment::from_json).transpose().map_err(unreadable)?;
        options.locale = self.option(&["locale"])?;
        options.now = self.option(&["now"])?;
        options.timezone = self.option(&["timezone"])?;
        options.known = self.at(&["options", "known"]).map_or(&[][..], Json::members).to_vec();
        options.missing_as_null = self.option(&["missing_as_null"])?.unwrap_or(false);
        options.budget.max_usd = self.option(&["budget", "max_usd"])?;
        options.budget.max_ms = self.option(&["budget", "max_ms"])?;
        options.budget.max_model_calls = self.option(&["budget", "max_model_calls"])?;
        options.budget.max_capability_calls = self.option(&["budget", "max_capability_calls"])?;
        Ok(options)
    }

    /// The policy that it was made with.
    pub fn policy(&self) -> Result<Policy, Error> {
        let mut policy = Policy::default();
        policy.allow_local_inference = self.option(&["allow_local"])?.unwrap_or(true);
        policy.allow_remote_inference = self.option(&["allow_remote"])?.unwrap_or(false);
        let hundredths =
            |key| Ok::<_, Error>(self.option::<f32>(&[key])?.map(|share| (share * 100.0).round() as u8));
        (policy.min_confidence, policy.ask_below) = (hundredths("min_confidence")?, hundredths("ask_below")?);
        Ok(policy)
    }

    /// The limits that it was made with.
    pub fn limits(&self) -> Result<Limits, Error> {
        let mut limits = Limits::default();
        limits.input_bytes = self.option(&["limits", "input_bytes"])?.unwrap_or(limits.input_bytes);
        limits.unpacked_bytes = self.option(&["limits", "unpacked_bytes"])?.unwrap_or(limits.unpacked_bytes);
        limits.nesting = self.option(&["limits", "nesting"])?.unwrap_or(limits.nesting);
        limits.pages = self.option(&["limits", "pages"])?.unwrap_or(limits.pages);
        limits.fields = self.option(&["limits", "fields"])?.unwrap_or(limits.fields);
        limits.rows = self.option(&["limits", "rows"])?.unwrap_or(limits.rows);
        Ok(limits)
    }

    fn option<T: std::str::FromStr>(&self, path: &[&str]) -> Result<Option<T>, Error> {
        let Some(json) = self.at(&[&["options"], path].concat()) else { return Ok(None) };
        let text = json.as_str().map_or_else(|| json.to_string(), str::to_owned);
        text.parse().map(Some).map_err(|_| unreadable(format_args!("option `{}` is {json}", path.join("."))))
    }
}
