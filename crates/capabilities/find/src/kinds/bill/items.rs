//! Reads items that have no header, as on a till receipt. Only their sum proves that they are the items.

use super::facts::*;
use crate::labels::Search;
use crate::labels::table::multiplies;
use crate::prelude::*;

const MOST_LINES: usize = 400;
const MOST_NUMBERS: usize = 5;

/// Its text, its count, its price and its amount.
type Item = [Option<Span>; 4];

/// Puts the lines over a total in the place of tables that are in doubt.
pub(crate) fn propose(search: &Search, list: &Field, found: &mut Vec<Candidate>) {
    let is_sure = |table: &Candidate| !table.has_any(&[FEW_MEMBERS_HAVE_A_COLUMN, ROWS_DO_NOT_READ]);
    let item =
        search.contract.item(list).filter(|it| it.kind == FieldType::Object && !found.iter().any(is_sure));
    if let Some(lines) = item.and_then(|item| find(search, list, item)) {
        *found = vec![lines];
    }
}

fn find(search: &Search, list: &Field, item: &Field) -> Option<Candidate> {
    let member = |role| search.contract.children(item).find(|member| search.plays(member, role));
    let (text, price) = (member(RowText)?, member(RowPrice));
    // With no `amount` beside it, a `price` is what the line costs.
    let (amount, price) =
        member(RowAmount).map(|amount| (amount, price)).or(price.map(|price| (price, None)))?;
    let mut totals: Vec<_> = search.figures_of("net").chain(search.figures_of("total")).collect();
    totals.sort_by_key(|total| total.span.start);
    let items = totals
        .iter()
        .take(4)
        .find_map(|total| adding_up_to(search, total.value, search.line_at(total.span)))?;
    let members = [Some(text), member(RowCount), price, Some(amount)];
    let items = items.into_iter().map(|places| {
        let part =
            |(field, span): (Option<&Field>, Option<Span>)| Some(search.propose(field?, span?, Vec::new()));
        let mut parts: Vec<Candidate> = members.into_iter().zip(places).filter_map(part).collect();
        parts.sort_by_key(|part| part.field);
        Candidate::of_parts(item.id, parts, Vec::new())
    });
    Some(Candidate::of_parts(list.id, items.collect(), vec![LINES_OVER_THEIR_SUM]))
}

/// The lines over a total that add up to it.
fn adding_up_to(search: &Search, total: Decimal, line: usize) -> Option<Vec<Item>> {
    let (mut items, mut sum) = (Vec::new(), Decimal::ZERO);
    let number = |span| search.read_whole(span, &search.lexicon.any_amount).value()?.as_decimal();
    let is_money =
        |span: &Span| search.holds_money(search.cell_of(*span)) && !is_all_digits(search.slice(*span));
    let cut = |line| search.cut_numbers(line, MOST_NUMBERS, true, |_| true);
    for row in search.lines_before(line).take(MOST_LINES).filter_map(cut) {
        let Some((&amount, before)) = row.amounts.split_last().filter(|it| is_money(it.0)) else { continue };
        if search.is_figure(amount, &["net", "total", "tax", "paid", "cash"]) {
            return None;
        }
        sum = sum.checked_add(number(amount)?)?;
        // The quantity and the price multiply to the amount. Other numbers are a part of the text.
        let (others, line) = ([&row.leading, before].concat(), search.line(row.line));
        let mut pairs = before.iter().flat_map(|price| others.iter().rev().map(|count| (*count, *price)));
        let pair =
            pairs.find(|(count, price)| count < price && multiplies([*count, *price, amount].map(number)));
        let opening = others.first().copied().filter(|it| it.start == line.start && it.len() <= 2);
        let (count, price) = (pair.map(|it| it.0).or(opening), pair.map(|it| it.1));
        let start = opening.map_or(line.start, |it| it.end);
        let end = [count, price].into_iter().flatten().find(|it| it.start >= start).unwrap_or(amount).start;
        let over = row.line.checked_sub(1).filter(|it| search.closing_amount(*it).is_none());
        let text = wording(search, Span { start, end }).or_else(|| wording(search, search.line(over?)))?;
        items.insert(0, [Some(text), count, price, Some(amount)]);
        if sum == total {
            return Some(items);
        }
    }
    None
}

/// The longest cell with words in a stretch of a line.
fn wording(search: &Search, within: Span) -> Option<Span> {
    let (line, is_word) =
        (search.line_at(within), |it: &str| it.len() > 2 && it.chars().all(char::is_alphabetic));
    let cells = search.cells_of(line).take(8).map(|cell| search.span(cell)).filter(|it| it.overlaps(within));
    let parts = cells.map(|it| Span { start: it.start.max(within.start), end: it.end.min(within.end) });
    let own = |text: &str| text.trim_start().trim_start_matches("x ").trim_start_matches("X ").len();
    let parts = parts.map(|it| search.trimmed(it.tail(own(search.slice(it))), "@"));
    let is_dated = |span: &Span| search.dates_on(line).any(|(_, date)| date.overlaps(*span));
    parts.filter(|it| search.slice(*it).split(' ').any(is_word)).max_by_key(|it| (!is_dated(it), it.len()))
}
