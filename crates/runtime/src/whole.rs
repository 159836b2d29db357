//! The confidence of an artifact as a whole.

use fieldwright_core::artifact::Outcome;

/// The most that any value's confidence can be. It stands for all from there up to certainty.
const CEILING: u8 = 99;
/// Chances are multiplied as whole numbers of this many parts, which is the same on every machine.
const PARTS: u64 = 1_000_000_000;

/// The chance, in hundredths, that every value is right: the product of the fields' chances.
///
/// A list or an object counts once, as its least sure part. Values at the ceiling count once together,
/// and one that is computed from other fields adds no risk to theirs.
pub fn confidence(fields: &[(String, Outcome)]) -> u8 {
    let mut chances: Vec<(&str, u8)> = Vec::new();
    let mut least = None;
    for (path, field) in fields.iter().filter_map(|(path, outcome)| Some((path, outcome.resolved()?))) {
        least = Some(field.confidence.min(least.unwrap_or(CEILING)));
        let is_part = |whole: &str| path.strip_prefix(whole).is_some_and(|rest| rest.starts_with(['[', '.']));
        match chances.last_mut() {
            Some((whole, chance)) if is_part(whole) => *chance = field.confidence.min(*chance),
            _ if field.evidence.first().is_some_and(|place| !place.inputs.is_empty()) => {}
            _ => chances.push((path, field.confidence)),
        }
    }
    let risky = chances.into_iter().map(|(_, chance)| chance).filter(|chance| *chance < CEILING);
    let product = risky.fold(PARTS, |product, chance| product * u64::from(chance) / 100);
    least.map_or(0, |least| least.min(((product * 100 + PARTS / 2) / PARTS) as u8))
}
