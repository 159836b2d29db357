//! Teaching one lesson from some examples, and reading a document by it. There are four ways: by the
//! place of a single value, of a series in one text, of each of a list's items, and by words that signal a choice.

mod blanks;
mod choices;
mod extent;
mod lists;
mod series;
mod signal;
mod single;
mod telling;
mod twins;

use fieldwright_core::contract::learnt::{Lesson, WeighedCue};
use fieldwright_core::{Candidate, Field, FieldId, FieldType, Source, Span, Value};

use crate::cue::{Book, Cue, Kind, Points};
use crate::page::{Oddities, Page, SUBJECT_KEY, WITH_BLANK, is_free_text};
use crate::placing::Case;
pub(crate) use blanks::is_left_blank;
use signal::Signal;

/// What is left of a list's or a text's chance on a layout never seen, where its column or its end may be
/// another, however well the cues fit.
pub(crate) const ON_NEW_LAYOUT: f32 = 0.45;

/// What stays the same while one field is learnt.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub field: &'a Field,
    /// Whether it is a choice that documents signal and do not print.
    pub is_signalled: bool,
    /// Whether its value, or a member's, is never negative even where a minus sign is printed.
    pub unsigned: &'a [FieldId],
    /// Whether a word is one of the field's own, in any form.
    pub names_field: &'a dyn Fn(&str) -> bool,
    pub book: &'a Book,
}

/// A value that a lesson finds.
pub(crate) struct Finding {
    pub candidate: Candidate,
    /// Equal for findings of one value.
    pub essence: Value,
    /// By the lesson alone.
    pub chance: f32,
    /// What is true of it and was of no example, so that it must not be proposed.
    pub doubt: Option<&'static str>,
}

impl Finding {
    fn pieces(&self) -> impl Iterator<Item = Span> {
        self.candidate.evidence.iter().filter_map(|source| match source {
            Source::Text(span) => Some(*span),
            _ => None,
        })
    }
}

/// A lesson with its cues ready to be looked up.
pub(crate) struct Compiled {
    pub lesson: Lesson,
    pub place: Points,
    end: Points,
    signals: Vec<Vec<Signal>>,
    members: Vec<(FieldId, Compiled)>,
}

impl Compiled {
    pub fn of(lesson: Lesson) -> Self {
        Self {
            place: Points::of(&lesson.cues),
            end: Points::of(&lesson.ends.cues),
            signals: lesson.signals.iter().map(|(_, cues)| cues.iter().map(Signal::of).collect()).collect(),
            members: lesson.members.iter().map(|(id, member)| (*id, Self::of(member.clone()))).collect(),
            lesson,
        }
    }

    fn has(&self, kind: Kind) -> bool {
        self.place.cues().any(|cue| cue.kind() == kind)
    }

    /// Whether it gives points for one of these keys.
    fn asks_for(&self, keys: &[Cue]) -> bool {
        keys.iter().any(|key| self.place.total(&[*key]) > 0)
            || self.members.iter().any(|(_, member)| member.asks_for(keys))
    }

    /// Every cue that it names, in no order.
    pub fn cues(&self) -> Vec<Cue> {
        let weighed = [&self.place, &self.end].into_iter().flat_map(Points::cues);
        let signals = self.signals.iter().flatten().map(|signal| signal.cue);
        let subject = self.signals.first().map(|_| Cue::new(Kind::Key, &[SUBJECT_KEY]));
        let signs = self.lesson.spelling.negative.iter().filter_map(|(kind, text)| Cue::stored(kind, text));
        let of_members = self.members.iter().flat_map(|(_, member)| member.cues());
        weighed
            .chain(twins::cues(self).flatten())
            .chain(signals)
            .chain(subject)
            .chain(signs)
            .chain(of_members)
            .collect()
    }

    /// The first of a list's oddities that no example had.
    fn unusual(&self, oddities: Oddities) -> Option<&'static str> {
        let is_allowed = |oddity: &str| self.place.total(&[Cue::new(Kind::Row, &[oddity])]) > 0;
        oddities.into_iter().find(|it| !is_allowed(it) && !is_allowed(it.trim_end_matches(WITH_BLANK)))
    }
}

/// Adds to a list's lesson each oddity of its examples, with how many have it.
fn allow(mut lesson: Lesson, of_examples: impl Iterator<Item = Oddities>) -> Lesson {
    let mut counts = std::collections::BTreeMap::<&str, i32>::new();
    of_examples.flatten().for_each(|oddity| *counts.entry(oddity).or_default() += 1);
    let cue =
        |(text, points): (&str, i32)| WeighedCue { kind: Kind::Row.name().into(), text: text.into(), points };
    lesson.cues.extend(counts.into_iter().map(cue));
    lesson
}

/// None if no example has a value to learn from.
pub(crate) fn teach(subject: Subject, cases: &[&Case], is_of_layout: bool) -> Option<Compiled> {
    let lesson = match subject.field.kind {
        _ if subject.is_signalled => choices::teach(subject, cases),
        FieldType::List => {
            series::teach(subject, cases, is_of_layout).or_else(|| lists::teach(subject, cases, is_of_layout))
        }
        _ => single::teach(subject, cases, is_of_layout),
    };
    lesson.map(Compiled::of)
}

/// How a lesson stands to the document that it reads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    /// It is the lesson of the document's layout.
    Layout,
    /// It is for any layout, and the document's is known.
    KindOnKnownLayout,
    Kind,
}

/// The likeliest first.
pub(crate) fn read(lesson: &Compiled, page: &Page, field: &Field, level: Level) -> Vec<Finding> {
    let mut found = read_lines(lesson, page, field, level);
    if let Some((unshown, page)) = page.unshown.as_ref().filter(|(it, _)| lesson.asks_for(&it.keys)) {
        // A key means the same on any layout.
        let mut keyed = read_lines(lesson, page, field, level.min(Level::KindOnKnownLayout));
        keyed.iter_mut().for_each(|finding| unshown.trace(&mut finding.candidate));
        // A key says more than any place.
        found.retain(|_| keyed.iter().all(|it| it.chance <= 0.5));
        found.extend(keyed);
    }
    by_value(found)
}

fn read_lines(lesson: &Compiled, page: &Page, field: &Field, level: Level) -> Vec<Finding> {
    let mut found = match field.kind {
        _ if !lesson.signals.is_empty() => choices::read(lesson, page, field, level),
        FieldType::List if !lesson.lesson.split_at.is_empty() => series::read(lesson, page, field, level),
        FieldType::List => lists::read(lesson, page, field, level).into_iter().collect(),
        _ => single::read(lesson, page, field, level),
    };
    let has_extent = field.kind == FieldType::List || is_free_text(field) && !lesson.lesson.ends.is_one_word;
    if has_extent && level == Level::Kind {
        found.iter_mut().for_each(|finding| finding.chance *= ON_NEW_LAYOUT);
    }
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
