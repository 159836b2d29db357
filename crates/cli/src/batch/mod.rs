//! Many documents in one run: extracted on every core, and written in input order.

pub mod cost_limit;
pub mod guard;
pub mod output;
pub mod redo;
pub mod resume;
pub mod summary;
pub mod work;
