//! How a file of records is written, judged from its name and its first lines.

use std::path::Path;

/// Of two that fit alike, the later is taken.
const DELIMITERS: [u8; 4] = *b"|\t;,";
const SAMPLE_LINES: usize = 20;

#[derive(Clone, Copy)]
pub struct Dialect {
    /// A file name that tells the library each document's format.
    pub hint: &'static str,
    pub line_end: u8,
    /// None unless the records are rows under a header.
    pub delimiter: Option<u8>,
    /// The most filled cells in one of the first rows.
    width: usize,
}

impl Dialect {
    pub fn of(path: &Path, start: &[u8]) -> Result<Self, String> {
        let start = start.trim_ascii_start();
        let line_end =
            if start.contains(&b'\n') || !start.trim_ascii().contains(&b'\r') { b'\n' } else { b'\r' };
        let lines: Vec<&[u8]> = start.split(|byte| *byte == line_end).take(SAMPLE_LINES).collect();
        let first = lines.first().map_or(&[][..], |line| line.trim_ascii());
        if first.contains(&0) {
            return Err("--lines reads UTF-8 or single-byte text, and this is UTF-16 or binary".to_owned());
        }
        if matches!(first, b"[" | b"{") || first.starts_with(b"[{") {
            return Err("--lines needs an object on each line, and this is one JSON value".to_owned());
        }
        let fit = |mark: &u8| (lines.iter().filter(|line| line.contains(mark)).count(), filled(first, *mark));
        let likeliest = DELIMITERS.into_iter().max_by_key(fit).unwrap_or(b',');
        let extension = path.extension().map(|extension| extension.to_string_lossy().to_lowercase());
        let (hint, delimiter) = match extension.as_deref() {
            Some("tsv") => ("row.tsv", Some(b'\t')),
            Some("csv") => ("row.csv", Some(likeliest)),
            Some("jsonl" | "ndjson") => ("record.json", None),
            _ if first.starts_with(b"{") => ("record.json", None),
            None if first.contains(&likeliest) => ("row.csv", Some(likeliest)),
            _ => ("line.txt", None),
        };
        let width = delimiter.and_then(|mark| lines.iter().map(|line| filled(line, mark)).max()).unwrap_or(0);
        Ok(Self { hint, line_end, delimiter, width })
    }

    pub fn is_blank(&self, record: &[u8]) -> bool {
        record.iter().all(|byte| byte.is_ascii_whitespace() || Some(*byte) == self.delimiter)
    }

    /// Whether a row before the header is a title, or a spreadsheet's `sep=` line.
    pub fn is_title(&self, row: &[u8]) -> bool {
        self.delimiter
            .is_some_and(|mark| row.starts_with(b"sep=") || (self.width >= 3 && filled(row, mark) == 1))
    }
}

fn filled(row: &[u8], delimiter: u8) -> usize {
    row.split(|byte| *byte == delimiter).filter(|cell| !cell.trim_ascii().is_empty()).count()
}
