//! The parts of a long document that matter for some fields.

use std::borrow::Cow;
use std::ops::Range;

use fieldwright_core::words::{fold, stem};
use fieldwright_core::{Contract, Field};
use rustc_hash::FxHashMap;

const PASSAGE_BYTES: usize = 500;
const GAP: &str = "[…]\n";

/// The opening, then for each field in turn the passages richest in its words, each with the next
/// one. They come in the document's order, within `most` bytes.
pub(crate) fn choose<'a>(text: &'a str, contract: &Contract, fields: &[&Field], most: usize) -> Cow<'a, str> {
    if text.len() <= most {
        return text.into();
    }
    let passages = split(text, PASSAGE_BYTES.min(most / 4).max(4));
    let rankings = rank(text, &passages, contract, fields);
    let deepest = rankings.iter().map(Vec::len).max().unwrap_or(0).min(most);
    let best = |rank: usize| rankings.iter().filter_map(move |ranking| ranking.get(rank).copied());
    let by_words = (0..deepest).flat_map(|rank| best(rank).chain(best(rank).map(|index| index + 1)));
    // Signatures and totals stand at the end.
    let wanted = [0].into_iter().chain(by_words).chain([passages.len() - 1]).chain(1..passages.len());
    let (mut is_chosen, mut left) = (vec![false; passages.len()], most.saturating_sub(GAP.len()));
    for index in wanted.filter(|index| *index < passages.len()) {
        if let Some(rest) = left.checked_sub(passages[index].len() + GAP.len()).filter(|_| !is_chosen[index])
        {
            (is_chosen[index], left) = (true, rest);
        }
    }
    let piece = |index: usize| match (is_chosen[index], index == 0 || is_chosen[index - 1]) {
        (true, _) => &text[passages[index].clone()],
        (false, true) => GAP,
        (false, false) => "",
    };
    (0..passages.len()).map(piece).collect::<String>().into()
}

/// Cuts at line ends, else at spaces.
fn split(text: &str, size: usize) -> Vec<Range<usize>> {
    let (mut passages, mut start) = (Vec::new(), 0);
    while start < text.len() {
        let window = &text[start..text.floor_char_boundary(start + size)];
        let cut = |gap: char| window.rfind(gap).filter(|at| *at > size / 4 && start + size < text.len());
        let end = start + cut('\n').or_else(|| cut(' ')).map_or(window.len(), |at| at + 1);
        passages.push(start..end);
        start = end;
    }
    passages
}

fn words_of(contract: &Contract, field: &Field, words: &mut Vec<String>) {
    let labels = field.meaning.labels.iter().map(|label| fold(&label.text));
    for phrase in labels.chain(field.meaning.words.iter().cloned()) {
        words.extend(phrase.split(' ').filter(|word| word.len() > 2).map(|word| stem(word).into_owned()));
    }
    contract.children(field).for_each(|child| words_of(contract, child, words));
}

/// For each field, the passages that hold any of its words, the best first. A rare word counts for more.
fn rank(text: &str, passages: &[Range<usize>], contract: &Contract, fields: &[&Field]) -> Vec<Vec<usize>> {
    let own_words = |field: &&Field| {
        let mut words = Vec::new();
        words_of(contract, field, &mut words);
        words.sort_unstable();
        words.dedup();
        words
    };
    let wanted: Vec<Vec<String>> = fields.iter().map(own_words).collect();
    let mut holders: FxHashMap<&str, Vec<usize>> =
        wanted.iter().flatten().map(|word| (word.as_str(), Vec::new())).collect();
    for (index, passage) in passages.iter().enumerate() {
        for word in fold(&text[passage.clone()]).split(' ') {
            if let Some(list) = holders.get_mut(&*stem(word)).filter(|list| list.last() != Some(&index)) {
                list.push(index);
            }
        }
    }
    let ranking = |words: &Vec<String>| {
        let mut scores: FxHashMap<usize, u32> = FxHashMap::default();
        for list in words.iter().map(|word| &holders[word.as_str()]).filter(|list| !list.is_empty()) {
            let rarity = (passages.len() / list.len()).ilog2();
            list.iter().for_each(|index| *scores.entry(*index).or_default() += 1 + rarity * rarity);
        }
        let mut ranked: Vec<(usize, u32)> = scores.into_iter().collect();
        ranked.sort_unstable_by_key(|(index, score)| (std::cmp::Reverse(*score), *index));
        ranked.into_iter().map(|(index, _)| index).collect()
    };
    wanted.iter().map(ranking).collect()
}
