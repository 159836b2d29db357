//! Exit codes, and the errors that end a command early.

use std::io;

use fieldwright::{Error, ErrorKind, Status};

/// The process's exit code. Of several, the highest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Success = 0,
    Incomplete = 1,
    Usage = 2,
    Failed = 3,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Success => Self::Success,
            Status::Partial | Status::Unresolved => Self::Incomplete,
            Status::Failed => Self::Failed,
        }
    }
}

#[derive(Debug)]
pub struct Failure {
    pub exit: Exit,
    /// None for a quiet end.
    pub message: Option<String>,
}

impl Failure {
    pub fn usage(message: impl Into<String>) -> Self {
        Self { exit: Exit::Usage, message: Some(message.into()) }
    }

    pub fn unreadable(message: impl Into<String>) -> Self {
        Self { exit: Exit::Failed, message: Some(message.into()) }
    }

    /// A closed pipe means that the reader has all it wants.
    pub fn writing(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self { exit: Exit::Success, message: None },
            _ => Self { exit: Exit::Failed, message: Some(format!("cannot write the output: {error}")) },
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Input | ErrorKind::Limit | ErrorKind::Provider => Self::unreadable(error.to_string()),
            _ => Self::usage(error.to_string()),
        }
    }
}
