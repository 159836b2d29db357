//! A document's countries and language, from its addresses and its words.

use std::ops::Range;
use std::sync::LazyLock;

use fieldwright_core::value::Currency;

use super::{Order, add_once};
use crate::currency::{self, Mark};
use crate::lexicon::{Table, lines, list};
use crate::text::{
    byte, byte_before, char_at, digits_end, ends_cell, space_after, space_before, word_before, words,
};

const COUNTRIES_DATA: &str = include_str!("../../data/countries.txt");
const ADDRESSES: &str = include_str!("../../data/addresses.txt");
const LANGUAGES_DATA: &str = include_str!("../../data/languages.txt");

/// The language shows within this many words.
const WORDS_SAMPLED: usize = 2000;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Conventions {
    pub(crate) order: Option<Order>,
    pub(crate) decimal_mark: Option<u8>,
}

impl Conventions {
    fn new(order: &str, mark: &str) -> Self {
        let orders = [("dmy", Order::Day), ("mdy", Order::Month), ("ymd", Order::Year)];
        let order = orders.into_iter().find(|(name, _)| *name == order).map(|(_, order)| order);
        Self { order, decimal_mark: mark.bytes().next().filter(|mark| *mark != b'-') }
    }
}

#[derive(PartialEq)]
pub(crate) struct Country {
    code: &'static str,
    pub(crate) conventions: Conventions,
    pub(crate) currency: Currency,
    dialling_code: &'static str,
}

pub(crate) struct Language {
    pub(crate) code: &'static str,
    pub(crate) conventions: Conventions,
    /// The country, where the language has just one.
    pub(crate) home: Option<&'static Country>,
}

static COUNTRIES: LazyLock<Vec<Country>> = LazyLock::new(|| {
    let parse = |key: &'static str| {
        let mut parts = key.split(' ');
        let (code, conventions) = (parts.next()?, Conventions::new(parts.next()?, parts.next()?));
        Some(Country {
            code,
            conventions,
            currency: Currency::new(parts.next()?)?,
            dialling_code: parts.next()?,
        })
    };
    lines(COUNTRIES_DATA).filter_map(|(key, _)| parse(key)).collect()
});

static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    let parse = |key: &'static str| {
        let mut parts = key.split(' ');
        let (code, conventions) = (parts.next()?, Conventions::new(parts.next()?, parts.next()?));
        Some(Language { code, conventions, home: country(parts.next()?) })
    };
    lines(LANGUAGES_DATA).filter_map(|(key, _)| parse(key)).collect()
});

pub(crate) fn country(code: &str) -> Option<&'static Country> {
    COUNTRIES.iter().find(|country| country.code.eq_ignore_ascii_case(code))
}

pub(super) fn country_of(currency: Currency) -> Option<&'static Country> {
    COUNTRIES.iter().find(|country| country.currency == currency)
}

pub(crate) fn language(code: &str) -> Option<&'static Language> {
    LANGUAGES.iter().find(|language| language.code == code)
}

#[derive(Default)]
struct Place {
    named: Option<&'static Country>,
    anywhere: Option<&'static Country>,
    /// The countries that have such a state, with the length of their postal codes.
    states: Vec<(&'static Country, usize)>,
    needs_comma: bool,
}

static PLACES: LazyLock<Table<Place>> = LazyLock::new(|| {
    let mut table = Table::<Place>::default();
    for (key, names) in lines(COUNTRIES_DATA) {
        let named = key.get(..2).and_then(country);
        names.for_each(|name| table.entry(name).named = named);
    }
    for (key, names) in lines(ADDRESSES) {
        match key.split(' ').collect::<Vec<_>>()[..] {
            ["state", code, digits] => {
                let state = country(code).zip(digits.parse().ok());
                names.for_each(|name| table.entry(name).states.extend(state));
            }
            ["anywhere", code] => names.for_each(|name| table.entry(name).anywhere = country(code)),
            ["needs", "comma"] => names.for_each(|name| table.entry(name).needs_comma = true),
            _ => {}
        }
    }
    table
});

static OPEN_DOMAINS: LazyLock<Vec<&str>> = LazyLock::new(|| list(ADDRESSES, "open domains").collect());

static COMMON_WORDS: LazyLock<Table<usize>> = LazyLock::new(|| {
    let mut table = Table::default();
    for (index, (_, words)) in lines(LANGUAGES_DATA).enumerate() {
        words.for_each(|word| *table.entry(word) = index);
    }
    table
});

#[derive(Default)]
pub(super) struct Places {
    pub(super) countries: Vec<&'static Country>,
    pub(super) codes: Vec<Currency>,
}

/// Addresses come first; telephone numbers and domains count where there is none.
pub(super) fn gather(text: &str) -> Places {
    let (mut places, mut hinted, mut taken) = (Places::default(), Vec::new(), 0);
    for word in words(text) {
        let first = char_at(text, word.start);
        if word.start < taken {
            continue;
        }
        if first.is_uppercase() {
            if let Some(Mark::Code(code)) = currency::code(&text[word.clone()]) {
                add_once(&mut places.codes, code);
            } else if let Some((found, end)) = addressed(text, word.clone()) {
                taken = end;
                found.into_iter().for_each(|country| add_once(&mut places.countries, country));
            } else if let Some(country) = by_postcode(text, word) {
                add_once(&mut places.countries, country);
            }
        } else if let Some(country) = by_dialling_code(text, &word).or_else(|| by_domain(text, &word)) {
            add_once(&mut hinted, country);
        }
    }
    if places.countries.is_empty() {
        places.countries = hinted;
    }
    places
}

/// The country that a name places an address in, and where the name ends.
fn addressed(text: &str, word: Range<usize>) -> Option<(Option<&'static Country>, usize)> {
    let (place, end) = PLACES.phrase(text, word.clone())?;
    let before = space_before(text, word.start);
    let after_comma = byte_before(text, before) == b',';
    let postcode = space_after(text, end + usize::from(matches!(byte(text, end), b',' | b'.')));
    let postcode = space_after(text, postcode);
    let digits = digits_end(text, postcode) - postcode;
    let is_written_so = word.len() > 3 || !text[word.clone()].contains(char::is_lowercase);
    let is_postcode = postcode > end && !char_at(text, postcode + digits).is_alphabetic() && is_written_so;
    let state = place
        .states
        .iter()
        .find(|(_, length)| is_postcode && *length == digits && (after_comma || !place.needs_comma));
    // "Made in China" and "France Telecom" are no addresses.
    let in_prose = {
        let previous = &text[word_before(text, before)];
        previous.starts_with(char::is_lowercase) || previous.eq_ignore_ascii_case("in")
    };
    let closes = ends_cell(text, end) || digits > 0 || !char_at(text, space_after(text, end)).is_alphabetic();
    let named = place.named.filter(|_| !in_prose && (closes || after_comma) && is_written_so);
    Some((state.map(|(country, _)| *country).or(named).or(place.anywhere), end))
}

/// British and Canadian postal codes have shapes of their own: `SW1A 1AA`, `K1A 0B1`.
fn by_postcode(text: &str, word: Range<usize>) -> Option<&'static Country> {
    if !(2..=4).contains(&word.len())
        || byte(text, word.end) != b' '
        || char_at(text, word.end + 4).is_alphanumeric()
    {
        return None;
    }
    let written = text.as_bytes().get(word.start..word.end + 4)?;
    let mut shape = [0; 8];
    for (slot, letter) in shape.iter_mut().zip(written) {
        *slot = match letter {
            b'A'..=b'Z' => b'A',
            b'0'..=b'9' => b'9',
            other => *other,
        };
    }
    // The last two letters of a British code are never C, I, K, M, O or V, which rules out `A4 2KG`.
    let ends_british = !written[written.len() - 2..].iter().any(|letter| b"CIKMOV".contains(letter));
    match &shape[..written.len()] {
        b"A9A 9A9" => country("CA"),
        b"A9 9AA" | b"A99 9AA" | b"AA9 9AA" | b"AA99 9AA" | b"A9A 9AA" | b"AA9A 9AA" if ends_british => {
            country("GB")
        }
        _ => None,
    }
}

/// Whether a text holds a postal code.
pub fn has_postcode(text: &str) -> bool {
    postcode_in(text).is_some()
}

/// Where the last postal code of a text stands.
pub fn postcode_in(text: &str) -> Option<Range<usize>> {
    lettered_postcode(text).or_else(|| numbered_postcode(text))
}

/// One that stands beside a capitalised word: "81100 Johor", "CA 90404", "1025 RX".
fn numbered_postcode(text: &str) -> Option<Range<usize>> {
    let places = text.split([' ', ',', '.']).scan(0, |at, chunk| {
        *at += chunk.len() + 1;
        Some((*at - chunk.len() - 1, chunk))
    });
    let (starts, chunks): (Vec<usize>, Vec<&str>) = places.filter(|(_, chunk)| !chunk.is_empty()).unzip();
    let class = |letter: char| match letter {
        '0'..='9' => '9',
        'A'..='Z' => 'A',
        other => other,
    };
    let shape = |chunk: &str| -> String { chunk.chars().map(class).collect() };
    let is_name = |chunk: &str| {
        chunk.starts_with(char::is_uppercase) && chunk.len() >= 2 && !chunk.contains(char::is_numeric)
    };
    let is_place = |chunk: Option<&&str>| chunk.is_some_and(|chunk| is_name(chunk));
    let at = (0..chunks.len()).rfind(|&at| {
        let (before, after) = (at.checked_sub(1).map(|at| &chunks[at]), chunks.get(at + 1));
        match shape(chunks[at]).as_str() {
            "99999" | "99999-9999" | "99999-999" | "9999-999" | "A-99999" | "AA-99999" | "A-9999"
            | "AA-9999" => is_place(before) || is_place(after),
            "999999" => is_place(before) && after.is_none() && before.is_some_and(|place| place.len() > 3),
            "9999" | "9999AA" => {
                at == 0 && is_place(after) && chunks.len() <= 4
                    || after.is_none() && before.is_some_and(|state| shape(state) == "AAA" && at > 1)
            }
            _ => false,
        }
    })?;
    let is_dutch = chunks[at].len() == 4 && chunks.get(at + 1).is_some_and(|next| shape(next) == "AA");
    let last = at + usize::from(is_dutch);
    Some(starts[at]..starts[last] + chunks[last].len())
}

/// Those of Britain and Canada.
fn lettered_postcode(text: &str) -> Option<Range<usize>> {
    text.rmatch_indices(' ').find_map(|(end, _)| {
        let start = text[..end].trim_end_matches(|letter: char| letter.is_ascii_alphanumeric()).len();
        by_postcode(text, start..end).map(|_| start..end + " 1AA".len())
    })
}

fn by_dialling_code(text: &str, word: &Range<usize>) -> Option<&'static Country> {
    if byte_before(text, word.start) != b'+' {
        return None;
    }
    let number = text[word.start..]
        .bytes()
        .take(20)
        .take_while(|byte| byte.is_ascii_digit() || b" -()".contains(byte));
    let is_long = number.filter(u8::is_ascii_digit).count() >= 9;
    COUNTRIES.iter().find(|country| is_long && text[word.clone()].starts_with(country.dialling_code))
}

fn by_domain(text: &str, word: &Range<usize>) -> Option<&'static Country> {
    if word.len() != 2
        || byte_before(text, word.start) != b'.'
        || char_at(text, word.end + 1).is_alphabetic() && byte(text, word.end) == b'.'
    {
        return None;
    }
    let host = text.as_bytes()[..word.start]
        .iter()
        .rev()
        .take(64)
        .take_while(|byte| !byte.is_ascii_whitespace())
        .count();
    let host = text.get(word.start - host..word.start)?;
    let domain = &text[word.clone()];
    let is_address = host.contains('@') || host.contains("www.") || host.contains("://");
    country(if domain == "uk" { "GB" } else { domain })
        .filter(|_| is_address && !OPEN_DOMAINS.contains(&domain))
}

/// The language with at least two different words of its own, and twice as many as any other.
pub(super) fn language_of(text: &str) -> Option<&'static Language> {
    let mut seen: Vec<&usize> = Vec::new();
    for word in words(text).take(WORDS_SAMPLED) {
        // Short words in capitals are initials and codes: `IL`, `ET`, `DI`.
        let is_code = word.len() <= 3 && !text[word.clone()].contains(char::is_lowercase);
        if let Some(entry) = COMMON_WORDS.get(&text[word]).filter(|_| !is_code)
            && !seen.iter().any(|other| std::ptr::eq(*other, entry))
        {
            seen.push(entry);
        }
    }
    let mut counts = vec![0_usize; LANGUAGES.len()];
    seen.into_iter().for_each(|index| counts[*index] += 1);
    let (best, most) = counts.iter().copied().enumerate().max_by_key(|(_, count)| *count)?;
    let is_clear = counts.iter().enumerate().all(|(index, count)| index == best || count * 2 <= most);
    (most >= 2 && is_clear).then(|| &LANGUAGES[best])
}
