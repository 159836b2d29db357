//! The instructions that place and show text.

use fieldwright_core::document::Rect;
use hayro_syntax::object::{self, Dict, Object};

use super::content::Interpreter;
use super::font::tidy;
use super::geometry::{Matrix, length};
use super::pen::Style;

/// What a glyph costs of the budget: about the memory that it may come to take.
const GLYPH_COST: u64 = 16;

#[derive(Clone)]
pub(super) struct TextState {
    pub font: Option<usize>,
    pub size: f32,
    char_space: f32,
    word_space: f32,
    stretch: f32,
    leading: f32,
    rise: f32,
    mode: u8,
    matrix: Matrix,
    line: Matrix,
}

impl Default for TextState {
    fn default() -> Self {
        Self {
            font: None,
            size: 1.0,
            char_space: 0.0,
            word_space: 0.0,
            stretch: 1.0,
            leading: 0.0,
            rise: 0.0,
            mode: 0,
            matrix: Matrix::IDENTITY,
            line: Matrix::IDENTITY,
        }
    }
}

impl TextState {
    fn start_line(&mut self, line: Matrix) {
        (self.matrix, self.line) = (line, line);
    }

    fn move_line(&mut self, x: f32, y: f32) {
        self.start_line(Matrix::shift(x, y).then(self.line));
    }
}

/// Text that the file gives for a stretch of glyphs, as `/ActualText`.
pub(super) struct Replacement {
    text: String,
    /// The depth of the marked content that it stands for.
    depth: usize,
    /// The first glyph's origin and style, and the width of all.
    drawn: Option<((f32, f32), Style, f32)>,
}

impl Interpreter<'_, '_> {
    pub(super) fn text_operator(&mut self, operator: &[u8], numbers: [f32; 6], shown: Option<&Object>) {
        let (text, [first, second, ..]) = (&mut self.state.text, numbers);
        match operator {
            b"BT" => text.start_line(Matrix::IDENTITY),
            b"Tm" => text.start_line(Matrix(numbers)),
            b"Td" => text.move_line(first, second),
            b"TD" => {
                text.leading = -second;
                text.move_line(first, second);
            }
            b"T*" | b"'" => text.move_line(0.0, -text.leading),
            b"\"" => {
                (text.word_space, text.char_space) = (first, second);
                text.move_line(0.0, -text.leading);
            }
            b"Tc" => text.char_space = first,
            b"Tw" => text.word_space = first,
            b"Tz" => text.stretch = first / 100.0,
            b"TL" => text.leading = first,
            b"Ts" => text.rise = first,
            b"Tr" => text.mode = first as u8,
            _ => {}
        }
        if matches!(operator, b"BT" | b"Tm" | b"Td" | b"TD") {
            self.pen.lift();
        }
        match (operator, shown) {
            (b"Tj" | b"'" | b"\"", Some(Object::String(string))) => self.show(string.as_bytes(), 0.0),
            (b"TJ", Some(Object::Array(items))) => {
                let mut back = 0.0;
                for item in items.iter::<Object>() {
                    match item {
                        Object::String(string) => self.show(string.as_bytes(), std::mem::take(&mut back)),
                        Object::Number(thousandths) => back += thousandths.as_f32() / 1000.0,
                        _ => {}
                    }
                }
                if back != 0.0 {
                    self.show(&[], back);
                }
            }
            _ => {}
        }
    }

    /// Moves `back` ems, then shows a string.
    fn show(&mut self, mut bytes: &[u8], back: f32) {
        if !self.budget.spend(bytes.len() as u64 * GLYPH_COST) {
            return;
        }
        let font = self.state.text.font.unwrap_or_else(|| self.font(Dict::default()));
        let (font, text) = (&mut self.fonts[font], &mut self.state.text);
        let to_page = text.matrix.then(self.state.transform);
        let (axis, cross) =
            if font.is_vertical { ((0.0, -1.0), (1.0, 0.0)) } else { ((text.stretch, 0.0), (0.0, 1.0)) };
        let (step, up) = (to_page.vector(axis.0, axis.1), to_page.vector(cross.0, cross.1));
        let unit = length(step) * text.size.signum();
        let style = Style {
            direction: (step.0 / unit, step.1 / unit),
            size: ((step.0 * up.1 - step.1 * up.0) / unit * text.size * font.scale).abs(),
            tracking: if (0.0..0.5).contains(&(text.char_space / text.size)) {
                text.char_space * unit
            } else {
                0.0
            },
            bold: font.bold || text.mode == 2,
            is_hidden: text.mode == 3,
        };
        let start = to_page.point(0.0, text.rise);
        let mut along = if font.is_vertical { back } else { -back } * text.size;
        while !bytes.is_empty() {
            let is_vertical = font.is_vertical;
            let (glyph, taken) = font.next(bytes, self.budget);
            let advance = if is_vertical { 1.0 } else { glyph.width } * text.size;
            let (origin, width) =
                ((start.0 + along * step.0, start.1 + along * step.1), (advance * unit).abs());
            let is_seen = (-style.size..self.size.0 + 1.0).contains(&origin.0)
                && (-1.0..self.size.1 + style.size).contains(&origin.1)
                && (0.01..1e5).contains(&style.size)
                && width < 1e5
                && !self.is_in_hidden_layer
                && !is_covered(&glyph.letters, origin, width, &style, &self.fields);
            match &mut self.replacement {
                _ if !is_seen => {}
                Some(Replacement { drawn, .. }) => {
                    let (first, _, reach) = drawn.get_or_insert((origin, style, 0.0));
                    *reach = reach.max(length((origin.0 - first.0, origin.1 - first.1)) + width);
                }
                None => self.pen.write(&glyph.letters, origin, width, &style),
            }
            along += advance + text.char_space + if bytes[..taken] == *b" " { text.word_space } else { 0.0 };
            bytes = &bytes[taken..];
        }
        text.matrix = Matrix::shift(along * axis.0, along * axis.1).then(text.matrix);
    }

    pub(super) fn begin_replacement(&mut self, properties: &Dict, depth: usize) {
        if self.replacement.is_none()
            && let Some(text) = properties.get::<object::String>("ActualText")
        {
            let text = text_string(text.as_bytes());
            self.replacement =
                (!text.contains(['\0', '\u{fffd}'])).then_some(Replacement { text, depth, drawn: None });
        }
    }

    pub(super) fn end_replacement(&mut self, depth: usize) {
        if let Some(Replacement { text, drawn: Some((origin, style, width)), .. }) =
            self.replacement.take_if(|replacement| replacement.depth >= depth)
        {
            self.write_evenly(&text, origin, width, &style);
        }
    }

    /// Writes text whose glyphs are unknown over `width` points.
    pub(super) fn write_evenly(&mut self, text: &str, origin: (f32, f32), width: f32, style: &Style) {
        let each = width / text.chars().count() as f32;
        if self.budget.spend(text.len() as u64 * GLYPH_COST) {
            for (index, letter) in text.chars().enumerate() {
                let along = index as f32 * each;
                let origin = (origin.0 + along * style.direction.0, origin.1 + along * style.direction.1);
                self.pen.write(&tidy(letter.encode_utf8(&mut [0; 4])), origin, each, style);
            }
        }
    }
}

/// Whether a glyph is a printed blank or box, on which a form field lies.
fn is_covered(letters: &str, origin: (f32, f32), width: f32, style: &Style, fields: &[Rect]) -> bool {
    const MOST_FIELDS: usize = 1024;
    let is_blank =
        |letter| matches!(letter, '_' | '…' | '□' | '☐' | '○' | '◯' | '❏'..='❒' | '\u{f000}'..='\u{f0ff}');
    // A printed blank is seldom just as long as its field.
    let slack = if letters == "_" { 3.0 * style.size } else { 0.0 };
    let (x, y) = (origin.0 + 0.5 * width, origin.1 - 0.3 * style.size);
    let covers = |field: &Rect| {
        (field.left - slack..field.right + slack).contains(&x) && (field.top..field.bottom).contains(&y)
    };
    !fields.is_empty() && letters.starts_with(is_blank) && fields.iter().take(MOST_FIELDS).any(covers)
}

/// A string that is meant for people: UTF-16 or UTF-8 with a mark, else PDF's own Latin encoding.
pub(super) fn text_string(bytes: &[u8]) -> String {
    const FROM_128: &str = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\u{fffd}€";
    match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding.decode(bytes).0.into_owned(),
        None => {
            let special = |byte: u8| FROM_128.chars().nth(usize::from(byte.checked_sub(128)?));
            bytes.iter().map(|byte| special(*byte).unwrap_or(char::from(*byte))).collect()
        }
    }
}
