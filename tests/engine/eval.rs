//! Scoring against labels. The figures are worked out by hand from the cases.

use std::io::Write;

use crate::support::Folder;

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
