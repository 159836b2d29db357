//! What HTML says of each element, as far as text and nesting need it.

use fieldwright_core::document::is_block_tag;
use html5gum::State;

/// How an element lays out and nests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Inline,
    Bold,
    Link,
    /// Inline, but drawn as a box of its own.
    Control,
    Block,
    Paragraph,
    Heading(u8),
    Preformatted,
    List,
    ListItem,
    Term,
    Definition,
    Table,
    RowGroup,
    Row,
    Cell,
    Select,
    Choice,
    /// Its content is never drawn as text.
    Undrawn,
    /// SVG.
    Drawing,
    /// Its content is not markup.
    Raw(State),
    LineBreak,
    /// It has no content.
    Void,
    /// `html`, `head` and `body`, whose tags change nothing in the flow.
    Root,
}

impl Kind {
    pub(super) fn of(name: &str) -> Self {
        match name {
            "a" => Self::Link,
            "p" => Self::Paragraph,
            "li" => Self::ListItem,
            "b" | "strong" => Self::Bold,
            name if is_block_tag(name) => Self::Block,
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Self::Heading(name.as_bytes()[1] - b'0'),
            "ul" | "ol" | "dl" | "menu" => Self::List,
            "dt" => Self::Term,
            "dd" => Self::Definition,
            "table" => Self::Table,
            "thead" | "tbody" | "tfoot" => Self::RowGroup,
            "tr" => Self::Row,
            "td" | "th" => Self::Cell,
            "pre" | "listing" => Self::Preformatted,
            "button" | "label" => Self::Control,
            "select" => Self::Select,
            "option" => Self::Choice,
            "template" | "datalist" | "video" | "audio" | "canvas" | "rp" => Self::Undrawn,
            "svg" => Self::Drawing,
            "script" => Self::Raw(State::ScriptData),
            "title" | "textarea" => Self::Raw(State::RcData),
            "style" | "noscript" | "iframe" | "noembed" | "noframes" => Self::Raw(State::RawText),
            "br" | "hr" => Self::LineBreak,
            "img" | "meta" | "link" | "input" | "area" | "base" | "col" | "embed" | "source" | "track"
            | "wbr" | "param" | "frame" => Self::Void,
            "html" | "head" | "body" => Self::Root,
            _ => Self::Inline,
        }
    }

    pub(super) fn is_inline(self) -> bool {
        matches!(self, Self::Inline | Self::Bold | Self::Link | Self::Control | Self::Choice)
    }

    /// Whether its start tag ends an open paragraph, or an SVG image that lacks its end tag.
    pub(super) fn is_block(self) -> bool {
        use Kind::*;
        matches!(
            self,
            Block | Paragraph | Heading(_) | Preformatted | List | ListItem | Term | Definition | Table
        )
    }

    /// What this start tag does to an element that is still open, looking outwards.
    pub(super) fn meets(self, open: Kind) -> Meeting {
        use Kind::*;
        match (self, open) {
            (ListItem, ListItem)
            | (Term | Definition, Term | Definition)
            | (Cell, Cell)
            | (Row, Row)
            | (Link, Link)
            | (Choice, Choice)
            | (Heading(_), Heading(_))
            | (RowGroup, RowGroup) => Meeting::Ends,
            (Row | RowGroup, Cell) | (RowGroup, Row) => Meeting::EndsAndPasses,
            (_, Paragraph | Drawing) if self.is_block() => Meeting::EndsAndPasses,
            (Cell | Row | RowGroup, Table | RowGroup | Row | Undrawn) => Meeting::Stops,
            (Cell | Row | RowGroup, _) | (ListItem | Term | Definition, Block) => Meeting::Passes,
            (_, Inline | Bold | Link) if self.is_block() || self == Link => Meeting::Passes,
            _ => Meeting::Stops,
        }
    }

    /// Whether its end tag may close an element that was opened inside it and is still open.
    pub(super) fn closes_through(self, inner: Kind) -> bool {
        use Kind::*;
        match (self, inner) {
            (Undrawn | Drawing | Table, _) => true,
            (_, Table) => false,
            (Row | RowGroup | Cell, _) => true,
            (_, Cell) | (ListItem, List) => false,
            (Inline | Bold | Paragraph, _) => !inner.is_block(),
            _ => true,
        }
    }
}

/// HTML lets many end tags be left out; the next start tag implies them.
pub(super) enum Meeting {
    Ends,
    EndsAndPasses,
    Passes,
    Stops,
}

/// Stands for a tag's name on the stack of open elements. Any heading's end tag ends any heading.
pub(super) fn name_hash(name: &str, kind: Kind) -> u64 {
    let name = if matches!(kind, Kind::Heading(_)) { "h1" } else { name };
    name.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
