//! One of the documents that a file holds.

use std::fmt;
use std::ops::RangeInclusive;

use crate::Json;
use crate::json::{ToJson, Writer};

/// Where a document stands in its file. It prints as `march.pdf, pages 3-4`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Segment {
    /// Its place among the file's documents, from 0.
    pub index: u32,
    /// The attachment that holds it, named as in evidence.
    pub attachment: Option<String>,
    /// Its pages, from 1.
    pub pages: Option<RangeInclusive<u32>>,
    /// Its lines in a text, from 1.
    pub lines: Option<RangeInclusive<u32>>,
}

impl Segment {
    /// Reads what an artifact holds under `segment`.
    #[doc(hidden)]
    pub fn from_json(json: &Json) -> Result<Self, String> {
        #[derive(serde::Deserialize)]
        struct Written {
            #[serde(default)]
            index: u32,
            attachment: Option<String>,
            first_page: Option<u32>,
            last_page: Option<u32>,
            first_line: Option<u32>,
            last_line: Option<u32>,
        }
        let range = |ends| match ends {
            (None, None) => Ok(None),
            (Some(first @ 1..), Some(last)) if first <= last => Ok(Some(first..=last)),
            _ => Err("`segment` needs a first and a last page or line, from 1 and in that order"),
        };
        let it: Written = json.deserialize().map_err(|why| format!("`segment`: {why}"))?;
        let (pages, lines) = (range((it.first_page, it.last_page))?, range((it.first_line, it.last_line))?);
        Ok(Self { index: it.index, attachment: it.attachment, pages, lines })
    }

    /// The name of a document: that of its file, and where in it.
    #[doc(hidden)]
    pub fn name(source: &str, segment: Option<&Self>) -> String {
        match segment.map(Self::to_string).filter(|place| !place.is_empty()) {
            Some(place) => format!("{source} ({place})"),
            None => source.to_owned(),
        }
    }
}

impl fmt::Display for Segment {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranges = [("page", &self.pages), ("line", &self.lines)].map(|(unit, range)| {
            range.clone().map(RangeInclusive::into_inner).map(|(first, last)| match first == last {
                true => format!("{unit} {first}"),
                false => format!("{unit}s {first}-{last}"),
            })
        });
        out.pad(
            &self
                .attachment
                .iter()
                .cloned()
                .chain(ranges.into_iter().flatten())
                .collect::<Vec<_>>()
                .join(", "),
        )
    }
}

impl ToJson for Segment {
    fn write(&self, out: &mut Writer) {
        let (pages, lines) = (self.pages.as_ref(), self.lines.as_ref());
        out.object(&mut [
            ("index", &self.index),
            ("attachment", &self.attachment),
            ("first_page", &pages.map(|pages| *pages.start())),
            ("last_page", &pages.map(|pages| *pages.end())),
            ("first_line", &lines.map(|lines| *lines.start())),
            ("last_line", &lines.map(|lines| *lines.end())),
        ]);
    }
}
