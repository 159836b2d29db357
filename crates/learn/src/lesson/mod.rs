//! Teaching one lesson from some examples, and reading a document by it. There are three ways: by the
//! place of a single value, by the places of a list's items, and by words that signal a choice.

mod lists;
mod signals;
mod single;

use fieldwright_core::contract::learnt::Lesson;
use fieldwright_core::{Candidate, Field, FieldType, Value};

use crate::cue::Book;
use crate::page::Page;
use crate::placing::Case;

/// What stays the same while one field is learnt.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub field: &'a Field,
    /// Whether it is a choice that documents signal and do not print.
    pub is_signalled: bool,
    /// Whether its value, or a member's, is never negative even where a minus sign is printed.
    pub unsigned: &'a [fieldwright_core::FieldId],
    pub book: &'a Book,
}

/// A value that a lesson finds.
pub(crate) struct Finding {
    pub candidate: Candidate,
    /// Equal for findings of one value.
    pub essence: Value,
    /// By the lesson alone.
    pub chance: f32,
}

/// None if no example has a value to learn from.
pub(crate) fn teach(subject: Subject, cases: &[&Case], is_of_layout: bool) -> Option<Lesson> {
    match subject.field.kind {
        _ if subject.is_signalled => signals::teach(subject, cases),
        FieldType::List => lists::teach(subject, cases, is_of_layout),
        _ => single::teach(subject, cases, is_of_layout),
    }
}

/// How a lesson stands to the document that it reads.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Level {
    /// It is the lesson of the document's layout.
    Layout,
    /// It is for any layout, and the document's is known.
    KindOnKnownLayout,
    Kind,
}

/// The likeliest first.
pub(crate) fn read(lesson: &Lesson, page: &Page, field: &Field, level: Level) -> Vec<Finding> {
    let found = match field.kind {
        _ if !lesson.signals.is_empty() => signals::read(lesson, page, field, level),
        FieldType::List => lists::read(lesson, page, field, level).into_iter().collect(),
        _ => single::read(lesson, page, field, level),
    };
    by_value(found)
}

/// Adds up the chances of each value's places, of which the likeliest is kept.
fn by_value(mut found: Vec<Finding>) -> Vec<Finding> {
    let sort = |found: &mut Vec<Finding>| found.sort_by(|one, other| other.chance.total_cmp(&one.chance));
    sort(&mut found);
    let mut values: Vec<Finding> = Vec::new();
    for finding in found {
        match values.iter_mut().find(|known| known.essence == finding.essence) {
            Some(known) => known.chance += finding.chance,
            None => values.push(finding),
        }
    }
    sort(&mut values);
    values
}
