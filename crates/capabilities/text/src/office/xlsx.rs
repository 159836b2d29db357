//! Excel workbooks: the visible sheets, each cell as its format shows it.

use fieldwright_core::{Diagnostic, Document, Error, InputKind, Limits, Span};
use rustc_hash::FxHashMap;

use super::numbers::{Format, built_in};
use super::{Archive, column_name, finish};
use crate::sheet::Sheet;
use crate::xml::{Event, Events};
use crate::{Reader, refusal};

const LAST_COLUMN: usize = 16_383;

#[derive(Default)]
struct Workbook {
    strings: Vec<String>,
    /// The format of each cell style.
    formats: Vec<Format>,
    from_1904: bool,
    sheet: Sheet,
    names: Vec<(Span, Box<str>)>,
    /// The first formula that has no stored result.
    uncalculated: Option<String>,
}

/// The cell being read.
#[derive(Default)]
struct Entry<'a> {
    column: usize,
    kind: &'a str,
    style: usize,
    has_formula: bool,
    stored: String,
}

pub(crate) fn read(bytes: &[u8], reader: &mut Reader) -> Result<Document, Error> {
    let limits = reader.options.limits;
    let mut archive = Archive::open(bytes, reader)?;
    let mut workbook = Workbook {
        strings: shared_strings(&archive.text("xl/sharedStrings.xml")?.unwrap_or_default(), &limits)?,
        formats: formats(&archive.text("xl/styles.xml")?.unwrap_or_default(), &limits)?,
        ..Workbook::default()
    };
    let (index, relations) =
        (archive.required("xl/workbook.xml")?, archive.required("xl/_rels/workbook.xml.rels")?);
    let (mut events, mut targets) = (Events::new(&relations, &limits), FxHashMap::default());
    while let Some(event) = events.next()? {
        if let Event::Open(tag) = event {
            targets.extend(tag.get("Id").zip(tag.get("Target")));
        }
    }
    let (mut events, mut sheets) = (Events::new(&index, &limits), 0);
    while let Some(event) = events.next()? {
        let Event::Open(tag) = event else { continue };
        workbook.from_1904 |= matches!(tag.get("date1904"), Some("1" | "true"));
        if tag.name == "sheet"
            && tag.get("state").is_none_or(|state| state == "visible")
            && let Some(target) = tag.get("id").and_then(|id| targets.remove(id))
        {
            sheets += 1;
            refusal::check_pages(sheets, &limits)?;
            let xml = archive
                .required(&target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned))?;
            let name = events.unescape(tag.get("name").unwrap_or_default())?;
            workbook.add_sheet(&name[..name.floor_char_boundary(128)], &xml, reader)?;
        }
    }
    let mut document = finish(workbook.sheet.document, InputKind::Xlsx, workbook.names);
    document.diagnostics.extend(workbook.uncalculated.map(|cell| {
        let message = format!(
            "the formula in {cell} has no stored result; open the workbook in a spreadsheet and save it"
        );
        Diagnostic::new("formula_not_calculated", message)
    }));
    Ok(document)
}

impl Workbook {
    fn add_sheet(&mut self, name: &str, xml: &str, reader: &mut Reader) -> Result<(), Error> {
        let mut events = Events::new(xml, &reader.options.limits);
        let (mut row, mut next_column, mut entry, mut text) =
            (0u32, 0, Entry::default(), Collector::default());
        while let Some(event) = events.next()? {
            text.take(&event, &mut entry.stored);
            match event {
                Event::Open(tag) if tag.name == "row" => {
                    let number =
                        tag.get("r").and_then(|number| number.parse().ok()).unwrap_or(row.saturating_add(1));
                    if number.saturating_sub(1) > row {
                        self.sheet.end_row();
                    }
                    (row, next_column) = (number, 0);
                }
                Event::Open(tag) if tag.name == "c" => {
                    let column = tag.get("r").and_then(column_number).unwrap_or(next_column).min(LAST_COLUMN);
                    let style = tag.get("s").and_then(|style| style.parse().ok()).unwrap_or(0);
                    entry = Entry { column, kind: tag.get("t").unwrap_or("n"), style, ..Entry::default() };
                    next_column = column + 1;
                }
                Event::Open(tag) if tag.name == "f" => entry.has_formula = true,
                Event::Close("c") => {
                    let (shown, place) =
                        (self.shown(&entry), || format!("{name}!{}{row}", column_name(entry.column)));
                    // Many cells can share one long string.
                    reader.count_unpacked(shown.len() as u64)?;
                    match self.sheet.add_cell(entry.column, &shown, false) {
                        Some(span) => self.names.push((span, place().into())),
                        None if entry.has_formula && entry.kind == "n" => {
                            _ = self.uncalculated.get_or_insert_with(place)
                        }
                        None => {}
                    }
                }
                Event::Close("row") => self.sheet.end_row(),
                _ => {}
            }
        }
        self.sheet.end_row();
        self.sheet.end_sheet();
        Ok(())
    }

    fn shown(&self, entry: &Entry) -> String {
        let stored = entry.stored.as_str();
        let shown = match entry.kind {
            "s" => Some(
                stored
                    .trim()
                    .parse()
                    .ok()
                    .and_then(|index: usize| self.strings.get(index))
                    .cloned()
                    .unwrap_or_default(),
            ),
            "b" => Some(if stored == "0" { "false" } else { "true" }.to_owned()),
            "n" => self.formats.get(entry.style).unwrap_or(&Format::default()).show(stored, self.from_1904),
            _ => None,
        };
        shown.as_deref().unwrap_or(stored).replace("_x000D_", "")
    }
}

fn column_number(reference: &str) -> Option<usize> {
    let letters = reference.bytes().take_while(u8::is_ascii_uppercase).take(3);
    letters.fold(0, |number: usize, letter| number * 26 + usize::from(letter - b'A') + 1).checked_sub(1)
}

/// Gathers the text of values, without the readings that Japanese text carries along.
#[derive(Default)]
struct Collector {
    is_in_value: bool,
    is_in_reading: bool,
}

impl Collector {
    fn take(&mut self, event: &Event, into: &mut String) {
        match event {
            Event::Open(tag) => {
                self.is_in_value = matches!(tag.name, "t" | "v");
                self.is_in_reading |= tag.name == "rPh";
            }
            Event::Text(text, _) if self.is_in_value && !self.is_in_reading => into.push_str(text),
            Event::Text(..) => {}
            Event::Close(name) => {
                (self.is_in_value, self.is_in_reading) = (false, self.is_in_reading && *name != "rPh")
            }
        }
    }
}

fn shared_strings(xml: &str, limits: &Limits) -> Result<Vec<String>, Error> {
    let (mut events, mut text) = (Events::new(xml, limits), Collector::default());
    let (mut strings, mut current) = (Vec::new(), String::new());
    while let Some(event) = events.next()? {
        text.take(&event, &mut current);
        if matches!(event, Event::Close("si")) {
            strings.push(std::mem::take(&mut current));
        }
    }
    Ok(strings)
}

fn formats(xml: &str, limits: &Limits) -> Result<Vec<Format>, Error> {
    let mut events = Events::new(xml, limits);
    let (mut custom, mut formats, mut in_cell_styles) = (FxHashMap::default(), Vec::new(), false);
    while let Some(event) = events.next()? {
        match event {
            Event::Open(tag) => {
                in_cell_styles |= tag.name == "cellXfs";
                let id: u32 = tag.get("numFmtId").and_then(|id| id.parse().ok()).unwrap_or(0);
                if let Some(code) = tag.get("formatCode") {
                    custom.insert(id, Format::new(&events.unescape(code)?));
                } else if in_cell_styles && tag.name == "xf" {
                    formats.push(custom.get(&id).cloned().unwrap_or_else(|| Format::new(built_in(id))));
                }
            }
            Event::Close("cellXfs") => break,
            _ => {}
        }
    }
    Ok(formats)
}
