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
}

impl OcrPage {
    /// A page of `lines`, as `engine` read it.
    pub fn new(engine: impl Into<String>, lines: Vec<Vec<OcrWord>>) -> Self {
        Self { engine: engine.into(), lines }
    }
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
}

impl OcrWord {
    /// A word with its left, top, right and bottom edge in pixels.
    pub fn new(text: impl Into<String>, bounds: [u32; 4]) -> Self {
        Self { text: text.into(), bounds }
    }
}
