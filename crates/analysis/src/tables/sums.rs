//! Tells items from sums, by arithmetic and by layout. Words alone make no sum.

use super::body::BLOCK_GAP;
use super::sum_labels::SumLabel::{self, Plain, WithOtherWords};
use super::{Content, Origin, Piece, Row, Table, Tables, sum_of};
use crate::prelude::*;

/// A row of fewer columns looks the same as a total with its label.
const TELLING_WIDTH: usize = 3;
/// A label this many heights to the right of the items' text stands apart from them.
const FAR_INDENT: f32 = 4.0;
/// A number with so many digits, beside its zeros, is seldom a sum by chance.
const TELLING_DIGITS: usize = 3;
/// The sums under the items take at most so many rows.
const FOOT_ROWS: usize = 8;

/// The sums of a column since the last sum, and since the top.
#[derive(Clone, Copy, Default)]
struct Running {
    block: Decimal,
    all: Decimal,
    /// The balance brought forward.
    opening: Decimal,
}

/// What the rows so far have come to.
#[derive(Default)]
struct Tally {
    running: Vec<Running>,
    items: Vec<usize>,
    /// How many of the items the last sum closed.
    closed: Option<usize>,
    /// No item follows the grand total, while more groups follow a group's.
    is_final: bool,
    closed_group: bool,
    widest_gap: f32,
    /// The last sum has no words and adds nothing up, so it may be an item without a name.
    is_unproven: bool,
    has_lost_rows: bool,
    /// An item is called "Total", so such words say nothing in this table.
    has_item_named_as_sum: bool,
}

/// A row with a value, beside the items over it.
struct Valued<'t> {
    at: usize,
    row: &'t Row,
    label: Option<SumLabel>,
    /// By summed column, from the right.
    numbers: Vec<Option<Decimal>>,
    /// It fills fewer columns than the items do; or as many, and enough to tell it from a total.
    is_sparse: bool,
    is_telling: bool,
    /// The widest space between it and the last item.
    gap: f32,
}

/// Goes down a table's rows, and gives each that has a value its role.
struct Sums<'t> {
    tables: &'t Tables<'t>,
    table: &'t Table,
    rows: &'t [Row],
    text: Option<usize>,
    summed: Vec<usize>,
    tally: Tally,
}

/// The rows that are items, and whether they may go on past a doubtful sum. The others with a value are sums.
pub(super) fn items_among(
    tables: &Tables,
    table: &Table,
    keys: &[usize],
    text: Option<usize>,
) -> (Vec<usize>, bool) {
    let (rows, balance) = (&table.rows, table.column_as(RowBalance));
    let is_summed = |at: &usize| table.columns[*at].content == Content::Number && Some(*at) != balance;
    let summed = Vec::from_iter(keys.iter().rev().copied().filter(is_summed).take(TELLING_WIDTH));
    let label = |at: usize| tables.sum_label(&rows[at]).filter(|_| !summed.is_empty());
    let valued = Vec::from_iter((0..rows.len()).filter(|at| rows[*at].is_item()).map(|at| (at, label(at))));
    let tally = Tally { running: vec![Running::default(); summed.len()], ..Tally::default() };
    let mut sums = Sums { tables, table, rows, text, summed, tally };
    for (index, &(at, label)) in valued.iter().enumerate() {
        let entry = sums.entry(at, label);
        if sums.is_sum(&entry, &valued[index + 1..], index == 0) {
            sums.close(entry)
        } else {
            sums.count(entry)
        }
    }
    (sums.tally.items, sums.tally.has_lost_rows)
}

impl Tally {
    fn is_after_sum(&self) -> bool {
        self.closed == Some(self.items.len())
    }

    /// Whether a row has one of the running sums in its column.
    fn reaches(&self, entry: &Valued, sum: fn(&Running) -> Decimal) -> bool {
        self.running.iter().map(sum).zip(&entry.numbers).any(|(sum, it)| !sum.is_zero() && Some(sum) == *it)
    }
}

impl<'t> Sums<'t> {
    fn entry(&self, at: usize, label: Option<SumLabel>) -> Valued<'t> {
        let (rows, row, Tally { items, closed, .. }) = (self.rows, &self.rows[at], &self.tally);
        let numbers = self.summed.iter().map(|column| self.tables.number_in(row, *column)).collect();
        // An item without its name does not show how full the others are.
        let is_nameless =
            |item: &Row| item.filled() >= TELLING_WIDTH && self.text.is_some_and(|at| !item.has(at));
        let filled = |item: &Row| item.filled() + usize::from(is_nameless(item));
        let usual = items.iter().rev().take(TELLING_WIDTH).map(|item| filled(&rows[*item])).min();
        let is_sparse = usual.is_some_and(|usual| row.filled() < usual);
        let last_item = items.last().filter(|_| self.table.origin == Origin::Aligned && closed.is_none());
        let gaps = rows[*last_item.unwrap_or(&at)..=at].array_windows().map(|[over, it]| it.gap_under(over));
        let is_telling = !is_sparse && row.filled() >= TELLING_WIDTH;
        Valued { at, row, label, numbers, is_sparse, is_telling, gap: gaps.fold(0.0, f32::max) }
    }

    fn is_sum(&self, entry: &Valued, later: &[(usize, Option<SumLabel>)], is_first: bool) -> bool {
        let Self { tables, table, rows, text, ref summed, ref tally } = *self;
        let Valued { at, row, label, ref numbers, is_sparse, is_telling, gap } = *entry;
        let (count, last) = (tally.items.len(), tally.items.last().map(|item| &rows[*item]));
        let is_believed = table.origin == Origin::Declared;
        let is_dated = table.has_piece(row, Content::Date, Content::Date);
        let is_under_heading = at > 0 && rows[at - 1].is_heading();
        let is_set_off = count > 1 && gap > tally.widest_gap + BLOCK_GAP;
        let is_before_sum = later.first().is_some_and(|(_, next)| *next > Some(WithOtherWords));
        let (is_at_foot, is_after_sum) = (later.is_empty() || is_before_sum, tally.is_after_sum());
        let is_bold = |row: &Row| tables.is_bold(row.pieces[0].cell);
        let is_styled = is_bold(row) && last.is_some_and(|it| !is_bold(it));
        let is_only_balance = numbers.iter().all(Option::is_none)
            && !summed.iter().any(|at| row.holds(*at, Content::Text))
            && table.column_as(RowBalance).is_some_and(|at| row.holds(at, Content::Number));
        let is_wordless = !is_dated && row.of(Content::Text).next().is_none();
        let is_bare = is_wordless && last.zip(text).is_some_and(|(item, text)| item.has(text));
        let is_lone = is_bare && row.filled() == 1 && table.origin == Origin::Aligned && !is_under_heading;

        let (adds_block, adds_all) = (tally.reaches(entry, |it| it.block), tally.reaches(entry, |it| it.all));
        let is_balance_so_far = tally.reaches(entry, |it| it.all.saturating_add(it.opening));
        let mut columns =
            numbers.iter().zip(&tally.running).filter_map(|(it, sums)| Some(((*it)?, sums.all)));
        let digits = |it: &Decimal| it.normalize().mantissa().to_string().trim_matches(['0', '-']).len();
        let all_digits: usize = columns.clone().map(|(it, _)| digits(&it)).sum();
        let adds_each = columns.clone().count() > 1 && columns.clone().all(|(it, all)| it == all);
        let is_mean =
            count > 1 && columns.any(|(it, all)| (all / Decimal::from(count)).round_dp(it.scale()) == it);
        // An item that equals those over it by chance is counted with them in their total.
        let is_counted = || {
            let with_it = numbers[0].map(|it| it.saturating_add(tally.running[0].all));
            !is_sparse && label <= Some(SumLabel::Tax) && self.leads_on(with_it, later, 0)
        };
        let adds_up = (adds_block || adds_all) && !is_counted()
            || is_balance_so_far && label == Some(Plain)
            || is_mean && label.is_some() && later.is_empty();
        // The last row of a block, "Gross pay 2,680.00", is hardly the sum of several by chance.
        let is_exact = || numbers.iter().flatten().any(|it| digits(it) >= TELLING_DIGITS);
        let closes_block = adds_block
            && is_at_foot
            && count > tally.closed.unwrap_or(0) + 1
            && (is_styled || !is_telling && is_exact());
        let adds_rest = || {
            let rest = later.iter().filter_map(|it| tables.number_in(&rows[it.0], *summed.last()?));
            later.len() > 1 && numbers.last() == Some(&Some(sum_of(rest)))
        };
        let is_brought = || count == 0 && numbers.iter().flatten().any(|it| self.stands_over(row, *it));
        let may_be_carried = table.has_some(Content::Date) && !is_dated && !is_believed;
        let is_told_by_arithmetic = || {
            let leads_on = adds_all && self.leads_on(numbers[0], later, 1);
            let is_no_chance = (is_at_foot || count > 2) && is_exact()
                || later.is_empty() && count > 2 && all_digits >= TELLING_DIGITS;
            adds_each && is_no_chance || !is_telling && (leads_on || is_at_foot && self.is_remainder(entry))
        };
        let is_added_up = || {
            let has_cents = numbers.iter().flatten().any(|it| digits(it) > 1 && it.scale() > 0);
            // A sum repeats a lone item only as the last row, and with fewer cells.
            let repeats_item = || later.is_empty() && row.filled() + 1 < rows[tally.items[0]].filled();
            adds_all
                && (count > 1 || repeats_item())
                && (is_exact() || count > 2 && later.is_empty() && has_cents)
        };
        let is_last_figure = later.is_empty() && !table.lists_goods() && row.filled() == summed.len() + 1;
        let is_at_edge = count == 0 || is_at_foot || is_after_sum;
        let is_foot =
            |it: &Region| it.tag() == "tfoot" && it.span.start > tables.line(table.header.start).start;
        let is_in_foot = || tables.around(row.pieces[0].span).any(is_foot);
        // A sheet of two columns has no declared header, and a figure far below its items' sum is an item too.
        let is_within_sheet = tables.is_sheet()
            && !is_sparse
            && later.len() > 1
            && !is_at_foot
            && numbers
                .first()
                .copied()
                .flatten()
                .is_some_and(|it| it.abs() < tally.running[0].block.abs() / Decimal::TWO);
        match label.filter(|_| adds_up || !tally.has_item_named_as_sum) {
            _ if is_believed && is_in_foot() && !is_dated => true,
            // "Balance brought forward" stands at an edge, or lacks cells. A shop called "New Balance" need not.
            Some(SumLabel::Carried) if is_dated && !is_believed || is_sparse || is_at_edge => true,
            _ if is_only_balance && (!is_believed || label.is_some()) => true,
            // A payment to a company called Total.
            _ if is_dated && !is_sparse => false,
            _ if may_be_carried && (is_brought() || is_sparse && is_balance_so_far && count > 1) => true,
            _ if count > 1 && is_told_by_arithmetic() => true,
            // "Net pay 2,528.60", a blank line under the deductions.
            _ if is_set_off
                && (!is_telling || is_last_figure)
                && !(is_under_heading && rows[0].is_heading()) =>
            {
                true
            }
            _ if closes_block || is_first && label.is_some() && adds_rest() => true,
            Some(SumLabel::Carried) => false,
            Some(_) if adds_up => count > 1 || label > Some(WithOtherWords) || is_sparse,
            Some(Plain) if !is_believed && !is_within_sheet => count > 0 || row.filled() < TELLING_WIDTH,
            Some(Plain) => is_sparse && is_at_foot || is_styled,
            // "VAT" leads to a total, while a pay slip's "Tax" is one of its deductions.
            Some(SumLabel::Tax) => {
                let is_before_net = later.first().is_some_and(|it| self.opens_as(&rows[it.0], WithoutTax));
                let is_among_sums = is_before_sum || is_after_sum && table.lists_goods();
                !is_telling && count > 0 && !is_before_net && (is_among_sums || is_sparse && !is_believed)
            }
            // "Total weight" lacks cells that the items have, and "Total protein" does not.
            Some(WithOtherWords) => {
                let ends_in_colon =
                    |row: &Row| row.of(Content::Text).any(|it| tables.slice(it.span).ends_with(':'));
                let has_colon = ends_in_colon(row) && !last.is_some_and(ends_in_colon);
                is_sparse && (!is_believed || has_colon)
                    || is_styled
                    || is_after_sum && is_at_foot && !is_telling
            }
            None => is_sparse && (is_added_up() || is_lone || self.stands_apart(row)),
        }
    }

    fn close(&mut self, entry: Valued) {
        let Self { tables, table, text, ref mut tally, .. } = *self;
        let (adds_block, label) = (tally.reaches(&entry, |it| it.block), entry.label);
        // A balance under the total is an earlier bill's, unless it carries the items' sum to the next page.
        let (adds_all, is_carried) = (tally.reaches(&entry, |it| it.all), label == Some(SumLabel::Carried));
        let is_last = tally.is_after_sum() && is_carried && !adds_all && !table.has_some(Content::Date);
        let is_grand = tally.is_after_sum() && label == Some(Plain) && adds_all;
        tally.closed = Some(tally.items.len()).filter(|count| *count > 0);
        let may_end =
            table.origin == Origin::Aligned || table.origin == Origin::Declared && table.lists_goods();
        tally.is_final |=
            is_last || may_end && tally.closed.is_some() && (is_grand || label == Some(SumLabel::Tax));
        // "Total deductions" under the header "Deductions" closes the table, and no group in it.
        let names_table = |at: usize| {
            let (name, own) = (fold(&tables.name_of(&table.columns[at])), entry.row.pieces(at).next());
            !name.is_empty() && own.is_some_and(|it| fold(tables.slice(it.span)).contains(&name))
        };
        let has_no_other_word = |at: usize| {
            let own = entry.row.pieces(at).next().map_or(0, |it| count_words(tables.slice(it.span)));
            own == count_words(&tables.name_of(&table.columns[at])) + 1
        };
        tally.is_final |=
            adds_all && label.is_some() && text.is_some_and(|at| names_table(at) && has_no_other_word(at));
        tally.is_unproven = !adds_block && !adds_all && entry.row.of(Content::Text).next().is_none();
        tally.closed_group = adds_block && label == Some(WithOtherWords) && !text.is_some_and(names_table);
        for (sums, number) in tally.running.iter_mut().zip(entry.numbers) {
            sums.block = Decimal::ZERO;
            sums.opening = number.filter(|_| tally.closed.is_none()).unwrap_or(sums.opening);
        }
    }

    fn count(&mut self, entry: Valued) {
        let (&Valued { at, row, is_sparse, is_telling, gap, .. }, tally) = (&entry, &mut self.tally);
        // Under "Food total" come the next group's items, unless their words or their amount make them a payment.
        let is_known = self.tables.opening(row.pieces[0].cell).is_some_and(|it| it.unknown == 0);
        let opens_next = tally.closed_group && !is_sparse && !is_known && !tally.reaches(&entry, |it| it.all);
        let has_text = self.text.is_none_or(|text| row.holds(text, Content::Text));
        let fits = has_text && !self.table.has_piece(row, Content::Text, Content::Number);
        let resumes = match self.table.origin {
            Origin::Aligned => (is_telling || opens_next) && fits && !tally.is_final,
            Origin::Declared => !is_sparse && !tally.is_final,
            _ => true,
        };
        for (sums, number) in tally.running.iter_mut().zip(&entry.numbers) {
            let number = number.unwrap_or_default();
            (sums.block, sums.all) = (sums.block.saturating_add(number), sums.all.saturating_add(number));
        }
        if tally.is_after_sum() && !resumes {
            tally.has_lost_rows |= tally.is_unproven && fits && !is_known;
            return;
        }
        tally.widest_gap = if tally.items.is_empty() { 0.0 } else { tally.widest_gap.max(gap) };
        tally.has_item_named_as_sum |= entry.label == Some(Plain) && !is_telling && !tally.items.is_empty();
        tally.items.push(at);
    }

    /// Whether a row further down, after at least so many others, adds the rows between to an amount.
    fn leads_on(&self, mut sum: Option<Decimal>, later: &[(usize, Option<SumLabel>)], fewest: usize) -> bool {
        later.iter().take(FOOT_ROWS).enumerate().any(|(count, (at, _))| {
            let number = self.tables.number_in(&self.rows[*at], self.summed[0]);
            let is_total = count >= fewest && number.is_some() && number == sum;
            sum = sum.zip(number).map(|(sum, number)| sum.saturating_add(number));
            is_total
        })
    }

    /// Whether a row such as "Net proceeds" is what the items leave of an amount over the table.
    fn is_remainder(&self, Valued { row, numbers, .. }: &Valued) -> bool {
        let [Some(own), ..] = numbers[..] else { return false };
        let is_named = self.opens_as(row, WithoutTax) || self.opens_as(row, Sum);
        is_named && self.stands_over(row, own.saturating_add(self.tally.running[0].all.abs()))
    }

    fn opens_as(&self, row: &Row, role: ConceptRole) -> bool {
        let Piece { cell, span, .. } = row.pieces[0];
        let first = self.tables.terms_in(cell).next();
        first.is_some_and(|it| it.span.start == span.start && self.tables.labels_as(it.entry, role))
    }

    /// Whether an amount stands just over the table, or at the left of one of its rows.
    fn stands_over(&self, row: &Row, amount: Decimal) -> bool {
        let Self { tables, table, .. } = self;
        let over = (0..table.header.start).rev().take(FOOT_ROWS).flat_map(|line| tables.cells_of(line));
        let cells = over.chain(tables.cells_of(row.lines.start).start..row.pieces[0].cell);
        cells.flat_map(|cell| tables.amounts_in(cell)).any(|it| it.decimal() == Some(amount))
    }

    /// Whether a row's label stands among the numbers, or far to the right of the items' text.
    fn stands_apart(&self, row: &Row) -> bool {
        let (table, place) = (self.table, |piece: &Piece| self.tables.extent(piece.cell, piece.span));
        let text = self.text.filter(|_| table.origin == Origin::Aligned);
        let own = text.and_then(|text| self.rows[self.tally.items[0]].pieces(text).next()).map(place);
        let is_indented = |at: Rect| own.is_some_and(|own| at.left - own.left > FAR_INDENT * at.height());
        let is_apart =
            |it: &Piece| table.columns[it.column].content == Content::Number || is_indented(place(it));
        row.of(Content::Text).next().is_some() && row.of(Content::Text).all(is_apart)
    }
}
