//! One story of a document (its body, a header or a note) as blocks, with all changes accepted.

mod inline;
mod tables;

use fieldwright_core::Error;

use self::inline::Field;
use self::tables::GridProperties;
use super::layout::{Block, Line};
use super::runs;
use super::styles::{Look, Styles, is_on};
use crate::xml::{Events, Tag};

/// Elements whose text Word does not show: what is deleted or moved away, a drawing's stand-in, a word's reading.
const UNSHOWN: [&str; 5] = ["del", "moveFrom", "Fallback", "rt", "subDoc"];

/// A section's references to headers and footers.
#[derive(Default)]
pub(super) struct Section {
    /// `header` or `footer`; `default`, `first` or `even`; and the relationship.
    pub references: Vec<(&'static str, String, String)>,
    pub has_title_page: bool,
}

/// What a story refers to.
#[derive(Default)]
pub(super) struct References {
    pub sections: Vec<Section>,
    /// `footnote` or `endnote`, and its id.
    pub notes: Vec<(&'static str, String)>,
}

/// Gives the blocks of the embedded file that a relationship names.
pub(super) type Embed<'e> = dyn FnMut(&str) -> Result<Vec<Block>, Error> + 'e;

pub(super) struct Story<'a, 'e> {
    pub events: Events<'a>,
    pub references: References,
    styles: &'a Styles,
    embed: &'a mut Embed<'e>,
    /// The open fields, the outermost first.
    fields: Vec<Field>,
    paragraph: Paragraph,
    table_look: Look,
    cell: GridProperties<'a>,
    is_in_prompt: bool,
}

/// The paragraph being read.
#[derive(Default)]
struct Paragraph {
    lines: Vec<Line>,
    line: Line,
    look: Look,
    /// The blocks of its text boxes.
    floating: Vec<Block>,
    /// Whether its mark is deleted or hidden, so that the next one continues it.
    runs_on: bool,
}

impl<'a, 'e> Story<'a, 'e> {
    pub fn new(events: Events<'a>, styles: &'a Styles, embed: &'a mut Embed<'e>) -> Self {
        let (references, fields, paragraph, table_look, cell) = Default::default();
        Self { events, references, styles, embed, fields, paragraph, table_look, cell, is_in_prompt: false }
    }

    /// The blocks of the open element.
    pub fn blocks(&mut self) -> Result<Vec<Block>, Error> {
        let (outer, mut blocks) = (std::mem::take(&mut self.paragraph), Vec::new());
        self.content(&mut blocks)?;
        self.end_run_on(&mut blocks);
        self.paragraph = outer;
        Ok(blocks)
    }

    fn content(&mut self, blocks: &mut Vec<Block>) -> Result<(), Error> {
        while let Some(tag) = self.events.child()? {
            match tag.name {
                "p" => {
                    self.paragraph.look = self.styles.of_paragraph(None, &self.table_look);
                    self.paragraph.runs_on = false;
                    self.content(blocks)?;
                    if !self.paragraph.runs_on {
                        self.end_paragraph(blocks);
                    }
                }
                "pPr" => self.paragraph_properties()?,
                "r" => self.run(&mut self.styles.of_run(Look::default(), &self.paragraph.look))?,
                "tbl" => {
                    self.end_run_on(blocks);
                    let (outer, mut rows) = (self.table_look.clone(), Vec::new());
                    self.table(&mut rows, &mut 0)?;
                    blocks.push(Block::Table(rows));
                    self.table_look = outer;
                }
                "altChunk" => {
                    self.events.skip()?;
                    self.end_run_on(blocks);
                    blocks.extend((self.embed)(tag.get("id").unwrap_or_default())?);
                }
                "sectPr" => self.section()?,
                "tcPr" => self.cell = self.grid_properties()?,
                "sdtPr" => {
                    if self.shows_prompt()? {
                        return self.events.skip();
                    }
                }
                name if UNSHOWN.contains(&name) => self.events.skip()?,
                _ => self.content(blocks)?,
            }
        }
        Ok(())
    }

    /// Whether the content control with the open properties is unfilled, so that all it holds is its prompt.
    fn shows_prompt(&mut self) -> Result<bool, Error> {
        let mut is_prompt = false;
        self.events.descendants(|tag| is_prompt |= tag.name == "showingPlcHdr" && is_on(tag))?;
        Ok(is_prompt)
    }

    fn paragraph_properties(&mut self) -> Result<(), Error> {
        let mut mark = Look::default();
        while let Some(tag) = self.events.child()? {
            match tag.name {
                "rPr" => mark = Look::read(&mut self.events)?,
                "sectPr" => self.section()?,
                name => {
                    if name == "pStyle" {
                        self.paragraph.look = self.styles.of_paragraph(tag.get("val"), &self.table_look);
                    }
                    self.events.skip()?;
                }
            }
        }
        self.paragraph.runs_on = mark.is_deleted || mark.is_hidden == Some(true);
        Ok(())
    }

    fn section(&mut self) -> Result<(), Error> {
        let mut section = Section::default();
        while let Some(tag) = self.events.child()? {
            let area = ["header", "footer"]
                .into_iter()
                .find(|area| tag.name.strip_suffix("Reference") == Some(area));
            if let Some((area, id)) = area.zip(tag.get("id")) {
                section.references.push((area, tag.get("type").unwrap_or("default").into(), id.into()));
            }
            section.has_title_page |= tag.name == "titlePg" && is_on(&tag);
            self.events.skip()?;
        }
        self.references.sections.push(section);
        Ok(())
    }

    fn end_line(&mut self) {
        let Paragraph { lines, line, look, .. } = &mut self.paragraph;
        let Line { text, bold, .. } = std::mem::take(line);
        lines.push(Line { text: runs::mark_cents(text), bold, heading: look.heading });
    }

    fn end_paragraph(&mut self, blocks: &mut Vec<Block>) {
        self.end_line();
        let Paragraph { lines, floating, .. } = std::mem::take(&mut self.paragraph);
        blocks.extend(floating);
        blocks.push(Block::Paragraph(lines));
    }

    /// Ends a paragraph that waits for a next one, where none comes.
    fn end_run_on(&mut self, blocks: &mut Vec<Block>) {
        if self.paragraph.runs_on {
            self.end_paragraph(blocks);
        }
    }
}

fn number(tag: &Tag) -> usize {
    tag.get("val").and_then(|number| number.parse::<u8>().ok()).map_or(0, usize::from)
}
