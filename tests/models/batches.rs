//! A batch in which calls fail says so, and can redo those documents.

use crate::mock::{Mock, answer, error};
use crate::support::Folder;
use crate::{ANSWER, CONTRACT, REPORT};

#[test]
fn failed_calls_are_counted_and_only_their_documents_are_redone() {
    let (good, bad) = (answer("openai", ANSWER), error(402, "", "no credit left"));
    let mock = Mock::start([bad.clone(), good.clone(), bad, good]);
    let folder = Folder::with(&[("c.yaml", CONTRACT), ("m.yaml", &mock.entry("small", "openai", ""))]);
    ["in/a.txt", "in/b.txt", "in/c.txt"].iter().for_each(|name| folder.write(name, REPORT));
    let extract = |more: &str| {
        let arguments = format!("extract -c c.yaml --models m.yaml -j 1 in {more}");
        folder.run(&arguments.split_whitespace().collect::<Vec<_>>())
    };

    for more in ["-o out.jsonl", "-o out.jsonl --resume"] {
        let done = extract(more);
        assert!(
            done.stderr.starts_with("warning: 2 model calls failed, in 2 documents\n  2 by small: "),
            "{done:?}"
        );
        assert!(
            done.code == 1 && done.stderr.contains("no credit left") && mock.received().len() == 3,
            "{done:?}"
        );
    }
    folder.write("in/d.txt", REPORT);
    let done = extract("-o out.jsonl --resume --redo-failed-calls");
    assert_eq!((done.code, &*done.stderr, mock.received().len()), (0, "", 6));
    assert_eq!(folder.read("out.jsonl"), extract("").stdout);

    let in_csv = extract("-o out.csv --resume --redo-failed-calls");
    assert!(in_csv.code == 2 && in_csv.stderr.contains("needs the format jsonl"), "{in_csv:?}");
}
