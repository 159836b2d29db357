//! Helpers that the end-to-end suites share. Include them with
//! `#[path = "../support/mod.rs"] mod support;`.

#![allow(dead_code, reason = "each suite uses its own share of these")]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use fieldwright::{Artifact, Contract, Evidence, Extractor, Options, Outcome};

/// The extractor for a contract's text.
#[track_caller]
pub fn extractor(contract: &str) -> Extractor {
    match Contract::parse(contract).and_then(Extractor::new) {
        Ok(extractor) => extractor,
        Err(error) => panic!("{error}\nin the contract: {contract}"),
    }
}

/// Extracts with the default options.
#[track_caller]
pub fn extract(contract: &str, input: impl AsRef<[u8]>) -> Artifact {
    extract_with(contract, input, &Options::default())
}

/// Extracts, and fails the test if the library had to catch a panic.
#[track_caller]
pub fn extract_with(contract: &str, input: impl AsRef<[u8]>, options: &Options) -> Artifact {
    let artifact = extractor(contract).extract_with(input.as_ref(), options);
    assert!(!panicked(&artifact), "the engine panicked");
    artifact
}

/// Whether the artifact failed because of a panic.
pub fn panicked(artifact: &Artifact) -> bool {
    artifact.error.as_ref().is_some_and(|error| error.starts_with("internal error"))
}

/// Options with a locale.
pub fn locale(tag: &str) -> Options {
    Options::default().with_locale(tag).unwrap()
}

/// A field's value as text, such as `12.50 EUR`.
pub fn value(artifact: &Artifact, path: &str) -> Option<String> {
    artifact.get(path).map(ToString::to_string)
}

/// A field's value as text, or its reason in brackets, such as `(conflict)`.
#[track_caller]
pub fn shown(artifact: &Artifact, path: &str) -> String {
    match artifact.field(path) {
        Some(Outcome::Resolved(_)) => value(artifact, path).expect("a resolved field is in the data"),
        Some(Outcome::Unresolved(open)) => format!("({})", open.reason),
        None => panic!("no field `{path}` in {}", artifact.to_json()),
    }
}

/// A resolved field's first evidence.
#[track_caller]
pub fn evidence<'a>(artifact: &'a Artifact, path: &str) -> &'a Evidence {
    match artifact.field(path).and_then(Outcome::resolved).and_then(|field| field.evidence.first()) {
        Some(evidence) => evidence,
        None => panic!("no evidence for `{path}` in {}", artifact.to_json()),
    }
}

/// The root of the repository.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// How a run of the command ended.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The `fieldwright` command, started in `folder`.
pub fn command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fieldwright"));
    command.current_dir(folder);
    command
}

/// Runs the command from the root of the repository.
pub fn run(args: &[&str]) -> Run {
    finish(command(&root()).args(args), b"")
}

/// Runs a command to its end with `stdin` as its input.
pub fn finish(command: &mut Command, stdin: &[u8]) -> Run {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A command may end without reading its input.
        scope.spawn(move || pipe.write_all(stdin).ok());
        child.wait_with_output().unwrap()
    });
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code().expect("no signal ends the command"), stdout, stderr }
}

/// A temporary folder of files to run the command in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    /// A folder with these files, given as name and text.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// Runs the command here.
    pub fn run(&self, args: &[&str]) -> Run {
        finish(command(self.path()).args(args), b"")
    }
}
