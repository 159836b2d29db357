//! Rows that set a value beside those that it is compared with: last year's, the year to date, a reference range.

use fieldwright_values::is_month;

use super::is_inexact;
use crate::labels::Search;
use crate::labels::periods::{in_wanted_year, wanted_columns};
use crate::prelude::*;

/// A booking has at most so many lines.
const BOOKING_LINES: usize = 8;

pub(super) fn check(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    found.iter_mut().for_each(|it| it.note([(is_of_one_row(search, field, it), OF_ONE_ROW)]));
    by_date_of_balance(search, field, found);
    mark_carry_overs(search, field, found);
    found.iter_mut().for_each(|it| it.note([(is_in_compared_block(search, field, it), UNDER_OTHER_HEADER)]));
    found.extend(Vec::from_iter(found.iter().filter_map(|it| in_wanted_year(search, field, it))));
    let mut of_periods = Vec::new();
    let is_in_row =
        |it: &&mut Candidate| !it.evidence.is_empty() && !it.has_any(&[BELOW_LABEL, ROW_AND_COLUMN]);
    for candidate in found.iter_mut().filter(is_in_row) {
        // "Total: 40.00" on a line of its own is in no column, and spares the search for tables.
        let is_apart = |span: Span| candidate.has(AFTER_COLON) && search.is_alone(search.cell_of(span));
        let place =
            candidate.first_span().filter(|span| !is_apart(*span)).and_then(|span| search.place_of(span));
        // Outside a table, "(26)" may count something.
        let cell = candidate.first_span().filter(|_| field.kind != FieldType::Integer);
        let cell = cell.map(|it| search.span(search.cell_of(it)));
        let value = cell.map(|it| it.tail(search.slice(it).rsplit(": ").next().map_or(0, str::len)));
        let own = place.map(|(.., piece)| piece.span).or(value
            .filter(|it| !has_letter(search.slice(*it)) && candidate.spans().any(|own| own.overlaps(*it))));
        let own = own.filter(|it| field.is_numeric() && search.slice(*it).starts_with('('));
        if let Some((own, whole @ Reading::Value(_))) = own.map(|it| (it, search.read_whole(it, field))) {
            (candidate.reading, candidate.evidence[0]) = (whole, own.into());
        }
        let Some((table, row, piece)) = place else { continue };
        // A pay slip has rates and hours as a bill does, and the year to date beside them.
        let is_compared = |it: &Column| search.phrases(ComparedColumns).is_all_of(&search.name_of(it));
        let is_of_goods = table.lists_goods() && !table.columns.iter().any(is_compared);
        if piece.column == 0 || is_of_goods || table.rows[row].pieces.len() < 2 {
            continue;
        }
        if table.compares_periods() && field.is_numeric() {
            // "assets" under "Total net" is the rest of a label.
            let is_rest = opens_lower(search.slice(table.rows[row].pieces[0].span))
                && table.rows[..row].last().is_some_and(Row::is_heading);
            candidate.note([(is_rest && candidate.has(Fact::USUAL_LABEL), LABEL_IN_SENTENCE)]);
            of_periods.push((candidate, table, &table.columns[piece.column]));
        } else if !search.text(piece.cell - 1).ends_with(':') {
            // In the middle of a row, a figure with a label of its own goes with the period over that label.
            let is_label = |it: &&Piece| {
                let over = &table.columns[it.column];
                it.cell + 1 == piece.cell
                    && it.column > 0
                    && (search.heads_current(over) || is_compared(over))
                    && search.captions_in(it.cell).iter().any(|own| search.is_label_of(own, field))
            };
            by_header(
                search,
                field,
                candidate,
                table,
                table.rows[row].of(Content::Text).find(is_label).unwrap_or(piece),
            );
        }
    }
    // The first table that has the label says which period is meant. Later ones restate it or break it down.
    of_periods.sort_by_key(|(candidate, table, _)| (is_inexact(candidate), table.header.start));
    let first = of_periods.iter().find_map(|it| Some((it.1, *wanted_columns(search, field, it.1).first()?)));
    let mut wanted = FxHashMap::default();
    for (candidate, table, column) in of_periods {
        let wanted = wanted.entry(table.header.start).or_insert_with(|| wanted_columns(search, field, table));
        let year = |column: &Column| column.period.map(|it| it.year);
        let is_wanted = first.is_some_and(|(_, first)| year(first) == year(column))
            && wanted.iter().any(|known| std::ptr::eq(*known, column));
        if !is_wanted {
            candidate.facts.push(UNDER_OTHER_HEADER);
        } else if wanted.iter().all(|other| search.name_of(other) == search.name_of(column)) {
            // The period says which of the row's figures is meant, and figures need no cents.
            let answered = [ONE_OF_SEVERAL, LAST_OF_SEVERAL, BARE_NUMBER, IN_BRACKETS, UNDER_OWN_HEADER];
            candidate.facts.retain(|fact| !answered.contains(fact));
            let is_first = first.is_some_and(|(first, _)| std::ptr::eq(first, table));
            let is_exact = !is_inexact(candidate);
            candidate.note([
                (is_exact, IN_WANTED_PERIOD),
                (is_exact && is_first, IN_FIRST_TABLE),
                (!is_first, IN_LATER_TABLE),
            ]);
        }
    }
}

/// Whether a number stands under a heading such as "Year to date" that the field does not ask for.
fn is_in_compared_block(search: &Search, field: &Field, candidate: &Candidate) -> bool {
    let compared = search.phrases(ComparedColumns);
    let span = candidate.first_span().filter(|_| field.is_numeric());
    let label = span.map(|it| search.line_mates(search.cell_of(it)).start);
    // A blank line may follow a heading, and else ends its block.
    let top = |label: usize| search.all_over(label, IN_BLOCK).take(BLOCK_LINES).last().unwrap_or(label);
    let is_over = |over: usize, label: usize| {
        let distance = search.line_of(top(label)).saturating_sub(search.line_of(over));
        distance == 0 || distance == 1 && compared.is_all_of(search.text(over))
    };
    let heading = label.and_then(|it| search.heading_of(it).filter(|over| is_over(*over, it)));
    let is_compared = |it| compared.opens(search.text(it)) && !search.has_digit(it);
    let is_asked =
        || compared.is_in(&format!("{} {}", fold_name(&field.name), field.meaning.words.join(" ")));
    heading.is_some_and(is_compared) && !is_asked()
}

/// Of "Balance on 1 April" and "Balance on 30 April", the earlier is the opening balance.
fn by_date_of_balance(search: &Search, field: &Field, found: &mut [Candidate]) -> Option<()> {
    let date = |it: &Candidate| search.dates_on(search.line_at(it.first_span()?)).next()?.0.date();
    let day = |it: &Candidate| date(it).filter(|_| it.has(VAGUE_LABEL));
    let dated = found.iter_mut().filter(|it| search.plays(field, Carried) && day(it).is_some());
    let [one, other] = Vec::from_iter(dated).try_into().ok()?;
    let order = day(one)?.cmp(&day(other)?);
    let wants_first = Some(search.plays(field, BroughtForward)).filter(|_| order.is_ne())?;
    if order.is_lt() == wants_first { one } else { other }.facts.push(DATED_AT_ITS_END);
    Some(())
}

/// One page's last balance comes again on the next, and neither opens the statement nor closes it.
fn mark_carry_overs(search: &Search, field: &Field, found: &mut [Candidate]) {
    if !search.plays(field, Carried) || found.len() < 2 {
        return;
    }
    let balance = |line| Some((line, search.closing_amount(line)?.decimal()?));
    let balances = Vec::from_iter(search.balance_lines().into_iter().filter_map(balance));
    let inner = balances.get(1..balances.len().saturating_sub(1)).unwrap_or_default();
    let carried =
        inner.array_windows().filter(|[one, next]| one.1 == next.1).flat_map(|[one, next]| [one.0, next.0]);
    let carried = FxHashSet::from_iter(carried);
    let is_carried =
        |it: &Candidate| it.first_span().is_some_and(|span| carried.contains(&search.line_at(span)));
    if !found.iter().all(is_carried) {
        found.iter_mut().for_each(|it| it.note([(is_carried(it), CARRIED_OVER)]));
    }
}

/// A booking's text holds the payee's account and currency, and a shop may be called "New Balance".
fn is_of_one_row(search: &Search, field: &Field, candidate: &Candidate) -> bool {
    let is_balance = search.plays(field, Carried);
    let is_code = matches!(field.meaning.shape, Some(Shape::Iban | Shape::Currency))
        || !is_typed(field) && !field.is_list() && candidate.has(BELOW_LABEL)
        || field.is_code() && candidate.has(BELOW_LABEL);
    let span = candidate.first_span().filter(|_| is_balance || is_code);
    // Rows that have lost their columns are slow to find, and only an account is often in their text.
    let may_be_booking =
        |span| (0..=search.line_at(span)).rev().take(BOOKING_LINES).any(|it| search.opens_with_date(it));
    let among_all = |span| {
        (field.wants(Shape::Iban) && may_be_booking(span))
            .then(|| search.place_among(search.tables(), span))?
    };
    let place = |span| search.place_of(span).or_else(|| among_all(span));
    let Some((span, (table, row, piece))) = span.and_then(|it| Some((it, place(it)?))) else {
        return false;
    };
    let is_in = |row: &Row| row.pieces.iter().any(|it| search.slice(it.span).contains(search.slice(span)));
    let is_booking = table.rows[row].is_item() && table.items().all(|it| it.of(Content::Date).count() > 0);
    let is_in_text = table.columns[piece.column].content == Content::Text;
    is_booking && (is_balance || is_in_text) && !table.items().all(is_in)
}

fn by_header(search: &Search, field: &Field, candidate: &mut Candidate, table: &Table, piece: &Piece) {
    let column = &table.columns[piece.column];
    let (compared, header) = (search.phrases(ComparedColumns), &search.name_of(column));
    if header.contains(':') || compared.is_in(&fold_name(&field.name)) {
        return;
    }
    // Of "Year to date" over "Actual", either level may say that the figure is another.
    let levels = column.path.iter().rev().skip(usize::from(candidate.has(UNDER_OWN_HEADER)));
    let is_other = |level: &str| {
        (compared.opens(level) || search.phrases(PlannedColumns).is_all_of(level))
            && !search.shares_word(level, field)
    };
    let is_current = || {
        search.heads_current(column)
            || !field
                .description
                .iter()
                .flat_map(|it| it.split(' '))
                .any(|it| opens_upper(it) && is_month(it))
                && search.heads_own_month(table, piece.column)
    };
    if !candidate.has(UNDER_OWN_HEADER) && compared.opens(header)
        || levels.map(|it| search.slice(*it)).any(is_other)
    {
        candidate.facts.push(UNDER_OTHER_HEADER);
    } else if !is_inexact(candidate) && is_current() {
        let of_several =
            candidate.facts.iter_mut().filter(|fact| [ONE_OF_SEVERAL, LAST_OF_SEVERAL].contains(fact));
        of_several.for_each(|fact| *fact = UNDER_CURRENT_HEADER);
    }
}
