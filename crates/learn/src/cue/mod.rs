//! Cues: what can be true of a place in a document. Their names and meanings are a stored format.

mod gathering;
mod points;

use std::borrow::Cow;

use fieldwright_core::words::fold;
pub(crate) use gathering::{Book, Cues, Interest, Sieve};
pub(crate) use points::{POINTS_PER_UNIT, Points, Profile, chances, logistic};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Key,
    After,
    Label,
    LineStarts,
    Left,
    LabelHas,
    MarkBefore,
    AfterShape,
    Before,
    Right,
    MarkAfter,
    BeforeShape,
    Under,
    Column,
    Heading,
    PreviousLine,
    PreviousLineHas,
    NextLine,
    NextLineHas,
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
    Over,
    Equal,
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
const KINDS: [(Kind, &str, [f32; 4]); 32] = [
    (Kind::Key,              "key",                [1.50, 1.20, 1.50, 0.00]),
    (Kind::After,            "after",              [1.00, 0.80, 0.50, 0.00]),
    (Kind::Label,            "label",              [1.00, 0.80, 0.40, 0.00]),
    (Kind::LineStarts,       "line_starts",        [0.80, 0.70, 0.70, 0.50]),
    (Kind::Left,             "left",               [0.60, 1.00, 0.60, 0.00]),
    (Kind::LabelHas,         "label_has",          [0.00, 0.80, 0.00, 0.00]),
    (Kind::MarkBefore,       "mark_before",        [0.50, 0.40, 0.50, 0.00]),
    (Kind::AfterShape,       "after_shape",        [0.50, 0.60, 0.30, 0.00]),
    (Kind::Before,           "before",             [0.60, 0.60, 0.60, 0.80]),
    (Kind::Right,            "right",              [0.35, 0.40, 0.40, 0.00]),
    (Kind::MarkAfter,        "mark_after",         [0.40, 0.40, 0.50, 0.80]),
    (Kind::BeforeShape,      "before_shape",       [0.30, 0.30, 0.30, 0.70]),
    (Kind::Under,            "under",              [0.70, 0.60, 0.20, 0.00]),
    (Kind::Column,           "column",             [0.60, 0.50, 0.80, 0.00]),
    (Kind::Heading,          "heading",            [0.50, 0.40, 0.80, 0.00]),
    (Kind::PreviousLine,     "previous_line",      [0.60, 0.50, 0.30, 0.00]),
    (Kind::PreviousLineHas,  "previous_line_has",  [0.30, 0.40, 0.20, 0.00]),
    (Kind::NextLine,         "next_line",          [0.45, 0.35, 0.20, 0.80]),
    (Kind::NextLineHas,      "next_line_has",      [0.25, 0.30, 0.15, 0.50]),
    (Kind::Line,             "line",               [0.50, 0.50, 1.00, 0.60]),
    (Kind::Element,          "element",            [0.90, 0.50, 1.00, 0.00]),
    (Kind::At,               "at",                 [0.70, 0.80, 1.00, 1.20]),
    (Kind::Place,            "place",              [0.30, 0.00, 0.15, 0.00]),
    (Kind::Row,              "row",                [1.00, 1.00, 1.20, 0.00]),
    (Kind::Shape,            "shape",              [0.60, 0.80, 0.80, 0.50]),
    (Kind::Is,               "is",                 [0.40, 0.80, 0.50, 0.00]),
    (Kind::Word,             "word",               [0.30, 0.40, 0.20, 0.40]),
    (Kind::Holds,            "holds",              [0.00, 0.00, 0.00, 0.70]),
    (Kind::Length,           "length",             [0.00, 0.00, 0.00, 0.25]),
    (Kind::Says,             "says",               [1.00, 1.00, 1.00, 0.00]),
    (Kind::Over,             "over",               [0.00, 0.00, 0.00, 0.00]),
    (Kind::Equal,            "equal",              [0.00, 0.00, 0.00, 0.00]),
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

    /// Whether its cues name the first term of something, or the first two.
    pub fn is_of_neighbours(self) -> bool {
        use Kind::*;
        matches!(self, After | Before | LineStarts | PreviousLine | NextLine | Under | Heading)
    }

    /// Whether its cues hold words that may say what a value is.
    pub fn is_of_label(self) -> bool {
        use Kind::*;
        matches!(self, After | Before | Label | Left | Under | Column | PreviousLine | PreviousLineHas)
    }

    /// How many words a cue with this text can have, if they are words of a document.
    pub fn most_terms(self, text: &str) -> Option<usize> {
        match self {
            Self::Label => Some(crate::page::LONGEST_LABEL),
            Self::Left | Self::Right | Self::PreviousLineHas | Self::NextLineHas | Self::LabelHas => {
                (!text.contains(char::is_numeric)).then_some(1)
            }
            _ => self.is_of_neighbours().then_some(2),
        }
    }

    pub fn expected_weight(self, scope: Scope) -> f32 {
        KINDS[self as usize].2[scope as usize]
    }
}

/// A hash of a text, from which that of a longer text can be made without reading it again.
#[derive(Clone, Copy)]
pub(crate) struct Digest {
    sum: u64,
    /// What a sum before it is multiplied by.
    shift: u64,
}

/// One or more words of a cue.
pub(crate) trait Wording {
    fn text(&self) -> &str;
    fn digest(&self) -> Digest;
}

impl Wording for &str {
    fn text(&self) -> &str {
        self
    }

    #[inline]
    fn digest(&self) -> Digest {
        const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
        self.bytes().fold(Digest { sum: u64::from(b' '), shift: BASE }, |Digest { sum, shift }, byte| {
            Digest { sum: sum.wrapping_mul(BASE).wrapping_add(byte.into()), shift: shift.wrapping_mul(BASE) }
        })
    }
}

/// Words that go into many cues, and so are hashed once.
pub(crate) struct Hashed(Cow<'static, str>, Digest);

impl Hashed {
    #[inline]
    pub fn new(text: impl Into<Cow<'static, str>>) -> Self {
        let text = text.into();
        let digest = (&*text).digest();
        Self(text, digest)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Wording for &Hashed {
    fn text(&self) -> &str {
        &self.0
    }

    fn digest(&self) -> Digest {
        self.1
    }
}

/// A kind in the top byte and the hash of a text below it, since a document has thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cue(u64);

impl Cue {
    /// The cue whose text is `words`, joined by spaces.
    #[inline]
    pub fn new(kind: Kind, words: &[impl Wording]) -> Self {
        let sum = words
            .iter()
            .map(Wording::digest)
            .fold(0u64, |sum, it| sum.wrapping_mul(it.shift).wrapping_add(it.sum));
        Self(
            ((kind as u64) << 56)
                | ((sum ^ (sum >> 32) ^ kind as u64).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 8),
        )
    }

    pub fn stored(kind: &str, text: &str) -> Option<Self> {
        Some(Self::written(Kind::named(kind)?, text))
    }

    /// A person may copy words from a document as they stand there: `Total due:` means `total due`.
    pub fn written(kind: Kind, text: &str) -> Self {
        use Kind::*;
        let is_plain = |word: &str| word.contains(char::is_alphabetic) && !word.contains(['<', '>', '*']);
        let meant = |word: &str| if is_plain(word) { fold(word) } else { word.to_lowercase() };
        match kind {
            Key | Shape | AfterShape | BeforeShape | MarkBefore | MarkAfter | At => Self::new(kind, &[text]),
            // No word has a digit, but the shape of a code does.
            Left | Right | PreviousLineHas | NextLineHas if text.contains(char::is_numeric) => {
                Self::new(kind, &[text])
            }
            Element | Word | Line | Place | Row | Is | Holds | Length => {
                Self::new(kind, &[&*text.to_lowercase()])
            }
            _ => Self::new(kind, &[&*text.split_whitespace().map(meant).collect::<Vec<_>>().join(" ")]),
        }
    }

    pub fn kind(self) -> Kind {
        KINDS[(self.0 >> 56) as usize].0
    }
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
