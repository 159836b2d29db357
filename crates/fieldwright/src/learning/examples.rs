//! Checks the examples, reads their documents, and runs the built-in finders on them.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use fieldwright_core::words::nearest;
use fieldwright_core::{Contract, Document, Field, FieldId, FieldType, hash};
use fieldwright_learn::{LONGEST_DOCUMENT, Label, is_learnable};

use crate::{Artifact, Case, Error, ErrorKind, Extractor, Json, Options, Truth, Value, ordered};

const NO_EXAMPLE: &str = "there is no example, which is a line such as {\"doc\": \"a.pdf\", \"fields\": {\"total\": 12.50}} \
    or an artifact with a known value or a model's grounded answer";

/// One field's right value, as it is written and as it is learnt from.
pub(super) struct Labelled<'a> {
    pub field: FieldId,
    pub json: Json,
    pub case: &'a Case,
    label: Label,
}

/// An example whose labels are sound.
pub(super) struct Draft<'a> {
    case: &'a Case,
    options: Options,
    labels: Vec<Labelled<'a>>,
}

/// One document with all that is said of it.
pub(super) struct Example<'a> {
    pub name: &'a str,
    pub labelled: Vec<Labelled<'a>>,
    /// What the contract gives without lessons.
    pub artifact: Artifact,
    document: Document,
    options: Options,
    labels: Vec<(FieldId, Label)>,
    guesses: Vec<(FieldId, bool)>,
}

impl Example<'_> {
    pub fn to_learn(&self) -> fieldwright_learn::Example<'_> {
        let Self { document, options, labels, guesses, .. } = self;
        fieldwright_learn::Example { document, options, labels, guesses }
    }
}

impl Labelled<'_> {
    pub fn accepts(&self, value: Option<&Value>) -> bool {
        self.case.accepts(&self.json, value)
    }
}

/// Checks every line before any document is read.
pub(super) fn gather<'a>(
    truths: &'a [Truth],
    contract: &Contract,
    defaults: &Options,
    warnings: &mut Vec<String>,
) -> Result<Vec<Draft<'a>>, Error> {
    let (mut drafts, mut unlearnable) = (Vec::new(), BTreeMap::new());
    for case in truths.iter().flat_map(Truth::cases) {
        let (mut leaves, mut labels) = (Vec::new(), Vec::new());
        for (path, json) in case.labels() {
            flatten(contract, path, json, &mut leaves).map_err(|why| case.fault(why))?;
        }
        for (field, json) in leaves.into_iter().filter(|(field, _)| !field.is_input) {
            if !is_learnable(contract, field) {
                unlearnable.insert(field.id, field);
                continue;
            }
            let label = Label::read(&json, field, contract)
                .map_err(|why| case.fault(format_args!("`{}`: {why}", field.path)))?;
            labels.push(Labelled { field: field.id, json, case, label });
        }
        // A known value would pass for a right guess.
        let mut options = case.options(defaults)?;
        options
            .known
            .retain(|(name, _)| contract.top_level().any(|field| field.is_input && field.name == *name));
        drafts.extend((!labels.is_empty()).then_some(Draft { case, options, labels }));
    }
    warnings.extend(unlearnable.into_values().map(|field| match field.own_rule() {
        Some(rule) => format!(
            "`{}` is not learnt, since its own `{rule}` finds it; remove that, or set `fallback`",
            field.path
        ),
        None => format!("`{}` is not learnt: only values, lists of values and tables are", field.path),
    }));
    if drafts.is_empty() {
        let why = match truths.iter().flat_map(Truth::cases).next() {
            None => NO_EXAMPLE.into(),
            Some(_) => warnings.first().cloned().unwrap_or_else(|| "no example labels a field".into()),
        };
        return Err(Error::new(ErrorKind::Usage, format!("nothing to learn from: {why}")));
    }
    Ok(drafts)
}

/// The label of an object is those of its members.
fn flatten<'c>(
    contract: &'c Contract,
    path: &str,
    json: &Json,
    leaves: &mut Vec<(&'c Field, Json)>,
) -> Result<(), String> {
    let named = || contract.fields.iter().filter(|field| !field.path.contains("[]"));
    let Some(field) = named().filter(|field| field.path == path).min_by_key(|field| field.is_input) else {
        let hint = nearest(path, named().map(|field| field.path.as_str()))
            .map(|it| format!("; did you mean `{it}`?"));
        return Err(format!("the contract has no field `{path}`{}", hint.unwrap_or_default()));
    };
    match json {
        _ if field.is_planned || field.kind != FieldType::Object => leaves.push((field, json.clone())),
        Json::Null => {
            contract.children(field).try_for_each(|member| flatten(contract, &member.path, json, leaves))?
        }
        Json::Object(members) => {
            members
                .iter()
                .try_for_each(|(name, json)| flatten(contract, &format!("{path}.{name}"), json, leaves))?;
        }
        _ => return Err(format!("`{path}`: {json} is not an object")),
    }
    Ok(())
}

pub(super) fn labelled_fields(drafts: &[Draft]) -> usize {
    let fields = drafts.iter().flat_map(|draft| &draft.labels).map(|label| label.field);
    fields.collect::<std::collections::BTreeSet<_>>().len()
}

/// One example for each document, in an order that only the documents decide.
pub(super) fn read<'a>(
    drafts: Vec<Draft<'a>>,
    extractor: &Extractor,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Vec<Example<'a>>, Error> {
    let mut read = Vec::new();
    let work = |draft: Draft<'a>| {
        let fault = |why: Error| draft.case.fault(format_args!("{}: {}", draft.case.name(), why.message()));
        let bytes = draft.case.bytes(&extractor.setup.limits).map_err(fault)?;
        let sha256 = hash::sha256(&bytes).to_string();
        if draft.case.text("sha256").is_some_and(|recorded| recorded != sha256) {
            return Err(fault(Error::new(ErrorKind::Input, "it has changed since the artifact was made")));
        }
        let (document, artifact) = extractor.read_and_extract(&bytes, &draft.options).map_err(fault)?;
        if document.text.len() > LONGEST_DOCUMENT {
            let why =
                format!("it has more than the limit of {LONGEST_DOCUMENT} bytes of text for an example");
            return Err(fault(Error::new(ErrorKind::Limit, why)));
        }
        let sha256 = (sha256, draft.options.segment.as_ref().map(ToString::to_string));
        Ok(((sha256, draft.options.locale.as_ref().map(ToString::to_string)), draft, document, artifact))
    };
    let fault = ordered::for_each(drafts.into_iter(), ordered::cores(), work, |result| {
        progress(read.len() as u64 + 1);
        result.map_or_else(ControlFlow::Break, |one| {
            read.push(one);
            ControlFlow::Continue(())
        })
    });
    fault.map_or(Ok(()), Err)?;
    // A person's label comes before a model's for the same document.
    read.sort_by_cached_key(|(key, draft, ..)| {
        (key.clone(), draft.case.is_of_artifact(), draft.case.is_loose())
    });

    let (mut examples, mut last) = (Vec::<Example>::new(), None);
    let contract = &extractor.contract.0;
    for ((sha256, _), Draft { case, options, labels }, document, artifact) in read {
        if last.replace(sha256.clone()) != Some(sha256) {
            let (name, labelled) = (case.name(), Vec::new());
            examples.push(Example {
                name,
                labelled,
                artifact,
                document,
                options,
                labels: Vec::new(),
                guesses: Vec::new(),
            });
        }
        let last = examples.len() - 1;
        labels.into_iter().try_for_each(|label| examples[last].add(label, contract))?;
    }
    Ok(examples)
}

impl<'a> Example<'a> {
    fn add(&mut self, new: Labelled<'a>, contract: &Contract) -> Result<(), Error> {
        let path = &contract.field(new.field).path;
        match self.labelled.iter().find(|known| known.field == new.field) {
            Some(known) if known.label == new.label || new.case.is_of_artifact() => Ok(()),
            Some(known) => Err(new.case.fault(format_args!(
                "`{path}` is {}, but {} says that it is {} in the same document",
                new.json,
                known.case.place(),
                known.json
            ))),
            None => {
                let guess = self.artifact.get(path);
                self.guesses.extend(guess.map(|_| (new.field, new.accepts(guess))));
                self.labels.push((new.field, new.label.clone()));
                self.labelled.push(new);
                Ok(())
            }
        }
    }
}
