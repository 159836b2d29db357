//! OCR by the `tesseract` program.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::{Command, Output, Stdio};
use std::sync::OnceLock;

use fieldwright_core::{Error, ErrorKind};

use crate::{OcrPage, OcrProvider, OcrWord};

/// Runs Tesseract, a process for each picture.
#[derive(Debug)]
pub struct Tesseract {
    program: OsString,
    languages: String,
    version: OnceLock<String>,
}

impl Default for Tesseract {
    fn default() -> Self {
        Self { program: "tesseract".into(), languages: "eng".into(), version: OnceLock::new() }
    }
}

impl Tesseract {
    /// The `tesseract` on the `PATH`, reading English.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs this program instead.
    pub fn program(self, program: impl Into<OsString>) -> Self {
        Self { program: program.into(), ..self }
    }

    /// Reads these languages, named as Tesseract does: `deu+eng`.
    pub fn languages(self, languages: impl Into<String>) -> Self {
        Self { languages: languages.into(), ..self }
    }

    fn run(&self, arguments: &[&str], input: &[u8]) -> Result<String, Error> {
        let failed = |message: String| Error::new(ErrorKind::Provider, message);
        let output = self.output(arguments, input).map_err(|cause| {
            let program = self.program.display();
            failed(format!(
                "OCR needs `{program}`, which cannot be run: {cause}; Debian's package is tesseract-ocr"
            ))
            .caused_by(cause)
        })?;
        if !output.status.success() {
            let complaint = String::from_utf8_lossy(&output.stderr);
            return Err(failed(format!(
                "tesseract failed: {}",
                complaint.lines().take(4).collect::<Vec<_>>().join(" ")
            )));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    fn output(&self, arguments: &[&str], input: &[u8]) -> io::Result<Output> {
        let mut command = Command::new(&self.program);
        // Its own threads only slow it down when documents already run side by side.
        command.args(arguments).env("OMP_THREAD_LIMIT", "1");
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let pipe = child.stdin.take();
        std::thread::scope(|scope| {
            // If it stops reading, its exit status says why.
            scope.spawn(move || pipe.map(|mut pipe| pipe.write_all(input)));
            child.wait_with_output()
        })
    }
}

impl OcrProvider for Tesseract {
    fn recognize(&self, image: &[u8]) -> Result<Vec<OcrPage>, Error> {
        // Tesseract takes any input that it does not know as a list of files and URLs to read.
        if !crate::sniff::is_image(image) {
            return Err(Error::new(ErrorKind::Provider, "OCR was given something that is not a picture"));
        }
        if self.version.get().is_none() {
            let banner = self.run(&["--version"], &[])?;
            let _ = self.version.set(banner.lines().next().unwrap_or("tesseract").trim().to_owned());
        }
        let engine = format!("{} ({})", self.version.get().map_or("", String::as_str), self.languages);
        // Mode 6 reads rows across the page; the default looks for columns, and drops a table's short cells.
        let table = self.run(&["stdin", "stdout", "-l", &self.languages, "--psm", "6", "tsv"], image)?;
        Ok(pages(&table, &engine))
    }
}

/// The table has a row for each page (level 1), line (4) and word (5), in reading order.
fn pages(table: &str, engine: &str) -> Vec<OcrPage> {
    let mut pages: Vec<OcrPage> = Vec::new();
    for row in table.lines() {
        let columns: Vec<&str> = row.splitn(12, '\t').collect();
        match (&columns[..], pages.last_mut()) {
            (["1", ..], _) => pages.push(OcrPage::new(engine, Vec::new())),
            (["4", ..], Some(page)) => page.lines.push(Vec::new()),
            (["5", .., left, top, width, height, _, text], Some(page)) if !text.trim().is_empty() => {
                let [left, top, width, height] =
                    [left, top, width, height].map(|pixels| pixels.parse::<u32>().unwrap_or(0));
                let word = OcrWord::new(
                    text.trim(),
                    [left, top, left.saturating_add(width), top.saturating_add(height)],
                );
                page.lines.last_mut().into_iter().for_each(|line| line.push(word.clone()));
            }
            _ => {}
        }
    }
    pages
}
