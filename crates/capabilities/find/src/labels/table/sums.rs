//! What a printed total or two balances say of a table's rows.

use super::columns::TableMatch;
use crate::labels::Search;
use crate::prelude::*;

/// So many balances are read at either end of a document.
const MOST_BALANCES: usize = 4;

/// A row, with its table.
type Item<'a> = (&'a TableMatch<'a>, &'a Row);

/// The items of some tables, without those that only break their sum, and whether they add up to a printed total.
pub(super) fn counted_rows<'a>(search: &Search, group: &'a [TableMatch<'a>]) -> (Vec<Item<'a>>, bool) {
    let rows =
        Vec::from_iter(group.iter().flat_map(|found| found.table.items().map(move |row| (found, row))));
    let is_printed_total = |rows: &[Item]| {
        let sum = sum_of(amounts(search, rows).into_iter());
        let mut totals = search.figures_as(WithoutTax).chain(search.figures_as(Total));
        !sum.is_zero() && totals.any(|figure| figure.value.abs() == sum.abs())
    };
    if is_printed_total(&rows) {
        return (rows, true);
    }
    // A row with no price of its own that breaks the sum is a part of the row above.
    let priced = Vec::from_iter(rows.iter().copied().filter(|it| number(search, *it, RowPrice).is_some()));
    if is_printed_total(&priced) {
        return (priced, true);
    }
    let is_repeated = group[0].table.origin == Origin::Repeated;
    let booked = is_repeated.then(|| bookings_among(search, &rows)).filter(|it| it.len() < rows.len());
    let is_balanced = |rows: &[Item]| joins_balances(search, &amounts(search, rows));
    (booked.filter(|it| is_balanced(it) && !is_balanced(&rows)).unwrap_or(rows), false)
}

/// A booking's text may end in an amount too. That has no sign where even credits have one, or has no date.
fn bookings_among<'a>(search: &Search, rows: &[Item<'a>]) -> Vec<Item<'a>> {
    let has_plus = |(_, row): &Item| row.of(Content::Number).any(|it| search.slice(it.span).contains('+'));
    let are_credits_signed = rows.iter().any(has_plus);
    let is_booking = |(found, row): &Item| {
        let mut amount = found.column_playing(RowAmount).into_iter().flat_map(|at| row.pieces(at));
        let mut dates = row.of(Content::Date);
        amount.any(|it| search.shows_sign(it.span))
            || !are_credits_signed && dates.any(|it| search.line_of(it.cell) >= row.lines.start)
    };
    rows.iter().copied().filter(is_booking).collect()
}

fn number(search: &Search, (found, row): Item, role: ConceptRole) -> Option<Decimal> {
    search.number_in(row, found.column_playing(role)?)
}

fn amounts(search: &Search, rows: &[Item]) -> Vec<Decimal> {
    rows.iter().filter_map(|it| number(search, *it, RowAmount)).collect()
}

/// Whether amounts lead from one printed balance to another. If they show their signs, the balances need not.
pub(super) fn joins_balances(search: &Search, amounts: &[Decimal]) -> bool {
    let sum = sum_of(amounts.iter().copied());
    let is_signed = amounts.iter().any(Decimal::is_sign_negative);
    let lines = search.balance_lines().into_iter();
    let lines = lines.clone().take(MOST_BALANCES).chain(lines.rev().take(MOST_BALANCES));
    let balances = Vec::from_iter(lines.filter_map(|it| search.closing_amount(it)?.decimal()));
    let leads = |from: Decimal| balances.iter().any(|to| from.saturating_add(sum).abs() == to.abs());
    !sum.is_zero() && balances.iter().any(|from| leads(*from) || is_signed && leads(-*from))
}
