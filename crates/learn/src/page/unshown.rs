//! The values that a document holds in none of its lines: a mail's headers, a page's metadata, an invoice's XML.
//! They are written out as a small document of their own, which lessons read as they do any other.

use fieldwright_core::capability::Memo;
use fieldwright_core::document::{Cell, KeyOrigin, KeySet, Line, Node, NodeValue, Part, Place, Positions};
use fieldwright_core::words::closed_up;
use fieldwright_core::{Candidate, Document, InputKind, Reading, Source, Span};

use crate::LONGEST_DOCUMENT;
use crate::cue::{Cue, Interest, Kind};

/// A longer value, such as an article's whole text, is left out.
const LONGEST_VALUE: usize = 1000;

/// A plain value in a tree of keys.
pub(super) struct Leaf<'a> {
    /// The last two keys of its path.
    path: [&'a str; 2],
    pub node: &'a Node,
    part: u32,
    /// Where the document's text has it.
    pub span: Option<Span>,
}

impl Leaf<'_> {
    pub fn key(&self) -> String {
        self.path.join(".").trim_start_matches('.').to_owned()
    }

    fn text(&self) -> Option<&str> {
        match &self.node.value {
            NodeValue::Text(text) | NodeValue::Number(text) => Some(text),
            NodeValue::Bool(is) => Some(if *is { "true" } else { "false" }),
            _ => None,
        }
    }

    /// Whether a cell holds it. A form's box stands in one, but does not spell its value.
    fn is_shown(&self, document: &Document) -> bool {
        let is_in_cell = |span: &Span| {
            let cell = document.cells.partition_point(|cell| cell.span.end <= span.start);
            document.cells.get(cell).is_some_and(|cell| cell.span.overlaps(*span))
        };
        let is_box = matches!(self.node.value, NodeValue::Bool(_))
            && document.parts[self.part as usize].kind == InputKind::Pdf;
        self.span.as_ref().is_some_and(is_in_cell) && !is_box
    }
}

pub(super) fn leaves(document: &Document) -> Vec<Leaf<'_>> {
    fn walk<'a>(node: &'a Node, path: [&'a str; 2], each: &mut impl FnMut(&'a Node, [&'a str; 2])) {
        match &node.value {
            NodeValue::List(items) => items.iter().for_each(|it| walk(it, path, each)),
            NodeValue::Object(members) => members.iter().for_each(|(key, it)| walk(it, [path[1], key], each)),
            _ => each(node, path),
        }
    }
    let mut leaves = Vec::new();
    for set in &document.keys {
        let Some(part) = document.parts.get(set.part as usize) else { continue };
        let is_own_source = matches!(part.positions, Positions::Offsets { source: None, .. });
        walk(&set.root, ["", ""], &mut |node, path| {
            let span = match node.place {
                Place::Text(span) => Some(span),
                Place::Source(span) if is_own_source => Some(part.span.narrow(span.range())),
                _ => None,
            };
            leaves.push(Leaf { path, node, part: set.part, span });
        });
    }
    leaves
}

/// A line for each such value.
pub(crate) struct Unshown<'a> {
    pub document: Document,
    pub memo: Memo,
    whole: &'a Document,
    /// By line.
    leaves: Vec<Leaf<'a>>,
    pub keys: Vec<Cue>,
}

impl<'a> Unshown<'a> {
    /// None if no lesson could ask for any.
    pub fn of(whole: &'a Document, interest: Interest) -> Option<Self> {
        let mut leaves = if interest.covers(Kind::Key) { leaves(whole) } else { Vec::new() };
        let mut length = 0;
        leaves.retain(|leaf| {
            let text = leaf.text().filter(|it| it.len() <= LONGEST_VALUE && !it.trim().is_empty());
            text.is_some_and(|text| {
                length += text.len() + leaf.path[0].len() + leaf.path[1].len();
                length <= LONGEST_DOCUMENT && !leaf.is_shown(whole)
            })
        });
        let keys: Vec<Cue> = leaves.iter().map(|leaf| Cue::new(Kind::Key, &[&*leaf.key()])).collect();
        keys.iter().find(|key| interest.wants(**key))?;

        let mut document =
            Document { kind: InputKind::Json, language: whole.language.clone(), ..Document::default() };
        let (text, mut members) = (&mut document.text, Vec::new());
        for (index, leaf) in (0..).zip(&leaves) {
            let value = closed_up(leaf.text().unwrap_or_default());
            let span = Span::new(text.len(), text.len() + value.len());
            text.push_str(&value);
            text.push('\n');
            document.cells.push(Cell { span, ..Cell::default() });
            document.lines.push(Line { span, cells: index..index + 1, page: 0 });
            members.push((
                leaf.key().into(),
                Node { value: NodeValue::Text(value.into()), place: Place::Text(span) },
            ));
        }
        document.parts.push(Part { span: Span::new(0, text.len()), kind: document.kind, ..Part::default() });
        let root = Node { value: NodeValue::Object(members), place: Place::Part };
        document.keys.push(KeySet { origin: KeyOrigin::Data, part: 0, root });
        Some(Self { document, memo: Memo::default(), whole, leaves, keys })
    }

    /// Points the evidence of a candidate from these lines to where the file has its value.
    pub fn trace(&self, candidate: &mut Candidate) {
        for source in &mut candidate.evidence {
            let Source::Text(span) = source else { continue };
            let leaf = &self.leaves[self.document.lines.partition_point(|line| line.span.end <= span.start)];
            let mut evidence = self.whole.locate_place(leaf.part, leaf.node.place);
            evidence.key = Some(leaf.key());
            *source = evidence.into();
        }
        if let Reading::Parts(parts) = &mut candidate.reading {
            parts.iter_mut().for_each(|part| self.trace(part));
        }
    }
}
