//! Judges what the lessons made of examples that were left out, as the reconciler would.

use std::collections::{BTreeMap, BTreeSet};

use fieldwright_core::contract::learnt::{Footing, Tally};
use fieldwright_core::{Candidate, Contract, FieldType, Reading};
use fieldwright_learn::{Course, Trial};
use fieldwright_runtime::learnt::{Claims, Ruling, Side, is_lessons_choice, was_guess_right};

use super::examples::{Example, Labelled};
use crate::{Extractor, Score, Value};

/// Examples of fewer layouts are mostly corrections, and say nothing of how a guess does on others.
const LAYOUTS_TO_JUDGE_GUESSES: usize = 3;
/// On a layout that a lesson has not seen it is mostly right or wrong throughout, so more trials prove no more.
const MOST_OF_NEW_LAYOUT: u32 = 3;

#[derive(Clone, Debug, Default)]
pub(super) struct FieldScores {
    pub path: String,
    pub before: Score,
    /// With only the example left out, and with its whole layout.
    pub after: Score,
    pub on_new_layout: Score,
    /// The examples that were still missed or wrong when left out.
    pub missed: Vec<usize>,
}

/// A trial with its label, and with the values that are claimed in it.
struct Judged<'a> {
    trial: &'a Trial,
    label: &'a Labelled<'a>,
    lesson: Option<(&'a Candidate, Value)>,
    guess: Option<(&'a Value, u8)>,
}

impl Judged<'_> {
    fn claims(&self) -> Claims<'_> {
        Claims {
            lesson: self.lesson.as_ref().map(|(candidate, value)| (*candidate, value)),
            guess: self.guess,
            was_guess_right: self.trial.candidates.iter().find_map(was_guess_right),
        }
    }

    fn value(&self, side: Side) -> Option<&Value> {
        match side {
            Side::Lesson => self.lesson.as_ref().map(|(_, value)| value),
            Side::Guess => self.guess.map(|(value, _)| value),
        }
    }

    fn score(&self, value: Option<&Value>) -> (Score, bool) {
        Score::of(&self.label.json, value, 0, self.label.case.is_loose())
    }
}

/// Fills each learnt field's tallies in, and scores it.
pub(super) fn count(extractor: &Extractor, examples: &[Example], course: &mut Course) -> Vec<FieldScores> {
    let (contract, mut scores) = (&extractor.contract.0, Vec::new());
    let texts = course.unplaced.iter().filter(|(.., value)| value.as_text().is_some());
    let misspelt: BTreeSet<_> = texts.map(|(example, field, _)| (*example, *field)).collect();
    let members =
        course.layouts.iter().enumerate().flat_map(|(at, members)| members.iter().map(move |it| (*it, at)));
    let layout_of: BTreeMap<usize, usize> = members.collect();
    let by_field = course.trials.chunk_by(|one, other| one.field == other.field);
    for (learnt, trials) in course.learnt.fields.iter_mut().zip(by_field) {
        let field = contract.field(learnt.field);
        let judge = |trial| judge(contract, examples, trial);
        let trials: Vec<Judged> = trials.iter().filter_map(judge).collect();
        // A text that its document spells otherwise says nothing of whether the right place was found.
        let is_misspelt = |trial: &&Judged| misspelt.contains(&(trial.trial.example, learnt.field));
        learnt.left_out =
            tallies(&trials.iter().filter(|trial| !is_misspelt(trial)).collect::<Vec<_>>(), &layout_of);
        if course.layouts.len() < LAYOUTS_TO_JUDGE_GUESSES {
            learnt
                .left_out
                .retain(|(footing, _)| !matches!(footing, Footing::BuiltIn | Footing::BuiltInContested));
        }

        let (mut of_field, needed) = (
            FieldScores { path: field.path.clone(), ..FieldScores::default() },
            extractor.engine.threshold(field),
        );
        let after = |trial: &Judged| match trial.claims().rule(&learnt.left_out, needed) {
            Ruling::Accepted(side, _) => trial.score(trial.value(side)),
            _ => trial.score(None),
        };
        for of_example in trials.chunk_by(|one, other| one.trial.example == other.trial.example) {
            let (nearest, (score, is_right)) = (&of_example[0], after(&of_example[0]));
            of_field.before.add(nearest.score(nearest.value(Side::Guess)).0);
            of_field.after.add(score);
            of_field.on_new_layout.add(after(&of_example[of_example.len() - 1]).0);
            of_field.missed.extend((!is_right).then_some(nearest.trial.example));
        }
        scores.push(of_field);
    }
    scores
}

fn judge<'a>(contract: &Contract, examples: &'a [Example], trial: &'a Trial) -> Option<Judged<'a>> {
    let (example, path) = (&examples[trial.example], &contract.field(trial.field).path);
    let confidence = example.artifact.field(path).and_then(|outcome| Some(outcome.resolved()?.confidence));
    let choice = trial.candidates.iter().find(|candidate| is_lessons_choice(candidate));
    Some(Judged {
        trial,
        label: example.labelled.iter().find(|label| label.field == trial.field)?,
        lesson: choice.and_then(|candidate| Some((candidate, value_of(contract, candidate)?))),
        guess: example.artifact.get(path).zip(confidence),
    })
}

/// An example counts once for each footing, and a layout's examples together for no more than a few.
fn tallies(trials: &[&Judged], layout_of: &BTreeMap<usize, usize>) -> Vec<(Footing, Tally)> {
    let mut by_layout = BTreeMap::<(Footing, usize), Tally>::new();
    for of_example in trials.chunk_by(|one, other| one.trial.example == other.trial.example) {
        let mut answers = BTreeMap::new();
        for trial in of_example {
            for (side, footing) in trial.claims().footings() {
                answers.entry(footing).or_insert_with(|| trial.label.accepts(trial.value(side)));
            }
        }
        for (footing, is_right) in answers {
            let tally = by_layout.entry((footing, layout_of[&of_example[0].trial.example])).or_default();
            (tally.right, tally.of) = (tally.right + u32::from(is_right), tally.of + 1);
        }
    }
    let mut tallies = BTreeMap::<Footing, Tally>::new();
    for ((footing, _), Tally { right, of }) in by_layout {
        let is_of_kind = matches!(footing, Footing::KindSure | Footing::KindLikely | Footing::KindPossible);
        let (tally, counted) =
            (tallies.entry(footing).or_default(), if is_of_kind { of.min(MOST_OF_NEW_LAYOUT) } else { of });
        (tally.right, tally.of) = (tally.right + (right * counted + of / 2) / of, tally.of + counted);
    }
    tallies.into_iter().collect()
}

fn value_of(contract: &Contract, candidate: &Candidate) -> Option<Value> {
    let Reading::Parts(parts) = &candidate.reading else { return candidate.reading.value().cloned() };
    let member =
        |part: &Candidate| Some((contract.field(part.field).name.clone(), value_of(contract, part)?));
    match contract.field(candidate.field).kind {
        FieldType::Object => Some(Value::Object(parts.iter().filter_map(member).collect())),
        _ => parts.iter().map(|part| value_of(contract, part)).collect::<Option<_>>().map(Value::List),
    }
}
