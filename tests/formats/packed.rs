//! Documents that come packed with gzip, or alone in a zip archive.

use fieldwright::{InputKind, Options};
use serde_json::json;

use crate::files::{archive, data, fixture, gzipped};
use crate::support::{self, evidence};

#[test]
fn a_packed_document_reads_like_the_document() {
    for name in [
        "invoice.txt",
        "invoice.html",
        "invoice.csv",
        "invoice.pdf",
        "invoice.docx",
        "invoice.xlsx",
        "invoice.eml",
    ] {
        let file = fixture(name);
        let litter: [(&str, &[u8]); 3] = [("in/", b""), ("__MACOSX/in/._a", b"x"), ("in/.DS_Store", b"x")];
        let (start, end) = file.split_at(100);
        let forms = [
            gzipped(&file),
            [gzipped(start), gzipped(end)].concat(),
            archive(&[&litter[..], &[("in/a", &file)]].concat()),
        ];
        for packed in forms {
            assert_eq!(data("total: decimal", packed), json!({"total": 1588.2}), "{name}");
        }
    }
}

#[test]
fn evidence_and_the_hint_of_a_name_are_those_of_the_unpacked_file() {
    let text = b"name, price\nnail, 2";
    for (packed, source, part) in
        [(gzipped(text), "a.csv.gz", "gzip"), (archive(&[("b.csv", text)]), "a.zip", "b.csv")]
    {
        let artifact = support::extract_with(
            "fields: {price: decimal}",
            packed,
            &Options::default().with_source(source),
        );
        let place = evidence(&artifact, "price");
        assert_eq!(
            (artifact.origin.kind, place.part.as_deref(), place.start),
            (InputKind::Csv, Some(part), Some(18))
        );
    }
}
