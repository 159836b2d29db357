//! What tells a bill's final total from the totals on the way to it.

use super::facts::*;
use crate::labels::Search;
use crate::labels::figures::{Figure, amount_of};
use crate::prelude::*;

/// The most lines between one total and the next.
pub(super) const MOST_STEPS: usize = 6;
/// Five cents.
const LARGEST_ROUNDING: Decimal = Decimal::from_parts(5, 0, 0, false, 2);
const FAR_LARGER: Decimal = Decimal::TEN;

/// Whether two amounts differ by no more than cash rounding does.
fn is_rounding(one: Decimal, other: Decimal) -> bool {
    one != other && (one.abs() - other.abs()).abs() <= LARGEST_ROUNDING && one.abs() > Decimal::ONE
}

/// Totals that no label calls one: the rounded amount, and what was paid.
pub(crate) fn unlabelled(search: &Search, field: &Field, labelled: &[Candidate]) -> Option<Candidate> {
    let totals: Vec<(Decimal, Span)> = labelled.iter().filter_map(amount_of).collect();
    let rounds = |it: &&Figure| {
        totals.iter().any(|(total, span)| span.start < it.span.start && is_rounding(*total, it.value))
    };
    if let Some(figure) = search.figures_of("rounding").find(rounds) {
        return Some(search.propose(field, figure.span, vec![ROUNDED_TOTAL]));
    }
    let cash = search.figures_of("cash").find(|cash| cash.value.scale() == 2)?;
    if search.figures_of("change").next().is_none() {
        let mut others = ["total", "net", "amount_due"].into_iter().flat_map(|it| search.figures_of(it));
        let is_alone = others.all(|figure| figure.span == cash.span);
        // "TL 38.10", "Cash 40.00", "CG 1.90": the amounts round the cash are the total and the change.
        let line = search.line_at(cash.span);
        let is_unknown =
            |it: &Mention| search.all_figures().iter().all(|known| !known.span.overlaps(it.span));
        let change = search
            .lines_after(line)
            .next()
            .and_then(|it| search.closing_amount(it).filter(is_unknown)?.decimal());
        let over = line.checked_sub(1).and_then(|it| search.last_amount(it, field));
        let is_total = |it: &Mention| {
            it.decimal()
                .zip(change)
                .is_some_and(|(total, change)| total.checked_add(change) == Some(cash.value))
        };
        return is_alone.then(|| match over.filter(is_total) {
            Some(total) => total.candidate(field, vec![UNLABELLED, MATCHES_PAYMENT]),
            None => search.propose(field, cash.span, vec![ONLY_PAYMENT]),
        });
    }
    let paid = search.payments(Span::default());
    let is_labelled = totals.iter().any(|(total, _)| paid.contains(total));
    let line = search.line_at(cash.span);
    let mut above =
        (line.saturating_sub(MOST_STEPS)..=line).rev().filter_map(|line| search.last_amount(line, field));
    let printed = above.find(|mention| mention.decimal().is_some_and(|amount| paid.contains(&amount)));
    printed.filter(|_| !is_labelled).map(|mention| mention.candidate(field, vec![UNLABELLED]))
}

/// The pairs of totals in which the amounts on the lines between lead from the first to the second.
pub(crate) fn chains(search: &Search, field: &Field, totals: &[(Decimal, Span)]) -> Vec<(Span, Span)> {
    let pairs = totals.iter().flat_map(|from| totals.iter().map(move |to| (*from, *to)));
    pairs.filter(|(from, to)| leads_to(search, field, *from, *to)).map(|(from, to)| (from.1, to.1)).collect()
}

/// What an amount may come to by those on some lines, each added, taken off or passed over.
pub(super) fn reached_from(search: &Search, from: Decimal, lines: Range<usize>) -> Vec<Decimal> {
    let between = lines.filter_map(|line| search.closing_amount(line));
    let steps = between.filter(|mention| !search.is_figure(mention.span, &["paid", "cash", "change"]));
    let steps = steps.filter_map(|it| it.decimal()).filter(|step| !step.is_zero() && step.abs() < from.abs());
    steps.fold(vec![from], |sums, step| {
        sums.iter().flat_map(|it| [Some(*it), it.checked_add(step), it.checked_sub(step)]).flatten().collect()
    })
}

fn leads_to(
    search: &Search,
    field: &Field,
    (from, start): (Decimal, Span),
    (to, end): (Decimal, Span),
) -> bool {
    let (first, last) = (search.line_at(start), search.line_at(end));
    if to == from || to.is_zero() || !(first + 1..=first + MOST_STEPS + 1).contains(&last) {
        return false;
    }
    let reached = reached_from(search, from, first + 1..last);
    let is_rounded =
        is_rounding(from, to) && (search.is_figure(end, &["rounding"]) || search.payments(end).contains(&to));
    // "Total 9.00", "Tax 0.98", "Total 10.00": the steps lead there, perhaps with rounding.
    let is_reached =
        reached.iter().any(|sum| *sum == to || to > from && is_rounding(*sum, to) && *sum != from);
    // What is due after a payment does not replace the total, and a net amount only breaks it down.
    let breaks_down = search.is_figure(end, &["net"])
        && !is_rounding(from, to)
        && !search.asks_for(field, AfterCharges)
        && !search.payments(end).contains(&to);
    is_rounded || is_reached && !(to < from && (breaks_down || search.is_figure(end, &["amount_due"])))
}

/// Whether a tax and the amount on the line over it give a total, though no label calls that amount the net.
pub(super) fn is_added_on(search: &Search, tax: Decimal, span: Span) -> bool {
    let amount_on = |line| search.closing_amount(line)?.decimal();
    let sum = search.line_at(span).checked_sub(1).and_then(|over| amount_on(over)?.checked_add(tax));
    search.figures_of("total").any(|total| Some(total.value) == sum)
}

/// Adds the amount that ends a line such as "Debited from your account", which is what the document comes to.
pub(super) fn add_booked(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    let says_so =
        |it: &&Caption| search.names_concept(it, "total_booked") || search.converted_total(it).is_some();
    let lines = search.captions().iter().filter(says_so).take(MOST_STEPS).map(|it| it.line);
    let ending = |line| search.last_amount(line, field).filter(|amount| search.ends_line(amount));
    let amounts: Vec<Mention> = lines.filter_map(ending).collect();
    let differs =
        |total: Decimal| amounts.iter().filter_map(Mention::decimal).all(|it| it.abs() != total.abs());
    for total in found.iter_mut().filter(|_| !amounts.is_empty()) {
        total.note([(total.decimal().is_some_and(differs), ANOTHER_AMOUNT_IS_BOOKED)]);
    }
    found.extend(amounts.into_iter().map(|amount| amount.candidate(field, vec![BOOKED_TO_ACCOUNT])));
}

/// "This invoice 570.00", "Brought forward 300.00", "To pay 870.00": the total is the first.
pub(super) fn leave_out_earlier_balance(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    let is_item =
        |it: &Figure| search.place_of(it.span).is_some_and(|(table, row, _)| table.rows[row].filled() > 3);
    let earlier = search.figures_of("carried_forward").rfind(|it| !it.value.is_zero() && !is_item(it));
    let own = earlier.and_then(|it| search.last_amount(search.line_at(it.span).checked_sub(1)?, field));
    let Some((earlier, own)) = earlier.zip(own) else { return };
    let sum = own.decimal().and_then(|own| own.checked_add(earlier.value));
    let mut includes = found.iter_mut().filter(|total| sum.is_some() && total.decimal() == sum).peekable();
    if includes.peek().is_some() {
        includes.for_each(|total| total.facts.push(INCLUDES_EARLIER_BALANCE));
        found.push(own.candidate(field, vec![BEFORE_EARLIER_BALANCE]));
    }
}

/// Says which totals a sum of fees or taxes might be, and which the document goes on to convert.
pub(super) fn compare_with_all_amounts(search: &Search, found: &mut [Candidate]) {
    let marked = search.marked_amounts();
    for candidate in found {
        let Some((value, span)) = amount_of(candidate) else { continue };
        let own = marked.iter().find(|amount| amount.span.overlaps(span));
        let Some(currency) = own.and_then(|own| own.currency) else { continue };
        let later = marked.iter().filter(|amount| amount.span.start > span.end && amount.value.scale() == 2);
        let last = later.clone().next_back().and_then(|last| last.currency);
        let mut larger =
            later.filter(|it| it.currency == Some(currency) && it.value.abs() / FAR_LARGER > value.abs());
        let is_dwarfed = larger.any(|it| !search.is_figure(it.span, &["cash", "change"]));
        let is_converted = last.is_some_and(|last| last != currency);
        candidate.note([(is_converted, ANOTHER_CURRENCY_FOLLOWS), (is_dwarfed, FAR_LARGER_AMOUNT_FOLLOWS)]);
    }
}
