//! Artifacts as rows: typed for a data frame, or as CSV that a spreadsheet opens without running anything.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use crate::{Artifact, Contract, Decimal, Error, ErrorKind, Field, FieldType, Value};

/// Searching the data for each of so many columns is quicker than indexing it.
const FEW_COLUMNS: usize = 32;

/// The columns for the artifacts of one contract or of several.
///
/// They are `source`, `status`, `contract` if there are several, each field, and the currency of each
/// money field, whose own cell is a number.
#[derive(Clone, Debug)]
#[must_use]
pub struct Ledger {
    contracts: Vec<Contract>,
    slots: Vec<Slot>,
    /// The path of the list whose items are the rows.
    list: Option<String>,
    has_confidence: bool,
    has_repeats: bool,
    has_segments: bool,
}

/// The column of one field.
#[derive(Clone, Debug)]
struct Slot {
    /// `total`, or `lines.amount` for a member of an item.
    name: String,
    is_in_item: bool,
    is_money: bool,
    /// The first contract that has it, and its field there.
    origin: (usize, fieldwright_core::FieldId),
}

impl Ledger {
    /// A row for each document. Fields of the same path share a column.
    pub fn new<'a>(contracts: impl IntoIterator<Item = &'a Contract>) -> Self {
        let contracts = contracts.into_iter().cloned().collect();
        Self {
            contracts,
            slots: Vec::new(),
            list: None,
            has_confidence: false,
            has_repeats: false,
            has_segments: false,
        }
        .with_slots()
    }

    /// A row for each item of a list, whose members get columns such as `lines.amount`. The document's
    /// other values stand in each of its rows, and one without items keeps a row.
    pub fn by_item_of(self, list: &str) -> Result<Self, Error> {
        let fields = self.contracts.iter().flat_map(|contract| contract.0.planned());
        let lists = fields.filter(|field| field.kind == FieldType::List && !field.is_input);
        let lists: BTreeSet<&str> = lists.map(|field| field.path.as_str()).collect();
        if !lists.contains(list) {
            let known = if lists.is_empty() { "none".to_owned() } else { Vec::from_iter(lists).join(", ") };
            return Err(Error::new(ErrorKind::Usage, format!("`{list}` is no list; the lists are: {known}")));
        }
        Ok(Self { list: Some(list.to_owned()), ..self }.with_slots())
    }

    /// Adds `confidence`, and `NAME.confidence` for each field.
    pub fn with_confidence(self) -> Self {
        Self { has_confidence: true, ..self }
    }

    /// Adds `repeats`, which [`Repeats`](super::Repeats) fills.
    pub fn with_repeats(self) -> Self {
        Self { has_repeats: true, ..self }
    }

    /// Adds `segment`, which says where a document stands in a file that was split.
    pub fn with_segments(self) -> Self {
        Self { has_segments: true, ..self }
    }

    /// The names of the columns.
    pub fn columns(&self) -> Vec<String> {
        let before = [
            (true, "source"),
            (true, "status"),
            (self.contracts.len() > 1, "contract"),
            (self.has_segments, "segment"),
        ];
        let before: Vec<&str> =
            before.into_iter().filter_map(|(is_there, name)| is_there.then_some(name)).collect();
        let (confidence, repeats) =
            (self.has_confidence.then_some("confidence"), self.has_repeats.then_some("repeats"));
        // A reader that goes by names would take one of two equal columns for the other.
        let is_taken = |name: &str| before.iter().chain(&confidence).chain(&repeats).any(|own| *own == name);
        let name = |slot: &Slot| {
            if is_taken(&slot.name) { format!("data.{}", slot.name) } else { slot.name.clone() }
        };
        let mut names: Vec<String> = before.iter().map(|name| name.to_string()).collect();
        names.extend(self.slots.iter().map(name));
        names.extend(
            self.slots.iter().filter(|slot| slot.is_money).map(|slot| format!("{}.currency", slot.name)),
        );
        if self.has_confidence {
            names.push("confidence".to_owned());
            names.extend(self.slots.iter().map(|slot| format!("{}.confidence", slot.name)));
        }
        names.extend(repeats.map(str::to_owned));
        names
    }

    /// An artifact's rows, each with a cell for every column.
    pub fn rows(&self, artifact: &Artifact) -> Vec<Vec<Option<Value>>> {
        let mut values = HashMap::new();
        flatten("", &artifact.data, &mut values);
        let outcomes = artifact.fields.iter().filter(|_| self.has_confidence);
        let confidences: HashMap<&str, u8> =
            outcomes.filter_map(|(path, outcome)| Some((&**path, outcome.resolved()?.confidence))).collect();
        let list = self.list.as_deref().unwrap_or_default();
        let items = if let Some(Value::List(items)) = values.get(list) { &items[..] } else { &[] };
        let row = |index: usize| {
            let mut members = HashMap::new();
            items.get(index).into_iter().for_each(|item| flatten(list, item, &mut members));
            let value =
                |slot: &Slot| if slot.is_in_item { &members } else { &values }.get(&*slot.name).copied();
            let confidence = |slot: &Slot| {
                let path = if slot.is_in_item {
                    format!("{list}[{index}]{}", &slot.name[list.len()..])
                } else {
                    slot.name.clone()
                };
                value(slot).and(confidences.get(&*path).or(confidences.get(list))).copied()
            };
            self.row(artifact, value, confidence)
        };
        (0..items.len().max(1)).map(row).collect()
    }

    /// The first line of the CSV.
    pub fn csv_header(&self) -> String {
        line(self.columns().iter().map(|name| safe(name).into_owned()))
    }

    /// An artifact's lines of the CSV. Text that a spreadsheet would run gets a leading apostrophe.
    pub fn csv_rows(&self, artifact: &Artifact) -> String {
        let cells = |row: Vec<Option<Value>>| {
            line(row.iter().map(|cell| cell.as_ref().map(cell_text).unwrap_or_default()))
        };
        self.rows(artifact).into_iter().map(cells).collect()
    }

    /// The index of the first column of [`fields`](Self::fields).
    #[doc(hidden)]
    pub fn first_field(&self) -> usize {
        2 + usize::from(self.contracts.len() > 1) + usize::from(self.has_segments)
    }

    /// The columns that hold values, each by its path and with its field.
    #[doc(hidden)]
    pub fn fields(&self) -> impl Iterator<Item = (&str, Field<'_>)> {
        self.slots.iter().map(|slot| {
            let contract = &self.contracts[slot.origin.0].0;
            (slot.name.as_str(), Field::new(contract, contract.field(slot.origin.1)))
        })
    }

    /// Whether each of [`fields`](Self::fields) has a value; for an item's member, whether the list has.
    #[doc(hidden)]
    pub fn resolved(&self, artifact: &Artifact) -> Vec<bool> {
        let paths = self
            .slots
            .iter()
            .map(|slot| self.list.as_deref().filter(|_| slot.is_in_item).unwrap_or(&slot.name));
        if self.slots.len() <= FEW_COLUMNS {
            return paths.map(|path| artifact.get(path).is_some()).collect();
        }
        let mut values = HashMap::new();
        flatten("", &artifact.data, &mut values);
        paths.map(|path| values.contains_key(path)).collect()
    }

    fn row<'a>(
        &self,
        artifact: &Artifact,
        value: impl Fn(&Slot) -> Option<&'a Value>,
        confidence: impl Fn(&Slot) -> Option<u8>,
    ) -> Vec<Option<Value>> {
        let text = |text: Option<&str>| text.map(|text| Value::Text(text.to_owned()));
        let share = |hundredths: Option<u8>| hundredths.map(|it| Value::Number(Decimal::new(it.into(), 2)));
        let mut row = vec![text(artifact.source.as_deref()), text(Some(artifact.status.name()))];
        if self.contracts.len() > 1 {
            row.push(crate::stored::stated(&artifact.origin.setup, "name").map(Value::Text));
        }
        if self.has_segments {
            row.push(artifact.segment.as_ref().map(|segment| Value::Text(segment.to_string())));
        }
        row.extend(self.slots.iter().map(|slot| match value(slot)? {
            Value::Null => None,
            Value::Money(money) => Some(Value::Number(money.amount)),
            other => Some(other.clone()),
        }));
        row.extend(self.slots.iter().filter(|slot| slot.is_money).map(|slot| match value(slot)? {
            Value::Money(money) => text(Some(money.currency?.as_str())),
            _ => None,
        }));
        if self.has_confidence {
            row.push(share(Some(artifact.confidence)));
            row.extend(self.slots.iter().map(|slot| share(confidence(slot))));
        }
        row.extend(self.has_repeats.then(|| text(artifact.repeats.as_deref())));
        row
    }

    fn with_slots(mut self) -> Self {
        let (mut slots, mut places) = (Vec::<Slot>::new(), HashMap::new());
        for (index, Contract(contract)) in self.contracts.iter().enumerate() {
            let mut due: Vec<_> =
                contract.top_level().filter(|field| !field.is_input).map(|it| (it, false)).collect();
            due.reverse();
            while let Some((field, is_in_item)) = due.pop() {
                let is_rows = self.list.as_ref() == Some(&field.path) && field.kind == FieldType::List;
                let is_group = field.kind == FieldType::Object && (is_in_item || !field.is_planned);
                if (is_rows || is_group) && !field.children.is_empty() {
                    due.extend(
                        field.children.iter().rev().map(|id| (contract.field(*id), is_in_item || is_rows)),
                    );
                    continue;
                }
                let name = if is_in_item { field.path.replacen("[]", "", 1) } else { field.path.clone() };
                let at = *places.entry(name.clone()).or_insert(slots.len());
                if at == slots.len() {
                    let is_in_item = is_in_item || is_rows;
                    slots.push(Slot { name, is_in_item, is_money: false, origin: (index, field.id) });
                }
                slots[at].is_money |= field.kind == FieldType::Money;
            }
        }
        self.slots = slots;
        self
    }
}

/// A value and all the members inside it by path, in one pass however many fields there are.
fn flatten<'a>(path: &'a str, value: &'a Value, found: &mut HashMap<Cow<'a, str>, &'a Value>) {
    let mut due = vec![(Cow::Borrowed(path), value)];
    while let Some((path, value)) = due.pop() {
        if let Value::Object(members) = value {
            let inner =
                |name: &'a str| if path.is_empty() { name.into() } else { format!("{path}.{name}").into() };
            due.extend(members.iter().map(|(name, member)| (inner(name), member)));
        }
        found.insert(path, value);
    }
}

/// A value as its cell in the CSV, before quoting.
pub(crate) fn cell_text(value: &Value) -> String {
    match (value, value.as_decimal()) {
        (_, Some(number)) => number.to_string(),
        (Value::Null, _) => String::new(),
        (Value::List(_) | Value::Object(_), _) => value.to_json().to_string(),
        _ => safe(&value.to_string()).into_owned(),
    }
}

/// Text that a spreadsheet would take for a formula gets the apostrophe that marks text.
pub fn safe(text: &str) -> Cow<'_, str> {
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}").into() } else { text.into() }
}

/// Also quotes a cell with a semicolon or a tab, where a spreadsheet of another locale would split it.
fn line(cells: impl Iterator<Item = String>) -> String {
    let quoted = |cell: String| match cell.contains([',', '"', '\n', '\r', ';', '\t']) {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell,
    };
    cells.map(quoted).collect::<Vec<_>>().join(",") + "\n"
}
