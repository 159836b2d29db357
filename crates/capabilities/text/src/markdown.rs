//! Markdown. Its text is its source; cells leave out the markers.

use std::ops::Range;

use fieldwright_core::document::{Region, Role, Table};
use fieldwright_core::words::fence_marks;
use fieldwright_core::{Document, Span};

use crate::plain::{self, Grid, trim};

/// The width given to each column of a table, in characters.
pub(crate) const COLUMN_WIDTH: usize = 20;

/// Adds the lines, cells, tables and headings of the document's text.
pub(crate) fn lay_out(document: &mut Document) {
    let text = document.text.as_str();
    let mut grid = Grid::new(text);
    let body = front_matter(text).map_or(0, |(_, body)| body);
    let (mut opener, mut in_table) = (None, false);
    let mut frame = Frame::default();
    let mut lines = plain::lines(text).peekable();
    while let Some(line) = lines.next() {
        grid.start_line(line.start);
        let content = text[line.clone()].trim();
        let next = lines.peek().map_or("", |next| text[next.clone()].trim());
        in_table &= content.contains('|');
        if content.starts_with("+-") && line.start >= frame.end {
            frame = Frame::opening(text, line.start);
        }
        if line.start < body {
            grid.add_cells(if content == "---" { line.start..line.start } else { line }, false);
        } else if is_fence(content) && opener.is_none_or(|marks| content.starts_with(marks)) {
            opener = fence_marks(content).filter(|_| opener.is_none());
        } else if opener.is_some() || frame.is_read_by_place && line.start < frame.end {
            grid.add_drawn_cells(line);
        } else if in_table || (content.contains('|') && is_table_rule(next)) {
            if !in_table {
                document.tables.push(Table::default());
            }
            let row = add_row(&mut grid, text, line, !in_table);
            document.tables.last_mut().into_iter().zip([row]).for_each(|(table, row)| table.rows.push(row));
            if !in_table {
                // The rule takes no room, so that the first row stands right below the header.
                lines.next();
            }
            in_table = true;
        } else if content.starts_with('|') && !content.contains("**") {
            grid.add_drawn_cells(line);
        } else {
            let level = heading_level(content).or_else(|| is_underline(next).then_some(1));
            let inner = without_markers(text, line);
            if let Some(level) = level.filter(|_| !inner.is_empty()) {
                let span = Span::new(inner.start, inner.end);
                document.regions.push(Region {
                    span,
                    parent: None,
                    role: Role::Heading(level),
                    names: "".into(),
                });
            }
            let mut marks = text[inner.clone()].match_indices("~~").map(|(at, _)| inner.start + at);
            while let Some((start, end)) = marks.next().zip(marks.next()) {
                let span = Span::new(start, end + "~~".len());
                document.regions.push(Region { span, parent: None, role: Role::Struck, names: "".into() });
            }
            add_prose(&mut grid, text, inner, level.is_some());
        }
        grid.end_line();
    }
    (document.lines, document.cells) = grid.finish();
}

/// The stretch between two lines of `---` at the very start, and where the body starts.
pub(crate) fn front_matter(text: &str) -> Option<(Range<usize>, usize)> {
    if !text.starts_with("---") {
        return None;
    }
    let mut lines = text.split_inclusive(['\n', '\r']);
    let start = lines.next().filter(|first| first.trim_end() == "---")?.len();
    let mut at = start;
    for line in lines {
        if matches!(line.trim_end(), "---" | "...") {
            return text[start..at].contains(':').then_some((start..at, at + line.len()));
        }
        at += line.len();
    }
    None
}

/// The language and the content of each fenced block.
pub(crate) fn fenced(text: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    let marks = opening_fence(text.trim_start()).unwrap_or("```");
    let mut fences = memchr::memmem::find_iter(text.as_bytes(), marks);
    std::iter::from_fn(move || {
        let (start, end) = (fences.next()? + marks.len(), fences.next()?);
        let language = text[start..end].split(['\n', '\r']).next().unwrap_or_default();
        Some((language.trim(), start + language.len()..end))
    })
}

/// The content of the fenced block that is all of the text, as a model answers.
pub(crate) fn only_fenced(text: &str) -> Option<Range<usize>> {
    let marks = opening_fence(text.trim_start())?;
    fenced(text).next().map(|(_, content)| content).filter(|content| text[content.end..].trim_end() == marks)
}

/// A longer row of tildes is a rule in plain text.
fn opening_fence(text: &str) -> Option<&str> {
    fence_marks(text).filter(|marks| marks.starts_with('`') || marks.len() < 6)
}

fn is_fence(line: &str) -> bool {
    opening_fence(line).is_some_and(|marks| !line[marks.len()..].contains("```"))
}

pub(crate) fn heading_level(line: &str) -> Option<u8> {
    let level = line.bytes().take_while(|byte| *byte == b'#').count();
    let title = line[level..].strip_prefix(' ')?;
    // `#  Item  Price` heads a table of plain text.
    ((1..=6).contains(&level) && !title.contains("  ")).then_some(level as u8)
}

/// A table that is drawn with `+---+` around it.
#[derive(Default)]
struct Frame {
    end: usize,
    /// No rule of dashes marks its header alone: a row may have several lines, or the foot's rule pass for that.
    is_read_by_place: bool,
}

impl Frame {
    fn opening(text: &str, start: usize) -> Self {
        let lines =
            text[start..].split_inclusive('\n').take_while(|line| line.trim_start().starts_with(['+', '|']));
        let rules = lines.clone().filter(|line| line.trim_start().starts_with('+'));
        // Any frame has a rule at its top, under its header and at its foot.
        let is_plain = rules.clone().count() == 3 && rules.clone().all(|rule| is_table_rule(rule.trim()));
        Self {
            end: start + lines.map(str::len).sum::<usize>(),
            is_read_by_place: !is_plain && rules.count() > 1,
        }
    }
}

/// Whether a line is the rule under a table's header: Markdown's, or the `---+---` of a database's shell.
pub fn is_table_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"|-:+ \t".contains(&byte))
        && (line.contains('|') && line.contains('-') || line.contains("--+--"))
}

fn is_underline(line: &str) -> bool {
    line.len() >= 3 && line.bytes().all(|byte| byte == b'=')
}

/// The line without the marks of a heading, a quotation or a list item.
fn without_markers(text: &str, line: Range<usize>) -> Range<usize> {
    let line = trim(text, line);
    let mut rest = text[line.clone()].trim_start_matches(['>', ' ']);
    if rest.starts_with('#') && rest.trim_start_matches('#').starts_with(' ') {
        rest = rest.trim_start_matches('#');
    }
    rest = ["- ", "* ", "+ "].iter().find_map(|bullet| rest.strip_prefix(bullet)).unwrap_or(rest);
    let start = line.end - rest.len();
    trim(text, start..start + rest.trim_end_matches('\\').len())
}

/// Strong emphasis parts cells, so that `**Total:** 12` is a label and a value.
fn add_prose(grid: &mut Grid, text: &str, range: Range<usize>, is_heading: bool) {
    let content = &text[range.clone()];
    let marks = content.matches("**").count();
    if marks == 0 || marks % 2 == 1 || content.contains("****") {
        return grid.add_cells(range, is_heading);
    }
    let mut at = range.start;
    for (index, piece) in content.split("**").enumerate() {
        let colon = usize::from(index > 0 && piece.starts_with(':'));
        grid.add_cells(at + colon..at + piece.len(), is_heading || index % 2 == 1);
        at += piece.len() + 2;
    }
}

fn add_row(grid: &mut Grid, text: &str, line: Range<usize>, is_header: bool) -> Vec<Span> {
    let line = trim(text, line);
    let bytes = text.as_bytes();
    let mut start = line.start + usize::from(bytes[line.start] == b'|');
    let bars = (start..line.end).filter(|at| bytes[*at] == b'|' && bytes[at - 1] != b'\\');
    let mut row = Vec::new();
    for end in bars.chain([line.end]) {
        if start < line.end {
            let padded = trim(text, start..end);
            let cell = without_emphasis(text, padded.clone());
            if !cell.is_empty() {
                let left = row.len() * COLUMN_WIDTH;
                let bold = is_header || padded.len() - cell.len() >= 4;
                grid.add_cell_at(cell.clone(), left..left + COLUMN_WIDTH - 2, bold);
            }
            row.push(Span::new(cell.start, cell.end));
        }
        start = end + 1;
    }
    row
}

fn without_emphasis(text: &str, mut cell: Range<usize>) -> Range<usize> {
    let bytes = text.as_bytes();
    while cell.len() > 2 && b"*_`".contains(&bytes[cell.start]) && bytes[cell.start] == bytes[cell.end - 1] {
        cell = cell.start + 1..cell.end - 1;
    }
    trim(text, cell)
}
