//! YAML for people: a map or a list of plain values stands in one line, and numbers keep their digits.

use std::fmt::Write;

use fieldwright_core::Json;

const WIDTH: usize = 110;
/// What some reader of YAML takes for a boolean or for null.
const RESERVED: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];

pub(super) fn block(members: &[(String, Json)]) -> String {
    let mut out = String::new();
    write_members(members, 0, &mut out);
    out
}

/// The first key goes where `out` ends, which may be after a list's dash.
fn write_members(members: &[(String, Json)], indent: usize, out: &mut String) {
    for (key, value) in members {
        if out.is_empty() || out.ends_with('\n') {
            out.push_str(&" ".repeat(indent));
        }
        out.push_str(&quoted(key));
        out.push(':');
        write_value(value, indent + 2, out);
    }
}

fn write_value(value: &Json, indent: usize, out: &mut String) {
    match value {
        Json::Object(members) if members.iter().all(|(_, member)| is_small(member)) => {
            let parts = members.iter().map(|(key, member)| format!("{}: {}", quoted(key), scalar(member)));
            write_flow(['{', '}'], parts, indent, out);
        }
        Json::Array(items) if items.iter().all(is_small) => {
            write_flow(['[', ']'], items.iter().map(scalar), indent, out)
        }
        Json::Object(members) => {
            out.push(if out.ends_with('-') { ' ' } else { '\n' });
            write_members(members, indent, out);
        }
        Json::Array(items) => {
            out.push('\n');
            for item in items {
                out.push_str(&" ".repeat(indent));
                out.push('-');
                write_value(item, indent + 2, out);
            }
        }
        _ => drop(writeln!(out, " {}", scalar(value))),
    }
}

fn is_small(json: &Json) -> bool {
    match json {
        Json::Object(_) | Json::Array(_) => false,
        Json::String(text) => text.len() < WIDTH / 2 && !text.contains('\n'),
        _ => true,
    }
}

fn write_flow(
    [open, close]: [char; 2],
    parts: impl Iterator<Item = String>,
    indent: usize,
    out: &mut String,
) {
    out.extend([' ', open]);
    for (at, part) in parts.enumerate() {
        let column = out.len() - out.rfind('\n').map_or(0, |end| end + 1);
        match at {
            0 => {}
            _ if column + part.len() + 3 > WIDTH => drop(write!(out, ",\n{}", " ".repeat(indent))),
            _ => out.push_str(", "),
        }
        out.push_str(&part);
    }
    out.extend([close, '\n']);
}

fn scalar(json: &Json) -> String {
    match json {
        Json::String(text) => quoted(text),
        Json::Null => "~".into(),
        _ => json.to_string(),
    }
}

/// In quotes, unless no reader could take it for anything but this text.
fn quoted(text: &str) -> String {
    let is_harmless = |letter: char| letter.is_alphanumeric() || " _-./<>'()".contains(letter);
    let is_count = text.split_once(' ').is_some_and(|(first, _)| first.parse::<u32>().is_ok());
    let is_plain = (text.starts_with(|first: char| first.is_alphabetic() || first == '<' && text != "<<")
        || is_count)
        && text.chars().all(is_harmless)
        && !text.ends_with(' ')
        && !RESERVED.iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_plain {
        return text.to_owned();
    }
    // JSON lets through some characters that YAML does not.
    let is_unprintable =
        |letter: char| letter.is_control() || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(letter);
    let escaped = |letter: char| {
        if is_unprintable(letter) { format!("\\u{:04x}", u32::from(letter)) } else { letter.into() }
    };
    Json::String(text.to_owned()).to_string().chars().map(escaped).collect()
}
