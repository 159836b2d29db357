//! Says how the values of one kind that a page shows stand to its headline and to each other.

use super::view::Page;
use crate::labels::doubts::surroundings::is_among_others;
use crate::prelude::*;

/// A value with one of these is nobody's nearer rival.
const OBJECTIONS: [Fact; 6] =
    [QUALIFIED, STRUCK_OUT, BESIDE_REDUCED_PRICE, OUTSIDE_MAIN_CONTENT, ONE_OF_A_ROW, AMONG_OTHER_SUBJECTS];
/// How many of the elements around a value make its pattern.
const PATTERN_DEPTH: usize = 4;

/// Where a value is shown. Its first evidence may be elsewhere, in an attribute.
pub(crate) fn shown_at(candidate: &Candidate) -> Span {
    candidate.spans().next().unwrap_or_default()
}

/// How a kind of value is spread over pages. Distances are in lines from the headline.
pub(crate) struct Spread {
    /// Up to here it is the subject's own, even if teasers show theirs in the same way.
    pub beside: u32,
    pub near: u32,
    pub far: u32,
    /// So many differing values in one pattern are those of a row of other items.
    pub row: usize,
}

/// The candidates with the facts of their places, the nearest first.
pub(crate) fn place(page: &Page, spread: &Spread, mut all: Vec<Candidate>) -> Vec<Candidate> {
    all.sort_by_key(|it| page.distance_of(shown_at(it)));
    for candidate in &mut all {
        let (field, span) = (page.contract.field(candidate.field), shown_at(candidate));
        candidate.note([(!page.is_aside(span) && is_among_others(page, field, span), AMONG_OTHER_SUBJECTS)]);
    }
    let patterns: Vec<_> = all.iter().map(|it| pattern(page, shown_at(it))).collect();
    let unopposed = Vec::from_iter(all.iter().zip(&patterns).filter(|(it, _)| !it.has_any(&OBJECTIONS)));
    let is_in_row = |own| {
        let readings = unopposed.iter().filter(|(_, other)| *other == own).map(|(it, _)| &it.reading);
        let mut last = None;
        readings.filter(|reading| last.replace(*reading) != Some(*reading)).nth(spread.row - 1).is_some()
    };
    let rows: Vec<bool> = patterns.iter().map(is_in_row).collect();
    let mut nearest: Option<Reading> = None;
    for (candidate, is_in_row) in all.iter_mut().zip(rows) {
        let distance = page.distance_of(shown_at(candidate));
        candidate.note([
            (distance <= spread.near, NEAR_HEADLINE),
            (distance > spread.far, FAR_FROM_HEADLINE),
            (is_in_row && distance > spread.beside, ONE_OF_A_ROW),
            (nearest.as_ref().is_some_and(|it| *it != candidate.reading), BEHIND_ANOTHER),
        ]);
        if nearest.is_none() && !candidate.has_any(&OBJECTIONS) {
            candidate.facts.push(NEAREST);
            nearest = Some(candidate.reading.clone());
        }
    }
    all
}

/// Equal for the same part of each item in a row of teasers, tiles or comments.
fn pattern<'a>(page: &Page<'a>, span: Span) -> Vec<Option<&'a str>> {
    let is_steady = |name: &&str| name.len() > 2 && !name.contains(is_digit);
    page.around(span).take(PATTERN_DEPTH).map(|region| region.names.split(' ').find(is_steady)).collect()
}
