//! A file of stored artifacts: one, a JSON array of them, or one on each line.

use std::io::{BufRead, BufReader};
use std::path::Path;

use fieldwright::Replay;
use serde_json::value::RawValue;

use crate::failure::Failure;
use crate::input;

/// Hands over each artifact as it is read. A file that holds none is an error.
pub fn for_each(path: &Path, mut take: impl FnMut(Replay) -> Result<(), Failure>) -> Result<(), Failure> {
    let broken = |why: &dyn std::fmt::Display| Failure::usage(format!("{}: {why}", path.display()));
    let mut reader = BufReader::new(input::open(path).map_err(|error| broken(&input::cannot_read(&error)))?);
    if reader.fill_buf().is_ok_and(|start| start.starts_with("\u{feff}".as_bytes())) {
        reader.consume(3);
    }
    let mut is_empty = true;
    for value in serde_json::Deserializer::from_reader(reader).into_iter::<Box<RawValue>>() {
        let value = value.map_err(|error| broken(&format_args!("not an artifact: {error}")))?;
        for stored in serde_json::from_str(value.get()).unwrap_or_else(|_| vec![&*value]) {
            take(Replay::parse(stored.get()).map_err(|error| broken(&error))?)?;
            is_empty = false;
        }
    }
    if is_empty { Err(broken(&"it holds no artifact")) } else { Ok(()) }
}
