//! Runs the `console` blocks of the README, the engine's docs and the plan snapshots, and compares
//! what they show. `make examples` rewrites the blocks; read the diff.

use crate::support::{extract, root, run, shown};

const PAGES: [&str; 6] = [
    "README.md",
    "docs/planning.md",
    "docs/command-line.md",
    "docs/artifact.md",
    "docs/ledger.md",
    "tests/engine/snapshots/plans.md",
];

/// The page with each command's real output under it.
fn with_real_output(page: &str) -> String {
    let (mut text, mut is_in_block) = (String::new(), false);
    for line in page.lines() {
        is_in_block &= line != "```";
        let command = line.strip_prefix("$ fieldwright ").or(line.strip_prefix("$ cargo run -q -- "));
        match command.filter(|_| is_in_block) {
            Some(command) => {
                let arguments: Vec<&str> = command.split(' ').map(|word| word.trim_matches('\'')).collect();
                let done = run(&arguments);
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

#[test]
fn every_example_shows_what_its_command_prints() {
    for name in PAGES {
        let page = std::fs::read_to_string(root().join(name)).unwrap();
        assert!(page.contains("```console\n$ "), "{name} has no example");
        let real = with_real_output(&page);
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
