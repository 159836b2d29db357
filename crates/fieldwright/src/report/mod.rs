//! Results as one HTML file that needs nothing else: each document beside its values.

mod fields;
mod html;
mod index;
mod marks;
mod pictures;
mod places;
mod sheets;

use crate::{Artifact, Extractor, Options, Status};
use base64::Engine;

use crate::render;
use html::{Text, put};
use index::Doubt;
use sheets::Sheets;

const STYLE: &str = include_str!("report.css");
pub const OPENING: &str = "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"generator\" content=\"Fieldwright\">\n";
const SCRIPT: &str = include_str!("report.js");

/// One document's share of the report.
pub struct Chapter {
    pub status: Status,
    /// What its elements' ids start with.
    id: String,
    source: String,
    doubt: Doubt,
    plan: Option<String>,
    panes: String,
}

pub struct Report {
    pub extractor: Extractor,
    pub options: Options,
    pub with_pictures: bool,
}

impl Report {
    /// Extracts from a document, which is the `number`th.
    pub fn chapter(&self, number: usize, source: String, bytes: Result<Vec<u8>, String>) -> Chapter {
        let Self { extractor, with_pictures, .. } = self;
        let (id, options) = (format!("d{number}"), self.options.clone().with_source(&*source));
        let artifact = match &bytes {
            Ok(bytes) => extractor.extract_with(bytes, &options),
            Err(why) => extractor.failure(why, &options),
        };
        let bytes = bytes.ok().filter(|_| artifact.status != Status::Failed);
        let document = bytes.as_ref().and_then(|bytes| extractor.read(bytes, &options).ok());
        let document = document.map(crate::Document::into_internal).unwrap_or_default();
        let plan = bytes.as_ref().and_then(|bytes| extractor.plan(bytes, &options).ok());

        let rows = fields::rows(&artifact, extractor.contract());
        let drawn = bytes.filter(|_| *with_pictures);
        let drawn = drawn.map(|bytes| pictures::draw(bytes, &document, &artifact)).unwrap_or_default();
        let mut sheets = Sheets::new(&document, drawn);
        let table = fields::table(&id, &rows, &mut sheets);
        let mut panes = String::new();
        put!(
            panes,
            r#"<div class="values">{}{table}{}</div>"#,
            fields::alerts(&artifact),
            about(&artifact, extractor.contract().name())
        );
        put!(panes, r#"<div class="sheets" tabindex="0" role="region" aria-label="Document">"#);
        put!(panes, "{}</div>", sheets.render(&id));
        Chapter {
            status: artifact.status,
            doubt: Doubt::of(&artifact, &rows),
            plan: plan.map(|plan| render::plan::table(&plan, extractor.contract(), &source)),
            id,
            source,
            panes,
        }
    }

    /// The whole file.
    pub fn page(&self, mut chapters: Vec<Chapter>) -> String {
        chapters.sort_by_key(|chapter| chapter.doubt.rank(chapter.status));
        let contract = self.extractor.contract().name();
        let title = if let [only] = &chapters[..] { &only.source } else { contract };
        let script = SCRIPT.replace('\r', "");
        let mut out = String::from(OPENING);
        put!(out, r#"<meta http-equiv="Content-Security-Policy" content="{}">"#, policy(&script));
        put!(out, r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#);
        put!(out, "<title>{} · Fieldwright</title><style>{STYLE}</style></head><body><main>\n", Text(title));
        if chapters.len() != 1 {
            out += &index::render(contract, &chapters);
        }
        for (at, chapter) in chapters.iter().enumerate() {
            put!(out, r#"<section class="view" id="{}">"#, chapter.id);
            put!(out, r#"{}<div class="panes">{}</div></section>"#, header(&chapters, at), chapter.panes);
            out.push('\n');
        }
        put!(out, "</main><script>{script}</script></body></html>\n");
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

fn header(chapters: &[Chapter], at: usize) -> String {
    let Chapter { id, source, status, plan, .. } = &chapters[at];
    let mut out = String::new();
    put!(out, r#"<header><h1 tabindex="-1">{}</h1>{}<nav>"#, Text(source), html::badge(*status));
    if chapters.len() > 1 {
        put!(out, r##"<span class="quiet">{} of {}</span>"##, at + 1, chapters.len());
        let neighbours = [(at.checked_sub(1), "p", "Previous"), (Some(at + 1), "n", "Next")];
        for (other, key, name) in neighbours {
            if let Some(other) = other.and_then(|other| chapters.get(other)) {
                put!(out, r##"<a href="#{}" data-key="{key}">{name} <kbd>{key}</kbd></a>"##, other.id);
            }
        }
        put!(out, r##"<a href="#index" data-key="a">All documents <kbd>a</kbd></a>"##);
    }
    if let Some(plan) = plan {
        put!(out, r#"<button popovertarget="{id}-plan">Plan</button>"#);
        put!(out, r#"<pre class="plan" id="{id}-plan" popover tabindex="0">{}</pre>"#, Text(plan));
    }
    out + "</nav></header>"
}

fn about(artifact: &Artifact, contract: &str) -> String {
    let mut out = String::new();
    put!(out, r#"<footer class="quiet"><p>Click a field or a highlight. <kbd>j</kbd> and <kbd>k</kbd> go "#);
    put!(out, "from field to field, and <kbd>Enter</kbd> between a field and its place.</p>");
    put!(out, "<p>Fieldwright {}, contract {}", env!("CARGO_PKG_VERSION"), Text(contract));
    put!(out, "<br>Artifact {}</p></footer>", artifact.hash());
    out
}
