//! The one input of a command.

use std::path::Path;

use fieldwright::Limits;
pub use fieldwright::input::{cannot_read, is_stdin, open, read};

use crate::failure::Failure;

pub fn read_one(path: &Path, limits: &Limits) -> Result<Vec<u8>, Failure> {
    read(path, limits).map_err(|why| Failure::unreadable(format!("{}: {why}", path.display())))
}
