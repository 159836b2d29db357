//! Violations as a compiler prints errors: the line, a caret and the remedy.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use fieldwright::{Severity, Violation};

use fieldwright::render::{counted, printable};

/// Of a longer line only this many bytes on each side of the fault's start are shown.
const MARGIN: usize = 200;

pub fn render(name: &str, bytes: &[u8], violations: &[Violation], in_colour: bool) -> String {
    let renderer = if in_colour { Renderer::styled() } else { Renderer::plain() };
    let (mut out, name) = (String::new(), &*printable(name));
    for violation in violations {
        let level = if violation.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(printable(&violation.message)).id(printable(&violation.rule));
        let mut group = Group::with_title(title);
        group = match (excerpt(bytes, violation), violation.line) {
            (Some((text, fault)), Some(line)) => group.element(
                (Snippet::source(text).path(name).line_start(line as usize))
                    .annotation(AnnotationKind::Primary.span(fault)),
            ),
            (None, Some(line)) => group.element(Origin::path(name).line(line as usize)),
            (_, None) => group.element(Origin::path(name)),
        };
        group = group.elements(violation.remedy.iter().map(|remedy| Level::HELP.message(printable(remedy))));
        if violation.fixable {
            group = group.element(Level::NOTE.message("`fieldwright fix` repairs this"));
        }
        out += &renderer.render(&[group]);
        out += "\n\n";
    }
    out
}

/// The line at fault and the stretch of it to mark; none unless the file is UTF-8 text there.
fn excerpt<'a>(bytes: &'a [u8], violation: &Violation) -> Option<(&'a str, Range<usize>)> {
    let (start, end) = (usize::try_from(violation.start?).ok()?, usize::try_from(violation.end?).ok()?);
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let is_boundary = |at: &usize| bytes.get(*at).is_none_or(|byte| byte & 0xc0 != 0x80);
    let first = (start.saturating_sub(MARGIN)..=start).find(is_boundary)?;
    let first = bytes.get(first..start)?.iter().rposition(is_break).map_or(first, |at| first + at + 1);
    let first = if bytes[first..start].starts_with("\u{feff}".as_bytes()) { first + 3 } else { first };
    let last = (start..=(start + MARGIN).min(bytes.len())).rfind(is_boundary)?;
    let last = bytes[start..last].iter().position(is_break).map_or(last, |at| start + at);
    let text = str::from_utf8(&bytes[first..last]).ok().filter(|text| !text.contains('\0'))?;
    let fault = start - first..end.clamp(start, last) - first;
    text.get(fault.clone()).map(|_| (text, fault))
}

/// `2 errors and 1 warning; `fix` repairs 2`.
pub fn summary(violations: &[Violation]) -> String {
    let count =
        |fits: fn(&Violation) -> bool| violations.iter().filter(|violation| fits(violation)).count() as u64;
    let errors = count(|violation| violation.severity == Severity::Error);
    let found =
        format!("{} and {}", counted(errors, "error"), counted(violations.len() as u64 - errors, "warning"));
    match count(|violation| violation.fixable) {
        0 => found,
        fixable => format!("{found}; `fieldwright fix` repairs {fixable}"),
    }
}
