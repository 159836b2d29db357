//! How each field's candidates were weighed, for a person who tunes a contract. No artifact holds it.

use std::fmt::Write;

use fieldwright_core::Reading;

use crate::Scene;
use crate::reconciler::{Case, Proposal, Reconciler, Verdict, quote};

const MOST_CONTENDERS: usize = 8;
const MOST_MEMBERS: usize = 4;

pub(crate) fn explain(scene: Scene, reconciler: &Reconciler) -> String {
    let mut text = String::new();
    for field in scene.plan.fields.iter() {
        // Writing to a `String` cannot fail.
        let _ = explain_field(scene, &field.field, reconciler.case(field.id), &mut text);
    }
    text
}

fn explain_field(scene: Scene, path: &str, case: &Case, out: &mut String) -> std::fmt::Result {
    let (proposals, standings) = (&case.proposals, &case.decision.standings);
    match case.decision.verdict {
        Verdict::Accepted { winner, confidence, .. } => {
            writeln!(out, "{path}: {}, confidence 0.{confidence:02}", quote(scene, &proposals[winner]))?;
        }
        Verdict::Nothing => writeln!(out, "{path}: no candidate")?,
        _ => writeln!(out, "{path}: unresolved")?,
    }
    for contender in standings.iter().take(MOST_CONTENDERS) {
        for (rank, member) in contender.members.iter().take(MOST_MEMBERS).enumerate() {
            let total = if rank == 0 { contender.points.to_string() } else { String::new() };
            writeln!(out, "  {total:>5}  {}", describe(scene, &proposals[*member]))?;
        }
    }
    let mut is_ranked = vec![false; proposals.len()];
    standings.iter().flat_map(|contender| &contender.members).for_each(|at| is_ranked[*at] = true);
    let unranked = proposals.iter().zip(is_ranked).filter(|(_, is_ranked)| !is_ranked);
    for (proposal, _) in unranked.take(MOST_CONTENDERS) {
        let remark = match (&proposal.fault, &proposal.candidate.reading) {
            (Some((_, why)), _) | (None, Reading::Invalid(why)) => format!("; {why}"),
            _ => String::new(),
        };
        writeln!(out, "  {:>5}  {}{remark}", "-", describe(scene, proposal))?;
    }
    Ok(())
}

fn describe(scene: Scene, proposal: &Proposal) -> String {
    let facts = proposal
        .candidate
        .facts
        .iter()
        .map(|fact| format!("{} {:+}", fact.name(), crate::weighing::worth(*fact)));
    let capability = &scene.engine.registry.get(proposal.by.slot).spec().id;
    let quoted = quote(scene, proposal).replace('\n', " ");
    format!("{quoted}  {capability} {}: {}", proposal.points, facts.collect::<Vec<_>>().join(", "))
}
