//! Cuts a stream into documents: JSON Lines records, CSV rows under their header, or lines of text.
//!
//! What is read ahead depends on the bytes alone and never on how they arrive. It ends as soon as the
//! form is clear, so that a program can send a line and wait for its result.

use std::collections::VecDeque;
use std::io::{self, BufRead, Cursor, Read};

use crate::sheet::csv;
use crate::sniff;

/// The most lines and bytes that are read ahead to find a delimiter and a header.
const SAMPLE_LINES: usize = 20;
const SAMPLE_BYTES: u64 = 1 << 16;

/// One record as it is written, with its line end.
#[derive(Default)]
pub struct Written {
    /// Its bytes.
    pub bytes: Vec<u8>,
    /// How many lines it takes; none at the end of the input.
    pub lines: u64,
    /// Whether the input ended inside quotes.
    pub is_unclosed: bool,
}

impl Written {
    /// Reads a line; with a `delimiter`, also the lines that a quoted cell runs on to. Keeps at most
    /// one byte more than `most`.
    pub fn read(
        reader: &mut dyn BufRead,
        line_end: u8,
        delimiter: Option<u8>,
        most: u64,
    ) -> io::Result<Self> {
        let mut record = Self::default();
        loop {
            let start = record.bytes.len();
            let room = most.saturating_add(1).saturating_sub(start as u64);
            if reader.take(room).read_until(line_end, &mut record.bytes)? == 0 {
                return Ok(record);
            }
            record.lines += 1;
            if record.bytes.len() as u64 > most && !record.bytes.ends_with(&[line_end]) {
                reader.skip_until(line_end)?;
            }
            let line = &record.bytes[start..];
            record.is_unclosed = delimiter.is_some_and(|mark| ends_in_quotes(line, mark, record.is_unclosed));
            if !record.is_unclosed {
                return Ok(record);
            }
        }
    }
}

/// Whether a line leaves a cell's quote open. `is_quoted` says that it starts inside one.
fn ends_in_quotes(line: &[u8], delimiter: u8, is_quoted: bool) -> bool {
    if !line.contains(&b'"') {
        return is_quoted;
    }
    let row = [if is_quoted { "\"" } else { "" }, &String::from_utf8_lossy(line)].concat();
    csv::fields(&row, delimiter).any(|field| field.is_unclosed)
}

/// A record as a document of its own.
pub struct Record {
    /// The line at which it starts, from 1.
    pub line: u64,
    /// Its bytes, or why it cannot be read. A row has the header above it.
    pub bytes: Result<Vec<u8>, String>,
}

/// The records of one file.
pub struct Records {
    reader: Box<dyn BufRead + Send>,
    most: u64,
    lines_read: u64,
    line_end: u8,
    /// None unless the records are rows under a header.
    delimiter: Option<u8>,
    /// How many rows are still to be passed over before the header.
    rows_to_header: usize,
    header: Option<Vec<u8>>,
    hint: &'static str,
    /// Rows that were read ahead.
    waiting: VecDeque<Written>,
}

impl Records {
    /// Finds out how the records are written. Each is cut to one byte more than `most`.
    pub fn new(
        mut reader: Box<dyn BufRead + Send>,
        extension: Option<&str>,
        most: u64,
    ) -> Result<Self, String> {
        let (mut sample, line_end) = first_line(&mut reader).map_err(cannot_read)?;
        let first = String::from_utf8_lossy(&sample).trim().to_owned();
        if first.contains('\0') {
            return Err(
                "records are read from UTF-8 or single-byte text, and this is UTF-16 or binary".into()
            );
        }
        if matches!(&*first, "[" | "{") || first.starts_with("[{") {
            return Err("records need an object on each line, and this is one JSON value".into());
        }
        let mut ahead =
            || delimiter_ahead(&mut reader, &mut sample, line_end, extension.is_none()).map_err(cannot_read);
        let (hint, delimiter) = match extension {
            Some("tsv") => ("row.tsv", ahead().map(|_| Some(b'\t'))?),
            Some("csv") => ("row.csv", ahead()?.or(sniff::delimiter_of_header(&first)).or(Some(b','))),
            Some("jsonl" | "ndjson") => ("record.json", None),
            _ if first.starts_with('{') => ("record.json", None),
            None => {
                match csv::declared_delimiter(&format!("{first}\n")).or(sniff::delimiter_of_header(&first)) {
                    Some(own) => ("row.csv", ahead()?.or(Some(own))),
                    None => ("line.txt", None),
                }
            }
            _ => ("line.txt", None),
        };
        let rows_to_header = delimiter.and_then(|mark| rows_over_header(&sample, mark)).unwrap_or(0);
        let reader = Box::new(Cursor::new(sample).chain(reader));
        let (lines_read, header, waiting) = Default::default();
        Ok(Self { reader, most, lines_read, line_end, delimiter, rows_to_header, header, hint, waiting })
    }

    /// Quotes only say how far to read. The sheet reader says whether that is one row: ditto marks join none.
    fn next_written(&mut self) -> io::Result<Written> {
        if self.waiting.is_empty() {
            let record = Written::read(&mut self.reader, self.line_end, self.delimiter, self.most)?;
            let rows = |mark| filled_cells(&record.bytes, mark).iter().filter(|cells| **cells > 0).count();
            let is_whole = !record.is_unclosed && record.bytes.len() as u64 <= self.most;
            if record.lines < 2 || !is_whole || self.delimiter.is_none_or(|mark| rows(mark) < 2) {
                return Ok(record);
            }
            let lines = record.bytes.split_inclusive(|byte| *byte == self.line_end);
            self.waiting.extend(lines.map(|line| Written {
                bytes: line.into(),
                lines: 1,
                is_unclosed: false,
            }));
        }
        Ok(self.waiting.pop_front().unwrap_or_default())
    }

    /// A file name that tells the reader each record's format.
    pub fn hint(&self) -> &'static str {
        self.hint
    }

    /// Two rows alone may suggest another delimiter than the file has, or none; then they declare theirs.
    fn under_header(&self, header: &[u8], row: &[u8], delimiter: u8) -> Vec<u8> {
        let bytes = [header, row].concat();
        let is_clear = sniff::delimiter(&String::from_utf8_lossy(&bytes), true) == Some(delimiter);
        match is_clear || !header.contains(&delimiter) {
            true => bytes,
            false => [b"sep=", &[delimiter, self.line_end][..], &bytes].concat(),
        }
    }
}

impl Iterator for Records {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        loop {
            let line = self.lines_read + 1;
            let record = match self.next_written() {
                Ok(record) if record.lines == 0 => return None,
                Ok(record) => record,
                Err(error) => {
                    self.reader = Box::new(io::empty());
                    return Some(Record { line, bytes: Err(cannot_read(error)) });
                }
            };
            self.lines_read += record.lines;
            let is_filler = |byte: &u8| byte.is_ascii_whitespace() || Some(*byte) == self.delimiter;
            let is_empty_row = |mark| {
                record.bytes.iter().all(|byte| is_filler(byte) || *byte == b'"') && filled(&record, mark) == 0
            };
            let bytes = match (self.delimiter, &self.header) {
                _ if record.is_unclosed => Err(format!("a quote is still open at line {}", self.lines_read)),
                (None, _) if record.bytes.iter().all(is_filler) => continue,
                (None, _) => Ok(record.bytes),
                (Some(mark), _) if is_empty_row(mark) => continue,
                (Some(mark), Some(header)) => Ok(self.under_header(header, &record.bytes, mark)),
                (Some(_), None) if record.bytes.starts_with(b"sep=") => continue,
                (Some(_), None) => {
                    self.header = (self.rows_to_header == 0).then_some(record.bytes);
                    self.rows_to_header = self.rows_to_header.saturating_sub(1);
                    continue;
                }
            };
            return Some(Record { line, bytes });
        }
    }
}

fn cannot_read(error: io::Error) -> String {
    format!("cannot read the file: {error}")
}

/// All up to the end of the first line that is not blank, and the byte that ends lines.
fn first_line(reader: &mut dyn BufRead) -> io::Result<(Vec<u8>, u8)> {
    let (mut sample, mut has_text, mut is_quoted) = (Vec::new(), false, false);
    while let Some(&byte) = reader.fill_buf()?.first().filter(|_| (sample.len() as u64) < SAMPLE_BYTES) {
        // Old Macs end a line with `\r` alone.
        if has_text && !is_quoted && sample.ends_with(b"\r") && !matches!(byte, b'\r' | b'\n') {
            return Ok((sample, b'\r'));
        }
        reader.consume(1);
        sample.push(byte);
        has_text |= !byte.is_ascii_whitespace();
        is_quoted ^= byte == b'"';
        if sample == "\u{feff}".as_bytes() {
            (sample, has_text) = (Vec::new(), false);
        } else if has_text && byte == b'\n' {
            break;
        }
    }
    Ok((sample, b'\n'))
}

/// Reads on until the rows show their delimiter and that the first is the header. A live stream need only show a
/// row under one that is no title.
fn delimiter_ahead(
    reader: &mut dyn BufRead,
    sample: &mut Vec<u8>,
    line_end: u8,
    is_live: bool,
) -> io::Result<Option<u8>> {
    let mut found = None;
    for _ in 1..SAMPLE_LINES {
        let room = SAMPLE_BYTES.saturating_sub(sample.len() as u64);
        let is_over = reader.take(room).read_until(line_end, sample)? == 0;
        found = sniff::delimiter(String::from_utf8_lossy(sample).trim_start_matches(['\r', '\n']), true);
        let is_settled = |mark| {
            let lines = sample.split(|byte| *byte == line_end);
            let mut under_first =
                filled_cells(sample, mark).into_iter().skip_while(|cells| *cells < 2).skip(1);
            !lines.fold(false, |is_quoted, line| ends_in_quotes(line, mark, is_quoted))
                && under_first.any(|cells| cells > 0)
                && (is_live || rows_over_header(sample, mark) == Some(0))
        };
        if is_over || found.is_some_and(is_settled) {
            break;
        }
    }
    Ok(found)
}

/// How many titles and notes stand over the header. A row as wide as the header and next to it is never lost as one.
fn rows_over_header(sample: &[u8], delimiter: u8) -> Option<usize> {
    let header = csv::header_row(&String::from_utf8_lossy(sample), delimiter)?;
    let cells = filled_cells(sample, delimiter);
    let at = (0..cells.len()).filter(|at| cells[*at] > 0).nth(header)?;
    let mut next_to_it = cells[..at].iter().rev().take_while(|count| **count > 0);
    next_to_it.all(|count| *count < cells[at]).then_some(header)
}

fn filled(row: &Written, delimiter: u8) -> usize {
    filled_cells(&row.bytes, delimiter).into_iter().sum()
}

/// How many cells of each row hold something.
fn filled_cells(rows: &[u8], delimiter: u8) -> Vec<usize> {
    let (mut counts, mut count) = (Vec::new(), 0);
    for field in csv::fields(&String::from_utf8_lossy(rows), delimiter) {
        count += usize::from(!field.range.is_empty());
        if field.ends_row {
            counts.push(std::mem::take(&mut count));
        }
    }
    counts
}
