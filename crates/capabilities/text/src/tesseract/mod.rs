//! OCR by the `tesseract` program, which is shown each picture upright, cleaned, and in up to three ways.

mod ink;
mod picture;
mod program;
mod readings;
mod view;

use std::ffi::OsString;
use std::sync::OnceLock;

use fieldwright_core::{Error, ErrorKind};
use image::DynamicImage;

use crate::{OcrPage, OcrProvider, OcrWord};
use ink::Ink;
use readings::{Reading, Word};
use view::{Frame, LOOKS, Look};

/// A larger picture is refused: a few kilobytes can declare gigabytes of pixels.
const MOST_MEGAPIXELS: usize = 210;
/// A larger picture is scaled down to this first. An A4 page at 300 dpi has fewer.
const WORKING_PIXELS: f32 = 9e6;
/// A picture is turned only if that gives this many times the sure letters.
const CLEARLY_BETTER: usize = 2;

/// Runs Tesseract, a process for each reading of a picture.
#[derive(Debug)]
pub struct Tesseract {
    program: OsString,
    languages: String,
    version: OnceLock<String>,
}

impl Default for Tesseract {
    fn default() -> Self {
        Self { program: "tesseract".into(), languages: "eng".into(), version: OnceLock::new() }
    }
}

impl Tesseract {
    /// The `tesseract` on the `PATH`, reading English.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs this program instead.
    pub fn program(self, program: impl Into<OsString>) -> Self {
        Self { program: program.into(), ..self }
    }

    /// Reads these languages, named as Tesseract does: `deu+eng`.
    pub fn languages(self, languages: impl Into<String>) -> Self {
        Self { languages: languages.into(), ..self }
    }

    fn read_file(&self, file: &[u8]) -> Result<Vec<Reading>, Error> {
        program::read(&self.program, &self.languages, file)
    }

    /// Its boxes are those of the frame's level form.
    fn read_view(
        &self,
        picture: &DynamicImage,
        ink: &Ink,
        frame: Frame,
        look: Look,
    ) -> Result<Reading, Error> {
        let (view, scale) = frame.show(if look.is_cleaned { &ink.print } else { picture }, look);
        let mut reading = self.read_file(&picture::encode(&view))?.pop().unwrap_or_default();
        reading.move_boxes(|bounds| bounds.map(|edge| edge / scale));
        Ok(reading)
    }

    /// The first way up in which the picture is legible, or else the best, with its reading.
    fn upright(&self, picture: &DynamicImage, ink: &Ink) -> Result<Option<(Frame, Reading)>, Error> {
        let lines = [false, true].map(|run_down| ink.lines(run_down));
        let mut best: Option<(usize, Frame, Reading)> = None;
        for angle in [0, 90, 270, 180] {
            let Some(lines) = lines[usize::from(angle % 180 != 0)] else { continue };
            let frame = Frame::new(picture, angle, lines);
            let reading = self.read_view(picture, ink, frame, LOOKS[0])?;
            let merit = reading.sure_letters() * if angle == 0 { CLEARLY_BETTER } else { 1 };
            if best.as_ref().is_none_or(|(best, ..)| merit > *best) {
                best = Some((merit, frame, reading));
            }
            if best.as_ref().is_some_and(|(.., reading)| reading.is_legible()) {
                break;
            }
        }
        Ok(best.map(|(_, frame, reading)| (frame, reading)))
    }

    /// The words with their boxes in the picture, and the direction of writing.
    fn read_picture(&self, picture: &DynamicImage) -> Result<(Reading, i16), Error> {
        let (mut merged, mut angle) = (Reading::default(), 0);
        if let Some(ink) = Ink::of(picture)
            && let Some((frame, first)) = self.upright(picture, &ink)?
        {
            let mut readings = vec![first.clone()];
            merged = first;
            for look in &LOOKS[1..] {
                if !merged.is_settled() {
                    readings.push(self.read_view(picture, &ink, frame, *look)?);
                    merged = Reading::merge(&readings);
                }
            }
            merged.drop_margins();
            merged.doubt_as_a_whole();
            merged.doubt_fragments();
            merged.move_boxes(|bounds| frame.box_in_picture(bounds));
            angle = frame.angle;
        }
        if merged.is_legible() {
            return Ok((merged, angle));
        }
        // A word or two, or very large letters, give nothing to go by.
        let plain = self.read_file(&picture::encode(&picture.to_luma8()))?.pop().unwrap_or_default();
        let is_better = plain.sure_letters() >= CLEARLY_BETTER * merged.sure_letters();
        Ok(if is_better { (plain, 0) } else { (merged, angle) })
    }

    fn page(&self, reading: Reading, angle: i16) -> OcrPage {
        let word = |Word { text, bounds, confidence }| {
            OcrWord::new(text, bounds.map(|edge| edge.round() as u32))
                .with_confidence(confidence.round() as u8)
        };
        let engine = format!("{} ({})", self.version.get().map_or("", String::as_str), self.languages);
        let lines = reading.0.into_iter().map(|line| line.into_iter().map(word).collect()).collect();
        OcrPage { angle, ..OcrPage::new(engine, lines) }
    }
}

impl OcrProvider for Tesseract {
    fn recognize(&self, image: &[u8]) -> Result<Vec<OcrPage>, Error> {
        // Tesseract takes any input that it does not know as a list of files and URLs to read.
        if !crate::sniff::is_image(image) {
            return Err(Error::new(ErrorKind::Provider, "OCR was given something that is not a picture"));
        }
        if imagesize::blob_size(image)
            .is_ok_and(|it| it.width.saturating_mul(it.height) > MOST_MEGAPIXELS * 1_000_000)
        {
            let message = format!("the picture has more than the limit of {MOST_MEGAPIXELS} million pixels");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        if self.version.get().is_none() {
            let _ = self.version.set(program::version(&self.program)?);
        }
        let Some(mut picture) = picture::decode(image).filter(|it| it.width() > 0 && it.height() > 0) else {
            return Ok(self.read_file(image)?.into_iter().map(|reading| self.page(reading, 0)).collect());
        };
        let (width, height) = (picture.width() as f32, picture.height() as f32);
        let scale = (WORKING_PIXELS / (width * height)).sqrt().min(1.0);
        if scale < 1.0 {
            picture = picture.thumbnail_exact((width * scale).ceil() as u32, (height * scale).ceil() as u32);
        }
        if ink::is_negative(&picture) {
            picture.invert();
        }
        let (mut reading, angle) = self.read_picture(&picture)?;
        reading.move_boxes(|bounds| bounds.map(|edge| edge / scale));
        Ok(vec![self.page(reading, angle)])
    }
}
