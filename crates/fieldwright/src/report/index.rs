//! The list of a report's documents, the doubtful ones first.

use std::cmp::Reverse;

use crate::{Artifact, Status};

use super::Chapter;
use super::fields::Row;
use super::html::{Text, badge, put};
use crate::render::artifact::confidence;
use crate::render::counted;

/// The index names no more of a document's troubles than this.
const MOST_NAMED: usize = 4;

/// What speaks against trusting a document's result.
pub struct Doubt {
    troubles: Vec<String>,
    least_confidence: Option<u8>,
}

impl Doubt {
    pub fn of(artifact: &Artifact, rows: &[Row]) -> Self {
        let open = rows.iter().filter(|row| row.is_doubtful).filter_map(|row| {
            Some(format!("{}: {}", row.path, row.outcome.unresolved()?.reason.name().replace('_', " ")))
        });
        let broken = artifact.violations.iter().map(|violation| format!("breaks {}", violation.rule));
        Self {
            troubles: artifact.error.iter().cloned().chain(open).chain(broken).collect(),
            least_confidence: rows.iter().filter_map(|row| Some(row.outcome.resolved()?.confidence)).min(),
        }
    }

    /// The most doubtful sorts first.
    pub fn rank(&self, status: Status) -> impl Ord + use<> {
        (Reverse(status), Reverse(self.troubles.len()), self.least_confidence)
    }
}

pub fn render(contract: &str, chapters: &[Chapter]) -> String {
    let mut out = String::new();
    let all = counted(chapters.len() as u64, "document");
    put!(out, r#"<section class="view" id="index"><header><h1 tabindex="-1">{}: {all}</h1>"#, Text(contract));
    for alike in chapters.chunk_by(|one, next| one.status == next.status) {
        put!(out, r#"<span class="badge {0}">{1} {0}</span>"#, alike[0].status, alike.len());
    }
    put!(out, r#"</header><div class="listing"><table><thead><tr><th>Document</th><th>Status</th>"#);
    put!(out, "<th>To look at</th><th>Least confidence</th></tr></thead><tbody>");
    for Chapter { id, source, status, doubt, .. } in chapters {
        let mut troubles = doubt.troubles[..doubt.troubles.len().min(MOST_NAMED)].join("; ");
        if doubt.troubles.len() > MOST_NAMED {
            put!(troubles, "; {} more", doubt.troubles.len() - MOST_NAMED);
        }
        let least = doubt.least_confidence.map(confidence).unwrap_or_default();
        put!(out, r##"<tr><th scope="row"><a href="#{id}">{}</a></th>"##, Text(source));
        put!(out, "<td>{}</td><td>{}</td><td>{least}</td></tr>\n", badge(*status), Text(&troubles));
    }
    out + "</tbody></table></div></section>\n"
}
