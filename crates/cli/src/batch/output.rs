//! The formats of `extract`, and where they go.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use fieldwright::batch::Ledger;
use fieldwright::{Artifact, render};

use crate::failure::Failure;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    Table,
    /// One file's artifact, or an array of artifacts
    Json,
    /// An artifact on each line
    Jsonl,
    /// Only each artifact's `data`, one on each line
    Data,
    /// Source, status and the fields, safe to open in a spreadsheet
    Csv,
}

impl Format {
    pub fn usual_for(output: Option<&Path>) -> Result<Self, Failure> {
        let extension =
            output.map(|path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase());
        match extension.as_deref() {
            Some("csv") => Ok(Self::Csv),
            Some("json") => Ok(Self::Json),
            Some(other @ ("parquet" | "xlsx" | "xls" | "tsv" | "html" | "xml" | "yaml" | "yml" | "gz")) => {
                let remedy = "name it .jsonl, .json or .csv, or pass --format";
                Err(Failure::usage(format!("`extract` writes no .{other} file; {remedy}")))
            }
            None if io::stdout().is_terminal() => Ok(Self::Table),
            _ => Ok(Self::Jsonl),
        }
    }
}

/// Turns artifacts into a format's text.
pub struct Layout {
    pub format: Format,
    pub ledger: Ledger,
    /// Whether a document may take several rows.
    pub has_item_rows: bool,
    /// Whether a file may hold several documents.
    pub has_segments: bool,
    pub is_array: bool,
}

impl Layout {
    pub fn opening(&self) -> String {
        match self.format {
            Format::Csv => self.ledger.csv_header(),
            _ if self.is_array => "[\n".to_owned(),
            _ => String::new(),
        }
    }

    pub fn record(&self, artifact: &Artifact) -> String {
        match self.format {
            Format::Table => render::artifact::table(artifact),
            Format::Json if self.is_array => render::indent(&artifact.to_json()),
            Format::Json => render::indent(&artifact.to_json()) + "\n",
            Format::Jsonl => artifact.to_json() + "\n",
            Format::Data => artifact.data_json() + "\n",
            Format::Csv => self.ledger.csv_rows(artifact),
        }
    }

    pub fn between(&self) -> &'static str {
        match self.format {
            Format::Table => "\n",
            _ if self.is_array => ",\n",
            _ => "",
        }
    }

    pub fn closing(&self) -> &'static str {
        if self.is_array { "\n]\n" } else { "" }
    }
}

/// Opens the output file as it is, and keeps a second run from writing to it.
pub fn open(path: &Path, to_resume: bool) -> Result<File, Failure> {
    let unusable =
        |why: &dyn std::fmt::Display| Failure::usage(format!("cannot write {}: {why}", path.display()));
    let file = File::options()
        .read(to_resume)
        .append(true)
        .create(true)
        .open(path)
        .map_err(|error| unusable(&error))?;
    if file.metadata().is_ok_and(|about| about.is_file()) {
        // A file system without locks is no reason to refuse.
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(unusable(&"another run is writing to it"));
        }
    }
    Ok(file)
}

/// Keeps only the first bytes of a file. A device or a pipe has none to keep.
pub fn cut(file: &File, length: u64) -> Result<(), Failure> {
    let is_regular = file.metadata().is_ok_and(|about| about.is_file());
    if is_regular { file.set_len(length).map_err(Failure::writing) } else { Ok(()) }
}

/// The file, or else stdout.
pub fn to(file: Option<File>) -> Box<dyn Write + Send> {
    file.map_or_else(|| Box::new(io::stdout()) as _, |file| Box::new(file) as _)
}

/// Holds nothing back, so that a reader sees each result at once and a killed run loses none.
pub fn write(out: &mut dyn Write, text: &str) -> Result<(), Failure> {
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Failure::writing)
}
