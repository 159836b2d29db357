//! A list that is written as one text, "Ana, Bo and Cai": it is found as a text is, and then split.

use std::collections::BTreeSet;

use fieldwright_core::contract::learnt::Lesson;
use fieldwright_core::words::has_digit;
use fieldwright_core::{Candidate, Field, Span, Value};

use super::{Compiled, Finding, Level, Subject, single};
use crate::page::{Page, is_free_text};
use crate::placing::{Case, Place};

/// What parts items even where no example shows it, unless some item holds it.
const USUAL_SEPARATORS: [&str; 3] = [",", ";", "|"];
/// The most bytes between two items: ", and ", " sowie ".
const LONGEST_GAP: u32 = 8;

/// None unless each example's items follow one another in a line.
pub(super) fn teach(subject: Subject, cases: &[&Case], is_of_layout: bool) -> Option<Lesson> {
    let item = cases.first()?.page.contract.item(subject.field).filter(|item| is_free_text(item))?;
    let (mut separators, mut as_texts) = (BTreeSet::new(), Vec::new());
    // Those with several items come first, and show whether one item is a short series.
    let mut cases = cases.to_vec();
    cases.sort_by_key(|case| case.items.len() < 2);
    for case in &cases {
        let places = runs(case, &mut separators);
        if places.is_empty() != case.items.is_empty() {
            return None;
        }
        as_texts.push(Case { items: vec![vec![(item.id, places)]], ..(*case).clone() });
    }
    let texts = cases.iter().flat_map(|case| &case.items).flatten().filter_map(|(_, places)| places.first());
    let is_inside =
        |mark: &str| texts.clone().any(|it| it.value.to_string().split(' ').any(|word| is_part(mark, word)));
    // "DNS:" before each item is its label.
    let is_label = |mark: &str| mark.starts_with(char::is_alphabetic) && mark.ends_with([':', '=']);
    if separators.iter().any(|mark| is_inside(mark) || is_label(mark) || has_digit(mark)) {
        return None;
    }
    separators.extend(USUAL_SEPARATORS.into_iter().filter(|mark| !is_inside(mark)).map(str::to_owned));
    let subject = Subject { field: item, ..subject };
    let lesson = single::teach(subject, &as_texts.iter().collect::<Vec<_>>(), is_of_layout)?;
    let split_at: Vec<String> = separators.into_iter().collect();
    let oddities = |case: &Case| {
        case.places().iter().flat_map(|it| case.page.oddities_of_series(&it.pieces, &split_at)).collect()
    };
    let lesson = super::allow(lesson, as_texts.iter().map(oddities));
    Some(Lesson { split_at, ..lesson }).filter(|it| !it.split_at.is_empty())
}

fn is_part(separator: &str, word: &str) -> bool {
    if separator.starts_with(char::is_alphabetic) { word == separator } else { word.contains(separator) }
}

/// Each stretch that holds all of a case's items and only separators beside them, which it adds to those known.
fn runs(case: &Case, separators: &mut BTreeSet<String>) -> Vec<Place> {
    let page = case.page;
    let by_item = case.items.iter().enumerate().filter_map(|(at, item)| Some((at, &item.first()?.1)));
    let mut places: Vec<(usize, &Place)> =
        by_item.flat_map(|(at, it)| it.iter().map(move |it| (at, it))).collect();
    places.sort_by_key(|(_, place)| place.spot);
    places.dedup_by_key(|(_, place)| place.spot);
    let end = |place: &Place| place.pieces[place.pieces.len() - 1].end;
    let run = |run: &[(usize, &Place)]| {
        let mut between = Vec::new();
        for pair in run.windows(2) {
            let gap = Span { start: end(pair[0].1), end: pair[1].1.pieces[0].start };
            let is_near = (gap.start..=gap.start + LONGEST_GAP).contains(&gap.end);
            // A line that opens with a mark is a bullet's.
            let parts = is_near.then(|| page.text(gap))?.split('\n').enumerate();
            let parts = parts.map(|(line, part)| (line == 0 || part.trim().is_empty()).then_some(part));
            let words: Vec<&str> =
                parts.collect::<Option<Vec<_>>>()?.into_iter().flat_map(str::split_whitespace).collect();
            words.first()?;
            between.extend(words);
        }
        let span = Span { start: run[0].1.pieces[0].start, end: end(run[run.len() - 1].1) };
        let is_whole = run.iter().map(|(item, _)| item).collect::<BTreeSet<_>>().len() == run.len();
        // One item shows no separator, but where it closes a line after a label, more would follow it there.
        let is_series = run.len() > 1 || !separators.is_empty() || page.closes_labelled_line(span);
        (is_whole && is_series).then(|| {
            separators.extend(between.into_iter().map(str::to_owned));
            Place {
                pieces: page.by_line(span),
                value: Value::Text(page.text(span).into()),
                ..run[0].1.clone()
            }
        })
    };
    places.windows(case.items.len().max(1)).filter_map(run).collect()
}

pub(super) fn read(lesson: &Compiled, page: &Page, field: &Field, level: Level) -> Vec<Finding> {
    let Some(item) = page.contract.item(field) else { return Vec::new() };
    let as_list = |text: Finding| {
        let (pieces, separators) = (text.pieces().collect::<Vec<_>>(), &lesson.lesson.split_at);
        let read = |pieces: Vec<Span>| {
            single::finding(item, page.reader().read(&page.joined(&pieces, " "), item), &pieces, 1.0)
        };
        let mut items = page.split(pieces.iter().copied(), separators);
        // Examples of one item each have not shown that the next may stand under it.
        if let [only] = &items[..]
            && let [span] = only[..]
        {
            items.extend(page.cells_under(span).map(|cell| vec![cell]));
        }
        let items = items.into_iter().map(read);
        let (candidates, essences): (Vec<_>, _) = items.map(|it| (it.candidate, it.essence)).unzip();
        (!candidates.is_empty()).then(|| Finding {
            candidate: Candidate::of_parts(field.id, candidates, Vec::new()),
            essence: Value::List(essences),
            chance: text.chance,
            doubt: lesson.unusual(page.oddities_of_series(&pieces, separators)),
        })
    };
    single::read(lesson, page, item, level).into_iter().filter_map(as_list).collect()
}
