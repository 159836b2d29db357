//! The keys that describe a format of text: `records`, `patterns`, `fence` and `front_matter`.

mod forms;
mod judging;
mod records;

use fieldwright_core::contract::Pattern;
use fieldwright_core::contract::format::{Fence, Format, FrontMatter};
use fieldwright_core::{Contract, Error, FieldId};
pub(crate) use judging::read_test;

use crate::node::{Entry, Node, unknown};
use crate::pattern;

/// Each line is tried against every record, so their number multiplies the work.
const MAX_RECORDS: usize = 256;
/// Patterns that hold patterns can double at each step.
const MAX_EXPANDED: usize = 1 << 16;

/// The keys as the contract's files left them.
#[derive(Default)]
pub(crate) struct FormatDraft {
    records: Vec<Entry>,
    patterns: Vec<Entry>,
    fence: Option<Entry>,
    front_matter: Option<Entry>,
}

impl FormatDraft {
    pub fn add(&mut self, entry: &Entry) -> Result<(), Error> {
        match entry.key.as_str() {
            "fence" => self.fence = Some(entry.clone()),
            "front_matter" => self.front_matter = Some(entry.clone()),
            key => {
                let known = if key == "records" { &mut self.records } else { &mut self.patterns };
                for newer in entry.map()? {
                    match known.iter_mut().find(|older| older.key == newer.key) {
                        Some(older) if newer.value.map().is_some() => {
                            older.value = older.value.overlaid(&newer.value)
                        }
                        Some(older) => *older = newer.clone(),
                        None => known.push(newer.clone()),
                    }
                    if known.len() > MAX_RECORDS {
                        return Err(
                            newer.error(format!("there are more than the limit of {MAX_RECORDS} {key}"))
                        );
                    }
                }
                self.records.retain(|record| record.value.text() != Some("off"));
            }
        }
        Ok(())
    }

    /// The text at `node` with each `{{name}}` replaced by that pattern, and `{{record}}` by `record`.
    fn expand(&self, node: &Node, record: &str) -> Result<String, Error> {
        let mut text = node.text().ok_or_else(|| node.error("this must be text, in quotes"))?.to_owned();
        for _ in 0..MAX_RECORDS {
            let mut gaps = text.match_indices("{{").filter_map(|(start, _)| {
                let rest = &text[start + 2..];
                let name = &rest[..rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_')?];
                rest[name.len()..].starts_with("}}").then_some((start..start + name.len() + 4, name))
            });
            let Some((gap, name)) = gaps.next() else { return Ok(text) };
            let filling = match self.patterns.iter().find(|pattern| pattern.key == name) {
                Some(pattern) => format!("(?:{})", pattern.text()?),
                None if name == "record" => record.to_owned(),
                None => {
                    return Err(node.error(unknown(
                        "pattern",
                        name,
                        self.patterns.iter().map(|it| &*it.key),
                    )));
                }
            };
            text.replace_range(gap, &filling);
            if text.len() > MAX_EXPANDED {
                break;
            }
        }
        Err(node.error("the patterns hold one another, or expand too far"))
    }

    /// One regex or a list of them.
    fn patterns_at(&self, node: Option<&Node>, record: &str) -> Result<Vec<Pattern>, Error> {
        let nodes = node.map(Node::one_or_many).unwrap_or_default();
        nodes.iter().map(|node| pattern::translate(&self.expand(node, record)?, node)).collect()
    }

    /// The indexes of the records that `entry` names.
    fn records_at(&self, entry: &Entry) -> Result<Vec<usize>, Error> {
        let names = || self.records.iter().map(|record| record.key.as_str());
        let find = |name: &String| {
            names()
                .position(|known| known == name)
                .ok_or_else(|| entry.error(unknown("record", name, names())))
        };
        entry.strings()?.iter().map(find).collect()
    }

    fn record_at(&self, entry: &Entry) -> Result<usize, Error> {
        entry.text()?;
        Ok(self.records_at(entry)?[0])
    }
}

pub(crate) fn link(draft: &FormatDraft, contract: &mut Contract) -> Result<(), Error> {
    let rule =
        |entry: &Entry, default: &str| entry.value.entry("rule").map_or(Ok(default.into()), Entry::string);
    if let Some(entry) = &draft.fence {
        entry.value.only(&["tag", "rule"])?;
        let tag = entry.value.entry("tag").unwrap_or(entry).string()?;
        contract.format.fence = Some(Fence { tag, rule: rule(entry, "fence")? });
    }
    if let Some(entry) = &draft.front_matter {
        entry.value.only(&["keys", "rule"])?;
        let fields = fields_at(entry.value.entry("keys").unwrap_or(entry), contract)?;
        if fields.iter().any(|id| contract.field(*id).parent.is_some()) {
            return Err(entry.error("a key of front matter must be a field at the top of `data`"));
        }
        fields.iter().for_each(|id| give_by("front matter", *id, contract));
        contract.format.front_matter = Some(FrontMatter { fields, rule: rule(entry, "front-matter")? });
    }
    records::link(draft, contract)
}

/// The ids of the rules that records, the fence and the front matter can break.
pub(crate) fn named_rules(format: &Format) -> Vec<String> {
    let mut ids: Vec<&String> = format.fence.iter().map(|fence| &fence.rule).collect();
    ids.extend(format.front_matter.iter().map(|matter| &matter.rule));
    for kind in &format.records {
        ids.extend(kind.forms.iter().flat_map(|form| &form.rule).chain([&kind.rule]).chain(&kind.outside));
        ids.extend(kind.continues.iter().flat_map(|continuation| &continuation.rule));
        ids.extend(kind.cells.iter().flat_map(|cells| &cells.mistaken).map(|(_, rule)| rule));
    }
    ids.into_iter().cloned().collect()
}

fn fields_at(entry: &Entry, contract: &Contract) -> Result<Vec<FieldId>, Error> {
    let find =
        |path: &String| fieldwright_expr::find_field(path, contract, None).map_err(|why| entry.error(why));
    entry.strings()?.iter().map(find).collect()
}

/// Notes that `source` gives the field at the top that holds `id`, which is then planned whole.
fn give_by(source: &str, id: FieldId, contract: &mut Contract) {
    let top = std::iter::successors(Some(id), |id| contract.field(*id).parent).last().unwrap_or(id);
    let inside = contract.fields[top.index() + 1..].iter_mut().take_while(|field| field.parent.is_some());
    inside.for_each(|field| field.is_planned = false);
    let field = &mut contract.fields[top.index()];
    field.is_planned = true;
    field.record.get_or_insert_with(|| source.to_owned());
}
