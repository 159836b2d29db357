//! Booleans and the members of enums, by their words.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use fieldwright_core::words::{fold, squeeze};
use fieldwright_core::{Contract, Field, Json, Value};

use crate::Found;
use crate::clues::agreed;
use crate::lexicon::{Table, lines};
use crate::text::{char_at, words};

/// No member is looked for in more words than this.
const MOST_WORDS: usize = 8;
/// A message names no more members than this.
const MOST_LISTED: usize = 50;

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

pub(crate) fn listed(field: &Field) -> String {
    let mut names: Vec<&str> = members(field).map(|(_, name)| name).take(MOST_LISTED + 1).collect();
    names.iter_mut().skip(MOST_LISTED).for_each(|name| *name = "...");
    names.join(", ")
}

/// A way to write a member.
#[derive(Clone)]
struct Spelling {
    squeezed: String,
    text: String,
    value: Value,
}

/// The ways to write an enum's members: their own, and the contract's further words.
#[derive(Clone)]
pub(crate) struct Spellings {
    /// In the order of their squeezed forms.
    all: Vec<Spelling>,
    values: HashSet<Value>,
}

/// By field.
struct KeptSpellings(Vec<OnceLock<Spellings>>);

impl Spellings {
    /// Those of a contract's own field are worked out once.
    pub fn of<'a>(contract: &'a Contract, field: &Field) -> Cow<'a, Self> {
        if !contract.fields.get(field.id.index()).is_some_and(|own| std::ptr::eq(own, field)) {
            return Cow::Owned(Self::new(field));
        }
        let kept =
            contract.compiled.get_or_init(|| KeptSpellings(vec![OnceLock::new(); contract.fields.len()]));
        Cow::Borrowed(kept.0[field.id.index()].get_or_init(|| Self::new(field)))
    }

    fn new(field: &Field) -> Self {
        let mut further: HashMap<&str, Vec<&str>> = HashMap::new();
        for (member, words) in &field.constraints.member_words {
            further.entry(member).or_default().extend(words.iter().map(String::as_str));
        }
        let (mut all, mut values) = (Vec::new(), HashSet::new());
        for (value, name) in members(field) {
            let texts =
                [name, local_name(name)].into_iter().chain(further.get(name).into_iter().flatten().copied());
            all.extend(texts.map(|text| Spelling {
                squeezed: squeeze(text),
                text: text.into(),
                value: value.clone(),
            }));
            values.insert(value);
        }
        all.sort_by(|one, other| one.squeezed.cmp(&other.squeezed));
        Self { all, values }
    }

    /// Those that squeeze to `key`, and all that sort after them.
    fn around(&self, key: &str) -> (&[Spelling], &[Spelling]) {
        let rest = &self.all[self.all.partition_point(|spelling| *spelling.squeezed < *key)..];
        rest.split_at(rest.partition_point(|spelling| spelling.squeezed == key))
    }

    /// The member that all of `text` names. Signs count first, so that `A+` and `A-` stay apart.
    pub fn member(&self, text: &str) -> Option<Value> {
        let only = |alike: &[Spelling], matches: &dyn Fn(&str) -> bool| {
            agreed(alike.iter().filter(|it| matches(&it.text)).map(|it| &it.value)).cloned()
        };
        let (alike, _) = self.around(&squeeze(text));
        let is_word =
            |spelling: &str| spelling.contains(char::is_alphabetic) && !spelling.ends_with(['+', '-', '#']);
        let by_value = || {
            let wanted = [fieldwright_core::json::exact_decimal(text).map(Value::Number), boolean(text)];
            wanted.iter().flatten().find_map(|wanted| self.values.get(wanted)).cloned()
        };
        only(alike, &|spelling| spelling == text)
            .or_else(|| only(alike, &|spelling| spelling.eq_ignore_ascii_case(text)))
            .or_else(|| only(self.around(&squeeze(local_name(text))).0, &is_word))
            .or_else(by_value)
    }

    /// The members named in running text. The longest wins, and a negated one is left out.
    pub fn find(&self, text: &str) -> Vec<Found> {
        let all: Vec<Range<usize>> = words(text).collect();
        let (mut found, mut index) = (Vec::new(), 0);
        while index < all.len() {
            let (mut key, mut best) = (String::new(), None);
            for (count, word) in all[index..].iter().take(MOST_WORDS).enumerate() {
                key.push_str(&squeeze(&text[word.clone()]));
                let range = all[index].start..word.end;
                // One or two letters, or bare digits, count only as the member writes them.
                let is_spelled = |spelling: &&Spelling| {
                    (key.len() > 2 && key.contains(char::is_alphabetic))
                        || spelling.text == text[range.clone()]
                };
                let (alike, later) = self.around(&key);
                if let Some(value) = agreed(alike.iter().filter(is_spelled).map(|spelling| &spelling.value)) {
                    best = Some((count + 1, Found::new(range, value.clone())));
                }
                if !later.first().is_some_and(|longer| longer.squeezed.starts_with(&key)) {
                    break;
                }
            }
            let (count, member) = best.map_or((1, None), |(count, member)| (count, Some(member)));
            found.extend(member.filter(|_| !is_negated(text, &all[..=index])));
            index += count;
        }
        found
    }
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
