//! A picture as it is shown to Tesseract: turned, straightened, and scaled to a size of letter that suits it.

use image::imageops::FilterType;
use image::{DynamicImage, GrayImage};

use super::ink::Lines;
use crate::page::turn;

/// No view has more pixels than this, however small its print.
const MOST_PIXELS: f32 = 20e6;
const MOST_ENLARGED: f32 = 4.0;

/// One way to show a picture. Each leads Tesseract into other mistakes.
#[derive(Clone, Copy)]
pub(super) struct Look {
    /// Whether it shows the print alone, and not the picture with its paper and lighting.
    pub is_cleaned: bool,
    /// In pixels.
    letter_height: f32,
    blur: f32,
}

/// The best first.
pub(super) const LOOKS: [Look; 3] = [
    Look { is_cleaned: true, letter_height: 32.0, blur: 1.2 },
    Look { is_cleaned: true, letter_height: 22.0, blur: 0.5 },
    Look { is_cleaned: false, letter_height: 26.0, blur: 0.0 },
];

/// The way between a picture and its level form, in which the lines run from left to right.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The direction of writing, in degrees clockwise.
    pub angle: i16,
    lines: Lines,
    picture: (f32, f32),
}

impl Frame {
    pub fn new(picture: &DynamicImage, angle: i16, lines: Lines) -> Self {
        Self { angle, lines, picture: (picture.width() as f32, picture.height() as f32) }
    }

    /// The view, and its pixels to one of the level form's.
    pub fn show(&self, picture: &DynamicImage, look: Look) -> (GrayImage, f32) {
        let (width, height) = self.level_size();
        let scale = (look.letter_height / self.lines.letter_height).min(MOST_ENLARGED);
        let scale = scale.min((MOST_PIXELS / (width * height)).sqrt());
        let scaled = |length: f32| ((length * scale) as u32).max(1);
        let resized =
            picture.resize_exact(scaled(self.picture.0), scaled(self.picture.1), FilterType::CatmullRom);
        let resized = if look.blur > 0.0 { resized.blur(look.blur) } else { resized }.into_luma8();
        if self.angle == 0 && self.lines.slope == 0.0 {
            return (resized, scale);
        }
        let origin = self.to_picture((0.0, 0.0));
        let [across, down] = [(1.0, 0.0), (0.0, 1.0)].map(|step| self.direction(step));
        let view = GrayImage::from_fn(scaled(width), scaled(height), |x, y| {
            let (x, y) = (x as f32 + 0.5, y as f32 + 0.5);
            let spot =
                (origin.0 * scale + x * across.0 + y * down.0, origin.1 * scale + x * across.1 + y * down.1);
            [shade_at(&resized, spot)].into()
        });
        (view, scale)
    }

    /// A box of the level form in the picture. It keeps its size, so that its height is still its type's.
    pub fn box_in_picture(&self, [left, top, right, bottom]: [f32; 4]) -> [f32; 4] {
        let (x, y) = self.to_picture((left.midpoint(right), top.midpoint(bottom)));
        let (across, down) = turn((0.5 * (right - left), 0.5 * (bottom - top)), self.angle);
        [x - across.abs(), y - down.abs(), x + across.abs(), y + down.abs()]
    }

    fn level_size(&self) -> (f32, f32) {
        let extent = |(x, y): (f32, f32)| x.abs() * self.picture.0 + y.abs() * self.picture.1;
        (extent(self.direction((1.0, 0.0))), extent(self.direction((0.0, 1.0))))
    }

    /// A step of the level form, in the picture.
    fn direction(&self, (x, y): (f32, f32)) -> (f32, f32) {
        let slope = self.lines.slope;
        let length = (1.0 + slope * slope).sqrt();
        turn(((x - slope * y) / length, (y + slope * x) / length), -self.angle)
    }

    fn to_picture(self, (x, y): (f32, f32)) -> (f32, f32) {
        let (width, height) = self.level_size();
        let (x, y) = self.direction((x - 0.5 * width, y - 0.5 * height));
        (x + 0.5 * self.picture.0, y + 0.5 * self.picture.1)
    }
}

/// The shade between the four nearest pixels; white outside the picture.
fn shade_at(grey: &GrayImage, (x, y): (f32, f32)) -> u8 {
    let (x, y, width) = (x - 0.5, y - 0.5, grey.width() as usize);
    let (column, row) = (x as usize, y as usize);
    if x < 0.0 || y < 0.0 || column + 1 >= width || row + 1 >= grey.height() as usize {
        return u8::MAX;
    }
    let (pixels, at) = (grey.as_raw().as_slice(), row * width + column);
    let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
    let level = |at: usize| mix(pixels[at].into(), pixels[at + 1].into(), x - column as f32);
    (mix(level(at), level(at + width), y - row as f32) + 0.5) as u8
}
