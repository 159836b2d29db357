//! The words and values of a line as cues name them.

use std::borrow::Cow;
use std::sync::LazyLock;

use fieldwright_core::Span;

use crate::cue::{Digest, Hashed, Wording};

/// A label's word also counts by so many of its first and last letters, which it shares with its compounds.
const AFFIX: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    Word,
    Number,
    Percent,
    Date,
    Time,
    Code,
}

/// A folded word, or a value that counts only by its class: `<number>`, `<date>`, `<code>`.
pub(crate) struct Term {
    pub span: Span,
    pub(super) class: Class,
    /// A word's letters, or a code's shape.
    pub(super) own: Option<Hashed>,
    /// The two ends of a long word.
    pub(super) affixes: Option<Box<[Hashed; 2]>>,
}

pub(super) static CLASSES: LazyLock<[Hashed; 6]> =
    LazyLock::new(|| ["<words>", "<number>", "<percent>", "<date>", "<time>", "<code>"].map(Hashed::new));
/// The rest of a term that a place cuts in two.
pub(super) static PART: LazyLock<Hashed> = LazyLock::new(|| Hashed::new("<part>"));

impl Term {
    pub(super) fn word(span: Span, word: &str) -> Self {
        let affixes = (word.len() >= AFFIX && word.is_ascii()).then(|| Box::new(affixes(word, AFFIX)));
        Self { span, class: Class::Word, own: Some(Hashed::new(word.to_owned())), affixes }
    }

    pub(super) fn of(span: Span, class: Class) -> Self {
        Self { span, class, own: None, affixes: None }
    }

    pub fn is_word(&self) -> bool {
        self.class == Class::Word
    }

    /// The word, or the name of its class.
    pub fn name(&self) -> &Hashed {
        self.own.as_ref().filter(|_| self.is_word()).unwrap_or_else(|| &CLASSES[self.class as usize])
    }

    pub(super) fn shape_of_code(&self) -> Option<&Hashed> {
        self.own.as_ref().filter(|_| self.class == Class::Code)
    }
}

impl Wording for Term {
    fn text(&self) -> &str {
        self.name().as_str()
    }

    fn digest(&self) -> Digest {
        self.name().digest()
    }
}

pub(super) fn names(terms: &[Term]) -> impl DoubleEndedIterator<Item = &Hashed> + Clone {
    terms.iter().map(Term::name)
}

/// A count as a word of a cue.
pub(super) fn numeral(count: usize) -> Cow<'static, str> {
    "0123456789".get(count..=count).map_or_else(|| count.to_string().into(), Cow::Borrowed)
}

/// `A9-9` for `INV2024-17`: each run of capitals, of small letters or of digits as one sign.
pub(super) fn shape(text: &str) -> String {
    const LONGEST_SHAPE: usize = 12;
    let (mut signs, mut last) = (String::with_capacity(LONGEST_SHAPE), None);
    let runs =
        text.chars().take(4 * LONGEST_SHAPE).map(sign_of).filter(|sign| last.replace(*sign) != Some(*sign));
    signs.extend(runs.take(LONGEST_SHAPE));
    signs
}

fn sign_of(letter: char) -> char {
    match letter {
        _ if letter.is_numeric() => '9',
        _ if letter.is_uppercase() => 'A',
        _ if letter.is_alphabetic() => 'a',
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    }
}

/// `AA of 12` for an ISIN: how a code starts, and its length. None for a word.
pub(super) fn code_shape(text: &str) -> Option<String> {
    text.contains(char::is_numeric).then(|| {
        let mut shape = String::with_capacity("AA of 12".len());
        shape.extend(text.chars().take(2).map(sign_of));
        shape + " of " + &numeral(text.chars().count())
    })
}

/// `divid*` and `*idend`: so many of the first and of the last letters of a word in ASCII.
pub(super) fn affixes(word: &str, letters: usize) -> [Hashed; 2] {
    [[&word[..letters], "*"], ["*", &word[word.len() - letters..]]].map(|it| Hashed::new(it.concat()))
}
