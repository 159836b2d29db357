//! Files of records and archives, however their bytes arrive.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::process::Stdio;
use std::time::Duration;

use zip::write::SimpleFileOptions;

use crate::support::{Folder, Run, command, finish};

const CONTRACT: &str = "fields: {total: decimal}";

fn extract(folder: &Folder, arguments: &str) -> Run {
    folder.run(&format!("extract -c c.yaml -f csv {arguments}").split_whitespace().collect::<Vec<_>>())
}

fn rows(done: &Run) -> Vec<&str> {
    done.stdout.lines().skip(1).collect()
}

fn archive(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn delimiters_and_line_ends_inside_quotes_divide_nothing() {
    for text in [
        "\"a, b, c, d\";total\n\"1, 2, 3\";1,50\n\"x,\ny\";2,50\n",
        "\"a;b;c\",total\n\"1;2;3\",1.50\n\"x;\ny\",2.50\n",
        "note, total\n\"x\", 1.50\n \"x\ny\", 2.50\n",
        "\"Orders, in March\",,\n\"\",\"\",\"\"\nid,note,total\n1,x,1.50\n2,=\"0\n7\",2.50\n",
        "\"two\r\nlines\",total\r\nx,1.50\r\ny,2.50\r\n",
    ] {
        let done = extract(&Folder::with(&[("c.yaml", CONTRACT), ("a.csv", text)]), "--lines a.csv");
        let totals: Vec<_> = rows(&done).iter().map(|row| row.split_once(',').unwrap().1).collect();
        assert_eq!(totals, ["success,1.50", "success,2.50"], "{text}");
    }
}

#[test]
fn rows_are_read_under_the_header_that_the_whole_sheet_has() {
    for text in [
        "Account,12345\nPeriod,March\n\nsku,quantity,total\nA1,2,1.50\nB2,1,2.50\n",
        "Stock report\nsku,total\nA1,1.50\nB2,2.50\n",
        "sep=;\nStock report\n\nsku;note;total\nA1;x;1,50\nB2;y;2,50\n",
        "a1,b2,total\nTea,Green,1.50\nCake,Plain,2.50\n",
    ] {
        let done = extract(&Folder::with(&[("c.yaml", CONTRACT), ("a.csv", text)]), "--lines a.csv");
        let totals: Vec<_> = rows(&done).iter().map(|row| row.split_once(',').unwrap().1).collect();
        assert_eq!(totals, ["success,1.50", "success,2.50"], "{text}");
    }
}

#[test]
fn a_pipe_gives_the_same_records_in_pieces_of_any_size() {
    let folder = Folder::with(&[("c.yaml", CONTRACT)]);
    let arguments = ["extract", "-c", "c.yaml", "--lines", "-f", "data"];
    for text in [
        "\u{feff}Orders;;\r\nid;note;total\r\n1;a, b;1,50\r\n2;c;2,50\r\n",
        "note,total\rx,1.50\ry,2.50\r",
        "\n{\"total\": 1.50}\n{\"total\": 2.50}",
        "Total: 1.50, as agreed.\nTotal: 2.50\n",
    ] {
        let want = "{\"total\":1.50}\n{\"total\":2.50}\n";
        assert_eq!(finish(command(folder.path()).args(arguments), text.as_bytes()).stdout, want, "{text}");
        let mut child = command(folder.path())
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut pipe = child.stdin.take().unwrap();
        for byte in text.bytes() {
            pipe.write_all(&[byte]).unwrap();
            std::thread::sleep(Duration::from_millis(15));
        }
        drop(pipe);
        assert_eq!(child.wait_with_output().unwrap().stdout, want.as_bytes(), "{text}");
    }
}

#[test]
fn a_row_is_answered_before_the_next_is_sent() {
    let folder = Folder::with(&[("c.yaml", CONTRACT)]);
    let mut command = command(folder.path());
    command.args(["extract", "-c", "c.yaml", "--lines", "-f", "data"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (sent, want) in [("note,total\nx,5\n", r#"{"total":5}"#), ("y,6\n", r#"{"total":6}"#)] {
        child.stdin.as_mut().unwrap().write_all(sent.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), want);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_row_with_too_few_cells_is_reported() {
    let text = "id,note,total,tax\n1,x,1.50,0.30\n2,2.50,0.50\n3,y,3.50,0.70\n4\n";
    let folder = Folder::with(&[("c.yaml", CONTRACT), ("a.csv", text)]);
    let by_row = extract(&folder, "--lines a.csv").stderr;
    assert!(by_row.starts_with("warning: a.csv:3: row 1 has only 3 of the header's 4 cells"), "{by_row}");
    assert!(by_row.lines().count() == 2 && by_row.contains("a.csv:5: row 1 has only 1 of"), "{by_row}");
    let whole = extract(&folder, "a.csv").stderr;
    assert!(whole.starts_with("warning: a.csv: row 2 has only 3 of the header's 4 cells"), "{whole}");
}

#[test]
fn an_archive_is_a_batch_of_its_members_which_resumes_and_replays() {
    let folder = Folder::with(&[("c.yaml", CONTRACT), ("in/z.txt", "Total: 3.00")]);
    let hidden = [("__MACOSX/._b.txt", "x"), ("d/.DS_Store", "x")];
    folder.write(
        "in/a.ZIP",
        archive(&[&[("d/b.txt", "Total: 2.00"), ("a.txt", "Total: 1.00")], &hidden[..]].concat()),
    );
    let want = ["in/a.ZIP/a.txt,success,1.00", "in/a.ZIP/d/b.txt,success,2.00", "in/z.txt,success,3.00"];
    assert_eq!(rows(&extract(&folder, "in")), want);
    assert!(folder.run(&["extract", "-c", "c.yaml", "-f", "json", "in/a.ZIP"]).stdout.starts_with('['));

    let whole = folder.run(&["extract", "-c", "c.yaml", "in"]).stdout;
    folder.write("out.jsonl", &whole[..=whole.find('\n').unwrap()]);
    folder.run(&["extract", "-c", "c.yaml", "in", "-o", "out.jsonl", "--resume"]);
    assert_eq!(folder.read("out.jsonl"), whole);
    let replayed = folder.run(&["replay", "out.jsonl", "-c", "c.yaml"]);
    assert_eq!((replayed.code, replayed.stdout.matches("so does a new run").count()), (0, 3), "{replayed:?}");
}

#[test]
fn an_archive_keeps_within_the_limits() {
    let (folder, long) =
        (Folder::with(&[("c.yaml", CONTRACT)]), "Total: 2.00".to_owned() + &" ".repeat(5000));
    folder.write("a.zip", archive(&[("a.txt", &long), ("b.txt", &long), ("c.txt", "Total: 3.00")]));
    let in_all = extract(&folder, "a.zip --max-unpacked-bytes 6000");
    assert_eq!(
        rows(&in_all),
        ["a.zip/a.txt,success,2.00", "a.zip/b.txt,failed,", "a.zip/c.txt,success,3.00"]
    );
    assert!(in_all.stderr.contains("more than the limit of 6000 bytes"), "{in_all:?}");
    let each = extract(&folder, "a.zip --max-input-bytes 1000");
    assert_eq!(rows(&each), ["a.zip/a.txt,failed,", "a.zip/b.txt,failed,", "a.zip/c.txt,success,3.00"]);
}

#[test]
fn records_are_read_from_packed_files() {
    let (folder, text) = (Folder::with(&[("c.yaml", CONTRACT)]), "note,total\nx,1.50\ny,22.50\n");
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    folder.write("a.csv.gz", packer.finish().unwrap());
    folder.write("a.zip", archive(&[("b.csv", text)]));
    let want = ["a.csv.gz:2,success,1.50", "a.csv.gz:3,success,22.50", "a.zip/b.csv:2,success,1.50"];
    assert_eq!(rows(&extract(&folder, "--lines a.csv.gz a.zip"))[..3], want);
    assert_eq!(
        rows(&extract(&folder, "--lines a.csv.gz --max-unpacked-bytes 21")),
        [want[0], "a.csv.gz:3,failed,"]
    );
    folder.run(&["extract", "-c", "c.yaml", "--lines", "a.csv.gz", "a.zip", "-o", "out.jsonl"]);
    assert_eq!(folder.run(&["replay", "out.jsonl", "-c", "c.yaml"]).code, 0);
}

#[test]
fn ditto_marks_join_no_rows() {
    let sheet = "total,note\n1.00,box\n2.00,\"\n3.00,\"\n4.00,\"two\nlines\"\n5.00,last\n";
    let done = extract(&Folder::with(&[("c.yaml", CONTRACT), ("a.csv", sheet)]), "--lines a.csv");
    let want = [(2, 1), (3, 2), (4, 3), (5, 4), (7, 5)]
        .map(|(line, total)| format!("a.csv:{line},success,{total}.00"));
    assert_eq!(rows(&done), want);
}
