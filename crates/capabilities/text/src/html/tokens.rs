//! Tags and text as spans of the source. html5gum finds the boundaries; nothing is copied or decoded.

use std::convert::Infallible;
use std::ops::Range;

use fieldwright_core::Span;
use html5gum::{Emitter, Reader, State, Tokenizer};

/// Takes the tokens of a page, in order.
pub(super) trait Sink {
    /// Gives the state in which the element's content is read, unless that is the usual one.
    fn start_tag(&mut self, tag: &Tag) -> Option<State>;
    fn end_tag(&mut self, name: &str, span: Span);
    fn text(&mut self, span: Span);
}

/// A start tag.
pub(super) struct Tag<'a> {
    /// In lower case.
    pub name: &'a str,
    pub span: Span,
    pub self_closing: bool,
    source: &'a str,
    attribute_names: &'a [u8],
    attributes: &'a [Attribute],
}

struct Attribute {
    /// In the buffer of lower-case names.
    name: Span,
    value: Span,
}

impl<'a> Tag<'a> {
    /// Each attribute's name in lower case, and the place of its value.
    pub(super) fn attributes(&self) -> impl Iterator<Item = (&'a [u8], Span)> {
        self.attributes.iter().map(|found| (&self.attribute_names[found.name.range()], found.value))
    }

    pub(super) fn place(&self, name: &str) -> Option<Span> {
        self.attributes().find(|(found, _)| *found == name.as_bytes()).map(|(_, value)| value)
    }

    /// An attribute's value as written.
    pub(super) fn raw(&self, name: &str) -> Option<&'a str> {
        self.place(name).map(|span| self.slice(span))
    }

    pub(super) fn slice(&self, span: Span) -> &'a str {
        self.source.get(span.range()).unwrap_or_default()
    }
}

/// Where an attribute's value stands in a page's last tag before `at` that opens as `opening` does: `<time`.
pub fn attribute_of(source: &str, opening: &str, at: usize, attribute: &str) -> Option<Span> {
    /// How many bytes to either side of `at` the tag may reach.
    const REACH: usize = 2_000;
    struct FirstTag<'a>(&'a str, Option<Option<Span>>);
    impl Sink for FirstTag<'_> {
        fn start_tag(&mut self, tag: &Tag) -> Option<State> {
            self.1.get_or_insert(tag.place(self.0));
            Some(State::PlainText)
        }
        fn end_tag(&mut self, _: &str, _: Span) {}
        fn text(&mut self, _: Span) {}
    }
    let [from, at, end] = [at.saturating_sub(REACH), at, at + REACH].map(|it| source.floor_char_boundary(it));
    let (start, mut first) = (from + source[from..at].rfind(opening)?, FirstTag(attribute, None));
    tokenize(source, start..end, &mut first);
    first.1?
}

pub(super) fn tokenize(source: &str, Range { start, end }: Range<usize>, sink: &mut impl Sink) {
    let source = &source[..end];
    let emitter = Spans {
        source,
        sink,
        position: start,
        text_start: start,
        tag_start: start,
        is_end_tag: false,
        self_closing: false,
        name: Vec::new(),
        last_start_tag: Vec::new(),
        attribute_names: Vec::new(),
        attributes: Vec::new(),
    };
    let Ok(()) = Tokenizer::new_with_emitter(Bytes(&source.as_bytes()[start..]), emitter).finish();
}

/// Skips ahead with `memchr`, which matters in the scripts that make up most of a page.
struct Bytes<'a>(&'a [u8]);

impl Reader for Bytes<'_> {
    type Error = Infallible;

    #[inline]
    fn read_byte(&mut self) -> Result<Option<u8>, Infallible> {
        Ok(self.0.split_off_first().copied())
    }

    #[inline]
    fn try_read_string(&mut self, wanted: &[u8], case_sensitive: bool) -> Result<bool, Infallible> {
        let Some((next, rest)) = self.0.split_at_checked(wanted.len()) else { return Ok(false) };
        let found = if case_sensitive { next == wanted } else { next.eq_ignore_ascii_case(wanted) };
        if found {
            self.0 = rest;
        }
        Ok(found)
    }

    #[inline(always)]
    fn read_until<'b>(
        &'b mut self,
        needle: &[u8],
        _: &'b mut [u8; 4],
    ) -> Result<Option<&'b [u8]>, Infallible> {
        // The tokenizer stops at NUL, CR and `&` only to replace them, and spans need no replacing.
        let stop = match *needle {
            [only, 0, b'\r'] | [b'&', only, 0, b'\r'] | [only, b'&', 0, b'\r'] => {
                memchr::memchr(only, self.0)
            }
            [one, other, 0, b'\r'] => memchr::memchr2(one, other, self.0),
            // Names are mostly small letters, which no needle holds.
            _ => self.0.iter().position(|byte| *byte < b'a' && needle.contains(byte)),
        };
        Ok(self.0.split_off(..stop.unwrap_or(self.0.len()).max(1)))
    }
}

struct Spans<'a, S> {
    source: &'a str,
    sink: &'a mut S,
    position: usize,
    /// Where the text that has not been handed on starts; past the end while a tag or comment is open.
    text_start: usize,
    tag_start: usize,
    is_end_tag: bool,
    self_closing: bool,
    name: Vec<u8>,
    last_start_tag: Vec<u8>,
    attribute_names: Vec<u8>,
    attributes: Vec<Attribute>,
}

impl<S: Sink> Spans<'_, S> {
    fn end_text(&mut self, end: usize) {
        if self.text_start < end {
            self.sink.text(Span::new(self.text_start, end));
        }
        self.text_start = usize::MAX;
    }

    fn init_tag(&mut self, is_end_tag: bool) {
        (self.is_end_tag, self.self_closing) = (is_end_tag, false);
        self.name.clear();
        self.attribute_names.clear();
        self.attributes.clear();
    }

    fn skip_markup(&mut self) {
        self.end_text(self.tag_start);
        self.text_start = self.position;
    }
}

impl<S: Sink> Emitter for Spans<'_, S> {
    type Token = Infallible;

    #[inline]
    fn move_position(&mut self, offset: isize) {
        self.position = self.position.wrapping_add_signed(offset);
    }

    fn start_open_tag(&mut self) {
        self.tag_start = self.position.saturating_sub(1);
    }

    fn init_start_tag(&mut self) {
        self.end_text(self.tag_start);
        self.init_tag(false);
    }

    // In a script this may yet turn out to be text, so the text before it stays open.
    fn init_end_tag(&mut self) {
        self.init_tag(true);
    }

    fn push_tag_name(&mut self, more: &[u8]) {
        self.name.extend_from_slice(more);
    }

    fn set_self_closing(&mut self) {
        self.self_closing = true;
    }

    fn init_attribute(&mut self) {
        let (at, names) = (self.position, self.attribute_names.len());
        self.attributes.push(Attribute { name: Span::new(names, names), value: Span::new(at, at) });
    }

    fn push_attribute_name(&mut self, more: &[u8]) {
        self.attribute_names.extend_from_slice(more);
        if let Some(attribute) = self.attributes.last_mut() {
            attribute.name.end = self.attribute_names.len() as u32;
        }
    }

    fn init_attribute_value(&mut self) {
        let Some((before, rest)) = self.source.as_bytes().split_at_checked(self.position) else { return };
        let length = match before.last() {
            Some(quote @ (b'"' | b'\'')) => memchr::memchr(*quote, rest),
            _ => rest.iter().position(|byte| byte.is_ascii_whitespace() || *byte == b'>'),
        };
        if let Some(attribute) = self.attributes.last_mut() {
            attribute.value = Span::new(self.position, self.position + length.unwrap_or(rest.len()));
        }
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        self.skip_markup();
        let name = std::str::from_utf8(&self.name).unwrap_or_default();
        let span = Span::new(self.tag_start, self.position);
        if self.is_end_tag {
            self.sink.end_tag(name, span);
            return None;
        }
        let state = self.sink.start_tag(&Tag {
            name,
            span,
            self_closing: self.self_closing,
            source: self.source,
            attribute_names: &self.attribute_names,
            attributes: &self.attributes,
        });
        std::mem::swap(&mut self.name, &mut self.last_start_tag);
        state
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.is_end_tag && self.name == self.last_start_tag
    }

    fn emit_current_comment(&mut self) {
        self.skip_markup();
    }

    fn emit_current_doctype(&mut self) {
        self.skip_markup();
    }

    fn emit_current_processing_instruction(&mut self) {
        self.skip_markup();
    }

    fn emit_eof(&mut self) {
        self.end_text(self.source.len());
    }

    #[inline]
    fn should_emit_errors(&mut self) -> bool {
        false
    }

    #[inline]
    fn pop_token(&mut self) -> Option<Infallible> {
        None
    }

    fn set_last_start_tag(&mut self, _: Option<&[u8]>) {}
    fn emit_error(&mut self, _: html5gum::Error) {}
    fn emit_string(&mut self, _: &[u8]) {}
    fn push_attribute_value(&mut self, _: &[u8]) {}
    fn init_comment(&mut self) {}
    fn push_comment(&mut self, _: &[u8]) {}
    fn init_doctype(&mut self) {}
    fn set_force_quirks(&mut self) {}
    fn push_doctype_name(&mut self, _: &[u8]) {}
    fn set_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn set_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn init_processing_instruction(&mut self) {}
    fn push_processing_instruction_target(&mut self, _: &[u8]) {}
    fn push_processing_instruction_data(&mut self, _: &[u8]) {}
}
