//! Scoring against labels. The figures are worked out by hand from the cases.

use std::io::Write;

use fieldwright::{Contract, Json, Options, Truth};

use crate::support::{Folder, extract};

const CONTRACT: &str = r"
fields:
  name: {type: string, regex: 'name=(.+)'}
  sum: {type: decimal, regex: 'sum=(.+)'}
  tags: {type: list, items: string, regex: '#(\w+)'}";

const TRUTH: &str = r##"
{"doc": "a.txt.gz", "fields": {"name": "Wren & Co Limited", "sum": "12.5", "tags": ["b", "a"]}}
{"id": "mixed", "text": "name=Ash\nsum=1\n#a #x", "fields": {"name": {"any_of": ["Elm", "ash"]}, "sum": null, "tags": ["a"]}}
{"id": "strict", "match": "exact", "text": "name=ASH", "status": "success", "fields": {"name": "Ash", "sum": 2}}
{"text": "On: 03/04/2026", "locale": "en-US", "schema": {"type": "object", "properties": {"on": {"type": "string", "format": "date", "x-fieldwright": {"regex": "On: (.+)"}}}}, "fields": {"on": "2026-03-04"}}
"##;

fn suite() -> Folder {
    let defaults = r#"{"match": "loose", "contract": "c.yaml"}"#;
    let folder =
        Folder::with(&[("s/c.yaml", CONTRACT), ("s/truth.jsonl", TRUTH), ("s/suite.json", defaults)]);
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(b"name=WREN and Co. Ltd\nsum=12.50\n#a #b").unwrap();
    folder.write("s/a.txt.gz", packer.finish().unwrap());
    folder
}

#[test]
fn it_prints_failures_precision_recall_and_calibration() {
    let want = r#"FAIL mixed
  sum: want null, got 1 (0.99, line 2)
  tags: want ["a"], got ["a","x"] (0.99, line 3)
FAIL strict
  status: want success, got partial
  name: want "Ash", got "ASH" (0.99, line 1)
  sum: want 2, got nothing (not_found: the field's `regex` finds nothing)
s: 2 of 4 cases wholly right
  field  precision  recall  answered  labelled
  name   0.667      0.667   3         3
  on     1.000      1.000   1         1
  sum    0.500      0.500   2         2
  tags   0.750      1.000   2         2
  (all)  0.688      0.750   8         8

calibration
  confidence  answers  claimed  right
  0.98-1.00   8        0.990    0.688

successes that would pass unseen
  threshold  documents  share  wrong
  0.00       3          0.750  0.333
  0.50       3          0.750  0.333
  0.70       3          0.750  0.333
  0.80       3          0.750  0.333
  0.90       3          0.750  0.333
  0.95       3          0.750  0.333
  0.98       3          0.750  0.333
"#;
    let done = suite().run(&["eval", "s"]);
    assert_eq!((done.stdout.as_str(), done.code), (want, 0), "{}", done.stderr);
}

#[test]
fn floors_set_the_exit_code_and_a_broken_line_is_named() {
    let folder = suite();
    assert_eq!(folder.run(&["eval", "s/truth.jsonl", "--precision", "0.7"]).code, 1);
    assert_eq!(folder.run(&["eval", "s/truth.jsonl", "--precision", "0.7", "--fields", "tags,on"]).code, 0);
    folder.write("s/truth.jsonl", "\n{\"fields\": {}}\n");
    let done = folder.run(&["eval", "s"]);
    assert_eq!(
        (done.code, done.stderr.as_str()),
        (2, "error: s/truth.jsonl:2: a case needs `doc` or `text`\n")
    );
}

#[test]
fn a_misspelt_name_does_not_pass_for_a_perfect_score() {
    let folder = suite();
    let unknown = folder.run(&["eval", "s", "--fields", "tgas"]);
    assert!(unknown.code == 2 && unknown.stderr.contains("labels `tgas`"), "{unknown:?}");
    assert_eq!(folder.run(&["eval", "s", "--precision", "NaN"]).code, 2);
    folder.write("s/truth.jsonl", r#"{"text": "x", "feilds": {}}"#);
    let unlabelled = folder.run(&["eval", "s"]);
    assert!(unlabelled.code == 2 && unlabelled.stderr.contains("a case needs `fields`"), "{unlabelled:?}");
}

#[test]
fn the_command_and_the_library_give_the_same_json() {
    let folder = suite();
    let printed: Json = folder.run(&["eval", "s", "--format", "json"]).stdout.parse().unwrap();
    let figures =
        ["cases", "wholly_right", "precision", "recall"].map(|key| printed.get(key).unwrap().to_string());
    assert_eq!(figures, ["4", "2", "0.6875", "0.7500"]);
    let fault = &printed.get("failures").unwrap().items()[0].get("faults").unwrap().items()[1];
    let values = ["field", "want", "got"].map(|key| fault.get(key).unwrap().to_string());
    assert_eq!(values, [r#""tags""#, r#"["a"]"#, r#"["a","x"]"#]);

    let truth = Truth::from_path(folder.path().join("s")).unwrap();
    let evaluation = truth.evaluate(Contract::parse(CONTRACT).unwrap(), &Options::default()).unwrap();
    let own: Json = evaluation.to_json().parse().unwrap();
    assert!(own.members().iter().all(|(key, value)| printed.get(key) == Some(value)), "{own}");
    assert_eq!(evaluation.fields().map(|(path, _)| path).collect::<Vec<_>>(), ["name", "on", "sum", "tags"]);
}

#[test]
fn a_failing_field_is_explained_by_its_own_candidates() {
    // The first value's second line reads like the heading of the second field's weighing.
    let contract = r"fields: {note: {regex: '(?s)<(.+)>'}, sum: {type: decimal, regex: 'sum=(\d+)'}}";
    let truth = r#"{"text": "<a\nsum: b> sum=7", "fields": {"sum": 8}}"#;
    let folder = Folder::with(&[("c.yaml", contract), ("truth.jsonl", &format!("\u{feff}{truth}\r\n"))]);
    let done = folder.run(&["eval", "-c", "c.yaml", ".", "--explain"]);
    let weighed = done.stdout.lines().nth(2).unwrap();
    assert!(weighed.contains("7 (line 2)  regex"), "{done:?}");
}

#[test]
fn an_artifact_is_as_sure_as_all_its_values_together() {
    let contract =
        "fields: {invoice_number: string, total: decimal, twice: {type: decimal, derive: total * 2}}";
    let artifact = extract(contract, "Invoice number: A-17\nTotal: 12.50");
    let of = |path| f64::from(artifact.field(path).unwrap().resolved().unwrap().confidence);
    assert!(of("invoice_number") < 99.0 && of("total") < 99.0);
    assert_eq!(f64::from(artifact.confidence), (of("invoice_number") * of("total") / 100.0).round());
    let written = artifact.to_json().parse::<Json>().unwrap().get("confidence").unwrap().as_decimal();
    assert_eq!(written, Some(fieldwright::Decimal::new(artifact.confidence.into(), 2)));

    assert_eq!(extract(CONTRACT, "name=Ash\nsum=1\n#a #b #c").confidence, 99);
    assert_eq!(extract(CONTRACT, "nothing").confidence, 0);
}
