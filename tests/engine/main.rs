//! The engine as a whole, through the library and the command.

#[path = "../support/mod.rs"]
mod support;

mod batch;
mod boundaries;
mod capabilities;
mod command;
mod determinism;
mod editor_schema;
mod eval;
mod examples;
mod generated;
mod large;
mod ledger;
mod library;
mod outputs;
mod planning;
mod reconciling;
mod records;
mod replay;
mod report;
mod resuming;
mod routing;
mod scripted;
mod splitting;
mod starting;
mod tiers;
