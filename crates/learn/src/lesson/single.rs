//! One value by its place. A text is found in two steps: where it starts, and then where it ends.

use std::collections::{BTreeMap, BTreeSet};

use fieldwright_core::contract::learnt::{Ends, Lesson, WeighedCue};
use fieldwright_core::words::{fold_name, stem};
use fieldwright_core::{Candidate, Field, FieldType, Reading, Source, Span, Value};

use super::{Compiled, Finding, Level, Subject};
use crate::cue::{Cue, Kind, POINTS_PER_UNIT, Points, Profile, Scope, chances, logistic};
use crate::label::essence;
use crate::page::{
    Boundary, CLOSING_MARKS, Extent, HALF_A_BRACKET, HANGING_LINES, LATER_COMMA, NEGATIVE, Page, Spot,
    is_code_like, is_free_text,
};
use crate::placing::{Case, Place, Study};
use crate::ranker::{self, Answer, Form, Question, Task};
use crate::spelling::{self, Sample};

/// The most cues of a lesson about a place and about an end: for one layout, and for any.
const MOST_CUES: [usize; 2] = [22, 160];
const MOST_END_CUES: [usize; 2] = [8, 40];
/// How hard weights are held near zero: for one layout, and for any.
const CAUTION: [f32; 2] = [0.035, 0.14];
const END_CAUTION: [f32; 2] = [0.005, 0.04];
/// Where no example of a layout nearly has a wrong value, the next document may lack cues worth this much more.
const SPARE_POINTS: i32 = 12;
/// The points that a minus sign costs once so many examples have had none.
const AGAINST_NEGATIVE: i32 = 30;
const MANY_EXAMPLES: usize = 20;
/// A text that runs over lines may have so many more than any example.
const SPARE_LINES: usize = 1;
/// How many of the ends after an example's own are learnt from.
const LATER_ENDS: usize = 8;
/// The chance that a text which nothing has ended does end with its last line: if no example did, and if one did.
const AT_LAST_LINE: [f32; 2] = [0.25, 0.55];
/// The same for a code and its word.
const AT_END_OF_CODE: f32 = 0.85;
/// An end that a later one in its cell beats by so many points keeps half its chance. Half as many cost nothing.
const OUTDONE: i32 = 16;
/// No later end outdoes one that has so many points to spare.
const PLAIN_END: i32 = 40;
/// Unless its layout has shown that "2 513,95" is two numbers, the second half keeps this share of its chance.
const REST_OF_NUMBER: f32 = 0.3;
/// Words that earn so many points next to a value are a label.
const NEXT_LABEL: i32 = 4;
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
        name_stems: subject.name_stems,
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
        ranker::favour_shared_places(&mut questions);
    }
    let mut ranking = ranker::fit(&mut questions, task(subject, is_of_layout));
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
    study: &'a Study<'a>,
    page: &'a Page<'a>,
    place: &'a Place,
    layout: usize,
    weight: f32,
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
    lesson.ends = teach_ends(&placed().collect::<Vec<_>>(), task(subject, is_of_layout));
    lesson.spelling.line_break = spelling::line_break(meant.iter().filter_map(|it| {
        let lines = it.place.pieces.iter().map(|piece| it.page.joined(&[*piece], ""));
        Some((it.place.value.as_text()?, lines.collect()))
    }));
    Some(lesson)
}

fn teach_ends(placed: &[(&Meant, &Spot)], task: Task) -> Ends {
    let lines = placed.iter().map(|(it, _)| it.place.pieces.len()).max().unwrap_or(1);
    let lines = if lines > 1 { lines + SPARE_LINES } else { 1 };
    let runs_down = placed.iter().any(|(it, _)| it.page.skips_cells(&it.place.pieces));
    let is_code = |(it, _): &(&Meant, &Spot)| {
        let text = it.page.joined(&it.place.pieces, " ");
        is_code_like(&text) && !text.contains(' ') && !text.ends_with(CLOSING_MARKS)
    };
    let is_one_word =
        placed.iter().all(is_code) && placed.iter().any(|(it, _)| it.place.value != placed[0].0.place.value);
    let ends = Ends { further_lines: lines as u32 - 1, runs_down, is_one_word, ..Ends::default() };
    let extents: Vec<_> = placed.iter().map(|(it, spot)| it.page.extents(spot, &ends)).collect();
    let own_end = |((it, _), extents): (&(&Meant, &Spot), &Vec<Extent>)| {
        let option = extents.iter().position(|extent| extent.pieces == it.place.pieces)?;
        Some((option, it.page.cues_before_a_word(&extents[option])))
    };
    let own_ends: Vec<_> = placed.iter().zip(&extents).map(own_end).collect();
    let questions = placed.iter().zip(&extents).zip(&own_ends).filter_map(|(((it, _), extents), own)| {
        let (option, between_words) = own.as_ref().map(|(option, cues)| (*option, cues))?;
        // The example says nothing of what follows its end, but a lesser boundary there is no end either.
        let is_lesser = |later: &&Extent| match later.boundary {
            Boundary::Cell => false,
            Boundary::Mark(_) => later.boundary != extents[option].boundary && !later.boundary.ends_clause(),
            Boundary::Word | Boundary::InWord => true,
        };
        let later = extents[option + 1..].iter().take(LATER_ENDS).filter(is_lesser);
        // A text of one word must not teach that any word is an end.
        let is_at_mark =
            matches!(extents[option].boundary, Boundary::Mark(_)) && later.clone().next().is_none();
        let is_uncontested = (extents[option].boundary == Boundary::Cell || is_at_mark)
            && extents[..option].iter().all(|earlier| earlier.boundary != Boundary::Word);
        let ends = extents[..=option].iter().chain(later).map(|extent| Profile::of(&extent.cues));
        Some(Question {
            example: it.study.index,
            layout: it.layout,
            weight: it.weight,
            options: ends.chain(is_uncontested.then(|| Profile::of(between_words))).collect(),
            answers: vec![Answer { option, item: 0, share: 1.0 }],
            private_words: &it.study.private_words,
        })
    });
    let level = usize::from(!task.is_of_layout);
    let (most_cues, caution) = (MOST_END_CUES[level], END_CAUTION[level]);
    let task =
        Task { form: Form::Each, scope: Scope::Ends, most_cues, caution, learns_against: true, ..task };
    let ranking = ranker::fit(&mut questions.collect::<Vec<_>>(), task);
    let mut cues = ranking.cues;
    let shown = placed.iter().flat_map(|(it, _)| it.page.peculiarities(&it.place.pieces));
    for text in BTreeSet::from_iter(shown) {
        let at = cues.partition_point(|cue| Kind::named(&cue.kind) <= Some(Kind::Holds));
        cues.insert(at, WeighedCue { kind: Kind::Holds.name().into(), text: text.into(), points: 1 });
    }
    Ends { needs: ranking.needs, cues, ..ends }
}

/// The points of each of a field's spots.
pub(super) fn totals(lesson: &Compiled, page: &Page, field: &Field, spots: &[Spot]) -> Vec<i32> {
    let mut totals = lesson.place.totals(spots.iter().map(Spot::cues));
    let expects = |kind: Kind, text: &str| lesson.place.total(&[Cue::new(kind, &[text])]) > 0;
    let (is_whole, follows_colon) = (!expects(Kind::After, "<part>"), expects(Kind::MarkBefore, ":"));
    // Where the examples count what the field is named for, "4 failed", a count of something else is not its value.
    let is_named = |cue: &&WeighedCue| {
        cue.kind == Kind::Before.name()
            && cue.points > 0
            && fold_name(&field.name).split(' ').any(|word| stem(word) == stem(&cue.text))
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
    likely.flat_map(|(spot, chance)| read_at(lesson, page, field, spot, chance, level)).collect()
}

/// Whether each text of the examples was an element that ended its cell, so that none showed what parts two of them.
pub(super) fn fills_element_and_cell(ends: &Points) -> bool {
    let [element, cell] = ["element end", "cell end"].map(|it| ends.total(&[Cue::new(Kind::At, &[it])]));
    element > 0 && cell >= element
}

/// What stands at a spot that has this chance of being the right one, the likeliest first.
pub(super) fn read_at(
    Compiled { lesson, place, end: points, .. }: &Compiled,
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
    let ends = &lesson.ends;
    let extents = page.extents(spot, ends);
    let ends_with_cells = points.total(&[Cue::new(Kind::At, &["cell end"])]) > 0;
    let ends_at_points = points.total(&[Cue::new(Kind::MarkAfter, &["."]), Cue::new(Kind::Word, &["."])]) > 0;
    let passes_commas = points.total(&[Cue::new(Kind::At, &[LATER_COMMA])]) > 0;
    let leaves_brackets_open = points.total(&[Cue::new(Kind::Holds, &[HALF_A_BRACKET])]) > 0;
    let element_end = Cue::new(Kind::At, &["element end"]);
    let ends_with_elements = points.total(&[element_end]) > 0;
    let is_item = field.path.ends_with("[]") && lesson.split_at.is_empty() && fills_element_and_cell(points);
    let totals: Vec<i32> = extents.iter().map(|extent| points.total(&extent.cues)).collect();
    let mut goes_on = 1.0;
    let of_ends = extents.iter().enumerate().map(|(at, extent)| {
        let mut stops = logistic((totals[at] - ends.needs) as f32 / POINTS_PER_UNIT);
        // "Walkers on Wheels on 9 June": the first "on" would do, if the second were not so much like the examples'.
        let in_cell = extents[at..].iter().take_while(|it| it.boundary != Boundary::Cell).count();
        // Texts that went on past commas in the examples may do so past this one, also into the next line.
        let is_passed = passes_commas && extent.boundary == Boundary::Mark(',');
        let later = totals[at..].iter().take(if is_passed { usize::MAX } else { in_cell + 1 });
        let lead = later.max().map_or(0, |best| best - totals[at]);
        let closes_element = ends_with_elements && extent.cues.contains(&element_end);
        // "Tarn (North) Farm (member 5)": the same mark comes again, before the words that followed the examples'.
        let is_better = |(later, total): (&Extent, &i32)| {
            later.boundary == extent.boundary && total - totals[at] >= OUTDONE
        };
        let comes_again = extents[at..].iter().zip(&totals[at..]).take(in_cell).any(is_better);
        let is_plain = !comes_again
            && (!is_passed && extent.boundary.ends_clause()
                || closes_element
                || totals[at] - ends.needs >= PLAIN_END);
        if lead > OUTDONE / 2 && !is_plain {
            stops *= logistic((OUTDONE - lead) as f32 / POINTS_PER_UNIT);
        }
        // A series goes on past a separator, unless an example has ended at one.
        let separator =
            extent.next.map(|it| page.text(it)).filter(|it| lesson.split_at.iter().any(|own| own == it));
        if separator.is_some_and(|it| {
            points.total(&[Kind::MarkAfter, Kind::Before].map(|kind| Cue::new(kind, &[it]))) <= 0
        }) {
            return 0.0;
        }
        if !ends_at_points && extent.pieces.last().is_some_and(|last| page.ends_at_initial(*last)) {
            return 0.0;
        }
        if !leaves_brackets_open && extent.is_before_its_bracket {
            return 0.0;
        }
        let least = match at + 1 == extents.len() {
            _ if is_item && page.meets_its_like(extent.pieces[0]) => 1.0,
            _ if extent.fills_its_place && level == Level::Layout && ends_with_cells => AT_LAST_LINE[1],
            true if page.is_one_code(spot, ends) => AT_END_OF_CODE,
            true if extent.pieces.len() > 1 && page.goes_on_under(&extent.pieces) => 0.0,
            true if extent.boundary == Boundary::Cell => AT_LAST_LINE[usize::from(ends_with_cells)],
            _ => 0.0,
        };
        let here = goes_on * stops.max(least);
        goes_on -= here;
        here
    });
    let is_new = |peculiarity: &str| points.total(&[Cue::new(Kind::Holds, &[peculiarity])]) <= 0;
    let read = |(extent, of_end): (&Extent, f32)| {
        let mut pieces = extent.pieces.clone();
        for peculiarity in page.peculiarities(&extent.pieces).filter(|it| is_new(it)) {
            pieces.extend((peculiarity == HANGING_LINES).then(|| page.wrapped_lines(&extent.pieces))?);
        }
        let text = page.joined(&pieces, lesson.spelling.line_break.as_deref().unwrap_or(" "));
        // "N/A" stands where there is no value, unless the examples took it for one.
        let is_value = !page.contract.vocabulary.is_placeholder(&text)
            || spot.cues().iter().any(|it| it.kind() == Kind::Word && place.total(&[it]) > 0);
        is_value.then(|| finding(field, page.reader().read(&text, field), &pieces, chance * of_end))
    };
    let likely = extents.iter().zip(of_ends).filter(|(_, of_end)| chance * of_end >= LEAST_CHANCE);
    super::by_value(likely.filter_map(read).collect())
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
