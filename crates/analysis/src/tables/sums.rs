//! Tells items from sums, by arithmetic and by layout. Words alone make no sum.

use super::body::BLOCK_GAP;
use super::{Content, Origin, Piece, Row, RowRole, Table, Tables};
use crate::captions::{Caption, Entry, Head, Term};
use crate::prelude::*;

/// A row of fewer columns looks the same as a total with its label.
const TELLING_WIDTH: usize = 3;
/// A label this many heights to the right of the items' text stands apart from them.
const FAR_INDENT: f32 = 4.0;
/// A number with so many digits, beside its zeros, is seldom a sum by chance.
const TELLING_DIGITS: usize = 3;
/// The sums under the items take at most so many rows.
const FOOT_ROWS: usize = 8;
/// A row with more unknown words describes an item.
const MOST_UNKNOWN: u8 = 3;

/// What a row's words say of it, the weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SumLabel {
    /// "Total protein", "Parts total".
    WithOtherWords,
    Tax,
    Plain,
    /// "Opening balance".
    Carried,
}

/// The sums of a column since the last sum, and since the top.
#[derive(Clone, Copy, Default)]
struct Running {
    block: Decimal,
    all: Decimal,
    /// The balance brought forward.
    opening: Decimal,
}

impl<'a> Tables<'a> {
    pub(super) fn mark_sums(&self, table: &Table, rows: &mut [Row], keys: &[usize], text: Option<usize>) {
        let balance = table.column_as(RowBalance);
        let is_summed = |at: &&usize| table.columns[**at].content == Content::Number && Some(**at) != balance;
        let summed: Vec<usize> = keys.iter().rev().filter(is_summed).take(TELLING_WIDTH).copied().collect();
        let valued: Vec<usize> = (0..rows.len()).filter(|at| rows[*at].is_item()).collect();
        let labels: Vec<Option<SumLabel>> =
            valued.iter().map(|at| self.sum_label(&rows[*at]).filter(|_| !summed.is_empty())).collect();
        let has_dates = table.holding(Content::Date).next().is_some();
        let mut running = vec![Running::default(); summed.len()];
        // The items so far; how many of them the last sum closed; the rows since then that are not like them.
        let (mut items, mut closed, mut doubted) = (Vec::<usize>::new(), None, Vec::new());
        let (mut is_final, mut closed_group, mut widest_gap) = (false, false, 0.0_f32);
        for (index, &at) in valued.iter().enumerate() {
            let (row, label) = (&rows[at], labels[index]);
            let numbers: Vec<Option<Decimal>> =
                summed.iter().map(|column| self.number_in(row, *column)).collect();
            let equal = |sum: fn(&Running) -> Decimal| {
                let sums = running.iter().map(sum).map(|sum| Some(sum).filter(|sum| !sum.is_zero()));
                sums.zip(&numbers).any(|(sum, number)| sum.is_some() && sum == *number)
            };
            let (adds_block, adds_all) = (equal(|sums| sums.block), equal(|sums| sums.all));
            let usual = items.iter().rev().take(TELLING_WIDTH).map(|item| rows[*item].filled()).min();
            let filled = row.filled();
            let is_sparse = usual.is_some_and(|usual| filled < usual);
            let is_telling = !is_sparse && filled >= TELLING_WIDTH;
            let has_text = text.is_none_or(|text| row.holds(text, Content::Text));
            let is_dated = table.has_piece(row, Content::Date, Content::Date);
            let last_item = items.last().filter(|_| table.origin == Origin::Aligned && closed.is_none());
            let since_item = &rows[*last_item.unwrap_or(&at)..=at];
            let gap = since_item.windows(2).map(|pair| pair[1].gap_under(&pair[0])).fold(0.0, f32::max);
            let is_under_heading = at > 0 && rows[at - 1].is_heading();
            let is_set_off = items.len() > 1 && gap > widest_gap + BLOCK_GAP;
            let is_before_sum =
                labels.get(index + 1).is_some_and(|next| *next > Some(SumLabel::WithOtherWords));
            let is_after_sum = closed == Some(items.len()) && !items.is_empty();
            let last = items.last().map(|item| &rows[*item]);
            let is_styled =
                self.is_bold(row.pieces[0].cell) && last.is_some_and(|it| !self.is_bold(it.pieces[0].cell));
            let has_no_amount =
                numbers.iter().all(Option::is_none) && !summed.iter().any(|at| row.holds(*at, Content::Text));
            let is_only_balance = has_no_amount && balance.is_some_and(|at| row.holds(at, Content::Number));
            let is_wordless = !is_dated && row.of(Content::Text).next().is_none();
            let is_bare = is_wordless && last.zip(text).is_some_and(|(item, text)| item.has(text));
            let is_mean = |(number, sums): (&Option<Decimal>, &Running)| {
                number.is_some_and(|it| {
                    items.len() > 1 && (sums.all / Decimal::from(items.len())).round_dp(it.scale()) == it
                })
            };
            let is_average = label == Some(SumLabel::Plain) && numbers.iter().zip(&running).any(is_mean);
            let later = || valued[index + 1..].iter().take(FOOT_ROWS).map(|at| &rows[*at]);
            // Whether a row further down adds the rows between to an amount.
            let leads_on = |mut sum: Option<Decimal>, fewest: usize| {
                later().enumerate().any(|(count, row)| {
                    let number = self.number_in(row, summed[0]);
                    let is_total = count >= fewest && number.is_some() && number == sum;
                    sum = sum.zip(number).map(|(sum, number)| sum.saturating_add(number));
                    is_total
                })
            };
            // An item that equals those over it by chance is counted with them in their total.
            let is_counted = || {
                !is_sparse
                    && label <= Some(SumLabel::Tax)
                    && leads_on(numbers[0].map(|it| it.saturating_add(running[0].all)), 0)
            };
            let is_balance_so_far = equal(|sums| sums.all.saturating_add(sums.opening));
            let adds_up = (adds_block || adds_all) && !is_counted()
                || is_average
                || is_balance_so_far && label == Some(SumLabel::Plain);
            let is_believed = table.origin == Origin::Declared;
            let opens_group = is_under_heading && rows[0].is_heading();
            let is_lone_figure =
                is_bare && filled == 1 && table.origin == Origin::Aligned && !is_under_heading;
            let is_at_foot = index + 1 == valued.len() || is_before_sum;
            let is_at_edge = items.is_empty() || is_at_foot || is_after_sum;
            // The last row of a block, "Gross pay 2,680.00", is hardly the sum of several by chance.
            let is_exact = |number: &Decimal| {
                number.normalize().mantissa().to_string().trim_matches(['0', '-']).len() >= TELLING_DIGITS
            };
            let ends_block = is_at_foot || rows.get(at + 1).is_some_and(Row::is_heading);
            let closes_block = adds_block
                && ends_block
                && items.len() > closed.unwrap_or(0) + 1
                && (is_styled || !is_telling && numbers.iter().flatten().any(is_exact));
            let adds_rest = || {
                let rest =
                    valued[1..].iter().filter_map(|at| self.number_in(&rows[*at], summed[summed.len() - 1]));
                valued.len() > 2
                    && numbers.last() == Some(&Some(rest.fold(Decimal::ZERO, Decimal::saturating_add)))
            };
            let has_exact = || numbers.iter().flatten().any(is_exact);
            let adds_each =
                summed.len() > 1 && running.iter().zip(&numbers).all(|(sums, it)| Some(sums.all) == *it);
            let goes_between_pages = || {
                let is_brought = || {
                    items.is_empty() && numbers.iter().flatten().any(|it| self.stands_over(table, row, *it))
                };
                has_dates
                    && !is_dated
                    && !is_believed
                    && (is_brought() || is_sparse && is_balance_so_far && items.len() > 1)
            };
            let is_told_by_arithmetic = || {
                let is_left =
                    || is_at_foot && self.is_remainder(table, row, running.first().zip(numbers.first()));
                adds_each && is_at_foot && has_exact()
                    || !is_telling && (adds_all && leads_on(numbers[0], 1) || is_left())
            };
            let is_sum = match label {
                // "Balance brought forward" stands at an edge, or lacks cells. A shop called "New Balance" need not.
                Some(SumLabel::Carried) if is_dated && !is_believed || is_sparse || is_at_edge => true,
                _ if is_only_balance && (!is_believed || label.is_some()) => true,
                // A payment to a company called Total.
                _ if is_dated && !is_sparse => false,
                _ if goes_between_pages() || items.len() > 1 && is_told_by_arithmetic() => true,
                // "Net pay 2,528.60", a blank line under the deductions.
                _ if is_set_off && !is_telling && !opens_group => true,
                _ if closes_block || index == 0 && label.is_some() && adds_rest() => true,
                Some(SumLabel::Carried) => false,
                Some(_) if adds_up => items.len() > 1 || label > Some(SumLabel::WithOtherWords) || is_sparse,
                Some(SumLabel::Plain) if !is_believed => !items.is_empty() || filled < TELLING_WIDTH,
                Some(SumLabel::Plain) => {
                    is_sparse && is_at_foot || is_styled || !is_telling && (is_before_sum || is_after_sum)
                }
                // "VAT" leads to a total, while a pay slip's "Tax" is one of its deductions.
                Some(SumLabel::Tax) => {
                    let is_net = |next: &Row| self.opens_as(next, WithoutTax);
                    !is_telling
                        && !items.is_empty()
                        && !later().next().is_some_and(is_net)
                        && (is_before_sum || is_after_sum && table.lists_goods() || is_sparse && !is_believed)
                }
                // "Total weight" lacks cells that the items have, and "Total protein" does not.
                Some(SumLabel::WithOtherWords) => is_sparse && (!is_believed || is_before_sum) || is_styled,
                None if !is_sparse => false,
                None if is_bare && adds_up || is_lone_figure || is_set_off => true,
                None if adds_all && items.len() > 1 && has_exact() => true,
                None => self.stands_apart(table, row, &rows[items[0]], text),
            };
            if is_sum {
                // The rows between two sums are items after all, if the second adds them up.
                let is_block = doubted.len() > 1
                    || doubted.first().is_some_and(|only: &usize| rows[only - 1].is_heading());
                if adds_block && label.is_some() && !is_final && is_block {
                    doubted.iter().for_each(|at| rows[*at].role = RowRole::Item);
                    items.append(&mut doubted);
                }
                doubted.clear();
                let is_grand = is_after_sum && label == Some(SumLabel::Plain) && adds_all;
                is_final |= (table.origin == Origin::Aligned || is_believed && table.lists_goods())
                    && !items.is_empty()
                    && (is_grand || label == Some(SumLabel::Tax));
                is_final |= is_after_sum && label == Some(SumLabel::Carried) && !has_dates;
                closed = Some(items.len()).filter(|_| !items.is_empty());
                // "Total deductions" under the header "Deductions" closes the table, and no group in it.
                let names_table = |column: usize| {
                    let (name, own) =
                        (fold(&self.name_of(&table.columns[column])), rows[at].pieces(column).next());
                    !name.is_empty() && own.is_some_and(|it| fold(self.slice(it.span)).contains(&name))
                };
                closed_group =
                    adds_block && label == Some(SumLabel::WithOtherWords) && !text.is_some_and(names_table);
                for (sums, number) in running.iter_mut().zip(numbers) {
                    sums.block = Decimal::ZERO;
                    sums.opening = number.filter(|_| items.is_empty()).unwrap_or(sums.opening);
                }
                rows[at].role = RowRole::Sum;
                continue;
            }
            for (sums, number) in running.iter_mut().zip(numbers.into_iter().map(Option::unwrap_or_default)) {
                (sums.block, sums.all) = (sums.block.saturating_add(number), sums.all.saturating_add(number));
            }
            let fits = !table.has_piece(row, Content::Text, Content::Number);
            // Under "Food total" come the next group's items, unless their words or their amount make them a payment.
            let is_known = self.opening(row.pieces[0].cell).is_some_and(|it| it.unknown == 0);
            let opens_next = closed_group && !is_sparse && !is_known && !adds_all;
            let resumes = match table.origin {
                Origin::Aligned => (is_telling || opens_next) && has_text && fits && !is_final,
                Origin::Declared => !is_sparse && !is_final,
                Origin::Repeated => true,
            };
            if is_after_sum && !resumes {
                doubted.push(at);
                rows[at].role = RowRole::Sum;
            } else {
                widest_gap = if items.is_empty() { 0.0 } else { widest_gap.max(gap) };
                items.push(at);
            }
        }
    }

    /// Whether a row such as "Net proceeds" is what the items leave of an amount over the table.
    fn is_remainder(&self, table: &Table, row: &Row, sums: Option<(&Running, &Option<Decimal>)>) -> bool {
        let Some((sums, Some(own))) = sums else { return false };
        [WithoutTax, Sum].into_iter().any(|role| self.opens_as(row, role))
            && self.stands_over(table, row, own.saturating_add(sums.all.abs()))
    }

    fn opens_as(&self, row: &Row, role: ConceptRole) -> bool {
        let first = self.terms_in(row.pieces[0].cell).next();
        first.is_some_and(|it| {
            it.span.start == row.pieces[0].span.start && self.fit_as(it.entry, role).is_some()
        })
    }

    /// Whether an amount stands just over a table, or at the left of one of its rows.
    fn stands_over(&self, table: &Table, row: &Row, amount: Decimal) -> bool {
        let over = (0..table.header.start).rev().take(FOOT_ROWS).flat_map(|line| self.cells_of(line));
        let mut cells = over.chain(self.cells_of(row.lines.start).start..row.pieces[0].cell);
        cells.any(|cell| self.amounts_in(cell).iter().any(|it| it.decimal() == Some(amount)))
    }

    /// Whether a row's label stands among the numbers, or far to the right of the items' text.
    fn stands_apart(&self, table: &Table, row: &Row, item: &Row, text: Option<usize>) -> bool {
        let place = |piece: &Piece| self.extent(piece.cell, piece.span);
        let own = text.and_then(|text| item.pieces(text).next()).filter(|_| table.origin == Origin::Aligned);
        let is_indented =
            |at: Rect| own.is_some_and(|own| at.left - place(own).left > FAR_INDENT * at.height());
        let is_apart =
            |it: &Piece| table.columns[it.column].content == Content::Number || is_indented(place(it));
        row.of(Content::Text).next().is_some() && row.of(Content::Text).all(is_apart)
    }

    /// Whether a caption may label a balance before or after some rows.
    pub fn names_balance(&self, caption: &Caption) -> bool {
        self.entries_of(caption).any(|it| self.fit_as(it, Carried).is_some())
    }

    pub(super) fn sum_label(&self, row: &Row) -> Option<SumLabel> {
        let is_worded = |it: &&Piece| it.content != Content::Mark && count_letters(self.slice(it.span)) > 2;
        let texts = row.pieces.iter().filter(is_worded);
        let has_other_text = texts.clone().filter(|piece| piece.content == Content::Text).count() > 1;
        texts.filter_map(|piece| self.sum_label_in(piece.span, has_other_text)).max()
    }

    pub(super) fn sum_label_in(&self, span: Span, has_other_text: bool) -> Option<SumLabel> {
        let caption =
            self.captions_in(self.cell_of(span)).iter().find(|caption| caption.span.overlaps(span))?;
        let terms = self.terms_of(caption);
        let plays = |entry, role| self.fit_as(entry, role).is_some_and(|fit| fit < Fit::Vague);
        let is_carried = |entry| self.fit_as(entry, Carried) == Some(Fit::Specific);
        let says_sum = |term: &Term<&'a Entry>| {
            plays(term.entry, Sum) || self.phrases(SumWords).is_all_of(self.slice(term.span))
        };
        let sum = terms.iter().position(says_sum);
        let adds_nothing = |it: &Entry| it.is_neutral || it.names_document || it.head == Some(Head::Amount);
        let is_explained = |it: &'a Entry| plays(it, Sum) || adds_nothing(it);
        let is_exact =
            (caption.unknown == 0 || caption.is_distanced) && self.entries_of(caption).all(is_explained);
        // "New Balance 574" and "Opening balance fee" name things, while "Opening balance as of 1 May" does not.
        let rest = self.between(caption.span.end, span.end);
        let is_dated = rest.contains(['.', ',', '/', '-']) || self.period_in(rest).is_some();
        let is_named = (has_digit(rest)
            || caption.unknown > 0
            || !self.entries_of(caption).all(|it| is_carried(it) || adds_nothing(it)))
            && !is_dated;
        // "Balance at 30 June", and nothing else.
        let is_balance = || {
            caption.span.start == span.start
                && caption.unknown == 0
                && !has_other_text
                && (is_dated || rest.trim().is_empty())
                && self.names_balance(caption)
                && self.entries_of(caption).all(|it| self.fit_as(it, Carried).is_some() || adds_nothing(it))
        };
        match sum.map(|at| (at, terms[at].unknown_before)) {
            _ if caption.unknown > MOST_UNKNOWN => None,
            _ if self.entries_of(caption).any(is_carried) => {
                Some(if is_named { SumLabel::WithOtherWords } else { SumLabel::Carried })
            }
            _ if is_balance() => Some(SumLabel::Carried),
            _ if caption.span.start > span.start + 3 => None,
            Some((0, 0)) if plays(terms[0].entry, Tax) => Some(SumLabel::Tax),
            Some(_) if is_exact && !has_other_text => Some(SumLabel::Plain),
            place => place
                .filter(|(_, before)| {
                    *before <= 1 || is_exact || sum == Some(terms.len() - 1) && self.closes_cell(caption)
                })
                .map(|_| SumLabel::WithOtherWords),
        }
    }
}
