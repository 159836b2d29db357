//! From a segment to its stretch of the file's text.

use fieldwright_core::document::{Part, Positions};
use fieldwright_core::{Diagnostic, Document, Error, ErrorKind, InputKind, Segment, Span};

const FORM_FEED: char = '\u{c}';

/// A page, and in a text a line; both from 1.
pub(super) type Place = (u32, Option<u32>);

pub(super) fn can_be_cut(part: &Part) -> bool {
    matches!(part.kind, InputKind::Pdf | InputKind::Image | InputKind::Text | InputKind::Markdown)
}

/// Each attachment that could not be read, with the cause.
pub(super) fn unreadable(file: &Document) -> impl Iterator<Item = (&str, &str)> {
    file.diagnostics
        .iter()
        .filter(|it| it.code == "part_unreadable")
        .filter_map(|it| it.message.split_once(": "))
}

/// The place of a line of `document`, whose only part with text is `part`.
pub(super) fn place(document: &Document, part: &Part, line: usize) -> Place {
    let line = &document.lines[line];
    let evidence = document.locate(Span { end: line.span.start + 1, ..line.span });
    (part.words(line.span).first().map_or(line.page + 1, |word| word.page), evidence.line)
}

/// The last place of `document`.
pub(super) fn end(document: &Document, part: &Part) -> Place {
    match part.positions {
        Positions::Boxes(_) => (document.text.matches(FORM_FEED).count() as u32 + 1, None),
        _ => document.lines.len().checked_sub(1).map_or((1, Some(1)), |last| place(document, part, last)),
    }
}

/// The document that a segment names.
pub(crate) fn cut(file: &Document, segment: &Segment) -> Result<Document, Error> {
    let Some(name) = &segment.attachment else { return within(file, segment) };
    let Some(index) = file.parts.iter().position(|part| part.name.as_ref() == Some(name)) else {
        let why = unreadable(file).find(|(other, _)| other == name).map(|(_, why)| why.to_owned());
        return Err(Error::new(
            ErrorKind::Input,
            why.unwrap_or_else(|| format!("the file has no attachment `{name}`")),
        ));
    };
    let mut attached = file.cut(index, file.parts[index].span);
    // A remark about a file in a file starts with each one's name.
    let prefix = format!("{}: ", name.replace('/', ": "));
    let own = |remark: &Diagnostic| {
        let mut remark = remark.clone();
        remark.message = remark.message.strip_prefix(&prefix)?.to_owned();
        Some(remark)
    };
    attached.diagnostics = file.diagnostics.iter().filter_map(own).collect();
    within(&attached, segment)
}

fn within(document: &Document, segment: &Segment) -> Result<Document, Error> {
    if segment.pages.is_none() && segment.lines.is_none() {
        return Ok(document.clone());
    }
    let missing = || Error::new(ErrorKind::Input, format!("the file has no {segment}"));
    let part = document.parts.first().filter(|part| can_be_cut(part)).ok_or_else(missing)?;
    let (pages, lines) =
        (segment.pages.clone().unwrap_or(1..=u32::MAX), segment.lines.clone().unwrap_or(1..=u32::MAX));
    let count = |is_before: &dyn Fn(Place) -> bool| {
        document.lines.partition_point(|line| {
            is_before(place(
                document,
                part,
                document.lines.partition_point(|it| it.span.start < line.span.start),
            ))
        })
    };
    let from = count(&|(page, line)| page < *pages.start() || line.is_some_and(|line| line < *lines.start()));
    let to = count(&|(page, line)| page <= *pages.end() && line.is_none_or(|line| line <= *lines.end()));
    if (from, to) == (0, document.lines.len()) {
        return Ok(document.clone());
    }
    let line_start = |line: usize| match document.lines.get(line) {
        _ if line == 0 => 0,
        Some(line) => {
            document.text[..line.span.start as usize].rfind(['\n', FORM_FEED]).map_or(0, |end| end + 1)
        }
        None => part.span.end as usize,
    };
    let start = (from < to).then(|| line_start(from)).ok_or_else(missing)?;
    let length = document.text[start..line_start(to)].trim_end().len();
    let mut cut = document.cut(0, Span::new(start, start + length));
    let page = |remark: &Diagnostic| remark.message.strip_prefix("page ")?.split(' ').next()?.parse().ok();
    let own =
        document.diagnostics.iter().filter(|remark| page(remark).is_none_or(|page| pages.contains(&page)));
    cut.diagnostics = own.cloned().collect();
    Ok(cut)
}
