//! A phrase as tokens. The words come from `data/english.txt`.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::rule::{UNITS, Unit};

const MOST_WORDS: usize = 5;
/// A shorter word is too easily another word to be taken for a typing mistake.
const SHORTEST_TYPO: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PartOfDay {
    Morning,
    Afternoon,
    Evening,
    Night,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(super) enum Token {
    Number(u32),
    Ordinal(i32),
    /// The word "second", which is an ordinal or a unit.
    Second,
    /// `7:30`
    Clock(u32, u32),
    /// `2026-04-14` or `14/4`: the parts as written.
    Digits(u32, u32, Option<u32>),
    /// A bit for each day from Monday, and whether the word is a plural.
    Days(u8, bool),
    Month(i32),
    Unit(Unit, u32),
    Frequency(Unit, u32),
    /// "twice"
    Repeats(u32),
    /// Days from today.
    Offset(i64),
    /// With whether the word is a plural.
    Part(PartOfDay, bool),
    Tonight, Weeknights, Am, Pm, Noon, Midnight, OClock, Past, Half, AndAHalf, OnTheHour, OrdinalEnding,
    Every, Per, Other, Alternate, A, The, Of, On, In, At, And, Or, Comma, Dash, To, Through, Until, UpTo,
    Start, From, Between, For, Times, Instance, NumberSign, Next, This, After, Later, End, Opening, Except, But,
    Glue, Vague, Condition, Unread, Place, Owner, Title,
    /// Any other word.
    Word,
}

#[rustfmt::skip]
const PLAIN: &[(&str, Token)] = &[
    ("tonight", Token::Tonight), ("weeknights", Token::Weeknights), ("am", Token::Am), ("pm", Token::Pm),
    ("noon", Token::Noon), ("midnight", Token::Midnight), ("o'clock", Token::OClock), ("past", Token::Past),
    ("half", Token::Half), ("and a half", Token::AndAHalf), ("on the hour", Token::OnTheHour),
    ("ordinal ending", Token::OrdinalEnding), ("every", Token::Every), ("per", Token::Per),
    ("other", Token::Other), ("alternate", Token::Alternate), ("a", Token::A), ("the", Token::The),
    ("of", Token::Of), ("on", Token::On), ("in", Token::In), ("at", Token::At), ("and", Token::And),
    ("or", Token::Or), ("dash", Token::Dash), ("to", Token::To), ("through", Token::Through),
    ("until", Token::Until), ("up to", Token::UpTo), ("start", Token::Start), ("from", Token::From),
    ("between", Token::Between), ("for", Token::For), ("times", Token::Times), ("instance", Token::Instance),
    ("number", Token::NumberSign), ("next", Token::Next), ("this", Token::This), ("after", Token::After),
    ("later", Token::Later), ("end", Token::End), ("opening", Token::Opening), ("except", Token::Except),
    ("glue", Token::Glue), ("vague", Token::Vague), ("condition", Token::Condition), ("unread", Token::Unread),
    ("place", Token::Place), ("owner", Token::Owner), ("but", Token::But), ("title", Token::Title),
];

/// The token for the `index`th word of a line with this key.
fn meaning(key: &str, index: usize) -> Option<Token> {
    if let Some((_, token)) = PLAIN.iter().find(|(name, _)| *name == key) {
        return Some(*token);
    }
    let unit = |name: &str| UNITS.iter().find(|(.., known)| *known == name).map(|(unit, ..)| *unit);
    let parts = [
        ("morning", PartOfDay::Morning),
        ("afternoon", PartOfDay::Afternoon),
        ("evening", PartOfDay::Evening),
        ("night", PartOfDay::Night),
    ];
    let mut key = key.split(' ');
    let (kind, detail) = (key.next()?, key.next().unwrap_or_default());
    Some(match kind {
        "weekday" | "weekdays" => {
            Token::Days(detail.bytes().map(|day| 1 << (day - b'1')).sum(), kind == "weekdays")
        }
        "part" | "parts" => {
            Token::Part(parts.into_iter().find(|(name, _)| *name == detail)?.1, kind == "parts")
        }
        "month" => Token::Month(detail.parse().ok()?),
        "unit" => Token::Unit(unit(detail)?, key.next()?.parse().ok()?),
        "frequency" => Token::Frequency(unit(detail)?, key.next()?.parse().ok()?),
        "numbers" => Token::Number(index as u32),
        "number" => Token::Number(detail.parse().ok()?),
        "ordinals" if index == 2 => Token::Second,
        "ordinals" => Token::Ordinal(index as i32),
        "ordinal" => Token::Ordinal(detail.parse().ok()?),
        "repeats" => Token::Repeats(detail.parse().ok()?),
        "offset" => Token::Offset(detail.parse().ok()?),
        _ => return None,
    })
}

fn entries() -> impl Iterator<Item = (&'static str, Token)> {
    let lines = include_str!("../../data/english.txt").lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(": ")).flat_map(|(key, words)| {
        words.split(", ").enumerate().filter_map(move |(index, word)| Some((word, meaning(key, index)?)))
    })
}

/// Also holds each beginning of a longer entry, with no token if it is no entry itself.
static WORDS: LazyLock<FxHashMap<&str, Option<Token>>> = LazyLock::new(|| {
    let mut words = FxHashMap::default();
    for (entry, token) in entries().chain([(",", Token::Comma)]) {
        entry.match_indices(' ').for_each(|(at, _)| _ = words.entry(&entry[..at]).or_insert(None));
        words.insert(entry, Some(token));
    }
    words
});

/// The long names of days and months, which are recognised with one letter wrong.
static NAMES: LazyLock<Vec<(&str, Token)>> = LazyLock::new(|| {
    let is_name = |(name, token): &(&str, Token)| {
        matches!(token, Token::Days(..) | Token::Month(_))
            && name.len() >= SHORTEST_TYPO
            && !name.contains(' ')
    };
    entries().filter(is_name).collect()
});

fn mistyped(word: &str) -> Option<Token> {
    let is_near = |name: &str| {
        let (name, word) = (name.as_bytes(), word.as_bytes());
        let head = name.iter().zip(word).take_while(|(a, b)| a == b).count();
        let tail =
            name[head..].iter().rev().zip(word[head..].iter().rev()).take_while(|(a, b)| a == b).count();
        let (left, right) = (&name[head..name.len() - tail], &word[head..word.len() - tail]);
        head > 0
            && (left.len().max(right.len()) == 1
                || matches!((left, right), ([a, b], [c, d]) if (a, b) == (d, c)))
    };
    NAMES
        .iter()
        .find(|(name, _)| word.len() >= SHORTEST_TYPO && !word.contains('\'') && is_near(name))
        .map(|(_, token)| *token)
}

/// Runs of letters, runs of digits with the marks between them, and single signs.
fn pieces(text: &str) -> Vec<Range<usize>> {
    let (mut pieces, mut letters) = (Vec::new(), text.char_indices().peekable());
    while let Some((start, first)) = letters.next() {
        let mut end = start + first.len_utf8();
        let is_iso = text.as_bytes()[start..].iter().take_while(|byte| byte.is_ascii_digit()).count() == 4;
        let goes_on = |&(at, letter): &(usize, char)| {
            let next = text[at + letter.len_utf8()..].chars().next().unwrap_or(' ');
            match letter {
                _ if first.is_ascii_digit() => {
                    letter.is_ascii_digit()
                        || (next.is_ascii_digit() && (":./h".contains(letter) || (letter == '-' && is_iso)))
                }
                '\'' | '’' => first.is_alphabetic() && next.is_alphabetic(),
                _ => first.is_alphabetic() && letter.is_alphanumeric(),
            }
        };
        while let Some((at, letter)) = letters.next_if(goes_on) {
            end = at + letter.len_utf8();
        }
        if !first.is_whitespace() && !matches!(first, '"' | '“' | '”' | '*' | '\'' | '`') {
            pieces.push(start..end);
        }
    }
    pieces
}

fn digits(piece: &str) -> Token {
    let parts: Option<Vec<u32>> = piece
        .split([':', '.', '/', '-', 'h'])
        .map(|part| part.parse().ok().filter(|number| *number < 1_000_000))
        .collect();
    let has_minutes = piece.len() > 3 && matches!(piece.as_bytes()[piece.len() - 3], b':' | b'.' | b'h');
    match parts.as_deref() {
        Some(&[number]) => Token::Number(number),
        Some(&[hour, minute]) if has_minutes => Token::Clock(hour, minute),
        Some(&[hour, minute, 0]) if piece.contains(':') => Token::Clock(hour, minute),
        Some(&[first, second]) if piece.contains('/') => Token::Digits(first, second, None),
        Some(&[first, second, third]) if !piece.contains([':', 'h']) => {
            Token::Digits(first, second, Some(third))
        }
        _ => Token::Unread,
    }
}

pub(super) fn tokens(text: &str) -> Vec<(Token, Range<usize>)> {
    let pieces = pieces(text);
    let (mut tokens, mut index, mut key) = (Vec::<(Token, Range<usize>)>::new(), 0, String::new());
    while index < pieces.len() {
        key.clear();
        let mut longest = None;
        for (count, piece) in pieces[index..].iter().take(MOST_WORDS).enumerate() {
            key.extend((count > 0).then_some(' '));
            key.extend(text[piece.clone()].chars().map(|letter| match letter {
                '’' => '\'',
                '–' | '—' => '-',
                _ => letter.to_ascii_lowercase(),
            }));
            let Some(entry) = WORDS.get(key.as_str()) else { break };
            longest = entry.map(|token| (token, count + 1)).or(longest);
        }
        let piece = &text[pieces[index].clone()];
        let (token, count) =
            longest.unwrap_or_else(|| match piece.starts_with(|first: char| first.is_ascii_digit()) {
                true => (digits(piece), 1),
                false => (mistyped(&piece.to_ascii_lowercase()).unwrap_or(Token::Word), 1),
            });
        let range = pieces[index].start..pieces[index + count - 1].end;
        index += count;
        match tokens.last_mut().and_then(|last| Some((joined(text, last, token, &range)?, last))) {
            Some((whole, last)) => *last = (whole, last.1.start..range.end),
            None => tokens.push((token, range)),
        }
    }
    tokens.iter_mut().filter(|(token, _)| *token == Token::Title).for_each(|(token, _)| *token = Token::Word);
    tokens
}

/// The one token that two make: `21st`, "twenty-first", "Tues.", "Mr Friday".
fn joined(
    text: &str,
    (last, before): &(Token, Range<usize>),
    token: Token,
    range: &Range<usize>,
) -> Option<Token> {
    let (is_glued, written) = (before.end == range.start, &text[range.clone()]);
    let in_words = !text[before.clone()].starts_with(|first: char| first.is_ascii_digit());
    let is_tens = |number: u32| in_words && number >= 20 && number.is_multiple_of(10);
    match (*last, token) {
        (Token::Title, Token::Glue) if is_glued && written == "." => Some(Token::Title),
        (Token::Title, Token::Days(..) | Token::Month(_)) => Some(Token::Word),
        (Token::Number(number), Token::OrdinalEnding) => Some(Token::Ordinal(number as i32)),
        (Token::Number(tens), Token::Dash) if is_tens(tens) && is_glued => Some(*last),
        (Token::Number(tens), Token::Number(units @ 1..10)) if is_tens(tens) => {
            Some(Token::Number(tens + units))
        }
        (Token::Number(tens), Token::Ordinal(units @ 1..10)) if is_tens(tens) => {
            Some(Token::Ordinal(tens as i32 + units))
        }
        (Token::Number(20), Token::Second) if in_words => Some(Token::Ordinal(22)),
        (Token::Days(..) | Token::Month(_), Token::Glue)
            if is_glued && written == "." && before.len() <= 5 =>
        {
            Some(*last)
        }
        _ => None,
    }
}
