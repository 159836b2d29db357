//! Reads items that have no header, as on a till receipt. Only their sum proves that they are the items.

use super::facts::*;
use super::{Bill, Concepts};
use crate::labels::Search;
use crate::labels::table::multiplies;
use crate::prelude::*;

const MOST_LINES: usize = 400;

struct Item {
    text: Span,
    /// The numbers of its line, the amount last.
    numbers: Vec<Mention>,
}

/// Puts the lines over a total in the place of tables that are in doubt.
pub(crate) fn propose(search: &Search, list: &Field, found: &mut Vec<Candidate>) {
    let is_sure = |table: &Candidate| !table.has_any(&[FEW_MEMBERS_HAVE_A_COLUMN, ROWS_DO_NOT_READ]);
    let item =
        search.contract.item(list).filter(|it| it.kind == FieldType::Object && !found.iter().any(is_sure));
    if let Some(lines) = item.and_then(|item| find(&Bill::new(search), list, item)) {
        *found = vec![lines];
    }
}

fn find(bill: &Bill, list: &Field, item: &Field) -> Option<Candidate> {
    let known = &bill.known;
    let member = |role| bill.contract.children(item).find(|member| bill.plays(member, role));
    let (text, price) = (member(RowText)?, member(RowPrice));
    // With no `amount` beside it, a `price` is what the line costs.
    let (amount, price) =
        member(RowAmount).map(|amount| (amount, price)).or(price.map(|price| (price, None)))?;
    let mut totals: Vec<_> = bill.figures_of(known.net).chain(bill.figures_of(known.total)).collect();
    totals.sort_by_key(|total| total.span.start);
    let items =
        totals.iter().take(4).find_map(|total| adding_up_to(bill, total.value, bill.line_at(total.span)))?;
    let items = items.iter().map(|found| {
        let (quantity, unit_price) = factors(&found.numbers);
        let places = [
            (Some(text), Some(found.text)),
            (member(RowCount), quantity),
            (price, unit_price),
            (Some(amount), found.numbers.last().map(|mention| mention.span)),
        ];
        let part =
            |(field, span): (Option<&Field>, Option<Span>)| Some(bill.propose(field?, span?, Vec::new()));
        let mut parts: Vec<Candidate> = places.into_iter().filter_map(part).collect();
        parts.sort_by_key(|part| part.field);
        Candidate::of_parts(item.id, parts, Vec::new())
    });
    Some(Candidate::of_parts(list.id, items.collect(), vec![LINES_OVER_THEIR_SUM]))
}

/// The lines over a total that add up to it.
fn adding_up_to(bill: &Bill, total: Decimal, line: usize) -> Option<Vec<Item>> {
    let (mut items, mut sum) = (Vec::new(), Decimal::ZERO);
    let Concepts { net, total: gross, tax, paid, cash, .. } = *bill.known;
    for line in bill.lines_before(line).take(MOST_LINES) {
        let numbers = Vec::from_iter(bill.cells_of(line).take(8).flat_map(|cell| bill.amounts_in(cell)));
        let ends_line = |it: &&Mention| bill.looks_like_money(it) && it.span.end + 4 >= bill.line(line).end;
        let Some(amount) = numbers.last().filter(ends_line) else { continue };
        if bill.is_figure(amount.span, &[net, gross, tax, paid, cash]) {
            return None;
        }
        sum = sum.checked_add(amount.decimal()?)?;
        let over = || {
            line.checked_sub(1).filter(|over| !bill.cells_of(*over).take(8).any(|it| bill.holds_money(it)))
        };
        let text = text_of(bill, line, &numbers).or_else(|| text_of(bill, over()?, &[]))?;
        items.push(Item { text, numbers });
        if sum == total {
            items.reverse();
            return Some(items);
        }
    }
    None
}

/// The line's longest stretch of words, without the count before it and the amounts after it.
fn text_of(bill: &Bill, line: usize, numbers: &[Mention]) -> Option<Span> {
    let (quantity, price) = factors(numbers);
    let values: Vec<Span> =
        [quantity, price, numbers.last().map(|mention| mention.span)].into_iter().flatten().collect();
    let is_word = |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    let is_dated = |span: &Span| bill.dates_on(line).any(|(_, date)| date.overlaps(*span));
    let stretches = bill.cells_of(line).take(8).map(|cell| bill.span(cell)).map(|whole| {
        let start =
            values.iter().find(|value| value.start == whole.start).map_or(whole.start, |count| count.end);
        let later = values.iter().map(|value| value.start).filter(|at| (start..whole.end).contains(at));
        let end = later.min().unwrap_or(whole.end);
        let text = bill.between(start, end).trim_start().trim_start_matches("x ").trim_start_matches("X ");
        bill.trimmed(Span { start: end - text.len() as u32, end }, " ")
    });
    stretches
        .filter(|span| bill.slice(*span).split(' ').any(is_word))
        .max_by_key(|span| (!is_dated(span), span.len()))
}

/// The quantity and the price that multiply to the line's amount; else the count that opens the line.
fn factors(numbers: &[Mention]) -> (Option<Span>, Option<Span>) {
    let Some((amount, others)) = numbers.split_last() else { return (None, None) };
    let mut pairs =
        (0..others.len()).flat_map(|at| others[at + 1..].iter().map(move |price| (&others[at], price)));
    let pair = pairs.find(|(quantity, price)| multiplies([quantity, price, &amount].map(|it| it.decimal())));
    let count = others.first().filter(|it| !it.after_words && it.span.len() <= 2 && it.cell <= amount.cell);
    (pair.map(|(quantity, _)| quantity).or(count).map(|it| it.span), pair.map(|(_, price)| price.span))
}
