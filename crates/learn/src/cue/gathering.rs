//! Collects the cues of places.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{Cue, Kind, Wording};

/// The text of each cue met while learning.
#[derive(Default)]
pub(crate) struct Book(RefCell<FxHashMap<Cue, Box<str>>>);

impl Book {
    pub fn note(&self, kind: Kind, words: &[impl Wording]) -> Cue {
        let (cue, texts) = (Cue::new(kind, words), words.iter().map(Wording::text));
        self.0.borrow_mut().entry(cue).or_insert_with(|| texts.collect::<Vec<_>>().join(" ").into());
        cue
    }

    pub fn text(&self, cue: Cue) -> String {
        self.0.borrow().get(&cue).map(|text| text.to_string()).unwrap_or_default()
    }
}

/// Lets through the cues that a contract's lessons name, and few others.
pub(crate) struct Sieve {
    holes: Box<[u64; Self::ROWS]>,
    kinds: u64,
}

impl Sieve {
    const ROWS: usize = 2048;

    pub fn of(cues: impl Iterator<Item = Cue>) -> Self {
        let mut sieve = Self { holes: Box::new([0; Self::ROWS]), kinds: 0 };
        for cue in cues {
            let (row, bit) = Self::hole(cue);
            sieve.holes[row] |= bit;
            sieve.kinds |= 1 << cue.kind() as u64;
        }
        sieve
    }

    fn hole(cue: Cue) -> (usize, u64) {
        ((cue.0 >> 40) as usize % Self::ROWS, 1 << ((cue.0 >> 34) % 64))
    }

    fn passes(&self, cue: Cue) -> bool {
        let (row, bit) = Self::hole(cue);
        self.holes[row] & bit != 0
    }
}

/// Which cues are gathered: while learning all, with their texts, and later those that lessons name.
#[derive(Clone, Copy)]
pub(crate) enum Interest<'a> {
    All(&'a Book),
    Only(&'a Sieve),
}

impl Interest<'_> {
    pub fn wants(self, cue: Cue) -> bool {
        !matches!(self, Self::Only(sieve) if !sieve.passes(cue))
    }

    pub fn covers(self, kind: Kind) -> bool {
        !matches!(self, Self::Only(sieve) if sieve.kinds & (1 << kind as u64) == 0)
    }
}

/// Gathers the cues of one place after another.
pub(crate) struct Cues<'a> {
    interest: Interest<'a>,
    found: Vec<Cue>,
}

impl<'a> Cues<'a> {
    pub fn new(interest: Interest<'a>) -> Self {
        Self { interest, found: Vec::with_capacity(64) }
    }

    #[inline]
    pub fn add(&mut self, kind: Kind, words: &[impl Wording]) {
        match self.interest {
            _ if words.is_empty() => {}
            Interest::All(book) => self.found.push(book.note(kind, words)),
            Interest::Only(sieve) => {
                let cue = Cue::new(kind, words);
                if sieve.passes(cue) {
                    self.found.push(cue);
                }
            }
        }
    }

    #[inline]
    pub fn add_if(&mut self, holds: bool, kind: Kind, text: &str) {
        if holds {
            self.add(kind, &[text]);
        }
    }

    /// The first word, and the first two.
    pub fn add_opening<W: Wording + Copy>(&mut self, kind: Kind, words: impl IntoIterator<Item = W>) {
        let mut words = words.into_iter();
        let Some(first) = words.next() else { return };
        self.add(kind, &[first]);
        words.next().inspect(|second| self.add(kind, &[first, *second]));
    }

    pub fn extend(&mut self, cues: &[Cue]) {
        self.found.extend_from_slice(cues);
    }

    /// Each cue once, sorted. It is then empty.
    pub fn take<T: for<'c> From<&'c [Cue]>>(&mut self) -> T {
        self.found.sort_unstable();
        self.found.dedup();
        let taken = T::from(&self.found);
        self.found.clear();
        taken
    }
}
