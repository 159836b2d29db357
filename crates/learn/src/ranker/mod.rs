//! Finds the points for cues that make the examples' own places win: a conditional logit model with
//! few cues. Where a value stands in several places, the examples settle between them in rounds.

mod evidence;
mod minimise;

use std::collections::{BTreeMap, BTreeSet};

use fieldwright_core::contract::learnt::WeighedCue;
use rustc_hash::FxHashMap;

use crate::cue::{Book, Cue, Kind, POINTS_PER_UNIT, Profile, Scope, logistic};
pub(crate) use evidence::favour_shared_places;
use evidence::{Rivals, admitted_cues, right_cues};
use minimise::minimise;

const STEPS: usize = 25;
/// Each example also stands for itself without its value, where no place may win. This is its weight then.
const ABSENCE: f32 = 0.15;
/// The threshold is nearly free, where a cue's weight is held near zero.
const EXPECTED_THRESHOLD: f32 = 6.0;
/// A cue with fewer points is not worth a line.
const LEAST_POINTS: i32 = 2;
/// With fewer wrong options a question hardly has a choice.
const FEWEST_RIVALS: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    /// One option is right, or none.
    OneOrNone,
    /// Any number of options are right.
    Each,
}

/// A choice that an example has made.
pub(crate) struct Question<'a> {
    /// Tells its example from the others.
    pub example: usize,
    pub layout: usize,
    pub weight: f32,
    pub options: Vec<Profile<'a>>,
    pub answers: Vec<Answer>,
    /// The words that stand only in the example's values.
    pub private_words: &'a BTreeSet<String>,
}

/// One of the options that hold a right value.
#[derive(Clone, Copy)]
pub(crate) struct Answer {
    pub option: usize,
    /// Which of a list's items it holds.
    pub item: usize,
    /// The chance that this is the place meant; those of one item add up to 1.
    pub share: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub form: Form,
    pub scope: Scope,
    pub most_cues: usize,
    /// How hard weights are held near zero.
    pub caution: f32,
    /// Whether cues that only wrong options have are learnt too.
    pub learns_against: bool,
    pub is_of_layout: bool,
    /// Whether a word is one of the field's own, in any form.
    pub names_field: &'a dyn Fn(&str) -> bool,
    pub book: &'a Book,
}

pub(crate) struct Ranking {
    pub needs: i32,
    pub cues: Vec<WeighedCue>,
}

/// Leaves in each answer the share that the examples together give it.
pub(crate) fn fit(questions: &mut [Question], task: Task) -> Ranking {
    questions.iter_mut().for_each(|question| normalise(&mut question.answers));
    let right = right_cues(questions);
    let expected =
        right.iter().map(|(cue, seen)| (*cue, seen.support * cue.kind().expected_weight(task.scope)));
    let rivals = Rivals::of(questions, &expected.collect());
    let mut model = Model::new(questions, &rivals, admitted_cues(questions, right, &rivals, task), task);
    model.train(questions);
    model.sharpen(questions);
    let is_open = questions.iter().any(|it| it.answers.iter().any(|answer| answer.share < 1.0));
    if is_open || rivals.is_sample() {
        if rivals.is_sample() {
            model = model.with_cues(questions, (0..model.cues.len()).collect());
        }
        model.train(questions);
        model.sharpen(questions);
    }
    if model.cues.len() > task.most_cues {
        model = model.with_cues(questions, model.worthiest(questions));
        model.train(questions);
    }
    model.ranking()
}

pub(crate) fn normalise(answers: &mut [Answer]) {
    let mut sums = BTreeMap::<usize, f32>::new();
    answers.iter().for_each(|answer| *sums.entry(answer.item).or_default() += answer.share);
    answers.iter_mut().for_each(|answer| answer.share /= sums[&answer.item].max(f32::MIN_POSITIVE));
}

/// A question's options by the model's cues.
#[derive(Default)]
struct Rows {
    cues: Vec<u32>,
    /// Where each row's cues end, and how many options it stands for. The answers' rows come first.
    rows: Vec<(usize, f32)>,
}

impl Rows {
    fn of(question: &Question, rivals: &[(usize, f32)], indexes: &FxHashMap<Cue, u32>, scope: Scope) -> Self {
        let mut table = Self::default();
        for (option, count) in
            question.answers.iter().map(|it| (it.option, 1.0)).chain(rivals.iter().copied())
        {
            table.cues.extend(question.options[option].iter().filter_map(|cue| indexes.get(&cue)));
            table.rows.push((table.cues.len(), count));
        }
        // The only date of an example must still teach where it stands, so its like elsewhere opposes it.
        if let Some(answer) =
            question.answers.first().filter(|_| rivals.len() < FEWEST_RIVALS && scope != Scope::Ends)
        {
            let cues = question.options[answer.option];
            let has_label = cues.iter().any(|cue| cue.kind() == Kind::Label);
            let stays = |cue: &Cue| match cue.kind() {
                Kind::At | Kind::MarkBefore | Kind::Line | Kind::Shape | Kind::Is | Kind::Word => true,
                Kind::PreviousLine | Kind::PreviousLineHas | Kind::NextLine | Kind::NextLineHas => {
                    has_label && scope != Scope::Rows
                }
                _ => false,
            };
            table.cues.extend(cues.iter().filter(stays).filter_map(|cue| indexes.get(&cue)));
            table.rows.push((table.cues.len(), 1.0));
        }
        table
    }

    fn each(&self) -> impl Iterator<Item = &[u32]> {
        let starts = std::iter::once(0).chain(self.rows.iter().map(|(end, _)| *end));
        starts.zip(&self.rows).map(|(start, (end, _))| &self.cues[start..*end])
    }

    /// Each row's log odds against no value. The threshold is the last weight.
    fn scores(&self, weights: &[f32]) -> Vec<f32> {
        let threshold = weights[weights.len() - 1];
        self.each().map(|cues| cues.iter().map(|at| weights[*at as usize]).sum::<f32>() - threshold).collect()
    }
}

struct Model<'a> {
    task: Task<'a>,
    cues: Vec<Cue>,
    /// The weight expected of each cue and of the threshold, and each weight as a multiple of that.
    scales: Vec<f32>,
    multiples: Vec<f32>,
    tables: Vec<Rows>,
}

impl<'a> Model<'a> {
    fn new(questions: &[Question], rivals: &Rivals, scaled: Vec<(Cue, f32)>, task: Task<'a>) -> Self {
        let (cues, mut scales): (Vec<Cue>, Vec<f32>) = scaled.into_iter().unzip();
        let indexes = cues.iter().copied().zip(0..).collect();
        scales.push(EXPECTED_THRESHOLD);
        Self {
            task,
            scales,
            multiples: vec![0.0; cues.len() + 1],
            tables: questions
                .iter()
                .zip(&rivals.0)
                .map(|(it, rivals)| Rows::of(it, rivals, &indexes, task.scope))
                .collect(),
            cues,
        }
    }

    fn weights(scales: &[f32], multiples: &[f32]) -> Vec<f32> {
        scales.iter().zip(multiples).map(|(scale, multiple)| scale * multiple).collect()
    }

    fn train(&mut self, questions: &[Question]) {
        let Self { task, scales, tables, multiples, .. } = self;
        minimise(multiples, STEPS, |multiples, gradient| {
            let (weights, mut loss) = (Self::weights(scales, multiples), 0.0);
            gradient.fill(0.0);
            for (question, table) in questions.iter().zip(&*tables) {
                let mut slopes = table.scores(&weights);
                loss += question.weight * turn_to_slopes(&mut slopes, question, table, task.form);
                for (cues, slope) in table.each().zip(slopes).filter(|(_, slope)| slope.abs() > 1e-5) {
                    let slope = slope * question.weight;
                    cues.iter().for_each(|at| gradient[*at as usize] += slope);
                    gradient[weights.len() - 1] -= slope;
                }
            }
            for ((slope, scale), multiple) in gradient.iter_mut().zip(&*scales).zip(multiples) {
                *slope = *slope * scale + task.caution * multiple;
                loss += task.caution * multiple * multiple / 2.0;
            }
            loss
        });
    }

    fn sharpen(&self, questions: &mut [Question]) {
        let weights = Self::weights(&self.scales, &self.multiples);
        for (question, table) in questions.iter_mut().zip(&self.tables).filter(|(it, _)| it.answers.len() > 1)
        {
            let scores = table.scores(&weights);
            let best = scores[..question.answers.len()].iter().copied().fold(f32::MIN, f32::max);
            for (answer, score) in question.answers.iter_mut().zip(scores) {
                answer.share *= libm::expf((score - best).max(-20.0));
            }
            normalise(&mut question.answers);
        }
    }

    /// The cues that matter most: by their weight, and by how many examples have them.
    fn worthiest(&self, questions: &[Question]) -> Vec<usize> {
        let weights = Self::weights(&self.scales, &self.multiples);
        let mut uses = vec![0.0f32; self.cues.len()];
        for (question, table) in questions.iter().zip(&self.tables) {
            for (answer, cues) in question.answers.iter().zip(table.each()) {
                cues.iter().for_each(|at| uses[*at as usize] += answer.share * question.weight);
            }
        }
        let worth = |at: &usize| weights[*at].abs() * libm::sqrtf(libm::sqrtf(uses[*at].max(0.5)));
        let mut kept: Vec<usize> = (0..self.cues.len()).collect();
        kept.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
        kept.truncate(self.task.most_cues);
        kept
    }

    /// The model of some of its cues, against the rivals that those find likeliest.
    fn with_cues(&self, questions: &[Question], kept: Vec<usize>) -> Self {
        let weights = kept.iter().map(|at| (self.cues[*at], self.scales[*at] * self.multiples[*at]));
        let mut model = Self::new(
            questions,
            &Rivals::of(questions, &weights.filter(|(_, it)| it.abs() > 0.01).collect()),
            kept.iter().map(|at| (self.cues[*at], self.scales[*at])).collect(),
            self.task,
        );
        model.multiples = kept.into_iter().chain([self.cues.len()]).map(|at| self.multiples[at]).collect();
        model
    }

    fn ranking(&self) -> Ranking {
        let weights = Self::weights(&self.scales, &self.multiples);
        let points = |weight: f32| libm::roundf(weight * POINTS_PER_UNIT) as i32;
        let weighed =
            self.cues.iter().zip(&weights).map(|(cue, weight)| (cue.kind(), -points(*weight), *cue));
        let mut cues: Vec<_> = (weighed.filter(|(_, points, _)| points.abs() >= LEAST_POINTS))
            .map(|(kind, points, cue)| (kind, points, self.task.book.text(cue)))
            .collect();
        cues.sort();
        let stored = |(kind, points, text): (Kind, i32, String)| WeighedCue {
            kind: kind.name().into(),
            text,
            points: -points,
        };
        Ranking { needs: points(weights[self.cues.len()]), cues: cues.into_iter().map(stored).collect() }
    }
}

/// Gives a question's loss, and replaces each row's score by the loss's slope along it.
fn turn_to_slopes(scores: &mut [f32], question: &Question, table: &Rows, form: Form) -> f32 {
    let share = |row: usize| question.answers.get(row).map_or(0.0, |answer| answer.share);
    let mut loss = -question.answers.iter().zip(&*scores).map(|(it, score)| it.share * score).sum::<f32>();
    if form == Form::Each {
        for (row, (score, (_, count))) in scores.iter_mut().zip(&table.rows).enumerate() {
            loss += count * (score.max(0.0) + libm::log1pf(libm::expf(-score.abs())));
            *score = count * logistic(*score) - share(row);
        }
        return loss;
    }
    // A list asks once for each of its items.
    let asked = question.answers.iter().map(|answer| answer.share).sum::<f32>().max(1.0);
    let best = scores.iter().copied().fold(0.0, f32::max);
    for (score, (_, count)) in scores.iter_mut().zip(&table.rows) {
        *score = count * libm::expf(*score - best);
    }
    let (right, wrong) = scores.split_at(question.answers.len());
    let without_value = wrong.iter().sum::<f32>() + libm::expf(-best).max(f32::MIN_POSITIVE);
    let all = right.iter().sum::<f32>() + without_value;
    let absence = if right.is_empty() { 0.0 } else { ABSENCE };
    for (row, odds) in scores.iter_mut().enumerate() {
        let in_absence = if row < question.answers.len() { 0.0 } else { absence * *odds / without_value };
        *odds = asked * *odds / all - share(row) + in_absence;
    }
    loss + asked * (best + libm::logf(all)) + absence * (best + libm::logf(without_value))
}
