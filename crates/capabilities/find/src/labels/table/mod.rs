//! Proposes the rows of tables as a list of objects, and a row's figures as single values.

mod columns;
mod cuts;
mod members;
mod sums;

use fieldwright_analysis::records::starts;

use super::Search;
use crate::prelude::*;
use columns::TableMatch;
use members::Signs;

pub(super) use members::sign_balances;

/// So many rows with a field's label are read in tables of periods.
const MOST_ROWS: usize = 128;
/// A table is compared with so many lists before it. A file of many records has a list for each.
const MOST_GROUPS: usize = 64;

pub(crate) fn find(search: &Search, list: &Field, item: &Field) -> Vec<Candidate> {
    let records = starts(search);
    let records = records.0.get(1..).unwrap_or_default();
    let stacks = search.of_stacks();
    let mut fitting = fitting(search, list);
    fitting.extend(cuts::best_cuts(stacks.iter().filter_map(|table| TableMatch::of(search, list, table))));
    let mut groups = groups_for(search, list, fitting, records);
    let blocks = if groups.is_empty() { search.of_blocks() } else { Vec::new() };
    groups.extend(blocks.iter().filter_map(|table| Some(vec![TableMatch::of(search, list, table)?])));
    let mut found: Vec<Candidate> = groups.iter().map(|group| candidate(search, list, item, group)).collect();
    if groups.is_empty() {
        return Vec::from_iter(super::lists::in_one_column(search, list, item));
    }
    let lines = |group: &[TableMatch]| {
        group.iter().flat_map(|one| one.table.items()).map(|row| row.lines.start).collect::<Vec<_>>()
    };
    // Of tables side by side, "Earnings" and "Deductions", only one is the list's.
    let titled = groups.iter().find(|group| group[0].is_titled).map(|group| &group[0].table.header);
    for (group, list) in groups.iter().zip(&mut found) {
        list.note([(!group[0].is_titled && titled == Some(&group[0].table.header), FITS_ANOTHER_LIST)]);
    }
    // Cheques have other columns than deposits, and are bookings too.
    let has_other_list = groups.iter().any(|group| for_other_lists(&group[0], list).next().is_some());
    for is_repeated in [false, true] {
        let is_dated = |group: &[TableMatch]| {
            let Table { origin, title, .. } = group[0].table;
            (*origin == Origin::Repeated) == is_repeated
                && (!is_repeated || title.is_some())
                && group[0].has([RowDate, RowAmount])
        };
        if groups.iter().filter(|group| is_dated(group)).count() > 1 {
            let dated = groups
                .iter()
                .zip(&mut found)
                .filter(|(group, _)| is_dated(group) && !(group[0].is_titled && has_other_list));
            dated.for_each(|(_, list)| list.facts.push(LIKE_ROWS_LEFT_OUT));
        }
    }
    let repeated = groups.iter().filter(|group| group[0].table.origin == Origin::Repeated);
    for longer in repeated.take(MOST_GROUPS).map(|group| lines(group)) {
        for (group, candidate) in groups.iter().zip(&mut found) {
            let own = lines(group);
            let is_part =
                own.len() < longer.len() && own.iter().all(|line| longer.binary_search(line).is_ok());
            candidate.facts.extend(is_part.then_some(LIKE_ROWS_LEFT_OUT));
        }
    }
    // Lines that add up to their total yield to a table that is sure, and supersede one that is not.
    if found.iter().any(|it| it.has(LINES_OVER_THEIR_SUM)) {
        let is_sure = |it: &Candidate| {
            !it.has_any(&[
                FEW_MEMBERS_HAVE_A_COLUMN,
                ROWS_DO_NOT_READ,
                CELLS_OUT_OF_COLUMN,
                LINES_OVER_THEIR_SUM,
            ])
        };
        let has_sure = found.iter().any(is_sure);
        found.retain(|it| it.has(LINES_OVER_THEIR_SUM) != has_sure);
    }
    found
}

fn fitting<'a>(matcher: &'a Matcher, list: &Field) -> Vec<TableMatch<'a>> {
    matcher.tables().filter_map(|table| TableMatch::of(matcher, list, table)).collect()
}

/// Tables with the same headers for a list's members feed it together, unless they are of different records,
/// which start at `records`.
fn groups_for<'a>(
    matcher: &'a Matcher,
    list: &Field,
    mut fitting: Vec<TableMatch<'a>>,
    records: &[u32],
) -> Vec<Vec<TableMatch<'a>>> {
    let key = |TableMatch { table, columns, .. }: &TableMatch| {
        let name = |at: usize| matcher.name_of(&table.columns[at]).to_lowercase();
        let start = matcher.line(table.body.start.min(matcher.line_count() - 1)).start;
        let record = records.partition_point(|record| *record <= start);
        (table.origin == Origin::Repeated, Vec::from_iter(columns.iter().map(|at| at.map(name))), record)
    };
    let texts = |found: &TableMatch<'a>| {
        found.table.items().flat_map(|row| &row.pieces).map(|piece| matcher.slice(piece.span))
    };
    // "Daily balance" heads no items.
    let is_balance = |entry| [RowBalance, Carried].into_iter().any(|it| matcher.labels_as(entry, it));
    let says_balance = |cell| matcher.terms_in(cell).any(|term| is_balance(term.entry));
    let has_text = |table: &Table| table.items().any(|row| row.of(Content::Text).next().is_some());
    fitting.retain(|it| it.is_titled || has_text(it.table) || !it.table.title.is_some_and(says_balance));
    // A table under the name of another list is that list's, and so are those that go on from it.
    let mut is_others = false;
    fitting.retain(|found| {
        let is_claimed = for_other_lists(found, list).any(|theirs| theirs.is_titled);
        is_others = !found.is_titled && (is_claimed || is_others && goes_on(found));
        !is_others
    });
    let mut groups: Vec<(_, Vec<TableMatch>)> = Vec::new();
    for found in fitting {
        let own = key(&found);
        let is_joined = !found.table.header.is_empty();
        let is_alike =
            |first: &TableMatch| first.is_titled == found.is_titled || !found.is_titled && goes_on(&found);
        // Under one header, the arithmetic of each page may prefer another column, and its spacing part other words.
        let header = |it: &TableMatch| {
            String::from_iter(it.table.columns.iter().map(|it| matcher.name_of(it))).replace(' ', "")
        };
        let is_same = |known: &(_, _, _), first: &TableMatch| {
            *known == own || (known.0, known.2) == (own.0, own.2) && header(first) == header(&found)
        };
        let older = groups.len().saturating_sub(MOST_GROUPS);
        match groups[older..]
            .iter_mut()
            .find(|(known, it)| is_joined && is_same(known, &it[0]) && is_alike(&it[0]))
        {
            // A copy of the document may follow it.
            Some((_, group)) if texts(&group[0]).eq(texts(&found)) && goes_on(&found) => {}
            Some((_, group)) => group.push(found),
            None => groups.push((own, vec![found])),
        }
    }
    groups.into_iter().map(|(_, group)| group).collect()
}

/// Whether a table is the first of a later page.
fn goes_on(TableMatch { matcher, table, .. }: &TableMatch) -> bool {
    let mut over = matcher.lines_before(table.header.start).flat_map(|line| matcher.tables_at(line));
    matcher.document.lines[table.header.start].page > 0
        && over.all(|it| it.columns.len() != table.columns.len())
        || matcher.lines_before(table.header.start).take(2).any(|line| matcher.is_page_foot(line))
}

/// How a table fits the contract's other lists.
fn for_other_lists<'a>(found: &TableMatch<'a>, list: &Field) -> impl Iterator<Item = TableMatch<'a>> {
    let others = found.matcher.contract.planned().filter(|it| it.is_list() && it.id != list.id);
    others.filter_map(|other| TableMatch::of(found.matcher, other, found.table))
}

fn candidate(search: &Search, list: &Field, item: &Field, group: &[TableMatch]) -> Candidate {
    let first = &group[0];
    let (rows, adds_up) = sums::counted_rows(search, group);
    let amounts_of = |items: &[Vec<Candidate>]| {
        let amount = first.member_playing(RowAmount).map(|at| first.members[at].id);
        Vec::from_iter(
            items.iter().flatten().filter(|part| Some(part.field) == amount).filter_map(Candidate::decimal),
        )
    };
    let mut items = Vec::new();
    for rows in rows.chunk_by(|one, other| std::ptr::eq(one.0, other.0)) {
        let signs = Signs::of(rows[0].0, group);
        items.extend(rows.iter().map(|(found, row)| members::item(found, signs, row)));
    }
    let are_balanced =
        |items: &[Vec<Candidate>]| first.has([RowDate]) && sums::joins_balances(search, &amounts_of(items));
    // Payments that are not booked yet, or a table of interest, may follow the closing balance.
    let closes = |line: &usize| {
        let mut terms = search.cells_of(*line).flat_map(|cell| search.terms_in(cell));
        terms.any(|it| {
            search.fit_as(it.entry, Carried) == Some(Fit::Specific)
                && !search.labels_as(it.entry, BroughtForward)
        })
    };
    let closing = first.has([RowDate]).then(|| search.balance_lines().pop()).flatten().filter(closes);
    let booked = rows.partition_point(|(_, row)| closing.is_none_or(|line| row.lines.start < line));
    if booked < items.len() && are_balanced(&items[..booked]) && !are_balanced(&items) {
        items.truncate(booked);
    }
    items.retain(|parts| !parts.is_empty());
    // An amount without its sign would spoil every sum of the list.
    let is_unsigned =
        |part: &Candidate| matches!(&part.reading, Reading::Invalid(why) if why == members::NO_DIRECTION);
    if let Some(unsigned) = items.iter().flatten().find(|part| is_unsigned(part)) {
        let mut whole = unsigned.clone();
        (whole.field, whole.facts) = (list.id, vec![TABLE_HEADER]);
        return whole;
    }
    // The rows of a statement lead from one of its balances to another.
    let is_balanced = are_balanced(&items);
    let unreadable =
        items.iter().filter(|parts| parts.iter().any(|part| part.reading.value().is_none())).count();
    let counts = items.iter().map(|parts| parts.iter().filter(|it| it.reading.is_value()).count());
    let is_ragged = counts.clone().any(|it| it <= 1) && counts.clone().any(|it| it > 2);
    let is_misread = |found: &TableMatch| {
        let is_crowded = || search.is_out_of_columns(found.table, found.columns.iter().flatten().copied());
        found.is_miscut
            || found.table.origin == Origin::Aligned
                && (!adds_up && (is_ragged || is_crowded()) || search.hides_blanks(found.table))
    };
    let placed = first.columns.iter().flatten().count();
    // Many bills state no quantities: a name and an amount make an item.
    let has_few = 2 * placed <= first.members.len() && !first.has([RowAmount, RowText]);
    let is_shared = |TableMatch { columns, .. }: TableMatch| {
        !columns.contains(&None) && first.columns.iter().all(|at| at.is_none() || columns.contains(at))
    };
    let items =
        Vec::from_iter(items.into_iter().map(|parts| Candidate::of_parts(item.id, parts, Vec::new())));
    if first.table.origin == Origin::Summed {
        return Candidate::of_parts(list.id, items, vec![LINES_OVER_THEIR_SUM]);
    }
    let is_headless = first.table.origin == Origin::Repeated && first.named == 0;
    let facts = [
        (true, if is_headless { ROWS_OF_ONE_SHAPE } else { TABLE_HEADER }),
        (placed == first.members.len(), EVERY_MEMBER_HAS_A_COLUMN),
        (has_few, FEW_MEMBERS_HAVE_A_COLUMN),
        (first.is_titled, TITLE_NAMES_LIST),
        (!first.is_titled && for_other_lists(first, list).any(is_shared), FITS_ANOTHER_LIST),
        (first.rows_multiply, ROWS_MULTIPLY),
        (!is_balanced && group.iter().any(|found| found.table.has_doubtful_line), LIKE_ROWS_LEFT_OUT),
        ((adds_up || is_balanced) && !has_few, ADDS_UP),
        (!is_balanced && group.iter().any(is_misread), CELLS_OUT_OF_COLUMN),
        (2 * unreadable > items.len(), ROWS_DO_NOT_READ),
    ];
    Candidate::of_parts(list.id, items, Fact::holding(facts))
}

/// Whether a sheet's tables give a list more than its keys did: other tables' rows, a member, a sign, a year or
/// the cell that a ditto mark stands for.
pub(crate) fn says_more(matcher: &Matcher, list: &Field, by_keys: &Candidate) -> bool {
    let read = |parts: &[Candidate]| {
        let members = parts.chunk_by(|one, next| one.field == next.field);
        members.filter(|rivals| matches!(rivals, [only] if only.reading.is_value())).count()
    };
    let keyed: usize = by_keys.parts().iter().map(|item| read(item.parts())).sum();
    let has_ditto = |row: &Row| row.pieces.iter().any(|piece| matcher.line_of(piece.cell) < row.lines.start);
    groups_for(matcher, list, fitting(matcher, list), &[]).iter().any(|group| {
        let (mut count, mut adds, mut is_lost) = (0, false, false);
        for found in group.iter().filter(|it| matches!(it.table.origin, Origin::Declared | Origin::Aligned)) {
            let signs = Signs::of(found, group);
            count += found.table.items().map(|row| read(&members::item(found, signs, row))).sum::<usize>();
            adds |= signs != Signs::Own || found.table.items().any(has_ditto);
            is_lost |= matches!(signs, Signs::Lost | Signs::Column(..));
        }
        is_lost || count + usize::from(adds) > keyed
    })
}

/// The figures of the row that a field's label names, in a table of periods. A heading such as "Current assets"
/// names the bare sum that closes its block, or the block's only row.
pub(super) fn add_by_period(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    let fills_cell = |it: &&Caption| {
        field.is_numeric() && it.opens_cell && (it.closes_cell || !it.has_colon && search.is_alone(it.cell))
    };
    for caption in search.captions_for(field.id).filter(fills_cell).take(MOST_ROWS) {
        let matched = search.judge(caption, field).filter(|matched| matched.is_exact() && matched.is_sure());
        let place = matched.and_then(|_| search.place_of(caption.span)).filter(|it| it.0.compares_periods());
        let Some((matched, (table, at, _))) = matched.zip(place) else { continue };
        let is_heading = table.rows[at].is_heading();
        if !caption.closes_cell {
            if table.origin != Origin::Repeated || is_heading {
                continue;
            }
            // The first number after the label may be a note's.
            found
                .retain(|other| other.first_span().is_none_or(|other| search.line_at(other) != caption.line));
        }
        let block = match is_heading {
            true => table.rows[at + 1..].split(Row::is_heading).next().unwrap_or_default(),
            false => &table.rows[at..=at],
        };
        let bare = block.iter().position(|row| row.of(Content::Text).next().is_none());
        // "Cash at bank and in" over "hand" is an item of the block, and heads no other.
        let next = table.rows.get(at + block.len() + 2).filter(|_| is_heading);
        let goes_on = next.is_some_and(|row| opens_lower(search.slice(row.pieces[0].span)));
        let Some(end) = bare.or((block.len() == 1 && !goes_on).then_some(0)) else { continue };
        for &Piece { column, span, .. } in block[end].of(Content::Number) {
            let period = table.columns[column].period;
            let alike = || (0..table.columns.len()).filter(|at| table.columns[*at].period == period);
            let numbers = |row| alike().filter_map(move |at| search.number_in(row, at));
            let sum = sum_of(block[..end].iter().flat_map(numbers));
            if period.is_some() && (end == 0 || search.number_in(&block[end], column) == Some(sum)) {
                found.retain(|other| other.first_span().is_none_or(|other| !other.overlaps(span)));
                let facts = Fact::holding([(true, matched.fit_fact()), (is_heading, COLUMN_TOTAL)]);
                found.push(Candidate::new(field.id, search.read_whole(span, field), span, facts));
            }
        }
    }
}
