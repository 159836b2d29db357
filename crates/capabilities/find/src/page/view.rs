//! A page as the finders see it: its analysis, and each line's distance from the headline.

use std::cell::RefCell;

use super::headline::{self, Heading};
use super::marks::{Marks, PageWords};
use super::title::{LONGEST, PageTitle};
use crate::prelude::*;

/// A line above the headline is as far from it as so many below.
const ABOVE: u32 = 2;
/// Values are looked for within this distance of the headline.
const REACH: u32 = 250;
/// Menus may hold any number of lines that count for nothing, so no more than these are looked at.
const MOST_LINES: usize = 2_000;
/// A margin so few lines under the headline may be the story's own strip of details.
const STRIP: u32 = 2;
/// In lines: where a box of facts names its subject, how many pairs it has at least, and how far they are sought.
const BOX_HEAD: usize = 6;
const FEWEST_PAIRS: usize = 2;
const LONGEST_BOX: usize = 40;
/// With so many pairs, it need not name its subject.
const MANY_PAIRS: usize = 6;

/// A site's notice of copyright stands within so many lines of its end.
const FOOT_LINES: usize = 6;

pub(crate) struct Page<'a> {
    matcher: Matcher<'a>,
    pub words: &'a PageWords,
    pub headings: Vec<Heading>,
    pub headline: Option<Span>,
    /// Whether a page offers something at a price.
    pub is_for_sale: fn(&Page) -> bool,
    /// For each line, how many lines above it are content; navigation lengthens no distance.
    depths: Vec<u32>,
    headline_lines: Range<usize>,
}

fieldwright_analysis::stands_on!(Page.matcher: Matcher);

impl<'a> Page<'a> {
    pub fn new(document: &'a Document, context: &Context<'a>, is_for_sale: fn(&Page) -> bool) -> Self {
        let (contract, matcher) = (context.contract, Matcher::of(document, context));
        let words = contract.compiled.get_or_init(|| PageWords::new(contract));
        let mut depths = vec![0];
        for is_margin in matcher.lines_in_margins() {
            depths.push(depths[depths.len() - 1] + u32::from(!is_margin));
        }
        let (headings, headline, headline_lines) = Default::default();
        let mut page = Self { matcher, words, headings, headline, is_for_sale, depths, headline_lines };
        page.headings = headline::find(&page, &PageTitle::of(document, context.memo));
        page.headline = page.headings.first().map(|heading| heading.span);
        let lines = |span: Span| page.line_holding(span.start)..page.line_holding(span.end) + 1;
        page.headline_lines = page.headline.map_or(0..0, lines);
        page
    }

    pub(crate) fn marks(&self, field: &Field) -> &'a Marks {
        &self.words.marks[field.id.index()]
    }

    /// Whether an element's names hold one of a list's marks.
    pub(crate) fn bears(&self, region: &Region, list: List) -> bool {
        self.words.listed[list as usize].get_or_init(|| Marks::new(self.vocabulary.list(list))).are_in(region)
    }

    /// Each region, and whether its names [`end`](Marks::end) in a mark.
    pub(crate) fn regions_by(&self, marks: &Marks) -> impl Iterator<Item = (&'a Region, bool)> {
        // A page repeats a few names.
        let mut judged = FxHashMap::default();
        self.document
            .regions
            .iter()
            .map(move |it| (it, *judged.entry(&it.names).or_insert_with(|| marks.end(it))))
    }

    /// Whether one of a concept's labels stands within `span`.
    pub(crate) fn names_concept(&self, concept: Option<usize>, span: Span) -> bool {
        concept.is_some_and(|it| self.label_in(span, LabelTarget::concept(self.vocabulary, it)).is_some())
    }

    /// Whether one of the field's labels stands within `span`.
    pub(crate) fn has_label(&self, field: &Field, span: Span) -> bool {
        self.label_in(span, field.into()).is_some_and(|matched| matched.fit < Fit::Cue)
    }

    /// In lines of content from the headline, or from the top of a page that has none.
    pub(crate) fn distance_of(&self, span: Span) -> u32 {
        let (line, Range { start, end }) = (self.line_holding(span.start), &self.headline_lines);
        let above = |line: usize| self.depths[line];
        if line < *start {
            // What stands above a long menu is part of the site's head.
            ((above(*start) - above(line + 1)) * ABOVE + ABOVE).max((start - line) as u32 / 2)
        } else {
            (above(line) + 1).saturating_sub(above(*end))
        }
    }

    /// The lines within reach of the headline, the nearest first.
    pub(crate) fn nearby_lines(&self) -> Vec<Span> {
        let lines = self.document.lines.iter().skip(self.headline_lines.start.saturating_sub(MOST_LINES));
        let spans = lines.take(2 * MOST_LINES).map(|line| (self.distance_of(line.span), line.span));
        let mut lines: Vec<(u32, Span)> = spans.filter(|(distance, _)| *distance <= REACH).collect();
        lines.sort();
        lines.into_iter().map(|(_, line)| line).collect()
    }

    pub(crate) fn in_headline(&self, span: Span) -> bool {
        self.headline.is_some_and(|headline| headline.overlaps(span))
    }

    /// Whether a stretch stands where a story's details do: not in its headline, nor in a margin unless it is
    /// marked and right under the headline.
    pub(crate) fn may_be_detail(&self, span: Span, is_marked: bool) -> bool {
        let is_under =
            self.headline.is_some_and(|it| it.start < span.start) && self.distance_of(span) <= STRIP;
        !self.in_headline(span) && (is_marked && is_under || !self.is_aside(span))
    }
}

impl Matcher<'_> {
    /// Whether a stretch stands in or under a site's closing notice.
    fn is_under_copyright(&self, span: Span) -> bool {
        let (line, count) = (self.line_at(span), self.line_count());
        let mut foot = count.saturating_sub(FOOT_LINES).max(count / 2)..=line;
        foot.any(|it| self.line_text(it).trim_start_matches("Copyright ").starts_with('©'))
    }
    /// Whether a stretch is in a margin that is not about the page's subject.
    pub(crate) fn is_aside(&self, span: Span) -> bool {
        #[derive(Default)]
        struct Judged(RefCell<FxHashMap<Span, bool>>);
        let judged = self.memo.get_or_init(Judged::default);
        let mut margins = self.around(span).filter(|region| region.role == Role::Margin);
        self.is_under_copyright(span)
            || margins.any(|it| {
                !*judged.0.borrow_mut().entry(it.span).or_insert_with(|| is_about_subject(self, it))
            })
    }
}

/// Whether a margin holds the headline, or is a box of facts.
fn is_about_subject(captions: &Captions, margin: &Region) -> bool {
    let (document, title) = (captions.document, PageTitle::of(captions.document, captions.memo));
    let lines = || captions.lines_in(margin.span).map(|line| (line, document.slice(line)));
    let is_pair = |(line, text): &(Span, &str)| {
        let starts_with_link = captions.has_role(line.to(line.start + 1), Role::Link);
        (captions.colon_labels(*line).any(|it| it.opens_cell) || text.contains("  ")) && !starts_with_link
    };
    // Breadcrumbs name the subject too, in a link or a margin of their own.
    let names_subject = |(line, text): (Span, &str)| {
        let nearest = || captions.around(line).find(|it| matches!(it.role, Role::Link | Role::Margin));
        line.len() <= LONGEST && title.opens_with(text) && nearest().is_some_and(|it| it.span == margin.span)
    };
    let is_headline = |it: &Region| it.role == Role::Heading(1) && title.opens_with(document.slice(it.span));
    let pairs = || lines().take(LONGEST_BOX).filter(is_pair);
    // "Builder" over a name and "Launched" over a day, with nothing to fill in.
    let field_of = |(line, _): (Span, &str)| {
        let label = captions.opening(captions.cell_of(line)).filter(|it| it.closes_cell && it.unknown == 0);
        let label = label.filter(|_| !captions.has_role(line, Role::Link))?;
        captions.entries_of(label).flat_map(|it| &it.fields).find(|it| it.1 <= Fit::Described).map(|it| it.0)
    };
    let fields = || FxHashSet::from_iter(lines().take(LONGEST_BOX).filter_map(field_of)).len();
    captions.inside(margin.span).any(is_headline)
        || fields() > 1
            && !captions.inside(margin.span).any(is_control)
            && 2 * captions.inside(margin.span).filter(|it| it.role == Role::Link).count() < lines().count()
        || pairs().filter(|(_, text)| text.contains(": ")).count() >= MANY_PAIRS
        || lines().take(BOX_HEAD).any(names_subject) && pairs().count() >= FEWEST_PAIRS
}

pub(crate) fn one_line(text: &str) -> Value {
    Value::Text(closed_up(text))
}
