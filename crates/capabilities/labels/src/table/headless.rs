//! Reads items that have no header, as on a till receipt. Only their sum proves that they are the items.

use fieldwright_core::fact::LayoutFact;
use fieldwright_core::{Candidate, Field, Span};
use rust_decimal::Decimal;

use crate::sheet::Sheet;
use crate::slot::Hit;

const MOST_LINES: usize = 400;

struct Item {
    text: Span,
    /// The numbers of its line, the amount last.
    numbers: Vec<Hit>,
}

pub(super) fn find(sheet: &Sheet, list: &Field, item: &Field, members: &[&Field]) -> Option<Candidate> {
    let known = &sheet.lexicon.known;
    let member = |concept| members.iter().copied().find(|member| member.meaning.concept == concept);
    let (text, price) = (member(known.item_description)?, member(known.unit_price));
    // With no `amount` beside it, a `price` is what the line costs.
    let (amount, price) =
        member(known.item_amount).map(|amount| (amount, price)).or(price.map(|price| (price, None)))?;
    let mut totals: Vec<_> = sheet.figures_of(known.net).chain(sheet.figures_of(known.total)).collect();
    totals.sort_by_key(|total| total.span.start);
    let items = totals
        .iter()
        .take(4)
        .find_map(|total| adding_up_to(sheet, total.value, sheet.line_at(total.span)))?;
    let read = |field: &Field, span: Span| {
        Candidate::new(field.id, sheet.reader.read(sheet.document.slice(span), field), span, Vec::new())
    };
    let items = items.iter().map(|found| {
        let (quantity, unit_price) = factors(&found.numbers);
        let places = [
            (Some(text), Some(found.text)),
            (member(known.quantity), quantity),
            (price, unit_price),
            (Some(amount), found.numbers.last().map(|hit| hit.span)),
        ];
        let mut parts: Vec<Candidate> =
            places.into_iter().filter_map(|(field, span)| Some(read(field?, span?))).collect();
        parts.sort_by_key(|part| part.field);
        Candidate::of_parts(item.id, parts, Vec::new())
    });
    Some(Candidate::of_parts(list.id, items.collect(), vec![LayoutFact::LinesOverTheirSum.into()]))
}

/// The lines over a total that add up to it.
fn adding_up_to(sheet: &Sheet, total: Decimal, line: usize) -> Option<Vec<Item>> {
    let (mut items, mut sum) = (Vec::new(), Decimal::ZERO);
    for line in sheet.on_page(line, (0..line).rev()).take(MOST_LINES) {
        let numbers = numbers_of(sheet, line);
        let Some(amount) = numbers.last().filter(|hit| {
            sheet.looks_like_money(hit) && hit.span.end + 4 >= sheet.document.lines[line].span.end
        }) else {
            continue;
        };
        if [
            sheet.lexicon.known.net,
            sheet.lexicon.known.total,
            sheet.lexicon.known.tax,
            sheet.lexicon.known.paid,
            sheet.lexicon.known.cash,
        ]
        .into_iter()
        .any(|concept| sheet.figures_of(concept).any(|figure| figure.span == amount.span))
        {
            return None;
        }
        sum = sum.checked_add(amount.decimal()?)?;
        let over = || {
            line.checked_sub(1)
                .filter(|over| !numbers_of(sheet, *over).iter().any(|hit| sheet.looks_like_money(hit)))
        };
        let text = text_of(sheet, line, &numbers).or_else(|| text_of(sheet, over()?, &[]))?;
        items.push(Item { text, numbers });
        if sum == total {
            items.reverse();
            return Some(items);
        }
    }
    None
}

fn numbers_of(sheet: &Sheet, line: usize) -> Vec<Hit> {
    sheet
        .cells_of(line)
        .take(8)
        .flat_map(|cell| sheet.hits(cell, sheet.cell(cell).span, &sheet.lexicon.any_amount))
        .collect()
}

/// The line's longest stretch of words, without the count before it and the amounts after it.
fn text_of(sheet: &Sheet, line: usize, numbers: &[Hit]) -> Option<Span> {
    let (quantity, price) = factors(numbers);
    let values: Vec<Span> =
        [quantity, price, numbers.last().map(|hit| hit.span)].into_iter().flatten().collect();
    let letters = |span: &Span| {
        sheet
            .document
            .slice(*span)
            .split(' ')
            .filter(|word| word.len() > 2 && word.chars().all(char::is_alphabetic))
            .count()
    };
    let stretches = sheet.cells_of(line).take(8).map(|cell| {
        let whole = sheet.cell(cell).span;
        let start =
            values.iter().find(|value| value.start == whole.start).map_or(whole.start, |count| count.end);
        let end = values
            .iter()
            .map(|value| value.start)
            .filter(|at| (start..whole.end).contains(at))
            .min()
            .unwrap_or(whole.end);
        let text = sheet.document.slice(Span { start, end: end.max(start) });
        let trimmed = text.trim_start().trim_start_matches("x ").trim_start_matches("X ");
        Span { start, end }
            .narrow(text.len() - trimmed.len()..text.len() - trimmed.len() + trimmed.trim_end().len())
    });
    stretches.filter(|span| letters(span) > 0).max_by_key(|span| span.len())
}

/// The quantity and the price that multiply to the line's amount; else the count that opens the line.
fn factors(numbers: &[Hit]) -> (Option<Span>, Option<Span>) {
    let Some((amount, others)) = numbers.split_last() else { return (None, None) };
    let pairs = others
        .iter()
        .enumerate()
        .flat_map(|(at, quantity)| others[at + 1..].iter().map(move |price| (quantity, price)));
    let mut multiplying = pairs.filter(|(quantity, price)| {
        super::multiplies([quantity.decimal(), price.decimal(), amount.decimal()])
    });
    let count = others
        .first()
        .filter(|count| !count.after_words && count.span.len() <= 2 && count.cell <= amount.cell);
    multiplying.next().map_or((count.map(|count| count.span), None), |(quantity, price)| {
        (Some(quantity.span), Some(price.span))
    })
}
