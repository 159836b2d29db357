//! Reads items that have no header, as on a till receipt. Only their sum proves that they are the items.

use fieldwright_analysis::mentions::Mention;
use fieldwright_core::vocabulary::ConceptRole;
use fieldwright_core::{Candidate, Field, FieldType, Span};
use rust_decimal::Decimal;

use super::Bill;
use super::facts::*;
use crate::facts::*;
use crate::labels::Search;
use crate::labels::table::multiplies;

const MOST_LINES: usize = 400;

struct Item {
    text: Span,
    /// The numbers of its line, the amount last.
    numbers: Vec<Mention>,
}

/// Puts the lines over a total in the place of tables that are in doubt.
pub(crate) fn propose(search: &Search, list: &Field, found: &mut Vec<Candidate>) {
    let is_sure = |table: &Candidate| !table.has_any(&[FEW_MEMBERS_HAVE_A_COLUMN, ROWS_DO_NOT_READ]);
    let item = search
        .contract
        .item(list)
        .filter(|item| item.kind == FieldType::Object && !found.iter().any(is_sure));
    if let Some(lines) = item.and_then(|item| find(&Bill::new(search), list, item)) {
        *found = vec![lines];
    }
}

fn find(bill: &Bill, list: &Field, item: &Field) -> Option<Candidate> {
    let known = &bill.known;
    let member = |role| bill.contract.children(item).find(|member| bill.contract.plays(member, role));
    let (text, price) = (member(ConceptRole::RowText)?, member(ConceptRole::RowPrice));
    // With no `amount` beside it, a `price` is what the line costs.
    let (amount, price) =
        member(ConceptRole::RowAmount).map(|amount| (amount, price)).or(price.map(|price| (price, None)))?;
    let mut totals: Vec<_> = bill.figures_of(known.net).chain(bill.figures_of(known.total)).collect();
    totals.sort_by_key(|total| total.span.start);
    let items =
        totals.iter().take(4).find_map(|total| adding_up_to(bill, total.value, bill.line_at(total.span)))?;
    let read = |field: &Field, span: Span| {
        Candidate::new(field.id, bill.reader.read(bill.document.slice(span), field), span, Vec::new())
    };
    let items = items.iter().map(|found| {
        let (quantity, unit_price) = factors(&found.numbers);
        let places = [
            (Some(text), Some(found.text)),
            (member(ConceptRole::RowCount), quantity),
            (price, unit_price),
            (Some(amount), found.numbers.last().map(|mention| mention.span)),
        ];
        let mut parts: Vec<Candidate> =
            places.into_iter().filter_map(|(field, span)| Some(read(field?, span?))).collect();
        parts.sort_by_key(|part| part.field);
        Candidate::of_parts(item.id, parts, Vec::new())
    });
    Some(Candidate::of_parts(list.id, items.collect(), vec![LINES_OVER_THEIR_SUM]))
}

/// The lines over a total that add up to it.
fn adding_up_to(bill: &Bill, total: Decimal, line: usize) -> Option<Vec<Item>> {
    let (mut items, mut sum) = (Vec::new(), Decimal::ZERO);
    for line in bill.on_page(line, (0..line).rev()).take(MOST_LINES) {
        let numbers = numbers_of(bill, line);
        let Some(amount) = numbers.last().filter(|mention| {
            bill.looks_like_money(mention) && mention.span.end + 4 >= bill.document.lines[line].span.end
        }) else {
            continue;
        };
        if [bill.known.net, bill.known.total, bill.known.tax, bill.known.paid, bill.known.cash]
            .into_iter()
            .any(|concept| bill.figures_of(concept).any(|figure| figure.span == amount.span))
        {
            return None;
        }
        sum = sum.checked_add(amount.decimal()?)?;
        let over = || {
            line.checked_sub(1)
                .filter(|over| !numbers_of(bill, *over).iter().any(|mention| bill.looks_like_money(mention)))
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

fn numbers_of(bill: &Bill, line: usize) -> Vec<Mention> {
    bill.cells_of(line)
        .take(8)
        .flat_map(|cell| bill.values_in(cell, bill.cell(cell).span, &bill.lexicon.any_amount))
        .collect()
}

/// The line's longest stretch of words, without the count before it and the amounts after it.
fn text_of(bill: &Bill, line: usize, numbers: &[Mention]) -> Option<Span> {
    let (quantity, price) = factors(numbers);
    let values: Vec<Span> =
        [quantity, price, numbers.last().map(|mention| mention.span)].into_iter().flatten().collect();
    let letters = |span: &Span| {
        bill.document
            .slice(*span)
            .split(' ')
            .filter(|word| word.len() > 2 && word.chars().all(char::is_alphabetic))
            .count()
    };
    let stretches = bill.cells_of(line).take(8).map(|cell| {
        let whole = bill.cell(cell).span;
        let start =
            values.iter().find(|value| value.start == whole.start).map_or(whole.start, |count| count.end);
        let end = values
            .iter()
            .map(|value| value.start)
            .filter(|at| (start..whole.end).contains(at))
            .min()
            .unwrap_or(whole.end);
        let text = bill.document.slice(Span { start, end: end.max(start) });
        let trimmed = text.trim_start().trim_start_matches("x ").trim_start_matches("X ");
        Span { start, end }
            .narrow(text.len() - trimmed.len()..text.len() - trimmed.len() + trimmed.trim_end().len())
    });
    stretches.filter(|span| letters(span) > 0).max_by_key(|span| span.len())
}

/// The quantity and the price that multiply to the line's amount; else the count that opens the line.
fn factors(numbers: &[Mention]) -> (Option<Span>, Option<Span>) {
    let Some((amount, others)) = numbers.split_last() else { return (None, None) };
    let pairs = others
        .iter()
        .enumerate()
        .flat_map(|(at, quantity)| others[at + 1..].iter().map(move |price| (quantity, price)));
    let mut multiplying =
        pairs.filter(|(quantity, price)| multiplies([quantity.decimal(), price.decimal(), amount.decimal()]));
    let count = others
        .first()
        .filter(|count| !count.after_words && count.span.len() <= 2 && count.cell <= amount.cell);
    multiplying.next().map_or((count.map(|count| count.span), None), |(quantity, price)| {
        (Some(quantity.span), Some(price.span))
    })
}
