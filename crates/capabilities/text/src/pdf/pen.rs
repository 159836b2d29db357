//! Glyphs, in the order drawn, into words and runs.

use std::ops::Range;

use super::geometry::length;
use crate::page::{CELL_GAP, Page, Run, Word, median, turn};

/// A gap of this many ems beyond the letter spacing is a space.
const WORD_GAP: f32 = 0.135;

/// What the glyphs of one string share.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// The unit vector along the baseline.
    pub direction: (f32, f32),
    pub size: f32,
    /// The room added after each letter, where it is little enough to be a matter of style.
    pub tracking: f32,
    pub bold: bool,
    /// Whether it is the hidden text of a scan, whose spaces can be trusted and whose gaps cannot.
    pub is_hidden: bool,
}

struct Mark {
    letters: Range<usize>,
    left: f32,
    right: f32,
    size: f32,
    bold: bool,
    after_space: bool,
}

#[derive(Default)]
pub(super) struct Pen {
    page: Page,
    /// The glyphs of the run being written.
    marks: Vec<Mark>,
    angle: i16,
    slope: f32,
    baseline: f32,
    /// Where the last glyph was a space, its left edge.
    space: Option<f32>,
    gaps: Vec<f32>,
    /// Whether the next glyph has a position of its own, and does not just follow the last.
    is_placed: bool,
    /// How many glyphs have followed one another since one was placed.
    streak: usize,
    /// Whether any text is the hidden text of a scan.
    pub has_hidden_text: bool,
}

impl Pen {
    pub fn lift(&mut self) {
        self.is_placed = true;
    }

    pub fn page(&mut self) -> &mut Page {
        &mut self.page
    }

    pub fn finish(mut self) -> Page {
        self.end_run();
        self.page
    }

    /// Writes a glyph that is `width` points wide; no letters make a space.
    pub fn write(&mut self, letters: &str, origin: (f32, f32), width: f32, style: &Style) {
        let (angle, slope) = orientation(style.direction);
        let (left, baseline) = turn(origin, angle);
        if letters.is_empty() {
            self.space.get_or_insert(left);
            return;
        }
        self.has_hidden_text |= style.is_hidden;
        let space = self.space.take();
        let is_placed = std::mem::take(&mut self.is_placed);
        let streak = if is_placed { std::mem::take(&mut self.streak) } else { 0 };
        self.streak += 1;
        let mut after_space = space.is_some_and(|space| {
            (0.05 * style.size..style.size + style.tracking).contains(&(left - space)) || style.is_hidden
        });
        if let Some(first) = self.marks.first().map(|first| first.left)
            && let Some(last) = self.marks.last_mut()
        {
            let size = last.size.min(style.size);
            let drift = (baseline - self.baseline - self.slope * (left - first)).abs();
            let is_level = angle == self.angle && drift < 0.2 * size;
            let previous = &self.page.letters[last.letters.clone()];
            if is_level && (left - last.left).abs() < 0.3 * width.min(0.4 * size) && previous == letters {
                last.bold = true;
                return;
            }
            if angle == self.angle
                && drift < 0.5 * size
                && (left + 0.5 * width) < last.right
                && left + width > last.left
                && let Some(accented) = accented(previous, letters)
            {
                self.page.letters.truncate(last.letters.start);
                self.page.letters.push_str(&accented);
                (last.letters.end, last.left, last.right) =
                    (self.page.letters.len(), last.left.min(left), last.right.max(left + width));
                return;
            }
            let gap = left - last.right;
            after_space &= gap > 0.03 * size || style.is_hidden;
            let end = &self.page.letters[..last.letters.end];
            after_space |= is_placed && starts_anew(end, letters, gap / size, streak, style.is_hidden);
            let is_alike = size > 0.8 * last.size.max(style.size);
            if !is_level
                || !is_alike
                || gap >= CELL_GAP * size + 2.0 * style.tracking
                || left < last.left - 0.1 * size
                || gap < -0.6 * size
            {
                self.end_run();
            }
        }
        if self.marks.is_empty() {
            (self.angle, self.slope, self.baseline) = (angle, slope, baseline);
        }
        let start = self.page.letters.len();
        self.page.letters.push_str(letters);
        let (letters, size, bold) = (start..self.page.letters.len(), style.size, style.bold);
        self.marks.push(Mark { letters, left, right: left + width, size, bold, after_space });
    }

    pub fn end_run(&mut self) {
        let spacing = self.letter_spacing();
        let (first_word, words) = (self.page.words.len(), &mut self.page.words);
        for Mark { letters, left, right, size, bold, after_space } in self.marks.drain(..) {
            match words[first_word..].last_mut() {
                Some(word) if !after_space && left - word.right < spacing + WORD_GAP * size => {
                    (word.letters.end, word.right) = (letters.end, word.right.max(right));
                }
                _ => words.push(Word { letters, left, right, size, bold, after_space, legibility: None }),
            }
        }
        if let (Some(first), Some(last)) = (words.get(first_word), words.last()) {
            let (left, right, size) = (first.left, last.right, first.size.max(last.size));
            let (baseline, angle, slope) = (self.baseline, self.angle, self.slope);
            self.page.runs.push(Run {
                words: first_word..words.len(),
                left,
                right,
                baseline,
                size,
                angle,
                slope,
            });
        }
    }

    /// The usual gap between letters, in a run that is set w i d e.
    fn letter_spacing(&mut self) -> f32 {
        let pairs = || self.marks.windows(2).filter(|pair| !pair[1].after_space);
        let gaps = || pairs().map(|pair| pair[1].left - pair[0].right);
        let size = self.marks.first().map_or(0.0, |mark| mark.size);
        let (all, wide) =
            gaps().fold((0, 0), |(all, wide), gap| (all + 1, wide + usize::from(gap > 0.05 * size)));
        if all < 2 || wide * 4 < all * 3 {
            return 0.0;
        }
        self.gaps.clear();
        self.gaps.extend(gaps());
        let usual = median(&mut self.gaps).unwrap_or(0.0);
        // Single digits or marks that stand well apart are a table's narrow columns.
        let is_letter =
            |mark: &&Mark| self.page.letters[mark.letters.clone()].starts_with(char::is_alphabetic);
        let is_word = all > 2 && self.marks.iter().filter(is_letter).count() * 2 > self.marks.len();
        if usual < 0.22 * size || is_word { usual } else { 0.0 }
    }
}

/// Whether a string that is placed right at the `end` of the text is another word all the same, as where
/// a table's columns touch. Kerning places strings too, but seldom far, and never after an amount.
fn starts_anew(end: &str, letters: &str, gap: f32, streak: usize, is_hidden: bool) -> bool {
    let is_amount = matches!(end.as_bytes(), [.., b'0'..=b'9', b'.' | b',', b'0'..=b'9', b'0'..=b'9']);
    let after_digit = end.ends_with(|last: char| last.is_ascii_digit());
    let starts_word = letters.starts_with(char::is_alphanumeric);
    let is_digit = letters.starts_with(|first: char| first.is_ascii_digit());
    (is_amount && streak >= 4 && starts_word && (!is_digit || gap.abs() > 0.015))
        || (after_digit && letters.starts_with(['$', '£']))
        || (streak >= 2
            && starts_word
            && (is_hidden || after_digit || is_digit)
            && !(-0.12..0.07).contains(&gap))
}

/// The nearest quarter turn and the slope against it; for slanted text, the nearest 15 degrees.
fn orientation(direction: (f32, f32)) -> (i16, f32) {
    let against = |angle: i16| {
        let (along, across) = turn(direction, angle);
        (along > 0.0 && across.abs() < 0.14 * length(direction)).then(|| (angle, across / along))
    };
    [0, 90, 180, 270].into_iter().chain((15..360).step_by(15)).find_map(against).unwrap_or((0, 0.0))
}

/// A letter and an accent that are drawn one over the other, as one.
fn accented(first: &str, second: &str) -> Option<String> {
    let combining = |accent: &str| {
        let pairs = [
            ("´", '\u{301}'),
            ("`", '\u{300}'),
            ("¨", '\u{308}'),
            ("ˆ", '\u{302}'),
            ("˜", '\u{303}'),
            ("¸", '\u{327}'),
            ("ˇ", '\u{30c}'),
            ("˚", '\u{30a}'),
        ];
        pairs.into_iter().find_map(|(spacing, mark)| (spacing == accent).then_some(mark))
    };
    let (letter, mark) =
        combining(first).map(|mark| (second, mark)).or_else(|| Some((first, combining(second)?)))?;
    Some(format!("{}{mark}", if letter == "ı" { "i" } else { letter }))
}
