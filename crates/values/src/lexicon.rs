//! The word tables in `data/`, built when first needed.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use fieldwright_core::words::push_folded;
use rustc_hash::FxHashMap;

use crate::text::{char_at, word_at};

pub(crate) const CALENDAR: &str = include_str!("../data/calendar.txt");
pub(crate) const NUMBERS: &str = include_str!("../data/numbers.txt");

/// Each line of a data file, as its key and its words.
pub(crate) fn lines(
    data: &'static str,
) -> impl Iterator<Item = (&'static str, impl Iterator<Item = &'static str>)> {
    let entries = data.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(':'));
    entries.map(|(key, words)| (key, words.split(',').map(str::trim).filter(|word| !word.is_empty())))
}

/// The words of the lines that have this key.
pub(crate) fn list(data: &'static str, key: &'static str) -> impl Iterator<Item = &'static str> {
    lines(data).filter(move |(name, _)| *name == key).flat_map(|(_, words)| words)
}

/// Lower case without accents; signs and spaces stay.
pub(crate) fn folded(word: &str) -> Cow<'_, str> {
    if word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return Cow::Borrowed(word);
    }
    let mut out = String::with_capacity(word.len());
    for letter in word.chars() {
        if letter.is_alphabetic() { push_folded(letter, &mut out) } else { out.push(letter) }
    }
    Cow::Owned(out)
}

/// Words and phrases, looked up without regard to case or accents.
pub(crate) struct Table<T> {
    entries: FxHashMap<Cow<'static, [u8]>, T>,
    /// The phrases of several words, by their first, the longest first.
    phrases: FxHashMap<Vec<u8>, Vec<String>>,
    /// A bit for the [`outline`] of each entry and first word. Most words of a text have another.
    outlines: [u64; 256],
}

/// A word's length and its outer letters in either case, as an index and a bit.
#[inline]
fn outline(word: &[u8]) -> (usize, u64) {
    let letter = |byte: Option<&u8>| usize::from(byte.map_or(0, |byte| byte & 31));
    (letter(word.first()) << 3 | word.len() & 7, 1 << (letter(word.last()) | (letter(word.get(1)) & 1) << 5))
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { entries: FxHashMap::default(), phrases: FxHashMap::default(), outlines: [0; 256] }
    }
}

impl<T: Default> Table<T> {
    pub(crate) fn entry(&mut self, word: &'static str) -> &mut T {
        let key = folded(word);
        for start in key.split(' ').take(1).chain([&*key]) {
            let (index, bit) = outline(start.as_bytes());
            self.outlines[index] |= bit;
        }
        if let Some((first, rest)) = key.split_once(' ') {
            let tails = self.phrases.entry(first.into()).or_default();
            tails.push(rest.into());
            tails.sort_by_key(|tail| std::cmp::Reverse(tail.len()));
        }
        let key = match key {
            Cow::Borrowed(key) => Cow::Borrowed(key.as_bytes()),
            Cow::Owned(key) => Cow::Owned(key.into_bytes()),
        };
        self.entries.entry(key).or_default()
    }
}

impl<T> Table<T> {
    #[inline]
    pub(crate) fn lacks(&self, word: &str) -> bool {
        let (index, bit) = outline(word.as_bytes());
        self.outlines[index] & bit == 0 && word.is_ascii()
    }

    #[inline]
    pub(crate) fn get(&self, word: &str) -> Option<&T> {
        if self.lacks(word) {
            return None;
        }
        with_key(word, |key| self.entries.get(key))
    }

    /// The longest entry that begins with the word at `first`, and where it ends.
    pub(crate) fn phrase(&self, text: &str, first: Range<usize>) -> Option<(&T, usize)> {
        if self.lacks(&text[first.clone()]) {
            return None;
        }
        with_key(&text[first.clone()], |key| {
            let longer = self.phrases.get(key).into_iter().flatten().find_map(|tail| {
                let end = follows(text, first.end, tail)?;
                Some((self.entries.get(&[key, b" ", tail.as_bytes()].concat()[..])?, end))
            });
            longer.or_else(|| Some((self.entries.get(key)?, first.end)))
        })
    }
}

/// Folds short ASCII words on the stack, since nearly every word looked up is one.
fn with_key<R>(word: &str, look_up: impl FnOnce(&[u8]) -> R) -> R {
    let mut buffer = [0; 24];
    match buffer.get_mut(..word.len()) {
        Some(key) if word.is_ascii() => {
            key.copy_from_slice(word.as_bytes());
            key.make_ascii_lowercase();
            look_up(key)
        }
        _ => look_up(folded(word).as_bytes()),
    }
}

/// Where `phrase`, which is folded, ends if it is what comes after `at`.
fn follows(text: &str, mut at: usize, phrase: &str) -> Option<usize> {
    for wanted in phrase.split(' ') {
        for _ in 0..2 {
            let gap = char_at(text, at);
            if matches!(gap, ' ' | '.' | '-' | '\'' | '’') {
                at += gap.len_utf8();
            }
        }
        let word = word_at(text, at);
        at = word.end;
        if !with_key(&text[word], |key| key == wanted.as_bytes()) {
            return None;
        }
    }
    Some(at)
}

/// The parts that a word can play beside digits.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    Everyday,
    EverydayInLowerCase,
    Weekday,
    Ordinal,
    BeforeMonth,
    BeforeDay,
    BeforeYear,
    BeforeTime,
    BeforeNoon,
    AfterNoon,
    Clock,
    AfterTime,
    Noon,
    Midnight,
    Early,
    Late,
    Range,
    RangeFiller,
    RangeOpener,
    And,
    Ending,
    Article,
    Half,
    Percent,
    Credit,
    Times,
    Of,
    Rank,
    FalseFriend,
    English,
}

const ROLES: [(&str, Role); 30] = [
    ("everyday", Role::Everyday),
    ("everyday in lower case", Role::EverydayInLowerCase),
    ("weekday", Role::Weekday),
    ("ordinal", Role::Ordinal),
    ("before month", Role::BeforeMonth),
    ("before day", Role::BeforeDay),
    ("before year", Role::BeforeYear),
    ("before time", Role::BeforeTime),
    ("before noon", Role::BeforeNoon),
    ("after noon", Role::AfterNoon),
    ("clock", Role::Clock),
    ("after time", Role::AfterTime),
    ("noon", Role::Noon),
    ("midnight", Role::Midnight),
    ("early", Role::Early),
    ("late", Role::Late),
    ("range", Role::Range),
    ("range filler", Role::RangeFiller),
    ("range opener", Role::RangeOpener),
    ("and", Role::And),
    ("ending", Role::Ending),
    ("article", Role::Article),
    ("half", Role::Half),
    ("percent", Role::Percent),
    ("credit", Role::Credit),
    ("times", Role::Times),
    ("of", Role::Of),
    ("rank", Role::Rank),
    ("false friend", Role::FalseFriend),
    ("english", Role::English),
];

/// All that the calendar and number tables know about one word.
#[derive(Clone, Copy, Default)]
pub(crate) struct Word {
    roles: u32,
    pub(crate) month: Option<u8>,
    pub(crate) number: Option<u32>,
    /// A power of ten.
    pub(crate) scale: Option<u8>,
    pub(crate) money_scale: Option<u8>,
    pub(crate) zone_minutes: Option<i16>,
}

impl Word {
    pub(crate) fn is(self, role: Role) -> bool {
        self.roles & 1 << role as u32 != 0
    }
}

pub(crate) static WORDS: LazyLock<Table<Word>> = LazyLock::new(|| {
    let mut table = Table::<Word>::default();
    table.entries.reserve(800);
    for (key, words) in lines(CALENDAR).chain(lines(NUMBERS)) {
        let role = ROLES.iter().find(|(name, _)| *name == key).map(|(_, role)| *role);
        let (kind, figure) = key.rsplit_once(' ').unwrap_or(("", key));
        for word in words {
            let entry = table.entry(word);
            match (role, kind) {
                (Some(role), _) => entry.roles |= 1 << role as u32,
                (_, "month") => entry.month = figure.parse().ok(),
                (_, "zone") => entry.zone_minutes = figure.parse().ok(),
                (_, "scale") => entry.scale = figure.parse().ok(),
                (_, "money scale") => entry.money_scale = figure.parse().ok(),
                _ => entry.number = figure.parse().ok(),
            }
        }
    }
    table
});

/// What is known about the word in `range`; nothing, for most.
#[inline]
pub(crate) fn word(text: &str, range: &Range<usize>) -> Word {
    if range.is_empty() {
        return Word::default();
    }
    WORDS.get(&text[range.clone()]).copied().unwrap_or_default()
}
