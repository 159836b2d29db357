//! A new user's first commands: `init`, `contracts`, `completions` and `--help`.

use crate::support::{Folder, extract, root, run, shown};

/// The draft for a file must have each field with its type, and give its value from that file.
#[track_caller]
fn assert_drafts(name: &str, content: &[u8], wanted: &[(&str, &str, &str)]) {
    let folder = Folder::with(&[]);
    folder.write(name, content);
    let draft = folder.run(&["init", name]);
    assert_eq!(draft.code, 0, "{name}: {}", draft.stderr);
    let (draft, artifact) = (&draft.stdout, extract(&draft.stdout, content));
    for (path, kind, value) in wanted {
        let key = format!("{}:", path.rsplit('.').next().unwrap());
        let has_type = |line: &str| line.trim().starts_with(&key) && line.contains(&format!(" {kind}"));
        assert!(draft.lines().any(has_type), "{name}: {path} is no {kind} in\n{draft}");
        assert_eq!(shown(&artifact, path), *value, "{name}");
    }
}

#[test]
fn a_draft_extracts_the_labelled_values_with_their_types() {
    let text = "Kennel booking\n\nDog's name: Biscuit\nReference: 004417\nNights: 3\nArrival: 14 May 2026\n\
        Pick-up time: 16:30\nWeight: 12.4\nVaccinated: yes\nDeposit: €40.00\nBooked: 03/04/2026\nTerms: Net 30\n";
    let wanted = [
        ("dog_s_name", "string", "Biscuit"),
        ("reference", "string", "004417"),
        ("nights", "integer", "3"),
        ("arrival", "date", "2026-05-14"),
        ("pick_up_time", "time", "16:30:00"),
        ("weight", "decimal", "12.4"),
        ("vaccinated", "boolean", "true"),
        ("deposit", "money", "40.00 EUR"),
        ("booked", "date", "(ambiguous)"),
        ("terms", "string", "Net 30"),
    ];
    assert_drafts("booking.txt", text.as_bytes(), &wanted);
}

#[test]
fn a_draft_takes_each_value_of_a_grid() {
    let text = "Mooring permit\n\nBerth      Length    Arrival        Fee\nC-14       9.5       14 May 2026    €40.00\n";
    let wanted = [
        ("berth", "string", "C-14"),
        ("length", "decimal", "9.5"),
        ("arrival", "date", "2026-05-14"),
        ("fee", "money", "40.00 EUR"),
    ];
    assert_drafts("permit.txt", text.as_bytes(), &wanted);
}

#[test]
fn a_draft_takes_a_value_under_its_label_and_a_table_of_two_columns() {
    assert_drafts("stay.txt", b"Arrival date\n4 May 2026\n", &[("arrival_date", "date", "2026-05-04")]);
    let rooms = b"Room     Price\nBlue     12.50\nRed      14.00\nGreen    15.00\n";
    assert_drafts("rooms.txt", rooms, &[("items[2].price", "decimal", "15.00")]);
}

#[test]
fn a_draft_takes_a_value_that_runs_on_from_its_label() {
    let text = b"Invoice No. 4471-A\nTotal 40.00\nPayment is due in 30 days\n";
    assert_drafts("bill.txt", text, &[("invoice_no", "string", "4471-A"), ("total", "decimal", "40.00")]);
}

#[test]
fn a_draft_takes_rows_that_have_lost_their_columns() {
    let rows = b"Description Qty Price Amount\nOak plank 2 10.00 20.00\nAsh peg 3 1.50 4.50\nElm board 1 7.25 7.25\n";
    assert_drafts(
        "bill.txt",
        rows,
        &[("items[1].qty", "integer", "3"), ("items[2].amount", "decimal", "7.25")],
    );
}

#[test]
fn a_draft_follows_the_keys_of_data() {
    let json = br#"{"orderId": "A-7", "paid": true, "customer": {"city": "Thornwick"},
        "lines": [{"sku": "X1", "price": 4}, {"sku": "X2", "price": 2.50}]}"#;
    let wanted = [
        ("order_id", "string", "A-7"),
        ("paid", "boolean", "true"),
        ("customer.city", "string", "Thornwick"),
        ("lines[1].price", "decimal", "2.50"),
    ];
    assert_drafts("order.json", json, &wanted);
}

#[test]
fn a_draft_has_an_invoices_table_in_every_layout() {
    for kind in ["txt", "html", "pdf", "docx"] {
        let name = format!("invoice.{kind}");
        let wanted = [
            ("invoice_number", "string", "HB-20417"),
            ("invoice_date", "date", "2026-03-14"),
            ("items[1].quantity", "integer", "12"),
            ("total", "decimal", "1588.20"),
        ];
        assert_drafts(&name, &std::fs::read(root().join("fixtures/formats").join(&name)).unwrap(), &wanted);
    }
}

#[test]
fn a_document_without_labels_gives_no_draft() {
    let done = Folder::with(&[("a.txt", "It rained all day.")]).run(&["init", "a.txt"]);
    assert_eq!((done.code, &*done.stdout), (1, ""));
    assert!(done.stderr.contains("found no labelled value"));
}

#[test]
fn the_built_in_contracts_are_listed_and_printed() {
    let listing = run(&["contracts"]).stdout;
    for name in fieldwright::Contract::builtin_names() {
        assert!(listing.lines().any(|line| line.starts_with(&format!("{name}  "))), "{name}");
        assert_eq!(run(&["contracts", name]).stdout, fieldwright::Contract::builtin_source(name).unwrap());
    }
    let typo = run(&["contracts", "invoce"]);
    assert!(typo.code == 2 && typo.stderr.contains("`invoice`"), "{typo:?}");
}

#[test]
fn every_command_has_an_example_and_is_completed() {
    let help = run(&["--help"]).stdout;
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<&str> = lines.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"report"));
    let scripts = ["bash", "zsh", "fish"].map(|shell| run(&["completions", shell]).stdout);
    for command in commands.into_iter().filter(|command| *command != "help") {
        let help = run(&[command, "--help"]).stdout;
        let examples = help.split_once("Example").unwrap_or_default().1;
        assert!(examples.contains(&format!("fieldwright {command}")), "{command}");
        assert!(scripts.iter().all(|script| script.contains(command)));
    }
}

#[test]
fn a_file_of_several_documents_is_drafted_from_the_first() {
    let folder =
        Folder::with(&[("lab.txt", "Report no: R-1\nGlucose: 5.4\n\nReport no: R-2\nGlucose: 6.1\n")]);
    assert!(folder.run(&["init", "lab.txt"]).stdout.contains("glucose: decimal"));
}
