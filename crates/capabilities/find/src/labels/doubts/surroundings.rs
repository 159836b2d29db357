//! What the markup around a candidate says of it.

use fieldwright_core::Candidate;
use fieldwright_core::document::Role;

use crate::facts::*;
use crate::labels::Search;
use crate::page::view::is_fact_box;

impl Search<'_> {
    /// Adds what the markup around each candidate says.
    pub fn add_surroundings(&self, candidates: &mut [Candidate]) {
        let regions = &self.document.regions;
        for candidate in candidates.iter_mut().filter(|_| !regions.is_empty()) {
            let Some(span) = candidate.first_span() else { continue };
            let innermost = regions.partition_point(|region| region.span.start <= span.start).checked_sub(1);
            let around =
                std::iter::successors(innermost, |at| regions[*at].parent.map(|parent| parent as usize));
            for region in around.map(|at| &regions[at]).filter(|region| region.span.overlaps(span)) {
                let fact = match region.role {
                    Role::Struck => STRUCK_OUT,
                    Role::Margin if self.is_site_page && !is_fact_box(self, region) => OUTSIDE_MAIN_CONTENT,
                    _ => continue,
                };
                if !candidate.has(fact) {
                    candidate.facts.push(fact);
                }
            }
        }
    }
}
