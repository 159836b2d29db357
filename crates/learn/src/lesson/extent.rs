//! Where a text ends, once its start is chosen.

use std::collections::BTreeSet;

use fieldwright_core::Field;
use fieldwright_core::contract::learnt::{Ends, WeighedCue};

use super::single::{LEAST_CHANCE, Meant, finding};
use super::{Compiled, Finding, Level};
use crate::cue::{Cue, Kind, POINTS_PER_UNIT, Points, Profile, Scope, logistic};
use crate::page::{
    Boundary, CLOSING_MARKS, Extent, HALF_A_BRACKET, HANGING_LINES, LATER_COMMA, Page, Spot, is_code_like,
};
use crate::ranker::{self, Answer, Form, Question, Task};

/// The most cues about an end, and how hard their weights are held near zero: for one layout, and for any.
const MOST_END_CUES: [usize; 2] = [8, 40];
const END_CAUTION: [f32; 2] = [0.005, 0.04];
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

pub(super) fn teach(field: &Field, placed: &[(&Meant, &Spot)], task: Task) -> Ends {
    let lines = placed.iter().map(|(it, _)| it.place.pieces.len()).max().unwrap_or(1);
    let lines = if lines > 1 { lines + SPARE_LINES } else { 1 };
    let runs_down = placed.iter().any(|(it, _)| it.page.skips_cells(&it.place.pieces));
    let is_code = |(it, _): &(&Meant, &Spot)| {
        let text = it.page.joined(&it.place.pieces, " ");
        is_code_like(&text) && !text.contains(' ') && !text.ends_with(CLOSING_MARKS)
    };
    let is_one_word = placed.iter().all(is_code);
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
    let of_ends =
        Task { form: Form::Each, scope: Scope::Ends, most_cues, caution, learns_against: true, ..task };
    let ranking = ranker::fit(&mut questions.collect::<Vec<_>>(), of_ends);
    let mut cues = ranking.cues;
    let shown = placed.iter().flat_map(|(it, _)| it.page.peculiarities(&it.place.pieces));
    let over = if task.is_of_layout && !is_one_word && !field.path.contains("[]") {
        followers(placed)
    } else {
        BTreeSet::new()
    };
    let over = over.into_iter().map(|it| (Kind::Over, it));
    for (kind, text) in BTreeSet::from_iter(shown.map(|it| (Kind::Holds, it)).chain(over)) {
        let at = cues.partition_point(|cue| Kind::named(&cue.kind) <= Some(kind));
        cues.insert(at, WeighedCue { kind: kind.name().into(), text: text.into(), points: 1 });
    }
    Ends { needs: ranking.needs, cues, ..ends }
}

/// What opens the cell under each example's text, if that is always a part of the form: a label, or what two share.
fn followers<'a>(placed: &[(&Meant<'a>, &Spot)]) -> BTreeSet<&'a str> {
    let under = |it: &Meant<'a>, line: usize| it.page.follower(it.place.pieces[line]);
    let all =
        Vec::from_iter(placed.iter().map(|(it, _)| (it.study.index, under(it, it.place.pieces.len() - 1))));
    let inner =
        placed.iter().flat_map(|(it, _)| (1..it.place.pieces.len()).filter_map(move |at| under(it, at - 1)));
    let inner = BTreeSet::from_iter(inner.map(|(opening, _)| opening));
    let of_form = all.iter().map(|(example, follower)| {
        let (opening, is_label) = follower.filter(|it| !inner.contains(it.0))?;
        let is_shared =
            all.iter().any(|(other, it)| other != example && it.is_some_and(|it| it.0 == opening));
        // One example does not tell a label from somebody's name before a colon.
        let is_private = || placed.iter().any(|(it, _)| it.study.private_words.contains(opening));
        (is_shared || is_label && !is_private()).then_some(opening)
    });
    of_form.collect::<Option<_>>().unwrap_or_default()
}

/// Whether each text of the examples was an element that ended its cell, so that none showed what parts two of them.
pub(super) fn fills_element_and_cell(ends: &Points) -> bool {
    let [element, cell] = ["element end", "cell end"].map(|it| ends.total(&[Cue::new(Kind::At, &[it])]));
    element > 0 && cell >= element
}

/// Each text that may start at a spot which has this chance of being the right one, the likeliest first.
pub(super) fn read(
    Compiled { lesson, place, end: points, .. }: &Compiled,
    page: &Page,
    field: &Field,
    spot: &Spot,
    chance: f32,
    level: Level,
) -> Vec<Finding> {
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
    let has_follower = points.cues().any(|it| it.kind() == Kind::Over);
    let lines_over = |it: &Extent| {
        has_follower
            .then(|| page.lines_over(it.pieces[it.pieces.len() - 1], |cue| points.total(&[cue]) > 0))?
    };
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
        if lines_over(extent).is_some_and(|it| it.is_empty()) && ends.further_lines > 0 {
            stops = 1.0;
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
        pieces.extend(lines_over(extent).unwrap_or_default());
        for peculiarity in page.peculiarities(&pieces.clone()).filter(|it| is_new(it)) {
            pieces.extend((peculiarity == HANGING_LINES).then(|| page.wrapped_lines(&pieces))?);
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
