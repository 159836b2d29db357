//! Lists and tables. Each place of the leading member is judged by itself and makes an item; an item's
//! other members are chosen from the lines around it.

mod reading;
mod teaching;

use std::ops::Range;

use fieldwright_core::Span;

use crate::cue::{Cue, Kind};
use crate::page::{Page, Spot};
pub(super) use reading::read;
pub(super) use teaching::teach;

/// How many lines over and under its leading member an item may reach.
const LINES_ABOVE: usize = 3;
const LINES_BELOW: usize = 4;
/// The most spots to either side of the leading member, which keeps a list in one long line linear.
const MOST_NEIGHBOURS: usize = 200;

/// Where an item's leading member stands.
#[derive(Clone, Copy)]
struct Lead {
    line: usize,
    span: Span,
}

impl Lead {
    fn of(spot: &Spot) -> Self {
        Self { line: spot.line, span: spot.span }
    }
}

/// The spots in the lines of the item at `lead`, each with cues about where it stands in the item.
/// `all` are the leads of every item, in the order of the text.
fn options(page: &Page, spots: &[Spot], lead: Lead, all: &[Lead]) -> (Range<usize>, Vec<Box<[Cue]>>) {
    let previous = all[..all.partition_point(|other| other.line < lead.line)].last();
    let next = all.get(all.partition_point(|other| other.line <= lead.line));
    let first = lead.line.saturating_sub(LINES_ABOVE).max(previous.map_or(0, |other| other.line + 1));
    let last = (lead.line + LINES_BELOW).min(next.map_or(usize::MAX, |other| other.line - 1));
    let middle = spots.partition_point(|spot| spot.span.start < lead.span.start);
    let range = spots.partition_point(|spot| spot.line < first).max(middle.saturating_sub(MOST_NEIGHBOURS))
        ..spots.partition_point(|spot| spot.line <= last).min(middle + MOST_NEIGHBOURS);
    let mut cues = page.cues();
    let with_row = |spot: &Spot| {
        cues.extend(spot.cues().own);
        cues.extend(spot.cues().shared);
        let distance = spot.line.abs_diff(lead.line).to_string();
        match (spot.line.cmp(&lead.line), spot.span.start.cmp(&lead.span.start)) {
            (std::cmp::Ordering::Less, _) => cues.add(Kind::Row, &[&*distance, "above"]),
            (std::cmp::Ordering::Greater, _) => cues.add(Kind::Row, &[&*distance, "below"]),
            (_, side) => {
                cues.add(Kind::Row, &["same line"]);
                cues.add(
                    Kind::Row,
                    &[if side.is_eq() {
                        "same place"
                    } else if side.is_lt() {
                        "left"
                    } else {
                        "right"
                    }],
                );
            }
        }
        cues.take()
    };
    (range.clone(), spots[range].iter().map(with_row).collect())
}
