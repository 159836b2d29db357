//! Which of a table's periods a field wants: the one that it names, else the document's own.

use fieldwright_values::is_month;

use super::Search;
use crate::prelude::*;

const MONTHS_OF_A_YEAR: usize = 12;

/// The columns of the period that a field names, else of the latest; of those, the ones with most of its words,
/// and then those of the shortest time: the quarter, and not the year to date.
pub(super) fn wanted_columns<'a>(search: &Search, field: &Field, table: &'a Table) -> Vec<&'a Column> {
    let mut columns: Vec<&Column> = table.columns.iter().filter(|column| column.period.is_some()).collect();
    let (name, description) = (fold_name(&field.name), field.description.as_deref().unwrap_or_default());
    let is_planned = |text: &str| search.phrases(PlannedColumns).is_in(text);
    prefer(&mut columns, |column| is_planned(&search.name_of(column)) == is_planned(&name));
    let year = |column: &Column| column.period.map(|period| period.year);
    let latest = columns.iter().filter_map(|column| year(column)).max();
    let stated = search.period_in(&name).or_else(|| search.period_in(description));
    let to_date = search.phrases(ToDateColumns);
    let is_earlier = search.phrases(ComparedColumns).is_in(&name) && !to_date.is_in(&name);
    let wanted = stated.map(|period| period.year).or(latest.map(|latest| latest - i16::from(is_earlier)));
    columns.retain(|column| year(column) == wanted);
    let day = |column: &Column| column.period.and_then(|period| period.day);
    let last_day = columns.iter().filter_map(|column| day(column)).max();
    columns.retain(|column| day(column).is_none() || day(column) == last_day);
    let words = |span: &Span| search.cover(*span, field).named.count_ones();
    keep_best(&mut columns, |column| column.path.iter().map(words).sum::<u32>());
    let lengths: Vec<_> = columns.iter().map(|column| months_in(search, &search.name_of(column))).collect();
    // "For the quarter, not the year to date".
    let is_denial = |word: &&str| search.vocabulary.has(&[NegationWords], &fold(word));
    let affirmed = Vec::from_iter(description.split(' ').take_while(|it| !is_denial(it))).join(" ");
    let is_to_date = to_date.is_in(&affirmed) || to_date.is_in(&name);
    let usual =
        lengths.iter().flatten().copied().min_by_key(|length| if is_to_date { -*length } else { *length });
    let chosen = months_in(search, description).filter(|own| lengths.contains(&Some(*own))).or(usual);
    let kept = columns.into_iter().zip(lengths).filter(|(_, length)| length.is_none() || *length == chosen);
    kept.map(|(column, _)| column).collect()
}

/// How long a header's period is, well enough to order them: "March", "January–March", "Six months", "Year to date".
fn months_in(search: &Search, text: &str) -> Option<Decimal> {
    let in_months = Field { kind: FieldType::Decimal, name: "months".into(), ..Field::default() };
    let stated =
        search.reader.find(text, &in_months).into_iter().find(|it| has_letter(&text[it.range.clone()]));
    let words = text.split(|it: char| !it.is_alphanumeric());
    let named = words.clone().next().is_some_and(is_month).then(|| words.filter(|it| is_month(it)).count());
    let said = search.phrases(ToDateColumns).is_in(text).then_some(MONTHS_OF_A_YEAR).or(named);
    stated.and_then(|it| it.reading.value()?.as_decimal()).or(said.map(Decimal::from))
}

/// Whether a figure's period says the words of a name that its row's label lacks: "prior year" in `prior_year_revenue`.
pub(super) fn completes_row(search: &Search, field: &Field, row: Cover, figure: Span) -> bool {
    let name = search.name_words(field);
    let words = Words::of(&name.words.join(" "));
    let compared =
        (0..words.len()).find_map(|at| Some(at..search.phrases(ComparedColumns).at(&words, at)?.0));
    let is_to_date = search.phrases(ToDateColumns).is_in(&fold_name(&field.name));
    let year = name.bits(|word| word == "year");
    let Some(compared) = compared.filter(|_| is_to_date || year != 0) else { return false };
    let named = compared.fold(year, |bits, at| bits | 1 << at) & name.all;
    let place = || search.place_of(figure).filter(|it| it.0.compares_periods());
    let is_wanted = |(table, _, piece): (&Table, usize, &Piece)| {
        let (own, wanted) = (&table.columns[piece.column], wanted_columns(search, field, table));
        // A year's only column does not say that it runs to date.
        let is_longest =
            || wanted.len() == 1 && table.columns.iter().filter(|it| it.period == own.period).count() > 1;
        wanted.iter().any(|it| std::ptr::eq(*it, own)) && (!is_to_date || is_longest())
    };
    row.unexplained == 0
        && search.completes(row, Cover { named, ..Cover::default() }, field)
        && place().is_some_and(is_wanted)
}

/// Where each row is a year, the figure in a candidate's column for the year that the field or the title names.
pub(super) fn in_wanted_year(search: &Search, field: &Field, candidate: &Candidate) -> Option<Candidate> {
    let is_first_of_column =
        field.is_numeric() && candidate.has(IN_TABLE_COLUMN) && candidate.has(BELOW_LABEL);
    let span = candidate.first_span().filter(|_| is_first_of_column)?;
    let (table, _, piece) = search.place_of(span).filter(|it| it.2.column > 0)?;
    let year = |row: &Row| row.pieces(0).next().map(|it| search.slice(it.span)).filter(|it| is_year(it));
    let rows: Vec<(&str, &Row)> = table.items().map(|row| Some((year(row)?, row))).collect::<Option<_>>()?;
    let asked = format!("{} {}", fold_name(&field.name), field.description.as_deref().unwrap_or_default());
    // "Annual report 2026" is about its last year, while "Printed 3 May 2026" is about none.
    let (last, title) = (rows.iter().map(|it| it.0).max()?, search.title_over(table.header.start));
    let words = Vec::from_iter(title.split_whitespace());
    let named =
        words.array_windows().filter(|[before, it]| is_year(it) && !is_month(before) && !has_digit(before));
    let is_titled = named.map(|[_, year]| *year).eq([last]) && !search.phrases(ComparedColumns).is_in(&asked);
    let wanted =
        search.period_in(&asked).map(|it| it.year.to_string()).or(is_titled.then(|| last.to_owned()))?;
    let mut own = rows.iter().filter(|(year, _)| *year == wanted);
    let (_, row) = own.next().filter(|_| own.next().is_none())?;
    let own = row.pieces(piece.column).next()?.span;
    // It shares the label of the column's first figure.
    let facts = candidate.facts.iter().copied().filter(|it| *it != IN_TABLE_COLUMN);
    Some(Candidate::new(field.id, search.read_whole(own, field), own, facts.collect()))
}
