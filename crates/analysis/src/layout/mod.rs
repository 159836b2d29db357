//! Where text stands: cells, lines and pages, which cells are neighbours, and the regions around them.

mod neighbours;
mod regions;

use crate::prelude::*;

pub use neighbours::*;
pub use regions::*;

/// A line with more words is part of a sentence.
pub const SENTENCE_WORDS: usize = 7;

/// A document's geometry. It works nothing out ahead, so it is free to make and to copy.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub document: &'a Document,
}

impl<'a> Layout<'a> {
    pub fn of(document: &'a Document) -> Self {
        Self { document }
    }

    pub fn text(&self, cell: usize) -> &'a str {
        self.slice(self.span(cell))
    }

    pub fn span(&self, cell: usize) -> Span {
        self.document.cells[cell].span
    }

    pub fn bounds(&self, cell: usize) -> Rect {
        self.document.cells[cell].bounds
    }

    pub fn left(&self, cell: usize) -> f32 {
        self.bounds(cell).left
    }

    pub fn right(&self, cell: usize) -> f32 {
        self.bounds(cell).right
    }

    pub fn height(&self, cell: usize) -> f32 {
        self.bounds(cell).height()
    }

    pub fn is_html(&self) -> bool {
        self.document.kind == InputKind::Html
    }

    pub fn is_sheet(&self) -> bool {
        matches!(self.document.kind, InputKind::Csv | InputKind::Xlsx)
    }

    pub fn slice(&self, span: Span) -> &'a str {
        self.document.slice(span)
    }

    /// The text from one offset to another; nothing if the other comes first.
    pub fn between(&self, start: u32, end: u32) -> &'a str {
        self.slice(Span { start, end: end.max(start) })
    }

    pub fn gap(&self, one: Span, other: Span) -> &'a str {
        self.between(one.end, other.start)
    }

    /// Some stretches as one text.
    pub fn joined(&self, spans: &[Span]) -> String {
        Vec::from_iter(spans.iter().map(|span| self.slice(*span))).join(" ")
    }

    /// What stands before a stretch in its cell.
    pub fn lead_of(&self, span: Span) -> &'a str {
        self.between(self.span(self.cell_of(span)).start, span.start)
    }

    /// What stands after it there.
    pub fn tail_of(&self, span: Span) -> &'a str {
        self.between(span.end, self.span(self.cell_of(span)).end)
    }

    pub fn is_bold(&self, cell: usize) -> bool {
        self.document.cells[cell].bold
    }

    /// Whether a cell's type is so many times as high as is usual among some cells.
    pub fn is_larger(&self, cell: usize, times: f32, others: impl Iterator<Item = usize>) -> bool {
        let mut heights: Vec<f32> = others.map(|other| self.height(other)).collect();
        heights.sort_by(f32::total_cmp);
        heights.get(heights.len() / 2).is_some_and(|usual| self.height(cell) > times * usual)
    }

    pub fn has_digit(&self, cell: usize) -> bool {
        has_digit(self.text(cell))
    }

    pub fn is_alone(&self, cell: usize) -> bool {
        self.line_mates(cell).len() == 1
    }

    pub fn line(&self, line: usize) -> Span {
        self.document.lines[line].span
    }

    pub fn line_text(&self, line: usize) -> &'a str {
        self.slice(self.line(line))
    }

    /// Whether two lines have the same letters, as a running head or a table's header has on each page.
    pub fn repeats(&self, line: usize, other: usize) -> bool {
        let letters = |line: usize| self.line_text(line).chars().filter(|it| it.is_alphabetic());
        letters(line).eq(letters(other))
    }

    pub fn line_count(&self) -> usize {
        self.document.lines.len()
    }

    pub fn cell_of(&self, span: Span) -> usize {
        self.cell_at(span.start)
    }

    /// A stretch without the spaces, the dividers and some other marks at its end.
    pub fn trimmed(&self, span: Span, marks: &str) -> Span {
        let is_mark = |it| it == ' ' || is_divider(it) || marks.contains(it);
        span.head(self.slice(span).trim_end_matches(is_mark).len())
    }

    /// The cells of a cell's line, itself among them.
    pub fn line_mates(&self, cell: usize) -> Range<usize> {
        self.cells_of(self.line_of(cell))
    }

    /// The cell that holds or follows an offset.
    pub fn cell_at(&self, offset: u32) -> usize {
        let cells = &self.document.cells;
        cells.partition_point(|cell| cell.span.end <= offset).min(cells.len().saturating_sub(1))
    }

    pub fn line_of(&self, cell: usize) -> usize {
        self.document.lines.partition_point(|line| line.cells.end as usize <= cell)
    }

    pub fn cells_of(&self, line: usize) -> Range<usize> {
        let cells = &self.document.lines[line].cells;
        cells.start as usize..cells.end as usize
    }

    /// The cells of some lines, of which there is at least one.
    pub(crate) fn cells_in(&self, lines: &Range<usize>) -> Range<usize> {
        self.cells_of(lines.start).start..self.cells_of(lines.end - 1).end
    }

    /// The line of the cell that holds or follows the start of a stretch.
    pub fn line_at(&self, span: Span) -> usize {
        self.line_of(self.cell_at(span.start))
    }

    /// Whether a cell is a whole line that goes on from a long line of running text.
    pub fn continues_sentence(&self, cell: usize) -> bool {
        let is_unfinished = |text: &str| {
            text.split(' ').nth(SENTENCE_WORDS).is_some()
                && text.ends_with(|last: char| last.is_lowercase() || last == ',')
        };
        let goes_on = |over: usize| self.is_alone(over) && is_unfinished(self.text(over));
        let is_rest = self.is_alone(cell) && !opens_upper(self.text(cell));
        is_rest && self.over(cell, TOUCHING).is_some_and(goes_on)
    }

    /// The last line that starts at or before an offset.
    pub fn line_holding(self, at: u32) -> usize {
        self.document.lines.partition_point(|line| line.span.start <= at).saturating_sub(1)
    }
}

/// The first mark that leads from a label to its value: a colon, but not that of "http://", an "=" or a row of dots.
pub fn label_mark(text: &str) -> Option<Range<usize>> {
    let colon = text.match_indices([':', '：', '=']).next();
    let colon = colon.filter(|(at, _)| !["://", "::"].iter().any(|it| text[*at..].starts_with(it)));
    colon.or(text.rmatch_indices("....").next()).map(|(at, mark)| at..at + mark.len())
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
