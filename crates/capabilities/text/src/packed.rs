//! A document that comes packed, with gzip or alone in a zip archive. It keeps its own kind.

use std::io::Read;

use fieldwright_core::{Document, Error};
use flate2::read::MultiGzDecoder;

use crate::{Reader, refusal};

impl Reader<'_> {
    /// Unpacks bytes that are in no format of a document, or says what they are.
    pub(crate) fn read_packed(&mut self, bytes: &[u8], file_name: Option<&str>) -> Result<Document, Error> {
        let (part, mut document) = match bytes {
            [0x1f, 0x8b, ..] => {
                let name = file_name.map(|name| match name.rsplit_once('.') {
                    Some((stem, extension)) if extension.eq_ignore_ascii_case("gz") => stem,
                    _ => name,
                });
                ("gzip".to_owned(), self.read_inner(&self.gunzip(bytes)?, name)?)
            }
            #[cfg(feature = "office")]
            [b'P', b'K', ..] if crate::sniff::is_zip(bytes) => {
                let (name, file) = crate::office::only_file(bytes, self)?;
                let document = self.read_inner(&file, Some(&name))?;
                (name, document)
            }
            _ => return Err(refusal::binary(bytes)),
        };
        // Offsets count in the unpacked file, and the part's name says so.
        for first in document.parts.iter_mut().take(1) {
            first.name = Some(first.name.take().map_or(part.clone(), |own| format!("{part}/{own}")));
        }
        Ok(document)
    }

    fn gunzip(&self, bytes: &[u8]) -> Result<Vec<u8>, Error> {
        let most = self.largest_input().min(self.options.limits.unpacked_bytes);
        let mut file = Vec::new();
        MultiGzDecoder::new(bytes)
            .take(most + 1)
            .read_to_end(&mut file)
            .map_err(|cause| refusal::unreadable("the gzip file is corrupt or truncated").caused_by(cause))?;
        self.check_unpacked_file(file.len() as u64)?;
        Ok(file)
    }

    /// A packed document may be as large as one that comes as it is.
    pub(crate) fn check_unpacked_file(&self, size: u64) -> Result<(), Error> {
        let limit = self.options.limits.unpacked_bytes;
        if self.unpacked.saturating_add(size) > limit {
            return Err(refusal::unpacks_too_far(limit));
        }
        if size > self.largest_input() {
            return Err(refusal::too_large_unpacked(self.largest_input()));
        }
        Ok(())
    }
}
