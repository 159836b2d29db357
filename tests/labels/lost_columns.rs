//! Tables and labels whose columns stand one space apart, as in a printout or a PDF's text layer.

use crate::{check, check_each};

#[test]
fn a_header_is_split_where_no_row_crosses_its_spaces() {
    let disks = "\
Filesystem  Size  Used Avail Use% Mounted on
udev        7.8G     0  7.8G   0% /dev
/dev/sda2   468G  201G  244G  46% /
";
    let want = "[{used: 0, mounted_on: /dev}, {used: 201G, mounted_on: /}]";
    check_each("disks: {type: list, fields: {used: string, mounted_on: string}}", &[(disks, want)]);
    let jobs = "USER         PID   TIME COMMAND\nroot           1   1:12 /sbin/init quiet\nada          912  88:01 backup\n$\n";
    let want = "[{pid: 1, command: /sbin/init quiet}, {pid: 912, command: backup}]";
    check_each("jobs: {type: list, fields: {pid: integer, command: string}}", &[(jobs, want)]);
    let bays = "Dock Name         State\n---- ------------ ------\n1    north        open\n10   south        shut\nyard>\n";
    let want = "[{dock: 1, name: north}, {dock: 10, name: south}]";
    check_each("bays: {type: list, fields: {dock: integer, name: string}}", &[(bays, want)]);
}

#[test]
fn the_spaces_that_group_thousands_split_no_header() {
    let text = "\
PASSIF                    Exercice N  Exercice N-1
Capital social                50 000        50 000
Résultat de l'exercice        18 420        11 300
";
    check_each("resultat_exercice: decimal", &[(text, "18420")]);
}

#[test]
fn figures_under_years_are_read_by_their_order() {
    check_each(
        "debtors: decimal",
        &[
            ("Notes 2025 2024\nStocks 4 48,210 52,900\nDebtors 5 33,118 28,004\n", "33118"),
            ("2025 2024\nStocks 12,400 9,850\nDebtors 100 100\n", "100"),
            ("2024 2025\nStocks $ 198.3 $ 214.6\nDebtors $ 14.9 $ 18.2\n", "18.2"),
            ("2024 2025 2024 2025\nStocks 1.5 2.5 3.5 4.5\nDebtors 14.9 18.2 28.0 34.5\n", "-"),
            (
                "                    2025      2024\nII. Debtors        4,100     3,900\nIII. Cash          2,200     1,900\n",
                "4100",
            ),
        ],
    );
}

#[test]
fn labels_take_as_many_values_under_them_in_order() {
    let fields = "invoice_number: string, customer_number: string";
    let text = "Rechnungsnr. Kundennr. Datum\nRE-2025-0412 10482 16.04.2025\n";
    check(fields, text, &[("invoice_number", "RE-2025-0412"), ("customer_number", "10482")]);
    let more = "Quantity Item Price Consideration\n120 Oak pegs £26.41 £3,169.20\n";
    check_each("consideration: decimal", &[(more, "-")]);
}

#[test]
fn two_words_for_one_column_are_one_label() {
    let text = "Service Description Qty Price Amount\nOak plank 2 10.00 20.00\nAsh peg 3 1.50 4.50\n";
    let want = "[{description: Oak plank, quantity: 2}, {description: Ash peg, quantity: 3}]";
    check_each("lines: {type: list, fields: {description: string, quantity: integer}}", &[(text, want)]);
}

#[test]
fn a_list_ends_at_its_total_and_at_the_foot_of_its_page() {
    let charges = "Description Amount\nBasic charge $14.00\nMeter hire 9.30\nTotal current charges $23.30\nAmount due after Jul 21 $25.60\n";
    let want = "[{description: Basic charge, amount: 14.00}, {description: Meter hire, amount: 9.30}]";
    check_each("charges: {type: list, fields: {description: string, amount: decimal}}", &[(charges, want)]);
    let header = "Datum Buchungstext Betrag EUR\n";
    let pages = format!(
        "{header}12.03.2025 Hofladen -56,49\nSeite 1 von 2\nBank Oberlahn\n{header}28.03.2025 Lohn 2.535,00\n"
    );
    let want = "[{description: Hofladen, amount: -56.49}, {description: Lohn, amount: 2535.00}]";
    check_each("rows: {type: list, fields: {description: string, amount: decimal}}", &[(&pages, want)]);
}

#[test]
fn rows_whose_columns_cannot_be_told_apart_give_no_list() {
    let lines = "lines: {type: list, fields: {description: string, quantity: decimal, amount: decimal}}";
    let rebates = "Pos. Bezeichnung Menge Einheit Einzelpreis Rabatt Gesamt\n1 Toner 4 Stk 89,00 10 % 320,40\n2 Papier 10 Karton 23,40 234,00\nSumme netto 554,40\n";
    check_each(lines, &[(rebates, "-")]);
}

#[test]
fn an_account_in_the_text_of_a_booking_is_not_the_statements() {
    let text = "Datum Omschrijving Bedrag\n24-04-2025 Van Dam BV + 2.480,00\nIBAN: NL91ABNA0417164300\n25-04-2025 Bakker - 41,17\n";
    check("iban: string, opening_balance: decimal", text, &[("iban", "-")]);
}

#[test]
fn spaces_in_thousands_and_a_span_of_years_make_no_table_of_years() {
    check_each(
        "stocks: decimal",
        &[
            ("2025 2024\nStocks 18 420,50 11 300,20\n", "18420.50"),
            ("2025 2024\nStocks 1,200 1,100 100\n", "1200"),
        ],
    );
    check_each("gross_pay: decimal", &[("Tax year 2025 2026\nGross pay 2,500.00 17,500.00\n", "2500.00")]);
}

#[test]
fn a_label_of_two_words_stays_whole_over_a_number_and_its_unit() {
    let text = "Name     Disk size\nalpha     500 GB\nbeta        2 TB\n";
    let want = "[{name: alpha, size: 500 GB}, {name: beta, size: 2 TB}]";
    check_each("disks: {type: list, fields: {name: string, size: string}}", &[(text, want)]);
}

#[test]
fn a_label_starts_at_a_capital_where_the_vocabulary_does_not_know_it() {
    let text = "Trade date Trade time Settlement date\n14/03/2024 10:42 18/03/2024\n";
    check(
        "trade_date: date, settlement_date: date",
        text,
        &[("trade_date", "2024-03-14"), ("settlement_date", "2024-03-18")],
    );
    check_each(
        "account_holder: string",
        &[
            ("Account holder Mr Owen Pryce\n", "Mr Owen Pryce"),
            ("Kontoinhaber: Felix Brandt\n", "Felix Brandt"),
        ],
    );
}

#[test]
fn a_row_may_have_a_unit_a_number_in_its_name_or_its_name_over_it() {
    let header = "Pos. Bezeichnung Menge Einheit Einzelpreis Gesamt\n";
    let pages = format!(
        "{header}1 Kabel 2 Stk 10,00 20,00\nÜbertrag 20,00\nSeite 2\n{header}2 Lampe 4 Stk 2,00 8,00\nSumme netto 28,00\n"
    );
    let cases = [
        (&*pages, "[{description: Kabel, quantity: 2}, {description: Lampe, quantity: 4}]"),
        (
            "Artikel Menge Preis Betrag\nPfanne\n2 74.80 149.60\nTeller\n4 5.00 20.00\nTotal 169.60\n",
            "[{description: Pfanne, quantity: 2}, {description: Teller, quantity: 4}]",
        ),
        (
            "Désignation Qté PU HT TVA Total HT\nClasseur dos 75 4 108,43 20 % 433,72\nToner 1 11,25 20 % 11,25\n",
            "[{description: Classeur dos 75, quantity: 4}, {description: Toner, quantity: 1}]",
        ),
    ];
    check_each("lines: {type: list, fields: {description: string, quantity: integer}}", &cases);
}

#[test]
fn a_statement_has_its_own_balances_past_those_of_its_pages_and_a_rate_in_a_text() {
    let text = "\
Statement 1 March 2024 to 31 March 2024
Date Description Paid out Paid in Balance
1 Mar Balance brought forward 100.00
2 Mar BOOKSHOP USD 12.99 @ 1.27 10.00 90.00
Balance carried forward 90.00
Balance brought forward 90.00
3 Mar PAYROLL 50.00 140.00
4 Mar BAKERY 5.00 135.00
31 Mar Closing balance 135.00
";
    let fields = "opening_balance: decimal, closing_balance: decimal, rows: {type: list, fields: {date: date, amount: decimal}}";
    let rows = "[{date: 2024-03-02, amount: -10.00}, {date: 2024-03-03, amount: 50.00}, {date: 2024-03-04, amount: -5.00}]";
    check(fields, text, &[("opening_balance", "100.00"), ("closing_balance", "135.00"), ("rows", rows)]);
}

#[test]
fn only_a_total_makes_items_of_the_lines_over_it() {
    let till = "Milk  1.20\nBread  2.10\nMember offer  -0.50\nTotal discount  -0.50\nTOTAL  2.80\n";
    let artifact = crate::support::extract(
        "fields: {items: {type: list, fields: {description: string, amount: decimal}}}",
        till,
    );
    assert_ne!(crate::support::shown(&artifact, "items"), "[{description: Member offer, amount: -0.50}]");
}

#[test]
fn a_name_ends_where_the_next_column_began() {
    let bill = |head: &str| format!("{head}\n4 Mill Lane\nLeeds LS1 4AB\n\nInvoice no: 417\nTotal: 40.00\n");
    for head in ["Tern Freight Ltd SALES INVOICE Page 1", "INVOICE Tern Freight Ltd"] {
        check("seller_name: string", &bill(head), &[("seller_name", "Tern Freight Ltd")]);
    }
    for name in ["Oak Spa Hotel", "Bright PLC Controls Ltd", "CONTRACT Flooring Ltd"] {
        check("seller_name: string", &bill(name), &[("seller_name", name)]);
    }
    crate::check_each(
        "patient_name: string",
        &[
            ("Patient name: Ada Quill Patient No: 12\n", "Ada Quill"),
            ("Patient name: Ada Mae Quill Ref: 12\n", "Ada Mae Quill"),
            ("Patient name: QUILL, Ada E. MRN: 0048\n", "QUILL, Ada E."),
            ("Patient name: Ada Quill Next of Kin: Ben Marsh\nWard: Oak Phone: 0113 496 0101\n", "-"),
        ],
    );
    check(
        "vehicle: string",
        "Vehicle: 2024 Korvath Estate Plate: BXT-492\n",
        &[("vehicle", "2024 Korvath Estate")],
    );
}

#[test]
fn sums_that_stand_over_their_amounts_are_no_items() {
    let text = "Description\nQty\nAmount\nOak shelf\n2\n80.00\nSubtotal\n$80.00\nTax\n$8.00\nTotal\n$88.00\n";
    let items = "items: {type: list, fields: {description: string, amount: decimal}}";
    check(items, text, &[("items", "[{description: Oak shelf, amount: 80.00}]")]);
}

#[test]
fn a_code_in_capitals_takes_no_word_of_its_line() {
    check(
        "invoice_number: string",
        "FACTURE N° F2026-318 DU 12/03/2026\n",
        &[("invoice_number", "F2026-318")],
    );
    check("po_number: string", "TERN SUPPLY\nPO BOX 410\nDAYTON OH 45402\n", &[("po_number", "-")]);
}

const SIGNED: &str =
    "rows: {type: list, fields: {date: date, amount: {type: decimal, description: Negative if it goes out}}}";

#[test]
fn titles_over_a_repeated_header_give_the_rows_their_signs() {
    let header = "DATE DESCRIPTION AMOUNT\n";
    let sides = format!(
        "July 01, 2025 through July 31, 2025\nDEPOSITS\n{header}07/17 Wages 1,850.00\nWITHDRAWALS\n{header}07/14 Rent 122.19\n"
    );
    let want = "[{date: 2025-07-17, amount: 1850.00}, {date: 2025-07-14, amount: -122.19}]";
    let balances = format!("{sides}DAILY ENDING BALANCE\nDATE AMOUNT\n07/14 400.00\n07/17 2,250.00\n");
    let interest = format!("{sides}INTEREST EARNED\n{header}07/31 Interest 1.10\n");
    check_each(SIGNED, &[(&sides, want), (&balances, want), (&interest, "-")]);
}

#[test]
fn a_statements_rows_are_read_as_banks_print_them() {
    let statement = |rows: &str| format!("Statement 1 March 2024 to 31 March 2024\n{rows}");
    let want = "[{date: 2024-03-07, amount: -200.00}, {date: 2024-03-14, amount: 1050.00}]";
    for rows in [
        "Date Posted Details Amount\n07 Mar 08 Mar Shop -200.00\n14 Mar 14 Mar Pay 1,050.00\n",
        "Date Details Paid In Withdrawn Balance\n01 MAR 2024 BROUGHT FORWARD 233.81\n07 MAR Shop 200.00 33.81\n14 MAR Pay 1,050.00 1,083.81\n",
        "Date Details Paid In Withdrawn Balance\n01 Mar Opening balance ***233.81\n07 Mar Shop ***200.00 ***33.81\n14 Mar Pay ***1,050.00 ***1,083.81\n",
        "Opening balance 1 233.81\nDate Details Amount\n07 Mar Shop -200.00\n14 Mar Pay 1 050.00\n",
        "Opening balance 233.81\nDate Details Amount\n07 Mar Shop -200.00\n14 Mar Pay 1,050.00\nClosing balance 1,083.81\nNot booked yet\nDate Details Amount\n02 Apr Water -47.75\n",
    ] {
        check_each(SIGNED, &[(&statement(rows), want)]);
    }
    for rows in [
        "Date No. Amount Date No. Amount\n04 Mar 1041 -13.66 16 Mar 1043 -56.02\n13 Mar 1042 -53.44 18 Mar 1044 -72.50\n",
        "Minimum payment due 25.00\nDate Details Amount\n05 Mar Thank you -100.00\n06 Mar Cafe 40.00\n08 Mar Books 24.38\n",
    ] {
        check_each(SIGNED, &[(&statement(rows), "-")]);
    }
}

#[test]
fn a_page_break_or_a_months_name_in_a_text_changes_no_row() {
    let header = "Date Details Amount\n";
    let want = "[{date: 2024-03-06, amount: -500.00}, {date: 2024-03-15, amount: 350.00}]";
    for text in [
        format!("{header}06 Mar 24 March rent -500.00\n15 Mar 24 Pay 350.00\n"),
        format!("{header}06 Mar 2024 Rent -500.00\nDirect Debit\n{header}15 Mar 2024 Pay 350.00\n"),
        format!(
            "Opening balance 920.00\nClosing balance 770.00\n{header}06 Mar 2024 Rent -500.00\nBalance carried forward 420.00\nPage 2\n\
             {header}Balance brought forward from page 1 420.00\n15 Mar 2024 Flat 2 350.00\n"
        ),
    ] {
        check_each(SIGNED, &[(&text, want)]);
    }
}
