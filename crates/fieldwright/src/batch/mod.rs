//! Many documents: those that folders, archives and files of records hold, and their results as rows.
//!
//! ```
//! use fieldwright::batch::{Inputs, Ledger};
//! use fieldwright::{Contract, Extractor, Options};
//!
//! # let path = std::env::temp_dir().join("fieldwright-batch-example.csv");
//! std::fs::write(&path, "note,total\nink,1.50\npaper,2.50\n")?;
//! let extractor = Extractor::new(Contract::parse("fields: {total: decimal}")?)?;
//! let ledger = Ledger::new([extractor.contract()]);
//! let mut csv = ledger.csv_header();
//! for input in Inputs::new([&path]).by_record() {
//!     csv += &ledger.csv_rows(&extractor.extract_input(&input, &Options::default()));
//! }
//! assert!(csv.starts_with("source,status,total\n") && csv.ends_with(".csv:3,success,2.50\n"));
//! # std::fs::remove_file(path)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
mod folder;
mod inputs;
mod ledger;
mod repeats;
mod sources;

pub use inputs::{Input, Inputs};
pub use ledger::Ledger;
pub use repeats::Repeats;
#[doc(hidden)]
pub use {
    archive::holds_several,
    fieldwright_text::records::Written,
    inputs::{files, is_folder},
    ledger::safe,
    sources::Sources,
};
