//! Checking a stored artifact, and making it again.

use fieldwright_core::{Artifact, Document, Error, ErrorKind, Json, Limits, Segment};
use fieldwright_runtime::comparison;
use fieldwright_runtime::replay::Stored;

use crate::models::Model;
use crate::ocr::Recorded;
use crate::{Builder, Contract, ReadOptions, Router};

/// An artifact read back from its JSON, in any spacing and order of keys.
///
/// ```
/// use fieldwright::{Contract, Extractor, Replay};
///
/// let contract = Contract::parse("fields: {total: decimal}")?;
/// let stored = Extractor::new(contract.clone())?.extract(b"Total: 12.50").to_json();
///
/// let replay = Replay::parse(&stored)?;
/// assert!(replay.is_intact());
/// assert!(replay.rerun(contract, b"Total: 12.50")?.differences.is_empty());
/// # Ok::<(), fieldwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay(Stored);

/// How a new run compares with a stored artifact.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rerun {
    /// What the new run gave.
    pub artifact: Artifact,
    /// Each difference, for people: `data.total: was 12.50, now 13.50`.
    pub differences: Vec<String>,
    /// Each version of the engine or a capability that has changed, which is no difference in itself.
    pub version_changes: Vec<String>,
}

impl Rerun {
    /// The differences, then the changes of version that may explain them. Empty if nothing differs.
    pub fn report(&self) -> Vec<String> {
        let changes = self.version_changes.iter().filter(|_| !self.differences.is_empty());
        let changes = changes.map(|change| format!("the version changed: {change}"));
        self.differences.iter().cloned().chain(changes).collect()
    }
}

impl Replay {
    /// Reads an artifact's JSON.
    pub fn parse(json: &str) -> Result<Self, Error> {
        json.parse().map(Self)
    }

    /// Whether its content still gives its hash.
    pub fn is_intact(&self) -> bool {
        self.0.is_intact()
    }

    /// All that it holds, with each number's digits.
    pub fn json(&self) -> &Json {
        self.0.json()
    }

    /// Its `data` as the caller's own type, as [`Artifact::parse`] gives it.
    pub fn data<T: serde::de::DeserializeOwned>(&self) -> Result<T, Error> {
        let unfit = |why| Error::new(ErrorKind::Artifact, format!("the data does not fit the type: {why}"));
        self.0.at(&["data"]).unwrap_or(&Json::Null).deserialize().map_err(unfit)
    }

    /// The name of its document.
    pub fn source(&self) -> Option<&str> {
        self.0.text(&["source"])
    }

    /// Where its document stands in the file, if that was split.
    pub fn segment(&self) -> Option<Segment> {
        Segment::from_json(self.0.at(&["segment"])?).ok()
    }

    /// The limits that it was made with.
    pub fn limits(&self) -> Result<Limits, Error> {
        self.0.limits()
    }

    /// Extracts again with the recorded options, model answers and OCR output, and so with no network.
    /// For an artifact of another version, wording and keys that were added since are no difference.
    ///
    /// `contract` is a [`Contract`], or a [`Builder`] with your own capabilities.
    pub fn rerun(&self, contract: impl Into<Builder>, bytes: &[u8]) -> Result<Rerun, Error> {
        self.rerun_among([contract.into()], bytes)
    }

    /// As [`rerun`](Self::rerun), for an artifact that several contracts made together, since none fit.
    #[doc(hidden)]
    pub fn rerun_among(
        &self,
        builders: impl IntoIterator<Item = Builder>,
        bytes: &[u8],
    ) -> Result<Rerun, Error> {
        let extractors = builders.into_iter().map(|builder| self.as_recorded(builder)?.build());
        let (extractor, options) =
            (Router::new(extractors.collect::<Result<Vec<_>, _>>()?)?, self.0.options()?);
        let mut artifact = extractor.extract_with(bytes, &options);
        // The name hints at the format, but is outside the hash and may have changed since.
        if let Some(kind) =
            self.0.text(&["input", "kind"]).filter(|kind| *kind != artifact.origin.kind.name())
        {
            artifact =
                extractor.extract_with(bytes, &options.with_source(format!("input.{}", extension(kind))));
        }
        // The pictures of the file's other documents were not read again.
        if self.segment().is_some() {
            artifact.origin.ocr = self.0.at(&["ocr"]).map_or(&[][..], Json::items).to_vec();
        }
        let now = artifact.to_json().parse()?;
        let version_changes = comparison::version_changes(self.json(), &now);
        Ok(Rerun { artifact, differences: comparison::differences(self.json(), &now), version_changes })
    }

    /// Reads its document as it was read then, with the recorded OCR output.
    pub(crate) fn document(&self, bytes: &[u8], contract: Option<&Contract>) -> Result<Document, Error> {
        let name = self.0.text(&["input", "kind"]).map(|kind| format!("input.{}", extension(kind)));
        let scans = Recorded::in_artifact(self.json());
        let mut how = ReadOptions::default();
        (how.limits, how.file_name, how.ocr) =
            (self.limits()?, name.as_deref(), scans.as_ref().map(|it| it as _));
        how.as_lines = contract.is_some_and(Contract::reads_lines);
        let whole = fieldwright_text::read(bytes, &how)?;
        match self.segment() {
            Some(segment) => crate::split::cut(&whole, &segment),
            None => Ok(whole),
        }
    }

    fn as_recorded(&self, builder: Builder) -> Result<Builder, Error> {
        let list = |key| self.0.at(&[key]).map_or(&[][..], Json::items);
        let mut builder = builder.policy(self.0.policy()?).limits(self.0.limits()?);
        let models = list("models").iter().map(|settings| Model::recorded(settings, list("calls")));
        (builder.models, builder.ocr) = (models.collect::<Result<_, _>>()?, None);
        Ok(Recorded::in_artifact(self.json()).into_iter().fold(builder, Builder::ocr))
    }
}

fn extension(kind: &str) -> &str {
    match kind {
        "text" => "txt",
        "markdown" => "md",
        "email" => "eml",
        other => other,
    }
}
