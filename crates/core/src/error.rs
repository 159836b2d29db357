//! The one error of the library. A missing or disputed value is a result, never an error.

use std::fmt;

/// What went wrong, for code that must tell errors apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The contract is broken.
    Contract,
    /// An option or a setting has a value that cannot be used.
    Usage,
    /// The document cannot be read.
    Input,
    /// The document is past a limit.
    Limit,
    /// A stored artifact or plan cannot be read, or does not fit the type asked for.
    Artifact,
    /// A model or OCR provider failed.
    Provider,
}

/// An error that says where, what and how to fix it.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Details>);

#[derive(Debug, thiserror::Error)]
struct Details {
    kind: ErrorKind,
    message: String,
    file: Option<String>,
    line: Option<u32>,
    field: Option<String>,
    #[source]
    cause: Option<Box<dyn std::error::Error + Send + Sync>>,
}

impl fmt::Display for Details {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(out, "{file}:{line}: ")?,
            (Some(file), None) => write!(out, "{file}: ")?,
            (None, _) => {}
        }
        if let Some(field) = &self.field {
            write!(out, "field `{field}`: ")?;
        }
        out.write_str(&self.message)
    }
}

impl Error {
    /// An error of `kind` with a message for people.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { kind, message, file: None, line: None, field: None, cause: None }))
    }

    /// Names the file, unless a closer one is named already.
    pub fn in_file(mut self, file: impl Into<String>) -> Self {
        self.0.file.get_or_insert_with(|| file.into());
        self
    }

    /// Names the line (from 1), unless one is named already.
    pub fn at_line(mut self, line: u32) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    /// Names the field by its path, unless one is named already.
    pub fn in_field(mut self, field: impl Into<String>) -> Self {
        self.0.field.get_or_insert_with(|| field.into());
        self
    }

    /// Records the error behind this one.
    pub fn caused_by(mut self, cause: impl std::error::Error + Send + Sync + 'static) -> Self {
        self.0.cause = Some(Box::new(cause));
        self
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The message without file, line and field.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<u32> {
        self.0.line
    }

    /// The path of the field at fault.
    pub fn field(&self) -> Option<&str> {
        self.0.field.as_deref()
    }
}
