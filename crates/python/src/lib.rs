//! `fieldwright._native`: the library's calls for Python, each of which releases the GIL.
//!
//! It converts and decides nothing else. The public interface is the Python source beside it.
#![cfg(feature = "extension")]

mod batches;
mod engine;
mod learning;
mod settings;
mod values;

use fieldwright::{Error, ErrorKind};
use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::batches::{Router, report_stored};
    #[pymodule_export]
    use crate::engine::{Contract, Engine, Replay, draft, max_input_bytes};
    #[pymodule_export]
    use crate::learning::learn;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// The library's error as a `fieldwright.Error`.
fn raise(error: Error) -> PyErr {
    let kind = match error.kind() {
        ErrorKind::Contract => "contract",
        ErrorKind::Input => "input",
        ErrorKind::Limit => "limit",
        ErrorKind::Artifact => "artifact",
        ErrorKind::Provider => "provider",
        _ => "usage",
    };
    Python::attach(|py| {
        let class = py.import("fieldwright._types")?.getattr("Error")?;
        class.call1((fieldwright::render::with_flags(&error.to_string()), kind)).map(PyErr::from_value)
    })
    .unwrap_or_else(|failure| failure)
}
