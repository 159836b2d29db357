//! Word documents: headers, body and footers, as they read with all changes accepted.

use fieldwright_core::document::{CHAR_WIDTH, Region, Role};
use fieldwright_core::{Document, Error, InputKind, Limits, Span};

use super::runs::{self, Run};
use super::{Archive, column_name, finish};
use crate::Reader;
use crate::sheet::{Sheet, tables};
use crate::xml::{Event, Events, Tag};

/// Elements whose text is not read: a drawing's stand-in, moved text, and former properties.
const SKIPPED: [&str; 5] = ["Fallback", "moveFrom", "rPrChange", "pPrChange", "tabs"];
/// How many headers and footers are looked for.
const MOST_MARGINS: usize = 9;

/// A paragraph, or one line of it.
#[derive(Default)]
struct Paragraph {
    text: String,
    bold: bool,
    heading: Option<u8>,
}

/// A table's cell, with its first column.
type Entry = (usize, Vec<Paragraph>);

#[derive(Default)]
struct Writer {
    sheet: Sheet,
    names: Vec<(Span, Box<str>)>,
    paragraphs: usize,
    tables: usize,
}

pub(crate) fn read(bytes: &[u8], reader: &mut Reader) -> Result<Document, Error> {
    let limits = reader.options.limits;
    let mut archive = Archive::open(bytes, reader)?;
    let body =
        archive.text("word/document2.xml")?.map_or_else(|| archive.required("word/document.xml"), Ok)?;
    let mut writer = Writer::default();
    for area in ["header", "", "footer"] {
        let mut files = Vec::new();
        for number in (1..=MOST_MARGINS).filter(|_| !area.is_empty()) {
            files.extend(archive.text(&format!("word/{area}{number}.xml"))?);
        }
        for xml in files.iter().chain(area.is_empty().then_some(&body)) {
            writer.paragraphs = 0;
            writer.add(xml, area, &limits)?;
            writer.sheet.end_row();
        }
    }
    Ok(finish(writer.sheet.document, InputKind::Docx, writer.names))
}

impl Writer {
    fn add(&mut self, xml: &str, area: &str, limits: &Limits) -> Result<(), Error> {
        let mut events = Events::new(xml, limits);
        let (mut paragraph, mut rows) = (Paragraph::default(), Vec::<Vec<Entry>>::new());
        let (mut skipping, mut depth, mut column) = (0, 0, 0);
        let (mut run, mut in_text) = (Run::default(), false);
        // For each open content control, whether it shows its prompt; and whether the open check box is ticked.
        let (mut prompts, mut ticked) = (Vec::new(), None);
        while let Some(event) = events.next()? {
            match event {
                Event::Open(tag) if SKIPPED.contains(&tag.name) => skipping += 1,
                Event::Close(name) if SKIPPED.contains(&name) => skipping -= 1,
                _ if skipping > 0 => {}
                Event::Text(text, _) if in_text && !run.is_void && prompts.last() != Some(&true) => {
                    paragraph.bold |= run.bold && paragraph.text.trim().is_empty();
                    run.write(&text, &mut paragraph.text);
                }
                Event::Open(tag) => match tag.name {
                    "t" => in_text = true,
                    "r" => run = Run::default(),
                    "b" => run.bold = is_on(&tag),
                    "vanish" | "strike" | "dstrike" => run.is_void |= is_on(&tag),
                    "vertAlign" => run.is_raised = tag.get("val") == Some("superscript"),
                    "rFonts" => run.font = tag.get("ascii").unwrap_or_default(),
                    "sdt" => prompts.push(false),
                    "showingPlcHdr" => prompts.last_mut().into_iter().for_each(|shows| *shows = is_on(&tag)),
                    "checkBox" => ticked = Some(false),
                    // `checked` follows `default`, and overrules it.
                    "default" | "checked" => ticked = ticked.map(|_| is_on(&tag)),
                    "sym" if !run.is_void => paragraph.text.extend(symbol(&tag)),
                    "pStyle" => paragraph.heading = heading_level(tag.get("val").unwrap_or_default()),
                    "tab" | "ptab" => paragraph.text.push('\t'),
                    "noBreakHyphen" if !run.is_void => paragraph.text.push('-'),
                    "br" | "cr" => self.end_line(&mut paragraph, &mut rows, area),
                    "txbxContent" if !paragraph.text.is_empty() => {
                        self.end_line(&mut paragraph, &mut rows, area)
                    }
                    "tbl" => depth += 1,
                    "tr" if depth == 1 => {
                        rows.push(Vec::new());
                        column = 0;
                    }
                    "tc" if depth == 1 => {
                        rows.last_mut().into_iter().for_each(|row| row.push((column, Vec::new())));
                        column += 1;
                    }
                    "gridSpan" if depth == 1 => column += number(&tag).saturating_sub(1),
                    "gridBefore" if depth == 1 => column += number(&tag),
                    _ => {}
                },
                Event::Close("t") => in_text = false,
                Event::Close("sdt") => drop(prompts.pop()),
                Event::Close("checkBox") => {
                    let sign = ticked.take().map(|is_ticked| if is_ticked { '☒' } else { '☐' });
                    paragraph.text.extend(sign.filter(|_| !run.is_void));
                }
                // A table inside a cell is kept as lines of that cell, one for each of its rows.
                Event::Close("p") if depth > 1 => paragraph.text.push('\t'),
                Event::Close("tr") if depth > 1 => self.end_line(&mut paragraph, &mut rows, area),
                Event::Close("p") => {
                    self.end_line(&mut paragraph, &mut rows, area);
                    self.paragraphs += usize::from(depth == 0);
                }
                Event::Close("tbl") => {
                    depth -= 1;
                    if depth == 0 {
                        self.add_table(std::mem::take(&mut rows));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn end_line(&mut self, paragraph: &mut Paragraph, rows: &mut [Vec<Entry>], area: &str) {
        let mut line = std::mem::take(paragraph);
        line.text = runs::mark_cents(line.text);
        if let Some((_, lines)) = rows.last_mut().and_then(|row| row.last_mut()) {
            return lines.extend(Some(line).filter(|line| !line.text.trim().is_empty()));
        }
        let name = format!("{area} paragraph {}", self.paragraphs + 1);
        self.add_line(0, &line, name.trim_start(), true);
        self.sheet.end_row();
    }

    /// Tabs and runs of spaces part a line's cells. Unless it stands `alone`, the line is one cell.
    fn add_line(&mut self, column: usize, line: &Paragraph, name: &str, alone: bool) {
        let pieces = line
            .text
            .split(|letter| alone && letter == '\t')
            .flat_map(|piece| piece.splitn(if alone { usize::MAX } else { 1 }, "  "));
        for (index, piece) in pieces.filter(|piece| !piece.trim().is_empty()).enumerate() {
            let bold = line.heading.is_some() || (line.bold && index == 0);
            let Some(span) = self.sheet.add_cell(column + index, piece, bold) else { continue };
            self.names.push((span, name.into()));
            let document = &mut self.sheet.document;
            if let Some(level) = line.heading {
                document.regions.push(Region {
                    span,
                    parent: None,
                    role: Role::Heading(level),
                    names: "".into(),
                });
            }
            if let Some(cell) = document.cells.last_mut().filter(|_| piece.len() == line.text.len() && alone)
            {
                cell.bounds.right = cell.bounds.left + piece.chars().count() as f32 * CHAR_WIDTH;
            }
        }
    }

    /// A row of data stays one line. A table that only lays out blocks of text keeps their lines.
    fn add_table(&mut self, rows: Vec<Vec<Entry>>) {
        self.tables += 1;
        let first = self.sheet.document.lines.len();
        for (number, row) in (1..).zip(&rows) {
            let table = self.tables;
            let name = |column: usize| format!("table {table}!{}{number}", column_name(column));
            let filled = || row.iter().filter(|(_, lines)| !lines.is_empty());
            if rows.len() > 1 && filled().count() > 2 {
                for (column, lines) in filled() {
                    let text = lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ");
                    self.add_line(*column, &Paragraph { text, ..lines[0] }, &name(*column), false);
                }
                self.sheet.end_row();
                continue;
            }
            let mut blocks: Vec<_> = filled().map(|(column, lines)| (*column, lines.iter())).collect();
            while !blocks.is_empty() {
                let is_last = |column: usize| row.last().is_some_and(|last| last.0 == column);
                blocks.retain_mut(|(column, lines)| {
                    lines
                        .next()
                        .into_iter()
                        .for_each(|line| self.add_line(*column, line, &name(*column), is_last(*column)));
                    lines.len() > 0
                });
                self.sheet.end_row();
            }
        }
        let lines = first..self.sheet.document.lines.len();
        tables::find(&mut self.sheet.document, lines, &[first], false);
    }
}

fn is_on(tag: &Tag) -> bool {
    !matches!(tag.get("val"), Some("0" | "false" | "off"))
}

fn symbol(tag: &Tag) -> Option<char> {
    runs::symbol(tag.get("font")?, u32::from_str_radix(tag.get("char")?, 16).ok()?)
}

fn number(tag: &Tag) -> usize {
    tag.get("val").and_then(|number| number.parse::<u8>().ok()).map_or(0, usize::from)
}

fn heading_level(style: &str) -> Option<u8> {
    if style == "Title" { Some(1) } else { style.strip_prefix("Heading")?.parse().ok() }
}
