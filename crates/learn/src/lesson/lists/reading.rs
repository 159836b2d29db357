//! Which of a document's places lead an item, and the list that those make.

use fieldwright_core::contract::learnt::WeighedCue;
use fieldwright_core::{Candidate, Field, FieldType, Value};

use super::{Lead, options};
use crate::cue::{Cue, Kind, POINTS_PER_UNIT, chances, logistic};
use crate::lesson::single::{self, read_at};
use crate::lesson::{Compiled, Finding, Level, by_value, extent, twins};
use crate::page::{OF_AN_ITEM, Page, Row, Spot, is_free_text};

/// A row that lacks a member is often no row at all, so its chance is cut to this share: if no example's row
/// lacked it, and if one did or its table shows the empty cell.
const LACKING: [f32; 2] = [0.1, 0.6];
/// By how much, in log odds, a document's rows tend to miss a lesson's threshold: a layout's, and any layout's.
const DRIFT: [f32; 2] = [2.0, 4.0];
const TELLING_HEADER: i32 = 8;
const MOST_IN_ROW: usize = 40;
const LEAST_LIST_CHANCE: f32 = 0.45;
/// How many longer lists are tried for one in doubt, the least margin of their rows, and the chance of one in no doubt.
const MOST_LONGER_LISTS: usize = 4;
const FAINTEST_ROW: f32 = -4.0;
const LONGER_LIST: f32 = 0.8;

fn leader_of<'a>(lesson: &'a Compiled, page: &Page<'a>, item: &'a Field) -> (&'a Field, &'a Compiled) {
    lesson.members.first().map_or((item, lesson), |(id, it)| (page.contract.field(*id), it))
}

/// The whole list, which is as likely as the least likely of the choices that make it.
pub(crate) fn read(lesson: &Compiled, page: &Page, field: &Field, level: Level) -> Option<Finding> {
    let (leader, of_leader) = leader_of(lesson, page, page.contract.item(field)?);
    let spots = page.spots(leader);
    let margin = |total: i32| (total - of_leader.lesson.needs.unwrap_or(0)) as f32 / POINTS_PER_UNIT;
    let mut totals = single::totals(of_leader, page, leader, &spots);
    keep_to_column(of_leader, &spots, &mut totals);
    let margins: Vec<f32> = totals.into_iter().map(margin).collect();
    let cuts = cuts(&margins, if level == Level::Layout { DRIFT[0] } else { DRIFT[1] });
    let leads = |cut: f32| {
        spots.iter().zip(&margins).filter(move |(_, margin)| **margin >= cut).map(|(spot, _)| spot)
    };
    let best = *cuts.first().filter(|(_, chance)| *chance >= LEAST_LIST_CHANCE)?;
    let found = read_rows(lesson, page, field, leads(best.0), best.1, level)?;
    if found.doubt.is_none() || level != Level::Layout {
        return Some(found);
    }
    // Rows that differ a little from the examples' fall short together. With them the list may be in no doubt.
    // A plain item has no other member to show that it is one, and so needs the bullet or the element that marks one best.
    let weightiest =
        of_leader.lesson.cues.iter().max_by_key(|cue| cue.points).filter(|_| lesson.members.is_empty());
    let weightiest = weightiest.and_then(|cue| Cue::stored(&cue.kind, &cue.text));
    let weightiest = weightiest.filter(|cue| matches!(cue.kind(), Kind::MarkBefore | Kind::Element));
    let is_like = |spot: &&Spot| weightiest.is_none_or(|cue| spot.cues().iter().any(|own| own == cue));
    let longer = cuts.iter().filter(|(cut, _)| (FAINTEST_ROW..best.0).contains(cut));
    let mut longer: Vec<f32> = longer.map(|(cut, _)| *cut).collect();
    longer.sort_by(|one, other| other.total_cmp(one));
    let read = |cut| read_rows(lesson, page, field, leads(cut).filter(is_like), LONGER_LIST, level);
    let mut longer = longer.into_iter().take(MOST_LONGER_LISTS).filter_map(read);
    // A blank cell changes how many values stand before the next, and not which header that stands under.
    let headers = headers_of(of_leader, 1);
    let is_item = Cue::new(Kind::Column, &[OF_AN_ITEM]);
    let is_under = |spot: &&Spot| {
        spot.cues().iter().any(|it| headers.contains(&it)) && spot.cues().iter().any(|it| it == is_item)
    };
    let by_column = || {
        read_rows(lesson, page, field, spots.iter().filter(is_under), LONGER_LIST, level)
            .filter(|_| !is_free_text(leader))
    };
    longer
        .find(|it| it.doubt.is_none())
        .or_else(|| by_column().filter(|it| it.doubt.is_none()))
        .or(Some(found))
}

/// The words over the examples' column that earn at least so many points.
fn headers_of(lesson: &Compiled, least: i32) -> Vec<Cue> {
    let is_header = |cue: &&WeighedCue| {
        cue.kind == Kind::Column.name() && !cue.text.starts_with('<') && !cue.text.starts_with("number ")
    };
    let headers = lesson.lesson.cues.iter().filter(|cue| cue.points >= least).filter(is_header);
    headers.map(|cue| Cue::written(Kind::Column, &cue.text)).collect()
}

/// Where markup gave the examples' items a column, the "0.00" of a price is no quantity, whatever else it earns.
fn keep_to_column(lesson: &Compiled, spots: &[Spot], totals: &mut [i32]) {
    let of_columns =
        lesson.lesson.cues.iter().filter(|cue| cue.kind == Kind::Column.name() && cue.points > 0);
    if !of_columns.clone().any(|cue| cue.text.starts_with("number ")) {
        return;
    }
    let columns: Vec<Cue> = of_columns
        .filter(|cue| !cue.text.starts_with('<'))
        .map(|cue| Cue::written(Kind::Column, &cue.text))
        .collect();
    let is_in_column = |spot: &Spot| spot.cues().iter().any(|cue| columns.contains(&cue));
    if spots.iter().any(is_in_column) {
        spots.iter().zip(totals).filter(|(spot, _)| !is_in_column(spot)).for_each(|(_, total)| *total = 0);
    }
}

/// The list whose items are led by these spots.
fn read_rows<'a>(
    lesson: &Compiled,
    page: &Page,
    field: &Field,
    mut spots: impl Iterator<Item = &'a Spot>,
    mut chance: f32,
    level: Level,
) -> Option<Finding> {
    let item = page.contract.item(field)?;
    let (leader, of_leader) = leader_of(lesson, page, item);
    let (mut leads, mut rows, mut reach) = (Vec::new(), Vec::new(), 0);
    let (all, mut like) = (page.spots(leader), None::<&Spot>);
    let takes_like = lesson.members.is_empty() && extent::fills_element_and_cell(&of_leader.end);
    while let Some(spot) = like.take().or_else(|| spots.find(|it| it.span.start >= reach)) {
        let found = read_at(of_leader, page, leader, spot, 1.0, level).into_iter().next()?;
        reach = found.pieces().last().map_or(reach, |last| last.end);
        let has_like = takes_like && found.pieces().last().is_some_and(|it| page.meets_its_like(it));
        like = all.get(all.partition_point(|it| it.span.start < reach)).filter(|_| has_like);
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
    let has_unequal =
        |(row, lead): (&Vec<Finding>, &Lead)| row.iter().any(|it| is_unequal(lesson, page, it, *lead));
    let doubt = doubt.or(rows.iter().zip(&leads).any(has_unequal).then_some(twins::UNEQUAL));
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

/// Whether a member's row has another value in a column that always had the same.
fn is_unequal(lesson: &Compiled, page: &Page, found: &Finding, lead: Lead) -> bool {
    lesson.members.iter().filter(|(id, _)| *id == found.candidate.field).any(|(id, of_member)| {
        let (member, spots) = (page.contract.field(*id), page.spots(page.contract.field(*id)));
        let [from, to] = [lead.line, lead.line + 1].map(|line| spots.partition_point(|it| it.line < line));
        // A line with more values holds several rows.
        to - from <= MOST_IN_ROW && twins::differ(of_member, page, member, &spots[from..to], &found.essence)
    })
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
    // Where the examples' header stands over some values, those under another are not the member's.
    let headers = if level == Level::Layout { headers_of(lesson, TELLING_HEADER) } else { Vec::new() };
    let is_under = |spot: &Spot| spot.cues().iter().any(|cue| headers.contains(&cue));
    let has_header = 2 * spots.iter().filter(|it| is_under(it)).count() >= leads.len();
    let is_elsewhere = |spot: &Spot| {
        has_header && !is_under(spot) && spot.cues().iter().any(|cue| cue.kind() == Kind::Column)
    };
    let (mut lacking, mut first) = (Vec::new(), None);
    for (lead, row) in leads.iter().zip(rows) {
        let (range, options) = options(page, &spots, *lead, leads);
        let totals = options
            .iter()
            .zip(&spots[range.clone()])
            .map(|(cues, it)| if is_elsewhere(it) { 0 } else { points.total(cues) });
        let chances = chances(&Vec::from_iter(totals), lesson.lesson.needs);
        let absent = 1.0 - chances.iter().sum::<f32>();
        let likely = spots[range].iter().zip(chances).filter(|(_, chance)| *chance >= single::LEAST_CHANCE);
        let found = likely.flat_map(|(spot, chance)| read_at(lesson, page, member, spot, chance, level));
        let best = by_value(found.collect()).into_iter().next().filter(|best| best.chance > absent);
        match &best {
            Some(best) => (least, first) = (least.min(best.chance), first.or(best.pieces().next())),
            None => lacking.push((lead.span, absent)),
        }
        row.extend(best);
    }
    for (lead, absent) in lacking {
        let is_shown_blank = first.is_some_and(|it| page.leaves_only_blank(lead, it));
        let share = LACKING[usize::from(lesson.lesson.is_optional || is_shown_blank)];
        least = least.min(if member.required && !is_shown_blank { 0.0 } else { absent * share });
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
