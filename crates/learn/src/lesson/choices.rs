//! A choice that documents do not print, by the words that signal each of its values.

use fieldwright_core::contract::learnt::{Lesson, WeighedCue};
use fieldwright_core::{Candidate, Evidence, Field, Source};

use super::signal::Signal;
use super::telling::{self, Sample};
use super::{Compiled, Finding, Level, Subject, single};
use crate::cue::{Cue, Kind, Profile, chances};
use crate::label::essence;
use crate::page::{Page, Phrase};
use crate::placing::Case;
use crate::ranker::{self, Answer, Question, Task};

const CAUTION: f32 = 0.03;
/// The chance of the value that nothing signals.
const OTHERWISE: f32 = 0.95;

pub(super) fn teach(subject: Subject, cases: &[&Case]) -> Option<Lesson> {
    let samples: Vec<Sample> = (cases.iter().zip(single::weights(cases, false)))
        .map(|(case, weight)| Sample {
            case,
            value: case.label.values().first().map(ToString::to_string),
            weight,
            phrases: case.study.page.phrases(),
        })
        .collect();
    let mut signals = telling::signals(subject, &samples);
    let value_count = signals.len();
    let is_one_layout = cases.iter().all(|case| case.layout == cases[0].layout);
    // In one layout, a value that alone has no phrase in all its examples is the one that nothing signals.
    let is_patchy = |(value, cues): &&mut (&str, Vec<Cue>)| {
        let mut own = samples.iter().filter(|sample| sample.value.as_deref() == Some(*value));
        own.any(|sample| cues.first().is_none_or(|cue| !sample.phrases.contains_key(cue)))
    };
    if let [(_, cues)] = &mut signals.iter_mut().filter(is_patchy).collect::<Vec<_>>()[..]
        && value_count > 1
        && is_one_layout
    {
        cues.clear();
    }
    let (signals, unsignalled): (Vec<_>, Vec<_>) =
        signals.into_iter().partition(|(_, cues)| !cues.is_empty());
    signals.first()?;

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
    // One example does not show that its value has no word, where a value that none had may come next.
    let has_unseen = subject.field.constraints.allowed.as_ref().is_some_and(|all| all.len() > value_count);
    let is_default = |it: &&Sample| it.value.as_deref() == Some(unsignalled[0].0);
    let has_default = has_default && (!has_unseen || samples.iter().filter(is_default).count() > 1);
    Some(Lesson {
        needs: Some(ranking.needs),
        signals: signals.iter().enumerate().map(of_value).filter(|(_, cues)| !cues.is_empty()).collect(),
        otherwise: has_default.then(|| unsignalled[0].0.to_owned()),
        ..Lesson::default()
    })
    .filter(|lesson| !lesson.signals.is_empty())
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
    let is_unsignalled =
        || found.is_empty() && !signals.iter().flatten().any(|it| page.is_unanswered(&it.phrase));
    if let Some(value) = lesson.otherwise.as_ref().filter(|_| level != Level::Kind && is_unsignalled()) {
        let mut evidence = Evidence::default();
        evidence.from = Some("a known layout, with no word that signals another value".into());
        found.extend(finding(value, evidence.into(), OTHERWISE));
    }
    found
}
