//! How each field's candidates were weighed, for a person who tunes a contract. No artifact holds it.

use std::fmt;

use fieldwright_core::{Reading, Value};

use crate::DocumentRun;
use crate::reconciler::{Case, Proposal, Reconciler, Verdict, quote};
use crate::weighing::worth;

/// How many values, and how many candidates for each, are printed.
const MOST_CONTENDERS: usize = 8;
const MOST_MEMBERS: usize = 4;

/// All the candidates for one field.
#[derive(Clone, Debug)]
pub struct Weighing {
    /// The field's path.
    pub field: String,
    /// None if the field is unresolved.
    pub accepted: Option<Accepted>,
    /// Those of the strongest value first, and last those that dropped out.
    pub candidates: Vec<Weighed>,
}

/// The candidate that gave a field's value.
#[derive(Clone, Debug)]
pub struct Accepted {
    /// In hundredths.
    pub confidence: u8,
    /// Its value and place, for people.
    pub quote: String,
    /// The id of the capability that proposed it.
    pub capability: String,
}

/// One candidate with what speaks for it.
#[derive(Clone, Debug)]
pub struct Weighed {
    /// Its value; several if it is ambiguous, and none if it cannot be read.
    pub values: Vec<Value>,
    /// Its value and place, for people.
    pub quote: String,
    /// The id of the capability that proposed it.
    pub capability: String,
    /// What its facts are worth together.
    pub points: i32,
    /// The name of each fact, with what it is worth alone.
    pub facts: Vec<(String, i32)>,
    /// None if it dropped out, or if a formula gave it.
    pub standing: Option<Standing>,
    /// Why it dropped out.
    pub fault: Option<String>,
}

/// A candidate's place among those that compete.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    /// The place of its value, from 0.
    pub value: usize,
    /// Its place among the candidates for that value, from 0.
    pub member: usize,
    /// What all of those are worth.
    pub points: i32,
}

pub(crate) fn explain(document_run: DocumentRun, reconciler: &Reconciler) -> Vec<Weighing> {
    document_run
        .plan
        .fields
        .iter()
        .map(|field| weigh_field(document_run, &field.field, reconciler.case(field.id)))
        .collect()
}

fn weigh_field(document_run: DocumentRun, path: &str, case: &Case) -> Weighing {
    let proposals = &case.proposals;
    let mut standings = vec![None; proposals.len()];
    for (value, contender) in case.decision.standings.iter().enumerate() {
        for (member, at) in contender.members.iter().enumerate() {
            standings[*at] = Some(Standing { value, member, points: contender.points });
        }
    }
    let weighed =
        proposals.iter().zip(standings).map(|(proposal, standing)| weigh(document_run, proposal, standing));
    let mut candidates: Vec<Weighed> = weighed.collect();
    candidates.sort_by_key(|it| it.standing.map_or((usize::MAX, 0), |at| (at.value, at.member)));
    let accepted = match case.decision.verdict {
        Verdict::Accepted { winner, confidence, .. } => Some(Accepted {
            confidence,
            quote: quote(document_run, &proposals[winner]),
            capability: capability(document_run, &proposals[winner]),
        }),
        _ => None,
    };
    Weighing { field: path.to_owned(), accepted, candidates }
}

fn weigh(document_run: DocumentRun, proposal: &Proposal, standing: Option<Standing>) -> Weighed {
    let facts = proposal.candidate.facts.iter().map(|fact| (fact.name().to_owned(), worth(*fact)));
    let fault = match (&proposal.fault, &proposal.candidate.reading) {
        (Some((_, why)), _) | (None, Reading::Invalid(why)) => Some(why.clone()),
        _ => None,
    };
    Weighed {
        values: proposal.values().to_vec(),
        quote: quote(document_run, proposal).replace('\n', " "),
        capability: capability(document_run, proposal),
        points: proposal.points,
        facts: facts.collect(),
        standing,
        fault,
    }
}

fn capability(document_run: DocumentRun, proposal: &Proposal) -> String {
    document_run.engine.registry.get(proposal.by.slot).spec().id.clone()
}

impl Weighing {
    /// A line for each of the leading candidates.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let ranked = self.candidates.iter().filter_map(|candidate| {
            let at =
                candidate.standing.filter(|at| at.value < MOST_CONTENDERS && at.member < MOST_MEMBERS)?;
            Some((if at.member == 0 { at.points.to_string() } else { String::new() }, candidate))
        });
        let unranked = self.candidates.iter().filter(|it| it.standing.is_none()).take(MOST_CONTENDERS);
        ranked.chain(unranked.map(|candidate| ("-".to_owned(), candidate))).map(|(total, candidate)| {
            let Weighed { quote, capability, points, facts, fault, .. } = candidate;
            let facts: Vec<String> =
                facts.iter().map(|(name, points)| format!("{name} {points:+}")).collect();
            let remark = fault.as_ref().map(|why| format!("; {why}")).unwrap_or_default();
            format!("  {total:>5}  {quote}  {capability} {points}: {}{remark}", facts.join(", "))
        })
    }
}

impl fmt::Display for Weighing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.accepted {
            Some(Accepted { confidence, quote, .. }) => {
                writeln!(out, "{}: {quote}, confidence 0.{confidence:02}", self.field)?
            }
            None if self.candidates.is_empty() => writeln!(out, "{}: no candidate", self.field)?,
            None => writeln!(out, "{}: unresolved", self.field)?,
        }
        self.lines().try_for_each(|line| writeln!(out, "{line}"))
    }
}
