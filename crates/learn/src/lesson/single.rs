//! One value by its place. A text is found in two steps: where it starts, and then where it ends.

use std::collections::BTreeMap;

use fieldwright_core::contract::learnt::{Lesson, WeighedCue};
use fieldwright_core::words::stem;
use fieldwright_core::{Candidate, Field, FieldType, Reading, Source, Span, Value};

use super::{Compiled, Finding, Level, Subject, extent, twins};
use crate::cue::{Cue, Kind, Points, Scope, chances};
use crate::label::essence;
use crate::page::{NEGATIVE, Page, Spot, is_free_text};
use crate::placing::{Case, Place, Study};
use crate::ranker::{self, Answer, Form, Question, Task};
use crate::spelling::{self, Sample};

/// The most cues of a lesson about a place: for one layout, and for any.
const MOST_CUES: [usize; 2] = [22, 160];
/// How hard weights are held near zero: for one layout, and for any.
const CAUTION: [f32; 2] = [0.035, 0.14];
/// Where no example of a layout nearly has a wrong value, the next document may lack cues worth this much more.
const SPARE_POINTS: i32 = 12;
/// The points that a minus sign costs once so many examples have had none.
const AGAINST_NEGATIVE: i32 = 30;
const MANY_EXAMPLES: usize = 20;
/// Unless its layout has shown that "2 513,95" is two numbers, the second half keeps this share of its chance.
const REST_OF_NUMBER: f32 = 0.3;
/// Words that earn so many points next to a value are a label.
const NEXT_LABEL: i32 = 4;
/// A place whose odds against the likeliest are lower, by its label and by other layouts, is no rival to it.
const LEAST_ODDS_OF_TWIN: f32 = 0.3;
/// A less likely place is not read.
pub(super) const LEAST_CHANCE: f32 = 0.01;
/// A place that is less likely to be the one meant teaches nothing about ends and spelling.
const LEAST_SHARE: f32 = 0.2;

pub(super) fn task<'a>(subject: Subject<'a>, is_of_layout: bool) -> Task<'a> {
    let level = usize::from(!is_of_layout);
    Task {
        form: Form::OneOrNone,
        scope: if is_of_layout { Scope::Layout } else { Scope::AnyLayout },
        most_cues: MOST_CUES[level],
        caution: CAUTION[level],
        learns_against: !is_of_layout,
        is_of_layout,
        names_field: subject.names_field,
        book: subject.book,
    }
}

/// So that a layout with many examples does not drown the others.
pub(super) fn weights(cases: &[&Case], is_of_layout: bool) -> Vec<f32> {
    let mut sizes = BTreeMap::<usize, f32>::new();
    cases.iter().for_each(|case| *sizes.entry(case.layout).or_default() += 1.0);
    cases.iter().map(|case| if is_of_layout { 1.0 } else { 1.0 / libm::sqrtf(sizes[&case.layout]) }).collect()
}

pub(super) fn teach(subject: Subject, cases: &[&Case], is_of_layout: bool) -> Option<Lesson> {
    cases.iter().find(|case| !case.places().is_empty())?;
    let field = subject.field;
    let spots: Vec<_> = cases.iter().map(|case| case.page.spots(field)).collect();
    let mut questions: Vec<Question> = (cases.iter().zip(&spots).zip(weights(cases, is_of_layout)))
        .map(|((case, spots), weight)| Question {
            example: case.study.index,
            layout: case.layout,
            weight,
            options: spots.iter().map(Spot::cues).collect(),
            answers: case
                .places()
                .iter()
                .map(|it| Answer { option: it.spot, item: 0, share: it.odds })
                .collect(),
            private_words: &case.study.private_words,
        })
        .collect();
    if is_of_layout {
        ranker::favour_shared_places(&mut questions, Scope::Layout);
    }
    let mut ranking = ranker::fit(&mut questions, task(subject, is_of_layout));
    if is_of_layout && !is_free_text(field) {
        let valued = cases.iter().zip(&spots).filter(|(case, _)| !case.places().is_empty());
        let likely = valued.map(|(case, spots)| {
            let best = case.places().iter().map(|it| it.odds).fold(0.0, f32::max);
            case.places()
                .iter()
                .filter(|it| it.odds >= LEAST_ODDS_OF_TWIN * best)
                .map(|it| &spots[it.spot])
                .collect()
        });
        ranking.cues.extend(twins::teach(likely, cases, subject.book));
    }
    let points = Points::of(&ranking.cues);
    let has_room = |(case, it): (&&Case, &Question)| {
        let is_far_off = |total: i32| total < ranking.needs - 3 * SPARE_POINTS;
        let totals = || points.totals(it.options.iter().copied()).into_iter();
        !case.is_unshown() && (!case.places().is_empty() || totals().all(is_far_off))
    };
    if is_of_layout && cases.iter().zip(&questions).all(has_room) {
        ranking.needs -= SPARE_POINTS.min(ranking.needs / 4);
    }
    if !is_of_layout && is_never_negative(subject, cases) {
        ranking.cues.retain(|cue| (&*cue.kind, &*cue.text) != (Kind::Is.name(), NEGATIVE));
        let at = ranking.cues.partition_point(|cue| Kind::named(&cue.kind) <= Some(Kind::Is));
        ranking.cues.insert(
            at,
            WeighedCue { kind: Kind::Is.name().into(), text: NEGATIVE.into(), points: -AGAINST_NEGATIVE },
        );
    }
    let meant = cases.iter().zip(&questions).flat_map(|(case, it)| meant(case, case.places().iter(), it));
    complete(subject, field, ranking, &meant.collect::<Vec<_>>(), is_of_layout)
}

/// If no example has a minus sign, nothing has shown whether one belongs to the value.
fn is_never_negative(Subject { field, unsigned, .. }: Subject, cases: &[&Case]) -> bool {
    let mut values = cases.iter().flat_map(|case| case.label.values());
    let is_signed = unsigned.contains(&field.id) || values.any(spelling::is_negative);
    field.kind.is_numeric() && cases.len() >= MANY_EXAMPLES && !is_signed
}

/// A place that the examples together take for the one meant.
pub(super) struct Meant<'a> {
    pub study: &'a Study<'a>,
    pub page: &'a Page<'a>,
    pub place: &'a Place,
    pub layout: usize,
    pub weight: f32,
}

/// `places` are those of the question's answers, in order.
pub(super) fn meant<'a>(
    case: &Case<'a>,
    places: impl Iterator<Item = &'a Place>,
    question: &Question,
) -> Vec<Meant<'a>> {
    let best = question.answers.iter().map(|answer| answer.share).fold(0.0, f32::max);
    let likely = places.zip(&question.answers).filter(|(_, answer)| answer.share >= LEAST_SHARE * best);
    likely
        .map(|(place, answer)| Meant {
            study: case.study,
            page: case.page,
            place,
            layout: question.layout,
            weight: answer.share * question.weight,
        })
        .collect()
}

/// Adds to a ranking of places how the value is written there, or where a text ends.
/// None if the examples do not explain how it is written.
pub(super) fn complete(
    subject: Subject,
    field: &Field,
    ranking: ranker::Ranking,
    meant: &[Meant],
    is_of_layout: bool,
) -> Option<Lesson> {
    let mut lesson = Lesson { needs: Some(ranking.needs), cues: ranking.cues, ..Lesson::default() };
    let spots: Vec<_> = meant.iter().map(|it| it.page.spots(field)).collect();
    let placed = || meant.iter().zip(&spots).map(|(it, spots)| (it, &spots[it.place.spot]));
    if !is_free_text(field) {
        let samples: Vec<_> =
            placed().map(|(it, spot)| Sample { page: it.page, spot, value: &it.place.value }).collect();
        lesson.spelling =
            spelling::learn(&samples, subject.unsigned.contains(&field.id), is_of_layout, subject.book)?;
        return Some(lesson);
    }
    lesson.ends = extent::teach(field, &placed().collect::<Vec<_>>(), task(subject, is_of_layout));
    lesson.spelling.line_break = spelling::line_break(meant.iter().filter_map(|it| {
        let lines = it.place.pieces.iter().map(|piece| it.page.joined(&[*piece], ""));
        Some((it.place.value.as_text()?, lines.collect()))
    }));
    Some(lesson)
}

/// The points of each of a field's spots.
pub(super) fn totals(lesson: &Compiled, page: &Page, field: &Field, spots: &[Spot]) -> Vec<i32> {
    let mut totals = lesson.place.totals(spots.iter().map(Spot::cues));
    let expects = |kind: Kind, text: &str| lesson.place.total(&[Cue::new(kind, &[text])]) > 0;
    let (is_whole, follows_colon) = (!expects(Kind::After, "<part>"), expects(Kind::MarkBefore, ":"));
    // Where the examples count what the field is named for, "4 failed", a count of something else is not its value.
    let is_named = |cue: &&WeighedCue| {
        cue.kind == Kind::Before.name() && cue.points > 0 && page.names_field(&cue.text, field)
    };
    if let Some(noun) = lesson.lesson.cues.iter().find(is_named).filter(|_| field.kind == FieldType::Integer)
    {
        for (spot, total) in spots.iter().zip(&mut totals) {
            *total *= i32::from(page.next_word(spot).is_none_or(|word| stem(word) == stem(&noun.text)));
        }
    }
    // What has taken the place of a value that is struck out may stand anywhere.
    let best =
        (0..spots.len()).max_by_key(|at| totals[*at]).filter(|_| !expects(Kind::Element, "struck out"));
    if best.is_some_and(|at| page.is_struck(spots[at].span)) {
        totals.fill(0);
    }
    let starts_words = expects(Kind::At, "word start");
    for at in (0..spots.len()).filter(|_| is_free_text(field)) {
        // Nor is the "Salem" of "Winston-Salem".
        totals[at] *= i32::from(!(starts_words && totals[at] > 0 && page.is_rest_of_word(spots[at].span)));
        // The "7.6" of "2.7.6" is no value, however like the examples' it looks, unless those were parts of codes too.
        totals[at] *= i32::from(!(is_whole && spots[at].is_rest_of_number));
        // The words that stood next to the examples' values are labels, though a blank has left them the best place.
        let is_next = |words: Vec<&str>| {
            let sides = [
                (&lesson.end, Kind::Before),
                (&lesson.place, Kind::NextLine),
                (&lesson.place, Kind::PreviousLine),
            ];
            sides.iter().any(|(points, kind)| points.total(&[Cue::new(*kind, &words)]) >= NEXT_LABEL)
        };
        totals[at] *= i32::from(
            !(totals[at] > 0
                && !field.path.contains("[]")
                && page.label_opening(&spots[at]).is_some_and(is_next)),
        );
        // "Driver name: Al" for "Driver: Al": the label has grown, and the value still follows the colon.
        if follows_colon && at + 1 < spots.len() && page.closes_label(spots[at].span, spots[at + 1].span) {
            totals[at + 1] = totals[at + 1].max(std::mem::take(&mut totals[at]));
        }
    }
    totals
}

pub(super) fn read(lesson: &Compiled, page: &Page, field: &Field, level: Level) -> Vec<Finding> {
    let spots = page.spots(field);
    let totals = totals(lesson, page, field, &spots);
    // However little a lesson needs, a place that none of its cues speaks for is not the value.
    let spoken_for =
        spots.iter().zip(chances(&totals, lesson.lesson.needs)).zip(&totals).filter(|(_, total)| **total > 0);
    let likely = spoken_for.map(|(place, _)| place).filter(|(_, chance)| *chance >= LEAST_CHANCE);
    // Last year's figure has nearly all the cues of this year's.
    let likely =
        likely.filter(|(spot, _)| !(field.kind.is_numeric() && page.is_beside_blank_period(spot.span)));
    let mut found = super::by_value(
        likely.flat_map(|(spot, chance)| read_at(lesson, page, field, spot, chance, level)).collect(),
    );
    if let Some(best) = found.first_mut().filter(|it| twins::differ(lesson, page, field, &spots, &it.essence))
    {
        best.doubt = Some(twins::UNEQUAL);
    }
    found
}

/// What stands at a spot that has this chance of being the right one, the likeliest first.
pub(super) fn read_at(
    compiled @ Compiled { lesson, place, .. }: &Compiled,
    page: &Page,
    field: &Field,
    spot: &Spot,
    chance: f32,
    level: Level,
) -> Vec<Finding> {
    if let Some(reading) = spelling::read(page, spot, &lesson.spelling, level == Level::Layout) {
        let is_shown_parted =
            level != Level::Kind && place.total(&[Cue::new(Kind::At, &["inside a number"])]) > 0;
        let trust = if spot.is_rest_of_number && !is_shown_parted { REST_OF_NUMBER } else { 1.0 };
        return vec![finding(field, reading, &[spot.span], chance * trust)];
    }
    extent::read(compiled, page, field, spot, chance, level)
}

pub(super) fn finding(field: &Field, reading: Reading, pieces: &[Span], chance: f32) -> Finding {
    let essence = match &reading {
        Reading::Value(value) => essence(value),
        Reading::Ambiguous { values, .. } => Value::List(values.clone()),
        _ => Value::Null,
    };
    let mut candidate = Candidate::new(field.id, reading, pieces[0], Vec::new());
    candidate.evidence.extend(pieces[1..].iter().copied().map(Source::from));
    Finding { candidate, essence, chance, doubt: None }
}
