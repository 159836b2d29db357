//! Sends each token to what deals with its kind of element.

use fieldwright_core::Span;
use html5gum::State;

use super::{Inherited, Raw, Walker};
use crate::html::elements::{Kind, name_hash};
use crate::html::entities;
use crate::html::flow::Gap;
use crate::html::tokens::{Sink, Tag};

/// So many elements around a box say what it is for.
const BOX_DEPTH: usize = 3;

impl Sink for Walker<'_> {
    fn start_tag(&mut self, tag: &Tag) -> Option<State> {
        let kind = Kind::of(tag.name);
        self.is_in_wrapper |= kind == Kind::Table && self.is_wrapper(tag.span.start as usize);
        let kind = self.kind_here(kind);
        self.imply_end_tags(kind, tag.span.start);
        let Inherited { hidden, in_drawing, .. } = self.inherited();
        match kind {
            _ if tag.self_closing && (in_drawing || kind == Kind::Drawing) => {}
            Kind::Root => {
                self.has_body |= tag.name == "body";
                self.head.declare_language(tag.raw("lang").or(tag.raw("xml:lang")));
                self.microdata.open_root(tag, self.source);
            }
            Kind::LineBreak if !hidden => self.flow.break_line(),
            Kind::LineBreak => {}
            Kind::Void => {
                match tag.name {
                    "meta" => self.head.meta(tag),
                    "link" => self.head.link(tag),
                    "input" if !hidden && self.is_shown_box(tag) => {
                        self.flow.write_box(tag.place("checked").is_some(), tag.span)
                    }
                    "img" | "input" if !hidden => self.flow.gap(Gap::Edge),
                    _ => {}
                }
                if tag.attributes().any(|(name, _)| matches!(name, b"itemprop" | b"property")) {
                    self.microdata.open(tag, self.source, true);
                }
            }
            Kind::Raw(state) => {
                let is_json_ld = |kind: &str| kind.to_ascii_lowercase().contains("ld+json");
                self.raw = Some(match tag.name {
                    "title" if !in_drawing => Raw::Title,
                    "style" if tag.raw("media").is_none_or(|media| matches!(media, "all" | "screen")) => {
                        Raw::Style
                    }
                    "script" if tag.raw("type").is_some_and(|kind| is_json_ld(&entities::decode(kind))) => {
                        Raw::JsonLd
                    }
                    "textarea" if tag.place("hidden").or(tag.place("style")).is_none() => Raw::Shown,
                    _ => Raw::Skipped,
                });
                return Some(state);
            }
            _ => self.open(tag, kind),
        }
        None
    }

    fn end_tag(&mut self, name: &str, span: Span) {
        let kind = Kind::of(name);
        self.has_ended |= matches!(name, "body" | "html");
        let kind = self.kind_here(kind);
        self.is_in_wrapper &= name != "table";
        if self.raw.take().is_some() || matches!(kind, Kind::Root | Kind::Void) {
            return;
        }
        let hidden = self.inherited().hidden;
        if let Some(deepest) = self.stack.last_mut().filter(|deepest| deepest.flattened > 0) {
            deepest.flattened -= 1;
            self.flow.gap(if kind.is_inline() || hidden { Gap::None } else { Gap::Line });
            return;
        }
        let name = name_hash(name, kind);
        let reached =
            self.stack.iter().rposition(|open| open.name == name || !kind.closes_through(open.kind));
        match reached.filter(|depth| self.stack[*depth].name == name) {
            Some(depth) => self.close_to(depth, span.start),
            None if matches!(kind, Kind::Paragraph | Kind::LineBreak) && !hidden => self.flow.gap(Gap::Line),
            None => {}
        }
    }

    fn text(&mut self, span: Span) {
        let Some(raw) = self.source.get(span.range()) else { return };
        match self.raw {
            None => self.show(span),
            Some(Raw::Shown) => {
                self.flow.gap(Gap::Line);
                self.show(span);
                self.flow.gap(Gap::Line);
            }
            Some(Raw::Title) => self.head.title(raw, span),
            Some(Raw::Style) => self.sheet.read(raw),
            Some(Raw::JsonLd) => self.head.json_ld(self.source, span, self.limits),
            Some(Raw::Skipped) => {}
        }
    }
}

impl Walker<'_> {
    fn kind_here(&self, kind: Kind) -> Kind {
        let is_of_table = matches!(kind, Kind::Table | Kind::RowGroup | Kind::Row | Kind::Cell);
        if self.is_in_wrapper && is_of_table { Kind::Block } else { kind }
    }

    /// A browser saves no tick that its user has set, so boxes say nothing in a page that has none ticked.
    fn is_shown_box(&mut self, tag: &Tag) -> bool {
        let is_box = |kind: &str| kind.eq_ignore_ascii_case("checkbox") || kind.eq_ignore_ascii_case("radio");
        let source = self.source;
        tag.raw("type").is_some_and(is_box)
            && tag.place("hidden").or(tag.place("style")).is_none()
            // One in a row or an item selects that, and one after a value is for something else.
            && !self.stack.iter().rev().take(BOX_DEPTH).any(|open| matches!(open.kind, Kind::Cell | Kind::ListItem))
            && self.flow.may_take_box()
            && *self.has_tick.get_or_insert_with(|| source.contains(" checked"))
    }
}
