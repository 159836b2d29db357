//! Places that held the same value in every example, so that none shows which of them is meant.

use std::collections::BTreeSet;

use fieldwright_core::contract::learnt::WeighedCue;
use fieldwright_core::{Field, Value};

use super::{Compiled, Level, single};
use crate::cue::{Book, Cue, Kind};
use crate::page::{Page, Spot};
use crate::placing::Case;

pub(super) const UNEQUAL: &str = "differs between places that were equal";

/// The label or the header of each of two or more places that all values have. `values` has the places of each.
pub(super) fn teach<'a>(
    values: impl Iterator<Item = Vec<&'a Spot>>,
    cases: &[&Case],
    book: &Book,
) -> Vec<WeighedCue> {
    let is_private = |word: &str| cases.iter().any(|it| it.study.private_words.contains(word));
    let is_name = |cue: &Cue| match cue.kind() {
        Kind::Label | Kind::Column if book.text(*cue).split(' ').any(is_private) => false,
        Kind::Label => true,
        Kind::Column => !["<", "number "].iter().any(|it| book.text(*cue).starts_with(it)),
        _ => false,
    };
    let names = |spot: &Spot| BTreeSet::from_iter(spot.cues().iter().filter(is_name));
    let values: Vec<Vec<_>> = values.map(|places| places.into_iter().map(names).collect()).collect();
    let tells_apart = |cue: &&Cue| {
        let holders = |places: &Vec<BTreeSet<Cue>>| places.iter().filter(|it| it.contains(cue)).count();
        values.iter().all(|places| (1..places.len()).contains(&holders(places)))
    };
    let names = values.iter().take(1).flatten().filter_map(|names| names.iter().find(tells_apart));
    let names = BTreeSet::from_iter(names.map(|cue| book.text(*cue)));
    let stored =
        |text: &String| WeighedCue { kind: Kind::Equal.name().into(), text: text.clone(), points: 1 };
    names.iter().filter(|_| names.len() > 1).map(stored).collect()
}

/// The cues by which each is found.
pub(super) fn cues(lesson: &Compiled) -> impl Iterator<Item = [Cue; 2]> {
    let twins = lesson.lesson.cues.iter().filter(|cue| cue.kind == Kind::Equal.name());
    twins.map(|it| [Kind::Label, Kind::Column].map(|kind| Cue::written(kind, &it.text)))
}

/// Whether one of them is among some spots, and does not hold the value.
pub(super) fn differ(lesson: &Compiled, page: &Page, field: &Field, spots: &[Spot], value: &Value) -> bool {
    cues(lesson).any(|twin| {
        let own = spots.iter().filter(|spot| spot.cues().iter().any(|cue| twin.contains(&cue)));
        let read = |spot| single::read_at(lesson, page, field, spot, 1.0, Level::Layout).into_iter().next();
        let mut found = own.filter_map(read).peekable();
        found.peek().is_some() && found.all(|it| it.essence != *value)
    })
}
