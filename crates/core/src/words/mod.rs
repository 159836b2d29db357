//! The one way in which names, keys and labels are compared.

mod letters;
mod phrases;
mod short_forms;
mod synonyms;

use std::borrow::Cow;
use std::ops::Range;

pub use letters::*;
pub use phrases::{PhraseMap, Prefix, Words};
use rust_stemmers::{Algorithm, Stemmer};
pub use short_forms::ShortForms;
pub use synonyms::{StemMap, Synonyms};
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// Appends `letter` in lower case and without accents.
#[inline]
pub fn push_folded(letter: char, out: &mut String) {
    if letter.is_ascii() { out.push(letter.to_ascii_lowercase()) } else { push_unaccented(letter, out) }
}

fn push_unaccented(letter: char, out: &mut String) {
    match letter {
        'ß' => out.push_str("ss"),
        _ => decompose_compatible(letter, |part| {
            if !is_combining_mark(part) {
                out.extend(part.to_lowercase());
            }
        }),
    }
}

/// The words of `text`, folded and joined by single spaces: `Échéance:` gives `echeance`.
pub fn fold(text: &str) -> String {
    fold_words(text, false)
}

/// As [`fold`], and also splits at changes of case: `priceCurrency` gives `price currency`.
pub fn fold_name(name: &str) -> String {
    fold_words(name, true)
}

/// As [`fold`] with no spaces, so that `Sub total`, `sub-total` and `subTotal` are equal.
pub fn squeeze(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    text.chars().filter(|letter| letter.is_alphanumeric()).for_each(|letter| push_folded(letter, &mut out));
    out
}

fn fold_words(text: &str, split_case: bool) -> String {
    let mut out = String::with_capacity(text.len());
    let mut previous = ' ';
    for letter in text.chars().filter(|letter| letter.is_ascii() || !is_combining_mark(*letter)) {
        if letter.is_alphanumeric() {
            let case_changes = split_case && previous.is_lowercase() && letter.is_uppercase();
            if (case_changes || !previous.is_alphanumeric()) && !out.is_empty() {
                out.push(' ');
            }
            push_folded(letter, &mut out);
        }
        previous = letter;
    }
    out
}

/// A folded word without its ending, so that "collected" meets `collection`. The endings are English, as
/// fields' names are; the vocabulary's synonyms lead to other languages.
pub fn stem(word: &str) -> Cow<'_, str> {
    // Who does a thing is not the thing: a reviewer is no review, and an organizer no organization.
    match word.strip_suffix('s').unwrap_or(word) {
        doer if doer.ends_with("er") => doer.into(),
        // So "delivered" must keep the ending of "deliver".
        done if done.ends_with("ered") => done[..done.len() - "ed".len()].into(),
        // It labels people, where "stars" labels a score.
        "starring" => word.into(),
        _ => Stemmer::create(Algorithm::English).stem(word),
    }
}

/// What one of the things is called, if an English name is that of several: `category` for `categories`.
pub fn singular(name: &str) -> Option<String> {
    let has_es = ["sses", "xes", "ches", "shes"].iter().any(|ending| name.ends_with(ending));
    let bare = name
        .strip_suffix(if has_es { "es" } else { "s" })
        .filter(|_| !["ss", "tus", "sis"].iter().any(|it| name.ends_with(it)));
    name.strip_suffix("ies").map(|stem| format!("{stem}y")).or(bare.map(str::to_owned))
}

/// What parts the items of a list: a comma, unless the text has a stronger mark.
pub fn list_separator(text: &str) -> char {
    let is_slashed = text.contains(" / ") && !text.replace(" / ", "").contains([',', '/']);
    let mut marks = text.matches(';').chain(text.matches(is_divider)).flat_map(str::chars);
    // The dot of "col·lecció" parts nothing.
    let strong = marks.find(|mark| *mark != '·' || text.contains(" · "));
    strong.unwrap_or(if is_slashed { '/' } else { ',' })
}

/// Where the items of a list in one text stand, without their spaces. No separator in brackets parts them.
pub fn list_items(text: &str, separator: char) -> impl Iterator<Item = Range<usize>> {
    let (has_brackets, mut in_brackets, mut at) = (text.contains(')'), false, 0);
    let parts = move |mark| {
        in_brackets = mark == '(' && has_brackets || in_brackets && mark != ')';
        mark == separator && !in_brackets
    };
    let items = text.split(parts).map(move |piece| {
        let start = at + piece.len() - piece.trim_start().len();
        at += piece.len() + separator.len_utf8();
        start..start + piece.trim().len()
    });
    items.filter(|item| !item.is_empty())
}

/// Whether the byte at `at` is the second space of "Sep  9 10:22:41" or "Sep  9 2026", as C's library prints a day.
#[inline]
pub fn pads_day(text: &[u8], at: usize) -> bool {
    const MONTHS: &[u8] = b"JanFebMarAprMayJunJulAugSepOctNovDec";
    let Some([a, b, c, b' ', b' ', b'1'..=b'9', b' ', next @ ..]) = text.get(at.wrapping_sub(4)..) else {
        return false;
    };
    matches!(next, [b'0'..=b'2', b'0'..=b'9', b':' | b'0'..=b'9', ..])
        && MONTHS.chunks(3).any(|it| it == [*a, *b, *c])
}

/// The three or more backticks or tildes with which a text opens a fenced block.
pub fn fence_marks(text: &str) -> Option<&str> {
    let mark = text.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    Some(&text[..text.len() - text.trim_start_matches(mark).len()]).filter(|marks| marks.len() >= 3)
}

/// The choice that `typed` most likely meant, for a "did you mean" hint.
pub fn nearest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    choices
        .into_iter()
        .map(|choice| (strsim::damerau_levenshtein(&typed, &choice.to_lowercase()), choice))
        .filter(|(distance, _)| *distance <= (typed.len() / 3).max(1))
        .min()
        .map(|(_, choice)| choice)
}
