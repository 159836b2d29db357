//! The documents that the command line names, one at a time.

use std::path::{Path, PathBuf};

use fieldwright::Limits;

use super::folder::{Found, Walk};
use super::records::Records;
use crate::input::{self, cannot_read};

pub struct Document {
    /// Its path as given; for a record, with its line: `orders.jsonl:12`.
    pub source: String,
    pub content: Content,
}

pub enum Content {
    /// Not read yet, so that reading is parallel and a resumed run skips it for free.
    File(PathBuf),
    Record {
        bytes: Vec<u8>,
        hint: &'static str,
    },
    Unreadable(String),
}

/// The files that `paths` name or hold. The run's own `output`, a path without links, is left out.
pub fn files<'a>(paths: &'a [PathBuf], output: Option<&'a Path>) -> impl Iterator<Item = Found> + Send + 'a {
    let is_output = move |path: &Path| {
        output.is_some_and(|output| {
            path.file_name() == output.file_name() && path.canonicalize().is_ok_and(|path| path == output)
        })
    };
    paths.iter().flat_map(move |path| {
        let mut walk = Walk::new();
        let itself = match is_folder(path) {
            true => walk.enter(path).err().map(|error| Err((path.clone(), cannot_read(&error)))),
            false => Some(Ok(path.clone())),
        };
        itself.into_iter().chain(walk.filter(move |found| !found.as_deref().is_ok_and(is_output)))
    })
}

pub fn is_folder(path: &Path) -> bool {
    !input::is_stdin(path) && path.is_dir()
}

/// Each file as a document; with `by_line`, each of its records.
pub fn of(
    files: impl Iterator<Item = Found>,
    by_line: bool,
    limits: Limits,
) -> impl Iterator<Item = Document> {
    files.flat_map(move |found| {
        let (path, content, records) = match found {
            Err((path, why)) => (path, Some(Content::Unreadable(why)), None),
            Ok(path) if !by_line => (path.clone(), Some(Content::File(path)), None),
            Ok(path) => match Records::open(&path, limits.input_bytes) {
                Ok(records) => (path, None, Some(records)),
                Err(why) => (path, Some(Content::Unreadable(why)), None),
            },
        };
        let whole = content.map(|content| Document { source: path.to_string_lossy().into_owned(), content });
        whole.into_iter().chain(records.into_iter().flatten())
    })
}
