//! Booleans and the members of enums, by their words.

use std::ops::Range;
use std::sync::LazyLock;

use fieldwright_core::words::{fold, squeeze};
use fieldwright_core::{Field, Json, Value};

use crate::Found;
use crate::lexicon::{Table, lines};
use crate::text::{char_at, words};

/// No member is looked for in more words than this.
const MOST_WORDS: usize = 8;

#[derive(Default)]
struct Choice {
    anywhere: Option<bool>,
    alone: Option<bool>,
    negates: bool,
    follows_negation: bool,
}

static CHOICES: LazyLock<Table<Choice>> = LazyLock::new(|| {
    let mut table = Table::<Choice>::default();
    for (key, words) in lines(include_str!("../data/choices.txt")) {
        for word in words {
            let entry = table.entry(word);
            match key {
                "yes" | "no" => entry.anywhere = Some(key == "yes"),
                "yes alone" | "no alone" => entry.alone = Some(key == "yes alone"),
                "negation" => entry.negates = true,
                _ => entry.follows_negation = true,
            }
        }
    }
    table
});

/// The last part of a vocabulary's URL, such as `https://schema.org/InStock`; else all of the text.
fn local_name(text: &str) -> &str {
    let is_name = text.starts_with("http") || text.starts_with("schema:");
    if is_name { text.trim_end_matches('/').rsplit(['/', '#', ':']).next().unwrap_or(text) } else { text }
}

pub(crate) fn boolean(text: &str) -> Option<Value> {
    let inner = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).map(str::trim);
    if inner == Some("") {
        return Some(Value::Boolean(false));
    }
    let choice = CHOICES.get(local_name(inner.unwrap_or(text)).trim_end_matches(['.', '!', '\u{fe0f}']))?;
    choice.anywhere.or(choice.alone).map(Value::Boolean)
}

/// A word for yes or no counts where no other word follows it: "no" in "no refunds" is no answer.
pub(crate) fn find_booleans(text: &str) -> Vec<Found> {
    let signs = text.char_indices().filter(|(_, sign)| !sign.is_ascii() && !sign.is_alphanumeric());
    let signs = signs.map(|(at, sign)| at..at + sign.len_utf8());
    let closes = |word: &Range<usize>| {
        let next = word.end + usize::from(char_at(text, word.end) == '.');
        let next = next + usize::from(char_at(text, next) == ' ');
        let ends_sentence = char_at(text, word.end) == '.' && word.len() > 2;
        (ends_sentence || !char_at(text, next).is_alphanumeric()) && char_at(text, word.end) != '-'
    };
    let answer = |range: Range<usize>| {
        Some(Found::new(range.clone(), Value::Boolean(CHOICES.get(&text[range])?.anywhere?)))
    };
    let mut found: Vec<Found> = words(text).filter(closes).chain(signs).filter_map(answer).collect();
    found.sort_by_key(|each| each.range.start);
    found
}

/// Each member's value and how it is written.
fn members(field: &Field) -> impl Iterator<Item = (Value, &str)> {
    field.constraints.allowed.iter().flatten().filter_map(|member| match member {
        Json::String(text) => Some((Value::Text(text.clone()), text.as_str())),
        Json::Number(digits) => Some((Value::Number(member.as_decimal()?), digits.as_str())),
        Json::Bool(truth) => Some((Value::Boolean(*truth), if *truth { "true" } else { "false" })),
        _ => None,
    })
}

/// Each member's value with each of its spellings: its own, and the contract's further words.
fn spellings(field: &Field) -> impl Iterator<Item = (Value, &str)> {
    members(field).flat_map(|(value, name)| {
        let further = field.constraints.member_words.iter().filter(move |(member, _)| member == name);
        let further = further.flat_map(|(_, words)| words).map(String::as_str);
        [name, local_name(name)].into_iter().chain(further).map(move |spelling| (value.clone(), spelling))
    })
}

pub(crate) fn listed(field: &Field) -> String {
    members(field).map(|(_, name)| name).collect::<Vec<_>>().join(", ")
}

/// The member that all of `text` names. Signs count first, so that `A+` and `A-` stay apart.
pub(crate) fn member(text: &str, field: &Field) -> Option<Value> {
    let only = |matches: &dyn Fn(&str) -> bool| {
        crate::clues::agreed(
            spellings(field).filter(|(_, spelling)| matches(spelling)).map(|(value, _)| value),
        )
    };
    let key = squeeze(local_name(text));
    let is_number = |spelling: &str| !spelling.contains(char::is_alphabetic);
    let by_value = || {
        let wanted = [fieldwright_core::json::exact_decimal(text).map(Value::Number), boolean(text)];
        members(field)
            .map(|(value, _)| value)
            .find(|value| wanted.iter().flatten().any(|wanted| wanted == value))
    };
    only(&|spelling| spelling == text)
        .or_else(|| only(&|spelling| spelling.eq_ignore_ascii_case(text)))
        .or_else(|| {
            only(&|spelling| {
                !is_number(spelling) && !spelling.ends_with(['+', '-', '#']) && squeeze(spelling) == key
            })
        })
        .or_else(by_value)
}

/// The members named in running text. The longest wins, and a negated one is left out.
pub(crate) fn find_members(text: &str, field: &Field) -> Vec<Found> {
    let known: Vec<(Value, &str, String)> =
        spellings(field).map(|(value, spelling)| (value, spelling, squeeze(spelling))).collect();
    let all: Vec<Range<usize>> = words(text).collect();
    let (mut found, mut index) = (Vec::new(), 0);
    while index < all.len() {
        let (mut key, mut best) = (String::new(), None);
        for (count, word) in all[index..].iter().take(MOST_WORDS).enumerate() {
            key.push_str(&squeeze(&text[word.clone()]));
            let range = all[index].start..word.end;
            // One or two letters, or bare digits, count only as the member writes them.
            let is_spelled = |spelling: &str| {
                (key.len() > 2 && key.contains(char::is_alphabetic)) || spelling == &text[range.clone()]
            };
            let named =
                known.iter().filter(|(_, spelling, squeezed)| *squeezed == key && is_spelled(spelling));
            if let Some(value) = crate::clues::agreed(named.map(|(value, ..)| value)) {
                best = Some((count + 1, Found::new(range, value.clone())));
            }
            if !known.iter().any(|(.., squeezed)| squeezed.len() > key.len() && squeezed.starts_with(&key)) {
                break;
            }
        }
        let (count, member) = best.map_or((1, None), |(count, member)| (count, Some(member)));
        found.extend(member.filter(|_| !is_negated(text, &all[..=index])));
        index += count;
    }
    found
}

/// Whether a negation leads up to the last of `words`.
fn is_negated(text: &str, words: &[Range<usize>]) -> bool {
    for pair in words.windows(2).rev().take(3) {
        if !matches!(&text[pair[0].end..pair[1].start], " " | "-") {
            return false;
        }
        let is_contracted =
            fold(&text[pair[0].clone()]) == "t" && text[..pair[0].start].ends_with(['\'', '’']);
        match CHOICES.get(&text[pair[0].clone()]) {
            Some(choice) if choice.negates || is_contracted => return true,
            Some(choice) if choice.follows_negation => {}
            _ => return false,
        }
    }
    false
}
