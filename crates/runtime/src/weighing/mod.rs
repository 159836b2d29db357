//! From facts to confidence, in integer arithmetic.
//!
//! Each fact is worth points. Candidates with one value support each other. Confidence is the lower of
//! what the leader's own points earn and what its lead over the runner-up earns.

mod layout;
mod markup;
mod prose;

use std::collections::HashMap;

use fieldwright_core::fact::{LayoutFact, ProseFact};
use fieldwright_core::words::squeeze;
use fieldwright_core::{Candidate, Fact, Reading, Source, Value};

/// What a value earns when it makes one of the contract's rules hold and a rival does not.
pub const RULE_HOLDS: i32 = 50;
/// What each further capability that proposes a value adds.
const SECOND_CAPABILITY: i32 = 30;
/// What each further place that states a value adds, and for how many places.
const REPEATED: i32 = 8;
const MOST_REPEATS: usize = 2;
/// The points that earn the usual least confidence.
const ACCEPTED: i32 = 100;
/// A candidate with fewer points supports nothing.
const CREDIBLE: i32 = 45;

/// Confidence in hundredths by points, and by lead; straight lines join the pairs.
const BY_POINTS: [(i32, i32); 6] = [(0, 0), (60, 50), (100, 80), (130, 92), (160, 97), (200, 99)];
const BY_LEAD: [(i32, i32); 5] = [(0, 50), (15, 80), (40, 92), (70, 97), (100, 99)];

/// The candidates that propose one value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contender {
    /// Indexes of its candidates, the best first.
    pub members: Vec<usize>,
    /// The best candidate's points, and what the others add.
    pub points: i32,
}

/// What a candidate's facts are worth.
pub fn points(facts: &[Fact]) -> i32 {
    facts.iter().map(|fact| worth(*fact)).sum()
}

fn worth(fact: Fact) -> i32 {
    match fact {
        Fact::Known => 1000,
        Fact::OwnRule | Fact::LookedUp | Fact::Computed => 200,
        Fact::WholePhrase => 160,
        Fact::ModelGrounded => 115,
        Fact::ModelJudged => 100,
        Fact::ChecksumHolds => 40,
        Fact::ChecksumFails => -10,
        Fact::Layout(fact) => layout::worth(fact),
        Fact::Markup(fact) => markup::worth(fact),
        Fact::Prose(fact) => prose::worth(fact),
        _ => 0,
    }
}

/// Groups one field's candidates by value, the strongest first; ties keep the order given.
/// Each candidate comes with a number that tells its capability from the others.
pub fn rank(candidates: &[(&Candidate, usize)]) -> Vec<Contender> {
    if let [(only, _)] = candidates
        && !is_of_one_record(only)
    {
        return vec![Contender { members: vec![0], points: points(&only.facts) }];
    }
    let scores: Vec<i32> = candidates.iter().map(|(candidate, _)| points(&candidate.facts)).collect();
    let mut order: Vec<usize> = (0..candidates.len()).collect();
    order.sort_by_key(|index| -scores[*index]);
    let mut contenders: Vec<Contender> = Vec::new();
    let mut by_value = HashMap::new();
    for index in order {
        let at = *by_value.entry(identity(candidates[index].0)).or_insert(contenders.len());
        match contenders.get_mut(at) {
            Some(contender) => contender.members.push(index),
            None => contenders.push(Contender { members: vec![index], points: scores[index] }),
        }
    }
    for contender in &mut contenders {
        let credible = contender.members.iter().filter(|index| scores[**index] >= CREDIBLE);
        contender.points += support(credible.map(|index| candidates[*index]));
        contender.points += objection(contender, candidates);
        // A discount's last day is no due date, whichever capability noticed the discount.
        let discount = Fact::from(LayoutFact::EarnsDiscount);
        if contender
            .members
            .iter()
            .position(|index| candidates[*index].0.facts.contains(&discount))
            .is_some_and(|at| at > 0)
        {
            contender.points += worth(discount);
        }
    }
    level_records(&mut contenders, candidates);
    contenders.sort_by_key(|contender| -contender.points);
    contenders
}

/// What one capability has seen against a place counts for another that proposes the same place.
fn objection(contender: &Contender, candidates: &[(&Candidate, usize)]) -> i32 {
    const OBJECTIONS: [Fact; 3] = [
        Fact::Layout(LayoutFact::OfCorrectedInvoice),
        Fact::Layout(LayoutFact::InOtherUnit),
        Fact::Prose(ProseFact::OfAnotherMatter),
    ];
    let mut members = contender.members.iter().map(|index| candidates[*index].0);
    let Some(best) = members.next() else { return 0 };
    let at_same_place = members.filter(|other| other.evidence.first() == best.evidence.first());
    let facts = at_same_place.flat_map(|other| &other.facts);
    let unheard = facts.filter(|fact| OBJECTIONS.contains(fact) && !best.facts.contains(fact));
    unheard.map(|fact| worth(*fact)).min().unwrap_or(0)
}

/// In a file of several bills, values of different bills tie, and a value of only one is not accepted.
fn level_records(contenders: &mut [Contender], candidates: &[(&Candidate, usize)]) {
    let is_partial = |contender: &Contender| {
        contender.points >= ACCEPTED && is_of_one_record(candidates[contender.members[0]].0)
    };
    let is_alone = contenders.iter().filter(|contender| is_partial(contender)).count() == 1;
    for contender in contenders.iter_mut().filter(|contender| is_partial(contender)) {
        contender.points = ACCEPTED - i32::from(is_alone);
    }
}

fn is_of_one_record(candidate: &Candidate) -> bool {
    candidate.facts.contains(&LayoutFact::InOneOfSeveralRecords.into())
}

fn support<'a>(members: impl Iterator<Item = (&'a Candidate, usize)>) -> i32 {
    let mut capabilities = Vec::new();
    let mut places: Vec<Option<&Source>> = Vec::new();
    for (candidate, capability) in members {
        let place = candidate.evidence.first();
        if !capabilities.contains(&capability) {
            capabilities.push(capability);
            places.push(place);
        } else if places.len() < capabilities.len() + MOST_REPEATS && !places.contains(&place) {
            places.push(place);
        }
    }
    let repeats = (places.len() - capabilities.len()) as i32;
    capabilities.len().saturating_sub(1) as i32 * SECOND_CAPABILITY + repeats * REPEATED
}

/// What two candidates must share to propose one value. Guessed text ignores case and punctuation.
fn identity(candidate: &Candidate) -> Value {
    match &candidate.reading {
        Reading::Value(Value::Text(text)) if !candidate.facts.contains(&Fact::OwnRule) => {
            Value::Text(squeeze(text))
        }
        Reading::Value(value) => value.clone(),
        Reading::Parts(parts) => Value::List(parts.iter().map(identity).collect()),
        Reading::Ambiguous { values, .. } => Value::List(values.clone()),
        _ => Value::Null,
    }
}

/// The confidence, in hundredths, that the leader's own points earn.
pub fn strength(points: i32) -> u8 {
    interpolate(&BY_POINTS, points)
}

/// The leader's confidence, in hundredths.
pub fn confidence(points: i32, runner_up: Option<i32>) -> u8 {
    let by_lead = runner_up.map_or(u8::MAX, |rival| interpolate(&BY_LEAD, points - rival));
    strength(points).min(by_lead)
}

fn interpolate(curve: &[(i32, i32)], at: i32) -> u8 {
    let after = curve.partition_point(|(x, _)| *x <= at);
    let height = match (curve[..after].last(), curve.get(after)) {
        (Some((x0, y0)), Some((x1, y1))) => y0 + (y1 - y0) * (at - x0) / (x1 - x0),
        (Some((_, y)), None) | (None, Some((_, y))) => *y,
        (None, None) => 0,
    };
    height as u8
}
