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
