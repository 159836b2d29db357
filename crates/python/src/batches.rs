//! Many documents, for one contract or several: their artifacts, their rows and their report.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::PathBuf;

use fieldwright::batch::{Input, Inputs, Ledger, Repeats, Sources};
use fieldwright::{Artifact, Chapter, Extractor, Limits, Report, Value, ordered};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;

use crate::engine::{Contract, Engine, Replay, Routed, without_gil};
use crate::settings::{self, Keywords};
use crate::{raise, values};

#[derive(FromPyObject)]
pub enum Document {
    /// Its name, which may be empty, and its bytes.
    Bytes(String, PyBackedBytes),
    /// A file, a folder or an archive.
    Path(PathBuf),
}

fn inputs(documents: Vec<Document>, lines: bool, limits: Limits) -> impl Iterator<Item = Input> + Send {
    documents.into_iter().flat_map(move |document| match document {
        Document::Path(path) if lines => Inputs::new([path]).limits(limits).by_record().into_iter(),
        Document::Path(path) => Inputs::new([path]).limits(limits).into_iter(),
        Document::Bytes(name, bytes) if lines => Input::from_bytes(name, &*bytes).records(&limits),
        Document::Bytes(name, bytes) => Box::new(std::iter::once(Input::from_bytes(name, &*bytes))),
    })
}

/// Works on the items in parallel and without the GIL. Ctrl-C stops it between two of them.
fn map<T, R: Send>(
    py: Python<'_>,
    items: impl Iterator<Item = T> + Send,
    jobs: Option<NonZero<usize>>,
    work: impl Fn(T) -> R + Sync + Send,
) -> PyResult<Vec<R>> {
    let (mut results, caller) = (Vec::new(), std::thread::current().id());
    let watched = |item| {
        // Only the caller's thread sees a signal.
        if std::thread::current().id() == caller {
            Python::attach(|py| py.check_signals())?;
        }
        Ok(work(item))
    };
    let keep = |result: PyResult<R>| match result.map(|result| results.push(result)) {
        Ok(()) => ControlFlow::Continue(()),
        Err(signal) => ControlFlow::Break(signal),
    };
    let signal = py.detach(|| ordered::for_each(items, jobs.unwrap_or_else(ordered::cores), watched, keep));
    signal.map_or(Ok(results), Err)
}

fn html(py: Python<'_>, chapters: Vec<Chapter>) -> String {
    let mut report = Report::new();
    for chapter in chapters {
        report.push(chapter);
    }
    py.detach(|| report.to_html())
}

#[pyclass(frozen, module = "fieldwright._native")]
pub struct Router(fieldwright::Router);

#[pymethods]
impl Router {
    #[new]
    fn new(engines: Vec<PyRef<Engine>>) -> PyResult<Self> {
        fieldwright::Router::new(engines.iter().map(|engine| engine.extractor.clone()))
            .map(Self)
            .map_err(raise)
    }

    fn route(&self, py: Python<'_>, bytes: &[u8], given: Keywords) -> PyResult<String> {
        without_gil(py, || Ok(self.0.route(bytes, &settings::options(&given)?)?.to_json()))
    }

    fn extract_many<'py>(
        &self,
        py: Python<'py>,
        documents: Vec<Document>,
        lines_and_split: (bool, bool),
        jobs: Option<NonZero<usize>>,
        identifying: Vec<String>,
        given: Keywords,
    ) -> PyResult<Vec<Routed<'py>>> {
        let options = settings::options(&given).map_err(raise)?;
        let (lines, split) = lines_and_split;
        let repeats = (!identifying.is_empty()).then(|| Repeats::new(self.contracts(), identifying));
        let mut repeats = repeats.transpose().map_err(raise)?;
        let inputs = inputs(documents, lines, *self.0.limits());
        let extract =
            |input| self.documents(input, split).map(|it| self.0.extract_input(&it, &options)).collect();
        let artifacts: Vec<Vec<Artifact>> = map(py, inputs, jobs, extract)?;
        let convert = |(number, mut artifact): (usize, Artifact)| {
            let name = artifact.source.take().filter(|name| !name.is_empty());
            // A repeat must name its first even if that has no name.
            artifact.source = Some(name.clone().unwrap_or_else(|| format!("document {number}")));
            repeats.iter_mut().for_each(|repeats| repeats.mark(&mut artifact));
            artifact.source = name;
            let contract = self.0.maker_of(&artifact).map(Extractor::contract);
            let place =
                contract.and_then(|own| self.contracts().position(|other| other.name() == own.name()));
            let json = py.detach(|| artifact.to_json());
            Ok(((json, artifact.status.name(), values::data(py, contract, &artifact.data)?), place))
        };
        (1..).zip(artifacts.into_iter().flatten()).map(convert).collect()
    }

    fn rows<'py>(
        &self,
        py: Python<'py>,
        artifacts: Vec<PyRef<Replay>>,
        list: Option<&str>,
        with_confidence: bool,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let contracts: Vec<_> = self.contracts().cloned().collect();
        let artifacts: Vec<Artifact> =
            artifacts.iter().map(|it| it.0.results(it.0.contract_among(&contracts))).collect();
        let mut ledger = Ledger::new(&contracts);
        if let Some(list) = list {
            ledger = ledger.by_item_of(list).map_err(raise)?;
        }
        if with_confidence {
            ledger = ledger.with_confidence();
        }
        if artifacts.iter().any(|artifact| artifact.segment.is_some()) {
            ledger = ledger.with_segments();
        }
        if artifacts.iter().any(|artifact| artifact.repeats.is_some()) {
            ledger = ledger.with_repeats();
        }
        let (names, fields) = (ledger.columns(), Vec::from_iter(ledger.fields().map(|(_, field)| field)));
        let dict = |row: Vec<Option<Value>>| {
            let dict = PyDict::new(py);
            for (at, (name, cell)) in names.iter().zip(row).enumerate() {
                let field = at.checked_sub(ledger.first_field()).and_then(|at| fields.get(at).copied());
                let cell = match cell.unwrap_or(Value::Null) {
                    whole @ (Value::List(_) | Value::Object(_)) => Value::Text(whole.to_json().to_string()),
                    plain => plain,
                };
                dict.set_item(name, values::convert(py, &cell, field)?)?;
            }
            Ok(dict)
        };
        artifacts.iter().flat_map(|artifact| ledger.rows(artifact)).map(dict).collect()
    }

    fn report(
        &self,
        py: Python<'_>,
        documents: Vec<Document>,
        split: bool,
        draws: bool,
        given: Keywords,
    ) -> PyResult<String> {
        let options = settings::options(&given).map_err(raise)?;
        let files = inputs(documents, false, *self.0.limits());
        let inputs = (1..).zip(files.flat_map(|file| self.documents(file, split)));
        let chapter = |(number, input)| Chapter::extracted(number, &self.0, &input, &options, draws);
        Ok(html(py, map(py, inputs, None, chapter)?))
    }
}

impl Router {
    fn documents(&self, file: Input, split: bool) -> impl Iterator<Item = Input> + use<> {
        if split { self.0.split(&file) } else { vec![file] }.into_iter()
    }

    fn contracts(&self) -> impl Iterator<Item = &fieldwright::Contract> {
        self.0.extractors().map(Extractor::contract)
    }
}

#[pyfunction]
pub fn report_stored(
    py: Python<'_>,
    artifacts: Vec<PyRef<Replay>>,
    contracts: Vec<PyRef<Contract>>,
    draws: bool,
) -> PyResult<String> {
    let artifacts: Vec<&fieldwright::Replay> = artifacts.iter().map(|artifact| &artifact.0).collect();
    let contracts: Vec<_> = contracts.iter().map(|contract| contract.0.clone()).collect();
    let mut sources = Sources::default();
    let items = (1..).zip(artifacts).map(|(number, artifact)| (number, artifact, sources.of(artifact)));
    let chapters = map(py, items, None, |(number, artifact, input)| {
        let contract = artifact.contract_among(&contracts).cloned().or_else(|| artifact.builtin_contract());
        Chapter::stored(number, artifact, input.as_ref(), contract.as_ref(), draws)
    })?;
    Ok(html(py, chapters))
}
