//! Reads a contract's `learnt` key, and writes a contract with one.

mod write;
mod yaml_text;

use fieldwright_core::contract::learnt::{
    Ends, Footing, Learnt, LearntField, LearntLayout, Lesson, Sign, Tally, WeighedCue,
};
use fieldwright_core::{Contract, Error, Field, FieldId};
pub use write::write_learnt;

use crate::node::{Entry, Node, unknown};

/// The version of the cues' meanings. It is raised when a later release could not be read by this one.
const VERSION: usize = 1;
/// No sum of such points overflows.
const MOST_POINTS: i32 = 10_000;
const SIGNS: [(Sign, &str); 3] =
    [(Sign::AsPrinted, "as_printed"), (Sign::Dropped, "dropped"), (Sign::Reversed, "reversed")];
const DATE_ORDERS: [(bool, &str); 2] = [(true, "day_first"), (false, "month_first")];
const DECIMAL_MARKS: [(char, &str); 2] = [('.', "."), (',', ",")];

/// Binds the lessons to the contract's fields. Those about a field that it lacks give a warning.
pub(crate) fn link(entry: &Entry, contract: &mut Contract) -> Result<(), Error> {
    entry.map()?;
    let (node, mut reader) = (&entry.value, Reader { contract, strays: Vec::new() });
    if let Some(version) = node.entry("version").filter(|it| it.count().ok() != Some(VERSION)) {
        let written = version.value.text().unwrap_or_default();
        return Err(version
            .error(format!("the lessons have version {written}; this release reads version {VERSION}")));
    }
    node.only(&["version", "fields", "layouts"])?;
    let mut learnt = Learnt::default();
    for entry in entries(node, "fields")? {
        if let Some(field) = reader.field(&entry.key) {
            learnt.fields.push(reader.of_field(entry, field).map_err(|error| error.in_field(&entry.key))?);
        }
    }
    for layout in node.entry("layouts").filter(|it| !is_blank(it)).map_or(Ok(&[][..]), Entry::list)? {
        learnt.layouts.push(reader.layout(layout)?);
    }
    let warning =
        |path| format!("the lessons about `{path}` are not used, since it is no field of the contract");
    let warnings: Vec<String> = reader.strays.into_iter().map(warning).collect();
    contract.warnings.extend(warnings);
    contract.learnt = learnt;
    Ok(())
}

/// A key whose entries were all pruned is left with no value.
fn is_blank(entry: &Entry) -> bool {
    entry.value.to_json() == fieldwright_core::Json::Null
}

fn members(entry: &Entry) -> Result<&[Entry], Error> {
    if entry.value.map().is_none() && is_blank(entry) { Ok(&[]) } else { entry.map() }
}

fn entries<'a>(node: &'a Node, key: &str) -> Result<&'a [Entry], Error> {
    node.entry(key).map_or(Ok(&[]), members)
}

fn count(node: &Node, key: &str) -> Result<u32, Error> {
    Ok(node.entry(key).map_or(Ok(0), Entry::count)?.try_into().unwrap_or(u32::MAX))
}

fn choice<T: Copy>(entry: &Entry, what: &str, typed: &str, choices: &[(T, &str)]) -> Result<T, Error> {
    let found = choices.iter().find(|(_, name)| *name == typed).map(|(choice, _)| *choice);
    found.ok_or_else(|| entry.error(unknown(what, typed, choices.iter().map(|(_, name)| *name))))
}

fn points(entry: &Entry) -> Result<i32, Error> {
    let points = entry.value.text().and_then(|text| text.parse::<i32>().ok());
    points.filter(|points| (-MOST_POINTS..=MOST_POINTS).contains(points)).ok_or_else(|| {
        entry.error(format!(
            "`{}` must be a whole number of points, from -{MOST_POINTS} to {MOST_POINTS}",
            entry.key
        ))
    })
}

fn cues(kind: &str, entry: &Entry) -> Result<Vec<WeighedCue>, Error> {
    let cue = |cue: &Entry| Ok(WeighedCue { kind: kind.into(), text: cue.key.clone(), points: points(cue)? });
    members(entry)?.iter().map(cue).collect()
}

fn ends(entry: &Entry) -> Result<Ends, Error> {
    let mut ends = Ends::default();
    for part in members(entry)? {
        match part.key.as_str() {
            "needs" => ends.needs = points(part)?,
            "most_lines" => ends.further_lines = count(&entry.value, "most_lines")?.saturating_sub(1),
            "one_word" => ends.is_one_word = part.flag()?,
            "runs_down" => ends.runs_down = part.flag()?,
            kind => ends.cues.extend(cues(kind, part)?),
        }
    }
    Ok(ends)
}

fn tally(entry: &Entry) -> Result<(Footing, Tally), Error> {
    let numbers =
        entry.text()?.split_once(" of ").and_then(|(right, of)| right.parse().ok().zip(of.parse().ok()));
    let (right, of) = (numbers.filter(|(right, of)| right <= of))
        .ok_or_else(|| entry.error(format!("`{}` must be written like `9 of 10`", entry.key)))?;
    Ok((choice(entry, "key", &entry.key, &Footing::NAMES)?, Tally { right, of }))
}

struct Reader<'a> {
    contract: &'a Contract,
    /// The paths that name no field.
    strays: Vec<String>,
}

impl<'a> Reader<'a> {
    fn field(&mut self, path: &str) -> Option<&'a Field> {
        let found = self.contract.planned().find(|field| field.path == path && !field.is_input);
        self.strays.extend(found.is_none().then(|| path.to_owned()));
        found
    }

    fn fields(&mut self, node: &Node, key: &str) -> Result<Vec<FieldId>, Error> {
        let paths = node.entry(key).filter(|it| !is_blank(it)).map_or(Ok(Vec::new()), Entry::strings)?;
        Ok(paths.iter().filter_map(|path| Some(self.field(path)?.id)).collect())
    }

    fn of_field(&mut self, entry: &Entry, field: &'a Field) -> Result<LearntField, Error> {
        members(entry)?;
        let node = &entry.value;
        node.only(&["examples", "left_out", "any_layout"])?;
        Ok(LearntField {
            field: field.id,
            examples: count(node, "examples")?,
            left_out: entries(node, "left_out")?.iter().map(tally).collect::<Result<_, _>>()?,
            any_layout: node.entry("any_layout").map(|entry| self.lesson(entry, field)).transpose()?,
        })
    }

    fn layout(&mut self, node: &Node) -> Result<LearntLayout, Error> {
        node.only(&["marks", "examples", "fields", "built_in_right", "built_in_wrong", "absent"])?;
        let mut layout = LearntLayout {
            examples: count(node, "examples")?,
            marks: node.need("marks", "a layout")?.strings()?,
            lessons: Vec::new(),
            built_in_right: self.fields(node, "built_in_right")?,
            built_in_wrong: self.fields(node, "built_in_wrong")?,
            absent: self.fields(node, "absent")?,
        };
        for entry in entries(node, "fields")? {
            if let Some(field) = self.field(&entry.key) {
                layout
                    .lessons
                    .push((field.id, self.lesson(entry, field).map_err(|it| it.in_field(&entry.key))?));
            }
        }
        Ok(layout)
    }

    /// Any key that is no setting is a kind of cue, which the capability checks.
    fn lesson(&mut self, entry: &Entry, field: &'a Field) -> Result<Lesson, Error> {
        let mut lesson = Lesson::default();
        for part in members(entry)? {
            let spelling = &mut lesson.spelling;
            match part.key.as_str() {
                "needs" => lesson.needs = Some(points(part)?),
                "sign" => spelling.sign = choice(part, "sign", part.text()?, &SIGNS)?,
                "date_order" => spelling.day_first = Some(choice(part, "order", part.text()?, &DATE_ORDERS)?),
                "decimal_mark" => {
                    spelling.decimal_mark = Some(choice(part, "mark", part.text()?, &DECIMAL_MARKS)?)
                }
                "line_break" => spelling.line_break = Some(part.string()?),
                "otherwise" => lesson.otherwise = Some(part.string()?),
                "known_layouts_only" => lesson.is_for_known_layouts = part.flag()?,
                "optional" => lesson.is_optional = part.flag()?,
                "split_at" => lesson.split_at = part.strings()?,
                "negative" => {
                    for kind in members(part)? {
                        spelling
                            .negative
                            .extend(kind.strings()?.into_iter().map(|text| (kind.key.clone(), text)));
                    }
                }
                "ends" => lesson.ends = ends(part)?,
                "signals" => {
                    for value in members(part)? {
                        lesson.signals.push((value.key.clone(), cues("says", value)?));
                    }
                }
                "members" => {
                    lesson.members =
                        self.members(part, entry.value.need("row_at", "a table's lesson")?, field)?
                }
                "row_at" => {}
                kind => lesson.cues.extend(cues(kind, part)?),
            }
        }
        Ok(lesson)
    }

    /// The leading member first; none if that is gone.
    fn members(
        &mut self,
        entry: &Entry,
        leader: &Entry,
        list: &'a Field,
    ) -> Result<Vec<(FieldId, Lesson)>, Error> {
        let (contract, mut lessons) = (self.contract, Vec::new());
        let named = |name: &str| contract.children(contract.item(list)?).find(|member| member.name == name);
        for member in members(entry)? {
            match named(&member.key) {
                Some(field) => lessons.push((field.id, self.lesson(member, field)?)),
                None => self.strays.push(format!("{}[].{}", list.path, member.key)),
            }
        }
        let leader = named(leader.text()?).map(|field| field.id);
        lessons.sort_by_key(|(id, _)| Some(*id) != leader);
        Ok(if lessons.first().map(|(id, _)| *id) == leader { lessons } else { Vec::new() })
    }
}
