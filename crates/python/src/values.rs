//! Typed values as Python objects. No number passes through a float.

use fieldwright::jiff::civil;
use fieldwright::{Contract, Field, FieldType, Value};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDate, PyDateTime, PyDelta, PyDict, PyTime, PyType, PyTzInfo};

static DECIMAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
static MONEY: PyOnceLock<Py<PyType>> = PyOnceLock::new();

type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// An artifact's `data` as a dict.
pub fn data<'py>(py: Python<'py>, contract: Option<&Contract>, data: &Value) -> Object<'py> {
    object(py, data, contract.into_iter().flat_map(Contract::fields).collect())
}

/// Each field of `data` as `(name, type, children)`.
pub fn shape<'py>(py: Python<'py>, contract: &Contract) -> Object<'py> {
    fn of<'py>(py: Python<'py>, fields: Vec<Field>) -> Object<'py> {
        let entry = |field: Field| {
            Ok((field.name().to_owned(), field.kind().name(), of(py, field.children().collect())?))
        };
        fields.into_iter().map(entry).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
    }
    of(py, contract.fields().collect())
}

fn object<'py>(py: Python<'py>, value: &Value, fields: Vec<Field>) -> Object<'py> {
    let dict = PyDict::new(py);
    if let Value::Object(members) = value {
        for (name, member) in members {
            let field = fields.iter().find(|field| field.name() == name).copied();
            dict.set_item(name, convert(py, member, field)?)?;
        }
    }
    Ok(dict.into_any())
}

pub fn convert<'py>(py: Python<'py>, value: &Value, field: Option<Field>) -> Object<'py> {
    let decimal = |number: &fieldwright::Decimal| {
        DECIMAL.import(py, "decimal", "Decimal")?.call1((number.to_string(),))
    };
    let text = || value.to_string().into_bound_py_any(py);
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Boolean(truth) => truth.into_bound_py_any(py),
        Value::Number(number) => match field.map(Field::kind) {
            Some(FieldType::Decimal | FieldType::Money) => decimal(number),
            Some(FieldType::Integer) => number.normalize().mantissa().into_bound_py_any(py),
            _ if number.scale() == 0 => number.mantissa().into_bound_py_any(py),
            _ => decimal(number),
        },
        Value::Money(money) => {
            let currency = money.currency.as_ref().map(|code| code.as_str());
            MONEY.import(py, "fieldwright._types", "Money")?.call1((decimal(&money.amount)?, currency))
        }
        Value::List(items) => {
            let item = field.and_then(|list| list.children().next());
            let items = items.iter().map(|value| convert(py, value, item));
            items.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Value::Object(_) => object(py, value, field.into_iter().flat_map(Field::children).collect()),
        // What Python's types cannot hold, such as a month or the year 0, stays ISO 8601 text.
        _ => temporal(py, value).and_then(Result::ok).map_or_else(text, Ok),
    }
}

fn temporal<'py>(py: Python<'py>, value: &Value) -> Option<Object<'py>> {
    let day = |it: civil::Date| (i32::from(it.year()), it.month() as u8, it.day() as u8);
    let clock = |it: civil::Time| {
        (it.hour() as u8, it.minute() as u8, it.second() as u8, it.subsec_nanosecond() as u32 / 1000)
    };
    Some(match value {
        Value::Date(date) => {
            let (year, month, day) = day(*date);
            PyDate::new(py, year, month, day).map(Bound::into_any)
        }
        Value::Time(time) => {
            let (hour, minute, second, micros) = clock(*time);
            PyTime::new(py, hour, minute, second, micros, None).map(Bound::into_any)
        }
        Value::DateTime(moment) => {
            let (year, month, day) = day(moment.civil.date());
            let (hour, minute, second, micros) = clock(moment.civil.time());
            let zone = |seconds| PyTzInfo::fixed_offset(py, PyDelta::new(py, 0, seconds, 0, true)?);
            let zone = moment.offset_seconds.map(zone).transpose().ok()?;
            PyDateTime::new(py, year, month, day, hour, minute, second, micros, zone.as_ref())
                .map(Bound::into_any)
        }
        Value::Duration(length) if length.months == 0 => {
            let days = i32::try_from(u64::from(length.days) + length.seconds / 86_400).ok()?;
            PyDelta::new(py, days, (length.seconds % 86_400) as i32, 0, true).map(Bound::into_any)
        }
        _ => return None,
    })
}
