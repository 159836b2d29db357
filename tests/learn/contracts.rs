//! The learnt file: it stands alone, every command takes it, and it may be edited.

use fieldwright::{Contract, Extractor};

use crate::support::Folder;
use crate::{TICKET, check, example, learn, ticket, tickets};

/// Learns from `contract` among `files`, and runs `extract` where only the learnt file is.
#[track_caller]
fn alone(files: &[(&str, &str)], contract: &str) -> String {
    let truth = example(&ticket("W-1", "Per Lund", [900, 150]), r#"{"total": 750}"#);
    let folder = Folder::with(&[files, &[("truth.jsonl", truth.as_str())]].concat());
    let done = folder.run(&["learn", "-c", contract, "truth.jsonl", "-o", "out.yaml"]);
    assert_eq!(done.code, 0, "{done:?}");
    let artifact = Extractor::new(Contract::parse(&folder.read("out.yaml")).unwrap()).unwrap();
    let name = artifact.contract().name().to_owned();
    format!("{name} {}", artifact.extract(ticket("R-9", "Ines Meulen", [500, 70]).as_bytes()).data_json())
}

#[test]
fn it_needs_no_file_that_the_contract_read() {
    let schema = r#"{"title": "Ticket: \"mill\"", "type": "object", "properties": {"total": {"type": "number", "minimum": 0.10}}}"#;
    assert_eq!(alone(&[("s.json", schema)], "s.json"), r#"Ticket: "mill" {"total":430.00}"#);
    let api = "openapi: 3.1.0\ncomponents: {schemas: {A: {type: object}, B: {properties: {total: {type: number}}}}}";
    assert_eq!(alone(&[("api.yaml", api)], "api.yaml#B"), r#"B {"total":430.00}"#);
    let files = [
        ("mill.yaml", "extends: parts/base.yaml\nfields: {total: decimal}"),
        (
            "parts/base.yaml",
            "fields:\n  lot: {regex: 'Heap: (\\S+)'}\n  crop: {lookup: {table: crops.csv, match: lot, by: lot, take: crop}}",
        ),
        ("parts/crops.csv", "lot,crop\nR-9,rye\n"),
    ];
    assert_eq!(alone(&files, "mill.yaml"), r#"mill {"lot":"R-9","crop":"rye","total":430.00}"#);
    let of_builtin = alone(&[], "receipt");
    assert!(of_builtin.starts_with("receipt {") && of_builtin.contains("430.00"), "{of_builtin}");
}

#[test]
fn plan_shows_the_lessons_and_replay_repeats_them() {
    let next = ticket("R-9", "Ines Meulen", [500, 70]);
    let folder = Folder::with(&[("c.yaml", learn(TICKET, &tickets()).yaml()), ("next.txt", &next)]);
    let plan = folder.run(&["plan", "-c", "c.yaml", "next.txt"]).stdout;
    assert!(
        plan.contains("fieldwright.learnt") && plan.contains("what examples taught about 1 layout"),
        "{plan}"
    );
    folder.write("a.json", folder.run(&["extract", "-c", "c.yaml", "next.txt"]).stdout);
    assert_eq!(folder.run(&["replay", "a.json", "-c", "c.yaml", "next.txt"]).code, 0);
}

#[test]
fn learning_again_adds_to_what_the_contract_knows() {
    let first = learn(TICKET, &tickets());
    assert_eq!(learn(first.yaml(), &tickets()).yaml(), first.yaml());
    let cafe = |total, tab| {
        format!("Corner Cafe\nTable: 4\nServer: 2\nTotal: {total}\nWith tip: {tab}\nThank you\n")
    };
    let second = learn(first.yaml(), &[example(&cafe("6.00", "7.00"), r#"{"total": 7}"#)]);
    check(&second, &cafe("11.00", "12.50"), r#"{"total":12.50}"#);
    check(
        &second,
        &ticket("R-9", "Ines Meulen", [500, 70]),
        r#"{"lot":"R-9","grower":"Ines Meulen","total":430.00}"#,
    );
}

const BY_HAND: &str = "
fields: {total: decimal}
learnt:
  layouts:
    - marks: [heap, moisture]
      fields:
        total: {after: {drawn earlier: 90}, needs: 40}
";

#[test]
fn a_lesson_can_be_written_by_hand() {
    let artifact = crate::support::extract(BY_HAND, ticket("R-9", "Ines Meulen", [500, 70]));
    assert_eq!(artifact.data_json(), r#"{"total":70.00}"#);
}

#[test]
fn words_may_be_written_as_the_document_has_them() {
    let edited =
        BY_HAND.replace("drawn earlier", "'Drawn earlier:'").replace("heap, moisture", "Heap, Moisture");
    let artifact = crate::support::extract(&edited, ticket("R-9", "Ines Meulen", [500, 70]));
    assert_eq!(artifact.data_json(), r#"{"total":70.00}"#);
}

#[test]
fn a_lesson_that_names_no_member_or_value_is_an_error() {
    for (field, lesson, want) in [
        (
            "{type: list, fields: {n: integer}}",
            "{row_at: zz, members: {n: {needs: 1}}}",
            "`row_at` must name one of `n`",
        ),
        (
            "{values: [dry, cold]}",
            "{signals: {clod: {ice: 9}}}",
            "`clod` in a lesson is no value of the field",
        ),
        (
            "boolean",
            "{signals: {'true': {ice: 9}}, otherwise: flase}",
            "`flase` in a lesson is no value of the field",
        ),
    ] {
        let contract = format!(
            "fields: {{x: {field}}}\nlearnt: {{layouts: [{{marks: [heap], fields: {{x: {lesson}}}}}]}}"
        );
        let error = Contract::parse(&contract).and_then(Extractor::new).unwrap_err().to_string();
        assert!(error.contains(want), "{error}");
    }
}

#[test]
fn a_slip_in_a_lesson_is_named() {
    for (right, wrong, want) in [
        ("after", "aftre", "unknown key `aftre` in a lesson; did you mean `after`?"),
        (
            "drawn earlier",
            "was drawn earlier",
            "`was drawn earlier` has too many words; a cue under `after` has at most 2",
        ),
        ("90", "lots", "`drawn earlier` must be a whole number of points"),
        ("marks", "marsk", "unknown key `marsk`; did you mean `marks`?"),
        (
            "  layouts:",
            "  version: 2\n  layouts:",
            "the lessons have version 2; this release reads version 1",
        ),
    ] {
        let error =
            Contract::parse(&BY_HAND.replace(right, wrong)).and_then(Extractor::new).unwrap_err().to_string();
        assert!(error.contains(want), "{error}");
    }
    let pruned = Contract::parse(&BY_HAND.replace("{total: decimal}", "{sum: decimal}")).unwrap();
    assert!(pruned.warnings().any(|warning| warning.contains("the lessons about `total` are not used")));
}
