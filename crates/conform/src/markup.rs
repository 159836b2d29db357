//! The blocks of a Markdown text, and the stretches that repairs must leave alone.

use std::collections::BTreeSet;
use std::ops::Range;

use fieldwright_records::Line;
use fieldwright_records::inline::{self, Mark};
use fieldwright_text::is_table_rule;

/// The kind of block that a line is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Block {
    Blank,
    Heading,
    List,
    Table,
    Code,
    /// `---` and the like.
    Rule,
    Text,
}

/// The stretches are sorted, and count from the start of the text.
#[derive(Default)]
pub(crate) struct Markup<'a> {
    /// By line.
    pub blocks: Vec<Block>,
    /// Code and URLs.
    pub untouchable: Vec<Range<usize>>,
    pub links: Vec<Range<usize>>,
    /// Bold type and headings.
    pub bold: Vec<Range<usize>>,
    /// Each `[label]` that a line defines as a link.
    pub labels: BTreeSet<&'a str>,
}

impl<'a> Markup<'a> {
    pub fn of(text: &'a str, lines: &[Line]) -> Self {
        let mut markup = Self::default();
        let (mut previous, mut last_filled) = (Block::Blank, Block::Blank);
        for (at, line) in lines.iter().enumerate() {
            let (content, start) = (&text[line.span.range()], line.span.start as usize);
            let next = lines.get(at + 1).map_or("", |next| &text[next.span.range()]);
            let block =
                if line.is_code { Block::Code } else { block_of(content, next, previous, last_filled) };
            (previous, last_filled) = (block, if block == Block::Blank { last_filled } else { block });
            markup.blocks.push(block);
            let label = content.find("]: ").filter(|_| content.starts_with('[')).map(|end| &content[..=end]);
            let label = label
                .filter(|label| !content[label.len() + 2..].trim().contains(' ') || label.starts_with("[^"));
            if block == Block::Code || label.is_some() {
                markup.labels.extend(label.filter(|_| block != Block::Code));
                markup.untouchable.push(line.span.range());
                continue;
            }
            if block == Block::Heading {
                markup.bold.push(line.span.range());
            }
            for (range, mark) in inline::marks(content) {
                let stretches = match mark {
                    Mark::Code | Mark::Url => &mut markup.untouchable,
                    Mark::Link => &mut markup.links,
                    Mark::Bold => &mut markup.bold,
                };
                stretches.push(start + range.start..start + range.end);
            }
        }
        [&mut markup.untouchable, &mut markup.links, &mut markup.bold].into_iter().for_each(inline::join);
        markup
    }
}

fn block_of(line: &str, next: &str, previous: Block, last_filled: Block) -> Block {
    let content = line.trim_start();
    let is_indented = content.len() < line.len();
    let is_deep = line.starts_with("    ") || line.starts_with('\t');
    let after_hashes = content.trim_start_matches('#');
    let mut signs = content.chars().filter(|letter| *letter != ' ');
    let is_rule = signs.clone().count() >= 3
        && signs.next().is_some_and(|first| "-*_=".contains(first) && signs.all(|it| it == first));
    match () {
        () if content.is_empty() => Block::Blank,
        () if is_rule && !is_deep => Block::Rule,
        () if is_item(content) => Block::List,
        () if is_deep && last_filled != Block::List && matches!(previous, Block::Blank | Block::Code) => {
            Block::Code
        }
        () if (1..=6).contains(&(content.len() - after_hashes.len())) && after_hashes.starts_with(' ') => {
            Block::Heading
        }
        () if content.contains('|') && (previous == Block::Table || is_table_rule(next)) => Block::Table,
        () if is_indented && last_filled == Block::List => Block::List,
        () => Block::Text,
    }
}

fn is_item(content: &str) -> bool {
    let after_number = content.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_numbered = (1..=3).contains(&(content.len() - after_number.len()))
        && (after_number.starts_with(". ") || after_number.starts_with(") "));
    is_numbered
        || content.starts_with(['•', '→', '◦', '‣', '▪', '●'])
        || content.strip_prefix(['-', '*', '+', '–']).is_some_and(|rest| rest.starts_with([' ', '\t']))
}
