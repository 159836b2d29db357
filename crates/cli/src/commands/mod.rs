//! One module for each subcommand: its arguments, and a `run` that gives the exit code.

pub mod eval;
pub mod extract;
pub mod plan;
pub mod replay;
pub mod text;
