//! Folders, records, order and the summary.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{Folder, command};

const CONTRACT: &str = "fields: {total: decimal}";

fn csv(folder: &Folder, arguments: &[&str]) -> Vec<String> {
    let done = folder.run(&[&["extract", "-c", "c.yaml", "-f", "csv"], arguments].concat());
    done.stdout.lines().skip(1).map(str::to_owned).collect()
}

#[test]
fn a_folder_is_read_in_byte_order_of_path_and_a_bad_file_stops_nothing() {
    let folder = Folder::with(&[
        ("c.yaml", CONTRACT),
        ("in/b/x.txt", "Total: 4.00"),
        ("in/b.txt", "Total: 3.00"),
        ("in/a.bin", "\0\u{1}\u{2}\0\u{3}\0\0\u{7}"),
        ("in/Z.txt", "Total: 1.00"),
        ("in/.hidden", "Total: 9.00"),
    ]);
    let want =
        ["in/Z.txt,success,1.00", "in/a.bin,failed,", "in/b.txt,success,3.00", "in/b/x.txt,success,4.00"];
    assert_eq!(csv(&folder, &["in"]), want);

    let done = folder.run(&["extract", "-c", "c.yaml", "in", "--output", "in/out.csv", "--summary"]);
    assert_eq!(folder.read("in/out.csv").lines().skip(1).collect::<Vec<_>>(), want);
    assert!(
        done.stderr.ends_with("4 documents: 3 success, 1 failed\n  total   75.0% resolved\n"),
        "{done:?}"
    );
    assert_eq!((done.code, done.stdout.as_str()), (3, ""));
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_in_circles() {
    let folder = Folder::with(&[("c.yaml", CONTRACT), ("in/a.txt", "Total: 1.00")]);
    for (target, name) in
        [(".", "in/again"), ("a.txt", "in/b.txt"), ("gone", "in/c.txt"), ("/dev/null", "in/d")]
    {
        std::os::unix::fs::symlink(target, folder.path().join(name)).unwrap();
    }
    assert_eq!(
        csv(&folder, &["in"]),
        ["in/a.txt,success,1.00", "in/b.txt,success,1.00", "in/c.txt,failed,", "in/d,failed,"]
    );
}

#[test]
fn lines_makes_a_document_of_each_record() {
    let cases: [(&str, &str, &[&str]); 9] = [
        ("mac.csv", "note,total\rx,1.50\r,\ry,2.50\r", &["2,success,1.50", "4,success,2.50"]),
        (
            "title.csv",
            "sep=;\nOrders;;\n\nid;note;total\n1;x;1,50\n2;y;2,50\n",
            &["5,success,1.50", "6,success,2.50"],
        ),
        ("one.csv", "total\n1.50\n", &["2,success,1.50"]),
        (
            "a.jsonl",
            "\u{feff}{\"total\": 1.5}\r\n\r\n{\"x\": 1}\n{\"total\": 2}",
            &["1,success,1.5", "3,unresolved,", "4,success,2"],
        ),
        (
            "a.csv",
            "note,total\n\"two\nlines, \"\"quoted\"\"\",1.50\n5\" nails,2.50\n",
            &["2,success,1.50", "4,success,2.50"],
        ),
        ("b.csv", "note;total\r\nx;1.204,50\r\n", &["2,success,1204.50"]),
        ("c.csv", "note,total\nx,1.50\n\"open,2\nx,3\n", &["2,success,1.50", "3,failed,"]),
        ("a.tsv", "note\ttotal\nx, y\t7.25\n", &["2,success,7.25"]),
        ("a.txt", "Total: 1.00\nTotal: 2.00\n", &["1,success,1.00", "2,success,2.00"]),
    ];
    for (name, text, want) in cases {
        let folder = Folder::with(&[("c.yaml", CONTRACT), (name, text)]);
        let want: Vec<String> = want.iter().map(|row| format!("{name}:{row}")).collect();
        assert_eq!(csv(&folder, &["--lines", name]), want);
    }
}

#[test]
fn a_file_that_has_no_records_on_lines_says_so() {
    for (name, text, why) in
        [("a.json", "[\n  {\"total\": 1}\n]\n", "one JSON value"), ("a.csv", "t\0o\0", "UTF-16")]
    {
        let done = Folder::with(&[("c.yaml", CONTRACT), (name, text)])
            .run(&["extract", "-c", "c.yaml", "--lines", name]);
        assert!(done.code == 3 && done.stderr.contains(why), "{done:?}");
    }
}

#[test]
fn a_record_past_the_size_limit_fails_alone() {
    let text = format!("{{\"total\": 1, \"x\": \"{}\"}}\n{{\"total\": 2}}\n", "x".repeat(200));
    let folder = Folder::with(&[("c.yaml", CONTRACT), ("a.jsonl", &text)]);
    assert_eq!(
        csv(&folder, &["--lines", "a.jsonl", "--max-input-bytes", "99"]),
        ["a.jsonl:1,failed,", "a.jsonl:2,success,2"]
    );
}

#[test]
fn results_keep_input_order_for_any_number_of_jobs() {
    let padding =
        |index: usize| if index.is_multiple_of(300) { "word ".repeat(20_000) } else { String::new() };
    let text: String =
        (0..900).map(|index| format!("{{\"total\": {index}, \"x\": \"{}\"}}\n", padding(index))).collect();
    let folder = Folder::with(&[("c.yaml", CONTRACT), ("a.jsonl", &text)]);
    let want: Vec<String> = (0..900).map(|index| format!("a.jsonl:{},success,{index}", index + 1)).collect();
    for jobs in ["1", "2", "7"] {
        assert_eq!(csv(&folder, &["--lines", "a.jsonl", "--jobs", jobs]), want);
    }
}

#[test]
fn results_stream_and_a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::with(&[("c.yaml", CONTRACT)]);
    let mut command = command(folder.path());
    command.args(["extract", "-c", "c.yaml", "--lines", "-f", "data"]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    writeln!(input, r#"{{"total": 5}}"#).unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(first, r#"{"total":5}"#);

    while writeln!(input, r#"{{"total": 6}}"#).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn an_output_replaces_earlier_results_and_never_a_document() {
    let folder = Folder::with(&[("in/a.txt", "Total: 5.00"), ("in/b.html", "<!doctype html><p>Total: 6.00")]);
    for (command, output) in [("extract", "in/a.txt"), ("report", "in/b.html")] {
        let before = folder.read(output);
        let done = folder.run(&[command, "-c", "receipt", "in", "-o", output]);
        assert!(done.code == 2 && done.stderr.contains("may be a document of in"), "{done:?}");
        assert_eq!(folder.read(output), before);
    }
    for (command, output) in [
        ("extract", "in/r.jsonl"),
        ("extract", "in/r.json"),
        ("extract", "in/r.csv"),
        ("report", "in/r.html"),
    ] {
        let runs = [(); 2].map(|()| {
            (folder.run(&[command, "-c", "receipt", "in", "-o", output]).code, folder.read(output))
        });
        assert!(runs[0] == runs[1] && runs[0].0 < 2, "{output}");

        let typo = folder.run(&[command, "-c", "receipt", "inn", "-o", output]);
        assert!(typo.code == 3 && typo.stderr.contains("inn does not exist"), "{typo:?}");
        assert_eq!(folder.read(output), runs[0].1);
        std::fs::remove_file(folder.path().join(output)).unwrap();
    }
}
