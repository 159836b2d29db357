//! Which of a file's pictures a segment's artifact must record, so that a stack of scans is not stored once for each.

use fieldwright_core::document::Positions;
use fieldwright_core::{Document, Json, Segment};

/// The OCR records of the segment's own pages; all of them if that cannot be told.
pub(crate) fn scans_of(file: &Document, records: &[Json], segment: &Segment) -> Vec<Json> {
    if records.is_empty() {
        return Vec::new();
    }
    // For each page that OCR has read, in order: whether it is the segment's.
    let mut is_own = Vec::new();
    for part in &file.parts {
        let Positions::Boxes(words) = &part.positions else { continue };
        let read = words
            .chunk_by(|one, next| one.page == next.page)
            .filter(|page| page.iter().any(|it| it.legibility.is_some()));
        is_own.extend(read.map(|page| {
            segment.attachment.as_ref().is_none_or(|name| part.name.as_ref() == Some(name))
                && segment.pages.as_ref().is_none_or(|pages| pages.contains(&page[0].page))
        }));
    }
    let written_pages = |record: &Json| {
        let pages = record.get("pages").map_or(&[][..], Json::items).iter();
        pages.filter(|page| page.get("lines").is_some_and(|lines| !lines.items().is_empty())).count()
    };
    if records.iter().map(written_pages).sum::<usize>() != is_own.len() {
        return records.to_vec();
    }
    let mut rest = &is_own[..];
    let is_needed = |record: &&Json| {
        let pages = rest.split_off(..written_pages(record)).unwrap_or_default();
        pages.is_empty() || pages.contains(&true)
    };
    records.iter().filter(is_needed).cloned().collect()
}
