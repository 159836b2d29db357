//! Any arrangement of labels, values and marks gives an artifact whose evidence stands in the input.

use fieldwright::{Contract, Extractor, Outcome};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::panicked;

const PIECES: &[&str] = &[
    "Total",
    "Subtotal",
    "VAT",
    "incl.",
    "Cash",
    "Change",
    "Rounding",
    "Invoice",
    "No.",
    "#",
    "Date",
    "vom",
    "Bill to",
    "Seller",
    "Name",
    "Address",
    "Tel",
    "IBAN",
    "Description",
    "Qty",
    "Price",
    "Amount",
    "GmbH & Co. KG",
    "Ltd.",
    "Ferrow",
    "Straße",
    "é",
    "ß",
    "№",
    "日本",
    "12",
    "0",
    "4.20",
    "-0,02",
    "79228162514264337593543950335",
    "19%",
    "€",
    "2026-03-04",
    "04109",
    "A-204",
    "a@b.example",
    "(",
    ")",
    ":",
    "：",
    ",",
    ".",
    "/",
    "-",
    "•",
    "*",
    "|",
    " ",
    " ",
    " ",
    "   ",
    "   ",
    "\t",
    "\n",
    "\n",
    "\n",
    "\u{c}",
];

proptest! {
    #![proptest_config(Config { cases: 512, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_arrangement_panics(pieces in prop::collection::vec((prop::sample::select(PIECES), prop::sample::select(&["", " ", " ", "   ", "\n"][..])), 0..70)) {
        static EXTRACTORS: std::sync::LazyLock<[Extractor; 2]> =
            std::sync::LazyLock::new(|| ["invoice", "receipt"].map(|name| Extractor::new(Contract::builtin(name).unwrap()).unwrap()));
        let text: String = pieces.iter().flat_map(|(piece, gap)| [*piece, *gap]).collect();
        for extractor in &*EXTRACTORS {
            let artifact = extractor.extract(text.as_bytes());
            prop_assert!(!panicked(&artifact), "{text:?}");
            for path in ["total", "seller_name", "address", "invoice_number"] {
                for evidence in artifact.field(path).and_then(Outcome::resolved).iter().flat_map(|field| &field.evidence) {
                    let place = evidence.start.zip(evidence.end).and_then(|(start, end)| text.get(start as usize..end as usize));
                    prop_assert_eq!(place, evidence.text.as_deref());
                }
            }
        }
    }
}

#[test]
fn no_near_miss_is_taken() {
    let done = crate::support::run(&["eval", "fixtures/near-misses", "--precision", "1", "--recall", "1"]);
    assert_eq!(done.code, 0, "{}{}", done.stdout, done.stderr);
}
