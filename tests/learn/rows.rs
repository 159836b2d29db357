//! Which places of a row are its members, and what gives an amount its sign.

use crate::support::extract;
use crate::{check, data, example, learn};

const ITEMS: &str = "fields: {items: {type: list, fields: {name: string, quantity: integer}}}";

fn note(rows: &[(&str, u8)], postage: &str) -> String {
    let row = |(name, count): &(&str, u8)| format!("<tr><td>{name}</td><td>£8.45</td><td>{count}</td></tr>");
    format!(
        "<html><h2>On its way</h2><table><tr><th>Article</th><th>Each</th><th>Qty</th></tr>{}\
         <tr><td>Postage</td><td>£{postage}</td><td></td></tr><tr><td>Paid</td><td>£99.10</td><td></td></tr></table>",
        rows.iter().map(row).collect::<String>()
    )
}

fn items(rows: &[(&str, u8)]) -> String {
    let rows: Vec<_> =
        rows.iter().map(|(name, count)| format!(r#"{{"name":"{name}","quantity":{count}}}"#)).collect();
    format!(r#"{{"items":[{}]}}"#, rows.join(","))
}

#[test]
fn a_quantity_is_no_whole_price_and_no_part_of_a_name() {
    for drill in ["Drill", "Drill 2"] {
        let examples: [&[_]; 3] =
            [&[("Iron Pan", 1)], &[("Backpack", 3), ("Desk Lamp", 1), (drill, 2)], &[("Grinder", 1)]];
        let learning = learn(ITEMS, &examples.map(|rows| example(&note(rows, "4.99"), &items(rows))));
        for rows in [&[("Dock", 2)][..], &[("Dock", 1), ("Backpack (2-Pack)", 3)]] {
            check(&learning, &note(rows, "0.00"), &items(rows));
        }
    }
}

const ENTRIES: &str = "fields: {rows: {type: list, fields: {text: string, amount: decimal}}}";

/// Each row is a text and an amount.
fn entries(rows: &[&str]) -> String {
    let entry = |row: &&str| {
        let (text, amount) = row.rsplit_once(' ').unwrap();
        format!(r#"{{"text":"{text}","amount":{amount}}}"#)
    };
    format!(r#"{{"rows":[{}]}}"#, rows.iter().map(entry).collect::<Vec<_>>().join(","))
}

#[test]
fn a_rows_text_may_end_in_a_number() {
    let book =
        |rows: &[&str]| format!("Mill book\nHolder 4410\n\n{}\n\nClosed for the month\n", rows.join("\n"));
    let examples: [&[_]; 2] = [
        &["Monthly fee 14.27", "Card Fen Mill 215.25"],
        &["Refund 31.63", "Standing order 1913 91.56", "Cash 20.86"],
    ];
    let learning = learn(ENTRIES, &examples.map(|rows| example(&book(rows), &entries(rows))));
    let rows = ["Direct debit 6286 72.41", "Cash Porto 80.20"];
    check(&learning, &book(&rows), &entries(&rows));
}

const SIGNED: [&[&str]; 3] = [
    &["Interest 1.25", "Monthly fee -8.50", "Direct debit -66.25"],
    &["Salary 900.50", "Rent -158.25", "Card Fen -60.75", "Card Kiln -12.25"],
    &["Refund 20.50", "Salary 910.25", "Card Wren -31.50", "Rent -158.50"],
];
const NEXT: [&str; 5] =
    ["Salary 920.50", "Transfer 40.25", "Cash Porto -20.25", "Monthly fee -4.75", "Gym -30.50"];

#[test]
fn a_heading_gives_the_sign_of_rows_without_a_date() {
    let book = |rows: &[&str]| {
        let rows = rows.join("\n");
        let first_out = rows[..rows.find('-').unwrap()].rfind('\n').unwrap();
        let (paid_in, paid_out) = rows.split_at(first_out);
        format!(
            "Fen Savers\nDeposits and credits\n{paid_in}\nWithdrawals and debits{}\nPage 1 of 1\n",
            paid_out.replace('-', "")
        )
    };
    let learning = learn(ENTRIES, &SIGNED.map(|rows| example(&book(rows), &entries(rows))));
    check(&learning, &book(&NEXT), &entries(&NEXT));
}

#[test]
fn signs_that_nothing_explains_are_not_learnt_by_rote() {
    let book =
        |rows: &[&str]| format!("Fen Savers\nMovements\n{}\nPage 1 of 1\n", rows.join("\n").replace('-', ""));
    let learning = learn(ENTRIES, &SIGNED.map(|rows| example(&book(rows), &entries(rows))));
    assert_eq!(data(&learning, &book(&NEXT)), "{}");
}

#[test]
fn a_list_in_doubt_is_tried_again_with_rows_that_fit_less_well() {
    let log = |rows: &[&str]| {
        let lines: String = rows.iter().map(|row| format!("SPOILT shelves/top.k::{row}\n")).collect();
        format!("== firing starts ==\nloaded 606 pots\n\n== short summary ==\n{lines}== done in 36.24h ==\n")
    };
    let examples = [example(
        &log(&["pot_tall_blue - GlazeFault: run", "pot_wide_red - GlazeFault: run"]),
        r#"{"spoilt": ["pot_tall_blue", "pot_wide_red"]}"#,
    )];
    let learning = learn("fields: {spoilt: {items: string}}", &examples);
    // The first row earns less than the others, since it has neither the examples' shape nor their reason.
    let rows = ["jug - Crack", "pot_tall_red - GlazeFault: run", "pot_wide_blue - GlazeFault: run"];
    check(&learning, &log(&rows), r#"{"spoilt":["jug","pot_tall_red","pot_wide_blue"]}"#);
}

#[test]
fn a_skipped_row_with_a_blank_does_not_excuse_a_lost_one() {
    let examples: [&[_]; 2] = [&[("Iron Pan", 1)], &[("Backpack", 3), ("Desk Lamp", 1)]];
    let learning = learn(ITEMS, &examples.map(|rows| example(&note(rows, "4.99"), &items(rows))));
    let text = note(&[("Dock", 2), ("Rope", 7)], "4.99");
    check(&learning, &text.replace(">7<", ">7.5<"), "{}");

    // A lesson that allows any skipped row allows one with a blank.
    let wider = learning.yaml().replace("skips a last item with a blank", "skips a last item");
    assert_ne!(wider, learning.yaml());
    assert_eq!(extract(&wider, &text).data_json(), items(&[("Dock", 2), ("Rope", 7)]));
}
