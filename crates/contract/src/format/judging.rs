//! The test of a rule that looks at the text, and its `fix`.

use fieldwright_core::contract::Template;
use fieldwright_core::contract::format::{ABOUT_A_RECORD, Addition, Edge, MatchRepair, Test};
use fieldwright_core::expr::Formula;
use fieldwright_core::{Contract, Error, FieldId};

use super::{FormatDraft, fields_at};
use crate::node::{Entry, Node, unknown};

/// Each test with the other keys that it takes.
const TESTS: [(&str, &[&str]); 10] = [
    ("require", &[]),
    ("forbid", &[]),
    ("each", &["check"]),
    ("first", &["fix"]),
    ("last", &["fix"]),
    ("count", &["min", "max", "fix"]),
    ("words", &["min", "max", "fix"]),
    ("find", &["unless", "fix"]),
    ("needs", &[]),
    ("layout", &["fix"]),
];

/// A rule's `when` and its test. `shared` are the keys that every rule may have.
pub(crate) fn read_test(
    node: &Node,
    shared: &[&str],
    draft: &FormatDraft,
    contract: &Contract,
) -> Result<(Option<Formula>, Test), Error> {
    let found = TESTS.iter().find_map(|(key, others)| Some((node.entry(key)?, *others)));
    let own = match found {
        Some((entry, others)) => [&[entry.key.as_str()], others].concat(),
        None => TESTS.iter().map(|(key, _)| *key).chain(["check", "cases"]).collect(),
    };
    node.only(&[shared, &own].concat())?;
    let fix = node.get("fix").filter(|fix| fix.flag() != Some(false));
    let reader = TestReader { node, fix, draft, contract };
    let test = found.map_or(Ok(Test::Named), |(entry, _)| reader.test(entry))?;
    let locals = if let Test::Each { locals, .. } = &test { locals.as_slice() } else { &[] };
    let when = node.entry("when").map(|entry| reader.formula(entry, locals)).transpose()?;
    // A repair that hung on the text's own values could undo the condition that called for it.
    let reads_data = when.iter().flat_map(|when| &when.inputs).any(|input| !contract.field(*input).is_input);
    if reads_data && (fix.is_some() || found.is_none()) {
        return Err(node.error("the `when` of a rule that `fix` repairs may read only `inputs`"));
    }
    Ok((when, test))
}

struct TestReader<'a> {
    node: &'a Node,
    fix: Option<&'a Node>,
    draft: &'a FormatDraft,
    contract: &'a Contract,
}

impl TestReader<'_> {
    fn test(&self, entry: &Entry) -> Result<Test, Error> {
        let Self { node, fix, draft, contract } = *self;
        Ok(match entry.key.as_str() {
            "require" => Test::Require(fields_at(entry, contract)?),
            "forbid" => Test::Forbid(fields_at(entry, contract)?),
            "each" => {
                let records = draft.records_at(entry)?;
                let locals = self.locals(&records);
                let check = self.formula(node.need("check", "a rule with `each`")?, &locals)?;
                Test::Each { records, locals, check }
            }
            side @ ("first" | "last") => {
                let edge = if side == "first" { Edge::Start } else { Edge::End };
                let keys = ["add", "from", "words", "skip", "keywords", "default"];
                let add = fix.map(|fix| fix.only(&keys).and_then(|()| self.addition(fix))).transpose()?;
                Test::Edge(edge, draft.record_at(entry)?, add)
            }
            "count" => {
                let keys = ["add", "over", "each", "line", "surplus"];
                fix.map_or(Ok(()), |fix| self.map(fix)?.only(&keys))?;
                let add =
                    fix.filter(|fix| fix.get("add").is_some()).map(|fix| self.addition(fix)).transpose()?;
                let surplus = fix.and_then(|fix| fix.get("surplus")).map(|line| draft.template(line, ""));
                Test::Count {
                    records: draft.records_at(entry)?,
                    range: self.range()?,
                    add,
                    surplus: surplus.transpose()?,
                }
            }
            "words" => {
                let fit = fix.map(|fix| {
                    fix.only(&["skip", "pad"])?;
                    Ok::<_, Error>((strings(fix, "skip")?, strings(fix, "pad")?))
                });
                Test::Words { record: draft.record_at(entry)?, range: self.range()?, fit: fit.transpose()? }
            }
            "find" => Test::Find {
                patterns: draft.patterns_at(Some(&entry.value), "")?,
                unless: draft.patterns_at(node.get("unless"), "")?,
                repair: fix.map(match_repair).transpose()?,
            },
            "needs" => {
                Test::Needs(crate::pattern::translate(&draft.expand(&entry.value, "")?, &entry.value)?)
            }
            _ => {
                let is_fixed = node.entry("fix").map_or(Ok(false), Entry::flag)?;
                match entry.text()? {
                    "spacing" => Test::Spacing(is_fixed),
                    "tables" => Test::Tables(is_fixed),
                    other => {
                        return Err(entry.error(unknown("layout", other, ["spacing", "tables"].into_iter())));
                    }
                }
            }
        })
    }

    fn formula(&self, entry: &Entry, locals: &[String]) -> Result<Formula, Error> {
        let source = entry.text()?;
        let parsed = fieldwright_expr::parse_with(source, self.contract, None, locals);
        parsed.map_err(|why| entry.error(format!("in `{source}`: {why}")))
    }

    /// The cells of these kinds of record, the members of cells as `link.url`, and the rest.
    fn locals(&self, records: &[usize]) -> Vec<String> {
        let mut locals = Vec::new();
        for (name, field) in
            records.iter().flat_map(|at| self.contract.cells_of(&self.contract.format.records[*at]))
        {
            // At the top of `data` only a record's own cells are its locals.
            if field.parent.is_some() || records.iter().any(|at| self.names(*at, field.record.as_deref())) {
                locals.push(name.to_owned());
                locals.extend(self.contract.children(field).map(|member| format!("{name}.{}", member.name)));
            }
        }
        locals.into_iter().chain(ABOUT_A_RECORD.map(String::from)).collect()
    }

    fn names(&self, record: usize, name: Option<&str>) -> bool {
        Some(self.contract.format.records[record].name.as_str()) == name
    }

    fn range(&self) -> Result<(usize, usize), Error> {
        let bound = |key| self.node.entry(key).map(Entry::count).transpose();
        match (bound("min")?, bound("max")?) {
            (None, None) => Err(self.node.error("the rule needs `min` or `max`")),
            (Some(least), Some(most)) if least > most => Err(self.node.error("`min` is above `max`")),
            (least, most) => Ok((least.unwrap_or(0), most.unwrap_or(usize::MAX))),
        }
    }

    fn map<'n>(&self, fix: &'n Node) -> Result<&'n Node, Error> {
        fix.map()
            .map(|_| fix)
            .ok_or_else(|| fix.error("`fix` must say what to `add`, or how to write the `surplus`"))
    }

    fn addition(&self, fix: &Node) -> Result<Addition, Error> {
        let template = |key, what| self.draft.template(&fix.need(key, what)?.value, "");
        let line: Template = template("add", "this `fix`")?;
        if line.cells().iter().any(|(name, _)| *name != "text") {
            return Err(fix.error("the only gap in a line to `add` is `{text}`"));
        }
        let mut keywords = Vec::new();
        for row in fix.entry("keywords").map_or(Ok(&[][..]), Entry::map)? {
            let text = row.string()?;
            keywords.extend(row.key.split(',').map(|word| (word.trim().to_lowercase(), text.clone())));
        }
        let items =
            fix.entry("each").map(|list| Ok::<_, Error>((self.input(list)?, template("line", "`each`")?)));
        Ok(Addition {
            line,
            from: fix.entry("from").map(|entry| self.input(entry)).transpose()?,
            words: fix.entry("words").map(Entry::count).transpose()?,
            skip: strings(fix, "skip")?,
            keywords,
            default: fix.entry("default").map_or(Ok(String::new()), Entry::string)?,
            over: strings(fix, "over")?,
            items: items.transpose()?,
        })
    }

    fn input(&self, entry: &Entry) -> Result<FieldId, Error> {
        let name = entry.text()?.trim_start_matches("inputs.");
        let inputs = || self.contract.fields.iter().filter(|field| field.is_input && field.is_planned);
        let found = inputs().find(|field| field.path == name).map(|field| field.id);
        found.ok_or_else(|| entry.error(unknown("input", name, inputs().map(|field| field.path.as_str()))))
    }
}

fn strings(node: &Node, key: &str) -> Result<Vec<String>, Error> {
    node.entry(key).map_or(Ok(Vec::new()), Entry::strings)
}

fn match_repair(fix: &Node) -> Result<MatchRepair, Error> {
    fix.only(&["replace"])?;
    match (fix.text(), fix.entry("replace")) {
        (Some("bold"), _) => Ok(MatchRepair::Bold),
        (Some("remove"), _) => Ok(MatchRepair::Remove),
        (_, Some(text)) => text.string().map(MatchRepair::Replace),
        _ => Err(fix.error("the `fix` of a `find` is `bold`, `remove` or `{replace: text}`")),
    }
}
