//! Examples as people really write them.

use crate::support::{Folder, Run};
use crate::{TICKET, check, example, learn, ticket, ticket_example, tickets};

fn run(truth: &str) -> (Run, Folder) {
    let folder = Folder::with(&[("c.yaml", TICKET), ("truth.jsonl", truth), ("out.yaml", "earlier")]);
    (folder.run(&["learn", "--contract", "c.yaml", "truth.jsonl", "--output", "out.yaml"]), folder)
}

#[test]
fn a_bad_example_is_named_and_nothing_is_written() {
    let text = ticket("A-1", "Per Lund", [700, 20]);
    let twice = example(&text, r#"{"total": 680}"#) + &example(&text, r#"{"total": 700}"#);
    for (truth, want) in [
        (String::new(), "nothing to learn from: there is no example"),
        (example(&text, "{}"), "nothing to learn from: no example labels a field"),
        (
            example(&text, r#"{"totl": 680}"#),
            "truth.jsonl:1: the contract has no field `totl`; did you mean `total`?",
        ),
        (example(&text, r#"{"total": "plenty"}"#), "truth.jsonl:1: `total`: `plenty` is not a number"),
        (
            example(&text, r#"{"total": [680]}"#),
            "truth.jsonl:1: `total`: a list stands where one value belongs",
        ),
        (example(&text, r#"{"lot": 1}"#), "truth.jsonl:1: `lot`: 1 is not text; put it in quotes"),
        (r#"{"doc": "gone.txt", "fields": {"total": 1}}"#.into(), "truth.jsonl:1: gone.txt: "),
        (twice, "truth.jsonl:2: `total` is 700, but truth.jsonl:1 says that it is 680 in the same document"),
    ] {
        let (done, folder) = run(&truth);
        assert!(done.code == 2 && done.stderr.contains(want), "{want}: {done:?}");
        assert_eq!(folder.read("out.yaml"), "earlier");
        assert_eq!(folder.path().read_dir().unwrap().count(), 3);
    }
}

#[test]
fn a_value_that_is_not_in_its_document_is_reported_and_the_rest_is_learnt() {
    let (done, folder) = run(&tickets().concat().replace(r#""total": 750"#, r#""total": 570"#));
    assert_eq!(done.stderr, "warning: truth.jsonl:1: `total`: 570 is not in the document; is it mistyped?\n");
    assert_eq!(done.code, 1);
    folder.write("next.txt", ticket("R-9", "Ines Meulen", [500, 70]));
    let next = folder.run(&["extract", "-c", "out.yaml", "next.txt", "-f", "data"]);
    assert!(next.stdout.contains("430.00"), "{next:?}");
}

#[test]
fn one_wrong_label_among_five_is_outvoted() {
    let mut examples = tickets();
    examples.push(ticket_example("K-5", "Wren Abara", [820, 90]));
    examples.push(example(&ticket("K-6", "Sol Petrak", [640, 15]), r#"{"total": 640}"#));
    let learning = learn(TICKET, &examples);
    let want = "truth:5: `total`: the other examples of its layout point to 625.00, so its label is not used";
    assert_eq!(learning.warnings().collect::<Vec<_>>(), [want]);
    check(
        &learning,
        &ticket("R-9", "Ines Meulen", [500, 70]),
        r#"{"lot":"R-9","grower":"Ines Meulen","total":430.00}"#,
    );
}

#[test]
fn two_right_guesses_and_their_labels_outvote_a_third() {
    let label = |amounts: [u32; 2], total: u32| {
        example(&ticket("K-6", "Sol Petrak", amounts), &format!(r#"{{"total": {total}}}"#))
    };
    let learning = learn(TICKET, &[label([900, 150], 900), label([820, 90], 820), label([640, 15], 15)]);
    let want = "truth:3: `total`: the other examples of its layout point to 640.00, so its label is not used";
    assert_eq!(learning.warnings().collect::<Vec<_>>(), [want]);
    assert!(crate::data(&learning, &ticket("R-9", "Ines Meulen", [500, 70])).contains("500.00"));
}

#[test]
fn two_examples_that_point_to_different_places_are_both_named() {
    let slip = example(&ticket("K-6", "Sol Petrak", [640, 15]), r#"{"total": 15}"#);
    let learning = learn(TICKET, &[tickets().remove(0), slip]);
    let want = [(1, "150.00"), (2, "625.00")].map(|(line, value)| {
        format!("truth:{line}: `total`: the other examples of its layout point to {value}; check its label and theirs")
    });
    assert_eq!(learning.warnings().collect::<Vec<_>>(), want);
}

#[test]
fn one_example_that_only_differs_is_a_lesson_and_no_slip() {
    let rounded = |amounts, to: u32| {
        ticket("K-6", "Sol Petrak", amounts).replace("\nWeighed", &format!("Rounded off: {to}.00\n\nWeighed"))
    };
    let mut examples = tickets();
    examples.push(ticket_example("K-5", "Wren Abara", [820, 90]));
    examples.push(example(&rounded([640, 17], 620), r#"{"total": 620}"#));
    let learning = learn(TICKET, &examples);
    assert_eq!(learning.warnings().count(), 0);
    check(&learning, &rounded([300, 12], 290), r#"{"lot":"K-6","grower":"Sol Petrak","total":290.00}"#);
}

#[test]
fn a_field_with_its_own_rule_is_left_to_it() {
    let learning = learn(&TICKET.replace("lot: string", r"lot: {regex: 'Heap: (\S+)'}"), &tickets());
    assert!(
        learning
            .warnings()
            .next()
            .unwrap()
            .starts_with("`lot` is not learnt, since its own `regex` finds it")
    );
    assert_eq!(learning.fields().map(|(path, ..)| path).collect::<Vec<_>>(), ["grower", "total"]);
}

#[test]
fn a_document_past_the_limit_is_refused_and_its_wrong_guess_stays_out() {
    let long = ticket("R-9", "Ines Meulen", [500, 70]) + &format!("{}\n", "z".repeat(100_000)).repeat(21);
    let (done, _) = run(&example(&long, r#"{"total": 430}"#));
    assert!(done.code == 2 && done.stderr.contains("limit of 2000000 bytes"), "{}", done.stderr);
    assert_eq!(crate::data(&learn(TICKET, &tickets()), &long), "{}");
}

#[test]
fn the_examples_are_never_overwritten() {
    let folder = Folder::with(&[("c.yaml", TICKET), ("truth.jsonl", &tickets().concat())]);
    let done = folder.run(&["learn", "-c", "c.yaml", "truth.jsonl", "-o", "./truth.jsonl"]);
    assert_eq!((done.code, folder.read("truth.jsonl")), (2, tickets().concat()));
}

#[test]
fn odd_documents_are_learnt_from_and_read_without_a_panic() {
    let pieces = [
        "", " ", "\n", "  ", "é", "e\u{301}", "ß", "☒", "-", "(", ")", ":", "1", "1.250", "03/04", "€", "%",
        "#", "日本", "x", "\t", "10.06.",
    ];
    let mut seed = 7usize;
    let mut text = || -> String {
        let mut piece = || {
            seed = (seed * 1_103_515_245 + 12_345) % (1 << 31);
            pieces[(seed >> 8) % pieces.len()]
        };
        (0..40).map(|_| piece()).collect()
    };
    let contract = "fields: {a: string, b: decimal, c: boolean, d: {items: string}, e: {type: list, fields: {f: date, g: integer}}}";
    for round in 0..20 {
        let labels = format!(
            r#"{{"a": "x", "b": 1, "c": {}, "d": ["é", "ß"], "e": [{{"f": "2026-06-10", "g": 1}}]}}"#,
            round % 2 == 0
        );
        let examples: Vec<_> =
            (0..3).map(|_| example(&format!("On 2026-06-01\n{}", text()), &labels)).collect();
        let learning = learn(contract, &examples);
        assert!(crate::data(&learning, &format!("On {}", text())).starts_with('{'));
    }
}

#[test]
fn a_swapped_date_or_a_wrong_choice_among_five_is_outvoted() {
    let note =
        |day: &str, place: &str| format!("Store note\nCame in on {day}\nKept in the {place}\nThank you\n");
    let label = |(day, place, on, store): (&str, &str, &str, &str)| {
        example(&note(day, place), &format!(r#"{{"day": "2026-{on}", "store": "{store}"}}"#))
    };
    let examples = [
        ("03/04/2026", "hay loft", "03-04", "dry"),
        ("17/05/2026", "ice house", "05-17", "cold"),
        ("09/06/2026", "hay loft", "06-09", "cold"),
        ("28/01/2026", "ice house", "01-28", "cold"),
        ("11/02/2026", "hay loft", "02-11", "dry"),
    ];
    let learning = learn("fields: {day: date, store: {values: [dry, cold]}}", &examples.map(label));
    let want = [(1, "day", "2026-04-03"), (3, "store", "dry")].map(|(line, field, value)| {
        format!("truth:{line}: `{field}`: the other examples of its layout point to \"{value}\", so its label is not used")
    });
    assert_eq!(learning.warnings().collect::<Vec<_>>(), want);
    check(&learning, &note("05/06/2026", "hay loft"), r#"{"day":"2026-06-05","store":"dry"}"#);
}
