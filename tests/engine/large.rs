//! Long tables and lists give what short ones do. `.ci/checks/limits.py` holds their time and memory.

use fieldwright::{Contract, Extractor, Limits, Options, ReadOptions, Status};

use crate::support::{Folder, evidence, extract, extractor, shown, value};

const ITEMS: &str = "fields: {items: {type: list, fields: {code: string, quantity: integer}}}";

/// Row 2,345 is the only one with its `ending`.
fn orders(ending: &str) -> String {
    let row = |row| format!("A{row},{},{}\n", row % 7 + 1, if row == 2345 { ending } else { "Leeds," });
    "code,quantity,depot,carrier\n".to_owned() + &(1..=3000).map(row).collect::<String>()
}

#[test]
fn one_late_row_counts_for_a_single_value() {
    let contract = "fields: {depot: string, carrier: string}";
    let alike = extract(contract, orders("Leeds,"));
    assert_eq!(value(&alike, "depot").as_deref(), Some("Leeds"));
    for ending in ["York,", "Leeds,West,Swift"] {
        let artifact = extract(contract, orders(ending));
        assert_eq!(value(&artifact, "depot"), None, "{ending}");
    }
    let plan = extractor(contract).plan(orders("Leeds,Swift").as_bytes(), &Options::default()).unwrap();
    assert_eq!(extract(contract, orders("Leeds,Swift")).origin.plan, Some(plan.hash));
}

#[test]
fn a_list_has_every_row_with_its_place() {
    let text = orders("York,");
    let artifact = extract(ITEMS, &text);
    assert_eq!(shown(&artifact, "items[2999].code"), "A3000");
    let place = evidence(&artifact, "items[2344].code");
    assert_eq!((place.line, place.key.as_deref()), (Some(2346), Some("[2344].code")));
    assert_eq!(&text[place.start.unwrap() as usize..place.end.unwrap() as usize], "A2345");
    // Its hash is taken in pieces, and that of a stored artifact at once.
    let folder = Folder::with(&[("artifact.json", &artifact.to_json())]);
    assert_eq!(folder.run(&["replay", "artifact.json"]).code, 0);
}

#[test]
fn a_table_past_the_row_limit_is_refused_and_the_batch_goes_on() {
    let long = orders("York,");
    let folder =
        Folder::with(&[("c.yaml", ITEMS), ("long.csv", &long), ("short.csv", "code,quantity\nA,1\nB,2\n")]);
    let run = folder.run(&["extract", "-c", "c.yaml", "--max-rows", "2999", "long.csv", "short.csv"]);
    assert_eq!(run.code, 3);
    assert!(run.stderr.contains("a table has 3000 rows, more than the row limit of 2999"), "{}", run.stderr);
    let (refused, next) = run.stdout.split_once('\n').unwrap();
    assert!(next.contains(r#"{"code":"B","quantity":2}"#), "{next}");
    folder.write("refused.json", refused);
    assert_eq!(folder.run(&["replay", "refused.json", "long.csv", "-c", "c.yaml"]).code, 0);

    let mut limits = Limits::default();
    limits.rows = 10;
    let single = Extractor::builder(Contract::parse("fields: {depot: string}").unwrap()).limits(limits);
    assert_eq!(single.build().unwrap().extract(orders("Leeds,").as_bytes()).status, Status::Success);
}

#[test]
fn a_draft_counts_every_row() {
    let draft =
        fieldwright::draft(orders("York,").as_bytes(), None, &ReadOptions::default()).unwrap().unwrap();
    assert!(draft.contains("# 3000 items") && draft.contains("quantity: integer"), "{draft}");
}

#[test]
fn a_list_is_looked_for_in_a_list_as_each_value_is() {
    for (kinds, lists, expected) in [
        (["string", "string"], r#"["a", "A", "c"], "b": ["c", "a"]"#, "[true,false,true]"),
        (["decimal", "money"], r#"[5, 6], "b": ["5.00 EUR"]"#, "[true,false]"),
        (["money", "money"], r#"["5 USD", "5 EUR"], "b": ["5.00 EUR"]"#, "[false,true]"),
        (["string", "date"], r#"["2026-03-04", "soon"], "b": ["2026-03-04"]"#, "[true,false]"),
        (["date", "datetime"], r#"["2026-03-04", "2026-03-05"], "b": ["2026-03-04T10:00"]"#, "[true,false]"),
        (["datetime", "datetime"], r#"["2026-03-04T10:00Z"], "b": ["2026-03-04T11:00+01:00"]"#, "[true]"),
    ] {
        let [a, b] = kinds;
        let contract = format!(
            "fields: {{a: {{items: {a}}}, b: {{items: {b}}}, c: {{items: boolean, derive: a in b}}}}"
        );
        let data = extract(&contract, format!(r#"{{"a": {lists}}}"#)).data_json();
        assert!(data.ends_with(&format!(r#""c":{expected}}}"#)), "{data}");
    }
}

#[test]
fn a_loose_label_finds_its_item_however_it_is_spelt() {
    let contract = "fields: {items: {type: list, fields: {name: string, description: string, price: money}}}";
    let document = r#"{"items": [
        {"name": "Quill Limited", "description": "Oak shelf, oiled", "price": "12.50 EUR"},
        {"name": "B-100", "description": "Brass hinge", "price": "1500 EUR"},
        {"name": "C", "description": "Slate", "price": "0.50 EUR"}]}"#;
    let truth = r#"{"doc": "d.json", "match": "loose", "fields": {"items": [{"price": 0.5, "name": {"any_of": ["x", "c"]}},
        {"name": "b 100", "price": 1.5e3}, {"name": "QUILL LTD.", "description": "oak shelf", "price": "12.50 EUR"}]}}"#;
    let folder =
        Folder::with(&[("c.yaml", contract), ("d.json", document), ("t.jsonl", &truth.replace('\n', ""))]);
    let run = folder.run(&["eval", "-c", "c.yaml", "t.jsonl", "--recall", "1"]);
    assert_eq!(run.code, 0, "{}{}", run.stdout, run.stderr);
}

#[test]
fn later_siblings_are_found_within_each_match() {
    let contract = "fields: {parts: {type: list, selector: section, fields: {notes: {items: string, selector: h2 ~ p}}}}";
    let page = "<!doctype html><section><p>a<h2>A</h2><p>b<div><p>c</div><p>d</section><section><h2>B</h2><p>e</section>";
    assert_eq!(extract(contract, page).data_json(), r#"{"parts":[{"notes":["b","d"]},{"notes":["e"]}]}"#);
}
