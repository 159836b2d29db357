//! Sorts the examples into layouts, and tells how well a document fits one.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;

use fieldwright_core::{Document, FieldId, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cue::{Cue, Kind};
use crate::page::Page;
use crate::proposing::KNOWN_FIT;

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
/// The same if enough marks have it. What only two examples of three have is often filled in.
const STEADY_SHARE: f32 = 0.7;
/// What is left of the worth of a mark that is no label, and of one that only one example has.
const NO_LABEL: f32 = 0.7;
const SEEN_ONCE: f32 = 0.8;
/// The same for a mark that stands far from the values, where a document's own words are.
const OUTSIDE_FRAME: f32 = 0.5;
/// The worth that a mark loses if all other layouts have it too.
const COMMONPLACE: f32 = 0.8;

/// An example's marks.
pub(crate) struct Marks(BTreeMap<String, Standing>);

#[derive(Clone, Copy, Default)]
struct Standing {
    is_label: bool,
    /// Whether it stands near a labelled value.
    is_in_frame: bool,
}

impl Marks {
    pub fn of(page: &Page, as_read: &Document, frame: &[Span]) -> Self {
        let mut marks = BTreeMap::<_, Standing>::new();
        for mark in page.marks(as_read) {
            let standing = marks.entry(mark.text.into_owned()).or_default();
            standing.is_label |= mark.is_label;
            standing.is_in_frame |= frame.iter().any(|it| (it.start..it.end).contains(&mark.at));
        }
        Self(marks)
    }

    pub fn fit(&self, marks: &[String]) -> f32 {
        fit(marks, |mark| self.0.contains_key(mark))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

/// The share of a layout's marks that a document has.
pub(crate) fn fit(marks: &[String], has: impl Fn(&str) -> bool) -> f32 {
    marks.iter().filter(|mark| has(mark)).count() as f32 / marks.len().max(1) as f32
}

/// The examples of each layout, the largest first. `settings` has, by example, each field with the cues of its place.
pub(crate) fn sort(recogniser: &Recogniser, settings: &[BTreeSet<(FieldId, Cue)>]) -> Vec<Vec<usize>> {
    let examples = recogniser.examples;
    // One sender's forms share a letterhead, and one site's pages a menu. What is left tells them apart.
    let split = |members: Vec<usize>| {
        let is_common = |mark: &str| members.iter().all(|at| examples[*at].0.contains_key(mark));
        let rest = |at: &usize| {
            let own = examples[*at].0.iter().filter(|(mark, standing)| standing.is_label && !is_common(mark));
            own.map(|(mark, _)| mark).collect()
        };
        let parts = cluster(members.iter().map(rest), LEAST_LIKENESS_OF_REST);
        match parts.iter().all(|part| part.len() >= SMALLEST_PART) {
            true => parts.iter().map(|part| part.iter().map(|at| members[*at]).collect()).collect(),
            false => vec![members],
        }
    };
    let by_marks = cluster(examples.iter().map(|it| it.names().collect()), LEAST_LIKENESS);
    let (small, mut layouts): (Vec<Vec<usize>>, _) =
        by_marks.into_iter().flat_map(split).partition(|members| members.len() < SMALLEST_PART);
    // Letters on one form have few words in common, but their values stand in like places.
    for form in cluster(small.iter().map(|members| settings[members[0]].iter().collect()), LEAST_LIKENESS) {
        let parts = form.iter().map(|at| small[*at].clone());
        let members = Vec::from_iter(BTreeSet::from_iter(parts.clone().flatten()));
        match form.len() > 1 && recogniser.tells_apart(&members) {
            true => layouts.push(members),
            false => layouts.extend(parts),
        }
    }
    layouts.sort_by_key(|members| (std::cmp::Reverse(members.len()), members[0]));
    layouts
}

/// Each example joins the group whose traits are most like its own, or opens one.
fn cluster<T: Hash + Eq>(examples: impl Iterator<Item = Vec<T>>, least_likeness: f32) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    // For each trait, what it weighs in each group that has it.
    let mut weights = FxHashMap::<T, BTreeMap<usize, f32>>::default();
    for (at, traits) in examples.enumerate() {
        // What each trait adds to a vector of length 1.
        let unit = 1.0 / libm::sqrtf(traits.len().max(1) as f32);
        let mut shared = vec![0.0; groups.len()];
        for (group, weight) in traits.iter().filter_map(|it| weights.get(it)).flatten() {
            shared[*group] += weight;
        }
        let likeness = shared.iter().zip(&groups).map(|(sum, members)| sum * unit / members.len() as f32);
        let best = likeness.enumerate().max_by(|one, other| one.1.total_cmp(&other.1));
        let group = best.filter(|(_, it)| *it >= least_likeness).map_or(groups.len(), |(at, _)| at);
        groups.resize(groups.len().max(group + 1), Vec::new());
        groups[group].push(at);
        for own in traits {
            *weights.entry(own).or_default().entry(group).or_default() += unit;
        }
    }
    groups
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

    /// Whether some examples share enough marks that few others have. Unrelated agreements have only those of any.
    fn tells_apart(&self, members: &[usize]) -> bool {
        let marks = self.marks(members, &BTreeSet::new());
        let fitting = self.examples.iter().filter(|example| example.fit(&marks) >= KNOWN_FIT);
        marks.len() >= FEWEST_MARKS && fitting.count() <= 2 * members.len()
    }

    /// Those that most of `members` have and few others, labels first. `private` words of a single example are left out.
    pub fn marks(&self, members: &[usize], private: &BTreeSet<String>) -> Vec<String> {
        let (mut counts, mut labels) = (BTreeMap::<&str, usize>::new(), FxHashSet::default());
        let mut framed = FxHashMap::<&str, usize>::default();
        for (mark, standing) in members.iter().flat_map(|at| &self.examples[*at].0) {
            *counts.entry(mark).or_default() += 1;
            *framed.entry(mark).or_default() += usize::from(standing.is_in_frame);
            labels.extend(standing.is_label.then_some(mark.as_str()));
        }
        let others = (self.examples.len() - members.len()).max(1) as f32;
        let rated = counts.into_iter().filter_map(|(mark, count)| {
            let (share, elsewhere) = (count as f32 / members.len() as f32, self.counts[mark] - count);
            // A word that only one example has may be somebody's name.
            let is_of_form = labels.contains(mark) || self.counts[mark] > 1;
            let doubts = [
                (OUTSIDE_FRAME, 2 * framed[mark] < count),
                (NO_LABEL, !labels.contains(mark)),
                (SEEN_ONCE, self.counts[mark] == 1),
            ];
            let worth = share * share * (1.0 - COMMONPLACE * elsewhere as f32 / others);
            let worth =
                doubts.iter().filter(|(_, holds)| *holds).fold(worth, |worth, (factor, _)| worth * factor);
            // Marks of equal worth are taken from all over the alphabet.
            let lot = Cue::new(Kind::Says, &[mark]);
            (share >= LEAST_SHARE && (count > 1 || !private.contains(mark))).then_some((
                is_of_form,
                worth,
                lot,
                mark,
                share >= STEADY_SHARE,
            ))
        });
        let mut rated: Vec<_> = rated.collect();
        if rated.iter().filter(|(is_of_form, .., is_steady)| *is_of_form && *is_steady).count()
            >= FEWEST_MARKS
        {
            rated.retain(|(.., is_steady)| *is_steady);
        }
        rated.sort_by(|one, other| {
            other.0.cmp(&one.0).then(other.1.total_cmp(&one.1)).then(one.2.cmp(&other.2))
        });
        let of_form = rated.iter().filter(|(is_of_form, ..)| *is_of_form).count();
        rated.truncate(of_form.clamp(FEWEST_MARKS, MOST_MARKS));
        let marks: BTreeSet<&str> = rated.into_iter().map(|(.., mark, _)| mark).collect();
        marks.into_iter().map(str::to_owned).collect()
    }
}
