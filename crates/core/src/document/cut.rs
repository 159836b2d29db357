//! A stretch of a document as a document of its own, whose evidence still speaks of the whole file.

use super::{
    Cell, Document, KeySet, Line, Node, NodeValue, Part, Place, Positions, Region, Span, Table, WordBox,
};

impl Document {
    /// The stretch `span` of the part at `index`. It costs in step with the stretch, not with the file.
    pub fn cut(&self, index: usize, span: Span) -> Document {
        let (whole, origin) = (&self.parts[index], span.start);
        let (part, lines_before) = self.cut_part(whole, span);
        let lines = &self.lines[starting_in(&self.lines, span, |line| line.span)];
        let cells = starting_in(&self.cells, span, |cell| cell.span);
        let regions = starting_in(&self.regions, span, |region| region.span);
        let (first_cell, first_page) = (cells.start as u32, lines.first().map_or(0, |line| line.page));
        let line = |line: &Line| Line {
            span: line.span.back(origin),
            cells: line.cells.start - first_cell..line.cells.end - first_cell,
            page: line.page - first_page,
        };
        let region = |region: &Region| Region {
            span: Span { end: region.span.end.min(span.end), ..region.span }.back(origin),
            parent: region.parent.and_then(|parent| parent.checked_sub(regions.start as u32)),
            ..region.clone()
        };
        let table = |table: &Table| {
            let is_inside =
                |row: &&Vec<Span>| row.iter().any(|cell| !cell.is_empty() && span.contains(*cell));
            let moved = |cell: &Span| if span.contains(*cell) { cell.back(origin) } else { Span::default() };
            let rows = table.rows.iter().filter(is_inside).map(|row| row.iter().map(moved).collect());
            Some(Table { rows: rows.collect() }).filter(|table| !table.rows.is_empty())
        };
        // An invoice's XML has no text of its own, and speaks of all the pages that carry it.
        let is_whole = span == whole.span;
        let is_embedded = |other: &&Part| {
            let owner = whole.name.as_deref().unwrap_or_default();
            is_whole
                && other.span.is_empty()
                && other.name.as_ref().is_some_and(|name| name.starts_with(owner))
        };
        let embedded = self.parts[index + 1..].iter().take_while(is_embedded);
        let embedded = embedded.map(|other| Part { span: Span::default(), ..other.clone() });
        let parts: Vec<Part> = [part].into_iter().chain(embedded).collect();
        let keys = |set: &KeySet| {
            let part = set.part.checked_sub(index as u32).filter(|at| (*at as usize) < parts.len())?;
            Some(KeySet { part, root: cut_node(&set.root, span, is_whole)?, origin: set.origin })
        };
        Document {
            kind: whole.kind,
            text: self.slice(span).to_owned(),
            lines: lines.iter().map(line).collect(),
            cells: self.cells[cells]
                .iter()
                .map(|cell| Cell { span: cell.span.back(origin), ..*cell })
                .collect(),
            tables: self.tables.iter().filter_map(table).collect(),
            regions: self.regions[regions.clone()].iter().map(region).collect(),
            keys: self.keys.iter().filter_map(keys).collect(),
            parts,
            lines_before,
            language: self.language.clone(),
            delimiter: self.delimiter,
            diagnostics: Vec::new(),
        }
    }

    /// With the number of the file's lines that stand before it.
    fn cut_part(&self, whole: &Part, span: Span) -> (Part, u32) {
        let mut lines_before = self.lines_before;
        let positions = match &whole.positions {
            Positions::None => Positions::None,
            Positions::Boxes(_) => {
                let moved = |word: &WordBox| WordBox { span: word.span.back(span.start), ..*word };
                Positions::Boxes(whole.words(span).iter().map(moved).collect())
            }
            Positions::Cells(cells) => {
                let inside = cells[starting_in(cells, span, |cell| cell.0)].iter();
                Positions::Cells(inside.map(|(cell, name)| (cell.back(span.start), name.clone())).collect())
            }
            same @ Positions::Offsets { .. } if span == whole.span => same.clone(),
            Positions::Offsets { source, to_source, to_bytes, line_starts } => {
                let inside = span.back(whole.span.start);
                let kept = to_source.map(inside);
                let first = line_starts.partition_point(|start| *start <= kept.start).saturating_sub(1);
                let starts = line_starts[first..].iter().take_while(|start| **start < kept.end);
                lines_before += first as u32;
                Positions::Offsets {
                    source: source.as_ref().map(|source| source[kept.range()].to_owned()),
                    to_source: to_source.within(inside, kept.start),
                    to_bytes: to_bytes.within(kept, 0),
                    line_starts: starts.map(|start| start.saturating_sub(kept.start)).collect(),
                }
            }
        };
        (
            Part { name: whole.name.clone(), kind: whole.kind, span: span.back(span.start), positions },
            lines_before,
        )
    }
}

fn starting_in<T>(items: &[T], span: Span, span_of: impl Fn(&T) -> Span) -> std::ops::Range<usize> {
    let before = |offset: u32| items.partition_point(|item| span_of(item).start < offset);
    before(span.start)..before(span.end)
}

/// What of a tree of keys stands in `span`. A value with no place in the text stays only if all its part does.
fn cut_node(node: &Node, span: Span, is_whole: bool) -> Option<Node> {
    let place = match node.place {
        Place::Text(own) if span.contains(own) => Some(Place::Text(own.back(span.start))),
        Place::Text(_) => is_whole.then_some(Place::Part),
        other => is_whole.then_some(other),
    };
    let inner = |node| cut_node(node, span, is_whole);
    let (value, holds_any) = match &node.value {
        NodeValue::List(items) => {
            let items: Vec<_> = items.iter().filter_map(inner).collect();
            let holds_any = !items.is_empty();
            (NodeValue::List(items), holds_any)
        }
        NodeValue::Object(members) => {
            let members: Vec<_> =
                members.iter().filter_map(|(key, it)| Some((key.clone(), inner(it)?))).collect();
            let holds_any = !members.is_empty();
            (NodeValue::Object(members), holds_any)
        }
        plain => (plain.clone(), false),
    };
    Some(Node { value, place: place.or(holds_any.then_some(Place::Part))? })
}
