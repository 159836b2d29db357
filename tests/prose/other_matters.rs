//! Sentences that have a field's words and speak of some other value.

use crate::check;

#[test]
fn one_of_two_parties_is_not_the_party() {
    let lease = |rest: &str| format!("This Lease is made between Marisol Reyes (\"Landlord\") and {rest}.");
    check(&[
        ("tenant: string", &lease("Tobias Wexley and Ana Wexley (together, \"Tenant\")"), "-"),
        ("tenant: string", &lease("Tobias Wexley and Ana Wexley (\"Tenant\")"), "-"),
        ("landlord: string", &lease("Tobias Wexley and Ana Wexley (\"Tenant\")"), "Marisol Reyes"),
        ("tenant: string", &lease("Tobias Wexley (\"Tenant\")"), "Tobias Wexley"),
        (
            "tenant: string",
            "This Lease is made between Marisol Reyes and Ana Wexley (\"Tenant\").",
            "Ana Wexley",
        ),
        ("tenant: string", "From next month the tenant is Tobias Wexley and Ana Wexley.", "-"),
        ("tenant: string", "The tenant is Tobias Wexley and Ana Wexley is the guarantor.", "Tobias Wexley"),
    ]);
}

#[test]
fn a_notice_for_another_purpose_is_no_notice_period() {
    check(&[
        ("notice_period: duration", "Landlord may enter the premises on 24 hours' notice.", "-"),
        ("entry_notice: {type: duration, labels: [notice]}", "Landlord may enter on 2 days' notice.", "P2D"),
        (
            "notice_period: duration",
            "Landlord may enter on 24 hours' notice. Either party may end the lease on 60 days' notice.",
            "P60D",
        ),
    ]);
}

#[test]
fn a_former_value_is_not_the_value() {
    check(&[
        (
            "monthly_rent: decimal",
            "The previous monthly rent of $1,700 no longer applies to the premises.",
            "-",
        ),
        ("monthly_rent: decimal", "The monthly rent of $1,700 no longer applies to the premises.", "-"),
        ("monthly_rent: decimal", "The old monthly rent was $1,700. The monthly rent is $1,850.", "1850"),
        ("previous_rent: decimal", "The previous rent of $1,700 no longer applies to the premises.", "1700"),
        ("landlord: string", "We confirm that the former landlord is Ada Quill.", "-"),
    ]);
}

#[test]
fn a_date_in_a_condition_is_not_the_event() {
    check(&[
        (
            "delivery_date: date",
            "If we do not hear from you by 4 March 2026 we will deliver the shelves next month.",
            "-",
        ),
        ("delivery_date: date", "If the delivery date is 4 March 2026, we will need a crane.", "-"),
        (
            "delivery_date: date",
            "We will deliver the shelves on 4 March 2026 if the road is open.",
            "2026-03-04",
        ),
    ]);
}

#[test]
fn a_detail_belongs_to_the_party_that_is_named() {
    check(&[
        ("seller_vat_id: string", "Please note that the customer's VAT number is DE136695976.", "-"),
        (
            "seller_vat_id: string",
            "Please note that the supplier's VAT number is DE136695976.",
            "DE136695976",
        ),
    ]);
}

#[test]
fn brackets_in_a_sentence_make_no_amount_negative() {
    check(&[
        ("salary: decimal", "Your salary is eighty-four thousand dollars ($84,000) a year.", "-"),
        ("salary: decimal", "You will be paid an annual salary ($84,000) in twelve parts.", "84000"),
        ("amount: decimal", "We have agreed to lend the sum ($84,000) to your firm.", "-"),
        ("net_income: decimal", "For the year, our net income was ($84,000) after tax.", "-"),
    ]);
}

#[test]
fn a_description_may_say_what_period_an_amount_is_for() {
    let rent = "rent: {type: decimal, description: Rent per month}";
    check(&[
        (rent, "The tenant agrees that the rent is $21,000 per year, payable in advance.", "-"),
        (rent, "The tenant agrees that the rent is $2,100, payable in advance.", "2100"),
    ]);
}

#[test]
fn an_amount_for_another_period_or_on_another_basis_is_another() {
    let price = "The price of the drill is £120.00 inc. VAT (£100.00 ex. VAT) for all of our members.";
    check(&[
        ("joining_fee: decimal", "There is no joining fee, and the monthly fee is £29.", "-"),
        ("price_ex_vat: decimal", price, "-"),
    ]);
}

#[test]
fn a_rent_is_not_for_the_period_in_which_it_is_paid() {
    let text =
        "The tenant shall pay an annual rent of $38,400.00, payable in equal monthly parts in advance.";
    check(&[("monthly_rent: decimal", text, "-"), ("annual_rent: decimal", text, "38400.00")]);
}

#[test]
fn a_sentence_may_leave_out_the_id_of_a_name_but_not_its_type() {
    check(&[
        ("booking_id: string", "Your booking is AB-1234 and it is now confirmed.", "AB-1234"),
        ("employer_type: string", "From next month the employer is Tern Ltd.", "-"),
        ("employer_type: string", "From next month the employer type is Public Body.", "Public Body"),
    ]);
}
