//! The cues that all places of a cell share, and those of markup and keys.

use fieldwright_core::document::{Node, NodeValue, Part, Place, Positions, Region, Role};
use fieldwright_core::{InputKind, Span};

use super::{Page, Term, texts};
use crate::cue::{Cue, Cues, Kind};

/// How many heights of the type may part a cell from the one over it.
const REACH_ABOVE: f32 = 4.0;
/// How many words of a neighbouring line or cell count.
const MOST_WORDS: usize = 8;
/// A line of more terms is running text, and heads no section.
const LONGEST_HEADING: usize = 6;
/// The lines at the top whose number is a cue.
const NUMBERED_LINES: usize = 12;
/// The side of the squares into which a page is divided, in points.
const SQUARE: f32 = 40.0;
const MOST_ELEMENTS: usize = 3;

pub(super) struct Surroundings {
    /// By cell.
    cells: Vec<Box<[Cue]>>,
    /// Each value that has an explicit key, with the last two keys of its path, in the order of the text.
    keys: Vec<Keyed>,
}

struct Keyed {
    span: Span,
    key: String,
    /// Its text, if the file writes that with escapes.
    decoded: Option<String>,
}

impl Page<'_> {
    pub(super) fn add_surroundings(&self, cell: usize, span: Span, cues: &mut Cues) {
        cues.extend(&self.surroundings().cells[cell]);
        if let Some(keyed) = self.keyed(span) {
            cues.add(Kind::Key, &[&keyed.key]);
            cues.add_if(keyed.span.start == span.start, Kind::At, "element start");
        }
        for (depth, region) in self.layout.around(span).take(MOST_ELEMENTS).enumerate() {
            let opens = self
                .atoms
                .get(self.atom_from(region.span.start))
                .is_some_and(|it| it.span.start >= span.start);
            cues.add_if(opens && depth == 0, Kind::At, "element start");
            for name in names_of(region).take(2).chain(role_of(region)) {
                cues.add(Kind::Element, &[&name]);
                if opens {
                    cues.add(Kind::Element, &["start of", &name]);
                }
            }
        }
    }

    /// Whether an element or a key's value ends with `span`.
    pub(super) fn closes_element(&self, span: Span) -> bool {
        let next = self.atoms.get(self.atom_from(span.end)).map_or(u32::MAX, |atom| atom.span.start);
        self.keyed(span).is_some_and(|keyed| keyed.span.end == span.end)
            || self.layout.around(span).next().is_some_and(|region| region.span.end <= next)
    }

    fn surroundings(&self) -> &Surroundings {
        self.surroundings.get_or_init(|| self.survey())
    }

    /// The key's value that holds the start of `span`.
    fn keyed(&self, span: Span) -> Option<&Keyed> {
        let keys = &self.surroundings().keys;
        keys[..keys.partition_point(|it| it.span.start <= span.start)]
            .last()
            .filter(|it| span.start < it.span.end)
    }

    /// A key's value that is written with escapes, and so is a text only as a whole: its place and its text.
    pub(super) fn escaped(&self, span: Span) -> Option<(Span, &str)> {
        self.keyed(span).and_then(|keyed| Some((keyed.span, keyed.decoded.as_deref()?)))
    }

    /// Where the last line of a text from `span` must end, if that is inside a key's value.
    pub(super) fn end_of_keyed(&self, span: Span) -> Option<u32> {
        self.keyed(span).filter(|_| self.is_data()).map(|keyed| keyed.span.end)
    }

    fn collect_keys(&self, part: &Part, node: &Node, path: [&str; 2], keys: &mut Vec<Keyed>) {
        let span = match (&node.value, node.place) {
            (NodeValue::List(items), _) => {
                return items.iter().for_each(|it| self.collect_keys(part, it, path, keys));
            }
            (NodeValue::Object(members), _) => {
                return members
                    .iter()
                    .for_each(|(key, it)| self.collect_keys(part, it, [path[1], key], keys));
            }
            (_, Place::Text(span)) => span,
            (_, Place::Source(span)) if matches!(part.positions, Positions::Offsets { source: None, .. }) => {
                part.span.narrow(span.range())
            }
            _ => return,
        };
        let decoded = match (&node.value, self.document.text.get(span.range())) {
            (NodeValue::Text(text), Some(written)) if self.is_data() && written.trim() != text.trim() => {
                Some(text.to_string())
            }
            _ => None,
        };
        keys.push(Keyed { span, key: path.join(".").trim_start_matches('.').to_owned(), decoded });
    }

    fn is_data(&self) -> bool {
        matches!(self.document.kind, InputKind::Json | InputKind::Xml)
    }

    fn survey(&self) -> Surroundings {
        let document = self.document;
        let mut columns = vec![None; document.cells.len()];
        for row in document.tables.iter().flat_map(|table| &table.rows).filter(|row| row.len() > 1) {
            for (column, span) in row.iter().enumerate().filter(|(_, span)| !span.is_empty()) {
                columns[self.layout.cell_at(span.start)] = Some(column + 1);
            }
        }
        let (mut cells, mut headers, mut section) = (Vec::new(), Vec::new(), &[][..]);
        for line in 0..document.lines.len() {
            let of_line = self.line_cues(line, section);
            for cell in self.layout.cells_of(line) {
                let mut cues = self.cues();
                cues.extend(&of_line);
                headers.push(self.add_column(cell, line, &headers, &mut cues));
                if let Some(column) = columns[cell] {
                    cues.add(Kind::Column, &["number", &column.to_string()]);
                }
                self.add_position(cell, line, &mut cues);
                cells.push(cues.finish());
            }
            let terms = self.terms_of_line(line);
            if (1..=LONGEST_HEADING).contains(&terms.len()) && terms.iter().all(Term::is_word) {
                section = terms;
            }
        }
        let mut keys = Vec::new();
        for (set, part) in
            document.keys.iter().filter_map(|set| Some((set, document.parts.get(set.part as usize)?)))
        {
            self.collect_keys(part, &set.root, ["", ""], &mut keys);
        }
        keys.sort_by_key(|keyed| keyed.span);
        Surroundings { cells, keys }
    }

    fn line_cues(&self, line: usize, section: &[Term]) -> Box<[Cue]> {
        let mut cues = self.cues();
        let has_terms = |line: &usize| !self.terms_of_line(*line).is_empty();
        let opening = |terms| texts(terms).into_iter().take(2).collect::<Vec<_>>();
        let mut above = (0..line).rev().take(4).filter(has_terms).map(|line| self.terms_of_line(line));
        if let Some(previous) = above.next() {
            cues.add_opening(Kind::PreviousLine, &opening(previous));
            cues.add(Kind::PreviousLineEnds, &texts(&previous[previous.len() - 1..]));
            self.add_each(Kind::PreviousLineHas, previous.iter(), MOST_WORDS, &mut cues);
        }
        cues.add(Kind::TwoLinesUp, &above.next().map(opening).unwrap_or_default());
        self.add_next_line(line, &mut cues);
        cues.add(Kind::Section, &opening(section));
        if line < NUMBERED_LINES {
            cues.add(Kind::Place, &["line", &(line + 1).to_string()]);
        }
        cues.add_if(line < NUMBERED_LINES, Kind::Place, "top");
        cues.add(Kind::Place, &["quarter", &(4 * line / self.lines.len() + 1).to_string()]);
        cues.finish()
    }

    pub(super) fn add_next_line(&self, line: usize, cues: &mut Cues) {
        if let Some(next) =
            (line + 1..line + 3).map(|line| self.terms_of_line(line)).find(|it| !it.is_empty())
        {
            cues.add_opening(Kind::NextLine, &texts(&next[..next.len().min(2)]));
            self.add_each(Kind::NextLineHas, next.iter(), MOST_WORDS / 2, cues);
        }
    }

    /// Adds the cell over this one and the header of their column, which it gives.
    fn add_column(
        &self,
        cell: usize,
        line: usize,
        headers: &[Option<usize>],
        cues: &mut Cues,
    ) -> Option<usize> {
        let over = self.layout.above(cell, self.layout.cell(cell).bounds, REACH_ABOVE)?;
        let is_alone = |line| self.layout.cells_of(line).len() == 1;
        if is_alone(line) && is_alone(self.layout.line_of(over)) {
            return None;
        }
        let terms = |cell| self.terms_in(self.layout.cell(cell).span);
        cues.add_opening(Kind::Under, &texts(terms(over)));
        let is_caption = !terms(over).is_empty() && terms(over).iter().all(Term::is_word);
        let header = if is_caption && headers.get(over)?.is_none_or(|_| !is_like(terms(over), terms(cell))) {
            over
        } else {
            (*headers.get(over)?)?
        };
        cues.add_opening(Kind::Column, &texts(terms(header)));
        Some(header)
    }

    fn add_position(&self, cell: usize, line: usize, cues: &mut Cues) {
        let (cells, it) = (self.layout.cells_of(line), self.layout.cell(cell));
        cues.add_if(it.bold, Kind::Element, "bold");
        if cells.len() > 1 {
            cues.add(Kind::At, &["cell", &(cell - cells.start + 1).to_string()]);
            cues.add_if(cell + 1 == cells.end, Kind::At, "last cell");
        }
        if self.document.part_at(it.span).is_some_and(|part| matches!(part.positions, Positions::Boxes(_))) {
            let [x, y] =
                [it.bounds.left, it.bounds.top].map(|at| ((at / SQUARE) as i32 * SQUARE as i32).to_string());
            let page = (self.document.lines[line].page + 1).to_string();
            cues.add(Kind::Place, &["x", &x]);
            cues.add(Kind::Place, &["page", &page]);
            cues.add(Kind::Place, &["page", &page, "x", &x, "y", &y]);
        }
    }
}

/// Words under words are two rows of one column, where digits under words have a header.
fn is_like(over: &[Term], under: &[Term]) -> bool {
    over.iter().all(Term::is_word) == under.iter().all(Term::is_word)
}

/// An element's names, without the digits that number one among its like.
pub(super) fn names_of(region: &Region) -> impl Iterator<Item = String> {
    let without_digits = |name: &str| name.to_lowercase().replace(|letter: char| letter.is_ascii_digit(), "");
    region.names.split_whitespace().map(without_digits).filter(|name| !name.is_empty())
}

fn role_of(region: &Region) -> Option<String> {
    match region.role {
        Role::Heading(level) => Some(format!("heading {level}")),
        Role::Link => Some("link".into()),
        Role::Struck => Some("struck out".into()),
        Role::Margin => Some("margin".into()),
        _ => None,
    }
}
