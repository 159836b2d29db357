//! The seam to programs that read pictures.

use fieldwright_core::Error;
use serde::{Deserialize, Serialize};

/// Finds the words in a picture.
pub trait OcrProvider: Send + Sync {
    /// Reads an image file (PNG, JPEG, TIFF, PNM and the like), giving a page for each picture in it.
    fn recognize(&self, image: &[u8]) -> Result<Vec<OcrPage>, Error>;
}

/// What OCR found in one picture.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OcrPage {
    /// The program and its version, since results vary with both.
    pub engine: String,
    /// The lines, each with its words from left to right.
    pub lines: Vec<Vec<OcrWord>>,
    /// The direction of writing in degrees clockwise, for a picture that is not upright: 90, 180 or 270.
    #[serde(default, skip_serializing_if = "is_upright")]
    pub angle: i16,
}

impl OcrPage {
    /// A page of `lines`, as `engine` read it.
    pub fn new(engine: impl Into<String>, lines: Vec<Vec<OcrWord>>) -> Self {
        Self { engine: engine.into(), lines, angle: 0 }
    }
}

fn is_upright(angle: &i16) -> bool {
    *angle == 0
}

/// A word in a picture.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OcrWord {
    /// The word.
    pub text: String,
    /// Its left, top, right and bottom edge, in pixels from the picture's top left.
    #[serde(rename = "box")]
    pub bounds: [u32; 4],
    /// How sure the reading is, from 0 to 100. A word without one counts as certain.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confidence: Option<u8>,
}

impl OcrWord {
    /// A word with its left, top, right and bottom edge in pixels.
    pub fn new(text: impl Into<String>, bounds: [u32; 4]) -> Self {
        Self { text: text.into(), bounds, confidence: None }
    }

    /// Says how sure the reading is, from 0 to 100. A value is never surer than its words.
    #[must_use]
    pub fn with_confidence(self, confidence: u8) -> Self {
        Self { confidence: Some(confidence), ..self }
    }
}

/// Whether a picture that a mail shows in its text is large enough to be a document, and not a logo.
/// Without OCR it only earns a remark, so a banner does not count either.
pub(crate) fn may_be_document(picture: &[u8], has_ocr: bool) -> bool {
    let fewest_pixels = if has_ocr { 60_000 } else { 250_000 };
    imagesize::blob_size(picture).is_ok_and(|size| size.width.saturating_mul(size.height) >= fewest_pixels)
}
