//! A page's tree, with the place of each node in the source.
//!
//! The parser keeps no offsets, so the source is fed to it one tag or text at a time, and the nodes
//! that appear belong to the piece that was just fed.

use fieldwright_core::Span;
use html5ever::tendril::{StrTendril, TendrilSink};
use rustc_hash::FxHashMap;
use scraper::{ElementRef, Html, HtmlTreeSink, Node};
use unicode_normalization::UnicodeNormalization;

/// Deeper elements are flattened, as browsers do; the parser's time is quadratic in depth.
const DEEPEST: u32 = 512;

pub(super) struct Tree<'a> {
    pub html: Html,
    source: &'a str,
    /// An element's start tag, or a text node's text.
    places: FxHashMap<ego_tree::NodeId, Placed>,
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

    pub(super) fn attribute(&self, element: ElementRef, name: &str) -> Option<(String, Option<Span>)> {
        let value = element.attr(name).map(str::trim).filter(|value| !value.is_empty())?;
        let span = self.places.get(&element.id()).map(|tag| {
            let written = &self.source[tag.span.range()];
            let from = written.to_ascii_lowercase().find(&format!("{name}=")).unwrap_or(0);
            let at = written[from..]
                .find('=')
                .and_then(|sign| Some(from + sign + written[from + sign..].find(value)?));
            at.map_or(tag.span, |at| tag.span.narrow(at..at + value.len()))
        });
        Some((value.nfc().collect(), span))
    }

    /// The element's text on one line, without scripts and styles inside it.
    pub(super) fn text(&self, element: ElementRef) -> Option<(String, Option<Span>)> {
        let (mut text, mut span) = (String::new(), None::<Span>);
        for edge in element.traverse() {
            let (ego_tree::iter::Edge::Open(node) | ego_tree::iter::Edge::Close(node)) = edge;
            match node.value() {
                Node::Element(inner) if breaks_words(inner.name()) => text.push(' '),
                Node::Text(more) if matches!(edge, ego_tree::iter::Edge::Open(_)) => {
                    let parent = node.parent().filter(|parent| parent.id() != element.id());
                    let tag =
                        parent.and_then(|parent| parent.value().as_element()).map(|parent| parent.name());
                    if matches!(tag, Some("script" | "style" | "noscript")) {
                        continue;
                    }
                    text.push_str(more);
                    if let Some(placed) = self.places.get(&node.id()).filter(|_| !more.trim().is_empty()) {
                        let Span { start, end } = span.unwrap_or(placed.span);
                        span =
                            Some(Span { start: start.min(placed.span.start), end: end.max(placed.span.end) });
                    }
                }
                _ => {}
            }
        }
        let text: String = text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
        let trimmed = span.map(|span| {
            let written = &self.source[span.range()];
            let padding = written.len() - written.trim_start().len();
            span.narrow(padding..padding + written.trim().len())
        });
        (!text.is_empty()).then_some((text, trimmed))
    }
}

fn breaks_words(tag: &str) -> bool {
    matches!(
        tag,
        "br" | "p" | "div" | "li" | "td" | "th" | "dt" | "dd" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6"
    )
}

/// The source, cut before each `<` and after each `>`.
fn pieces(source: &str) -> impl Iterator<Item = Span> {
    let cuts = source.match_indices(['<', '>']).map(|(at, sign)| at + usize::from(sign == ">"));
    let mut start = 0;
    cuts.chain([source.len()])
        .map(move |end| Span::new(std::mem::replace(&mut start, end), end))
        .filter(|piece| !piece.is_empty())
}
