//! A document's lines as lessons read them.

use std::borrow::Cow;
use std::ops::Range;

use fieldwright_analysis::layout::{Layout, TOUCHING, is_running};
use fieldwright_core::document::{Cell, Line};
use fieldwright_core::words::{has_digit, last_word, opens_upper};
use fieldwright_core::{Document, InputKind, Span};

/// In characters. Narrower lines are broken by their author.
const NARROWEST_PARAGRAPH: usize = 45;
/// The share of the longest line near it that a full one has with the next word, since letters differ in width.
const FULL: f32 = 0.85;
const NEAR_LINES: usize = 2;
const LONGEST_LABEL: usize = 3;
const CLOSING_MARKS: [char; 4] = ['.', '!', '?', ':'];

pub(crate) fn with_lines(document: &Document) -> Cow<'_, Document> {
    if document.cells.is_empty() && document.kind != InputKind::Email {
        return Cow::Owned(by_line(document));
    }
    match &wrapped_sentences(Layout::of(document))[..] {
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
fn wrapped_sentences(layout: Layout) -> Vec<Range<usize>> {
    let text = |line: usize| layout.slice(layout.line(line));
    let length = |line: usize| text(line).chars().count();
    let width_near = |line: usize| {
        let near = line.saturating_sub(NEAR_LINES)..layout.line_count().min(line + 1 + NEAR_LINES);
        near.filter(|it| *it == line + 1 || is_running(text(*it))).map(length).max().unwrap_or(0)
    };
    let goes_on = |line: usize| {
        let [upper, lower] = [line, line + 1].map(|it| layout.cells_of(it).start);
        let is_under = || {
            [upper, lower].iter().all(|it| layout.is_alone(*it))
                && layout.are_flush(upper, lower)
                && layout.under(upper, TOUCHING) == Some(lower)
        };
        let mut next_words = text(line + 1).split(' ');
        let filled = length(line) + 1 + next_words.clone().next().map_or(0, |it| it.chars().count());
        // A row ends in "37,93", and a sentence may break in "13 March".
        let ends_in_figure = has_digit(last_word(text(line))) && last_word(text(line)).len() > "31".len();
        filled >= NARROWEST_PARAGRAPH
            && filled as f32 >= FULL * width_near(line) as f32
            && !text(line).ends_with(CLOSING_MARKS)
            && !next_words.by_ref().take(LONGEST_LABEL).any(|word| word.ends_with(':'))
            && is_running(text(line))
            && !(ends_in_figure && opens_upper(text(line + 1)))
            && is_under()
    };
    let (mut sentences, mut first) = (Vec::new(), 0);
    while first < layout.line_count() && layout.document.regions.is_empty() && !layout.is_sheet() {
        let is_open = |line: &usize| line + 1 < layout.line_count() && goes_on(*line);
        let further = (first..).take_while(is_open).count();
        if further > 0 && text(first + further).ends_with(CLOSING_MARKS) {
            sentences.push(first..first + further + 1);
        }
        first += further + 1;
    }
    sentences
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
