//! The syntax tree of formulas and rules.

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
}
