//! One document as further parts of another.

use fieldwright_core::document::{Node, NodeValue, Place, Positions};
use fieldwright_core::{Document, Span};

/// Appends `inner`, whose parts are then named `name` or `name/their own`.
pub(crate) fn append(outer: &mut Document, inner: Document, name: &str) {
    let name = &unused(outer, name);
    if !outer.text.is_empty() && !inner.text.is_empty() {
        outer.text.push_str(if outer.text.ends_with('\n') { "\n" } else { "\n\n" });
    }
    let offset = outer.text.len() as u32;
    let shift = |span: &mut Span| *span = Span { start: span.start + offset, end: span.end + offset };
    let (cells, regions, parts) =
        (outer.cells.len() as u32, outer.regions.len() as u32, outer.parts.len() as u32);
    let pages = outer.lines.last().map_or(0, |line| line.page + 1);
    outer.text.push_str(&inner.text);
    for mut line in inner.lines {
        shift(&mut line.span);
        (line.cells, line.page) = (line.cells.start + cells..line.cells.end + cells, line.page + pages);
        outer.lines.push(line);
    }
    for mut cell in inner.cells {
        shift(&mut cell.span);
        outer.cells.push(cell);
    }
    for mut table in inner.tables {
        table.rows.iter_mut().flatten().for_each(shift);
        outer.tables.push(table);
    }
    for mut region in inner.regions {
        shift(&mut region.span);
        region.parent = region.parent.map(|parent| parent + regions);
        outer.regions.push(region);
    }
    for mut keys in inner.keys {
        keys.part += parts;
        shift_places(&mut keys.root, &shift);
        outer.keys.push(keys);
    }
    for mut part in inner.parts {
        shift(&mut part.span);
        part.name = Some(part.name.map_or_else(|| name.to_owned(), |own| format!("{name}/{own}")));
        match &mut part.positions {
            Positions::Boxes(words) => words.iter_mut().for_each(|word| shift(&mut word.span)),
            Positions::Cells(cells) => cells.iter_mut().for_each(|(span, _)| shift(span)),
            Positions::Offsets { .. } | Positions::None => {}
        }
        outer.parts.push(part);
    }
    for mut diagnostic in inner.diagnostics {
        diagnostic.message = format!("{name}: {}", diagnostic.message);
        outer.diagnostics.push(diagnostic);
    }
    outer.language = outer.language.take().or(inner.language);
}

/// Two attachments may have one name, and evidence must tell them apart.
fn unused(outer: &Document, name: &str) -> String {
    let is_namesake = |taken: &&str| {
        let number = |rest: &str| rest.strip_prefix(" (")?.strip_suffix(')')?.parse::<u32>().ok();
        taken.strip_prefix(name).is_some_and(|rest| rest.is_empty() || number(rest).is_some())
    };
    match outer.parts.iter().filter_map(|part| part.name.as_deref()).filter(is_namesake).count() {
        0 => name.to_owned(),
        earlier => format!("{name} ({})", earlier + 1),
    }
}

fn shift_places(node: &mut Node, shift: &impl Fn(&mut Span)) {
    if let Place::Text(span) = &mut node.place {
        shift(span);
    }
    match &mut node.value {
        NodeValue::List(items) => items.iter_mut().for_each(|item| shift_places(item, shift)),
        NodeValue::Object(members) => members.iter_mut().for_each(|(_, member)| shift_places(member, shift)),
        _ => {}
    }
}
