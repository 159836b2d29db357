//! A line with gaps: `- {owner}: {task}{? (due {due})}`.

/// How deep optional parts may nest.
const MAX_NESTING: usize = 8;

/// A line with gaps for cells. `{? ...}` is left out unless its cells are there; `\{` is a brace.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Template(pub Vec<Piece>);

/// A part of a template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Written as it stands.
    Text(String),
    /// A cell, by name.
    Cell(String),
    /// Written only if all its cells are there.
    Optional(Template),
}

impl Template {
    /// Reads a template; an error says what is wrong with it.
    pub fn parse(mut source: &str) -> Result<Self, String> {
        Self::parse_until_closed(&mut source, 0)
    }

    fn parse_until_closed(rest: &mut &str, depth: usize) -> Result<Self, String> {
        let mut pieces = Vec::new();
        while let Some(first) = rest.chars().next() {
            let escaped = rest.starts_with("\\{") || rest.starts_with("\\}");
            if let Some(inner) = rest.strip_prefix("{?").filter(|_| depth < MAX_NESTING) {
                *rest = inner;
                pieces.push(Piece::Optional(Self::parse_until_closed(rest, depth + 1)?));
            } else if first == '{' {
                let is_name = |name: &str| {
                    name.starts_with(|first: char| !first.is_numeric())
                        && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
                };
                let gap = rest[1..].split_once('}').filter(|(name, _)| is_name(name));
                let (name, after) = gap.ok_or("a gap is written `{name}`, and a brace `\\{`")?;
                pieces.push(Piece::Cell(name.to_owned()));
                *rest = after;
            } else if first == '}' && depth > 0 {
                *rest = &rest[1..];
                return Ok(Self(pieces));
            } else {
                let (text, after) = rest[usize::from(escaped)..].split_at(first.len_utf8());
                match pieces.last_mut() {
                    Some(Piece::Text(so_far)) => so_far.push_str(text),
                    _ => pieces.push(Piece::Text(text.to_owned())),
                }
                *rest = after;
            }
        }
        if depth > 0 { Err("a `{?` is never closed".into()) } else { Ok(Self(pieces)) }
    }

    /// The line; none if a cell outside the optional parts is not there.
    pub fn fill<T: AsRef<str>>(&self, cell: &dyn Fn(&str) -> Option<T>) -> Option<String> {
        let mut line = String::new();
        for piece in &self.0 {
            match piece {
                Piece::Text(text) => line.push_str(text),
                Piece::Cell(name) => line.push_str(cell(name)?.as_ref()),
                Piece::Optional(inner) => line.extend(inner.fill(cell)),
            }
        }
        Some(line)
    }

    /// The names of its cells, each with whether it is optional.
    pub fn cells(&self) -> Vec<(&str, bool)> {
        let mut cells = Vec::new();
        for piece in &self.0 {
            match piece {
                Piece::Text(_) => {}
                Piece::Cell(name) => cells.push((name.as_str(), false)),
                Piece::Optional(inner) => {
                    cells.extend(inner.cells().into_iter().map(|(name, _)| (name, true)))
                }
            }
        }
        cells
    }
}
