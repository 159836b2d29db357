//! The documents that a list of paths names, one at a time.

use std::borrow::Cow;
use std::io::{BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fieldwright_text::records::Records;

use super::archive::{self, Members};
use super::folder::{Found, Walk};
use crate::file::{File, ReadFile};
use crate::input::{self, cannot_read};
use crate::{Artifact, Error, ErrorKind, Extractor, Limits, Options, Segment};

const READ_BUFFER: usize = 1 << 16;

pub(super) type Stream = Box<dyn Iterator<Item = Input> + Send>;

/// One document of a batch.
#[derive(Clone, Debug)]
pub struct Input {
    source: String,
    content: Content,
    segment: Option<Segment>,
}

#[derive(Clone, Debug)]
enum Content {
    /// Not read yet, so that reading is parallel and a resumed run skips it for free.
    File(PathBuf),
    /// With a file name that tells the format, where the source does not.
    Bytes(Vec<u8>, Option<&'static str>),
    Read(Arc<ReadFile>, Option<&'static str>),
    Unreadable(String),
}

impl Input {
    /// A document that is in memory. Its name hints at its format.
    pub fn from_bytes(source: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self::new(source.into(), Ok(bytes.into()))
    }

    /// Its path as given. A record has its line, as in `orders.csv:12`, and a member of an archive has
    /// its name, as in `march.zip/17.pdf`.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Where it stands in its file, if that was split.
    pub fn segment(&self) -> Option<&Segment> {
        self.segment.as_ref()
    }

    /// Its bytes. Of a file past the size limit it reads only enough for an extractor to refuse it.
    pub fn bytes(&self, limits: &Limits) -> Result<Cow<'_, [u8]>, Error> {
        let bytes = match &self.content {
            Content::File(path) => input::read(path, limits).map(Cow::Owned),
            Content::Bytes(bytes, _) => Ok(bytes.into()),
            Content::Read(file, _) => Ok((&file.bytes).into()),
            Content::Unreadable(why) => Err(why.clone()),
        };
        bytes.map_err(|why| Error::new(ErrorKind::Input, why))
    }

    /// A document that is in memory, or why it is not.
    #[doc(hidden)]
    pub fn new(source: String, bytes: Result<Vec<u8>, String>) -> Self {
        let content = bytes.map_or_else(Content::Unreadable, |bytes| Content::Bytes(bytes, None));
        Self { source, content, segment: None }
    }

    /// Only one of its documents.
    #[doc(hidden)]
    #[must_use]
    pub fn at(self, segment: impl Into<Option<Segment>>) -> Self {
        Self { segment: segment.into(), ..self }
    }

    pub(crate) fn read_as(&self, file: Arc<ReadFile>) -> Self {
        Self {
            source: self.source.clone(),
            content: Content::Read(file, self.hint()),
            segment: self.segment.clone(),
        }
    }

    /// Its file, as `extractor` reads it; none if its bytes cannot be had.
    pub(crate) fn read_by(&self, extractor: &Extractor) -> Result<Arc<ReadFile>, Error> {
        match &self.content {
            Content::Read(file, _) => Ok(Arc::clone(file)),
            _ => {
                let bytes = self.bytes(&extractor.setup.limits)?.into_owned();
                Ok(Arc::new(extractor.read_file(bytes, &self.options(&Options::default()))))
            }
        }
    }

    /// `given` with its file's name and its segment.
    pub(crate) fn options(&self, given: &Options) -> Options {
        let mut options = given.clone().with_source(self.file_name());
        options.segment.clone_from(&self.segment);
        options
    }

    fn hint(&self) -> Option<&'static str> {
        if let Content::Bytes(_, hint) | Content::Read(_, hint) = self.content { hint } else { None }
    }

    /// Reads its file now, since a pipe can be read only once.
    #[doc(hidden)]
    pub fn loaded(self, limits: &Limits) -> Self {
        match &self.content {
            Content::File(path) => Self::new(self.source, input::read(path, limits)).at(self.segment),
            _ => self,
        }
    }

    /// The name that tells a reader its format.
    #[doc(hidden)]
    pub fn file_name(&self) -> &str {
        self.hint().unwrap_or(&self.source)
    }

    /// What `run` makes of its bytes, or else the `failed` artifact of `extractor`; either with its source.
    pub(crate) fn extract(
        &self,
        extractor: &Extractor,
        options: &Options,
        run: impl FnOnce(File, &Options) -> Artifact,
    ) -> Artifact {
        let options = self.options(options);
        let mut artifact = match (&self.content, self.bytes(&extractor.setup.limits)) {
            (Content::Read(file, _), _) => run(File::Read(file), &options),
            (_, Ok(bytes)) => run(File::Unread(&bytes), &options),
            (_, Err(why)) => extractor.failure(why.message(), &options),
        };
        artifact.source = Some(self.source.clone());
        artifact
    }

    pub(super) fn file(path: PathBuf) -> Self {
        Self { source: path.to_string_lossy().into_owned(), content: Content::File(path), segment: None }
    }

    /// Each of its records as a document.
    #[doc(hidden)]
    pub fn records(self, limits: &Limits) -> Stream {
        let Self { source, content, .. } = self;
        let reader: Result<Box<dyn Read + Send>, String> = match content {
            Content::File(path) => input::open(&path).map_err(|error| cannot_read(&error)),
            Content::Bytes(bytes, _) => Ok(Box::new(Cursor::new(bytes))),
            Content::Read(file, _) => Ok(Box::new(Cursor::new(file.bytes.clone()))),
            Content::Unreadable(why) => Err(why),
        };
        let name = source.to_lowercase();
        let records = reader.and_then(|reader| {
            let (name, reader) = match name.strip_suffix(".gz") {
                Some(inner) => (inner, Box::new(archive::Unpacked::new(reader, limits)) as _),
                None => (&*name, reader),
            };
            let extension = Path::new(name).extension().and_then(|extension| extension.to_str());
            Records::new(
                Box::new(BufReader::with_capacity(READ_BUFFER, reader)),
                extension,
                limits.input_bytes,
            )
        });
        match records {
            Err(why) => Box::new(std::iter::once(Self::new(source, Err(why)))),
            Ok(records) => {
                let hint = Some(records.hint());
                Box::new(records.map(move |record| Self {
                    source: format!("{source}:{}", record.line),
                    content:
                        record.bytes.map_or_else(Content::Unreadable, |bytes| Content::Bytes(bytes, hint)),
                    segment: None,
                }))
            }
        }
    }
}

impl Extractor {
    /// Extracts from a document of a batch. One that cannot be read gives a `failed` artifact.
    pub fn extract_input(&self, input: &Input, options: &Options) -> Artifact {
        input.extract(self, options, |file, options| self.run(file, options, None))
    }
}

/// The documents in files, folders and `.zip` archives, found lazily. `-` is standard input.
///
/// A folder or an archive is read in byte order of path, without the names that start with a dot.
#[derive(Clone, Debug)]
#[must_use]
pub struct Inputs {
    paths: Vec<PathBuf>,
    by_record: bool,
    limits: Limits,
    output: Option<PathBuf>,
}

impl Inputs {
    /// The documents at or under these paths.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let paths = paths.into_iter().map(Into::into).collect();
        Self { paths, by_record: false, limits: Limits::default(), output: None }
    }

    /// Takes each JSON Lines record, CSV row or line of text as a document.
    pub fn by_record(self) -> Self {
        Self { by_record: true, ..self }
    }

    /// Sets the bounds on each document, and on what an archive may unpack to.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Leaves the run's own output out of the folders.
    #[doc(hidden)]
    pub fn without(self, output: &Path) -> Self {
        Self { output: output.canonicalize().ok(), ..self }
    }

    /// How many documents there are, if that can be told without reading them.
    #[doc(hidden)]
    pub fn count(&self) -> Option<u64> {
        let count = |found: Found| {
            found.ok().and_then(|path| Members::open(&path, &self.limits)).map_or(1, |members| members.len())
        };
        (!self.by_record)
            .then(|| files(self.paths.clone(), self.output.clone()).map(count).sum::<usize>() as u64)
    }
}

impl IntoIterator for Inputs {
    type Item = Input;
    type IntoIter = Box<dyn Iterator<Item = Input> + Send>;

    fn into_iter(self) -> Stream {
        let Self { paths, by_record, limits, output } = self;
        let documents = files(paths, output).flat_map(move |found| {
            let members = found.as_ref().ok().and_then(|path| Members::open(path, &limits));
            let members = members.filter(|members| by_record || members.len() > 1);
            let whole = members.is_none().then(|| match found {
                Ok(path) => Input::file(path),
                Err((path, why)) => Input::new(path.to_string_lossy().into_owned(), Err(why)),
            });
            whole.into_iter().chain(members.into_iter().flatten())
        });
        match by_record {
            true => Box::new(documents.flat_map(move |document| document.records(&limits))),
            false => Box::new(documents),
        }
    }
}

/// The files that `paths` name or hold. The run's own `output`, a path without links, is left out.
pub fn files(paths: Vec<PathBuf>, output: Option<PathBuf>) -> impl Iterator<Item = Found> + Send {
    paths.into_iter().flat_map(move |path| {
        let output = output.clone();
        let is_output = move |path: &Path| {
            output.as_ref().is_some_and(|output| {
                path.file_name() == output.file_name()
                    && path.canonicalize().is_ok_and(|path| path == *output)
            })
        };
        let mut walk = Walk::new();
        let itself = match is_folder(&path) {
            true => walk.enter(&path).err().map(|error| Err((path, cannot_read(&error)))),
            false => Some(Ok(path)),
        };
        itself.into_iter().chain(walk.filter(move |found| !found.as_deref().is_ok_and(&is_output)))
    })
}

pub fn is_folder(path: &Path) -> bool {
    !input::is_stdin(path) && path.is_dir()
}
