//! The list of a report's documents, the doubtful ones first.

use std::cmp::Reverse;

use super::fields::{Row, UNSOUND};
use super::html::{Text, put};
use super::{Chapter, words};
use crate::render::artifact::confidence;
use crate::render::counted;
use crate::{Artifact, Status};

/// The index names no more of a document's troubles than this.
const MOST_NAMED: usize = 4;

/// What speaks against trusting a document's result.
#[derive(Debug)]
pub struct Doubt {
    troubles: Vec<String>,
    confidence: u8,
}

impl Doubt {
    pub fn of(artifact: &Artifact, rows: &[Row]) -> Self {
        let remarks = artifact
            .diagnostics
            .iter()
            .filter(|remark| [UNSOUND, "no_contract_fits", "several_records"].contains(&&*remark.code));
        let mut troubles: Vec<String> =
            artifact.error.iter().map(|error| words::without_remedies(error)).collect();
        troubles.extend(remarks.map(|remark| words::without_remedies(&remark.message)));
        troubles.extend(artifact.repeats.iter().map(|earlier| format!("repeats {earlier}")));
        troubles.extend(artifact.violations.iter().map(|violation| violation.message.clone()));
        let open = rows
            .iter()
            .filter(|row| row.is_doubtful)
            .filter_map(|row| Some((row.path, row.outcome.unresolved()?)));
        troubles.extend(open.map(|(path, open)| format!("{path}: {}", words::reason(open.reason))));
        // A list is named once, and not for each of its cells.
        let mut unsure: Vec<_> =
            rows.iter().filter_map(|row| Some((row.path.split('[').next()?, row.unsure()?))).collect();
        unsure.dedup_by_key(|(field, _)| *field);
        troubles.extend(unsure.into_iter().map(|(field, low)| format!("{field}: only {}", confidence(low))));
        Self { troubles, confidence: artifact.confidence }
    }

    /// The most doubtful sorts first.
    pub fn rank(&self, status: Status) -> impl Ord + use<> {
        (Reverse(status), Reverse(self.troubles.len()), self.confidence)
    }

    /// A `success` with something to look at is not shown in green.
    pub fn badges(&self, status: Status) -> String {
        match status == Status::Success && !self.troubles.is_empty() {
            true => r#"<span class="badge partial">success, to check</span>"#.to_owned(),
            false => format!(r#"<span class="badge {status}">{status}</span>"#),
        }
    }
}

pub fn render(title: &str, chapters: &[&Chapter], names_contracts: bool) -> String {
    let mut out = String::new();
    let all = counted(chapters.len() as u64, "document");
    put!(out, r#"<section class="view" id="index"><header><h1 tabindex="-1">{}: {all}</h1>"#, Text(title));
    for alike in chapters.chunk_by(|one, next| one.status == next.status) {
        put!(out, r#"<span class="badge {0}">{1} {0}</span>"#, alike[0].status, alike.len());
    }
    put!(out, r#"</header><div class="listing"><table><thead><tr><th>Document</th><th>Status</th>"#);
    put!(out, "<th>To look at</th><th>Confidence</th><th>Reviewed</th></tr></thead><tbody>");
    for Chapter { id, source, status, doubt, contract, .. } in chapters {
        let mut troubles = doubt.troubles[..doubt.troubles.len().min(MOST_NAMED)].join("; ");
        if doubt.troubles.len() > MOST_NAMED {
            put!(troubles, "; {} more", doubt.troubles.len() - MOST_NAMED);
        }
        let contract = Text(contract.as_deref().filter(|_| names_contracts).unwrap_or_default());
        let sure = if doubt.confidence > 0 { confidence(doubt.confidence) } else { String::new() };
        put!(out, r##"<tr><th scope="row"><a href="#{id}">{}</a></th>"##, Text(source));
        put!(out, "<td>{} {contract}</td><td>{}</td><td>{sure}</td>", doubt.badges(*status), Text(&troubles));
        put!(out, "<td data-progress=\"{id}\"></td></tr>\n");
    }
    out + "</tbody></table></div></section>\n"
}
