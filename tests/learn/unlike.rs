//! Documents of a known layout that differ from every example: a value is right or missing, and a list is whole.

use fieldwright::Learning;

use crate::support::extract;
use crate::{check, example, learn};

const COUNTS: &str = "fields: {counts: {type: list, fields: {plant: string, alive: integer}}}";

/// Learns from two documents that `write` makes of rows.
fn counts(write: impl Fn(&[(&str, &str)]) -> String) -> Learning {
    let label = |rows: &[(&str, &str)]| {
        let items: Vec<_> =
            rows.iter().map(|(name, up)| format!(r#"{{"plant": "{name}", "alive": {up}}}"#)).collect();
        example(&write(rows), &format!(r#"{{"counts": [{}]}}"#, items.join(", ")))
    };
    learn(
        COUNTS,
        &[
            label(&[("Box", "31"), ("Yew", "19")]),
            label(&[("Holly", "44"), ("Sedge", "9"), ("Thrift", "72")]),
        ],
    )
}

fn aligned(rows: &[(&str, &str)]) -> String {
    let lines: String = rows.iter().map(|(name, up)| format!("{name:<22}{:>6}{up:>8}\n", "east")).collect();
    format!("Nursery count\nBed: 7\n\nCultivar                Side  Struck\n{lines}\nAll beds were checked\n")
}

fn delimited(rows: &[(&str, &str)]) -> String {
    let lines: String = rows.iter().map(|(name, up)| format!("{name};{up};east\n")).collect();
    format!("Cultivar;Struck;Side\n{lines}")
}

fn bulleted(rows: &[(&str, &str)]) -> String {
    let items: String =
        rows.iter().map(|(name, up)| format!("<li><i>{name}</i> <b>{up}</b> pots</li>")).collect();
    format!(
        "<!doctype html><h1>Nursery count</h1><p>Bed: 7</p><h3>Struck</h3><ul class=c>{items}</ul><p>Checked</p>"
    )
}

/// The lessons may give the whole of `want`, or nothing.
#[track_caller]
fn check_or_silent(learning: &Learning, text: &str, want: &str) {
    let found = crate::data(learning, text);
    assert!(found == want || found == "{}", "{found} from\n{text}\nby\n{}", learning.yaml());
}

#[test]
fn a_row_whose_leading_cell_is_empty_or_bad_is_not_lost() {
    for write in [aligned, delimited, bulleted] {
        let learning = counts(write);
        let rows = [("Rue", "2"), ("Sage", "15"), ("Dill", "6")];
        let whole = r#"{"counts":[{"plant":"Rue","alive":2},{"plant":"Sage","alive":15},{"plant":"Dill","alive":6}]}"#;
        check(&learning, &write(&rows), whole);
        for (at, bad) in (0..3).flat_map(|at| ["", "some", "7.5"].map(|bad| (at, bad))) {
            let mut rows = rows;
            rows[at].1 = bad;
            let found = crate::data(&learning, &write(&rows));
            assert!(found == "{}" || found.contains(rows[at].0), "{found} from\n{}", write(&rows));
        }
    }
}

#[test]
fn silence_has_its_reason() {
    let text = aligned(&[("Rue", "2"), ("Sage", "some"), ("Dill", "6")]);
    let said = format!("{:?}", extract(counts(aligned).yaml(), text).diagnostics);
    assert!(said.contains("what the lessons find for `counts` skips an item, unlike any example"), "{said}");
}

#[test]
fn no_row_is_invented() {
    let want = r#"{"counts":[{"plant":"Rue","alive":2},{"plant":"Dill","alive":6}]}"#;
    check_or_silent(&counts(aligned), &aligned(&[("Rue", "2"), ("Dill", "6"), ("Total", "8")]), want);
    check_or_silent(&counts(delimited), "Cultivar;Sown;Struck;Side\nRue;14;2;east\nDill;30;6;east\n", want);
    let numbered = bulleted(&[("Rue 4", "2"), ("Dill", "6")]);
    check_or_silent(&counts(bulleted), &numbered, &want.replace("Rue", "Rue 4"));
}

#[test]
fn a_rows_text_is_not_cut_short() {
    let want = r#"{"counts":[{"plant":"Rue","alive":2},{"plant":"Lesser Sea Lavender","alive":6}]}"#;
    check_or_silent(&counts(bulleted), &bulleted(&[("Rue", "2"), ("Lesser Sea Lavender", "6")]), want);
    let wrapped = aligned(&[("Rue", "2"), ("Lesser Sea", "6")]).replace("6\n", "6\n  Lavender\n");
    check_or_silent(&counts(aligned), &wrapped, want);
}

#[test]
fn examples_may_show_that_only_some_rows_count() {
    let sheet = |rows: [(&str, &str, u32); 3]| {
        let lines: String =
            rows.iter().map(|(name, state, up)| format!("{name:<12}{state:<10}{up:>6}\n")).collect();
        format!("Nursery count\n\nCultivar    State     Struck\n{lines}")
    };
    let label = |[a, b, c]: [&str; 3], [x, y]: [u32; 2]| {
        let items =
            format!(r#"{{"counts": [{{"plant": "{a}", "alive": {x}}}, {{"plant": "{c}", "alive": {y}}}]}}"#);
        (sheet([(a, "kept", x), (b, "burnt", 50), (c, "kept", y)]), items)
    };
    let examples = [label(["Box", "Ash", "Yew"], [31, 19]), label(["Holly", "Elm", "Sedge"], [44, 9])];
    let (text, want) = label(["Rue", "Oak", "Dill"], [2, 6]);
    check(
        &learn(COUNTS, &examples.map(|(text, items)| example(&text, &items))),
        &text,
        &want.replace(' ', ""),
    );
}

#[test]
fn a_list_that_goes_on_in_the_next_line_does_not_lose_its_tail() {
    let card = |pests: &str| format!("Visit card\nStand: 4\nUnwelcome: {pests}\nSigned for the society\n");
    let label = |pests: &[&str]| example(&card(&pests.join("; ")), &format!(r#"{{"pests": {pests:?}}}"#));
    let learning = learn(
        "fields: {pests: {items: string}}",
        &[label(&["mice", "wasps"]), label(&["ants", "mites", "slugs"])],
    );
    for pests in ["mice; wax moth;\nants", "mice; wax\nmoth; ants"] {
        check_or_silent(&learning, &card(pests), r#"{"pests":["mice","wax moth","ants"]}"#);
    }
}
