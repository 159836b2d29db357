//! Bad input fails with its cause, and the run goes on.

use fieldwright::{ErrorKind, Limits, ReadOptions};

use crate::files::{
    archive, at, deflated, docx, fixture, gzipped, pdf, pdf_with, read, stream, try_read, xlsx,
};
use crate::support::Folder;

#[track_caller]
fn assert_refused(bytes: &[u8], limits: Limits, kind: ErrorKind, cause: &str) {
    let mut options = ReadOptions::default();
    options.limits = limits;
    let error = fieldwright::read(bytes, &options).err().unwrap_or_else(|| panic!("no error for: {cause}"));
    assert!(error.to_string().contains(cause) && error.kind() == kind, "{error}\ninstead of: {cause}");
}

#[test]
fn each_fault_is_named() {
    let junk: Vec<u8> = (0..4000u32).map(|index| (index.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    let packed = deflated(at(50.0, 300.0, "Total 12").repeat(50).as_bytes());
    let two_pages = String::from_utf8(pdf("")).unwrap().replace("/Count 1", "/Count 2");
    let cases: [(&[u8], &str); 18] = [
        (&junk, "binary data in no supported format"),
        (&[0; 64], "binary data in no supported format"),
        (b"\x1f\x8b\x08\0\0\0", "the gzip file is corrupt or truncated"),
        (b"{\\rtf1\\ansi Invoice number: HT-5531\\par}", "Rich Text Format (RTF), which is not read"),
        (&gzipped(&[&[0; 257][..], b"ustar", &[0; 250]].concat()), "tar archive"),
        (&archive(&[("mimetype", b"a"), ("META-INF/manifest.xml", b"a")]), "OpenDocument"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "password-protected or in an old format"),
        (&archive(&[("a.txt", b"a"), ("b.txt", b"b")]), "holds 2 files"),
        (&fixture("invoice.docx")[..9000], "the archive is corrupt or truncated"),
        (&archive(&[("xl/workbook.xml", b"<sheet name='A' r:id='1'/>")]), "the sheet `A` is missing"),
        (&fixture("locked.pdf"), "password-protected"),
        (b"%PDF-1.4\nnothing\n%%EOF", "the PDF is damaged"),
        (two_pages.as_bytes(), "pages are missing"),
        (
            &pdf_with(stream("/Filter /FlateDecode", &packed[..packed.len() / 2]), "", &[]),
            "page 1 cannot be unpacked",
        ),
        (b"<?xml version='1.0'?>\n<a><b></a>", "not well-formed at line 2"),
        (b"<order><total>12", "truncated inside <total>"),
        (
            b"<!DOCTYPE a [<!ENTITY e SYSTEM 'other.txt'>]><a>&e;</a>",
            "external entity `e`, which is never fetched",
        ),
        (b"VG90YWw6IDEyLjUwIEVVUiBuZXQgY", "base64 input is cut off"),
    ];
    for (bytes, cause) in cases {
        assert_refused(bytes, Limits::default(), ErrorKind::Input, cause);
    }
}

#[test]
fn no_truncated_file_passes_for_whole() {
    for name in ["invoice.pdf", "invoice-rotated.pdf", "invoice.xlsx"] {
        let bytes = fixture(name);
        for end in (16..bytes.len() - 22).step_by(23) {
            assert!(try_read(&bytes[..end]).is_err(), "{name} cut at {end}");
        }
    }
}

#[test]
fn deep_nesting_is_refused() {
    let deep = |text: &str| text.repeat(100_000);
    let cases = [
        deep("[").into(),
        deep("{\"a\":").into(),
        format!("Here: {}", deep("{a: [")).into(),
        deep("<a1>").into(),
        format!("a: {}", deep("[")).into(),
        format!("a:\n{}x", deep("- ")).into(),
        format!("---\na: {}\n---\nText", deep("{b: ")).into(),
        docx(deep("<w:tbl>")),
        docx(deep("<w:r><w:txbxContent><w:tbl><w:tc>")),
        pdf_with(stream("", ""), &format!("/Deep {}", deep("[")), &[]),
        pdf_with(stream("", ""), &format!("/Deep {}", deep("<< /a ")), &[]),
        pdf(deep("[")),
        deep("From: a@example.org\nContent-Type: message/rfc822\n\n").into(),
    ];
    for bytes in cases {
        assert_refused(&bytes, Limits::default(), ErrorKind::Limit, "nesting limit of 256");
    }
    let mails = "From: a@example.org\nContent-Type: message/rfc822\n\n".repeat(40);
    let packed = (0..20).fold(Vec::new(), |file, _| gzipped(&file));
    assert_refused(&packed, Limits::default(), ErrorKind::Limit, "nesting limit of 16");
    assert_refused(mails.as_bytes(), Limits::default(), ErrorKind::Limit, "nesting limit of 16");
    assert_eq!(read(format!("{}1{}", "[".repeat(256), "]".repeat(256))).keys.len(), 1);
}

#[test]
fn endless_expansion_is_refused() {
    let aliases: String =
        (1..30).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1)).collect();
    let entities: String =
        (1..30).map(|level| format!("<!ENTITY e{level} '&e{0};&e{0};&e{0};'>", level - 1)).collect();
    for (text, cause) in [
        (format!("a0: &a0 ha\n{aliases}"), "YAML aliases expand to more than the expansion limit of 20 MB"),
        (format!("<!DOCTYPE a [<!ENTITY e0 'ha'>{entities}]><a>&e29;</a>"), "XML entities expand"),
        (
            format!("<!DOCTYPE a [<!ENTITY e '{}'>]><a>{}</a>", "x".repeat(50_000), "&e;".repeat(50_000)),
            "XML entities expand",
        ),
    ] {
        assert_refused(text.as_bytes(), Limits::default(), ErrorKind::Limit, cause);
    }

    let mut limits = Limits::default();
    limits.unpacked_bytes = 1_000_000;
    let spaces = vec![b' '; 2_000_000];
    let packed = deflated(&spaces);
    let forms: Vec<_> = (6..30)
        .map(|next| {
            stream(
                &format!("/Subtype /Form /Resources << /XObject << /X {next} 0 R >> >>"),
                "/X Do /X Do /X Do",
            )
        })
        .collect();
    for bytes in [
        gzipped(&spaces),
        archive(&[("a.txt", &spaces)]),
        docx(&spaces),
        xlsx(&spaces, &[]),
        pdf_with(stream("/Filter /FlateDecode", &packed), "", &[]),
        pdf_with(stream("/Filter [/FlateDecode /FlateDecode]", deflated(&packed)), "", &[]),
        pdf_with(stream("", ""), "", &[stream("/Type /ObjStm /Filter /FlateDecode", &packed)]),
        pdf_with(stream("", "/X Do"), "", &forms),
    ] {
        assert_refused(&bytes, limits, ErrorKind::Limit, "unpacked limit of 1 MB");
    }
}

#[test]
fn size_and_pages_have_limits() {
    let mut limits = Limits::default();
    limits.pages = 0;
    assert_refused(&fixture("invoice.pdf"), limits, ErrorKind::Limit, "page limit of 0");
    limits.input_bytes = 200;
    for packed in [gzipped(&[b'a'; 201]), archive(&[("a", &[b'a'; 201])])] {
        assert_refused(&packed, limits, ErrorKind::Limit, "unpacks to a file larger than the input limit");
    }
    limits.input_bytes = 4;
    assert_refused(b"Total", limits, ErrorKind::Limit, "input limit of 4 bytes");
}

#[test]
fn the_other_files_of_a_run_go_on() {
    let folder = Folder::with(&[("c.yaml", "fields: {total: decimal}"), ("good.txt", "Total: 12.50")]);
    folder.write("cut.pdf", &fixture("invoice.pdf")[..2000]);
    let run = folder.run(&[
        "extract",
        "--contract",
        "c.yaml",
        "--format",
        "jsonl",
        "missing.txt",
        "cut.pdf",
        "good.txt",
    ]);
    let artifacts: Vec<serde_json::Value> =
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        artifacts.iter().map(|artifact| &artifact["status"]).collect::<Vec<_>>(),
        ["failed", "failed", "success"]
    );
    assert_eq!((run.code, &artifacts[1]["error"]), (3, &"the PDF is truncated: its end is missing".into()));
}
