//! A document as a report shows it: pages, attachments and sources, each with its highlights.

use std::ops::Range;

use crate::{Evidence, InputKind};
use fieldwright_core::Document;
use fieldwright_core::document::{Part, Positions, Rect};

use super::html::{Text, put};
use super::marks::{self, Mark, Owner};
use super::pictures::Picture;
use super::places;

pub struct Sheets<'a> {
    document: &'a Document,
    sheets: Vec<Sheet<'a>>,
    marks: usize,
}

struct Sheet<'a> {
    part: &'a Part,
    title: Option<String>,
    content: Content<'a>,
}

enum Content<'a> {
    Picture(Picture, Vec<Mark<Rect>>),
    /// A stretch of the document's text.
    Text(Range<usize>, Vec<Mark<Range<usize>>>),
    /// A text file as it was written.
    Source(&'a str, Vec<Mark<Range<usize>>>),
}

impl<'a> Sheets<'a> {
    /// `pictures` are those of each part, if any are drawn.
    pub fn new(document: &'a Document, pictures: Vec<Vec<Picture>>) -> Self {
        let (mut sheets, mut by_part) = (Vec::new(), pictures.into_iter());
        for part in &document.parts {
            let pictures = by_part.next().unwrap_or_default();
            let mut add = |detail: Option<String>, content| {
                let title = part.name.clone().into_iter().chain(detail).reduce(|a, b| format!("{a}, {b}"));
                sheets.push(Sheet { part, title, content });
            };
            let text = Content::Text(part.span.range(), Vec::new());
            match (&part.positions, document.source_of(part)) {
                (Positions::Boxes(words), _) => {
                    let drawn = pictures.last().map_or(0, |picture| picture.page);
                    let mut pictures = pictures.into_iter().peekable();
                    for page in 1..=words.last().map_or(0, |word| word.page).max(drawn) {
                        let title = Some(format!("page {page}"));
                        let words = places::words_on(words, page);
                        if let Some(picture) = pictures.next_if(|picture| picture.page == page) {
                            add(title, Content::Picture(picture, Vec::new()));
                        } else if let Some((first, last)) = words.first().zip(words.last()) {
                            let indent = document.text[..first.span.range().start].trim_end_matches(' ');
                            add(title, Content::Text(indent.len()..last.span.range().end, Vec::new()));
                        }
                    }
                }
                (_, Some(source)) if is_written_for_programs(part) => {
                    add(None, text);
                    add(Some("source".into()), Content::Source(source, Vec::new()));
                }
                (_, Some(source)) => add(None, Content::Source(source, Vec::new())),
                (_, None) => add(None, text),
            }
        }
        Self { document, sheets, marks: 0 }
    }

    /// Highlights evidence on the first sheet that shows it, and gives the highlight's number.
    pub fn mark(&mut self, evidence: &Evidence, owner: &Owner) -> Option<usize> {
        let (document, number) = (self.document, self.marks);
        // A mail's headers and its body may be two parts of one name.
        let alike = self.sheets.chunk_by_mut(|one, next| std::ptr::eq(one.part, next.part));
        alike.filter(|sheets| sheets[0].part.name == evidence.part).find_map(|sheets| {
            let part = sheets[0].part;
            let in_text = places::in_text(document, part, evidence);
            sheets.iter_mut().find_map(|sheet| {
                let owner = || owner.clone();
                match &mut sheet.content {
                    Content::Picture(picture, marks) => {
                        let place = evidence.bounds.filter(|_| evidence.page == Some(picture.page))?;
                        marks.push(Mark { number, owner: owner(), place });
                    }
                    Content::Text(shown, marks) => {
                        let found =
                            in_text.as_ref().filter(|it| shown.contains(&it.start) && !it.is_empty())?;
                        let place = found.start - shown.start..found.end.min(shown.end) - shown.start;
                        marks.push(Mark { number, owner: owner(), place });
                    }
                    Content::Source(_, marks) => {
                        let place = places::in_source(document, part, evidence)?;
                        marks.push(Mark { number, owner: owner(), place });
                    }
                }
                Some(())
            })
        })?;
        self.marks += 1;
        Some(number)
    }

    /// Where the pages show the text of evidence that stands only in embedded data.
    pub fn echo(&self, evidence: Option<&Evidence>) -> Option<Evidence> {
        let is_embedded = |name: &String| {
            self.document.parts.iter().any(|it| it.name.as_ref() == Some(name) && it.span.is_empty())
        };
        let text =
            evidence.filter(|evidence| evidence.part.as_ref().is_some_and(is_embedded))?.text.as_deref()?;
        Some(self.document.locate(places::printed(self.document, text)?))
    }

    pub fn render(&self, id: &str) -> String {
        let mut out = String::new();
        for Sheet { part, title, content } in &self.sheets {
            let (body, is_folded) = match content {
                Content::Picture(picture, marks) => {
                    let Positions::Boxes(words) = &part.positions else { continue };
                    let words = places::words_on(words, picture.page).iter();
                    (
                        marks::on_picture(
                            id,
                            picture,
                            marks,
                            words.map(|it| (self.document.slice(it.span), it.bounds)),
                        ),
                        false,
                    )
                }
                Content::Text(range, _) if range.is_empty() => continue,
                Content::Text(range, marks) => {
                    (marks::in_text(id, &self.document.text[range.clone()], marks, None), false)
                }
                Content::Source(text, marks) => (
                    marks::in_text(id, text, marks, Some(self.document.lines_before)),
                    is_written_for_programs(part),
                ),
            };
            match title {
                Some(title) => {
                    let open = if is_folded { "" } else { " open" };
                    put!(out, "<details{open}><summary>{}</summary>{body}</details>", Text(title));
                }
                None => out += &body,
            }
        }
        if out.is_empty() { r#"<p class="quiet">There is no text to show.</p>"#.into() } else { out }
    }
}

/// Such a part is shown as it reads, with its source folded away: markup, encoded headers, embedded data.
fn is_written_for_programs(part: &Part) -> bool {
    matches!(part.kind, InputKind::Html | InputKind::Email | InputKind::Csv)
        || part.span.is_empty() && part.name.is_some()
}
