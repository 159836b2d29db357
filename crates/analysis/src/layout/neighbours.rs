//! Which cells are neighbours. Distances count in heights of the type.

use super::Layout;
use crate::prelude::*;

/// The most cells that are looked at beside a label; it keeps a very wide table linear.
const MOST_NEIGHBOURS: usize = 16;
/// How many lines up or down a neighbour may be, since columns of a page interleave their lines.
const MOST_LINES: usize = 6;
/// Fewer lines in a table's cell are rather one label that wraps.
const FEWEST_STACKED: usize = 3;

/// How far apart two lines may be: those of one paragraph, of one wrapped value and of one block.
pub const TOUCHING: f32 = 0.5;
pub const TIGHT: f32 = 0.7;
pub const IN_BLOCK: f32 = 0.95;
/// The rows of a form, those of a loose one, and a label and its value with a blank line between.
pub const NEXT_LINE: f32 = 1.3;
pub const LOOSE: f32 = 1.5;
pub const OVER_A_BLANK: f32 = 2.2;

/// Whether two boxes stand on one row, though perhaps not on one baseline.
pub fn share_row(one: Rect, other: Rect) -> bool {
    one.bottom.min(other.bottom) - one.top.max(other.top) > 0.3 * one.height().min(other.height())
}

/// The space between a box and one under it, in heights of the larger.
pub fn drop_between(upper: Rect, lower: Rect) -> f32 {
    (lower.top - upper.bottom) / upper.height().max(lower.height()).max(1.0)
}

/// Whether two boxes share their left edge, their right edge or their middle.
pub fn aligned(one: Rect, other: Rect) -> bool {
    let (left, right, slack) = (one.left - other.left, one.right - other.right, 0.8 * one.height());
    left.abs() <= slack || right.abs() <= slack || (left + right).abs() <= 2.0 * slack
}

/// Whether two boxes start at one left edge.
pub fn flush(one: Rect, other: Rect) -> bool {
    (one.left - other.left).abs() < 0.5 * one.height()
}

impl Layout<'_> {
    pub fn are_flush(&self, cell: usize, other: usize) -> bool {
        flush(self.bounds(cell), self.bounds(other))
    }

    /// The space between a cell and one under it.
    pub fn drop_to(&self, upper: usize, lower: usize) -> f32 {
        drop_between(self.bounds(upper), self.bounds(lower))
    }

    pub fn next_in_line(&self, cell: usize) -> Option<usize> {
        Some(cell + 1).filter(|next| self.line_mates(cell).contains(next))
    }

    pub fn previous_in_line(&self, cell: usize) -> Option<usize> {
        cell.checked_sub(1).filter(|previous| self.line_mates(cell).contains(previous))
    }

    /// Where a cell ends with those after it in its line, for as long as each is joined to the last.
    pub fn joined_end(&self, cell: usize, is_joined: impl Fn(usize) -> bool) -> u32 {
        let later = (cell + 1..self.line_mates(cell).end).take(MOST_NEIGHBOURS);
        self.span(later.take_while(|next| is_joined(*next)).last().unwrap_or(cell)).end
    }

    /// The box of a stretch of a cell.
    pub fn extent(&self, cell: usize, span: Span) -> Rect {
        let (whole, bounds) = (self.span(cell), self.bounds(cell));
        if span.contains(whole) {
            return bounds;
        }
        let words = self.document.part_at(span).map_or(&[][..], |part| part.words(span));
        // Word boxes are the page's own, which may be rotated against the layout.
        let is_inside = |it: &Rect| bounds.left - 1.0 <= it.left && it.right <= bounds.right + 1.0;
        if let Some(around) = words.iter().map(|word| word.bounds).reduce(Rect::union).filter(is_inside) {
            return Rect { left: around.left, right: around.right, ..bounds };
        }
        let at = |offset: u32| {
            bounds.left + bounds.width() * offset.saturating_sub(whole.start) as f32 / whole.len() as f32
        };
        Rect { left: at(span.start), right: at(span.end), ..bounds }
    }

    /// The words of a stretch of a cell, each with its box.
    pub fn placed_words(&self, span: Span) -> impl Iterator<Item = (Span, Rect)> {
        let words = list_items(self.slice(span), ' ').map(move |it| span.narrow(it));
        words.map(move |word| (word, self.extent(self.cell_of(span), word)))
    }

    /// The cells to the right on the same row, the nearest first.
    pub fn right_of(&self, cell: usize) -> Vec<usize> {
        if let Some(twin) = self.twin_in_next_column(cell) {
            return vec![twin];
        }
        let (line, bounds) = (self.line_of(cell), self.bounds(cell));
        let mut found: Vec<usize> = (cell + 1..self.cells_of(line).end).take(MOST_NEIGHBOURS).collect();
        let near =
            self.lines_around(line).flat_map(|it| self.cells_from(it, bounds.right).take(MOST_NEIGHBOURS));
        for next in near.filter(|it| share_row(bounds, self.bounds(*it)) && self.left(*it) >= bounds.right) {
            let is_free =
                found.iter().all(|taken| self.bounds(*taken).shared_width(self.bounds(next)) <= 0.0);
            found.extend(is_free.then_some(next));
        }
        found.sort_by(|one, other| self.left(*one).total_cmp(&self.left(*other)));
        found
    }

    /// The table of the format in which a stretch stands.
    pub fn declared_table_at(&self, span: Span) -> Option<&fieldwright_core::document::Table> {
        let tables = &self.document.tables;
        let before = tables
            .partition_point(|it| it.rows.iter().flatten().next().is_none_or(|it| it.start <= span.start));
        tables[..before]
            .last()
            .filter(|it| it.rows.iter().flatten().next_back().is_some_and(|last| span.end <= last.end))
    }

    /// A page may list labels in one table cell and as many values in the next. Each is drawn beside its own.
    fn twin_in_next_column(&self, cell: usize) -> Option<usize> {
        let own = self.span(cell);
        let starts_before = |row: &Vec<Span>| row.first().is_some_and(|it| it.start <= own.start);
        let table = self.is_html().then(|| self.declared_table_at(own))??;
        let [labels, values] = table.rows[..table.rows.partition_point(starts_before)].last()?[..] else {
            return None;
        };
        let cells = |span: Span| self.cell_of(span)..self.cell_at(span.end.max(1) - 1) + 1;
        let is_stack = |span: Span| self.line_holding(span.end) + 1 == self.line_at(span) + cells(span).len();
        let count = labels.contains(own).then(|| cells(labels).len()).filter(|it| *it >= FEWEST_STACKED)?;
        let is_wrapped = cells(labels).any(|it| opens_lower(self.text(it)));
        (!is_wrapped
            && !values.is_empty()
            && cells(values).len() == count
            && is_stack(labels)
            && is_stack(values))
        .then_some(cell + count)
    }

    /// The nearest cell to the left on the same row.
    pub fn left_of(&self, cell: usize) -> Option<usize> {
        let bounds = self.bounds(cell);
        let last_before = |line| (self.cells_of(line).start..self.cells_from(line, bounds.left).start).last();
        let shifted = self.lines_around(self.line_of(cell)).filter_map(last_before);
        let all = shifted.filter(|it| share_row(bounds, self.bounds(*it))).chain(self.previous_in_line(cell));
        all.max_by(|one, other| self.right(*one).total_cmp(&self.right(*other)))
    }

    /// The nearest cell under a whole cell, at most `reach` heights away.
    pub fn under(&self, cell: usize, reach: f32) -> Option<usize> {
        self.below(cell, self.bounds(cell), reach)
    }

    pub fn over(&self, cell: usize, reach: f32) -> Option<usize> {
        self.above(cell, self.bounds(cell), reach)
    }

    /// The cells under a cell, for as long as each is within `reach` of the last.
    pub fn all_under(&self, cell: usize, reach: f32) -> impl Iterator<Item = usize> {
        successors(self.under(cell, reach), move |cell| self.under(*cell, reach))
    }

    pub fn all_over(&self, cell: usize, reach: f32) -> impl Iterator<Item = usize> {
        successors(self.over(cell, reach), move |cell| self.over(*cell, reach))
    }

    /// The nearest cell under `from`, a stretch of `cell`, at most `reach` heights away.
    pub fn below(&self, cell: usize, from: Rect, reach: f32) -> Option<usize> {
        let found = self.first_in_column(self.lines_after(self.line_of(cell)), from)?;
        let (text, place) = (self.text(found), self.bounds(found));
        // A rule typed as dashes stands between a header and its value.
        let is_rule = reach > LOOSE && text.len() > 2 && text.bytes().all(|byte| b"-=_+ ".contains(&byte));
        match (-TIGHT..=reach).contains(&drop_between(from, place)) {
            true if is_rule => self.below(found, Rect { left: from.left, right: from.right, ..place }, TIGHT),
            is_near => is_near.then_some(found),
        }
    }

    /// The nearest cell over `from`, a stretch of `cell`, at most `reach` heights away.
    pub fn above(&self, cell: usize, from: Rect, reach: f32) -> Option<usize> {
        let found = self.first_in_column(self.lines_before(self.line_of(cell)), from);
        found.filter(|over| (-TIGHT..=reach).contains(&drop_between(self.bounds(*over), from)))
    }

    fn first_in_column(&self, lines: impl Iterator<Item = usize>, from: Rect) -> Option<usize> {
        let mut cells = lines.take(MOST_LINES).filter_map(|line| self.most_under(line, from));
        cells.find(|cell| !share_row(from, self.bounds(*cell)))
    }

    /// The cell of a line that shares the most width with `column`.
    pub fn most_under(&self, line: usize, column: Rect) -> Option<usize> {
        let shared = |cell: &usize| self.bounds(*cell).shared_width(column);
        let cells =
            self.cells_from(line, column.left).take(MOST_NEIGHBOURS).take_while(|cell| shared(cell) > 0.0);
        cells.reduce(|best, cell| if shared(&cell) > shared(&best) { cell } else { best })
    }

    /// Those of `lines` that are on the page of `line`, up to the first that is not.
    pub fn on_page(&self, line: usize, lines: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
        let page = self.document.lines[line].page;
        lines.take_while(move |other| self.document.lines[*other].page == page)
    }

    /// The later lines of a line's page.
    pub fn lines_after(&self, line: usize) -> impl Iterator<Item = usize> {
        self.on_page(line, line + 1..self.line_count())
    }

    /// The earlier lines of a line's page, the nearest first.
    pub fn lines_before(&self, line: usize) -> impl Iterator<Item = usize> {
        self.on_page(line, (0..line).rev())
    }

    fn lines_around(&self, line: usize) -> impl Iterator<Item = usize> {
        self.lines_before(line).take(2).chain(self.lines_after(line).take(2))
    }

    /// The cells of a line that reach past `left`.
    fn cells_from(&self, line: usize, left: f32) -> Range<usize> {
        let Range { start, end } = self.cells_of(line);
        start + self.document.cells[start..end].partition_point(|cell| cell.bounds.right <= left)..end
    }
}
