//! From facts to confidence, in integer arithmetic.
//!
//! Each fact is worth points. Candidates with one value support each other. Confidence is the lower of
//! what the leader's own points earn and what its lead over the runner-up earns.

use std::borrow::Cow;
use std::collections::HashMap;

use fieldwright_core::words::squeeze;
use fieldwright_core::{Candidate, Fact, Reading, Source, Value};

use crate::weights::{Reach, TABLE};

/// What candidates with one value give each other.
pub const RULE_HOLDS: Fact = Fact::new("rule_holds");
const SECOND_CAPABILITY: Fact = Fact::new("second_capability");
const REPEATED: Fact = Fact::new("repeated");
const MOST_REPEATS: usize = 2;
/// The points that earn the usual least confidence.
pub(crate) const ACCEPTED: i32 = 100;
/// A candidate with fewer points supports nothing.
const CREDIBLE: i32 = 60;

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

/// What one fact is worth.
pub fn worth(fact: Fact) -> i32 {
    TABLE.of(fact).points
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
    }
    level_records(&mut contenders, candidates);
    contenders.sort_by_key(|contender| -contender.points);
    contenders
}

/// What one capability has seen against a place or a value counts for another that proposes the same.
fn objection(contender: &Contender, candidates: &[(&Candidate, usize)]) -> i32 {
    let mut members = contender.members.iter().map(|index| candidates[*index].0);
    let Some(best) = members.next() else { return 0 };
    let unheard = members.flat_map(|other| {
        let is_same_place = other.evidence.first() == best.evidence.first();
        let weights = other.facts.iter().filter(|fact| !best.has(**fact)).map(|fact| TABLE.of(*fact));
        weights.filter(move |weight| {
            weight.reach == Reach::Value || weight.reach == Reach::Place && is_same_place
        })
    });
    unheard.map(|weight| weight.points).min().unwrap_or(0)
}

/// In a file of several records, values of different records tie, and a value of only one is not accepted.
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
    candidate.facts.contains(&Fact::IN_ONE_OF_SEVERAL_RECORDS)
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
    capabilities.len().saturating_sub(1) as i32 * worth(SECOND_CAPABILITY) + repeats * worth(REPEATED)
}

/// What two candidates must share to propose one value. Guessed text ignores case and punctuation.
fn identity(candidate: &Candidate) -> Cow<'_, Value> {
    Cow::Owned(match &candidate.reading {
        Reading::Value(Value::Text(text)) if !candidate.facts.contains(&Fact::OWN_RULE) => {
            Value::Text(squeeze(text))
        }
        Reading::Value(value) => return Cow::Borrowed(value),
        Reading::Parts(parts) => Value::List(parts.iter().map(|part| identity(part).into_owned()).collect()),
        Reading::Ambiguous { values, .. } => Value::List(values.clone()),
        _ => Value::Null,
    })
}

/// The confidence, in hundredths, that the leader's own points earn.
pub fn strength(points: i32) -> u8 {
    TABLE.by_points.at(points)
}

/// The leader's confidence, in hundredths.
pub fn confidence(points: i32, runner_up: Option<i32>) -> u8 {
    let by_lead = runner_up.map_or(u8::MAX, |rival| TABLE.by_lead.at(points - rival));
    strength(points).min(by_lead)
}
