//! Formats that a user writes, starting with the guide's.

use fieldwright::{Contract, ErrorKind, Options};

use crate::Format;
use crate::support::{Folder, root};

/// Each fenced block of the guide, with its tag.
fn blocks(guide: &str) -> Vec<(&str, &str)> {
    guide.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')).collect()
}

#[test]
fn the_guide_runs_as_written() {
    let guide = std::fs::read_to_string(root().join("docs/new-format.md")).unwrap().replace("\r\n", "\n");
    let blocks = blocks(&guide);
    let [("yaml", contract), ("markdown", minutes), ..] = blocks[..] else {
        panic!("the guide opens with its two files")
    };
    assert!(contract.lines().count() < 40);
    let folder =
        Folder::with(&[("minutes.yaml", &format!("{contract}\n")), ("monday.md", &format!("{minutes}\n"))]);
    let sessions = Vec::from_iter(blocks.iter().filter(|(tag, _)| *tag == "console"));
    assert_eq!(sessions.len(), 4);
    for (_, session) in sessions {
        let (command, want) = session.split_once('\n').unwrap();
        let run = folder.run(&Vec::from_iter(command.strip_prefix("$ fieldwright ").unwrap().split(' ')));
        assert_eq!(run.stdout.trim_end(), want, "{command}");
    }
}

fn format(contract: &str) -> Format {
    Format::new(Contract::parse(contract).unwrap())
}

#[test]
fn a_line_that_fits_no_form_is_a_violation_with_its_number() {
    let stock = format(
        "fields: {rows: {type: list, fields: {count: integer, item: string}}}\nrecords: {row: {into: rows, line: '* {count} x {item}'}}",
    );
    let artifact = stock.extract("Stock:\n* 3 x bolt\n* nuts\n* few x pin\n");
    assert_eq!(artifact.data_json(), r#"{"rows":[{"count":3,"item":"bolt"},{"item":"pin"}]}"#);
    let found = Vec::from_iter(
        artifact.violations.iter().map(|it| (it.rule.as_str(), it.line, it.remedy.as_deref())),
    );
    let remedy = Some("write it as `* <count> x <item>`");
    assert_eq!(found, [("row", Some(3), remedy), ("row", Some(4), remedy)]);
}

#[test]
fn lines_that_could_pass_for_data_are_still_records() {
    let pairs = format("fields: {rows: {items: string}}\nrecords: {row: {into: rows, line: '- {value}'}}");
    for (text, want) in [
        ("- a | b | c\n- d | e | f\n- g | h | i\n", "[a | b | c, d | e | f, g | h | i]"),
        ("list:\n- a: 1\n- b: 2\n", "[a: 1, b: 2]"),
        ("[1]\n- a\n", "[a]"),
        ("<think>Hm.</think>\n- <b>a</b><br>\n- <p>b</p>\n", "[<b>a</b><br>, <p>b</p>]"),
        ("<!DOCTYPE html><p>- <b>a</b></p>", "[a]"),
    ] {
        assert_eq!(pairs.get(text, "rows"), want);
    }
}

#[test]
fn ranges_of_dates_and_cells_of_other_kinds() {
    let trip = format(
        "
fields:
  owner: {fields: {name: string, age: integer}}
  legs:
    type: list
    fields:
      from: date
      to: date
      stops: {type: list, fields: {from: date, to: {type: date, required: false}, tags: {items: string}}}
front_matter: [owner]
records:
  leg: {into: legs, line: '# {from} to {to}', range: [from, to]}
  stop: {into: legs.stops, under: leg, line: '> {cells}', cells: [from, tags], separator: ';', range: [from, to], outside: lost}
",
    );
    let text = "---\nowner:\n  name: Ira\n  age: 30\n---\n# 2026-05-01 to 2026-05-09\n> 2026-05-10;sea, rain\n# 2026-05-09 to 2026-05-20\n";
    assert_eq!(
        (trip.get(text, "owner.age"), trip.get(text, "legs[1].stops[0].tags")),
        ("30".into(), "[sea, rain]".into())
    );
    assert_eq!(trip.broken(&text.replace("05-10", "06-10")), "lost!");
}

#[test]
fn a_builtins_rules_can_be_switched_off() {
    let plain = format(
        "extends: cited-answer\nrules: [{id: bullet-style, severity: off}, {id: title, severity: off}]",
    );
    let text = crate::answer::report("- 5%").replace("## Harbour", "# Harbour");
    assert_eq!(
        (plain.broken(&text), plain.fix(&text)),
        ("bold-numbers".into(), text.replace("5%", "**5%**"))
    );
}

#[test]
fn repairs_that_undo_one_another_are_an_error() {
    let rules = "rules: [{id: a, find: x, fix: {replace: y}}, {id: b, find: y, fix: {replace: xx}}]";
    let error = format(rules).extractor.fix("x", &Options::default()).unwrap_err();
    assert!(error.kind() == ErrorKind::Contract && error.message().contains("do not settle"), "{error}");
}

#[test]
fn a_broken_format_names_its_fault() {
    for (keys, want) in [
        ("records: {r: {into: rows, line: '- {nam}'}}", "unknown cell `nam`; did you mean `name`?"),
        ("records: {r: {into: row, line: '- {name}'}}", "did you mean `rows`?"),
        ("records: {r: {into: day, line: '- {name}'}}", "must name a field of `type: list`"),
        ("records: {r: {into: rows}}", "needs a `line` or a `regex`"),
        ("records: {r: {into: rows, line: '- {name'}}", "a gap is written `{name}`"),
        ("records: {r: {into: rows, line: '- {name}', undr: r}}", "did you mean `under`?"),
        ("records: {r: {into: rows, line: '- {name}', under: r}}", "its parents go in a circle"),
        ("records: {r: {into: rows.parts, line: '- {value}'}}", "its list is inside another"),
        ("records: {r: {into: rows, line: '- {name}', cells: [name]}}", "needs `{cells}`"),
        ("records: {r: {into: rows, regex: '{{tim}}'}}\npatterns: {time: x}", "did you mean `time`?"),
        (
            "records: {r: {into: rows, regex: '{{a}}'}}\npatterns: {a: '{{a}}'}",
            "the patterns hold one another",
        ),
        ("rules: [{id: r, count: row, min: 1}]", "unknown record `row`"),
        ("rules: [{id: r, find: x, fix: delete}]", "`bold`, `remove` or `{replace: text}`"),
        ("rules: [{id: r, find: x, fix: remove, when: present(day)}]", "may read only `inputs`"),
        ("rules: [{id: r, message: Be good}]", "needs a `check`"),
    ] {
        let contract = format!(
            "fields: {{day: date, rows: {{type: list, fields: {{name: string, parts: {{items: string}}}}}}}}\n{keys}"
        );
        let error = Contract::parse(&contract).expect_err(keys);
        assert!(error.message().contains(want) && error.line() == Some(2), "{keys}: {error}");
    }
}
