//! The only way in which a contract reaches another file.

use std::cell::RefCell;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use fieldwright_core::words::nearest;
use fieldwright_core::{Error, Limits};

use crate::node::Node;

pub(crate) struct Folder {
    /// The folder of the contract that the caller named; none for a contract that is not a file.
    root: Option<PathBuf>,
    /// The files read so far.
    pub opened: RefCell<Vec<PathBuf>>,
}

impl Folder {
    pub fn none() -> Self {
        Self { root: None, opened: RefCell::default() }
    }

    pub fn around(contract: &Path) -> Self {
        Self { root: contract.parent().map(Path::to_owned), opened: vec![contract.to_owned()].into() }
    }

    /// Reads the file `name`, which stands at `node`, and gives its path and text.
    pub fn open(&self, name: &str, node: &Node, limits: &Limits) -> Result<(PathBuf, String), Error> {
        let (Some(root), Some(directory)) = (&self.root, &node.origin.directory) else {
            let message = format!("`{name}` is a file, which only a contract loaded from a path may read");
            return Err(node.error(message));
        };
        let outside = || node.error(format!("`{name}` is outside the contract's folder; move it inside"));
        // Judged by its spelling first, so that an error never tells what exists elsewhere.
        let mut inside = directory.strip_prefix(root).map_err(|_| outside())?.to_owned();
        for component in Path::new(name).components() {
            match component {
                Component::Normal(step) => inside.push(step),
                Component::CurDir => {}
                Component::ParentDir if inside.pop() => {}
                _ => return Err(outside()),
            }
        }
        let real_root = Path::new(".").join(root).canonicalize().map_err(|_| outside())?;
        let mut real = real_root.clone();
        for step in &inside {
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
        Ok((root.join(inside), text))
    }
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
