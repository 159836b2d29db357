//! Checking a stored artifact, and making it again.

use fieldwright_core::{Error, Json, Limits};
use fieldwright_runtime::replay::Stored;

use crate::Builder;
use crate::models::Model;
use crate::ocr::Recorded;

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
/// assert!(replay.rerun(contract, b"Total: 12.50")?.is_empty());
/// # Ok::<(), fieldwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay(Stored);

impl Replay {
    /// Reads an artifact's JSON.
    pub fn parse(json: &str) -> Result<Self, Error> {
        json.parse().map(Self)
    }

    /// Whether its content still gives its hash.
    pub fn is_intact(&self) -> bool {
        self.0.is_intact()
    }

    /// The name of its document.
    pub fn source(&self) -> Option<&str> {
        self.0.text(&["source"])
    }

    /// The limits that it was made with.
    pub fn limits(&self) -> Result<Limits, Error> {
        self.0.limits()
    }

    /// Extracts again with the recorded options, model answers and OCR output, and so with no network.
    /// Gives each difference in words; if there is one, the versions that changed follow.
    ///
    /// `contract` is a [`Contract`](crate::Contract), or a [`Builder`] with your own capabilities.
    pub fn rerun(&self, contract: impl Into<Builder>, bytes: &[u8]) -> Result<Vec<String>, Error> {
        let list = |key| self.0.at(&[key]).map_or(&[][..], Json::items);
        let mut builder = contract.into().policy(self.0.policy()?).limits(self.0.limits()?);
        let models = list("models").iter().map(|settings| Model::recorded(settings, list("calls")));
        (builder.models, builder.ocr) = (models.collect::<Result<_, _>>()?, None);
        if !list("ocr").is_empty() {
            builder = builder.ocr(Recorded(list("ocr").to_vec()));
        }
        let (extractor, options) = (builder.build()?, self.0.options()?);
        let mut artifact = extractor.extract_with(bytes, &options);
        // The name hints at the format, but is outside the hash and may have changed since.
        if let Some(kind) =
            self.0.text(&["input", "kind"]).filter(|kind| *kind != artifact.origin.kind.name())
        {
            artifact =
                extractor.extract_with(bytes, &options.with_source(format!("input.{}", extension(kind))));
        }
        self.0.differences(&artifact)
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
