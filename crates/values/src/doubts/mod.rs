//! What stands beside a value and makes it something else: a bound, a range, a scale, a hedge.
//!
//! These checks run on the values found for a field, and never in the scan. A doubt offers no
//! readings, so that no constraint or second mention can turn a part back into the value.

mod calendar;
mod choices;
mod joined;
mod measures;
mod numbers;

use std::ops::Range;
use std::sync::LazyLock;

use fieldwright_core::words::fold_name;
use fieldwright_core::{Field, FieldType, Reading};

use crate::lexicon::{Table, lines};
use crate::text::{quoted, space_before, word_at, word_before};
use crate::{Found, Reader};
pub(crate) use measures::foreign_unit;

const BOUND: &str = "is a bound, not a value";

/// The kinds of word in `data/doubts.txt`.
#[derive(Clone, Copy)]
enum Cue {
    Bound,
    BoundAfter,
    Limit,
    Beginning,
    Or,
    Between,
    Reference,
    SmallChange,
    CurrencyScale,
    UnsizedUnit,
    OpenZone,
    OpenZoneName,
    Birth,
    Hedge,
    HedgeAfter,
    Plain,
    Most,
    Least,
    Count,
    Multiple,
    Later,
    LaterAfter,
    Earlier,
    ByThen,
    Deadline,
    DateLimit,
    Undone,
    Turn,
    Of,
    Rated,
    Subject,
    Compound,
}

const KEYS: [(&str, Cue); 32] = [
    ("bound", Cue::Bound),
    ("bound after", Cue::BoundAfter),
    ("limit", Cue::Limit),
    ("beginning", Cue::Beginning),
    ("or", Cue::Or),
    ("between", Cue::Between),
    ("reference", Cue::Reference),
    ("small change", Cue::SmallChange),
    ("currency scale", Cue::CurrencyScale),
    ("unsized unit", Cue::UnsizedUnit),
    ("open zone", Cue::OpenZone),
    ("open zone name", Cue::OpenZoneName),
    ("birth", Cue::Birth),
    ("hedge", Cue::Hedge),
    ("hedge after", Cue::HedgeAfter),
    ("plain", Cue::Plain),
    ("most", Cue::Most),
    ("least", Cue::Least),
    ("count", Cue::Count),
    ("multiple", Cue::Multiple),
    ("later", Cue::Later),
    ("later after", Cue::LaterAfter),
    ("earlier", Cue::Earlier),
    ("by then", Cue::ByThen),
    ("deadline", Cue::Deadline),
    ("date limit", Cue::DateLimit),
    ("undone", Cue::Undone),
    ("turn", Cue::Turn),
    ("of", Cue::Of),
    ("rated", Cue::Rated),
    ("subject", Cue::Subject),
    ("compound", Cue::Compound),
];

static CUES: LazyLock<Table<u32>> = LazyLock::new(|| {
    let mut table = Table::<u32>::default();
    for (key, words) in lines(include_str!("../../data/doubts.txt")) {
        let bit = KEYS.iter().find(|(name, _)| *name == key).map_or(0, |(_, cue)| 1 << *cue as u32);
        words.for_each(|word| *table.entry(word) |= bit);
    }
    table
});

impl Cue {
    fn is(self, word: &str) -> bool {
        !word.is_empty() && CUES.get(word).is_some_and(|cues| cues & 1 << self as u32 != 0)
    }

    /// Where the word or phrase of this kind that starts at `at` ends.
    fn at(self, text: &str, at: usize) -> Option<usize> {
        let first = Some(word_at(text, at)).filter(|first| !first.is_empty())?;
        CUES.phrase(text, first).filter(|(cues, _)| *cues & 1 << self as u32 != 0).map(|(_, end)| end)
    }

    /// Where the longest phrase of this kind that ends at `end` starts.
    fn ending(self, text: &str, end: usize) -> Option<usize> {
        let back = |word: &Range<usize>| Some(word_before(text, space_before(text, word.start)));
        let words = std::iter::successors(Some(word_before(text, end)), back).take(4);
        let starts = words.take_while(|word| !word.is_empty()).map(|word| word.start);
        starts.filter(|start| self.at(text, *start) == Some(end)).last()
    }

    fn names(self, field: &Field) -> bool {
        fold_name(&field.name).split(' ').any(|word| self.is(word))
    }
}

/// A stretch of the text that is no single value, and why.
fn doubt(text: &str, range: Range<usize>, why: &str) -> Found {
    let message = format!("{} {why}", quoted(&text[range.clone()]));
    Found::new(range, Reading::Ambiguous { values: Vec::new(), message })
}

pub(crate) fn is_doubt(reading: &Reading) -> bool {
    matches!(reading, Reading::Ambiguous { values, .. } if values.is_empty())
}

/// The items of a list may stand side by side with a stroke or "or" between them.
fn is_item(field: &Field) -> bool {
    field.path.ends_with("[]")
}

/// A text in which values were found, and what for.
#[derive(Clone, Copy)]
struct SearchedText<'a> {
    reader: &'a Reader<'a>,
    text: &'a str,
    field: &'a Field,
    is_one_value: bool,
}

impl<'a> SearchedText<'a> {
    /// What stands before `at`. The text after a label may start anywhere, so the document is asked.
    fn before(self, at: usize) -> &'a str {
        let whole = self.reader.document.text.as_str();
        let offset = self.text.as_ptr().addr().checked_sub(whole.as_ptr().addr());
        let inside = offset.filter(|offset| !self.is_one_value && *offset < whole.len());
        inside.map_or(&self.text[..at], |offset| &whole[..offset + at])
    }
}

impl Reader<'_> {
    /// The values of `found` that stand as they read, and a doubt in the place of each other one.
    pub(crate) fn doubted(
        &self,
        found: Vec<Found>,
        text: &str,
        field: &Field,
        is_one_value: bool,
    ) -> Vec<Found> {
        let searched = SearchedText { reader: self, text, field, is_one_value };
        let check = match field.kind {
            FieldType::Integer | FieldType::Decimal | FieldType::Money | FieldType::Duration => {
                numbers::check
            }
            FieldType::Date | FieldType::Time | FieldType::DateTime => calendar::check,
            FieldType::Enum => choices::check_member,
            FieldType::Boolean => choices::check_answer,
            _ => return found,
        };
        let mut kept: Vec<Found> = Vec::with_capacity(found.len());
        for each in found {
            let last = kept.last();
            let changed = joined::check(searched, last, &each).or_else(|| check(searched, &each));
            if changed.is_none()
                && field.kind == FieldType::Duration
                && numbers::is_citation(text, &each.range)
            {
                continue;
            }
            let mut each = changed.unwrap_or(each);
            // What a doubt takes in is part of it.
            while let Some(last) = kept.pop_if(|last| last.range.end > each.range.start) {
                let range = last.range.start.min(each.range.start)..last.range.end.max(each.range.end);
                each = Found { range, ..if last.range.end >= each.range.end { last } else { each } };
            }
            kept.push(each);
        }
        kept
    }
}
