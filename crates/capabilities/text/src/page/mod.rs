//! Words with positions, from a PDF or from OCR, into lines, cells and readable text.

mod columns;
mod print;
mod rows;
pub(crate) mod scanned;

use std::ops::Range;

use fieldwright_core::document::Rect;

pub(crate) use print::Printer;

/// A gap of this many ems parts cells; a word space is a quarter to six tenths.
pub(crate) const CELL_GAP: f32 = 0.8;

/// What is written on one page.
#[derive(Default)]
pub(crate) struct Page {
    /// The letters of all words.
    pub letters: String,
    pub words: Vec<Word>,
    pub runs: Vec<Run>,
    /// Straight lines, which part the words on either side.
    pub rules: Vec<Rect>,
}

/// Positions are those of the word's run.
#[derive(Clone)]
pub(crate) struct Word {
    pub letters: Range<usize>,
    pub left: f32,
    pub right: f32,
    pub size: f32,
    pub bold: bool,
    /// Whether a space was written before it, so that it never continues another word.
    pub after_space: bool,
    /// How sure OCR is of it.
    pub legibility: Option<u8>,
}

/// Words that were written in one go on one baseline. Positions are in points, on the page turned
/// so that the run reads from left to right.
#[derive(Clone)]
pub(crate) struct Run {
    pub words: Range<usize>,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    /// The direction of writing, in degrees clockwise.
    pub angle: i16,
    /// How far the baseline sinks for each point, on a page that was scanned askew.
    pub slope: f32,
}

/// A point of the page, as seen when writing at `angle` reads from left to right.
pub(crate) fn turn((x, y): (f32, f32), angle: i16) -> (f32, f32) {
    match angle.rem_euclid(360) {
        0 => (x, y),
        90 => (y, -x),
        180 => (-x, -y),
        270 => (-y, x),
        other => {
            let (sine, cosine) = (sine(other), sine(other + 90));
            (x * cosine + y * sine, y * cosine - x * sine)
        }
    }
}

/// Bhaskara's approximation. The standard library's sine differs between platforms.
fn sine(degrees: i16) -> f32 {
    let half = f32::from(degrees.rem_euclid(180));
    let product = half * (180.0 - half);
    let sign = if degrees.rem_euclid(360) < 180 { 1.0 } else { -1.0 };
    sign * 4.0 * product / (40500.0 - product)
}

fn turn_box(bounds: Rect, angle: i16) -> Rect {
    let corner = |x, y| {
        let (left, top) = turn((x, y), angle);
        Rect { left, top, right: left, bottom: top }
    };
    let diagonal = corner(bounds.left, bounds.top).union(corner(bounds.right, bounds.bottom));
    diagonal.union(corner(bounds.left, bounds.bottom)).union(corner(bounds.right, bounds.top))
}

pub(crate) fn median(values: &mut [f32]) -> Option<f32> {
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f32::total_cmp).1)
}
