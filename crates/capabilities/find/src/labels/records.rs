//! Notices several records in one file, so that their values are never mixed into one record.

use fieldwright_analysis::captions::Caption;
use fieldwright_core::vocabulary::{ConceptRole, Fit};
use fieldwright_core::{Candidate, Diagnostic, Fact};

use super::Search;
use super::beside::{at_label, is_clear};
use crate::matching::phrases::{LabelMatch, LabelTarget};

impl Search<'_> {
    /// The matched on a caption that surely labels the document's own number.
    fn document_number_match(&self, caption: &Caption) -> Option<LabelMatch> {
        let concept = self.vocabulary.playing(ConceptRole::DocumentNumber)?;
        self.terms_of(caption).iter().find(|term| term.entry.concept_fit(concept) == Some(Fit::Specific))?;
        self.judge(caption, LabelTarget::concept(self.vocabulary, concept)).filter(LabelMatch::is_exact)
    }

    /// Whether a label follows that of the document's number on its line.
    pub fn is_beside_document_number(&self, cell: usize) -> bool {
        let earlier = (self.line_mates(cell).start..cell).rev().take(2);
        earlier
            .flat_map(|cell| self.captions_in(cell).first())
            .any(|caption| self.document_number_match(caption).is_some())
    }

    /// Where each record after the first begins.
    pub fn later_records(&self) -> &[u32] {
        self.record_starts.get_or_init(|| {
            let by_totals = self.starts_after_totals();
            if by_totals.is_empty() { fieldwright_analysis::records::later_starts(self) } else { by_totals }
        })
    }

    /// A record with another number starts after the total of the one before.
    fn starts_after_totals(&self) -> Vec<u32> {
        let numbered = self.captions().iter().filter_map(|caption| {
            let matched = self.document_number_match(caption)?;
            at_label(self, &self.lexicon.any_code, caption, &matched).into_iter().find(is_clear)
        });
        let mut numbers =
            numbered.take(256).filter_map(|number| Some((number.first_span()?, number.reading)));
        let Some(mut current) = numbers.next() else { return Vec::new() };
        let mut starts = Vec::new();
        for number in numbers {
            let totals =
                || self.figures_of(self.vocabulary.playing(ConceptRole::Total)).map(|total| total.span);
            let last_total = totals().rfind(|total| (current.0.end..number.0.start).contains(&total.start));
            if let Some(total) = last_total
                .filter(|_| number.1 != current.1 && totals().any(|total| total.start > number.0.start))
            {
                let page = self.page_of(self.cell_at(number.0.start));
                let page_start = self.document.lines
                    [self.document.lines.partition_point(|line| line.page < page)]
                .span
                .start;
                starts.push(total.end.max(page_start));
                current = number;
            }
        }
        starts
    }
}

/// Levels the candidates of a file that holds several records, but for a value that all of them share.
pub(crate) fn keep_apart(search: &Search, found: &mut [Candidate]) {
    if found.is_empty() || search.later_records().is_empty() {
        return;
    }
    let starts = search.later_records();
    let record_of = |candidate: &Candidate| {
        candidate.first_span().map(|span| starts.partition_point(|start| *start <= span.start))
    };
    let is_shared: Vec<bool> = (found.iter())
        .map(|one| {
            (0..=starts.len()).all(|record| {
                found.iter().any(|other| other.reading == one.reading && record_of(other) == Some(record))
            })
        })
        .collect();
    for (candidate, _) in found.iter_mut().zip(is_shared).filter(|(_, is_shared)| !is_shared) {
        candidate.facts.push(Fact::IN_ONE_OF_SEVERAL_RECORDS);
    }
}

pub(crate) fn diagnostic(search: &Search) -> Option<Diagnostic> {
    let count = search.record_starts.get().filter(|starts| !starts.is_empty())?.len() + 1;
    Some(Diagnostic::new(
        "several_records",
        format!("the file holds {count} records; split it to read each one"),
    ))
}
