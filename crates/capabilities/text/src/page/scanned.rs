//! What OCR found, as a page.

use fieldwright_core::document::Rect;
use fieldwright_core::{Document, Error, InputKind};

use super::print::in_logical_order;
use super::{CELL_GAP, Page, Printer, Run, Word, median, turn_box};
use crate::normalise::is_invisible;
use crate::{OcrPage, OcrWord, ReadOptions, refusal};

/// Reads a picture. Its boxes are in pixels.
pub(crate) fn read(image: &[u8], options: &ReadOptions) -> Result<Document, Error> {
    let ocr = options.ocr.ok_or_else(|| refusal::needs_ocr("the input is a picture, which"))?;
    let pages = ocr.recognize(image)?;
    refusal::check_pages(pages.len(), &options.limits)?;
    let mut printer = Printer::default();
    for found in &pages {
        let mut page = Page::default();
        add(&mut page, found, 1.0);
        printer.add(page);
    }
    Ok(printer.finish(InputKind::Image))
}

/// Adds the words to a page, but for those that its real text has already. `scale` is the points to a pixel.
pub(crate) fn add(page: &mut Page, found: &OcrPage, scale: f32) {
    let written = page.runs.len();
    let angle = found.angle.rem_euclid(360);
    let edge = |word: &OcrWord, side: usize| {
        let [left, top, right, bottom] = word.bounds.map(|edge| edge as f32 * scale);
        let Rect { left, top, right, bottom } = turn_box(Rect { left, top, right, bottom }, angle);
        [left, top, right, bottom][side]
    };
    let mut slopes: Vec<f32> = (found.lines.iter())
        .filter_map(|line| Some((line.first()?, line.last()?)))
        .filter(|(first, last)| edge(last, 0) - edge(first, 0) > 10.0 * (edge(first, 3) - edge(first, 1)))
        .map(|(first, last)| (edge(last, 1) - edge(first, 1)) / (edge(last, 0) - edge(first, 0)))
        .collect();
    let slope = median(&mut slopes).unwrap_or(0.0);
    for line in &found.lines {
        // Boxes hug the ink, so the line's middling word tells its baseline and the size of its type.
        let level = |side| {
            median(&mut line.iter().map(|word| edge(word, side) - slope * edge(word, 0)).collect::<Vec<_>>())
        };
        let (Some(top), Some(baseline)) = (level(1), level(3)) else { continue };
        let size = ((baseline - top) / 0.72).max(1.0);
        let first_run = page.runs.len();
        for word in line {
            let start = page.letters.len();
            let letters = word
                .text
                .chars()
                .filter(|letter| !(letter.is_whitespace() || letter.is_control() || is_invisible(*letter)));
            // Turning a word round twice restores it; the printer expects letters as drawn.
            page.letters.push_str(&in_logical_order(letters.collect()));
            let middle = (edge(word, 0).midpoint(edge(word, 2)), edge(word, 1).midpoint(edge(word, 3)));
            let is_written = |run: &Run| {
                let words = &page.words[run.words.clone()];
                run.angle == angle
                    && (run.baseline - run.size..run.baseline).contains(&middle.1)
                    && words.iter().any(|real| {
                        (real.left..real.right).contains(&middle.0)
                            && page.letters[real.letters.clone()] == page.letters[start..]
                    })
            };
            // A table's rules are read as bars.
            if matches!(&page.letters[start..], "" | "|") || page.runs[..written].iter().any(is_written) {
                continue;
            }
            let (left, right, index) = (edge(word, 0), edge(word, 2).max(edge(word, 0)), page.words.len());
            page.words.push(Word {
                letters: start..page.letters.len(),
                left,
                right,
                size,
                bold: false,
                after_space: true,
                legibility: word.confidence,
            });
            match page.runs[first_run..].last_mut() {
                Some(run) if left - run.right < (CELL_GAP + 0.1) * size => {
                    (run.right, run.words.end) = (right, index + 1)
                }
                _ => {
                    let baseline = baseline + slope * left;
                    page.runs.push(Run {
                        words: index..index + 1,
                        left,
                        right,
                        baseline,
                        size,
                        angle,
                        slope,
                    });
                }
            }
        }
    }
}
