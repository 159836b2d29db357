//! Reads items that have no header, as on a till receipt. Only their sum proves that they are the items.

use super::facts::*;
use crate::labels::Search;
use crate::labels::table::multiplies;
use crate::prelude::*;

const MOST_LINES: usize = 400;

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
    for line in search.lines_before(line).take(MOST_LINES) {
        let numbers = Vec::from_iter(search.cells_of(line).take(8).flat_map(|cell| search.amounts_in(cell)));
        // A tax's code may follow the amount.
        let ends_line =
            |it: &Mention| search.looks_like_money(it) && it.span.end + 4 >= search.line(line).end;
        let Some((amount, others)) = numbers.split_last().filter(|it| ends_line(it.0)) else { continue };
        if search.is_figure(amount.span, &["net", "total", "tax", "paid", "cash"]) {
            return None;
        }
        sum = sum.checked_add(amount.decimal()?)?;
        // The quantity and the price multiply to the amount. Else a count may open the line.
        let mut pairs =
            others.iter().flat_map(|count| others.iter().map(move |price| [count, price, amount]));
        let pair = pairs.find(|it| it[0].span < it[1].span && multiplies(it.map(Mention::decimal)));
        let opening = others.first().filter(|it| !it.after_words && it.span.len() <= 2);
        let [count, price] =
            [pair.map(|it| it[0]).or(opening), pair.map(|it| it[1])].map(|it| Some(it?.span));
        let values = Vec::from_iter([count, price, Some(amount.span)].into_iter().flatten());
        let over = line.checked_sub(1).filter(|it| search.closing_amount(*it).is_none());
        let text = wording(search, line, &values).or_else(|| wording(search, over?, &[]))?;
        items.insert(0, [Some(text), count, price, Some(amount.span)]);
        if sum == total {
            return Some(items);
        }
    }
    None
}

/// A line's longest stretch of words, without the count before it and the amounts after it.
fn wording(search: &Search, line: usize, values: &[Span]) -> Option<Span> {
    let is_word = |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    let is_dated = |span: &Span| search.dates_on(line).any(|(_, date)| date.overlaps(*span));
    let stretches = search.cells_of(line).take(8).map(|cell| search.span(cell)).map(|whole| {
        let start = values.iter().find(|it| it.start == whole.start).map_or(whole.start, |it| it.end);
        let end = values.iter().map(|it| it.start).filter(|at| *at >= start).fold(whole.end, u32::min);
        let text = search.between(start, end).trim_start().trim_start_matches("x ").trim_start_matches("X ");
        search.trimmed(Span { start: end - text.len() as u32, end }, "")
    });
    let worded = stretches.filter(|it| search.slice(*it).split(' ').any(is_word));
    worded.max_by_key(|it| (!is_dated(it), it.len()))
}
