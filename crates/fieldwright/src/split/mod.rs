//! A file that holds several documents: where each one stands, and each as a document of its own.

mod cut;
mod scans;

use std::sync::{Arc, LazyLock};

pub(crate) use cut::cut;
use fieldwright_analysis::pairs::Pairs;
use fieldwright_analysis::records;
use fieldwright_core::document::Part;
use fieldwright_core::words::squeeze;
use fieldwright_core::{Context, Document, InputKind, Segment};
pub(crate) use scans::scans_of;

use crate::batch::Input;
use crate::{Contract, Extractor, Router};

/// A mail's text is a document beside its attachments from so many labelled figures that none of them holds.
const FEWEST_OWN_FIGURES: usize = 3;
/// A figure of so many digits is a telephone or an account number, as a signature has them.
const SHORTEST_PHONE: usize = 9;

/// Where a file is cut does not depend on what is wanted from it.
static ANY_CONTRACT: LazyLock<Contract> =
    LazyLock::new(|| Contract::parse("fields: {value: string}").expect("the contract is sound"));

impl Extractor {
    /// The documents in a PDF, a text or a mail's attachments, of which there is at least one. The file is
    /// read once. Each has the file's source, and its artifact has a [`Segment`].
    ///
    /// ```
    /// use fieldwright::batch::Input;
    /// use fieldwright::{Contract, Extractor, Options};
    ///
    /// let extractor = Extractor::new(Contract::parse("fields: {glucose: decimal}")?)?;
    /// let file = Input::from_bytes("lab.txt", "Report no: R-1\nGlucose: 5.4\n\nReport no: R-2\nGlucose: 6.1\n");
    /// let second = extractor.extract_input(&extractor.split(&file)[1], &Options::default());
    /// assert_eq!(second.data_json(), r#"{"glucose":6.1}"#);
    /// assert_eq!(second.segment.unwrap().lines, Some(4..=5));
    /// # Ok::<(), fieldwright::Error>(())
    /// ```
    pub fn split(&self, input: &Input) -> Vec<Input> {
        let Ok(file) = input.read_by(self) else { return vec![input.clone().at(Segment::default())] };
        let found = file.document.as_ref().ok().and_then(|it| std::panic::catch_unwind(|| segments(it)).ok());
        let place = |(index, mut segment): (u32, Segment)| {
            segment.index = index;
            input.read_as(Arc::clone(&file)).at(segment)
        };
        (0..).zip(found.unwrap_or_else(|| vec![Segment::default()])).map(place).collect()
    }
}

impl Router {
    /// As [`Extractor::split`].
    pub fn split(&self, input: &Input) -> Vec<Input> {
        self.first().split(input)
    }
}

/// Where each record begins. A contract of patterns pays for the analysis only if the document has several pages
/// or parts, or repeats its first label.
pub(crate) fn record_starts(document: &Document, context: &Context) -> Vec<u32> {
    let starts = |pairs: &Pairs| records::starts(pairs).0.clone();
    if !document.lines.is_empty()
        && context.contract.planned().any(|field| field.own_rule().is_none() || field.fallback)
    {
        return starts(&Pairs::of(document, context));
    }
    let text = document.text.as_bytes();
    let label = memchr::memchr(b':', text)
        .map(|colon| memchr::memrchr(b'\n', &text[..colon]).map_or(0, |end| end + 1)..colon + 1);
    let may_hold_several = document.parts.len() > 1
        || memchr::memchr(b'\x0c', text).is_some()
        || label.is_some_and(|label| memchr::memmem::find(&text[label.end..], &text[label]).is_some());
    match document.kind {
        _ if !may_hold_several => Vec::new(),
        // Plain text was read without its lines.
        InputKind::Text => {
            fieldwright_text::read(text, &Default::default()).map_or(Vec::new(), |it| with_pairs(&it, starts))
        }
        _ => with_pairs(document, starts),
    }
}

pub(crate) fn with_pairs<T>(document: &Document, work: impl FnOnce(&Pairs) -> T) -> T {
    let (options, memo) = Default::default();
    work(&Pairs::of(document, &Context::new(&ANY_CONTRACT.0, &options, &memo)))
}

pub(crate) fn segments(file: &Document) -> Vec<Segment> {
    let carries_files =
        file.parts.first().is_some_and(|it| matches!(it.kind, InputKind::Email | InputKind::Pdf));
    let later =
        || file.parts.iter().enumerate().skip(1).filter(|(_, part)| carries_files && !part.span.is_empty());
    let (own_texts, attached): (Vec<_>, Vec<_>) = later().partition(|(_, part)| part.is_of_mail());
    let unreadable: Vec<&str> =
        cut::unreadable(file).map(|(name, _)| name).filter(|_| carries_files).collect();
    let of_part = |(index, part): (usize, &Part)| inside(&file.cut(index, part.span), part.name.as_deref());
    if attached.is_empty() && unreadable.is_empty() {
        let in_body = own_texts.into_iter().map(of_part).find(|found| found.len() > 1);
        return in_body.unwrap_or_else(|| inside(file, None));
    }
    let elsewhere: String = attached.iter().map(|(_, part)| squeeze(file.slice(part.span))).collect();
    let is_document = |(index, part): &(usize, &Part)| {
        !part.is_of_mail()
            || part.kind != InputKind::Email && says_more(&file.cut(*index, part.span), &elsewhere)
    };
    let mut found: Vec<Segment> = later().filter(is_document).flat_map(of_part).collect();
    // What cannot be read gets a `failed` artifact, so that nobody overlooks it.
    found.extend(unreadable.into_iter().map(|name| named(Some(name))));
    found
}

/// Whether a mail's text is more than a note that comes with the attachments.
fn says_more(body: &Document, elsewhere: &str) -> bool {
    let is_own_figure = |value: &String| {
        (1..SHORTEST_PHONE).contains(&value.bytes().filter(u8::is_ascii_digit).count())
            && !elsewhere.contains(value)
    };
    let values =
        with_pairs(body, |pairs| pairs.all()).into_iter().map(|pair| squeeze(body.slice(pair.value)));
    values.filter(is_own_figure).count() >= FEWEST_OWN_FIGURES
}

fn named(attachment: Option<&str>) -> Segment {
    let mut segment = Segment::default();
    segment.attachment = attachment.map(str::to_owned);
    segment
}

/// The segments of one file or attachment. Only formats with pages or plain lines can be cut.
fn inside(document: &Document, attachment: Option<&str>) -> Vec<Segment> {
    let Some(part) = document.parts.first().filter(|part| cut::can_be_cut(part)) else {
        return vec![named(attachment)];
    };
    let starts = with_pairs(document, |pairs| records::starts(pairs).0.clone());
    let line_at = |start: &u32| document.lines.partition_point(|line| line.span.start < *start);
    let place = |line: usize| cut::place(document, part, line);
    // Two records on one page of a PDF stay together.
    let cuts = starts
        .iter()
        .skip(1)
        .map(line_at)
        .map(|line| (place(line - 1), place(line)))
        .filter(|(last, first)| last != first);
    let end = cut::end(document, part);
    let mut first = (1, end.1.map(|_| 1));
    let segment = |(last, next): (cut::Place, cut::Place)| {
        let (mut segment, first) = (named(attachment), std::mem::replace(&mut first, next));
        // Blank lines and pages go with what is before them.
        segment.pages = (end.0 > 1 || end.1.is_none()).then(|| first.0..=last.0.max(next.0 - 1));
        segment.lines =
            first.1.zip(last.1.max(next.1.map(|line| line - 1))).map(|(first, last)| first..=last);
        segment
    };
    cuts.chain([(end, end)]).map(segment).collect()
}
