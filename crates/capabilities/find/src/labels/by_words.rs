//! Labels that share only words with a field, or that a heading or a column's header completes.

use super::Search;
use super::beside::Matched;
use super::periods;
use crate::matching::words::LONGEST_LABEL;
use crate::prelude::*;

/// A document gives its own number and date within this many lines of the top.
const HEAD_LINES: usize = 18;
const MOST_CAPTIONS: usize = 512;
pub(super) const MOST_RUNS: usize = 64;

/// A bare "Date" or "No." under a heading that names the field.
fn under_headings<'s>(search: &'s Search, field: &Field) -> impl Iterator<Item = &'s Caption> {
    let head = LabelTarget::from(field).head;
    let is_bare = move |it: &&Caption| {
        it.opens_cell && it.unknown == 0 && search.entries_of(it).all(|it| it.head == Some(head))
    };
    let is_title = |cell: usize| search.titles().next().is_some_and(|it| search.cell_of(it.span) == cell);
    let names_field = move |cell: usize| {
        let title = search.captions_in(cell).first().filter(|title| title.closes_cell);
        let matched = title.and_then(|title| search.judge(title, field));
        matched.is_some_and(|matched| is_title(cell) && matched.is_sure() && matched.after == 0)
            || search.completes(Cover::default(), search.cover(search.span(cell), field), field)
    };
    let is_number = field.meaning.concept.is_none() || search.plays(field, DocumentNumber);
    let takes_title = head == Head::Identifier && is_number && field.meaning.owner.is_none();
    let is_headed = move |label: &&Caption| {
        let line = label.line;
        let alone_over = search.line_mates(label.cell).start.checked_sub(1).filter(|it| search.is_alone(*it));
        let near = search.over(label.cell, LOOSE).into_iter().chain(alone_over);
        let near = near.filter(|cell| search.next_in_line(*cell).is_none());
        // A bare "No." near the top is the number of whatever the title names.
        let is_lone_code = !search.text_after(label).trim_start_matches(['.', ' ']).contains([' ', ',']);
        let is_whole = label.closes_cell || label.has_colon || is_lone_code;
        let may_number = search.labels_as(search.terms_of(label)[0].entry, DocumentNumber);
        let is_near_top = line < HEAD_LINES;
        let titles = search.titles().take_while(|it| is_near_top && it.span < label.span);
        let titles =
            titles.filter(|_| takes_title && is_whole && may_number).map(|it| search.cell_of(it.span));
        let is_own_date =
            head == Head::Date && is_near_top && label.has_colon && search.is_documents_own(field);
        (is_own_date || near.chain(titles.filter(|cell| !search.is_label(*cell))).any(names_field))
            && !search.heads_items(line)
    };
    let captions = if matches!(head, Head::Date | Head::Identifier) { search.captions() } else { &[] };
    captions.iter().take(MOST_CAPTIONS).filter(is_bare).filter(is_headed)
}

/// A signature's "T:", "M:" and "E:". The value's own shape says the rest.
pub(super) fn initials<'s>(search: &'s Search, field: &Field) -> Vec<Matched<'s>> {
    let concept =
        search.contract.concept(field).filter(|it| it.is_contact() && field.meaning.owner.is_none());
    let is_own = move |run: &&Caption| {
        let said = |it: &Concept| format!("{}={}", it.id, fold(search.slice(run.span)));
        run.span.len() == 1
            && run.has_colon
            && concept.is_some_and(|it| search.vocabulary.has(&[Initials], &said(it)))
    };
    let own = concept.into_iter().flat_map(|_| search.runs()).filter(is_own);
    own.map(|run| (run, LabelMatch::by_words(run, (Fit::Described, 0)))).collect()
}

/// Whether some words lack only the "price" of a name, and the currency of the first value says that: "Bottle  £24.99".
fn is_priced(search: &Search, field: &Field, cover: Cover, values: impl Fn() -> Vec<Mention>) -> bool {
    let name = search.name_words(field);
    let has_rest = cover.spelt != 0 && cover.spelt ^ name.all == name.noun && cover.unexplained == 0;
    let has_currency =
        |it: &Mention| !it.after_words && search.reader.read_currency(search.mark_of(it)).is_some();
    field.is_numeric()
        && has_rest
        && !cover.is_about_other
        && name.words.last().is_some_and(|it| search.vocabulary.has(&[PriceNouns], it))
        && values().first().is_some_and(has_currency)
}

/// The cells whose row label and column header name the field together.
pub(crate) fn crossings(search: &Search, field: &Field) -> Vec<Candidate> {
    let (name, mut found) = (search.name_words(field), Vec::new());
    let is_row_label = |run: &&Caption| {
        run.opens_cell
            && run.closes_cell
            && (!run.has_colon || search.line_mates(run.cell).filter(|it| search.is_label(*it)).count() == 1)
    };
    for run in search.runs_for(field.id).take(MOST_RUNS).filter(is_row_label) {
        let row = search.cover(run.span, field);
        let is_named = |cell: &usize| {
            let span = search.span(*cell);
            let year = || search.column_of(span).filter(|it| it.period.is_some())?.path.last().copied();
            let Some(header) = search.header_over(span).or_else(year) else { return false };
            let header = search.cover(header, field);
            let (both, adds) =
                (row.with(header), if name.has_unit { header.has_unit } else { header.described > 0 });
            let is_nearly_whole =
                both.unexplained == 0 && both.named.count_ones() + 1 >= name.all.count_ones();
            header.named != name.all && search.completes(row, header, field)
                || header.named & !row.named != 0
                    && is_priced(search, field, both, || search.values_of(*cell, field))
                || adds && is_nearly_whole && !both.is_about_other
        };
        let cells = if row.named == 0 { Vec::new() } else { search.right_of(run.cell) };
        let is_wanted =
            |it: &usize| is_named(it) || periods::completes_row(search, field, row, search.span(*it));
        let mut cells =
            Vec::from_iter(cells.into_iter().filter(|it| numbering(search.text(*it)) == 0).filter(is_wanted));
        // "In-state" says less else than "Out-of-state".
        keep_best(&mut cells, |it| {
            search.header_over(search.span(*it)).map(|it| Reverse(search.cover(it, field).unexplained))
        });
        for cell in cells {
            let facts = vec![ROW_AND_COLUMN];
            found.extend(match is_typed(field) {
                true => search.values_of(cell, field).into_iter().next().map(|it| it.candidate(field, facts)),
                false => Some(search.propose(field, search.span(cell), facts)),
            });
        }
    }
    found
}

/// The values under a line of labels that has lost its columns.
pub(super) fn in_order(search: &Search, field: &Field) -> impl Iterator<Item = Candidate> {
    let captions = search.captions_for(field.id).take(MOST_RUNS).filter(|_| is_typed(field));
    captions.flat_map(|it| search.terms_of(it)).filter_map(|term| {
        let value = search.value_in_order(term.span)?;
        let matched = LabelMatch { before: 0, after: 0, ..search.label_in(term.span, field.into())? };
        let mention = search.values_in(search.cell_of(value), value, field).pop()?;
        Some(mention.candidate(field, matched.facts_with([BELOW_LABEL])))
    })
}

/// The runs that are labels of a field by their words.
pub(crate) fn labels<'s>(search: &'s Search, field: &Field) -> Vec<Matched<'s>> {
    let by_words = search.runs_for(field.id).take(MOST_RUNS).filter_map(|run| {
        let mut cover = search.cover(run.span, field);
        // The unit of "Net 55,280 lb" says what its label leaves out.
        let beside = || search.values_after(run, run.value_from, field);
        let values = || match run.closes_cell && search.is_alone(run.cell) {
            true => search.stacked_with(run).map_or(Vec::new(), |it| search.values_of(it.0, field)),
            false => beside(),
        };
        cover.has_unit |= search.name_words(field).has_unit
            && beside().first().is_some_and(|it| search.has_unit_of(it, field))
            || is_priced(search, field, cover, values);
        let is_part = cover.named | cover.typed != 0 && cover.unexplained == 0;
        // "Packets: Sent = 6, Received = 4".
        let lead = last_bytes(search.lead_of(run.span), LONGEST_LABEL);
        let lead = (is_part && lead.ends_with(' ') && lead.trim_end().ends_with([',', ':'])).then(|| {
            search.cover(Span { start: run.span.start - lead.len() as u32, end: run.span.start }, field)
        });
        let is_led = cover.named != 0
            && lead.is_some_and(|lead| search.completes(cover, Cover { unexplained: 0, ..lead }, field));
        let is_whole = is_led
            || is_typed(field) && cover.unexplained == 0 && cover.named == search.name_words(field).all;
        let is_in_phrase = !run.has_colon && !run.closes_cell;
        if is_in_phrase && !is_whole && !(cover.has_unit && run.opens_cell)
            || search.judge(run, field).is_some_and(|it| it.is_sure() && it.is_exact())
        {
            return None;
        }
        let over =
            || search.over(run.cell, TIGHT).filter(|it| !search.is_label(*it) && !search.has_digit(*it));
        let completes = |over: usize| search.completes(cover, search.cover(search.span(over), field), field);
        let is_wrapped = cover.named != 0 && cover.unexplained == 0 && over().is_some_and(completes);
        // "Basic" under "Earnings per share:".
        let heads = |heading: usize| {
            let over = search.cover(search.span(heading), field);
            let is_spelt = cover.with(over).spelt.count_ones() > 2;
            let unexplained = if is_spelt { 0 } else { over.unexplained };
            search.completes(cover, Cover { unexplained, is_about_other: false, ..over }, field)
        };
        let is_whole = is_led || is_wrapped || is_part && search.heading_of(run.cell).is_some_and(heads);
        let fit = if is_whole { (Fit::Described, 0) } else { search.loose_fit(cover, run.span, field)? };
        (!search.is_anothers(run, field, fit)).then_some((run, fit))
    });
    let mut all: Vec<_> = by_words.collect();
    // Of the labels that are only a part of what the field is, those count that say most of it.
    let breadth = |(run, fit): &(&Caption, (Fit, u8))| match (*fit, search.cover(run.span, field)) {
        ((Fit::Described, 0), _) if !search.heads_items(run.line) => u32::MAX,
        (_, cover) => cover.named.count_ones() + u32::from(cover.described),
    };
    let widest = all.iter().map(breadth).max();
    all.retain(|label| label.1.0 != Fit::Partial || Some(breadth(label)) == widest);
    // Beside "Modified", "Changed" is another label, though it could stand for it.
    let spelt = |(run, _): &(&Caption, _)| search.cover(run.span, field).spelt;
    let mut exact = all.iter().filter(|(run, fit)| *fit == (Fit::Described, 0) && run.has_colon);
    if exact.any(|label| spelt(label) == search.name_words(field).all) {
        all.retain(|label| spelt(label) != 0);
    }
    // Under a heading, a document has many dates and few numbers.
    let fit = if field.is_date() { Fit::Partial } else { Fit::Fallback };
    all.extend(under_headings(search, field).map(|run| (run, (fit, 0))));
    all.into_iter().map(|(run, fit)| (run, LabelMatch::by_words(run, fit))).collect()
}
