//! What markup says about stretches of the text.

use super::Span;

/// A stretch of the text that markup sets apart.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    /// Its text.
    pub span: Span,
    /// The index of the region around it.
    pub parent: Option<u32>,
    /// What it is.
    pub role: Role,
    /// The author's names for it, as written and joined by spaces: classes, id, item property.
    pub names: Box<str>,
}

impl Region {
    /// Whether it is a heading of any level.
    pub fn is_heading(&self) -> bool {
        matches!(self.role, Role::Heading(_))
    }
    /// The first of its names, which for a control or a list's item is the element's tag.
    pub fn tag(&self) -> &str {
        self.names.split(' ').next().unwrap_or_default()
    }
}

/// What a region is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A heading of this level, from 1.
    Heading(u8),
    /// The main content, or one article.
    Main,
    /// Navigation, a footer or a sidebar.
    Margin,
    /// A link.
    Link,
    /// Struck-out text.
    Struck,
    /// Anything else that has a name.
    Named,
}
