//! Reading pictures. What OCR gives varies with its version, so an artifact records it for replay.

use std::sync::Mutex;

use fieldwright_core::{Error, ErrorKind, Json, hash};
pub use fieldwright_text::{OcrPage, OcrProvider, OcrWord, Tesseract};

/// Passes pictures on to a provider, and keeps each result under the picture's hash.
pub(crate) struct Recorder<'a> {
    provider: &'a dyn OcrProvider,
    records: Mutex<Vec<Json>>,
}

impl<'a> Recorder<'a> {
    pub(crate) fn new(provider: &'a dyn OcrProvider) -> Self {
        Self { provider, records: Mutex::default() }
    }

    pub(crate) fn into_records(self) -> Vec<Json> {
        self.records.into_inner().unwrap_or_default()
    }
}

impl OcrProvider for Recorder<'_> {
    fn recognize(&self, image: &[u8]) -> Result<Vec<OcrPage>, Error> {
        let result = self.provider.recognize(image);
        let (key, outcome) = match &result {
            Ok(pages) => ("pages", serde_json::to_string(pages).unwrap_or_default().parse()?),
            Err(error) => ("error", Json::String(error.to_string())),
        };
        let record = vec![("sha256".into(), Json::String(hash::sha256(image))), (key.into(), outcome)];
        if let Ok(mut records) = self.records.lock() {
            records.push(Json::Object(record));
        }
        result
    }
}

/// Repeats the records of an artifact.
pub(crate) struct Recorded {
    records: Vec<Json>,
    /// The artifact of a segment lacks the pictures of the file's other documents, which then count as blank.
    is_of_segment: bool,
}

impl Recorded {
    pub(crate) fn all(records: Vec<Json>) -> Self {
        Self { records, is_of_segment: false }
    }

    /// None if the artifact records no picture.
    pub(crate) fn in_artifact(artifact: &Json) -> Option<Self> {
        Some(Self {
            records: artifact.get("ocr")?.items().to_vec(),
            is_of_segment: artifact.get("segment").is_some(),
        })
    }
}

impl OcrProvider for Recorded {
    fn recognize(&self, image: &[u8]) -> Result<Vec<OcrPage>, Error> {
        let name = Json::String(hash::sha256(image));
        let record = self.records.iter().find(|record| record.get("sha256") == Some(&name));
        if record.is_none() && self.is_of_segment {
            return Ok(Vec::new());
        }
        let member = |key| record?.get(key);
        let why =
            member("error").and_then(Json::as_str).unwrap_or("the artifact records no OCR of this picture");
        let pages = member("pages").map_or_else(|| Err(why.to_owned()), Json::deserialize);
        pages.map_err(|why| Error::new(ErrorKind::Provider, why))
    }
}
