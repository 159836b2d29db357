//! Documents with their right values: a `truth.jsonl`, with the defaults of the `suite.json` beside it.

mod artifacts;
pub(crate) mod matching;

use std::path::{Path, PathBuf};

use crate::batch::Sources;
use crate::{Contract, Error, ErrorKind, Json, Limits, Options, Segment, Value, input};

/// A case needs one of these. With its key misspelt, it would pass whatever is extracted.
const EXPECTATIONS: [&str; 5] = ["fields", "status", "asks", "violations", "fixed"];

/// Documents with the values that they should give.
#[derive(Clone, Debug)]
pub struct Truth {
    cases: Vec<Case>,
}

/// One labelled document.
#[derive(Clone, Debug)]
pub struct Case {
    /// Its file and line, for messages.
    place: String,
    /// What its paths start from.
    folder: PathBuf,
    /// Its line's keys, then the suite's, so that the line's are found first.
    keys: Json,
    own_keys: usize,
    is_of_artifact: bool,
}

/// Where a case's contract comes from.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ContractSource {
    Named(PathBuf),
    Schema(String),
}

impl Truth {
    /// Reads a file of JSON Lines, or the `truth.jsonl` in a folder.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = if path.is_dir() { path.join("truth.jsonl") } else { path.to_owned() };
        let folder = file.parent().unwrap_or(Path::new(""));
        let settings = folder.join("suite.json");
        let defaults = match settings.exists() {
            true => read_text(&settings)?.parse().map_err(|why| broken(settings.display(), why))?,
            false => Json::Null,
        };
        Self::read(&read_text(&file)?, &file.to_string_lossy(), folder, &defaults)
    }

    /// Reads JSON Lines. Their paths start from the working folder.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::read(text, "truth", Path::new(""), &Json::Null)
    }

    /// Its documents, in order.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    fn read(text: &str, name: &str, folder: &Path, defaults: &Json) -> Result<Self, Error> {
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        // One artifact by itself, or an array of them, is written over many lines.
        let whole = match text.parse() {
            Ok(Json::Array(all)) => Some(all),
            other => other.ok().map(|one| vec![one]),
        };
        let entries = match whole.filter(|all| !all.is_empty() && all.iter().all(artifacts::is_artifact)) {
            Some(all) => Vec::from_iter((1..).zip(all.into_iter().map(Ok))),
            None => Vec::from_iter(lines.map(|(number, line)| (number, line.parse::<Json>()))),
        };
        let case = |(number, parsed): (usize, Result<Json, _>)| {
            let place = format!("{name}:{number}");
            let own = parsed.map_err(|why| broken(&place, why))?;
            if artifacts::is_artifact(&own) {
                return Ok(artifacts::to_case(&own).map(|keys| Case::of_artifact(keys, place, folder)));
            }
            let (keys, own_keys) =
                (Json::Object([own.members(), defaults.members()].concat()), own.members().len());
            let case = Case { place, folder: folder.to_owned(), keys, own_keys, is_of_artifact: false };
            if case.text("doc").or(case.text("text")).is_none() {
                return Err(case.fault("a case needs `doc` or `text`"));
            }
            if EXPECTATIONS.iter().all(|key| case.get(key).is_none()) {
                return Err(case.fault("a case needs `fields`, `status`, `asks` or `violations`"));
            }
            Ok(Some(case))
        };
        Ok(Self {
            cases: entries.into_iter().filter_map(|line| case(line).transpose()).collect::<Result<_, _>>()?,
        })
    }
}

impl Case {
    /// Its `id`, else its `doc`, else its file and line.
    pub fn name(&self) -> &str {
        self.text("id").or(self.text("doc")).unwrap_or(&self.place)
    }

    /// Each labelled field's path with its right value, but for those that `skip` lists. `null` says
    /// that the document has no such value.
    pub fn labels(&self) -> impl Iterator<Item = (&str, &Json)> {
        let skipped = self.get("skip").map_or(&[][..], Json::items);
        let labels = self.get("fields").map_or(&[][..], Json::members).iter();
        let kept = labels.filter(|(path, _)| !skipped.iter().any(|name| name.as_str() == Some(path)));
        kept.map(|(path, label)| (path.as_str(), label))
    }

    /// Whether a value, or the lack of one, is what a label of this case asks for.
    pub fn accepts(&self, label: &Json, value: Option<&Value>) -> bool {
        matching::matches(label, value, self.is_loose())
    }

    /// Its document. Of a file past the size limit it reads only enough for an extractor to refuse it.
    pub fn bytes(&self, limits: &Limits) -> Result<Vec<u8>, Error> {
        let Some(file) = self.file() else { return Ok(self.text("text").unwrap_or_default().into()) };
        Ok(Sources::default().find(&file.to_string_lossy(), None, limits).bytes(limits)?.into_owned())
    }

    /// `defaults` with the document's name and segment, and with the case's locale, time zone, `now` and known values.
    pub fn options(&self, defaults: &Options) -> Result<Options, Error> {
        type Setter = fn(Options, &str) -> Result<Options, Error>;
        let known = self.get("known").map(Json::to_string);
        // The zone comes before `now`, which may be wall-clock time in it.
        let given: [(&str, Option<&str>, Setter); 4] = [
            ("locale", self.text("locale"), Options::with_locale),
            ("timezone", self.text("timezone"), Options::with_timezone),
            ("now", self.text("now"), Options::with_now),
            ("known", known.as_deref(), Options::with_known),
        ];
        let mut options = defaults.clone();
        options.segment =
            self.get("segment").map(Segment::from_json).transpose().map_err(|why| self.fault(why))?;
        for (key, text, set) in given {
            if let Some(text) = text {
                options = set(options, text).map_err(|why| self.fault(format_args!("`{key}`: {why}")))?;
            }
        }
        Ok(options.with_source(match self.file() {
            Some(file) => file.to_string_lossy().into_owned(),
            None => format!("text.{}", self.text("ext").unwrap_or("txt")),
        }))
    }

    /// Its document's path starts from where the run was made, which is here or else beside its results.
    fn of_artifact(keys: Json, place: String, folder: &Path) -> Self {
        let is_here = keys.get("doc").and_then(Json::as_str).is_some_and(|doc| Path::new(doc).exists());
        let folder = if is_here { PathBuf::new() } else { folder.to_owned() };
        Self { place, folder, own_keys: keys.members().len(), keys, is_of_artifact: true }
    }

    pub(crate) fn is_of_artifact(&self) -> bool {
        self.is_of_artifact
    }

    /// Its file and line.
    pub(crate) fn place(&self) -> &str {
        &self.place
    }

    /// A key of its line, or else of the suite.
    pub(crate) fn get(&self, key: &str) -> Option<&Json> {
        self.keys.get(key)
    }

    pub(crate) fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    pub(crate) fn is_loose(&self) -> bool {
        self.text("match") == Some("loose")
    }

    /// An error that names the case's line.
    pub(crate) fn fault(&self, why: impl std::fmt::Display) -> Error {
        broken(&self.place, why)
    }

    /// The line's own contract, else none if the caller has one, else the suite's, else `schema.json`.
    pub(crate) fn contract(&self, caller_has_one: bool) -> Option<ContractSource> {
        let keys = self.keys.members();
        let keys = if caller_has_one { &keys[..self.own_keys] } else { keys };
        let get = |wanted: &str| keys.iter().find(|(key, _)| key == wanted).map(|(_, value)| value);
        match (get("schema"), get("contract").and_then(Json::as_str)) {
            (Some(schema), _) => Some(ContractSource::Schema(schema.to_string())),
            (None, Some(name)) if self.folder.join(name).is_file() => {
                Some(ContractSource::Named(self.folder.join(name)))
            }
            (None, Some(name)) => Some(ContractSource::Named(name.into())),
            (None, None) => (!caller_has_one).then(|| ContractSource::Named(self.folder.join("schema.json"))),
        }
    }

    /// Its document's path; none if the line holds the text.
    #[doc(hidden)]
    pub fn file(&self) -> Option<PathBuf> {
        self.text("doc").map(|doc| self.folder.join(doc))
    }
}

impl ContractSource {
    pub(crate) fn load(&self, limits: Limits) -> Result<Contract, Error> {
        match self {
            Self::Named(name) => Contract::named(name, limits),
            Self::Schema(schema) => Contract::parse(schema),
        }
    }
}

fn broken(place: impl std::fmt::Display, why: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Usage, format!("{place}: {why}"))
}

fn read_text(file: &Path) -> Result<String, Error> {
    let text =
        std::fs::read_to_string(file).map_err(|why| broken(file.display(), input::cannot_read(&why)))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
