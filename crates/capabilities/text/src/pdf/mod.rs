//! PDF files.

mod cids;
mod content;
mod embedded;
mod font;
mod forms;
mod geometry;
mod layers;
mod pen;
mod scan;
mod shapes;
mod soundness;
mod streams;
mod text;

use std::panic::{AssertUnwindSafe, catch_unwind};

use fieldwright_core::document::{KeyOrigin, KeySet, Node, NodeValue, Place};
use fieldwright_core::{Diagnostic, Document, Error, InputKind};
use hayro_syntax::object::{Dict, Object, Stream};
use hayro_syntax::page::Page;
use hayro_syntax::{DecryptionError, LoadPdfError, Pdf};

use crate::page::{self, Printer};
use crate::{OcrProvider, Reader, refusal};
use content::{Interpreter, State};
use geometry::Matrix;
use pen::Pen;
use scan::Picture;
use streams::Budget;

/// Pictures that cover this share of a page may be a scan, of which the real text is only a stamp.
const SCANNED_SHARE: f32 = 0.2;
/// A stamp, a fax's header or a court's docket line has no more words, or stretches of them, than this.
const STAMP_WORDS: usize = 80;
const STAMP_RUNS: usize = 12;
/// A scan's hidden text that is shorter than this is no reading of it.
const FEWEST_HIDDEN_WORDS: usize = 12;
/// Fewer curved shapes than this are a logo.
const FEWEST_OUTLINES: usize = 30;

pub(crate) fn read(bytes: &[u8], reader: &mut Reader) -> Result<Document, Error> {
    let budget = Budget::new(reader.options.limits, reader.unpacked);
    let bytes = soundness::up_to_end(bytes)?;
    soundness::check(bytes, &budget)?;
    // The PDF library is large and meets hostile files; one of them must not end a batch.
    let document = catch_unwind(AssertUnwindSafe(|| read_pages(bytes, &budget, reader.options.ocr)));
    reader.unpacked = budget.close()?;
    let (mut document, files) = document.unwrap_or_else(|_| Err(damaged("its structure cannot be read")))?;
    embedded::add_documents(&mut document, files, reader)?;
    Ok(document)
}

fn damaged(how: &str) -> Error {
    refusal::unreadable(format!("the PDF is damaged: {how}"))
}

fn open(bytes: &[u8]) -> Result<Pdf, Error> {
    let start = memchr::memmem::find(bytes, b"%PDF-").unwrap_or(0);
    Pdf::new(bytes[start..].to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(DecryptionError::PasswordProtected) => {
            refusal::unreadable("the PDF is password-protected; save a copy without the password")
        }
        LoadPdfError::Decryption(_) => {
            refusal::unreadable("the PDF is encrypted in a way that is not supported")
        }
        LoadPdfError::Invalid => damaged("its pages cannot be found"),
    })
}

/// The pages, and the documents of a portfolio.
fn read_pages(
    bytes: &[u8],
    budget: &Budget,
    ocr: Option<&dyn OcrProvider>,
) -> Result<(Document, Vec<embedded::File>), Error> {
    if budget.has_failed() {
        return Ok(Default::default());
    }
    let pdf = open(bytes)?;
    refusal::check_pages(pdf.pages().len(), &budget.limits)?;
    let catalog = pdf.xref().get::<Dict>(pdf.xref().root_id()).unwrap_or_default();
    let declared = catalog.get::<Dict>("Pages").and_then(|pages| pages.get::<usize>("Count"));
    if pdf.pages().len() < declared.unwrap_or(1) {
        return Err(damaged("pages are missing"));
    }
    let mut interpreter = Interpreter::new(budget, &catalog, ocr.is_some());
    let (mut printer, mut members, mut scans) = (Printer::default(), Vec::new(), Vec::new());
    let mut remarks = Vec::new();
    for (number, page) in (1..).zip(pdf.pages().iter()).take_while(|_| !budget.has_failed()) {
        let to_page = Matrix(page.initial_transform(true).as_coeffs().map(|entry| entry as f32));
        interpreter.size = page.render_dimensions();
        interpreter.state = State { transform: to_page, text: Default::default() };
        let content =
            content(page, budget).ok_or_else(|| damaged(&format!("page {number} cannot be unpacked")))?;
        soundness::check_nesting(&content, budget.limits.nesting)?;
        let annotations = forms::annotations(&interpreter, page, to_page);
        (interpreter.fields, interpreter.curved_shapes) = (forms::areas(&annotations), 0);
        interpreter.run(&content, page.resources());
        interpreter.fields.clear();
        if interpreter.curved_shapes >= FEWEST_OUTLINES.max(interpreter.pen.page().letters.len()) {
            let message = format!(
                "page {number} seems to have text that is drawn as outlines, which is not read; \
                 save the page as a picture, and {} to read that",
                fieldwright_core::remedy::OCR
            );
            remarks.push(Diagnostic::new("text_as_outlines", message));
        }
        let is_stamped_scan = is_stamped_scan(&mut interpreter.pen, &interpreter.pictures, interpreter.size);
        let widgets = forms::draw(&mut interpreter, annotations, page, to_page);
        let mut written = std::mem::take(&mut interpreter.pen).finish();
        let pictures = std::mem::take(&mut interpreter.pictures);
        if is_stamped_scan || written.words.is_empty() && !pictures.is_empty() {
            match ocr.and_then(|ocr| Some((ocr, scan::render(&pictures, interpreter.size, budget)?))) {
                Some((ocr, (image, scale))) => {
                    let found = ocr.recognize(&image)?;
                    found.iter().take(1).for_each(|found| page::scanned::add(&mut written, found, scale));
                }
                None => scans.push(number),
            }
        }
        let first_word = printer.boxes.len();
        printer.add(written);
        members.extend(forms::keys(&widgets, &printer.document, &printer.boxes[first_word..]));
    }
    let mut document = printer.finish(InputKind::Pdf);
    if !members.is_empty() {
        let root = Node { value: NodeValue::Object(members), place: Place::Part };
        document.keys.push(KeySet { origin: KeyOrigin::FormFields, part: 0, root });
    }
    let files = embedded::unpack(&mut document, &catalog, budget)?;
    if !scans.is_empty() && document.cells.is_empty() && document.keys.is_empty() && files.is_empty() {
        return Err(if ocr.is_some() {
            damaged("its pictures cannot be decoded")
        } else {
            refusal::needs_ocr("the PDF")
        });
    }
    for number in scans {
        let message = match ocr {
            Some(_) => format!("page {number} has no text layer, and its pictures cannot be decoded"),
            None => refusal::needs_ocr(&format!("page {number}")).message().to_owned(),
        };
        remarks.push(Diagnostic::new("no_text_layer", message));
    }
    if catalog.get::<Dict>("AcroForm").is_some_and(|form| form.contains_key("XFA")) {
        let message =
            "the PDF holds an XFA form, which is not read; if values are missing, print it to a new PDF";
        remarks.push(Diagnostic::new("xfa_not_read", message));
    }
    document.diagnostics.extend(remarks);
    if document.text.contains('\u{fffd}') {
        let message = "a font does not say which letters some of its glyphs are; they are shown as \u{fffd}";
        document.diagnostics.push(Diagnostic::new("unknown_glyphs", message));
    }
    Ok((document, files))
}

/// The page's instructions; none if any of them are lost.
fn content(page: &Page, budget: &Budget) -> Option<Vec<u8>> {
    let streams: Vec<Option<Stream>> = match page.raw().get::<Object>("Contents") {
        Some(Object::Stream(stream)) => vec![Some(stream)],
        Some(Object::Array(list)) => {
            let mut streams = list.iter::<Stream>();
            list.raw_iter().map(|_| streams.next()).collect()
        }
        Some(Object::Null(_)) => Vec::new(),
        _ if page.raw().contains_key("Contents") => return None,
        _ => Vec::new(),
    };
    budget.met_damage.set(false);
    let mut content = Vec::new();
    for stream in streams {
        let data = budget.decode(&stream?)?;
        if content.is_empty() {
            content = data.into_owned()
        } else {
            content.extend_from_slice(&data)
        }
        content.push(b'\n');
    }
    (!budget.met_damage.get()).then_some(content)
}

/// Whether pictures hold what the page says, and its real text is at most a stamp or a page number.
fn is_stamped_scan(pen: &mut Pen, pictures: &[Picture], (width, height): (f32, f32)) -> bool {
    if pictures.iter().map(Picture::area).sum::<f32>() <= SCANNED_SHARE * width * height {
        return false;
    }
    pen.end_run();
    let (words, runs) = (pen.page().words.len(), pen.page().runs.len());
    if pen.has_hidden_text { words < FEWEST_HIDDEN_WORDS } else { words <= STAMP_WORDS && runs <= STAMP_RUNS }
}
