//! Text that holds a value without being one. Each case of `doubts.txt` is read in every place where
//! a value can stand.

use fieldwright::{Artifact, Options, Outcome};

use crate::support;

fn message(artifact: &Artifact, field: &str) -> String {
    let Some(Outcome::Unresolved(open)) = artifact.field(field) else { panic!("{}", artifact.to_json()) };
    open.message.to_string()
}

#[test]
fn a_part_is_never_taken_for_the_whole() {
    let (mut name, mut extractors, mut failures) = ("", Vec::new(), Vec::new());
    for line in include_str!("doubts.txt").lines().filter(|line| !line.is_empty() && !line.starts_with("# "))
    {
        let Some((written, want)) = line.split_once(" => ") else {
            let kind;
            (name, kind) = line[1..line.len() - 1].split_once(": ").expect("a field");
            let contract = |rule| format!("fields: {{{name}: {{type: {kind}{rule}}}, colour: string}}");
            extractors = ["", ", regex: '«(.+)»'"].map(|rule| support::extractor(&contract(rule))).into();
            continue;
        };
        let label = name.replace('_', " ");
        let places = [
            ("label", 0, format!("{label}: {written}\ncolour: red\n")),
            ("cell", 0, format!("{name},colour,size\n\"{}\",red,wide\n", written.replace('"', "\"\""))),
            ("key", 0, format!("{{\"{name}\": {written:?}}}")),
            ("group", 1, format!("«{written}»\n")),
        ];
        for (place, extractor, document) in places {
            let got = support::shown(&extractors[extractor].extract(document.as_bytes()), name);
            if got != want {
                failures.push(format!("{name} in a {place}: {line}, but got {got}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_message_names_the_cause() {
    for (kind, written, want) in [
        ("decimal", "<0.5", "`<0.5` is a bound, not a value"),
        ("money", "$100 - $200", "`$100 - $200` is a range, not one value"),
        ("boolean", "Yes / No", "`Yes / No` names more than one value"),
        ("{values: [paid, open]}", "to be paid", "`to be paid` may not mean `paid`"),
    ] {
        let artifact = support::extract(&format!("fields: {{result: {kind}}}"), format!("Result: {written}"));
        assert_eq!(message(&artifact, "result"), want);
    }
}

#[test]
fn a_constraint_does_not_pick_an_end_of_a_range() {
    let artifact = support::extract("fields: {size: {type: integer, max: 15}}", r#"{"size": "10-20"}"#);
    assert_eq!(support::shown(&artifact, "size"), "(ambiguous)");
}

#[test]
fn signs_that_only_divide_change_nothing() {
    for (field, text, want) in [
        ("total: money", "Total - 45,00 €", "45.00 EUR"),
        ("total: money", "Total :- 45,00 €", "45.00 EUR"),
        ("total: money", "Total      - 45,00 €", "(ambiguous)"),
        ("salary: money", "Salary => £500", "500 GBP"),
        ("salary: money", "> Salary:\n> £500", "500 GBP"),
        ("effective_date: date", "Effective date: 1 May 2025 - 30 April 2026", "2025-05-01"),
        ("tax: money", "Tax 19% - 38,00 €", "38.00 EUR"),
        ("notice: duration", "Notice: option 1 - 30 days", "P30D"),
    ] {
        let artifact = support::extract(&format!("fields: {{{field}}}"), text);
        assert_eq!(support::shown(&artifact, field.split_once(':').unwrap().0), want, "{text}");
    }
}

#[test]
fn a_locale_that_settles_nothing_is_named() {
    for tag in ["xx", "gb", "en-CA"] {
        let artifact =
            support::extract_with("fields: {sent: date}", "Sent: 03/04/2025", &support::locale(tag));
        let want = format!("03/04/2025 is 3 April or 4 March; the locale `{tag}` does not settle it");
        assert_eq!(message(&artifact, "sent"), want);
    }
}

#[test]
fn a_semicolon_in_a_cell_is_no_delimiter() {
    let artifact =
        support::extract("fields: {weight: decimal}", "name,weight,note\noak,\"1,250\",dry; cut\n");
    assert_eq!(support::shown(&artifact, "weight"), "1250");
}

#[test]
fn an_english_header_does_not_settle_a_row_with_semicolons() {
    for (row, options, want) in [
        ("2;2026-03-04;1.250", Options::default(), "(ambiguous)"),
        ("2;04.03.;1.250", Options::default(), "(ambiguous)"),
        ("2;2026-03-04 12.30;1.250", Options::default(), "(ambiguous)"),
        ("2.5;2026-03-04;1.250", Options::default(), "1.250"),
        ("2;04.03.2026;1,250", Options::default(), "(ambiguous)"),
        ("2;2026-03-04;1.250", support::locale("de"), "1250"),
        ("2,5;2026-03-04;1.250", Options::default(), "1250"),
        ("2;2026-03-04;1.25", Options::default(), "1.25"),
    ] {
        let artifact = support::extract_with(
            "fields: {amount: decimal}",
            format!("size;date;amount\n{row}\n"),
            &options,
        );
        assert_eq!(support::shown(&artifact, "amount"), want, "{row}");
    }
}
