//! Letters for glyphs that the file gives none.

use hayro_font::OutlineGlyph;
use hayro_font::kurbo::{BezPath, PathEl, Shape};

/// Browsers map the raised forms of punctuation, used between capitals and digits, to NUL. Left out,
/// they would join two numbers or drop a sign; their outlines are plain enough to tell them by.
pub(super) fn recognise(glyph: &OutlineGlyph, has_byte_code: bool) -> Option<char> {
    let outline = glyph.outline();
    if outline.is_empty() || has_byte_code {
        return (!has_byte_code).then_some(' ');
    }
    let bounds = outline.bounding_box();
    let (width, height) = (bounds.width(), bounds.height());
    let count = |wanted: fn(&PathEl) -> bool| outline.iter().filter(wanted).count();
    let contours = count(|element| matches!(element, PathEl::MoveTo(_)));
    let is_straight = count(|element| matches!(element, PathEl::QuadTo(..) | PathEl::CurveTo(..))) == 0;
    // Which of nine spots of the box are inked, row by row from the bottom.
    let ink = |path: &BezPath| {
        let spot = |index: usize| [0.15, 0.5, 0.85][index % 3];
        let at = |index: usize| (bounds.x0 + width * spot(index), bounds.y0 + height * spot(index / 3));
        (0..9).fold(0, |bits, index| bits << 1 | u16::from(path.winding(at(index).into()) != 0))
    };
    match (contours, ink(&outline)) {
        (1, 0b111_111_111) if width > 2.0 * height && bounds.y0 > 150.0 && bounds.y1 < 550.0 => {
            Some(if width < 480.0 { '-' } else { '–' })
        }
        (1 | 2, 0b010_111_010) if is_straight && (width - height).abs() < 0.2 * width => Some('+'),
        (2, spots) if spots & 0b010_111_010 == 0b010_000_010 && height > 2.0 * width && height < 620.0 => {
            Some(':')
        }
        (1, spots) if height > 3.0 * width && height > 750.0 && !is_straight => match spots & 0b100_101_100 {
            0b000_100_000 => Some('('),
            _ if spots & 0b001_101_001 == 0b000_001_000 => Some(')'),
            _ => None,
        },
        _ => None,
    }
}
