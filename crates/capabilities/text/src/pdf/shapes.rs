//! Letters for glyphs that the file gives none.

use hayro_font::kurbo::{BezPath, PathEl, Shape};

/// Browsers map the raised forms of punctuation, used between capitals and digits, to NUL. Left out,
/// they would join two numbers or drop a sign; their outlines are plain enough to tell them by.
pub(super) fn recognise(outline: &BezPath) -> Option<char> {
    if outline.is_empty() {
        return Some(' ');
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
    match (contours, ink(outline)) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_is_told_by_its_outline_and_nothing_else_is() {
        for (outline, want) in [
            ("M50 320H380V400H50Z", Some('-')),
            ("M0 320H500V400H0Z", Some('–')),
            ("M50 -120H550V-60H50Z", None),
            ("M100 0H190V720H100Z", None),
            ("M260 100H340V320H560V400H340V620H260V400H40V320H260Z", Some('+')),
            ("M90 120H200V230H90ZM90 490H200V600H90Z", Some(':')),
            ("M230 -100Q-70 350 230 800H310Q10 350 310 -100Z", Some('(')),
            ("M130 -100Q430 350 130 800H50Q350 350 50 -100Z", Some(')')),
            ("", Some(' ')),
        ] {
            assert_eq!(recognise(&BezPath::from_svg(outline).unwrap()), want, "{outline}");
        }
    }
}
