//! A format of text: the records in its lines, the rules that it keeps, and their repairs.

use super::{FieldId, Pattern, Severity, Template};
use crate::expr::Formula;

/// How a text is laid out. A contract without one leaves all of it empty.
#[derive(Clone, Debug, Default)]
pub struct Format {
    /// The tagged fence that may hold the text.
    pub fence: Option<Fence>,
    /// The fields that stand in front matter.
    pub front_matter: Option<FrontMatter>,
    /// The kinds of line, in the order in which they are tried.
    pub records: Vec<RecordKind>,
    /// The rules that look at the text, and those that records name.
    pub rules: Vec<FormatRule>,
    /// What a prompt says beyond what it can work out.
    pub instructions: Option<String>,
    /// A text that keeps every rule.
    pub example: Option<String>,
}

impl Format {
    /// Whether there is neither a record, nor front matter, nor a rule.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
            && self.front_matter.is_none()
            && self.rules.is_empty()
            && self.fence.is_none()
    }
}

/// A fence that is an envelope and not code.
#[derive(Clone, Debug)]
pub struct Fence {
    /// The word after the backticks.
    pub tag: String,
    /// The rule that a second one breaks, as does a record outside the first.
    pub rule: String,
}

/// YAML between two lines of `---`.
#[derive(Clone, Debug)]
pub struct FrontMatter {
    /// Its keys.
    pub fields: Vec<FieldId>,
    /// The rule that an unknown, missing or invalid key breaks.
    pub rule: String,
}

/// One kind of line. Other kinds are named by their index in [`Format::records`].
#[derive(Clone, Debug, Default)]
pub struct RecordKind {
    /// Its name in rules and messages.
    pub name: String,
    /// What it is, for a prompt.
    pub description: Option<String>,
    /// How it is written.
    pub line: Option<Template>,
    /// What is read as one: the strict form, then those that break a rule.
    pub forms: Vec<Form>,
    /// What only looks like one.
    pub like: Vec<Pattern>,
    /// What no such record holds, whatever its form.
    pub unless: Vec<Pattern>,
    /// The rule that a look-alike, or a missing or invalid cell, breaks.
    pub rule: String,
    /// How the group `cells` is divided.
    pub cells: Option<Cells>,
    /// How single cells are read.
    pub read: Vec<CellReading>,
    /// Cells that every such record has.
    pub set: Vec<(String, String)>,
    /// Whether cells lose their marks of emphasis.
    pub plain: bool,
    /// The list that it is an item of. Without one its cells belong to its parent, or to `data`.
    pub into: Option<FieldId>,
    /// The list that takes it when it has no parent.
    pub otherwise: Option<FieldId>,
    /// The kind that it belongs to.
    pub parent: Option<usize>,
    /// Whether a line is this record only where such a parent stands above it.
    pub needs_parent: bool,
    /// Its two cells that are the ends of a range.
    pub range: Option<[String; 2]>,
    /// If it belongs to the parent whose range holds its start: the rule broken when none does.
    pub outside: Option<String>,
    /// Where in the text it can stand.
    pub at: Option<Edge>,
    /// The kinds after which a line is no longer this record.
    pub before: Vec<usize>,
    /// A kind without which the text has no such record.
    pub with: Option<usize>,
    /// Whether only the first such line counts.
    pub once: bool,
    /// Whether lines that are no record continue it.
    pub continues: Option<Continuation>,
}

/// One way of writing a record.
#[derive(Clone, Debug)]
pub struct Form {
    /// Matches the whole line; named groups are cells.
    pub pattern: Pattern,
    /// The rule that it breaks; none for a strict form.
    pub rule: Option<String>,
    /// Whether `fix` rewrites it.
    pub is_rewritten: bool,
}

/// Cells divided by a separator.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    /// What divides them.
    pub separator: String,
    /// Those known by their position.
    pub positional: Vec<String>,
    /// How many of these must be there.
    pub required: usize,
    /// Those written as `key: value`.
    pub keyed: Vec<String>,
    /// Separators that are used by mistake, and the rule that they break.
    pub mistaken: Option<(Vec<String>, String)>,
}

/// How one cell is read.
#[derive(Clone, Debug, Default)]
pub struct CellReading {
    /// The cell.
    pub cell: String,
    /// One must match the whole cell; named groups are an object's members.
    pub forms: Vec<Pattern>,
    /// What stands for what, such as `<br>` for a line break.
    pub replace: Vec<(Pattern, String)>,
}

/// What it means that a record runs on over several lines.
#[derive(Clone, Debug, Default)]
pub struct Continuation {
    /// The rule that it breaks.
    pub rule: Option<String>,
    /// What `fix` puts in place of each line break.
    pub join: Option<String>,
}

/// An end of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// Before all other records.
    Start,
    /// After all other records.
    End,
}

/// A rule about the text. Several may share an id.
#[derive(Clone, Debug)]
pub struct FormatRule {
    /// What `violations[].rule` holds.
    pub id: String,
    /// None if it is switched off.
    pub severity: Option<Severity>,
    /// What it demands.
    pub message: Option<String>,
    /// What to do about it.
    pub remedy: Option<String>,
    /// It applies only if this is true.
    pub when: Option<Formula>,
    /// How it is judged.
    pub test: Test,
}

/// What a formula can ask about a record beside its cells. These are its last locals.
pub const ABOUT_A_RECORD: [&str; 3] = ["line", "parent", "children"];

/// How a rule is judged, with its repair if it has one.
#[derive(Clone, Debug)]
pub enum Test {
    /// By the records, the fence or the front matter that name it.
    Named,
    /// These fields have values.
    Require(Vec<FieldId>),
    /// These fields are absent.
    Forbid(Vec<FieldId>),
    /// A formula holds for each record of these kinds.
    Each {
        /// The kinds.
        records: Vec<usize>,
        /// The names that the formulas' locals have.
        locals: Vec<String>,
        /// The formula.
        check: Formula,
    },
    /// The first or the last line is this record.
    Edge(Edge, usize, Option<Addition>),
    /// The number of records of these kinds is in range.
    Count {
        /// The kinds.
        records: Vec<usize>,
        /// The least and the most.
        range: (usize, usize),
        /// Adds what is missing.
        add: Option<Addition>,
        /// Rewrites those past the most.
        surplus: Option<Template>,
    },
    /// The number of words in this record's first cell is in range.
    Words {
        /// The kind.
        record: usize,
        /// The least and the most.
        range: (usize, usize),
        /// The words to drop first, and those to pad with.
        fit: Option<(Vec<String>, Vec<String>)>,
    },
    /// Prose holds no match.
    Find {
        /// What must not be there.
        patterns: Vec<Pattern>,
        /// What excuses a match that it overlaps.
        unless: Vec<Pattern>,
        /// What to do with a match.
        repair: Option<MatchRepair>,
    },
    /// The text outside code holds a match.
    Needs(Pattern),
    /// One blank line divides blocks; whether `fix` sees to it.
    Spacing(bool),
    /// The columns of tables line up; whether `fix` sees to it.
    Tables(bool),
}

/// What `fix` does with a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MatchRepair {
    /// Makes it bold. One that is bold already, or in a heading or a link, is no match.
    Bold,
    /// Removes it.
    Remove,
    /// Puts this in its place.
    Replace(String),
}

/// A missing line, and where its `{text}` comes from.
#[derive(Clone, Debug, Default)]
pub struct Addition {
    /// The line.
    pub line: Template,
    /// An input that is looked at before the text.
    pub from: Option<FieldId>,
    /// Take at most this many of its words.
    pub words: Option<usize>,
    /// Words to leave out.
    pub skip: Vec<String>,
    /// Or choose by the first of these beginnings of words that it holds.
    pub keywords: Vec<(String, String)>,
    /// If neither gives anything.
    pub default: String,
    /// Or put it over existing text, named for the opening, the middle or the closing of the text.
    pub over: Vec<String>,
    /// A list among the inputs, and the line to add below for each distinct item.
    pub items: Option<(FieldId, Template)>,
}
