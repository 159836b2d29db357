//! The formats of `extract`, and where they go.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use fieldwright::{Artifact, Contract, render};

use crate::failure::Failure;
use crate::input;
use fieldwright::ledger::Columns;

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
    pub columns: Columns,
    is_array: bool,
}

impl Layout {
    pub fn new(format: Format, contract: &Contract, is_batch: bool) -> Self {
        Self { format, columns: Columns::of(contract), is_array: is_batch && format == Format::Json }
    }

    pub fn opening(&self) -> String {
        match self.format {
            Format::Csv => self.columns.header(),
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
            Format::Csv => self.columns.row(artifact),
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

/// Refuses an output that would overwrite one of the run's inputs.
pub fn refuse_inputs<'a>(
    output: Option<&Path>,
    mut inputs: impl Iterator<Item = &'a PathBuf>,
) -> Result<(), Failure> {
    let Some(output) = output.and_then(|path| path.canonicalize().ok()) else { return Ok(()) };
    match inputs.find(|path| path.is_file() && path.canonicalize().is_ok_and(|path| path == output)) {
        Some(path) => {
            Err(Failure::usage(format!("{} is an input, and cannot be the output", path.display())))
        }
        None => Ok(()),
    }
}

/// How the results of `extract` and `report` start.
const OPENINGS: [&str; 5] = [
    "{\"format\":1,",
    "{\n  \"format\": 1,",
    "[\n{\n  \"format\": 1,",
    "source,status,",
    fieldwright::report::OPENING,
];

/// Refuses to replace a document of an input folder, or any file when there is nothing to read.
pub fn refuse_loss(output: Option<&Path>, inputs: &[PathBuf]) -> Result<(), Failure> {
    let is_filled = |path: &&Path| path.metadata().is_ok_and(|about| about.is_file() && about.len() > 0);
    let Some(output) = output.filter(is_filled) else { return Ok(()) };
    let shown = output.display();
    if let [first, ..] = inputs
        && inputs.iter().all(|path| !input::is_stdin(path) && !path.exists())
    {
        return Err(Failure::unreadable(format!(
            "{} does not exist; {shown} is left as it is",
            first.display()
        )));
    }
    let (Ok(real), Ok(file)) = (output.canonicalize(), File::open(output)) else { return Ok(()) };
    let Some(folder) =
        inputs.iter().find(|path| path.canonicalize().is_ok_and(|path| real.starts_with(path)))
    else {
        return Ok(());
    };
    let mut start = Vec::new();
    file.take(256).read_to_end(&mut start).map_err(Failure::writing)?;
    if OPENINGS.iter().any(|opening| start.starts_with(opening.as_bytes())) {
        return Ok(());
    }
    let remedy = "remove it, or write outside that folder";
    Err(Failure::usage(format!(
        "{shown} may be a document of {}, and cannot be the output; {remedy}",
        folder.display()
    )))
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
        if !to_resume {
            file.set_len(0).map_err(|error| unusable(&error))?;
        }
    }
    Ok(file)
}

/// Holds nothing back, so that a reader sees each result at once and a killed run loses none.
pub fn write(out: &mut dyn Write, text: &str) -> Result<(), Failure> {
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Failure::writing)
}
