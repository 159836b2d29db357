//! Many documents in one run: found lazily, extracted on every core, and written in input order.

mod dialect;
pub mod documents;
pub mod folder;
pub mod output;
pub mod purse;
pub mod records;
pub mod resume;
pub mod summary;
pub mod work;
