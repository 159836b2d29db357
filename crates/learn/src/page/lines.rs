//! A document's lines as lessons read them.

use std::borrow::Cow;
use std::ops::Range;

use fieldwright_analysis::captions::Captions;
use fieldwright_analysis::layout::{TOUCHING, is_running};
use fieldwright_analysis::sentences::continued_lines;
use fieldwright_core::document::{Cell, Line};
use fieldwright_core::words::{first_word, has_digit, last_word, opens_upper};
use fieldwright_core::{Context, Document, InputKind, Span};

/// The share of the longest line near it that a full one has with the next word, since letters differ in width.
const FULL: f32 = 0.85;
const NEAR_LINES: usize = 2;
const CLOSING_MARKS: [char; 4] = ['.', '!', '?', ':'];

pub(crate) fn with_lines<'a>(document: &'a Document, context: &Context) -> Cow<'a, Document> {
    if document.cells.is_empty() && document.kind != InputKind::Email {
        return Cow::Owned(by_line(document));
    }
    match &wrapped_sentences(&Captions::of(document, context))[..] {
        [] => Cow::Borrowed(document),
        sentences => Cow::Owned(unwrapped(document, sentences)),
    }
}

/// A data file has no cells, since no other finder reads it as text. Here each of its lines is one.
fn by_line(document: &Document) -> Document {
    let (mut laid_out, mut at) = (document.clone(), 0);
    for line in document.text.split('\n') {
        let (start, index) = (at + line.len() - line.trim_start().len(), laid_out.cells.len() as u32);
        if !line.trim().is_empty() {
            let span = Span::new(start, start + line.trim().len());
            laid_out.cells.push(Cell { span, ..Cell::default() });
            laid_out.lines.push(Line { span, cells: index..index + 1, page: 0 });
        }
        at += line.len() + 1;
    }
    laid_out
}

/// The lines of each stretch of running text that is broken only where a line is full, up to its full stop.
fn wrapped_sentences(captions: &Captions) -> Vec<Range<usize>> {
    // A page and a sheet break no line by chance.
    if !captions.document.regions.is_empty() || captions.is_sheet() {
        return Vec::new();
    }
    let mut runs: Vec<Range<usize>> = Vec::new();
    for line in continued_lines(captions).filter(|it| is_broken_by_chance(captions, it - 1)) {
        match runs.last_mut().filter(|it| it.end == line) {
            Some(run) => run.end += 1,
            None => runs.push(line - 1..line + 1),
        }
    }
    runs.retain(|it| captions.slice(captions.line(it.end - 1)).ends_with(CLOSING_MARKS));
    runs
}

/// A lesson rests on where its lines end, so it asks for more than that the words go on.
fn is_broken_by_chance(captions: &Captions, line: usize) -> bool {
    let text = |line: usize| captions.slice(captions.line(line));
    let length = |text: &str| text.chars().count();
    let near = line.saturating_sub(NEAR_LINES)..captions.line_count().min(line + 1 + NEAR_LINES);
    let width = near.filter(|it| *it == line + 1 || is_running(text(*it))).map(|it| length(text(it))).max();
    let filled = length(text(line)) + 1 + length(first_word(text(line + 1)));
    let [upper, lower] = [line, line + 1].map(|it| captions.cells_of(it).start);
    // A row opens with its label or ends in "37,93", while a sentence may break in "13 March".
    let ends_in_figure = has_digit(last_word(text(line))) && last_word(text(line)).len() > "31".len();
    let is_row = ends_in_figure || captions.colon_labels(captions.line(line)).any(|it| it.opens_cell);
    filled as f32 >= FULL * width.unwrap_or(0) as f32
        && is_running(text(line))
        && !text(line).ends_with(CLOSING_MARKS)
        && !(is_row && opens_upper(text(line + 1)))
        && captions.is_alone(upper)
        && captions.are_flush(upper, lower)
        && captions.under(upper, TOUCHING) == Some(lower)
}

/// Where a sentence wraps is chance, so each becomes one line. Every span stays what it was.
fn unwrapped(document: &Document, sentences: &[Range<usize>]) -> Document {
    let mut joined = Document { lines: Vec::new(), cells: Vec::new(), ..document.clone() };
    let mut sentences = sentences.iter().peekable();
    for (at, line) in document.lines.iter().enumerate() {
        sentences.next_if(|it| it.end == at);
        let goes_on = sentences.peek().is_some_and(|it| it.start < at);
        if let Some((last, cell)) = joined.lines.last_mut().zip(joined.cells.last_mut()).filter(|_| goes_on) {
            let gap = Span { start: last.span.end, end: line.span.start };
            joined.text.replace_range(gap.range(), &" ".repeat(gap.len()));
            (last.span.end, cell.span.end) = (line.span.end, line.span.end);
            cell.bounds.right = cell.bounds.right.max(document.cells_of(line)[0].bounds.right);
            continue;
        }
        let first = joined.cells.len() as u32;
        joined.cells.extend_from_slice(document.cells_of(line));
        joined.lines.push(Line { cells: first..joined.cells.len() as u32, ..line.clone() });
    }
    joined
}
