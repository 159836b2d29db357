//! The content decides the format.

use fieldwright::InputKind::{self, *};

use crate::files::read;

#[test]
fn kinds_of_text() {
    let late_page =
        format!("{}<html><body><p>Hello</p></body></html>", "Warning: disk is slow\n".repeat(5000));
    let cases: &[(&str, InputKind)] = &[
        ("", Empty),
        (" \r\n\t", Empty),
        ("Total: 12.50\nDue date: 2026-01-31", Text),
        ("Well, we came, we saw.\nThen, alas, we left.\nSo, that was, roughly, it.", Text),
        ("Milk 1,20\nBread 2,50\nTotal 3,70", Text),
        ("Subtotal 1,200.00\nTax 1,040.00\nTotal 2,240.00", Text),
        ("2026-01-05 10:00:00,120 started\n2026-01-05 10:00:01,450 done", Text),
        ("[Draft] Invoice 12", Text),
        ("[1] See the note.", Text),
        ("{name}, your order has shipped", Text),
        ("<ada@example.org> wrote this", Text),
        ("Use <html> at the top of a page.", Text),
        ("From: Hollin Ltd\nTo: Marsh Lane\nDate: 3 May 2026\n\nTotal: 12", Text),
        ("From: shop@example.org\nDate: 3 May 2026\nTotal: 12", Text),
        ("Bill to:\n  Marsh Lane Library\n  4 Fen Road\nTotal: 12", Text),
        ("#  Item   Price\n1  Nail   0.10", Text),
        ("*** THANK YOU ***\nCard **** 1234", Text),
        ("Supercalifragilisticexpialidocious", Text),
        ("9f86d081884c7d659a2feaa0c55ad015", Text),
        ("1234567890123456", Text),
        ("VG90YWw6IDEyLjUwIEVVUg==", Base64),
        ("# Notes\n\nSome text", Markdown),
        ("a | b\n--|--\n1 | 2", Markdown),
        ("---\ntitle: Notes\n---\nSome text", Markdown),
        ("**Total:** 12", Markdown),
        ("# settings\nname: shop\nport: 80", Yaml),
        ("---\nDue date: 2026-01-31", Yaml),
        ("- Name: nail\n  Price: 1", Yaml),
        ("{\"a\": 1}", Json),
        ("// export\n[1, 2]", Json),
        ("{\"a\": 1}\n{\"a\": 2}", Json),
        ("<order><id>7</id></order>", Xml),
        ("<article><sku>7</sku><price>2</price></article>", Xml),
        ("<?xml version='1.0'?><!-- note --><a/>", Xml),
        ("<?xml version='1.0'?><html><body>Hello</body></html>", Html),
        ("<div>Hello</div>", Html),
        (&late_page, Html),
        ("name,price\nnail,0.10", Csv),
        ("Name;Preis\nNagel;0,10\nNiete;0,20", Csv),
        ("id,count,price\n1,2,3\n4,5,6", Csv),
        ("name, count, price\nnail, 2, 3\nbolt, 5, 6", Csv),
        ("name|count|price\nnail|2|3", Csv),
        ("Stock\nby shelf\n\nname,count,price\nnail,2,3", Csv),
        ("From: ada@example.org\nSubject: Hello\n\nHi", Email),
        ("From ada Mon Jan  5 10:00:00 2026\nMessage-ID: <1@x>\nSubject: Hello\n\nHi", Email),
    ];
    let wrong: Vec<_> = cases
        .iter()
        .map(|(text, want)| (format!("{text:.60}"), read(text).kind, *want))
        .filter(|case| case.1 != case.2)
        .collect();
    assert_eq!(wrong, []);
}

#[test]
fn a_name_settles_what_the_content_leaves_open() {
    for (text, name, want) in [
        ("Due date: 2026-01-31", "a.YML", Yaml),
        ("Some *text*", "a.md", Markdown),
        ("name, price\nnail, 2", "a.csv", Csv),
        ("Some <b>text</b>", "a.html", Html),
        ("From: ada@example.org\nPriority: high\n\nHi", "a.eml", Email),
    ] {
        let mut options = fieldwright::ReadOptions::default();
        options.file_name = Some(name);
        assert_eq!(
            (read(text).kind, fieldwright::read(text.as_bytes(), &options).unwrap().kind()),
            (Text, want),
            "{name}"
        );
    }
}

/// The names in a table of two tools, with further columns.
fn names(delimiter: &str, header: &[String], cells: &[String]) -> (InputKind, serde_json::Value) {
    let row = |start: [&str; 2], rest: &[String]| {
        format!("{}{delimiter}{}\n", start.join(delimiter), rest.join(delimiter))
    };
    let text =
        row(["name", "price"], header) + &row(["Hammer", "1.50"], cells) + &row(["Saw", "2.50"], cells);
    let mut found = crate::files::data("items: {type: list, fields: {name: string, price: decimal}}", &text);
    (read(text).kind, found["items"].take())
}

fn tools() -> (InputKind, serde_json::Value) {
    (Csv, serde_json::json!([{"name": "Hammer", "price": 1.5}, {"name": "Saw", "price": 2.5}]))
}

#[test]
fn no_cells_content_changes_the_kind_of_a_table() {
    let long = "x".repeat(40_000);
    for cell in [
        "use ```make``` here",
        "\"```\ncode\n```\"",
        "<html><body><p>Hello</p></body></html>",
        "\"a\n# Title\n**bold**\"",
        "%PDF-1.4 1 0 obj",
        "two  spaces",
        &long,
    ] {
        for delimiter in [",", ";", "\t", "|"] {
            assert_eq!(
                names(delimiter, &["note".into()], &[cell.into()]),
                tools(),
                "{cell:.40} after {delimiter}"
            );
        }
    }
}

#[test]
fn a_table_may_have_any_width() {
    for (width, stem, cell) in
        [(6, "Q", "7"), (70, "", "7"), (300, "col_", ""), (6000, "field_", "7"), (6000, "field_", "")]
    {
        let header: Vec<String> = (1..=width).map(|number| format!("{stem}{number}")).collect();
        let cells: Vec<String> = (0..width).map(|at| if at == 0 { "7" } else { cell }.into()).collect();
        assert_eq!(names(",", &header, &cells), tools(), "{width} of {stem}");
    }
}
