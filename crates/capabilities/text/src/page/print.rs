//! Rows into the document: text that keeps the page's look, with lines, cells and word boxes.

use std::cmp::Reverse;

use fieldwright_core::document::{Cell, Line, Part, Positions, Rect, WordBox};
use fieldwright_core::{Document, InputKind, Span};

use super::rows::{self, Phrase, Placed, Row};
use super::{Page, Run, columns, median, turn_box};
use crate::normalise::normal;

/// No cell is indented further, so that text stays in step with the input.
const LAST_COLUMN: f32 = 250.0;
/// The room between the page's main text and text that runs in another direction, in points.
const SET_APART: f32 = 200.0;
/// The step from line to line, in heights of the type: the usual one, and the least that is wide.
const SINGLE: f32 = 1.25;
const WIDE: f32 = 1.6;
const FEWEST_SPACED_LINES: usize = 2;

/// Builds a document page by page.
#[derive(Default)]
pub(crate) struct Printer {
    pub document: Document,
    pub boxes: Vec<WordBox>,
    pages: u32,
}

/// The words of one page that run in one direction.
struct Layer<'a> {
    letters: &'a str,
    words: &'a [Placed],
    angle: i16,
    /// What is added to a cell's box, to keep it on the page and clear of other layers.
    shift: (f32, f32),
}

impl Printer {
    pub fn add(&mut self, mut page: Page) {
        if self.pages > 0 {
            self.document.text.push_str("\u{c}\n");
        }
        let mut runs = std::mem::take(&mut page.runs);
        runs.sort_by_key(|run| run.angle);
        let mut layers: Vec<&mut [Run]> = runs.chunk_by_mut(|a, b| a.angle == b.angle).collect();
        layers.sort_by_cached_key(|runs| Reverse(runs.iter().map(|run| run.words.len()).sum::<usize>()));
        let mut floor = None;
        for runs in layers {
            let mut words = Vec::with_capacity(page.words.len().min(runs.len() * 4));
            let rows = rows::arrange(&page, runs, &mut words);
            let Some(extent) = words.iter().map(|word| word.bounds).reduce(Rect::union) else { continue };
            let down = floor.map_or(-extent.top.min(0.0), |floor: f32| floor + SET_APART - extent.top);
            floor = Some(extent.bottom + down);
            let shift = (-extent.left.min(0.0), down);
            let layer = Layer { letters: &page.letters, words: &words, angle: runs[0].angle, shift };
            let (first, spacing) = (self.document.cells.len(), line_spacing(&rows));
            self.add_rows(&columns::in_reading_order(rows, &words, &page.letters), &layer, extent.left);
            if let Some(spacing) = spacing {
                for Cell { bounds, .. } in &mut self.document.cells[first..] {
                    let rise = (bounds.bottom - extent.top - down) * (1.0 - SINGLE / spacing);
                    (bounds.top, bounds.bottom) = (bounds.top - rise, bounds.bottom - rise);
                }
            }
        }
        self.pages += 1;
    }

    pub fn finish(mut self, kind: InputKind) -> Document {
        let span = Span::new(0, self.document.text.len());
        self.document.parts.push(Part { name: None, kind, span, positions: Positions::Boxes(self.boxes) });
        self.document.kind = kind;
        self.document
    }

    fn add_rows(&mut self, rows: &[Row], layer: &Layer, margin: f32) {
        let widths = layer.words.iter().map(|word| word.bounds.width() / word.letters.len() as f32);
        let unit = 0.85 * median(&mut widths.collect::<Vec<_>>()).unwrap_or(0.0).max(1.0);
        let mut above: Option<Rect> = None;
        for row in rows {
            let bounds = row[0].bounds;
            if above
                .is_some_and(|above| (bounds.top - above.bottom).abs() > bounds.height().min(above.height()))
            {
                self.document.text.push('\n');
            }
            above = Some(bounds);
            let first = self.document.cells.len();
            let mut column = 0;
            for phrase in row {
                let wanted = ((phrase.bounds.left - margin) / unit).round().min(LAST_COLUMN) as usize;
                let padding = wanted.saturating_sub(column).max(if column == 0 { 0 } else { 2 });
                self.document.text.extend(std::iter::repeat_n(' ', padding));
                let span = self.add_cell(phrase, layer);
                column += padding + self.document.slice(span).chars().count();
            }
            let Document { text, lines, cells, .. } = &mut self.document;
            let span = Span { start: cells[first].span.start, end: text.len() as u32 };
            lines.push(Line { span, cells: first as u32..cells.len() as u32, page: self.pages });
            text.push('\n');
        }
    }

    fn add_cell(&mut self, phrase: &Phrase, layer: &Layer) -> Span {
        let text = &mut self.document.text;
        let start = text.len();
        let words = &layer.words[phrase.words.clone()];
        let is_backward = |word: &Placed| layer.letters[word.letters.clone()].chars().any(is_right_to_left);
        let reads_backward = words.iter().filter(|word| is_backward(word)).count() * 2 >= words.len();
        let mut pieces = words.chunk_by(|_, next| next.glued);
        while let Some(word) = if reads_backward { pieces.next_back() } else { pieces.next() } {
            if text.len() > start {
                text.push(' ');
            }
            let from = text.len();
            word.iter().for_each(|piece| text.push_str(&layer.letters[piece.letters.clone()]));
            if !text[from..].is_ascii() {
                let written = text.split_off(from);
                text.push_str(&normal(&in_logical_order(written)));
            }
            let mut bounds = word.iter().fold(word[0].bounds, |bounds, piece| bounds.union(piece.bounds));
            (bounds.top, bounds.bottom) = (bounds.top + word[0].lift, bounds.bottom + word[0].lift);
            let bounds = turn_box(bounds, -layer.angle);
            let (span, page) = (Span::new(from, text.len()), self.pages + 1);
            let legibility = word.iter().filter_map(|piece| piece.legibility).min();
            self.boxes.push(WordBox { span, page, bounds, legibility });
        }
        let (Rect { left, top, right, bottom }, (across, down)) = (phrase.bounds, layer.shift);
        let bounds =
            Rect { left: left + across, top: top + down, right: right + across, bottom: bottom + down };
        let span = Span::new(start, text.len());
        self.document.cells.push(Cell { span, bounds, bold: words[0].bold });
        span
    }
}

/// The step between the closest lines of a page, if even that is wide. Its blocks would else fall apart.
fn line_spacing(rows: &[Row]) -> Option<f32> {
    let step = |[upper, lower]: &[Row; 2]| {
        (lower[0].bounds.bottom - upper[0].bounds.bottom) / lower[0].bounds.height()
    };
    let least = rows.array_windows().map(step).reduce(f32::min).filter(|least| *least >= WIDE)?;
    // The padded rows of a table say nothing of the spacing of text.
    let is_text = |pair: &&[Row; 2]| pair.iter().all(|row| row.len() == 1) && step(pair) < 1.05 * least;
    (rows.array_windows().filter(is_text).count() >= FEWEST_SPACED_LINES).then_some(least)
}

pub(super) fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}') && !letter.is_numeric()
}

/// Hebrew and Arabic are drawn from the left too, last letter first; their numbers are not.
pub(super) fn in_logical_order(word: String) -> String {
    if !word.chars().any(is_right_to_left) {
        return word;
    }
    let letters: Vec<char> = word.chars().collect();
    let in_number =
        |letter: &char| letter.is_numeric() || letter.is_ascii_alphabetic() || ".,/".contains(*letter);
    letters.chunk_by(|a, b| in_number(a) && in_number(b)).rev().flatten().collect()
}
