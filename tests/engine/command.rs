//! Formats, exit codes and errors of the command.

use fieldwright::Json;

use crate::support::{Folder, command, finish};

pub const CONTRACT: &str = r"
fields:
  name: {type: string, regex: 'name=(.+)'}
  sum: {type: money, regex: 'sum=(.+)'}";

fn folder() -> Folder {
    Folder::with(&[
        ("c.yaml", CONTRACT),
        ("full.txt", "name=Wren\nsum=-3.50 EUR\n"),
        ("half.txt", "name=Wren\n"),
        ("junk.bin", "\0\u{1}\u{2}\0\u{3}\0\0\u{7}"),
        ("broken.yaml", "fields: {total: mony}"),
    ])
}

#[test]
fn exit_codes_tell_complete_incomplete_misused_and_failed_apart() {
    let folder = folder();
    for (arguments, code, lines, complaint) in [
        ("-c c.yaml full.txt", 0, 1, ""),
        ("-c c.yaml full.txt half.txt", 1, 2, ""),
        ("-c c.yaml junk.bin half.txt", 3, 2, "error: junk.bin: "),
        ("-c c.yaml gone.txt full.txt", 3, 2, "error: gone.txt: cannot read the file: it does not exist"),
        ("-c c.yaml full.txt --max-input-bytes 5", 3, 1, "limit"),
        (
            "-c broken.yaml full.txt",
            2,
            0,
            "broken.yaml:1: field `total`: unknown type `mony`; did you mean `money`?",
        ),
        ("-c gone.yaml full.txt", 2, 0, "gone.yaml"),
        ("-c no-such-builtin full.txt", 2, 0, "no-such-builtin"),
        ("-c c.yaml full.txt --locale 12", 2, 0, "--locale: `12` is not a locale"),
        ("-c c.yaml full.txt --timezone Mars/Olympus", 2, 0, "--timezone: `Mars/Olympus` is not a time zone"),
        ("-c c.yaml full.txt --now soon", 2, 0, "--now: `soon` is not a moment"),
        ("-c c.yaml full.txt --known [1]", 2, 0, "--known: known values must be a JSON object"),
        ("-c c.yaml full.txt --min-confidence 80", 2, 0, "write a number from 0 to 1"),
        ("-c c.yaml full.txt --models c.yaml", 2, 0, "c.yaml: write a list of models"),
        ("-c c.yaml full.txt --output full.txt", 2, 0, "full.txt is an input, and cannot be the output"),
    ] {
        let done = folder.run(&[&["extract"], &arguments.split(' ').collect::<Vec<_>>()[..]].concat());
        assert_eq!((done.code, done.stdout.lines().count()), (code, lines), "{arguments}: {done:?}");
        assert!(
            done.stderr.contains(complaint) && done.stderr.is_empty() == complaint.is_empty(),
            "{done:?}"
        );
    }
}

#[test]
fn each_format_prints_the_same_result() {
    let folder = folder();
    let print = |format, files: &[&str]| {
        folder.run(&[&["extract", "-c", "c.yaml", "-f", format], files].concat()).stdout
    };
    let both = ["full.txt", "half.txt"];
    let data =
        "{\"name\":\"Wren\",\"sum\":{\"amount\":\"-3.50\",\"currency\":\"EUR\"}}\n{\"name\":\"Wren\"}\n";
    assert_eq!(print("data", &both), data);
    let csv =
        "source,status,name,sum,sum.currency\nfull.txt,success,Wren,-3.50,EUR\nhalf.txt,partial,Wren,,\n";
    assert_eq!(print("csv", &both), csv);
    let lines: Vec<Json> = print("jsonl", &both).lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(print("json", &both).parse::<Json>().unwrap().items(), lines);
    assert_eq!(print("json", &["full.txt"]).parse::<Json>().unwrap(), lines[0]);
    let table = "\
half.txt: partial
  field  value        confidence  evidence
  name   Wren         0.99        line 1
  sum    (not_found)              the field's `regex` finds nothing
";
    assert_eq!(print("table", &["half.txt"]), table);
}

#[test]
fn csv_has_a_column_for_each_member_and_none_for_an_input() {
    let contract = "{inputs: {hint: string}, fields: {buyer: {type: object, fields: {name: string, city: string}}, tags: {type: list, items: string}}}";
    let folder =
        Folder::with(&[("c.yaml", contract), ("a.json", r#"{"buyer": {"city": "Oslo"}, "tags": ["a"]}"#)]);
    let want = "source,status,buyer.name,buyer.city,tags\na.json,partial,,Oslo,\"[\"\"a\"\"]\"\n";
    assert_eq!(folder.run(&["extract", "-c", "c.yaml", "a.json", "-f", "csv"]).stdout, want);
}

#[test]
fn csv_is_safe_to_open_in_a_spreadsheet() {
    let folder = folder();
    for (name, cell) in [
        ("=1+1", "'=1+1"),
        ("+44 20", "'+44 20"),
        ("-5", "'-5"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("a;=1+1", "\"a;=1+1\""),
        ("say \"hi\", then", "\"say \"\"hi\"\", then\""),
    ] {
        let input = format!("name={name}\nsum=-3.50 EUR\n");
        let done =
            finish(command(folder.path()).args(["extract", "-c", "c.yaml", "-f", "csv"]), input.as_bytes());
        assert_eq!(done.stdout.lines().nth(1).unwrap(), format!("'-,success,{cell},-3.50,EUR"));
    }
}

#[test]
fn the_clock_is_read_only_for_a_contract_that_needs_it() {
    let folder = folder();
    folder.write("schedule.yaml", "fields: {when: recurrence}");
    for (contract, is_recorded) in [("c.yaml", false), ("schedule.yaml", true)] {
        let artifact: Json = folder.run(&["extract", "-c", contract, "half.txt"]).stdout.parse().unwrap();
        assert_eq!(artifact.get("options").unwrap().get("now").is_some(), is_recorded);
    }
}

#[test]
fn explain_prints_the_weighing_and_leaves_the_artifact_alone() {
    let folder = folder();
    let explained = folder.run(&["extract", "-c", "c.yaml", "half.txt", "--explain"]);
    assert_eq!(explained.stdout, folder.run(&["extract", "-c", "c.yaml", "half.txt"]).stdout);
    assert!(
        explained.stderr.contains("200  \"Wren\" (line 1)  regex 200: own_rule +200"),
        "{}",
        explained.stderr
    );
}

#[test]
fn text_prints_what_the_engine_sees() {
    let folder = folder();
    let done =
        finish(command(folder.path()).arg("text"), b"<!doctype html><script>x</script><p>Fish &amp; chips");
    assert_eq!((done.code, done.stdout.as_str()), (0, "Fish & chips\n"));
    assert_eq!(folder.run(&["text", "junk.bin"]).code, 3);
}

#[test]
fn a_field_named_as_a_column_of_the_csv_gets_a_column_of_its_own() {
    let folder = Folder::with(&[("c.yaml", "fields: {status: string}"), ("a.txt", "Status: Shipped")]);
    let printed = folder.run(&["extract", "-c", "c.yaml", "a.txt", "-f", "csv"]).stdout;
    assert_eq!(printed, "source,status,data.status\na.txt,success,Shipped\n");
}

#[test]
fn an_output_named_for_a_format_that_is_not_written_is_refused() {
    let folder = Folder::with(&[("a.txt", "Total: 5.00"), ("out.xlsx", "kept")]);
    let done = folder.run(&["extract", "-c", "receipt", "a.txt", "-o", "out.xlsx"]);
    assert!(done.code == 2 && done.stderr.contains("writes no .xlsx file"), "{done:?}");
    assert_eq!(folder.read("out.xlsx"), "kept");
}
