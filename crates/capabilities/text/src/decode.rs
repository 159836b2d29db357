//! Bytes to UTF-8, with the way back to the bytes.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use fieldwright_core::Span;
use fieldwright_core::document::OffsetMap;

/// A text file, decoded and otherwise unchanged.
pub(crate) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub to_bytes: OffsetMap,
}

impl<'a> From<&'a str> for Decoded<'a> {
    fn from(text: &'a str) -> Self {
        Self { text: text.into(), to_bytes: OffsetMap::default() }
    }
}

/// How much of a file is searched for a declared charset, or sampled to guess one.
const SAMPLE: usize = 64 * 1024;

pub(crate) fn decode(bytes: &[u8]) -> Decoded<'_> {
    decode_as(bytes, None)
}

/// Decodes bytes whose carrier, such as a mail, may have `named` their charset.
///
/// Valid UTF-8 outranks a declared charset: other encodings are almost never valid UTF-8 by chance,
/// while pages are often saved as UTF-8 with their old declaration left in.
pub(crate) fn decode_as<'a>(bytes: &'a [u8], named: Option<&'static Encoding>) -> Decoded<'a> {
    if let Some(encoding) = utf16(bytes).or(named.filter(|named| [UTF_16LE, UTF_16BE].contains(named))) {
        return from_utf16(bytes, encoding);
    }
    let declared = || named.or_else(|| declared(bytes)).filter(|encoding| *encoding != UTF_8);
    let start = if bytes.starts_with(b"\xef\xbb\xbf") { 3 } else { 0 };
    match str::from_utf8(&bytes[start..]) {
        Ok(text) if memchr::memchr(0x1b, bytes).is_some() && declared() == Some(ISO_2022_JP) => {
            from_legacy(text.as_bytes(), ISO_2022_JP)
        }
        Ok(text) => {
            let mut decoded = Decoded::from(text);
            if start > 0 {
                decoded.to_bytes.push(Span::new(0, text.len()), Span::new(start, bytes.len()));
            }
            decoded
        }
        Err(_) if start > 0 || (named.is_none_or(|named| named == UTF_8) && is_mostly_utf8(bytes)) => {
            from_damaged_utf8(bytes, start)
        }
        Err(error) => from_legacy(bytes, declared().unwrap_or_else(|| guess(bytes, error.valid_up_to()))),
    }
}

/// The byte order, if there is a mark or every other byte is mostly zero.
pub(crate) fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xff, 0xfe, ..] => return Some(UTF_16LE),
        [0xfe, 0xff, ..] => return Some(UTF_16BE),
        _ => {}
    }
    let head = &bytes[..bytes.len().min(512)];
    memchr::memchr(0, head)?;
    let is_text = |low: u8, high: u8| high == 0 && (low >= b' ' || low.is_ascii_whitespace());
    let mostly = |low: usize| {
        head.chunks_exact(2).filter(|pair| is_text(pair[low], pair[1 - low])).count() * 10
            > head.len() / 2 * 7
    };
    [(0, UTF_16LE), (1, UTF_16BE)]
        .into_iter()
        .find(|(low, _)| head.len() >= 4 && mostly(*low))
        .map(|found| found.1)
}

fn from_utf16(bytes: &[u8], encoding: &'static Encoding) -> Decoded<'static> {
    let unit = if encoding == UTF_16LE { u16::from_le_bytes } else { u16::from_be_bytes };
    let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
    let (mut text, mut to_bytes) = (String::with_capacity(bytes.len() / 2), OffsetMap::of_utf16());
    let mut at = 0;
    for letter in char::decode_utf16(units).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)) {
        if at > 0 || letter != '\u{feff}' {
            push(&mut text, letter, &mut to_bytes, Span::new(at, at + letter.len_utf16()));
        }
        at += letter.len_utf16();
    }
    Decoded { text: text.into(), to_bytes }
}

fn push(text: &mut String, letter: char, to_bytes: &mut OffsetMap, original: Span) {
    to_bytes.push(Span::new(text.len(), text.len() + letter.len_utf8()), original);
    text.push(letter);
}

fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().bytes().filter(|byte| *byte >= 0xc0).count();
        bad += chunk.invalid().len();
    }
    good >= bad
}

/// Stray bytes in UTF-8 are nearly always Windows-1252 that was pasted in.
fn from_damaged_utf8(bytes: &[u8], mut at: usize) -> Decoded<'static> {
    let (mut text, mut to_bytes) = (String::with_capacity(bytes.len()), OffsetMap::default());
    for chunk in bytes[at..].utf8_chunks() {
        let valid = chunk.valid();
        to_bytes.push(Span::new(text.len(), text.len() + valid.len()), Span::new(at, at + valid.len()));
        text.push_str(valid);
        at += valid.len();
        for letter in WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0.chars() {
            push(&mut text, letter, &mut to_bytes, Span::new(at, at + 1));
            at += 1;
        }
    }
    Decoded { text: text.into(), to_bytes }
}

fn from_legacy(bytes: &[u8], encoding: &'static Encoding) -> Decoded<'static> {
    let (mut text, mut to_bytes) = (String::with_capacity(bytes.len()), OffsetMap::default());
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut letters = String::with_capacity(32);
    // `start` is the first byte that has given no letter yet.
    let (mut start, mut at) = (0, 0);
    while at < bytes.len() {
        let is_between_letters = start == at && encoding.is_ascii_compatible();
        let ascii = if is_between_letters { Encoding::ascii_valid_up_to(&bytes[at..]) } else { 0 };
        let before = text.len();
        if ascii > 0 {
            text.push_str(str::from_utf8(&bytes[at..at + ascii]).unwrap_or_default());
            at += ascii;
        } else {
            letters.clear();
            let _ = decoder.decode_to_string(&bytes[at..=at], &mut letters, at + 1 == bytes.len());
            text.push_str(&letters);
            at += 1;
        }
        if text.len() > before {
            to_bytes.push(Span::new(before, text.len()), Span::new(start, at));
            start = at;
        }
    }
    Decoded { text: text.into(), to_bytes }
}

/// The charset of a `<meta>` tag or an XML declaration.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = bytes[..bytes.len().min(SAMPLE)].to_ascii_lowercase();
    head.split(|byte| *byte == b'<').find_map(|tag| {
        let attribute: &[u8] = match tag {
            [b'm', b'e', b't', b'a', ..] => b"charset",
            [b'?', b'x', b'm', b'l', ..] => b"encoding",
            _ => return None,
        };
        let rest = tag[memchr::memmem::find(tag, attribute)? + attribute.len()..].trim_ascii_start();
        let mut words = rest.strip_prefix(b"=")?.split(|byte| b"\"' \t\r\n;/>?".contains(byte));
        Encoding::for_label_no_replacement(words.find(|word| !word.is_empty())?)
            .map(Encoding::output_encoding)
    })
}

/// A few accents and currency signs are too little for a detector, and are nearly always Windows-1252.
fn guess(bytes: &[u8], first_odd_byte: usize) -> &'static Encoding {
    let rest = &bytes[first_odd_byte.saturating_sub(64)..];
    let sample = &rest[..rest.len().min(SAMPLE)];
    let mut odd: Vec<u8> = sample.iter().copied().filter(|byte| *byte >= 0xc0).collect();
    let count = odd.len();
    odd.sort_unstable();
    odd.dedup();
    if count < 8 || odd.len() < 4 {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == rest.len());
    detector.guess(None, Utf8Detection::Deny)
}
