//! PDF pages, scans and photos as pictures.

use std::borrow::Cow;
use std::collections::BTreeSet;

use base64::Engine;

use crate::{Artifact, InputKind, Outcome};
use fieldwright_core::Document;
use fieldwright_core::document::Part;

/// A document's further pages are shown as text, which keeps the file small enough to open.
const MOST_PAGES: usize = 20;

/// A larger scan is shown as text.
const LARGEST_SCAN: usize = 12_000_000;
/// How the files start that browsers show.
const SCAN_FORMATS: [(&[u8], &str); 5] =
    [(b"\x89PNG", "png"), (b"\xff\xd8", "jpeg"), (b"GIF8", "gif"), (b"RIFF", "webp"), (b"BM", "bmp")];

pub struct Picture {
    /// From 1.
    pub page: u32,
    /// Its width and height in the points that evidence is measured in. A scan has none here: its evidence
    /// is in its own pixels, and the browser, which turns it upright, knows how many those are.
    pub size: Option<(f32, f32)>,
    /// A `data:` URL.
    pub address: String,
}

/// The pictures of each of the document's parts. `file` has been read without fault.
pub fn draw(file: &[u8], document: &Document, artifact: &Artifact) -> Vec<Vec<Picture>> {
    let mut left = MOST_PAGES;
    let of_part = |part: &Part| {
        let bytes = match (&part.name, part.kind) {
            (None, InputKind::Pdf | InputKind::Image) => Some(Cow::Borrowed(file)),
            #[cfg(feature = "mail")]
            (Some(name), InputKind::Pdf | InputKind::Image) => {
                fieldwright_text::attachment(file, name).map(Cow::Owned)
            }
            _ => None,
        };
        let pictures = bytes
            .filter(|_| left > 0)
            .map(|bytes| draw_part(&bytes, part, artifact, left))
            .unwrap_or_default();
        left -= pictures.len();
        pictures
    };
    document.parts.iter().map(of_part).collect()
}

/// The pages that hold evidence and then the first ones, in order.
fn draw_part(bytes: &[u8], part: &Part, artifact: &Artifact, most: usize) -> Vec<Picture> {
    if part.kind == InputKind::Image {
        let format =
            SCAN_FORMATS.iter().find(|(start, _)| bytes.starts_with(start) && bytes.len() <= LARGEST_SCAN);
        return Vec::from_iter(format.map(|(_, format)| Picture {
            page: 1,
            size: None,
            address: address(format, bytes),
        }));
    }
    let own = artifact.segment.as_ref().and_then(|segment| segment.pages.clone());
    let evidence = artifact.fields.iter().flat_map(|(_, outcome)| match outcome {
        Outcome::Resolved(field) => field.evidence.iter().collect::<Vec<_>>(),
        Outcome::Unresolved(open) => open.candidates.iter().flat_map(|it| &it.evidence).collect(),
    });
    let mut wanted = evidence
        .filter(|it| it.part == part.name)
        .filter_map(|it| it.page)
        .chain(own.unwrap_or(1..=u32::MAX));
    let mut pages = BTreeSet::new();
    while let Some(page) = wanted.next().filter(|_| pages.len() < most) {
        pages.insert(page);
    }
    // If the renderer gives up, the pages are shown as text.
    std::panic::catch_unwind(|| render(bytes.to_vec(), &pages)).unwrap_or_default()
}

fn address(format: &str, file: &[u8]) -> String {
    format!("data:image/{format};base64,{}", base64::engine::general_purpose::STANDARD.encode(file))
}

#[cfg(not(feature = "pdf-pictures"))]
fn render(_: Vec<u8>, _: &BTreeSet<u32>) -> Vec<Picture> {
    Vec::new()
}

#[cfg(feature = "pdf-pictures")]
fn render(mut bytes: Vec<u8>, pages: &BTreeSet<u32>) -> Vec<Picture> {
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
        Some(Picture {
            page: *number,
            size: Some((width, height)),
            address: address("png", &pixels.into_png().ok()?),
        })
    };
    pages.iter().filter_map(picture).collect()
}
