//! The files under a folder, in byte order of path, in bounded memory.

use std::collections::BinaryHeap;
use std::ffi::OsString;
use std::io;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use crate::input::cannot_read;

/// How many of a folder's names are held at once. A larger folder is listed again for each page.
const PAGE: usize = 1 << 16;

/// A file to read, or a path and why it cannot be.
pub type Found = Result<PathBuf, (PathBuf, String)>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    File,
    Folder,
    /// A pipe or a device, which could block the run.
    Special,
}

/// A name, with a separator after a folder's so that names sort as whole paths do.
type Entry = (OsString, Kind);

struct Level {
    path: PathBuf,
    /// The same without links, to notice a link that leads back up.
    real: PathBuf,
    page: std::vec::IntoIter<Entry>,
    /// The last name of a full page.
    more_after: Option<Entry>,
}

pub struct Walk {
    levels: Vec<Level>,
    page_size: usize,
}

impl Walk {
    pub fn new() -> Self {
        Self { levels: Vec::new(), page_size: PAGE }
    }

    /// Makes the files under `path` the next ones.
    pub fn enter(&mut self, path: &Path) -> io::Result<()> {
        let real = path.canonicalize()?;
        if !self.levels.iter().any(|level| level.real.starts_with(&real)) {
            let (page, more_after) = list(path, None, self.page_size)?;
            self.levels.push(Level { path: path.to_owned(), real, page, more_after });
        }
        Ok(())
    }
}

impl Iterator for Walk {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        loop {
            let level = self.levels.last_mut()?;
            let Some((name, kind)) = level.page.next() else {
                match level.more_after.take().map(|last| list(&level.path, Some(&last), self.page_size)) {
                    Some(Ok(next)) => (level.page, level.more_after) = next,
                    Some(Err(error)) => return Some(Err((level.path.clone(), cannot_read(&error)))),
                    None => drop(self.levels.pop()),
                }
                continue;
            };
            let path = level.path.join(name);
            match kind {
                Kind::File => return Some(Ok(path)),
                Kind::Special => return Some(Err((path, "it is not a regular file".to_owned()))),
                Kind::Folder => {
                    if let Err(error) = self.enter(&path) {
                        return Some(Err((path, cannot_read(&error))));
                    }
                }
            }
        }
    }
}

/// The first `size` entries after `last` that are not hidden, and the last of them if more follow.
fn list(
    folder: &Path,
    last: Option<&Entry>,
    size: usize,
) -> io::Result<(std::vec::IntoIter<Entry>, Option<Entry>)> {
    let (mut smallest, mut has_more) = (BinaryHeap::new(), false);
    for entry in folder.read_dir()? {
        let entry = entry?;
        let mut name = entry.file_name();
        if name.as_encoded_bytes().starts_with(b".") {
            continue;
        }
        let kind = kind_of(&entry);
        if kind == Kind::Folder {
            name.push(MAIN_SEPARATOR_STR);
        }
        let entry = (name, kind);
        if last.is_some_and(|last| entry <= *last) {
            continue;
        }
        if smallest.len() < size {
            smallest.push(entry);
            continue;
        }
        has_more = true;
        if let Some(mut largest) = smallest.peek_mut().filter(|largest| entry < **largest) {
            *largest = entry;
        }
    }
    let more_after = smallest.peek().filter(|_| has_more).cloned();
    Ok((smallest.into_sorted_vec().into_iter(), more_after))
}

/// What cannot be looked at counts as a file, and reading it says why.
fn kind_of(entry: &std::fs::DirEntry) -> Kind {
    let followed = entry.file_type().and_then(|kind| match kind.is_symlink() {
        true => Ok(entry.path().metadata()?.file_type()),
        false => Ok(kind),
    });
    match followed {
        Ok(kind) if kind.is_dir() => Kind::Folder,
        Ok(kind) if !kind.is_file() => Kind::Special,
        _ => Kind::File,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_of_any_size_give_byte_order() {
        let root = tempfile::tempdir().unwrap();
        let names = ["B", "a-b", "a.txt", "a/x", "a/y/z", "a0", "b", "c", "é"];
        for name in names {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, "").unwrap();
        }
        for page_size in 1..=names.len() {
            let mut walk = Walk { levels: Vec::new(), page_size };
            walk.enter(root.path()).unwrap();
            let found: Vec<_> = walk.map(Result::unwrap).collect();
            assert_eq!(found, names.map(|name| root.path().join(name)), "pages of {page_size}");
        }
    }
}
