//! Which phrases tell the examples of one value of a choice from the others.

use std::collections::{BTreeMap, BTreeSet};

use fieldwright_core::FieldType;
use fieldwright_core::words::fold;
use rustc_hash::FxHashMap;

use super::Subject;
use crate::cue::{Cue, Kind};
use crate::page::{IN_FIRST, IN_SHORT_LINE, Phrase, Phrases};
use crate::placing::Case;

const MOST_SIGNALS: usize = 16;
/// What an example still counts for once a signal covers it. One signal may be chance, so each gets several.
const COVERED: f32 = 0.4;
/// How much one example of another value counts against a signal.
const CONTRARY: f32 = 1.5;
/// A signal that gains less, as a share of one example, is not kept.
const LEAST_GAIN: f32 = 0.15;
/// A title or a label is a short line, and a title stands near the top.
const TITLE_TERMS: usize = 8;
const TOP_LINES: usize = 25;
/// A phrase opens its cell if no more stands before it than a term and the cell's edge.
const OPENING_TERMS: usize = 2;
/// A word of fewer letters is more often grammar than a signal.
const SHORTEST_WORD: usize = 4;
/// So many layouts of one value seldom share a word by chance. Two do, unless many others lack it.
const LAYOUTS_IN_ACCORD: usize = 3;
const MANY_LAYOUTS: usize = 9;
/// Some of so few examples of a value share many a word by chance: a name, a colour.
const FEW_EXAMPLES: usize = 8;

pub(super) struct Sample<'a> {
    pub case: &'a Case<'a>,
    /// None if the document has no value.
    pub value: Option<String>,
    pub weight: f32,
    pub phrases: &'a Phrases,
}

/// The phrases that signal each value, the best first.
pub(super) fn signals<'a>(subject: Subject, samples: &'a [Sample]) -> Vec<(&'a str, Vec<Cue>)> {
    let values: BTreeSet<&str> = samples.iter().filter_map(|sample| sample.value.as_deref()).collect();
    let contrasts: Vec<_> = values.iter().map(|value| Contrast::of(subject, value, samples)).collect();
    let rated: Vec<Vec<Rated>> = contrasts.iter().map(Contrast::rated).collect();
    // "Basis: Permanent" in two examples shows where a third says "Basis: Freelance".
    let repeated = contrasts.iter().zip(&rated).filter(|(contrast, _)| contrast.own.len() > 1);
    let best = repeated.filter_map(|(it, rated)| Some((it, *it.cover(rated.iter().collect()).first()?)));
    let slots: Vec<Cue> = best.flat_map(|(contrast, cue)| contrast.slots_of(cue)).collect();
    let chosen = contrasts.iter().zip(&rated).map(|(it, rated)| it.cover(it.undoubted(rated, &slots)));
    values.into_iter().zip(chosen).collect()
}

/// A phrase's words, and the mark that says where they stand.
fn parts(spelled: &str) -> (&str, &str) {
    spelled.split_at(spelled.find(" <").unwrap_or(spelled.len()))
}

/// What a phrase may be filled into: its element, or the first of its two words.
fn slot(spelled: &str) -> Option<&str> {
    let (text, setting) = parts(spelled);
    let element = setting.trim_start().strip_prefix(IN_FIRST).map(|it| it.trim_matches([' ', '.', '>']));
    element.or(text.split_once(' ').map(|(label, _)| label))
}

fn layouts<'a>(samples: impl Iterator<Item = &'a Sample<'a>>) -> BTreeSet<usize> {
    samples.map(|sample| sample.case.layout).collect()
}

struct Rated {
    cue: Cue,
    /// Which of the value's own examples have it.
    holders: Vec<usize>,
    worth: f32,
}

/// The examples of one value against all others.
struct Contrast<'a> {
    subject: Subject<'a>,
    own: Vec<&'a Sample<'a>>,
    others: Vec<&'a Sample<'a>>,
    own_layouts: BTreeSet<usize>,
    other_layouts: BTreeSet<usize>,
    has_many_layouts: bool,
    /// Whether each value has one layout to itself, so that whatever marks the layout marks the value.
    is_by_layout: bool,
    /// The value as an enum's document might print it.
    printed: String,
}

impl<'a> Contrast<'a> {
    fn of(subject: Subject<'a>, value: &str, samples: &'a [Sample<'a>]) -> Self {
        let (own, others): (Vec<_>, Vec<_>) =
            samples.iter().partition(|it| it.value.as_deref() == Some(value));
        let pairs: BTreeSet<_> = samples.iter().map(|it| (&it.value, it.case.layout)).collect();
        let values: BTreeSet<_> = pairs.iter().map(|(value, _)| value).collect();
        let layout_count = layouts(samples.iter()).len();
        Self {
            subject,
            own_layouts: layouts(own.iter().copied()),
            other_layouts: layouts(others.iter().copied()),
            has_many_layouts: layout_count >= MANY_LAYOUTS,
            is_by_layout: values.len() > 1 && [values.len(), layout_count] == [pairs.len(); 2],
            printed: if subject.field.kind == FieldType::Enum { fold(value) } else { String::new() },
            own,
            others,
        }
    }

    fn weight_of(&self, holders: &[usize]) -> f32 {
        holders.iter().map(|at| self.own[*at].weight).sum()
    }

    /// What a phrase is filled into: by its own words, and by its place in the first example that has it.
    fn slots_of(&self, cue: Cue) -> impl Iterator<Item = Cue> {
        let by_place = self.own.iter().find_map(|it| it.case.study.page.slot_of(*it.phrases.get(&cue)?));
        let by_words = slot(&self.subject.book.text(cue)).map(|it| Cue::new(Kind::Says, &[it]));
        by_words.into_iter().chain(by_place.map(|(slot, _)| slot))
    }

    fn is_name(&self, cue: Cue) -> bool {
        let printed = &*self.printed;
        cue == Cue::new(Kind::Says, &[printed]) || cue == Cue::new(Kind::Says, &[printed, IN_SHORT_LINE])
    }

    fn names_field(&self, word: &str) -> bool {
        word.len() >= SHORTEST_WORD && (self.subject.names_field)(word)
    }

    /// Whether two words say so outright: "Sealed: wax" for a field `sealed`, "Firing failed" for a value `fail`.
    fn is_answer(&self, cue: Cue, spelled: &str) -> bool {
        let Some((first, second)) = parts(spelled).0.split_once(' ') else { return false };
        // In the middle of a sentence a value is only talked about: "You get stop and watch mails".
        let opens_cell = |sample: &&Sample| {
            let before = |place: &Phrase| sample.case.study.page.wording_around(*place)[0].len();
            sample.phrases.get(&cue).is_none_or(|place| before(place) <= OPENING_TERMS)
        };
        let names_value = |word: &str| {
            let is_elsewhere = |it: &&Sample| it.phrases.contains_key(&Cue::new(Kind::Says, &[word]));
            self.printed.len() >= SHORTEST_WORD
                && word.starts_with(&self.printed)
                && !self.others.iter().any(is_elsewhere)
        };
        slot(spelled).is_some_and(|it| self.names_field(it))
            || (names_value(first) || names_value(second)) && self.own.iter().all(opens_cell)
    }

    /// Each phrase that could be a signal.
    fn rated(&self) -> Vec<Rated> {
        let mut sizes = BTreeMap::<Option<&str>, f32>::new();
        self.others.iter().for_each(|it| *sizes.entry(it.value.as_deref()).or_default() += it.weight);
        let size: f32 = self.own.iter().map(|it| it.weight).sum();
        // Who holds each phrase, and what the examples of other values that hold it weigh.
        let mut holders = FxHashMap::<Cue, (Vec<usize>, f32)>::default();
        for (at, sample) in self.own.iter().enumerate() {
            sample.phrases.keys().for_each(|cue| holders.entry(*cue).or_default().0.push(at));
        }
        for other in &self.others {
            // A rare value's examples count for as much as a common one's.
            let weight = other.weight * (size / sizes[&other.value.as_deref()]).max(1.0);
            for cue in other.phrases.keys() {
                holders.entry(*cue).and_modify(|(_, against)| *against += weight);
            }
        }
        let rate = |(cue, (holders, against)): (Cue, (Vec<usize>, f32))| {
            let purity = 1.0 - CONTRARY * against / self.weight_of(&holders);
            let samples: Vec<&Sample> = holders.iter().map(|at| self.own[*at]).collect();
            let spelled = (purity > 0.0).then(|| self.subject.book.text(cue))?;
            let is_told = self.is_name(cue) || self.is_shown(cue, &spelled, &samples, against > 0.0);
            let worth = is_told.then(|| self.salience(cue, &spelled, &samples) * purity)?;
            (worth > 0.0).then_some(Rated { cue, holders, worth })
        };
        let mut rated: Vec<Rated> = holders.into_iter().filter_map(rate).collect();
        rated.sort_unstable_by_key(|it| it.cue);
        rated
    }

    fn has_few_examples(&self) -> bool {
        !self.has_many_layouts && self.own.len() <= FEW_EXAMPLES
    }

    /// Whether the examples show that a phrase goes with the value, and not with their layout or by chance.
    fn is_shown(&self, cue: Cue, spelled: &str, holders: &[&Sample], has_exception: bool) -> bool {
        let held_in = layouts(holders.iter().copied());
        let is_in_element = spelled.contains(IN_FIRST);
        if is_in_element && has_exception {
            return false;
        }
        if !self.has_many_layouts && self.is_answer(cue, spelled) {
            return true;
        }
        let is_shared = holders.len() > 1 || self.own.len() == 1;
        let is_patchy =
            self.own.iter().filter(|it| held_in.contains(&it.case.layout)).count() > holders.len();
        // A layout whose examples all have one value does not show which of its words stay when that changes.
        let is_contrasted = !held_in.is_disjoint(&self.other_layouts);
        let is_title = || holders.iter().all(|it| it.case.study.page.is_in_title(it.phrases[&cue]));
        let is_of_kind = match held_in.len() {
            _ if is_in_element || self.others.is_empty() => false,
            _ if self.is_by_layout => true,
            1 => self.has_many_layouts && self.own_layouts.len() == 1,
            LAYOUTS_IN_ACCORD.. => true,
            _ => self.has_many_layouts || is_title(),
        };
        is_shared && !(is_patchy && self.has_few_examples()) && (is_contrasted || is_of_kind)
    }

    /// How much a phrase looks like a signal by its words and its place.
    fn salience(&self, cue: Cue, spelled: &str, holders: &[&Sample]) -> f32 {
        let (text, setting) = parts(spelled);
        let words = || text.split(' ').map(|word| word.trim_matches('*'));
        let is_of_value = |sample: &&Sample| {
            let private = &sample.case.study.private_words;
            words().any(|word| {
                private.contains(word) || text.contains('*') && private.iter().any(|it| it.contains(word))
            })
        };
        // "Mood: calm" against "Mood: fierce": a word of the form, and one that is filled in.
        let is_of_form = |word: &str| {
            self.own
                .iter()
                .chain(&self.others)
                .all(|it| it.phrases.contains_key(&Cue::new(Kind::Says, &[word])))
        };
        let is_filled_in =
            text.split_once(' ').is_some_and(|(first, _)| first.len() >= SHORTEST_WORD && is_of_form(first));
        // "Status: On hold" twice says more than the "The" of two titles.
        let mut fillings = holders.iter().map(|it| it.case.study.page.slot_of(it.phrases[&cue]));
        let first = fillings.next().flatten().filter(|_| holders.len() > 1 && self.has_few_examples());
        let is_all_of_slot = first.is_some() && fillings.all(|it| it == first);
        let factors = [
            (self.is_name(cue), 2.0),
            (is_all_of_slot, 1.5),
            (self.has_few_examples() && self.is_answer(cue, spelled), 2.0),
            (text.contains(' '), if is_filled_in { 1.1 } else { 0.9 }),
            (words().any(|word| self.names_field(word)), 1.5),
            (setting.contains(IN_FIRST), 1.05),
            // "Weight 7.9 kg" is the label of some other value, which a document may have or lack.
            (
                self.has_few_examples()
                    && holders.iter().all(|it| it.case.study.page.precedes_number(it.phrases[&cue])),
                0.8,
            ),
            (holders.iter().all(is_of_value), 0.5),
            (holders.len() <= 2 && holders.iter().any(is_of_value), 0.0),
            // "Visit 3" in one example is a count, and no grade.
            (holders.len() == 1 && words().any(|word| word.starts_with(char::is_numeric)), 0.0),
            (text.len() < SHORTEST_WORD, 0.7),
            (!setting.is_empty(), 0.98),
            (text.contains('*'), 0.95),
        ];
        let of_place = |sample: &&Sample| {
            let phrase = sample.phrases[&cue];
            let is_short = sample.case.study.page.terms_in_line(phrase) <= TITLE_TERMS;
            (if is_short { 1.0 } else { 0.6 }) * (if phrase.line < TOP_LINES { 1.0 } else { 0.6 })
        };
        let of_places = holders.iter().map(of_place).sum::<f32>() / holders.len() as f32;
        factors.iter().filter(|(holds, _)| *holds).fold(of_places, |all, (_, factor)| all * factor)
    }

    /// One example that differs from the others in several lines does not show which of them is the signal,
    /// unless just one is an answer, or fills one of the `slots` that other values' signals fill.
    fn undoubted<'r>(&self, rated: &'r [Rated], slots: &[Cue]) -> Vec<&'r Rated> {
        let [only] = self.own[..] else { return rated.iter().collect() };
        let line = |it: &Rated| (only.phrases[&it.cue].is_of_subject, only.phrases[&it.cue].line);
        let is_named = |it: &&Rated| {
            let spelled = self.subject.book.text(it.cue);
            self.names_field(&spelled) || self.is_answer(it.cue, &spelled)
        };
        let is_expected = |it: &&Rated| is_named(it) || self.slots_of(it.cue).any(|own| slots.contains(&own));
        let expected = Vec::from_iter(rated.iter().filter(is_expected));
        let eligible = if expected.is_empty() { rated.iter().collect() } else { expected };
        let is_one_line = eligible.iter().all(|it| line(it) == line(eligible[0]));
        let is_eligible = |it: &Rated| is_one_line && eligible.iter().any(|own| own.cue == it.cue);
        rated.iter().filter(|it| is_eligible(it) || self.is_name(it.cue)).collect()
    }

    /// Each example that has a phrase, with its line there.
    fn lines_of<'r>(&'r self, phrase: &'r Rated) -> impl Iterator<Item = (usize, usize)> + 'r {
        phrase.holders.iter().map(|at| (*at, self.own[*at].phrases[&phrase.cue].line))
    }

    /// The phrases that cover the value's examples, the best first.
    fn cover(&self, mut eligible: Vec<&Rated>) -> Vec<Cue> {
        let mut open: Vec<f32> = self.own.iter().map(|sample| sample.weight).collect();
        let least_gain = LEAST_GAIN * open.iter().copied().fold(0.0, f32::max);
        let mut chosen = Vec::new();
        while chosen.len() < MOST_SIGNALS {
            let gain = |it: &&Rated| it.worth * it.holders.iter().map(|at| open[*at]).sum::<f32>();
            let best = eligible.iter().map(gain).enumerate().max_by(|one, other| one.1.total_cmp(&other.1));
            let Some((at, _)) = best.filter(|(_, gain)| *gain >= least_gain) else { break };
            let best = eligible.swap_remove(at);
            best.holders.iter().for_each(|at| open[*at] *= COVERED);
            // Other words of the same lines are the same witness.
            let taken = Vec::from_iter(self.lines_of(best));
            eligible.retain(|it| !self.lines_of(it).all(|line| taken.contains(&line)));
            chosen.push(best.cue);
        }
        chosen
    }
}
