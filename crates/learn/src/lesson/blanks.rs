//! A document has the place that a layout's lesson knows, and nothing in it. Its neighbours have most of the cues.

use fieldwright_core::Field;
use fieldwright_core::contract::learnt::WeighedCue;

use super::{Compiled, single};
use crate::cue::{Cue, Kind};
use crate::page::Page;

/// A label with so many points is the field's own.
const TELLING_LABEL: i32 = 10;
const TELLING_HEADING: i32 = 20;

pub(crate) fn is_left_blank(lesson: &Compiled, page: &Page, field: &Field) -> bool {
    match page.contract.item(field) {
        Some(item) => lesson.members.is_empty() && has_bare_heading(lesson, page, item),
        None => {
            has_bare_label(lesson, page, field)
                || has_blank_column(lesson, page, field)
                || lacks_column(lesson, page, field)
        }
    }
}

/// Whether the page has the heading of the examples' items, and the best place stands under another.
fn has_bare_heading(lesson: &Compiled, page: &Page, item: &Field) -> bool {
    let cues = lesson.lesson.cues.iter();
    let Some(heading) =
        cues.filter(|it| it.kind == Kind::Heading.name()).find(|it| it.points >= TELLING_HEADING)
    else {
        return false;
    };
    let spots = page.spots(item);
    let best = spots.iter().zip(single::totals(lesson, page, item, &spots)).max_by_key(|(_, total)| *total);
    let is_own = |cue: Cue| cue.kind() == Kind::Heading && lesson.place.total(&[cue]) > 0;
    best.is_some_and(|(spot, _)| !spot.cues().iter().any(is_own))
        && page.labels().any(|cue| cue == Cue::written(Kind::Label, &heading.text))
}

/// Whether the page has the label of the examples' values, and nothing of the field's type stands with it.
fn has_bare_label(lesson: &Compiled, page: &Page, field: &Field) -> bool {
    let is_own = |cue: Cue, least: i32| cue.kind() == Kind::Label && lesson.place.total(&[cue]) >= least;
    lesson.has(Kind::Label)
        && !page.spots(field).iter().any(|spot| spot.cues().iter().any(|cue| is_own(cue, 1)))
        && page.labels().any(|cue| is_own(cue, TELLING_LABEL))
}

/// Whether a sheet lacks the column of the examples' values. The next one has then moved into its place.
fn lacks_column(lesson: &Compiled, page: &Page, field: &Field) -> bool {
    let is_key = |cue: Cue| cue.kind() == Kind::Key && lesson.place.total(&[cue]) > 0;
    let has_key = |it: &WeighedCue| it.kind == Kind::Key.name() && it.points >= TELLING_LABEL;
    page.is_sheet()
        && lesson.lesson.cues.iter().any(has_key)
        && !page.spots(field).iter().any(|spot| spot.cues().iter().any(is_key))
}

/// Whether the best place's row is blank under the header of the examples' values.
fn has_blank_column(lesson: &Compiled, page: &Page, field: &Field) -> bool {
    if !lesson.has(Kind::Column) {
        return false;
    }
    let spots = page.spots(field);
    let best = spots.iter().zip(single::totals(lesson, page, field, &spots)).max_by_key(|(_, total)| *total);
    let columns = best.map(|(spot, _)| page.own_and_blank_columns(spot.span)).unwrap_or_default();
    let mut points = columns.iter().map(|cues| lesson.place.total(cues));
    points.next().is_some_and(|own| own <= 0) && points.any(|blank| blank > 0)
}
