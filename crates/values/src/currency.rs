//! Currency signs, codes and names.

use std::ops::Range;
use std::sync::LazyLock;

use fieldwright_core::value::Currency;

use crate::lexicon::{Table, lines, list};
use crate::text::{byte, byte_before, char_at, char_before, is_unspaced, word_at, word_before};

const DATA: &str = include_str!("../data/currencies.txt");

/// How much a mark says by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Strength {
    /// Its first currency, unless the country has another of them.
    #[default]
    Usually,
    /// It is money, of a currency that the document must settle.
    Shared,
    /// It is a mark only in a country that has the currency.
    Local,
}

#[derive(Debug, Default)]
pub(crate) struct Sign {
    pub(crate) strength: Strength,
    codes: &'static str,
    exact: Option<&'static str>,
}

impl Sign {
    pub(crate) fn is_also_unit(&self) -> bool {
        self.exact.is_some()
    }

    pub(crate) fn currencies(&self) -> impl Iterator<Item = Currency> + use<> {
        self.codes.split(' ').filter_map(Currency::new)
    }
}

/// What stands beside an amount.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mark {
    Code(Currency),
    /// A code that is also a word: `TOP`, `PEN`.
    Wordlike(Currency),
    Sign(&'static Sign),
}

static SIGNS: LazyLock<Table<Sign>> = LazyLock::new(|| {
    let mut table = Table::<Sign>::default();
    for (key, marks) in lines(DATA) {
        let (kind, codes) = key.split_once(' ').unwrap_or((key, ""));
        let strength = match kind {
            "usually" => Strength::Usually,
            "shared" => Strength::Shared,
            "local" => Strength::Local,
            _ => continue,
        };
        marks.for_each(|mark| *table.entry(mark) = Sign { strength, codes, exact: None });
    }
    list(DATA, "exact").for_each(|mark| table.entry(mark).exact = Some(mark));
    table
});

fn codes(key: &'static str) -> Vec<Currency> {
    list(DATA, key).filter_map(Currency::new).collect()
}

static WORDLIKE: LazyLock<Vec<Currency>> = LazyLock::new(|| codes("wordlike"));
static WHOLE: LazyLock<Vec<Currency>> = LazyLock::new(|| codes("whole"));
static TRADED: LazyLock<Vec<Currency>> = LazyLock::new(|| codes("traded"));

pub(crate) fn is_traded(currency: Currency) -> bool {
    TRADED.contains(&currency)
}

/// How many decimals the currency's amounts have.
pub(crate) fn decimals(currency: Currency) -> u16 {
    if WHOLE.contains(&currency) {
        return 0;
    }
    iso_currency::Currency::from_code(currency.as_str()).and_then(|known| known.exponent()).unwrap_or(2)
}

/// An ISO 4217 code in capitals.
pub(crate) fn code(word: &str) -> Option<Mark> {
    let currency = Currency::new(word)?;
    iso_currency::Currency::from_code(word)?;
    Some(if WORDLIKE.contains(&currency) { Mark::Wordlike(currency) } else { Mark::Code(currency) })
}

fn is_symbol(letter: char) -> bool {
    matches!(
        letter,
        '$' | '£' | '¥' | '֏' | '৳' | '฿' | '៛' | '\u{20a0}'..='\u{20c0}' | '﷼' | '＄' | '￡' | '￥' | '￦'
    )
}

fn look_up(written: &str) -> Option<Mark> {
    code(written).or_else(|| {
        SIGNS.get(written).filter(|sign| sign.exact.is_none_or(|exact| exact == written)).map(Mark::Sign)
    })
}

/// The mark that starts at `at`, and where it ends.
pub(crate) fn mark_at(text: &str, at: usize) -> Option<(Mark, usize)> {
    let word = word_at(text, at);
    let next = char_at(text, word.end);
    if is_symbol(next) {
        let end = word.end + next.len_utf8();
        let letters = word_at(text, end);
        let whole = (!letters.is_empty()).then(|| look_up(&text[at..letters.end])).flatten();
        let signed = || look_up(&text[at..end]).or_else(|| code(&text[word.clone()]));
        return whole.map(|mark| (mark, letters.end)).or_else(|| Some((signed()?, end)));
    }
    if word.is_empty() {
        return None;
    }
    if let Some(mark) = code(&text[word.clone()]) {
        return Some((mark, word.end));
    }
    if let Some((sign, end)) = SIGNS.phrase(text, word.clone()) {
        return sign.exact.is_none_or(|exact| exact == &text[word]).then_some((Mark::Sign(sign), end));
    }
    // In scripts without spaces the mark runs on into the next word: 円税込.
    let first = char_at(text, at);
    let end = at + first.len_utf8();
    is_unspaced(first).then(|| Some((look_up(&text[at..end])?, end))).flatten()
}

/// The mark that ends at `at`, and where it starts.
pub(crate) fn mark_before(text: &str, at: usize) -> Option<(Mark, usize)> {
    let last = char_before(text, at);
    if is_symbol(last) {
        let start = at - last.len_utf8();
        let letters = word_before(text, start);
        let lettered = || look_up(&text[letters.start..at]).or_else(|| code(&text[letters.clone()]));
        let whole = (!letters.is_empty()).then(lettered).flatten();
        return whole.map(|mark| (mark, letters.start)).or_else(|| Some((look_up(&text[start..at])?, start)));
    }
    // `Rs.`, `S/` and `S/.`
    let end = at - usize::from(last == '.');
    let word = word_before(text, end - usize::from(byte_before(text, end) == b'/'));
    if word.is_empty() || (byte(text, word.end) == b'/' && char_before(text, word.start) == '/') {
        return None;
    }
    if byte_before(text, word.start) == b'$'
        && let Some(mark) = look_up(&text[word.start - 1..end])
    {
        return Some((mark, word.start - 1));
    }
    // A name follows its amount, so "euros 5" holds no mark.
    let is_name = text[word.clone()].chars().count() > 4;
    look_up(&text[word.start..end]).filter(|_| !is_name).map(|mark| (mark, word.start))
}

/// Whether a word of ASCII letters is plainly no mark, nor the start of one.
#[inline]
fn is_plain_word(signs: &Table<Sign>, word: &str) -> bool {
    signs.lacks(word) && (word.len() != 3 || word.bytes().any(|letter| letter.is_ascii_lowercase()))
}

/// The lines that may hold a mark. Telling that the others hold none is far cheaper than scanning them.
pub(crate) fn marked_lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, signs, mut at) = (text.as_bytes(), &*SIGNS, 0);
    std::iter::from_fn(move || {
        let mut line_start = at;
        // Spaces, digits and most signs lie between the line end and the letters.
        let is_telling = |byte: &u8| !matches!(byte, b' '..=b'#' | b'%'..=b'@');
        while let Some(skipped) = bytes[at..].iter().position(is_telling) {
            let (start, first) = (at + skipped, bytes[at + skipped]);
            at = start + 1;
            let may_be_mark = match first {
                b'A'..=b'Z' | b'a'..=b'z' => {
                    while bytes.get(at).is_some_and(u8::is_ascii_alphabetic) {
                        at += 1;
                    }
                    let word = &text[start..at];
                    bytes.get(at) == Some(&b'/')
                        || !is_plain_word(signs, word)
                            && (code(word).is_some() || signs.phrase(text, start..at).is_some())
                }
                b'\n' => {
                    line_start = at;
                    false
                }
                other => other == b'$' || !other.is_ascii(),
            };
            if may_be_mark {
                at += bytes[at..].iter().take_while(|byte| **byte != b'\n').count();
                return Some(line_start..at);
            }
        }
        None
    })
}

/// Every mark in a text, beside an amount or not.
pub(crate) fn marks(text: &str) -> impl Iterator<Item = (Mark, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while at < text.len() {
            let is_blank = |byte: &&u8| byte.is_ascii() && !byte.is_ascii_alphabetic() && **byte != b'$';
            at += text.as_bytes()[at..].iter().take_while(is_blank).count();
            let (start, letter) = (at, char_at(text, at));
            at += letter.len_utf8();
            if !letter.is_alphabetic() && !is_symbol(letter) {
                continue;
            }
            if let Some((mark, end)) = mark_at(text, start) {
                at = end;
                return Some((mark, start..end));
            }
            while letter.is_alphabetic() && char_at(text, at).is_alphabetic() {
                at += char_at(text, at).len_utf8();
            }
        }
        None
    })
}

/// The mark that is all of `text`. A code may be in lower case here.
pub(crate) fn whole_mark(text: &str) -> Option<Mark> {
    let text = text.trim();
    if text.len() != 3 && text.bytes().all(|byte| byte.is_ascii_alphabetic()) && SIGNS.lacks(text) {
        return None;
    }
    let bare = text.trim_end_matches('.');
    let forwards = mark_at(bare, 0).filter(|(_, end)| *end == bare.len());
    let found = forwards.or_else(|| mark_before(text, text.len()).filter(|(_, start)| *start == 0));
    found.map(|(mark, _)| mark).or_else(|| code(&bare.to_ascii_uppercase()))
}
