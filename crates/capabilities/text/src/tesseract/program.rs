//! Runs the `tesseract` program, and reads its table of words.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::process::{Command, Output, Stdio};

use fieldwright_core::{Error, ErrorKind};

use super::readings::{Reading, Word};

fn failed(message: String) -> Error {
    Error::new(ErrorKind::Provider, message)
}

pub(super) fn version(program: &OsStr) -> Result<String, Error> {
    Ok(run(program, &["--version"], &[])?.lines().next().unwrap_or("tesseract").trim().to_owned())
}

/// A reading for each picture in the file.
pub(super) fn read(program: &OsStr, languages: &str, file: &[u8]) -> Result<Vec<Reading>, Error> {
    // Mode 6 reads rows across the page; the default looks for columns, and drops a table's short cells.
    // The usual argument `tsv` names a file that a user's own `tessdata` may lack.
    let arguments = ["stdin", "stdout", "-l", languages, "--psm", "6", "-c", "tessedit_create_tsv=1"];
    Ok(readings(&run(program, &arguments, file)?))
}

fn run(program: &OsStr, arguments: &[&str], input: &[u8]) -> Result<String, Error> {
    let output = output(program, arguments, input).map_err(|cause| {
        let program = program.display();
        failed(format!(
            "OCR needs `{program}`, which cannot be run: {cause}; Debian's package is tesseract-ocr"
        ))
        .caused_by(cause)
    })?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    // With one language of several missing it goes on, and misreads that language's letters.
    if let Some(language) = complaint.lines().find_map(|line| line.strip_prefix("Failed loading language ")) {
        let language = language.trim().trim_matches('\'');
        let package = language.replace('_', "-");
        return Err(failed(format!(
            "tesseract failed: it has no data for the language `{language}`; Debian's package is tesseract-ocr-{package}"
        )));
    }
    if !output.status.success() {
        return Err(failed(format!(
            "tesseract failed: {}",
            complaint.lines().take(4).collect::<Vec<_>>().join(" ")
        )));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn output(program: &OsStr, arguments: &[&str], input: &[u8]) -> io::Result<Output> {
    let mut command = Command::new(program);
    // Its own threads only slow it down when documents already run side by side.
    command.args(arguments).env("OMP_THREAD_LIMIT", "1");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let pipe = child.stdin.take();
    std::thread::scope(|scope| {
        // If it stops reading, its exit status says why.
        scope.spawn(move || pipe.map(|mut pipe| pipe.write_all(input)));
        child.wait_with_output()
    })
}

/// The table has a row for each page (level 1), line (4) and word (5), in reading order.
fn readings(table: &str) -> Vec<Reading> {
    let mut pages: Vec<Reading> = Vec::new();
    for row in table.lines() {
        let columns: Vec<&str> = row.splitn(12, '\t').collect();
        match (&columns[..], pages.last_mut()) {
            (["1", ..], _) => pages.push(Reading::default()),
            (["4", ..], Some(page)) => page.0.push(Vec::new()),
            (["5", .., left, top, width, height, confidence, text], Some(page))
                if !text.trim().is_empty() =>
            {
                let [left, top, width, height, confidence] =
                    [left, top, width, height, confidence].map(|number| number.parse::<f32>().unwrap_or(0.0));
                let word = Word {
                    text: text.trim().into(),
                    bounds: [left, top, left + width, top + height],
                    confidence,
                };
                let Some(line) = page.0.last_mut() else { continue };
                // A word's box sometimes runs on over the words after it.
                if let Some(before) = line.last_mut().filter(|before| before.bounds[0] < left) {
                    before.bounds[2] = before.bounds[2].min(left);
                }
                line.push(word);
            }
            _ => {}
        }
    }
    pages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_whose_box_runs_on_survives_the_vote() {
        let word =
            |left, width, confidence, text| format!("5\t{left}\t0\t{width}\t30\t{confidence}\t{text}\n");
        let table = |label| format!("1\n4\n{}{}", word(0, 400, 30, label), word(300, 100, 95, "80.90"));
        let merged = Reading::merge(&readings(&(table("Tctal") + &table("Tctal"))));
        assert_eq!(Vec::from_iter(merged.0[0].iter().map(|word| &*word.text)), ["Tctal", "80.90"]);
    }
}
