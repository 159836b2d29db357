//! Pages and mails that end in the middle of a value.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use crate::files::{data, read, remarks};

const FIELDS: &str = "reference: string, seller: string, total: decimal";

/// Wherever `whole` is cut after `from`, each field has its whole value or none.
#[track_caller]
fn assert_no_part_passes(fields: &str, whole: &str, from: &str) {
    let extractor = crate::support::extractor(&format!("fields: {{{fields}}}"));
    let want = [("reference", "HT-5531"), ("seller", "Hollin and Marsh Ltd"), ("total", "1450.75")];
    for end in whole.find(from).unwrap()..=whole.len() {
        let artifact = extractor.extract(&whole.as_bytes()[..end]);
        for (field, want) in want {
            let found = crate::support::value(&artifact, field);
            assert!(
                found.as_ref().map_or(end < whole.len(), |found| found == want),
                "{found:?} from {}",
                &whole[..end]
            );
        }
    }
}

#[test]
fn no_start_of_a_value_passes_for_it_in_a_page() {
    let table = "<html><body><table><tr><td>Reference</td><td>HT-5531</td></tr><tr><td>Seller</td>\
        <td>Hollin and Marsh Ltd</td></tr><tr><td>Total</td><td id=t>1450<span>.75</span></td></tr></table></body></html>";
    assert_no_part_passes(FIELDS, table, "HT-");
    assert_no_part_passes(
        r"reference: {regex: 'HT-\d+'}, seller: string, total: {type: decimal, regex: 'Total +([\d.]+)'}",
        table,
        "HT-",
    );
    assert_eq!(
        data("total: {type: decimal, selector: '#t'}", &table[..table.find("50<").unwrap()]),
        json!({})
    );
    let paragraphs = "<body><p>Reference: HT-5531<p>Seller: Hollin and Marsh Ltd<p>Total: 1450.75</body>";
    assert_no_part_passes(FIELDS, paragraphs, "HT-");
}

#[test]
fn what_stands_before_the_cut_is_read() {
    let page = "<div>Reference: HT-5531</div><div>Total: 14";
    assert_eq!(data(FIELDS, page), json!({"reference": "HT-5531"}));
    assert!(remarks(&read(page))[0].starts_with("cut_off"));
    for whole in
        ["<p>Total: 14", "<div>Total: 14<br>", "<html><body><font>Total: 14</body>", "<b>Total:</b> 14"]
    {
        assert_eq!((data(FIELDS, whole), remarks(&read(whole))), (json!({"total": 14}), vec![]), "{whole}");
    }
}

#[test]
fn no_start_of_a_value_passes_for_it_in_a_mail() {
    let text = "Reference: HT-5531\nSeller: Hollin and Marsh Ltd\nTotal: 1450.75\n";
    for (headers, body) in [
        ("text/plain", text.to_owned()),
        ("text/plain; format=flowed", text.replace("and ", "and \n")),
        ("text/plain\nContent-Transfer-Encoding: quoted-printable", text.replace("14", "14=\n")),
        ("text/plain\nContent-Transfer-Encoding: base64", STANDARD.encode(text)),
        ("text/html", text.replace('\n', "<br>")),
    ] {
        let mail = format!(
            "From: a@example.org\nContent-Type: multipart/mixed; boundary=edge\n\n--edge\nContent-Type: {headers}\n\n{body}\n--edge--\n"
        );
        assert_no_part_passes(FIELDS, &mail, &body);
        assert!(remarks(&read(&mail[..mail.len() - 16]))[0].starts_with("cut_off"), "{headers}");
    }
    let headers = "Message-ID: <1@example.org>\nFrom: a@example.org\nSubject: Invoice\n 55";
    assert_eq!(
        data("from_address: string, subject: string", headers),
        json!({"from_address": "a@example.org"})
    );
}

#[test]
fn a_list_that_reaches_the_cut_is_not_whole() {
    let items = "items: {type: list, fields: {name: string, count: integer}}";
    let page = "<body><table><tr><th>Name<th>Count<tr><td>nail<td>10<tr><td>bolt<td>50<tr><td>pin<td>70</table>\
        <p>Thank you.<p>Call again.<p>Any day";
    for end in page.find("bolt").unwrap()..page.find("</table>").unwrap() {
        assert_eq!(data(items, &page[..end]), json!({}), "{}", &page[..end]);
    }
    assert_eq!(data(items, page)["items"][2]["count"], 70);
}
