//! A field that a form leaves blank gets no value from its neighbours.

use crate::{check, check_each};

#[test]
fn the_next_label_is_no_value_of_a_blank_row() {
    for blank in ["", "-", "N/A"] {
        let table =
            format!("<table><tr><th>Owner<td>Tern Ltd<tr><th>Flag<td>{blank}<tr><th>Length<td>94 m</table>");
        let last =
            format!("<table><tr><th>Owner<td>Tern Ltd<tr><th>Flag<td>{blank}</table><p>Share this page");
        let terms = format!("<dl><dt>Owner<dd>Tern Ltd<dt>Flag<dd>{blank}<dt>Home port<dd>Hull</dl>");
        let text = format!("Owner       Tern Ltd\nFlag        {blank}\nHome port   Hull\n");
        let set_off = format!("Owner: Tern Ltd\nFlag: {blank}\n\nRecent Voyages\nHull   3 May\n");
        [table, last, terms, text, set_off].iter().for_each(|it| check("flag: string", it, &[("flag", "-")]));
    }
    check_each(
        "vessel: string",
        &[
            (
                "Vessel            Voyage   Berth\n                  518E     4\n\nPort of loading   Agent\nHull              Tern\n",
                "-",
            ),
            ("VESSEL            REMARKS\nN/A               Sails at dawn\n", "-"),
            ("Owner: Tern Ltd\nVessel:\nAnneke Bruin\n", "Anneke Bruin"),
        ],
    );
}

#[test]
fn a_value_may_stand_under_a_label_among_others_that_have_theirs_beside_them() {
    check_each("bank_name: string", &[("Branch:- Leeds\nBank Name:-\nHarlow Bank\n", "Harlow Bank")]);
    check_each(
        "diagnosis: string",
        &[("Born: 4 March 1980\nDiagnosis:\n\nAcute sinusitis\n", "Acute sinusitis")],
    );
    check_each(
        "guest: string",
        &[("<!doctype html><p>Room: 12<h5>Guest:</h5><h3>Dana Holt</h3>", "Dana Holt")],
    );
}

#[test]
fn a_like_label_does_not_stand_in_for_a_blank_one() {
    for blank in ["", "N/A"] {
        let text = format!("Inode count: 3050\nBlock count: {blank}\nReserved block count: 610\n");
        check("block_count: integer", &text, &[("block_count", "-")]);
    }
    check(
        "invoice_date: date",
        "Invoice no: 417\nInvoice date: N/A\nEvent: 22 August 2026\n",
        &[("invoice_date", "-")],
    );
}

#[test]
fn no_part_of_a_placeholder_is_a_value() {
    check_each("mac_address: string", &[("Name: core-1\nMAC Address: N/A\n", "-")]);
    check_each("author: string", &[("<!doctype html><h1>Salt Orchard</h1><p>By <a href=/a>N/A</a>", "-")]);
}

#[test]
fn a_dash_for_this_year_does_not_give_last_years_figure() {
    let sheet = "<table><tr><td><td><td>2026<td><td>2025<tr><td>Fixed assets<td><td>5,100<td><td>6,200\
        <tr><td>Stocks<td>2,140<td><td>1,895<td><tr><td>Cash<td>-<td><td>6,048<td></table>";
    check("stocks: decimal, cash: decimal", sheet, &[("stocks", "2140"), ("cash", "-")]);
}
