//! The names that programs and contracts may rely on, against the list in `fixtures/released`.

use std::collections::BTreeSet;

use fieldwright::{Contract, Json};

use crate::support::{root, run};

/// The lines under a heading of a help page.
fn section<'a>(help: &'a str, heading: &str) -> impl Iterator<Item = &'a str> {
    help.split_once(heading).map_or("", |(_, rest)| rest).lines().skip(1).take_while(|line| !line.is_empty())
}

fn flags() -> Vec<String> {
    let help = run(&["--help"]).stdout;
    let commands = section(&help, "Commands:").filter_map(|line| line.split_whitespace().next());
    let mut found = Vec::new();
    for command in commands.filter(|command| *command != "help") {
        let help = run(&[command, "-h"]).stdout;
        for line in help.lines().map(str::trim_start).filter(|line| line.starts_with('-')) {
            let names = line.split([' ', ',']).filter(|word| !word.is_empty());
            let choices = line.split_once("[possible values: ").and_then(|(_, rest)| rest.split_once(']'));
            for name in names.take_while(|word| word.starts_with('-')) {
                found.push(format!("flag {command} {name}"));
                let choices = choices.iter().flat_map(|(all, _)| all.split(", "));
                found.extend(choices.map(|choice| format!("flag {command} {name} {choice}")));
            }
        }
    }
    found
}

fn keys() -> Vec<String> {
    let schema: Json = run(&["contracts", "--schema"]).stdout.parse().unwrap();
    let parts = schema.get("$defs").unwrap().members().iter().map(|(name, part)| (name.as_str(), part));
    let mut found = Vec::new();
    for (place, part) in parts.chain([("top", &schema)]) {
        let choices = part.get("anyOf").map_or(&[][..], Json::items);
        for choice in choices.iter().chain([part]) {
            let keys =
                choice.get("properties").map_or(&[][..], Json::members).iter().map(|(key, _)| key.as_str());
            let words = choice.get("enum").map_or(&[][..], Json::items).iter().filter_map(Json::as_str);
            found.extend(keys.chain(words).map(|key| format!("key {place} {key}")));
        }
    }
    found
}

/// A built-in's fields fix the shape of `data`, the columns of a CSV file and what a `success` needs.
fn builtins() -> Vec<String> {
    let mut found = Vec::new();
    for name in Contract::builtin_names() {
        let contract = Contract::builtin(name).unwrap();
        let contract = contract.internal();
        let field = |field: &fieldwright_core::Field| {
            format!("{}{}:{}", field.path, if field.required { "" } else { "?" }, field.kind.name())
        };
        found.push(format!(
            "fields {name} {}",
            contract.fields.iter().map(field).collect::<Vec<_>>().join(" ")
        ));
        let rules = contract
            .rules
            .iter()
            .map(|rule| &rule.id)
            .chain(contract.format.rules.iter().map(|rule| &rule.id));
        found.extend(rules.map(|rule| format!("rule {name} {rule}")));
        found.extend(contract.vocabulary.concepts.iter().map(|concept| format!("concept {}", concept.id)));
    }
    found
}

#[test]
fn every_released_name_is_kept_and_every_new_one_is_listed() {
    let listed = std::fs::read_to_string(root().join("fixtures/released/surface.txt")).unwrap();
    let listed: BTreeSet<String> = listed.lines().map(str::to_owned).collect();
    let present: BTreeSet<String> = [flags(), keys(), builtins()].concat().into_iter().collect();
    let lines = |only: &BTreeSet<String>, other| {
        only.difference(other).map(|line| format!("\n{line}")).collect::<String>()
    };
    assert!(listed.is_subset(&present), "these were released, and are gone:{}", lines(&listed, &present));
    assert!(present.is_subset(&listed), "add these to surface.txt, for good:{}", lines(&present, &listed));
}
