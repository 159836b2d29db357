//! A page as the finders see it: regions around a stretch of text, and its distance from the headline.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use fieldwright_analysis::layout::Layout;
use fieldwright_core::capability::Memo;
use fieldwright_core::document::{Region, Role};
use fieldwright_core::{Candidate, Context, Contract, Document, Fact, Field, Reading, Span};
use fieldwright_values::Reader;

use super::headline::Headline;
use super::words::PageWords;

/// A line above the headline is as far from it as so many below.
const ABOVE: u32 = 2;

pub(crate) struct Page<'a> {
    pub document: &'a Document,
    pub layout: Layout<'a>,
    pub contract: &'a Contract,
    pub lexicon: &'a PageWords,
    pub reader: Reader<'a>,
    pub headline: Headline<'a>,
    pub memo: &'a Memo,
    /// Whether a page offers something at a price.
    pub is_for_sale: fn(&Page) -> bool,
    /// For each line, how many lines above it are content; navigation lengthens no distance.
    content_above: Vec<u32>,
    headline_lines: Range<usize>,
}

impl<'a> Page<'a> {
    pub(crate) fn new(document: &'a Document, context: &Context<'a>, is_for_sale: fn(&Page) -> bool) -> Self {
        let lexicon = context.contract.compiled.get_or_init(|| PageWords::new(context.contract));
        let layout = Layout::of(document);
        let headline = Headline::find(layout, lexicon);
        let mut margins = document.regions.iter().filter(|region| region.role == Role::Margin).peekable();
        let mut content_above = vec![0];
        for line in &document.lines {
            while margins.next_if(|margin| margin.span.end <= line.span.start).is_some() {}
            let is_margin = margins.peek().is_some_and(|margin| margin.span.contains(line.span));
            content_above.push(content_above[content_above.len() - 1] + u32::from(!is_margin));
        }
        let headline_lines = headline
            .span
            .map_or(0..0, |span| layout.line_holding(span.start)..layout.line_holding(span.end) + 1);
        let reader = Reader::new(document, context);
        Self {
            document,
            layout,
            contract: context.contract,
            lexicon,
            reader,
            headline,
            memo: context.memo,
            is_for_sale,
            content_above,
            headline_lines,
        }
    }

    pub(crate) fn text(&self, span: Span) -> &'a str {
        self.document.slice(span)
    }

    /// A line's text; none past either end.
    pub(crate) fn line_text(&self, index: usize) -> &'a str {
        self.document.lines.get(index).map_or("", |line| self.text(line.span))
    }

    /// In lines of content from the headline, or from the top of a page that has none.
    pub(crate) fn distance(&self, line: usize) -> u32 {
        let above = |line: usize| self.content_above[line];
        let Range { start, end } = self.headline_lines;
        if line < start {
            // What stands above a long menu is part of the site's head.
            ((above(start) - above(line + 1)) * ABOVE + ABOVE).max((start - line) as u32 / 2)
        } else {
            (above(line) + 1).saturating_sub(above(end))
        }
    }

    /// The lines within `reach` of the headline, the nearest first.
    pub(crate) fn lines_within(&self, reach: u32) -> Vec<usize> {
        // Menus may hold any number of lines that count for nothing.
        let bound = reach as usize * 8;
        let all = self.headline_lines.start.saturating_sub(bound)
            ..self.document.lines.len().min(self.headline_lines.end + bound);
        let mut lines: Vec<usize> = all.filter(|line| self.distance(*line) <= reach).collect();
        lines.sort_by_key(|line| self.distance(*line));
        lines
    }

    /// Whether `span` is in a margin that the headline is not in.
    pub(crate) fn is_aside(&self, span: Span) -> bool {
        let holds_headline =
            |region: &Region| self.headline.span.is_some_and(|headline| region.span.contains(headline));
        self.layout.around(span).any(|region| region.role == Role::Margin && !holds_headline(region))
    }

    /// Equal for the same part of each item in a row of teasers, tiles or comments.
    pub(crate) fn pattern(&self, span: Span) -> u64 {
        let mut hasher = DefaultHasher::new();
        let apart =
            |region: &&Region| self.headline.span.is_none_or(|headline| !region.span.contains(headline));
        for region in self.layout.around(span).take_while(apart).take(4) {
            let is_steady =
                |name: &&str| name.len() > 2 && !name.contains(|letter: char| letter.is_ascii_digit());
            region.names.split(' ').find(is_steady).hash(&mut hasher);
        }
        hasher.finish()
    }

    pub(crate) fn in_headline(&self, span: Span) -> bool {
        self.headline.span.is_some_and(|headline| headline.overlaps(span))
    }
}

/// A candidate, unless the text was no value.
pub(crate) fn unless_invalid(
    field: &Field,
    reading: Reading,
    span: Span,
    facts: Vec<Fact>,
) -> Option<Candidate> {
    (!matches!(reading, Reading::Invalid(_))).then(|| Candidate::new(field.id, reading, span, facts))
}
