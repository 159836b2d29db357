//! Tells formats apart by their content. A file's name only settles what the content leaves open.

mod delimited;

mod keyed;
mod markup;
mod signature;

use fieldwright_core::InputKind;

pub(crate) use delimited::{delimiter, delimiter_of_header};
pub(crate) use keyed::has_technical_header;
pub(crate) use signature::{by_bytes, is_image, is_rtf, is_tar, is_zip};

use crate::{base64, json, markdown};

/// The format of a file that is text.
pub(crate) fn by_text(text: &str, file_name: Option<&str>) -> InputKind {
    let extension = file_name.and_then(|name| name.rsplit_once('.')).map_or("", |(_, extension)| extension);
    let named = |extensions: &[&str]| extensions.iter().any(|known| known.eq_ignore_ascii_case(extension));
    let content = text.trim_start();
    let is_table = || delimited::is_sure_table(text, named(&["csv", "tsv"]));
    if content.is_empty() {
        InputKind::Empty
    } else if json::starts_json(content) {
        InputKind::Json
    } else if keyed::is_mail(content.as_bytes(), named(&["eml"])) {
        InputKind::Email
    } else if let Some(kind) = markup::kind(content, named(&["html", "htm", "xhtml"])) {
        if content.starts_with('<') || !is_table() { kind } else { InputKind::Csv }
    } else if base64::is_base64(content) {
        InputKind::Base64
    } else if markdown::front_matter(text).is_some_and(|(_, body)| !keyed::is_yaml(&text[body..], false)) {
        InputKind::Markdown
    } else if keyed::is_yaml(text, named(&["yaml", "yml"])) {
        InputKind::Yaml
    } else {
        match (delimiter(text, named(&["csv", "tsv"])), is_markdown(text)) {
            (Some(_), true) if is_table() => InputKind::Csv,
            (Some(b'|') | None, true) => InputKind::Markdown,
            (Some(_), _) if !text.contains("```") || is_table() => InputKind::Csv,
            (Some(_), _)
                if markdown::only_fenced(text).is_some_and(|block| !text[block].contains(['{', '['])) =>
            {
                InputKind::Csv
            }
            (_, true) => InputKind::Markdown,
            _ if named(&["md", "markdown"]) => InputKind::Markdown,
            _ if text.contains('\t') && is_table() => InputKind::Csv,
            _ => InputKind::Text,
        }
    }
}

fn is_markdown(text: &str) -> bool {
    let bytes = text.as_bytes();
    // Each form below has one of these signs, and most plain text has none.
    if memchr::memchr3(b'#', b'`', b'*', bytes).or_else(|| memchr::memchr(b'|', bytes)).is_none() {
        return false;
    }
    let line_from = |at: usize| {
        let rest = &text[at..];
        rest[..memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len())].trim_end()
    };
    let starts = std::iter::once(0).chain(memchr::memchr2_iter(b'\n', b'\r', bytes).map(|end| end + 1));
    let mut starts =
        starts.map(|at| at + bytes[at..].iter().take(3).take_while(|byte| **byte == b' ').count());
    starts.any(|at| match &bytes[at..] {
        [b'#', ..] => {
            markdown::heading_level(line_from(at)).is_some() && line_from(at).contains(char::is_alphabetic)
        }
        [b'`', b'`', b'`', ..] => true,
        [b'*', b'*', next, ..] | [b'-' | b'*', b' ', b'*', b'*', next, ..] => {
            !b"* ".contains(next)
                && line_from(at).matches("**").count().is_multiple_of(2)
                && !line_from(at).contains("***")
        }
        [b'|' | b'-' | b':' | b'+', ..] => {
            memchr::memchr2(b'|', b'+', line_from(at).as_bytes()).is_some()
                && markdown::is_table_rule(line_from(at))
        }
        _ => false,
    })
}
