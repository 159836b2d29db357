//! Recognises a table's header, and gives each column its path through the header's lines.

use super::{Column, Content, Origin, Table, Tables};
use crate::captions::{Caption, Entry, Term, WIDEST, is_thousands};
use crate::layout::{LOOSE, drop_between};
use crate::prelude::*;

const LONGEST_NAME: usize = 64;
/// The lines of one header stand at most this many heights apart.
const HEADER_GAP: f32 = 0.7;
/// Of a table that its format does not declare.
const MOST_COLUMNS: usize = 500;
const MOST_LEVELS: usize = 4;
/// The first values stand within this many lines under a header.
const FIRST_ROWS: usize = 5;

/// A header with words of several roles has the first: "VAT amount" heads the tax, "Item price" a price.
const ROLES: [ConceptRole; 10] =
    [RowBalance, RowDebit, RowCredit, RowCount, RowPrice, Tax, RowAmount, RowDetail, RowText, RowUnit];

impl Tables<'_> {
    /// The header that begins at or near a band, as a table without rows.
    pub(super) fn header_at(&self, band: &Range<usize>, floor: usize) -> Option<Table> {
        let has_value = |cell: usize| self.text(cell).starts_with(':') || self.text(cell).contains(": ");
        // Without gaps in the lines under it either, the text has lost its columns.
        let is_run_on = || self.bands_from(band.start).take(3).all(|band| self.cells_in(&band).len() == 1);
        let cells = self.cells_in(band);
        let is_plain = cells.len() == 1 && self.captions_in(cells.start).is_empty();
        let has_pair = || cells.clone().any(|cell| has_value(cell) && !self.is_declared_header(cell));
        let is_endless = cells.len() > MOST_COLUMNS && self.declared_row(band.start).is_none();
        if is_plain || is_endless || is_run_on() || has_pair() || self.is_page_foot(band.start) {
            return None;
        }
        let mut columns = self.columns_in(band).filter(|columns| columns.len() > 1)?;
        let under = || {
            let later = self.bands_from(band.start).skip(1).take(MOST_LEVELS);
            let close = later.take_while(|lower| self.are_close(&self.band(lower.start - 1), lower));
            close.map_while(|lower| Some((self.columns_in(&lower)?, lower)))
        };
        // Of a header's lines, the one with the most labels gives the columns.
        let is_header = |band: &Range<usize>| self.has_periods(band) || self.heads_numbers(band);
        if under().any(|(lower, band)| lower.len() > columns.len() && is_header(&band)) {
            return None;
        }
        if self.declared_row(band.start).is_none() {
            columns =
                columns.into_iter().flat_map(|column| self.split_at_gutters(column, band.start)).collect();
        }
        let mut lines = band.clone();
        for (lower, next) in under() {
            let spares_first = lower[0].bounds.left > columns[0].bounds.right;
            // One word under the first label goes on from it, unless it is a heading: "Item", "name".
            let is_capitalised = opens_upper(self.slice(lower[0].path[0]));
            let is_heading = lower.len() == 1 && !spares_first && is_capitalised;
            let is_wrapped = self.has_header_words(&next) && self.heads_numbers(band);
            let is_over_numbers = (spares_first || self.has_periods(band)) && self.heads_numbers(&next);
            if is_heading || !(is_wrapped || is_over_numbers) {
                break;
            }
            // A sign for each period belongs to them in order, even from a table of its own.
            let are_signs = lower.iter().all(|sign| self.content_of(sign.path[0]) == Content::Mark);
            if are_signs && self.has_periods(band) && lower.len() <= columns.len() {
                columns.iter_mut().rev().zip(lower.iter().rev()).for_each(|(own, sign)| own.take_words(sign));
            } else {
                lower.into_iter().for_each(|column| add_level(&mut columns, column));
            }
            lines.end = next.end;
        }
        for _ in 0..MOST_LEVELS {
            // A rule may part the years from the signs under them.
            let is_rule =
                |line: usize| line > floor && self.line_text(line).chars().all(|it| "_-= ".contains(it));
            let top = lines.start - usize::from(lines.start > floor && is_rule(lines.start - 1));
            let Some(over) = (top > floor).then(|| self.band(top - 1)) else { break };
            let is_near =
                self.are_close(&over, &self.band(top)) && (top == lines.start || self.has_periods(&over));
            let upper = self.columns_in(&over).filter(|_| is_near);
            if !upper.is_some_and(|upper| self.add_upper(&mut columns, upper, &over)) {
                break;
            }
            lines.start = over.start;
        }
        self.add_unheaded_first(&mut columns, &lines);
        let own = self.declared_in(lines.end - 1);
        let is_declared = own.is_some() && own == self.declared_in(lines.end);
        Some(self.table(if is_declared { Origin::Declared } else { Origin::Aligned }, columns, lines))
    }

    /// A table without rows, whose columns get what their headers say.
    pub(super) fn table(&self, origin: Origin, mut columns: Vec<Column>, header: Range<usize>) -> Table {
        for column in &mut columns {
            column.path.sort_unstable();
            column.captions.sort_by_key(|caption| caption.span);
            let entries = column.captions.iter().flat_map(|caption| self.entries_of(caption));
            let roles: Vec<ConceptRole> = entries.filter_map(|entry| self.role_of(entry)).collect();
            column.role = ROLES.into_iter().find(|role| roles.contains(role));
            column.period = self.period_over(column);
        }
        // More signs than one period's inner and outer column have lost the years over them.
        let is_sign = |it: &Column| it.period.is_some_and(|period| period.year == 0);
        if columns.iter().filter(|it| is_sign(it)).count() > 2 {
            columns.iter_mut().filter(|it| is_sign(it)).for_each(|it| it.period = None);
        }
        let over = header.start.checked_sub(1).map(|line| self.cells_of(line));
        let title = over.filter(|cells| cells.len() == 1).map(|cells| cells.start);
        let body = header.end..header.end;
        Table { origin, title, columns, rows: Vec::new(), body, header, has_doubtful_line: false }
    }

    pub(super) fn role_of(&self, entry: &Entry) -> Option<ConceptRole> {
        ROLES.into_iter().find(|role| self.sure_fit_as(entry, *role).is_some())
    }

    /// Whether the reader of a sheet or a page has found a cell to be in its table's header.
    pub(super) fn is_declared_header(&self, cell: usize) -> bool {
        self.is_bold(cell) && self.declared_row(self.line_of(cell)).is_some_and(|declared| declared.row == 0)
    }

    /// The columns of a band that holds labels and no values, from left to right.
    pub(super) fn columns_in(&self, band: &Range<usize>) -> Option<Vec<Column>> {
        let is_label = |cell: usize| {
            let text = self.text(cell);
            let digits = count_digits(text);
            // "VAT 19%" and "Q1 2026 sales" are labels, and so is each line of "September 30," that a header wraps.
            let has_few_digits = digits <= 4 && count_letters(text) > digits;
            let is_text = || !text.contains(':') && self.content_of(self.span(cell)) == Content::Text;
            let is_short = digits <= 1 + usize::from(text.ends_with(',')) && text.len() > digits;
            // "Lap 10" after "Lap 9".
            let stem = |cell: usize| self.text(cell).trim_end_matches(is_digit);
            let counts_on = || {
                self.previous_in_line(cell).is_some_and(|it| stem(it) == stem(cell))
                    && stem(cell).contains(char::is_lowercase)
            };
            let is_wordy = is_short || has_few_digits && (is_text() || counts_on());
            text.len() <= LONGEST_NAME && (is_wordy || is_thousands(text)) || self.is_declared_header(cell)
        };
        let mut others = self.cells_in(band).filter(|cell| !is_label(*cell)).peekable();
        if others.peek().is_some() && !(others.all(|cell| self.is_period(cell)) && self.has_periods(band)) {
            return None;
        }
        let mut columns = Vec::new();
        let labels = self.cells_in(band).flat_map(|cell| self.split_header(cell));
        labels.for_each(|column| add_level(&mut columns, column));
        Some(columns)
    }

    fn are_close(&self, upper: &Range<usize>, lower: &Range<usize>) -> bool {
        let gap = self.drop_between_lines(upper.start, lower.start);
        self.document.lines[upper.start].page == self.document.lines[lower.start].page
            && (gap < HEADER_GAP || gap < LOOSE && self.has_periods(lower))
    }

    /// The space between the first cells of two lines, in heights.
    pub(super) fn drop_between_lines(&self, upper: usize, lower: usize) -> f32 {
        drop_between(self.bounds(self.cells_of(upper).start), self.bounds(self.cells_of(lower).start))
    }

    /// Whether an amount or a count stands under one of a band's last cells.
    pub(super) fn heads_numbers(&self, band: &Range<usize>) -> bool {
        let columns = || self.cells_in(band).rev().take(FIRST_ROWS).map(|cell| self.bounds(cell));
        let lines = self.lines_after(band.end - 1).take(FIRST_ROWS);
        let mut under = lines.flat_map(|line| columns().filter_map(move |at| self.most_under(line, at)));
        under.any(|cell| self.content_of(self.span(cell)) == Content::Number && !self.is_period(cell))
    }

    /// Whether most of a band's cells are known labels, units, or in bold.
    pub(super) fn has_header_words(&self, band: &Range<usize>) -> bool {
        let says_nothing = |word: &str| {
            count_letters(word) <= 1
                || self.vocabulary.has(&[NeutralWords], word)
                || self.reader.currency(word).is_some()
        };
        let is_header_word = |cell: &usize| {
            let (text, label) = (self.text(*cell), self.captions_in(*cell).first());
            let is_known = label.is_some_and(|caption| caption.unknown == 0);
            let is_unit = || text.starts_with(['(', '[']) || text.split(' ').all(says_nothing);
            is_known || self.is_bold(*cell) || is_unit()
        };
        let mut cells = self.cells_in(band);
        2 * cells.clone().filter(is_header_word).count() > cells.len() - usize::from(cells.len() > 2)
            && cells.all(|cell| self.text(cell).len() <= LONGEST_NAME / 2 && !self.text(cell).ends_with(':'))
    }

    /// Adds the line over a header to its columns, if it is a level of that header.
    fn add_upper(&self, columns: &mut Vec<Column>, upper: Vec<Column>, band: &Range<usize>) -> bool {
        // "Gas" and "Electricity" over "Usage, Cost, Usage, Cost" take equal shares, however they are aligned.
        let names: Vec<String> = columns.iter().map(|column| self.name_of(column)).collect();
        let repeats = |step: usize| {
            (step..names.len()).rev().take_while(|at| names[*at] == names[at - step]).count() + step
        };
        let spanning = (1..=MOST_LEVELS * 2).filter(|step| repeats(*step) >= 2 * step).find_map(|step| {
            let first = columns.len() - repeats(step) / step * step;
            let edge = first.checked_sub(1).map_or(f32::MIN, |before| columns[before].bounds.right);
            let is_group = |it: &&Column| it.bounds.left > edge || self.is_period(self.cell_of(it.path[0]));
            let groups = upper.iter().filter(is_group).count().min((columns.len() - first) / step);
            (groups > 1 && (columns.len() - first).is_multiple_of(groups)).then_some((first, groups))
        });
        let is_over_first = upper.iter().any(|label| label.bounds.shared_width(columns[0].bounds) > 0.0);
        let is_over_none = upper.iter().all(|label| label.bounds.right < columns[0].bounds.left);
        let is_over_periods = || names.iter().any(|name| self.period_in(name).is_some());
        // "Three months ended September" over "30,".
        let goes_on =
            columns[0].path.iter().any(|span| span.len() <= "30,".len() && self.slice(*span).ends_with(','));
        let is_level = match &upper[..] {
            [only] if is_over_none => only.path[0].len() <= LONGEST_NAME / 3,
            // "Three months ended" over two dates, or a date over all columns.
            [only] if (only.bounds.left > columns[0].bounds.left || goes_on) && is_over_periods() => true,
            [only] => self.is_period(self.cells_in(band).start) && self.content_of(only.path[0]).is_value(),
            _ => {
                spanning.is_some() || !is_over_first || self.has_header_words(band) || self.has_periods(band)
            }
        };
        if !is_level {
            return false;
        }
        let (first, groups) = spanning.unwrap_or_default();
        let (own, shared) = upper.split_at(upper.len() - groups);
        for (share, group) in columns[first..].chunks_mut((names.len() - first) / groups.max(1)).zip(shared) {
            share.iter_mut().for_each(|column| column.take_words(group));
        }
        for label in own {
            let under = overlapped(columns, label.bounds);
            match under.len() {
                0 | 1 => add_level(columns, label.clone()),
                _ => columns[under].iter_mut().for_each(|column| column.take_words(label)),
            }
        }
        true
    }

    /// The labels of the rows often have no header: years stand over figures, and nothing over their names.
    fn add_unheaded_first(&self, columns: &mut Vec<Column>, header: &Range<usize>) {
        let (has_periods, own) = (columns.iter().any(|it| self.period_over(it).is_some()), columns[0].bounds);
        let mut lines = self.lines_after(header.end - 1).take(FIRST_ROWS).map(|line| self.cells_of(line));
        let first = lines.find(|cells| {
            let is_pushed = cells.len() > 1 && self.bounds(cells.start + 1).shared_width(own) > 0.0;
            let Rect { left, right, .. } = self.bounds(cells.start);
            let is_outside = right < own.left && is_pushed || has_periods && left + 1.0 < own.left;
            let is_index = matches!(self.text(cells.start), "0" | "1") && cells.len() == columns.len() + 1;
            (count_letters(self.text(cells.start)) > 2
                || self.text(cells.start).ends_with(['x', '×'])
                || is_index)
                && is_outside
        });
        if let Some(place) = first.map(|cells| self.bounds(cells.start)) {
            let bounds = Rect { left: place.left.min(own.left), right: place.right.min(own.left), ..place };
            columns.insert(0, Column { bounds, ..Column::default() });
        }
    }

    /// A cell's columns: several where the labels of neighbouring columns stand one space apart.
    fn split_header(&self, cell: usize) -> Vec<Column> {
        let (mut rest, mut columns) = (self.span(cell), Vec::new());
        if let ([caption], None) = (self.captions_in(cell), self.declared_row(self.line_of(cell))) {
            for [one, next] in self.terms_of(caption).array_windows() {
                if self.gap(one.span, next.span).trim_matches('.') == " " && !self.are_one_label(one, next) {
                    columns.push(self.column_of_words(cell, rest.through(one.span)));
                    rest.start = next.span.start;
                }
            }
        }
        columns.push(self.column_of_words(cell, rest));
        columns
    }

    /// "Used Avail Use%" heads three columns if each row has a word under each, and none across the spaces between.
    fn split_at_gutters(&self, column: Column, line: usize) -> Vec<Column> {
        let (mut rest, cell) = (column.path[0], self.cell_of(column.path[0]));
        let rows = self.lines_after(line).take(FIRST_ROWS).filter(|it| self.cells_of(*it).len() > 1);
        let under = |row| {
            self.cells_of(row).take(WIDEST).filter(|it| self.bounds(*it).shared_width(column.bounds) > 0.0)
        };
        let rows = rows.filter(|_| column.path.len() == 1 && self.slice(rest).contains(' '));
        let rows = Vec::from_iter(
            rows.map(|row| Vec::from_iter(under(row).flat_map(|it| self.placed_words(self.span(it))))),
        );
        let mut columns = Vec::new();
        for [(one, left), (next, right)] in
            Vec::from_iter(self.placed_words(rest).filter(|_| rows.len() > 1)).array_windows()
        {
            let gutter = (left.right + right.left) / 2.0;
            let around = |row: &Vec<(Span, Rect)>| {
                let [before, after] =
                    row.array_windows().find(|[one, next]| one.1.right < gutter && gutter < next.1.left)?;
                (before.1.right > left.left && after.1.left < right.right).then_some((before.0, after.0))
            };
            // A space in one cell is no chance if the words before it differ in length, and it is not that of "5 000" or "500 GB".
            let is_apart = |first: Span, &(before, after): &(Span, Span)| {
                let is_one = self.is_one_token(before.through(after))
                    || Units::of(self.contract).is_unit(&fold(self.slice(after)));
                self.cell_of(before) != self.cell_of(after) || before.len() != first.len() && !is_one
            };
            // "Site address" is one label.
            let is_phrase = opens_lower(self.slice(*next))
                || self.terms_in(cell).any(|term| term.span.contains(one.through(*next)));
            let sides: Option<Vec<_>> = rows.iter().map(around).collect();
            if !is_phrase && sides.is_some_and(|it| it.iter().any(|side| is_apart(it[0].0, side))) {
                columns
                    .push(Column { gutter: Some(gutter), ..self.column_of_words(cell, rest.through(*one)) });
                rest.start = next.start;
            }
        }
        columns.push(if columns.is_empty() { column } else { self.column_of_words(cell, rest) });
        columns
    }

    /// "Qty Price" is two labels; "Item price" and "VAT amount" are one each.
    pub(super) fn are_one_label(&self, one: &Term<&Entry>, next: &Term<&Entry>) -> bool {
        match self.role_of(one.entry).zip(self.role_of(next.entry)) {
            Some((RowText | RowUnit, right)) => right != RowCount,
            Some((left @ (RowCount | RowPrice), right)) => left == right,
            roles => roles.is_none_or(|(left, right)| left == right || [left, right].contains(&RowAmount)),
        }
    }

    /// The column that a stretch of a cell heads.
    pub(super) fn column_of_words(&self, cell: usize, span: Span) -> Column {
        let part_of = |caption: &Caption| {
            if span.contains(caption.span) {
                return Some(caption.clone());
            }
            let terms = self.terms_of(caption);
            let first = terms.iter().position(|term| span.contains(term.span))?;
            let last = terms.iter().rposition(|term| span.contains(term.span))?;
            let indexes = caption.terms.start + first as u32..caption.terms.start + last as u32 + 1;
            Some(Caption { span, terms: indexes, unknown: terms[last].unknown_before, ..caption.clone() })
        };
        let captions = self.captions_in(cell).iter().filter_map(part_of).collect();
        Column { path: vec![span], captions, bounds: self.extent(cell, span), ..Column::default() }
    }
}

impl Column {
    pub(super) fn take_words(&mut self, other: &Column) {
        self.path.extend(&other.path);
        self.captions.extend_from_slice(&other.captions);
    }
}

/// The columns that share some width with a box.
pub(super) fn overlapped(columns: &[Column], bounds: Rect) -> Range<usize> {
    let start = columns.partition_point(|column| column.bounds.right <= bounds.left);
    start..start + columns[start..].iter().take_while(|column| column.bounds.left < bounds.right).count()
}

fn add_level(columns: &mut Vec<Column>, label: Column) {
    let under = overlapped(columns, label.bounds);
    if under.is_empty() {
        return columns.insert(under.start, label);
    }
    columns[under.start].take_words(&label);
    if under.len() == 1 {
        columns[under.start].bounds = columns[under.start].bounds.union(label.bounds);
    }
}
