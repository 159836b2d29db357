//! What suggests that a list, as it was read, lacks an item or has a spare one.
//!
//! Any of it may be usual on a layout, so a lesson keeps those that its examples showed. The texts are a stored format.

use std::collections::BTreeSet;

use fieldwright_analysis::tables::{self, Content, RowRole};
use fieldwright_core::Span;
use fieldwright_core::document::Region;

use super::Page;

const SKIPS_ITEM: [&str; 3] = ["skips a first item", "skips an item", "skips a last item"];
/// The same for a row that has nothing in the leading member's column, which is less odd: "Postage" with no quantity.
const SKIPS_BLANK: [&str; 3] =
    ["skips a first item with a blank", "skips an item with a blank", "skips a last item with a blank"];
pub(crate) const WITH_BLANK: &str = " with a blank";
const SKIPS_CELL: [&str; 3] = ["follows a lone cell", "skips a lone cell", "precedes a lone cell"];
const SKIPS_LIKE_LINE: [&str; 3] = ["follows a like line", "skips a like line", "precedes a like line"];
pub(crate) const SKIPS_LINE: &str = "skips a line";
const IS_SUM: &str = "is a sum";
const SHARES_LINE: &str = "shares its line";
const SHARES_WORD: &str = "has a word in two members";
const CUTS_CELL: &str = "cuts a cell short";
const ENDS_IN_SEPARATOR: &str = "ends in a separator";
const OVER_SEPARATOR: &str = "has a separator under it";

pub(crate) type Oddities = BTreeSet<&'static str>;

/// Where one item of a list was read.
pub(crate) struct Row {
    /// The start of its leading member.
    pub lead: Span,
    /// The stretches of all its members.
    pub pieces: Vec<Span>,
}

/// Whether a line stands before some sorted lines, among them or after them, as an index.
fn side(line: usize, lines: &[usize]) -> usize {
    usize::from(lines.first() < Some(&line)) + usize::from(lines.last() < Some(&line))
}

impl Page<'_> {
    /// `rows` are in the order of the text.
    pub fn oddities_of_rows(&self, rows: &[Row]) -> Oddities {
        let lines: Vec<usize> = rows.iter().map(|row| self.line_at(row.lead)).collect();
        let (mut found, mut is_in_table) = (Oddities::new(), vec![false; rows.len()]);
        let shares_line = |at: usize| lines[at - 1] == lines[at] && rows[at].pieces.len() > 1;
        found.extend((1..rows.len()).any(shares_line).then_some(SHARES_LINE));
        let shares_word = |row: &Row| {
            row.pieces.iter().enumerate().any(|(at, one)| row.pieces[..at].iter().any(|it| it.overlaps(*one)))
        };
        found.extend(rows.iter().any(shares_word).then_some(SHARES_WORD));
        let used: BTreeSet<usize> =
            rows.iter().flat_map(|row| &row.pieces).map(|it| self.line_at(*it)).collect();
        let is_unused = |row: &&tables::Row| used.range(row.lines.clone()).next().is_none();
        let has_cells = |line: usize| self.analysis.cells_of(line).len() > 1;
        for table in self.analysis.tables() {
            let mut lead_columns = BTreeSet::new();
            for analysed in &table.rows {
                let [first, end] = [analysed.lines.start, analysed.lines.end]
                    .map(|it| lines.partition_point(|own| *own < it));
                for at in first..end {
                    let lead = analysed.pieces.iter().find(|it| it.span.overlaps(rows[at].lead));
                    if let Some(lead) = lead.filter(|_| !is_in_table[at]) {
                        is_in_table[at] = true;
                        lead_columns.insert(lead.column);
                        found.extend((analysed.role == RowRole::Sum).then_some(IS_SUM));
                        found.extend(self.cuts_cell(&rows[at], analysed, &used).then_some(CUTS_CELL));
                    }
                }
            }
            if lead_columns.is_empty() {
                continue;
            }
            // A remark that the examples have under their table does not excuse a lost row.
            let has_lead = |row: &tables::Row| row.pieces.iter().any(|it| lead_columns.contains(&it.column));
            let names = |row: &tables::Row| match row.lines.clone().any(has_cells) {
                true if has_lead(row) => SKIPS_ITEM,
                true => SKIPS_BLANK,
                false => SKIPS_CELL,
            };
            found
                .extend(table.items().filter(is_unused).map(|row| names(row)[side(row.lines.start, &lines)]));
            // A row without its number may have been taken for a heading, or for more of the header.
            let headings = table.rows.iter().filter(|row| row.is_heading()).flat_map(|row| row.lines.clone());
            let like = table
                .header
                .clone()
                .skip(1)
                .chain(headings)
                .filter(|it| has_cells(*it) && !used.contains(it));
            found.extend(like.map(|line| SKIPS_LIKE_LINE[side(line, &lines)]));
        }
        found.extend(
            self.unused_like_all(rows, &lines, &used).map(|line| SKIPS_LIKE_LINE[side(line, &lines)]),
        );
        // Where no table says which lines are rows, only their looks do.
        for at in (0..rows.len()).filter(|at| !is_in_table[*at] && (*at == 0 || lines[at - 1] != lines[*at]))
        {
            let (own, page_of) = (lines[at], |line: usize| self.document.lines[line].page);
            let next = lines.get(lines.partition_point(|line| *line <= own));
            let between =
                next.filter(|next| page_of(**next) == page_of(own)).map_or(0..0, |next| own + 1..*next);
            let is_free = |line: &usize| !used.contains(line) && !self.terms_of_line(*line).is_empty();
            found.extend(between.clone().find(is_free).map(|_| SKIPS_LINE));
            let near = between.chain(own.checked_sub(1)).chain([own + 1]).filter(is_free);
            found.extend(
                near.filter(|it| self.are_alike(own, *it)).map(|it| SKIPS_LIKE_LINE[side(it, &lines)]),
            );
        }
        found
    }

    /// Whatever a table says, these lines by the rows are like them: they open with the word that opens every row,
    /// or open an element such as each row has for itself.
    fn unused_like_all(
        &self,
        rows: &[Row],
        lines: &[usize],
        used: &BTreeSet<usize>,
    ) -> impl Iterator<Item = usize> {
        let opening = |line: usize| {
            self.terms_of_line(line).first().filter(|it| it.is_word()).map(|it| it.name().as_str())
        };
        let mut like = Vec::new();
        if let [first, .., last] = *lines
            && opening(first)
                .is_some_and(|word| first != last && lines.iter().all(|it| opening(*it) == Some(word)))
        {
            like.extend((first.saturating_sub(1)..=last + 1).filter(|it| opening(*it) == opening(first)));
        }
        let regions = &self.document.regions;
        let holds_first = |it: &&Region| {
            rows.first().is_some_and(|row| row.pieces.iter().all(|piece| it.span.contains(*piece)))
        };
        let own = regions
            .iter()
            .filter(|it| !it.names.is_empty())
            .filter(holds_first)
            .min_by_key(|it| it.span.len());
        let cards: Vec<Span> = regions
            .iter()
            .filter(|it| own.is_some_and(|own| it.names == own.names))
            .map(|it| it.span)
            .collect();
        let leads_in =
            |card: Span| [card.start, card.end].map(|at| rows.partition_point(|row| row.lead.start < at));
        let has_row = |card: Span| matches!(leads_in(card), [first, end] if end == first + 1);
        for pair in cards.windows(2).filter(|it| self.atom_from(it[0].end) == self.atom_from(it[1].start)) {
            let spare = [(pair[0], pair[1]), (pair[1], pair[0])]
                .into_iter()
                .find(|(one, other)| has_row(*one) && !has_row(*other));
            like.extend(spare.map(|(_, card)| self.line_at(card)));
        }
        like.retain(|line| !used.contains(line));
        like.into_iter()
    }

    /// Whether the row of an item fills every column of its table but that in which another row has a value.
    pub fn leaves_only_blank(&self, item: Span, other: Span) -> bool {
        self.analysis.place_of(item).zip(self.analysis.place_of(other)).is_some_and(
            |((table, row, _), (its, _, piece))| {
                let mut blank = (0..table.columns.len()).filter(|at| !table.rows[row].has(*at));
                let is_item =
                    std::ptr::eq(table, its) && table.rows[row].is_item() && table.columns.len() > 2;
                is_item && blank.next() == Some(piece.column) && blank.next().is_none()
            },
        )
    }

    /// Whether a text that a row has read goes on in a line that it has not.
    fn cuts_cell(&self, row: &Row, analysed: &tables::Row, used: &BTreeSet<usize>) -> bool {
        let mut read =
            analysed.of(Content::Text).filter(|it| row.pieces.iter().any(|own| own.overlaps(it.span)));
        read.any(|piece| analysed.pieces(piece.column).any(|it| !used.contains(&self.line_at(it.span))))
    }

    /// "Saaz 5 g" is like "Target 7.5 oz" by how it opens, and like "Citra some g" by its last word.
    fn are_alike(&self, one: usize, other: usize) -> bool {
        let [one, other] = [one, other].map(|line| self.terms_of_line(line));
        let [opening, other_opening] = [one, other].map(|terms| {
            terms
                .chunk_by(|one, next| one.class == next.class)
                .take(2)
                .map(|run| run[0].class)
                .collect::<Vec<_>>()
        });
        let [last, other_last] =
            [one, other].map(|terms| terms.last().filter(|it| it.is_word()).map(|it| it.name().as_str()));
        opening.len() > 1 && opening == other_opening || last.is_some() && last == other_last
    }

    /// Of a list that is written as one text: whether it may go on in the next line.
    pub fn oddities_of_series(&self, pieces: &[Span], separators: &[String]) -> Oddities {
        let Some(last) = pieces.last() else { return Oddities::new() };
        let cell = self.analysis.cell_at(last.end - 1);
        let texts = |span: Span| {
            self.atoms[self.atom_from(span.start)..self.atom_from(span.end)]
                .iter()
                .map(|it| self.text(it.span))
        };
        let is_separator = |text: &&str| separators.iter().any(|it| it == text);
        let whole = self.analysis.span(cell);
        let rest = texts(Span { start: last.end.min(whole.end), ..whole }).count();
        let ends_in_one = rest <= 1 && texts(whole).next_back().is_some_and(|it| is_separator(&it));
        let own: BTreeSet<&str> = pieces.iter().flat_map(|it| texts(*it)).filter(is_separator).collect();
        // A line with a label of its own is not the rest of this one.
        let goes_on =
            |under: Span| !self.text(under).contains(':') && texts(under).any(|it| own.contains(it));
        let under = self.analysis.under(cell, super::ends::LINE_GAP).filter(|_| rest == 0);
        let is_over_one = under.is_some_and(|it| goes_on(self.analysis.span(it)));
        ends_in_one
            .then_some(ENDS_IN_SEPARATOR)
            .into_iter()
            .chain(is_over_one.then_some(OVER_SEPARATOR))
            .collect()
    }
}
