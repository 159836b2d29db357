//! The syntax tree of formulas and rules.

use std::cmp::Ordering;

use crate::{FieldId, Value};

/// A parsed formula.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    /// The formula as the contract wrote it.
    pub source: String,
    /// Its tree.
    pub expr: Expr,
    /// The planned fields that it reads, each once.
    pub inputs: Vec<FieldId>,
}

/// A node of a formula.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Expr {
    /// A constant.
    Literal(Value),
    /// A field's value; inside a list, the values of all items.
    Field(FieldId),
    /// A value that the caller supplies, such as a record's cell, by its index.
    Local(usize),
    /// `[a, b]`.
    List(Vec<Expr>),
    /// An operator between two values.
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// A function, by its name.
    Call(&'static str, Vec<Expr>),
}

/// An operator between two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// `or`
    Or,
    /// `and`
    And,
    /// `==`
    Equal,
    /// `!=`
    Unequal,
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `>`
    More,
    /// `>=`
    AtLeast,
    /// `in`
    In,
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`
    Divide,
    /// `%`
    Remainder,
}

/// The order of two numbers, amounts, dates, times or durations; none for values of different kinds.
pub fn order(left: &Value, right: &Value) -> Option<Ordering> {
    Some(match (left, right) {
        (Value::Date(first), Value::Date(second)) => first.cmp(second),
        (Value::Time(first), Value::Time(second)) => first.cmp(second),
        (Value::Date(first), Value::DateTime(second)) => first.cmp(&second.civil.date()),
        (Value::DateTime(first), Value::Date(second)) => first.civil.date().cmp(second),
        (Value::DateTime(first), Value::DateTime(second)) => {
            let shift = first.offset_seconds.zip(second.offset_seconds).map_or(0, |(a, b)| a - b);
            first.civil.duration_since(second.civil).cmp(&jiff::SignedDuration::from_secs(shift.into()))
        }
        (Value::Duration(first), Value::Duration(second)) => {
            // A month counts as a twelfth of the mean Gregorian year.
            let seconds = |length: &crate::value::Duration| {
                u128::from(length.months) * 2_629_746
                    + u128::from(length.days) * 86_400
                    + u128::from(length.seconds)
            };
            seconds(first).cmp(&seconds(second))
        }
        _ => left.as_decimal()?.cmp(&right.as_decimal()?),
    })
}
