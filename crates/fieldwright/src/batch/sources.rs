//! The way back from an artifact's `source` to its document.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use fieldwright_core::hash::sha256;

use super::archive::Members;
use super::inputs::Stream;
use super::{Input, Inputs};
use crate::{Limits, Replay};

/// Finds documents by their source. An archive or a file of records stays open, since its documents
/// are mostly asked for in order.
#[derive(Default)]
pub struct Sources {
    archive: Option<(PathBuf, Members)>,
    /// With the line of the last record taken.
    records: Option<(PathBuf, u64, Stream)>,
    /// Documents that may have moved, by their SHA-256.
    by_content: HashMap<String, Input>,
}

impl Sources {
    /// Looks among these documents first.
    pub fn among(inputs: Inputs, limits: &Limits) -> Self {
        let keyed = |input: Input| {
            let input = if input.source() == "-" { input.loaded(limits) } else { input };
            Some((sha256(&input.bytes(limits).ok()?), input))
        };
        Self { by_content: inputs.into_iter().filter_map(keyed).collect(), ..Self::default() }
    }

    /// The paths of which one is the file that holds a source's document.
    pub fn files_of(source: &str) -> impl Iterator<Item = &Path> {
        let file = file_and_line(source).map(|(file, _)| file);
        [Path::new(source)].into_iter().chain(file).flat_map(Path::ancestors)
    }

    /// The document of a stored artifact; none if it names no source, or standard input.
    pub fn of(&mut self, artifact: &Replay) -> Option<Input> {
        let hash = artifact.json().get("input").and_then(|input| input.get("sha256")?.as_str());
        if let Some(input) = hash.and_then(|hash| self.by_content.get(hash)) {
            return Some(input.clone());
        }
        let source = artifact.source().filter(|source| *source != "-" && !source.starts_with("-:"))?;
        Some(self.find(source, None, &artifact.limits().unwrap_or_default()))
    }

    /// `moved_to` is the file to read in place of the one that `source` names.
    pub fn find(&mut self, source: &str, moved_to: Option<&Path>, limits: &Limits) -> Input {
        let Some((file, line)) = file_and_line(source).filter(|_| !Path::new(source).exists()) else {
            return self.whole(moved_to.unwrap_or(Path::new(source)), limits);
        };
        let file = moved_to.unwrap_or(file);
        let mut records = match self.records.take().filter(|(open, passed, _)| open == file && *passed < line)
        {
            Some((.., records)) => records,
            None => self.whole(file, limits).records(limits),
        };
        // A file that has no records gives one document, which says why.
        let line_of = |record: &Input| {
            Some(record.source())
                .filter(|source| Path::new(source) != file)
                .and_then(file_and_line)
                .map(|it| it.1)
        };
        let found = records.find(|record| line_of(record).is_none_or(|at| at == line));
        self.records = found.is_some().then(|| (file.to_owned(), line, records));
        found
            .unwrap_or_else(|| Input::new(source.to_owned(), Err(format!("no record starts at line {line}"))))
    }

    /// A file, or a member of an archive.
    fn whole(&mut self, path: &Path, limits: &Limits) -> Input {
        let member = path.ancestors().skip(1).find(|outer| outer.is_file()).and_then(|outer| {
            if self.archive.as_ref().is_none_or(|(open, _)| open != outer) {
                self.archive = Some((outer.to_owned(), Members::open(outer, limits)?));
            }
            let name = path.to_str()?.get(outer.as_os_str().len() + 1..)?;
            self.archive.as_mut()?.1.named(name)
        });
        member.unwrap_or_else(|| Input::file(path.to_owned()))
    }
}

/// The parts of a record's source: `orders.csv:12`.
fn file_and_line(source: &str) -> Option<(&Path, u64)> {
    let (file, line) = source.rsplit_once(':')?;
    Some((Path::new(file), line.parse().ok()?))
}
