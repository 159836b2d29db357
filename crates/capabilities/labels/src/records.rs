//! Notices several bills in one file, so that their values are never mixed into one record.

use fieldwright_core::fact::LayoutFact;
use fieldwright_core::vocabulary::{Fit, Shape};
use fieldwright_core::{Candidate, Diagnostic, Field};

use crate::judge::Wanted;
use crate::sheet::{Sheet, first_span};

impl Sheet<'_> {
    /// Where each bill after the first begins: one with another number, after the total of the one before.
    pub fn later_records(&self) -> &[u32] {
        self.record_starts.get_or_init(|| {
            let Some(concept) = self.lexicon.known.invoice_number else { return Vec::new() };
            let mut any_code = Field::default();
            any_code.meaning.shape = Some(Shape::Identifier);
            let numbered = self.captions.iter().filter(|caption| {
                self.terms_of(caption)
                    .iter()
                    .any(|term| term.entry.concept_fit(concept) == Some(Fit::Specific))
                    && self
                        .judge(caption, Wanted::concept(self, concept))
                        .is_some_and(|verdict| verdict.is_exact())
            });
            let mut numbers = numbered.take(256).filter_map(|caption| {
                let under = || {
                    self.cell_under(caption)
                        .and_then(|cell| self.hits(cell, self.cell(cell).span, &any_code).pop())
                };
                self.hits_after(caption, caption.value_from, &any_code).into_iter().next().or_else(under)
            });
            let Some(mut current) = numbers.next() else { return Vec::new() };
            let mut starts = Vec::new();
            for number in numbers {
                let totals = || self.figures_of(self.lexicon.known.total).map(|total| total.span);
                let last_total =
                    totals().rfind(|total| (current.span.end..number.span.start).contains(&total.start));
                if let Some(total) = last_total.filter(|_| {
                    number.reading != current.reading && totals().any(|total| total.start > number.span.start)
                }) {
                    let page = self.page_of(number.cell);
                    let page_start = self.document.lines
                        [self.document.lines.partition_point(|line| line.page < page)]
                    .span
                    .start;
                    starts.push(total.end.max(page_start));
                    current = number;
                }
            }
            starts
        })
    }
}

/// Levels the candidates of a file that holds several bills, but for a value that all of them share.
pub(crate) fn keep_apart(sheet: &Sheet, found: &mut [Candidate]) {
    if found.is_empty() || sheet.later_records().is_empty() {
        return;
    }
    let starts = sheet.later_records();
    let record_of = |candidate: &Candidate| {
        first_span(candidate).map(|span| starts.partition_point(|start| *start <= span.start))
    };
    let is_shared: Vec<bool> = (found.iter())
        .map(|one| {
            (0..=starts.len()).all(|record| {
                found.iter().any(|other| other.reading == one.reading && record_of(other) == Some(record))
            })
        })
        .collect();
    for (candidate, _) in found.iter_mut().zip(is_shared).filter(|(_, is_shared)| !is_shared) {
        candidate.facts.push(LayoutFact::InOneOfSeveralRecords.into());
    }
}

pub(crate) fn diagnostic(sheet: &Sheet) -> Option<Diagnostic> {
    let count = sheet.record_starts.get().filter(|starts| !starts.is_empty())?.len() + 1;
    Some(Diagnostic::new(
        "several_records",
        format!("the file holds {count} invoices; split it to read each one"),
    ))
}
