//! Contracts in every notation, and the capabilities that their own rules select.

#[path = "../support/mod.rs"]
mod support;

mod errors;
mod files;
mod formulas;
mod generators;
mod lookups;
mod regexes;
mod schemas;
mod validation;
