//! The way from evidence, which speaks of the file, back to the text that a report shows.

use std::ops::Range;

use crate::Evidence;
use fieldwright_core::Document;
use fieldwright_core::Span;
use fieldwright_core::document::{OffsetMap, Part, Positions, Rect, WordBox};
use fieldwright_core::words::squeeze;

/// Shorter text stands on a page by chance.
const SHORTEST_ECHO: usize = 3;
/// A stored box is rounded to hundredths of a point.
const SLACK: f32 = 0.01;

/// Where evidence stands in its part's decoded source.
pub fn in_source(document: &Document, part: &Part, evidence: &Evidence) -> Option<Range<usize>> {
    let Positions::Offsets { to_bytes, .. } = &part.positions else { return None };
    let bytes = usize::try_from(evidence.start?).ok()?..usize::try_from(evidence.end?).ok()?;
    invert(to_bytes, document.source_of(part)?, bytes)
}

/// Where evidence stands in the document's text; none unless that is certain.
pub fn in_text(document: &Document, part: &Part, evidence: &Evidence) -> Option<Range<usize>> {
    let text = document.slice(part.span);
    match &part.positions {
        Positions::Offsets { to_source, .. } => {
            let span = part.span.narrow(invert(to_source, text, in_source(document, part, evidence)?)?);
            // An attribute or a script has no text of its own, only neighbours.
            let found = document.locate(span);
            let is_inside = found.start >= evidence.start && found.end <= evidence.end;
            (is_inside && found.start < found.end).then(|| span.range())
        }
        Positions::Boxes(words) => {
            let (page, bounds) = (evidence.page?, evidence.bounds?);
            let Rect { left, top, right, bottom } = bounds;
            let bounds =
                Rect { left: left - SLACK, top: top - SLACK, right: right + SLACK, bottom: bottom + SLACK };
            let is_inside = |word: &&WordBox| bounds.union(word.bounds) == bounds;
            let mut inside = words_on(words, page).iter().filter(is_inside).map(|word| word.span.range());
            let first = inside.next()?;
            Some(narrowed(document, first.start..inside.next_back().unwrap_or(first).end, evidence))
        }
        Positions::Cells(cells) => {
            let name = evidence.cell.as_deref()?;
            // The pieces of a paragraph share its name.
            let is_named = |(_, known): &&(Span, Box<str>)| **known == *name;
            let mut pieces = cells.iter().skip_while(|cell| !is_named(cell)).take_while(is_named);
            let first = pieces.next()?;
            let range = first.0.range().start..pieces.last().unwrap_or(first).0.range().end;
            Some(narrowed(document, range, evidence))
        }
        Positions::None => None,
    }
}

/// The last cell that holds the letters and digits of `text`: "EUR 1.588,20" for "1588.20".
pub fn printed(document: &Document, text: &str) -> Option<Span> {
    let wanted = Some(squeeze(text)).filter(|wanted| wanted.len() >= SHORTEST_ECHO)?;
    let shows = |cell: &str| cell.split(' ').any(|word| squeeze(word) == wanted) || squeeze(cell) == wanted;
    document.cells.iter().rev().map(|cell| cell.span).find(|span| shows(document.slice(*span)))
}

pub fn words_on(words: &[WordBox], page: u32) -> &[WordBox] {
    &words[words.partition_point(|word| word.page < page)..words.partition_point(|word| word.page <= page)]
}

fn narrowed(document: &Document, range: Range<usize>, evidence: &Evidence) -> Range<usize> {
    let inner = evidence.text.as_deref().and_then(|quote| only_place(&document.text[range.clone()], quote));
    inner.map_or(range.clone(), |inner| range.start + inner.start..range.start + inner.end)
}

/// Where `quote` stands as words of its own, if it does so once.
fn only_place(text: &str, quote: &str) -> Option<Range<usize>> {
    fn goes_on(mut letters: impl Iterator<Item = char>) -> bool {
        let next = letters.next();
        let next = if matches!(next, Some('.' | ',' | '-' | '/')) { letters.next() } else { next };
        next.is_some_and(char::is_alphanumeric)
    }
    let places = text.match_indices(quote).map(|(start, _)| start..start + quote.len());
    let mut places =
        places.filter(|it| !goes_on(text[..it.start].chars().rev()) && !goes_on(text[it.end..].chars()));
    places.next().filter(|_| places.next().is_none())
}

/// The stretch of `derived` that came from `original`.
fn invert(map: &OffsetMap, derived: &str, original: Range<usize>) -> Option<Range<usize>> {
    let first = |is_past: &dyn Fn(Range<usize>) -> bool| {
        let (mut low, mut high) = (0, derived.len());
        while low < high {
            let middle = low.midpoint(high);
            if is_past(map.map(Span::new(middle, middle + 1)).range()) {
                high = middle
            } else {
                low = middle + 1
            }
        }
        low
    };
    let start = derived.floor_char_boundary(first(&|byte| byte.end > original.start));
    let end = derived.ceil_char_boundary(first(&|byte| byte.start >= original.end));
    let found = derived.get(start..end)?;
    let start = end - found.trim_start().len();
    Some(start..start + found.trim().len()).filter(|range| !range.is_empty())
}
