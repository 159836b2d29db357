//! A mail's headers as keys.
//!
//! The main ones are shown in the text, but in no cell: as labels, `From` and `Date` would pass for an
//! attached invoice's seller and date.

use fieldwright_core::document::{KeyOrigin, KeySet, Node, NodeValue, OffsetMap, Place};
use fieldwright_core::words::closed_up;
use fieldwright_core::{Document, InputKind, Span};
use mail_parser::decoders::base64::base64_decode;
use mail_parser::{Addr, Header, HeaderName, HeaderValue, MessageParser};

use crate::normalise::normal;
use crate::plain::trim;
use crate::{decode, source};

/// The headers that become keys, besides those that start with `X-`.
const KEPT: &str = "from sender reply-to to cc bcc subject date message-id in-reply-to list-id";

pub(super) fn read(bytes: &[u8]) -> Document {
    let blank = bytes.len() - bytes.trim_ascii_start().len();
    let end = memchr::memchr_iter(b'\n', bytes)
        .find(|at| *at > blank && matches!(bytes[at + 1..], [b'\n', ..] | [b'\r', b'\n', ..]));
    let decoded = decode::decode(&bytes[..end.map_or(bytes.len(), |end| end + 1)]);
    let start = decoded.text.len() - decoded.text.trim_start().len();
    let block = format!("{}\n\n", decoded.text[start..].trim_end());
    let (mut document, mut to_source, mut members) = (Document::default(), OffsetMap::default(), Vec::new());
    let message = MessageParser::new().parse_headers(&block);
    for header in message.iter().flat_map(|message| message.headers()) {
        let name = header.name().trim().to_ascii_lowercase();
        let is_shown = KEPT.split(' ').any(|kept| kept == name);
        let range = start + header.offset_start as usize
            ..(start + header.offset_end as usize).min(decoded.text.len());
        if !(is_shown || name.starts_with("x-")) || decoded.text.get(range.clone()).is_none() {
            continue;
        }
        let range = trim(&decoded.text, range);
        let (written, span) = (&decoded.text[range.clone()], Span::new(range.start, range.end));
        if is_shown {
            document.text.extend([header.name().trim(), ": "]);
            let from = document.text.len();
            document.text.push_str(&readable(written));
            to_source.push(Span::new(from, document.text.len()), span);
            document.text.push('\n');
        }
        members.push((name.replace('-', "_").into(), value(header, written, span)));
    }
    complete(&mut members);
    let root = Node { value: NodeValue::Object(members), place: Place::Part };
    document.keys.push(KeySet { origin: KeyOrigin::MailHeaders, part: 0, root });
    source::add_only_part(&mut document, to_source);
    source::keep(&mut document, decoded, InputKind::Email);
    document
}

/// States the main headers that are absent as null, and the date again under a name that is the mail's alone.
fn complete(members: &mut Vec<(Box<str>, Node)>) {
    let null = || Node { value: NodeValue::Null, place: Place::Part };
    let ensure = |members: &mut Vec<(Box<str>, Node)>, names: &[&str]| {
        let absent = names.iter().filter(|name| members.iter().all(|(key, _)| &**key != **name));
        members.extend(absent.map(|name| ((*name).into(), null())).collect::<Vec<_>>());
    };
    ensure(members, &["from", "subject", "date"]);
    for (_, from) in members.iter_mut().filter(|(key, _)| &**key == "from") {
        if from.value == NodeValue::Null {
            from.value = NodeValue::Object(Vec::new());
        }
        if let NodeValue::Object(person) = &mut from.value {
            ensure(person, &["address", "name"]);
        }
    }
    let dates = members.iter().filter(|(key, _)| &**key == "date");
    members.extend(dates.map(|(_, date)| ("sent_date".into(), date.clone())).collect::<Vec<_>>());
}

fn value(header: &Header, written: &str, span: Span) -> Node {
    let text = |text: &str| {
        let within = written.get(..written.floor_char_boundary(2000)).and_then(|head| head.find(text));
        let place = Place::Source(within.map_or(span, |at| span.narrow(at..at + text.len())));
        Node { value: if text.is_empty() { NodeValue::Null } else { NodeValue::Text(text.into()) }, place }
    };
    let whole = |value| Node { value, place: Place::Source(span) };
    let person = |person: &Addr| {
        let name = person.name().map(|name| ("name".into(), text(readable(name).trim_matches('\''))));
        let address = person.address().map(|address| ("address".into(), text(address.trim())));
        whole(NodeValue::Object(address.into_iter().chain(name).collect()))
    };
    match &header.value {
        HeaderValue::Address(addresses) => {
            let bare = without_comments(written).map(|bare| format!("To: {bare}\n\n"));
            let reread = bare.as_ref().and_then(|bare| MessageParser::new().parse_headers(bare));
            let addresses = reread.as_ref().and_then(|message| message.to()).unwrap_or(addresses);
            let mut people: Vec<Node> =
                addresses.iter().filter(|person| person.address().is_some()).map(person).collect();
            let is_single = !matches!(header.name, HeaderName::To | HeaderName::Cc | HeaderName::Bcc);
            match people.len() {
                0 => whole(NodeValue::Null),
                1 if is_single => people.remove(0),
                _ => whole(NodeValue::List(people)),
            }
        }
        // The parser makes something of any date; only one that names its month is in the mail format.
        HeaderValue::DateTime(moment) if moment.is_valid() && written.contains(char::is_lowercase) => {
            text(&moment.to_rfc3339())
        }
        HeaderValue::Text(id) if matches!(header.name, HeaderName::MessageId | HeaderName::InReplyTo) => {
            text(id)
        }
        _ => text(&readable(written)),
    }
}

/// A comment is no part of a name, except in the old form `address (Name)`.
fn without_comments(written: &str) -> Option<String> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0u32, false, false);
    let is_kept = |letter: &char| {
        let was_inside = depth > 0;
        match letter {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = true,
            '"' if !was_inside => is_quoted = !is_quoted,
            '(' if !is_quoted => depth += 1,
            ')' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        !was_inside && depth == 0
    };
    let bare: String = written.chars().filter(is_kept).collect();
    (bare.len() < written.len() && bare.contains('<') && !written.contains("=?")).then_some(bare)
}

/// A header on one line, with its encoded words decoded. Senders split a letter's bytes over two words
/// and leave out the spaces around them, so bytes are gathered until the charset changes.
fn readable(written: &str) -> String {
    let mut text = String::new();
    let (mut charset, mut bytes, mut rest) = ("", Vec::new(), written);
    let flush = |text: &mut String, charset: &str, bytes: &mut Vec<u8>| {
        text.push_str(&super::text::in_charset(bytes, charset));
        bytes.clear();
    };
    while let Some((before, after)) = rest.split_once("=?") {
        let word = encoded_word(after);
        let is_adjacent = !bytes.is_empty() && before.trim().is_empty() && word.is_some();
        // A stateful charset ends each word with an escape, and two escapes in a row are an error.
        if !is_adjacent
            || bytes.contains(&0x1b)
            || word.as_ref().is_some_and(|word| !word.0.eq_ignore_ascii_case(charset))
        {
            flush(&mut text, charset, &mut bytes);
        }
        text.push_str(if is_adjacent { "" } else { before });
        match word {
            Some((own, decoded, following)) => {
                (charset, rest) = (own, following);
                bytes.extend(decoded);
            }
            None => {
                text.push_str("=?");
                rest = after;
            }
        }
    }
    flush(&mut text, charset, &mut bytes);
    text.push_str(rest);
    closed_up(&normal(&text))
}

/// The charset and bytes of `charset?Q?text?=`, and what follows it.
fn encoded_word(text: &str) -> Option<(&str, Vec<u8>, &str)> {
    let mut pieces = text[..text.floor_char_boundary(4096)].splitn(3, '?');
    let (charset, method, tail) = (pieces.next()?, pieces.next()?, pieces.next()?);
    let data = tail.split_once("?=")?.0;
    let bytes = match method {
        "B" | "b" => base64_decode(
            format!(
                "{}{}",
                data.trim_end_matches('='),
                &"==="[..(4 - data.trim_end_matches('=').len() % 4) % 4]
            )
            .as_bytes(),
        )?,
        "Q" | "q" => {
            let spaced = data.replace('_', " ");
            let mut pieces = spaced.split('=');
            let mut bytes = pieces.next()?.as_bytes().to_vec();
            for piece in pieces {
                let byte = piece.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok());
                bytes.push(byte.unwrap_or(b'='));
                bytes.extend(piece[if byte.is_some() { 2 } else { 0 }..].bytes());
            }
            bytes
        }
        _ => return None,
    };
    let length = charset.len() + method.len() + data.len() + "???=".len();
    Some((charset.split('*').next()?, bytes, &text[length..]))
}
