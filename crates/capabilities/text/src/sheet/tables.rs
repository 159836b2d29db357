//! Finds the tables in a grid, among titles, labelled values and totals.

use std::collections::BTreeSet;
use std::ops::Range;

use fieldwright_core::document::{Cell, KeyOrigin, KeySet, Table};
use fieldwright_core::{Document, Span};

use super::{column_of, ragged, rows};

/// A longer cell is no column's name.
const LONGEST_NAME: usize = 120;
const NOTE_WORDS: [&str; 4] = ["Note:", "Notes:", "Source:", "Sources:"];
const LONGEST_UNIT: usize = 5;
/// A table ends where it has so many places for each cell that its file writes, which keeps memory in step.
const SPARSEST: usize = 256;
/// So many names side by side are a header, however little stands under them.
const WIDE: usize = 8;
/// So many numbers that follow each other are no values.
const SHORTEST_SERIES: usize = 4;
/// How many rows are looked at to judge a header.
const SAMPLE: usize = 20;

/// Adds the tables in `lines`, without keys. `after_gaps` are the lines that follow an empty row.
pub(crate) fn find(document: &mut Document, lines: Range<usize>, after_gaps: &[usize]) {
    find_delimited(document, lines, after_gaps, &[], None);
}

/// As [`find`]. `widths` counts the fields of each line, where delimiters part them. With `most_rows`, the
/// rows become keys: all of them, or a sample if there are more.
pub(super) fn find_delimited(
    document: &mut Document,
    lines: Range<usize>,
    after_gaps: &[usize],
    widths: &[usize],
    most_rows: Option<usize>,
) {
    let mut unsound = Vec::new();
    let mut at = lines.start;
    while at + 1 < lines.end {
        let grid = Grid { document, after_gaps, widths, end: lines.end };
        if !grid.is_header(at) {
            at += 1;
            continue;
        }
        let end = grid.end_of_table(at);
        let columns: Vec<usize> = grid.row(at).iter().map(column_of).collect();
        let texts = |line: usize| grid.row(line).iter().map(|cell| grid.text(cell));
        let is_repeated = |line: usize| {
            texts(line).len() == texts(at).len()
                && texts(line).zip(texts(at)).all(|(it, name)| it.eq_ignore_ascii_case(name))
        };
        let is_part_of_header =
            |line: usize| line == at + 1 && grid.holds_units(line) || line > at && is_repeated(line);
        let lines: Vec<usize> = (at..end).filter(|line| !is_part_of_header(*line)).collect();
        let table = Table { rows: lines.iter().map(|line| spans(grid.row(*line), &columns)).collect() };
        if table.rows.len() > 1 {
            if let Some(most_rows) = most_rows {
                let ragged = ragged::find(document, &lines, widths);
                if !ragged.is_empty() {
                    let [first, last] = [at, lines[lines.len() - 1]].map(|line| document.lines[line].span);
                    unsound.push(Span { start: first.start, end: last.end });
                }
                let root = rows::as_keys(document, &table, &ragged, most_rows);
                document.keys.push(KeySet { origin: KeyOrigin::Rows, part: 0, root });
            }
            let header = document.lines[at].cells.clone();
            document.cells[header.start as usize..header.end as usize]
                .iter_mut()
                .for_each(|cell| cell.bold = true);
            document.tables.push(table);
        }
        at = end;
    }
    ragged::hide(document, &unsound);
}

struct Grid<'a> {
    document: &'a Document,
    after_gaps: &'a [usize],
    widths: &'a [usize],
    end: usize,
}

impl Grid<'_> {
    fn row(&self, line: usize) -> &[Cell] {
        self.document.cells_of(&self.document.lines[line])
    }

    fn text(&self, cell: &Cell) -> &str {
        self.document.slice(cell.span)
    }

    fn follows_gap(&self, line: usize) -> bool {
        self.after_gaps.binary_search(&line).is_ok()
    }

    fn is_name(&self, cell: &Cell) -> bool {
        let text = self.text(cell);
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        text.len() <= LONGEST_NAME && !text.ends_with(':') && !text.contains('@') && digits * 4 <= text.len()
    }

    /// How many names a wide row has, with those that count its columns off: `Q1`, `Q2`, or `1`, `2`.
    fn numbered_names(&self, row: &[Cell]) -> usize {
        let numbered = |cell: &Cell| {
            let text = self.text(cell);
            let (stem, number) =
                text.split_at(text.trim_end_matches(|last: char| last.is_ascii_digit()).len());
            Some((stem, number.parse::<u32>().ok()?))
        };
        let step = |one: &Cell, next: &Cell| {
            let (one, next) = numbered(one).zip(numbered(next)).filter(|(one, next)| one.0 == next.0)?;
            next.1.checked_sub(one.1).filter(|step| *step > 0)
        };
        // Other steps than 1 are likelier in data, so they count only in the first row: sizes 36, 38, 40, 42.
        let first = row
            .windows(2)
            .find_map(|pair| step(&pair[0], &pair[1]))
            .filter(|_| row[0].span == self.row(0)[0].span);
        let follows =
            |one: &Cell, next: &Cell| step(one, next).is_some_and(|it| it == 1 || Some(it) == first);
        let names = |run: &[Cell]| match run.len() {
            length @ SHORTEST_SERIES.. => length,
            _ => run.iter().filter(|cell| self.is_name(cell)).count(),
        };
        row.chunk_by(follows).map(names).sum()
    }

    /// `[kg]`, `$` and `-` below a header belong to it.
    fn holds_units(&self, line: usize) -> bool {
        let is_unit = |text: &str| {
            let is_bracketed = text.starts_with(['(', '[']) && text.ends_with([')', ']']);
            !text.contains(char::is_numeric) && (is_bracketed || !text.contains(char::is_alphabetic))
        };
        // ",g,ml" has no name, and stands over numbers.
        let is_over_number = |cell: &Cell| {
            let mut under = (line + 1..self.end).take(1).flat_map(|it| self.row(it));
            under.any(|it| column_of(it) == column_of(cell) && self.text(it).parse::<f64>().is_ok())
        };
        let is_bare = |cell: &Cell| {
            column_of(cell) > 0
                && self.text(cell).len() <= LONGEST_UNIT
                && !self.text(cell).contains(char::is_numeric)
                && is_over_number(cell)
        };
        self.row(line)
            .iter()
            .all(|cell| is_unit(self.text(cell)) || self.row(line).len() <= WIDE && is_bare(cell))
    }

    fn is_header(&self, line: usize) -> bool {
        let (row, below) = (self.row(line), || (line + 1..self.end).take(SAMPLE).map(|line| self.row(line)));
        let is_year = |cell: &Cell| {
            let year = self
                .text(cell)
                .rsplit_once(' ')
                .filter(|(word, _)| word.starts_with(char::is_alphabetic) && !word.contains(' '));
            year.map_or(self.text(cell), |(_, year)| year)
                .parse()
                .is_ok_and(|year: u16| (1950..2100).contains(&year))
        };
        // Years that follow each other head columns, and are no values. So do "Jan 2024" and "Q1 2024".
        let has_years =
            row.windows(2).any(|pair| pair.iter().all(is_year) && self.text(&pair[0]) != self.text(&pair[1]));
        // "PM10" heads a column of numbers.
        let heads_number = |(cell, under): (&Cell, Option<&Cell>)| {
            let is_number =
                |it: &Cell| column_of(it) == column_of(cell) && self.text(it).parse::<f64>().is_ok();
            row.len() > 2 && self.text(cell).starts_with(char::is_alphabetic) && under.is_some_and(is_number)
        };
        let next = below().next().unwrap_or_default();
        let is_name = |(at, cell): &(usize, &Cell)| {
            self.is_name(cell) || has_years && is_year(cell) || heads_number((cell, next.get(*at)))
        };
        let names = row.iter().enumerate().filter(is_name).count();
        let names = names.max(self.numbered_names(row));
        // Wide tables name some columns by year or by number.
        if row.len() < 2 || line + 1 == self.end || names < row.len() - row.len().saturating_sub(2) / 3 {
            return false;
        }
        let columns: Vec<usize> = row.iter().map(column_of).collect();
        // A data frame's index has no name.
        let has_index =
            line == 0 && columns[0] == 1 && next.first().is_some_and(|it| matches!(self.text(it), "0" | "1"));
        let is_under = |cell: &&Cell| {
            columns.binary_search(&column_of(cell)).is_ok() || has_index && column_of(cell) == 0
        };
        let may_overflow = names == row.len() && self.may_have_ragged_rows(line);
        let fits = |cells: &[Cell]| {
            may_overflow || cells.iter().filter(is_under).count() + cells.len() / 4 >= cells.len()
        };
        if row.len() > 2 || has_index {
            return below().find(|cells| cells.len() > 1).is_some_and(fits)
                && (names >= WIDE || below().any(|cells| cells.len() * 2 > row.len().min(WIDE)));
        }
        // Two columns are as often labels and their values: `Supplier, Acme` is no header.
        let is_key =
            |cell: &Cell| !self.text(cell).contains(|letter: char| letter.is_uppercase() || letter == ' ');
        let has_shape = |column: usize| {
            let mut cells = below().filter_map(|cells| cells.get(column));
            cells.all(|cell| !self.is_name(cell))
        };
        let starts_block = line == 0 || self.follows_gap(line) || self.row(line - 1).len() == 1;
        starts_block && below().all(fits) && (row.iter().all(is_key) || has_shape(0))
    }

    /// Whether longer rows under a line are its own, with a delimiter in some value: most rows are as wide
    /// as it is, or it opens the file and no other header follows.
    fn may_have_ragged_rows(&self, line: usize) -> bool {
        let Some([width, below @ ..]) = self.widths.get(line..self.end.min(line + SAMPLE)) else {
            return false;
        };
        let is_headed = || self.row(line + 1).iter().all(|cell| self.is_name(cell));
        self.row(line).len() == *width
            && (2 * below.iter().filter(|other| *other == width).count() > below.len()
                || line == 0 && below.iter().all(|other| other >= width) && !is_headed())
    }

    /// Whether a row opens a block with a word wherever the table above has a column of values, or
    /// where values follow a table of one row.
    fn stands_under_values(&self, line: usize, header: usize) -> bool {
        let cell_in = |line: usize, column| self.row(line).iter().find(|cell| column_of(cell) == column);
        let has_values = |column: &usize| {
            let are_values = |lines: Range<usize>| {
                let cells = lines.filter_map(|line| cell_in(line, *column));
                cells.map(|cell| !self.is_name(cell)).reduce(|all, one| all && one).unwrap_or(false)
            };
            are_values((header + 1).max(line.saturating_sub(SAMPLE))..line)
                || line == header + 2 && are_values(line + 1..self.end.min(line + SAMPLE))
        };
        // "n/a" and "-" stand for a value, and the same header goes on with the same table.
        let is_word =
            |cell: &Cell| self.text(cell).starts_with(char::is_alphabetic) && !self.text(cell).contains('/');
        let is_new = |cell: &Cell| {
            cell_in(header, column_of(cell)).is_none_or(|old| self.text(old) != self.text(cell))
        };
        let mut valued = self.row(header).iter().map(column_of).filter(has_values).peekable();
        !self.follows_gap(line + 1)
            && self.row(line).iter().any(is_new)
            && valued.peek().is_some()
            && valued.all(|column| cell_in(line, column).is_some_and(is_word))
    }

    /// The line after the table's last row. Notes that are set apart below it are not its rows.
    fn end_of_table(&self, header: usize) -> usize {
        let names = self.row(header);
        let is_next_header = |line: usize| {
            let row = self.row(line);
            self.follows_gap(line)
                && row.len() > 2
                && row.iter().all(|cell| self.is_name(cell))
                && (row.len() != names.len() || self.stands_under_values(line, header))
                && self.is_header(line)
        };
        // Of files that were joined, each may have the columns in another order.
        let is_reordered = |line: usize| {
            let row = self.row(line);
            let is_other = row.len() == names.len()
                && !row.iter().map(|it| self.text(it)).eq(names.iter().map(|it| self.text(it)));
            let sorted = |cells: &[Cell]| BTreeSet::from_iter(cells.iter().map(|it| self.text(it)));
            is_other
                && names.iter().any(|it| self.text(it) == self.text(&row[0]))
                && sorted(row) == sorted(names)
        };
        let mut spare = names.len() * SPARSEST;
        let stops = |line: &usize| {
            let written = self.widths.get(*line).map_or(self.row(*line).len(), |width| *width);
            spare = (spare + written * SPARSEST).saturating_sub(names.len());
            spare == 0 || (*line > header + 1 && (is_next_header(*line) || is_reordered(*line)))
        };
        let end = (header + 1..self.end).find(stops).unwrap_or(self.end);
        // "# end", "Source: a survey", a prompt or a closing fence, under rows that open otherwise.
        let is_note = |line: usize| {
            let (first, is_alone) = (self.text(&self.row(line)[0]), self.row(line).len() == 1);
            let opening = first.split(' ').next().unwrap_or_default();
            let has_number = self.row(line).iter().any(|cell| self.text(cell).parse::<f64>().is_ok());
            // With all its delimiters, "Ember: a memoir,," is a row.
            let is_marked = opening.ends_with([':', '>']) || first.starts_with("==");
            opening == "#" && !has_number
                || is_alone
                    && (NOTE_WORDS.contains(&opening)
                        || is_marked && self.widths.get(line).is_some_and(|it| *it < names.len()))
        };
        let is_note = |line: usize| is_note(line) && !is_note(header + 1);
        let is_short = |line: &usize| self.row(*line).len() < names.len().min(3) || is_note(*line);
        let short_from = end - (header + 2..end).rev().take_while(is_short).count();
        let is_footer = |line: &usize| {
            self.follows_gap(*line) || is_note(*line) || self.text(&self.row(*line)[0]).ends_with(':')
        };
        let is_indented = |line: &usize| column_of(&self.row(*line)[0]) > column_of(&names[0]);
        let indented_from = end - (header + 2..end).rev().take_while(is_indented).count();
        let set_apart = (indented_from..end).find(|line| self.follows_gap(*line));
        (short_from..end).find(is_footer).into_iter().chain(set_apart).min().unwrap_or(end)
    }
}

fn spans(cells: &[Cell], columns: &[usize]) -> Vec<Span> {
    let start = cells[0].span.start;
    let mut spans = vec![Span { start, end: start }; columns.len()];
    for cell in cells {
        if let Ok(index) = columns.binary_search(&column_of(cell)) {
            spans[index] = cell.span;
        }
    }
    spans
}
