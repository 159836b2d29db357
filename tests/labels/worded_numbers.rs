//! Numbers whose sign or meaning the words around them give.

use crate::{check, check_each};

#[test]
fn a_minus_may_be_spelt_out() {
    check_each("closing_balance: decimal", &[("Closing balance: £45.10 overdrawn\n", "-45.10")]);
    check_each("change: decimal", &[("Change: minus 18\n", "-18"), ("Change: ▼ 12.4\n", "-12.4")]);
    check_each("net_loss: decimal", &[("Net loss: loss of £300\nSales: £900\n", "300")]);
    check_each("samples: integer", &[("Samples: 5 negative\n", "5")]);
}

#[test]
fn each_half_of_a_label_has_its_own_value() {
    check_each("net_weight: decimal", &[("Gross / net weight: 540 / 495\n", "495")]);
    let stay = "Check-in / check-out: 4 May 2026 / 9 May 2026\n";
    check(
        "check_in: date, check_out: date",
        stay,
        &[("check_in", "2026-05-04"), ("check_out", "2026-05-09")],
    );
}

#[test]
fn a_count_in_a_label_a_whole_or_an_old_value_is_not_taken() {
    let text = "Total for 3 nights: £345.00\nRank: 7th of 112\nSeats: 10 → 15\n";
    let wanted = [("total", "-"), ("nights", "-"), ("rank", "-"), ("seats", "-")];
    check("total: decimal, nights: integer, rank: integer, seats: integer", text, &wanted);
}

#[test]
fn a_line_that_opens_with_a_count_has_each_before_its_word() {
    let text = "4,200 Students 310 Staff 58 Courses\n";
    check("students: integer, staff: integer", text, &[("students", "4200"), ("staff", "310")]);
}

#[test]
fn a_short_notes_only_value_needs_a_word_of_the_field() {
    check_each("date_of_birth: date", &[("Hello Ada,\nYour membership begins on 1 April 2026.\n", "-")]);
    check_each("meeting_date: date", &[("Hello Ada,\nShall we meet on 1 April 2026?\n", "2026-04-01")]);
    check_each("price: decimal", &[("Oak shelf\nPrice on request.\nDelivery: £25\n", "-")]);
}
