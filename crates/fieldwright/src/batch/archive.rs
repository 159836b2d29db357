//! The members of a `.zip` archive, and the content of a `.gz` stream, within the limits.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::Input;
use crate::Limits;

/// The documents of an archive, in byte order of name.
pub(super) struct Members {
    archive: ZipArchive<BufReader<File>>,
    name: String,
    /// The name and the index of each member that is still to come.
    due: std::vec::IntoIter<(String, usize)>,
    limits: Limits,
    unpacked: u64,
}

/// Whether the file is an archive of several documents. One of a single document is read as that.
pub fn holds_several(path: &Path, limits: &Limits) -> bool {
    Members::open(path, limits).is_some_and(|members| members.len() > 1)
}

impl Members {
    /// None unless the file is named as an archive, and is a sound one within the size limit. Reading
    /// it as a document then says what is wrong.
    pub(super) fn open(path: &Path, limits: &Limits) -> Option<Self> {
        path.extension().filter(|extension| extension.eq_ignore_ascii_case("zip"))?;
        path.metadata().ok().filter(|about| about.is_file() && about.len() <= limits.input_bytes)?;
        let mut archive = ZipArchive::new(BufReader::new(File::open(path).ok()?)).ok()?;
        let mut due = Vec::new();
        for index in 0..archive.len() {
            let member = archive.by_index_raw(index).ok()?;
            let name = member.name().ok()?.replace('\\', "/");
            // A Mac adds a folder of its own notes to an archive.
            let is_hidden =
                |step: &str| step == "__MACOSX" || step.starts_with('.') && !matches!(step, "." | "..");
            if member.is_file() && !name.split('/').any(is_hidden) {
                due.push((name, index));
            }
        }
        due.sort();
        let name = path.to_string_lossy().into_owned();
        (!due.is_empty()).then(|| Self { archive, name, due: due.into_iter(), limits: *limits, unpacked: 0 })
    }

    /// The member of this name, whichever came before.
    pub(super) fn named(&mut self, wanted: &str) -> Option<Input> {
        let due = self.due.as_slice();
        let (name, index) = due[due.binary_search_by(|(name, _)| (**name).cmp(wanted)).ok()?].clone();
        self.unpacked = 0;
        Some(self.input(&name, index))
    }

    fn input(&mut self, name: &str, index: usize) -> Input {
        Input::new(format!("{}/{name}", self.name), self.unpack(index))
    }

    fn unpack(&mut self, index: usize) -> Result<Vec<u8>, String> {
        let broken = |why: &dyn std::fmt::Display| format!("cannot unpack the file: {why}");
        let member = self.archive.by_index(index).map_err(|why| broken(&why))?;
        let room = self.limits.unpacked_bytes.saturating_sub(self.unpacked);
        if member.size() > room {
            return Err(past_the_limit(&self.limits));
        }
        // The size that an archive states need not be true.
        let mut bytes = Vec::new();
        let read = member.take(room.min(self.limits.input_bytes).saturating_add(1)).read_to_end(&mut bytes);
        self.unpacked += bytes.len() as u64;
        read.map_err(|why| broken(&why))?;
        if bytes.len() as u64 > room { Err(past_the_limit(&self.limits)) } else { Ok(bytes) }
    }
}

impl Iterator for Members {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        self.due.next().map(|(name, index)| self.input(&name, index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.due.size_hint()
    }
}

impl ExactSizeIterator for Members {}

fn past_the_limit(limits: &Limits) -> String {
    format!("the archive unpacks to more than the limit of {} bytes", limits.unpacked_bytes)
}

/// The content of a `.gz` stream. Past the limit it fails, so that a cut record is not taken for a whole one.
pub(super) struct Unpacked<R>(io::Take<MultiGzDecoder<R>>, Limits);

impl<R: Read> Unpacked<R> {
    pub(super) fn new(packed: R, limits: &Limits) -> Self {
        Self(MultiGzDecoder::new(packed).take(limits.unpacked_bytes), *limits)
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.limit() == 0 && self.0.get_mut().read(&mut [0])? > 0 {
            return Err(io::Error::other(past_the_limit(&self.1)));
        }
        self.0.read(buffer)
    }
}
