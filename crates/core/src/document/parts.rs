//! The way back from the document's text to the original file.

use super::{Document, InputKind, Place, Rect, Span};
use crate::{Evidence, Source};

/// The input itself, an attachment or an embedded file.
#[derive(Clone, Debug, Default)]
pub struct Part {
    /// Its name in evidence; none for the input itself.
    pub name: Option<String>,
    /// Its format.
    pub kind: InputKind,
    /// Its stretch of the document's text.
    pub span: Span,
    /// Where that text stands in the file.
    pub positions: Positions,
}

/// Where a part's text stands in its file.
#[derive(Clone, Debug, Default)]
pub enum Positions {
    /// The format has no positions.
    #[default]
    None,
    /// A text format.
    Offsets {
        /// The file, decoded and otherwise unchanged; none if it equals the part's text.
        source: Option<String>,
        /// From the part's text, counted from the part's start, to `source`.
        to_source: OffsetMap,
        /// From `source` to the file's bytes.
        to_bytes: OffsetMap,
        /// Where each line of `source` starts.
        line_starts: Vec<u32>,
    },
    /// Words on pages, in the order of the text.
    Boxes(Vec<WordBox>),
    /// A sheet's cells with their names, in the order of the text.
    Cells(Vec<(Span, Box<str>)>),
}

/// A word on a page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WordBox {
    /// Its text.
    pub span: Span,
    /// Its page in the part, from 1.
    pub page: u32,
    /// Its box.
    pub bounds: Rect,
    /// How sure OCR is of it, from 0 to 100; none for real text.
    pub legibility: Option<u8>,
}

/// Maps offsets in derived text to offsets in what it was derived from. Empty, it changes nothing.
#[derive(Clone, Debug, Default)]
pub struct OffsetMap {
    pieces: Vec<(Span, Span)>,
    wide: bool,
}

impl OffsetMap {
    /// A map whose original is pushed in units of two bytes, so that ASCII in UTF-16 is one piece.
    pub fn of_utf16() -> Self {
        Self { pieces: Vec::new(), wide: true }
    }

    /// Records that `derived`, which follows all earlier pieces, came from `original`. Pieces of
    /// equal length map byte for byte; others map only as a whole.
    pub fn push(&mut self, derived: Span, original: Span) {
        if let Some((last, last_original)) = self.pieces.last_mut()
            && (last.end, last_original.end) == (derived.start, original.start)
            && last.len() == last_original.len()
            && derived.len() == original.len()
        {
            (last.end, last_original.end) = (derived.end, original.end);
        } else {
            self.pieces.push((derived, original));
        }
    }

    /// The map of a stretch of the derived text, counted from its start, to the original from `origin` on.
    pub(super) fn within(&self, span: Span, origin: u32) -> Self {
        let identity = [(span, span)];
        let all = if self.pieces.is_empty() { &identity[..] } else { &self.pieces };
        let rest = &all[all.partition_point(|(piece, _)| piece.end <= span.start)..];
        let clip = |&(piece, original): &(Span, Span)| {
            let kept = Span { start: piece.start.max(span.start), end: piece.end.min(span.end) };
            let original = match piece.len() == original.len() {
                true => original.narrow(kept.back(piece.start).range()),
                false => original,
            };
            (kept.back(span.start), original.back(origin))
        };
        let pieces = rest.iter().take_while(|(piece, _)| piece.start < span.end).map(clip).collect();
        Self { pieces, wide: self.wide }
    }

    /// The stretch of the original that `span` came from.
    pub fn map(&self, span: Span) -> Span {
        let Some(&(_, last_original)) = self.pieces.last() else { return span };
        let start = match self.pieces.get(self.pieces.partition_point(|(piece, _)| piece.end <= span.start)) {
            Some((piece, original)) if piece.len() == original.len() => {
                original.start + span.start.saturating_sub(piece.start)
            }
            Some((_, original)) => original.start,
            None => last_original.end,
        };
        let end = match self.pieces[..self.pieces.partition_point(|(piece, _)| piece.start < span.end)].last()
        {
            Some((piece, original)) if piece.len() == original.len() => {
                original.end - piece.end.saturating_sub(span.end)
            }
            Some((_, original)) => original.end,
            None => start,
        };
        Span { start: start << u32::from(self.wide), end: end.max(start) << u32::from(self.wide) }
    }
}

impl Part {
    /// Whether it is a mail's headers or own text, and no attachment.
    pub fn is_of_mail(&self) -> bool {
        let name = self.name.as_deref().and_then(|name| name.rsplit('/').next()).unwrap_or_default();
        let is_unnamed_text =
            name.starts_with("part ") && matches!(self.kind, InputKind::Text | InputKind::Html);
        self.kind == InputKind::Email || name == "body" || is_unnamed_text
    }

    /// The boxes of the words that `span` touches; none in a format without boxes.
    pub fn words(&self, span: Span) -> &[WordBox] {
        let Positions::Boxes(words) = &self.positions else { return &[] };
        let rest = &words[words.partition_point(|word| word.span.end <= span.start)..];
        &rest[..rest.partition_point(|word| word.span.start < span.end)]
    }
}

impl Document {
    /// The part whose text holds the start of `span`.
    pub fn part_at(&self, span: Span) -> Option<&Part> {
        self.parts.iter().rev().find(|part| part.span.start <= span.start && span.start < part.span.end)
    }

    /// A candidate's source as an artifact shows it.
    pub fn evidence(&self, source: &Source) -> Evidence {
        match source {
            Source::Text(span) => self.locate(*span),
            Source::Keyed(keyed) => Evidence { key: Some(keyed.1.to_string()), ..self.locate(keyed.0) },
            Source::Given(evidence) => (**evidence).clone(),
        }
    }

    /// Where a span of the text stands in the original file.
    pub fn locate(&self, span: Span) -> Evidence {
        let mut evidence = Evidence::default();
        if let Some(part) = self.part_at(span) {
            evidence.part.clone_from(&part.name);
            match &part.positions {
                Positions::Offsets { to_source, .. } => {
                    let end = span.end.min(part.span.end);
                    let inside = Span { start: span.start - part.span.start, end: end - part.span.start };
                    return self.locate_in_source(part, to_source.map(inside));
                }
                Positions::Boxes(_) => {
                    let words = part.words(span);
                    evidence.page = words.first().map(|word| word.page);
                    let on_page = words.iter().filter(|word| Some(word.page) == evidence.page);
                    evidence.bounds = on_page.map(|word| word.bounds).reduce(Rect::union);
                }
                Positions::Cells(cells) => {
                    let at = cells.partition_point(|(cell, _)| cell.end <= span.start);
                    evidence.cell = cells.get(at).map(|(_, name)| name.to_string());
                }
                Positions::None => {}
            }
        }
        evidence.text = self.text.get(span.range()).map(str::to_owned);
        evidence
    }

    /// Where a key's value stands in the original file.
    pub fn locate_place(&self, part: u32, place: Place) -> Evidence {
        match (place, self.parts.get(part as usize)) {
            (Place::Text(span), _) => self.locate(span),
            (Place::Source(span), Some(part)) => self.locate_in_source(part, span),
            (_, part) => Evidence { part: part.and_then(|part| part.name.clone()), ..Evidence::default() },
        }
    }

    /// A text format's file, decoded and otherwise unchanged.
    pub fn source_of<'a>(&'a self, part: &'a Part) -> Option<&'a str> {
        let Positions::Offsets { source, .. } = &part.positions else { return None };
        Some(source.as_deref().unwrap_or_else(|| self.slice(part.span)))
    }

    fn locate_in_source(&self, part: &Part, span: Span) -> Evidence {
        let mut evidence = Evidence { part: part.name.clone(), ..Evidence::default() };
        if let Positions::Offsets { to_bytes, line_starts, .. } = &part.positions {
            let bytes = to_bytes.map(span);
            (evidence.start, evidence.end) = (Some(bytes.start.into()), Some(bytes.end.into()));
            let line = line_starts.partition_point(|start| *start <= span.start).max(1) as u32;
            evidence.line = Some(self.lines_before + line);
            evidence.text =
                self.source_of(part).and_then(|source| source.get(span.range())).map(str::to_owned);
        }
        evidence
    }
}
