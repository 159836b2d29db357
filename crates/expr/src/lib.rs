//! Parses and evaluates Fieldwright formulas and rules, in exact decimals.
//!
//! A formula reads resolved fields, never the document or a clock.

mod blanks;
mod evaluate;
mod fields;
mod functions;
mod members;
mod operators;
mod parse;
mod schedules;
mod tokens;

pub use evaluate::{Outcome, evaluate, evaluate_with, is_required};
pub use fields::{field_value, has_blanks};
pub use operators::parse_like;
pub use parse::{find_field, parse, parse_with};
