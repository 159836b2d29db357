//! Finds every place where an example's value stands.

use std::collections::BTreeSet;

use fieldwright_core::{Field, FieldId, FieldType, Span, Value};

use crate::cue::{Cue, POINTS_PER_UNIT, Points};
use crate::label::Label;
use crate::page::{Page, is_free_text};
use crate::spelling;

/// The most places of one value that are weighed; the wholest and then the first are kept.
const MOST_PLACES: usize = 24;
/// How far a layout's examples follow the other layouts in choosing between places.
const LEANING: f32 = 1.5;
/// The power of its rank by which the odds of a text's place fall.
const FADING: f32 = 1.5;
const LABELLED_AS_FIELD: f32 = 4.0;

/// So many lines to either side of a value are taken for the form that it is filled into.
const FRAME_LINES: usize = 2;

/// One example's document.
pub(crate) struct Study<'a> {
    pub index: usize,
    pub page: Page<'a>,
    /// The words that stand nowhere but in its labelled texts.
    pub private_words: BTreeSet<String>,
    labels: &'a [(FieldId, Label)],
    /// By label: its places in the lines, and then among the unshown values if there are any.
    placed: Vec<Vec<Placed>>,
}

impl<'a> Study<'a> {
    pub fn of(index: usize, page: Page<'a>, labels: &'a [(FieldId, Label)]) -> Self {
        let (mut placed, mut private_words) = (vec![Vec::new(); labels.len()], BTreeSet::new());
        for page in page.and_unshown() {
            let mut texts = Vec::new();
            for ((id, label), placed) in labels.iter().zip(&mut placed) {
                let (items, missing) = place(page, page.contract.field(*id), label);
                let members = items.iter().flatten().filter(|(id, _)| is_free_text(page.contract.field(*id)));
                texts.extend(members.flat_map(|(_, places)| places).flat_map(|place| &place.pieces));
                placed.push((items, missing));
            }
            private_words.extend(words_only_in(page, texts));
        }
        Self { index, page, private_words, labels, placed }
    }

    /// The first place in the lines of each value, or of each member of a list's first item.
    fn first_places(&self) -> impl Iterator<Item = (FieldId, &Place)> {
        let items = self.placed.iter().filter_map(|placed| placed.first()?.0.first());
        items.flatten().filter_map(|(id, places)| Some((*id, places.first()?)))
    }

    /// Each field with the cues of its place.
    pub fn setting(&self) -> BTreeSet<(FieldId, Cue)> {
        let mut setting = BTreeSet::new();
        for (id, place) in self.first_places() {
            let spots = self.page.spots(self.page.contract.field(id));
            setting.extend(spots[place.spot].cues().iter().map(|cue| (id, cue)));
        }
        setting
    }

    /// The lines around its values.
    pub fn frame(&self) -> Vec<Span> {
        self.first_places().map(|(_, place)| self.page.lines_around(place.pieces[0], FRAME_LINES)).collect()
    }
}

/// The examples of one field, each with the values that its document does not hold.
pub(crate) fn cases<'a>(
    studies: &'a [Study<'a>],
    field: FieldId,
    layout_of: &[usize],
) -> Vec<(Case<'a>, Vec<Value>)> {
    const LINES: usize = 0;
    const UNSHOWN: usize = 1;
    let labelled = studies.iter().filter_map(|study| {
        let at = study.labels.iter().position(|(id, _)| *id == field)?;
        Some((study, &study.labels[at].1, &study.placed[at][..]))
    });
    let holds = |placed: &[Placed], page: usize| {
        placed.get(page).is_some_and(|(items, missing)| !items.is_empty() && missing.is_empty())
    };
    let count = |page| labelled.clone().filter(|(.., it)| it.len() > UNSHOWN && holds(it, page)).count();
    // Every mail has its subject in the headers, and a few quote it as well.
    let prefers_unshown = count(UNSHOWN) > count(LINES);
    let cases = labelled.filter_map(|(study, label, placed)| {
        let is_unshown = holds(placed, UNSHOWN) && (prefers_unshown || !holds(placed, LINES));
        let (page, (items, missing)) = study.page.and_unshown().zip(placed).nth(usize::from(is_unshown))?;
        Some((
            Case { study, page, label, items: items.clone(), layout: layout_of[study.index] },
            missing.clone(),
        ))
    });
    cases.collect()
}

/// One place that holds a value.
#[derive(Clone)]
pub(crate) struct Place {
    /// Its index among the field's spots.
    pub spot: usize,
    pub pieces: Vec<Span>,
    pub value: Value,
    /// How likely it is the place meant, against the value's other places.
    pub odds: f32,
}

/// Each labelled member of an item, with its places; none if it is absent.
pub(crate) type Item = Vec<(FieldId, Vec<Place>)>;

/// One example of one field.
#[derive(Clone)]
pub(crate) struct Case<'a> {
    pub study: &'a Study<'a>,
    /// The study's page, or that of its unshown values if the value is taken from there.
    pub page: &'a Page<'a>,
    pub label: &'a Label,
    /// A single value is one item with one member.
    pub items: Vec<Item>,
    pub layout: usize,
}

/// The items of a label, and the values of it that the page does not hold.
type Placed = (Vec<Item>, Vec<Value>);

fn place(page: &Page, field: &Field, label: &Label) -> Placed {
    let mut missing = Vec::new();
    let mut member = |id: FieldId, label: &Label| {
        let places = places(page, page.contract.field(id), label.values());
        let is_missing = places.is_empty() && *label != Label::Absent;
        missing.extend(label.values().first().filter(|_| is_missing).cloned());
        (!is_missing).then_some((id, places))
    };
    let items = match label {
        Label::Absent => Vec::new(),
        Label::OneOf(_) => vec![member(field.id, label).into_iter().collect()],
        Label::Items(items) => items
            .iter()
            .map(|item| apart(item.iter().filter_map(|(id, label)| member(*id, label)).collect()))
            .collect(),
    };
    (items, missing)
}

/// The quantity of "Drill 2 | 91.69 | 2" is not the end of its name, since it also stands by itself.
fn apart(mut item: Item) -> Item {
    for at in 0..item.len() {
        let others = item.iter().enumerate().filter(|(other, _)| *other != at);
        let taken: Vec<Span> = others
            .filter(|(_, (_, it))| it.len() == 1)
            .flat_map(|(_, (_, it))| it[0].pieces.clone())
            .collect();
        let is_free =
            |place: &Place| !taken.iter().any(|it| it.contains(place.pieces[0]) && *it != place.pieces[0]);
        if item[at].1.iter().any(is_free) {
            item[at].1.retain(is_free);
        }
    }
    item
}

fn places(page: &Page, field: &Field, values: &[Value]) -> Vec<Place> {
    let (spots, mut places) = (page.spots(field), Vec::new());
    for value in values {
        let place = |spot, odds, pieces| Place { spot, odds, pieces, value: value.clone() };
        if is_free_text(field) {
            let at_spot = |pieces: Vec<Span>| {
                let spot = spots.binary_search_by_key(&pieces[0].start, |spot| spot.span.start).ok()?;
                Some(place(spot, page.wholeness(&pieces), pieces))
            };
            places.extend(page.occurrences(&value.to_string()).into_iter().filter_map(at_spot));
            continue;
        }
        let mut holders: Vec<usize> =
            (0..spots.len()).filter(|at| spelling::holds(&spots[*at], value)).collect();
        if holders.is_empty() {
            holders.extend((0..spots.len()).filter(|at| spelling::could_hold(page, &spots[*at], value)));
        }
        // A number is as much a value in a row of others as in a cell of its own, but "no" is a word as well.
        let odds = |at: usize| if field.is_choice() { page.wholeness(&[spots[at].span]) } else { 1.0 };
        places.extend(holders.into_iter().map(|at| place(at, odds(at), vec![spots[at].span])));
    }
    // Of `any_of` values at one spot, the one with the printed sign or the wholest text is meant.
    let is_resigned = |place: &Place| {
        let printed = spots[place.spot].reading.as_ref().and_then(|reading| reading.value());
        printed.is_some_and(|printed| spelling::is_negative(printed) != spelling::is_negative(&place.value))
    };
    places.sort_by(|a, b| {
        (a.spot, is_resigned(a)).cmp(&(b.spot, is_resigned(b))).then(b.odds.total_cmp(&a.odds))
    });
    places.dedup_by_key(|place| place.spot);
    // A text is first stated and later only mentioned, as a page's choice is in its related items, and one of the field's labels settles much.
    for (rank, place) in places.iter_mut().enumerate().filter(|_| !field.path.contains("[].")) {
        place.odds /= if is_free_text(field) || field.kind == FieldType::Enum && page.is_web_page() {
            libm::powf((rank + 1) as f32, FADING)
        } else {
            1.0
        };
        place.odds *= if page.is_labelled_as(place.pieces[0], field) { LABELLED_AS_FIELD } else { 1.0 };
    }
    if !field.path.contains("[]") || is_free_text(field) {
        places.sort_by(|one, other| other.odds.total_cmp(&one.odds));
        places.truncate(if field.path.contains("[]") { usize::MAX } else { MOST_PLACES });
    }
    places
}

/// The words of a page that stand only inside some stretches.
fn words_only_in(page: &Page, mut stretches: Vec<Span>) -> BTreeSet<String> {
    stretches.sort();
    let (mut inside, mut outside, mut reach, mut next) = (BTreeSet::new(), BTreeSet::new(), 0, 0);
    for term in page.terms().iter().filter(|term| term.is_word()) {
        while let Some(stretch) = stretches.get(next).filter(|it| it.start <= term.span.start) {
            (reach, next) = (reach.max(stretch.end), next + 1);
        }
        if term.span.start < reach { &mut inside } else { &mut outside }.insert(term.name().as_str());
    }
    inside.difference(&outside).map(|word| word.to_string()).collect()
}

impl Case<'_> {
    /// A value that its document does not hold teaches nothing, and least of all absence.
    pub fn is_placed(&self) -> bool {
        self.items.iter().all(|item| !item.is_empty())
    }

    pub fn is_unshown(&self) -> bool {
        !std::ptr::eq(self.page, &self.study.page)
    }

    /// The places of a single value.
    pub fn places(&self) -> &[Place] {
        self.items.first().and_then(|item| item.first()).map_or(&[], |(_, places)| places)
    }

    /// Favours those of a single value's places that a lesson from other layouts does.
    pub fn lean_towards(&mut self, points: &Points, field: &Field) {
        let spots = self.page.spots(field);
        let Some((_, places)) = self.items.first_mut().and_then(|item| item.first_mut()) else { return };
        let of = |place: &Place| points.totals([spots[place.spot].cues()].into_iter())[0];
        let best = places.iter().map(of).max().unwrap_or(0);
        for place in places {
            place.odds *= libm::expf(LEANING * (of(place) - best) as f32 / POINTS_PER_UNIT);
        }
    }
}
