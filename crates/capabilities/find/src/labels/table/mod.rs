//! Reads a table into a list of objects, by the names in its header.

mod header;

mod line;
mod rows;

use fieldwright_analysis::mentions::is_typed;
use fieldwright_core::vocabulary::ConceptRole;
use fieldwright_core::{Candidate, Fact, Field, FieldType, Reading, Source};
use rust_decimal::Decimal;

use super::Search;
use crate::facts::*;
use header::Header;
use rows::Row;

/// Of the lines under an item, only so many bytes are its name; what follows is a note about it.
const LONGEST_TEXT: usize = 200;

pub(crate) fn find(search: &Search, list: &Field, item: &Field) -> Vec<Candidate> {
    let members: Vec<&Field> = search
        .contract
        .children(item)
        .filter(|member| !matches!(member.kind, FieldType::Object | FieldType::List))
        .collect();
    let mut lines: Vec<usize> = members
        .iter()
        .flat_map(|member| search.captions_for(member.id).chain(search.runs_for(member.id)))
        .map(|caption| search.line_of(caption.cell))
        .collect();
    lines.sort_unstable();
    lines.dedup();
    let mut found = Vec::new();
    let mut read_to = 0;
    for line in lines {
        let Some(header) = (line >= read_to).then(|| Header::at(search, line, &members)).flatten() else {
            continue;
        };
        let (rows, end) = rows::read(search, &header, &members);
        if !rows.is_empty() {
            read_to = end;
            found.push(candidate(search, list, item, &members, &header, rows));
        }
    }
    found
}

/// Whether quantity times price is the amount, to the cent.
pub(crate) fn multiplies([quantity, price, amount]: [Option<Decimal>; 3]) -> bool {
    let product = quantity.zip(price).and_then(|(quantity, price)| quantity.checked_mul(price));
    product
        .zip(amount)
        .is_some_and(|(product, amount)| (product.abs() - amount.abs()).abs() <= Decimal::new(2, 2))
}

fn candidate(
    search: &Search,
    list: &Field,
    item: &Field,
    members: &[&Field],
    header: &Header,
    mut rows: Vec<Row>,
) -> Candidate {
    let member_for = |concept| members.iter().position(|member| member.meaning.concept == concept);
    let (quantity, price, amount) = (
        member_for(search.vocabulary.playing(ConceptRole::RowCount)),
        member_for(search.vocabulary.playing(ConceptRole::RowPrice)),
        member_for(search.vocabulary.playing(ConceptRole::RowAmount)),
    );
    let number = |row: &Row, column: Option<usize>| row.number(search, column?);
    let mut columns = header.columns_of_members.clone();
    // Among rows with names, an amount with nothing beside it is a sum with no label.
    if let (Some(text), Some(amount)) = (
        member_for(search.vocabulary.playing(ConceptRole::RowText)).and_then(|member| columns[member]),
        amount.and_then(|member| columns[member]),
    ) && rows.iter().any(|row| row.has(text))
    {
        rows.retain(|row| row.pieces.iter().any(|piece| piece.column != amount));
    }
    let mut rows_multiply = false;
    if let (Some(quantity), Some(price), Some(amount)) = (quantity, price, amount)
        && let Some(best) = multiplying_columns(search, header, &rows, [quantity, price, amount])
    {
        [columns[quantity], columns[price], columns[amount]] = best.map(Some);
        rows_multiply = true;
    }
    let is_printed_total = |rows: &mut dyn Iterator<Item = &Row>| {
        let sum = rows
            .filter_map(|row| number(row, columns[amount?]))
            .try_fold(Decimal::ZERO, Decimal::checked_add);
        sum.is_some_and(|sum| {
            !sum.is_zero()
                && [
                    search.vocabulary.playing(ConceptRole::WithoutTax),
                    search.vocabulary.playing(ConceptRole::Total),
                ]
                .into_iter()
                .any(|concept| search.figures_of(concept).any(|figure| figure.value.abs() == sum.abs()))
        })
    };
    let mut adds_up = is_printed_total(&mut rows.iter());
    // A row with no price of its own that breaks the sum is a part of the row above.
    let has_price = |row: &Row| price.is_none_or(|price| number(row, columns[price]).is_some());
    if !adds_up && is_printed_total(&mut rows.iter().filter(|row| has_price(row))) {
        rows.retain(has_price);
        adds_up = true;
    }
    let items: Vec<Candidate> = (rows.iter())
        .map(|row| {
            members
                .iter()
                .zip(&columns)
                .filter_map(|(member, column)| value(search, member, row, (*column)?))
                .collect()
        })
        .map(|parts| Candidate::of_parts(item.id, parts, Vec::new()))
        .collect();
    let is_unreadable = |item: &Candidate| matches!(&item.reading, Reading::Parts(parts) if parts.iter().any(|part| part.reading.value().is_none()));
    let has_column = |member: Option<usize>| member.is_some_and(|member| columns[member].is_some());
    // Many bills state no quantities: a name and an amount make an item.
    let has_few = 2 * columns.iter().flatten().count() <= members.len()
        && !(has_column(amount) && has_column(member_for(search.vocabulary.playing(ConceptRole::RowText))));
    let facts = [
        (true, TABLE_HEADER),
        (columns.iter().all(Option::is_some), EVERY_MEMBER_HAS_A_COLUMN),
        (has_few, FEW_MEMBERS_HAVE_A_COLUMN),
        (rows_multiply, ROWS_MULTIPLY),
        (adds_up && !has_few, ADDS_UP),
        (2 * items.iter().filter(|item| is_unreadable(item)).count() > items.len(), ROWS_DO_NOT_READ),
    ];
    Candidate::of_parts(list.id, items, Fact::holding(facts).collect())
}

/// The columns in which quantity times price gives the amount on most rows. Headers decide among those that do.
fn multiplying_columns(
    search: &Search,
    header: &Header,
    rows: &[Row],
    [quantity, price, amount]: [usize; 3],
) -> Option<[usize; 3]> {
    let sample = &rows[..rows.len().min(12)];
    let numbers: Vec<Vec<Option<Decimal>>> = sample
        .iter()
        .map(|row| (0..header.width()).map(|column| row.number(search, column)).collect())
        .collect();
    let holds = |columns: [usize; 3]| {
        let multiplied = numbers.iter().filter(|row| multiplies(columns.map(|column| row[column])));
        2 * multiplied.count() > sample.len()
    };
    // Columns that no member's label heads come after those that one does; "Amount" may head the quantity.
    let unnamed = || (0..header.width()).filter(|column| !header.columns_of_members.contains(&Some(*column)));
    let choices = |member: usize| -> Vec<usize> {
        let guessed = unnamed().filter(|_| header.columns_of_members[member].is_none() || member == quantity);
        let is_numeric = |column: &usize| numbers.iter().any(|row| row[*column].is_some());
        header.choices[member].iter().copied().chain(guessed).filter(is_numeric).take(8).collect()
    };
    let (quantities, prices, amounts) = (choices(quantity), choices(price), choices(amount));
    let triples = quantities.iter().flat_map(|quantity| {
        prices
            .iter()
            .flat_map(|price| amounts.iter().map(|amount| [*quantity, *price, *amount]))
            .collect::<Vec<_>>()
    });
    triples
        .filter(|[quantity, price, amount]| quantity != price && price != amount && quantity != amount)
        .find(|columns| holds(*columns))
}

fn value(search: &Search, member: &Field, row: &Row, column: usize) -> Option<Candidate> {
    let mut pieces = row.pieces(column);
    let (cell, first) = pieces.next()?;
    if is_typed(member) && member.kind != FieldType::String {
        let mut values = row.pieces(column).flat_map(|(cell, span)| search.values_in(cell, span, member));
        return match values.next() {
            Some(mention) => Some(mention.candidate(member, Vec::new())),
            None if search.text(cell).contains(char::is_alphanumeric) => Some(Candidate::new(
                member.id,
                search.reader.read(search.document.slice(first), member),
                first,
                Vec::new(),
            )),
            None => None,
        };
    }
    let mut text = search.document.slice(first).to_owned();
    let mut evidence = vec![Source::from(first)];
    for (_, span) in pieces.take_while(|_| member.meaning.shape.is_none()) {
        if text.len() + span.len() > LONGEST_TEXT {
            break;
        }
        text.extend([" ", search.document.slice(span)]);
        evidence.push(span.into());
    }
    let mut candidate = Candidate::new(member.id, search.reader.read(&text, member), first, Vec::new());
    candidate.evidence = evidence;
    Some(candidate)
}
