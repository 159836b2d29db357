//! Chooses what a ranking is learnt from: which wrong options, and which cues.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Answer, Question, Task};
use crate::cue::{Cue, Kind, Profile, Scope};

/// A cue that no right place has is kept only if so many examples have it.
const WITNESSES_AGAINST: usize = 2;
/// How far such a cue is trusted, and how many layouts must share one for it to be trusted fully.
const TRUST_AGAINST: f32 = 0.8;
const LAYOUTS_TO_TRUST: f32 = 3.0;
/// How far a cue of two terms is trusted against that of one, and one of a class against that of a word.
const TRUST_IN_DETAIL: f32 = 0.7;
/// How far a word of the field's own name is trusted against any other.
const TRUST_IN_NAME: f32 = 1.6;
/// How far a word is trusted to say that there is no value, and how many such words are tried.
const TRUST_IN_STAND_IN: f32 = 4.0;
const MOST_STAND_INS: usize = 4;
/// How many of a question's wrong options are learnt from: the likeliest, and a sample of the others.
const LIKELIEST_RIVALS: usize = 24;
const SAMPLED_RIVALS: usize = 16;
/// What is left of the odds of a place whose labels some other example's value does not have.
const UNSHARED_PLACE: f32 = 0.1;

/// Who has shown a cue.
#[derive(Default)]
pub(super) struct Witnesses {
    /// The last question that had it.
    last: Option<usize>,
    examples: usize,
    /// How many right values have it at one of their places, and in which layouts.
    pub(super) support: f32,
    layouts: BTreeSet<usize>,
}

impl Witnesses {
    fn add(&mut self, questions: &[Question], at: usize) {
        self.examples +=
            usize::from(self.last.is_none_or(|last| questions[last].example != questions[at].example));
        self.last = Some(at);
    }
}

/// By question, the wrong options that are learnt from, each with how many it stands for. So a long
/// document costs little more than a short one.
pub(super) struct Rivals(pub Vec<Vec<(usize, f32)>>);

impl Rivals {
    pub(super) fn of(questions: &[Question], weights: &FxHashMap<Cue, f32>) -> Self {
        let of_question = |question: &Question| {
            let mut is_wrong = vec![true; question.options.len()];
            question.answers.iter().for_each(|answer| is_wrong[answer.option] = false);
            let wrong: Vec<usize> = (0..is_wrong.len()).filter(|at| is_wrong[*at]).collect();
            let likeliest = LIKELIEST_RIVALS + 2 * question.answers.len();
            if wrong.len() <= likeliest + SAMPLED_RIVALS {
                return wrong.into_iter().map(|at| (at, 1.0)).collect();
            }
            let sum = |cues: &[Cue]| cues.iter().filter_map(|cue| weights.get(cue)).sum::<f32>();
            let scores = Profile::sums(question.options.iter().copied(), sum);
            let by_score =
                |one: &usize, other: &usize| scores[*other].total_cmp(&scores[*one]).then(one.cmp(other));
            let cut = *wrong.clone().select_nth_unstable_by(likeliest, by_score).1;
            let (best, rest): (Vec<usize>, Vec<usize>) =
                wrong.iter().partition(|at| by_score(at, &cut).is_lt());
            let sample = rest
                .chunks(rest.len().div_ceil(SAMPLED_RIVALS))
                .map(|run| (run[run.len() / 2], run.len() as f32));
            best.into_iter().map(|at| (at, 1.0)).chain(sample).collect()
        };
        Self(questions.iter().map(of_question).collect())
    }

    pub(super) fn is_sample(&self) -> bool {
        self.0.iter().flatten().any(|(_, count)| *count > 1.0)
    }
}

/// Two examples have the name under both "Billed to" and "Going to", and the third only under the second.
/// Rounds that start from the first place may never leave it, so one that some value lacks starts behind.
pub(crate) fn favour_shared_places(questions: &mut [Question], scope: Scope) {
    // What stands before a row's value is the row's own, and says nothing of its column.
    let is_label = |cue: &Cue| match cue.kind() {
        Kind::Label | Kind::Under => scope != Scope::Rows,
        kind => matches!(kind, Kind::Column | Kind::Key),
    };
    let labels_of =
        |options: &[Profile], it: &Answer| BTreeSet::from_iter(options[it.option].iter().filter(is_label));
    let of_values = questions.iter().flat_map(|question| {
        let values = question.answers.chunk_by(|one, other| one.item == other.item);
        values.map(|places| Vec::from_iter(places.iter().map(|it| labels_of(&question.options, it))))
    });
    // A table's rows are mostly alike.
    let of_values = BTreeSet::from_iter(of_values);
    let is_shared = |own: &BTreeSet<Cue>| {
        let is_like = |other: &BTreeSet<Cue>| other == own || 2 * other.intersection(own).count() > own.len();
        of_values.iter().all(|places| places.iter().any(is_like))
    };
    let behind = if scope == Scope::Rows { UNSHARED_PLACE * UNSHARED_PLACE } else { UNSHARED_PLACE };
    for Question { answers, options, .. } in questions {
        for places in answers.chunk_by_mut(|one, other| one.item == other.item) {
            let shared = Vec::from_iter(places.iter().map(|it| is_shared(&labels_of(options, it))));
            let lone = places.iter_mut().zip(&shared).filter(|(_, is)| !**is && shared.contains(&true));
            lone.for_each(|(answer, _)| answer.share *= behind);
        }
    }
}

pub(super) fn right_cues(questions: &[Question]) -> BTreeMap<Cue, Witnesses> {
    let mut right = BTreeMap::<Cue, Witnesses>::new();
    for (at, question) in questions.iter().enumerate() {
        let mut of_items = FxHashSet::default();
        for answer in &question.answers {
            for cue in question.options[answer.option].iter() {
                let seen = right.entry(cue).or_default();
                seen.add(questions, at);
                seen.support += f32::from(of_items.insert((answer.item, cue)));
                seen.layouts.insert(question.layout);
            }
        }
    }
    right
}

/// The cues that may earn points, each with the weight to expect of it. One that few right places share
/// is more likely a coincidence.
pub(super) fn admitted_cues(
    questions: &[Question],
    right: BTreeMap<Cue, Witnesses>,
    rivals: &Rivals,
    task: Task,
) -> Vec<(Cue, f32)> {
    let items: f32 = questions.iter().flat_map(|it| &it.answers).map(|answer| answer.share).sum();
    let mut any = FxHashMap::<Cue, Witnesses>::default();
    for (at, (question, rivals)) in questions.iter().zip(&rivals.0).enumerate() {
        let cues = rivals.iter().flat_map(|(option, _)| question.options[*option].iter());
        // On one layout, only the elements in which other things stand will be the same next time.
        let cues = cues.filter(|cue| task.learns_against || cue.kind() == Kind::Element);
        cues.for_each(|cue| any.entry(cue).or_default().add(questions, at));
    }
    // What one example's own values say is no lesson, and must not reach the file.
    let is_private = |cue: Cue, seen: &Witnesses| {
        let private = questions[seen.last.unwrap_or_default()].private_words;
        let is_of = |word: &str| match word.trim_matches('*') {
            part if part == word => private.contains(word),
            part => private.iter().any(|private| private.contains(part)),
        };
        seen.examples == 1 && task.book.text(cue).split(' ').any(is_of)
    };
    let is_named = |cue: Cue| questions.iter().any(|it| it.private_words.contains(&task.book.text(cue)));
    // "<code> total" holds only while the neighbour stays, where "total" alone says as much.
    let plainness = |cue: Cue| {
        let text = if cue.kind().is_of_neighbours() { task.book.text(cue) } else { String::new() };
        [' ', '<'].map(|sign| if text.contains(sign) { TRUST_IN_DETAIL } else { 1.0 }).iter().product::<f32>()
    };
    let trust = |cue: Cue, seen: &Witnesses| match task.is_of_layout {
        // What differs between the examples' own values will differ again in the next one, and few agree by chance.
        true if matches!(cue.kind(), Kind::Shape | Kind::Word) => {
            libm::powf((seen.support / items).min(1.0), 2.0) * items / (items + 1.0)
        }
        true => (seen.support / items).min(1.0) * plainness(cue),
        false => libm::sqrtf((seen.layouts.len() as f32 / LAYOUTS_TO_TRUST).min(1.0)),
    };
    let names_field = |cue: Cue| {
        let is_own = |text: String| !text.contains([' ', '<']) && (task.names_field)(&text);
        cue.kind().is_of_label() && is_own(task.book.text(cue))
    };
    let common = any.into_iter().filter(|(_, seen)| seen.examples >= WITNESSES_AGAINST);
    let mut cues: BTreeMap<Cue, f32> = common.map(|(cue, _)| (cue, TRUST_AGAINST)).collect();
    cues.extend(
        stand_ins(questions, &right)
            .filter(|cue| task.is_of_layout && !is_named(*cue))
            .map(|cue| (cue, TRUST_IN_STAND_IN)),
    );
    cues.extend(
        right.iter().filter(|(cue, seen)| !is_private(**cue, seen)).map(|(cue, seen)| {
            (*cue, trust(*cue, seen) * if names_field(*cue) { TRUST_IN_NAME } else { 1.0 })
        }),
    );
    cues.into_iter()
        .map(|(cue, trust)| (cue, trust * cue.kind().expected_weight(task.scope)))
        .filter(|(_, it)| *it > 0.0)
        .collect()
}

/// The word that an example without a value has where the others have theirs: "none", "n/a".
fn stand_ins(questions: &[Question], right: &BTreeMap<Cue, Witnesses>) -> impl Iterator<Item = Cue> {
    let labels = right
        .iter()
        .filter(|(cue, _)| matches!(cue.kind(), Kind::Label | Kind::Key | Kind::Under | Kind::PreviousLine));
    let labels: FxHashSet<Cue> = labels.map(|(cue, _)| *cue).collect();
    let absent = questions.iter().filter(|it| it.answers.is_empty()).flat_map(|it| &it.options);
    let labelled = absent.filter(move |option| option.iter().any(|cue| labels.contains(&cue)));
    let words = labelled.filter_map(|option| option.iter().find(|cue| cue.kind() == Kind::Word));
    words.take(MOST_STAND_INS)
}
