//! A contract's records, with their patterns compiled.

use fieldwright_core::contract::Pattern;
use fieldwright_core::contract::format::{Format, RecordKind};
use fieldwright_core::{Contract, Error, ErrorKind};
use regex::{Regex, RegexBuilder};

/// Reads the records of one contract.
#[derive(Debug, Default)]
pub struct Grammar {
    /// In the order of the contract's records.
    pub(crate) kinds: Vec<Compiled>,
}

#[derive(Debug)]
pub(crate) struct Compiled {
    pub forms: Vec<Regex>,
    pub like: Vec<Regex>,
    pub unless: Vec<Regex>,
    pub read: Vec<CompiledCell>,
    /// Whether other records belong to it.
    pub is_parent: bool,
}

#[derive(Debug)]
pub(crate) struct CompiledCell {
    pub forms: Vec<Regex>,
    pub replace: Vec<Regex>,
}

/// Compiles a pattern in which `^` and `$` are the ends of a line.
pub fn compile(pattern: &Pattern) -> Result<Regex, Error> {
    RegexBuilder::new(&pattern.translated).multi_line(true).build().map_err(|cause| {
        let message = format!("the regex `{}` is too large; lower its repeat counts", pattern.source);
        Error::new(ErrorKind::Contract, message).caused_by(cause)
    })
}

fn compile_all<'a>(patterns: impl IntoIterator<Item = &'a Pattern>) -> Result<Vec<Regex>, Error> {
    patterns.into_iter().map(compile).collect()
}

impl Grammar {
    /// Compiles the contract's records.
    pub fn new(contract: &Contract) -> Result<Self, Error> {
        let kinds = &contract.format.records;
        let compiled = |(at, kind): (usize, &RecordKind)| {
            let read = kind.read.iter().map(|cell| {
                let replace = compile_all(cell.replace.iter().map(|(pattern, _)| pattern))?;
                Ok(CompiledCell { forms: compile_all(&cell.forms)?, replace })
            });
            Ok(Compiled {
                forms: compile_all(kind.forms.iter().map(|form| &form.pattern))?,
                like: compile_all(&kind.like)?,
                unless: compile_all(&kind.unless)?,
                read: read.collect::<Result<_, Error>>()?,
                is_parent: kinds.iter().any(|other| other.parent == Some(at)),
            })
        };
        Ok(Self { kinds: kinds.iter().enumerate().map(compiled).collect::<Result<_, Error>>()? })
    }

    /// The first form of this kind that `line` has.
    pub(crate) fn form_of(&self, kind: usize, line: &str) -> Option<usize> {
        let Compiled { forms, unless, .. } = &self.kinds[kind];
        forms
            .iter()
            .position(|form| form.is_match(line))
            .filter(|_| !unless.iter().any(|it| it.is_match(line)))
    }

    /// Whether `line` is beyond doubt a record, wherever it stands.
    pub(crate) fn is_landmark(&self, format: &Format, line: &str) -> bool {
        format.records.iter().zip(&self.kinds).any(|(kind, compiled)| {
            let mut strict =
                kind.forms.iter().zip(&compiled.forms).take_while(|(form, _)| form.rule.is_none());
            kind.at.is_none()
                && kind.before.is_empty()
                && !kind.needs_parent
                && strict.any(|(_, regex)| regex.is_match(line))
        })
    }
}
