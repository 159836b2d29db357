//! E-mail: headers as keys, then the body and each attachment as parts.

mod headers;

use std::borrow::Cow;

use fieldwright_core::document::{KeyOrigin, NodeValue};
use fieldwright_core::{Diagnostic, Document, Error, ErrorKind, InputKind};
use mail_parser::{Encoding, Message, MessageParser, MessagePart, MimeHeaders, PartType};

use crate::append::append;
use crate::{Reader, decode, refusal, replies, sniff, source};

pub(crate) fn read(bytes: &[u8], reader: &mut Reader) -> Result<Document, Error> {
    let bytes: Cow<[u8]> = match memchr::memchr(b'\n', bytes) {
        Some(_) => bytes.into(),
        None => bytes.iter().map(|byte| if *byte == b'\r' { b'\n' } else { *byte }).collect(),
    };
    check_nesting(&bytes, reader)?;
    let mut document = headers::read(&bytes);
    let subject = subject(&document);
    let content = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes).trim_ascii_start();
    let Some(message) = MessageParser::new().with_mime_headers().parse(content) else { return Ok(document) };
    // Of alternative bodies the HTML is taken, since it keeps tables and markup.
    let bodies = if message.html_body.is_empty() { &message.text_body } else { &message.html_body };
    let mut wanted: Vec<u32> = bodies.iter().chain(&message.attachments).copied().collect();
    wanted.sort_unstable();
    wanted.dedup();
    refusal::check_pages(wanted.len(), &reader.options.limits)?;
    for (part, id) in wanted.into_iter().filter_map(|id| Some((message.part(id)?, id))) {
        let is_body = part.is_text() && bodies.contains(&id);
        let name = match part.attachment_name() {
            Some(name) => name.to_owned(),
            None if is_body && bodies[0] == id => "body".to_owned(),
            None => format!("part {id}"),
        };
        match read_part(&message, part, is_body, reader) {
            Ok(Some(mut inner)) => {
                // The headers of a forwarded mail would compete with this one's.
                inner.keys.retain(|keys| keys.origin != KeyOrigin::MailHeaders);
                if is_body {
                    replies::set_aside_in_mail(&mut inner, &subject);
                }
                append(&mut document, inner, &name);
            }
            Ok(None) => {}
            Err(error) if error.kind() != ErrorKind::Input => return Err(error),
            Err(error) => {
                document.diagnostics.push(Diagnostic::new("part_unreadable", format!("{name}: {error}")))
            }
        }
    }
    Ok(document)
}

fn subject(headers: &Document) -> String {
    let members = headers.keys.iter().flat_map(|set| match &set.root.value {
        NodeValue::Object(members) => members.as_slice(),
        _ => &[],
    });
    let mut subjects = members.filter(|(key, _)| &**key == "subject").map(|(_, node)| &node.value);
    match subjects.next() {
        Some(NodeValue::Text(subject)) => subject.to_string(),
        _ => String::new(),
    }
}

/// The parser builds and frees mails in mails recursively. Only its result would tell their depth, so
/// their number stands in for it.
fn check_nesting(bytes: &[u8], reader: &Reader) -> Result<(), Error> {
    let is_container = |slash: &usize| {
        let before = &bytes[slash.saturating_sub(9)..*slash];
        before.eq_ignore_ascii_case(b"multipart")
            || before.get(2..).is_some_and(|word| word.eq_ignore_ascii_case(b"message"))
    };
    let deepest = refusal::deepest(&reader.options.limits);
    match memchr::memchr_iter(b'/', bytes).filter(is_container).nth(4 * deepest as usize) {
        Some(_) => Err(refusal::too_deep(deepest)),
        None => Ok(()),
    }
}

/// None for what is no document: a logo, a signature.
fn read_part(
    message: &Message,
    part: &MessagePart,
    is_body: bool,
    reader: &mut Reader,
) -> Result<Option<Document>, Error> {
    let written =
        message.raw_message.get(part.offset_body as usize..part.offset_end as usize).unwrap_or_default();
    let bytes: Cow<[u8]> = match &part.body {
        PartType::Message(_) if part.encoding == Encoding::None => written.into(),
        PartType::Text(text) | PartType::Html(text)
            if !part.is_encoding_problem && is_declared_well(part, text) =>
        {
            text.as_bytes().into()
        }
        // What the parser takes for text may have another charset, or be a PDF.
        PartType::Text(_) | PartType::Html(_) => transfer_decoded(part, written),
        _ => part.contents().into(),
    };
    let is_attached = part.content_disposition().is_some_and(|disposition| disposition.is_attachment());
    let is_html = matches!(part.body, PartType::Html(_));
    match sniff::by_bytes(&bytes) {
        Some(InputKind::Image) if !is_attached && part.content_id().is_some() => Ok(None),
        Some(InputKind::Binary)
            if part
                .content_type()
                .and_then(|kind| kind.subtype())
                .is_some_and(|kind| kind.contains("signature")) =>
        {
            Ok(None)
        }
        None if is_html => {
            source::read(decode::decode(&bytes), InputKind::Html, &reader.options.limits).map(Some)
        }
        Some(InputKind::Email) if is_body => {
            source::read(decode::decode(&bytes), InputKind::Text, &reader.options.limits).map(Some)
        }
        _ => reader.read_inner(&bytes, part.attachment_name()).map(Some),
    }
}

/// Whether the part's charset has decoded it. A claim of ASCII or UTF-8 is often false, and adds nothing.
fn is_declared_well(part: &MessagePart, text: &str) -> bool {
    let charset = part.content_type().and_then(|kind| kind.attribute("charset"));
    // `Ã` and `â€` are what UTF-8 looks like when it is read as a Latin charset.
    charset.is_some_and(|charset| !charset.to_ascii_lowercase().contains("ascii"))
        && !text.contains(['\u{fffd}', 'Ã'])
        && !text.contains("â€")
        && !text.contains("â‚¬")
}

fn transfer_decoded<'a>(part: &MessagePart, written: &'a [u8]) -> Cow<'a, [u8]> {
    let decoded = match part.content_transfer_encoding().map(str::to_ascii_lowercase).as_deref() {
        Some("base64") => {
            // As much as there is of a part that was cut off; its own reader will say so.
            let digits =
                written.iter().copied().filter(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(byte));
            mail_parser::decoders::base64::base64_decode(&digits.collect::<Vec<u8>>())
        }
        Some("quoted-printable") => mail_parser::decoders::quoted_printable::quoted_printable_decode(written),
        _ => None,
    };
    decoded.map_or(written.into(), Cow::Owned)
}
