//! The print on a picture, apart from its paper and its lighting, and the size and slant of that print.

use image::imageops::FilterType;
use image::{DynamicImage, GrayImage};

/// The paper's shade is judged on a grid of this many cells along the longer side.
const CELLS: u32 = 400;
/// A dark patch that is narrower than twice this many cells is print. A wider one is a shadow or the table.
const PRINT_REACH: usize = 6;
/// As shares of the paper's brightness: what is darker than the first is not paper, and noise in a shadow
/// is amplified no further than the second.
const OFF_PAPER: f32 = 0.3;
const DEEPEST_SHADOW: f32 = 0.6;
/// Ink below this share of the print's usual darkness is the paper's grain.
const GRAIN: f32 = 0.08;
/// In pixels.
const SMALLEST_LETTER: f32 = 6.0;
/// Letters are compared in pairs, so no more are looked at.
const MOST_LETTERS: usize = 3000;
const FEWEST_LETTERS: usize = 6;
/// Slopes are tried in these steps, up to 15 degrees either way.
const SLOPE_STEP: f32 = 0.004;
const SLOPE_STEPS: i16 = 67;

pub(super) struct Ink {
    /// Black print on white.
    pub print: DynamicImage,
    /// The left, top, right and bottom edge of each connected mark.
    marks: Vec<[f32; 4]>,
}

/// How the lines of a picture run.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    /// In pixels.
    pub letter_height: f32,
    /// How far a line sinks for each pixel.
    pub slope: f32,
}

impl Ink {
    pub fn of(picture: &DynamicImage) -> Option<Self> {
        let (width, height) = (picture.width(), picture.height());
        let (paper, brightness) = paper(picture)?;
        let darkness = |(shade, paper): (&u8, &u8)| match f32::from(*paper) {
            paper if paper < OFF_PAPER * brightness => 0,
            paper => (255.0 * (paper - f32::from(*shade)) / paper.max(DEEPEST_SHADOW * brightness)) as u8,
        };
        let ink: Vec<u8> = picture.as_bytes().iter().zip(paper.as_bytes()).map(darkness).collect();
        let ink = DynamicImage::from(GrayImage::from_raw(width, height, ink)?);
        // The dots of a till's or a needle printer's letters run together.
        let smooth = ink.blur(0.8);
        let threshold = otsu(&histogram(smooth.as_bytes()));
        let mut counts = histogram(ink.as_bytes());
        counts[..=usize::from(threshold)].fill(0);
        let usual = f32::from(quantile(&counts, 0.8)).max(1.0);
        let shades: [u8; 256] =
            std::array::from_fn(|ink| !((255.0 * (ink as f32 / usual - GRAIN) / (1.0 - GRAIN)) as u8));
        let print = ink.as_bytes().iter().map(|ink| shades[usize::from(*ink)]).collect();
        let marks = marks(smooth.as_bytes(), width as usize, threshold);
        Some(Self { print: GrayImage::from_raw(width, height, print)?.into(), marks })
    }

    /// None if the picture has no rows of letters. They run across it, or else down it.
    pub fn lines(&self, run_down: bool) -> Option<Lines> {
        let turned = |&[left, top, right, bottom]: &[f32; 4]| {
            if run_down { [top, -right, bottom, -left] } else { [left, top, right, bottom] }
        };
        let height = |mark: &[f32; 4]| mark[3] - mark[1];
        let is_letter = |mark: &[f32; 4]| {
            height(mark) >= SMALLEST_LETTER && (0.125..8.0).contains(&((mark[2] - mark[0]) / height(mark)))
        };
        let mut marks: Vec<_> = self.marks.iter().map(turned).filter(is_letter).collect();
        marks.sort_by(|a, b| height(b).total_cmp(&height(a)));
        marks.truncate(MOST_LETTERS);
        // A letter has another beside it, which the grain of a table and the parts of a logo seldom have.
        let are_neighbours = |a: &[f32; 4], b: &[f32; 4]| {
            (a[3] - b[3]).abs() < 0.3 * height(a)
                && (0.7..1.4).contains(&(height(b) / height(a)))
                && (-0.2..1.0).contains(&((b[0] - a[2]) / height(a)))
                && a != b
        };
        let letters: Vec<_> = marks.iter().filter(|a| marks.iter().any(|b| are_neighbours(a, b))).collect();
        // Each counts by its height, so that specks do not outvote the print.
        let mut rest = 0.5 * letters.iter().map(|letter| height(letter)).sum::<f32>();
        let letter_height = letters.iter().map(|letter| height(letter)).find(|height| {
            rest -= height;
            rest <= 0.0
        })?;
        let feet = letters.iter().filter(|letter| (0.6..1.6).contains(&(height(letter) / letter_height)));
        let feet: Vec<_> = feet.map(|letter| (letter[0].midpoint(letter[2]), letter[3])).collect();
        let mut slopes: Vec<i16> = (-SLOPE_STEPS..=SLOPE_STEPS).collect();
        // Of equally good slopes the last counts, which is the most level.
        slopes.sort_by_key(|steps| -steps.abs());
        let slopes = slopes.into_iter().map(|steps| f32::from(steps) * SLOPE_STEP);
        let slope = slopes.max_by_key(|slope| pairs_in_line(&feet, *slope, 0.2 * letter_height))?;
        (feet.len() >= FEWEST_LETTERS).then_some(Lines { letter_height, slope })
    }
}

/// How many pairs of points lie on one line of this slope.
fn pairs_in_line(points: &[(f32, f32)], slope: f32, tolerance: f32) -> usize {
    let mut levels: Vec<f32> = points.iter().map(|(x, y)| y - slope * x).collect();
    levels.sort_unstable_by(f32::total_cmp);
    let near = |(at, level): (usize, &f32)| levels[at..].partition_point(|other| *other < level + tolerance);
    levels.iter().enumerate().map(near).sum()
}

/// Whether the print is lighter than its ground, as on a dark screen. Covering the ground changes a picture far
/// more than covering the print does.
pub(super) fn is_negative(picture: &DynamicImage) -> bool {
    let grid = grid(picture);
    let change = |picks| {
        let changes =
            covered(&grid, picks).into_iter().zip(grid.as_bytes()).map(|(new, old)| new.abs_diff(*old));
        changes.map(u64::from).sum::<u64>()
    };
    2 * change([u8::min, u8::max]) < change([u8::max, u8::min])
}

/// The picture without its print, and the paper's usual brightness.
fn paper(picture: &DynamicImage) -> Option<(DynamicImage, f32)> {
    let grid = grid(picture);
    let shades = covered(&grid, [u8::max, u8::min]);
    let brightness = f32::from(quantile(&histogram(&shades), 0.9)).max(1.0);
    let grid = DynamicImage::from(GrayImage::from_raw(grid.width(), grid.height(), shades)?);
    Some((grid.resize_exact(picture.width(), picture.height(), FilterType::Triangle), brightness))
}

fn grid(picture: &DynamicImage) -> DynamicImage {
    let cell = (picture.width().max(picture.height()) / CELLS).max(2);
    picture.thumbnail_exact(picture.width().div_ceil(cell), picture.height().div_ceil(cell))
}

/// One extreme spreads over its neighbours, then draws back from the edges of what was too wide to cover.
fn covered(grid: &DynamicImage, picks: [fn(u8, u8) -> u8; 2]) -> Vec<u8> {
    let (width, height) = (grid.width() as usize, grid.height() as usize);
    let mut shades = grid.as_bytes().to_vec();
    for pick in picks {
        for (step, length) in [(1, width), (width, height)] {
            let around = |at: usize| {
                let place = at / step % length;
                let (back, on) = (place.min(PRINT_REACH), (length - 1 - place).min(PRINT_REACH));
                shades[at - back * step..=at + on * step].iter().step_by(step).copied().fold(shades[at], pick)
            };
            shades = (0..shades.len()).map(around).collect();
        }
    }
    shades
}

fn histogram(shades: &[u8]) -> [u64; 256] {
    let mut counts = [0; 256];
    shades.iter().for_each(|shade| counts[usize::from(*shade)] += 1);
    counts
}

fn quantile(counts: &[u64; 256], share: f64) -> u8 {
    let mut rest = share * counts.iter().sum::<u64>() as f64;
    let is_reached = |count: &u64| {
        rest -= *count as f64;
        rest <= 0.0
    };
    counts.iter().position(is_reached).unwrap_or(255) as u8
}

/// The level that best parts the shades into two classes, by Otsu's method.
fn otsu(counts: &[u64; 256]) -> u8 {
    let sums = counts.iter().zip(0u8..=255).scan((0.0, 0.0), |(count, sum), (more, level)| {
        (*count, *sum) = (*count + *more as f64, *sum + *more as f64 * f64::from(level));
        Some((*count, *sum))
    });
    let sums: Vec<(f64, f64)> = sums.collect();
    let (all, total) = sums[255];
    let spread = |level: &u8| {
        let (count, sum) = sums[usize::from(*level)];
        let offset = total * count / all - sum;
        offset * offset / (count * (all - count)).max(1.0)
    };
    (0..=255).max_by(|a, b| spread(a).total_cmp(&spread(b))).unwrap_or(0)
}

/// The boxes of the connected stretches of pixels above the threshold.
fn marks(ink: &[u8], width: usize, threshold: u8) -> Vec<[f32; 4]> {
    let mut is_open: Vec<bool> = ink.iter().map(|ink| *ink > threshold).collect();
    let (mut marks, mut pending) = (Vec::new(), Vec::new());
    for start in 0..ink.len() {
        if !std::mem::take(&mut is_open[start]) {
            continue;
        }
        let (mut left, top, mut right, mut bottom) = (width, start / width, 0, 0);
        pending.push(start);
        while let Some(at) = pending.pop() {
            let x = at % width;
            (left, right, bottom) = (left.min(x), right.max(x + 1), bottom.max(at / width + 1));
            let beside = [(x > 0).then(|| at - 1), (x + 1 < width).then_some(at + 1)];
            for next in beside.into_iter().chain([at.checked_sub(width), Some(at + width)]).flatten() {
                if is_open.get_mut(next).is_some_and(std::mem::take) {
                    pending.push(next);
                }
            }
        }
        marks.push([left, top, right, bottom].map(|edge| edge as f32));
    }
    marks
}
