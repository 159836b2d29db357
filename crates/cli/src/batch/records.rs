//! Cuts a file into documents: JSON Lines records, CSV rows under their header, or lines of text.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::dialect::Dialect;
use super::documents::{Content, Document};
use crate::input::{self, cannot_read};

/// One record as it is written, with its line end.
#[derive(Default)]
pub struct Record {
    pub bytes: Vec<u8>,
    pub lines: u64,
    /// Whether the input ended inside quotes.
    pub is_unclosed: bool,
}

impl Record {
    /// Reads a line; with a `delimiter`, also the lines that a quoted cell runs on to. Keeps at most
    /// one byte more than `most`. At the end of the input the record has no line.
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

/// Only a quote at a cell's start opens one, so `5" nails` does not.
fn ends_in_quotes(line: &[u8], delimiter: u8, mut is_quoted: bool) -> bool {
    let mut may_open = true;
    for &byte in line {
        let turns = byte == b'"' && (is_quoted || may_open);
        is_quoted ^= turns;
        may_open = turns || byte == delimiter;
    }
    is_quoted
}

pub struct Records {
    name: String,
    reader: Box<dyn BufRead + Send>,
    most: u64,
    lines_read: u64,
    dialect: Dialect,
    header: Option<Vec<u8>>,
}

impl Records {
    pub fn open(path: &Path, most: u64) -> Result<Self, String> {
        let mut reader =
            BufReader::with_capacity(1 << 16, input::open(path).map_err(|error| cannot_read(&error))?);
        if reader.fill_buf().map_err(|error| cannot_read(&error))?.starts_with("\u{feff}".as_bytes()) {
            reader.consume(3);
        }
        let dialect = Dialect::of(path, reader.buffer())?;
        let name = path.to_string_lossy().into_owned();
        Ok(Self { name, reader: Box::new(reader), most, lines_read: 0, dialect, header: None })
    }
}

impl Iterator for Records {
    type Item = Document;

    fn next(&mut self) -> Option<Document> {
        let Dialect { hint, line_end, delimiter, .. } = self.dialect;
        loop {
            let source = format!("{}:{}", self.name, self.lines_read + 1);
            let record = match Record::read(&mut self.reader, line_end, delimiter, self.most) {
                Ok(record) if record.lines == 0 => return None,
                Ok(record) => record,
                Err(error) => {
                    self.reader = Box::new(io::empty());
                    return Some(Document { source, content: Content::Unreadable(cannot_read(&error)) });
                }
            };
            self.lines_read += record.lines;
            let content = match &self.header {
                _ if self.dialect.is_blank(&record.bytes) => continue,
                _ if record.is_unclosed => {
                    Content::Unreadable(format!("a quote is still open at line {}", self.lines_read))
                }
                Some(header) => Content::Record { bytes: [&header[..], &record.bytes].concat(), hint },
                None if self.dialect.is_title(&record.bytes) => continue,
                None if delimiter.is_some() => {
                    self.header = Some(record.bytes);
                    continue;
                }
                None => Content::Record { bytes: record.bytes, hint },
            };
            return Some(Document { source, content });
        }
    }
}
