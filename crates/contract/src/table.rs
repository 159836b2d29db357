//! Loads lookup tables: CSV, TSV, JSON, YAML, or rows written in the contract.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use fieldwright_core::contract::{Lookup, LookupTable};
use fieldwright_core::{Contract, Error, ErrorKind, FieldId, Json};

use crate::draft::Draft;
use crate::node::{Entry, Node, Origin, unknown};
use crate::yaml;

/// Rows may leave columns out, so a bound on the file does not bound the table.
const MAX_COLUMNS: usize = 256;
/// The most rows of title and notes above a header.
const LONGEST_PREAMBLE: usize = 10;

/// The files loaded so far, by the name and the place that asked for them.
#[derive(Default)]
pub(crate) struct Tables(BTreeMap<(Option<PathBuf>, String), Arc<LookupTable>>);

impl Tables {
    pub fn lookup(
        &mut self,
        entry: &Entry,
        contract: &Contract,
        scope: Option<FieldId>,
        draft: &mut Draft,
    ) -> Result<Lookup, Error> {
        let node = &entry.value;
        entry.map()?;
        node.only(&["table", "match", "by", "take"])?;
        let matched = node.get("match").and_then(Node::text).unwrap_or("key");
        let table = self.load(&node.need("table", "a lookup")?.value, matched, draft)?;
        let column = |key: &str, default: &str| {
            let name = match node.entry(key) {
                None if table.columns == ["key", "value"] => default,
                _ => node.need(key, "a lookup")?.text()?,
            };
            let columns = || table.columns.iter().map(String::as_str);
            (columns().position(|known| known == name))
                .or_else(|| columns().position(|known| known.eq_ignore_ascii_case(name)))
                .ok_or_else(|| node.error(unknown("column", name, columns())))
        };
        let by = node.need("by", "a lookup")?;
        let by = fieldwright_expr::find_field(by.text()?, contract, scope).map_err(|why| node.error(why))?;
        if !contract.field(by).is_planned {
            return Err(node.error("`by` must name a field with a value of its own, outside any list"));
        }
        Ok(Lookup { match_column: column("match", "key")?, take_column: column("take", "value")?, by, table })
    }

    fn load(&mut self, node: &Node, matched: &str, draft: &mut Draft) -> Result<Arc<LookupTable>, Error> {
        let Some(name) = node.text() else { return from_tree("the contract's table", node).map(Arc::new) };
        let key = (node.origin.directory.clone(), name.to_owned());
        if let Some(table) = self.0.get(&key) {
            return Ok(Arc::clone(table));
        }
        let (path, text) = draft.folder.open(name, node, &draft.loader.limits)?;
        draft.hasher.add(&text);
        let origin = Rc::new(Origin::of_file(&path));
        let table = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("json" | "yaml" | "yml") => {
                from_tree(name, &yaml::parse(&text, &origin, &draft.loader.limits)?)?
            }
            Some("csv" | "tsv") => from_csv(name, text, matched, &origin)?,
            _ => return Err(node.error(format!("`{name}` must end in .csv, .tsv, .json or .yaml"))),
        };
        Ok(Arc::clone(self.0.entry(key).or_insert(Arc::new(table))))
    }
}

/// The header is the first row that names the column `matched`, since titles may stand above it.
fn from_csv(name: &str, text: String, matched: &str, origin: &Origin) -> Result<LookupTable, Error> {
    let (delimiter, mut rows) = fieldwright_text::delimited_rows(&text);
    rows.retain(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()));
    let is_header =
        |cells: &[String]| cells.len() > 1 && cells.iter().any(|it| it.eq_ignore_ascii_case(matched));
    let header = rows.iter().take(LONGEST_PREAMBLE + 1).position(|(_, cells)| is_header(cells)).unwrap_or(0);
    let mut rows = rows.into_iter().skip(header);
    let columns = rows.next().map(|(_, cells)| cells).unwrap_or_default();
    let mut table = LookupTable { name: name.to_owned(), columns, ..LookupTable::default() };
    for (start, row) in rows {
        let (cells, columns) = (row.len(), table.columns.len());
        if cells != columns {
            let remedy = "start with the header, and quote a cell that holds the delimiter";
            let message = format!("the row has {cells} cells and the header {columns}; {remedy}");
            let line = text[..start].matches('\n').count() + 1;
            return Err(origin.error(ErrorKind::Contract, line as u32, message));
        }
        let cell = |text: String| if text.is_empty() { Json::Null } else { Json::String(text) };
        table.rows.push(row.into_iter().map(cell).collect());
    }
    table.delimited = Some((delimiter, text));
    Ok(table)
}

/// A list of rows, or a map, which has the columns `key` and `value`.
fn from_tree(name: &str, node: &Node) -> Result<LookupTable, Error> {
    let mut table = LookupTable { name: name.to_owned(), ..LookupTable::default() };
    if let Some(entries) = node.map() {
        table.columns = vec!["key".into(), "value".into()];
        table.rows =
            entries.iter().map(|row| vec![Json::String(row.key.clone()), row.value.to_json()]).collect();
        return Ok(table);
    }
    let rows =
        node.list().ok_or_else(|| node.error("a table is a list of rows, or a map of keys and values"))?;
    for row in rows {
        for cell in row.map().ok_or_else(|| row.error("a row is a map from columns to values"))? {
            if !table.columns.contains(&cell.key) {
                table.columns.push(cell.key.clone());
            }
            if table.columns.len() > MAX_COLUMNS {
                return Err(row.error(format!("the table has more than the limit of {MAX_COLUMNS} columns")));
            }
        }
    }
    let cells =
        |row: &Node| table.columns.iter().map(|key| row.get(key).map_or(Json::Null, Node::to_json)).collect();
    table.rows = rows.iter().map(cells).collect();
    Ok(table)
}
