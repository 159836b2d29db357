//! One document's share of a report, from a new extraction or from a stored artifact.

use fieldwright_core::{Document, hash};

use super::html::{Text, put};
use super::index::Doubt;
use super::sheets::Sheets;
use super::{fields, form, pictures, plan};
use crate::batch::Input;
use crate::file::File;
use crate::{Artifact, Contract, Diagnostic, Json, Options, Replay, Router, Segment, Status};

#[derive(Debug)]
pub struct Chapter {
    pub(super) status: Status,
    /// What its elements' ids start with.
    pub(super) id: String,
    pub(super) source: String,
    pub(super) contract: Option<String>,
    pub(super) doubt: Doubt,
    pub(super) plan: Option<String>,
    /// The JSON from which the script saves what a person confirms.
    pub(super) form: String,
    pub(super) panes: String,
}

/// What a chapter shows.
struct Matter<'a> {
    artifact: Artifact,
    /// The artifact's JSON, for its hash and options.
    json: &'a Json,
    contract: Option<&'a Contract>,
    document: Document,
    /// The document's file, if its pages are to be drawn.
    drawn: Option<&'a [u8]>,
}

impl Chapter {
    /// Extracts from a document, which is the `number`th.
    pub fn extracted(number: usize, router: &Router, input: &Input, options: &Options, draws: bool) -> Self {
        let file = input.read_by(router.first()).ok();
        let input = file.clone().map_or_else(|| input.clone(), |file| input.read_as(file));
        let (artifact, _, weighings) = router.weigh_input(&input, options);
        let (options, maker) = (input.options(options), router.maker_of(&artifact));
        let file = file.as_deref().filter(|_| artifact.status != Status::Failed);
        let document = file.and_then(|file| maker.unwrap_or(router.first()).document_of(file, &options).ok());
        let plan = maker.zip(file.zip(document.as_ref())).map(|(maker, (file, document))| {
            let plan = maker.plan_for(File::Read(file), document, &options);
            plan::render(&plan, maker.contract(), input.source(), &weighings)
        });
        let matter = Matter {
            json: &artifact.to_json().parse().unwrap_or_default(),
            artifact,
            contract: maker.map(|maker| maker.contract()),
            document: document.unwrap_or_default().into_owned(),
            drawn: file.map(|file| &file.bytes[..]).filter(|_| draws),
        };
        Self { plan, ..Self::of(number, matter) }
    }

    /// Shows a stored artifact. A document that is not the one it was made from is left out.
    pub fn stored(
        number: usize,
        stored: &Replay,
        input: Option<&Input>,
        contract: Option<&Contract>,
        draws: bool,
    ) -> Self {
        let (mut artifact, json) = (stored.results(contract), stored.json());
        let stated = json.get("input").and_then(|input| input.get("sha256")).and_then(Json::as_str);
        let read = || {
            let input = input.ok_or("the artifact names no source")?;
            let bytes = input.bytes(&stored.limits().unwrap_or_default()).map_err(|why| why.to_string())?;
            if stated != Some(&hash::sha256(&bytes)) {
                return Err("it has changed since these results were made".to_owned());
            }
            Ok((stored.document(&bytes, contract).map_err(|why| why.to_string())?, bytes))
        };
        let (document, bytes) = match (artifact.status != Status::Failed).then(read) {
            Some(Ok((document, bytes))) => (document, Some(bytes)),
            Some(Err(why)) => {
                artifact
                    .diagnostics
                    .push(Diagnostic::new(fields::UNSOUND, format!("the document is not shown: {why}")));
                Default::default()
            }
            None => Default::default(),
        };
        if !stored.is_intact() {
            artifact
                .diagnostics
                .push(Diagnostic::new(fields::UNSOUND, "these results were edited after they were made"));
        }
        Self::of(
            number,
            Matter { artifact, json, contract, document, drawn: bytes.as_deref().filter(|_| draws) },
        )
    }

    fn of(number: usize, Matter { artifact, json, contract, document, drawn }: Matter) -> Self {
        let (id, name) = (format!("d{number}"), crate::stored::stated(&artifact.origin.setup, "name"));
        let rows = fields::rows(&artifact, contract);
        let drawn = drawn.map(|bytes| pictures::draw(bytes, &document, &artifact)).unwrap_or_default();
        let mut sheets = Sheets::new(&document, drawn);
        let table = fields::table(&id, &rows, &mut sheets);
        let mut panes = String::new();
        put!(
            panes,
            r#"<div class="values">{}{table}{}</div>"#,
            fields::alerts(&artifact),
            about(json, name.as_deref())
        );
        put!(panes, r#"<div class="sheets" tabindex="0" role="region" aria-label="Document">"#);
        put!(panes, "{}</div>", sheets.render(&id));
        Self {
            status: artifact.status,
            doubt: Doubt::of(&artifact, &rows),
            form: form::of(number, &artifact, json, contract).to_string(),
            source: Segment::name(
                artifact.source.as_deref().unwrap_or(&format!("document {number}")),
                artifact.segment.as_ref(),
            ),
            contract: name,
            plan: None,
            id,
            panes,
        }
    }
}

fn about(artifact: &Json, contract: Option<&str>) -> String {
    let version = artifact.get("engine").and_then(|engine| engine.get("version"));
    let [version, hash] =
        [version, artifact.get("hash")].map(|text| Text(text.and_then(Json::as_str).unwrap_or_default()));
    let mut out = String::new();
    put!(out, r#"<footer class="quiet"><p>Click a field or a highlight. <kbd>j</kbd> and <kbd>k</kbd> go "#);
    put!(out, "from field to field, and <kbd>Enter</kbd> between a field and its place.</p>");
    put!(
        out,
        "<p>Fieldwright {version}, contract {}<br>Artifact {hash}</p></footer>",
        Text(contract.unwrap_or("none"))
    );
    out
}
