//! Scans and pictures. The tests that need Tesseract are ignored, and CI runs them.

use std::sync::{Arc, Mutex};

use fieldwright::ocr::{OcrPage, OcrProvider, OcrWord, Tesseract};
use fieldwright::{Artifact, Contract, Error, Extractor, Replay};

use crate::files::{at, fixture, pdf_with, read, remarks, stream, try_read};
use crate::support::{self, Folder, evidence, shown};

/// Reads `Total 12.50` in every picture, and keeps the last.
#[derive(Clone, Default)]
struct Scripted(Arc<Mutex<Vec<u8>>>);

impl OcrProvider for Scripted {
    fn recognize(&self, image: &[u8]) -> Result<Vec<OcrPage>, Error> {
        *self.0.lock().unwrap() = image.into();
        let words =
            vec![OcrWord::new("Total", [100, 100, 200, 130]), OcrWord::new("12.50", [500, 101, 600, 131])];
        Ok(vec![OcrPage::new("scripted 1", vec![words])])
    }
}

fn contract() -> Contract {
    Contract::parse("fields: {total: decimal}").unwrap()
}

fn extract(provider: impl OcrProvider + 'static, bytes: &[u8]) -> Artifact {
    Extractor::builder(contract()).ocr(provider).build().unwrap().extract(bytes)
}

fn scan(text: &str, entries: &str, pixels: &[u8]) -> Vec<u8> {
    let picture = stream(&format!("/Subtype /Image /Width 2 /Height 1 {entries}"), pixels);
    pdf_with(stream("", format!("q 600 0 0 400 0 0 cm /X Do Q {text}")), "", &[picture])
}

#[test]
fn without_ocr_the_message_names_the_option() {
    for name in ["scan.png", "scan.pdf"] {
        assert!(
            try_read(fixture(name))
                .unwrap_err()
                .to_string()
                .ends_with("has no text layer; pass --ocr to read it")
        );
    }
    let stamped = read(scan(&at(50.0, 300.0, "Received"), "/ImageMask true", &[0x40]));
    assert_eq!(remarks(&stamped), ["no_text_layer: page 1 has no text layer; pass --ocr to read it"]);
}

#[test]
fn boxes_are_pixels_in_a_picture_and_points_in_a_pdf_and_replay_needs_no_ocr() {
    for (name, left) in [("scan.png", 500.0), ("scan.pdf", 120.0)] {
        let artifact = extract(Scripted::default(), &fixture(name));
        assert_eq!(shown(&artifact, "total"), "12.50");
        assert_eq!(evidence(&artifact, "total").bounds.unwrap().left.round(), left);
        assert!(artifact.to_json().contains("scripted 1"));
        assert_eq!(
            Replay::parse(&artifact.to_json())
                .unwrap()
                .rerun(contract(), &fixture(name))
                .unwrap()
                .differences,
            [""; 0]
        );
    }
}

#[test]
fn every_kind_of_picture_reaches_ocr_as_drawn() {
    let cases: [(&str, &[u8]); 6] = [
        ("/ImageMask true", &[0x40]),
        ("/ColorSpace /DeviceGray /BitsPerComponent 4 /Decode [1 0]", &[0xf0]),
        ("/ColorSpace /DeviceGray /BitsPerComponent 16", &[0, 0, 255, 255]),
        ("/ColorSpace /DeviceRGB /BitsPerComponent 8", &[0, 0, 0, 255, 255, 255]),
        ("/ColorSpace /DeviceCMYK /BitsPerComponent 8", &[0, 0, 0, 255, 0, 0, 0, 0]),
        ("/ColorSpace [/Indexed /DeviceRGB 1 <ffffff000000>] /BitsPerComponent 8", &[1, 0]),
    ];
    for (entries, pixels) in cases {
        let provider = Scripted::default();
        extract(provider.clone(), &scan("", entries, pixels));
        let image = provider.0.lock().unwrap();
        let pixels = image.strip_prefix(b"P5\n600 400\n255\n").unwrap();
        assert_eq!((pixels[299], pixels[300]), (0, 255), "{entries}");
    }
}

#[test]
fn a_missing_program_is_named() {
    let folder = Folder::with(&[]);
    let artifact = extract(Tesseract::new().program(folder.path().join("none")), &fixture("scan.png"));
    assert!(artifact.error.unwrap().contains("Debian's package is tesseract-ocr"));
    assert!(Tesseract::new().recognize(b"a.png").unwrap_err().to_string().contains("not a picture"));
}

#[test]
#[ignore = "needs Tesseract"]
fn tesseract_reads_the_invoice_and_replay_does_without_it() {
    let folder = Folder::with(&[]);
    folder.write("c.yaml", fixture("contract.yaml"));
    for name in ["scan.png", "scan.pdf"] {
        folder.write(name, fixture(name));
        let run = folder.run(&["extract", "--contract", "c.yaml", "--ocr", "--format", "jsonl", name]);
        let mut got = serde_json::from_str::<serde_json::Value>(&run.stdout).unwrap()["data"].take();
        let printed = support::extract(&folder.read("c.yaml"), fixture("invoice.pdf")).to_json();
        let want = serde_json::from_str::<serde_json::Value>(&printed).unwrap()["data"].take();
        // The English model knows no umlaut.
        assert!(got["seller"].as_str().unwrap().starts_with("Hollin & Br"));
        got["seller"] = want["seller"].clone();
        assert_eq!(got, want, "{name}");

        folder.write("artifact.json", run.stdout);
        let mut replay = support::command(folder.path());
        replay.args(["replay", "artifact.json", "--contract", "c.yaml", name]).env("PATH", "");
        assert_eq!(support::finish(&mut replay, b"").code, 0);
        assert!(folder.run(&["text", "--ocr", name]).stdout.contains("1588.20"));
    }
    assert!(
        folder
            .run(&["text", "--ocr", "--ocr-languages", "none", "scan.png"])
            .stderr
            .contains("tesseract failed")
    );
}
