//! What an element is for, judged by its tag and by common words in its class names.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use fieldwright_core::Span;
use fieldwright_core::document::{Region, Role};
use rustc_hash::{FxBuildHasher, FxHashMap};

const MARGIN: u16 = 1;
const FRAME: u16 = 1 << 1;
const STRUCK: u16 = 1 << 2;
const FORMER: u16 = 1 << 3;
const PRICE: u16 = 1 << 4;
const LABEL: u16 = 1 << 5;
const VALUE: u16 = 1 << 6;
const STATE: u16 = 1 << 7;
const AUTHOR: u16 = 1 << 8;

/// A former price is short; a longer block with such a name holds the current price too.
const LONGEST_FORMER_PRICE: usize = 48;

static CLASS_WORDS: LazyLock<FxHashMap<&[u8], u16>> = LazyLock::new(|| {
    let groups = ["margin", "frame", "struck", "former", "price", "label", "value", "state", "author"];
    let mut meanings = FxHashMap::default();
    for (group, words) in include_str!("class_words.txt").lines().filter_map(|line| line.split_once(": ")) {
        let Some(bit) = groups.iter().position(|known| *known == group) else { continue };
        words.split(' ').for_each(|word| *meanings.entry(word.as_bytes()).or_default() |= 1 << bit);
    }
    meanings
});

/// What the words of an element's names say.
#[derive(Clone, Copy, Default)]
pub(super) struct Hints(u16);

/// The hints of the names met last. A page repeats a few names thousands of times.
pub(super) struct RecentNames<'a>(Box<[(&'a str, Hints); 256]>);

impl Default for RecentNames<'_> {
    fn default() -> Self {
        Self(Box::new([Default::default(); 256]))
    }
}

impl<'a> RecentNames<'a> {
    pub(super) fn add_hints(&mut self, name: &'a str, all: &mut Hints) {
        let (known, hints) = &mut self.0[FxBuildHasher.hash_one(name.as_bytes()) as usize % 256];
        if *known != name {
            (*known, *hints) = (name, Hints::of_name(name));
        }
        all.0 |= hints.0;
    }
}

impl Hints {
    fn of_name(name: &str) -> Self {
        let (mut found, mut is_first, mut is_state) = (0, true, false);
        for_each_word(name, |word| {
            let meaning = CLASS_WORDS.get(word).copied().unwrap_or(0);
            is_state |= meaning & STATE != 0 && (is_first || matches!(word, b"with" | b"has" | b"no"));
            found |= if is_state { 0 } else { meaning };
            is_first = false;
        });
        Self(if found & FORMER != 0 && found & PRICE != 0 { found | STRUCK } else { found })
    }

    pub(super) fn is_label(self) -> bool {
        self.0 & (LABEL | PRICE) == LABEL
    }

    pub(super) fn is_value(self) -> bool {
        self.0 & (VALUE | PRICE) == VALUE
    }

    /// The role that the names suggest; [`settle`] may take it back.
    pub(super) fn role(self, in_main: bool) -> Option<Role> {
        if self.0 & STRUCK != 0 {
            Some(Role::Struck)
        } else {
            (self.0 & MARGIN != 0 || (self.0 & FRAME != 0 && !in_main)).then_some(Role::Margin)
        }
    }
}

/// Whether an address leads into a folder of authors.
pub(super) fn is_about_author(address: &str) -> bool {
    let mut folders = address.trim_end_matches('/').as_bytes().rsplit(|byte| *byte == b'/').skip(1).take(2);
    folders.any(|folder| CLASS_WORDS.get(folder).is_some_and(|meaning| meaning & AUTHOR != 0))
}

/// The words of `productOld-price` in lower case.
fn for_each_word(name: &str, mut visit: impl FnMut(&[u8])) {
    let (mut word, mut length, mut previous) = ([0; 16], 0, b' ');
    for byte in name.bytes().chain([b' ']) {
        let is_letter = byte.is_ascii_alphabetic();
        if length > 0 && (!is_letter || (previous.is_ascii_lowercase() && byte.is_ascii_uppercase())) {
            visit(word.get(..length).unwrap_or_default());
            length = 0;
        }
        if is_letter {
            word[length % word.len()] = byte.to_ascii_lowercase();
            length += 1;
        }
        previous = byte;
    }
}

/// The role that the tag or its `role` attribute states.
pub(super) fn stated(tag: &str, aria_role: &str, in_main: bool) -> Option<Role> {
    match (tag, aria_role) {
        ("del" | "s" | "strike", _) => Some(Role::Struck),
        ("nav" | "aside" | "dialog", _) | (_, "navigation" | "complementary" | "contentinfo" | "dialog") => {
            Some(Role::Margin)
        }
        ("footer" | "header", _) | (_, "banner") if !in_main => Some(Role::Margin),
        ("main" | "article", _) | (_, "main") => Some(Role::Main),
        _ => None,
    }
}

/// Takes back roles that the whole page belies: a margin does not hold the headline.
/// `guessed` are the regions whose role comes from class words, or from a `header` tag.
pub(super) fn settle(regions: &mut [Region], guessed: &[u32], text_length: usize) {
    let is_core =
        |region: &&Region| region.role == Role::Heading(1) || region.names.split(' ').next() == Some("main");
    let cores: Vec<Span> = regions.iter().filter(is_core).map(|region| region.span).collect();
    let holds_core = |span: Span| {
        cores
            .get(cores.partition_point(|core| core.start < span.start))
            .is_some_and(|core| span.contains(*core))
    };
    for (index, region) in regions.iter_mut().enumerate() {
        let is_guess = || guessed.binary_search(&(index as u32)).is_ok();
        let belied = match region.role {
            Role::Struck => is_guess() && region.span.len() > LONGEST_FORMER_PRICE,
            Role::Margin if holds_core(region.span) => is_guess() || region.span.len() > text_length / 5,
            Role::Margin => cores.is_empty() && region.span.len() > text_length * 3 / 4,
            _ => false,
        };
        if belied {
            region.role = Role::Named;
        }
    }
}
