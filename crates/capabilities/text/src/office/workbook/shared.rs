//! What a workbook's sheets share: its strings and its styles.

use std::borrow::Cow;

use fieldwright_core::{Error, Limits};
use rustc_hash::FxHashMap;

use super::codes::built_in;
use super::numbers::Format;
use crate::xml::{Event, Events};

pub(super) fn strings(xml: &str, limits: &Limits) -> Result<Vec<String>, Error> {
    let (mut events, mut strings) = (Events::new(xml, limits), Vec::new());
    while let Some(event) = events.next()? {
        if matches!(event, Event::Open(tag) if tag.name == "si") {
            strings.push(rich_text(&mut events)?);
        }
    }
    Ok(strings)
}

/// The text of the open string, without the readings that Japanese text carries along.
pub(super) fn rich_text(events: &mut Events) -> Result<String, Error> {
    let mut text = String::new();
    while let Some(tag) = events.child()? {
        match tag.name {
            "t" => text += &unescaped(&events.text()?),
            "r" => text += &rich_text(events)?,
            _ => events.skip()?,
        }
    }
    Ok(text)
}

/// `_x000A_` is a character that XML cannot hold, and `_x005F_` an underscore.
pub(super) fn unescaped(written: &str) -> Cow<'_, str> {
    let (mut text, mut rest) = (String::new(), written);
    while let Some((before, after)) = rest.split_once("_x") {
        let escape = after.split_at_checked(4).and_then(|(code, after)| {
            Some((char::from_u32(u32::from_str_radix(code, 16).ok()?)?, after.strip_prefix('_')?))
        });
        text.push_str(before);
        match escape {
            Some((letter, _)) => text.push(if letter.is_control() { ' ' } else { letter }),
            None => text.push_str("_x"),
        }
        rest = escape.map_or(after, |(_, after)| after);
    }
    if text.is_empty() { rest.into() } else { (text + rest).into() }
}

/// The number format of each cell style.
pub(super) struct Styles {
    format_ids: Vec<u32>,
    formats: FxHashMap<u32, Format>,
}

impl Styles {
    pub fn read(xml: &str, limits: &Limits) -> Result<Self, Error> {
        let mut events = Events::new(xml, limits);
        let (mut format_ids, mut formats, mut in_cell_styles) = (Vec::new(), FxHashMap::default(), false);
        formats.insert(0, Format::new(built_in(0)));
        while let Some(event) = events.next()? {
            match event {
                Event::Open(tag) => {
                    in_cell_styles |= tag.name == "cellXfs";
                    let id: u32 = tag.get("numFmtId").and_then(|id| id.parse().ok()).unwrap_or(0);
                    if let Some(code) = tag.get("formatCode") {
                        formats.insert(id, Format::new(&events.unescape(code)?));
                    } else if in_cell_styles && tag.name == "xf" {
                        formats.entry(id).or_insert_with(|| Format::new(built_in(id)));
                        format_ids.push(id);
                    }
                }
                Event::Close("cellXfs") => break,
                _ => {}
            }
        }
        Ok(Self { format_ids, formats })
    }

    pub fn format(&self, style: usize) -> &Format {
        &self.formats[self.format_ids.get(style).unwrap_or(&0)]
    }
}
