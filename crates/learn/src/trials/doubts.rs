//! What examples left out show to be unsound: a label, or a lesson for any layout.

use fieldwright_core::{FieldType, Source, Value};

use super::{Class, Guess, MOST_OF_LAYOUT, PARTS_OF_KIND, Taught};
use crate::course::Slip;
use crate::label::Label;
use crate::lesson::{self, Compiled, Level, Subject};
use crate::page::is_free_text;
use crate::placing::{Case, Place};

/// How many examples it takes to outvote one. Built-in finders that side with them count as one more.
const OUTVOTING: usize = 3;
/// The share of a field's values from which the built-in finders know it.
const WELL_KNOWN: f32 = 0.7;
/// A lesson then needs so many answers for each mistake, and is taken to have made some already.
const ANSWERS_FOR_EACH_MISTAKE: usize = 10;
const DOUBTS: usize = 2;

impl Class<'_> {
    /// The value to which a lesson points in a case, if that is not its label.
    fn contradiction(&self, lesson: &Compiled, case: &Case) -> Option<Option<Value>> {
        let field = self.subject.field;
        let best = lesson::read(lesson, &case.study.page, field, Level::Layout).into_iter().next()?;
        // Where a text ends is too often in doubt to call a label wrong for it.
        let starts_there = |place: &Place| matches!(best.candidate.evidence.first(), Some(Source::Text(it)) if it.start == place.pieces[0].start);
        let is_right = case.label.accepts(&best.essence)
            || is_free_text(field) && case.places().iter().any(starts_there);
        (best.chance > 0.5 && !is_right).then(|| best.candidate.reading.value().cloned())
    }

    /// The examples whose label stands where most others of their layout have another value. One that only
    /// differs from the rest, with a label that they do not print, is no slip.
    pub(super) fn find_slips(&self, layout: usize, without: &[Taught], guess: Guess) -> Vec<Slip> {
        let (field, cases) = (self.subject.field, self.of_layout(layout).collect::<Vec<_>>());
        let slip = |case: &&Case| {
            let example = case.study.index;
            let of_others = without.get(self.layouts[layout].part_of(example)?)?.lesson.as_ref()?;
            let pointed_to = self.contradiction(of_others, case).filter(|_| !case.places().is_empty())?;
            let own = lesson::teach(
                Subject { is_signalled: self.is_signalled_in(layout), ..self.subject },
                &[case],
                true,
            )?;
            let others = cases.iter().filter(|other| other.study.index != example).take(MOST_OF_LAYOUT);
            let against = others.clone().filter(|other| self.contradiction(&own, other).is_some()).count();
            let is_against_guess = guess(example) == Some(false)
                && others.clone().all(|other| guess(other.study.index) == Some(true));
            let is_outvoted = against + usize::from(is_against_guess) >= OUTVOTING;
            (2 * against > others.count()).then_some(Slip {
                example,
                field: field.id,
                pointed_to,
                is_outvoted,
            })
        };
        let mut slips: Vec<_> =
            cases.iter().filter(|_| field.kind != FieldType::List).filter_map(slip).collect();
        let is_minority = slips.len() * OUTVOTING <= cases.len();
        slips.iter_mut().for_each(|slip| slip.is_outvoted &= is_minority);
        slips
    }

    /// Where the built-in finders know a field and some documents lack it, their silence is a finding too.
    /// The lesson for any layout must then prove itself on the examples that they left open.
    pub(super) fn has_earned_its_place(&self, guess: Guess) -> bool {
        let (field, cases) = (self.subject.field, self.cases.iter());
        let valued = cases.clone().filter(|case| *case.label != Label::Absent).count();
        let found = cases.clone().filter(|case| guess(case.study.index) == Some(true)).count();
        let is_silence_telling = valued < cases.len() && found as f32 >= WELL_KNOWN * valued as f32;
        // A code's shape speaks for itself, as does a key.
        let is_evident = self.any_layout.as_ref().is_none_or(|it| it.lesson.ends.is_one_word)
            || cases.clone().any(Case::is_unshown);
        if !is_silence_telling || is_evident || field.kind == FieldType::List {
            return true;
        }
        let answer = |case: &Case| {
            let lesson = self.without_layouts.get(case.layout % PARTS_OF_KIND)?.as_ref()?;
            let best = lesson::read(lesson, &case.study.page, field, Level::Kind).into_iter().next()?;
            (best.chance > 0.5).then(|| case.label.accepts(&best.essence))
        };
        let answers: Vec<bool> =
            cases.filter(|it| guess(it.study.index).is_none()).filter_map(answer).collect();
        let wrong = answers.iter().filter(|is_right| !**is_right).count();
        (wrong + DOUBTS) * ANSWERS_FOR_EACH_MISTAKE <= answers.len()
    }
}
