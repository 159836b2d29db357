//! Finds the points for cues that make the examples' own places win: a conditional logit model with
//! few cues. Where a value stands in several places, the examples settle between them in rounds.

use std::collections::{BTreeMap, BTreeSet};

use fieldwright_core::contract::learnt::WeighedCue;
use rustc_hash::FxHashMap;

use crate::cue::{Book, Cue, POINTS_PER_UNIT, Scope, logistic};
use crate::minimise::minimise;

const STEPS: usize = 25;
/// Each example also stands for itself without its value, where no place may win. This is its weight then.
const ABSENCE: f32 = 0.15;
/// The threshold is nearly free, where a cue's weight is held near zero.
const EXPECTED_THRESHOLD: f32 = 6.0;
/// A cue that no right place has is kept only if so many examples have it.
const WITNESSES_AGAINST: usize = 2;
/// How far such a cue is trusted, and how many layouts must share one for it to be trusted fully.
const TRUST_AGAINST: f32 = 0.8;
const LAYOUTS_TO_TRUST: f32 = 3.0;
/// A cue with fewer points is not worth a line.
const LEAST_POINTS: i32 = 2;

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
    pub options: Vec<&'a [Cue]>,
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
    pub book: &'a Book,
}

pub(crate) struct Ranking {
    pub needs: i32,
    pub cues: Vec<WeighedCue>,
}

/// Leaves in each answer the share that the examples together give it.
pub(crate) fn fit(questions: &mut [Question], task: Task) -> Ranking {
    questions.iter_mut().for_each(|question| normalise(&mut question.answers));
    let mut model = Model::new(questions, admitted_cues(questions, task), task);
    let is_open = questions.iter().any(|it| it.answers.iter().any(|answer| answer.share < 1.0));
    for _ in 0..1 + usize::from(is_open) {
        model.train(questions);
        model.sharpen(questions);
    }
    if model.cues.len() > task.most_cues {
        model = model.pruned(questions);
        model.train(questions);
    }
    model.ranking()
}

pub(crate) fn normalise(answers: &mut [Answer]) {
    let mut sums = BTreeMap::<usize, f32>::new();
    answers.iter().for_each(|answer| *sums.entry(answer.item).or_default() += answer.share);
    answers.iter_mut().for_each(|answer| answer.share /= sums[&answer.item].max(f32::MIN_POSITIVE));
}

/// Who has shown a cue.
#[derive(Default)]
struct Witnesses {
    /// The last question that had it.
    last: Option<usize>,
    examples: usize,
    /// How many right values have it at one of their places, and in which layouts.
    support: f32,
    layouts: BTreeSet<usize>,
}

impl Witnesses {
    fn add(&mut self, questions: &[Question], at: usize) {
        self.examples +=
            usize::from(self.last.is_none_or(|last| questions[last].example != questions[at].example));
        self.last = Some(at);
    }
}

/// The cues that may earn points, each with the weight to expect of it. One that few right places share
/// is more likely a coincidence.
fn admitted_cues(questions: &[Question], task: Task) -> Vec<(Cue, f32)> {
    let (mut right, mut any) = (BTreeMap::<Cue, Witnesses>::new(), FxHashMap::<Cue, Witnesses>::default());
    let mut items = 0.0;
    for (at, question) in questions.iter().enumerate() {
        let mut of_items = BTreeSet::new();
        for answer in &question.answers {
            items += answer.share;
            for cue in question.options[answer.option] {
                let seen = right.entry(*cue).or_default();
                seen.add(questions, at);
                seen.support += f32::from(of_items.insert((answer.item, *cue)));
                seen.layouts.insert(question.layout);
            }
        }
        if task.learns_against {
            question
                .options
                .iter()
                .copied()
                .flatten()
                .for_each(|cue| any.entry(*cue).or_default().add(questions, at));
        }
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
    let trust = |seen: &Witnesses| match task.is_of_layout {
        true => libm::sqrtf((seen.support / items).min(1.0)),
        false => libm::sqrtf((seen.layouts.len() as f32 / LAYOUTS_TO_TRUST).min(1.0)),
    };
    let common = any.into_iter().filter(|(_, seen)| seen.examples >= WITNESSES_AGAINST);
    let mut cues: BTreeMap<Cue, f32> = common.map(|(cue, _)| (cue, TRUST_AGAINST)).collect();
    cues.extend(
        right.iter().filter(|(cue, seen)| !is_private(**cue, seen)).map(|(cue, seen)| (*cue, trust(seen))),
    );
    cues.into_iter().map(|(cue, trust)| (cue, trust * cue.kind().expected_weight(task.scope))).collect()
}

/// A question's options by the model's cues. Wrong options that these cannot tell apart are one row.
#[derive(Default)]
struct Rows {
    cues: Vec<u32>,
    /// Where each row's cues end, and how many options it stands for. The answers' rows come first.
    rows: Vec<(usize, f32)>,
}

impl Rows {
    fn of(question: &Question, indexes: &FxHashMap<Cue, u32>) -> Self {
        let (mut table, mut alike) = (Self::default(), FxHashMap::<Vec<u32>, usize>::default());
        let mut is_answer = vec![false; question.options.len()];
        for answer in &question.answers {
            is_answer[answer.option] = true;
            table.cues.extend(question.options[answer.option].iter().filter_map(|cue| indexes.get(cue)));
            table.rows.push((table.cues.len(), 1.0));
        }
        let mut known = Vec::new();
        for (option, _) in question.options.iter().zip(is_answer).filter(|(_, is_answer)| !is_answer) {
            known.clear();
            known.extend(option.iter().filter_map(|cue| indexes.get(cue)));
            if let Some(row) = alike.get(&known) {
                table.rows[*row].1 += 1.0;
            } else {
                alike.insert(known.clone(), table.rows.len());
                table.cues.extend_from_slice(&known);
                table.rows.push((table.cues.len(), 1.0));
            }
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
    fn new(questions: &[Question], scaled: Vec<(Cue, f32)>, task: Task<'a>) -> Self {
        let (cues, mut scales): (Vec<Cue>, Vec<f32>) = scaled.into_iter().unzip();
        let indexes = cues.iter().copied().zip(0..).collect();
        scales.push(EXPECTED_THRESHOLD);
        Self {
            task,
            scales,
            multiples: vec![0.0; cues.len() + 1],
            tables: questions.iter().map(|question| Rows::of(question, &indexes)).collect(),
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

    /// The model of the cues that matter most: by their weight, and by how many examples have them.
    fn pruned(self, questions: &[Question]) -> Self {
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
        let mut model = Self::new(
            questions,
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
        let stored = |(kind, points, text): (crate::cue::Kind, i32, String)| WeighedCue {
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
