//! Finds a list of plain values: after a label with commas between them, or under it one to a line.

use std::iter::successors;

use fieldwright_analysis::captions::Caption;
use fieldwright_analysis::layout::{IN_BLOCK, SENTENCE_WORDS, TIGHT};
use fieldwright_analysis::mentions::{is_date, is_typed, split_names};
use fieldwright_analysis::sentences::is_running;
use fieldwright_core::document::Region;
use fieldwright_core::vocabulary::List;
use fieldwright_core::words::{count_digits, count_letters, is_all_digits, list_items, list_separator};
use fieldwright_core::{Candidate, Fact, Field, Span};
use rustc_hash::FxHashSet;

use super::beside::Label;
use super::text::places;
use super::{Search, by_words};
use crate::facts::*;

const MOST_LABELS: usize = 64;
/// A shorter number counts or numbers the items.
const SHORTEST_CODE: usize = 3;
/// A list of elements starts within so many lines of its label.
const LIST_REACH: usize = 3;

pub(crate) fn find(search: &Search, list: &Field, item: &Field) -> Vec<Candidate> {
    let judged = |caption| Some((caption, search.judge(caption, list)?));
    let mut labels: Vec<Label> = search.captions_for(list.id).take(MOST_LABELS).filter_map(judged).collect();
    if !labels.iter().any(|(_, matched)| matched.is_exact()) {
        labels.extend(by_words::labels(search, list));
    }
    if labels.iter().any(|(caption, matched)| caption.has_colon && matched.is_exact() && matched.is_sure()) {
        labels.retain(|(_, matched)| matched.is_exact());
    }
    // "Contact:" on three lines lists three contacts, unless the limit on labels may have cut some off.
    let text = |caption: &Caption| search.slice(caption.span);
    let is_repeated = (2..MOST_LABELS).contains(&labels.len())
        && labels.iter().all(|(caption, _)| caption.has_colon && text(caption) == text(labels[0].0));
    let is_only = labels.iter().all(|(caption, _)| caption.span == labels[0].0.span && !caption.is_distanced);
    labels.retain(|(caption, _)| caption.has_colon || !search.is_in_sentence(caption));
    let candidates = labels.into_iter().filter_map(|(caption, matched)| {
        let (spans, mut facts) = match search.boxes_at(caption) {
            // With no box ticked, the form may not have been filled in.
            Some(boxes) if boxes.ticked.is_empty() || !boxes.is_clear => return None,
            Some(boxes) => (boxes.ticked.clone(), boxes.stance(caption)),
            None => items_under(search, caption).or_else(|| beside(search, item, (caption, matched)))?,
        };
        let is_close =
            matched.after == 0 && (1..=2).contains(&matched.before) && !facts.contains(&BELOW_LABEL);
        let fills_cell = caption.opens_cell && search.closes_cell(caption);
        facts.extend((is_only && is_close && fills_cell).then_some(ONLY_LABEL_FOR_IT));
        let parts = spans.into_iter().map(|span| search.propose(item, span, Vec::new()));
        Some(Candidate::of_parts(list.id, parts.collect(), matched.facts_with(facts)))
    });
    let found: Vec<Candidate> = candidates.collect();
    if is_repeated { joined(list, found) } else { found }
}

/// One list of the items under each occurrence of a label. An item that a page's head repeats counts once.
fn joined(list: &Field, found: Vec<Candidate>) -> Vec<Candidate> {
    let Some(facts) = found.first().map(|first| first.facts.clone()) else { return found };
    let mut seen = FxHashSet::default();
    let values = |list: &Candidate| Vec::from_iter(list.parts().iter().map(|it| it.reading.value().cloned()));
    let items = found.iter().filter(|list| seen.insert(values(list))).flat_map(Candidate::parts);
    vec![Candidate::of_parts(list.id, items.cloned().collect(), facts)]
}

/// The items of a list, and how they stand to its label.
type Items = (Vec<Span>, Vec<Fact>);

fn beside(search: &Search, item: &Field, (caption, matched): Label) -> Option<Items> {
    let (cell, span, mut facts) = places(search, caption, &matched, false).pop()?;
    // A line that opens in lower case and runs long is the rest of a sentence.
    let text = search.slice(span);
    let is_rest = text.starts_with(char::is_lowercase) && text.split(' ').nth(SENTENCE_WORDS).is_some();
    // Under "Authors", "Written by" is a label again.
    let is_label_again = || {
        cell != caption.cell && search.opening(cell).is_some_and(|it| search.slice(it.span).contains(" by "))
    };
    if is_rest && !caption.has_colon || is_label_again() {
        return None;
    }
    let mut stretches = vec![span];
    facts.retain(|fact| *fact != IN_TABLE_COLUMN);
    if facts.contains(&BELOW_LABEL) {
        let is_labelled = |it: usize| search.is_label(it) || search.has_label_at_left(it);
        let is_other = |it: usize| is_labelled(it) || search.is_heading(it) || is_running(search.text(it));
        let values = search.all_under(cell, IN_BLOCK).take_while(|cell| !is_other(*cell));
        stretches.extend(values.map(|cell| search.span(cell)));
    }
    let spans: Vec<Span> = match stretches[..] {
        _ if is_typed(item) && item.meaning.shape.is_none() => {
            let found =
                |span| search.reader.find(search.slice(span), item).into_iter().zip(std::iter::repeat(span));
            stretches.into_iter().flat_map(found).map(|(it, span): (_, Span)| span.narrow(it.range)).collect()
        }
        [only] => {
            // A line that ends in a comma goes on.
            let next = |it: &Span| {
                search.under(search.cell_of(*it), TIGHT).filter(|_| search.slice(*it).ends_with([',', ';']))
            };
            let lines = successors(Some(only), |it| next(it).map(|cell| search.span(cell)));
            lines.flat_map(|it| split(search, it)).collect()
        }
        _ => stretches,
    };
    // "3 and 4 March" has a day that is not read, "Users: 6" counts them, and a row may go on in its next cell.
    let read: usize = spans.iter().map(|span| count_digits(search.slice(*span))).sum();
    let is_count = |text: &str| count_letters(text) == 0 && text.len() < SHORTEST_CODE;
    let is_unlike = spans.iter().map(|span| search.slice(*span)).any(|it| is_count(it) || is_running(it));
    let is_more =
        |next: &str| caption.has_colon && next.starts_with(char::is_lowercase) && !next.contains(':');
    let goes_on =
        search.next_in_line(cell).is_some_and(|next| text.ends_with(',') || is_more(search.text(next)));
    let is_unread = is_date(item) && read < count_digits(text);
    facts.extend((!is_typed(item) && (is_unlike || goes_on) || is_unread).then_some(UNLIKE_A_LIST));
    let is_blank = matches!(spans[..], [only] if search.vocabulary.is_placeholder(search.slice(only)));
    (!spans.is_empty() && !is_blank).then_some((spans, facts))
}

/// Splits at the separator, and then before the last names: "Ada Quill and Bo Marsh".
fn split(search: &Search, span: Span) -> Vec<Span> {
    let text = search.slice(span);
    // A program lists its names with only spaces between them: "a.txt b.txt README".
    let is_technical =
        |word: &&str| word.trim_end_matches('.').contains(['_', '.', '/', '@']) && count_letters(word) > 2;
    let is_spaced = !text.contains([',', ';', '('])
        && 2 * text.split(' ').filter(is_technical).count() > text.split(' ').count();
    let separator = if is_spaced { ' ' } else { list_separator(text) };
    let mut pieces: Vec<Span> = list_items(text, separator).map(|item| span.narrow(item)).collect();
    let Some(mut last) = pieces.pop() else { return pieces };
    let is_and = |word: &str| word.len() > 1 && search.vocabulary.has(&[List::AndWords], word);
    let and = search.slice(last).split_once(' ').filter(|(word, _)| is_and(word.trim_matches(['…', '.'])));
    last.start += and.map_or(0, |(word, _)| word.len() as u32 + 1);
    while let Some((name, rest)) = split_names(search.vocabulary, search.slice(last)) {
        pieces.push(last.narrow(0..name.len()));
        last.start = last.end - rest.len() as u32;
    }
    // A short word's full stop may be its own: "Ltd."
    let ends_sentence = search.slice(last).rsplit([' ', '.']).nth(1).is_some_and(|word| word.len() > 4);
    pieces.push(if ends_sentence { search.trimmed(last, ".") } else { last });
    pieces
}

/// The items of the `ul` or `ol` that follows a line.
fn elements_after(search: &Search, label: usize) -> Option<Vec<Span>> {
    let is_item = |region: &&Region| region.names.split(' ').next() == Some("li");
    let item_at = |line: usize| search.around(search.document.lines.get(line)?.span).find(is_item);
    let first = (label + 1..=label + LIST_REACH).find_map(item_at).filter(|_| item_at(label).is_none())?;
    let next = |item: &&Region| {
        item_at(search.line_holding(item.span.end) + 1).filter(|next| next.parent == item.parent)
    };
    Some(Vec::from_iter(successors(Some(first), next).map(|item| item.span))).filter(|items| items.len() > 1)
}

/// The text of each element or bullet after a caption that ends its line.
fn items_under(search: &Search, caption: &Caption) -> Option<Items> {
    if !search.closes_cell(caption) || search.next_in_line(caption.cell).is_some() {
        return None;
    }
    if let Some(items) = elements_after(search, search.line_of(caption.cell)) {
        return Some((items, vec![IN_LIST_ELEMENTS]));
    }
    let lines = search.document.lines[search.line_of(caption.cell) + 1..].iter();
    let bullets = lines.map_while(|line| {
        let text = search.slice(line.span);
        let (mark, rest) = text.split_once([' ', '\t'])?;
        let counter = mark.strip_prefix('(').unwrap_or(mark).strip_suffix(['.', ')']);
        let is_letter = |it: &str| it.len() == 1 && mark.ends_with(')');
        let is_counter = counter.is_some_and(|it| !it.is_empty() && is_all_digits(it) || is_letter(it));
        let is_bullet = is_counter || ["-", "*", "+", "•", "●", "▪", "◦", "–"].contains(&mark);
        // "(b) mugs; and" lists the mugs.
        let item = rest.trim_start();
        let own =
            item.rsplit_once(';').filter(|(_, and)| and.len() <= " and".len()).map_or(item, |(own, _)| own);
        is_bullet.then(|| line.span.narrow(text.len() - item.len()..text.len() - item.len() + own.len()))
    });
    Some((bullets.collect::<Vec<Span>>(), Vec::new())).filter(|(bullets, _)| !bullets.is_empty())
}
