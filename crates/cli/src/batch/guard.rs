//! No output may destroy a file that the run reads, or results for which it has nothing in return.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use fieldwright::{Router, batch};

use crate::failure::Failure;
use crate::input;

/// How the results of `extract` and `report` start.
const OPENINGS: [&str; 5] = [
    "{\"format\":1,",
    "{\n  \"format\": 1,",
    "[\n{\n  \"format\": 1,",
    "source,status,",
    fieldwright::REPORT_OPENING,
];
const LONGEST_OPENING: u64 = 256;

/// What is the same for all the names of one file.
#[cfg(unix)]
fn identity(path: &Path) -> Option<impl PartialEq + use<>> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().ok().filter(|about| about.is_file()).map(|about| (about.dev(), about.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<impl PartialEq + use<>> {
    path.canonicalize().ok().filter(|real| real.is_file())
}

/// The files that the contracts were read from, with their tables and vocabulary.
pub fn contract_files(router: &Router) -> impl Iterator<Item = &PathBuf> {
    router.extractors().flat_map(|extractor| &extractor.contract().internal().files)
}

/// Refuses an output that is one of these files, under any name.
pub fn refuse_inputs(
    output: Option<&Path>,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), Failure> {
    let Some(output) = output.and_then(identity) else { return Ok(()) };
    let is_output = |path: &Path| {
        identity(if input::is_stdin(path) { Path::new("/dev/stdin") } else { path })
            .is_some_and(|it| it == output)
    };
    match inputs.into_iter().find(|path| is_output(path.as_ref())) {
        Some(path) => {
            Err(Failure::usage(format!("{} is an input, and cannot be the output", path.as_ref().display())))
        }
        None => Ok(()),
    }
}

/// Refuses to replace a document of an input folder, or any file when no input exists. `is_own` tells
/// the results of a format that has no opening by their first line.
pub fn refuse_loss(
    output: Option<&Path>,
    inputs: &[PathBuf],
    is_own: impl Fn(&Path) -> bool,
) -> Result<(), Failure> {
    let Some(output) = output.filter(|path| is_filled(path)) else { return Ok(()) };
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
    let mut start = Vec::new();
    file.take(LONGEST_OPENING).read_to_end(&mut start).map_err(Failure::writing)?;
    if OPENINGS.iter().any(|opening| start.starts_with(opening.as_bytes())) || is_own(output) {
        return Ok(());
    }
    if let Some(folder) =
        inputs.iter().find(|path| path.canonicalize().is_ok_and(|path| real.starts_with(path)))
    {
        let remedy = "remove it, or write outside that folder";
        let message =
            format!("{shown} may be a document of {}, and cannot be the output; {remedy}", folder.display());
        return Err(Failure::usage(message));
    }
    // A link in a folder may lead to it.
    refuse_inputs(Some(output), batch::files(inputs.to_vec(), None).flatten())
}

/// Refuses to replace earlier results when there is no document.
pub fn refuse_emptying(output: Option<&Path>) -> Result<(), Failure> {
    match output.filter(|path| is_filled(path)) {
        Some(path) => {
            Err(Failure::unreadable(format!("there are no documents; {} is left as it is", path.display())))
        }
        None => Ok(()),
    }
}

fn is_filled(path: &Path) -> bool {
    path.metadata().is_ok_and(|about| about.is_file() && about.len() > 0)
}
