//! Lists and tables. Each place of the leading member is judged by itself and makes an item; an item's
//! other members are chosen from the lines around it.

use std::collections::BTreeSet;
use std::ops::Range;

use fieldwright_core::contract::learnt::Lesson;
use fieldwright_core::{Candidate, Field, FieldId, FieldType, Span, Value};

use super::single::{self, complete, meant, read_at};
use super::{Compiled, Finding, Level, Subject};
use crate::cue::{Cue, Kind, POINTS_PER_UNIT, Profile, Scope, chances, logistic};
use crate::page::{Oddities, Page, Row, SKIPS_LINE, Spot, is_free_text};
use crate::placing::{Case, Item, Place};
use crate::ranker::{self, Answer, Form, Question, Task};

/// How many lines over and under its leading member an item may reach.
const LINES_ABOVE: usize = 3;
const LINES_BELOW: usize = 4;
/// The most spots to either side of the leading member, which keeps a list in one long line linear.
const MOST_NEIGHBOURS: usize = 200;
/// The odds of a value's other places against the one that fits its row best.
const OTHER_PLACE: f32 = 0.1;
/// A row that lacks a member is often no row at all, so its chance is cut to this share: if no example's row
/// lacked it, and if one did.
const LACKING: [f32; 2] = [0.1, 0.6];
/// By how much, in log odds, a document's rows tend to miss a lesson's threshold: a layout's, and any layout's.
const DRIFT: [f32; 2] = [2.0, 4.0];
const LEAST_LIST_CHANCE: f32 = 0.45;
/// How many longer lists are tried for one in doubt, the least margin of their rows, and the chance of one in no doubt.
const MOST_LONGER_LISTS: usize = 4;
const FAINTEST_ROW: f32 = -4.0;
const LONGER_LIST: f32 = 0.8;

fn places_of(item: &Item, member: FieldId) -> Option<&[Place]> {
    item.iter().find(|(id, _)| *id == member).map(|(_, places)| &places[..])
}

pub(super) fn teach(subject: Subject, cases: &[&Case], is_of_layout: bool) -> Option<Lesson> {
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
        teach_leader(subject, leader, &cases, Task { form: Form::Each, ..task(leader) }, is_of_layout);
    // Examples of one item have not shown what may stand between two.
    let unshown = cases.iter().all(|case| case.items.len() < 2).then(|| Oddities::from([SKIPS_LINE]));
    let oddities = cases.iter().zip(&leads).map(|(case, leads)| oddities_of(case, leads)).chain(unshown);
    if item.kind != FieldType::Object {
        return Some(super::allow(lesson, oddities));
    }
    let others = members.iter().filter(|member| member.id != leader.id).filter_map(|member| {
        let lesson = teach_member(subject, member, &cases, &leads, task(member), is_of_layout)?;
        let is_optional = cases.iter().flat_map(|case| &case.items).any(|item| !is_placed(item, member));
        Some((member.id, Lesson { is_optional, ..lesson }))
    });
    let members = std::iter::once((leader.id, lesson)).chain(others).collect();
    Some(super::allow(Lesson { members, ..Lesson::default() }, oddities))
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

/// Where an item's leading member stands.
#[derive(Clone, Copy)]
struct Lead {
    line: usize,
    span: Span,
}

impl Lead {
    fn of(spot: &Spot) -> Self {
        Self { line: spot.line, span: spot.span }
    }
}

/// Also gives each case's leads, by item.
fn teach_leader(
    subject: Subject,
    leader: &Field,
    cases: &[&Case],
    task: Task,
    is_of_layout: bool,
) -> (Lesson, Vec<Vec<Lead>>) {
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
    (complete(subject, leader, ranking, &all_meant, is_of_layout), leads)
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
                // A plain item has no other member to tell its place by.
                let share = place.odds * if is_best || item.len() == 1 { 1.0 } else { OTHER_PLACE };
                answers.push((Answer { option: place.spot, item: at, share }, place));
            }
        }
    }
    answers
}

/// The spots in the lines of the item at `lead`, each with cues about where it stands in the item.
/// `all` are the leads of every item, in the order of the text.
fn options(page: &Page, spots: &[Spot], lead: Lead, all: &[Lead]) -> (Range<usize>, Vec<Box<[Cue]>>) {
    let previous = all[..all.partition_point(|other| other.line < lead.line)].last();
    let next = all.get(all.partition_point(|other| other.line <= lead.line));
    let first = lead.line.saturating_sub(LINES_ABOVE).max(previous.map_or(0, |other| other.line + 1));
    let last = (lead.line + LINES_BELOW).min(next.map_or(usize::MAX, |other| other.line - 1));
    let middle = spots.partition_point(|spot| spot.span.start < lead.span.start);
    let range = spots.partition_point(|spot| spot.line < first).max(middle.saturating_sub(MOST_NEIGHBOURS))
        ..spots.partition_point(|spot| spot.line <= last).min(middle + MOST_NEIGHBOURS);
    let mut cues = page.cues();
    let with_row = |spot: &Spot| {
        cues.extend(spot.cues().own);
        cues.extend(spot.cues().shared);
        let distance = spot.line.abs_diff(lead.line).to_string();
        match (spot.line.cmp(&lead.line), spot.span.start.cmp(&lead.span.start)) {
            (std::cmp::Ordering::Less, _) => cues.add(Kind::Row, &[&*distance, "above"]),
            (std::cmp::Ordering::Greater, _) => cues.add(Kind::Row, &[&*distance, "below"]),
            (_, side) => {
                cues.add(Kind::Row, &["same line"]);
                cues.add(
                    Kind::Row,
                    &[if side.is_eq() {
                        "same place"
                    } else if side.is_lt() {
                        "left"
                    } else {
                        "right"
                    }],
                );
            }
        }
        cues.take()
    };
    (range.clone(), spots[range].iter().map(with_row).collect())
}

fn teach_member(
    subject: Subject,
    member: &Field,
    cases: &[&Case],
    leads: &[Vec<Lead>],
    task: Task,
    is_of_layout: bool,
) -> Option<Lesson> {
    let mut rows = Vec::new();
    for ((case, leads), weight) in cases.iter().zip(leads).zip(single::weights(cases, is_of_layout)) {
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
    let ranking = ranker::fit(&mut questions, task);
    let all_meant =
        rows.iter().zip(&questions).flat_map(|((case, .., near), it)| meant(case, near.iter().copied(), it));
    Some(complete(subject, member, ranking, &all_meant.collect::<Vec<_>>(), is_of_layout))
}

fn leader_of<'a>(lesson: &'a Compiled, page: &Page<'a>, item: &'a Field) -> (&'a Field, &'a Compiled) {
    lesson.members.first().map_or((item, lesson), |(id, it)| (page.contract.field(*id), it))
}

/// The whole list, which is as likely as the least likely of the choices that make it.
pub(super) fn read(lesson: &Compiled, page: &Page, field: &Field, level: Level) -> Option<Finding> {
    let (leader, of_leader) = leader_of(lesson, page, page.contract.item(field)?);
    let spots = page.spots(leader);
    let margin = |total: i32| (total - of_leader.lesson.needs.unwrap_or(0)) as f32 / POINTS_PER_UNIT;
    let margins: Vec<f32> = single::totals(of_leader, page, leader, &spots).into_iter().map(margin).collect();
    let cuts = cuts(&margins, if level == Level::Layout { DRIFT[0] } else { DRIFT[1] });
    let read = |(cut, chance): (f32, f32)| {
        let leads = spots.iter().zip(&margins).filter(|(_, margin)| **margin >= cut).map(|(spot, _)| spot);
        read_rows(lesson, page, field, leads, chance, level)
    };
    let best = *cuts.first().filter(|(_, chance)| *chance >= LEAST_LIST_CHANCE)?;
    let found = read(best)?;
    if found.doubt.is_none() || level != Level::Layout {
        return Some(found);
    }
    // Rows that differ a little from the examples' fall short together. With them the list may be in no doubt.
    let longer = cuts.iter().filter(|(cut, _)| (FAINTEST_ROW..best.0).contains(cut));
    let mut longer: Vec<f32> = longer.map(|(cut, _)| *cut).collect();
    longer.sort_by(|one, other| other.total_cmp(one));
    let mut longer = longer.into_iter().take(MOST_LONGER_LISTS).filter_map(|cut| read((cut, LONGER_LIST)));
    longer.find(|it| it.doubt.is_none()).or(Some(found))
}

/// The list whose items are led by these spots.
fn read_rows<'a>(
    lesson: &Compiled,
    page: &Page,
    field: &Field,
    spots: impl Iterator<Item = &'a Spot>,
    mut chance: f32,
    level: Level,
) -> Option<Finding> {
    let item = page.contract.item(field)?;
    let (leader, of_leader) = leader_of(lesson, page, item);
    let (mut leads, mut rows, mut reach) = (Vec::new(), Vec::new(), 0);
    for spot in spots {
        if spot.span.start < reach {
            continue;
        }
        let found = read_at(of_leader, page, leader, spot, 1.0, level).into_iter().next()?;
        reach = found.pieces().last().map_or(reach, |last| last.end);
        chance = chance.min(found.chance);
        leads.push(Lead::of(spot));
        rows.push(vec![found]);
    }
    for (id, of_member) in lesson.members.iter().skip(1) {
        chance = chance.min(read_member(of_member, page, page.contract.field(*id), &leads, &mut rows, level));
    }
    let placed = |(row, lead): (&Vec<Finding>, &Lead)| Row {
        lead: lead.span,
        pieces: row.iter().flat_map(Finding::pieces).collect(),
    };
    let doubt =
        lesson.unusual(page.oddities_of_rows(&rows.iter().zip(&leads).map(placed).collect::<Vec<_>>()));
    let mut items: Vec<Finding> = match item.kind {
        FieldType::Object => rows.into_iter().map(|row| whole(item, row, 1.0)).collect(),
        _ => rows.into_iter().flatten().collect(),
    };
    if is_free_text(item) {
        // A page may show its list of names twice.
        let mut seen = rustc_hash::FxHashSet::default();
        items.retain(|found| seen.insert(found.essence.clone()));
    }
    (!items.is_empty()).then(|| Finding { doubt, ..whole(field, items, chance) })
}

/// Each least margin of an item with the chance that then none is missing or spare, the likeliest first. One document's
/// rows are alike and may all earn more or less than the examples' did, so a wide gap says more than the threshold.
fn cuts(margins: &[f32], drift: f32) -> Vec<(f32, f32)> {
    let mut sorted = margins.to_vec();
    sorted.sort_by(|one, other| other.total_cmp(one));
    let cut = |at: usize| {
        let (last_in, first_out) = (sorted[at], sorted.get(at + 1).copied().unwrap_or(f32::MIN));
        let with_shift = |step: i8| {
            let shift = f32::from(step) / 2.0;
            let (item, other) = (logistic(last_in - shift), logistic(shift - first_out.max(-30.0)));
            item.min(other) * libm::expf(-shift * shift / (2.0 * drift * drift))
        };
        (last_in, (-6..=6).map(with_shift).fold(0.0, f32::max))
    };
    let cuts = (0..sorted.len()).filter(|at| sorted.get(at + 1) != Some(&sorted[*at])).map(cut);
    // One line by itself is no pattern, and must reach the threshold.
    let cuts = cuts.filter(|(least, _)| *least > 0.0 || sorted.get(1).is_some_and(|second| second >= least));
    let mut cuts: Vec<_> = cuts.rev().collect();
    cuts.sort_by(|one, other| other.1.total_cmp(&one.1));
    cuts
}

/// Adds a member to each row that has it, and gives the least chance of those choices.
fn read_member(
    lesson: &Compiled,
    page: &Page,
    member: &Field,
    leads: &[Lead],
    rows: &mut [Vec<Finding>],
    level: Level,
) -> f32 {
    let (spots, points, mut least) = (page.spots(member), &lesson.place, 1.0f32);
    for (lead, row) in leads.iter().zip(rows) {
        let (range, options) = options(page, &spots, *lead, leads);
        let chances =
            chances(&options.iter().map(|cues| points.total(cues)).collect::<Vec<_>>(), lesson.lesson.needs);
        let absent = 1.0 - chances.iter().sum::<f32>();
        let likely = spots[range].iter().zip(chances).filter(|(_, chance)| *chance >= single::LEAST_CHANCE);
        let found = likely.flat_map(|(spot, chance)| read_at(lesson, page, member, spot, chance, level));
        let best = super::by_value(found.collect()).into_iter().next().filter(|best| best.chance > absent);
        let lacking =
            if member.required { 0.0 } else { absent * LACKING[usize::from(lesson.lesson.is_optional)] };
        least = least.min(best.as_ref().map_or(lacking, |best| best.chance));
        row.extend(best);
    }
    least
}

fn whole(field: &Field, mut parts: Vec<Finding>, chance: f32) -> Finding {
    parts.sort_by_key(|part| part.candidate.field);
    let (candidates, essences) = parts.into_iter().map(|part| (part.candidate, part.essence)).unzip();
    Finding {
        candidate: Candidate::of_parts(field.id, candidates, Vec::new()),
        essence: Value::List(essences),
        chance,
        doubt: None,
    }
}
