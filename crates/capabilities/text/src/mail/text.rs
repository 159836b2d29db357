//! A part's text: its charset, its flowed lines, and its end where the mail is cut off.

use std::borrow::Cow;

use encoding_rs::Encoding;
use mail_parser::decoders::charsets::map::charset_decoder;

use crate::decode;

/// Bytes in the charset that a header names.
pub(super) fn in_charset<'a>(bytes: &'a [u8], charset: &str) -> Cow<'a, str> {
    match (Encoding::for_label_no_replacement(charset.as_bytes()), charset_decoder(charset.as_bytes())) {
        // Mail has a few charsets that the web has not, such as UTF-7.
        (None, Some(decoder)) => decoder(bytes).into(),
        // A claim of ASCII is often false, and adds nothing.
        (encoding, _) => {
            decode::decode_as(bytes, encoding.filter(|_| !charset.to_ascii_lowercase().contains("ascii")))
                .text
        }
    }
}

/// Joins the lines of `format=flowed` (RFC 3676): one that ends in a space goes on in the next of the same
/// depth of quotation. With `deletes_space`, that space was added for the break.
pub(super) fn unflowed(text: &str, deletes_space: bool) -> String {
    const SIGNATURE_MARK: &str = "-- ";
    let (mut joined, mut open_depth) = (String::with_capacity(text.len()), None);
    for written in text.split_inclusive('\n') {
        let line = written.trim_end_matches(['\r', '\n']);
        let depth = line.bytes().take_while(|byte| *byte == b'>').count();
        let content = line[depth..].strip_prefix(' ').unwrap_or(&line[depth..]);
        if open_depth != Some(depth) || content == SIGNATURE_MARK {
            joined.extend(open_depth.map(|_| '\n'));
            joined.extend([&line[..depth], if depth > 0 { " " } else { "" }]);
        }
        let flows = content.ends_with(' ') && content != SIGNATURE_MARK;
        joined.push_str(&content[..content.len() - usize::from(flows && deletes_space)]);
        joined.extend((!flows && line.len() < written.len()).then_some('\n'));
        open_depth = flows.then_some(depth);
    }
    joined
}

/// Without a last line that has no end.
pub(super) fn whole_lines(bytes: &[u8]) -> &[u8] {
    &bytes[..memchr::memrchr(b'\n', bytes).map_or(0, |end| end + 1)]
}
