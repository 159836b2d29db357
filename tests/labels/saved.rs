//! One document as other programs pass it on: quoted, double-spaced, in a page, or with its cells only joined.

use crate::check;

const FIELDS: &str = "port_of_loading: string, printed: date, \
    cargo: {type: list, fields: {description: string, pieces: integer, weight: decimal}}";
const WANT: [(&str, &str); 3] = [
    ("port_of_loading", "Hull"),
    ("printed", "2026-06-02"),
    (
        "cargo",
        "[{description: Steel flanges for pumps, pieces: 4, weight: 315.5}, {description: Rope, weight: 20.0}]",
    ),
];
const MANIFEST: &str = "\
Cargo manifest
Printed: Jun  2 10:15:00 2026
Heron Freight loads on working days only.
Ask the master before you board.

Vessel                          Port of loading    Port of discharge
Anneke Bruin of the Lowlands    Hull               Ghent

Description               Pieces    Weight
Steel flanges for pumps        4     315.5
Rope                                  20.0
";

#[test]
fn quoted_or_double_spaced_text_keeps_its_layout() {
    check(FIELDS, MANIFEST, &WANT);
    check(FIELDS, &String::from_iter(MANIFEST.lines().map(|line| format!("> {line}\n"))), &WANT);
    let text = MANIFEST
        .replace("flanges for pumps        4     315.5", "flanges                  4     315.5\nfor pumps");
    check(FIELDS, &text.replace('\n', "\n\n"), &WANT);
}

#[test]
fn a_page_keeps_the_columns_of_its_spaces() {
    check(FIELDS, &format!("<!doctype html><pre>{MANIFEST}</pre>"), &WANT);
    let address = "<!doctype html><pre>Ship to:\r\n12 Mill Lane\r\nLeeds LS1 4AB</pre>";
    check("shipping_address: string", address, &[("shipping_address", "12 Mill Lane, Leeds LS1 4AB")]);
    let kept = MANIFEST.replace("Jun  2", "Jun 2").replace("  ", "&nbsp;&nbsp;").replace('\n', "<br>");
    check(FIELDS, &format!("<!doctype html><div>{kept}</div>"), &WANT);
}

#[test]
fn cells_that_are_only_joined_get_their_columns() {
    let head = MANIFEST.split("Vessel").next().unwrap();
    let rows = "Vessel|Port of loading|Port of discharge\nAnneke Bruin of the Lowlands|Hull|Ghent\n\n\
        Description|Pieces|Weight\nSteel flanges for pumps|4|315.5\nRope||20.0\n";
    check(FIELDS, &format!("{head}{}", rows.replace('|', "\t")), &WANT);
    check(FIELDS, &format!("{head}{}", rows.replace('|', " | ")), &WANT[1..]);
    check(FIELDS, &format!("{head}{}", rows.replace("||", "|").replace('|', "  ")), &WANT);
}

#[test]
fn a_menu_or_a_limit_is_no_row_and_no_quotation() {
    check("brand: string", "Shop | Brand | Sale\nHelp | Careers | Terms\n", &[("brand", "-")]);
    let tiers = "Weight    Price\n> 5 kg     6.00\n> 20 kg   12.00\n> 50 kg   20.00\n";
    check(
        "tiers: {type: list, fields: {weight: string, price: decimal}}",
        tiers,
        &[("tiers[0].weight", "> 5 kg")],
    );
}

#[test]
fn thousands_commas_make_no_csv() {
    let text = "Cash 48,210 Debts 12,900\nStock 31,750 Cards 3,410\nTools 9,040 Loans 16,310\nLand 89,000 Equity 40,000\n";
    check("stock: decimal", text, &[("stock", "31750")]);
}

#[test]
fn a_list_with_two_cells_in_one_column_is_not_given() {
    let text = "Name                  Party         Votes\nAda Quill   17        Green           412\nBen Marsh   22        Labour          388\n";
    check("results: {type: list, fields: {name: string, votes: integer}}", text, &[("results", "-")]);
}

#[test]
fn a_terminals_colours_are_no_part_of_a_value() {
    check(
        "state: string",
        "Host: core-1\n\x1b[1mState:\x1b[0m \x1b[1;32mrunning\x1b[0m\x1b[K\n",
        &[("state", "running")],
    );
}
