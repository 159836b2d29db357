//! Going on from the output file, and stopping at a total cost.

use fieldwright::{Decimal, Json};

use crate::support::{Folder, Run};

const CONTRACT: &str = r"fields: {note: {type: string, regex: '<([^>]+)>'}}";

fn extract(folder: &Folder, arguments: &str) -> Run {
    folder.run(&format!("extract -c c.yaml {arguments}").split_whitespace().collect::<Vec<_>>())
}

fn notes() -> Folder {
    Folder::with(&[
        ("c.yaml", CONTRACT),
        ("in/a.txt", "none"),
        ("in/b,\"b.txt", "a <two\nlinés>"),
        ("in/c.txt", "a <=3>"),
    ])
}

#[test]
fn a_run_cut_off_anywhere_goes_on_with_nothing_lost_or_doubled() {
    let folder = notes();
    for format in ["jsonl", "csv", "data"] {
        let whole = extract(&folder, &format!("in -f {format}")).stdout;
        let line_ends = whole.match_indices('\n').flat_map(|(at, _)| [at, at + 1]);
        for cut in line_ends.chain([0, 3, whole.find('é').unwrap() + 1]) {
            let zeros: &[u8] = if cut % 2 == 1 { &[0; 9] } else { &[] };
            folder.write("out", [&whole.as_bytes()[..cut], zeros].concat());
            let done = extract(&folder, &format!("in -f {format} --output out --resume"));
            assert_eq!(folder.read("out"), whole, "{format} cut at {cut}: {done:?}");
            assert!(format == "data" || done.code == 1, "the first document is unresolved");
        }
    }
}

#[test]
fn a_file_from_other_work_is_refused_and_left_alone() {
    let folder = notes();
    let earlier = extract(&folder, "in").stdout;
    folder.write("other.yaml", "fields: {total: decimal}");
    let of_other_contract = folder.run(&["extract", "-c", "other.yaml", "in"]).stdout;
    for (content, arguments, why) in [
        (
            &*earlier,
            "in/c.txt in",
            "record 1 is for in/a.txt, but the inputs now have in/c.txt in that place",
        ),
        (&earlier, "in/a.txt", "it holds more results than there are documents"),
        (&earlier, "in -f csv", "record 1 is not in this format"),
        (&earlier, "in -f data", "record 1 is not in this format"),
        (&earlier, "in -f json", "--resume needs the format jsonl, csv or data"),
        (&of_other_contract, "in", "is for another contract"),
        ("my notes", "in", "record 1 is not in this format"),
    ] {
        folder.write("out", content);
        let done = extract(&folder, &format!("{arguments} --output out --resume"));
        assert!(done.code == 2 && done.stderr.contains(why), "{arguments}: {done:?}");
        assert_eq!(folder.read("out"), content);
    }
}

#[test]
fn other_options_than_the_earlier_runs_get_a_warning() {
    let folder = notes();
    for (options, warning) in
        [("--locale de", ""), ("", "warning: the earlier results were made with other options\n")]
    {
        extract(&folder, "in/a.txt --output out --locale de");
        assert_eq!(extract(&folder, &format!("in --output out --resume {options}")).stderr, warning);
    }
}

#[cfg(unix)]
#[test]
fn a_run_that_can_write_no_more_says_so_and_can_be_resumed() {
    let folder = Folder::with(&[("c.yaml", CONTRACT), ("a.txt", &"a <note>\n".repeat(40))]);
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" extract -c c.yaml --lines a.txt --output out";
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(folder.path()).args(["-c", script, env!("CARGO_BIN_EXE_fieldwright")]);
    // Under coverage, the limit would also cut the profile short.
    let done = crate::support::finish(shell.env("LLVM_PROFILE_FILE", "/dev/null"), b"");
    assert!(done.code == 3 && done.stderr.starts_with("error: cannot write the output"), "{done:?}");
    assert_eq!(extract(&folder, "--lines a.txt --output out --resume").code, 0);
    assert_eq!(folder.read("out"), extract(&folder, "--lines a.txt").stdout);
}

fn cost(results: &str) -> Decimal {
    let of = |line: &str| {
        let artifact: Json = line.parse().unwrap();
        let calls = artifact.get("calls").map_or(&[][..], Json::items).iter();
        calls
            .map(|call| call.get("usd").unwrap().as_str().unwrap().parse::<Decimal>().unwrap())
            .sum::<Decimal>()
    };
    results.lines().map(of).sum()
}

#[test]
fn a_total_cost_stops_at_the_same_document_for_any_jobs_and_can_be_resumed() {
    let models = "[{name: paid, api: stub, where: local, usd_per_million_in: 100, answers: {note: hello}}]";
    let folder = Folder::with(&[
        ("c.yaml", CONTRACT),
        ("m.yaml", models),
        ("a.txt", &"a <free>\nwell hello\n".repeat(40)),
    ]);
    for each in ["", "--max-cost 0.15"] {
        let batch = format!("--lines a.txt --models m.yaml {each}");
        let whole = extract(&folder, &batch).stdout;
        let total = "0.25".parse().unwrap();
        assert!(cost(&whole) > total);

        let stopped = ["1", "4"]
            .map(|jobs| extract(&folder, &format!("{batch} --max-total-cost {total} --jobs {jobs}")));
        let part = &stopped[0].stdout;
        assert!(
            whole.starts_with(part)
                && *part == stopped[1].stdout
                && cost(part) > Decimal::ZERO
                && cost(part) <= total
        );
        assert!(stopped.iter().all(|done| done.code == 1 && done.stderr.contains("--max-total-cost")));

        folder.write("out", part);
        assert_eq!(extract(&folder, &format!("{batch} --output out --resume")).code, 0);
        assert_eq!(folder.read("out"), whole);
    }
}
