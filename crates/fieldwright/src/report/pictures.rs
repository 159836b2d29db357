//! PDF pages as pictures.

use std::collections::BTreeSet;

use crate::{Artifact, InputKind, Outcome};
use fieldwright_core::Document;

/// A document's further pages are shown as text, which keeps the file small enough to open.
const MOST_PAGES: usize = 20;

pub struct Picture {
    /// From 1.
    pub page: u32,
    /// In the points that evidence is measured in.
    pub width: f32,
    pub height: f32,
    /// In base64.
    pub png: String,
}

/// The pages that hold evidence and then the first ones, in order. The PDF has been read without fault.
pub fn draw(bytes: Vec<u8>, document: &Document, artifact: &Artifact) -> Vec<Picture> {
    if document.kind != InputKind::Pdf {
        return Vec::new();
    }
    let evidence = artifact.fields.iter().flat_map(|(_, outcome)| match outcome {
        Outcome::Resolved(field) => field.evidence.iter().collect::<Vec<_>>(),
        Outcome::Unresolved(open) => open.candidates.iter().flat_map(|it| &it.evidence).collect(),
    });
    let mut wanted = evidence.filter_map(|evidence| evidence.page).chain(1..);
    let mut pages = BTreeSet::new();
    while pages.len() < MOST_PAGES {
        pages.extend(wanted.next());
    }
    // If the renderer gives up, the pages are shown as text.
    std::panic::catch_unwind(|| render(bytes, &pages)).unwrap_or_default()
}

#[cfg(not(feature = "pdf-pictures"))]
fn render(_: Vec<u8>, _: &BTreeSet<u32>) -> Vec<Picture> {
    Vec::new()
}

#[cfg(feature = "pdf-pictures")]
fn render(mut bytes: Vec<u8>, pages: &BTreeSet<u32>) -> Vec<Picture> {
    use base64::Engine;
    use hayro::{PixmapSettings, RenderCache, RenderSettings};

    /// The pixels along a page's longer side: an A4 page at 150 dpi.
    const PIXELS: f32 = 1754.0;

    bytes.drain(..bytes.windows(5).position(|start| start == b"%PDF-").unwrap_or(0));
    let Ok(pdf) = hayro::hayro_syntax::Pdf::new(bytes) else { return Vec::new() };
    let cache = RenderCache::new();
    let picture = |number: &u32| {
        let page = pdf.pages().get(number.checked_sub(1)? as usize)?;
        let (width, height) = page.render_dimensions();
        let scale = Some(PIXELS / width.max(height)).filter(|scale| scale * width.min(height) >= 1.0)?;
        let bg_color = hayro::vello_cpu::color::palette::css::WHITE;
        let size = PixmapSettings { x_scale: scale, y_scale: scale, bg_color };
        let pixels = hayro::render(page, &cache, &Default::default(), &RenderSettings::default(), &size);
        let png = base64::engine::general_purpose::STANDARD.encode(pixels.into_png().ok()?);
        Some(Picture { page: *number, width, height, png })
    };
    pages.iter().filter_map(picture).collect()
}
