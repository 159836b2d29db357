//! `learn`, through the library and the command. Every expected value is taken from its document.

mod bad_examples;
mod chance;
mod choices;
mod contracts;
mod layouts;
mod lists;
mod rows;
mod silence;
#[path = "../support/mod.rs"]
mod support;
mod teacher;
mod unlike;
mod unshown;
mod values;
mod wrapped;

use fieldwright::{Contract, Extractor, Json, Learning, Options, Truth};

/// A line of a `truth.jsonl` that holds its document.
fn example(text: &str, fields: &str) -> String {
    format!("{{\"text\": {}, \"fields\": {fields}}}\n", Json::String(text.into()))
}

#[track_caller]
fn learn(contract: &str, examples: &[String]) -> Learning {
    let truth = Truth::parse(&examples.concat()).unwrap();
    truth.learn(Contract::parse(contract).unwrap(), &Options::default()).unwrap()
}

/// The `data` that the learnt file gives for a document.
#[track_caller]
fn data(learning: &Learning, text: &str) -> String {
    let extractor = Extractor::new(Contract::parse(learning.yaml()).unwrap()).unwrap();
    let artifact = extractor.extract(text.as_bytes());
    assert_eq!(artifact.error, None);
    artifact.data_json()
}

#[track_caller]
fn check(learning: &Learning, text: &str, want: &str) {
    assert_eq!(data(learning, text), want, "from\n{text}\nby\n{}", learning.yaml());
}

/// A mill's ticket. No built-in finder knows its words, and its `Total` is not what is paid.
fn ticket(lot: &str, grower: &str, [gross, advance]: [u32; 2]) -> String {
    format!(
        "Harrowgate Mill\nIntake ticket\n\nHeap: {lot}\nBrought in by: {grower}\nMoisture: 14.2 %\n\n\
         Total: {gross}.00\nDrawn earlier: {advance}.00\nLeft to settle: {}.00\n\nWeighed on bridge 2\n",
        gross - advance
    )
}

const TICKET: &str = "contract: ticket\nfields: {lot: string, grower: string, total: decimal}";

fn ticket_example(lot: &str, grower: &str, amounts: [u32; 2]) -> String {
    let total = amounts[0] - amounts[1];
    example(
        &ticket(lot, grower, amounts),
        &format!(r#"{{"lot": "{lot}", "grower": "{grower}", "total": {total}}}"#),
    )
}

fn tickets() -> Vec<String> {
    vec![
        ticket_example("W-2041", "Odile Farrant", [900, 150]),
        ticket_example("B-77", "Quillon Acres Ltd", [1240, 200]),
        ticket_example("W-2102", "Tamsin Okoro", [310, 45]),
    ]
}
