//! Proposes the rows of tables as a list of objects, and a row's figures as single values.

mod columns;
mod members;

use fieldwright_analysis::tables::{Content, Origin, Row, RowRole};
use fieldwright_core::vocabulary::{ConceptRole, Fit};
use fieldwright_core::{Candidate, Fact, Field, FieldType, Reading};
use rust_decimal::Decimal;

use super::Search;
use crate::facts::*;
use crate::matching::Matcher;
use crate::matching::phrases::LabelTarget;
use columns::TableMatch;
use members::Signs;

pub(crate) use columns::multiplies;
pub(super) use members::sign_balances;

pub(crate) fn find(search: &Search, list: &Field, item: &Field) -> Vec<Candidate> {
    let groups = groups_for(
        search,
        list,
        fieldwright_analysis::records::starts(search).0.get(1..).unwrap_or_default(),
    );
    let mut found: Vec<Candidate> = groups.iter().map(|group| candidate(search, list, item, group)).collect();
    let lines = |group: &[TableMatch]| {
        group.iter().flat_map(|one| one.table.items()).map(|row| row.lines.start).collect::<Vec<_>>()
    };
    for longer in
        groups.iter().filter(|group| group[0].table.origin == Origin::Repeated).map(|group| lines(group))
    {
        for (group, candidate) in groups.iter().zip(&mut found) {
            let own = lines(group);
            let is_part =
                own.len() < longer.len() && own.iter().all(|line| longer.binary_search(line).is_ok());
            candidate.facts.extend(is_part.then_some(LIKE_ROWS_LEFT_OUT));
        }
    }
    found
}

/// The tables that fit a list. Those with the same headers for its members feed it together, unless they are of
/// different records, which start at `records`.
fn groups_for<'a>(matcher: &'a Matcher, list: &Field, records: &[u32]) -> Vec<Vec<TableMatch<'a>>> {
    let key = |found: &TableMatch| {
        let names = found
            .columns
            .iter()
            .map(|column| column.map(|at| matcher.name_of(&found.table.columns[at]).to_lowercase()));
        let start =
            matcher.document.lines[found.table.body.start.min(matcher.document.lines.len() - 1)].span.start;
        (
            found.table.origin == Origin::Repeated,
            names.collect::<Vec<_>>(),
            records.partition_point(|record| *record <= start),
        )
    };
    let texts = |found: &TableMatch<'a>| {
        found.table.items().flat_map(|row| &row.pieces).map(|piece| matcher.document.slice(piece.span))
    };
    let mut fitting: Vec<TableMatch> =
        matcher.tables().filter_map(|table| TableMatch::of(matcher, list, table)).collect();
    // A table under the name of another list is that list's, and so are those that go on from it.
    let mut is_others = false;
    fitting.retain(|found| {
        let is_claimed = other_lists(matcher, list)
            .any(|other| TableMatch::of(matcher, other, found.table).is_some_and(|theirs| theirs.is_titled));
        is_others = !found.is_titled && (is_claimed || is_others && goes_on(matcher, found));
        !is_others
    });
    let mut groups: Vec<(_, Vec<TableMatch>)> = Vec::new();
    for found in fitting {
        let own = key(&found);
        let is_joined = !found.table.header.is_empty();
        match groups.iter_mut().find(|(known, group)| {
            is_joined
                && *known == own
                && (group[0].is_titled == found.is_titled || !found.is_titled && goes_on(matcher, &found))
        }) {
            // A copy of the document may follow it.
            Some((_, group)) if texts(&group[0]).eq(texts(&found)) && goes_on(matcher, &found) => {}
            Some((_, group)) => group.push(found),
            None => groups.push((own, vec![found])),
        }
    }
    groups.into_iter().map(|(_, group)| group).collect()
}

/// Whether a table is the first of a later page.
fn goes_on(matcher: &Matcher, found: &TableMatch) -> bool {
    let page = |line: usize| matcher.document.lines[line].page;
    let over = matcher.on_page(found.table.header.start, (0..found.table.header.start).rev());
    let is_other =
        |line: usize| matcher.tables_at(line).any(|table| table.columns.len() == found.table.columns.len());
    page(found.table.header.start) > 0 && !over.into_iter().any(is_other)
}

fn other_lists<'a>(matcher: &'a Matcher, list: &Field) -> impl Iterator<Item = &'a Field> {
    let own = list.id;
    matcher.contract.planned().filter(move |other| other.kind == FieldType::List && other.id != own)
}

fn candidate(search: &Search, list: &Field, item: &Field, group: &[TableMatch]) -> Candidate {
    let first = &group[0];
    let number =
        |(found, row): &(&TableMatch, &Row), role| search.number_in(row, found.column_playing(search, role)?);
    let mut rows: Vec<(&TableMatch, &Row)> =
        group.iter().flat_map(|found| found.table.items().map(move |row| (found, row))).collect();
    let is_printed_total = |rows: &mut dyn Iterator<Item = &(&TableMatch, &Row)>| {
        let sum = rows
            .filter_map(|row| number(row, ConceptRole::RowAmount))
            .fold(Decimal::ZERO, Decimal::saturating_add);
        let mut totals = [ConceptRole::WithoutTax, ConceptRole::Total]
            .into_iter()
            .flat_map(|role| search.figures_of(search.vocabulary.playing(role)));
        !sum.is_zero() && totals.any(|figure| figure.value.abs() == sum.abs())
    };
    let mut adds_up = is_printed_total(&mut rows.iter());
    // A row with no price of its own that breaks the sum is a part of the row above.
    let has_price = |row: &(&TableMatch, &Row)| number(row, ConceptRole::RowPrice).is_some();
    if !adds_up && is_printed_total(&mut rows.iter().filter(|row| has_price(row))) {
        rows.retain(has_price);
        adds_up = true;
    }
    let mut items = Vec::new();
    for rows in rows.chunk_by(|one, other| std::ptr::eq(one.0, other.0)) {
        let signs = Signs::of(search, rows[0].0, group.len() > 1);
        items.extend(
            rows.iter()
                .map(|(found, row)| members::item(search, found, signs, row))
                .filter(|parts| !parts.is_empty()),
        );
    }
    // An amount without its sign would spoil every sum of the list.
    let is_unsigned =
        |part: &Candidate| matches!(&part.reading, Reading::Invalid(why) if why == members::NO_DIRECTION);
    if let Some(unsigned) = items.iter().flatten().find(|part| is_unsigned(part)) {
        let mut whole = unsigned.clone();
        (whole.field, whole.facts) = (list.id, vec![TABLE_HEADER]);
        return whole;
    }
    let unreadable =
        items.iter().filter(|parts| parts.iter().any(|part| part.reading.value().is_none())).count();
    let placed = first.columns.iter().flatten().count();
    let has_column = |role| first.column_playing(search, role).is_some();
    // Many bills state no quantities: a name and an amount make an item.
    let has_few = 2 * placed <= first.members.len()
        && !(has_column(ConceptRole::RowAmount) && has_column(ConceptRole::RowText));
    let is_shared = |other: &Field| {
        TableMatch::of(search, other, first.table).is_some_and(|theirs| {
            theirs.columns.iter().all(Option::is_some)
                && first.columns.iter().flatten().all(|column| theirs.columns.contains(&Some(*column)))
        })
    };
    let is_headless = first.table.origin == Origin::Repeated && first.named == 0;
    let facts = [
        (true, if is_headless { ROWS_OF_ONE_SHAPE } else { TABLE_HEADER }),
        (placed == first.members.len(), EVERY_MEMBER_HAS_A_COLUMN),
        (has_few, FEW_MEMBERS_HAVE_A_COLUMN),
        (first.is_titled, TITLE_NAMES_LIST),
        (!first.is_titled && other_lists(search, list).any(is_shared), FITS_ANOTHER_LIST),
        (first.rows_multiply, ROWS_MULTIPLY),
        (adds_up && !has_few, ADDS_UP),
        (2 * unreadable > items.len(), ROWS_DO_NOT_READ),
    ];
    let items = items.into_iter().map(|parts| Candidate::of_parts(item.id, parts, Vec::new()));
    Candidate::of_parts(list.id, items.collect(), Fact::holding(facts).collect())
}

/// Whether a sheet's tables give a list more than its keys did: other tables' rows, a member, a sign, a year or
/// the cell that a ditto mark stands for.
pub(crate) fn says_more(matcher: &Matcher, list: &Field, by_keys: &Candidate) -> bool {
    fn parts(whole: &Candidate) -> &[Candidate] {
        if let Reading::Parts(parts) = &whole.reading { parts } else { &[] }
    }
    let read = |parts: &[Candidate]| parts.iter().filter(|part| part.reading.value().is_some()).count();
    let keyed: usize = parts(by_keys).iter().map(|item| read(parts(item))).sum();
    groups_for(matcher, list, &[]).iter().filter(|group| group[0].table.origin == Origin::Declared).any(
        |group| {
            let (mut count, mut is_signed, mut has_ditto) = (0, false, false);
            for found in group {
                let signs = Signs::of(matcher, found, group.len() > 1);
                count += found
                    .table
                    .items()
                    .map(|row| read(&members::item(matcher, found, signs, row)))
                    .sum::<usize>();
                is_signed |= signs != Signs::Own;
                has_ditto |= found
                    .table
                    .items()
                    .any(|row| row.pieces.iter().any(|piece| matcher.line_of(piece.cell) < row.lines.start));
            }
            count > keyed || count == keyed && (is_signed || has_ditto)
        },
    )
}

/// The figures of the row that a field's label names, in a table of periods. A heading such as "Current assets"
/// names the bare sum that closes its block, or the block's only row.
pub(super) fn add_by_period(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    for caption in search
        .captions_for(field.id)
        .filter(|caption| field.kind.is_numeric() && caption.opens_cell && search.closes_cell(caption))
    {
        let Some(matched) = search
            .judge(caption, LabelTarget::field(field))
            .filter(|matched| matched.is_exact() && matched.fit < Fit::Vague)
        else {
            continue;
        };
        let Some((table, at, _)) =
            search.place_of(caption.span).filter(|(table, ..)| table.compares_periods())
        else {
            continue;
        };
        let is_heading = table.rows[at].role == RowRole::Heading;
        let block = match is_heading {
            true => table.rows[at + 1..].split(|row| row.role == RowRole::Heading).next().unwrap_or_default(),
            false => &table.rows[at..=at],
        };
        let bare = block.iter().position(|row| row.pieces.iter().all(|piece| piece.content != Content::Text));
        let Some(end) = bare.or((block.len() == 1).then_some(0)) else { continue };
        for piece in block[end].pieces.iter().filter(|piece| piece.content == Content::Number) {
            let period = table.columns[piece.column].period;
            let alike = || (0..table.columns.len()).filter(|column| table.columns[*column].period == period);
            let parts = block[..end]
                .iter()
                .flat_map(|row| alike().filter_map(|column| search.number_in(row, column)));
            let is_sum = end == 0
                || search.number_in(&block[end], piece.column)
                    == Some(parts.fold(Decimal::ZERO, Decimal::saturating_add));
            if period.is_some() && is_sum {
                found.retain(|other| other.first_span().is_none_or(|span| !span.overlaps(piece.span)));
                let facts = [matched.fit_fact()].into_iter().chain(is_heading.then_some(COLUMN_TOTAL));
                found.push(Candidate::new(
                    field.id,
                    search.read_whole(piece.span, field),
                    piece.span,
                    facts.collect(),
                ));
            }
        }
    }
}
