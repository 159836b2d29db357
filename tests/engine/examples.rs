//! Runs the `console` blocks of the README, the engine's docs and the plan snapshots, and compares
//! what they show. `make examples` rewrites the blocks; read the diff.

use std::path::Path;

use crate::support::{Folder, command, extract, finish, root, shown};

const PAGES: [&str; 7] = [
    "README.md",
    "docs/first-result.md",
    "docs/planning.md",
    "docs/command-line.md",
    "docs/artifact.md",
    "docs/ledger.md",
    "tests/engine/snapshots/plans.md",
];

/// The page with each command's real output under it.
fn with_real_output(page: &str, folder: &Path) -> String {
    let (mut text, mut is_in_block) = (String::new(), false);
    for line in page.lines() {
        is_in_block &= line != "```";
        let command = line.strip_prefix("$ fieldwright ").or(line.strip_prefix("$ cargo run -- "));
        match command.filter(|_| is_in_block) {
            Some(command) => {
                let arguments: Vec<&str> = command.split(' ').map(|word| word.trim_matches('\'')).collect();
                let done = finish(self::command(folder).args(arguments), b"");
                assert!(done.code < 2, "{line}: {}", done.stderr);
                text += &format!("{line}\n{}{}", done.stderr, done.stdout);
            }
            None if is_in_block => {}
            None => text += &format!("{line}\n"),
        }
        is_in_block |= line == "```console";
    }
    text
}

/// A copy of the inbox, since its guide writes files.
fn inbox() -> Folder {
    let (folder, source) = (Folder::with(&[]), root().join("fixtures/inbox"));
    for input in fieldwright::batch::Inputs::new([&source]) {
        let name = Path::new(input.source()).strip_prefix(&source).unwrap();
        folder.write(name.to_str().unwrap(), input.bytes(&Default::default()).unwrap());
    }
    folder
}

#[test]
fn every_example_shows_what_its_command_prints() {
    for name in PAGES {
        let page = std::fs::read_to_string(root().join(name)).unwrap();
        assert!(page.contains("```console\n$ "), "{name} has no example");
        let inbox = (name == "docs/ledger.md").then(inbox);
        let real = with_real_output(&page, &inbox.as_ref().map_or(root(), |folder| folder.path().into()));
        if std::env::var_os("REWRITE_EXAMPLES").is_some() {
            std::fs::write(root().join(name), real).unwrap();
        } else if page != real {
            let (shown, printed) = page.lines().zip(real.lines()).find(|(a, b)| a != b).unwrap_or_default();
            panic!("{name} is out of date; see `make examples`\n  it shows {shown}\n  but gets {printed}");
        }
    }
}

/// Rewriting could bless a wrong value, so the README's are also taken from the invoice itself.
#[test]
fn the_bundled_invoice_gives_the_values_that_it_states() {
    let read = |name| std::fs::read_to_string(root().join(name)).unwrap();
    assert!(read("README.md").contains(&read("fixtures/invoice.yaml")));
    let artifact = extract(&read("fixtures/invoice.yaml"), read("fixtures/invoice.txt"));
    for (path, want) in [
        ("supplier", "Larkspur Bindery Ltd"),
        ("invoice_number", "LB-20417"),
        ("due_date", "2026-04-17"),
        ("tax", "200.80"),
        ("total", "1204.80 GBP"),
        ("purchase_order", "(not_found)"),
    ] {
        assert_eq!(shown(&artifact, path), want);
    }
}

#[test]
fn the_first_guides_show_their_files_and_end_with_the_values_that_those_state() {
    let read = |name: &str| std::fs::read_to_string(root().join(name)).unwrap();
    let first = read("docs/first-result.md");
    for name in ["delivery.txt", "plain.yaml", "settled.yaml"] {
        assert!(first.contains(&read(&format!("fixtures/first-result/{name}"))), "{name}");
    }
    assert!(first.contains("success,DN-5521,2026-04-03,6,Maud Ellery"));
    let taught = read("README.md");
    assert!(taught.contains("grower  Quillon Acres Ltd") && taught.contains("total   1040.00"));
}

/// The same holds for the ledger at the end of the inbox's guide.
#[test]
fn the_inbox_guide_ends_with_the_values_that_aprils_documents_state() {
    let page = std::fs::read_to_string(root().join("docs/ledger.md")).unwrap();
    let rows: Vec<&str> = page.lines().filter(|line| line.starts_with("april/")).collect();
    let want = [
        "april/meter.txt,success,reading,lines 1-4,,,,,M-17,4655",
        "april/scans.pdf,success,payable,pages 1-2,invoice,Larkspur Bindery Ltd,LB-2107,96.00,,",
        "april/scans.pdf,success,payable,page 3,invoice,Quarry Lane Timber Ltd,QT-360,295.00,,",
        "april/scans.pdf,success,payable,page 4,invoice,Quarry Lane Timber Ltd,QT-371,82.50,,",
    ];
    assert_eq!(rows, want);
}
