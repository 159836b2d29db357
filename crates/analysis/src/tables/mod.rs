//! Tables: columns with their whole header, and rows with a role.
//!
//! A table that the format declares is believed. Others are found by geometry, under a line of labels, or by
//! the repeated shape of their rows where the text has lost its columns, or by the total under them.
//! Blocks of the same labels are rows too, and so are cells that have a line each.

mod blocks;
mod body;
mod bookings;
mod cells;
mod cutting;
mod dated;
mod header;
mod order;
mod periods;
mod roles;
mod run_on;
mod shapes;
mod signs;
mod stacked;
mod sum_labels;
mod summed;
mod sums;
mod under_years;
mod wrapping;

use std::cell::OnceCell;
use std::collections::BTreeMap;

use crate::captions::Caption;
use crate::pairs::Pairs;
use crate::prelude::*;
use cells::DeclaredRow;

pub use signs::Direction;
pub use {cells::is_day_and_month, periods::Period, summed::MOST_RATES, summed::multiplies};

/// So many rows show what a column holds.
const SAMPLE_ROWS: usize = 20;

/// Finds a document's tables, over its [`Pairs`].
pub struct Tables<'a> {
    pairs: Pairs<'a>,
    declared: OnceCell<Vec<DeclaredRow>>,
    /// Those under a header, which never share a line unless they stand side by side.
    headed: OnceCell<Rc<Vec<Table>>>,
    /// Of another type, since the memo keeps one value of each.
    repeated: OnceCell<Rc<Box<[Table]>>>,
    stated_period: OnceCell<Option<periods::StatedPeriod>>,
}

/// How a table was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Declared,
    Aligned,
    Repeated,
    /// Its lines add up to the total under them. It has no header, and arithmetic gives its columns their roles.
    Summed,
    /// Each row is a block of labels and values.
    Blocks,
    /// Each cell has a line to itself.
    Stacked,
}

/// A header with the rows under it. Where the header comes again, another table begins.
#[derive(Clone, Debug)]
pub struct Table {
    pub origin: Origin,
    /// The cell that stands alone over the header.
    pub title: Option<usize>,
    pub columns: Vec<Column>,
    /// A line that only goes on from a row is joined to that row.
    pub rows: Vec<Row>,
    /// The lines of the header, and those from there to the end of the last row.
    pub header: Range<usize>,
    pub body: Range<usize>,
    /// One of its lines may be a row or the rest of one, and its shape does not tell which.
    pub has_doubtful_line: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Column {
    /// Its header from the top down, a stretch for each level or line; empty if it has none.
    pub path: Vec<Span>,
    pub captions: Vec<Caption>,
    /// What its items mostly hold.
    pub content: Content,
    /// What the vocabulary says its header is.
    pub role: Option<ConceptRole>,
    pub period: Option<Period>,
    /// The space on its right that no row crosses, if the next header is only that far from its own.
    gutter: Option<f32>,
    bounds: Rect,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Content {
    #[default]
    Text,
    Number,
    /// A date or a time of day.
    Date,
    /// A dash, a rule or a currency's sign alone.
    Mark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowRole {
    Item,
    Heading,
    /// A total, a balance, or another figure that stands with them under the items.
    Sum,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub role: RowRole,
    /// In the order of the text. A merged or a ditto cell has the piece that it stands for.
    pub pieces: Vec<Piece>,
    pub lines: Range<usize>,
    bounds: Rect,
}

/// A stretch of a cell, in a column.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub column: usize,
    pub cell: usize,
    pub span: Span,
    pub content: Content,
}

pub fn sum_of(numbers: impl Iterator<Item = Decimal>) -> Decimal {
    numbers.fold(Decimal::ZERO, Decimal::saturating_add)
}

impl Content {
    pub fn is_value(self) -> bool {
        matches!(self, Self::Number | Self::Date)
    }
}

impl Table {
    pub fn items(&self) -> impl DoubleEndedIterator<Item = &Row> + Clone {
        self.rows.iter().filter(|row| row.is_item())
    }

    /// Whether periods head its figures: two side by side, or a year alone.
    pub fn compares_periods(&self) -> bool {
        let mut periods = self.holding(Content::Number).filter_map(|at| self.columns[at].period);
        let is_lone_year = |period: Period| period.day.is_none() && self.columns[0].path.is_empty();
        periods.next().is_some_and(|first| periods.next().is_some() || is_lone_year(first))
    }

    /// The columns whose items mostly hold one sort of content.
    pub fn holding(&self, content: Content) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.columns.len()).filter(move |at| self.columns[*at].content == content)
    }

    pub fn has_some(&self, content: Content) -> bool {
        self.holding(content).next().is_some()
    }

    /// The first column with a role.
    pub fn column_as(&self, role: ConceptRole) -> Option<usize> {
        self.columns.iter().position(|column| column.role == Some(role))
    }

    /// Whether a piece is of one sort, in a column of another or the same.
    fn has_piece(&self, row: &Row, content: Content, of_column: Content) -> bool {
        row.of(content).any(|piece| self.columns[piece.column].content == of_column)
    }

    /// Whether its header names things that are bought or billed, and their money.
    pub fn lists_goods(&self) -> bool {
        let has = |roles: &[ConceptRole]| roles.iter().any(|role| self.column_as(*role).is_some());
        has(&[RowText, RowCount, RowPrice]) && has(&[RowPrice, RowAmount])
    }
}

impl Row {
    /// An item that was not found by its place.
    fn item(pieces: Vec<Piece>, lines: Range<usize>) -> Self {
        Self { role: RowRole::Item, pieces, lines, bounds: Rect::default() }
    }

    /// What stands in a column, from the top down.
    pub fn all_in(&self, column: usize) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().filter(move |piece| piece.column == column)
    }

    /// The same without the marks.
    pub fn pieces(&self, column: usize) -> impl Iterator<Item = &Piece> + Clone {
        self.all_in(column).filter(|piece| piece.content != Content::Mark)
    }

    pub fn of(&self, content: Content) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().filter(move |piece| piece.content == content)
    }

    fn values(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().filter(|piece| piece.content.is_value())
    }

    pub fn is_item(&self) -> bool {
        self.role == RowRole::Item
    }

    pub fn is_heading(&self) -> bool {
        self.role == RowRole::Heading
    }

    pub fn has(&self, column: usize) -> bool {
        self.pieces(column).next().is_some()
    }

    fn holds(&self, column: usize, content: Content) -> bool {
        self.pieces(column).any(|piece| piece.content == content)
    }

    fn has_value(&self) -> bool {
        self.values().next().is_some()
    }

    /// How many columns it fills.
    pub fn filled(&self) -> usize {
        let filling = self.pieces.iter().filter(|it| it.content != Content::Mark).map(|it| it.column);
        let mut last = None;
        match filling.clone().is_sorted() {
            true => filling.filter(|column| last.replace(*column) != Some(*column)).count(),
            false => FxHashSet::from_iter(filling).len(),
        }
    }
}

crate::stands_on!(Tables.pairs: Pairs);

impl<'a> Tables<'a> {
    pub fn of(document: &'a Document, context: &Context<'a>) -> Self {
        let (declared, headed, repeated, stated_period) = Default::default();
        Self { pairs: Pairs::of(document, context), declared, headed, repeated, stated_period }
    }

    /// The tables under a header in the order of the text, and then those of repeated rows.
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        let repeated = self.repeated.get_or_init(|| self.memo.get_or_init(|| self.find_repeated().into()));
        self.headed().iter().chain(repeated.iter())
    }

    fn headed(&self) -> &[Table] {
        self.headed.get_or_init(|| self.memo.get_or_init(|| self.find_headed()))
    }

    /// The tables whose header or rows hold a line.
    pub fn tables_at(&self, line: usize) -> impl Iterator<Item = &Table> {
        let before = &self.headed()[..self.headed().partition_point(|table| table.header.start <= line)];
        let side_by_side =
            before.iter().rev().take_while(|table| table.header == before[before.len() - 1].header);
        side_by_side.filter(move |table| line < table.body.end)
    }

    /// The table, the index of the row and the piece in which a stretch stands.
    pub fn place_of(&self, span: Span) -> Option<(&Table, usize, &Piece)> {
        self.place_among(self.tables_at(self.line_at(span)), span)
    }

    pub fn place_among<'t>(
        &self,
        mut tables: impl Iterator<Item = &'t Table>,
        span: Span,
    ) -> Option<(&'t Table, usize, &'t Piece)> {
        let line = self.line_at(span);
        tables.find_map(|table| {
            let row = table.rows.partition_point(|row| row.lines.end <= line);
            Some((table, row, table.rows.get(row)?.pieces.iter().find(|piece| piece.span.overlaps(span))?))
        })
    }

    /// Whether a line is a part of the header of a table of goods.
    pub fn heads_items(&self, line: usize) -> bool {
        self.tables_at(line).any(|table| table.header.contains(&line) && table.lists_goods())
    }

    /// The column that a stretch of a table's row stands in.
    pub fn column_of(&self, span: Span) -> Option<&Column> {
        self.place_of(span).map(|(table, _, piece)| &table.columns[piece.column])
    }

    /// The lowest words of the header over a stretch.
    pub fn header_over(&self, span: Span) -> Option<Span> {
        let is_worded = |span: &Span| has_letter(self.slice(*span));
        self.column_of(span)?.path.iter().copied().rfind(is_worded)
    }

    /// Of some columns, the one with the most letters in its first rows.
    pub fn wordiest(&self, table: &Table, columns: impl Iterator<Item = usize>) -> Option<usize> {
        let pieces =
            columns.flat_map(|at| table.rows.iter().take(SAMPLE_ROWS).flat_map(move |row| row.pieces(at)));
        self.most_worded(pieces.map(|piece| (piece.column, piece.span)))
    }

    /// The column whose stretches have the most letters, if any has; the first of equals.
    fn most_worded(&self, stretches: impl Iterator<Item = (usize, Span)>) -> Option<usize> {
        let mut letters = BTreeMap::<usize, usize>::new();
        stretches.for_each(|(at, span)| *letters.entry(at).or_default() += count_letters(self.slice(span)));
        letters.into_iter().rev().filter(|it| it.1 > 0).max_by_key(|it| it.1).map(|(column, _)| column)
    }

    /// A column's header as one text.
    pub fn name_of(&self, column: &Column) -> String {
        self.joined(&column.path)
    }
}
