//! Keeps the stack of open elements, and turns tags into gaps, regions and table cells.

mod cut;
mod placing;
mod tags;

use fieldwright_core::document::{Part, Positions, Region, Role};
use fieldwright_core::{Document, InputKind, Limits, Span};

use super::attributes::{Attributes, is_undrawn};
use super::elements::{Kind, Meeting, name_hash};
use super::flow::{Flow, Gap, Type};
use super::head::Head;
use super::microdata::Microdata;
use super::placed::PlacedBlocks;
use super::roles::{self, Hints, RecentNames};
use super::styles::{Offset, Sheet};
use super::tables::Tables;
use super::tokens::Tag;

/// Deeper elements are flattened, as browsers do.
const DEEPEST: usize = 512;

/// What an element passes on to its content.
#[derive(Clone, Copy, Default)]
struct Inherited {
    hidden: bool,
    in_main: bool,
    in_drawing: bool,
    style: Type,
}

struct Element {
    name: u64,
    kind: Kind,
    inherited: Inherited,
    role: Option<Role>,
    role_is_guess: bool,
    /// Its names, in the walker's buffer.
    names: Span,
    gap_after: Gap,
    offset: Option<Offset>,
    /// Whether its children stand side by side, and whether it stands so itself.
    is_row: bool,
    is_cell: bool,
    /// How far to the right the boxes in it reach, in points.
    filled: f32,
    source_start: u32,
    has_microdata: bool,
    /// Where its text starts, once it has any.
    start: Option<u32>,
    /// Its own region, or else the nearest around it.
    region: Option<u32>,
    /// The flattened elements that are open inside it.
    flattened: u32,
}

/// What the content of a raw element is.
#[derive(Clone, Copy)]
enum Raw {
    Title,
    Style,
    JsonLd,
    Shown,
    Skipped,
}

pub(super) struct Walker<'a> {
    source: &'a str,
    limits: &'a Limits,
    stack: Vec<Element>,
    names: String,
    recent_names: RecentNames<'a>,
    raw: Option<Raw>,
    follows_term: bool,
    /// Whether a table is open whose elements count as plain blocks.
    is_in_wrapper: bool,
    /// The last block that its style has put somewhere, with its depth, while its parent is open.
    last_offset: Option<(usize, Offset)>,
    pub placed: PlacedBlocks,
    /// Whether the start tag of the body has come, and whether an end tag of the body or the page has.
    has_body: bool,
    has_ended: bool,
    has_tick: Option<bool>,
    flow: Flow,
    regions: Vec<Region>,
    guessed_roles: Vec<u32>,
    tables: Tables,
    sheet: Sheet<'a>,
    head: Head,
    microdata: Microdata<'a>,
}

impl<'a> Walker<'a> {
    pub(super) fn new(source: &'a str, limits: &'a Limits) -> Self {
        Self {
            source,
            limits,
            stack: Vec::new(),
            names: String::new(),
            recent_names: RecentNames::default(),
            raw: None,
            follows_term: false,
            is_in_wrapper: false,
            last_offset: None,
            placed: PlacedBlocks::default(),
            has_body: false,
            has_tick: None,
            has_ended: false,
            flow: Flow::default(),
            regions: Vec::new(),
            guessed_roles: Vec::new(),
            tables: Tables::new(source.len()),
            sheet: Sheet::default(),
            head: Head::default(),
            microdata: Microdata::default(),
        }
    }

    pub(super) fn finish(mut self) -> Document {
        let end = self.source.len() as u32;
        self.close_to(0, end);
        self.microdata.close_roots(self.source);
        let Flow { mut text, lines, cells, to_source, .. } = self.flow;
        roles::settle(&mut self.regions, &self.guessed_roles, text.len());
        text.extend((!text.is_empty()).then_some('\n'));
        let positions = Positions::Offsets {
            source: None,
            to_source,
            to_bytes: Default::default(),
            line_starts: Vec::new(),
        };
        Document {
            lines_before: 0,
            delimiter: None,
            kind: InputKind::Html,
            parts: vec![Part {
                name: None,
                kind: InputKind::Html,
                span: Span::new(0, text.len()),
                positions,
            }],
            text,
            lines,
            cells,
            tables: self.tables.finish(),
            regions: self.regions,
            keys: self.head.key_sets(self.microdata.finish()),
            language: self.head.language,
            diagnostics: self.head.diagnostics,
        }
    }

    fn inherited(&self) -> Inherited {
        self.stack.last().map(|element| element.inherited).unwrap_or_default()
    }

    fn imply_end_tags(&mut self, kind: Kind, at: u32) {
        let mut keep = self.stack.len();
        for (depth, open) in self.stack.iter().enumerate().rev().take_while(|(_, open)| open.flattened == 0) {
            match kind.meets(open.kind) {
                Meeting::Stops => break,
                Meeting::Passes => {}
                Meeting::EndsAndPasses => keep = depth,
                Meeting::Ends => {
                    keep = depth;
                    break;
                }
            }
        }
        self.close_to(keep, at);
    }

    fn open(&mut self, tag: &Tag, kind: Kind) {
        let seen = Attributes::of(tag, self.source);
        let mut inherited = self.inherited();
        let was_hidden = inherited.hidden;
        let look =
            if was_hidden { Default::default() } else { self.sheet.look(seen.class, seen.id, seen.style) };
        inherited.hidden |= look.hidden || seen.hidden || is_undrawn(tag, kind);
        let is_flattened = self.stack.len() >= DEEPEST && inherited.hidden == was_hidden;
        if let Some(deepest) = self.stack.last_mut().filter(|_| is_flattened) {
            deepest.flattened += 1;
            self.flow.gap(if kind.is_inline() || was_hidden { Gap::None } else { Gap::Line });
            return;
        }
        inherited.in_drawing |= kind == Kind::Drawing;
        let names_start = self.names.len();
        let (mut role, mut role_is_guess, mut gap_after) = (None, false, Gap::None);
        let is_block = !kind.is_inline() || seen.style.contains("absolute");
        let offset = look.frame.offset().filter(|_| !inherited.hidden && is_block);
        let mut is_cell = matches!(kind, Kind::Cell | Kind::Definition) || offset.is_some();
        if !inherited.hidden {
            // A headline's remark in brackets is set apart by any element, as it is by a `small`.
            let is_remark = self.stack.last().is_some_and(|it| it.kind == Kind::Heading(1))
                && self.source[tag.span.end as usize..].trim_ascii_start().starts_with('(');
            let name = if is_remark && kind == Kind::Inline { "small" } else { tag.name };
            let hints = seen.push_names(name, &mut self.names, &mut self.recent_names);
            role = match kind {
                Kind::Heading(level) => Some(Role::Heading(level)),
                _ if look.struck => Some(Role::Struck),
                _ => roles::stated(tag.name, seen.role, inherited.in_main),
            };
            if let Some(guess) =
                hints.role(inherited.in_main).filter(|_| matches!(role, None | Some(Role::Main)))
            {
                (role, role_is_guess) = (Some(guess), true);
            }
            role_is_guess |= tag.name == "header" || seen.role == "banner";
            role = role.or((kind == Kind::Link).then_some(Role::Link));
            inherited.in_main |= matches!(tag.name, "main" | "article") || seen.role == "main";
            inherited.style.bold |=
                look.bold || matches!(kind, Kind::Bold | Kind::Heading(_)) || tag.name == "th";
            inherited.style.preformatted |= kind == Kind::Preformatted;
            let is_named = !seen.class.is_empty() || role.is_some() || matches!(tag.name, "sup" | "time");
            gap_after = self.lay_out(tag, kind, hints, is_named);
            if kind.is_inline() && (offset.is_some() || look.apart) {
                gap_after = if offset.is_some() { Gap::Line } else { Gap::Cell };
                self.flow.gap(gap_after);
            }
            match offset {
                Some(offset) => self.put_at(offset),
                None => is_cell |= self.put_in_row(kind, look),
            }
        }
        self.stack.push(Element {
            name: name_hash(tag.name, kind),
            kind,
            inherited,
            role,
            role_is_guess,
            names: Span::new(names_start, self.names.len()),
            gap_after,
            offset,
            filled: 0.0,
            is_row: look.frame.is_row(),
            is_cell,
            source_start: tag.span.start,
            has_microdata: seen.has_microdata && self.microdata.open(tag, self.source, false),
            start: None,
            region: None,
            flattened: 0,
        });
    }

    /// Two elements that abut are often set apart by a style sheet: `<b>$20</b><span>Deposit</span>`.
    fn follows_end_tag(&self, tag: &Tag) -> bool {
        let before = &self.source[..tag.span.start as usize];
        ["</span>", "</b>", "</strong>", "</a>"].iter().any(|end| before.ends_with(end))
    }

    /// Sets the gap before a visible element, and gives the gap after it.
    fn lay_out(&mut self, tag: &Tag, kind: Kind, hints: Hints, is_named: bool) -> Gap {
        let follows_term = self.follows_term;
        self.follows_term &= !matches!(kind, Kind::Term | Kind::Definition | Kind::List);
        let (before, after) = match kind {
            Kind::Cell => {
                let count = |name| tag.raw(name).and_then(|count| count.trim().parse().ok()).unwrap_or(1);
                self.tables.open_cell(self.flow.end(), count("colspan"), count("rowspan"), tag.name == "th");
                self.flow.next_cell();
                return Gap::Cell;
            }
            Kind::Definition if follows_term => {
                self.flow.next_cell();
                return Gap::Line;
            }
            Kind::Table => {
                self.tables.open_table(self.flow.end());
                (Gap::Row, Gap::Row)
            }
            Kind::Row | Kind::RowGroup => {
                self.tables.end_row();
                (Gap::Row, Gap::Row)
            }
            Kind::Control | Kind::Select | Kind::Choice => (Gap::Cell, Gap::Cell),
            _ if !kind.is_inline() => (Gap::Line, Gap::Line),
            _ if hints.is_label() => (Gap::Cell, Gap::Cell),
            _ if hints.is_value() && self.flow.ends_in_word() => (Gap::Cell, Gap::Edge),
            _ if is_named => (Gap::Edge, Gap::Edge),
            _ if self.follows_end_tag(tag) => (Gap::Seam, Gap::None),
            _ => (Gap::None, Gap::None),
        };
        self.flow.gap(before);
        after
    }

    /// Closes elements until `depth` are left; `at` is where their content ends in the source.
    fn close_to(&mut self, depth: usize, at: u32) {
        while self.stack.len() > depth {
            let Some(element) = self.stack.pop() else { break };
            let end = self.flow.end();
            let shown = element.start.map(|start| Span { start, end });
            if let Some(region) = element.region.filter(|_| element.has_region()) {
                self.regions[region as usize].span.end = end;
            }
            if element.has_microdata {
                self.microdata.close(
                    shown.map(|span| (span, &self.flow.text[span.range()])),
                    self.source,
                    at,
                );
            }
            self.names.truncate(element.names.start as usize);
            if let Some(offset) = element.offset.filter(|it| it.is_absolute && self.stack.len() == depth) {
                self.note_placed(offset, element.source_start as usize, at as usize);
            }
            let placed = element.offset.filter(|_| shown.is_some()).map(|offset| (self.stack.len(), offset));
            self.last_offset = placed.or(self.last_offset.filter(|(depth, _)| *depth <= self.stack.len()));
            match element.kind {
                _ if element.inherited.hidden => continue,
                Kind::Cell => self.tables.close_cell(shown.unwrap_or(Span { start: end, end })),
                Kind::Row => self.tables.end_row(),
                Kind::Table => self.tables.close_table(&mut self.flow.cells),
                Kind::Term => self.follows_term = shown.is_some(),
                _ => {}
            }
            if element.is_cell {
                self.flow.end_cell();
            }
            self.flow.gap(element.gap_after);
        }
    }

    /// Regions are made only for elements that turn out to have text.
    fn show(&mut self, span: Span) {
        let inherited = self.inherited();
        if inherited.hidden {
            return;
        }
        let Some(start) = self.flow.write(self.source, span, inherited.style) else { return };
        let started = self.stack.iter().rposition(|element| element.start.is_some());
        let mut parent = started.and_then(|depth| self.stack[depth].region);
        for element in &mut self.stack[started.map_or(0, |depth| depth + 1)..] {
            if element.has_region() {
                let index = self.regions.len() as u32;
                self.guessed_roles.extend(element.role_is_guess.then_some(index));
                let names = self.names[element.names.range()].trim_end().into();
                let role = element.role.unwrap_or(Role::Named);
                self.regions.push(Region { span: Span { start, end: start }, parent, role, names });
                parent = Some(index);
            }
            (element.start, element.region) = (Some(start), parent);
        }
    }
}

impl Element {
    fn has_region(&self) -> bool {
        self.role.is_some() || !self.names.is_empty()
    }
}
