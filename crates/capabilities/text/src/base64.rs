//! Files in base64, bare or as a `data:` URL.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use fieldwright_core::{Error, InputKind};

use crate::{refusal, sniff};

const ENGINE: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The signature of gzip, with its one method.
const GZIP: &[u8] = b"\x1f\x8b\x08";

/// Anything shorter is more likely a word or a code.
const SHORTEST: usize = 16;

pub(crate) fn decode(text: &str) -> Result<Vec<u8>, Error> {
    ENGINE
        .decode(digits(payload(text)).collect::<Vec<u8>>())
        .map_err(|cause| refusal::unreadable("the base64 input is cut off or damaged").caused_by(cause))
}

/// Whether the text is base64 of something that could be a file, and not merely a long token.
pub(crate) fn is_base64(text: &str) -> bool {
    let payload = payload(text);
    let is_digit = |byte: u8| byte.is_ascii_alphanumeric() || b"+/-_\r\n".contains(&byte);
    if payload.len() < SHORTEST || !payload.trim_end_matches(['=', '\r', '\n']).bytes().all(is_digit) {
        return false;
    }
    let mut head: Vec<u8> = digits(payload).take(4096).collect();
    head.truncate(head.len() / 4 * 4);
    let Ok(head) = ENGINE.decode(head) else { return false };
    match sniff::by_bytes(&head) {
        Some(InputKind::Binary) => {
            sniff::is_zip(&head)
                || sniff::is_rtf(&head)
                || head.starts_with(GZIP)
                || payload.len() < text.trim().len()
        }
        Some(_) => true,
        None => {
            let plain = head.iter().filter(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
            let is_utf8 = str::from_utf8(&head).err().is_none_or(|error| error.error_len().is_none());
            is_utf8
                || crate::decode::utf16(&head).is_some()
                || (head.len() > 40 && plain.count() * 10 > head.len() * 9)
        }
    }
}

fn payload(text: &str) -> &str {
    let text = text.trim();
    text.strip_prefix("data:").and_then(|url| url.split_once(";base64,")).map_or(text, |(_, data)| data)
}

/// The digits in the standard alphabet, whichever of the two was used.
fn digits(payload: &str) -> impl Iterator<Item = u8> {
    payload.bytes().filter(|byte| !byte.is_ascii_whitespace()).map(|byte| match byte {
        b'-' => b'+',
        b'_' => b'/',
        other => other,
    })
}
