//! Where a line breaks is chance: a text is whole on one line or on several.

use crate::{check, example, learn};

/// Learns one text field `x` from documents that `write` makes of a text as it is printed.
fn taught(write: impl Fn(&str) -> String, printed: &[&str]) -> fieldwright::Learning {
    let of = |text: &&str| example(&write(text), &format!(r#"{{"x": "{}"}}"#, text.replace('\n', " ")));
    learn("fields: {x: string}", &Vec::from_iter(printed.iter().map(of)))
}

fn card(stock: &str) -> String {
    format!("Fennel Nursery\nBed card\nSown with {stock}\nTrays 14\nWatered daily\n")
}

#[test]
fn a_text_runs_down_to_the_line_that_followed_the_examples() {
    let learning = taught(card, &["Purple Sage", "Alpine Thrift Bevan", "Sea Holly"]);
    check(
        &learning,
        &card("Giant Scabious and Dwarf\nMeadow Rue"),
        r#"{"x":"Giant Scabious and Dwarf Meadow Rue"}"#,
    );
    check(&learning, &card("Wood Spurge"), r#"{"x":"Wood Spurge"}"#);
}

#[test]
fn a_line_that_would_have_fitted_above_or_has_a_label_is_not_the_rest_of_a_text() {
    let learning = taught(card, &["Purple Sage", "Alpine Thrift Bevan", "Sea Holly"]);
    for line in ["Kept under glass until the last frost has passed", "Shade: half"] {
        check(&learning, &card(&format!("Wood Spurge\n{line}")), r#"{"x":"Wood Spurge"}"#);
    }
}

#[test]
fn a_text_may_have_fewer_lines_than_every_example() {
    let printed = [
        "Giant Scabious and Dwarf\nMeadow Rue",
        "Alpine Thrift and Common\nBox",
        "Sea Holly with Hart's\nTongue Fern",
    ];
    check(&taught(card, &printed), &card("Wood Spurge"), r#"{"x":"Wood Spurge"}"#);
}

#[test]
fn a_text_wraps_beside_the_next_columns_label() {
    let slip = |first: &str, second: &str| {
        format!(
            "Crew slip\nDuty:    {first:<26}Berth: 4\n         {second:<26}Watch: middle\n\nSigned on board\n"
        )
    };
    let learning = taught(|duty| slip(duty, ""), &["Deck Hand", "Second Cook", "Lamp Trimmer Aft"]);
    check(
        &learning,
        &slip("Stores, Safety and", "Ballast Keeper"),
        r#"{"x":"Stores, Safety and Ballast Keeper"}"#,
    );
}

#[test]
fn a_sentence_is_read_across_its_line_breaks() {
    let notice = |body: &str| format!("Tarn Ferries\nNotice to shippers\n\n{body}\n\nKeep this notice\n");
    let one_line = |boat: &str| {
        notice(&format!(
            "Your crates will cross aboard the {boat} (berth 2), and we\nshall write again when they have landed."
        ))
    };
    let learning = taught(one_line, &["Grey Heron", "Lady of Skelwith", "Merganser"]);
    for body in [
        "Because of the wind your crates will cross aboard the Northern\nDiver (berth 2), and we shall write when they have landed.",
        "Because of the wind and rain your crates will cross aboard the\nNorthern Diver (berth 2), and we shall write when they land.",
    ] {
        check(&learning, &notice(body), r#"{"x":"Northern Diver"}"#);
    }
}

#[test]
fn a_text_takes_neither_the_next_label_nor_the_next_sentence() {
    let learning = taught(card, &["Purple Sage", "Alpine Thrift Bevan", "Sea Holly"]);
    for stock in ["Wood Spurge Batch: 2207", "Wood Spurge. We will pot it on in the spring"] {
        let found = crate::data(&learning, &card(stock));
        assert!(["{}", r#"{"x":"Wood Spurge"}"#].contains(&&*found), "{found}");
    }
}
