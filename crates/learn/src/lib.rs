//! Turns documents with their right values into lessons, and applies those to other documents.
//!
//! A lesson gives points to cues, the plain things that can be true of a place: the words before it, its
//! column, its shape. One learner finds them at two levels, for each layout and for any. It knows no kind
//! of document and no word of any language. It states facts about a candidate, and gives no confidence.

mod capability;
mod course;
mod cue;
mod label;
mod layouts;
mod lesson;
mod page;
mod placing;
mod proposing;
mod ranker;
mod spelling;
mod trials;

pub use capability::{capabilities, layout_fit};
pub use course::{Course, Example, Slip, Trial, learn};
pub use label::{Label, is_learnable};

/// The most bytes of text that are learnt from or read by lessons, since each word is a place with its cues.
pub const LONGEST_DOCUMENT: usize = 2_000_000;
/// The most items in one example's list. Each is looked for in the whole document.
pub const MOST_ITEMS: usize = 500;
