//! The cues that all places of a cell share, and those of tables, pairs, markup and keys.

use std::cell::OnceCell;
use std::rc::Rc;

use fieldwright_analysis::pairs::Pair;
use fieldwright_analysis::tables::{Column, RowRole, Table};
use fieldwright_core::document::{NodeValue, Positions, Region, Role};
use fieldwright_core::{FieldType, InputKind, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::context::{Stretch, add_each};
use super::outline::Outline;
use super::unshown::{Leaf, leaves};
use super::{LONGEST_LABEL, Page, names, numeral};
use crate::cue::{Cue, Cues, Kind};

pub(crate) const OF_AN_ITEM: &str = "<of an item>";
/// How many heights of the type may part a cell from the one over it.
const REACH_ABOVE: f32 = 4.0;
/// How many words of a neighbouring line or cell count.
const MOST_WORDS: usize = 8;
/// The lines at the top whose number is a cue.
const NUMBERED_LINES: usize = 12;
/// The side of the squares into which a page is divided, in points.
const SQUARE: f32 = 40.0;
const MOST_ELEMENTS: usize = 3;

pub(super) struct Surroundings {
    /// By cell.
    cells: Vec<Rc<[Cue]>>,
    /// Each piece of a table with what its column and row say, in the order of the text.
    pieces: Vec<(Span, Rc<[Cue]>)>,
    /// The value of each pair with what its label says, in the order of the text.
    pairs: Vec<(Span, Rc<[Cue]>)>,
    /// By region, once it is asked for: for any place in it, and for the one that opens it.
    elements: Vec<OnceCell<[Box<[Cue]>; 2]>>,
    /// By region: whether no earlier one has its names.
    first_of_name: Vec<bool>,
    /// By region: how many in its parent have its role, before it and after it.
    ranks: Vec<[usize; 2]>,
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
    pub(super) fn cues_of_cell(&self, cell: usize) -> Rc<[Cue]> {
        self.surroundings().cells.get(cell).cloned().unwrap_or_default()
    }

    pub(super) fn add_surroundings(&self, place: Stretch, cues: &mut Cues) {
        let (span, surroundings) = (place.span, self.surroundings());
        if let Some((_, of_piece)) = holding(&surroundings.pieces, span) {
            cues.extend(of_piece);
        }
        if let Some((_, of_pair)) =
            holding(&surroundings.pairs, span).filter(|(it, _)| it.start == span.start)
        {
            cues.extend(of_pair);
        }
        if let Some(keyed) = self.keyed(span) {
            cues.add(Kind::Key, &[&*keyed.key]);
            cues.add_if(keyed.span.start == span.start, Kind::At, "element start");
        }
        let regions = &self.document.regions;
        for (depth, region) in self.analysis.around(span).take(MOST_ELEMENTS).enumerate() {
            let opens = place.first == 0 || self.atoms[place.first - 1].span.start < region.span.start;
            cues.add_if(opens && depth == 0, Kind::At, "element start");
            let Some(at) = regions.element_offset(region) else { continue };
            let of_region =
                || self.element_cues(region, surroundings.first_of_name[at], surroundings.ranks[at]);
            cues.extend(&surroundings.elements[at].get_or_init(of_region)[usize::from(opens)]);
        }
    }

    fn element_cues(&self, region: &Region, is_first: bool, rank: [usize; 2]) -> [Box<[Cue]>; 2] {
        let (mut inside, mut opening) = (self.cues(), self.cues());
        for name in names_of(region).take(2).chain(role_of(region)) {
            inside.add(Kind::Element, &[&*name]);
            opening.add(Kind::Element, &[&*name]);
            opening.add(Kind::Element, &["start of", &name]);
        }
        if let Some(name) = name_of(region).filter(|_| is_first) {
            inside.add(Kind::Element, &["first", &name]);
            opening.add(Kind::Element, &["first", &name]);
        }
        let parent = region.parent.and_then(|at| name_of(&self.document.regions[at as usize]));
        if let Some((name, parent)) =
            name_of(region).map(|name| (name, parent.as_deref().unwrap_or("the page")))
        {
            // Items come and go, while each link of a trail keeps its place from the start or from the end.
            let [before, after] = rank;
            let is_link = self.analysis.tight_around(region.span, 0).any(|it| it.role == Role::Link);
            match () {
                () if is_link && after == 0 => opening.add(Kind::Element, &["last", &name, "in", parent]),
                () if is_link => opening.add(Kind::Element, &[&*name, &numeral(before + 1), "in", parent]),
                () => opening.add(Kind::Element, &[&*name, "in", parent]),
            }
        }
        [inside.take(), opening.take()]
    }

    /// The name of the innermost element around `span` that has one, if no earlier element has its names.
    pub(super) fn first_element_at(&self, span: Span) -> Option<String> {
        let region = self.analysis.around(span).find(|it| !it.names.is_empty())?;
        let is_first = self.surroundings().first_of_name[self.document.regions.element_offset(region)?];
        // Brackets enclose a signal's phrase.
        names_of(region).next().filter(|name| is_first && !name.contains(['[', ']']))
    }

    /// What a form fills a stretch into, with all that it holds there: a label's value, else a cell under another,
    /// else an element.
    pub(super) fn slot_at(&self, span: Span) -> Option<(Cue, Span)> {
        let (cell, surroundings) = (self.analysis.cell_at(span.start), self.surroundings());
        let first = |cues: &[Cue], kind| cues.iter().copied().find(|cue| cue.kind() == kind);
        let paired = holding(&surroundings.pairs, span)
            .and_then(|(value, cues)| Some((first(cues, Kind::Label)?, *value)));
        let under = || first(surroundings.cells.get(cell)?, Kind::Under);
        let element = || Some(Cue::new(Kind::Element, &[&*self.first_element_at(span)?]));
        paired.or_else(|| Some((under().or_else(element)?, self.analysis.span(cell))))
    }

    /// Whether the value of a pair ends with `span`.
    pub(super) fn closes_pair(&self, span: Span) -> bool {
        holding(&self.surroundings().pairs, span).is_some_and(|(value, _)| value.end == span.end)
    }

    /// Whether a stretch is all of a pair's value.
    pub(super) fn fills_pair(&self, span: Span) -> bool {
        holding(&self.surroundings().pairs, span).is_some_and(|(value, _)| *value == span)
    }

    /// Whether an element or a key's value ends with `span`.
    pub(super) fn closes_element(&self, span: Span) -> bool {
        let next = self.atoms.get(self.atom_from(span.end)).map_or(u32::MAX, |atom| atom.span.start);
        self.keyed(span).is_some_and(|keyed| keyed.span.end == span.end)
            || self.analysis.around(span).next().is_some_and(|region| region.span.end <= next)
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

    fn keys(&self) -> Vec<Keyed> {
        let keyed = |leaf: Leaf| {
            let span = leaf.span?;
            let decoded = match (&leaf.node.value, self.document.text.get(span.range())) {
                (NodeValue::Text(text), Some(written)) if self.is_data() && written.trim() != text.trim() => {
                    Some(text.to_string())
                }
                _ => None,
            };
            Some(Keyed { span, key: leaf.key(), decoded })
        };
        let mut keys: Vec<Keyed> = leaves(self.document).into_iter().filter_map(keyed).collect();
        keys.sort_by_key(|keyed| keyed.span);
        keys
    }

    fn is_data(&self) -> bool {
        matches!(self.document.kind, InputKind::Json | InputKind::Xml)
    }

    fn survey(&self) -> Surroundings {
        let document = self.document;
        let mut columns = vec![None; document.cells.len()];
        for row in document.tables.iter().flat_map(|table| &table.rows).filter(|row| row.len() > 1) {
            for (column, span) in row.iter().enumerate().filter(|(_, span)| !span.is_empty()) {
                columns[self.analysis.cell_at(span.start)] = Some(column + 1);
            }
        }
        let (mut cells, mut cues) = (Vec::new(), self.cues());
        let mut outline = Outline::default();
        for line in (0..document.lines.len()).filter(|_| self.has_order) {
            self.add_lines_around(line, &mut cues);
            outline.add_cues(self, line, &mut cues);
            let of_line: Vec<Cue> = cues.take();
            for cell in self.analysis.cells_of(line) {
                cues.extend(&of_line);
                // A row's label heads its values, in this line as in those under it.
                if self.analysis.previous_in_line(cell).is_some() {
                    cues.add_opening(Kind::Heading, names(self.opening_of(line)));
                }
                self.add_cell_over(cell, line, &mut cues);
                columns[cell].inspect(|column| cues.add(Kind::Column, &["number", &numeral(*column)]));
                self.add_position(cell, line, &mut cues);
                cells.push(cues.take());
            }
        }
        let mut seen = FxHashSet::default();
        let is_first = |region: &Region| seen.insert((region.names.clone(), role_of(region)));
        let first_of_name = document.regions.iter().map(is_first).collect();
        let (mut counts, kin) = (FxHashMap::default(), |it: &Region| (it.parent, it.role == Role::Link));
        let count = |it| *counts.entry(kin(it)).and_modify(|count| *count += 1).or_insert(0);
        let before = Vec::from_iter(document.regions.iter().map(count));
        let ranks = document
            .regions
            .iter()
            .zip(before)
            .map(|(it, before)| [before, counts[&kin(it)] - before])
            .collect();
        let elements = document.regions.iter().map(|_| OnceCell::new()).collect();
        Surroundings {
            cells,
            pieces: self.pieces(),
            pairs: self.pairs(),
            elements,
            first_of_name,
            ranks,
            keys: self.keys(),
        }
    }

    fn pieces(&self) -> Vec<(Span, Rc<[Cue]>)> {
        let (mut pieces, mut cues) = (Vec::new(), self.cues());
        let lines = (0..self.lines.len()).filter(|_| self.interest.covers(Kind::Column));
        let tables: Vec<&Table> = match self.contract.fields.iter().any(|field| field.kind == FieldType::List)
        {
            true => self.analysis.tables().collect(),
            // Rows that only repeat a shape are slow to find, and say little of a single value.
            false => lines
                .flat_map(|line| self.analysis.tables_at(line).filter(move |it| it.header.start == line))
                .collect(),
        };
        for table in tables {
            let of_column = |column: &Column| {
                [RowRole::Item, RowRole::Sum].map(|role| -> Rc<[Cue]> {
                    for level in &column.path {
                        cues.add_opening(Kind::Column, names(self.terms_in(*level)));
                    }
                    cues.add(Kind::Column, &[if role == RowRole::Item { OF_AN_ITEM } else { "<of a sum>" }]);
                    cues.take()
                })
            };
            let columns: Vec<_> = table.columns.iter().map(of_column).collect();
            for row in &table.rows {
                let of_piece =
                    |column: usize| Rc::clone(&columns[column][usize::from(row.role == RowRole::Sum)]);
                pieces.extend(row.pieces.iter().map(|piece| (piece.span, of_piece(piece.column))));
            }
        }
        pieces.sort_by_key(|(span, _)| *span);
        pieces
    }

    /// What the headers say of a value's column, and then of each like column that its row leaves blank.
    pub fn own_and_blank_columns(&self, value: Span) -> Vec<Vec<Cue>> {
        let place = self
            .analysis
            .place_of(value)
            .filter(|it| it.2.content.is_value() || it.2.span.start == value.start);
        let Some((table, row, piece)) = place else { return Vec::new() };
        let is_alike =
            |at: usize| table.columns[at].content == piece.content || table.items().all(|it| !it.has(at));
        let blank = (0..table.columns.len()).filter(|at| !table.rows[row].has(*at) && is_alike(*at));
        let of_column = |at: usize| {
            let mut cues = self.cues();
            table.columns[at]
                .path
                .iter()
                .for_each(|it| cues.add_opening(Kind::Column, names(self.terms_in(*it))));
            cues.take()
        };
        [piece.column].into_iter().chain(blank).map(of_column).collect()
    }

    fn pairs(&self) -> Vec<(Span, Rc<[Cue]>)> {
        let mut cues = self.cues();
        let of_pair = |pair: Pair| {
            let label = self.terms_in(pair.label);
            cues.add(Kind::Label, &label[label.len().saturating_sub(LONGEST_LABEL)..]);
            cues.add(Kind::At, &["value start"]);
            (pair.value, cues.take())
        };
        // A cue must not depend on which labels the vocabulary knows.
        let mut pairs: Vec<_> =
            self.analysis.all().into_iter().filter(|it| !it.runs_on).map(of_pair).collect();
        pairs.sort_by_key(|(span, _)| *span);
        pairs
    }

    fn add_lines_around(&self, line: usize, cues: &mut Cues) {
        let mut above = (0..line).rev().take(4).map(|line| self.terms_of_line(line));
        if let Some(previous) = above.find(|terms| !terms.is_empty()) {
            cues.add_opening(Kind::PreviousLine, names(previous));
            add_each(Kind::PreviousLineHas, previous.iter(), MOST_WORDS, cues);
        }
        self.add_next_line(line, cues);
        if line < NUMBERED_LINES {
            cues.add(Kind::Place, &["line", &numeral(line + 1)]);
            cues.add(Kind::Place, &["top"]);
        }
        cues.add(Kind::Place, &["quarter", &numeral(4 * line / self.lines.len() + 1)]);
    }

    pub(super) fn add_next_line(&self, line: usize, cues: &mut Cues) {
        if let Some(next) =
            (line + 1..line + 3).map(|line| self.terms_of_line(line)).find(|it| !it.is_empty())
        {
            cues.add_opening(Kind::NextLine, names(next));
            add_each(Kind::NextLineHas, next.iter(), MOST_WORDS / 2, cues);
        }
    }

    fn add_cell_over(&self, cell: usize, line: usize, cues: &mut Cues) {
        let is_alone = |line| self.analysis.cells_of(line).len() == 1;
        // Running text has no cell over it, and most lines are such.
        if (line.saturating_sub(2)..=line).all(is_alone) {
            return;
        }
        let over = self.analysis.over(cell, REACH_ABOVE);
        if let Some(over) = over.filter(|over| !is_alone(line) || !is_alone(self.analysis.line_of(*over))) {
            cues.add_opening(Kind::Under, names(self.terms_in(self.analysis.span(over))));
        }
    }

    fn add_position(&self, cell: usize, line: usize, cues: &mut Cues) {
        let (cells, it) = (self.analysis.cells_of(line), &self.document.cells[cell]);
        cues.add_if(it.bold, Kind::Element, "bold");
        if cells.len() > 1 {
            cues.add(Kind::At, &["cell", &numeral(cell - cells.start + 1)]);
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

/// The one of some sorted stretches that holds `span`.
fn holding<T>(stretches: &[(Span, T)], span: Span) -> Option<&(Span, T)> {
    let before = &stretches[..stretches.partition_point(|(it, _)| it.start < span.end)];
    before.last().filter(|(it, _)| span.start < it.end)
}

/// An element's names, without the digits that number one among its like.
pub(super) fn names_of(region: &Region) -> impl Iterator<Item = String> {
    let without_digits = |name: &str| name.to_lowercase().replace(|letter: char| letter.is_ascii_digit(), "");
    region.names.split_whitespace().map(without_digits).filter(|name| !name.is_empty())
}

fn name_of(region: &Region) -> Option<String> {
    names_of(region).chain(role_of(region)).next()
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
