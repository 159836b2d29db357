//! XML as a stream of elements and text. Entities are expanded within a bound, and never fetched.

use std::borrow::Cow;
use std::ops::Range;

use fieldwright_core::{Error, Limits};
use quick_xml::events::Event as Raw;
use quick_xml::events::attributes::Attributes;
use rustc_hash::FxHashMap;

use crate::refusal::{self, Expansion};

pub(crate) enum Event<'a> {
    Open(Tag<'a>),
    /// A piece of text, and where it is written.
    Text(Cow<'a, str>, Range<usize>),
    /// The end of the element of this name.
    Close(&'a str),
}

/// A start tag.
#[derive(Clone)]
pub(crate) struct Tag<'a> {
    /// Without its prefix.
    pub name: &'a str,
    pub range: Range<usize>,
    inside: &'a str,
    name_length: usize,
}

impl<'a> Tag<'a> {
    /// Each attribute's name without its prefix, and where its value is written.
    pub fn attributes(&self) -> impl Iterator<Item = (&'a str, Range<usize>)> + use<'a> {
        let mut attributes = Attributes::new(self.inside, self.name_length);
        attributes.with_checks(false);
        let origin = self.inside.as_ptr().addr().wrapping_sub(self.range.start + 1);
        let written =
            attributes.map_while(Result::ok).filter(|attribute| !attribute.key.0.starts_with("xmlns"));
        written.filter_map(move |attribute| {
            let Cow::Borrowed(value) = attribute.value else { return None };
            let start = value.as_ptr().addr().wrapping_sub(origin);
            Some((local(attribute.key.0), start..start + value.len()))
        })
    }

    /// An attribute's value, as written.
    pub fn get(&self, wanted: &str) -> Option<&'a str> {
        let (_, range) = self.attributes().find(|(name, _)| *name == wanted)?;
        self.inside.get(range.start - self.range.start - 1..range.end - self.range.start - 1)
    }
}

fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

pub(crate) struct Events<'a> {
    source: &'a str,
    reader: quick_xml::Reader<&'a [u8]>,
    open: Vec<&'a str>,
    /// Whether the element just opened closed itself.
    is_empty: bool,
    /// The declared entities; none for an external one.
    entities: FxHashMap<&'a str, Option<String>>,
    expansion: Expansion,
    deepest: u32,
}

impl<'a> Events<'a> {
    pub fn new(source: &'a str, limits: &Limits) -> Self {
        // The parser would skip a byte order mark without counting it.
        let source = if source.starts_with('\u{feff}') { "<" } else { source };
        let mut reader = quick_xml::Reader::from_str(source);
        reader.config_mut().allow_dangling_amp = true;
        let expansion = Expansion::new("XML entities", source.len(), limits);
        let (open, entities) = Default::default();
        Self { source, reader, open, is_empty: false, entities, expansion, deepest: refusal::deepest(limits) }
    }

    pub fn next(&mut self) -> Result<Option<Event<'a>>, Error> {
        if std::mem::take(&mut self.is_empty) {
            return Ok(self.open.pop().map(Event::Close));
        }
        loop {
            let start = self.reader.buffer_position() as usize;
            let raw = self.reader.read_event().map_err(|error| self.malformed(&error.to_string(), start))?;
            let range = start..self.reader.buffer_position() as usize;
            let written = self.source.get(range.clone()).unwrap_or_default();
            return Ok(Some(match raw {
                Raw::Start(_) | Raw::Empty(_) => {
                    self.is_empty = matches!(raw, Raw::Empty(_));
                    let inside = written
                        .get(1..written.len().saturating_sub(1 + usize::from(self.is_empty)))
                        .unwrap_or_default();
                    let name_length = inside.find([' ', '\t', '\r', '\n']).unwrap_or(inside.len());
                    let name = local(&inside[..name_length]);
                    self.open.push(name);
                    if self.open.len() > self.deepest as usize {
                        return Err(refusal::too_deep(self.deepest));
                    }
                    Event::Open(Tag { name, range, inside, name_length })
                }
                Raw::End(_) => Event::Close(self.open.pop().unwrap_or_default()),
                Raw::Text(_) => Event::Text(written.into(), range),
                Raw::GeneralRef(_) => Event::Text(self.unescape(written)?, range),
                Raw::CData(data) => {
                    Event::Text(data.into_inner(), start + "<![CDATA[".len()..range.end - "]]>".len())
                }
                Raw::DocType(_) => {
                    self.declare(written)?;
                    continue;
                }
                Raw::Eof => {
                    let cut = |name| self.malformed(&format!("it is truncated inside <{name}>"), start);
                    return self.open.last().map_or(Ok(None), |name| Err(cut(name)));
                }
                _ => continue,
            }));
        }
    }

    /// The next child of the open element, which the caller must read to its end; none at the element's end.
    pub fn child(&mut self) -> Result<Option<Tag<'a>>, Error> {
        loop {
            match self.next()? {
                Some(Event::Open(tag)) => return Ok(Some(tag)),
                Some(Event::Text(..)) => {}
                Some(Event::Close(_)) | None => return Ok(None),
            }
        }
    }

    /// Reads the open element to its end, and shows `each` every element inside it.
    pub fn descendants(&mut self, mut each: impl FnMut(&Tag<'a>)) -> Result<(), Error> {
        let depth = self.open.len();
        while self.open.len() >= depth {
            match self.next()? {
                Some(Event::Open(tag)) => each(&tag),
                Some(_) => {}
                None => break,
            }
        }
        Ok(())
    }

    /// Passes over the rest of the open element.
    pub fn skip(&mut self) -> Result<(), Error> {
        self.descendants(|_| {})
    }

    /// The rest of the open element's own text.
    pub fn text(&mut self) -> Result<String, Error> {
        let mut text = String::new();
        loop {
            match self.next()? {
                Some(Event::Text(piece, _)) => text.push_str(&piece),
                Some(Event::Open(_)) => self.skip()?,
                Some(Event::Close(_)) | None => return Ok(text),
            }
        }
    }

    /// Replaces references. An unknown one stays as written.
    pub fn unescape(&mut self, written: &'a str) -> Result<Cow<'a, str>, Error> {
        let Some((plain, references)) = written.split_once('&') else { return Ok(written.into()) };
        let mut text = plain.to_owned();
        for piece in references.split('&') {
            let (name, rest) = piece.split_once(';').unwrap_or_default();
            match (character(name), self.entities.get(name)) {
                (Some(letter), _) => text.push(letter),
                (None, Some(Some(value))) => {
                    self.expansion.spend(value.len() as u64)?;
                    text.push_str(value);
                }
                (None, Some(None)) => {
                    return Err(refusal::unreadable(format!(
                        "the XML uses the external entity `{name}`, which is never fetched"
                    )));
                }
                (None, None) => {
                    text.extend(["&", piece]);
                    continue;
                }
            }
            text.push_str(rest);
        }
        Ok(text.into())
    }

    fn declare(&mut self, doctype: &'a str) -> Result<(), Error> {
        for declaration in doctype.split("<!ENTITY").skip(1) {
            let Some((name, rest)) = declaration.trim_start().split_once(char::is_whitespace) else {
                continue;
            };
            let rest = rest.trim_start();
            let quote = rest.chars().next().filter(|first| "\"'".contains(*first));
            let value = quote
                .and_then(|quote| rest.split(quote).nth(1))
                .map(|value| self.unescape(value))
                .transpose()?;
            self.entities.insert(name, value.map(Cow::into_owned));
        }
        Ok(())
    }

    fn malformed(&self, cause: &str, at: usize) -> Error {
        let line =
            1 + memchr::memchr_iter(b'\n', &self.source.as_bytes()[..at.min(self.source.len())]).count();
        refusal::unreadable(format!("the XML is not well-formed at line {line}: {cause}"))
    }
}

fn character(name: &str) -> Option<char> {
    match name {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        "nbsp" => Some(' '),
        _ => {
            let digits = name.strip_prefix('#')?;
            let code = digits
                .strip_prefix(['x', 'X'])
                .map_or_else(|| digits.parse(), |hex| u32::from_str_radix(hex, 16));
            char::from_u32(code.ok()?)
        }
    }
}
