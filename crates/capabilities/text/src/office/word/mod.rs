//! Word documents: the headers, body, notes and footers that Word shows, with all changes accepted.

mod embedded;
mod layout;
mod runs;
mod story;
mod styles;

use fieldwright_core::{Diagnostic, Document, Error, ErrorKind, InputKind};
use rustc_hash::{FxHashMap, FxHashSet};

use self::layout::{Block, Writer};
use self::story::{References, Section, Story};
use self::styles::{Styles, is_on};
use super::finish;
use super::package::Package;
use crate::Reader;
use crate::xml::Events;

pub(crate) fn read(bytes: &[u8], reader: &mut Reader) -> Result<Document, Error> {
    let limits = reader.options.limits;
    let (mut package, main) = Package::open(bytes, reader)?;
    let parts = package.relationships(&main)?;
    let styles = Styles::read(&package.optional(parts.of_type("styles"))?, &limits)?;
    let mut has_even_pages = false;
    Events::new(&package.optional(parts.of_type("settings"))?, &limits)
        .descendants(|tag| has_even_pages |= tag.name == "evenAndOddHeaders" && is_on(tag))?;

    let mut parts_read =
        Parts { package, styles, reader, taken: FxHashSet::default(), diagnostics: Vec::new() };
    let (body, references) = parts_read.story(&main, |story| story.blocks())?.unwrap_or_default();
    let margins = shown_margins(&references.sections, has_even_pages);
    let mut add_margins = |writer: &mut Writer, wanted: &str| {
        let ids = margins.iter().filter(|(area, _)| *area == wanted).map(|(_, id)| id);
        for part in ids.filter_map(|id| parts.target(id)) {
            let blocks = parts_read.story(part, |story| story.blocks())?;
            blocks.into_iter().for_each(|(blocks, _)| writer.add(blocks, wanted));
        }
        Ok::<(), Error>(())
    };
    let mut writer = Writer::default();
    add_margins(&mut writer, "header")?;
    writer.add(body, "");
    add_margins(&mut writer, "footer")?;
    for kind in ["footnote", "endnote"] {
        let Some(part) = parts.of_type(&format!("{kind}s")) else { continue };
        let (mut notes, _) = parts_read.story(part, notes)?.unwrap_or_default();
        let ids = references.notes.iter().filter(|(of, _)| *of == kind);
        for (number, note) in (1..).zip(ids.filter_map(|(_, id)| notes.remove(id))) {
            writer.add(note, &format!("{kind} {number}"));
        }
    }
    let mut document = finish(writer.sheet.document, InputKind::Docx, writer.names);
    document.diagnostics.extend(parts_read.diagnostics);
    Ok(document)
}

struct Parts<'a, 'r, 'o> {
    package: Package<'a>,
    styles: Styles,
    reader: &'r mut Reader<'o>,
    /// The parts read so far. Each is read once, however often it is referred to.
    taken: FxHashSet<String>,
    diagnostics: Vec<Diagnostic>,
}

impl Parts<'_, '_, '_> {
    /// What `read` makes of a part's root element; none if the part has been read before.
    fn story<T>(
        &mut self,
        part: &str,
        read: fn(&mut Story) -> Result<T, Error>,
    ) -> Result<Option<(T, References)>, Error> {
        let Self { package, styles, reader, taken, diagnostics } = self;
        if !taken.insert(part.to_owned()) {
            return Ok(None);
        }
        let (xml, parts) = (package.optional(Some(part))?, package.relationships(part)?);
        let events = Events::new(&xml, &reader.options.limits);
        let mut embed = |id: &str| {
            let Some(name) = parts.target(id).filter(|name| taken.insert((*name).to_owned())) else {
                return Ok(Vec::new());
            };
            match package.bytes(name).and_then(|bytes| reader.read_inner(&bytes, Some(name))) {
                Ok(file) => Ok(embedded::blocks(&file)),
                Err(error) if error.kind() == ErrorKind::Input => {
                    diagnostics.push(Diagnostic::new("part_unreadable", format!("{name}: {error}")));
                    Ok(Vec::new())
                }
                Err(error) => Err(error),
            }
        };
        let mut story = Story::new(events, styles, &mut embed);
        story.events.child()?;
        Ok(Some((read(&mut story)?, story.references)))
    }
}

/// A part's notes, by id.
fn notes(story: &mut Story) -> Result<FxHashMap<String, Vec<Block>>, Error> {
    let mut notes = FxHashMap::default();
    while let Some(note) = story.events.child()? {
        notes.insert(note.get("id").unwrap_or_default().to_owned(), story.blocks()?);
    }
    Ok(notes)
}

/// The area and the relationship of each header and footer that some page has. A section inherits the kinds
/// that it leaves out. Those for a first page and for even pages stay in the file when they are switched off.
fn shown_margins(sections: &[Section], has_even_pages: bool) -> Vec<(&'static str, &str)> {
    let (mut current, mut shown) = (FxHashMap::default(), Vec::new());
    for section in sections {
        current
            .extend(section.references.iter().map(|(area, kind, id)| ((*area, kind.as_str()), id.as_str())));
        let kinds = [("first", section.has_title_page), ("default", true), ("even", has_even_pages)];
        for (kind, _) in kinds.into_iter().filter(|(_, is_on)| *is_on) {
            shown.extend(
                ["header", "footer"]
                    .into_iter()
                    .filter_map(|area| Some((area, *current.get(&(area, kind))?))),
            );
        }
    }
    shown
}
