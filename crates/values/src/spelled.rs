//! Numbers in words: "twenty-two", "einundzwanzig", "quatre-vingt-dix", "dos mil doce".

use std::ops::Range;

use crate::lexicon::{Role, WORDS, folded, word};
use crate::text::{byte, word_at};

/// "nine hundred and ninety-nine thousand nine hundred and ninety-nine" has fewer.
const MOST_WORDS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Atom {
    Number(u32),
    And,
    /// What makes it an ordinal.
    Rank,
}

/// Splits a compound into the words of the table.
fn split(rest: &str, atoms: &mut Vec<Atom>, depth: usize) -> bool {
    if depth > 8 {
        return false;
    }
    for cut in (1..=rest.len().min(14)).rev().filter(|cut| rest.is_char_boundary(*cut)) {
        let Some(known) = WORDS.get(&rest[..cut]) else { continue };
        let is_last = cut == rest.len();
        let atom = match known.number {
            _ if is_last && depth > 0 && known.is(Role::Ending) && atoms.last() != Some(&Atom::And) => {
                Atom::Rank
            }
            Some(number) => Atom::Number(number),
            None if depth > 0 && !is_last && known.is(Role::And) => Atom::And,
            None => continue,
        };
        atoms.push(atom);
        if is_last && known.is(Role::Rank) {
            atoms.push(Atom::Rank);
        }
        if is_last || split(&rest[cut..], atoms, depth + 1) {
            return true;
        }
        atoms.pop();
    }
    false
}

/// The number that the atoms make, if they make one.
fn sum(atoms: &[Atom]) -> Option<u64> {
    let (mut total, mut group, mut joined) = (0_u64, 0_u64, false);
    let mut last_scale = u64::MAX;
    for atom in atoms {
        let Atom::Number(number) = *atom else {
            joined = *atom == Atom::And;
            continue;
        };
        let (number, low) = (u64::from(number), group % 100);
        match number {
            0 if atoms.len() > 1 => return None,
            1000.. if number < last_scale => {
                (total, group, last_scale) = (total + group.max(1) * number, 0, number);
            }
            100 if group < 20 && !joined => group = group.max(1) * 100,
            200..=900 if group == 0 => group = number,
            20 if low == 4 && !joined => group += 76,
            0..100 if low == 0 => group += number,
            1..10 if low % 10 == 0 => group += number,
            10..20 if low == 60 || low == 80 => group += number,
            20..100 if low < 10 && joined && number % 10 == 0 => group += number,
            _ => return None,
        }
        joined = false;
    }
    Some(total + group)
}

/// The longest number or ordinal in words that starts at `at`, and where it ends.
pub fn number_at(text: &str, at: usize) -> Option<(u64, usize)> {
    longest(text, at, true)
}

/// As [`number_at`], without ordinals.
pub(crate) fn count_at(text: &str, at: usize) -> Option<(u64, usize)> {
    longest(text, at, false)
}

/// Whether `number` only looks like one beside `neighbour`: "due October".
pub(crate) fn is_false_friend(text: &str, number: &Range<usize>, neighbour: &Range<usize>) -> bool {
    word(text, number).is(Role::FalseFriend) && word(text, neighbour).is(Role::English)
}

fn longest(text: &str, mut at: usize, takes_ordinals: bool) -> Option<(u64, usize)> {
    let (mut atoms, mut best) = (Vec::new(), None);
    for _ in 0..MOST_WORDS {
        let letters = word_at(text, at);
        if !atoms.is_empty() && word(text, &letters).is(Role::And) {
            atoms.push(Atom::And);
        } else if split(&folded(&text[letters.clone()]), &mut atoms, 0)
            && (takes_ordinals || !atoms.contains(&Atom::Rank))
            && let Some(value) = sum(&atoms)
        {
            best = Some((value, letters.end));
        } else {
            break;
        }
        if !matches!(byte(text, letters.end), b' ' | b'-') || atoms.contains(&Atom::Rank) {
            break;
        }
        at = letters.end + 1;
    }
    best
}

/// A year in words, also as it is spoken: "nineteen ninety-five".
pub(crate) fn year_at(text: &str, at: usize) -> Option<(u64, usize)> {
    let (first, end) = number_at(text, at)?;
    match first {
        1500..2200 => Some((first, end)),
        19 | 20 => {
            let (rest, end) = number_at(text, end + 1).filter(|(rest, _)| (10..100).contains(rest))?;
            Some((first * 100 + rest, end))
        }
        _ => None,
    }
}
