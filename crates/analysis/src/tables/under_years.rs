//! Figures under years that stand one space apart, as a PDF's text gives a balance sheet.

use fieldwright_values::is_grouped_by_spaces;

use super::shapes::LONGEST_ROW;
use super::{Column, Content, Origin, Piece, Row, RowRole, SAMPLE_ROWS, Table, Tables};
use crate::layout::is_running;
use crate::prelude::*;

/// So many lines without figures end the table.
const MOST_HEADINGS: usize = 6;

impl Tables<'_> {
    /// The last words of a line, for as long as they are of one sort.
    fn last_words(&self, line: usize, is: impl Fn(Span) -> bool) -> Vec<Span> {
        let span =
            Some(self.line(line)).filter(|it| it.len() <= LONGEST_ROW && self.cells_of(line).len() == 1);
        let mut words = Vec::from_iter(
            span.into_iter().flat_map(|all| list_items(self.slice(all), ' ').map(move |it| all.narrow(it))),
        );
        words.retain(|it| !self.slice(*it).chars().all(is_currency_sign));
        words.split_off(words.iter().rposition(|it| !is(*it)).map_or(0, |last| last + 1))
    }

    /// The columns of a line that ends in neighbouring years: "Notes 2025 2024".
    fn run_on_periods(&self, line: usize) -> Option<Vec<Column>> {
        let text = Some(self.line_text(line)).filter(|it| it.ends_with(is_digit) && count_digits(it) >= 8)?;
        let period =
            |word: Span| self.period_in(self.slice(word)).filter(|it| it.day.is_some() || word.len() == 4);
        let words = self.last_words(line, |word| period(word).is_some());
        let are_neighbours = |[one, next]: &[Span; 2]| {
            period(*one)
                .zip(period(*next))
                .is_some_and(|(one, next)| one.day == next.day && one.year.abs_diff(next.year) == 1)
        };
        // "Tax year 2025 2026" is one period.
        let is_span = matches!(words[..], [one, next] if one.start > self.line(line).start && period(one) < period(next));
        let is_header =
            words.len() > 1 && words.array_windows().all(are_neighbours) && !is_span && !is_running(text);
        let columns = words.iter().map(|word| self.column_of_words(self.cell_of(*word), *word));
        is_header.then(|| [Column::default()].into_iter().chain(columns).collect())
    }

    /// The table under such a line. A number before a row's last figures is that of a note.
    pub(super) fn under_run_on_periods(&self, line: usize) -> Option<Table> {
        let mut table = self.table(Origin::Repeated, self.run_on_periods(line)?, line..line + 1);
        table.columns[1..].iter_mut().for_each(|column| column.content = Content::Number);
        let is_own = |it: &usize| {
            self.cells_of(*it).len() == 1 && self.run_on_periods(*it).is_none() && !self.heads_columns(*it)
        };
        let lines = || self.lines_after(line).take_while(is_own);
        let has_marks = |text: &[u8]| {
            text.windows(5).any(|it| matches!(it, [b'0'..=b'9', b'.' | b',', b'0'..=b'9', _, b'0'..=b'9']))
        };
        let groups_by_marks = lines().take(SAMPLE_ROWS).any(|it| has_marks(self.line_text(it).as_bytes()));
        for next in lines() {
            let words = self
                .last_words(next, |it| is_nil_dash(self.slice(it)) || self.content_of(it) == Content::Number);
            let (notes, figures) = words.split_at(words.len().saturating_sub(table.columns.len() - 1));
            // In "18 420 11 300" the spaces group thousands.
            let is_grouped = !groups_by_marks
                && words
                    .array_windows()
                    .any(|[one, next]| is_grouped_by_spaces(self.slice(one.through(*next))));
            let is_noted =
                matches!(notes, [] | [_] if notes.iter().all(|it| count_digits(self.slice(*it)) <= 2));
            let is_item = figures.len() + 1 == table.columns.len() && is_noted && !is_grouped;
            let figures = if is_item { figures } else { &[] };
            let text =
                self.bare(self.line(next).to(figures.first().map_or(self.line(next).end, |it| it.start)));
            let name = (!text.is_empty()).then(|| Piece { content: Content::Text, ..self.piece(0, text) });
            let pieces = name.into_iter().chain(figures.iter().zip(1..).map(|(it, at)| self.piece(at, *it)));
            let role = if is_item { RowRole::Item } else { RowRole::Heading };
            table.rows.push(Row { role, ..Row::item(pieces.collect(), next..next + 1) });
            if is_item {
                table.body.end = next + 1;
            } else if next >= table.body.end + MOST_HEADINGS {
                break;
            }
        }
        table.rows.truncate(table.body.len());
        (!table.rows.is_empty()).then_some(table)
    }
}
