//! Excel workbooks: the visible sheets, each cell as its format shows it.

mod codes;
mod merges;
mod numbers;
mod shared;

use std::ops::RangeInclusive;

use fieldwright_core::{Diagnostic, Document, Error, InputKind, Span};
use rustc_hash::FxHashSet;

use self::merges::Merges;
use self::shared::Styles;
use super::package::{Package, corrupt};
use super::{column_name, finish};
use crate::sheet::{Sheet, UNCALCULATED};
use crate::xml::{Event, Events, Tag};
use crate::{Reader, refusal};

const LAST_COLUMN: usize = 16_383;
/// So many ranges of array formulas are followed side by side.
const MOST_RANGES: usize = 256;

struct Workbook {
    strings: Vec<String>,
    styles: Styles,
    from_1904: bool,
    /// Whether the file leaves its formulas to whoever opens it. Programs that cannot calculate say so,
    /// and store 0 for each.
    awaits_calculation: bool,
    sheet: Sheet,
    most_rows: usize,
    names: Vec<(Span, Box<str>)>,
    /// The formulas that have no result: the first one's cell, and how many there are.
    uncalculated: Option<(String, usize)>,
}

/// A cell as it is stored.
#[derive(Default)]
struct Entry<'a> {
    kind: &'a str,
    style: usize,
    has_formula: bool,
    /// For a formula that fills a range, the range's last column and row.
    fills_to: Option<(usize, u32)>,
    stored: Option<String>,
}

/// A cell that shows something.
#[derive(Clone)]
struct Shown {
    column: usize,
    /// The row that stores it.
    row: u32,
    text: String,
}

pub(crate) fn read(bytes: &[u8], reader: &mut Reader) -> Result<Document, Error> {
    let (limits, most_rows) = (reader.options.limits, reader.options.most_rows());
    let (mut package, main) = Package::open(bytes, reader)?;
    let (index, parts) = (package.text(&main)?, package.relationships(&main)?);
    let mut related = |kind, usual| package.optional(parts.of_type(kind).or(Some(usual)));
    let mut workbook = Workbook {
        strings: shared::strings(&related("sharedStrings", "xl/sharedStrings.xml")?, &limits)?,
        styles: Styles::read(&related("styles", "xl/styles.xml")?, &limits)?,
        from_1904: false,
        awaits_calculation: false,
        sheet: Sheet::default(),
        most_rows,
        names: Vec::new(),
        uncalculated: None,
    };
    let (mut events, mut sheets, mut seen) = (Events::new(&index, &limits), Vec::new(), FxHashSet::default());
    while let Some(event) = events.next()? {
        let Event::Open(tag) = event else { continue };
        let flag = |name| tag.get(name).and_then(truth);
        workbook.from_1904 |= flag("date1904") == Some(true);
        workbook.awaits_calculation |=
            flag("fullCalcOnLoad") == Some(true) || flag("calcOnSave") == Some(false);
        if tag.name == "sheet" && tag.get("state").is_none_or(|state| state == "visible") {
            let name = events.unescape(tag.get("name").unwrap_or_default())?;
            let part = tag.get("id").and_then(|id| parts.target(id));
            let part = part.ok_or_else(|| corrupt(format!("the sheet `{name}` is missing")))?;
            sheets.extend(seen.insert(part).then_some((name, part)));
        }
    }
    refusal::check_pages(sheets.len(), &limits)?;
    for (name, part) in sheets {
        workbook.add_sheet(&name[..name.floor_char_boundary(128)], &package.text(part)?, reader)?;
    }
    let mut document = finish(workbook.sheet.document, InputKind::Xlsx, workbook.names);
    document.diagnostics.extend(workbook.uncalculated.map(|(cell, count)| {
        let others = if count > 1 { format!(" ({count} cells have none)") } else { String::new() };
        let message = format!(
            "the formula in {cell} has no stored result{others}; open the workbook in a spreadsheet and save it"
        );
        Diagnostic::new("formula_not_calculated", message)
    }));
    Ok(document)
}

impl Workbook {
    fn add_sheet(&mut self, name: &str, xml: &str, reader: &mut Reader) -> Result<(), Error> {
        let mut events = Events::new(xml, &reader.options.limits);
        let mut merges = Merges::of(xml, &reader.options.limits)?;
        let (mut row, mut next_column, mut cells) = (0u32, 0, Vec::new());
        let place = |column: usize, row: u32| format!("{name}!{}{row}", column_name(column));
        // Only the first cell of a range holds the formula that fills it: its columns, and its last row.
        let mut filled: Vec<(RangeInclusive<usize>, u32)> = Vec::new();
        while let Some(event) = events.next()? {
            match event {
                Event::Open(tag) if tag.name == "row" => {
                    let number =
                        tag.get("r").and_then(|number| number.parse().ok()).unwrap_or(row.saturating_add(1));
                    if number.saturating_sub(1) > row {
                        self.sheet.end_row();
                    }
                    (row, next_column) = (number, 0);
                    filled.retain(|(_, last_row)| *last_row >= row);
                }
                Event::Open(tag) if tag.name == "c" => {
                    let column = tag.get("r").and_then(column_number).unwrap_or(next_column).min(LAST_COLUMN);
                    next_column = column + 1;
                    let mut entry = Entry::read(&tag, &mut events)?;
                    let range =
                        entry.fills_to.filter(|end| *end != (column, row) && filled.len() < MOST_RANGES);
                    filled.extend(range.map(|(last_column, last_row)| (column..=last_column, last_row)));
                    entry.has_formula |= filled.iter().any(|(columns, _)| columns.contains(&column));
                    let text = if self.lacks_result(&entry) {
                        self.uncalculated.get_or_insert_with(|| (place(column, row), 0)).1 += 1;
                        UNCALCULATED.to_owned()
                    } else {
                        self.shown(&entry)?
                    };
                    // Many cells can share one long string.
                    reader.count_unpacked(text.len() as u64)?;
                    cells.extend(
                        Some(Shown { column, row, text }).filter(|cell| !cell.text.trim().is_empty()),
                    );
                }
                Event::Close("row") => {
                    merges.carry_into(row, &mut cells);
                    for cell in cells.drain(..) {
                        reader.count_unpacked(if cell.row < row { cell.text.len() as u64 } else { 0 })?;
                        let span = self.sheet.add_cell(cell.column, &cell.text, false);
                        self.names.extend(span.map(|span| (span, place(cell.column, cell.row).into())));
                    }
                    self.sheet.end_row();
                }
                _ => {}
            }
        }
        self.sheet.end_row();
        self.sheet.end_sheet(self.most_rows);
        Ok(())
    }

    fn lacks_result(&self, entry: &Entry) -> bool {
        let is_placeholder = match entry.stored.as_deref().map(str::trim) {
            None => true,
            // An empty text is a result: `=IF(A1="","",A1)`.
            Some("") => entry.kind != "str",
            Some(stored) => self.awaits_calculation && entry.kind != "s" && stored.parse() == Ok(0.0),
        };
        entry.has_formula && is_placeholder
    }

    fn shown(&self, entry: &Entry) -> Result<String, Error> {
        let Some(stored) = entry.stored.as_deref().filter(|stored| !stored.trim().is_empty()) else {
            return Ok(String::new());
        };
        let format = self.styles.format(entry.style);
        let shown = match entry.kind {
            "s" => {
                let text = stored.trim().parse().ok().and_then(|index: usize| self.strings.get(index));
                Some(format.show_text(text.ok_or_else(|| corrupt("a cell's shared string is missing"))?))
            }
            "str" | "inlineStr" => Some(format.show_text(stored)),
            "b" => truth(stored).map(|truth| truth.to_string()),
            "d" => format.show_iso(stored.trim().trim_end_matches('Z')),
            "n" => format.show(stored, self.from_1904),
            _ => None,
        };
        Ok(shown.unwrap_or_else(|| stored.to_owned()))
    }
}

impl<'a> Entry<'a> {
    fn read(cell: &Tag<'a>, events: &mut Events) -> Result<Self, Error> {
        let style = cell.get("s").and_then(|style| style.parse().ok()).unwrap_or(0);
        let mut entry = Entry { kind: cell.get("t").unwrap_or("n"), style, ..Entry::default() };
        while let Some(tag) = events.child()? {
            match tag.name {
                "v" => entry.stored = Some(shared::unescaped(&events.text()?).into_owned()),
                "is" => entry.stored = Some(shared::rich_text(events)?),
                "f" => {
                    let range = tag.get("ref").filter(|_| tag.get("t") == Some("array"));
                    entry.fills_to = range.and_then(|range| position(range.split_once(':')?.1));
                    entry.has_formula = true;
                    events.skip()?;
                }
                _ => events.skip()?,
            }
        }
        Ok(entry)
    }
}

/// An XML Schema boolean, in the case of any program that writes one.
fn truth(written: &str) -> Option<bool> {
    match written.trim().to_ascii_lowercase().as_str() {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}

fn position(reference: &str) -> Option<(usize, u32)> {
    Some((column_number(reference)?, reference.trim_start_matches(char::is_alphabetic).parse().ok()?))
}

fn column_number(reference: &str) -> Option<usize> {
    let letters = reference.bytes().take_while(u8::is_ascii_uppercase).take(3);
    letters.fold(0, |number: usize, letter| number * 26 + usize::from(letter - b'A') + 1).checked_sub(1)
}
