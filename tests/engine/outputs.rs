//! No output destroys a user's file.

use crate::support::{Folder, Run, command};

const CONTRACT: &str = "fields: {total: decimal}";

fn run(folder: &Folder, arguments: &str) -> Run {
    folder.run(&arguments.split_whitespace().collect::<Vec<_>>())
}

#[track_caller]
fn assert_kept(folder: &Folder, arguments: &str, file: &str, why: &str) {
    let before = folder.read(file);
    let done = run(folder, &format!("{arguments} -o {file}"));
    assert!(done.code >= 2 && done.stderr.contains(why), "{arguments}: {done:?}");
    assert_eq!(folder.read(file), before, "{arguments}");
}

#[test]
fn resuming_leaves_a_file_of_one_line_that_is_no_result() {
    let folder = Folder::with(&[("c.yaml", CONTRACT), ("in/a.txt", "Total: 1.00")]);
    for content in
        [r#"{"total": 5}"#, r#"{"format":1,"source":"mine"}"#, "{\"total\": 5}\n", "\0mine", "{broken"]
    {
        for format in ["jsonl", "data", "csv"] {
            let arguments = format!("extract -c c.yaml in --resume -f {format}");
            folder.write("mine.json", content);
            assert_kept(&folder, &arguments, "mine.json", "not in this format");
        }
    }
    folder.write("in/b.json", r#"{"total":5}"#);
    for format in ["jsonl", "data"] {
        assert_kept(
            &folder,
            &format!("extract -c c.yaml in --resume -f {format}"),
            "in/b.json",
            "may be a document",
        );
    }
}

#[test]
fn the_files_of_a_contract_are_no_output() {
    let folder = Folder::with(&[
        ("k/base.yaml", "fields: {name: string}"),
        (
            "k/c.yaml",
            "{extends: base.yaml, fields: {id: {lookup: {table: t.csv, match: name, by: name, take: id}}}}",
        ),
        ("k/t.csv", "name,id\nAsh,7\n"),
        (
            "api.yaml",
            "{openapi: 3.1.0, components: {schemas: {A: {type: object, properties: {name: {type: string}}}}}}",
        ),
        ("a.txt", "Name: Ash"),
    ]);
    for command in ["extract -f csv", "report"] {
        for (contract, file) in
            [("k/c.yaml", "k/t.csv"), ("k/c.yaml", "k/base.yaml"), ("api.yaml#A", "api.yaml")]
        {
            assert_kept(&folder, &format!("{command} -c {contract} a.txt"), file, "is an input");
        }
    }
}

#[test]
fn an_empty_folder_leaves_earlier_results() {
    let folder = Folder::with(&[("c.yaml", CONTRACT), ("in/a.txt", "Total: 1.00"), ("none/.keep", "")]);
    for (command, file) in [("extract", "out.jsonl"), ("extract", "out.csv"), ("report", "out.html")] {
        assert_eq!(run(&folder, &format!("{command} -c c.yaml none -o {file}")).code, 0);
        assert_eq!(run(&folder, &format!("{command} -c c.yaml in -o {file}")).code, 0);
        assert_kept(&folder, &format!("{command} -c c.yaml none"), file, "there are no documents");
    }
}

#[test]
fn a_report_of_stored_results_replaces_none_of_their_documents() {
    let folder =
        Folder::with(&[("c.yaml", CONTRACT), ("a.html", "<p>Total: 1.00"), ("b.csv", "id,total\n1,2\n")]);
    run(&folder, "extract -c c.yaml a.html -o out.jsonl");
    run(&folder, "extract -c c.yaml --lines b.csv -o rows.jsonl");
    assert_kept(&folder, "report --results out.jsonl", "a.html", "is an input");
    assert_kept(&folder, "report --results out.jsonl", "out.jsonl", "is an input");
    assert_kept(&folder, "report --results rows.jsonl", "b.csv", "is an input");
}

#[cfg(unix)]
#[test]
fn a_document_is_no_output_under_another_name() {
    let folder = Folder::with(&[("c.yaml", CONTRACT), ("a.txt", "Total: 1.00"), ("in/.keep", "")]);
    std::fs::hard_link(folder.path().join("a.txt"), folder.path().join("b.txt")).unwrap();
    std::os::unix::fs::symlink("../a.txt", folder.path().join("in/c.txt")).unwrap();
    assert_kept(&folder, "extract -c c.yaml b.txt", "a.txt", "is an input");
    assert_kept(&folder, "extract -c c.yaml in", "a.txt", "is an input");

    let stdin = std::fs::File::open(folder.path().join("a.txt")).unwrap();
    let done = command(folder.path())
        .args(["extract", "-c", "c.yaml", "-o", "a.txt"])
        .stdin(stdin)
        .output()
        .unwrap();
    assert_eq!((done.status.code(), &*folder.read("a.txt")), (Some(2), "Total: 1.00"));
}

#[cfg(unix)]
#[test]
fn a_link_to_a_folder_above_is_not_followed() {
    let files =
        [("c.yaml", CONTRACT), ("private.txt", "Total: 9.00"), ("in/a.txt", "Total: 1.00"), ("by/b.txt", "")];
    let folder = Folder::with(&files);
    for (target, name) in [("..", "in/up"), ("../by", "in/beside")] {
        std::os::unix::fs::symlink(target, folder.path().join(name)).unwrap();
    }
    let want = "source,status,total\nin/a.txt,success,1.00\nin/beside/b.txt,unresolved,\n";
    assert_eq!(run(&folder, "extract -c c.yaml in -f csv").stdout, want);
}

const LIST: &str = "{fields: {steps: {items: string}}, records: {step: {into: steps, line: '- {value}', also: '* {value}'}}}";

#[cfg(unix)]
#[test]
fn a_repaired_file_keeps_its_owner_and_its_other_names() {
    use std::os::unix::fs::{MetadataExt, chown};

    let folder = Folder::with(&[("c.yaml", LIST), ("a.md", "* Mix\n"), ("b.md", "* Bake\n")]);
    let owner = || folder.path().join("a.md").metadata().map(|about| (about.uid(), about.gid())).unwrap();
    // Only root may give a file away; for others the owner is their own.
    let _ = chown(folder.path().join("a.md"), Some(4711), Some(4712));
    std::fs::hard_link(folder.path().join("b.md"), folder.path().join("c.md")).unwrap();
    let before = owner();
    for name in ["a.md", "b.md"] {
        assert_eq!(run(&folder, &format!("fix -c c.yaml --write {name}")).code, 0);
    }
    assert_eq!((owner(), &*folder.read("a.md"), &*folder.read("c.md")), (before, "- Mix\n", "- Bake\n"));
}

#[cfg(unix)]
#[test]
fn a_files_name_does_not_steer_the_terminal() {
    let (name, gone) = ("a\u{1b}[2J.md", "b\u{1b}[2J.md");
    let folder = Folder::with(&[("c.yaml", LIST), (name, "* Mix\n")]);
    for command in ["check", "fix", "plan", "text", "init", "extract -f table", "replay"] {
        for file in [name, gone] {
            let contract = if ["text", "init"].contains(&command) { "" } else { "-c c.yaml" };
            let done = run(&folder, &format!("{command} {contract} {file}"));
            assert!(!(done.stdout.clone() + &done.stderr).contains('\u{1b}'), "{command}: {done:?}");
        }
    }
}
