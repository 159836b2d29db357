//! One field's readable candidates, grouped by value and ranked.

use fieldwright_core::{Reading, Value};

use super::decision::Terms;
use super::proposal::Proposal;
use crate::weighing::{self, Contender, RULE_HOLDS, worth};

/// The strength, in hundredths, from which a candidate can speak for another.
const CREDIBLE_STRENGTH: u8 = 40;
/// Ambiguous contenders below these places are left as they are, which bounds the work.
const MOST_AMBIGUITIES: usize = 16;

pub(super) fn is_credible(points: i32) -> bool {
    weighing::strength(points) >= CREDIBLE_STRENGTH
}

/// Whether two values can be one: an amount with no currency fits the same amount with one.
pub(crate) fn agree(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Money(a), Value::Money(b)) if a.currency.is_some() && b.currency.is_some() => a == b,
        (Value::Money(_), _) | (_, Value::Money(_)) => a.as_decimal() == b.as_decimal(),
        _ => a == b,
    }
}

/// Ranks the proposals at `indexes`. The members of each contender are indexes of `proposals`.
pub(super) fn rank(proposals: &[Proposal], indexes: &[usize], terms: &Terms) -> Vec<Contender> {
    let candidate = |at: &usize| (&proposals[*at].candidate, proposals[*at].by.slot);
    let mut contenders = match indexes {
        [only] => weighing::rank(&[candidate(only)]),
        _ => weighing::rank(&indexes.iter().map(candidate).collect::<Vec<_>>()),
    };
    for contender in &mut contenders {
        contender.members.iter_mut().for_each(|member| *member = indexes[*member]);
        contender.points += terms.head_start;
    }
    if contenders.len() > 1 {
        settle_ambiguities(proposals, &mut contenders);
    }
    for contender in &mut contenders {
        if proposals[contender.members[0]].value().is_some_and(|value| terms.favoured.contains(value)) {
            contender.points += worth(RULE_HOLDS);
        }
    }
    contenders.sort_by_key(|contender| -contender.points);
    contenders
}

/// Where exactly one reading of an ambiguous contender is credibly stated elsewhere, the two join.
fn settle_ambiguities(proposals: &[Proposal], contenders: &mut Vec<Contender>) {
    for at in (0..contenders.len().min(MOST_AMBIGUITIES)).rev() {
        let Reading::Ambiguous { values, .. } = &proposals[contenders[at].members[0]].candidate.reading
        else {
            continue;
        };
        let states_one = |other: &Contender| {
            let value = proposals[other.members[0]].value();
            is_credible(other.points) && value.is_some_and(|value| values.iter().any(|one| agree(one, value)))
        };
        let witnesses: Vec<usize> = (0..contenders.len()).filter(|at| states_one(&contenders[*at])).collect();
        if let [witness] = witnesses[..] {
            let ambiguous = contenders[at].clone();
            contenders[witness].points = contenders[witness].points.max(ambiguous.points);
            contenders[witness].members.extend(ambiguous.members);
            contenders.remove(at);
        }
    }
}
