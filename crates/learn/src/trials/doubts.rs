//! What examples left out show to be unsound: a label, or a lesson for any layout.

use fieldwright_core::{FieldType, Source, Value};

use super::{Class, Guess, MOST_OF_LAYOUT, PARTS_OF_KIND, Taught};
use crate::course::Slip;
use crate::label::Label;
use crate::lesson::{self, Compiled, Level, Subject};
use crate::page::is_free_text;
use crate::placing::{Case, Place};
use crate::spelling::is_day_first;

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
        let is_signalled = self.is_signalled_in(layout);
        let slip = |case: &&Case| {
            let example = case.study.index;
            let of_kind =
                || self.without_examples.get(self.part_of_all(case)).filter(|_| is_signalled)?.as_ref();
            let of_others =
                without.get(self.layouts[layout].part_of(example)?)?.lesson.as_ref().or_else(of_kind)?;
            let others = cases.iter().filter(|other| other.study.index != example).take(MOST_OF_LAYOUT);
            if is_signalled {
                return self.slip_of_choice(case, of_others, others.copied());
            }
            let pointed_to = self.contradiction(of_others, case).filter(|_| !case.places().is_empty())?;
            let own = lesson::teach(Subject { is_signalled, ..self.subject }, &[case], true)?;
            // "17/05" is read rightly in any order, and still shows which is the layout's.
            let has_other_order = |other: &Case| {
                let mut orders =
                    other.places().iter().map(|it| is_day_first(other.page.text(it.pieces[0]), &it.value));
                own.lesson.spelling.day_first.is_some_and(|own| orders.any(|it| it == Some(!own)))
            };
            let is_against =
                |other: &&&Case| has_other_order(other) || self.contradiction(&own, other).is_some();
            let against = others.clone().filter(is_against).count();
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

    /// One example teaches no signal. So it is a slip if the others' signals, which explain all their labels and
    /// know its own from several of them, give it another.
    fn slip_of_choice<'c>(
        &self,
        case: &Case,
        of_others: &Compiled,
        others: impl Iterator<Item = &'c Case<'c>> + Clone,
    ) -> Option<Slip> {
        let field = self.subject.field;
        let best = |case: &Case| {
            lesson::read(of_others, &case.study.page, field, Level::Layout)
                .into_iter()
                .next()
                .filter(|it| it.chance > 0.5 && it.doubt.is_none())
        };
        let found = best(case).filter(|it| !case.label.accepts(&it.essence))?;
        let is_explained = |other: &Case| best(other).is_some_and(|it| other.label.accepts(&it.essence));
        let mut valued = others.clone().filter(|other| *other.label != Label::Absent);
        let is_known = valued.clone().filter(|other| other.label == case.label).count() > 1;
        // Where no word signals the other value, the example may be the first with a new wording.
        let is_signalled = matches!(found.candidate.evidence.first(), Some(Source::Text(_)));
        (is_known && valued.all(is_explained)).then(|| Slip {
            example: case.study.index,
            field: field.id,
            pointed_to: found.candidate.reading.value().cloned(),
            is_outvoted: is_signalled && others.count() >= OUTVOTING,
        })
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
            (best.chance > 0.5 && best.doubt.is_none()).then(|| case.label.accepts(&best.essence))
        };
        let answers: Vec<bool> =
            cases.filter(|it| guess(it.study.index).is_none()).filter_map(answer).collect();
        let wrong = answers.iter().filter(|is_right| !**is_right).count();
        (wrong + DOUBTS) * ANSWERS_FOR_EACH_MISTAKE <= answers.len()
    }
}
