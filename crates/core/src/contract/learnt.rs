//! What `learn` adds to a contract: lessons about where fields stand, and how well they did.

use super::FieldId;
use crate::Fact;

/// A contract's `learnt` key.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Learnt {
    /// The fields that had examples, in the contract's order.
    pub fields: Vec<LearntField>,
    /// The layouts among the examples.
    pub layouts: Vec<LearntLayout>,
}

impl Learnt {
    /// What holds for a field on any layout; none if it had no example.
    pub fn field(&self, id: FieldId) -> Option<&LearntField> {
        self.fields.iter().find(|learnt| learnt.field == id)
    }
}

/// What holds for one field on any layout.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LearntField {
    /// The field.
    pub field: FieldId,
    /// How many examples labelled it.
    pub examples: u32,
    /// How answers did on examples that were left out.
    pub left_out: Vec<(Footing, Tally)>,
    /// What marks it in documents of the kind.
    pub any_layout: Option<Lesson>,
}

/// How many answers were right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The right ones.
    pub right: u32,
    /// All of them.
    pub of: u32,
}

/// One way of laying a document out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LearntLayout {
    /// How many examples had it.
    pub examples: u32,
    /// The words that open its lines and cells, by which it is recognised.
    pub marks: Vec<String>,
    /// Where each field stands.
    pub lessons: Vec<(FieldId, Lesson)>,
    /// The fields that the built-in finders got right on it.
    pub built_in_right: Vec<FieldId>,
    /// The fields that the built-in finders got wrong on it.
    pub built_in_wrong: Vec<FieldId>,
    /// The fields that none of its examples had.
    pub absent: Vec<FieldId>,
}

/// Something that can be true of a place, and what it is worth there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WeighedCue {
    /// Its key in the contract, such as `after`.
    pub kind: String,
    /// What must be found, such as `total due`.
    pub text: String,
    /// Ten points make a place e times as likely.
    pub points: i32,
}

/// Where a value stands, and how it is read there.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lesson {
    /// The points from which a place is likelier than no value at all; without it, the best place wins.
    pub needs: Option<i32>,
    /// About the place of the value, or of a text's start.
    pub cues: Vec<WeighedCue>,
    /// Where a text ends.
    pub ends: Ends,
    /// How it is written.
    pub spelling: Spelling,
    /// For a choice that is not printed: each value with the words that signal it.
    pub signals: Vec<(String, Vec<WeighedCue>)>,
    /// The choice where nothing signals another.
    pub otherwise: Option<String>,
    /// For a list that is one text: the marks and words that part its items.
    pub split_at: Vec<String>,
    /// For a lesson for any layout: whether it only seconds those of known layouts.
    pub is_for_known_layouts: bool,
    /// For a table's member: whether a row may lack it.
    pub is_optional: bool,
    /// For a table: the member by which a row is found, and then the others.
    pub members: Vec<(FieldId, Lesson)>,
}

/// A text ends at the first place whose cues have the points that it needs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ends {
    /// Those points.
    pub needs: i32,
    /// About the place of an end.
    pub cues: Vec<WeighedCue>,
    /// How many lines the text may have after its first.
    pub further_lines: u32,
    /// Whether it has no space in it, as a code has none.
    pub is_one_word: bool,
    /// Whether it goes on in the cell below, and not in the next cell of its line.
    pub runs_down: bool,
}

/// How a value is written, where the examples settle what a document leaves open.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spelling {
    /// What becomes of a number's printed sign.
    pub sign: Sign,
    /// The kinds and texts of the cues that make a number negative.
    pub negative: Vec<(String, String)>,
    /// Whether a date in digits has its day before its month.
    pub day_first: Option<bool>,
    /// `.` or `,`.
    pub decimal_mark: Option<char>,
    /// What a line break inside a text becomes, if not a space.
    pub line_break: Option<String>,
}

/// What becomes of a number's printed sign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sign {
    /// It stays.
    #[default]
    AsPrinted,
    /// The value has none.
    Dropped,
    /// The value has the opposite.
    Reversed,
}

/// What an answer rests on. Each has a tally of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Footing {
    /// A known layout's lesson, which fits closely.
    LayoutSure,
    /// One that fits well.
    LayoutLikely,
    /// One that fits in part.
    LayoutPossible,
    /// The lesson for any layout, which fits closely.
    KindSure,
    /// One that fits well.
    KindLikely,
    /// One that fits in part.
    KindPossible,
    /// A lesson and a built-in guess together.
    Agreed,
    /// A built-in guess about which the lessons say nothing.
    BuiltIn,
    /// One that a lesson contests, which has no right to overrule it.
    BuiltInContested,
    /// One on a layout whose examples showed them wrong, or whose lesson gives another value.
    BuiltInOverruled,
}

impl Footing {
    /// All of them, with their keys in a contract.
    pub const NAMES: [(Footing, &'static str); 10] = [
        (Footing::LayoutSure, "layout_sure"),
        (Footing::LayoutLikely, "layout_likely"),
        (Footing::LayoutPossible, "layout_possible"),
        (Footing::KindSure, "kind_sure"),
        (Footing::KindLikely, "kind_likely"),
        (Footing::KindPossible, "kind_possible"),
        (Footing::Agreed, "agreed"),
        (Footing::BuiltIn, "built_in"),
        (Footing::BuiltInContested, "built_in_contested"),
        (Footing::BuiltInOverruled, "built_in_overruled"),
    ];
}

/// The capability that applies lessons. Its context holds the values of which the other finders are sure.
pub const LESSONS: &str = "fieldwright.learnt";

/// A lesson proposes it.
pub const LEARNT: Fact = Fact::new("learnt");
/// The lesson is that of a layout which the document has.
pub const OF_KNOWN_LAYOUT: Fact = Fact::new("of_known_layout");
/// Its place has the cues that the examples' had, and no other comes near.
pub const FITS_CLOSELY: Fact = Fact::new("fits_closely");
/// Its place has most of those cues, and leads the others.
pub const FITS_WELL: Fact = Fact::new("fits_well");
/// Its place has more of those cues than any other, and is likelier right than wrong.
pub const FITS_IN_PART: Fact = Fact::new("fits_in_part");
/// Another value fits the lessons better.
pub const OUTRANKED: Fact = Fact::new("outranked");
/// No value: the built-in finders were right on the examples of this layout.
pub const BUILT_IN_RIGHT: Fact = Fact::new("built_in_right");
/// No value: the built-in finders were wrong on the examples of this layout.
pub const BUILT_IN_WRONG: Fact = Fact::new("built_in_wrong");
/// No value: the examples of this layout had none.
pub const ABSENT_FROM_LAYOUT: Fact = Fact::new("absent_from_layout");

/// A contract's own text with that of the files it read, from which `learn` writes one file.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// The contract's text, or `extends:` with the name of a built-in.
    pub text: String,
    /// The schema that the caller named in it.
    pub schema: Option<String>,
    /// The text of each other file, by its path from the contract's folder.
    pub files: Vec<(String, String)>,
}
