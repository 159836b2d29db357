//! A file that is read once, for several contracts or for the several documents in it.

use std::borrow::Cow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fieldwright_core::{Document, Error, ErrorKind, Json, Options, hash};
use fieldwright_text::RowUse;

use crate::extractor::internal_error;
use crate::ocr::{Recorded, Recorder};
use crate::{Extractor, split};

pub(crate) struct ReadFile {
    pub bytes: Vec<u8>,
    pub sha256: String,
    pub document: Result<Document, Error>,
    /// What OCR gave for each picture.
    scans: Vec<Json>,
    as_lines: bool,
    row_use: RowUse,
}

impl std::fmt::Debug for ReadFile {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("ReadFile").field("sha256", &self.sha256).finish_non_exhaustive()
    }
}

/// What an extraction starts from.
#[derive(Clone, Copy)]
pub(crate) enum File<'a> {
    Unread(&'a [u8]),
    Read(&'a ReadFile),
}

impl<'a> File<'a> {
    pub fn bytes(self) -> &'a [u8] {
        match self {
            Self::Unread(bytes) => bytes,
            Self::Read(file) => &file.bytes,
        }
    }

    pub fn sha256(self) -> String {
        match self {
            Self::Unread(bytes) => hash::sha256(bytes),
            Self::Read(file) => file.sha256.clone(),
        }
    }
}

impl ReadFile {
    /// What the artifact of the document that `options` name records of OCR.
    pub fn scans(&self, options: &Options) -> Vec<Json> {
        match (&self.document, &options.segment) {
            (Ok(document), Some(segment)) => split::scans_of(document, &self.scans, segment),
            _ => self.scans.clone(),
        }
    }
}

impl Extractor {
    pub(crate) fn read_file(&self, bytes: Vec<u8>, options: &Options) -> ReadFile {
        let recorder = self.ocr.as_deref().map(Recorder::new);
        let mut whole = Options::default();
        whole.source.clone_from(&options.source);
        let read = || self.read_for(&bytes, &whole, recorder.as_ref().map(|it| it as _), true, self.row_use);
        let document = catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(internal_error()));
        let scans = recorder.map(Recorder::into_records).unwrap_or_default();
        ReadFile {
            sha256: hash::sha256(&bytes),
            bytes,
            document,
            scans,
            row_use: self.row_use,
            as_lines: self.contract.reads_lines(),
        }
    }

    /// The document that `options` name, as this contract reads it.
    pub(crate) fn document_of<'a>(
        &self,
        file: &'a ReadFile,
        options: &Options,
    ) -> Result<Cow<'a, Document>, Error> {
        let has_rows = file
            .document
            .as_ref()
            .map_or_else(|why| why.kind() == ErrorKind::Limit, |it| !it.tables.is_empty());
        if file.as_lines != self.contract.reads_lines() || file.row_use != self.row_use && has_rows {
            let scans = Recorded::all(file.scans.clone());
            return self
                .read_for(&file.bytes, options, self.ocr.as_ref().map(|_| &scans as _), true, self.row_use)
                .map(Cow::Owned);
        }
        let whole = file.document.as_ref().map_err(|why| Error::new(ErrorKind::Input, why.to_string()))?;
        options.segment.as_ref().map_or(Ok(Cow::Borrowed(whole)), |it| split::cut(whole, it).map(Cow::Owned))
    }
}
