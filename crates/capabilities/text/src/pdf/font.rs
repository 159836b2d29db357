//! A font's codes as letters and widths.
//!
//! Unpacking font programs takes most of a PDF's time, and the font's dictionary nearly always says
//! enough. The program is loaded only for a code that the dictionary leaves open.

use std::cell::OnceCell;
use std::sync::Arc;

use encoding_rs::{Encoding, MACINTOSH, WINDOWS_1252};
use hayro_cmap::{BfString, CMap};
use hayro_font::{CMapResolverFn, FontCache, FontGlyph, FontQuery, FontResolverFn};
use hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::cids::{self, Collection};
use super::streams::Budget;
use crate::normalise::is_invisible;

pub(super) struct Glyph {
    /// Empty for a space, and U+FFFD where the file does not say.
    pub letters: Box<str>,
    /// In ems.
    pub width: f32,
}

pub(super) struct Font<'a> {
    pub bold: bool,
    pub is_vertical: bool,
    /// The size of the type at a font size of 1; only Type 3 fonts choose their own.
    pub scale: f32,
    codes: Codes,
    dict: Dict<'a>,
    /// The font itself, or a composite font's descendant.
    metrics: Dict<'a>,
    to_unicode: Option<CMap>,
    encoding: Option<&'static Encoding>,
    /// First code, last code and width, by first code.
    widths: Vec<(u32, u32, f32)>,
    program: OnceCell<Option<hayro_font::Font<'a>>>,
    collection: OnceCell<Option<Collection>>,
    letters_by_glyph: OnceCell<Option<FxHashMap<u32, char>>>,
    glyphs: Vec<Glyph>,
    /// One more than each small code's index in `glyphs`.
    small_codes: [u32; 256],
    large_codes: FxHashMap<u32, u32>,
}

#[derive(PartialEq)]
enum Codes {
    OneByte,
    TwoBytes,
    Mapped,
}

impl<'a> Font<'a> {
    pub fn new(dict: Dict<'a>, budget: &Budget) -> Self {
        let descendant = dict.get::<Array>("DescendantFonts").and_then(|fonts| fonts.iter::<Dict>().next());
        let encoding = dict.get::<Name>("Encoding");
        let encoding = encoding.as_ref().map_or("", Name::as_str);
        let codes = match descendant {
            None => Codes::OneByte,
            Some(_) if encoding.starts_with("Identity") => Codes::TwoBytes,
            Some(_) => Codes::Mapped,
        };
        let metrics = descendant.unwrap_or_else(|| dict.clone());
        let to_unicode = dict.get::<Stream>("ToUnicode").and_then(|stream| budget.decode(&stream));
        let mut widths =
            if codes == Codes::OneByte { simple_widths(&dict) } else { composite_widths(&metrics) };
        let scale = dict.get::<[f32; 6]>("FontMatrix").map_or(1.0, |matrix| rescale(&mut widths, matrix[0]));
        Self {
            bold: is_bold(&metrics),
            is_vertical: encoding == "V" || encoding.ends_with("-V"),
            scale,
            codes,
            to_unicode: to_unicode.and_then(|data| CMap::parse(&data, hayro_cmap::load_embedded)),
            encoding: [("WinAnsiEncoding", WINDOWS_1252), ("MacRomanEncoding", MACINTOSH)]
                .into_iter()
                .find_map(|(name, table)| (name == encoding).then_some(table)),
            widths,
            dict,
            metrics,
            program: OnceCell::new(),
            collection: OnceCell::new(),
            letters_by_glyph: OnceCell::new(),
            glyphs: Vec::new(),
            small_codes: [0; 256],
            large_codes: FxHashMap::default(),
        }
    }

    /// The glyph that `bytes` start with, and how many of them it takes.
    pub fn next(&mut self, bytes: &[u8], budget: &Budget) -> (&Glyph, usize) {
        let (code, length) = match (&self.codes, bytes) {
            (Codes::TwoBytes, [high, low, ..]) => (u32::from(*high) << 8 | u32::from(*low), 2),
            (Codes::Mapped, _) if let Some(program) = self.program(budget) => program.read_code(bytes, 0),
            _ => (u32::from(bytes[0]), 1),
        };
        let known = self.small_codes.get(code as usize).or_else(|| self.large_codes.get(&code));
        let mut number = known.copied().unwrap_or(0);
        if number == 0 {
            self.glyphs.push(Glyph { letters: self.letters(code, budget), width: self.width(code, budget) });
            number = self.glyphs.len() as u32;
            match self.small_codes.get_mut(code as usize) {
                Some(slot) => *slot = number,
                None => _ = self.large_codes.insert(code, number),
            }
        }
        (&self.glyphs[number as usize - 1], length.clamp(1, bytes.len()))
    }

    fn width(&self, code: u32, budget: &Budget) -> f32 {
        let listed = self.widths[..self.widths.partition_point(|(first, ..)| *first <= code)].last();
        let thousandths = match listed {
            Some((_, last, width)) if code <= *last && self.codes != Codes::Mapped => *width,
            _ if self.codes == Codes::TwoBytes => self.metrics.get("DW").unwrap_or(1000.0),
            _ => self.program(budget).map_or(500.0, |program| program.code_advance(code).x as f32),
        };
        thousandths / 1000.0
    }

    fn letters(&self, code: u32, budget: &Budget) -> Box<str> {
        let usable = |found: BfString| {
            let letters = match found {
                BfString::Char(letter) => letter.to_string(),
                BfString::String(letters) => letters,
            };
            (!letters.contains(['\0', '\u{fffd}', '\u{ffff}'])).then_some(letters)
        };
        let byte = u8::try_from(code).ok().filter(|_| self.codes == Codes::OneByte);
        let letters = (self.to_unicode.as_ref().and_then(|map| map.lookup_bf_string(code)).and_then(usable))
            .or_else(|| Some(self.encoding?.decode_without_bom_handling(&[byte?]).0.into_owned()))
            .or_else(|| self.composite_letters(code, budget).and_then(usable))
            .or_else(|| {
                let program = self.program(budget)?;
                match program.glyph(program.map_code(code), code) {
                    FontGlyph::Outline(glyph) => (glyph.as_unicode().and_then(usable)).or_else(|| {
                        byte.is_none().then(|| super::shapes::recognise(&glyph.outline()))?.map(String::from)
                    }),
                    FontGlyph::Type3(glyph) => glyph.as_unicode().and_then(usable),
                }
            })
            .or_else(|| byte.filter(|byte| (b' '..=b'~').contains(byte)).map(|byte| char::from(byte).into()));
        letters.map_or("\u{fffd}".into(), |letters| tidy(&letters))
    }

    fn composite_letters(&self, code: u32, budget: &Budget) -> Option<BfString> {
        if self.codes == Codes::OneByte {
            return None;
        }
        if let Some(known) = self.collection.get_or_init(|| Collection::of(&self.dict, &self.metrics, budget))
        {
            return known.letters(code);
        }
        let letters = self.letters_by_glyph.get_or_init(|| cids::letters_by_glyph(&self.metrics, budget));
        letters.as_ref()?.get(&self.program(budget)?.map_code(code).to_u32()).copied().map(BfString::Char)
    }

    fn program(&self, budget: &Budget) -> Option<&hayro_font::Font<'a>> {
        let load = || {
            let descriptor = self.metrics.get::<Dict>("FontDescriptor").unwrap_or_default();
            let owners = [&self.dict, &self.metrics, &descriptor];
            let keys = ["FontFile", "FontFile2", "FontFile3", "CIDToGIDMap", "Encoding"];
            let mut streams =
                owners.iter().flat_map(|owner| keys.map(|key| owner.get::<Stream>(key))).flatten();
            let fonts: FontResolverFn = Arc::new(|query| match query {
                FontQuery::Standard(font) => Some(font.get_font_data()),
                FontQuery::Fallback(font) => Some(font.pick_standard_font().get_font_data()),
            });
            let maps: CMapResolverFn = Arc::new(hayro_cmap::load_embedded);
            let cache = FontCache::new();
            (streams.all(|stream| budget.admits(&stream)).then(|| cache.font(&self.dict, &fonts, &maps))?)
                .or_else(|| cache.standard_font(hayro_font::StandardFont::Helvetica, &fonts))
        };
        self.program.get_or_init(load).as_ref()
    }
}

/// Ligatures as their letters, and a printed soft hyphen as the hyphen that it is.
pub(super) fn tidy(letters: &str) -> Box<str> {
    let mut tidy = String::new();
    for letter in letters.chars() {
        match letter {
            '\u{ad}' => tidy.push('-'),
            '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' => {
                tidy.extend(letter.nfkc().filter(|part| *part != ' '))
            }
            _ if letter.is_whitespace() || letter.is_control() || is_invisible(letter) => {}
            _ => tidy.push(letter),
        }
    }
    tidy.into()
}

fn is_bold(font: &Dict) -> bool {
    const FORCE_BOLD: u32 = 1 << 18;
    let descriptor = font.get::<Dict>("FontDescriptor").unwrap_or_default();
    let name = font.get::<Name>("BaseFont").or_else(|| descriptor.get("FontName"));
    let name = name.map(|name| name.as_str().to_ascii_lowercase()).unwrap_or_default();
    ["bold", "black", "heavy", "demi", "-bd", "cmbx"].iter().any(|weight| name.contains(weight))
        || descriptor.get::<f32>("FontWeight").is_some_and(|weight| weight >= 600.0)
        || descriptor.get::<u32>("Flags").is_some_and(|flags| flags & FORCE_BOLD != 0)
}

fn simple_widths(font: &Dict) -> Vec<(u32, u32, f32)> {
    let codes = font.get::<u32>("FirstChar").unwrap_or(0)..256;
    let Some(widths) = font.get::<Array>("Widths") else { return Vec::new() };
    codes.zip(widths.iter::<f32>()).map(|(code, width)| (code, code, width)).collect()
}

fn composite_widths(font: &Dict) -> Vec<(u32, u32, f32)> {
    let mut widths = Vec::new();
    let Some(array) = font.get::<Array>("W") else { return widths };
    let mut entries = array.iter::<Object>();
    while let Some(first) = entries.next().and_then(Object::into_u16).map(u32::from) {
        match entries.next() {
            _ if widths.len() > 1 << 16 => break,
            Some(Object::Array(each)) => {
                widths.extend(
                    (first..1 << 16).zip(each.iter::<f32>()).map(|(code, width)| (code, code, width)),
                );
            }
            Some(Object::Number(last)) => {
                widths.extend(
                    entries
                        .next()
                        .and_then(Object::into_f32)
                        .map(|width| (first, last.as_i64() as u32, width)),
                );
            }
            _ => break,
        }
    }
    widths.sort_by_key(|(first, ..)| *first);
    widths
}

/// Brings a Type 3 font's widths to thousandths, and judges the size of its type from them.
fn rescale(widths: &mut [(u32, u32, f32)], unit: f32) -> f32 {
    widths.iter_mut().for_each(|(.., width)| *width *= unit * 1000.0);
    let mut used: Vec<f32> =
        widths.iter().map(|(.., width)| width.abs()).filter(|width| *width > 0.0).collect();
    crate::page::median(&mut used)
        .filter(|usual| !(250.0..=1100.0).contains(usual))
        .map_or(1.0, |usual| usual / 550.0)
}
