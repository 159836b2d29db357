//! Reads one member of one row. What a column holds and is not of the member's type is proposed as invalid.

use fieldwright_core::value::Money;

use super::columns::TableMatch;
use crate::prelude::*;

pub(super) const NO_DIRECTION: &str = "the text does not show which amounts are debits and which credits";

/// What, beside an amount's own sign, says which way the money of a table's rows goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Signs {
    Own,
    /// The column of money out, that of money in, and whether the first has both signs, so that a minus reverses.
    Sides([usize; 2], bool),
    /// A column says it in words, and whether each amount that it calls a debit has a minus too.
    Column(usize, bool),
    /// The table's title: "Withdrawals".
    Title(Direction, Span),
    /// Only the money that comes in is marked, as here: "5.00 CR", "+20.00".
    Credits(Span),
    /// The amounts stood under "Debit" or "Credit", and the text has lost which. The column of a balance may tell.
    Lost,
}

impl Signs {
    pub fn of(found: &TableMatch, group: &[TableMatch]) -> Self {
        let (matcher, table) = (found.matcher, found.table);
        let Some(member) = found.signed_member() else { return Self::Own };
        let Some(column) = found.columns[member] else { return Self::Own };
        let words = &found.members[member].meaning.words;
        let wants_sign = words.iter().any(|word| matcher.vocabulary.has(&[SignedWords], word));
        let sign_column =
            matcher.sign_column(table).filter(|at| wants_sign || !found.columns.contains(&Some(*at)));
        let direction = |span: Span| matcher.direction_of(matcher.slice(span));
        let titled =
            |table: &Table| matcher.side_named(table.title?).map(|(side, span)| Self::Title(side, span));
        let by_title = titled(table).filter(|_| group.len() > 1 || wants_sign);
        // After "Deposits" and "Withdrawals", nothing says which way "Fees" go.
        let is_among_titled =
            table.title.is_some() && group.iter().any(|other| titled(other.table).is_some());
        let marks =
            || table.items().flat_map(|row| row.pieces(column)).filter(|it| matcher.shows_sign(it.span));
        let headed = |side| table.columns[column].path.iter().any(|span| direction(*span) == Some(side));
        let has_both = table.origin == Origin::Repeated && headed(Direction::In) && headed(Direction::Out);
        let falls =
            |row| matches!(matcher.direction_by_balance(table, row, column), Some((Direction::Out, _)));
        let is_owed = || table.column_as(RowBalance).is_some() && matcher.may_be_owed();
        // On a card's statement, the few amounts with a minus are the payments that come in.
        let has_minus = |it: &&Piece| matcher.slice(it.span).contains(is_dash);
        let is_reversed = wants_sign
            && matcher.may_be_owed()
            && marks().next().is_some()
            && marks().all(|it| has_minus(&it))
            && 2 * marks().count() < table.items().count();
        let is_lost = is_reversed
            || marks().next().is_none()
                && (has_both || wants_sign && (is_among_titled || is_owed() || table.items().any(falls)));
        let is_positive = |at| table.items().any(|row| matcher.number_in(row, at) > Some(Decimal::ZERO));
        let sides = found.sides().map(|it| Self::Sides(it, is_positive(it[0])));
        let is_signed_too = |at: usize| {
            let mut debits = table
                .items()
                .filter(|row| matches!(matcher.direction_in(row, at), Some((Direction::Out, _))));
            debits.clone().next().is_some()
                && debits.all(|row| matcher.number_in(row, column) < Some(Decimal::ZERO))
        };
        let stated = sides.or(sign_column.map(|at| Self::Column(at, is_signed_too(at)))).or(by_title);
        let is_in = |it: &Piece| {
            matches!(matcher.without_direction(it.span).1, Some((Direction::In, _)))
                || matcher.slice(it.span).starts_with('+')
        };
        // "CR" lessens what a bill asks for, but adds to an account that is in credit throughout.
        let is_in_credit = |at: usize| {
            table.columns[at].role == Some(RowBalance) && table.items().all(|row| row.pieces(at).any(is_in))
        };
        let is_signed = wants_sign || (0..table.columns.len()).any(is_in_credit);
        let credit =
            marks().next().filter(|_| is_signed && marks().all(is_in)).map(|it| Self::Credits(it.span));
        stated.or(credit).unwrap_or(if is_lost { Self::Lost } else { Self::Own })
    }
}

pub(super) fn item(found: &TableMatch, signs: Signs, row: &Row) -> Vec<Candidate> {
    let signed = found.signed_member().map(|at| found.members[at].id);
    let member = |(member, column): (&&Field, &Option<usize>)| match (*column)? {
        at if signed == Some(member.id) => amount(found, signs, member, row, at),
        at if is_typed(member) && !member.is_string() => typed(found.matcher, member, row, at),
        at => text(found.matcher, member, row, at),
    };
    found.members.iter().zip(&found.columns).filter_map(member).collect()
}

fn amount(found: &TableMatch, signs: Signs, member: &Field, row: &Row, column: usize) -> Option<Candidate> {
    let (matcher, table) = (found.matcher, found.table);
    let read = |column| typed(matcher, member, row, column);
    let invalid = |at, why: &str| {
        let mut amount: Candidate = read(at)?;
        amount.reading = Reading::Invalid(why.into());
        Some(amount)
    };
    let is_used = |at| row.has(at) && matcher.number_in(row, at).is_none_or(|number| !number.is_zero());
    let is_negative = |at| matcher.number_in(row, at).is_some_and(|it| it < Decimal::ZERO);
    let is_marked = || row.pieces(column).any(|it| matcher.shows_sign(it.span));
    let header = |at: usize, direction| table.columns[at].path.last().map(|it| (direction, *it));
    let (column, direction) = match signs {
        Signs::Sides([out, into], _) if is_used(out) && is_used(into) => {
            return invalid(out, "the row has both a debit and a credit");
        }
        Signs::Sides([out, into], _) if !is_used(out) && row.has(into) => (into, None),
        Signs::Sides([out, _], true) if is_negative(out) => (out, header(out, Direction::In)),
        Signs::Sides([out, _], _) => (out, header(out, Direction::Out)),
        Signs::Column(at, _) if let stated @ Some(_) = matcher.direction_in(row, at) => (column, stated),
        Signs::Column(_, is_signed) if is_signed || is_negative(column) => (column, None),
        Signs::Title(..) if row.pieces(column).any(|it| matcher.slice(it.span).contains('+')) => {
            (column, None)
        }
        Signs::Title(direction, title) => (column, Some((direction, title))),
        Signs::Lost | Signs::Column(..) => match matcher.direction_by_balance(table, row, column) {
            None => return invalid(column, NO_DIRECTION),
            direction => (column, direction),
        },
        Signs::Credits(mark) if is_marked() => (column, Some((Direction::In, mark))),
        Signs::Credits(mark) => (column, Some((Direction::Out, mark))),
        Signs::Own => (column, None),
    };
    let mut amount = read(column)?;
    match direction {
        // A negative amount beside "Credit" keeps its sign: it reverses one.
        Some((Direction::In, place)) if !matches!(signs, Signs::Sides(..) | Signs::Credits(_)) => {
            amount.evidence.push(place.into())
        }
        _ => turn(&mut amount, direction),
    }
    Some(amount)
}

/// A balance is owed if a mark after it, the header over it or its label says so: "100,00 S", "Debit".
pub(crate) fn sign_balances(matcher: &Matcher, field: &Field, found: &mut [Candidate]) {
    for candidate in found.iter_mut().filter(|_| matcher.plays(field, Carried)) {
        let Some(span) = candidate.first_span() else { continue };
        let end = matcher.line(matcher.line_at(span)).end.max(span.end);
        let (amount, mark) = matcher.without_direction(span.to(end));
        // "25.000,00+" is a credit, and no lower bound.
        if mark.is_some() && amount.end < span.end {
            candidate.reading = matcher.reader.read(matcher.slice(amount), field);
        }
        let header =
            matcher.column_of(span).filter(|it| it.role == Some(RowDebit)).and_then(|it| it.path.last());
        let terms =
            matcher.line_mates(matcher.cell_of(span)).take(WIDEST).flat_map(|cell| matcher.terms_in(cell));
        let label = terms.filter(|it| it.span < span && matcher.labels_as(it.entry, Carried)).last();
        let said =
            label.and_then(|it| Some((matcher.direction_of(last_word(matcher.slice(it.span)))?, it.span)));
        turn(
            candidate,
            mark.filter(|_| amount.end <= span.end).or(said).or(header.map(|it| (Direction::Out, *it))),
        );
    }
}

fn turn(amount: &mut Candidate, mark: Option<(Direction, Span)>) {
    let Some((direction, place)) = mark else { return };
    amount.evidence.push(place.into());
    if let Reading::Value(Value::Number(number) | Value::Money(Money { amount: number, .. })) =
        &mut amount.reading
    {
        number.set_sign_negative(direction == Direction::Out && !number.is_zero());
    }
}

fn typed(matcher: &Matcher, member: &Field, row: &Row, column: usize) -> Option<Candidate> {
    let is_current = |span: Span| !matcher.has_role(span.tail(1), Role::Struck);
    let read = |piece: &Piece| {
        let marked = member.is_numeric().then(|| matcher.without_direction(piece.span));
        let marked = marked.filter(|(_, mark)| mark.is_none_or(|(_, mark)| matcher.states_side(mark)));
        let (span, mark) = marked.unwrap_or((piece.span, None));
        let mut candidate = Candidate::new(member.id, matcher.read_whole(span, member), span, Vec::new());
        if candidate.reading.value().is_none() {
            if let Some((date, period)) = matcher.date_without_year(span, member) {
                candidate = Candidate::new(member.id, date, span, Vec::new()).also_at(&[period]);
            } else if let Some(mention) =
                matcher.values_in(piece.cell, span, member).into_iter().find(|it| is_current(it.span))
            {
                candidate = mention.candidate(member, Vec::new());
            }
        }
        turn(&mut candidate, mark);
        candidate
    };
    let mut readings = row.pieces(column).filter(|it| is_current(it.span)).map(read);
    readings.clone().find(|it| !it.reading.is_invalid()).or_else(|| readings.next())
}

fn text(matcher: &Matcher, member: &Field, row: &Row, column: usize) -> Option<Candidate> {
    let mut pieces = row.all_in(column).map(|piece| piece.span);
    let Meaning { concept, shape, .. } = member.meaning;
    let first = pieces.next().filter(|it| {
        row.has(column) || ["%", "/"].contains(&matcher.slice(*it)) || concept.is_some() && shape.is_some()
    })?;
    let lines = Vec::from_iter([first].into_iter().chain(pieces.filter(|_| shape.is_none())));
    Some(matcher.propose_lines(member, &lines, Vec::new()))
}
