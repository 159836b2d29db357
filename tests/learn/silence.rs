//! Documents that lack what the examples had, or that print it a little otherwise.

use crate::{check, data, example, learn};

#[test]
fn a_neighbouring_label_does_not_fill_a_blank() {
    let beside =
        |name: &str| format!("Harrow wharf\nDocket: HW-41\nBrought in by: {name:<20}Moored at: Cawdle\n");
    let under =
        |name: &str| format!("Harrow wharf\n\nDocket\nHW-41\n\nBrought in by\n{name}\n\nMoored at\nCawdle\n");
    for form in [&beside as &dyn Fn(&str) -> String, &under] {
        let examples = ["Ada Quill", "Bo Marsh", "Odile Farrant"]
            .map(|it| example(&form(it), &format!(r#"{{"x": "{it}"}}"#)));
        let learning = learn("fields: {x: string}", &examples);
        check(&learning, &form("Cy Tern"), r#"{"x":"Cy Tern"}"#);
        check(&learning, &form(""), "{}");
    }
}

#[test]
fn the_next_headings_items_do_not_fill_an_empty_list() {
    let page = |items: &[&str]| {
        let items = String::from_iter(items.iter().map(|it| format!("<li>{it}</li>")));
        format!(
            "<html><h1>Harrow wharf</h1><p>Docket: HW-41</p><h2>Carrying</h2><ul>{items}</ul><h2>Refused</h2><ul><li>Chaff</li><li>Wet hay</li></ul></html>"
        )
    };
    let examples = [&["Teff", "Winter rye"][..], &["Oats", "Spelt", "Vetch"], &["Barley", "Flax"]]
        .map(|it| example(&page(it), &format!(r#"{{"x": {it:?}}}"#)));
    let learning = learn("fields: {x: {type: list, items: string}}", &examples);
    check(&learning, &page(&["Millet", "Peas"]), r#"{"x":["Millet","Peas"]}"#);
    check(&learning, &page(&[]), "{}");
}

#[test]
fn a_member_is_not_taken_from_another_column() {
    let page = |header: &str, rows: &[[&str; 4]]| {
        let rows = String::from_iter(rows.iter().map(|it| format!("| {} |\n", it.join(" | "))));
        format!("# Harrow wharf\n\n| Crop | {header} | Owed |\n|---|---|---|---|\n{rows}")
    };
    let examples = [
        [["Teff", "33", "24", "371.99"], ["Oats", "12", "7", "98.50"]],
        [["Spelt", "8", "61", "55.10"], ["Vetch", "54", "19", "790.00"]],
        [["Flax", "41", "3", "202.75"], ["Peas", "26", "88", "16.40"]],
    ];
    let examples = examples.map(|rows| {
        let items = rows.map(|[a, b, _, c]| format!(r#"{{"a": "{a}", "b": {b}, "c": {c}}}"#));
        example(&page("Sacks | Bay", &rows), &format!(r#"{{"x": [{}]}}"#, items.join(", ")))
    });
    let learning = learn("fields: {x: {type: list, fields: {a: string, b: integer, c: decimal}}}", &examples);
    let rows = [["Rye", "5", "77", "10.20"], ["Hemp", "9", "66", "30.40"]];
    check(
        &learning,
        &page("Sacks | Bay", &rows),
        r#"{"x":[{"a":"Rye","b":5,"c":10.20},{"a":"Hemp","b":9,"c":30.40}]}"#,
    );
    assert!(!data(&learning, &page("Bay | Sacks", &rows)).contains(r#""b":5"#));
    assert!(!data(&learning, &page("Sacks | Bay", &[rows[0], ["Hemp", "", "66", "30.40"]])).contains("66"));
}

#[test]
fn plain_examples_show_how_a_doubtful_number_is_meant() {
    let slip =
        |number: &str| format!("Harrow wharf\nDocket: HW-41\nLeft over: {number}\nKeep this slip safe\n");
    let teach = |all: [(&str, &str); 3]| {
        learn(
            "fields: {x: decimal}",
            &all.map(|(text, value)| example(&slip(text), &format!(r#"{{"x": {value}}}"#))),
        )
    };
    let commas = teach([("1.204,50", "1204.50"), ("75,10", "75.10"), ("3,5", "3.5")]);
    check(&commas, &slip("1,250"), r#"{"x":1.250}"#);
    check(&commas, &slip("1.250"), r#"{"x":1250}"#);
    let points = teach([("204.50", "204.50"), ("75.10", "75.10"), ("3.5", "3.5")]);
    check(&points, &slip("12 400.25"), r#"{"x":12400.25}"#);
}

#[test]
fn a_sheet_without_the_column_gives_nothing() {
    let sheet = |left: &str| format!("Docket,Left over,Drawn,Checked by\nHW-41,{left},31.40,Hugo Marsh\n");
    let examples = ["120.5", "75.1", "3.5"].map(|it| example(&sheet(it), &format!(r#"{{"x": {it}}}"#)));
    let learning = learn("fields: {x: decimal}", &examples);
    check(&learning, &sheet("8.25"), r#"{"x":8.25}"#);
    check(&learning, "Docket,Drawn,Checked by\nHW-42,67.40,Noel Ashby\n", "{}");
}

#[test]
fn a_box_that_is_not_ticked_signals_nothing() {
    let form =
        |boxes: &str| format!("Harrow wharf\nDocket: HW-41\nWent by: {boxes}\nChecked by: Hugo Marsh\n");
    let (air, sea) = ("[x] plane  [ ] barge", "[ ] plane  [x] barge");
    let examples = [(air, "air"), (sea, "sea"), (air, "air")]
        .map(|(it, x)| example(&form(it), &format!(r#"{{"x": "{x}"}}"#)));
    let learning = learn("fields: {x: {type: enum, values: [air, sea]}}", &examples);
    check(&learning, &form(air), r#"{"x":"air"}"#);
    check(&learning, &form(sea), r#"{"x":"sea"}"#);
    check(&learning, &form("[ ] plane  [ ] barge"), "{}");
}

#[test]
fn a_text_is_not_cut_at_its_own_bracket_or_after_the_examples_lines() {
    let form = |name: &str| {
        format!("Harrow wharf\nDocket: HW-41\nBrought in by: {name} (member 13)\nChecked by: Hugo Marsh\n")
    };
    let examples = ["Ada Quill", "Bo Marsh", "Odile Farrant"]
        .map(|it| example(&form(it), &format!(r#"{{"x": "{it}"}}"#)));
    let learning = learn("fields: {x: string}", &examples);
    check(&learning, &form("Brill (UK)"), r#"{"x":"Brill (UK)"}"#);

    let form = |lines: &str| {
        format!("Harrow wharf\n\nCart it to:\n{}\n\nChecked by: Hugo Marsh\n", lines.replace(", ", "\n"))
    };
    let examples = ["4 Mill Lane, Elmsby", "Unit 2, 19 Quay Road, Norwick", "77 High Row, Tarn"]
        .map(|it| example(&form(it), &format!(r#"{{"x": "{it}"}}"#)));
    let learning = learn("fields: {x: string}", &examples);
    check(&learning, &form("2 Ash Way, Cawdle"), r#"{"x":"2 Ash Way, Cawdle"}"#);
    check(&learning, &form("Flat 3, Rook House, 8 Long Walk, Brill, BR1 4QQ"), "{}");
}

#[test]
fn one_row_is_told_from_its_sum() {
    let page = |rows: &[[&str; 3]], sum: &str| {
        let rows = String::from_iter(rows.iter().map(|[a, b, c]| format!("| {a} | {b} | 7 | {c} |\n")));
        format!(
            "# Harrow wharf\n\n| Crop | Sacks | Bay | Owed |\n|---|---|---|---|\n{rows}| All told | | | {sum} |\n"
        )
    };
    let examples = [
        ([["Teff", "33", "371.99"], ["Oats", "12", "98.51"]], "470.50"),
        ([["Spelt", "8", "55.11"], ["Vetch", "54", "790.02"]], "845.13"),
        ([["Flax", "41", "202.75"], ["Peas", "26", "16.41"]], "219.16"),
    ];
    let examples = examples.map(|(rows, sum)| {
        let items = rows.map(|[a, b, c]| format!(r#"{{"a": "{a}", "b": {b}, "c": {c}}}"#));
        example(&page(&rows, sum), &format!(r#"{{"x": [{}]}}"#, items.join(", ")))
    });
    let learning = learn("fields: {x: {type: list, fields: {a: string, b: integer, c: decimal}}}", &examples);
    check(&learning, &page(&[["Rye", "5", "329.17"]], "329.17"), r#"{"x":[{"a":"Rye","b":5,"c":329.17}]}"#);
}

#[test]
fn a_cell_that_its_table_shows_empty_does_not_cost_the_list() {
    let page = |rows: &[[&str; 3]]| {
        let rows = String::from_iter(
            rows.iter().map(|[a, b, c]| format!("<tr><td>{a}</td><td>{b}</td><td>{c}</td></tr>")),
        );
        format!(
            "<html><h1>Harrow wharf</h1><table><tr><th>Crop</th><th>Sacks</th><th>Owed</th></tr>{rows}</table></html>"
        )
    };
    let examples = [
        [["Teff", "33", "371.99"], ["Oats", "12", "98.51"]],
        [["Spelt", "8", "55.11"], ["Vetch", "54", "790.02"]],
        [["Flax", "41", "202.75"], ["Peas", "26", "16.41"]],
    ];
    let examples = examples.map(|rows| {
        let items = rows.map(|[a, b, c]| format!(r#"{{"a": "{a}", "b": {b}, "c": {c}}}"#));
        example(&page(&rows), &format!(r#"{{"x": [{}]}}"#, items.join(", ")))
    });
    let learning = learn("fields: {x: {type: list, fields: {a: string, b: integer, c: decimal}}}", &examples);
    let rows = [["Rye", "5", "10.21"], ["Hemp", "", "30.42"], ["Kale", "9", "11.11"]];
    let want = r#"{"x":[{"a":"Rye","b":5,"c":10.21},{"a":"Hemp","c":30.42},{"a":"Kale","b":9,"c":11.11}]}"#;
    check(&learning, &page(&rows), want);
}
