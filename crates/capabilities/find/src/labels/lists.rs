//! Finds a list of plain values: after a label with commas between them, or under it one to a line.

use fieldwright_analysis::captions::Caption;
use fieldwright_analysis::layout::IN_BLOCK;
use fieldwright_analysis::mentions::is_typed;
use fieldwright_core::{Candidate, Fact, Field, Reading, Span};
use rustc_hash::FxHashSet;

use super::text::places;
use super::{Search, by_words};
use crate::facts::*;
use crate::matching::phrases::{LabelMatch, LabelTarget};

const MOST_LABELS: usize = 64;

pub(crate) fn find(search: &Search, list: &Field, item: &Field) -> Vec<Candidate> {
    let labels = search
        .captions_for(list.id)
        .take(MOST_LABELS)
        .filter_map(|caption| Some((caption, search.judge(caption, LabelTarget::field(list))?)));
    let mut labels: Vec<(&Caption, LabelMatch)> = labels.collect();
    if !labels.iter().any(|(_, matched)| matched.is_exact()) {
        labels.extend(by_words::labels(search, list));
    }
    // "Contact:" on three lines lists three contacts, unless the limit on labels may have cut some off.
    let text = |caption: &Caption| search.slice(caption.span);
    let is_repeated = (2..MOST_LABELS).contains(&labels.len())
        && labels.iter().all(|(caption, _)| caption.has_colon && text(caption) == text(labels[0].0));
    let is_only = labels.iter().all(|(caption, _)| caption.span == labels[0].0.span && !caption.is_distanced);
    let candidates = labels
        .into_iter()
        .filter(|(caption, _)| caption.has_colon || !search.continues_sentence(caption.cell))
        .filter_map(|(caption, matched)| {
            let (spans, facts) = match search.boxes_at(caption) {
                // With no box ticked, the form may not have been filled in.
                Some(boxes) if boxes.ticked.is_empty() || !boxes.is_clear => return None,
                Some(boxes) => {
                    (boxes.ticked.clone(), matched.facts().into_iter().chain(boxes.stance(caption)).collect())
                }
                None => {
                    let (spans, more) = bullets_under(search, caption)
                        .map(|spans| (spans, Vec::new()))
                        .or_else(|| beside(search, item, caption, &matched))?;
                    (spans, matched.facts().into_iter().chain(more).collect())
                }
            };
            let parts = spans.into_iter().map(|span| {
                Candidate::new(item.id, search.reader.read(search.slice(span), item), span, Vec::new())
            });
            let mut candidate = Candidate::of_parts(list.id, parts.collect(), facts);
            candidate.facts.extend(Fact::holding([(
                is_only
                    && matched.after == 0
                    && (1..=2).contains(&matched.before)
                    && caption.opens_cell
                    && search.closes_cell(caption),
                ONLY_LABEL_FOR_IT,
            )]));
            Some(candidate)
        });
    let found: Vec<Candidate> = candidates.collect();
    if is_repeated { joined(list, found) } else { found }
}

/// One list of the items under each occurrence of a label. An item that a page's head repeats counts once.
fn joined(list: &Field, found: Vec<Candidate>) -> Vec<Candidate> {
    let Some(facts) = found.first().map(|first| first.facts.clone()) else { return found };
    let mut items: Vec<Candidate> = Vec::new();
    let mut seen = FxHashSet::default();
    for candidate in found {
        let Reading::Parts(parts) = candidate.reading else { continue };
        if seen.insert(parts.iter().map(|part| part.reading.value().cloned()).collect::<Vec<_>>()) {
            items.extend(parts);
        }
    }
    vec![Candidate::of_parts(list.id, items, facts)]
}

fn beside(
    search: &Search,
    item: &Field,
    caption: &Caption,
    matched: &LabelMatch,
) -> Option<(Vec<Span>, Vec<Fact>)> {
    let (cell, span, mut facts) = places(search, caption, matched, false).pop()?;
    // A line that opens in lower case and runs long is the rest of a sentence.
    let text = search.slice(span);
    if !caption.has_colon && text.starts_with(char::is_lowercase) && text.split(' ').nth(7).is_some() {
        return None;
    }
    let mut stretches = vec![span];
    facts.retain(|fact| *fact != IN_TABLE_COLUMN);
    if facts.contains(&BELOW_LABEL) {
        let column = std::iter::successors(Some(cell), |cell| search.under(*cell, IN_BLOCK));
        let values = column.skip(1).take_while(|cell| {
            !search.is_label(*cell) && !search.has_label_at_left(*cell) && !search.is_heading(*cell)
        });
        stretches.extend(values.map(|cell| search.span(cell)));
    }
    let spans: Vec<Span> = match stretches[..] {
        _ if is_typed(item) && item.meaning.shape.is_none() => {
            let found = |stretch: &Span| search.reader.find(search.slice(*stretch), item);
            stretches
                .iter()
                .flat_map(|stretch| found(stretch).into_iter().map(|found| stretch.narrow(found.range)))
                .collect()
        }
        [only] => split(search, only),
        _ => stretches,
    };
    (!spans.is_empty()).then_some((spans, facts))
}

/// Splits at semicolons if there are any, else at commas.
fn split(search: &Search, span: Span) -> Vec<Span> {
    let text = search.slice(span);
    let separator = [';', '|', '•'].into_iter().find(|separator| text.contains(*separator)).unwrap_or(',');
    let mut at = 0;
    let pieces = text.split(separator).map(|piece| {
        let start = at + piece.len() - piece.trim_start().len();
        at += piece.len() + separator.len_utf8();
        span.narrow(start..start + piece.trim().len())
    });
    pieces.filter(|piece| !piece.is_empty()).collect()
}

/// The text of each bullet on the lines after a caption that ends its line.
fn bullets_under(search: &Search, caption: &Caption) -> Option<Vec<Span>> {
    if !search.closes_cell(caption) || search.next_in_line(caption.cell).is_some() {
        return None;
    }
    let lines = search.document.lines[search.line_of(caption.cell) + 1..].iter();
    let bullets = lines.map_while(|line| {
        let text = search.slice(line.span);
        let numbered = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let rest = match numbered.len() < text.len() {
            true => numbered.strip_prefix(['.', ')']),
            false => text.strip_prefix(['-', '*', '+', '•', '–']),
        };
        let rest = rest.filter(|rest| rest.starts_with([' ', '\t']))?.trim_start();
        Some(line.span.narrow(text.len() - rest.len()..text.len()))
    });
    Some(bullets.collect::<Vec<Span>>()).filter(|bullets| !bullets.is_empty())
}
