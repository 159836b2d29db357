//! Formats that show in the bytes, before any decoding.

use fieldwright_core::InputKind;
use memchr::memmem;

use crate::decode;

/// The format, unless the file is text that must be decoded first.
pub(crate) fn by_bytes(bytes: &[u8]) -> Option<InputKind> {
    let head = &bytes[..bytes.len().min(1024)];
    Some(match head {
        _ if is_zip(head) => of_archive(bytes),
        [0x1f, 0x8b, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => InputKind::Binary,
        _ if is_rtf(head) || is_tar(head) => InputKind::Binary,
        _ if is_image(head) => InputKind::Image,
        _ if super::keyed::is_mail(bytes, false) => InputKind::Email,
        _ if is_pdf(head) => InputKind::Pdf,
        _ if is_binary(bytes) => InputKind::Binary,
        _ => return None,
    })
}

fn of_archive(bytes: &[u8]) -> InputKind {
    #[cfg(feature = "office")]
    if let Some(kind) = crate::office::kind(bytes) {
        return kind;
    }
    // An archive that cannot be opened still shows the names of its files.
    let names = [("word/document", InputKind::Docx), ("xl/workbook", InputKind::Xlsx)];
    let named = names.into_iter().find(|(name, _)| memmem::rfind(bytes, name.as_bytes()).is_some());
    named.map_or(InputKind::Binary, |(_, kind)| kind)
}

/// An archive starts with its first file, or with its end if it has none.
pub(crate) fn is_zip(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

pub(crate) fn is_tar(head: &[u8]) -> bool {
    head.get(256..262) == Some(b"\0ustar")
}

pub(crate) fn is_rtf(head: &[u8]) -> bool {
    head.strip_prefix(b"\xef\xbb\xbf").unwrap_or(head).trim_ascii_start().starts_with(b"{\\rtf")
}

pub(crate) fn is_image(head: &[u8]) -> bool {
    let signatures: [&[u8]; 7] = [
        b"\x89PNG\r\n",
        b"\xff\xd8\xff",
        b"II*\0",
        b"MM\0*",
        b"GIF87a",
        b"GIF89a",
        b"\0\0\0\x0cjP  \r\n\x87\n",
    ];
    signatures.iter().any(|signature| head.starts_with(signature))
        || (head.starts_with(b"RIFF") && head.get(8..12) == Some(b"WEBP"))
        || (head.starts_with(b"BM") && head.get(6..10) == Some(&[0; 4]))
        || (matches!(head, [b'P', b'4'..=b'6', b'\n', b'#' | b'1'..=b'9', ..])
            && str::from_utf8(head).is_err())
}

/// Viewers accept junk before the signature, so servers get away with sending it.
fn is_pdf(head: &[u8]) -> bool {
    memchr::memchr_iter(b'%', head).find(|at| head[*at..].starts_with(b"%PDF-")).is_some_and(|at| {
        head[..at].trim_ascii().is_empty()
            || (matches!(head.get(at + "%PDF-1.7".len()), Some(b'\r' | b'\n'))
                && memmem::find(&head[at..], b" 0 obj").is_some())
    })
}

fn is_binary(bytes: &[u8]) -> bool {
    let sample = &bytes[..bytes.len().min(8192)];
    // Summed in bytes, a block at a time, so that the compiler can use vector instructions.
    let is_control = |byte: u8| (byte < 9) | ((byte > 13) & (byte < 26)) | ((byte > 27) & (byte < 32));
    let count = |block: &[u8]| block.iter().fold(0u8, |sum, byte| sum + u8::from(is_control(*byte)));
    let controls: usize = sample.chunks(128).map(|block| usize::from(count(block))).sum();
    if controls * 50 <= sample.len() {
        return false;
    }
    let is_odd = |letter: &char| matches!(letter, '\0'..'\t' | '\u{e000}'..='\u{f8ff}' | '\u{fffd}');
    match decode::utf16(sample) {
        Some(_) => decode::decode(sample).text.chars().filter(is_odd).count() * 50 > sample.len(),
        None => controls * 10 > sample.len() || str::from_utf8(sample).is_err(),
    }
}
