//! Mail and YAML. Both are lines of `name: value`, and so is many a plain invoice.

use std::cell::LazyCell;

/// Headers that only mail programs write.
const TECHNICAL: &str = "received return-path message-id mime-version content-type content-transfer-encoding delivered-to dkim-signature";
/// Headers that a person might type.
const EVERYDAY: &str =
    "from to cc bcc subject date sent sender reply-to in-reply-to references importance attachments";

pub(crate) fn has_technical_header(headers: &[u8]) -> bool {
    let mut names =
        headers.split(|byte| *byte == b'\n').filter_map(|line| line.split(|byte| *byte == b':').next());
    names.any(|name| is_among(TECHNICAL, name))
}

fn is_among(names: &str, name: &[u8]) -> bool {
    names.split(' ').any(|known| known.as_bytes().eq_ignore_ascii_case(name))
}

/// A file that is `named` as a mail may have any headers besides the everyday ones.
pub(super) fn is_mail(bytes: &[u8], named: bool) -> bool {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
    let (mut technical, mut everyday, mut other, mut has_address) = (0, 0, 0, false);
    let lines = bytes[..bytes.len().min(1 << 17)].split_inclusive(|byte| matches!(byte, b'\n' | b'\r')).scan(
        false,
        |after_return, line| {
            let is_rest_of_pair = std::mem::replace(after_return, line.ends_with(b"\r")) && line == b"\n";
            Some((!is_rest_of_pair).then_some(line))
        },
    );
    for (index, line) in lines.flatten().enumerate().take_while(|(_, line)| !matches!(line, [b'\n' | b'\r']))
    {
        let name = line.split(|byte| *byte == b':').next().unwrap_or_default();
        let is_header = name.len() < line.len() && name.trim_ascii_end().iter().all(u8::is_ascii_graphic);
        match name.trim_ascii_end() {
            _ if index > 0 && matches!(line[0], b' ' | b'\t') => {}
            _ if index == 0 && !is_header && line.starts_with(b"From ") => {}
            // Mail programs do break a header's lines wrongly.
            _ if !is_header && technical == 0 && (index < 2 || other > everyday) => return false,
            _ if !is_header => other += 1,
            name if is_among(TECHNICAL, name) => {
                technical += usize::from(!name.eq_ignore_ascii_case(b"received") || line.len() > 30)
            }
            name if is_among(EVERYDAY, name) => everyday += 1,
            name => other += usize::from(!name.starts_with(b"X-")),
        }
        has_address |= line.contains(&b'@');
    }
    (technical > 0 && everyday > 0)
        || technical > 1
        || (everyday >= 2 && other == 0 && has_address)
        || (named && everyday + usize::from(has_address) >= 2)
}

/// Flat lines with names as people write them (`Due date: ...`) are left to plain text, unless the file
/// is `named` as YAML.
pub(super) fn is_yaml(text: &str, named: bool) -> bool {
    let (mut keys, mut all_identifiers, mut has_records) = (0, true, false);
    let (mut is_marked, mut previous_opens) = (named, false);
    // For each nested key, whether it is written as a label.
    let mut nested = Vec::new();
    let has_items = LazyCell::new(|| {
        let dashes = memchr::memchr_iter(b'-', text.as_bytes());
        dashes.take(1000).any(|at| text[at + 1..].starts_with(char::is_whitespace))
    });
    for line in text
        .split(['\n', '\r'])
        .filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'))
        .take(200)
    {
        let inner = line.trim_start_matches([' ', '\u{a0}', '-']);
        let is_item =
            line.trim_start().strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_whitespace));
        let key = key(inner);
        if line.starts_with("%YAML") || matches!(line.trim_end(), "---" | "...") {
            is_marked |= keys == 0;
        } else if line.starts_with([' ', '\u{a0}']) && keys > 0
            || is_item && (keys > 0 || named || key.is_some())
        {
            has_records |= !is_item && previous_opens && key.is_some();
            keys += usize::from(keys == 0);
            nested.extend(key.map(|key| key.contains(' ') && key.starts_with(char::is_uppercase)));
        } else if let Some(key) = key {
            keys += 1;
            all_identifiers &= !key.contains(char::is_whitespace) && !key.starts_with(char::is_uppercase);
        } else if !line.starts_with([']', '}']) {
            return false;
        }
        if !(is_marked || all_identifiers || *has_items) {
            return false;
        }
        previous_opens = is_item && key.is_some();
    }
    // A program's report has the name of a file or a device over indented labels.
    all_identifiers &= keys > 1 || 4 * nested.iter().filter(|is_label| **is_label).count() <= nested.len();
    keys > 0 && (is_marked || has_records || (all_identifiers && !text.starts_with('-')))
}

fn key(line: &str) -> Option<&str> {
    let ends_key = |at: &usize| line[at + 1..].chars().next().is_none_or(char::is_whitespace);
    let key = &line[..line.match_indices(':').map(|(at, _)| at).find(ends_key)?];
    (key.len() < 80 && !key.starts_with(['*', '|', '>', '`', '[', '{']) && !key.contains('\t')).then_some(key)
}
