//! Several contracts: each document goes to the one that it fits, or to none.

mod fit;
mod kinds;
mod route;

use std::sync::Arc;

use fieldwright_core::artifact::Setup;
use fieldwright_core::json::{Writer, Written};
use fieldwright_core::{Artifact, Diagnostic, Error, ErrorKind, Limits, Options, hash, remedy};
use fieldwright_runtime::explain::Weighing;

use crate::batch::Input;
use crate::file::{File, ReadFile};
use crate::{Contract, Extractor, Status};
use fit::Fit;
use kinds::Outline;
pub use route::Route;

/// Extractors for several kinds of document. With one, every document goes to it.
///
/// ```
/// use fieldwright::{Contract, Extractor, Options, Router};
///
/// let order = "{contract: order, fields: {order_number: string, total: decimal}}";
/// let reading = "{contract: reading, fields: {meter: string, kwh: integer}}";
/// let extractor = |text| Extractor::new(Contract::parse(text)?);
/// let router = Router::new([extractor(order)?, extractor(reading)?])?;
/// let artifact = router.extract_with(b"Meter: M-17\nkWh: 4210", &Options::default());
/// assert_eq!(artifact.data_json(), r#"{"meter":"M-17","kwh":4210}"#);
/// # Ok::<(), fieldwright::Error>(())
/// ```
#[derive(Debug)]
pub struct Router {
    extractors: Vec<Arc<Extractor>>,
    /// That of an artifact for which no contract is chosen.
    setup: Arc<Setup>,
}

impl Router {
    /// Their contracts need different names, since an artifact tells by its name which was chosen.
    pub fn new(extractors: impl IntoIterator<Item = impl Into<Arc<Extractor>>>) -> Result<Self, Error> {
        let extractors: Vec<Arc<Extractor>> = extractors.into_iter().map(Into::into).collect();
        let first = extractors.first().ok_or_else(|| Error::new(ErrorKind::Usage, "there is no contract"))?;
        let mut contracts: Vec<&Contract> = extractors.iter().map(|it| &it.contract).collect();
        contracts.sort_by_key(|contract| contract.name());
        if let Some([one, _]) = contracts.array_windows().find(|[one, next]| one.name() == next.name()) {
            let message = format!("two contracts are named `{}`; give each a name of its own", one.name());
            return Err(Error::new(ErrorKind::Usage, message));
        }
        let all =
            hash::sha256(contracts.iter().map(|contract| contract.hash()).collect::<String>().as_bytes());
        let none = Writer::with(|out| out.object(&mut [("name", &Some(None::<&str>)), ("sha256", &all)]));
        let setup = Arc::new(Setup { contract: Written::of(&none), ..(*first.setup).clone() });
        Ok(Self { extractors, setup })
    }

    /// The extractors, in the order given.
    pub fn extractors(&self) -> impl Iterator<Item = &Extractor> {
        self.extractors.iter().map(|extractor| &**extractor)
    }

    /// Tries every contract, without models, and says how well each fits.
    pub fn route(&self, bytes: &[u8], options: &Options) -> Result<Route, Error> {
        let (route, trials) = self.try_all(&self.first().read_file(bytes.to_vec(), options), options);
        match &trials[0].error {
            Some(why) => Err(Error::new(ErrorKind::Input, why)),
            None => Ok(route),
        }
    }

    /// The artifact of the contract that fits best. If none fits, or two fit alike, the artifact is
    /// `unresolved` with the diagnostic `no_contract_fits`. Only the chosen contract asks a model.
    pub fn extract_with(&self, bytes: &[u8], options: &Options) -> Artifact {
        self.run(File::Unread(bytes), options, None).0
    }

    /// Extracts from a document of a batch.
    pub fn extract_input(&self, input: &Input, options: &Options) -> Artifact {
        self.on_input(input, options, |file, options| self.run(file, options, None).0)
    }

    /// As [`extract_input`](Self::extract_input), with the route if there is a choice, and the weighing.
    #[doc(hidden)]
    pub fn weigh_input(&self, input: &Input, options: &Options) -> (Artifact, Option<Route>, Vec<Weighing>) {
        let (mut taken, mut weighings) = (None, Vec::new());
        let artifact = self.on_input(input, options, |file, options| {
            let (artifact, route) = self.run(file, options, Some(&mut weighings));
            taken = route;
            artifact
        });
        (artifact, taken, weighings)
    }

    /// The extractor whose limits and OCR read a file for all.
    pub(crate) fn first(&self) -> &Extractor {
        &self.extractors[0]
    }

    fn run(
        &self,
        file: File,
        options: &Options,
        weighings: Option<&mut Vec<Weighing>>,
    ) -> (Artifact, Option<Route>) {
        let read = match (file, &self.extractors[..]) {
            (_, [only]) => return (only.run(file, options, weighings), None),
            (File::Unread(bytes), _) => &self.first().read_file(bytes.to_vec(), options),
            (File::Read(read), _) => read,
        };
        let (route, mut trials) = self.try_all(read, options);
        let artifact = match route.chosen().map(|at| (&self.extractors[at], at)) {
            None => self.unrouted(trials.swap_remove(0), self.why_none(read, &route, options), options),
            Some((chosen, at)) if chosen.setup.models.is_empty() && weighings.is_none() => {
                trials.swap_remove(at)
            }
            Some((chosen, _)) => chosen.run(File::Read(read), options, weighings),
        };
        (artifact, Some(route))
    }

    #[doc(hidden)]
    pub fn limits(&self) -> &Limits {
        &self.setup.limits
    }

    /// The extractor that made an artifact, if one of these did.
    #[doc(hidden)]
    pub fn maker_of(&self, artifact: &Artifact) -> Option<&Extractor> {
        self.extractors().find(|extractor| Arc::ptr_eq(&extractor.setup, &artifact.origin.setup))
    }

    /// The contracts' hashes, and the one that stands in an artifact for which none was chosen.
    #[doc(hidden)]
    pub fn hashes(&self) -> Vec<String> {
        let none = crate::stored::stated(&self.setup, "sha256");
        self.extractors().map(|extractor| extractor.contract.hash().to_owned()).chain(none).collect()
    }

    fn on_input(
        &self,
        input: &Input,
        options: &Options,
        run: impl FnOnce(File, &Options) -> Artifact,
    ) -> Artifact {
        let mut artifact = input.extract(&self.extractors[0], options, run);
        if self.extractors.len() > 1 && artifact.status == Status::Failed {
            artifact.origin.setup = Arc::clone(&self.setup);
        }
        artifact
    }

    fn try_all(&self, file: &ReadFile, options: &Options) -> (Route, Vec<Artifact>) {
        let mut trials: Vec<Artifact> = Vec::new();
        for extractor in self.extractors() {
            let mut free = options.clone();
            if !extractor.setup.models.is_empty() {
                free.budget.max_model_calls = Some(0);
            }
            trials.push(extractor.run(File::Read(file), &free, None));
            if trials[0].status == Status::Failed {
                return (Route::among(Vec::new()), trials);
            }
        }
        let document = self.first().document_of(file, options).unwrap_or_default();
        let outline = Outline::of(&document, &Vec::from_iter(self.extractors().map(Extractor::contract)));
        let fit =
            |(extractor, trial): (&Extractor, _)| Fit::of(&extractor.contract, trial, &document, &outline);
        (Route::among(self.extractors().zip(&trials).map(fit).collect()), trials)
    }

    /// The documents in a file may each fit a contract, though together they do not.
    fn why_none(&self, file: &ReadFile, route: &Route, options: &Options) -> String {
        match crate::split::segments(&self.first().document_of(file, options).unwrap_or_default()).len() {
            0 | 1 => route.verdict(),
            count => format!(
                "{}; the file holds {count} documents, so {} to read each one",
                route.verdict(),
                remedy::SPLIT
            ),
        }
    }

    fn unrouted(&self, trial: Artifact, verdict: String, options: &Options) -> Artifact {
        let mut origin = trial.origin;
        (origin.setup, origin.options, origin.plan) = (Arc::clone(&self.setup), options.clone(), None);
        let mut artifact = Artifact::new(origin);
        match trial.error {
            Some(why) => (artifact.status, artifact.error) = (Status::Failed, Some(why)),
            None => artifact.diagnostics.push(Diagnostic::new("no_contract_fits", verdict)),
        }

        artifact
    }
}
