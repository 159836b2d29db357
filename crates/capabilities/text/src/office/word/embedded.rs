//! A file that Word imports into the text when it opens the document: a web page, a text or another document.

use fieldwright_core::document::Table;
use fieldwright_core::{Document, Span};

use super::layout::{Block, Line};

pub(super) fn blocks(file: &Document) -> Vec<Block> {
    let filled = |table: &Table| table.rows.concat().into_iter().filter(|cell| !cell.is_empty());
    let extent =
        |table| Some(Span { start: filled(table).next()?.start, end: filled(table).next_back()?.end });
    let mut tables = file.tables.iter().filter_map(|table| Some((extent(table)?, table))).peekable();
    let (mut blocks, mut taken) = (Vec::new(), 0);
    for line in &file.lines {
        if let Some((extent, table)) = tables.next_if(|(extent, _)| extent.start < line.span.end) {
            let cell = |span: &Span| {
                let lines =
                    file.slice(*span).lines().map(|text| Line { text: text.into(), ..Line::default() });
                vec![Block::Paragraph(lines.collect())]
            };
            blocks.push(Block::Table(
                table.rows.iter().map(|row| row.iter().map(cell).enumerate().collect()).collect(),
            ));
            taken = extent.end;
        }
        let cells: Vec<_> = file.cells_of(line).iter().filter(|cell| cell.span.start >= taken).collect();
        if let Some(first) = cells.first() {
            let text = cells.iter().map(|cell| file.slice(cell.span)).collect::<Vec<_>>().join("\t");
            blocks.push(Block::Paragraph(vec![Line { text, bold: first.bold, heading: None }]));
        }
    }
    blocks
}
