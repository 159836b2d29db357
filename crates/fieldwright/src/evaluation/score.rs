//! Counts of answers: by field, by their confidence, and by their document's.

use crate::truth::matching::{is_blank, items_matched, matches};
use crate::{Json, Value};

/// The lowest confidence of each band of answers.
const BANDS: [u8; 6] = [0, 80, 85, 90, 95, 98];
/// The confidences from which a document might pass unseen.
const THRESHOLDS: [u8; 7] = [0, 50, 70, 80, 90, 95, 98];

/// Precision and recall. A field of one document weighs 1; a loosely matched list's items share that.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    labelled: u32,
    answered: u32,
    found: f64,
    right: f64,
    /// The sum of the answers' confidence, in hundredths.
    claimed: u64,
}

impl Score {
    /// The share of the answers that are right; none if there is no answer.
    pub fn precision(self) -> Option<f64> {
        (self.answered > 0).then(|| self.right / f64::from(self.answered))
    }

    /// The share of the labelled values that were found; none if there is no label.
    pub fn recall(self) -> Option<f64> {
        (self.labelled > 0).then(|| self.found / f64::from(self.labelled))
    }

    /// How many values were given.
    pub fn answered(self) -> u32 {
        self.answered
    }

    /// How many values are labelled.
    pub fn labelled(self) -> u32 {
        self.labelled
    }

    /// The score of one field of one document, and whether it is wholly right.
    pub(crate) fn of(label: &Json, value: Option<&Value>, confidence: u8, is_loose: bool) -> (Self, bool) {
        let (labelled, answered) = (!is_blank(label), value.is_some_and(|value| !is_blank(&value.to_json())));
        let (found, right, is_right) = match (label, value) {
            (Json::Array(labels), Some(Value::List(items))) if is_loose && labelled && answered => {
                let matched = items_matched(labels, items);
                let of = |all: usize| matched as f64 / all as f64;
                (of(labels.len()), of(items.len()), matched == labels.len().max(items.len()))
            }
            _ => {
                let is_right = matches(label, value, is_loose);
                (f64::from(is_right && labelled), f64::from(is_right && answered), is_right)
            }
        };
        let claimed = u64::from(answered) * u64::from(confidence);
        (Self { labelled: labelled.into(), answered: answered.into(), found, right, claimed }, is_right)
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.labelled += other.labelled;
        self.answered += other.answered;
        self.found += other.found;
        self.right += other.right;
        self.claimed += other.claimed;
    }

    /// The mean confidence of the answers.
    pub(super) fn claimed(self) -> Option<f64> {
        (self.answered > 0).then(|| self.claimed as f64 / 100.0 / f64::from(self.answered))
    }
}

/// Answers by confidence band.
#[derive(Clone, Debug, Default)]
pub(super) struct Calibration([Score; BANDS.len()]);

impl Calibration {
    /// Takes the score of one field of one document.
    pub(super) fn add(&mut self, answer: Score) {
        self.0[BANDS.partition_point(|lowest| u64::from(*lowest) <= answer.claimed) - 1].add(answer);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(band, more)| band.add(more));
    }

    /// The lowest and the highest confidence of each band that has answers, with their score.
    pub(super) fn bands(&self) -> impl Iterator<Item = (u8, u8, Score)> {
        let highest = BANDS[1..].iter().map(|next| next - 1).chain([100]);
        let bands = BANDS.into_iter().zip(highest).zip(self.0);
        bands.map(|((lowest, highest), score)| (lowest, highest, score)).filter(|band| band.2.answered > 0)
    }
}

/// The successes that reach a threshold.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Passed {
    pub(super) documents: u64,
    /// Those of them that hold a wrong value.
    pub(super) wrong: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Thresholds([Passed; THRESHOLDS.len()]);

impl Thresholds {
    pub(super) fn add(&mut self, confidence: u8, is_wrong: bool) {
        for passed in &mut self.0[..THRESHOLDS.partition_point(|least| *least <= confidence)] {
            passed.documents += 1;
            passed.wrong += u64::from(is_wrong);
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (passed, more) in self.0.iter_mut().zip(other.0) {
            passed.documents += more.documents;
            passed.wrong += more.wrong;
        }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = (u8, Passed)> {
        THRESHOLDS.into_iter().zip(self.0)
    }
}
