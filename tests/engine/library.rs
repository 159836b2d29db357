//! The library's own types: typed results, contracts from types, and tracing.

use std::sync::{Arc, Mutex};

use fieldwright::{Decimal, Extractor, Options, Status};
use serde::Deserialize;
use tracing::span;

use crate::support::{extract, extract_with, extractor};

#[test]
fn parse_keeps_every_digit_of_a_decimal() {
    #[derive(Deserialize)]
    struct Price {
        amount: Decimal,
        currency: Option<String>,
    }
    #[derive(Deserialize)]
    struct Order {
        exact: Decimal,
        rough: f64,
        price: Price,
        count: u8,
        note: Option<String>,
    }
    let contract = "fields: {exact: decimal, rough: decimal, price: money, count: integer, note: string}";
    let input = r#"{"exact": 12345678901234567.890, "rough": 0.1, "price": "EUR 0.10", "count": 3}"#;
    let order: Order = extract(contract, input).parse().unwrap();
    assert_eq!(order.exact.to_string(), "12345678901234567.890");
    assert_eq!((order.price.amount.to_string(), order.price.currency), ("0.10".into(), Some("EUR".into())));
    assert_eq!((order.rough, order.count, order.note), (0.1, 3, None));
}

#[derive(Debug, PartialEq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Speed {
    Standard,
    Express,
}

#[derive(Debug, PartialEq, Deserialize, schemars::JsonSchema)]
struct Parcel {
    tracking_number: String,
    quantity: u32,
    weight: Decimal,
    speed: Speed,
    insured: Option<bool>,
}

#[test]
fn a_type_is_a_contract() {
    let extractor = Extractor::for_type::<Parcel>().unwrap();
    let artifact =
        extractor.extract(b"Tracking number: ZX-9041\nQuantity: 3\nWeight: 1,204.50\nSpeed: Express\n");
    let (tracking_number, weight) = ("ZX-9041".into(), Decimal::new(120_450, 2));
    let want = Parcel { tracking_number, quantity: 3, weight, speed: Speed::Express, insured: None };
    assert_eq!((artifact.status, artifact.parse::<Parcel>().unwrap()), (Status::Success, want));

    let error = extractor.extract(b"Quantity: 3").parse::<Parcel>().unwrap_err();
    let want = "the data does not fit the type: missing field `tracking_number` (not found in the document)";
    assert_eq!(error.to_string(), want);
}

#[test]
fn the_name_of_a_document_is_outside_its_hash() {
    let [a, b] = ["a.txt", "b.txt"].map(|name| {
        extract_with("fields: {total: decimal}", "Total: 5", &Options::default().with_source(name))
    });
    assert_eq!(a.hash(), b.hash());
    assert_ne!(a.to_json(), b.to_json());
}

/// Writes down each span with its values.
struct Spans(Arc<Mutex<Vec<String>>>);

impl tracing::Subscriber for Spans {
    fn new_span(&self, span: &span::Attributes) -> span::Id {
        self.0.lock().unwrap().push(format!("{} {}", span.metadata().name(), span.values()));
        span::Id::from_u64(1)
    }

    fn enabled(&self, _: &tracing::Metadata) -> bool {
        true
    }

    fn event(&self, event: &tracing::Event) {
        self.0.lock().unwrap().push(format!("{event:?}"));
    }

    fn record(&self, _: &span::Id, _: &span::Record) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}

#[test]
fn spans_cover_each_stage_and_hold_no_text() {
    let spans = Arc::default();
    // With only one subscriber, `tracing` lets whichever thread comes first switch a span off for all.
    let _second = tracing::Dispatch::new(Spans(Arc::default()));
    tracing::subscriber::with_default(Spans(Arc::clone(&spans)), || {
        extractor("fields: {x: {type: string, regex: 'hush.*'}}").extract(b"hush-hush")
    });
    let spans = spans.lock().unwrap();
    let names: Vec<_> = spans.iter().filter_map(|span| span.split(' ').next()).collect();
    assert_eq!(names, ["prepare", "extract", "read", "plan", "capability", "reconcile", "report"]);
    assert!(!spans.concat().contains("hush"));
}
