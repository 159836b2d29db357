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
    check_each(ROWS, &[(&page.replace('\n', "\r"), want), (&page.replace('\n', "\r\n"), want)]);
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
    check_each("members_2024: integer", &[("2023 members: 97\n2024 members: 118\n", "118")]);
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

#[test]
fn a_note_a_prompt_or_a_row_of_units_is_no_item() {
    let want = "[{name: Oats, amount: 12.5}, {name: Rye, amount: 3.1}]";
    let rows = "Oats,Hull,12.5\nRye,York,3.1\n";
    for foot in ["Source: a survey", "# end, 2 records", "shell> quit"] {
        check_each(ROWS, &[(&format!("Name,Shop,Amount\n{rows}{foot}\n"), want)]);
    }
    let page = "<html><table><tr><th>Name<th>Amount<tr><td>Oats<td>12.5<tr><td>Rye<td><del>4.0</del> 3.1\
        <tr><td colspan=2>Showing all of the entries</table></html>";
    check_each(ROWS, &[(&format!("Name,Shop,Amount\n,,kg\n{rows}"), want), (page, want)]);
}

#[test]
fn a_frames_index_needs_no_header() {
    let want = "[{name: Oats, amount: 12.5}, {name: Rye, amount: 3.1}]";
    let printed = "   name  amount\n0  Oats    12.5\n1   Rye     3.1\n";
    check_each(ROWS, &[(",name,amount\n0,Oats,12.5\n1,Rye,3.1\n", want), (printed, want)]);
}

#[test]
fn a_row_without_its_amount_is_neither_zero_nor_a_part_of_another() {
    let want = "[{name: Oats, amount: 240}, {name: Rye}, {name: Teff, amount: 9}]";
    let boxed = "┌──────┬────────┐\n│ Name │ Amount │\n├──────┼────────┤\n│ Oats │    240 │\n│ Rye  │        │\n\
        │ Teff │      9 │\n└──────┴────────┘\n";
    check_each(
        ROWS,
        &[("name,shop,amount\nOats,Hull,240\nRye,York,NULL\nTeff,Ely,9\n", want), (boxed, want)],
    );
}

#[test]
fn a_repeated_label_lists_whole_amounts_and_codes() {
    let payments = "Payment: 1,250.00\nPayment: 1,250.00\nPayment: 1,300.00\n";
    check_each("payments: {type: list, items: decimal}", &[(payments, "[1250.00, 1250.00, 1300.00]")]);
    let holdings = "ISIN: DE000A7QX417, 30 shares\nISIN: IE00BQ7ZK521, 12 units\n";
    check_each("isins: {type: list, items: string}", &[(holdings, "[DE000A7QX417, IE00BQ7ZK521]")]);
    let seats = "Passenger: Ada Quill Seat: 14A\nPassenger: Bo Marsh Seat: 14B\n";
    check_each("passengers: {type: list, items: string}", &[(seats, "-")]);
}

#[test]
fn a_column_of_labels_may_come_before_that_of_its_values() {
    let (fields, labels) = ("subtotal: decimal, total: decimal", "Subtotal\nSales tax\nTotal\n");
    check(
        fields,
        &format!("{labels}$320.00\n$25.60\n$345.60\n"),
        &[("subtotal", "320.00"), ("total", "345.60")],
    );
    let short = "Tenant:\nAgent:\nLandlord:\nAda Quill\nBo Marsh\n";
    check("tenant: string, landlord: string", short, &[("tenant", "-"), ("landlord", "-")]);
}

#[test]
fn the_next_label_or_two_parties_in_one_line_are_no_value() {
    let boxes = "Box 4    Tax reclaimed    n/a\nBox 5    Tax to pay    2.50\n";
    check_each("reclaim: {type: decimal, labels: [Box 4]}", &[(boxes, "-")]);
    check_each("bic: string", &[("SWIFT/BIC:\nTRANSFER WITHIN 14 DAYS\n", "-")]);
    check_each("buyer_name: string", &[("Seller Buyer\nTern Ltd Quill GmbH\nTotal: 5.00\n", "-")]);
    check_each("currency: string", &[("Total: 48,000 JPY (approx. US$310.00)\n", "JPY")]);
}

#[test]
fn a_name_ends_with_its_legal_form_and_before_a_phone_number() {
    let long = "Northern Counties Farm Machinery";
    check_each(
        "buyer_name: string",
        &[
            (
                &format!("Bill to:\n{long}\nDistributors Ltd\n14 Sedge Lane\n"),
                &format!("{long} Distributors Ltd"),
            ),
            ("Buyer: Tern Homes, Inc., Lease ID: L-20931\n", "Tern Homes, Inc."),
            ("Buyer: Ada Quill 07700 900552\n", "Ada Quill"),
        ],
    );
}

#[test]
fn the_only_value_of_a_short_form_is_its_own_labels() {
    let cases = [
        ("Docket: HW-A\nSealed: Yes\n", "-"),
        ("Docket,Sealed,By\nHW-A,Yes,Ada\n", "-"),
        ("Answer: yes\n", "true"),
    ];
    check_each("chilled: boolean", &cases);
}

#[test]
fn what_only_resembles_a_note_a_stack_or_a_phone_number_is_kept() {
    let want = "[{name: Oats, amount: 12}, {name: # of sacks, amount: 86}, {name: Rye: a memoir}]";
    check_each(ROWS, &[("Name,Shop,Amount\nOats,Hull,12\n# of sacks,York,86\nRye: a memoir,,\n", want)]);
    check_each("keeper: string", &[("Fax:\nPager:\nKeeper:\nAda Quill\n", "Ada Quill")]);
    check_each("pager: string", &[("Fax:\nPager:\nAddress:\n12 Mill Lane\nThornby\nLeeds\n", "-")]);
    check_each("file_name: string", &[("File name: Ledger export 20260314\n", "Ledger export 20260314")]);
    check_each("long_distance: decimal", &[("Long distance: $25.00\n", "25.00")]);
    let payments = "Payment: $120.00 (was $150.00)\nPayment: $80.00 ref 2291\n";
    check_each("payments: {type: list, items: decimal}", &[(payments, "[120.00, 80.00]")]);
}

#[test]
fn a_box_that_selects_a_row_is_no_part_of_it() {
    let page = "<html><table><tr><th>Name<th>Amount<tr><td><input type=checkbox checked> Oats<td>12\
        <tr><td><input type=checkbox> Rye<td>3</table></html>";
    check_each(ROWS, &[(page, "[{name: Oats, amount: 12}, {name: Rye, amount: 3}]")]);
}

#[test]
fn a_long_line_goes_on_before_the_next_label_unless_a_sentence_follows() {
    let title = "Introduction to Structural Repairs in Historic Timber";
    let text = |next: &str| format!("Course title: {title}\n{next}\nTutor: Ada Quill\n");
    let whole = format!("{title} Framed Buildings");
    check_each(
        "course_title: string",
        &[(&text("Framed Buildings"), &whole), (&text("Please bring boots."), title)],
    );
}

#[test]
fn a_numbered_header_a_mean_or_a_row_of_placeholders_loses_no_row() {
    let laps = "Name     Lap 1    Lap 10\nAda       61.2      63.5\nBo        59.9      64.1\n";
    let want = "[{name: Ada, lap_10: 63.5}, {name: Bo, lap_10: 64.1}]";
    check_each("rows: {type: list, fields: {name: string, lap_10: decimal}}", &[(laps, want)]);
    let marks = "Name,Amount\nAda,82\nBo,61\nCy,67\nClass mean,70\n";
    check_each(ROWS, &[(marks, "[{name: Ada, amount: 82}, {name: Bo, amount: 61}, {name: Cy, amount: 67}]")]);
    let open = "Name       Places    Amount\nPottery         8     45.00\nWeaving         6     38.00\n\
        Etching       n/a       n/a\nDrawing        12     20.00\n";
    let want = "[{name: Pottery, amount: 45.00}, {name: Weaving, amount: 38.00}, {name: Etching}, {name: Drawing, amount: 20.00}]";
    check_each(ROWS, &[(open, want)]);
}
