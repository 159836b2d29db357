//! Where one record of a file ends and the next begins.

mod sheet;

use std::collections::BTreeMap;

use crate::captions::Caption;
use crate::mentions::is_all_code;
use crate::pairs::Pairs;
use crate::prelude::*;
use sheet::{Number, Sheet};

/// A text without pages shows them by repeating so many of its first lines.
const OPENING_LINES: usize = 3;
/// A number that opens a record stands within so many lines of its top.
const NUMBER_LINES: usize = 6;

/// The offset at which each record begins. What stands before the first, a mail's own text, is of them all.
pub struct Starts(pub Vec<u32>);

pub fn starts(pairs: &Pairs) -> Rc<Starts> {
    pairs.memo.get_or_init(|| {
        let (parts, lines) = (&pairs.document.parts, &pairs.document.lines);
        let attached = parts.iter().find(|part| !part.is_of_mail() && !part.span.is_empty());
        let first = attached.map_or(0, |part| lines.partition_point(|it| it.span.start < part.span.start));
        // The first line of each sheet, and whether it surely begins a record.
        let opening = (first..lines.len()).filter(|at| *at == first || opens_sheet(pairs, first, *at));
        let mut tops: BTreeMap<usize, bool> = opening.map(|at| (at, at == first)).collect();
        tops.extend(renumbered(pairs, first).into_iter().map(|at| (at, true)));
        let ends = tops.keys().skip(1).copied().chain([lines.len()]);
        let sheets = tops.keys().zip(ends).filter(|_| tops.len() > 1);
        let sheets: Vec<Sheet> = sheets.map(|(top, end)| Sheet::read(pairs, *top..end)).collect();
        let (mut starts, mut record) = (Vec::new(), 0);
        for (at, (top, is_sure)) in tops.into_iter().enumerate() {
            if is_sure || begins(&sheets[record..at], &sheets[at], sheets.get(at + 1)) {
                starts.push(lines[top].span.start);
                record = at;
            }
        }
        Starts(starts)
    })
}

/// Whether a line is the first of a page, or repeats the opening of a text.
fn opens_sheet(pairs: &Pairs, first: usize, at: usize) -> bool {
    let lines = &pairs.document.lines;
    let repeats = |offset| pairs.repeats(first + offset, at + offset);
    let has_room = at > first + OPENING_LINES && at + OPENING_LINES < lines.len();
    let is_plain = pairs.document.kind == InputKind::Text;
    lines[at].page != lines[at - 1].page || is_plain && has_room && (0..OPENING_LINES).all(repeats)
}

/// Whether `sheet` begins a record, or goes on with the sheets of `record`.
fn begins(record: &[Sheet], sheet: &Sheet, next: Option<&Sheet>) -> bool {
    let (first, last) = (&record[0], &record[record.len() - 1]);
    let is_renumbered = Number::changes(&first.own_number, &sheet.own_number);
    if sheet.follows(last) || sheet.is_named && sheet.page > Some(1) {
        // "Page 2" with another invoice's number has lost its first page.
        return is_renumbered && !sheet.follows(last);
    }
    if is_renumbered || sheet.text == first.text {
        return true;
    }
    let is_awaited = sheet.page != Some(1) && last.page < last.pages;
    if is_awaited || sheet.cites(first) {
        return false;
    }
    // A first page need not print its number, if the second does.
    let second = next.filter(|next| next.page == Some(2) && sheet.page <= Some(1));
    let is_named_first = sheet.is_named || second.is_some_and(|it| it.is_named);
    let was_numbered = last.is_named || record.iter().rev().nth(1).is_some_and(|it| last.follows(it));
    // The back of a form may count as "Page 1 of 1" again, and was printed with it.
    let is_back = sheet.stamp.is_some() && sheet.stamp == first.stamp;
    let restarts = (is_named_first || second.is_some() && was_numbered) && !is_back;
    if restarts || sheet.opens_like(first) {
        // A running header stands on every sheet, and says the same on each.
        return restarts || is_named_first || !last.opens_like(first) || sheet.is_filled_anew(first);
    }
    let is_due = is_named_first || last.pages.is_some() || second.is_some() && sheet.page.is_none();
    let is_of_file = sheet.file_code.is_some() && sheet.file_code == first.file_code;
    !is_of_file && sheet.signs_of_first_page(first) >= if is_due { 2 } else { 3 }
}

/// Where a record begins whose number is another: its first label comes again, or that of a document's
/// own number does between two totals.
fn renumbered(pairs: &Pairs, first: usize) -> Vec<usize> {
    let (lines, mut tops) = (&pairs.document.lines, Vec::new());
    // Each party has a tax number and a telephone of its own.
    let is_partys = |(it, _): (&Concept, Fit)| {
        it.shape.is_some_and(Shape::is_party_detail) || it.roles.contains(&Registration)
    };
    // "Ticket no. 501" needs no colon on a line of its own, while "Block #1" and "No. 32" open no record.
    let is_label = |it: &Caption| {
        let code = pairs.slice(pairs.after_leader(pairs.rest_of(it)));
        let is_numbered = pairs.is_alone(it.cell) && count_words(pairs.slice(it.span)) > 1 && code.len() > 2;
        let alike = pairs.runs().iter().filter(|other| pairs.slice(other.span) == pairs.slice(it.span));
        let recurs = || it.line >= first + NUMBER_LINES || alike.count() > 1;
        // A document may cite another's number, so its own kind of number needs a total as well.
        let is_own = pairs.fit_of_role(it, DocumentNumber).is_some();
        let is_run_on = || is_numbered && !is_own && is_all_code(&pairs.reader, code) && recurs();
        let is_apart = it.closes_cell && pairs.line_mates(it.cell).len() == 2;
        it.has_colon || (is_apart || it.opens_cell && is_run_on()) && Number::after(pairs, it).is_some()
    };
    let opening =
        pairs.runs().iter().find(|run| is_label(run)).filter(|run| !pairs.concepts_of(run).any(is_partys));
    let opening = opening.filter(|run| (first..first + NUMBER_LINES).contains(&run.line));
    let is_opening = |it: &Caption| opening.is_some_and(|own| pairs.slice(own.span) == pairs.slice(it.span));
    let own = |it: &Caption| pairs.fit_of_role(it, DocumentNumber);
    let captions = || pairs.captions().iter().filter(|it| it.line >= first);
    let totals = captions().filter(|it| pairs.fit_of_role(it, Total).is_some());
    let totals: Vec<usize> = totals.map(|it| it.line).collect();
    // "Job: WO-17" numbers a record, though no word of its label says so.
    let number = |it: &Caption| {
        let is_code = |it: &Number| has_letter(&it.value) && count_digits(&it.value) > 1;
        Number::after(pairs, it).or_else(|| Number::under_any(pairs, it).filter(is_code))
    };
    let opened = pairs.runs().iter().filter(|it| it.line >= first && it.opens_cell && is_opening(it));
    let opened = opened.filter(|it| own(it).is_none() && is_label(it)).map(|it| (it, number(it)));
    let owned = captions().filter(|it| own(it).is_some()).map(|it| (it, Number::after(pairs, it)));
    let mut numbers = Vec::from_iter(opened.chain(owned).filter_map(|(it, number)| Some((it, number?))));
    numbers.sort_by_key(|(label, _)| label.span);
    for [(old_label, old), (label, new)] in numbers.array_windows() {
        let (old_line, line) = (old_label.line, label.line);
        let is_alike =
            old.label == new.label || [old_label, label].map(|it| own(it)) == [Some(Fit::Specific); 2];
        let (before, after) = totals.split_at(totals.partition_point(|total| *total < line));
        let after_total = before.last().filter(|it| **it > old_line && !after.is_empty()).map(|it| it + 1);
        // The same label on the next line lists a second number, and starts nothing.
        let above = opening.filter(|_| is_opening(label)).map(|it| it.line - first);
        let top = above.and_then(|above| line.checked_sub(above));
        let earliest = after_total.or(top.filter(|top| *top > old_line + 1));
        // It begins with its page, or else after the widest gap.
        let gap =
            |at: usize| pairs.between(lines[at - 1].span.end, lines[at].span.start).matches('\n').count();
        let room = |at: &usize| (opens_sheet(pairs, first, *at), top == Some(*at), gap(*at), Reverse(*at));
        let earliest = earliest.filter(|_| is_alike && old.value != new.value);
        tops.extend(earliest.and_then(|earliest| (earliest..=line).max_by_key(room)));
    }
    tops
}
