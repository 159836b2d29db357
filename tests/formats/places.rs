//! Parts of a file that give no values: a list's items, a model's thoughts, a quoted message, a ragged row.

use crate::support;

/// Checks one field, declared as `name: type`, in each of several documents. `-` wants it unresolved.
#[track_caller]
fn check(field: &str, cases: &[(&str, &str)]) {
    for (text, want) in cases {
        let artifact = support::extract(&format!("fields: {{{field}}}"), text);
        let got = support::value(&artifact, field.split(':').next().unwrap());
        assert_eq!(got.as_deref().unwrap_or("-"), *want, "{text}");
    }
}

#[test]
fn an_items_key_is_not_the_records() {
    check(
        "total: decimal",
        &[
            (r#"{"name":"Ada","lines":[{"sku":"a","total":9}]}"#, "-"),
            (r#"{"lines":[{"total":9}]}"#, "-"),
            ("<order><id>1</id><lines><line><total>9</total></line></lines></order>", "-"),
            (r#"{"results":[{"total":9}]}"#, "9"),
            (r#"[{"total":9}]"#, "9"),
            (r#"{"name":"Ada","summary":{"total":9}}"#, "9"),
        ],
    );
    check("total: decimal, name: string", &[(r#"{"orders":[{"name":"Ada","total":9}]}"#, "9")]);
}

#[test]
fn a_models_thoughts_are_not_its_answer() {
    check(
        "total: decimal",
        &[
            ("<think>maybe {\"name\":\"Bo\",\"total\":3}</think>\nI cannot find it.", "-"),
            ("<think>\nTotal: 3\n</think>\nI cannot find it.", "-"),
            ("<think>\nmaybe {\"total\":3}, or", "-"),
            ("maybe {\"total\":3}\n</think>\n{\"total\":4}", "4"),
            ("<think>maybe {\"total\":3</think>{\"total\":4}", "4"),
            ("{\"note\":\"<think>\",\"total\":4}", "4"),
        ],
    );
}

#[test]
fn a_reply_may_change_what_it_quotes() {
    let mail = |subject: &str, body: &str| {
        format!("From: Ada <ada@example.com>\nTo: sales@example.org\nSubject: {subject}\n{body}\n")
    };
    let html = "Content-Type: text/html\n\n<p>Make it 20.</p><blockquote><p>Quantity: 10</p></blockquote>";
    check(
        "quantity: integer",
        &[
            (
                &mail(
                    "Re: Order",
                    "\nPlease make it 20 instead.\n\nOn 1 Mar 2026, Sales wrote:\n> Quantity: 10",
                ),
                "-",
            ),
            (&mail("Re: Order", "\n> Quantity: 10\n\nQuantity: 20"), "20"),
            (&mail("RE: Order", "\nMake it twenty.\n\nFrom: Sales\nSent: 1 March 2026\n\nQuantity: 10"), "-"),
            (&mail("Re: Order", html), "-"),
            ("Make it twenty, please.\n\nOn Sunday, Sales wrote:\n> Quantity: 10\n", "-"),
            (&mail("Fwd: Order", "\nSee below.\n\nOn 1 Mar 2026, Sales wrote:\n> Quantity: 10"), "10"),
            (&mail("Re: Order", "\nSee below.\n\n> Begin forwarded message:\n> Quantity: 10"), "10"),
            ("# Order\n\nThe details:\n\n> Quantity: 10\n", "10"),
        ],
    );
}

#[test]
fn a_row_with_too_many_cells_is_not_read() {
    let orders = "orders: {type: list, fields: {id: string, amount: decimal}}";
    let ragged = "id,amount\nAa,1,250.00\nAb,5.00\nAc,6.00\n";
    check(
        orders,
        &[
            (ragged, "[{}, {id: Ab, amount: 5.00}, {id: Ac, amount: 6.00}]"),
            ("id,amount\nAb,5.00\nAa,1,250.00\n", "-"),
            ("Id,Amount,Note\nAa,1,250.00,\nAb,5.00,\n", "[{}, {id: Ab, amount: 5.00}]"),
            ("Id,Amount,Note\nAa,1,250.00,late\nAb,2,300.00,late\n", "-"),
            ("id,amount\nAa,\"1,250.00\"\nAb,5.00\n", "[{id: Aa, amount: 1250.00}, {id: Ab, amount: 5.00}]"),
            ("id,amount,note\nAa,1.00,x,\nAb,5.00,y,\n", "[{id: Aa, amount: 1.00}, {id: Ab, amount: 5.00}]"),
        ],
    );
    check("amounts: {type: list, items: decimal}", &[(ragged, "-")]);
    let artifact = support::extract(&format!("fields: {{{orders}}}"), ragged);
    let message = "row 1 has 3 cells under a header of 2; quote each value that holds the delimiter";
    assert!(artifact.to_json().contains(message), "{}", artifact.to_json());
}
