//! Typed values, from a document's text to the artifact.
//!
//! The tables beside this file have a case on each line: what is written, `=>`, and the value or,
//! in brackets, the reason why there is none. A line `[field: type]` declares the field for the
//! cases below it. After `@` may stand a locale, and after `|` the rest of the document.

#[path = "../support/mod.rs"]
mod support;

mod doubts;

use fieldwright::{Options, Outcome};

fn check(table: &str) {
    let (mut field, mut extractor, mut failures) = ("", None, Vec::new());
    for line in table.lines().filter(|line| !line.is_empty() && !line.starts_with("# ")) {
        let Some((case, want)) = line.split_once(" => ") else {
            let (name, rest) = line[1..line.len() - 1].split_once(": ").expect("a field");
            let contract = format!("fields: {{{name}: {{type: {rest}, regex: '«(.+)»'}}}}");
            (field, extractor) = (name, Some(support::extractor(&contract)));
            continue;
        };
        let (case, rest) = case.split_once(" | ").unwrap_or((case, ""));
        let (written, options) = case
            .split_once(" @ ")
            .map_or((case, Options::default()), |(written, tag)| (written, support::locale(tag)));
        let document = format!("«{written}»\n{}\n", rest.replace("\\n", "\n"));
        let artifact = extractor.as_ref().expect("a field").extract_with(document.as_bytes(), &options);
        let got = support::shown(&artifact, field);
        if got != want {
            failures.push(format!("{field}: {line}, but got {got}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn numbers_and_money() {
    check(include_str!("numbers.txt"));
}

#[test]
fn dates_and_times() {
    check(include_str!("dates.txt"));
}

#[test]
fn durations_and_units() {
    check(include_str!("durations.txt"));
}

#[test]
fn choices_and_identifiers() {
    check(include_str!("words.txt"));
}

#[test]
fn an_ambiguous_date_names_both_days_and_the_way_out() {
    let artifact = support::extract("fields: {sent: {type: date, regex: 'Sent (.+)'}}", "Sent 03/04/2025");
    let Some(Outcome::Unresolved(open)) = artifact.field("sent") else { panic!("{}", artifact.to_json()) };
    assert_eq!(open.message, "03/04/2025 is 3 April or 4 March; set `Options::locale`");
}

#[test]
fn data_is_read_as_machines_write_it() {
    let contract = "locale: de-DE\nfields: {price: decimal, sent: date, count: integer}";
    let artifact = support::extract(contract, r#"{"price": "1.299", "sent": "2025-02-09", "count": 1e3}"#);
    assert_eq!(artifact.data_json(), r#"{"price":1.299,"sent":"2025-02-09","count":1000}"#);
}

#[test]
fn a_currency_field_gives_the_code() {
    for (written, want) in [
        ("eur", "EUR"),
        ("€", "EUR"),
        ("zł", "PLN"),
        ("US dollars", "USD"),
        ("BTC", "BTC"),
        ("$", "(ambiguous)"),
    ] {
        let artifact =
            support::extract("fields: {currency: string}", format!(r#"{{"currency": "{written}"}}"#));
        assert_eq!(support::shown(&artifact, "currency"), want, "{written}");
    }
}
