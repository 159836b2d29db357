//! Reading one file, or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Limits;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// The file's bytes. Of a file past the size limit it reads one byte more, which the library refuses.
pub fn read(path: &Path, limits: &Limits) -> Result<Vec<u8>, String> {
    let most = limits.input_bytes.saturating_add(1);
    let read = || -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if is_stdin(path) {
            io::stdin().lock().take(most).read_to_end(&mut bytes)?;
        } else {
            let file = File::open(path)?;
            bytes.try_reserve_exact(file.metadata()?.len().min(most) as usize)?;
            file.take(most).read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    };
    read().map_err(|error| cannot_read(&error))
}

/// Without the path, which is the artifact's `source` and must stay out of its hash.
pub fn cannot_read(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "cannot read the file: it does not exist".to_owned(),
        io::ErrorKind::IsADirectory => "cannot read the file: it is a folder".to_owned(),
        _ => format!("cannot read the file: {error}"),
    }
}
