//! Rows and numbers that only look like something else.

use crate::{check, check_each};

const ROWS: &str = "rows: {type: list, fields: {name: string, amount: decimal}}";

#[test]
fn a_drawn_table_reads_alike_in_any_stroke_and_in_a_page() {
    let plain = "+------+--------+\n| Name | Amount |\n+======+========+\n| Oats |    240 |\n| Rye  |     36 |\n+------+--------+\n";
    let double = "╔══════╤════════╗\n║ Name │ Amount ║\n╠══════╪════════╣\n║ Oats │    240 ║\n║ Rye  │     36 ║\n╚══════╧════════╝\n";
    let page = format!("<html><pre>\n{plain}</pre></html>");
    let want = "[{name: Oats, amount: 240}, {name: Rye, amount: 36}]";
    let bare = plain.replace("+======+========+\n", "");
    check_each(ROWS, &[(plain, want), (&bare, want), (double, want), (&page, want)]);
}

#[test]
fn a_header_may_count_in_steps_and_come_again_in_capitals() {
    let want = "[{name: Derby, amount: 89.00}, {name: Loafer, amount: 74.50}]";
    let sizes = "Name,36,38,40,42,Amount\nDerby,4,9,12,6,89.00\nLoafer,2,7,10,8,74.50\n";
    let joined = "Name,Shop,Amount\nDerby,Hull,89.00\nNAME,SHOP,AMOUNT\nLoafer,York,74.50\n";
    check_each(ROWS, &[(sizes, want), (joined, want)]);
}

#[test]
fn counts_that_look_like_years_head_no_table() {
    let page = "<html><table><tr><td>Name<td>2022<td>2023<tr><td>Skerry<td>620<td>587<tr><td>Holm<td>1998<td>2040</table></html>";
    let want = "[{name: Skerry, count_2023: 587}, {name: Holm, count_2023: 2040}]";
    check_each("rows: {type: list, fields: {name: string, count_2023: integer}}", &[(page, want)]);
}

#[test]
fn the_sum_of_a_whole_table_ends_it_whatever_the_rows_say() {
    let unnamed = "| Name | Finish | Amount |\n|---|---|---|\n| Den | Oak | 14.5 |\n| Hall | Oak | 26.0 |\n\
        | Loft | Ash | 7.5 |\n| Whole floor | | 48.0 |\n";
    let want = "[{name: Den, amount: 14.5}, {name: Hall, amount: 26.0}, {name: Loft, amount: 7.5}]";
    check_each(ROWS, &[(unnamed, want)]);
    let followed = "<html><table><tr><th>Expenses<th>Amount<tr><td>Tent<td>300.00<tr><td>Band<td>180.00\
        <tr><td>Total expenses<td>480.00<tr><td>Surplus<td>705.00</table></html>";
    let want = "[{name: Tent, amount: 300.00}, {name: Band, amount: 180.00}]";
    check_each("expenses: {type: list, fields: {name: string, amount: decimal}}", &[(followed, want)]);
}

#[test]
fn a_line_with_a_code_of_its_own_is_a_row_without_its_amount() {
    let text = "Plot    Name         Amount\nA1      Ada Quill    42.00\nA2      Bo Marsh     56.00\nB1      Cy Tern\n";
    let want = "[{plot: A1, name: Ada Quill}, {plot: A2, name: Bo Marsh}, {plot: B1, name: Cy Tern}]";
    check_each("rows: {type: list, fields: {plot: string, name: string}}", &[(text, want)]);
}

#[test]
fn a_base_a_charge_or_half_an_amount_is_not_the_value() {
    check_each("tax: decimal", &[("Sales tax on $250.00 at 8%\n", "-"), ("Sales tax of $20.00\n", "20.00")]);
    check_each("usage: decimal", &[("Usage    £84.20\n", "-"), ("Usage    84.20\n", "84.20")]);
    check_each("fare: decimal", &[("Fare: 37 80 EUR\nTip: 4.00 EUR\n", "-")]);
}

#[test]
fn a_number_that_ends_a_name_may_open_its_label() {
    let text = "1 year return: 4.2\n3 year return: 11.9\n";
    let wanted = [("return_3_year", "11.9"), ("return_5_year", "-")];
    check("return_3_year: decimal, return_5_year: decimal", text, &wanted);
}

#[test]
fn a_mobile_number_is_a_phone_number_under_its_own_label() {
    let line = "Phone 020 7946 0321 · Mobile 07700 900655 · Web www.quill.example\n";
    check_each("mobile: string", &[(line, "07700 900655"), ("Phone: 020 7946 0321\n", "-")]);
}

#[test]
fn an_address_ends_before_the_next_labels_line() {
    let text = "Address........ Mill Lane\nKeeper......... Ada Quill\n";
    check_each("address: string", &[(text, "Mill Lane")]);
}

#[test]
fn a_pages_boxes_are_read_if_one_is_ticked() {
    let page = |tick: &str| {
        format!("<html><p><input type=checkbox{tick}> Swimming</p><p><input type=checkbox> Photos</p></html>")
    };
    let fields = "swimming: boolean, photos: boolean";
    check(fields, &page(" checked"), &[("swimming", "true"), ("photos", "false")]);
    check(fields, &page(""), &[("swimming", "-"), ("photos", "-")]);
}
