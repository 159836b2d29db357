//! The classes of the native module. `_native.pyi` gives their types.

use std::path::PathBuf;
use std::sync::Arc;

use fieldwright::render::with_flags;
use fieldwright::{Artifact, Error, Extractor, Options, ReadOptions, Scoring, Severity, Truth};
use pyo3::prelude::*;

use crate::settings::{self, Keywords};
use crate::{raise, values};

/// An artifact's JSON, status and data.
pub type Extracted<'py> = (String, &'static str, Bound<'py, PyAny>);
/// An artifact, and the place of its contract among several.
pub type Routed<'py> = (Extracted<'py>, Option<usize>);
/// A violation's rule, severity, message, line, whether it is fixable, and its remedy.
type Broken = (String, &'static str, String, Option<u32>, bool, Option<String>);

pub fn without_gil<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T, Error> + Send) -> PyResult<T> {
    py.detach(work).map_err(raise)
}

#[pyclass(frozen, module = "fieldwright._native")]
pub struct Contract(pub fieldwright::Contract);

#[pymethods]
impl Contract {
    #[staticmethod]
    fn parse(py: Python<'_>, text: &str) -> PyResult<Self> {
        without_gil(py, || fieldwright::Contract::parse(text).map(Self))
    }

    #[staticmethod]
    fn from_path(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        without_gil(py, || fieldwright::Contract::from_path(path).map(Self))
    }

    #[staticmethod]
    fn builtin(py: Python<'_>, name: &str) -> PyResult<Self> {
        without_gil(py, || fieldwright::Contract::builtin(name).map(Self))
    }

    fn hash(&self) -> &str {
        self.0.hash()
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().map(str::to_owned).collect()
    }

    fn needs_now(&self) -> bool {
        self.0.needs_now()
    }

    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::shape(py, &self.0)
    }
}

#[pyclass(frozen, module = "fieldwright._native")]
pub struct Engine {
    pub extractor: Arc<Extractor>,
    #[pyo3(get)]
    max_input_bytes: u64,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(py: Python<'_>, contract: &Contract, given: Keywords) -> PyResult<Self> {
        without_gil(py, || {
            // A wrong default is reported here, and not by the first document.
            settings::options(&given)?;
            let extractor = Arc::new(settings::builder(contract.0.clone(), &given)?.build()?);
            Ok(Self { extractor, max_input_bytes: settings::limits(&given)?.input_bytes })
        })
    }

    fn extract<'py>(&self, py: Python<'py>, bytes: &[u8], given: Keywords) -> PyResult<Extracted<'py>> {
        self.artifact(py, &given, |options| self.extractor.extract_with(bytes, options))
    }

    fn failure<'py>(&self, py: Python<'py>, why: &str, given: Keywords) -> PyResult<Extracted<'py>> {
        self.artifact(py, &given, |options| self.extractor.failure(why, options))
    }

    fn plan(&self, py: Python<'_>, bytes: &[u8], given: Keywords) -> PyResult<String> {
        without_gil(py, || Ok(self.extractor.plan(bytes, &settings::options(&given)?)?.to_json()))
    }

    fn check(&self, py: Python<'_>, bytes: &[u8], given: Keywords) -> PyResult<Vec<Broken>> {
        let found = without_gil(py, || self.extractor.check(bytes, &settings::options(&given)?))?;
        let name = |severity| if severity == Severity::Error { "error" } else { "warning" };
        Ok(found
            .into_iter()
            .map(|it| {
                (
                    it.rule,
                    name(it.severity),
                    with_flags(&it.message).into_owned(),
                    it.line,
                    it.fixable,
                    it.remedy,
                )
            })
            .collect())
    }

    fn fix(&self, py: Python<'_>, text: &str, given: Keywords) -> PyResult<String> {
        without_gil(py, || self.extractor.fix(text, &settings::options(&given)?))
    }

    fn prompt(&self, py: Python<'_>) -> String {
        py.detach(|| self.extractor.prompt())
    }

    /// The evaluation's JSON and its text. `clock` is the time for contracts that need one.
    fn evaluate(
        &self,
        py: Python<'_>,
        truth: Labels,
        fields: Vec<String>,
        clock: &str,
        given: Keywords,
    ) -> PyResult<(String, String)> {
        without_gil(py, || {
            let set_up = |contract: fieldwright::Contract| {
                let options = settings::options(&given)?;
                let needs_clock = options.now.is_none() && contract.needs_now();
                let options = if needs_clock { options.with_now(clock)? } else { options };
                Ok((settings::builder(contract, &given)?.build()?, options))
            };
            let evaluation = truth.read()?.evaluate_with(&Scoring {
                contract: Some(self.extractor.contract().clone()),
                set_up: &set_up,
                now: given.get("now").map(String::as_str),
                limits: settings::limits(&given)?,
                fields: &fields,
                explains: false,
            })?;
            Ok((evaluation.to_json(), evaluation.to_string()))
        })
    }
}

#[derive(FromPyObject)]
pub enum Labels {
    File(PathBuf),
    Lines(Vec<String>),
}

impl Labels {
    pub fn read(self) -> Result<Truth, Error> {
        match self {
            Self::Lines(lines) => Truth::parse(&lines.join("\n")),
            Self::File(path) => Truth::from_path(path),
        }
    }
}

#[pyfunction]
pub fn draft(py: Python<'_>, bytes: &[u8], given: Keywords) -> PyResult<Option<String>> {
    without_gil(py, || {
        let (ocr, mut how) = (settings::ocr(&given), ReadOptions::default());
        (how.limits, how.file_name) = (settings::limits(&given)?, given.get("source").map(String::as_str));
        how.ocr = ocr.as_ref().map(|ocr| ocr as _);
        fieldwright::draft(bytes, given.get("locale").map(String::as_str), &how)
    })
}

/// The size past which these settings refuse a document.
#[pyfunction]
pub fn max_input_bytes(given: Keywords) -> PyResult<u64> {
    settings::limits(&given).map(|limits| limits.input_bytes).map_err(raise)
}

impl Engine {
    fn artifact<'py>(
        &self,
        py: Python<'py>,
        given: &Keywords,
        make: impl FnOnce(&Options) -> Artifact + Send,
    ) -> PyResult<Extracted<'py>> {
        let (json, artifact) = without_gil(py, || {
            let artifact = make(&settings::options(given)?);
            Ok((artifact.to_json(), artifact))
        })?;
        Ok((json, artifact.status.name(), values::data(py, Some(self.extractor.contract()), &artifact.data)?))
    }
}

#[pyclass(frozen, module = "fieldwright._native")]
pub struct Replay(pub fieldwright::Replay);

#[pymethods]
impl Replay {
    #[new]
    fn new(py: Python<'_>, json: &str) -> PyResult<Self> {
        without_gil(py, || fieldwright::Replay::parse(json).map(Self))
    }

    fn is_intact(&self, py: Python<'_>) -> bool {
        py.detach(|| self.0.is_intact())
    }

    /// The artifact with typed data, and the place of its contract among these.
    fn load<'py>(&self, py: Python<'py>, contracts: Vec<PyRef<Contract>>) -> PyResult<Routed<'py>> {
        let contracts: Vec<_> = contracts.iter().map(|contract| contract.0.clone()).collect();
        let (given, builtin) = (self.0.contract_among(&contracts), self.0.builtin_contract());
        let artifact = self.0.results(given.or(builtin.as_ref()));
        let data = values::data(py, given.or(builtin.as_ref()), &artifact.data)?;
        let place = given.and_then(|given| contracts.iter().position(|other| other.hash() == given.hash()));
        Ok(((self.0.json().to_string(), artifact.status.name(), data), place))
    }

    fn max_input_bytes(&self) -> PyResult<u64> {
        self.0.limits().map(|limits| limits.input_bytes).map_err(raise)
    }

    fn rerun(&self, py: Python<'_>, contract: &Contract, bytes: &[u8]) -> PyResult<Vec<String>> {
        without_gil(py, || Ok(self.0.rerun(contract.0.clone(), bytes)?.report()))
    }
}
