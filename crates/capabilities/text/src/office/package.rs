//! The Open Packaging Conventions (ECMA-376, part 2): parts have any name, in any letter case, and are
//! found through relationships.

use std::io::{Cursor, Read};

use fieldwright_core::{Error, InputKind, Limits};
use rustc_hash::FxHashMap;
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use crate::xml::{Event, Events};
use crate::{Reader, decode, refusal};

/// Where the main part is in a package that does not say.
const USUAL_MAIN_PARTS: [&str; 3] = ["word/document2.xml", "word/document.xml", "xl/workbook.xml"];
/// Telling the format unpacks no more of a part than this.
const SNIFFED_BYTES: u64 = 64 * 1024;
/// What a desktop adds to an archive unasked, besides hidden files.
const LITTER: [&str; 3] = ["__macosx", "thumbs.db", "desktop.ini"];

pub(super) struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// Each entry's index, by the [`key`] of its name.
    entries: FxHashMap<String, usize>,
    limits: Limits,
}

/// The parts that one part refers to.
#[derive(Default)]
pub(super) struct Relationships {
    by_id: FxHashMap<String, String>,
    /// The first of each type, by the type's last word, which strict and transitional files share.
    by_type: FxHashMap<String, String>,
}

impl Relationships {
    pub fn target(&self, id: &str) -> Option<&str> {
        self.by_id.get(id).map(String::as_str)
    }

    pub fn of_type(&self, name: &str) -> Option<&str> {
        self.by_type.get(name).map(String::as_str)
    }
}

/// The format of an archive; none if it cannot be opened.
pub(crate) fn kind(bytes: &[u8]) -> Option<InputKind> {
    let mut package = Package::index(bytes, Limits::default()).ok()?;
    let Some(main) = package.main_part() else { return Some(InputKind::Binary) };
    let head = package.head(&main).unwrap_or_default();
    let root = Events::new(&head, &package.limits).child().ok().flatten().map(|root| root.name);
    Some(match (root, key(&main).as_str()) {
        (Some("document"), _) | (_, "word/document.xml") => InputKind::Docx,
        (Some("workbook"), _) | (_, "xl/workbook.xml") => InputKind::Xlsx,
        _ => InputKind::Binary,
    })
}

/// The name and the bytes of the one file in an archive that is no Word document or workbook.
pub(crate) fn only_file(bytes: &[u8], reader: &Reader) -> Result<(String, Vec<u8>), Error> {
    let mut package = Package::index(bytes, reader.options.limits)?;
    if package.main_part().is_some() || package.has("META-INF/manifest.xml") {
        let message = "the input is an office file of a kind that is not read (OpenDocument, PowerPoint, \
            XLSB); save it as XLSX, DOCX or PDF";
        return Err(refusal::unreadable(message));
    }
    let is_litter =
        |step: &str| LITTER.contains(&step) || (step.starts_with('.') && !matches!(step, "." | ".."));
    let is_file = |name: &str| !name.ends_with('/') && !name.split('/').any(is_litter);
    let files = package.entries.iter().filter(|(name, _)| is_file(name));
    let files: Vec<usize> = files.map(|(_, index)| *index).collect();
    let [index] = files[..] else {
        let count = files.len();
        return Err(refusal::unreadable(format!(
            "the zip archive holds {count} files, and not one document"
        )));
    };
    let entry = package.archive.by_index(index).map_err(unopened)?;
    reader.check_unpacked_file(entry.size())?;
    let name = entry.name().map_err(corrupt)?.into_owned();
    drop(entry);
    Ok((name, package.unpack(index)?))
}

impl<'a> Package<'a> {
    fn index(bytes: &'a [u8], limits: Limits) -> Result<Self, Error> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(corrupt)?;
        let names = archive.file_names().enumerate();
        let entries = names.filter_map(|(index, name)| Some((key(&name.ok()?), index))).collect();
        Ok(Self { archive, entries, limits })
    }

    /// The package and the name of its main part. It is refused by the sizes that it declares, and
    /// [`Self::bytes`] holds it to them.
    pub fn open(bytes: &'a [u8], reader: &mut Reader) -> Result<(Self, String), Error> {
        let mut package = Self::index(bytes, reader.options.limits)?;
        for index in 0..package.archive.len() {
            reader.count_unpacked(package.archive.by_index_raw(index).map_err(corrupt)?.size())?;
        }
        let main = package.main_part().ok_or_else(|| corrupt("its main part is missing"))?;
        Ok((package, main))
    }

    fn has(&self, name: &str) -> bool {
        self.entries.contains_key(&key(name))
    }

    fn main_part(&mut self) -> Option<String> {
        let declared = self.head("_rels/.rels").and_then(|xml| parse(&xml, "", &self.limits).ok());
        let declared = declared.as_ref().and_then(|parts| parts.of_type("officeDocument"));
        declared.into_iter().chain(USUAL_MAIN_PARTS).find(|name| self.has(name)).map(str::to_owned)
    }

    fn head(&mut self, name: &str) -> Option<String> {
        let mut bytes = Vec::new();
        let entry = self.archive.by_index(*self.entries.get(&key(name))?).ok()?;
        entry.take(SNIFFED_BYTES).read_to_end(&mut bytes).ok()?;
        Some(decode::decode(&bytes).text.into_owned())
    }

    fn unpack(&mut self, index: usize) -> Result<Vec<u8>, Error> {
        let entry = self.archive.by_index(index).map_err(unopened)?;
        if !matches!(entry.compression(), CompressionMethod::Stored | CompressionMethod::Deflated) {
            return Err(refusal::unreadable(
                "the zip archive is packed by another method than deflate; unpack it first",
            ));
        }
        let (size, mut bytes) = (entry.size(), Vec::new());
        if entry.take(size + 1).read_to_end(&mut bytes).map_err(corrupt)? as u64 > size {
            return Err(corrupt("a file unpacks to more than it declares"));
        }
        Ok(bytes)
    }

    pub fn bytes(&mut self, name: &str) -> Result<Vec<u8>, Error> {
        self.unpack(*self.entries.get(&key(name)).ok_or_else(|| corrupt(format!("{name} is missing")))?)
    }

    pub fn text(&mut self, name: &str) -> Result<String, Error> {
        Ok(decode::decode(&self.bytes(name)?).text.into_owned())
    }

    /// As [`Self::text`], and empty for a part that the package lacks.
    pub fn optional(&mut self, name: Option<&str>) -> Result<String, Error> {
        name.filter(|name| self.has(name)).map_or(Ok(String::new()), |name| self.text(name))
    }

    pub fn relationships(&mut self, part: &str) -> Result<Relationships, Error> {
        let (folder, file) = part.rsplit_once('/').unwrap_or(("", part));
        let xml = self.optional(Some(&resolve(folder, &format!("_rels/{file}.rels"))))?;
        parse(&xml, folder, &self.limits)
    }
}

fn parse(xml: &str, folder: &str, limits: &Limits) -> Result<Relationships, Error> {
    let (mut events, mut found) = (Events::new(xml, limits), Relationships::default());
    while let Some(event) = events.next()? {
        if let Event::Open(tag) = event
            && let Some((id, target)) = tag.get("Id").zip(tag.get("Target"))
            && tag.get("TargetMode") != Some("External")
        {
            let target = resolve(folder, &events.unescape(target)?);
            let kind = tag.get("Type").and_then(|kind| kind.rsplit('/').next()).unwrap_or_default();
            found.by_type.entry(kind.to_owned()).or_insert_with(|| target.clone());
            found.by_id.insert(id.to_owned(), target);
        }
    }
    Ok(found)
}

/// The name of the part that `target` leads to from `folder`.
fn resolve(folder: &str, target: &str) -> String {
    let folder = if target.starts_with(['/', '\\']) { "" } else { folder };
    let mut steps = Vec::new();
    for step in folder.split('/').chain(target.split(['/', '\\'])) {
        match step {
            "" | "." => {}
            ".." => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}

/// A name as it is compared: `Sheet%201.xml` is `sheet 1.xml`.
fn key(name: &str) -> String {
    let name = percent_encoding::percent_decode_str(name).decode_utf8_lossy();
    name.replace('\\', "/").trim_start_matches('/').to_ascii_lowercase()
}

fn unopened(cause: ZipError) -> Error {
    match cause {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            refusal::unreadable("the zip archive is password-protected; unpack it first")
        }
        _ => corrupt(cause),
    }
}

pub(super) fn corrupt(cause: impl std::fmt::Display) -> Error {
    refusal::unreadable(format!("the archive is corrupt or truncated: {cause}"))
}
