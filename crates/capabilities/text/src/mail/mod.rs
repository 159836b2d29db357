//! E-mail: headers as keys, then the body and each attachment as parts.

mod headers;
mod text;

use std::borrow::Cow;

use fieldwright_core::document::{KeyOrigin, NodeValue};
use fieldwright_core::{Diagnostic, Document, Error, ErrorKind, InputKind};
use mail_parser::parsers::MessageStream;
use mail_parser::{Encoding, Message, MessageParser, MessagePart, MimeHeaders, PartType};

use crate::append::append;
use crate::{Reader, decode, refusal, replies, sniff, source};

pub(crate) fn read(bytes: &[u8], reader: &mut Reader) -> Result<Document, Error> {
    let bytes: Cow<[u8]> = match memchr::memchr(b'\n', bytes) {
        Some(_) => bytes.into(),
        None => bytes.iter().map(|byte| if *byte == b'\r' { b'\n' } else { *byte }).collect(),
    };
    check_nesting(&bytes, reader)?;
    let ends_in_headers = ends_in_headers(&bytes);
    let mut document = headers::read(if ends_in_headers { whole_headers(&bytes) } else { &bytes });
    if ends_in_headers {
        document.diagnostics.push(Diagnostic::new("cut_off", "the mail ends in a header, which is not read"));
        return Ok(document);
    }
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
        let is_cut_off = is_cut_off(&message, part);
        // The parser takes a body that is cut off for an attachment.
        let is_body =
            part.is_text() && (bodies.contains(&id) || is_cut_off && part.attachment_name().is_none());
        let name = match part.attachment_name() {
            Some(name) => name.to_owned(),
            None if is_body && bodies.first().is_none_or(|first| *first == id) => "body".to_owned(),
            None => format!("part {id}"),
        };
        if is_cut_off {
            let message = format!("the mail ends in the middle of {name}, whose last words are not read");
            document.diagnostics.push(Diagnostic::new("cut_off", message));
        }
        match read_part(&message, part, is_body, reader) {
            Ok(Some(mut inner)) => {
                // The headers of a forwarded mail would compete with this one's.
                inner.keys.retain(|keys| keys.origin != KeyOrigin::MailHeaders);
                if is_body {
                    replies::set_aside_in_mail(&mut inner, &subject);
                }
                inner.diagnostics.retain(|remark| !is_cut_off || remark.code != "cut_off");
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

/// The bytes of the only attachment that has this name.
pub fn attachment(mail: &[u8], name: &str) -> Option<Vec<u8>> {
    let message = MessageParser::new().with_mime_headers().parse(mail.trim_ascii_start())?;
    let mut named = message.parts.iter().filter(|part| part.attachment_name() == Some(name));
    Some(contents(&message, named.next().filter(|_| named.next().is_none())?).into_owned())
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
    let (bytes, is_cut_off) = (contents(message, part), is_cut_off(message, part));
    let is_attached = part.content_disposition().is_some_and(|disposition| disposition.is_attachment());
    let is_html = part.is_content_type("text", "html");
    let is_logo =
        || part.content_id().is_some() && !crate::ocr::may_be_document(&bytes, reader.options.ocr.is_some());
    match sniff::by_bytes(&bytes) {
        Some(InputKind::Image) if !is_attached && is_logo() => Ok(None),
        Some(InputKind::Binary)
            if part
                .content_type()
                .and_then(|kind| kind.subtype())
                .is_some_and(|kind| kind.contains("signature")) =>
        {
            Ok(None)
        }
        None if is_html => {
            Ok(Some(source::read_page(decode::decode(&bytes), is_cut_off, &reader.options.limits)))
        }
        None | Some(InputKind::Email) if is_cut_off => {
            match reader.read_inner(text::whole_lines(&bytes), part.attachment_name())? {
                rows if rows.kind == InputKind::Csv => Err(refusal::unreadable("its last rows are missing")),
                document => Ok(Some(document)),
            }
        }
        Some(InputKind::Email) if is_body => {
            source::read(decode::decode(&bytes), InputKind::Text, &reader.options.limits).map(Some)
        }
        _ => reader.read_inner(&bytes, part.attachment_name()).map(Some),
    }
}

/// A part's bytes. Text that names its charset or is flowed comes as plain UTF-8.
fn contents<'a>(message: &'a Message, part: &'a MessagePart) -> Cow<'a, [u8]> {
    let written = written(message, part);
    let bytes = match &part.body {
        PartType::Message(_) if part.encoding == Encoding::None => return written.into(),
        PartType::Text(_) | PartType::Html(_) => transfer_decoded(part, written),
        _ => return part.contents().into(),
    };
    let parameter = |name| part.content_type()?.attribute(name);
    let is = |name, value: &str| parameter(name).is_some_and(|given| given.eq_ignore_ascii_case(value));
    let charset = parameter("charset").unwrap_or_default();
    let is_wide = charset.to_ascii_lowercase().starts_with("utf-16");
    // What the parser takes for text may be a PDF.
    if (charset.is_empty() && !is("format", "flowed"))
        || (!is_wide && sniff::by_bytes(&bytes).is_some_and(|kind| kind != InputKind::Email))
    {
        return bytes;
    }
    let text = text::in_charset(&bytes, charset);
    let text =
        if is("format", "flowed") { text::unflowed(&text, is("delsp", "yes")) } else { text.into_owned() };
    text.into_bytes().into()
}

fn written<'a>(message: &'a Message, part: &MessagePart) -> &'a [u8] {
    message.raw_message.get(part.offset_body as usize..part.offset_end as usize).unwrap_or_default()
}

/// Whether the mail ends inside this part: no boundary follows it, or its encoding breaks off.
fn is_cut_off(message: &Message, part: &MessagePart) -> bool {
    let is_last = part.offset_end as usize >= message.raw_message.trim_ascii_end().len();
    let written = written(message, part).trim_ascii_end();
    let breaks_off = || match part.content_transfer_encoding().map(str::to_ascii_lowercase).as_deref() {
        Some("base64") => {
            !written.iter().filter(|byte| !byte.is_ascii_whitespace()).count().is_multiple_of(4)
        }
        Some("quoted-printable") => matches!(written, [.., b'='] | [.., b'=', _]),
        _ => false,
    };
    is_last && (message.root_part().is_multipart() || (!message.raw_message.ends_with(b"\n") && breaks_off()))
}

/// A mail program ends every header's line, and puts an empty one after the last. A person who types
/// headers need not.
fn ends_in_headers(bytes: &[u8]) -> bool {
    let mut lines = bytes.trim_ascii_start().split(|byte| *byte == b'\n');
    !bytes.ends_with(b"\n")
        && lines.all(|line| !line.trim_ascii().is_empty())
        && sniff::has_technical_header(bytes)
}

/// Without the last header, over however many lines it goes.
fn whole_headers(bytes: &[u8]) -> &[u8] {
    let starts_header = |end: &usize| !matches!(bytes.get(end + 1), Some(b' ' | b'\t'));
    &bytes[..memchr::memrchr_iter(b'\n', bytes).find(starts_header).map_or(0, |end| end + 1)]
}

fn transfer_decoded<'a>(part: &MessagePart, written: &'a [u8]) -> Cow<'a, [u8]> {
    let decoded = match part.content_transfer_encoding().map(str::to_ascii_lowercase).as_deref() {
        Some("base64") => {
            // As much as there is of a part that was cut off; its own reader will say so.
            let digits =
                written.iter().copied().filter(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(byte));
            mail_parser::decoders::base64::base64_decode(&digits.collect::<Vec<u8>>())
        }
        Some("quoted-printable") => {
            let (end, decoded) = MessageStream::new(written).decode_quoted_printable_mime(b"");
            (end != usize::MAX).then(|| decoded.into_owned())
        }
        _ => None,
    };
    decoded.map_or(written.into(), Cow::Owned)
}
