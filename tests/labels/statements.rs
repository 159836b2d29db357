//! Bank statements: signs, years and balances.

use fieldwright::{Contract, Extractor};

use crate::check_each;
use crate::support::shown;

const BOOKINGS: &str = "bookings: {type: list, fields: {date: date, amount: decimal}}";
const RENT_AND_PAY: &str = "[{date: 2025-12-29, amount: -600.00}, {date: 2026-01-15, amount: 1250.00}]";

#[test]
fn money_going_out_is_negative_however_the_table_says_so() {
    let cases = [
        "Date,Text,Debit,Credit\n2025-12-29,Rent,600.00,\n2026-01-15,Pay,,1250.00\n",
        "Datum;Omschrijving;Af Bij;Bedrag (EUR)\n2025-12-29;Huur;Af;600,00\n2026-01-15;Loon;Bij;1250,00\n",
        "Datum Vorgang Betrag\n29.12.2025 Miete 600,00 S\n15.01.2026 Gehalt 1.250,00 H\n",
        "Date Libellé Montant\n29/12/2025 Loyer - 600,00\n15/01/2026 Salaire 1 250,00\n",
        "Opening balance 700.00\nDate Details Debit Credit Balance\n2025-12-29 Rent 600.00 100.00\n2026-01-15 Pay 1,250.00 1,350.00\n",
        "Withdrawals\nDate         Details     Amount\n2025-12-29   Rent        600.00\n\nDeposits\nDate         Details     Amount\n2026-01-15   Pay       1,250.00\n",
    ];
    check_each(BOOKINGS, &cases.map(|text| (text, RENT_AND_PAY)));
}

#[test]
fn a_list_whose_signs_are_lost_is_unresolved() {
    check_each(
        BOOKINGS,
        &[("Date Details Debit Credit\n2025-12-29 Rent 600.00\n2026-01-15 Pay 1,250.00\n", "(invalid)")],
    );
}

#[test]
fn a_missing_year_comes_from_the_stated_period_or_not_at_all() {
    let rows =
        "Date      Details      Amount\nDec 29    Rent        -600.00\nJan 15    Pay        1,250.00\n";
    check_each(
        BOOKINGS,
        &[
            (&format!("Period: 20 December 2025 to 19 January 2026\n\n{rows}"), RENT_AND_PAY),
            (
                "Auszug vom 20.01.2026\nBuchung Valuta Vorgang Betrag\n29.12. 29.12. Miete 600,00-\n15.01. 15.01. Gehalt 1.250,00\n",
                RENT_AND_PAY,
            ),
            (rows, "-"),
        ],
    );
}

#[test]
fn the_built_in_contract_checks_that_the_balances_add_up() {
    let extractor = Extractor::new(Contract::builtin("bank-statement").unwrap()).unwrap();
    let statement = |closing: &str| {
        let text = format!(
            "Account number: 40118822\nStatement period: 1 March 2026 to 31 March 2026\nOpening balance: 20.00 DR\n
Date      Description        Paid out     Paid in     Balance
01 Mar    Balance brought forward                       20.00 DR
02 Mar    Ferrow Grocers        45.10                   65.10 DR
          Salary                         2,000.00    1,934.90

Closing balance: {closing}\n"
        );
        extractor.extract(text.as_bytes())
    };
    let artifact = statement("1,934.90");
    for (path, want) in [
        ("account_number", "40118822"),
        ("period_start", "2026-03-01"),
        ("period_end", "2026-03-31"),
        ("opening_balance", "-20.00"),
        ("closing_balance", "1934.90"),
        (
            "transactions",
            "[{date: 2026-03-02, description: Ferrow Grocers, amount: -45.10, balance: -65.10}, {date: 2026-03-02, description: Salary, amount: 2000.00, balance: 1934.90}]",
        ),
    ] {
        assert_eq!(shown(&artifact, path), want);
    }
    assert!(artifact.violations.is_empty());
    assert_eq!(statement("1,900.00").violations.len(), 1);
}

#[test]
fn a_minus_among_debits_reverses_one() {
    let text = "Date,Text,Debit,Credit\n2026-03-01,Rent,500.00,\n2026-03-03,Rent back,-500.00,\n";
    let all_negative = "Date,Text,Debit,Credit\n2025-12-29,Rent,-600.00,\n2026-01-15,Pay,,1250.00\n";
    let reversed = "[{date: 2026-03-01, amount: -500.00}, {date: 2026-03-03, amount: 500.00}]";
    check_each(BOOKINGS, &[(text, reversed), (all_negative, RENT_AND_PAY)]);
}

#[test]
fn a_falling_balance_signs_the_amounts_or_leaves_them_open() {
    let signed = "bookings: {type: list, fields: {date: date, amount: {type: decimal, description: Negative if paid}}}";
    let table = "Date         Text    Amount    Balance\n2025-12-29   Rent    600.00     100.00\n2026-01-15   Pay    1250.00    1350.00\n";
    let sheet = "Date,Text,Amount,Balance\n2026-03-01,Pay,900.00,1000.00\n2026-03-03,Rent,500.00,500.00\n";
    check_each(
        signed,
        &[(&format!("Opening balance: 700.00\n\n{table}"), RENT_AND_PAY), (sheet, "(invalid)")],
    );
}

#[test]
fn an_overdrawn_balance_is_negative() {
    check_each("opening_balance: decimal", &[("Statement\nOpening balance: 100.00 OD\n", "-100.00")]);
}

const SIGNED: &str = "bookings: {type: list, fields: {date: date, amount: {type: decimal, description: negative if paid out}}}";

#[test]
fn where_only_money_coming_in_is_marked_the_rest_goes_out() {
    let cases = [
        "Date,Text,Amount\n2025-12-29,Rent,600.00\n2026-01-15,Pay,1250.00 CR\n",
        "Date,Text,Amount\n2025-12-29,Rent,600.00\n2026-01-15,Pay,+1250.00\n",
        "Date,Text,Payments,Receipts\n2025-12-29,Rent,600.00,\n2026-01-15,Pay,,1250.00\n",
    ];
    check_each(SIGNED, &cases.map(|text| (text, RENT_AND_PAY)));
}

#[test]
fn a_row_or_a_section_that_does_not_say_its_direction_leaves_the_list_open() {
    let section = |title: &str, row: &str| format!("{title}\nDate         Details     Amount\n{row}\n\n");
    let known = section("Withdrawals", "2025-12-29   Rent        600.00")
        + &section("Deposits", "2026-01-15   Pay       1,250.00");
    let cheques = "Cheques\nNumber   Date          Amount\n101      2026-01-07    100.00\n";
    let balances = "Daily balance\nDate          Amount\n2025-12-29    100.00\n2026-01-15  1,350.00\n";
    check_each(
        SIGNED,
        &[
            (
                "Date,Type,Amount\n2026-03-02,Debit,45.10\n2026-03-03,Credit,900.00\n2026-03-04,Other,2.00\n",
                "-",
            ),
            (&(known.clone() + &section("Other", "2026-01-20   Service       4.00")), "-"),
            (&(known.clone() + cheques), "-"),
            (&(known + balances), RENT_AND_PAY),
        ],
    );
}

#[test]
fn what_one_booking_holds_is_not_the_statements() {
    let text = "Date         Details                        Amount\n2026-03-03   Hotel                          -92.00\n             USD 100.00 at 0.92\n2026-03-04   New Balance                    -75.00\n2026-03-08   To DE89370400440532013000      -50.00\n";
    crate::check("iban: string, currency: string", text, &[("iban", "-"), ("currency", "-")]);
    let text =
        "Date,Details,Amount\n2026-03-02,Cafe,-3.00\n2026-03-04,New Balance,-75.00\n2026-03-15,Pay,500.00\n";
    check_each("closing_balance: decimal", &[(text, "-")]);
}

#[test]
fn a_balance_under_debit_is_owed() {
    let text = "Datum        Text               Soll       Haben\n01.03.2026   Saldovortrag     200,00\n25.03.2026   Lohn                       2.000,00\n";
    check_each("opening_balance: decimal", &[(text, "-200.00")]);
}

#[test]
fn a_dated_balance_that_is_brought_forward_is_no_booking() {
    let statement = "Date Details Amount Balance\n01/12/2025 Brought forward 2,959.48 CR\n\
        14/12/2025 Monthly fee 88.47 DR 2,871.01 CR\n15/12/2025 Wages 768.65 CR 3,639.66 CR\n\
        28/12/2025 Carried forward 3,639.66 CR\n";
    let rows = "rows: {type: list, fields: {date: date, text: string, amount: decimal}}";
    assert_eq!(
        crate::support::extract(&format!("fields: {{{rows}}}"), statement).data_json(),
        r#"{"rows":[{"date":"2025-12-14","text":"Monthly fee","amount":-88.47},{"date":"2025-12-15","text":"Wages","amount":768.65}]}"#
    );
}

#[test]
fn rows_that_lost_their_columns_are_cut_in_any_order_of_their_parts() {
    let head = "Auszug vom 20.12.2025 bis 19.01.2026\n";
    let cases = [
        "Datum Text Bedrag\n29.12.2025 Huur 600,00 Af\n15.01.2026 Loon 1.250,00 Bij\n",
        "Buchungstext Buchung Valuta Betrag\nMiete 29.12. 29.12. -600,00\nGehalt 15.01. 15.01. 1.250,00\n",
        "Text Datum Wert Betrag\nMiete 29.12. 1234 29.12. 600,00-\nGehalt 15.01. 12346 15.01. 1.250,00+\n",
        "Datum Text Belastung Gutschrift Valuta Saldo\n20.12.2025 Saldovortrag 700.00\n29.12.2025 Miete 600.00 29.12.2025 100.00\n15.01.2026 Lohn 1'250.00 15.01.2026 1'350.00\n",
    ];
    cases.iter().for_each(|rows| check_each(BOOKINGS, &[(&format!("{head}{rows}"), RENT_AND_PAY)]));
}

#[test]
fn a_line_with_another_decimal_mark_is_no_booking() {
    let text = "Datum Text Betrag\n29.12.2025 Karte -6,00\n28.12.2025 KAUF 6.00\n15.01.2026 Lohn 12,00\n16.01.2026 Zins 1,00\n";
    let bookings = "[{date: 2025-12-29, amount: -6.00}, {date: 2026-01-15, amount: 12.00}, {date: 2026-01-16, amount: 1.00}]";
    check_each(BOOKINGS, &[(text, bookings)]);
}

#[test]
fn a_row_with_an_unknown_mark_leaves_its_list_unresolved() {
    let rows =
        ["29.12.2025 Miete -600,00\n", "15.01.2026 Gehalt 1.250,00\n", "16.01.2026 Storno 40,00 Rückb\n"];
    for [first, second, third] in [[0, 1, 2], [0, 2, 1]] {
        let text = format!("Datum Text Betrag\n{}{}{}", rows[first], rows[second], rows[third]);
        check_each(BOOKINGS, &[(&text, "-")]);
    }
}

#[test]
fn a_sheet_gives_every_member_though_its_keys_offer_two_texts() {
    check_each(
        "bookings: {type: list, fields: {date: date, description: string, amount: decimal}}",
        &[(
            "Buchungstag;Buchungstext;Verwendungszweck;Betrag (EUR)\n29.12.2025;Miete;Januar;-600,00\n15.01.2026;Lohn;Dezember;12,00\n",
            "[{date: 2025-12-29, description: Miete, amount: -600.00}, {date: 2026-01-15, description: Lohn, amount: 12.00}]",
        )],
    );
}

#[test]
fn a_statements_head_gives_its_period_its_account_and_its_balances() {
    let text = "Okerland Bank\nFrau Ada Sauter\nKastanienring 2\n88214 Ravensburg\nIBAN DE89 3704 0044 0532 0130 00\n\
        für die Zeit vom 01.04.2025 bis 30.06.2025\nSaldo alt 25.000,00+\nDatum Text Betrag\n\
        14.04.2025 Gutschrift 2.000,00+\n22.05.2025 Auszahlung 4.500,00-\nSaldo neu 22.500,00+\n";
    let artifact =
        Extractor::new(Contract::builtin("bank-statement").unwrap()).unwrap().extract(text.as_bytes());
    let found = ["iban", "period_start", "period_end", "opening_balance", "closing_balance"];
    assert_eq!(
        found.map(|path| shown(&artifact, path)),
        ["DE89370400440532013000", "2025-04-01", "2025-06-30", "25000.00", "22500.00"]
    );
}

#[test]
fn a_dateless_row_that_adds_up_the_others_is_no_booking() {
    let text = "Date         Text        Debit     Credit    Balance\n2025-12-29   Rent       600.00                100.00\n\
        2026-01-15   Pay                 1,250.00   1,350.00\n2026-01-16   Fee          1.55              1,348.45\n             Movements  601.55   1,250.00\n";
    let bookings = "[{date: 2025-12-29, amount: -600.00}, {date: 2026-01-15, amount: 1250.00}, {date: 2026-01-16, amount: -1.55}]";
    check_each(BOOKINGS, &[(text, bookings)]);
}

#[test]
fn a_balance_that_only_has_a_date_is_no_booking() {
    let rows = "Datum Text Betrag\n29.12.2025 Miete 600,00-\n15.01.2026 Lohn 1.250,00+\n";
    for balance in ["Kontostand am 19.01.2026 650,00+", "19.01.2026 Saldo 650,00+"] {
        check_each(BOOKINGS, &[(&format!("{rows}{balance}\n"), RENT_AND_PAY)]);
    }
}

#[test]
fn a_credit_adds_to_an_account_that_is_in_credit() {
    let text = "Date Details Amount Balance\n2025-12-29 Rent 600.00 100.00 CR\n2026-01-15 Pay 1,250.00 CR 1,350.00 CR\n";
    check_each(BOOKINGS, &[(text, RENT_AND_PAY)]);
}

#[test]
fn a_booking_may_run_over_several_lines() {
    let head = "Auszug vom 20.12.2025 bis 19.01.2026\nDatum Text Betrag\n";
    let cases = [
        "29.12.2025 Dauerauftrag\nMiete Januar\n-600,00\n15.01.2026 Gutschrift\nLohn Dezember\n1.250,00\n",
        "29.12.2025\nDauerauftrag Miete -600,00\n15.01.2026\nGutschrift Lohn 1.250,00\n",
        "29.12.2025Dauerauftrag Miete -600,00\n15.01.2026Gutschrift Lohn 1.250,00\n",
        "29.12.2025 Dauerauftrag PN:931 600,00 S\n15.01.2026 Gutschrift PN:931 1.250,00 H\n",
        "29.12.2025 Dauerauftrag Miete 600,00 -\n15.01.2026 Gutschrift Lohn 1.250,00\n",
    ];
    cases.iter().for_each(|rows| check_each(BOOKINGS, &[(&format!("{head}{rows}"), RENT_AND_PAY)]));
}

#[test]
fn rows_share_the_date_over_them_if_the_balances_agree() {
    let text = |closing: &str| {
        format!(
            "Opening balance 700.00\nDate Details Amount\n29 Dec 2025\nRent -600.00\nFee -2.00\n\
            15 Jan 2026\nPay 1,250.00\nClosing balance {closing}\n"
        )
    };
    let bookings = "[{date: 2025-12-29, amount: -600.00}, {date: 2025-12-29, amount: -2.00}, {date: 2026-01-15, amount: 1250.00}]";
    check_each(BOOKINGS, &[(&text("1,348.00"), bookings), (&text("1,350.00"), "-")]);
}

#[test]
fn the_dates_of_the_balances_give_the_rows_their_years() {
    let text = "Alter Saldo vom 20.12.2025 700,00\nDatum Text Betrag\n29.12. Miete -600,00\n\
        15.01. Lohn 1.250,00\nNeuer Saldo vom 19.01.2026 1.350,00\n";
    check_each(BOOKINGS, &[(text, RENT_AND_PAY)]);
}

#[test]
fn a_running_balance_signs_the_rows_unless_it_is_a_debt() {
    let signed = "bookings: {type: list, fields: {date: date, amount: {type: decimal, description: Negative if it goes out}}}";
    let text = |head: &str| {
        format!(
            "{head}\nOpening balance 300.00\n2026-03-13 Grocer 20.00 280.00\n2026-03-14 Chemist 5.00 275.00\nClosing balance 275.00\n"
        )
    };
    let bookings = "[{date: 2026-03-13, amount: -20.00}, {date: 2026-03-14, amount: -5.00}]";
    check_each(signed, &[(&text("Statement"), bookings), (&text("Credit card statement"), "-")]);
}

#[test]
fn a_word_before_each_amount_may_sign_it() {
    let text = "Datum Omschrijving Af/Bij Bedrag\n29-12-2025 Huur Af 600,00\n15-01-2026 Loon Bij 1.250,00\n";
    check_each(BOOKINGS, &[(text, RENT_AND_PAY)]);
}

#[test]
fn balances_are_no_bookings_and_a_days_does_not_end_them() {
    let days = "Saldo anterior 700,00 C\n29/12/2025\nAluguel 600,00 D\nSaldo do dia 100,00 C\n\
        15/01/2026\nSalario 1.250,00 C\nSaldo do dia 1.350,00 C\nSaldo atual 1.350,00 C\n";
    let balances =
        "SOLDE CREDITEUR AU 28.02.2026 500,00\n13.03 PRLV EAU 60,00\nSOLDE CREDITEUR AU 31.03.2026 440,00\n";
    let wrapped = "Opening balance 300.00\n13 March 2026\nGrocer 20.00 280.00\nPolicy renews\n01 April 2026\n30.00 250.00\nClosing balance 250.00\n";
    check_each(BOOKINGS, &[(days, RENT_AND_PAY), (balances, "-"), (wrapped, "-")]);
}

#[test]
fn a_range_about_something_else_is_not_the_period() {
    for remark in ["Warranty: 14 March 2026 to 13 March 2028", "Betriebsferien vom 03.08.2026 bis 21.08.2026"]
    {
        check_each(
            "period_start: date",
            &[(&format!("Northgas Ltd\nInvoice no: 2041\nTotal £60.00\n{remark}\n"), "-")],
        );
    }
}

#[test]
fn of_two_dated_balances_the_earlier_opens() {
    let text = "Savings\nBalance on 30 April 2026    5,160.00\nBalance on 1 April 2026     5,010.00\n";
    let wanted = [("opening_balance", "5010.00"), ("closing_balance", "5160.00")];
    crate::check("opening_balance: decimal, closing_balance: decimal", text, &wanted);
}

#[test]
fn only_a_mark_after_an_amount_is_a_debits() {
    let rows = "Qty  Description   Amount\n1    Drill          80.00\n1    Returned saw   30.00 CR\n";
    let items = "items: {type: list, fields: {description: string, amount: decimal}}";
    crate::check(items, &format!("12 Drury Lane\n\n{rows}"), &[("items[1].amount", "-30.00")]);
}

#[test]
fn an_overdrawn_balance_tells_which_way_an_amount_goes() {
    let text = "Opening balance 0.00\nDate        Description     Amount    Balance\n\
        02/03/2026  Bakery          12.50     12.50 DR\n15/03/2026  Pay            100.00     87.50 CR\n";
    let contract = fieldwright::Contract::builtin("bank-statement").unwrap();
    let artifact = fieldwright::Extractor::new(contract).unwrap().extract(text.as_bytes());
    let amounts = [0, 1].map(|at| crate::support::shown(&artifact, &format!("transactions[{at}].amount")));
    assert_eq!(amounts, ["-12.50", "100.00"]);
}

#[test]
fn items_go_on_after_their_sum_is_carried_over() {
    let text = "Description      Qty    Price   Amount\nPaint              2    10.00    20.00\n\
        Brush              1     5.00     5.00\nCarried forward                  25.00\n\
        Brought forward                  25.00\nTape               1     3.00     3.00\n";
    let items = "items: {type: list, fields: {description: string, amount: decimal}}";
    crate::check(items, text, &[("items[2].description", "Tape")]);
}

#[test]
fn a_doctor_after_an_amount_marks_no_debit() {
    let text = "Date        Description          Amount\n2026-03-01  Fee 45.00 Dr Shah     12.00\n2026-03-02  Refund                 5.00 CR\n";
    let want = "[{date: 2026-03-01, amount: 12.00}, {date: 2026-03-02, amount: -5.00}]";
    crate::check_each("rows: {type: list, fields: {date: date, amount: decimal}}", &[(text, want)]);
}

#[test]
fn an_amount_may_stand_before_a_date_or_the_text_and_a_code_before_the_date() {
    let cases = [
        "Date Details Amount Booked\n2025-12-29 Rent -600.00 2025-12-30\n2026-01-15 Pay 1,250.00 2026-01-16\n",
        "Date Amount Details\n2025-12-29 -600.00 Rent for January\n2026-01-15 1,250.00 Pay for January\n",
        "Id Date Details Amount\nZG-038686 2025-12-29 Rent -600.00\nZG-206774 2026-01-15 Pay 1,250.00\n",
        "Auszug 01.12.2025 bis 31.01.2026\nText Buchung Betrag\nMiete 29.12 600,00-\nTagessaldo 29.12 100,00+\nLohn 15.01 1.250,00+\n",
    ];
    check_each(BOOKINGS, &cases.map(|text| (text, RENT_AND_PAY)));
}

#[test]
fn lost_signs_are_those_that_alone_give_the_totals_or_the_days_balance() {
    let totals = |line| {
        format!("Date Details Debit Credit\n2025-12-29 Rent 600.00\n2026-01-15 Pay 1,250.00\n{line}\n")
    };
    check_each(
        BOOKINGS,
        &[(&totals("Totals 600.00 1,250.00"), RENT_AND_PAY), (&totals("Totals 700.00 1,150.00"), "-")],
    );
    let day = |amount, balance| {
        format!(
            "Date Details Paid out Paid in Balance\n2026-01-14 Balance brought forward 700.00\n\
             2026-01-15 Rent 600.00\nPay {amount} {balance}\n2026-01-31 Balance carried forward {balance}\n"
        )
    };
    let one_day = "[{date: 2026-01-15, amount: -600.00}, {date: 2026-01-15, amount: 1250.00}]";
    check_each(BOOKINGS, &[(&day("1,250.00", "1,350.00"), one_day), (&day("600.00", "700.00"), "-")]);
}

#[test]
fn wrapped_rows_go_on_after_a_balance_under_the_next_header() {
    let header = "Date Details Paid out Paid in Balance";
    let text = format!(
        "{header}\nBalance brought forward 700.00\n2025-12-29 Standing order\nRent 600.00 100.00\n\
         Balance carried forward 100.00\n{header}\nBalance brought forward 100.00\n2026-01-15 Transfer\nPay 1,250.00 1,350.00\n"
    );
    check_each(BOOKINGS, &[(&text, RENT_AND_PAY)]);
}

#[test]
fn an_unsigned_amount_in_a_bookings_text_is_no_booking_if_the_others_add_up() {
    let text = "Alter Saldo 700,00\nDatum Vorgang Betrag\n29.12.2025 Lastschrift -600,00\n28.12.2025 Miete EUR 600,00\n\
                15.01.2026 Lohn +1.250,00\nNeuer Saldo 1.350,00\n";
    check_each(BOOKINGS, &[(text, RENT_AND_PAY)]);
}

#[test]
fn a_balance_is_not_taken_for_an_amount_that_has_no_cents() {
    let text = "Date Details Amount Balance\n2026-01-02 Fee -1.50 98.50\n2026-01-03 Deposit 210 308.50\n\
                2026-01-04 Fee -1.50 307.00\n2026-01-05 Fee -1.50 305.50\n";
    check_each(BOOKINGS, &[(text, "-")]);
}

#[test]
fn among_plain_rows_a_line_of_another_form_is_no_booking() {
    let rows = "Date Details Amount\n2025-12-29 Rent -600.00\n2026-01-15 Pay 1,250.00\n";
    for line in
        ["43218765 2026-01-31 Overdraft limit 500.00", "2026-01-20 Your limit rises to 750.00 2026-02-01"]
    {
        check_each(BOOKINGS, &[(&format!("{rows}{line}\n"), RENT_AND_PAY)]);
    }
}

#[test]
fn totals_with_labels_of_their_own_and_a_limit_give_no_signs() {
    let rows = "2025-12-29 Rent 600.00\n2026-01-15 Pay 1,250.00";
    let labelled = format!("Date Details Debit Credit\n{rows}\nTotal credits 1,250.00 Total debits 600.00\n");
    let limit = format!("Overdraft limit 2,000.00\nDate Details Debit Credit Balance\n{rows} 1,350.00\n");
    check_each(BOOKINGS, &[(&labelled, "-"), (&limit, "-")]);
}

#[test]
fn amounts_without_cents_do_not_outvote_one_with_them() {
    let text = "Datum Text Betrag Saldo\n03.09.2025 Zins 2,26 € 102,26 €\n15.09.2025 Lohn 175 € 277,26 €\n\
                19.09.2025 Miete -110 € 167,26 €\n21.09.2025 Bar -60 € 107,26 €\n";
    let artifact = crate::support::extract(&format!("fields: {{{BOOKINGS}}}"), text);
    assert_eq!(["bookings[0].amount", "bookings[3].amount"].map(|it| shown(&artifact, it)), ["2.26", "-60"]);
}

#[test]
fn a_row_keeps_its_own_sign_where_every_debit_has_one() {
    let text = "Date Details Amount\n2025-12-29 Withdrawal -600.00\n2026-01-02 Deposit 5.00\n2026-01-15 Interest 1.25\n";
    let artifact = crate::support::extract(&format!("fields: {{{BOOKINGS}}}"), text);
    assert_eq!(
        ["bookings[0].amount", "bookings[2].amount"].map(|it| shown(&artifact, it)),
        ["-600.00", "1.25"]
    );
}

#[test]
fn a_date_under_a_row_that_ends_in_its_own_opens_no_row() {
    let text = "Text Valuta Betrag\nMiete 29.12.2025 600,00-\n2025-12-28T19:14:12 Karte 1\nLohn 15.01.2026 1.250,00\n\
                2026-01-14T08:00:00 Karte 1\n";
    check_each(BOOKINGS, &[(text, RENT_AND_PAY)]);
}
