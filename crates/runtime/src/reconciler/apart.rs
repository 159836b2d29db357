//! Keeps the values of a file's several records from being mixed into one.

use std::collections::BTreeSet;

use fieldwright_core::{Diagnostic, Fact, FieldType, remedy};

use super::{Case, Proposal, Reconciler};
use crate::weighing::ACCEPTED;

/// The proposals of one field for one value that could be accepted.
struct Claim {
    field: usize,
    members: Vec<usize>,
}

impl Reconciler<'_> {
    /// Unless one record states all that could be accepted, only what all records state is left standing.
    pub(crate) fn keep_records_apart(&mut self) -> Option<Diagnostic> {
        let run = self.document_run;
        let find_starts =
            || Some((run.engine.record_starts)(run.document, &run.context(&[]))).filter(|it| it.len() > 1);
        // Without a layout, as under a contract of regexes, the records are quicker to find than the claims.
        let early = if run.document.lines.is_empty() { Some(find_starts()?) } else { None };
        let claims: Vec<Claim> = (0..self.cases.len()).flat_map(|field| self.claims(field)).collect();
        let is_guess = |claim: &Claim| self.cases[claim.field].proposals[claim.members[0]].by.guesses;
        if claims.len() < 2 && !claims.iter().any(is_guess) {
            return None;
        }
        let starts = early.or_else(find_starts)?;
        // None for a place outside the records, which speaks for them all.
        let record_of = |proposal: &Proposal| {
            let span = proposal.first_span?;
            starts.partition_point(|start| *start <= span.start).checked_sub(1)
        };
        let records_of = |claim: &Claim| -> Option<BTreeSet<usize>> {
            claim.members.iter().map(|at| record_of(&self.cases[claim.field].proposals[*at])).collect()
        };
        let placed: Vec<_> = claims.iter().filter_map(|claim| Some((claim, records_of(claim)?))).collect();
        let heard: BTreeSet<usize> = placed.iter().flat_map(|(_, records)| records).copied().collect();
        let is_mixed = !heard.iter().any(|record| placed.iter().all(|(_, records)| records.contains(record)));
        let partial = placed.iter().filter(|(_, records)| is_mixed && records.len() < heard.len());
        let mut fields = BTreeSet::new();
        for (claim, _) in partial {
            for at in &claim.members {
                self.cases[claim.field].proposals[*at].candidate.facts.push(Fact::IN_ONE_OF_SEVERAL_RECORDS);
            }
            fields.insert(claim.field);
        }
        fields.into_iter().for_each(|field| self.decide(run.contract.fields[field].id));
        let remedy = match run.options.segment.is_none() && can_be_cut(run.document, starts[1]) {
            true => format!("{} to read each one", remedy::SPLIT),
            false => "save each one as a file of its own".to_owned(),
        };
        Some(Diagnostic::new("several_records", format!("the file holds {} records; {remedy}", starts.len())))
    }

    fn claims(&self, field: usize) -> Vec<Claim> {
        let (Case { proposals, decision, .. }, wanted) =
            (&self.cases[field], &self.document_run.contract.fields[field]);
        // A list with a pattern of its own is meant to gather from the whole file.
        let is_by_pattern = wanted.own_rule() == Some("regex") && wanted.kind != FieldType::List;
        let counts = |members: &Vec<usize>| is_by_pattern || proposals[members[0]].by.guesses;
        let strong = decision.standings.iter().filter(|contender| contender.points >= ACCEPTED);
        let mut all: Vec<Vec<usize>> = strong.map(|contender| contender.members.clone()).collect();
        // What a lesson proposes has no standing.
        if let Some(winner) = decision.winner().filter(|winner| !all.iter().any(|it| it.contains(winner))) {
            let same = |at: &usize| proposals[*at].value() == proposals[winner].value();
            all.push([winner].into_iter().chain((0..proposals.len()).filter(same)).collect());
        }
        all.into_iter().filter(counts).map(|members| Claim { field, members }).collect()
    }
}

/// Whether a segment can begin at an offset: at a line of a text, a page or an attachment.
fn can_be_cut(document: &fieldwright_core::Document, offset: u32) -> bool {
    use fieldwright_core::InputKind::*;
    let at = document.lines.partition_point(|line| line.span.start < offset);
    let opens_page =
        at.checked_sub(1).is_some_and(|before| document.lines[before].page != document.lines[at].page);
    matches!(document.kind, Text | Markdown) || opens_page && matches!(document.kind, Pdf | Image | Email)
}
