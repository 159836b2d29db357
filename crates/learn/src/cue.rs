//! Cues: what can be true of a place in a document. Their names and meanings are a stored format.

use std::cell::RefCell;

use fieldwright_core::contract::learnt::WeighedCue;
use rustc_hash::FxHashMap;

/// The points that make a place e times as likely.
pub(crate) const POINTS_PER_UNIT: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Key,
    After,
    Label,
    LineStarts,
    Left,
    MarkBefore,
    AfterShape,
    Before,
    Right,
    MarkAfter,
    BeforeShape,
    Under,
    Column,
    PreviousLine,
    PreviousLineHas,
    PreviousLineEnds,
    TwoLinesUp,
    NextLine,
    NextLineHas,
    Section,
    Line,
    Element,
    At,
    Place,
    Row,
    Shape,
    Is,
    Word,
    Holds,
    Length,
    Says,
}

/// What a lesson is about, which decides how much each kind of cue is trusted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    Layout,
    AnyLayout,
    Rows,
    Ends,
}

/// Each kind with its key, and with the weight to expect of such a cue in each [`Scope`] before any
/// example is seen. With one example this is all that tells a label from a coincidence.
#[rustfmt::skip]
const KINDS: [(Kind, &str, [f32; 4]); 31] = [
    (Kind::Key,              "key",                [1.50, 1.20, 1.50, 0.00]),
    (Kind::After,            "after",              [1.00, 0.80, 0.50, 0.00]),
    (Kind::Label,            "label",              [1.00, 0.80, 0.40, 0.00]),
    (Kind::LineStarts,       "line_starts",        [0.80, 0.70, 0.70, 0.50]),
    (Kind::Left,             "left",               [0.60, 1.00, 0.60, 0.00]),
    (Kind::MarkBefore,       "mark_before",        [0.50, 0.40, 0.50, 0.00]),
    (Kind::AfterShape,       "after_shape",        [0.50, 0.60, 0.30, 0.00]),
    (Kind::Before,           "before",             [0.60, 0.60, 0.60, 0.80]),
    (Kind::Right,            "right",              [0.35, 0.40, 0.40, 0.00]),
    (Kind::MarkAfter,        "mark_after",         [0.40, 0.40, 0.50, 0.80]),
    (Kind::BeforeShape,      "before_shape",       [0.30, 0.30, 0.30, 0.70]),
    (Kind::Under,            "under",              [0.70, 0.60, 0.20, 0.00]),
    (Kind::Column,           "column",             [0.60, 0.50, 0.80, 0.00]),
    (Kind::PreviousLine,     "previous_line",      [0.60, 0.50, 0.30, 0.00]),
    (Kind::PreviousLineHas,  "previous_line_has",  [0.30, 0.40, 0.20, 0.00]),
    (Kind::PreviousLineEnds, "previous_line_ends", [0.40, 0.40, 0.20, 0.00]),
    (Kind::TwoLinesUp,       "two_lines_up",       [0.30, 0.30, 0.20, 0.00]),
    (Kind::NextLine,         "next_line",          [0.45, 0.35, 0.20, 0.80]),
    (Kind::NextLineHas,      "next_line_has",      [0.25, 0.30, 0.15, 0.50]),
    (Kind::Section,          "section",            [0.35, 0.30, 0.30, 0.00]),
    (Kind::Line,             "line",               [0.50, 0.50, 1.00, 0.60]),
    (Kind::Element,          "element",            [0.90, 0.50, 1.00, 0.00]),
    (Kind::At,               "at",                 [0.70, 0.80, 1.00, 1.20]),
    (Kind::Place,            "place",              [0.30, 0.25, 0.40, 0.00]),
    (Kind::Row,              "row",                [1.00, 1.00, 1.20, 0.00]),
    (Kind::Shape,            "shape",              [0.60, 0.80, 0.80, 0.50]),
    (Kind::Is,               "is",                 [0.40, 0.80, 0.50, 0.00]),
    (Kind::Word,             "word",               [0.30, 0.40, 0.20, 0.40]),
    (Kind::Holds,            "holds",              [0.00, 0.00, 0.00, 0.70]),
    (Kind::Length,           "length",             [0.00, 0.00, 0.00, 0.25]),
    (Kind::Says,             "says",               [1.00, 1.00, 1.00, 0.00]),
];

impl Kind {
    pub fn name(self) -> &'static str {
        KINDS[self as usize].1
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        KINDS.iter().map(|(_, name, _)| *name)
    }

    pub fn named(name: &str) -> Option<Self> {
        KINDS.iter().find(|(_, known, _)| *known == name).map(|(kind, ..)| *kind)
    }

    pub fn expected_weight(self, scope: Scope) -> f32 {
        KINDS[self as usize].2[scope as usize]
    }
}

/// A kind in the top byte and the FNV-1a hash of a text below it, since a document has thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cue(u64);

impl Cue {
    /// The cue whose text is `words`, joined by spaces.
    pub fn new(kind: Kind, words: &[&str]) -> Self {
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        let hash =
            words.iter().fold(0xcbf2_9ce4_8422_2325, |hash, word| word.bytes().fold(mix(hash, b' '), mix));
        Self(((kind as u64) << 56) | ((hash >> 8) ^ (hash & 0xff)))
    }

    pub fn stored(kind: &str, text: &str) -> Option<Self> {
        Some(Self::new(Kind::named(kind)?, &[text]))
    }

    pub fn kind(self) -> Kind {
        KINDS[(self.0 >> 56) as usize].0
    }
}

/// The text of each cue met while learning.
#[derive(Default)]
pub(crate) struct Book(RefCell<FxHashMap<Cue, Box<str>>>);

impl Book {
    pub fn note(&self, kind: Kind, words: &[&str]) -> Cue {
        let cue = Cue::new(kind, words);
        self.0.borrow_mut().entry(cue).or_insert_with(|| words.join(" ").into());
        cue
    }

    pub fn text(&self, cue: Cue) -> String {
        self.0.borrow().get(&cue).map(|text| text.to_string()).unwrap_or_default()
    }
}

/// Gathers the cues of one place.
pub(crate) struct Cues<'a> {
    book: Option<&'a Book>,
    found: Vec<Cue>,
}

impl<'a> Cues<'a> {
    pub fn new(book: Option<&'a Book>) -> Self {
        Self { book, found: Vec::with_capacity(48) }
    }

    pub fn add(&mut self, kind: Kind, words: &[&str]) {
        if !words.is_empty() {
            self.found.push(self.book.map_or_else(|| Cue::new(kind, words), |book| book.note(kind, words)));
        }
    }

    pub fn add_if(&mut self, holds: bool, kind: Kind, text: &str) {
        if holds {
            self.add(kind, &[text]);
        }
    }

    /// The first word, and the first two.
    pub fn add_opening(&mut self, kind: Kind, words: &[&str]) {
        (1..=words.len().min(2)).for_each(|count| self.add(kind, &words[..count]));
    }

    pub fn extend(&mut self, cues: &[Cue]) {
        self.found.extend_from_slice(cues);
    }

    /// Each cue once, sorted.
    pub fn finish(mut self) -> Box<[Cue]> {
        self.found.sort_unstable();
        self.found.dedup();
        self.found.into()
    }
}

/// A lesson's cues, ready to be looked up.
pub(crate) struct Points(FxHashMap<Cue, i32>);

impl Points {
    pub fn of(cues: &[WeighedCue]) -> Self {
        Self(cues.iter().filter_map(|cue| Some((Cue::stored(&cue.kind, &cue.text)?, cue.points))).collect())
    }

    pub fn total(&self, cues: &[Cue]) -> i32 {
        cues.iter().filter_map(|cue| self.0.get(cue)).sum()
    }
}

/// Each option's chance, from its points. What they leave of 1 is the chance that none is right.
pub(crate) fn chances(points: &[i32], needs: Option<i32>) -> Vec<f32> {
    let best = points.iter().copied().chain(needs).max().unwrap_or(0);
    let odds = |points: i32| libm::expf((points - best) as f32 / POINTS_PER_UNIT);
    let all: Vec<f32> = points.iter().copied().map(odds).collect();
    let sum = all.iter().sum::<f32>() + needs.map_or(0.0, odds);
    all.into_iter().map(|odds| odds / sum).collect()
}

pub(crate) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_cue_is_the_cue_of_its_words() {
        for (kind, name, _) in KINDS {
            let cue = Cue::new(kind, &["total", "due"]);
            assert_eq!((Cue::stored(name, "total due"), cue.kind()), (Some(cue), kind));
        }
    }
}
