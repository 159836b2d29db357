//! A choice that documents do not print, by the words that signal each of its values.

use std::collections::{BTreeMap, BTreeSet};

use fieldwright_core::contract::learnt::{Lesson, WeighedCue};
use fieldwright_core::words::fold;
use fieldwright_core::{Candidate, Evidence, Field, FieldType, Source};
use rustc_hash::FxHashMap;

use super::signal::Signal;
use super::{Compiled, Finding, Level, Subject, single};
use crate::cue::{Cue, Kind, Profile, chances};
use crate::label::essence;
use crate::page::{IN_SHORT_LINE, Page, Phrase, Phrases};
use crate::placing::Case;
use crate::ranker::{self, Answer, Question, Task};

const MOST_SIGNALS: usize = 16;
/// What an example still counts for once a signal covers it.
const COVERED: f32 = 0.05;
/// How much one example of another value counts against a signal.
const CONTRARY: f32 = 1.5;
/// A signal that gains less, as a share of one example, is not kept.
const LEAST_GAIN: f32 = 0.25;
/// A title or a label is a short line, and a title stands near the top.
const TITLE_TERMS: usize = 8;
const TOP_LINES: usize = 25;
/// A word of fewer letters is more often grammar than a signal.
const SHORTEST_WORD: usize = 4;
const CAUTION: f32 = 0.03;
/// The chance of the value that nothing signals.
const OTHERWISE: f32 = 0.95;

struct Sample<'a> {
    case: &'a Case<'a>,
    /// None if the document has no value.
    value: Option<String>,
    weight: f32,
    phrases: &'a Phrases,
}

pub(super) fn teach(subject: Subject, cases: &[&Case]) -> Option<Lesson> {
    let samples: Vec<Sample> = (cases.iter().zip(single::weights(cases, false)))
        .map(|(case, weight)| Sample {
            case,
            value: case.label.values().first().map(ToString::to_string),
            weight,
            phrases: case.study.page.phrases(),
        })
        .collect();
    let values: BTreeSet<&str> = samples.iter().filter_map(|sample| sample.value.as_deref()).collect();
    // With one value in all examples, nothing tells a signal from any other word.
    if samples.iter().all(|sample| sample.value == samples[0].value) {
        return None;
    }
    let mut signals: Vec<(&str, Vec<Cue>)> =
        values.iter().map(|it| (*it, choose(subject, it, &samples))).collect();
    let is_one_layout = cases.iter().all(|case| case.layout == cases[0].layout);
    // In one layout, a value that alone has no phrase in all its examples is the one that nothing signals.
    let is_patchy = |(value, cues): &&mut (&str, Vec<Cue>)| {
        let mut own = samples.iter().filter(|sample| sample.value.as_deref() == Some(*value));
        own.any(|sample| cues.first().is_none_or(|cue| !sample.phrases.contains_key(cue)))
    };
    if let [(_, cues)] = &mut signals.iter_mut().filter(is_patchy).collect::<Vec<_>>()[..]
        && values.len() > 1
        && is_one_layout
    {
        cues.clear();
    }
    let (signals, unsignalled): (Vec<_>, Vec<_>) =
        signals.into_iter().partition(|(_, cues)| !cues.is_empty());

    // The ranker's options are the values, so a signal's cue is made to name its value too.
    let named =
        |at: usize, cue: Cue| subject.book.note(Kind::Says, &[&*at.to_string(), &subject.book.text(cue)]);
    let options_of = |sample: &Sample| -> Vec<Vec<Cue>> {
        let of_value = |(at, (_, cues)): (usize, &(&str, Vec<Cue>))| {
            cues.iter().filter(|cue| sample.phrases.contains_key(cue)).map(|cue| named(at, *cue)).collect()
        };
        signals.iter().enumerate().map(of_value).collect()
    };
    let options: Vec<_> = samples.iter().map(options_of).collect();
    let questions = samples.iter().zip(&options).map(|(sample, options)| {
        let own = signals.iter().position(|(value, _)| Some(*value) == sample.value.as_deref());
        let own = own.filter(|at| !options[*at].is_empty());
        Question {
            example: sample.case.study.index,
            layout: sample.case.layout,
            weight: sample.weight,
            options: options.iter().map(|cues| Profile::of(cues)).collect(),
            answers: own.into_iter().map(|option| Answer { option, item: 0, share: 1.0 }).collect(),
            private_words: &sample.case.study.private_words,
        }
    });
    let task =
        Task { most_cues: usize::MAX, is_of_layout: false, caution: CAUTION, ..single::task(subject, true) };
    let ranking = ranker::fit(&mut questions.collect::<Vec<_>>(), task);
    let of_value = |(at, (value, _)): (usize, &(&str, Vec<Cue>))| {
        let own = |cue: &WeighedCue| {
            let phrase = cue.text.strip_prefix(&format!("{at} "))?;
            let holders = samples.iter().filter(|sample| sample.value.as_deref() == Some(*value));
            let said = Cue::new(Kind::Says, &[phrase]);
            let places = holders.filter_map(|it| Some((it.case.study, *it.phrases.get(&said)?)));
            Some(WeighedCue { text: Signal::text(phrase, places), ..cue.clone() })
        };
        (
            value.to_string(),
            ranking.cues.iter().filter(|cue| cue.points > 0).filter_map(own).collect::<Vec<_>>(),
        )
    };
    let is_explained = |(sample, options): (&Sample, &Vec<Vec<Cue>>)| {
        options.iter().all(Vec::is_empty) == (sample.value.as_deref() == Some(unsignalled[0].0))
    };
    // The lack of a signal says nothing on a layout that may have other words for it.
    let has_default =
        is_one_layout && unsignalled.len() == 1 && samples.iter().zip(&options).all(is_explained);
    Some(Lesson {
        needs: Some(ranking.needs),
        signals: signals.iter().enumerate().map(of_value).filter(|(_, cues)| !cues.is_empty()).collect(),
        otherwise: has_default.then(|| unsignalled[0].0.to_owned()),
        ..Lesson::default()
    })
    .filter(|lesson| !lesson.signals.is_empty())
}

/// The phrases that cover the examples of a value and few others, the best first.
fn choose(subject: Subject, value: &str, samples: &[Sample]) -> Vec<Cue> {
    let is_own = |at: &usize| samples[*at].value.as_deref() == Some(value);
    let own: Vec<usize> = (0..samples.len()).filter(is_own).collect();
    let mut sizes = BTreeMap::<Option<&str>, f32>::new();
    samples.iter().for_each(|sample| *sizes.entry(sample.value.as_deref()).or_default() += sample.weight);
    // Who holds each phrase, and what the examples of other values that hold it weigh.
    let mut holders = FxHashMap::<Cue, (Vec<usize>, f32)>::default();
    for at in &own {
        samples[*at].phrases.keys().for_each(|cue| holders.entry(*cue).or_default().0.push(*at));
    }
    let mut mixed_layouts = BTreeSet::new();
    for other in (0..samples.len()).filter(|at| !is_own(at)).map(|at| &samples[at]) {
        mixed_layouts.insert(other.case.layout);
        // A rare value's examples count for as much as a common one's.
        let weight = other.weight * (sizes[&Some(value)] / sizes[&other.value.as_deref()]).max(1.0);
        for cue in other.phrases.keys() {
            holders.entry(*cue).and_modify(|(_, against)| *against += weight);
        }
    }
    let weight_of = |holders: &[usize]| holders.iter().map(|at| samples[*at].weight).sum::<f32>();
    let mut holders: Vec<_> =
        holders.into_iter().filter(|(_, (own, against))| CONTRARY * against < weight_of(own)).collect();
    holders.sort_unstable_by_key(|(cue, _)| *cue);
    let is_one_layout = own.iter().all(|at| samples[*at].case.layout == samples[own[0]].case.layout);
    let printed = if subject.field.kind == FieldType::Enum { fold(value) } else { String::new() };
    let names = [Cue::new(Kind::Says, &[&*printed]), Cue::new(Kind::Says, &[&*printed, IN_SHORT_LINE])];
    let eligible = holders.into_iter().filter_map(|(cue, (holders, against))| {
        let layouts = || holders.iter().map(|at| samples[*at].case.layout);
        // What only one layout prints may be its sender's name, unless that layout has other values too.
        let is_telling = is_one_layout
            || layouts().any(|layout| mixed_layouts.contains(&layout))
            || layouts().any(|layout| layout != samples[holders[0]].case.layout);
        let (is_shared, is_name) = (holders.len() > 1 || own.len() == 1, names.contains(&cue));
        if !(is_name || is_telling && is_shared) {
            return None;
        }
        let spelled = subject.book.text(cue);
        let text = spelled.trim_end_matches(IN_SHORT_LINE).trim_end();
        let words = || text.split(' ').map(|word| word.trim_matches('*'));
        let is_of_value = |at: &usize| {
            let private = &samples[*at].case.study.private_words;
            words().any(|word| {
                private.contains(word) || text.contains('*') && private.iter().any(|it| it.contains(word))
            })
        };
        // "Mood: calm" against "Mood: fierce": a word of the form, and one that is filled in.
        let is_of_form =
            |word: &str| samples.iter().all(|it| it.phrases.contains_key(&Cue::new(Kind::Says, &[word])));
        let is_filled_in =
            text.split_once(' ').is_some_and(|(first, _)| first.len() >= SHORTEST_WORD && is_of_form(first));
        let factors = [
            (is_name, 2.0),
            (text.contains(' '), if is_filled_in { 1.1 } else { 0.9 }),
            (
                words().any(|word| {
                    subject
                        .name_stems
                        .iter()
                        .any(|it| it.len().min(word.len()) >= SHORTEST_WORD && word.starts_with(it))
                }),
                1.5,
            ),
            (holders.iter().all(is_of_value), if holders.len() > 1 { 0.5 } else { 0.0 }),
            // "Visit 3" in one example is a count, and no grade.
            (holders.len() == 1 && words().any(|word| word.starts_with(char::is_numeric)), 0.0),
            (text.len() < SHORTEST_WORD, 0.7),
            (text != spelled, 0.98),
            (text.contains('*'), 0.95),
        ];
        let salience =
            holders.iter().map(|at| salience(&samples[*at], cue)).sum::<f32>() / holders.len() as f32;
        let salience =
            factors.iter().filter(|(holds, _)| *holds).fold(salience, |all, (_, factor)| all * factor);
        let purity = 1.0 - CONTRARY * against / weight_of(&holders);
        Some((cue, holders, salience * purity))
    });
    let mut eligible: Vec<_> = eligible.filter(|(.., worth)| *worth > 0.0).collect();
    // One example that differs from the others in several lines does not show which of them is the signal.
    if let [only] = own[..] {
        let places = eligible.iter().map(|(cue, ..)| samples[only].phrases[cue]);
        let lines: BTreeSet<_> = places.map(|it| (it.is_of_subject, it.line)).collect();
        eligible.retain(|(cue, ..)| lines.len() == 1 || names.contains(cue));
    }
    let mut open: Vec<f32> = samples.iter().map(|sample| sample.weight).collect();
    let least_gain = LEAST_GAIN * own.iter().map(|at| samples[*at].weight).fold(0.0, f32::max);
    let mut chosen = Vec::new();
    while chosen.len() < MOST_SIGNALS {
        let gain = |(_, holders, worth): &(Cue, Vec<usize>, f32)| {
            worth * holders.iter().map(|at| open[*at]).sum::<f32>()
        };
        let best = eligible.iter().map(gain).enumerate().max_by(|one, other| one.1.total_cmp(&other.1));
        let Some((at, _)) = best.filter(|(_, gain)| *gain >= least_gain) else { break };
        let (cue, holders, ..) = eligible.swap_remove(at);
        holders.into_iter().for_each(|at| open[at] *= COVERED);
        chosen.push(cue);
    }
    chosen
}

fn salience(sample: &Sample, cue: Cue) -> f32 {
    let phrase = sample.phrases[&cue];
    let is_short = sample.case.study.page.terms_in_line(phrase) <= TITLE_TERMS;
    (if is_short { 1.0 } else { 0.6 }) * (if phrase.line < TOP_LINES { 1.0 } else { 0.6 })
}

pub(super) fn read<'a>(
    Compiled { lesson, signals, .. }: &'a Compiled,
    page: &Page,
    field: &Field,
    level: Level,
) -> Vec<Finding> {
    let phrases = page.phrases();
    let found = |signal: &'a Signal| Some((signal, *phrases.get(&signal.cue)?));
    let present: Vec<Vec<(&Signal, Phrase)>> =
        signals.iter().map(|it| it.iter().filter_map(found).collect()).collect();
    let totals: Vec<i32> =
        present.iter().map(|it| it.iter().map(|(signal, _)| signal.points).sum()).collect();
    let finding = |value: &str, source: Source, chance| {
        let reading = page.reader().read(value, field);
        Some(Finding {
            essence: essence(reading.value()?),
            candidate: Candidate::new(field.id, reading, source, Vec::new()),
            chance,
            doubt: None,
        })
    };
    let signalled = lesson.signals.iter().zip(&present).zip(chances(&totals, lesson.needs)).filter_map(
        |(((value, _), present), chance)| {
            let judged =
                present.iter().map(|(it, place)| (!it.is_as_taught(page, *place, level), -it.points, *place));
            let (is_untaught, _, place) =
                judged.min_by_key(|(is_untaught, points, it)| (*is_untaught, *points, it.span))?;
            let mut found = finding(value, place.span.into(), chance)?;
            if let Some((unshown, _)) = page.unshown.as_ref().filter(|_| place.is_of_subject) {
                unshown.trace(&mut found.candidate);
            }
            Some(Finding { doubt: is_untaught.then_some("has a new wording"), ..found })
        },
    );
    let mut found: Vec<Finding> = signalled.collect();
    if let Some(value) = lesson.otherwise.as_ref().filter(|_| found.is_empty() && level != Level::Kind) {
        let mut evidence = Evidence::default();
        evidence.from = Some("a known layout, with no word that signals another value".into());
        found.extend(finding(value, evidence.into(), OTHERWISE));
    }
    found
}
