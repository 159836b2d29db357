//! What markup sets apart: headings, links, margins and named elements.

use super::Layout;
use crate::prelude::*;

/// A page of a site has this many links, and a bill or a form written in HTML has not.
const LINKS_OF_A_SITE: usize = 15;
/// A name counts for the text of an element of up to this length.
pub const SMALL_ELEMENT: usize = 160;

/// In bytes of white space.
const GAP_OF_ELEMENTS: usize = 8;

impl<'a> Layout<'a> {
    /// The regions that hold all of `span`, the innermost first.
    pub fn around(self, span: Span) -> impl Iterator<Item = &'a Region> + Clone {
        let regions = &self.document.regions;
        let last = regions[..regions.partition_point(|region| region.span.start <= span.start)].last();
        let lineage = successors(last, |region| regions.get(region.parent? as usize));
        lineage.filter(move |region| region.span.contains(span))
    }

    /// The regions within `span`, in order.
    pub fn inside(self, span: Span) -> impl Iterator<Item = &'a Region> + Clone {
        let regions = &self.document.regions;
        let rest = regions[regions.partition_point(|region| region.span.start < span.start)..].iter();
        rest.take_while(move |it| it.span.start < span.end).filter(move |it| span.contains(it.span))
    }

    /// The regions that are little more than `span`, and whose names are therefore about it.
    pub fn close_around(self, span: Span) -> impl Iterator<Item = &'a Region> + Clone {
        self.tight_around(span, SMALL_ELEMENT)
    }

    /// The regions that hold `span` and at most `slack` bytes more.
    pub fn tight_around(self, span: Span, slack: usize) -> impl Iterator<Item = &'a Region> + Clone {
        self.around(span).take_while(move |region| region.span.len() <= span.len() + slack)
    }

    /// The innermost element that a stretch fills, unless it is a link or a heading.
    pub fn element_of(self, span: Span) -> Option<&'a Region> {
        self.tight_around(span, 0).next().filter(|region| region.role == Role::Named)
    }

    /// The element that a stretch fills, and then each that follows it at once with the same parent and names.
    pub fn like_elements(self, span: Span) -> impl Iterator<Item = &'a Region> {
        let next = move |own: &&'a Region| {
            let rest = &self.document.text[own.span.end as usize..];
            let start = own.span.end
                + first_bytes(rest, GAP_OF_ELEMENTS).find(|it: char| !it.is_whitespace())? as u32;
            let is_like = |it: &&Region| {
                (it.span.start, it.role, &it.names, it.parent) == (start, own.role, &own.names, own.parent)
            };
            self.around(Span { start, end: start + 1 }).find(is_like)
        };
        successors(self.tight_around(span, 0).next(), next)
    }

    /// The whole lines within `span`.
    pub fn lines_in(self, span: Span) -> impl Iterator<Item = Span> {
        let lines = &self.document.lines[self.line_holding(span.start)..=self.line_holding(span.end)];
        lines.iter().map(|line| line.span).filter(move |line| span.contains(*line))
    }

    /// For each line, whether it stands in a page's navigation, footer or sidebar.
    pub fn lines_in_margins(self) -> impl Iterator<Item = bool> {
        let mut margins = self.document.regions_as(Role::Margin).peekable();
        self.document.lines.iter().map(move |line| {
            while margins.next_if(|margin| margin.span.end <= line.span.start).is_some() {}
            margins.peek().is_some_and(|margin| margin.span.contains(line.span))
        })
    }

    pub fn has_role(self, span: Span, role: Role) -> bool {
        self.around(span).any(|region| region.role == role)
    }

    pub fn is_definition(self, span: Span) -> bool {
        self.around(span).any(|region| region.tag() == "dd")
    }

    /// Whether a cell is set in bold or marked as a heading.
    pub fn is_heading(&self, cell: usize) -> bool {
        let first_byte = self.span(cell).head(1);
        self.is_bold(cell) || self.around(first_byte).any(|region| region.is_heading())
    }

    /// Whether it is a page of a site, with many links, a menu, or markup and a headline, as no bill or form has.
    pub fn is_site_page(&self) -> bool {
        let of_role = |role| self.document.regions_as(role);
        let is_markup = |set: &KeySet| matches!(set.origin, KeyOrigin::JsonLd | KeyOrigin::Microdata);
        let has_items = self.is_html() && self.document.keys.iter().any(is_markup);
        let is_menu = |it: &Region| it.tag() == "nav" && self.inside(it.span).any(|it| it.role == Role::Link);
        of_role(Role::Link).nth(LINKS_OF_A_SITE).is_some()
            || of_role(Role::Margin).any(is_menu)
            || has_items && of_role(Role::Heading(1)).next().is_some()
    }
}

/// Whether an element is a button or a drop-down list.
pub fn is_control(region: &Region) -> bool {
    matches!(region.tag(), "button" | "select")
}
