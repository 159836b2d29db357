//! A page's tree, with the place of each node in the source.
//!
//! The parser keeps no offsets, so the source is fed to it one tag or text at a time, and the nodes
//! that appear belong to the piece that was just fed.

use fieldwright_core::Span;
use fieldwright_core::document::is_block_tag;
use fieldwright_core::words::closed_up;
use html5ever::tendril::{StrTendril, TendrilSink};
use rustc_hash::FxHashMap;
use scraper::{ElementRef, Html, HtmlTreeSink, Node};
use unicode_normalization::UnicodeNormalization;

use super::controls;

/// Deeper elements are flattened, as browsers do; the parser's time is quadratic in depth.
const DEEPEST: u32 = 512;

pub(super) struct Tree<'a> {
    pub html: Html,
    source: &'a str,
    /// An element's start tag, or a text node's text.
    places: FxHashMap<ego_tree::NodeId, Placed>,
}

pub(super) struct Written {
    pub text: String,
    pub span: Option<Span>,
    /// Whether markup sets apart digits that follow a number, so that the text misstates it.
    pub has_seam: bool,
}

#[derive(Clone, Copy)]
struct Placed {
    span: Span,
    depth: u32,
}

impl<'a> Tree<'a> {
    pub(super) fn parse(source: &'a str) -> Self {
        let mut parser =
            html5ever::parse_document(HtmlTreeSink::new(Html::new_document()), Default::default());
        let mut places: FxHashMap<_, Placed> = FxHashMap::default();
        let (mut known, mut depth, mut flattened) = (1, 0, 0_usize);
        // Where the source that has made no node yet starts, and the text node that may still grow.
        let (mut pending, mut growing) = (0, None);
        for piece in pieces(source) {
            let text = &source[piece.range()];
            let is_end_tag = text.starts_with("</");
            let is_start_tag =
                text.starts_with('<') && text[1..].starts_with(|first: char| first.is_ascii_alphabetic());
            let holds_code = || {
                ["<script", "<style"]
                    .iter()
                    .any(|tag| text.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag)))
            };
            if is_start_tag && depth >= DEEPEST && text.ends_with('>') && !holds_code() {
                (flattened, pending) = (flattened + 1, piece.end);
                continue;
            }
            if is_end_tag && flattened > 0 && depth == DEEPEST {
                (flattened, pending) = (flattened - 1, piece.end);
                continue;
            }
            parser.process(StrTendril::from(text));
            let html = parser.tokenizer.sink.sink.0.borrow();
            let count = html.tree.nodes().len();
            let mut made: Vec<_> = html.tree.nodes().rev().take(count - known).collect();
            made.reverse();
            for node in &made {
                let above = node
                    .parent()
                    .and_then(|parent| places.get(&parent.id()))
                    .map_or(0, |parent| parent.depth);
                let is_text = node.value().is_text();
                // Text that a tag has pushed out ends where the tag starts.
                let end = if is_text && (is_start_tag || is_end_tag) && pending < piece.start {
                    piece.start
                } else {
                    piece.end
                };
                places.insert(node.id(), Placed { span: Span { start: pending, end }, depth: above + 1 });
                depth = above + u32::from(node.value().is_element());
                growing = is_text.then(|| node.id());
            }
            if made.is_empty() && !is_end_tag && !is_start_tag && pending == piece.start {
                if let Some(text) = growing.and_then(|id| places.get_mut(&id)) {
                    text.span.end = piece.end;
                    pending = piece.end;
                }
            } else if !made.is_empty() || is_end_tag {
                pending = piece.end;
            }
            depth -= u32::from(is_end_tag && depth > 0);
            known = count;
        }
        Self { html: parser.finish(), source, places }
    }

    pub(super) fn start_tag(&self, element: ElementRef) -> Option<Span> {
        self.places.get(&element.id()).map(|tag| tag.span)
    }

    pub(super) fn attribute(&self, element: ElementRef, name: &str) -> Option<Written> {
        let value = element.attr(name).map(str::trim).filter(|value| !value.is_empty())?;
        let span = self.places.get(&element.id()).map(|tag| {
            let written = &self.source[tag.span.range()];
            let from = written.to_ascii_lowercase().find(&format!("{name}=")).unwrap_or(0);
            let at = written[from..]
                .find('=')
                .and_then(|sign| Some(from + sign + written[from + sign..].find(value)?));
            at.map_or(tag.span, |at| tag.span.narrow(at..at + value.len()))
        });
        Some(Written { text: value.nfc().collect(), span, has_seam: false })
    }

    /// The element's text on one line, without scripts and styles inside it.
    pub(super) fn text(&self, element: ElementRef, all_options: bool) -> Option<Written> {
        let (mut text, mut span) = (String::new(), None::<Span>);
        let (mut has_seam, mut raised) = (false, 0);
        for edge in element.traverse() {
            let (ego_tree::iter::Edge::Open(node) | ego_tree::iter::Edge::Close(node)) = edge;
            match node.value() {
                Node::Element(inner) if breaks_words(inner.name()) => text.push(' '),
                Node::Element(inner) if inner.name() == "sup" && node.id() != element.id() => {
                    raised += if matches!(edge, ego_tree::iter::Edge::Open(_)) { 1 } else { -1 };
                }
                Node::Text(more) if matches!(edge, ego_tree::iter::Edge::Open(_)) => {
                    let parent = node.parent().filter(|parent| parent.id() != element.id());
                    let tag =
                        parent.and_then(|parent| parent.value().as_element()).map(|parent| parent.name());
                    if matches!(tag, Some("script" | "style" | "noscript")) {
                        continue;
                    }
                    let option = parent.and_then(ElementRef::wrap).filter(|_| tag == Some("option"));
                    if !all_options && option.is_some_and(|option| !controls::is_chosen(option)) {
                        continue;
                    }
                    let digits = more.trim_start().bytes().take_while(u8::is_ascii_digit).count();
                    let ends_number = |text: &str| text.ends_with(|last: char| last.is_ascii_digit());
                    if raised > 0 && digits > 0 && ends_number(text.trim_end()) {
                        has_seam = true;
                        text.extend(more.chars().map(raise));
                    } else {
                        // A style sheet may raise any element, and cents have two digits.
                        has_seam |=
                            digits == 2 && !more.starts_with(char::is_whitespace) && ends_number(&text);
                        text.push_str(more);
                    }
                    if let Some(placed) = self.places.get(&node.id()).filter(|_| !more.trim().is_empty()) {
                        let Span { start, end } = span.unwrap_or(placed.span);
                        span =
                            Some(Span { start: start.min(placed.span.start), end: end.max(placed.span.end) });
                    }
                }
                _ => {}
            }
        }
        let text: String = closed_up(&text).nfc().collect();
        let trimmed = span.map(|span| {
            let written = &self.source[span.range()];
            let padding = written.len() - written.trim_start().len();
            span.narrow(padding..padding + written.trim().len())
        });
        (!text.is_empty()).then_some(Written { text, span: trimmed, has_seam })
    }
}

fn raise(letter: char) -> char {
    letter.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or(letter)
}

fn breaks_words(tag: &str) -> bool {
    let is_heading = matches!(tag.as_bytes(), [b'h', b'1'..=b'6']);
    let is_item = matches!(tag, "option" | "li" | "td" | "th" | "dt" | "dd");
    is_block_tag(tag) || is_heading || is_item || matches!(tag, "br" | "hr" | "p" | "pre")
}

/// The source, cut before each `<` and after each `>`.
fn pieces(source: &str) -> impl Iterator<Item = Span> {
    let cuts = source.match_indices(['<', '>']).map(|(at, sign)| at + usize::from(sign == ">"));
    let mut start = 0;
    cuts.chain([source.len()])
        .map(move |end| Span::new(std::mem::replace(&mut start, end), end))
        .filter(|piece| !piece.is_empty())
}
