//! Between a lesson's value and a built-in guess, by how such answers did on examples left out.

use fieldwright_core::contract::learnt::{
    BUILT_IN_RIGHT, BUILT_IN_WRONG, FITS_CLOSELY, FITS_IN_PART, FITS_WELL, Footing, LEARNT, OF_KNOWN_LAYOUT,
    OUTRANKED, Tally,
};
use fieldwright_core::words::squeeze;
use fieldwright_core::{Candidate, Reading, Value};

use crate::reconciler::USUAL_THRESHOLD;

/// How many trials a footing's usual confidence counts for against its own tally.
const TRIALS_BEHIND_USUAL: u64 = 16;
/// The same for a lesson against a guess.
const TRIALS_BEHIND_CONTEST: u64 = 4;
/// How many mistakes, in hundredths, the usual figures count for against a field's record on kindred footings.
const MISTAKES_BEHIND_USUAL: u64 = 300;
/// A guess that is wrong once in so many answers is not yet shown wrong.
const ANSWERS_FOR_EACH_SLIP: u32 = 3;
/// With fewer trials of a field, the lesson for any layout answers alone only if it fits closely.
const TRIALS_OF_KIND: u64 = 8;
/// Lessons that were tried so often, and were never right, are no likelier right than wrong however well they fit.
const TRIALS_IN_VAIN: u32 = 3;
const AT_EVEN_ODDS: u8 = 50;
const HIGHEST_CONFIDENCE: u64 = 99;
/// From this confidence on, a guess gains little by a lesson that agrees with it.
pub(crate) const SURE: u8 = 90;

/// The footings on which a field tends to do well or badly together.
#[derive(PartialEq)]
enum Family {
    Layout,
    Kind,
    Guess,
    Alone,
}

/// A footing's family, and its confidence before any example has tried it. `guess` is a guess's own.
fn usual(footing: Footing, guess: u8) -> (Family, u8) {
    match footing {
        Footing::LayoutSure => (Family::Layout, 97),
        Footing::LayoutLikely => (Family::Layout, 88),
        Footing::LayoutPossible => (Family::Layout, 66),
        Footing::KindSure => (Family::Kind, 93),
        Footing::KindLikely => (Family::Kind, 80),
        Footing::KindPossible => (Family::Kind, 60),
        Footing::Agreed => (Family::Alone, guess.max(96)),
        Footing::BuiltIn => (Family::Guess, guess),
        Footing::BuiltInContested => (Family::Guess, guess.saturating_sub(8)),
        Footing::BuiltInOverruled => (Family::Alone, 30),
    }
}

fn tally_of(footing: Footing, tallies: &[(Footing, Tally)]) -> Tally {
    tallies.iter().find(|(known, _)| *known == footing).map(|(_, tally)| *tally).unwrap_or_default()
}

fn is_shown_wrong(tally: Tally) -> bool {
    tally.of - tally.right > 1 + tally.of / ANSWERS_FOR_EACH_SLIP
}

/// The usual odds of a footing, scaled by how the field did on its family, and drawn towards its own tally.
fn confidence(footing: Footing, guess: u8, tallies: &[(Footing, Tally)]) -> u8 {
    let trials: u64 = tallies.iter().map(|(_, tally)| u64::from(tally.of)).sum();
    let own = tally_of(footing, tallies);
    let is_untried = footing == Footing::KindLikely && own.of == 0 && trials < TRIALS_OF_KIND;
    let (family, right) = usual(if is_untried { Footing::KindPossible } else { footing }, guess);
    let kindred =
        tallies.iter().filter(|(other, _)| usual(*other, guess).0 == family).map(|(_, tally)| tally);
    let was_in_vain =
        kindred.clone().all(|it| it.right == 0) && kindred.map(|it| it.of).sum::<u32>() >= TRIALS_IN_VAIN;
    let right = if was_in_vain && family == Family::Kind { right.min(AT_EVEN_ODDS) } else { right };
    let (mut made, mut expected) = (MISTAKES_BEHIND_USUAL, MISTAKES_BEHIND_USUAL);
    let others = tallies.iter().filter(|(other, _)| *other != footing && family != Family::Alone);
    for (other, tally) in others.filter(|(other, _)| usual(*other, guess).0 == family) {
        made += 100 * u64::from(tally.of - tally.right);
        expected += u64::from(tally.of) * u64::from(100 - usual(*other, guess).1.min(100));
    }
    // On new layouts, close fits that were right do not vouch for loose ones.
    if footing == Footing::KindPossible {
        made = made.max(expected);
    }
    let (pro, contra) = (u64::from(right) * expected, u64::from(100 - right.min(100)) * made);
    let right = 100 * u64::from(own.right) + TRIALS_BEHIND_USUAL * 100 * pro / (pro + contra);
    let measured = (right / (u64::from(own.of) + TRIALS_BEHIND_USUAL)).min(HIGHEST_CONFIDENCE) as u8;
    // A guess that would pass without lessons loses only where examples show it wrong, and a few slips do not.
    let is_guess = family == Family::Guess || footing == Footing::Agreed;
    if is_guess && !is_shown_wrong(own) { measured.max(guess.min(USUAL_THRESHOLD)) } else { measured }
}

/// What is claimed for one field of one document.
#[derive(Clone, Copy)]
pub struct Claims<'a> {
    /// The lessons' best candidate, and its value.
    pub lesson: Option<(&'a Candidate, &'a Value)>,
    /// What the other finders would give by themselves, and its confidence.
    pub guess: Option<(&'a Value, u8)>,
    /// Whether they were right on the examples of the document's layout, as [`was_guess_right`] says.
    pub was_guess_right: Option<bool>,
}

/// One of the two claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The lessons.
    Lesson,
    /// The other finders.
    Guess,
}

/// How the claims end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// A side's value, with its confidence.
    Accepted(Side, u8),
    /// The surer side, which is not sure enough.
    Weak(Side, u8),
    /// Each is sure enough of another value.
    Conflict,
    /// There is no claim.
    Nothing,
}

/// Whether a candidate is the one that the lessons put first.
pub fn is_lessons_choice(candidate: &Candidate) -> bool {
    candidate.has(LEARNT) && !candidate.has(OUTRANKED) && !matches!(candidate.reading, Reading::Invalid(_))
}

/// What a candidate says of the built-in finders on the document's layout, if anything.
pub fn was_guess_right(candidate: &Candidate) -> Option<bool> {
    (candidate.has(BUILT_IN_RIGHT) || candidate.has(BUILT_IN_WRONG)).then(|| !candidate.has(BUILT_IN_WRONG))
}

/// None if it fits too faintly to count by itself.
fn footing_of(lesson: &Candidate) -> Option<Footing> {
    let grades = [
        (FITS_CLOSELY, Footing::LayoutSure, Footing::KindSure),
        (FITS_WELL, Footing::LayoutLikely, Footing::KindLikely),
        (FITS_IN_PART, Footing::LayoutPossible, Footing::KindPossible),
    ];
    let (_, of_layout, of_kind) = grades.into_iter().find(|(grade, ..)| lesson.has(*grade))?;
    Some(if lesson.has(OF_KNOWN_LAYOUT) { of_layout } else { of_kind })
}

impl Claims<'_> {
    /// Whether both sides give one value.
    pub fn agree(&self) -> bool {
        self.lesson.zip(self.guess).is_some_and(|((_, taught), (guessed, _))| is_within(taught, guessed))
    }

    /// Whether the lesson's text is the guess and more, so that they do not contest its place.
    fn only_lengthens(&self) -> bool {
        matches!((self.lesson, self.guess), (Some((_, Value::Text(taught))), Some((Value::Text(guessed), _))) if taught.starts_with(&**guessed))
    }

    /// On a new layout a lesson overlooks the same rows as the guess, so it cannot say that a list is whole.
    fn is_doubted_list(&self) -> bool {
        matches!(self.guess, Some((Value::List(_), confidence)) if confidence < USUAL_THRESHOLD)
    }

    /// Whether one side's text is a part of the other's.
    fn differ_in_extent(&self) -> bool {
        let (Some((_, Value::Text(taught))), Some((Value::Text(guessed), _))) = (self.lesson, self.guess)
        else {
            return false;
        };
        let (taught, guessed) = (squeeze(taught), squeeze(guessed));
        taught.contains(&guessed) || guessed.contains(&taught)
    }

    /// What the layout's examples say of the guess. They do not vouch for an unsure one where their own lesson
    /// closely fits another place.
    fn layouts_word(&self) -> Option<bool> {
        let is_sure = self.lesson.and_then(|(it, _)| footing_of(it)) == Some(Footing::LayoutSure);
        let is_outdone = is_sure
            && !self.agree()
            && !self.differ_in_extent()
            && self.guess.is_some_and(|(_, confidence)| confidence < SURE);
        self.was_guess_right.filter(|was_right| !(*was_right && is_outdone))
    }

    /// What each side's value rests on; an agreed one may rest on two things, and a guess that its layout
    /// upholds rests on itself.
    pub fn footings(&self) -> Vec<(Side, Footing)> {
        let lesson = self.lesson.and_then(|(candidate, _)| footing_of(candidate));
        let is_firm_on_layout = matches!(lesson, Some(Footing::LayoutSure | Footing::LayoutLikely));
        let is_firm = is_firm_on_layout || matches!(lesson, Some(Footing::KindSure | Footing::KindLikely));
        let (of_lesson, of_guess) = match self.layouts_word() {
            _ if self.guess.is_none() => (lesson, None),
            Some(false) if self.agree() && !is_firm => (lesson, Some(Footing::BuiltInOverruled)),
            _ if self.agree() && self.is_doubted_list() && !is_firm_on_layout => {
                (None, Some(Footing::BuiltIn))
            }
            // Values that a guess confirms are the easy ones, and would flatter the tallies for any layout.
            _ if self.agree() => (lesson.filter(|_| is_firm_on_layout), Some(Footing::Agreed)),
            Some(true) => (None, None),
            // The layout's own examples have settled this.
            Some(false) if is_firm => (lesson, None),
            Some(false) => (lesson, Some(Footing::BuiltInOverruled)),
            None if is_firm_on_layout => (lesson, Some(Footing::BuiltInOverruled)),
            None if is_firm => (None, Some(Footing::BuiltInContested)),
            None => (None, Some(Footing::BuiltIn)),
        };
        of_lesson
            .map(|it| (Side::Lesson, it))
            .into_iter()
            .chain(of_guess.map(|it| (Side::Guess, it)))
            .collect()
    }

    /// `needed` is the least confidence, in hundredths.
    pub fn rule(&self, tallies: &[(Footing, Tally)], needed: u8) -> Ruling {
        let own = self.guess.map_or(0, |(_, confidence)| confidence);
        // Where both were right on a layout's examples and now differ, the guess is mostly the right one.
        if self.layouts_word() == Some(true) && self.guess.is_some() && !self.agree() {
            return if own < needed {
                Ruling::Weak(Side::Guess, own)
            } else {
                Ruling::Accepted(Side::Guess, own)
            };
        }
        let mut footings = self.footings();
        let opposed = footings
            .iter()
            .map(|(_, it)| *it)
            .find(|it| matches!(it, Footing::BuiltInContested | Footing::BuiltInOverruled));
        let opposed = opposed.filter(|_| !self.agree()).map(|footing| (footing, tally_of(footing, tallies)));
        // A guess that mostly was wrong where a lesson differed gives way to a firm one.
        if opposed
            .is_some_and(|(footing, tally)| footing == Footing::BuiltInContested && is_shown_wrong(tally))
        {
            let lesson = self.lesson.and_then(|(candidate, _)| footing_of(candidate));
            footings.extend(lesson.filter(|it| *it != Footing::KindLikely).map(|it| (Side::Lesson, it)));
        }
        // A lesson that overrules a guess is wrong whenever that guess is right.
        let most = opposed.filter(|_| !self.only_lengthens()).map_or(100, |(_, tally)| {
            100 - 100 * u64::from(tally.right) / (u64::from(tally.of) + TRIALS_BEHIND_CONTEST)
        });
        let measured = |(side, footing)| match (side, confidence(footing, own, tallies)) {
            (Side::Lesson, confidence) => (side, confidence.min(most as u8)),
            guess => guess,
        };
        let mut sides: Vec<(Side, u8)> = footings.into_iter().map(measured).collect();
        sides.sort_by_key(|(_, confidence)| std::cmp::Reverse(*confidence));
        match sides[..] {
            [] => Ruling::Nothing,
            [(side, confidence), ..] if confidence < needed => Ruling::Weak(side, confidence),
            // A layout's examples have taught where a text ends. Any other guess may know more: a currency, a member.
            [(_, confidence), ..] if self.agree() => match self.lesson {
                Some((lesson, Value::Text(_))) if lesson.has(OF_KNOWN_LAYOUT) => {
                    Ruling::Accepted(Side::Lesson, confidence)
                }
                _ => Ruling::Accepted(Side::Guess, confidence),
            },
            [(_, first), (_, second)] if second >= needed.max(USUAL_THRESHOLD) || first == second => {
                Ruling::Conflict
            }
            [(side, confidence), ..] => Ruling::Accepted(side, confidence),
        }
    }
}

/// Whether all that a lesson's value says is in a guess. It lacks the members that no example labelled.
fn is_within(taught: &Value, guessed: &Value) -> bool {
    match (taught, guessed) {
        (Value::Text(one), Value::Text(other)) => squeeze(one) == squeeze(other),
        (Value::List(ours), Value::List(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(one, other)| is_within(one, other))
        }
        (Value::Object(ours), Value::Object(theirs)) => ours
            .iter()
            .all(|(name, one)| theirs.iter().any(|(key, other)| key == name && is_within(one, other))),
        _ => crate::reconciler::agree(taught, guessed),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lesson_for_any_layout_that_was_never_right_is_not_sure() {
        let with =
            |right| confidence(Footing::KindSure, 0, &[(Footing::KindPossible, Tally { right, of: 3 })]);
        assert!(with(0) < USUAL_THRESHOLD && with(2) >= USUAL_THRESHOLD);
    }

    #[test]
    fn only_a_layouts_own_lesson_vouches_for_a_list_in_doubt() {
        let list = Value::List(vec![Value::Text("Oak".into())]);
        let rule = |facts: &[_]| {
            let lesson = Candidate::of_parts(Default::default(), Vec::new(), facts.to_vec());
            Claims { lesson: Some((&lesson, &list)), guess: Some((&list, 60)), was_guess_right: None }
                .rule(&[], 80)
        };
        assert_eq!(rule(&[LEARNT, FITS_CLOSELY]), Ruling::Weak(Side::Guess, 60));
        assert!(matches!(rule(&[LEARNT, FITS_CLOSELY, OF_KNOWN_LAYOUT]), Ruling::Accepted(..)));
    }
}
