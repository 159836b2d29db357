//! E-mail.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use crate::files::{at, data, fixture, fixture_text, pdf, read, remarks, utf16};
use crate::support::{self, evidence, shown};

const HEADERS: &str = "from_address: string, from_name: string, subject: string, date: date";

fn mail(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut mail =
        b"From: Ada Quill <ada@example.org>\nSubject: Hello\nDate: 2 Apr 2026 10:00 +0000\n".to_vec();
    mail.extend(b"Content-Type: multipart/mixed; boundary=b\n\n");
    for (headers, body) in parts {
        mail.extend([b"--b\nContent-Type: ", headers.as_bytes(), b"\n\n", body, b"\n"].concat());
    }
    [mail, b"--b--\n".into()].concat()
}

#[test]
fn headers_are_keys_however_the_mail_was_saved() {
    let want = json!({
        "from_address": "tamsin@billing.example", "from_name": "Tamsin Øberg",
        "subject": "Your shelves – paperwork", "date": "2026-04-02",
    });
    let text = fixture_text("invoice.eml");
    let marked = format!("\u{feff}{text}");
    let forms = [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        utf16(&marked, u16::to_le_bytes),
        marked.into(),
        text.into(),
    ];
    for (index, bytes) in forms.iter().enumerate() {
        assert_eq!(data(HEADERS, bytes), want, "form {index}");
    }
}

#[test]
fn headers_are_decoded() {
    let cases: [(&[u8], &str, &str); 18] = [
        (b"Subject: one\n two\n\tthree", "subject", "one two three"),
        (b"SUBJECT : Caf\xe9", "subject", "Café"),
        (b"Subject: =?ISO-8859-1?q?Caf=E9_?= =?utf-8?B?w6A=?= la carte", "subject", "Café à la carte"),
        (b"Subject: =?utf-8?Q?=E2=82?=\n =?UTF-8?Q?=AC5?=", "subject", "€5"),
        (b"Subject: a=?utf-8*de?b?w6Q?=b =?x", "subject", "aäb =?x"),
        (b"Subject: =?iso-2022-jp?B?GyRCOWcbKEI=?= =?iso-2022-jp?B?GyRCN1cbKEI=?=", "subject", "合計"),
        (b"Subject: =?utf-7?Q?Fr+APY-sche?=", "subject", "Frösche"),
        (b"Subject: =?unknown?Q?Caf=C3=A9?=", "subject", "Café"),
        (b"From: \"Quill, Ada (Sales)\" <ada@example.org>", "from_name", "Quill, Ada (Sales)"),
        (b"From: Ada(the \\) one) <ada(home)@example.org>", "from_name", "Ada"),
        (b"From: Ada(the \\) one) <ada(home)@example.org>", "from_address", "ada@example.org"),
        (b"From: \"=?utf-8?Q?J=C3=BCrgen?=\" <j@example.org>", "from_name", "Jürgen"),
        (b"From: J\xfcrgen <j@example.org>", "from_name", "Jürgen"),
        (b"From: Sales: ada@example.org;", "from_address", "ada@example.org"),
        (b"Date: Thu, 2 Apr 26 23:59:59 -1100 (SST)", "date", "2026-04-02"),
        (b"Date: 02 APR 2026 00:10 GMT", "date", "2026-04-02"),
        (b"Date: Thu Apr  2 10:00:00 2026", "date", "2026-04-02"),
        (b"Date: 2026-04-02T10:00:00Z", "date", "2026-04-02"),
    ];
    for (header, field, want) in cases {
        let bytes = [b"MIME-Version: 1.0\nTo: x@example.org\n", header, b"\n\nHello"].concat();
        assert_eq!(data(HEADERS, bytes)[field], want, "{}", header.escape_ascii());
    }
}

#[test]
fn a_header_points_into_the_file() {
    let bytes = mail(&[]);
    let artifact = support::extract(&format!("fields: {{{HEADERS}}}"), &bytes);
    let place = evidence(&artifact, "from_address");
    assert_eq!(&bytes[place.start.unwrap() as usize..place.end.unwrap() as usize], b"ada@example.org");
}

#[test]
fn a_quoted_mail_does_not_pass_for_this_one() {
    let quoted = "From: Bo Reed <bo@example.org>\nSubject: Older\nDate: 1 Mar 2026 10:00 +0000\n\nHi";
    let bare = format!(
        "From: ada@example.org\nDate: 2 Apr 2026 10:00 +0000\nMIME-Version: 1.0\n\nSee below.\n\n{quoted}"
    );
    assert_eq!(data(HEADERS, bare), json!({"from_address": "ada@example.org", "date": "2026-04-02"}));
    let want = json!({"from_address": "ada@example.org", "from_name": "Ada Quill", "subject": "Hello", "date": "2026-04-02"});
    assert_eq!(data(HEADERS, mail(&[("message/rfc822", quoted.as_bytes())])), want);
}

#[test]
fn headers_do_not_pass_for_an_attached_invoice() {
    let want = json!({"date": "2026-03-14", "seller": "Hollin & Brücke Ltd", "total": 1588.2});
    assert_eq!(data("date: date, seller: string, total: decimal", fixture("invoice.eml")), want);
    assert_eq!(data("invoice_date: date", fixture("invoice.eml")), json!({"invoice_date": "2026-03-14"}));
    let want = json!({
        "sender_email": "tamsin@billing.example", "sent_on": "2026-04-02", "date": "2026-03-14", "currency": "EUR",
        "tax": 264.7, "total": 1588.2,
    });
    let fields =
        "sender_email: string, sent_on: date, date: date, currency: string, tax: decimal, total: decimal";
    assert_eq!(data(fields, fixture("invoice.eml")), want);
    let undated = mail(&[("application/pdf", &pdf(at(50.0, 300.0, "Total: 12.50")))]);
    assert_eq!(data("invoice_date: date, seller: string, total: decimal", undated), json!({"total": 12.5}));
}

#[test]
fn bodies_and_attachments_are_parts() {
    let workbook = STANDARD.encode(fixture("invoice.xlsx"));
    let cases: [(&str, &[u8], &str); 7] = [
        (
            "text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable",
            b"Seller: Hollin & Br=FC=\ncke Ltd",
            "body",
        ),
        ("text/plain; charset=us-ascii", b"Seller: Hollin & Br\xfccke Ltd", "body"),
        ("text/plain; charset=iso-8859-1", "Seller: Hollin & Brücke Ltd".as_bytes(), "body"),
        ("text/html", b"Seller: <b>Hollin &amp; Br&uuml;cke Ltd</b>", "body"),
        ("text/csv; name=a.csv\nContent-Disposition: attachment", &fixture("invoice.csv"), "a.csv"),
        (
            "application/octet-stream; name=a.bin\nContent-Transfer-Encoding: base64",
            workbook.as_bytes(),
            "a.bin",
        ),
        ("message/rfc822", &fixture("invoice.eml"), "part 1/invoice.pdf"),
    ];
    for (headers, body, part) in cases {
        let artifact = support::extract("fields: {seller: string}", mail(&[(headers, body)]));
        assert_eq!(shown(&artifact, "seller"), "Hollin & Brücke Ltd", "{headers}");
        assert_eq!(evidence(&artifact, "seller").part.as_deref(), Some(part));
    }
}

#[test]
fn an_unreadable_attachment_costs_only_itself() {
    let [locked, picture] = ["locked.pdf", "till-upside-down.png"].map(|name| STANDARD.encode(fixture(name)));
    let bytes = mail(&[
        ("text/plain", b"Total: 12.50"),
        ("application/pdf; name=a.pdf\nContent-Transfer-Encoding: base64", locked.as_bytes()),
        ("image/png; name=logo.png\nContent-ID: <1>\nContent-Transfer-Encoding: base64", picture.as_bytes()),
    ]);
    assert_eq!(data("total: decimal", &bytes), json!({"total": 12.5}));
    assert_eq!(
        remarks(&read(bytes)),
        ["part_unreadable: a.pdf: the PDF is password-protected; save a copy without the password"]
    );
}

#[test]
fn a_gateways_tag_hides_no_reply() {
    for (subject, is_read) in [
        ("[EXT] Re: Order", false),
        ("[list] (External) AW: Order", false),
        ("***SPAM*** Re: Order", false),
        ("External Email: Re: Order", false),
        ("[EXT] Fwd: Re: Order", true),
        ("[EXT] Order", true),
    ] {
        let mail = format!(
            "From: a@example.com\nTo: b@example.com\nSubject: {subject}\n\nThat has changed.\n\n\
             -----Original Message-----\nTotal: £25.00\n"
        );
        assert_eq!(!crate::files::data("total: money", mail)["total"].is_null(), is_read, "{subject}");
    }
}

#[test]
fn flowed_lines_are_joined() {
    for (parameters, body, want) in [
        ("format=flowed", "Hollin and \r\nMarsh\r\nTotal", "Hollin and Marsh\nTotal"),
        ("Format=\"Flowed\"; DelSp=Yes", "HT-55 \n31 is  \ndue", "HT-5531 is due"),
        ("format=flowed", " From \n >here\n-- \nAda", "From >here\n-- \nAda"),
        ("format=flowed", "> one \n> two \n>> three \nfour", "> one two \n>> three \nfour"),
        ("format=fixed", "Hollin and \nMarsh", "Hollin and \nMarsh"),
    ] {
        let document = read(mail(&[(&format!("text/plain; {parameters}"), body.as_bytes())]));
        assert_eq!(document.slice(document.parts[1].span), want);
    }
}

#[test]
fn a_parts_charset_decodes_it() {
    let cases: [(&str, &[u8], &str); 4] = [
        ("iso-8859-2", b"\xa3\xf3d\xbc \xc3", "Łódź Ă"),
        ("iso-8859-1", b"S\xc3O PAULO", "SÃO PAULO"),
        ("utf-16be", &utf16("合計", u16::to_be_bytes), "合計"),
        ("utf-7", b"Fr+APY-sche", "Frösche"),
    ];
    for (charset, body, want) in cases {
        let document = read(mail(&[(&format!("text/plain; charset={charset}"), body)]));
        assert_eq!(document.slice(document.parts[1].span), want);
    }
}
