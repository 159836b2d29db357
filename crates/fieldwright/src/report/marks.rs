//! Highlights, in text and on pictures. Each is a link to its field's row.

use std::collections::BTreeSet;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use fieldwright_core::document::Rect;

use super::html::{Text, put};
use super::pictures::Picture;

/// A longer text shows only the surroundings of its highlights.
const LONGEST_WHOLE: usize = 300_000;
/// The bytes that such a text keeps on each side of a highlight.
const SURROUNDINGS: usize = 4_000;
/// A text with a longer line is not laid out in columns, and so may wrap.
const WIDEST_LAYOUT: usize = 200;
/// The most characters that a column is padded to, and those between two columns.
const WIDEST_COLUMN: usize = 120;
const GUTTER: usize = 3;
/// The pixels along each side of the layer over a scan, which the script scales to the picture.
const SCAN_FRAME: f32 = 1000.0;
/// The points between a value and the frame around it.
const PADDING: f32 = 1.5;

/// The field that a highlight belongs to.
#[derive(Clone)]
pub struct Owner {
    pub row: usize,
    pub path: String,
    pub is_rejected: bool,
}

pub struct Mark<Place> {
    pub number: usize,
    pub owner: Owner,
    pub place: Place,
}

impl<Place> Mark<Place> {
    /// The attributes of a link that stands for this mark and for the others of `numbers`.
    fn attributes(&self, id: &str, numbers: impl Iterator<Item = usize>) -> String {
        let Owner { row, path, is_rejected } = &self.owner;
        let places: Vec<String> = numbers.map(|number| format!("{id}-p{number}")).collect();
        let (class, remark) = if *is_rejected { (" rejected", " (rejected)") } else { ("", "") };
        format!(
            r##"class="mark{class}" href="#{id}-f{row}" draggable="false" data-places="{}" title="{}{remark}""##,
            places.join(" "),
            Text(path)
        )
    }
}

/// The `words` lie unseen over the picture, so that they can be selected.
pub fn on_picture<'a>(
    id: &str,
    picture: &Picture,
    marks: &[Mark<Rect>],
    words: impl Iterator<Item = (&'a str, Rect)>,
) -> String {
    let Picture { page, size, address } = picture;
    let (width, height) = size.unwrap_or((SCAN_FRAME, SCAN_FRAME));
    let (across, down) = (|points: f32| 100.0 * points / width, |points: f32| 100.0 * points / height);
    let mut out = String::new();
    put!(out, r#"<div class="picture"><img alt="Page {page}" src="{address}" "#);
    match size {
        Some(_) => put!(out, r#"width="{width:.0}" height="{height:.0}"><div class="layer">"#),
        None => put!(out, r#"data-frame="{SCAN_FRAME}"><div class="layer" hidden>"#),
    }
    out += r#"<div class="words">"#;
    for (word, bounds) in words {
        // Type of this size, with its spacing, fills the word's box.
        let (size, pitch) =
            (across(bounds.height()), across(bounds.width()) / word.chars().count().max(1) as f32);
        put!(out, r#"<span style="left:{:.2}%;top:{:.2}%;"#, across(bounds.left), down(bounds.top));
        put!(out, r#"--size:{size:.2}cqw;--pitch:{pitch:.2}cqw">{} </span>"#, Text(word));
    }
    out += "</div>";
    let area = |mark: &Mark<Rect>| mark.place.width() * mark.place.height();
    let mut marks: Vec<_> = marks.iter().collect();
    // A box that is drawn later takes the click, so the small ones come last.
    marks.sort_by(|one, other| area(other).total_cmp(&area(one)));
    for mark in marks {
        let bounds = mark.place;
        put!(out, r#"<a id="{id}-p{}" {} "#, mark.number, mark.attributes(id, [mark.number].into_iter()));
        put!(
            out,
            r#"style="left:{:.2}%;top:{:.2}%;"#,
            across(bounds.left - PADDING),
            down(bounds.top - PADDING)
        );
        let (wide, high) = (bounds.width() + 2.0 * PADDING, bounds.height() + 2.0 * PADDING);
        put!(out, r#"width:{:.2}%;height:{:.2}%"></a>"#, across(wide), down(high));
    }
    out + "</div></div>"
}

/// Marks may overlap: the text is cut at every edge, and a piece links to the shortest mark over it.
/// With `lines_before`, the lines are numbered.
pub fn in_text(id: &str, text: &str, marks: &[Mark<Range<usize>>], lines_before: Option<u32>) -> String {
    let mut edges: Vec<(usize, usize)> = (marks.iter().enumerate())
        .flat_map(|(index, mark)| [(mark.place.start, index), (mark.place.end, index)])
        .collect();
    edges.sort_unstable();
    let (stops, widest_row) = if lines_before.is_some() { Default::default() } else { tab_stops(text) };
    let (line, is_brief) = (lines_before.map(|count| count as usize), text.len() > LONGEST_WHOLE);
    let mut pen = Pen { out: String::new(), line, is_brief, stops: stops.into_iter() };
    match text.lines().any(|line| line.len() > WIDEST_LAYOUT) {
        true => put!(pen.out, r#"<pre class="text wraps" style="--row:{widest_row}ch">"#),
        false => put!(pen.out, r#"<pre class="text">"#),
    }
    pen.start_line();
    let (mut at, mut open) = (0, BTreeSet::<(usize, usize)>::new());
    for (edge, index) in edges {
        match open.first() {
            _ if edge == at => {}
            None => pen.write_unmarked(&text[at..edge]),
            Some((_, shortest)) => {
                let numbers = open.iter().map(|(_, index)| marks[*index].number);
                put!(pen.out, "<a {}>", marks[*shortest].attributes(id, numbers));
                pen.write(&text[at..edge]);
                put!(pen.out, "</a>");
            }
        }
        at = edge;
        let key = (marks[index].place.len(), index);
        if !open.remove(&key) {
            open.insert(key);
            put!(pen.out, r#"<span id="{id}-p{}"></span>"#, marks[index].number);
        }
    }
    pen.write_unmarked(text[at..].trim_end());
    pen.out + "</pre>"
}

/// The spaces that each tab stands for, so that the cells of a table line up; and the widest row.
fn tab_stops(text: &str) -> (Vec<usize>, usize) {
    let (mut stops, mut widest_row) = (Vec::new(), 0);
    for table in text.split("\n\n") {
        let rows = || table.split('\n').filter_map(|row| row.rsplit_once('\t'));
        let mut widths = Vec::new();
        for (column, cell) in rows().flat_map(|(cells, _)| cells.split('\t').enumerate()) {
            widths.resize(widths.len().max(column + 1), 0);
            widths[column] = cell.width().clamp(widths[column], WIDEST_COLUMN);
        }
        for (cells, last) in rows() {
            let first = stops.len();
            stops.extend(
                cells.split('\t').zip(&widths).map(|(cell, full)| full.saturating_sub(cell.width()) + GUTTER),
            );
            widest_row = widest_row.max(cells.width() + stops[first..].iter().sum::<usize>() + last.width());
        }
    }
    (stops, widest_row)
}

struct Pen {
    out: String,
    /// The current line's number, if lines are numbered.
    line: Option<usize>,
    is_brief: bool,
    /// For the tabs that are still to come; none where a tab stays one.
    stops: std::vec::IntoIter<usize>,
}

impl Pen {
    fn start_line(&mut self) {
        if let Some(line) = &mut self.line {
            *line += 1;
            put!(self.out, r#"<i data-line="{line}"></i>"#);
        }
    }

    fn write(&mut self, text: &str) {
        for (index, line) in lines(text).enumerate() {
            if index > 0 {
                self.out.push('\n');
                self.start_line();
            }
            for piece in line.split_inclusive('\t') {
                match piece.strip_suffix('\t').and_then(|cell| Some((cell, self.stops.next()?))) {
                    Some((cell, spaces)) => put!(self.out, "{}{:spaces$}", Text(cell), ""),
                    None => put!(self.out, "{}", Text(piece)),
                }
            }
        }
    }

    fn write_unmarked(&mut self, text: &str) {
        if !self.is_brief || text.len() <= 3 * SURROUNDINGS {
            return self.write(text);
        }
        // Never between the two halves of a line's end.
        let cut = |at| text[..text.floor_char_boundary(at)].trim_end_matches('\r').len();
        let (start, end) = (cut(SURROUNDINGS), cut(text.len() - SURROUNDINGS));
        self.write(&text[..start]);
        put!(self.out, r#"<span class="gap">{} bytes without a value are left out</span>"#, end - start);
        self.line = self.line.map(|line| line + lines(&text[start..end]).count() - 1);
        self.stops.by_ref().take(text[start..end].matches('\t').count()).for_each(drop);
        self.write(&text[end..]);
    }
}

/// The pieces between line ends of any kind.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split("\r\n").flat_map(|piece| piece.split(['\n', '\r']))
}
