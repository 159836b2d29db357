//! One phrase that signals a value, with the wording in which the examples had it: `| no [tablets needed] |`.

use fieldwright_core::contract::learnt::WeighedCue;
use fieldwright_core::words::fold;

use super::Level;
use crate::cue::{Cue, Kind};
use crate::page::{CELL_EDGE, Page, Phrase};
use crate::placing::Study;

pub(super) struct Signal {
    pub cue: Cue,
    pub phrase: String,
    pub points: i32,
    /// The words before it and after it, the nearest first.
    wording: [Vec<String>; 2],
}

impl Signal {
    pub fn of(stored: &WeighedCue) -> Self {
        let (before, rest) = stored.text.split_once('[').unwrap_or(("", &stored.text));
        let (phrase, after) = rest.split_once(']').unwrap_or((rest, ""));
        let word = |word: &str| if word.contains(char::is_alphabetic) { fold(word) } else { word.to_owned() };
        Self {
            cue: Cue::written(Kind::Says, phrase),
            phrase: phrase.to_owned(),
            points: stored.points,
            wording: [
                before.split_whitespace().rev().map(word).collect(),
                after.split_whitespace().map(word).collect(),
            ],
        }
    }

    /// A phrase with the words that stand around it in each of some examples. Those that differ say nothing.
    pub fn text<'a>(phrase: &str, places: impl Iterator<Item = (&'a Study<'a>, Phrase)>) -> String {
        let wordings = places.map(|(study, place)| {
            let is_of_form = |word: &&str| !word.starts_with('<') && !study.private_words.contains(*word);
            study.page.wording_around(place).map(|side| side.into_iter().take_while(is_of_form).collect())
        });
        let shared = wordings.reduce(|mut all: [Vec<&str>; 2], own| {
            for (all, own) in all.iter_mut().zip(own) {
                all.truncate(all.iter().zip(own).take_while(|(one, other)| **one == *other).count());
            }
            all
        });
        match shared.filter(|sides| sides.iter().any(|side| !side.is_empty())) {
            Some([before, after]) => {
                let phrase = format!("[{phrase}]");
                before.into_iter().rev().chain([&*phrase]).chain(after).collect::<Vec<_>>().join(" ")
            }
            None => phrase.to_owned(),
        }
    }

    /// Whether it means at a place what it did in the examples. A new layout has a wording of its own, so
    /// there only a denial speaks against it.
    pub fn is_as_taught(&self, page: &Page, place: Phrase, level: Level) -> bool {
        let around = page.wording_around(place);
        let is_known = |(taught, own): (&Vec<String>, &Vec<&str>)| {
            taught.iter().zip(own.iter().chain([&CELL_EDGE])).all(|(taught, own)| taught == own)
        };
        let is_denied =
            around[0].iter().any(|word| page.is_denial(word) && !self.wording[0].iter().any(|it| it == word));
        !is_denied && (level == Level::Kind || self.wording.iter().zip(&around).all(is_known))
    }
}
