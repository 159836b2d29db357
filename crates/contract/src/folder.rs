//! The only way in which a contract reaches another file.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use fieldwright_core::words::nearest;
use fieldwright_core::{Error, Limits};

use crate::node::{Entry, Node};

#[derive(Default)]
pub(crate) struct Folder {
    /// The folder of the contract that the caller named; none for a contract that is not a file.
    root: Option<PathBuf>,
    /// The texts under `files`, which stand in for files, and all that were asked for. Both are by their
    /// path from the root.
    embedded: BTreeMap<PathBuf, String>,
    texts: BTreeMap<PathBuf, String>,
    /// The files read so far.
    pub opened: RefCell<Vec<PathBuf>>,
}

impl Folder {
    pub fn none() -> Self {
        Self::default()
    }

    pub fn around(contract: &Path) -> Self {
        Self {
            root: contract.parent().map(Path::to_owned),
            opened: vec![contract.to_owned()].into(),
            ..Self::default()
        }
    }

    /// Takes the texts of a `files` key.
    pub fn embed(&mut self, files: &Entry) -> Result<(), Error> {
        for file in files.map()? {
            let path = self.path_of(&file.key, &file.value).ok_or_else(|| outside(&file.key, &file.value))?;
            self.embedded.insert(path, file.string()?);
        }
        Ok(())
    }

    /// The name and the text of each file that was read.
    pub fn texts(&self) -> Vec<(String, String)> {
        let name =
            |path: &PathBuf| path.iter().map(|step| step.to_string_lossy()).collect::<Vec<_>>().join("/");
        self.texts.iter().map(|(path, text)| (name(path), text.clone())).collect()
    }

    /// Reads the file `name`, which stands at `node`, and gives its path and text.
    pub fn open(&mut self, name: &str, node: &Node, limits: &Limits) -> Result<(PathBuf, String), Error> {
        // Judged by its spelling first, so that an error never tells what exists elsewhere.
        let inside = self.path_of(name, node);
        let (inside, text) = match (inside, self.root.as_ref().filter(|_| node.origin.directory.is_some())) {
            (Some(inside), _) if self.embedded.contains_key(&inside) => {
                (inside.clone(), self.embedded[&inside].clone())
            }
            (Some(inside), Some(root)) => {
                (inside.clone(), self.read_inside(root, &inside, name, node, limits)?)
            }
            (None, Some(_)) => return Err(outside(name, node)),
            (_, None) => {
                return Err(node.error(format!(
                    "`{name}` is a file, which only a contract loaded from a path may read"
                )));
            }
        };
        self.texts.insert(inside.clone(), text.clone());
        Ok((self.root.clone().unwrap_or_default().join(inside), text))
    }

    /// The path from the root; none if it leads outside.
    fn path_of(&self, name: &str, node: &Node) -> Option<PathBuf> {
        let root = self.root.as_deref().unwrap_or(Path::new(""));
        let mut inside = node.origin.directory.as_deref().unwrap_or(root).strip_prefix(root).ok()?.to_owned();
        for component in Path::new(name).components() {
            match component {
                Component::Normal(step) => inside.push(step),
                Component::CurDir => {}
                Component::ParentDir if inside.pop() => {}
                _ => return None,
            }
        }
        Some(inside)
    }

    fn read_inside(
        &self,
        root: &Path,
        inside: &Path,
        name: &str,
        node: &Node,
        limits: &Limits,
    ) -> Result<String, Error> {
        let outside = || outside(name, node);
        let real_root = Path::new(".").join(root).canonicalize().map_err(|_| outside())?;
        let mut real = real_root.clone();
        for step in inside {
            real = match real.join(step).canonicalize() {
                Ok(next) if next.starts_with(&real_root) => next,
                Err(_) if !real.join(step).is_symlink() => {
                    return Err(node.error(missing(name, &real, &step.to_string_lossy())));
                }
                _ => return Err(outside()),
            };
        }
        if !real.is_file() {
            return Err(node.error(format!("`{name}` is not a regular file")));
        }
        let text = read(&real, limits).map_err(|why| node.error(format!("`{name}`: {why}")))?;
        self.opened.borrow_mut().push(real);
        Ok(text)
    }
}

fn outside(name: &str, node: &Node) -> Error {
    node.error(format!("`{name}` is outside the contract's folder; move it inside"))
}

fn missing(name: &str, directory: &Path, step: &str) -> String {
    let entries = std::fs::read_dir(directory).into_iter().flatten().flatten();
    let neighbours: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    match nearest(step, neighbours.iter().map(String::as_str)) {
        Some(meant) => format!("there is no file `{name}`; did you mean `{meant}`?"),
        None => format!("there is no file `{name}`; put it in the contract's folder"),
    }
}

pub(crate) fn read(path: &Path, limits: &Limits) -> Result<String, String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limits.input_bytes.saturating_add(1)).read_to_end(&mut bytes))
        .map_err(|cause| format!("cannot be read: {cause}"))?;
    if bytes.len() as u64 > limits.input_bytes {
        return Err(format!("it is larger than the limit of {} bytes", limits.input_bytes));
    }
    Ok(fieldwright_text::decode(&bytes).into_owned())
}
