//! CSV with a row for each item, with confidences, and with repeats marked.

use fieldwright::Json;

use crate::support::{Folder, Run};

const CONTRACT: &str = "
fields:
  number: string
  lines: {type: list, required: false, fields: {what: string, price: {type: money, required: false}}}
  tags: {items: string, required: false}";

fn inbox() -> Folder {
    let first = r#"{"number": "A-1", "lines": [{"what": "=ink", "price": "1.50 EUR"}, {"what": "pen"}], "tags": ["x", "y"]}"#;
    let copy = r#"{"number": "a-1", "lines": [{"what": "nib", "price": "3.00 GBP"}]}"#;
    let files = [("in/a.json", first), ("in/b.json", r#"{"number": "A-2"}"#), ("in/c.json", copy)];
    Folder::with(&[&files[..], &[("in/d.txt", "none"), ("in/e.txt", "none"), ("c.yaml", CONTRACT)]].concat())
}

fn extract(folder: &Folder, arguments: &str) -> Run {
    folder.run(&format!("extract -c c.yaml {arguments}").split_whitespace().collect::<Vec<_>>())
}

#[test]
fn each_item_is_a_row_and_a_document_without_items_keeps_one() {
    let want = r#"source,status,number,lines.what,lines.price,tags,lines.price.currency
in/a.json,success,A-1,'=ink,1.50,"[""x"",""y""]",EUR
in/a.json,success,A-1,pen,,"[""x"",""y""]",
in/b.json,success,A-2,,,,
"#;
    assert_eq!(extract(&inbox(), "in/a.json in/b.json -f csv --rows lines").stdout, want);
    let plain = extract(&inbox(), "in/a.json -f csv --rows tags").stdout;
    assert_eq!(
        plain.lines().map(|row| row.rsplit(',').next().unwrap()).collect::<Vec<_>>(),
        ["tags", "x", "y"]
    );
}

#[test]
fn confidences_are_those_of_the_artifact() {
    let folder = inbox();
    let artifact: Json = extract(&folder, "in/a.json").stdout.parse().unwrap();
    let of = |path| artifact.get("fields").unwrap().get(path).unwrap().get("confidence").unwrap().to_string();
    let csv = extract(&folder, "in/a.json -f csv --rows lines --with-confidence").stdout;
    let lines: Vec<&str> = csv.lines().collect();
    let names = ",confidence,number.confidence,lines.what.confidence,lines.price.confidence,tags.confidence";
    let whole = artifact.get("confidence").unwrap();
    assert!(lines[0].ends_with(names), "{csv}");
    assert!(
        lines[2].ends_with(&format!(",{whole},{},{},,{}", of("number"), of("lines[1].what"), of("tags"))),
        "{csv}"
    );

    folder.write("c.yaml", "fields: {confidence: string}");
    let clash = extract(&folder, "in/a.json -f csv --with-confidence").stdout;
    assert!(clash.starts_with("source,status,data.confidence,confidence,confidence.confidence\n"), "{clash}");
}

#[test]
fn a_repeat_names_the_first_and_keeps_its_hash() {
    let folder = inbox();
    let done = extract(&folder, "in -f csv --mark-repeats number");
    let marks: Vec<_> = done.stdout.lines().map(|row| row.rsplit(',').next().unwrap()).collect();
    assert_eq!(
        (marks, &*done.stderr),
        (vec!["repeats", "", "", "in/a.json", "", ""], "warning: in/c.json repeats in/a.json\n")
    );

    extract(&folder, "in --mark-repeats number -o out.jsonl");
    assert_eq!(
        folder.read("out.jsonl").replace(r#""repeats":"in/a.json","#, ""),
        extract(&folder, "in").stdout
    );
    assert_eq!(folder.run(&["replay", "out.jsonl", "-c", "c.yaml"]).code, 0);
    assert!(folder.run(&["report", "--results", "out.jsonl"]).stdout.contains("<td>repeats in/a.json"));
}

#[test]
fn a_ledger_that_was_cut_off_anywhere_goes_on() {
    let folder = inbox();
    for options in ["-f csv --rows lines --with-confidence", "-f csv", "-f jsonl"] {
        let arguments = format!("in --mark-repeats number {options}");
        let whole = extract(&folder, &arguments).stdout;
        for cut in whole.match_indices('\n').flat_map(|(at, _)| [at, at + 1]) {
            folder.write("out", &whole[..cut]);
            let done = extract(&folder, &format!("{arguments} -o out --resume"));
            assert_eq!(folder.read("out"), whole, "{options}, cut at {cut}: {done:?}");
        }
    }
}

#[test]
fn an_option_that_cannot_apply_is_refused() {
    for (arguments, why) in [
        ("-f csv --rows number", "--rows: `number` is no list; the lists are: lines, tags"),
        ("--rows lines", "--rows needs the format csv"),
        ("--with-confidence", "--with-confidence needs the format csv"),
        ("--mark-repeats number,nmuber", "no contract has all the fields"),
    ] {
        let done = extract(&inbox(), &format!("in {arguments}"));
        assert!(done.code == 2 && done.stderr.contains(why), "{done:?}");
    }
}
