//! Several contracts: each document goes to the one that it fits, or to none.

use std::fmt;
use std::sync::Arc;

use fieldwright_core::artifact::Setup;
use fieldwright_core::json::{Writer, Written};
use fieldwright_core::words::{fold, fold_name};
use fieldwright_core::{Artifact, Diagnostic, Error, ErrorKind, Json, Limits, Options, hash};
use fieldwright_runtime::explain::Weighing;

use crate::batch::Input;
use crate::file::{File, ReadFile};
use crate::render::{artifact::confidence, columns};
use crate::{Contract, Extractor, Outcome, Reason, Status};

/// The score, in hundredths, from which a contract fits.
const LEAST_SCORE: u32 = 50;
/// What it adds that the document's opening words hold the contract's name.
const NAMED: u32 = 25;
const OPENING_WORDS: usize = 150;
/// Each field found adds one, up to this, so that of two alike the one that accounts for more wins.
const MOST_COUNTED: usize = 20;
/// What a field weighs. Beside required fields, an optional one says little by its absence.
const WEIGHT: u32 = 4;
const OPTIONAL_WEIGHT: u32 = 1;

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

/// How well each contract fits one document. It prints as a table.
#[derive(Clone, Debug)]
pub struct Route {
    fits: Vec<Fit>,
    chosen: Option<usize>,
}

#[derive(Clone, Debug)]
struct Fit {
    contract: String,
    found: usize,
    fields: usize,
    is_named: bool,
    /// In hundredths.
    score: u32,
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
        let artifact = match route.chosen.map(|at| (&self.extractors[at], at)) {
            None => self.unrouted(trials.swap_remove(0), &route, options),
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
                return (Route { fits: Vec::new(), chosen: None }, trials);
            }
        }
        let document = self.first().document_of(file, options).unwrap_or_default();
        let opening: Vec<&str> = document.text.split_whitespace().take(OPENING_WORDS).collect();
        let opening = format!(" {} ", fold(&opening.join(" ")));
        let fits: Vec<Fit> = self
            .extractors()
            .zip(&trials)
            .map(|(it, trial)| Fit::of(&it.contract, trial, &opening))
            .collect();
        let best = fits.iter().map(|fit| fit.score).max().filter(|best| *best >= LEAST_SCORE);
        let mut leaders = (0..fits.len()).filter(|at| Some(fits[*at].score) == best || fits.len() == 1);
        let chosen = leaders.next().filter(|_| leaders.next().is_none());
        (Route { fits, chosen }, trials)
    }

    fn unrouted(&self, trial: Artifact, route: &Route, options: &Options) -> Artifact {
        let mut origin = trial.origin;
        (origin.setup, origin.options, origin.plan) = (Arc::clone(&self.setup), options.clone(), None);
        let mut artifact = Artifact::new(origin);
        match trial.error {
            Some(why) => (artifact.status, artifact.error) = (Status::Failed, Some(why)),
            None => artifact.diagnostics.push(Diagnostic::new("no_contract_fits", route.verdict())),
        }
        artifact
    }
}

impl Fit {
    /// `opening` is the document's first words, folded and between spaces.
    fn of(contract: &Contract, trial: &Artifact, opening: &str) -> Self {
        let wanted: Vec<_> = contract.0.planned().filter(|field| !field.is_input).collect();
        // A known or computed value says nothing of the document; a value in doubt still stands in it.
        let is_stated = |outcome: &Outcome| match outcome {
            Outcome::Resolved(field) => field.evidence.iter().any(|place| place.from.is_none()),
            Outcome::Unresolved(open) => matches!(open.reason, Reason::Ambiguous | Reason::Conflict),
        };
        let stated = trial.fields.iter().filter(|(_, outcome)| is_stated(outcome));
        let stated: std::collections::HashSet<&str> = stated.map(|(path, _)| path.as_str()).collect();
        let is_known = |path: &str| trial.origin.options.known.iter().any(|(name, _)| name == path);
        let is_given = |field: &fieldwright_core::Field| {
            !stated.contains(&*field.path)
                && (is_known(&field.path) || fieldwright_planner::inputs(field).next().is_some())
        };
        let wanted: Vec<_> = wanted.into_iter().filter(|field| !is_given(field)).collect();
        let has_required = wanted.iter().any(|field| field.required);
        let (mut found, mut found_weight, mut all_weight) = (0, 0, 0);
        for field in &wanted {
            let weight = if has_required && !field.required { OPTIONAL_WEIGHT } else { WEIGHT };
            all_weight += weight;
            if stated.contains(&*field.path) {
                (found, found_weight) = (found + 1, found_weight + weight);
            }
        }
        let name = fold_name(contract.name());
        let is_named = found > 0 && !name.is_empty() && opening.contains(&format!(" {name} "));
        // One field more than there are: all of ten say more than all of two.
        let share = found_weight * 100 / (all_weight + WEIGHT);
        let score = share + found.min(MOST_COUNTED) as u32 + if is_named { NAMED } else { 0 };
        Self { contract: contract.name().to_owned(), found, fields: wanted.len(), is_named, score }
    }
}

impl Route {
    /// The place of the chosen contract among the router's.
    pub fn chosen(&self) -> Option<usize> {
        self.chosen
    }

    /// The chosen contract's name and each contract's score, as one line of JSON.
    pub fn to_json(&self) -> String {
        let fit = |fit: &Fit| {
            Json::Object(vec![
                ("contract".into(), Json::String(fit.contract.clone())),
                ("score".into(), Json::Number(hundredths(fit.score))),
                ("found".into(), Json::Number(fit.found.to_string())),
                ("fields".into(), Json::Number(fit.fields.to_string())),
                ("named".into(), Json::Bool(fit.is_named)),
            ])
        };
        let chosen = self.chosen.map_or(Json::Null, |at| Json::String(self.fits[at].contract.clone()));
        let fits = Json::Array(self.fits.iter().map(fit).collect());
        Json::Object(vec![("chosen".into(), chosen), ("fits".into(), fits)]).to_string()
    }

    fn verdict(&self) -> String {
        let mut ranked: Vec<&Fit> = self.fits.iter().collect();
        ranked.sort_by_key(|fit| (std::cmp::Reverse(fit.score), &fit.contract));
        match (self.chosen, &ranked[..]) {
            (Some(at), _) => format!("`{}` fits best", self.fits[at].contract),
            (None, [best, next, ..]) if best.score >= LEAST_SCORE => {
                format!("`{}` and `{}` fit alike, and nothing decides", best.contract, next.contract)
            }
            (None, [best, ..]) => format!(
                "no contract fits; the nearest, `{}`, finds {} of its {} fields",
                best.contract, best.found, best.fields
            ),
            (None, []) => "the document cannot be read".to_owned(),
        }
    }
}

impl fmt::Display for Route {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |fit: &Fit| {
            let named = if fit.is_named { "yes" } else { "no" }.to_owned();
            [
                format!("  {}", fit.contract),
                format!("{} of {}", fit.found, fit.fields),
                named,
                hundredths(fit.score),
            ]
        };
        let header = ["  contract", "fields found", "named at the top", "score"].map(str::to_owned);
        let rows: Vec<_> = [header].into_iter().chain(self.fits.iter().map(row)).collect();
        writeln!(
            out,
            "route     {} (the highest score wins, from {})",
            self.verdict(),
            hundredths(LEAST_SCORE)
        )?;
        out.write_str(&columns(&rows))
    }
}

fn hundredths(score: u32) -> String {
    confidence(score.try_into().unwrap_or(u8::MAX))
}
