//! A list's lesson from its examples: first the leading member's, then each other member's.

use std::collections::BTreeSet;

use fieldwright_core::contract::learnt::{Lesson, WeighedCue};
use fieldwright_core::{Field, FieldId, FieldType};

use super::{LINES_BELOW, Lead, options};
use crate::cue::{Profile, Scope};
use crate::lesson::single::{self, Meant, complete, meant};
use crate::lesson::{Subject, allow, twins};
use crate::page::{Oddities, Row, SKIPS_LINE, Spot, is_free_text};
use crate::placing::{Case, Item, Place};
use crate::ranker::{self, Answer, Form, Question, Ranking, Task};

/// The odds of a value's other places against the one that fits its row best.
const OTHER_PLACE: f32 = 0.1;
/// So many items to either side of one show where their list stands.
const NEAR_ITEMS: usize = 2;

fn places_of(item: &Item, member: FieldId) -> Option<&[Place]> {
    item.iter().find(|(id, _)| *id == member).map(|(_, places)| &places[..])
}

pub(crate) fn teach(subject: Subject, cases: &[&Case], is_of_layout: bool) -> Option<Lesson> {
    let contract = cases.first()?.page.contract;
    let item = contract.item(subject.field)?;
    let members: Vec<&Field> =
        if item.kind == FieldType::Object { contract.children(item).collect() } else { vec![item] };
    let is_placed = |item: &Item, member: &Field| places_of(item, member.id).is_some_and(|it| !it.is_empty());
    let count =
        |member: &Field| cases.iter().flat_map(|case| &case.items).filter(|it| is_placed(it, member)).count();
    // A row's last number is seldom absent, and is never wrapped onto a second line.
    let leader = *members.iter().max_by_key(|it| (count(it), !is_free_text(it), it.kind.is_numeric()))?;
    let cases: Vec<&Case> =
        cases.iter().copied().filter(|it| it.items.iter().all(|it| is_placed(it, leader))).collect();
    cases.iter().find(|case| !case.items.is_empty())?;

    let task = |field| {
        let task = single::task(subject, is_of_layout);
        Task { scope: Scope::Rows, learns_against: !is_free_text(field), ..task }
    };
    let (lesson, leads) =
        teach_leader(subject, leader, &cases, Task { form: Form::Each, ..task(leader) }, is_of_layout)?;
    // Examples of one item have not shown what may stand between two.
    let unshown = cases.iter().all(|case| case.items.len() < 2).then(|| Oddities::from([SKIPS_LINE]));
    let oddities = cases.iter().zip(&leads).map(|(case, leads)| oddities_of(case, leads)).chain(unshown);
    if item.kind != FieldType::Object {
        return Some(allow(lesson, oddities));
    }
    let others = members.iter().filter(|member| member.id != leader.id).filter_map(|member| {
        let (ranking, meant) = rank_member(member, &cases, &leads, task(member))?;
        let is_optional = cases.iter().flat_map(|case| &case.items).any(|item| !is_placed(item, member));
        let lesson = complete(subject, member, ranking, &meant, is_of_layout);
        Some(lesson.map(|lesson| (member.id, Lesson { is_optional, ..lesson })))
    });
    let mut members: Vec<_> =
        std::iter::once(Some((leader.id, lesson))).chain(others).collect::<Option<_>>()?;
    for (id, lesson) in
        members.iter_mut().filter(|(id, _)| is_of_layout && !is_free_text(contract.field(*id)))
    {
        lesson.cues.extend(equal_columns(subject, contract.field(*id), &cases, &leads));
    }
    Some(allow(Lesson { members, ..Lesson::default() }, oddities))
}

/// The columns that hold a member's value in every row, as a price and an amount do while each quantity is 1.
fn equal_columns(subject: Subject, member: &Field, cases: &[&Case], leads: &[Vec<Lead>]) -> Vec<WeighedCue> {
    let spots: Vec<_> = cases.iter().map(|case| case.page.spots(member)).collect();
    let rows = cases.iter().zip(leads).zip(&spots).flat_map(|((case, leads), spots)| {
        case.items.iter().zip(leads).filter_map(move |(item, lead)| {
            let places = places_of(item, member.id).filter(|it| !it.is_empty())?.iter();
            Some(places.map(|it| &spots[it.spot]).filter(|it| it.line == lead.line).collect())
        })
    });
    twins::teach(rows, cases, subject.book)
}

/// Each member is taken to stand in the one of its places that is nearest to its item's lead.
fn oddities_of(case: &Case, leads: &[Lead]) -> Oddities {
    let row = |(item, lead): (&Item, &Lead)| {
        let distance = |place: &&Place| {
            let first = place.pieces[0];
            (case.page.line_at(first).abs_diff(lead.line), first.start.abs_diff(lead.span.start))
        };
        let nearest = item.iter().filter_map(|(_, places)| places.iter().min_by_key(distance));
        Row { lead: lead.span, pieces: nearest.flat_map(|place| place.pieces.iter().copied()).collect() }
    };
    let mut rows: Vec<Row> = case.items.iter().zip(leads).map(row).collect();
    rows.sort_by_key(|row| row.lead);
    case.page.oddities_of_rows(&rows)
}

/// Also gives each case's leads, by item.
fn teach_leader(
    subject: Subject,
    leader: &Field,
    cases: &[&Case],
    task: Task,
    is_of_layout: bool,
) -> Option<(Lesson, Vec<Vec<Lead>>)> {
    let spots: Vec<_> = cases.iter().map(|case| case.page.spots(leader)).collect();
    let mut chosen: Vec<_> = cases.iter().map(|case| assign(case, leader)).collect();
    let mut questions: Vec<Question> =
        (cases.iter().zip(&spots).zip(&chosen).zip(single::weights(cases, is_of_layout)))
            .map(|(((case, spots), chosen), weight)| Question {
                example: case.study.index,
                layout: case.layout,
                weight: weight / libm::sqrtf(case.items.len().max(1) as f32),
                options: spots.iter().map(Spot::cues).collect(),
                answers: chosen.iter().map(|(answer, _)| *answer).collect(),
                private_words: &case.study.private_words,
            })
            .collect();
    if is_of_layout {
        ranker::favour_shared_places(&mut questions, Scope::Rows);
    }
    // Each item first gets the one of its places that is most like the other items'.
    if questions.iter().any(|it| it.answers.windows(2).any(|pair| pair[0].item == pair[1].item)) {
        ranker::fit(&mut questions, Task { form: Form::OneOrNone, learns_against: false, ..task });
        for (question, chosen) in questions.iter_mut().zip(&mut chosen) {
            chosen.iter_mut().zip(&question.answers).for_each(|((answer, _), weighed)| *answer = *weighed);
            chosen.sort_by(|(a, _), (b, _)| a.item.cmp(&b.item).then(b.share.total_cmp(&a.share)));
            chosen.dedup_by_key(|(answer, _)| answer.item);
            question.answers = chosen.iter().map(|(answer, _)| Answer { share: 1.0, ..*answer }).collect();
        }
    }
    let ranking = ranker::fit(&mut questions, task);
    let (mut all_meant, mut leads) = (Vec::new(), Vec::new());
    for (((case, spots), chosen), question) in cases.iter().zip(&spots).zip(&chosen).zip(&questions) {
        all_meant.extend(meant(case, chosen.iter().map(|(_, place)| *place), question));
        leads.push(question.answers.iter().map(|answer| Lead::of(&spots[answer.option])).collect());
    }
    Some((complete(subject, leader, ranking, &all_meant, is_of_layout)?, leads))
}

/// Gives each item the free place that has the most of its other members near, and that follows the item
/// before. Its other places remain as less likely answers.
fn assign<'a>(case: &'a Case, leader: &Field) -> Vec<(Answer, &'a Place)> {
    let page = case.page;
    let line = |place: &Place| page.line_at(place.pieces[0]);
    let (mut taken, mut previous, mut chosen) = (BTreeSet::new(), None, Vec::new());
    for item in &case.items {
        let lines: Vec<BTreeSet<usize>> =
            item.iter().map(|(_, places)| places.iter().map(line).collect()).collect();
        let company = |place: &Place| -> usize {
            let own = line(place);
            let near = own.saturating_sub(LINES_BELOW)..=own + LINES_BELOW;
            let distances =
                lines.iter().filter_map(|it| it.range(near.clone()).map(|at| at.abs_diff(own)).min());
            distances.map(|distance| LINES_BELOW - distance).sum()
        };
        let places = places_of(item, leader.id).unwrap_or_default().iter();
        let best = places.min_by_key(|place| {
            (
                taken.contains(&place.spot),
                std::cmp::Reverse(company(place)),
                Some(place.spot) <= previous,
                place.spot,
            )
        });
        previous = best.map(|place| place.spot);
        taken.extend(previous);
        chosen.push(previous);
    }
    let mut answers = Vec::new();
    for (at, (item, best)) in case.items.iter().zip(chosen).enumerate() {
        for place in places_of(item, leader.id).unwrap_or_default() {
            let is_best = Some(place.spot) == best;
            if is_best || taken.insert(place.spot) {
                // A plain item has no other member to tell its place by, but the other items stand together.
                let near =
                    &case.items[at.saturating_sub(NEAR_ITEMS)..case.items.len().min(at + 1 + NEAR_ITEMS)];
                let distance =
                    |other: &Item| other.first()?.1.iter().map(|it| line(it).abs_diff(line(place))).min();
                let apartness = || 1.0 + near.iter().filter_map(distance).sum::<usize>() as f32;
                let share = match item.len() {
                    1 if near.len() > 1 => place.odds.min(1.0) / (apartness() * apartness()),
                    1 => place.odds,
                    _ => place.odds * if is_best { 1.0 } else { OTHER_PLACE },
                };
                answers.push((Answer { option: place.spot, item: at, share }, place));
            }
        }
    }
    answers
}

/// None if no row has the member near its lead.
fn rank_member<'a>(
    member: &Field,
    cases: &[&'a Case<'a>],
    leads: &[Vec<Lead>],
    task: Task,
) -> Option<(Ranking, Vec<Meant<'a>>)> {
    let mut rows = Vec::new();
    for ((case, leads), weight) in cases.iter().zip(leads).zip(single::weights(cases, task.is_of_layout)) {
        let (page, mut in_order) = (case.page, leads.clone());
        in_order.sort_by_key(|lead| lead.span);
        for (item, lead) in case.items.iter().zip(leads) {
            let Some(places) = places_of(item, member.id) else { continue };
            let (range, options) = options(page, &page.spots(member), *lead, &in_order);
            let near: Vec<&Place> = places.iter().filter(|place| range.contains(&place.spot)).collect();
            if places.is_empty() || !near.is_empty() {
                rows.push((case, weight / libm::sqrtf(leads.len() as f32), range.start, options, near));
            }
        }
    }
    rows.iter().find(|(.., near)| !near.is_empty())?;
    let mut questions: Vec<Question> = (rows.iter())
        .map(|(case, weight, first, options, near)| Question {
            example: case.study.index,
            layout: case.layout,
            weight: *weight,
            options: options.iter().map(|cues| Profile::of(cues)).collect(),
            answers: near
                .iter()
                .map(|it| Answer { option: it.spot - first, item: 0, share: it.odds })
                .collect(),
            private_words: &case.study.private_words,
        })
        .collect();
    if task.is_of_layout {
        ranker::favour_shared_places(&mut questions, Scope::Rows);
    }
    let ranking = ranker::fit(&mut questions, task);
    let all_meant =
        rows.iter().zip(&questions).flat_map(|((case, .., near), it)| meant(case, near.iter().copied(), it));
    Some((ranking, all_meant.collect()))
}
