//! Reads a stored artifact back: checks its hash, recovers its options, and compares it with a new run.

use fieldwright_core::json::to_canonical;
use fieldwright_core::{Artifact, Error, ErrorKind, Json, Limits, Options, Policy, artifact, hash};

/// A report lists no more differences than this.
const MOST_DIFFERENCES: usize = 50;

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
        Some(hash::sha256(to_canonical(&without(&self.0, &["source", "hash"])).as_bytes()).as_str())
            == self.text(&["hash"])
    }

    /// The options that it was made with.
    pub fn options(&self) -> Result<Options, Error> {
        let mut options = Options::default();
        options.source = self.text(&["source"]).map(str::to_owned);
        options.locale = self.option(&["locale"])?;
        options.now = self.option(&["now"])?;
        options.timezone = self.option(&["timezone"])?;
        options.known = self.at(&["options", "known"]).map_or(&[][..], Json::members).to_vec();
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
        policy.min_confidence =
            self.option::<f32>(&["min_confidence"])?.map(|share| (share * 100.0).round() as u8);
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
        Ok(limits)
    }

    /// Where a new run differs, each as `path: was …, now …`. A changed version is no difference in
    /// itself, and is named after those that it may explain.
    pub fn differences(&self, rerun: &Artifact) -> Result<Vec<String>, Error> {
        let rerun: Json = rerun.to_json().parse()?;
        let [was, now] = [&self.0, &rerun].map(|side| without(side, &["source", "hash", "engine", "plan"]));
        let mut found = Vec::new();
        compare("", Some(&was), Some(&now), &mut found);
        let is_same_engine =
            self.0.get("engine").map(|it| to_canonical(it)) == rerun.get("engine").map(|it| to_canonical(it));
        // The plan's hash covers the capabilities' versions.
        if is_same_engine {
            compare("plan", self.0.get("plan"), rerun.get("plan"), &mut found);
        } else if !found.is_empty() {
            let mut versions = Vec::new();
            compare("engine", self.0.get("engine"), rerun.get("engine"), &mut versions);
            found.extend(versions.iter().map(|change| format!("the version changed: {change}")));
        }
        Ok(found)
    }

    fn option<T: std::str::FromStr>(&self, path: &[&str]) -> Result<Option<T>, Error> {
        let Some(json) = self.at(&[&["options"], path].concat()) else { return Ok(None) };
        let text = json.as_str().map_or_else(|| json.to_string(), str::to_owned);
        text.parse().map(Some).map_err(|_| unreadable(format_args!("option `{}` is {json}", path.join("."))))
    }
}

fn without(artifact: &Json, keys: &[&str]) -> Json {
    let kept = artifact.members().iter().filter(|(key, _)| !keys.contains(&key.as_str()));
    Json::Object(kept.cloned().collect())
}

fn compare(path: &str, was: Option<&Json>, now: Option<&Json>, found: &mut Vec<String>) {
    match (was, now) {
        _ if was == now || found.len() >= MOST_DIFFERENCES => {}
        (Some(Json::Object(was)), Some(Json::Object(now))) => {
            let mut sides = std::collections::BTreeMap::<&str, [Option<&Json>; 2]>::new();
            for (side, members) in [was, now].into_iter().enumerate() {
                members.iter().for_each(|(key, value)| sides.entry(key).or_default()[side] = Some(value));
            }
            for (key, [was, now]) in sides {
                compare(format!("{path}.{key}").trim_start_matches('.'), was, now, found);
            }
        }
        (Some(Json::Array(was)), Some(Json::Array(now))) => {
            for index in 0..was.len().max(now.len()) {
                compare(&format!("{path}[{index}]"), was.get(index), now.get(index), found);
            }
        }
        _ => {
            let [was, now] = [was, now].map(|side| side.map_or("absent".to_owned(), Json::to_string));
            found.push(format!("{path}: was {was}, now {now}"));
        }
    }
}
