//! From what each lesson finds in a document to candidates with facts.

use fieldwright_core::contract::learnt::{
    ABSENT_FROM_LAYOUT, BUILT_IN_RIGHT, BUILT_IN_WRONG, FITS_CLOSELY, FITS_IN_PART, FITS_WELL, LEARNT,
    OF_KNOWN_LAYOUT, OUTRANKED,
};
use fieldwright_core::{Candidate, Fact, Field, Reading, Source, Value};

use crate::lesson::{self, Compiled, Finding, Level};
use crate::page::{Page, is_free_text};
use fieldwright_analysis::layout::is_running;

/// The shares of its marks between which a layout's lessons go from no say to a full one.
const FIT: [f32; 2] = [0.25, 0.65];
/// The share from which a document counts as of the layout. Below it, no lesson overrules a guess.
pub(crate) const KNOWN_FIT: f32 = 0.6;
/// How many of the layouts that a document fits have a say.
const MOST_LAYOUTS: usize = 4;
/// The power by which a layout's say falls with its fit against the best: while that has found nothing, and after
/// it has, or if its examples lack the field.
const FALL_OF_SAY: [f32; 2] = [2.0, 8.0];
const FEW_LAYOUTS: usize = 8;
const MOST_CANDIDATES: usize = 3;
/// The backing from which a value counts as a known layout's.
const OF_LAYOUT: f32 = 0.25;
/// The least log odds of each grade, and of a candidate at all.
const GRADES: [(f32, Fact); 3] = [(2.2, FITS_CLOSELY), (1.1, FITS_WELL), (0.0, FITS_IN_PART)];
const FAINTEST: f32 = -1.0;

/// A layout, as it bears on one field of one document.
#[derive(Clone, Copy)]
pub(crate) struct Fitting<'a> {
    /// The share of its marks that the document has.
    pub fit: f32,
    pub lesson: Option<&'a Compiled>,
    pub was_guess_right: Option<bool>,
    pub is_absent: bool,
}

pub(crate) fn could_fit(fit: f32) -> bool {
    fit > FIT[0]
}

/// What speaks for a value, from 0 to 1.
#[derive(Clone, Copy, Default)]
struct Backing {
    by_layout: f32,
    by_kind: f32,
}

impl Backing {
    fn or(self, other: Self) -> Self {
        Self { by_layout: self.by_layout.max(other.by_layout), by_kind: self.by_kind.max(other.by_kind) }
    }

    /// The log odds that the value is right. The factors are those of a logistic regression over documents
    /// of six kinds that no lesson had seen.
    fn log_odds(self, rivals: Self) -> f32 {
        let [layout, kind] = [self.by_layout, self.by_kind].map(libm::sqrtf);
        4.5 * layout + 5.0 * kind - 2.6 * layout * kind - 3.3 * rivals.by_layout - 4.3 * rivals.by_kind - 2.3
    }
}

/// The best value first. A last candidate without a value may say what the layout's examples showed.
/// Also gives the doubt, if any, for which the lessons are silent on a known layout.
pub(crate) fn propose(
    page: &Page,
    field: &Field,
    any_layout: Option<&Compiled>,
    layouts: &[Fitting],
    layouts_learnt: usize,
    has_sure_guess: bool,
) -> (Vec<Candidate>, Option<&'static str>) {
    let mut layouts: Vec<Fitting> = layouts.iter().copied().filter(|layout| could_fit(layout.fit)).collect();
    layouts.sort_by(|one, other| other.fit.total_cmp(&one.fit));
    let known = layouts.first().filter(|best| best.fit >= KNOWN_FIT);

    // No lesson could overrule it.
    if let Some(layout) = known.filter(|it| has_sure_guess && it.was_guess_right == Some(true)) {
        return (remark(field, layout).into_iter().collect(), None);
    }

    let silence = |doubt| (known.and_then(|layout| remark(field, layout)).into_iter().collect(), doubt);

    if known.and_then(|it| it.lesson).is_some_and(|lesson| lesson::is_left_blank(lesson, page, field)) {
        return silence(None);
    }

    // Where few layouts or none have taught the kind, a layout's own lesson speaks for it where it is sure.
    let knows_kind = any_layout.is_some() && layouts_learnt > FEW_LAYOUTS;
    let (mut values, mut is_settled) = (Vec::new(), false);
    for (fit, lesson) in
        layouts.iter().filter_map(|layout| Some((layout.fit, layout.lesson?))).take(MOST_LAYOUTS)
    {
        let closeness = libm::powf(
            fit / layouts[0].fit,
            FALL_OF_SAY[usize::from(is_settled || known.is_some_and(|it| it.is_absent))],
        );
        let say = ((fit - FIT[0]) / (FIT[1] - FIT[0])).min(1.0) * closeness;
        let found = lesson::read(lesson, page, field, Level::Layout);
        // Another layout's lesson may overlook what this one has noticed, and knows no better.
        if let Some(doubt) = doubt_of(&found).filter(|_| known.is_some_and(|it| it.fit == fit) && !is_settled)
        {
            return silence(Some(doubt));
        }
        for finding in found {
            let by_layout = say * finding.chance;
            let by_kind = if knows_kind { 0.0 } else { by_layout * by_layout / 2.0 };
            add(&mut values, is_settled, finding, Backing { by_layout, by_kind });
        }
        if known.is_some_and(|it| it.fit == fit) {
            is_settled = values.first().is_some_and(|(it, _)| it.chance > 0.5);
        }
    }
    let level = if known.is_some() { Level::KindOnKnownLayout } else { Level::Kind };
    let heard = any_layout.filter(|it| known.is_some() || !it.lesson.is_for_known_layouts);
    // A choice that its layout has settled needs no signals, and one that it only signals is not printed there.
    let has_own_lesson = known.is_some_and(|it| it.lesson.is_some());
    let is_signalled = known.and_then(|it| it.lesson).is_some_and(|it| !it.lesson.signals.is_empty());
    let heard = heard.filter(|it| if it.lesson.signals.is_empty() { !is_signalled } else { !is_settled });
    let found = heard.map(|lesson| lesson::read(lesson, page, field, level)).unwrap_or_default();
    if known.is_some() && values.is_empty() && doubt_of(&found).is_some() {
        return silence(doubt_of(&found));
    }
    for finding in found {
        // Two long lists easily differ in some item, and then the layout's own knows better.
        let is_rival = matches!(finding.essence, Value::List(_))
            && values.iter().all(|(it, _)| it.essence != finding.essence);
        if is_rival && known.is_some() && values.first().is_some_and(|(_, it)| it.by_layout >= OF_LAYOUT) {
            continue;
        }
        // Where the layout's own lesson finds no end to a text, the document has a new wording.
        let is_reworded = has_own_lesson
            && !is_settled
            && is_free_text(field)
            && finding.candidate.text().is_some_and(is_running);
        let by_kind = finding.chance * if is_reworded { lesson::ON_NEW_LAYOUT } else { 1.0 };
        add(&mut values, is_settled, finding, Backing { by_layout: 0.0, by_kind });
    }

    let log_odds = |at: usize| {
        let rivals = values.iter().enumerate().filter(|(other, _)| *other != at);
        values[at].1.log_odds(rivals.fold(Backing::default(), |all, (_, (_, backing))| all.or(*backing)))
    };
    let mut ranked: Vec<_> =
        (0..values.len()).map(log_odds).collect::<Vec<_>>().into_iter().zip(values).collect();
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
    ranked.retain(|(log_odds, _)| *log_odds > FAINTEST);
    let candidates =
        ranked.into_iter().take(MOST_CANDIDATES).enumerate().map(|(rank, (log_odds, (finding, backing)))| {
            let mut candidate = finding.candidate;
            let is_of_layout = known.is_some() && backing.by_layout >= OF_LAYOUT;
            let facts = [(true, LEARNT), (is_of_layout, OF_KNOWN_LAYOUT), (rank > 0, OUTRANKED)];
            candidate.facts.extend(Fact::holding(facts));
            candidate.facts.extend(
                GRADES.into_iter().find(|(least, _)| rank == 0 && log_odds >= *least).map(|(_, it)| it),
            );
            candidate
        });
    (candidates.chain(known.and_then(|layout| remark(field, layout))).collect(), None)
}

fn doubt_of(found: &[Finding]) -> Option<&'static str> {
    found.first()?.doubt
}

/// Two lessons may spell what stands in one place differently; the layout's comes first, and stays.
/// Once the known layout's lesson has settled on a text, the others only say whether it starts there.
fn add(values: &mut Vec<(Finding, Backing)>, is_settled: bool, finding: Finding, backing: Backing) {
    if finding.doubt.is_some() {
        return;
    }
    let place = &finding.candidate.evidence;
    let is_same =
        |it: &Finding| it.essence == finding.essence || !place.is_empty() && it.candidate.evidence == *place;
    let start = |it: &Finding| match it.candidate.evidence.first() {
        Some(Source::Text(span)) => Some(span.start),
        _ => None,
    };
    let is_first = is_settled && start(&finding).is_some() && start(&finding) == start(&values[0].0);
    match is_first.then_some(0).or_else(|| values.iter().position(|(it, _)| is_same(it))) {
        Some(at) => values[at].1 = values[at].1.or(backing),
        None => values.push((finding, backing)),
    }
}

/// What a layout's examples showed, as a candidate that has no value.
pub(crate) fn remark(field: &Field, layout: &Fitting) -> Option<Candidate> {
    let remarks = [
        (layout.is_absent, ABSENT_FROM_LAYOUT, "the examples of this layout have no such value"),
        (
            layout.was_guess_right == Some(false),
            BUILT_IN_WRONG,
            "the built-in finders were wrong on this layout",
        ),
        (
            layout.was_guess_right == Some(true),
            BUILT_IN_RIGHT,
            "the built-in finders were right on this layout",
        ),
    ];
    let holding = remarks.into_iter().filter(|(holds, ..)| *holds);
    let mut candidate =
        Candidate::of_parts(field.id, Vec::new(), holding.clone().map(|(_, fact, _)| fact).collect());
    candidate.reading = Reading::Invalid(holding.map(|(.., message)| message).next()?.into());
    candidate.facts.push(LEARNT);
    Some(candidate)
}
