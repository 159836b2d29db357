//! Tells running text from forms, and joins hard-wrapped lines.

use fieldwright_core::document::{Cell, Line};

use crate::layout::{Layout, label_mark};
use crate::prelude::*;

/// Running text of this many bytes is read, however much else the document holds.
const WORTH_READING: usize = 2500;
/// A line this short ends where its author ended it, unless its words say otherwise.
const SHORTEST_WRAPPED_LINE: usize = 36;

const LONGEST_LABEL: usize = 48;

/// How much of a document is running text.
#[derive(Clone, Copy, PartialEq)]
pub enum Share {
    Negligible,
    Minor,
    /// As in a short mail, or an invoice with its terms of sale.
    Mixed,
    Major,
}

pub fn share(document: &Document) -> Share {
    let texts = document.cells.iter().map(|cell| document.slice(cell.span));
    let all: usize = texts.clone().map(str::len).sum();
    let running: usize = texts.filter(|text| is_running(text)).map(str::len).sum();
    match running {
        1.. if running * 3 >= all * 2 => Share::Major,
        1.. if running * 4 >= all => Share::Mixed,
        WORTH_READING.. => Share::Minor,
        _ => Share::Negligible,
    }
}

/// Whether text reads as part of a sentence: it has several words in lower case, or very many words.
pub fn is_running(text: &str) -> bool {
    let words = text.as_bytes().split(|byte| *byte == b' ').take_while(|_| text.len() >= 16);
    let firsts = words.filter_map(|word| word.iter().find(|byte| **byte != b'('));
    let firsts = firsts.filter(|first| first.is_ascii_alphabetic() || !first.is_ascii()).take(12);
    let (words, lower) =
        firsts.fold((0, 0), |(all, lower), it| (all + 1, lower + u8::from(it.is_ascii_lowercase())));
    let is_short_sentence = lower >= 1 && words >= 4 && text.ends_with(['.', '!']);
    lower >= 4 || words >= 12 || (lower >= 2 && lower + words >= 8) || is_short_sentence
}

/// A cell, and whether it goes on with the text of the cell before.
pub struct Stretch {
    pub span: Span,
    pub continues: bool,
}

/// The document's cells in order, without a page's navigation and footer.
pub fn pieces(document: &Document) -> Vec<Stretch> {
    let mut pieces = Vec::with_capacity(document.cells.len());
    let mut previous: Option<&Line> = None;
    let mut in_passage = false;
    let lines = document.lines.iter().zip(Layout::of(document).lines_in_margins());
    for (line, _) in lines.filter(|(_, is_margin)| !is_margin) {
        // A long label with figures in cells of their own is a row of a table.
        let is_figure = |cell: &&Cell| !has_letter(document.slice(cell.span));
        let is_row = document.cells_of(line).iter().skip(1).filter(is_figure).nth(1).is_some();
        let runs = !is_row && is_running(document.slice(line.span));
        let wraps =
            !is_row && previous.is_some_and(|above| is_wrapped(document, above, line, in_passage, runs));
        in_passage = runs || (wraps && in_passage);
        for (index, cell) in document.cells_of(line).iter().enumerate() {
            pieces.push(Stretch { span: cell.span, continues: if index == 0 { wraps } else { in_passage } });
        }
        previous = Some(line);
    }
    pieces
}

fn is_wrapped(document: &Document, above: &Line, below: &Line, in_passage: bool, below_runs: bool) -> bool {
    let (upper, lower) = (document.slice(above.span), document.slice(below.span));
    let is_unfinished = last_word(upper).trim_start_matches('(').chars().all(char::is_lowercase)
        || upper.ends_with([',', '&', '(']);
    if !(in_passage || below_runs) || starts_with_label(lower, is_unfinished) || lower.starts_with(is_bullet)
    {
        return false;
    }
    let goes_on = opens_lower(lower) || lower.starts_with([',', '(']);
    let is_full =
        upper.len() >= SHORTEST_WRAPPED_LINE || (is_running(upper) && upper.len() * 2 > lower.len());
    let [over, under] = [above, below].map(|line| document.cells_of(line)[0].bounds);
    let is_directly_below = above.page != below.page || under.top - over.bottom < over.height() * 0.9;
    goes_on || is_unfinished && (in_passage || is_full) || in_passage && is_full && is_directly_below
}

/// `Total: 50` and `Due date: 4 May` go on with no sentence.
fn starts_with_label(line: &str, is_awaited: bool) -> bool {
    let Some(mark) = label_mark(first_bytes(line, LONGEST_LABEL)) else { return false };
    let (whole, is_time) =
        (line[..mark.start].trim_end_matches([' ', '.']), line[mark.end..].starts_with(is_digit));
    // "Tenant 1:" is a label, but "At 10:30" is not, nor "EUR 950:" after "a rent of".
    let label = if is_time || is_awaited { whole } else { whole.trim_end_matches(is_digit).trim_end() };
    opens_upper(line) && count_words(label) <= 3 && !has_digit(label) && !label.contains(')')
}
