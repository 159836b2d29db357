//! The cover and the signature pages of an agreement name each firm with its capacity.

use crate::{check, check_each};

const COVER: &str = "LOAN AGREEMENT\n\ndated 3 May 2026\n\n";

#[test]
fn a_firm_stands_before_its_capacity_or_over_it() {
    for lines in [
        "TERN BANK PLC, as Security Trustee\n",
        "TERN BANK PLC,\nas Security Trustee, Issuer and Guarantor\n",
        "TERN BANK PLC\nacting as Security Trustee\n\nName: Ada Quill\n",
    ] {
        check(
            "security_trustee: string",
            &format!("{COVER}{lines}"),
            &[("security_trustee", "TERN BANK PLC")],
        );
    }
}

#[test]
fn the_firms_over_a_capacity_fill_a_list() {
    for lines in [
        "TERN BANK PLC and WREN CAPITAL LLC,\nas Arrangers\n",
        "TERN BANK PLC\nAND\nWREN CAPITAL LLC,\nas Arrangers\n",
        "TERN BANK PLC,\nas Arranger\n\nWREN CAPITAL LLC,\nas Arranger\n",
    ] {
        let wanted = [("arrangers[0]", "TERN BANK PLC"), ("arrangers[1]", "WREN CAPITAL LLC")];
        check("arrangers: {type: list, items: string}", &format!("{COVER}{lines}"), &wanted);
    }
}

#[test]
fn a_clause_and_a_firms_description_are_no_part_of_a_name() {
    check_each(
        "trustee: {type: string, description: Name of the trustee}",
        &[
            ("Article 6   General\n\nTrustee\n6.01 Appointment\n", "-"),
            ("Trustee:  Tern Trust, Inc., an Illinois corporation\n", "Tern Trust, Inc."),
        ],
    );
}
