//! Replacing a file's content and nothing else about it.

use std::fs::{File, Metadata};
use std::io::{self, Seek};
use std::path::Path;

/// Links, permissions and the owner stay. A reader sees the old content or the new, never a part,
/// unless the file has several names or an owner that a new file cannot be given.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let path = path.canonicalize()?;
    let old = path.metadata()?;
    if !old.is_file() || old.permissions().readonly() {
        return Err(io::Error::other("it is read-only, or no regular file"));
    }
    let mut new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    write(new.as_file_mut())?;
    if !take_the_place_of(new.as_file(), &old) {
        let mut file = File::options().write(true).open(&path)?;
        new.rewind()?;
        let length = io::copy(&mut new, &mut file)?;
        file.set_len(length)?;
        return file.sync_all();
    }
    new.as_file().set_permissions(old.permissions())?;
    new.as_file().sync_all()?;
    new.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// Gives the new file the old one's owner, and says whether it can then stand for it.
#[cfg(unix)]
fn take_the_place_of(new: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    old.nlink() == 1 && fchown(new, Some(old.uid()), Some(old.gid())).is_ok()
}

#[cfg(not(unix))]
fn take_the_place_of(_: &File, _: &Metadata) -> bool {
    true
}
