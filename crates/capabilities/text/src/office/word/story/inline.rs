//! What a run holds: text, symbols, fields, text boxes and references to notes.

use fieldwright_core::Error;

use super::{Story, UNSHOWN, number};
use crate::office::word::runs;
use crate::office::word::styles::{Look, is_on};
use crate::xml::Tag;

/// Word nests fields no deeper.
const DEEPEST_FIELD: usize = 20;

/// Where the text stands in an open field.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field {
    /// In its code, which is not shown, with the results of the fields inside that.
    Code,
    /// In its result.
    Result,
    /// In a form's control, whose state is written already.
    Chosen,
}

impl Story<'_, '_> {
    /// Writes the open run, or an element inside it.
    pub(super) fn run(&mut self, look: &mut Look) -> Result<(), Error> {
        while let Some(tag) = self.events.child()? {
            let is_shown = !look.is_void() && self.fields.iter().all(|field| *field == Field::Result);
            match tag.name {
                "rPr" => *look = self.styles.of_run(Look::read(&mut self.events)?, &self.paragraph.look),
                "fldChar" => self.field(&tag, is_shown)?,
                // Struck-out tabs and breaks still part what is around them.
                "tab" | "ptab" | "br" | "cr"
                    if look.is_hidden != Some(true) && !self.fields.contains(&Field::Code) =>
                {
                    if tag.name.ends_with("tab") {
                        self.paragraph.line.text.push('\t')
                    } else {
                        self.end_line()
                    }
                    self.events.skip()?;
                }
                name if !is_shown || UNSHOWN.contains(&name) => self.events.skip()?,
                "docPr" if matches!(tag.get("hidden"), Some("1" | "true")) => {
                    self.events.skip()?;
                    return self.events.skip();
                }
                "t" => {
                    let (text, line) = (self.events.text()?, &mut self.paragraph.line);
                    line.bold |= look.is_bold == Some(true) && line.text.trim().is_empty();
                    runs::write(&text, look, &mut line.text);
                }
                "txbxContent" => {
                    let blocks = self.blocks()?;
                    self.paragraph.floating.extend(blocks);
                }
                name => {
                    let code = || u32::from_str_radix(tag.get("char")?, 16).ok();
                    let text = &mut self.paragraph.line.text;
                    match name {
                        "sym" | "symEx" => text.extend(
                            code().map(|code| runs::symbol(tag.get("font").unwrap_or_default(), code)),
                        ),
                        "noBreakHyphen" => text.push('-'),
                        "footnoteReference" | "endnoteReference" => {
                            let kind = if name == "footnoteReference" { "footnote" } else { "endnote" };
                            self.references.notes.extend(tag.get("id").map(|id| (kind, id.to_owned())));
                        }
                        _ => {}
                    }
                    self.run(look)?;
                }
            }
        }
        Ok(())
    }

    /// Follows a field's start, middle and end. A form's check box and drop-down list hold their state here.
    fn field(&mut self, tag: &Tag, is_shown: bool) -> Result<(), Error> {
        let (mut is_box, mut entries, mut usual, mut chosen) = (false, Vec::new(), None, None);
        self.events.descendants(|tag| match tag.name {
            "checkBox" => is_box = true,
            "listEntry" => entries.extend(tag.get("val")),
            "default" => usual = Some(tag.clone()),
            "checked" | "result" => chosen = Some(tag.clone()),
            _ => {}
        })?;
        let state = chosen.or(usual);
        let text = &mut self.paragraph.line.text;
        if is_shown && is_box {
            text.push(if state.as_ref().is_some_and(is_on) { '☒' } else { '☐' });
        } else if let Some(entry) = entries.get(state.as_ref().map_or(0, number)).filter(|_| is_shown) {
            text.push_str(&self.events.unescape(entry)?);
        }
        let has_room = self.fields.len() < DEEPEST_FIELD;
        match (tag.get("fldCharType"), self.fields.last_mut()) {
            (Some("begin"), _) if has_room => {
                self.fields.push(if is_box || !entries.is_empty() { Field::Chosen } else { Field::Code })
            }
            (Some("separate"), Some(field @ Field::Code)) => *field = Field::Result,
            (Some("end"), _) => _ = self.fields.pop(),
            _ => {}
        }
        Ok(())
    }
}
