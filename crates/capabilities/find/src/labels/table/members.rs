//! Reads one member of one row. What a column holds and is not of the member's type is proposed as invalid.

use fieldwright_analysis::mentions::is_typed;
use fieldwright_analysis::tables::{Direction, Origin, Piece, Row};
use fieldwright_core::vocabulary::{ConceptRole, List};
use fieldwright_core::{Candidate, Field, FieldType, Reading, Source, Span, Value};

use super::columns::TableMatch;
use crate::matching::Matcher;

/// Of the lines under an item, only so many bytes are its name; what follows is a note about it.
const LONGEST_TEXT: usize = 200;
pub(super) const NO_DIRECTION: &str = "the text does not show which amounts are debits and which credits";

/// What, beside an amount's own sign, says which way the money of a table's rows goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Signs {
    Own,
    /// The column of money out, and that of money in.
    Sides([usize; 2]),
    Column(usize),
    /// The table's title: "Withdrawals".
    Title(Direction, Span),
    /// The amounts stood under "Debit" or "Credit", and the text has lost which. The column of a balance may tell.
    Lost(Option<usize>),
}

impl Signs {
    pub fn of(matcher: &Matcher, found: &TableMatch, is_one_of_several: bool) -> Self {
        let (Some(member), table) = (found.member_playing(matcher, ConceptRole::RowAmount), found.table)
        else {
            return Self::Own;
        };
        let Some(column) = found.columns[member] else { return Self::Own };
        let wants_sign = found.members[member]
            .meaning
            .words
            .iter()
            .any(|word| matcher.vocabulary.has(&[List::SignedWords], word));
        let sign_column =
            matcher.sign_column(table).filter(|at| wants_sign || !found.columns.contains(&Some(*at)));
        let by_title = || {
            let title = table.title.filter(|_| is_one_of_several || wants_sign)?;
            let opening = matcher.captions_in(title).iter().flat_map(|caption| matcher.terms_of(caption));
            opening.into_iter().find_map(|term| {
                Some(Self::Title(matcher.direction_of(matcher.document.slice(term.span))?, term.span))
            })
        };
        let is_marked = |piece: &Piece| {
            matcher.without_direction(piece.span).1.is_some()
                || matcher.document.slice(piece.span).contains(['-', '+', '('])
        };
        let headed = |side| {
            table.columns[column]
                .path
                .iter()
                .any(|span| matcher.direction_of(matcher.document.slice(*span)) == Some(side))
        };
        let is_lost = table.origin == Origin::Repeated
            && headed(Direction::In)
            && headed(Direction::Out)
            && !table.items().flat_map(|row| row.pieces(column)).any(is_marked);
        (found.sides(matcher).map(Self::Sides).or(sign_column.map(Self::Column)).or_else(by_title)).unwrap_or(
            if is_lost {
                Self::Lost(
                    table.columns.iter().position(|column| column.role == Some(ConceptRole::RowBalance)),
                )
            } else {
                Self::Own
            },
        )
    }
}

pub(super) fn item(matcher: &Matcher, found: &TableMatch, signs: Signs, row: &Row) -> Vec<Candidate> {
    let member = |(member, column): (&&Field, &Option<usize>)| match () {
        () if matcher.contract.plays(member, ConceptRole::RowAmount) => {
            amount(matcher, found, signs, member, row, (*column)?)
        }
        () if is_typed(member) && member.kind != FieldType::String => typed(matcher, member, row, (*column)?),
        () => text(matcher, member, row, (*column)?),
    };
    found.members.iter().zip(&found.columns).filter_map(member).collect()
}

fn amount(
    matcher: &Matcher,
    found: &TableMatch,
    signs: Signs,
    member: &Field,
    row: &Row,
    column: usize,
) -> Option<Candidate> {
    let header = |column: usize| found.table.columns[column].path.last().copied();
    let (column, direction) = match signs {
        Signs::Sides([out, into]) => {
            let is_used = |column| {
                row.has(column) && matcher.number_in(row, column).is_none_or(|number| !number.is_zero())
            };
            if is_used(out) && is_used(into) {
                return invalid(typed(matcher, member, row, out), "the row has both a debit and a credit");
            }
            if is_used(out) || !row.has(into) {
                (out, Some(Direction::Out).zip(header(out)))
            } else {
                (into, None)
            }
        }
        Signs::Column(at) => (column, matcher.direction_in(row, at)),
        Signs::Title(direction, title) => (column, Some((direction, title))),
        Signs::Lost(balance) => match balance
            .and_then(|balance| matcher.direction_by_balance(found.table, row, [column, balance]))
        {
            Some(direction) => (column, Some(direction)),
            None => return invalid(typed(matcher, member, row, column), NO_DIRECTION),
        },
        Signs::Own => (column, None),
    };
    let mut amount = typed(matcher, member, row, column)?;
    if let Some((direction, place)) = direction {
        // A negative amount beside "Credit" keeps its sign: it reverses one.
        if direction == Direction::Out {
            turn(&mut amount.reading, direction);
        }
        amount.evidence.push(place.into());
    }
    Some(amount)
}

/// A balance takes the sign of the mark after it: "100,00 S" is owed.
pub(crate) fn sign_balances(matcher: &Matcher, field: &Field, found: &mut [Candidate]) {
    for candidate in found.iter_mut().filter(|_| matcher.contract.plays(field, ConceptRole::Carried)) {
        let Some(span) = candidate.first_span() else { continue };
        let line = matcher.document.lines[matcher.line_at(span)].span;
        let marked = Span { start: span.start, end: line.end.max(span.end) };
        if let (amount, Some((direction, mark))) = matcher.without_direction(marked)
            && amount.end <= span.end
        {
            turn(&mut candidate.reading, direction);
            candidate.evidence.push(mark.into());
        }
    }
}

fn invalid(candidate: Option<Candidate>, why: &str) -> Option<Candidate> {
    candidate.map(|mut candidate| {
        candidate.reading = Reading::Invalid(why.into());
        candidate
    })
}

fn turn(reading: &mut Reading, direction: Direction) {
    let number = match reading {
        Reading::Value(Value::Number(number)) => number,
        Reading::Value(Value::Money(money)) => &mut money.amount,
        _ => return,
    };
    number.set_sign_negative(direction == Direction::Out && !number.is_zero());
}

fn typed(matcher: &Matcher, member: &Field, row: &Row, column: usize) -> Option<Candidate> {
    let read = |piece: &Piece| {
        let (span, mark) =
            if member.kind.is_numeric() { matcher.without_direction(piece.span) } else { (piece.span, None) };
        // "CR" makes an amount negative unless others are marked as debits, and the reader knows that.
        let is_credit =
            |mark: Span| matcher.document.slice(mark).eq_ignore_ascii_case("cr") && !matcher.marks_debits();
        let (span, mark) =
            if mark.is_some_and(|(_, mark)| is_credit(mark)) { (piece.span, None) } else { (span, mark) };
        let whole = matcher.read_whole(span, member);
        let mut candidate = Candidate::new(member.id, whole, span, Vec::new());
        if candidate.reading.value().is_none() {
            if let Some((date, period)) = matcher.date_without_year(span, member) {
                candidate.reading = date;
                candidate.evidence.push(period.into());
            } else if let Some(mention) = matcher.values_in(piece.cell, span, member).into_iter().next() {
                candidate = mention.candidate(member, Vec::new());
            }
        }
        if let Some((direction, place)) = mark {
            turn(&mut candidate.reading, direction);
            candidate.evidence.push(place.into());
        }
        candidate
    };
    let mut readings = row.pieces(column).map(read);
    let first = readings.next()?;
    let is_invalid = |candidate: &Candidate| matches!(candidate.reading, Reading::Invalid(_));
    Some(if is_invalid(&first) { readings.find(|other| !is_invalid(other)).unwrap_or(first) } else { first })
}

fn text(matcher: &Matcher, member: &Field, row: &Row, column: usize) -> Option<Candidate> {
    let mut pieces = row.pieces.iter().filter(|piece| piece.column == column).map(|piece| piece.span);
    let first = pieces
        .next()
        .filter(|_| row.has(column) || member.meaning.concept.is_some() && member.meaning.shape.is_some())?;
    let mut text = matcher.document.slice(first).to_owned();
    let mut evidence = vec![Source::from(first)];
    for span in pieces.take_while(|_| member.meaning.shape.is_none()) {
        if text.len() + span.len() > LONGEST_TEXT {
            break;
        }
        text.extend([" ", matcher.document.slice(span)]);
        evidence.push(span.into());
    }
    let mut candidate = Candidate::new(member.id, matcher.reader.read(&text, member), first, Vec::new());
    candidate.evidence = evidence;
    Some(candidate)
}
