//! Parses and evaluates Fieldwright formulas and rules, in exact decimals.
//!
//! A formula reads resolved fields, never the document or a clock.

mod evaluate;
mod functions;
mod operators;
mod parse;
mod schedules;
mod tokens;

pub use evaluate::{Outcome, evaluate, evaluate_with, field_value, is_required};
pub use operators::parse_like;
pub use parse::{find_field, parse, parse_with};
