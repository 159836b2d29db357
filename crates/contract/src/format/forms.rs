//! The ways in which a record is written: templates and regexes, each matching a whole line.

use fieldwright_core::Error;
use fieldwright_core::contract::format::{Form, RecordKind};
use fieldwright_core::contract::{Pattern, Piece, Template};

use super::FormatDraft;
use crate::node::{Entry, Node};
use crate::pattern;

/// The name of a cell, and where the contract writes it.
pub(super) type Mention = (String, Node);

impl FormatDraft {
    pub(super) fn template(&self, node: &Node, record: &str) -> Result<Template, Error> {
        Template::parse(&self.expand(node, record)?).map_err(|why| node.error(why))
    }

    /// A regex that must match all of a text, and the names of its groups.
    pub(super) fn whole(&self, node: &Node, record: &str) -> Result<(Pattern, Vec<String>), Error> {
        anchored(&self.expand(node, record)?, node)
    }

    /// Fills in `line`, `forms` and `like`, and gives the groups that must be cells.
    pub(super) fn read_forms(&self, node: &Node, kind: &mut RecordKind) -> Result<Vec<Mention>, Error> {
        let name = kind.name.clone();
        kind.line = node.get("line").map(|line| self.template(line, &name)).transpose()?;
        let mut written = Vec::new();
        match (node.get("regex"), node.get("line")) {
            (Some(regexes), _) => {
                written.extend(regexes.one_or_many().iter().map(|regex| (regex, true, None)))
            }
            (None, Some(line)) => written.push((line, false, None)),
            (None, None) if node.get("like").is_some() && node.get("also").is_none() => {}
            (None, None) => {
                return Err(node.error(format!("the record `{name}` needs a `line` or a `regex`")));
            }
        }
        for other in node.get("also").map(Node::one_or_many).unwrap_or_default() {
            other.only(&["line", "regex", "rule", "fix"])?;
            let texts = other.get("regex").or(other.get("line")).unwrap_or(other).one_or_many();
            written.extend(texts.iter().map(|text| (text, other.get("regex").is_some(), Some(other))));
        }
        let mut mentions = Vec::new();
        for (text, is_regex, other) in written {
            let (pattern, groups) = match is_regex {
                true => self.whole(text, &name)?,
                false => anchored(&regex_of(&self.template(text, &name)?), text)?,
            };
            let rule = other.map(|other| other.entry("rule").map_or(Ok(kind.rule.clone()), Entry::string));
            let wanted = other.and_then(|other| other.entry("fix")).map_or(Ok(true), Entry::flag)?;
            kind.forms.push(Form {
                pattern,
                rule: rule.transpose()?,
                is_rewritten: wanted && kind.line.is_some(),
            });
            // In a regex, a group that is no cell may carry text over to the rewritten line.
            let gaps = kind.line.as_ref().map(Template::cells).unwrap_or_default();
            let is_carried =
                |group: &String| node.get("regex").is_some() && gaps.iter().any(|gap| gap.0 == group);
            let is_cell = |group: &String| !(group == "cells" && node.get("cells").is_some());
            let cells = groups.into_iter().filter(|group| is_cell(group) && !is_carried(group));
            mentions.extend(cells.map(|cell| (cell, text.clone())));
        }
        kind.unless = self.patterns_at(node.get("unless"), &name)?;
        kind.like = self.patterns_at(node.get("like"), &name)?;
        if let (None, None, Some(Template(pieces))) = (node.get("like"), node.get("regex"), &kind.line)
            && let [Piece::Text(opener), _, ..] = pieces.as_slice()
        {
            kind.like.push(pattern::translate(&format!("^\\s*{}", literal(opener.trim_start())), node)?);
        }
        Ok(mentions)
    }
}

fn anchored(source: &str, at: &Node) -> Result<(Pattern, Vec<String>), Error> {
    let (mut pattern, groups) = pattern::with_groups(source, at)?;
    pattern.translated = format!(r"\A(?:{})\z", pattern.translated);
    Ok((pattern, groups))
}

fn regex_of(template: &Template) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Text(text) => literal(text),
        Piece::Cell(name) => format!("(?<{name}>.+?)"),
        Piece::Optional(inner) => format!("(?:{})?", regex_of(inner)),
    };
    template.0.iter().map(piece).collect()
}

/// A dash between spaces stands for any dash.
fn literal(text: &str) -> String {
    regex_syntax::escape(text).replace(r" \- ", " [-–—] ")
}
