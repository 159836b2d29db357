//! Sorts the examples into layouts, and tells how well a document fits one.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::cue::{Cue, Kind};
use crate::page::Page;

/// The mean likeness, from 0 to 1, that an example has to the others of its layout.
const LEAST_LIKENESS: f32 = 0.55;
/// The same without the marks that they all share, and how many examples each part then needs to be a layout.
const LEAST_LIKENESS_OF_REST: f32 = 0.4;
const SMALLEST_PART: usize = 3;
const MOST_MARKS: usize = 24;
/// A layout with fewer labels is also recognised by words that only one example has.
const FEWEST_MARKS: usize = 6;
/// The share of a layout's examples that must have a mark.
const LEAST_SHARE: f32 = 0.6;
/// What is left of the worth of a mark that is no label, and of one that only one example has.
const NO_LABEL: f32 = 0.7;
const SEEN_ONCE: f32 = 0.8;
/// The worth that a mark loses if all other layouts have it too.
const COMMONPLACE: f32 = 0.8;

/// A document's marks, each with whether it is a label somewhere.
pub(crate) struct Marks(BTreeMap<String, bool>);

impl Marks {
    pub fn of(page: &Page) -> Self {
        let mut marks = BTreeMap::new();
        page.marks()
            .into_iter()
            .for_each(|mark| *marks.entry(mark.text.into_owned()).or_default() |= mark.is_label);
        Self(marks)
    }

    pub fn fit(&self, marks: &[String]) -> f32 {
        fit(marks, |mark| self.0.contains_key(mark))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// What each mark adds to a vector of length 1.
    fn unit(&self) -> f32 {
        1.0 / libm::sqrtf(self.0.len().max(1) as f32)
    }
}

/// The share of a layout's marks that a document has.
pub(crate) fn fit(marks: &[String], has: impl Fn(&str) -> bool) -> f32 {
    marks.iter().filter(|mark| has(mark)).count() as f32 / marks.len().max(1) as f32
}

/// The examples of each layout, the largest first.
pub(crate) fn sort(examples: &[Marks]) -> Vec<Vec<usize>> {
    // One sender's forms share a letterhead, and one site's pages a menu. What is left tells them apart.
    let split = |members: Vec<usize>| {
        let is_common = |mark: &str| members.iter().all(|at| examples[*at].0.contains_key(mark));
        let rest = |at: &usize| {
            let own = examples[*at].0.iter().filter(|(mark, is_label)| **is_label && !is_common(mark));
            Marks(own.map(|(mark, is_label)| (mark.clone(), *is_label)).collect())
        };
        let parts = cluster(&members.iter().map(rest).collect::<Vec<_>>(), LEAST_LIKENESS_OF_REST);
        match parts.iter().all(|part| part.len() >= SMALLEST_PART) {
            true => parts.iter().map(|part| part.iter().map(|at| members[*at]).collect()).collect(),
            false => vec![members],
        }
    };
    let mut layouts: Vec<Vec<usize>> =
        cluster(examples, LEAST_LIKENESS).into_iter().flat_map(split).collect();
    layouts.sort_by_key(|members| std::cmp::Reverse(members.len()));
    layouts
}

/// Each example joins the group that it is most like, or opens one.
fn cluster(examples: &[Marks], least_likeness: f32) -> Vec<Vec<usize>> {
    let mut layouts: Vec<Vec<usize>> = Vec::new();
    // For each mark, what it weighs in each layout that has it.
    let mut weights = FxHashMap::<&str, BTreeMap<usize, f32>>::default();
    for (at, example) in examples.iter().enumerate() {
        let mut shared = vec![0.0; layouts.len()];
        for (layout, weight) in example.names().filter_map(|mark| weights.get(mark)).flatten() {
            shared[*layout] += weight;
        }
        let likeness =
            shared.iter().zip(&layouts).map(|(sum, members)| sum * example.unit() / members.len() as f32);
        let best = likeness.enumerate().max_by(|one, other| one.1.total_cmp(&other.1));
        let layout = best.filter(|(_, it)| *it >= least_likeness).map_or(layouts.len(), |(at, _)| at);
        layouts.resize(layouts.len().max(layout + 1), Vec::new());
        layouts[layout].push(at);
        for mark in example.names() {
            *weights.entry(mark).or_default().entry(layout).or_default() += example.unit();
        }
    }
    layouts
}

/// Chooses the marks by which a layout is recognised.
pub(crate) struct Recogniser<'a> {
    examples: &'a [Marks],
    /// How many examples have each mark.
    counts: FxHashMap<&'a str, usize>,
}

impl<'a> Recogniser<'a> {
    pub fn new(examples: &'a [Marks]) -> Self {
        let mut counts = FxHashMap::default();
        examples.iter().flat_map(Marks::names).for_each(|mark| *counts.entry(mark).or_default() += 1);
        Self { examples, counts }
    }

    /// Those that most of `members` have and few others, labels first. `private` words of a single example are left out.
    pub fn marks(&self, members: &[usize], private: &BTreeSet<String>) -> Vec<String> {
        let (mut counts, mut labels) = (BTreeMap::<&str, usize>::new(), FxHashSet::default());
        for (mark, is_label) in members.iter().flat_map(|at| &self.examples[*at].0) {
            *counts.entry(mark).or_default() += 1;
            labels.extend(is_label.then_some(mark.as_str()));
        }
        let others = (self.examples.len() - members.len()).max(1) as f32;
        let rated = counts.into_iter().filter_map(|(mark, count)| {
            let (share, elsewhere) = (count as f32 / members.len() as f32, self.counts[mark] - count);
            // A word that only one example has may be somebody's name.
            let is_of_form = labels.contains(mark) || self.counts[mark] > 1;
            let doubts = [(NO_LABEL, !labels.contains(mark)), (SEEN_ONCE, self.counts[mark] == 1)];
            let worth = share * share * (1.0 - COMMONPLACE * elsewhere as f32 / others);
            let worth =
                doubts.iter().filter(|(_, holds)| *holds).fold(worth, |worth, (factor, _)| worth * factor);
            // Marks of equal worth are taken from all over the alphabet.
            let lot = Cue::new(Kind::Says, &[mark]);
            (share >= LEAST_SHARE && (count > 1 || !private.contains(mark)))
                .then_some((is_of_form, worth, lot, mark))
        });
        let mut rated: Vec<_> = rated.collect();
        rated.sort_by(|one, other| {
            other.0.cmp(&one.0).then(other.1.total_cmp(&one.1)).then(one.2.cmp(&other.2))
        });
        let of_form = rated.iter().filter(|(is_of_form, ..)| *is_of_form).count();
        rated.truncate(of_form.clamp(FEWEST_MARKS, MOST_MARKS));
        let marks: BTreeSet<&str> = rated.into_iter().map(|(.., mark)| mark).collect();
        marks.into_iter().map(str::to_owned).collect()
    }
}
