//! Runs into rows, and rows into cells.

use std::borrow::Cow;
use std::ops::Range;

use fieldwright_core::document::Rect;

use super::{CELL_GAP, Page, Run, median, turn_box};

/// Baselines this many ems apart are one.
const SAME_BASELINE: f32 = 0.12;
/// The baselines of one row spread over at most this many ems.
const ROW_SPREAD: f32 = 0.5;
/// A gap of this many ems parts cells where a column starts.
const NARROW_GAP: f32 = 0.35;
/// Pieces closer than this many ems are one word.
const TOUCHING: f32 = 0.1;
/// How many earlier words are searched for one that a word overprints.
const OVERPRINT_REACH: usize = 64;

/// A word in its row.
pub(super) struct Placed {
    pub letters: Range<usize>,
    /// Its box on the page as turned and straightened.
    pub bounds: Rect,
    /// How far straightening has lifted it.
    pub lift: f32,
    pub bold: bool,
    /// Whether it continues the word before it.
    pub glued: bool,
    pub legibility: Option<u8>,
}

/// A cell: a stretch of the placed words.
#[derive(Clone)]
pub(super) struct Phrase {
    pub words: Range<usize>,
    pub bounds: Rect,
}

pub(super) type Row = Vec<Phrase>;

/// The rows of `runs`, which share one direction, from the top down.
pub(super) fn arrange(page: &Page, runs: &mut [Run], words: &mut Vec<Placed>) -> Vec<Row> {
    let slope = median(&mut runs.iter().map(|run| run.slope).collect::<Vec<_>>()).unwrap_or(0.0);
    runs.iter_mut().for_each(|run| run.baseline -= slope * run.left);
    runs.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let angle = runs.first().map_or(0, |run| run.angle);
    let mut rules: Vec<Rect> = page.rules.iter().map(|rule| turn_box(*rule, angle)).collect();
    rules.retain(|rule| rule.height() > rule.width());
    rules.sort_by(|a, b| a.left.total_cmp(&b.left));
    let rows = group(runs).into_iter().map(|row| {
        let row = &mut runs[row];
        row.sort_by(|a, b| a.left.total_cmp(&b.left));
        cut(page, &interleaved(page, row), &rules, slope, words)
    });
    let mut rows: Vec<Row> = rows.filter(|row| !row.is_empty()).collect();
    for index in 0..rows.len() {
        let near = &rows[index.saturating_sub(2)..rows.len().min(index + 3)];
        let mut edges: Vec<f32> =
            near.iter().flat_map(|row| &row[1..]).map(|phrase| phrase.bounds.left).collect();
        edges.sort_by(f32::total_cmp);
        rows[index] = cut_at_edges(&rows[index], &edges, words);
    }
    rows
}

/// The longest label of a list stands close to its value; the rows around it show where values start.
fn cut_at_edges(row: &Row, edges: &[f32], words: &[Placed]) -> Row {
    let mut cells = Row::with_capacity(row.len());
    for mut phrase in row.iter().cloned() {
        for index in phrase.words.clone().skip(1) {
            let (before, word) = (words[index - 1].bounds, words[index].bounds);
            let gap = (word.left - before.right) / word.height();
            // One space of a typewriter font is 0.6 em, and its words line up by chance.
            if gap > NARROW_GAP
                && (gap - 0.6).abs() > 0.02
                && edges
                    .get(edges.partition_point(|edge| *edge < word.left - 0.1))
                    .is_some_and(|edge| *edge < word.left + 0.1)
            {
                cells.push(Phrase {
                    words: phrase.words.start..index,
                    bounds: Rect { right: before.right, ..phrase.bounds },
                });
                (phrase.words.start, phrase.bounds.left) = (index, word.left);
            }
        }
        cells.push(phrase);
    }
    cells
}

/// Strips of equal baseline are joined nearest first, so that a label keeps its value even when a
/// block beside them stands a little higher.
fn group(runs: &[Run]) -> Vec<Range<usize>> {
    let mut strips: Vec<Range<usize>> = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        match strips.last_mut() {
            Some(strip)
                if run.baseline - runs[strip.start].baseline
                    <= SAME_BASELINE * run.size.min(runs[strip.start].size) =>
            {
                strip.end = index + 1;
            }
            _ => strips.push(index..index + 1),
        }
    }
    let distance = |seam: &usize| runs[strips[*seam].start].baseline - runs[strips[*seam].start - 1].baseline;
    let mut seams: Vec<usize> = (1..strips.len()).collect();
    seams.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    // For the first and the last strip of each row, the strip at its other end.
    let mut other_end: Vec<usize> = (0..strips.len()).collect();
    for seam in seams {
        let (first, last) = (other_end[seam - 1], other_end[seam]);
        let (upper, lower) =
            runs[strips[first].start..strips[last].end].split_at(strips[seam].start - strips[first].start);
        if belong_together(upper, lower) {
            (other_end[first], other_end[last]) = (last, first);
        }
    }
    let (mut rows, mut first) = (Vec::new(), 0);
    while let Some(&last) = other_end.get(first) {
        rows.push(strips[first].start..strips[last].end);
        first = last + 1;
    }
    rows
}

fn belong_together(upper: &[Run], lower: &[Run]) -> bool {
    if upper.len() * lower.len() > 10_000 {
        return false;
    }
    let largest = |runs: &[Run]| runs.iter().map(|run| run.size).fold(0.0, f32::max);
    let (small, large) = (largest(upper).min(largest(lower)), largest(upper).max(largest(lower)));
    let spread = lower[lower.len() - 1].baseline - upper[0].baseline;
    let are_stacked = |a: &Run, b: &Run| {
        let size = a.size.min(b.size);
        a.right.min(b.right) - a.left.max(b.left) > 0.3 * size && b.baseline - a.baseline > 0.2 * size
    };
    spread <= ROW_SPREAD * large.min(1.4 * small)
        && !upper.iter().any(|a| lower.iter().any(|b| are_stacked(a, b)))
}

/// Runs stay whole, so that overprinted text is not shuffled, unless one fills a gap in another.
fn interleaved<'a>(page: &Page, runs: &'a [Run]) -> Cow<'a, [Run]> {
    if runs.windows(2).all(|pair| pair[0].right <= pair[1].left) {
        return runs.into();
    }
    let mut pieces = Vec::new();
    for mut run in runs.iter().cloned() {
        for index in run.words.clone().skip(1) {
            let (from, to, slack) = (page.words[index - 1].right, page.words[index].left, 0.2 * run.size);
            let filler = runs.get(runs.partition_point(|other| other.left < from - slack));
            if filler.is_some_and(|filler| filler.right < to + slack) {
                pieces.push(Run { words: run.words.start..index, right: from, ..run });
                (run.words.start, run.left) = (index, to);
            }
        }
        pieces.push(run);
    }
    pieces.sort_by(|a, b| a.left.total_cmp(&b.left));
    pieces.into()
}

fn cut(page: &Page, runs: &[Run], rules: &[Rect], slope: f32, words: &mut Vec<Placed>) -> Row {
    let mut row = Row::new();
    let (row_start, mut reached) = (words.len(), f32::MIN);
    for run in runs {
        for (index, word) in page.words[run.words.clone()].iter().enumerate() {
            let top = run.baseline - 0.8 * word.size;
            let bounds = Rect { left: word.left, top, right: word.right, bottom: top + word.size };
            let is_twin = |earlier: &&mut Placed| {
                (earlier.bounds.left - word.left).abs() < 0.25 * word.size.min(2.0 * bounds.width())
                    && page.letters[earlier.letters.clone()] == page.letters[word.letters.clone()]
            };
            if word.left < reached
                && let Some(twin) = words[row_start..].iter_mut().rev().take(OVERPRINT_REACH).find(is_twin)
            {
                // Printing twice, a hair apart, is how bold type is faked.
                twin.bold |= twin.bounds != bounds;
                continue;
            }
            reached = reached.max(word.right);
            let mut glued = false;
            match (row.last_mut(), words.last()) {
                (Some(phrase), Some(previous)) if !are_apart(previous.bounds, bounds, index > 0, rules) => {
                    let (gap, size) = (word.left - previous.bounds.right, previous.bounds.height());
                    glued =
                        index == 0 && !word.after_space && gap < TOUCHING * size && word.size > 0.8 * size;
                    phrase.words.end += 1;
                    phrase.bounds.right = phrase.bounds.right.max(word.right);
                    if word.size > phrase.bounds.height() && word.letters.len() > 1 {
                        (phrase.bounds.top, phrase.bounds.bottom) = (bounds.top, bounds.bottom);
                    }
                }
                _ => row.push(Phrase { words: words.len()..words.len() + 1, bounds }),
            }
            words.push(Placed {
                letters: word.letters.clone(),
                bounds,
                lift: slope * word.left,
                bold: word.bold,
                glued,
                legibility: word.legibility,
            });
        }
    }
    row
}

fn are_apart(left: Rect, right: Rect, in_one_run: bool, rules: &[Rect]) -> bool {
    let (gap, size) = (right.left - left.right, left.height().min(right.height()));
    if !in_one_run && (gap >= CELL_GAP * size || gap < -0.5 * size) {
        return true;
    }
    let middle = right.top + 0.5 * right.height();
    let from = rules.partition_point(|rule| rule.left < left.right - 0.15 * size);
    let mut between = rules[from..].iter().take(512).take_while(|rule| rule.left <= right.left + 0.1 * size);
    gap > TOUCHING * size
        && between.any(|rule| rule.top < middle - 0.2 * size && rule.bottom > middle + 0.2 * size)
}
