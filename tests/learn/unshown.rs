//! Values that stand in none of a document's lines.

use crate::support::{evidence, extract};
use crate::{check, example, learn};

fn mail(day: &str, sender: &str, heap: &str, body: &str) -> String {
    format!(
        "From: {sender} <desk@mill.example>\nTo: Farm Office <office@farm.example>\nSubject: Intake of heap {heap} done\n\
         Date: {day} Mar 2026 09:55:06 +0000\nX-Bridge: {}\n\n{body}\n",
        heap.len()
    )
}

#[test]
fn a_mails_headers_are_learnt_whatever_its_body() {
    let labels = r#"{"a": "2026-03-02", "b": "Odile Farrant", "c": "W-2041", "d": 6}"#;
    let learning = learn(
        "fields: {a: date, b: string, c: string, d: integer}",
        &[example(&mail("Mon, 2", "Odile Farrant", "W-2041", "All is dry and stored."), labels)],
    );
    assert_eq!(learning.warnings().collect::<Vec<_>>(), [""; 0]);
    assert!(!learning.yaml().to_lowercase().contains("farrant"), "{}", learning.yaml());
    for body in ["Call me about 2026-04-01.", ""] {
        let next = mail("Tue, 17", "=?utf-8?Q?In=C3=A8s_Okoro?=", "B-77", body);
        check(&learning, &next, r#"{"a":"2026-03-17","b":"Inès Okoro","c":"B-77","d":4}"#);
    }
}

#[test]
fn a_forwarded_mail_does_not_beat_the_headers() {
    let forwarded =
        |heap| format!("See below.\n\nFrom: Bo Lund\nSubject: Intake of heap {heap} done\nTo: desk\n");
    let label = |heap: &str, body: &str| {
        example(
            &mail("Mon, 2", "Odile Farrant", heap, body),
            &format!(r#"{{"x": "Intake of heap {heap} done"}}"#),
        )
    };
    let examples = [label("W-1", &forwarded("W-1")), label("W-2", &forwarded("W-2")), label("W-3", "Dry.")];
    let next = mail("Tue, 17", "Cai Imrie", "B-77", &forwarded("K-5"));
    check(&learn("fields: {x: string}", &examples), &next, r#"{"x":"Intake of heap B-77 done"}"#);
}

#[test]
fn a_pages_metadata_is_learnt_and_its_evidence_is_in_the_file() {
    let page = |kiln: &str, heat: u32, glazes: &str| {
        format!(
            r#"<!doctype html><html><head><meta name="kiln" content="{kiln}"><meta name="shelf" content="Top">
            <script type="application/ld+json">{{"run": {{"low": 20, "peak": {heat}}}, "coats": {glazes}}}</script>
            </head><body><h1>Firing log</h1><p>Batch 12 came out well.</p></body></html>"#
        )
    };
    let labels = r#"{"a": "Big Bertha", "b": 1240, "c": ["ash", "iron red"]}"#;
    let learning = learn(
        "fields: {a: string, b: integer, c: {items: string}}",
        &[example(&page("Big Bertha", 1240, r#"["ash", "iron red"]"#), labels)],
    );
    assert!(learning.is_complete());
    let next = page("Old Smoky No. 2", 980, r#"["celadon", "salt", "tin white"]"#);
    check(&learning, &next, r#"{"a":"Old Smoky No. 2","b":980,"c":["celadon","salt","tin white"]}"#);

    let artifact = extract(learning.yaml(), &next);
    let place = evidence(&artifact, "b");
    assert_eq!((place.start, place.key.as_deref()), (next.find("980").map(|at| at as u64), Some("run.peak")));
}

#[test]
fn data_attached_to_a_mail_is_learnt() {
    let with = |tare: u32| {
        format!(
            "From: desk@mill.example\nSubject: Weights\nMIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=b\n\n\
             --b\nContent-Type: text/plain\n\nThe weights are attached.\n--b\nContent-Type: application/json\n\
             Content-Disposition: attachment; filename=w.json\n\n{{\"in\": 18200, \"out\": {tare}}}\n--b--\n"
        )
    };
    let learning = learn("fields: {x: integer}", &[example(&with(7400), r#"{"x": 7400}"#)]);
    check(&learning, &with(8120), r#"{"x":8120}"#);
}
