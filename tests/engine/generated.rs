//! Seeded contracts, settings and documents that between them reach every tier and type.

use std::sync::LazyLock;

use fieldwright::{Artifact, Contract, Extractor, Options, Policy, models};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::support::Folder;

const SETUPS: usize = 16;
const DOCUMENTS_EACH: usize = 16;

/// A field's declaration, with the label and the value that a document may hold; `N` is a digit.
const FIELDS: [(&str, &str, &str); 18] = [
    ("reference: string", "Reference", "RéF-N0N"),
    (r"order: {type: integer, regex: 'PO-(\d+)', fallback: true}", "Our order", "PO-N7"),
    ("weight: decimal", "Weight", "1,20N.50"),
    ("paid: boolean", "Paid", "yes"),
    ("colour: {type: enum, values: [red, green]}", "Colour", "green"),
    ("total: money", "Total", "€N9.90"),
    ("due: date", "Due", "0N/04/2026"),
    ("opens: time", "Opens", "0N:30"),
    ("sent: datetime", "Sent", "2026-03-0NT10:00:00+01:00"),
    ("term: duration", "Term", "N days"),
    ("schedule: {type: recurrence, required: false}", "Schedule", "every N days"),
    ("buyer: {type: object, fields: {email: string}}", "Email", "wrenN@example.org"),
    (
        r"crates: {type: list, regex: '(?<kind>[a-z]+)=(?<count>\d)', fields: {kind: string, count: integer}}",
        "Load",
        "oak=N elm=2",
    ),
    ("channel: string", "Channel", "post"),
    (
        r"site: {type: string, regex: 'SITE-\d'}
  region: {type: string, lookup: {table: sites.csv, match: site, by: site, take: region}}",
        "At",
        "SITE-N",
    ),
    (
        r"net: {type: decimal, regex: 'net (\d+)'}
  gross: {type: decimal, derive: net * 1.2}",
        "Sum",
        "net N0",
    ),
    ("courier: string", "Remark", "ask Swiftfoot"),
    ("dock: {type: string, resolve: [remote_inference]}", "Hint", "try Bay Seven"),
];

const MODELS: &str = "
- {name: small, api: stub, where: local, answers: {courier: Swiftfoot, reference: invented}}
- {name: large, api: stub, where: remote, usd_per_million_in: 1, answers: {dock: Bay Seven}}";

/// A folder with `contract.yaml`, `models.yaml` and `docs/`, and the same settings in two forms.
pub struct Setup {
    pub folder: Folder,
    pub contract: Contract,
    pub policy: Policy,
    pub options: Options,
    pub arguments: Vec<String>,
    pub extractor: Extractor,
    /// Each with its path in the folder, and the artifact that it gave.
    pub documents: Vec<(String, Vec<u8>, Artifact)>,
}

impl Setup {
    pub fn options_for(&self, source: &str) -> Options {
        self.options.clone().with_source(source)
    }
}

pub fn config() -> Config {
    Config { cases: 256, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// 256 cases in all. Held in a static, their folders are removed only with the build's `tmp`.
pub fn setups() -> &'static [Setup] {
    static MADE: LazyLock<Vec<Setup>> = LazyLock::new(|| {
        let mut runner = TestRunner::new(config());
        (0..SETUPS).map(|_| setup(&mut runner)).collect()
    });
    &MADE
}

pub fn cases() -> impl Iterator<Item = (&'static Setup, &'static (String, Vec<u8>, Artifact))> {
    setups().iter().flat_map(|setup| setup.documents.iter().map(move |document| (setup, document)))
}

pub fn models() -> Vec<models::Model> {
    models::parse(MODELS).unwrap()
}

fn draw<S: Strategy>(runner: &mut TestRunner, strategy: S) -> S::Value {
    strategy.new_tree(runner).unwrap().current()
}

fn setup(runner: &mut TestRunner) -> Setup {
    let fields = draw(runner, prop::sample::subsequence(FIELDS.to_vec(), 6..=FIELDS.len()).prop_shuffle());
    let declarations: String = fields.iter().map(|(declaration, ..)| format!("  {declaration}\n")).collect();
    let folder = Folder::with(&[
        ("contract.yaml", &format!("fields:\n{declarations}")),
        ("sites.csv", "site,region\nSITE-1,north\nSITE-2,south\nSITE-3,east\n"),
        ("models.yaml", MODELS),
    ]);
    let mut arguments = "--contract contract.yaml --models models.yaml --timezone Asia/Kolkata".to_owned();
    arguments += r#" --now 2026-03-02T08:00:00 --known {"channel":"phone"}"#;
    let options =
        Options::default().with_timezone("Asia/Kolkata").and_then(|it| it.with_now("2026-03-02T08:00:00"));
    let (mut options, mut policy) =
        (options.unwrap().with_known(r#"{"channel":"phone"}"#).unwrap(), Policy::default());
    if let Some(tag) = draw(runner, prop::option::of(prop::sample::select(vec!["en-GB", "en-US"]))) {
        (options, arguments) = (options.with_locale(tag).unwrap(), format!("{arguments} --locale {tag}"));
    }
    if let Some(calls) = draw(runner, prop::option::weighted(0.2, 0..2u32)) {
        (options.budget.max_model_calls, arguments) =
            (Some(calls), format!("{arguments} --max-calls {calls}"));
    }
    if draw(runner, prop::bool::weighted(0.7)) {
        (policy.allow_remote_inference, arguments) = (true, arguments + " --allow-remote");
    }
    let contract = Contract::from_path(folder.path().join("contract.yaml")).unwrap();
    let extractor = Extractor::builder(contract.clone()).policy(policy).models(models()).build().unwrap();
    let document = |index| {
        let (name, bytes) = (format!("docs/{index:02}"), draw(runner, document()).into_bytes());
        folder.write(&name, &bytes);
        let artifact = extractor.extract_with(&bytes, &options.clone().with_source(&name));
        (name, bytes, artifact)
    };
    let documents = (0..DOCUMENTS_EACH).map(document).collect();
    let arguments = arguments.split(' ').map(str::to_owned).collect();
    Setup { folder, contract, policy, options, arguments, extractor, documents }
}

/// Labelled values, some of them twice, as text, a page or JSON.
pub fn document() -> impl Strategy<Value = String> {
    let entry = (prop::sample::select(FIELDS.to_vec()), 1..10u8);
    (prop::collection::vec(entry, 0..24), 0..4).prop_map(|(entries, form)| {
        let pairs =
            entries.iter().map(|((_, label, value), digit)| (label, value.replace('N', &digit.to_string())));
        let join = |write: fn(&str, &str) -> String, between| {
            pairs.clone().map(|(label, value)| write(label, &value)).collect::<Vec<_>>().join(between)
        };
        match form {
            0 => join(|label, value| format!("{label}: {value}"), "\n"),
            1 => "\u{feff}".to_owned() + &join(|label, value| format!("{label}:\t{value}"), "\r\n"),
            2 => {
                "<!doctype html>".to_owned()
                    + &join(|label, value| format!("<p><b>{label}:</b> {value}</p>"), "\n")
            }
            _ => format!("{{{}}}", join(|label, value| format!(r#""{label}": "{value}""#), ",\n")),
        }
    })
}
