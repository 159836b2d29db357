//! One field's lessons, each learnt again without some examples so that those can try it.

mod doubts;

use fieldwright_core::FieldType;
use fieldwright_core::contract::learnt::Lesson;

use crate::course::{Course, Slip, Trial, are_printed, has_few_values};
use crate::label::Label;
use crate::layouts::Marks;
use crate::lesson::{self, Compiled, Subject};
use crate::placing::Case;
use crate::proposing::{Fitting, could_fit, propose};

/// Into how many parts the layouts are cut, and the examples of one layout; each part is left out in turn.
const PARTS_OF_KIND: usize = 3;
const PARTS_OF_LAYOUT: usize = 5;
/// The most examples of one layout that its own lesson is learnt from, and that for any layout.
const MOST_OF_LAYOUT: usize = 40;
const MOST_OF_LAYOUT_IN_KIND: usize = 8;
/// With no more examples, the lesson for any layout is quickly learnt again, and changes much without a layout.
const FEW_EXAMPLES: usize = 40;
/// How many examples must lack a field for their layout to be taken to.
const LACKING: usize = 2;

/// A layout's examples and marks.
pub(crate) struct Layout<'a> {
    members: &'a [usize],
    pub marks: Vec<String>,
    /// Its marks without each part of its examples; none if it has only one.
    marks_without: Vec<Vec<String>>,
}

impl<'a> Layout<'a> {
    pub fn new(members: &'a [usize], marks_of: impl Fn(&[usize]) -> Vec<String>) -> Self {
        let parts = if members.len() > 1 { members.len().min(PARTS_OF_LAYOUT) } else { 0 };
        let without = |part: usize| {
            let rest = members.iter().enumerate().filter(|(at, _)| at % PARTS_OF_LAYOUT != part);
            marks_of(&rest.map(|(_, member)| *member).collect::<Vec<_>>())
        };
        Self { members, marks: marks_of(members), marks_without: (0..parts).map(without).collect() }
    }

    /// The layouts that an example could fit when it is left out, each with how well.
    pub fn fits(layouts: &[Layout], example: usize, marks: &Marks) -> Vec<(usize, f32)> {
        let fit = |(at, layout): (usize, &Layout)| match layout.part_of(example) {
            Some(part) => Some((at, marks.fit(layout.marks_without.get(part)?))),
            None => Some((at, marks.fit(&layout.marks))),
        };
        layouts.iter().enumerate().filter_map(fit).filter(|(_, fit)| could_fit(*fit)).collect()
    }

    fn part_of(&self, example: usize) -> Option<usize> {
        Some(self.members.binary_search(&example).ok()? % PARTS_OF_LAYOUT)
    }
}

/// What some examples of one layout teach.
#[derive(Default)]
struct Taught {
    lesson: Option<Compiled>,
    was_guess_right: Option<bool>,
    is_absent: bool,
}

impl Taught {
    fn fitting(&self, fit: f32) -> Fitting<'_> {
        Fitting {
            fit,
            lesson: self.lesson.as_ref(),
            was_guess_right: self.was_guess_right,
            is_absent: self.is_absent,
        }
    }
}

/// Whether the built-in finders' value for an example is right; none if they have none.
type Guess<'a> = &'a dyn Fn(usize) -> Option<bool>;

/// Right if it mostly answered and never wrongly, and wrong if at least as often as right.
fn was_guess_right(cases: &[&Case], guess: Guess) -> Option<bool> {
    let count = |is_right| cases.iter().filter(|case| guess(case.study.index) == Some(is_right)).count();
    let valued = cases.iter().filter(|case| *case.label != Label::Absent).count();
    match (count(true), count(false)) {
        (right, 0) => (right > 0 && 2 * right > valued).then_some(true),
        (right, wrong) => (wrong >= right).then_some(false),
    }
}

/// One field's examples with all that they teach.
pub(crate) struct Class<'a> {
    subject: Subject<'a>,
    layouts: &'a [Layout<'a>],
    cases: Vec<Case<'a>>,
    slips: Vec<Slip>,
    any_layout: Option<Compiled>,
    /// That lesson without each part of the layouts.
    without_layouts: Vec<Option<Compiled>>,
    /// That lesson without each part of the examples, where it owes much to their own layout.
    without_examples: Vec<Option<Compiled>>,
    /// By layout: what all its examples teach, and all but each part.
    of_layouts: Vec<(Taught, Vec<Taught>)>,
}

impl<'a> Class<'a> {
    pub fn teach(subject: Subject<'a>, cases: Vec<Case<'a>>, layouts: &'a [Layout], guess: Guess) -> Self {
        let mut class = Self {
            subject,
            layouts,
            cases,
            slips: Vec::new(),
            any_layout: None,
            without_layouts: Vec::new(),
            without_examples: Vec::new(),
            of_layouts: Vec::new(),
        };
        let has_several = class.cases.iter().any(|case| case.layout != class.cases[0].layout);
        if has_several || class.cases.iter().all(Case::is_unshown) {
            class.any_layout = class.teach_kind(|_| true);
            let without = |part| class.teach_kind(|case| case.layout % PARTS_OF_KIND != part);
            class.without_layouts = (0..PARTS_OF_KIND.min(layouts.len())).map(without).collect();
        }
        if has_several && (subject.is_signalled || class.cases.len() <= FEW_EXAMPLES) {
            let without = |part| class.teach_kind(|case| class.part_of_all(case) != part);
            class.without_examples = (0..PARTS_OF_KIND).map(without).collect();
        }
        let is_single = subject.field.kind != FieldType::List && !subject.is_signalled;
        if let Some(lesson) = class.any_layout.as_ref().filter(|_| is_single) {
            class.cases.iter_mut().for_each(|case| case.lean_towards(&lesson.place, subject.field));
        }
        for layout in 0..layouts.len() {
            let mut taught = class.teach_layout(layout, guess);
            let slips = class.find_slips(layout, &taught.1, guess);
            if slips.iter().any(|slip| slip.is_outvoted) {
                class
                    .cases
                    .retain(|case| !slips.iter().any(|it| it.is_outvoted && it.example == case.study.index));
                taught = class.teach_layout(layout, guess);
            }
            class.slips.extend(slips);
            class.of_layouts.push(taught);
        }
        if class.any_layout.is_some() && class.slips.iter().any(|slip| slip.is_outvoted) {
            class.any_layout = class.teach_kind(|_| true);
        }
        if !class.has_earned_its_place(guess) {
            let lessons = class.without_layouts.iter_mut().chain(&mut class.without_examples);
            lessons
                .chain([&mut class.any_layout])
                .flatten()
                .for_each(|it| it.lesson.is_for_known_layouts = true);
        }
        class
    }

    pub fn size(&self) -> usize {
        self.cases.len()
    }

    fn part_of_all(&self, case: &Case) -> usize {
        (case.layout + self.layouts[case.layout].part_of(case.study.index).unwrap_or(0)) % PARTS_OF_KIND
    }

    /// One layout may print a choice that the others only signal, and the other way round.
    fn is_signalled_in(&self, layout: usize) -> bool {
        let valued = || self.of_layout(layout).filter(|case| *case.label != Label::Absent);
        let stands_alone = |case: &Case| case.places().iter().any(|it| case.page.stands_alone(&it.pieces));
        let varies = valued().any(|case| valued().next().is_some_and(|first| first.label != case.label));
        match self.subject.is_signalled {
            true => !(valued().all(stands_alone) || varies && valued().all(Case::is_placed)),
            // Where one label of three is not printed, the others may be so only by chance, as in a list of other jobs.
            false => has_few_values(self.subject.field) && !are_printed(valued().map(Case::is_placed)),
        }
    }

    fn teach_kind(&self, takes: impl Fn(&Case) -> bool) -> Option<Compiled> {
        let mut counts = vec![0; self.layouts.len()];
        let most = if self.subject.is_signalled { MOST_OF_LAYOUT } else { MOST_OF_LAYOUT_IN_KIND };
        let cases = self
            .cases
            .iter()
            .filter(|case| takes(case) && (self.subject.is_signalled || case.is_placed()))
            .filter(|case| {
                counts[case.layout] += 1;
                counts[case.layout] <= most
            });
        let cases: Vec<&Case> = cases.collect();
        // The keys that hold a value are a layout of their own, whatever the lines look like.
        lesson::teach(self.subject, &cases, cases.iter().all(|case| case.is_unshown()))
    }

    fn of_layout(&self, layout: usize) -> impl Iterator<Item = &Case<'a>> {
        self.cases.iter().filter(move |case| case.layout == layout)
    }

    fn teach_layout(&self, layout: usize, guess: Guess) -> (Taught, Vec<Taught>) {
        let part_of = |case: &Case| self.layouts[layout].part_of(case.study.index);
        let subject = Subject { is_signalled: self.is_signalled_in(layout), ..self.subject };
        let without = |part: Option<usize>| {
            let mut cases: Vec<&Case> = self.of_layout(layout).filter(|case| part_of(case) != part).collect();
            // Of very many examples, those that correct a guess matter most.
            cases.sort_by_key(|case| guess(case.study.index) != Some(false));
            let usable: Vec<&Case> = cases
                .iter()
                .copied()
                .filter(|it| subject.is_signalled || it.is_placed())
                .take(MOST_OF_LAYOUT)
                .collect();
            Taught {
                lesson: lesson::teach(subject, &usable, true),
                was_guess_right: was_guess_right(&cases, guess),
                is_absent: cases.len() >= LACKING && cases.iter().all(|case| *case.label == Label::Absent),
            }
        };
        let is_tried = |part: usize| self.of_layout(layout).any(|case| part_of(case) == Some(part));
        let parts = 0..self.layouts[layout].marks_without.len();
        (
            without(None),
            parts.map(|part| if is_tried(part) { without(Some(part)) } else { Taught::default() }).collect(),
        )
    }

    /// `fits` has, for each example, [`Layout::fits`].
    pub fn trials(&self, fits: &[Vec<(usize, f32)>]) -> Vec<Trial> {
        let mut trials = Vec::new();
        for case in &self.cases {
            let (example, field) = (case.study.index, self.subject.field);
            let own = self.layouts[case.layout]
                .part_of(example)
                .and_then(|it| self.of_layouts[case.layout].1.get(it));
            for is_new_layout in [false, true].into_iter().filter(|is_new| *is_new || own.is_some()) {
                let fitting = fits[example].iter().filter_map(|(layout, fit)| match *layout == case.layout {
                    true => own.filter(|_| !is_new_layout).map(|own| own.fitting(*fit)),
                    false => Some(self.of_layouts[*layout].0.fitting(*fit)),
                });
                let any_layout =
                    (self.without_examples.get(self.part_of_all(case)).filter(|_| !is_new_layout))
                        .or(self.without_layouts.get(case.layout % PARTS_OF_KIND));
                let (candidates, _) = propose(
                    &case.study.page,
                    field,
                    any_layout.and_then(Option::as_ref),
                    &fitting.collect::<Vec<_>>(),
                    self.layouts.len(),
                    false,
                );
                trials.push(Trial { example, field: field.id, candidates });
            }
        }
        trials
    }

    /// Hands the layouts' lessons and the slips over, and gives the lesson for any layout.
    pub fn finish(self, course: &mut Course) -> Option<Lesson> {
        let field = self.subject.field.id;
        for (layout, (taught, _)) in course.learnt.layouts.iter_mut().zip(self.of_layouts) {
            layout.lessons.extend(taught.lesson.map(|it| (field, it.lesson)));
            layout.built_in_right.extend((taught.was_guess_right == Some(true)).then_some(field));
            layout.built_in_wrong.extend((taught.was_guess_right == Some(false)).then_some(field));
            layout.absent.extend(taught.is_absent.then_some(field));
        }
        course.slips.extend(self.slips);
        self.any_layout.map(|it| it.lesson)
    }
}
