//! Results as one HTML file that needs nothing else: each document beside its values, to check and correct.

mod chapter;
mod fields;
mod form;
mod html;
mod index;
mod marks;
mod pictures;
mod places;
mod plan;
mod sheets;
mod words;

use base64::Engine;
pub use chapter::Chapter;
use html::{Text, put};

use crate::batch::Input;
use crate::{Contract, Options, Replay, Router, Status};

/// How every report starts.
pub const OPENING: &str = "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"generator\" content=\"Fieldwright\">\n";
const STYLE: &str = include_str!("page/report.css");
const TOOLS: &str = include_str!("page/tools.html");
const SCRIPT: &str = concat!(
    include_str!("page/moving.js"),
    include_str!("page/values.js"),
    include_str!("page/picking.js"),
    include_str!("page/saving.js"),
    include_str!("page/review.js"),
);

/// One HTML page on which a person checks and corrects the results of some documents.
///
/// ```
/// use fieldwright::batch::Input;
/// use fieldwright::{Contract, Extractor, Options, Report, Router};
///
/// let router = Router::new([Extractor::new(Contract::parse("fields: {total: decimal}")?)?])?;
/// let mut report = Report::new();
/// report.add(&router, &Input::from_bytes("order.txt", "Total: 12.50"), &Options::default());
/// assert!(report.to_html().contains(">12.50</a>"));
/// # Ok::<(), fieldwright::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Report {
    chapters: Vec<Chapter>,
    lacks_pictures: bool,
}

impl Report {
    /// A report with no document yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Shows pages and scans as text, which makes a much smaller file.
    #[must_use]
    pub fn without_pictures(self) -> Self {
        Self { lacks_pictures: true, ..self }
    }

    /// Extracts from a document, and adds it.
    pub fn add(&mut self, router: &Router, input: &Input, options: &Options) -> Status {
        self.push(Chapter::extracted(self.chapters.len() + 1, router, input, options, !self.lacks_pictures))
    }

    /// Adds a stored artifact beside its document, and extracts nothing. Without `input`, the document
    /// is the one that its `source` names. Its contract tells the fields' types, and which are optional.
    pub fn add_stored(
        &mut self,
        artifact: &Replay,
        input: Option<&Input>,
        contract: Option<&Contract>,
    ) -> Status {
        let named = input.is_none().then(|| crate::batch::Sources::default().of(artifact));
        let input = input.or(named.as_ref().and_then(Option::as_ref));
        self.push(Chapter::stored(self.chapters.len() + 1, artifact, input, contract, !self.lacks_pictures))
    }

    #[doc(hidden)]
    pub fn push(&mut self, chapter: Chapter) -> Status {
        self.chapters.push_mut(chapter).status
    }

    /// The whole file.
    pub fn to_html(&self) -> String {
        let mut chapters: Vec<&Chapter> = self.chapters.iter().collect();
        chapters.sort_by_key(|chapter| chapter.doubt.rank(chapter.status));
        let contracts = chapters.iter().filter_map(|chapter| chapter.contract.as_deref());
        let contracts = Vec::from_iter(contracts.collect::<std::collections::BTreeSet<_>>());
        let name = if contracts.is_empty() { "Report".to_owned() } else { contracts.join(", ") };
        let title = if let [only] = &chapters[..] { &only.source } else { &name };
        let script = SCRIPT.replace('\r', "");
        let mut out = String::from(OPENING);
        put!(out, r#"<meta http-equiv="Content-Security-Policy" content="{}">"#, policy(&script));
        put!(out, r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#);
        put!(out, "<title>{} · Fieldwright</title><style>{STYLE}</style></head><body><main>\n", Text(title));
        if chapters.len() != 1 {
            out += &index::render(&name, &chapters, contracts.len() > 1);
        }
        for (at, Chapter { id, form, panes, .. }) in chapters.iter().enumerate() {
            put!(out, r#"<section class="view" id="{id}" data-form="{}">"#, Text(form));
            put!(out, "{}<div class=\"panes\">{panes}</div></section>\n", header(&chapters, at));
        }
        put!(out, "</main>{TOOLS}<script>{script}</script></body></html>\n");
        out
    }
}

/// Should escaping ever fail, the browser still fetches nothing and runs only our script.
fn policy(script: &str) -> String {
    let hex = fieldwright_core::hash::sha256(script.as_bytes());
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap_or_default();
    let digest: Vec<u8> = (0..hex.len()).step_by(2).map(byte).collect();
    let digest = base64::engine::general_purpose::STANDARD.encode(digest);
    format!(
        "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'; \
         base-uri 'none'; form-action 'none'"
    )
}

fn header(chapters: &[&Chapter], at: usize) -> String {
    let Chapter { id, source, status, plan, doubt, .. } = chapters[at];
    let mut out = String::new();
    put!(out, r#"<header><h1 tabindex="-1">{}</h1>{}<nav>"#, Text(source), doubt.badges(*status));
    if chapters.len() > 1 {
        put!(out, r##"<span class="quiet">{} of {}</span>"##, at + 1, chapters.len());
        let neighbours = [(at.checked_sub(1), "p", "Previous"), (Some(at + 1), "n", "Next")];
        for (other, key, name) in neighbours {
            if let Some(other) = other.and_then(|other| chapters.get(other)) {
                put!(out, r##"<a href="#{}" data-key="{key}">{name} <kbd>{key}</kbd></a>"##, other.id);
            }
        }
        put!(out, r##"<a href="#index" data-key="a">All <kbd>a</kbd></a>"##);
    }
    if let Some(plan) = plan {
        put!(out, r#"<button popovertarget="{id}-plan" data-key="?">Plan</button>"#);
        put!(out, r#"<div class="plan" id="{id}-plan" popover tabindex="0">{plan}</div>"#);
    }
    out + "</nav></header>"
}
