//! Lists of values, and tables.

use crate::{check, example, learn};

#[test]
fn a_list_in_one_line() {
    let sheet = |crew: &[&str]| {
        format!("Watch sheet\nVessel: Petrel\nAboard: {}\nWeather: fair, dry\n", crew.join(", "))
    };
    let label = |crew: &[&str]| example(&sheet(crew), &format!(r#"{{"crew": {crew:?}}}"#));
    let examples = [
        label(&["Ana Roe", "Bo Tveit"]),
        label(&["Cai Lund", "Dee Marsh", "Eli Novak"]),
        label(&["Fay Orr"]),
    ];
    let learning = learn("fields: {crew: {items: string}}", &examples);
    check(
        &learning,
        &sheet(&["Gus", "Hal de Wit", "Ida Sun", "Jo Park"]),
        r#"{"crew":["Gus","Hal de Wit","Ida Sun","Jo Park"]}"#,
    );
}

/// Each row is a day and month, a text and an amount with `S` for money going out.
fn statement(year: u32, rows: &[(&str, &str, &str)]) -> String {
    let rows: String = rows
        .iter()
        .map(|(day, text, amount)| format!("{day} {text} {amount}\n   Ref 7731 fee 0,40\n"))
        .collect();
    format!(
        "Talbank\nAuszug vom 28.06.{year}\nAlter Stand 1.000,00 H\nTag Vorgang Umsatz\n{rows}Neuer Stand 2.417,30 H\n"
    )
}

#[test]
fn a_table_with_signs_and_days_without_a_year() {
    let contract = "fields: {moves: {type: list, fields: {day: date, sum: decimal}}}";
    let examples = [
        example(
            &statement(2025, &[("13.06.", "Miete", "640,00 S"), ("21.06.", "Lohn Juni", "2.100,00 H")]),
            r#"{"moves": [{"day": "2025-06-13", "sum": -640}, {"day": "2025-06-21", "sum": 2100}]}"#,
        ),
        example(
            &statement(
                2024,
                &[("02.06.", "Zins", "1,15 H"), ("17.06.", "Strom", "58,00 S"), ("19.06.", "Bar", "58,00 S")],
            ),
            r#"{"moves": [{"day": "2024-06-02", "sum": 1.15}, {"day": "2024-06-17", "sum": -58}, {"day": "2024-06-19", "sum": -58}]}"#,
        ),
    ];
    let rows = [
        ("01.06.", "Markt am See", "12,90 S"),
        ("04.06.", "Erstattung", "30,00 H"),
        ("05.06.", "Bahn", "7,00 S"),
        ("26.06.", "Kino", "9,50 S"),
    ];
    check(
        &learn(contract, &examples),
        &statement(2026, &rows),
        r#"{"moves":[{"day":"2026-06-01","sum":-12.90},{"day":"2026-06-04","sum":30.00},{"day":"2026-06-05","sum":-7.00},{"day":"2026-06-26","sum":-9.50}]}"#,
    );
}

#[test]
fn a_table_with_text_under_headers_that_no_finder_knows() {
    let note = |rows: &[(&str, u32, u32)]| {
        let lines: String =
            rows.iter().map(|(name, sown, up)| format!("{name:<22}{sown:>6}{up:>8}\n")).collect();
        format!(
            "Nursery count\nBed: 7\n\nCultivar                Sown  Struck\n{lines}\nAll beds checked: 12\n"
        )
    };
    let label = |rows: &[(&str, u32, u32)]| {
        let items: Vec<_> =
            rows.iter().map(|(name, _, up)| format!(r#"{{"plant": "{name}", "alive": {up}}}"#)).collect();
        example(&note(rows), &format!(r#"{{"counts": [{}]}}"#, items.join(", ")))
    };
    let examples = [
        label(&[("Dwarf box", 40, 31), ("Yew", 25, 19)]),
        label(&[("Sea holly", 60, 44), ("Red valerian", 18, 9), ("Thrift", 90, 72)]),
    ];
    check(
        &learn("fields: {counts: {type: list, fields: {plant: string, alive: integer}}}", &examples),
        &note(&[("Wild marjoram", 33, 30), ("Rue", 14, 2), ("Lesser sea lavender", 50, 41)]),
        r#"{"counts":[{"plant":"Wild marjoram","alive":30},{"plant":"Rue","alive":2},{"plant":"Lesser sea lavender","alive":41}]}"#,
    );
}

#[test]
fn a_list_in_one_text_is_split_whole() {
    let card = |pests: &str| format!("Visit card\nStand: 4\nUnwelcome: {pests}\nSigned for the society\n");
    let label = |pests: &str, items: &str| example(&card(pests), &format!(r#"{{"pests": {items}}}"#));
    let contract = "fields: {pests: {items: string}}";
    // One item shows no separator.
    check(
        &learn(contract, &[label("mice", r#"["mice"]"#)]),
        &card("small hive beetle, wax moth (old, dead); varroa"),
        r#"{"pests":["small hive beetle","wax moth (old, dead)","varroa"]}"#,
    );
    let examples = [
        label("wasps, chalk brood and mice", r#"["mice", "wasps", "chalk brood"]"#),
        label("varroa", r#"["varroa"]"#),
        label("none", "null"),
    ];
    let learning = learn(contract, &examples);
    check(&learning, &card("sand wasps and wax moth"), r#"{"pests":["sand wasps","wax moth"]}"#);
    check(&learning, &card("none"), "{}");
}

#[test]
fn a_line_that_lacks_what_every_row_had_makes_no_row() {
    let ledger =
        |rows: &str| format!("Fenn Savings Club\nMember: 41\nDay Entry Paid Held\n{rows}Thank you\n");
    let examples = [
        example(
            &ledger("2026-01-05 Dues 4.00 104.00\n2026-01-12 Raffle 2.50 106.50\n"),
            r#"{"rows": [{"day": "2026-01-05", "paid": 4}, {"day": "2026-01-12", "paid": 2.5}]}"#,
        ),
        example(&ledger("2026-02-02 Dues 6.00 112.50\n"), r#"{"rows": [{"day": "2026-02-02", "paid": 6}]}"#),
    ];
    let learning = learn("fields: {rows: {type: list, fields: {day: date, paid: decimal}}}", &examples);
    let next = "2026-03-02 Dues 5.00 117.50\nof it for the hall 1.00 117.50\n2026-03-09 Fine 0.50 118.00\n";
    let whole = r#"{"rows":[{"day":"2026-03-02","paid":5.00},{"day":"2026-03-09","paid":0.50}]}"#;
    let found = crate::data(&learning, &ledger(next));
    assert!(found == whole || found == "{}", "{found}");
}

#[test]
fn examples_of_one_item_do_not_cut_a_list_short() {
    let page = |names: &[&str], between: &str| {
        let links: Vec<_> = names.iter().map(|name| format!("<a href=/p>{name}</a>")).collect();
        format!(
            "<!doctype html><h1>Crew sheet</h1><table><tr><td>Helm:</td><td>{}</td></tr>\
             <tr><td>Galley:</td><td><a href=/p>Bo Lund</a></td></tr></table>",
            links.join(between)
        )
    };
    let label = |name| example(&page(&[name], ""), &format!(r#"{{"x": ["{name}"]}}"#));
    let learning = learn("fields: {x: {items: string}}", &["Una Brekke", "Joss Imrie"].map(label));
    for between in [", ", "<br>"] {
        check(&learning, &page(&["Ada Finch", "Cai Okoro"], between), r#"{"x":["Ada Finch","Cai Okoro"]}"#);
    }
}
