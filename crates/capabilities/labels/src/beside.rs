//! Finds a field's value beside or below each of its labels.

use fieldwright_core::fact::LayoutFact;
use fieldwright_core::vocabulary::{Fit, RangeEnd, Shape};
use fieldwright_core::{Candidate, Fact, Field, Span};

use crate::caption::Caption;
use crate::geometry::aligned;
use crate::judge::{Verdict, Wanted};
use crate::sheet::{Labelness, Sheet};
use crate::slot::{Hit, is_typed};
use crate::text_value;

/// Of a label that recurs more often, only the first and the last occurrences are read.
const MOST_CAPTIONS: usize = 128;
/// How far up the header of a column is looked for, in lines.
const TALLEST_TABLE: usize = 60;
/// A title stands within this many lines of the top.
const TITLE_LINES: usize = 9;

pub(crate) fn find(sheet: &Sheet, field: &Field) -> Vec<Candidate> {
    let wanted = Wanted::field(field);
    let mut labels: Vec<(&Caption, Verdict)> = if field.meaning.concept == sheet.lexicon.known.net
        && field.meaning.concept.is_some()
    {
        // "Total excluding tax" holds no label of the net amount.
        sheet.captions.iter().filter_map(|caption| Some((caption, sheet.judge(caption, wanted)?))).collect()
    } else {
        sheet
            .captions_for(field.id)
            .filter_map(|caption| Some((caption, sheet.judge(caption, wanted)?)))
            .collect()
    };
    if labels.len() > 2 * MOST_CAPTIONS {
        labels.drain(MOST_CAPTIONS..labels.len() - MOST_CAPTIONS);
    }
    let mut found: Vec<(Verdict, Candidate)> = Vec::new();
    for (caption, verdict) in labels {
        let candidates = if is_typed(field) {
            typed(sheet, field, caption, &verdict)
        } else {
            text_value::find(sheet, field, caption, &verdict)
        };
        for mut candidate in candidates {
            let named = verdict.owner.or(field.meaning.owner.filter(|_| !verdict.is_concept_label));
            sheet.settle_owner(field, named, &mut candidate);
            found.push((verdict, candidate));
        }
    }
    let is_better = |verdict: &Verdict| {
        verdict.fit < Fit::Fallback && verdict.after == 0 && verdict.before <= u8::from(verdict.names_range)
    };
    if found.iter().any(|(verdict, candidate)| {
        is_better(verdict) && !candidate.facts.contains(&LayoutFact::InTableColumn.into())
    }) {
        found.retain(|(verdict, _)| verdict.fit != Fit::Fallback);
    }
    let is_below = |candidate: &Candidate| candidate.facts.contains(&LayoutFact::BelowLabel.into());
    let best_beside =
        found.iter().filter(|(_, candidate)| is_plain(candidate)).map(|(verdict, _)| verdict.fit).min();
    for (verdict, candidate) in &mut found {
        if is_below(candidate) && best_beside.is_some_and(|fit| fit <= verdict.fit) {
            candidate.facts.push(LayoutFact::LabelHasValueBesideElsewhere.into());
        }
        if !verdict.is_exact() && !field.kind.is_numeric() && best_beside.is_some_and(|fit| fit <= Fit::Usual)
        {
            candidate.facts.push(LayoutFact::ExactLabelElsewhere.into());
        }
    }
    found.into_iter().map(|(_, candidate)| candidate).collect()
}

/// Whether a candidate stands right beside a label that has no other words.
pub(crate) fn is_plain(candidate: &Candidate) -> bool {
    let is_plain_fact = |fact: &Fact| {
        matches!(
            fact,
            Fact::Layout(LayoutFact::AfterColon | LayoutFact::SaysTaxIncluded | LayoutFact::OfWantedParty)
                | Fact::ChecksumHolds
        )
    };
    candidate.facts.iter().skip(1).all(is_plain_fact)
}

fn typed(sheet: &Sheet, field: &Field, caption: &Caption, verdict: &Verdict) -> Vec<Candidate> {
    // A rate, a currency or an enum's word may be among the caption's own words.
    let reads_caption =
        !caption.has_colon && !field.kind.is_numeric() || field.meaning.shape == Some(Shape::Percent);
    let from = if reads_caption && field.meaning.shape != Some(Shape::Identifier) {
        verdict.span.end
    } else {
        caption.value_from
    };
    let hits = sheet.hits_after(caption, from, field);
    let mut verdict = *verdict;
    if hits.first().is_some_and(|hit| hit.span.start < caption.span.end && !hit.after_words) {
        verdict.after = 0;
    }
    let mut facts = verdict.facts();
    if hits.is_empty() {
        let stands_alone =
            sheet.closes_cell(caption) || caption.unknown == 0 && sheet.terms_of(caption).len() > 1;
        return if stands_alone && is_cue_in_place(sheet, caption, &verdict) {
            below(sheet, field, caption, &verdict, facts)
        } else {
            Vec::new()
        };
    }
    if verdict.fit == Fit::Cue && (hits[0].cell != caption.cell || !is_cue_in_place(sheet, caption, &verdict))
    {
        return Vec::new();
    }
    if verdict.fit == Fit::Cue && sheet.line_of(caption.cell) < TITLE_LINES {
        facts.push(LayoutFact::AtTop.into());
    }
    if caption.has_colon || sheet.text(hits[0].cell).starts_with(':') {
        facts.push(LayoutFact::AfterColon.into());
    }
    if !caption.opens_cell
        && !caption.has_colon
        && verdict.fit != Fit::Cue
        && field.kind.is_numeric()
        && follows_words(sheet, caption)
    {
        facts.push(LayoutFact::WordsBeforeLabel.into());
    }
    if field.kind.is_numeric() && field.meaning.shape != Some(Shape::Identifier) {
        return numbers(sheet, field, hits, facts);
    }
    pick(sheet, field, &verdict, hits, facts).into_iter().collect()
}

/// A cue of one short word ("vom", "du") speaks of the document only after the document's own name.
fn is_cue_in_place(sheet: &Sheet, caption: &Caption, verdict: &Verdict) -> bool {
    let names_document = |earlier: &Caption| {
        sheet.terms_of(earlier).first().is_some_and(|term| {
            term.entry.names_document
                || sheet
                    .lexicon
                    .known
                    .invoice_number
                    .is_some_and(|concept| term.entry.concept_fit(concept) == Some(Fit::Specific))
        })
    };
    let is_titled = |cell: usize| {
        sheet
            .captions_in(cell)
            .first()
            .is_some_and(|first| first.opens_cell && first.unknown <= 1 && names_document(first))
    };
    let is_bare = || {
        caption.unknown == 0
            && sheet
                .terms_of(caption)
                .iter()
                .all(|term| term.span == verdict.span || term.entry.names_document)
    };
    verdict.fit != Fit::Cue
        || verdict.span.len() > 3
        || is_bare()
            && (is_titled(caption.cell) || sheet.cells_of(sheet.line_of(caption.cell)).take(1).any(is_titled))
}

/// Whether more than a count stands before the caption in its cell.
fn follows_words(sheet: &Sheet, caption: &Caption) -> bool {
    let before = Span { start: sheet.cell(caption.cell).span.start, end: caption.span.start };
    before.len() > 40
}

/// The first hit, or the wanted end of the range that the first two make.
fn pick(
    sheet: &Sheet,
    field: &Field,
    verdict: &Verdict,
    mut hits: Vec<Hit>,
    mut facts: Vec<Fact>,
) -> Option<Candidate> {
    let is_range = hits.get(1).is_some_and(|second| {
        let between = sheet.document.text.get(hits[0].span.end as usize..second.span.start as usize);
        between.is_some_and(|between| fieldwright_values::joins_range(between.trim()))
    });
    if hits.first()?.after_words {
        facts.push(LayoutFact::WordsBeforeValue.into());
    }
    let at = match (is_range, field.meaning.range_end) {
        (true, Some(end)) => {
            facts.extend(verdict.names_range.then_some(Fact::from(LayoutFact::RangeUnderRangeLabel)));
            usize::from(end == RangeEnd::End)
        }
        (false, _) if verdict.names_range => return None,
        (true, None) => {
            facts.push(LayoutFact::StartOfRange.into());
            0
        }
        (false, _) => 0,
    };
    if field.meaning.shape == Some(Shape::Identifier) && hits[at].span.len() <= 2 {
        facts.push(LayoutFact::ShortIdentifier.into());
    }
    Some(hits.swap_remove(at).candidate(field, facts))
}

/// Of several numbers in a label's row, the one that is the field's.
fn numbers(sheet: &Sheet, field: &Field, mut hits: Vec<Hit>, mut facts: Vec<Fact>) -> Vec<Candidate> {
    if hits[0].after_words {
        facts.push(LayoutFact::WordsBeforeValue.into());
    }
    if field.meaning.shape != Some(Shape::Amount) {
        return vec![hits.swap_remove(0).candidate(field, facts)];
    }
    keep_money(sheet, &mut hits);
    if !sheet.looks_like_money(&hits[0]) && sheet.prints_cents() {
        facts.push(LayoutFact::BareNumber.into());
    }
    if hits.iter().all(|hit| hit.reading == hits[0].reading) {
        return vec![hits.swap_remove(0).candidate(field, facts)];
    }
    let last = hits.len() - 1;
    let candidates = hits.into_iter().enumerate().map(|(at, hit)| {
        let fact = match header_verdict(sheet, &hit, Wanted::field(field)) {
            Some(verdict) if verdict.fit < Fit::Vague => LayoutFact::UnderOwnHeader,
            None if at == last && is_under_tax(sheet, &hit) => LayoutFact::UnderOtherHeader,
            _ if at == last => LayoutFact::LastOfSeveral,
            _ => LayoutFact::OneOfSeveral,
        };
        hit.candidate(field, facts.iter().copied().chain([fact.into()]).collect())
    });
    candidates.collect()
}

fn is_under_tax(sheet: &Sheet, hit: &Hit) -> bool {
    sheet
        .lexicon
        .known
        .tax
        .is_some_and(|tax| header_verdict(sheet, hit, Wanted::concept(sheet, tax)).is_some())
}

/// Drops counts and codes from a row that also holds money.
pub(crate) fn keep_money(sheet: &Sheet, hits: &mut Vec<Hit>) {
    if hits.iter().any(|hit| sheet.looks_like_money(hit)) {
        hits.retain(|hit| sheet.looks_like_money(hit));
    }
}

/// How the header over a number suits what is wanted.
pub(crate) fn header_verdict(sheet: &Sheet, hit: &Hit, wanted: Wanted) -> Option<Verdict> {
    let (line, column) = (sheet.line_of(hit.cell), sheet.extent(hit.cell, hit.span));
    let mut over = sheet
        .on_page(line, (0..line).rev())
        .take(TALLEST_TABLE)
        .filter_map(|line| sheet.most_under(line, column));
    let header = over.find(|cell| !sheet.captions_in(*cell).is_empty())?;
    sheet.captions_in(header).iter().take(8).find_map(|caption| {
        if sheet.extent(header, caption.span).shared_width(column) <= 0.0 {
            return None;
        }
        sheet.judge(caption, wanted).or_else(|| sheet.judge_over(caption, column, wanted))
    })
}

impl Sheet<'_> {
    /// Judges only the phrase over a column, for headers so close that they make one caption.
    fn judge_over(
        &self,
        caption: &Caption,
        column: fieldwright_core::document::Rect,
        wanted: Wanted,
    ) -> Option<Verdict> {
        let shared =
            |at: &usize| self.extent(caption.cell, self.terms_of(caption)[*at].span).shared_width(column);
        let at = (0..caption.terms.len()).max_by(|one, other| shared(one).total_cmp(&shared(other)))?;
        let term = &self.terms_of(caption)[at];
        let is_whole_label = self.document.slice(term.span).contains(' ');
        let terms = caption.terms.start + at..caption.terms.start + at + 1;
        let alone = Caption { terms, span: term.span, unknown: term.unknown_before, ..caption.clone() };
        self.judge(&alone, wanted).filter(|_| is_whole_label).map(|verdict| Verdict { before: 0, ..verdict })
    }

    /// The cell under a caption. In a row of labels over a row of as many values, order counts for more than position.
    pub fn cell_under(&self, caption: &Caption) -> Option<usize> {
        let (cell, line) = (caption.cell, self.line_of(caption.cell));
        let bounds = if caption.opens_cell && self.closes_cell(caption) {
            self.cell(cell).bounds
        } else {
            self.extent(cell, caption.span)
        };
        let (labels, under) = (self.cells_of(line), self.below(cell, bounds, 2.2));
        let next =
            self.on_page(line, line + 1..self.document.lines.len()).next().map(|next| self.cells_of(next));
        match next.filter(|values| values.len() == labels.len() && (2..32).contains(&labels.len())) {
            Some(values)
                if under.is_none_or(|under| !aligned(bounds, self.cell(under).bounds))
                    && self.is_header_row(line) =>
            {
                let value = values.start + (cell - labels.start);
                (crate::geometry::drop_between(bounds, self.cell(value).bounds) < 2.2).then_some(value)
            }
            _ => under.filter(|under| {
                // A value that lies more under a neighbouring label is that label's.
                let place = self.cell(*under).bounds;
                aligned(bounds, place)
                    || self.most_under(line, place) == Some(cell)
                    || place.width() > 2.0 * bounds.width()
            }),
        }
    }

    /// Whether a line holds labels and no values.
    pub fn is_header_row(&self, line: usize) -> bool {
        let cells = self.cells_of(line).take(32);
        let labels = cells.clone().filter(|cell| {
            self.labelness(*cell) != Labelness::No
                && !self.text(*cell).contains(|letter: char| letter.is_ascii_digit())
        });
        let count = labels.count();
        count >= 2 && 3 * count >= 2 * cells.len()
    }

    /// Whether a value has a label of its own to its left, and so serves no label above it.
    pub fn has_label_at_left(&self, cell: usize) -> bool {
        self.left_of(cell).is_some_and(|left| {
            let is_waiting = self
                .captions_in(left)
                .last()
                .map_or(self.text(left).ends_with(':'), |caption| self.closes_cell(caption));
            is_waiting && self.labelness(left) != Labelness::No && !self.is_row_of_values(left, cell)
        })
    }

    /// Whether two neighbours each stand under a label, as in a grid.
    fn is_row_of_values(&self, left: usize, cell: usize) -> bool {
        let over = |cell: usize| {
            self.above(cell, self.cell(cell).bounds, 2.2)
                .filter(|over| self.labelness(*over) != Labelness::No)
        };
        self.labelness(left) == Labelness::Likely
            && over(left)
                .zip(over(cell))
                .is_some_and(|(one, other)| one != other && self.is_header_row(self.line_of(other)))
    }
}

fn below(
    sheet: &Sheet,
    field: &Field,
    caption: &Caption,
    verdict: &Verdict,
    mut facts: Vec<Fact>,
) -> Vec<Candidate> {
    let Some(cell) = sheet.cell_under(caption) else { return Vec::new() };
    let span = sheet.cell(cell).span;
    let mut hits = sheet.hits(cell, span, field);
    sheet.cut_at_label(cell, span.start, &mut hits);
    if hits.is_empty() || sheet.has_label_at_left(cell) {
        return Vec::new();
    }
    if !verdict.names_range && hits.len() > 1 {
        let label = sheet.extent(caption.cell, verdict.span);
        let shared = |hit: &Hit| sheet.extent(cell, hit.span).shared_width(label);
        hits.sort_by(|one, other| shared(other).total_cmp(&shared(one)));
        hits.truncate(1);
    }
    facts.push(LayoutFact::BelowLabel.into());
    let column = sheet.extent(cell, hits[0].span);
    let next = sheet.below(cell, column, 1.5).filter(|next| sheet.labelness(*next) == Labelness::No);
    let continues = next.is_some_and(|next| {
        sheet.hits(next, sheet.cell(next).span, field).iter().any(|hit| !hit.after_words)
    });
    // The only row of a table of items gives no total, tax or date of the whole document.
    let is_of_document = field.meaning.range_end.is_some()
        || sheet
            .contract
            .concept(field)
            .is_some_and(|concept| !concept.sums.is_empty() || !concept.places.is_empty());
    if continues || is_of_document && sheet.heads_items(sheet.line_of(caption.cell)) {
        facts.push(LayoutFact::InTableColumn.into());
    }
    if field.meaning.shape == Some(Shape::Amount) && !sheet.looks_like_money(&hits[0]) && sheet.prints_cents()
    {
        facts.push(LayoutFact::BareNumber.into());
    }
    // A code under its label fills its cell; the house number of an address under "Invoice" does not.
    if field.meaning.shape == Some(Shape::Identifier) && hits[0].span.len() + 6 < span.len() {
        facts.push(LayoutFact::WordsBeforeValue.into());
    }
    pick(sheet, field, verdict, hits, facts).into_iter().collect()
}
