//! Tells running text from forms, and joins hard-wrapped lines.

use fieldwright_core::document::{Cell, Line};

use crate::captions::Captions;
use crate::layout::is_running;
use crate::prelude::*;

/// Running text of this many bytes is read, however much else the document holds.
const WORTH_READING: usize = 2500;
/// A line this short ends where its author ended it, unless its words say otherwise.
const SHORTEST_WRAPPED_LINE: usize = 36;

/// After an unfinished sentence, more words before a colon are its rest.
const LONGEST_LABEL: usize = 3;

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

/// A cell, and whether it goes on with the text of the cell before.
pub struct Stretch {
    pub span: Span,
    pub continues: bool,
}

/// The document's cells in order, without a page's navigation and footer.
pub fn pieces(captions: &Captions) -> Vec<Stretch> {
    let document = captions.document;
    let mut pieces = Vec::with_capacity(document.cells.len());
    let mut previous: Option<&Line> = None;
    let mut in_passage = false;
    let lines = document.lines.iter().zip(captions.lines_in_margins());
    for (line, _) in lines.filter(|(_, is_margin)| !is_margin) {
        // A long label with figures in cells of their own is a row of a table.
        let is_figure = |cell: &&Cell| !has_letter(document.slice(cell.span));
        let is_row = document.cells_of(line).iter().skip(1).filter(is_figure).nth(1).is_some();
        let runs = !is_row && is_running(document.slice(line.span));
        let wraps =
            !is_row && previous.is_some_and(|above| is_wrapped(captions, above, line, in_passage, runs));
        in_passage = runs || (wraps && in_passage);
        for (index, cell) in document.cells_of(line).iter().enumerate() {
            pieces.push(Stretch { span: cell.span, continues: if index == 0 { wraps } else { in_passage } });
        }
        previous = Some(line);
    }
    pieces
}

/// The lines that may go on with the running text of the line before.
pub fn continued_lines(captions: &Captions) -> impl Iterator<Item = usize> {
    let continued =
        pieces(captions).into_iter().filter(|it| it.continues).map(|it| captions.cell_of(it.span));
    continued.filter(|cell| captions.is_alone(*cell)).map(|cell| captions.line_of(cell))
}

fn is_wrapped(captions: &Captions, above: &Line, below: &Line, in_passage: bool, below_runs: bool) -> bool {
    let document = captions.document;
    let (upper, lower) = (document.slice(above.span), document.slice(below.span));
    let is_unfinished = last_word(upper).trim_start_matches('(').chars().all(char::is_lowercase)
        || upper.ends_with([',', '&', '(']);
    // "Total: 50" goes on with no sentence.
    let label = || captions.colon_labels(below.span).find(|it| it.span.start == below.span.start);
    let is_label = |text: &str| {
        opens_upper(text)
            && !text.contains('(')
            && (!is_unfinished || count_words(text) <= LONGEST_LABEL && !has_digit(text))
    };
    let has_label = || label().is_some_and(|it| is_label(document.slice(it.span)));
    let is_figures =
        || lower.contains(' ') && lower.split(' ').all(has_digit) && !lower.ends_with(['.', ',', ';']);
    if !(in_passage || below_runs) || is_figures() || has_label() || lower.starts_with(is_bullet) {
        return false;
    }
    let goes_on = opens_lower(lower) || lower.starts_with([',', '(']);
    let is_full =
        upper.len() >= SHORTEST_WRAPPED_LINE || (is_running(upper) && upper.len() * 2 > lower.len());
    let [over, under] = [above, below].map(|line| document.cells_of(line)[0].bounds);
    let is_directly_below = above.page != below.page || under.top - over.bottom < over.height() * 0.9;
    goes_on || is_unfinished && (in_passage || is_full) || in_passage && is_full && is_directly_below
}
