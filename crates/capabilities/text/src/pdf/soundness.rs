//! Checks on the raw file, before the PDF library sees it. That library reads what it can of a damaged
//! file and says nothing, and a page that is half there gives wrong totals.

use fieldwright_core::Error;
use hayro_syntax::Filter;
use memchr::memmem;

use super::streams::Budget;
use crate::refusal;

pub(super) fn check(bytes: &[u8], budget: &Budget) -> Result<(), Error> {
    let (starts, ends) = (memmem::Finder::new("stream"), memmem::Finder::new("endstream"));
    let mut at = 0;
    while let Some(length) = starts.find(&bytes[at..]) {
        let (objects, rest) = bytes[at..].split_at(length);
        check_nesting(objects, budget.limits.nesting)?;
        at += length + "stream".len();
        if objects.trim_ascii_end().ends_with(b">>") {
            let Some(end) = ends.find(rest) else { break };
            let dict = &objects[memmem::rfind(objects, b" obj").unwrap_or(0)..];
            // These are unpacked as the file is opened; all others as they are used.
            if memmem::find(dict, b"/ObjStm").or_else(|| memmem::find(dict, b"/XRef")).is_some() {
                budget.admits_raw(rest["stream".len()..end].trim_ascii_start(), &filters(dict));
            }
            at += end + "end".len();
        }
    }
    check_nesting(&bytes[at..], budget.limits.nesting)
}

/// The file without what a server may have sent after its end, such as a page of HTML.
pub(super) fn up_to_end(bytes: &[u8]) -> Result<&[u8], Error> {
    let marker = memmem::rfind(bytes, b"%%EOF").map(|at| at + "%%EOF".len());
    // Some writers stop after the offset of the table of objects.
    let offset = memmem::rfind(bytes, b"startxref").filter(|at| marker.is_none_or(|marker| *at > marker));
    let tail = &bytes[offset.or(marker).unwrap_or(0)..];
    match (offset, marker) {
        _ if memmem::find_iter(tail, b" obj").any(|at| ends_with_object_number(&tail[..at])) => None,
        (Some(_), _) => Some(bytes),
        (None, marker) => marker.map(|end| &bytes[..end]),
    }
    .ok_or_else(|| refusal::unreadable("the PDF is truncated: its end is missing"))
}

/// Whether the last line is `12 0`, as before the keyword `obj`.
fn ends_with_object_number(text: &[u8]) -> bool {
    let length = text.iter().rev().take_while(|byte| byte.is_ascii_digit() || **byte == b' ').count();
    let (before, numbers) = text.split_at(text.len() - length);
    numbers.trim_ascii().contains(&b' ') && matches!(before.last(), None | Some(b'\n' | b'\r'))
}

fn filters(dict: &[u8]) -> Vec<Filter> {
    let names = dict.split(|byte| !byte.is_ascii_alphanumeric());
    let filter = |name: &[u8]| match name {
        b"FlateDecode" | b"Fl" => Some(Filter::FlateDecode),
        b"LZWDecode" | b"LZW" => Some(Filter::LzwDecode),
        b"RunLengthDecode" | b"RL" => Some(Filter::RunLengthDecode),
        b"ASCII85Decode" | b"A85" => Some(Filter::Ascii85Decode),
        b"ASCIIHexDecode" | b"AHx" => Some(Filter::AsciiHexDecode),
        _ => None,
    };
    names.filter_map(filter).collect()
}

pub(super) fn check_nesting(objects: &[u8], limit: u32) -> Result<(), Error> {
    let opening = || memchr::memchr2_iter(b'[', b'<', objects);
    if opening().count() <= limit as usize {
        return Ok(());
    }
    let (mut depth, mut parentheses, mut at) = (0u32, 0u32, 0);
    let is_telling = |byte: &u8| matches!(byte, b'\\' | b'(' | b')' | b'[' | b']' | b'<' | b'>' | b'e');
    while let Some(skipped) = objects.get(at..).and_then(|rest| rest.iter().position(is_telling)) {
        at += skipped;
        match &objects[at..] {
            [b'\\', ..] => at += 1,
            [b'(', ..] => parentheses += 1,
            [b')', ..] => parentheses = parentheses.saturating_sub(1),
            [b'e', b'n', b'd', b'o', b'b', b'j', ..] => (depth, parentheses) = (0, 0),
            _ if parentheses > 0 => {}
            [b'[' | b'<', ..] => depth += 1,
            [b']' | b'>', ..] => depth = depth.saturating_sub(1),
            _ => {}
        }
        if matches!(objects.get(at..at + 2), Some(b"<<" | b">>")) {
            at += 1;
        }
        if depth > limit {
            return Err(refusal::too_deep(limit));
        }
        at += 1;
    }
    Ok(())
}
