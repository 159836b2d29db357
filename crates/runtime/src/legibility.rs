//! What OCR's doubts about a page's words mean for a candidate, whichever capability found it.

use fieldwright_core::{Candidate, Document, Fact, Source, Span};

use crate::weighing::worth;
use crate::weights::TABLE;

const ILLEGIBLE_LABEL: Fact = Fact::new("illegible_label");
/// A word that OCR is less sure of is probably misread.
const ILLEGIBLE: u8 = 40;
/// Anything shorter is a speck, and no label.
const SHORTEST_LABEL: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Legibility {
    /// The most confidence, in hundredths, that its least legible word allows.
    pub most_confidence: u8,
    /// The points that it might have had, if its line had been read whole.
    pub lost_points: i32,
}

impl Legibility {
    pub const CLEAR: Self = Self { most_confidence: u8::MAX, lost_points: 0 };

    pub fn of(candidate: &Candidate, document: &Document) -> Self {
        let words = |span: Span| document.part_at(span).map_or(&[][..], |part| part.words(span));
        let spans = candidate.evidence.iter().filter_map(|source| match source {
            Source::Text(span) => Some(*span),
            Source::Keyed(_) | Source::Given(_) => None,
        });
        let Some(least) = spans.clone().flat_map(words).filter_map(|word| word.legibility).min() else {
            return Self::CLEAR;
        };
        let before = |span: Span| {
            let line =
                document.lines.get(document.lines.partition_point(|line| line.span.end <= span.start))?;
            (line.span.start < span.start).then_some(Span { start: line.span.start, end: span.start })
        };
        let has_lost_label = spans.take(1).filter_map(before).flat_map(words).any(|word| {
            word.span.len() >= SHORTEST_LABEL && word.legibility.is_some_and(|sure| sure < ILLEGIBLE)
        });
        Self {
            most_confidence: TABLE.by_legibility.at(least.into()),
            lost_points: if has_lost_label { worth(ILLEGIBLE_LABEL) } else { 0 },
        }
    }
}
