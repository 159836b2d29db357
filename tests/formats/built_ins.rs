//! Every built-in contract over generated documents of every format: none may panic.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use fieldwright::{Contract, Extractor, Options};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::files::{archive, at, data, docx, gzipped, pdf, xlsx};
use crate::support;

const LABELS: &str = "currency|total|Total|Invoice number|Subtotal|VAT 20%|Amount due|Date|Due date|Seller|Bill to|IBAN|\
    description|quantity|amount|price|title|author|Balance|Credit note|schedule|subject|Paid|name|Größe";
const VALUES: &str = "EUR|250.00 EUR|€1.204,50|$5|(12.00)|-3|0|19%|QW-3318|2026-03-14|03/04/26|14 March 2026|10:30|\
    Hollin Ltd|DE89370400440532013000|every Monday at 9|within 30 days|yes|☒ No|a@example.org|5 kg|1-2|é|-|Total|";

type Pairs<'a> = &'a [(&'a str, &'a str)];

fn each(pairs: Pairs, between: &str, write: impl Fn(&str, &str) -> String) -> String {
    pairs.iter().map(|(label, value)| write(label, value)).collect::<Vec<_>>().join(between)
}

fn lines(pairs: Pairs) -> String {
    each(pairs, "\n", |label, value| format!("{label}: {value}"))
}

fn json(pairs: Pairs) -> String {
    format!("{{{}}}", each(pairs, ",", |label, value| format!("{label:?}:{value:?}")))
}

fn elements(pairs: Pairs) -> String {
    each(pairs, "", |label, value| format!("<{0}>{value}</{0}>", label.replace([' ', '%'], "_")))
}

fn table(pairs: Pairs, delimiter: &str) -> String {
    let row = each(pairs, delimiter, |_, value| format!("\"{value}\""));
    format!("{}\n{row}\n{row}\n", each(pairs, delimiter, |label, _| label.into()))
}

const FORMATS: [fn(Pairs) -> Vec<u8>; 19] = [
    |pairs| lines(pairs).into(),
    |pairs| each(pairs, " and ", |label, value| format!("the {label} is {value}.")).into(),
    |pairs| {
        format!("# Notes\n\n| a | b |\n|---|---|\n{}", each(pairs, "\n", |a, b| format!("| {a} | {b} |")))
            .into()
    },
    |pairs| {
        format!(
            "<html><h1>Shop</h1><table>{}</table></html>",
            each(pairs, "", |a, b| format!("<tr><th>{a}<td>{b}"))
        )
        .into()
    },
    |pairs| format!("<html><script type='application/ld+json'>{}</script></html>", json(pairs)).into(),
    |pairs| json(pairs).into(),
    |pairs| format!("Here it is:\n```json\n{{\"items\": [{}]}}\n```", json(pairs)).into(),
    |pairs| {
        format!("---\nrecord:\n{}", each(pairs, "\n", |label, value| format!("  {label}: {value:?}"))).into()
    },
    |pairs| format!("<?xml version='1.0'?><record><part>{}</part></record>", elements(pairs)).into(),
    |pairs| {
        let total = format!("<PayableAmount currencyID='EUR'>{}</PayableAmount>", pairs[0].1);
        format!(
            "<Invoice><Note>{}</Note><LegalMonetaryTotal>{total}</LegalMonetaryTotal></Invoice>",
            lines(pairs)
        )
        .into()
    },
    |pairs| table(pairs, ",").into(),
    |pairs| table(pairs, "\t").into(),
    |pairs| {
        xlsx(
            each(pairs, "", |a, b| format!("<row><c t='str'><v>{a}</v></c><c s='0'><v>{b}</v></c></row>")),
            &["0.00 [$€]"],
        )
    },
    |pairs| {
        docx(each(pairs, "", |a, b| format!("<w:p><w:r><w:t>{a}</w:t><w:tab/><w:t>{b}</w:t></w:r></w:p>")))
    },
    |pairs| {
        let row = |(row, (label, value)): (u8, &(&str, &str))| {
            let height = 380.0 - 14.0 * f32::from(row);
            at(50.0, height, label) + &at(300.0, height, value)
        };
        pdf((0..).zip(pairs).map(row).collect::<String>())
    },
    |pairs| {
        format!("From: a@example.org\nMIME-Version: 1.0\nSubject: {}\n\n{}", pairs[0].1, json(&pairs[1..]))
            .into()
    },
    |pairs| STANDARD.encode(lines(pairs)).into(),
    |pairs| gzipped(json(pairs).as_bytes()),
    |pairs| archive(&[("a.csv", table(pairs, ";").as_bytes())]),
];

#[test]
fn no_built_in_panics_on_any_format() {
    let extractors: Vec<Extractor> = Contract::builtin_names()
        .map(|name| Extractor::new(Contract::builtin(name).unwrap()).unwrap())
        .collect();
    let options = Options::default().with_now("2026-03-02T08:00:00Z").unwrap();
    let one_of = |words: &'static str| prop::sample::select(words.split('|').collect::<Vec<_>>());
    let pairs = prop::collection::vec((one_of(LABELS), one_of(VALUES)), 1..10);
    let setting = |name, usual| std::env::var(name).map_or(usual, |number| number.parse().unwrap());
    let (cases, seed) = (setting("FUZZ_CASES", 1000) / 40, setting("FUZZ_SEED", 1));
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(seed.into()),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&pairs, |pairs| {
        for file in FORMATS.map(|write| write(&pairs)) {
            for extractor in &extractors {
                let panicked = support::panicked(&extractor.extract_with(&file, &options));
                prop_assert!(!panicked, "`{}` on {}", extractor.contract().name(), file.escape_ascii());
            }
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_currency_beside_an_amount_in_nested_data() {
    let found = data("currency: string, total: decimal", r#"{"currency":"EUR","total":"250.00 EUR"}"#);
    assert_eq!(found, serde_json::json!({"currency": "EUR", "total": 250.0}));
}
