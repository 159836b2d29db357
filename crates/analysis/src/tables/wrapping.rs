//! Gives each line that is no row to the row that it is a part of, or makes it a heading.

use super::body::BLOCK_GAP;
use super::{Content, Piece, Row, Tables};
use crate::prelude::*;

impl Row {
    pub(super) fn absorb(&mut self, other: Row) {
        let at = self.pieces.partition_point(|own| other.pieces.first().is_some_and(|it| own.span < it.span));
        self.pieces.splice(at..at, other.pieces);
        self.lines = self.lines.start.min(other.lines.start)..self.lines.end.max(other.lines.end);
        self.bounds = self.bounds.union(other.bounds);
    }

    /// The space over it, in heights of a line.
    pub(super) fn gap_under(&self, above: &Row) -> f32 {
        (self.bounds.top - above.bounds.bottom) / (self.bounds.height() / self.lines.len() as f32).max(1.0)
    }
}

impl Tables<'_> {
    /// Joins the lines that have the role of a heading so far, and leaves that role to the rest of them.
    pub(super) fn join_wrapped(&self, lines: Vec<Row>, text: Option<usize>) -> Vec<Row> {
        let lacks_text = |row: &Row| text.is_some_and(|text| !row.has(text));
        let (mut rows, mut loose): (Vec<Row>, Vec<Row>) = (Vec::new(), Vec::new());
        for mut row in lines {
            if row.is_heading() {
                loose.push(row);
                continue;
            }
            let heads = |(line, first)| {
                self.heads_group(line, &row, first) || self.is_short_title(first) && self.is_short_title(line)
            };
            let first_heading = rows.first().or(loose.first()).filter(|first| first.is_heading());
            let is_headed =
                row.is_item() && !lacks_text(&row) && loose.last().zip(first_heading).is_some_and(heads);
            let heading = loose.pop_if(|_| is_headed);
            if row.is_item() && !is_headed {
                let above = rows.last().filter(|above| above.is_item());
                let needs_text = lacks_text(&row) && above.is_none_or(|above| !lacks_text(above));
                let first = loose.iter().position(|line| self.opens_row(line, &row, above));
                let first =
                    first.unwrap_or_else(|| first_leading(above, &loose, &row, lacks_text(&row), needs_text));
                loose.drain(first..).for_each(|line| row.absorb(line));
            }
            self.join_trailing(&mut rows, loose.drain(..), text);
            rows.extend(heading.into_iter().chain([row]));
        }
        // A declared row across the table's foot is a note on it, unless other items have such rows too.
        let is_across = |row: &Row| self.declared_row(row.lines.start).is_some() && row.filled() == 1;
        if rows.len() > 1 && rows.iter().all(|row| self.band(row.lines.start) == row.lines) {
            loose.retain(|row| !is_across(row));
        }
        self.join_trailing(&mut rows, loose.into_iter(), text);
        rows
    }

    /// Whether a line begins the row whose amount stands under it: it has that row's date, or the capital of its text.
    fn opens_row(&self, line: &Row, row: &Row, above: Option<&Row>) -> bool {
        let Some(above) = above else { return false };
        let is_small = |row: &Row| row.of(Content::Text).next().map(|it| opens_lower(self.slice(it.span)));
        line.of(Content::Date).any(|it| above.holds(it.column, Content::Date) && !row.has(it.column))
            || [above, line, row].map(is_small) == [Some(false), Some(false), Some(true)]
    }

    /// Whether a lone text over an item is set unlike it: in bold, in capitals, or as the first heading is.
    pub(super) fn heads_group(&self, line: &Row, item: &Row, first_heading: &Row) -> bool {
        let [label] = line.pieces[..] else { return false };
        let Some(own) = item.of(Content::Text).next() else { return false };
        let in_capitals = |cell: usize| in_capitals(self.text(cell)) && !self.has_digit(cell);
        let is_outdented = self.left(label.cell) + 1.0 < item.bounds.left;
        let first = first_heading.pieces[0].cell;
        let is_bold = |cell: usize| self.is_bold(cell);
        let has_colon = |cell: usize| self.text(cell).ends_with(':');
        let styles: [&dyn Fn(usize) -> bool; 3] = [&in_capitals, &is_bold, &has_colon];
        is_outdented || styles.iter().any(|style| style(label.cell) && !style(own.cell) && style(first))
    }

    /// "Parts", "Other work".
    fn is_short_title(&self, line: &Row) -> bool {
        let text = self.text(line.pieces[0].cell);
        let is_words = text.chars().all(|letter| letter.is_alphabetic() || letter == ' ');
        let is_short = line.pieces.len() == 1 && count_words(text) <= 2;
        is_short && is_words && opens_upper(text)
    }

    /// Whether a sentence starts at the margin and runs under a row's values: "Thank you for your order."
    /// A program's prompt is a remark too.
    fn is_remark(&self, line: &Row, above: &Row) -> bool {
        let [only] = line.pieces[..] else { return false };
        let is_under = |value: &Piece| self.bounds(value.cell).shared_width(line.bounds) > 0.0;
        let text = self.slice(only.span);
        let is_prompt = only.column == 0
            && !text.contains('<')
            && (text == "$"
                || text.ends_with(['#', '>', '$'])
                    && count_letters(text) > 1
                    && (!text.contains(' ') || text.contains('@')));
        is_prompt
            || (text.ends_with(['.', '!'])
                || text.contains(": ") && only.column == 0 && above.pieces[0].span.len() * 2 < text.len())
                && !opens_lower(self.slice(only.span))
                && line.bounds.left <= above.bounds.left
                && above.pieces.iter().filter(|it| is_under(it)).count() > 1
    }

    fn join_trailing(&self, rows: &mut Vec<Row>, lines: impl Iterator<Item = Row>, text: Option<usize>) {
        for line in lines {
            // A line with an amount of its own, such as a payment, is not the rest of a name.
            let has_cents = |at| self.number_in(&line, at).is_some_and(|number| number.scale() == 2);
            let mut others = line.pieces.iter().map(|piece| piece.column).filter(|at| Some(*at) != text);
            // "Addresses:", at the table's left.
            let opens_block = |above: &Row| {
                line.bounds.left + 1.0 < above.bounds.left && self.is_label(line.pieces[0].cell)
            };
            match rows.last_mut().filter(|it| it.is_item() && line.gap_under(it) <= BLOCK_GAP + 0.05) {
                Some(above) if others.any(|at| above.has(at) && has_cents(at)) => {}
                Some(above) if self.is_remark(&line, above) || self.is_page_foot(line.lines.start) => {}
                Some(above) if !opens_block(above) => above.absorb(line),
                _ => rows.push(line),
            }
        }
    }
}

/// The first of the lines between two rows that belongs to the lower one.
fn first_leading(above: Option<&Row>, loose: &[Row], below: &Row, may_lead: bool, needs_text: bool) -> usize {
    let Some(above) = above else { return if may_lead { 0 } else { loose.len() } };
    let edges: Vec<&Row> = [above].into_iter().chain(loose).chain([below]).collect();
    let gaps: Vec<f32> = edges.windows(2).map(|pair| pair[1].bounds.top - pair[0].bounds.bottom).collect();
    let widest =
        (0..gaps.len()).fold(0, |widest, at| if gaps[at] > gaps[widest] + 1.0 { at } else { widest });
    // Text over a row is its own if the row has none, or if it lies clearly nearer to it.
    let last = gaps[loose.len()];
    match gaps[widest] > last + 1.0 && (may_lead || last < 0.0) {
        true => widest,
        false => loose.len().saturating_sub(usize::from(needs_text)),
    }
}
