//! Matches a table's columns to the members of a list's items.

use fieldwright_analysis::captions::TaxBasis;
use fieldwright_analysis::tables::{Column, Content, Origin, Table};
use fieldwright_core::vocabulary::{ConceptRole, Fit};
use fieldwright_core::words::{Words, fold_name};
use fieldwright_core::{Field, FieldType};
use rust_decimal::Decimal;

use crate::matching::Matcher;
use crate::matching::phrases::LabelTarget;
use crate::matching::words::Cover;

/// A header with more words that a member does not explain is not that member's.
const MOST_EXTRA_WORDS: u8 = 3;
/// So many rows and columns are tried for quantity times price.
const SAMPLE: usize = 12;

/// Lower is better: the label's fit, its extra words, then the place of the column.
type Rank = (Fit, u8, usize);

/// A table whose columns hold a list's members.
pub(super) struct TableMatch<'a> {
    pub table: &'a Table,
    pub members: Vec<&'a Field>,
    /// For each member, its column.
    pub columns: Vec<Option<usize>>,
    /// How many members a header names.
    pub named: usize,
    pub is_titled: bool,
    pub rows_multiply: bool,
}

/// Whether quantity times price is the amount, to the cent.
pub(crate) fn multiplies([quantity, price, amount]: [Option<Decimal>; 3]) -> bool {
    let product = quantity.zip(price).and_then(|(quantity, price)| quantity.checked_mul(price));
    product
        .zip(amount)
        .is_some_and(|(product, amount)| (product.abs() - amount.abs()).abs() <= Decimal::new(2, 2))
}

impl<'a> TableMatch<'a> {
    pub fn of(matcher: &'a Matcher, list: &Field, table: &'a Table) -> Option<Self> {
        let members = matcher.contract.children(matcher.contract.item(list)?);
        let members: Vec<&Field> =
            members.filter(|member| !matches!(member.kind, FieldType::Object | FieldType::List)).collect();
        table.items().next()?;
        let ranked: Vec<Vec<Rank>> = members.iter().map(|member| ranks(matcher, table, member)).collect();
        let mut offers: Vec<(Rank, usize)> = ranked
            .iter()
            .zip(0..)
            .flat_map(|(ranks, member)| ranks.iter().map(move |rank| (*rank, member)))
            .collect();
        offers.sort_unstable();
        let names_list = |span| {
            matcher
                .loose_fit(matcher.cover(span, list), span, list)
                .is_some_and(|(fit, _)| fit <= Fit::Described)
        };
        let titles = table
            .title
            .map(|cell| matcher.cell(cell).span)
            .into_iter()
            .chain(table.columns[0].path.iter().copied());
        let is_titled = titles.into_iter().any(names_list);
        let mut found = Self {
            table,
            columns: vec![None; members.len()],
            members,
            named: 0,
            is_titled,
            rows_multiply: false,
        };
        offers.into_iter().for_each(|((.., place), member)| {
            found.give(member, Some(column_at(matcher, table, found.members[member], place)))
        });
        found.named = found.columns.iter().flatten().count();
        found.guess(matcher);
        found.settle_by_arithmetic(matcher, &ranked);
        let placed = found.columns.iter().flatten().count();
        let has_amount = found.column_playing(matcher, ConceptRole::RowAmount).is_some();
        let is_enough = match table.origin {
            Origin::Repeated if found.named < 2 => {
                has_amount && found.column_playing(matcher, ConceptRole::RowDate).is_some()
            }
            _ => {
                found.named >= found.members.len().clamp(1, 2)
                    || found.named == 1
                        && placed > 1
                        && (is_titled || has_amount && !found.is_label_and_value(matcher))
            }
        };
        is_enough.then_some(found)
    }

    /// "Paid by:  Amount" over more such lines is no table.
    fn is_label_and_value(&self, matcher: &Matcher) -> bool {
        self.table.columns.iter().any(|column| matcher.name_of(column).contains(':'))
    }

    pub fn member_playing(&self, matcher: &Matcher, role: ConceptRole) -> Option<usize> {
        self.members.iter().position(|member| matcher.contract.plays(member, role))
    }

    pub fn column_playing(&self, matcher: &Matcher, role: ConceptRole) -> Option<usize> {
        self.columns[self.member_playing(matcher, role)?]
    }

    /// The columns of money out and of money in, where one signed member stands for both.
    pub fn sides(&self, matcher: &Matcher) -> Option<[usize; 2]> {
        let of_role = |role| self.table.columns.iter().position(|column| column.role == Some(role));
        let sides = [of_role(ConceptRole::RowDebit)?, of_role(ConceptRole::RowCredit)?];
        self.column_playing(matcher, ConceptRole::RowAmount)
            .is_none_or(|own| sides.contains(&own))
            .then_some(sides)
    }

    fn give(&mut self, member: usize, column: Option<usize>) {
        if self.columns[member].is_none() && !self.columns.contains(&column) {
            self.columns[member] = column;
        }
    }

    /// Where no header names them: an item's text is the wordiest column, its date the first, its amount the last.
    fn guess(&mut self, matcher: &Matcher) {
        let table = self.table;
        let free = |content: Content| {
            let is_free =
                |at: &usize| table.columns[*at].content == content && !self.columns.contains(&Some(*at));
            (0..table.columns.len()).filter(is_free).collect::<Vec<usize>>()
        };
        let length = |at: &usize| {
            table
                .items()
                .take(SAMPLE)
                .flat_map(|row| row.pieces(*at))
                .map(|piece| piece.span.len())
                .sum::<usize>()
        };
        let texts = free(Content::Text).into_iter().filter(|at| {
            matches!(table.columns[*at].role, None | Some(ConceptRole::RowText)) || self.is_titled
        });
        let text = texts.rev().max_by_key(length).filter(|at| length(at) > 0);
        let mut numbers = free(Content::Number);
        numbers.retain(|at| table.columns[*at].role != Some(ConceptRole::RowBalance));
        let is_unknown = |at: &usize| table.columns[*at].captions.is_empty();
        let amount = match table.origin {
            Origin::Repeated => first_amount(matcher, table, &numbers),
            _ => numbers
                .last()
                .copied()
                .filter(|last| *last + 1 == table.columns.len() && is_unknown(last) && self.named > 1),
        };
        let amount = self.sides(matcher).map(|[out, _]| out).or(amount);
        let date = free(Content::Date)
            .first()
            .copied()
            .filter(|at| is_unknown(at) || table.origin == Origin::Repeated);
        for (role, column) in
            [(ConceptRole::RowText, text), (ConceptRole::RowAmount, amount), (ConceptRole::RowDate, date)]
        {
            self.member_playing(matcher, role).into_iter().for_each(|member| self.give(member, column));
        }
    }

    /// Takes the columns in which quantity times price gives the amount on most rows. Headers decide among those that do.
    fn settle_by_arithmetic(&mut self, matcher: &Matcher, ranked: &[Vec<Rank>]) -> Option<()> {
        let member = |role| self.member_playing(matcher, role);
        let members =
            [member(ConceptRole::RowCount)?, member(ConceptRole::RowPrice)?, member(ConceptRole::RowAmount)?];
        let table = self.table;
        // Columns that no member's label heads come after those that one does; "Amount" may head the quantity.
        let [quantities, prices, amounts] = members.map(|member| {
            let named = ranked[member]
                .iter()
                .map(|(.., place)| column_at(matcher, table, self.members[member], *place));
            let may_guess = self.columns[member].is_none() || member == members[0];
            let unnamed =
                (0..table.columns.len()).filter(|column| may_guess && !self.columns.contains(&Some(*column)));
            let choices = named
                .chain(self.columns[member])
                .chain(unnamed)
                .filter(|column| table.columns[*column].content == Content::Number);
            let numbers = |column| {
                table.items().take(SAMPLE).map(|row| matcher.number_in(row, column)).collect::<Vec<_>>()
            };
            choices.take(SAMPLE).map(|column| (column, numbers(column))).collect::<Vec<_>>()
        });
        let pairs = quantities.iter().flat_map(|quantity| prices.iter().map(move |price| (quantity, price)));
        let mut triples =
            pairs.flat_map(|(quantity, price)| amounts.iter().map(move |amount| [quantity, price, amount]));
        let best = triples.find(|[quantity, price, amount]| {
            let holding = (0..amount.1.len())
                .filter(|row| multiplies([quantity.1[*row], price.1[*row], amount.1[*row]]));
            quantity.0 != price.0
                && price.0 != amount.0
                && quantity.0 != amount.0
                && 2 * holding.count() > amount.1.len()
        })?;
        members.into_iter().zip(best).for_each(|(member, (column, _))| self.columns[member] = Some(*column));
        self.rows_multiply = true;
        Some(())
    }
}

/// Of amounts without a header, the only one, or the one by which the next moves from row to row.
fn first_amount(matcher: &Matcher, table: &Table, numbers: &[usize]) -> Option<usize> {
    let [.., amount, balance] = *numbers else { return numbers.first().copied() };
    let pairs: Vec<_> = table
        .items()
        .filter_map(|row| matcher.number_in(row, amount).zip(matcher.number_in(row, balance)))
        .collect();
    let moves = pairs.windows(2).filter(|rows| {
        rows.iter().any(|(amount, _)| rows[1].1.saturating_sub(rows[0].1).abs() == amount.abs())
    });
    match () {
        () if 2 * moves.count() >= pairs.len().max(1) => Some(amount),
        () => (2 * pairs.len() < table.items().count()).then_some(balance),
    }
}

/// Of two columns headed "Amount", an item's own is the later; so its places count from the right.
fn column_at(matcher: &Matcher, table: &Table, member: &Field, place: usize) -> usize {
    if matcher.contract.plays(member, ConceptRole::RowAmount) {
        table.columns.len() - 1 - place
    } else {
        place
    }
}

fn ranks(matcher: &Matcher, table: &Table, member: &Field) -> Vec<Rank> {
    let is_price = [ConceptRole::RowAmount, ConceptRole::RowPrice]
        .iter()
        .any(|role| matcher.contract.plays(member, *role));
    let name = fold_name(&member.name);
    let (own_basis, own_period) = (basis_of(matcher, &name), matcher.period_in(&name));
    let rank = |(at, column): (usize, &Column)| {
        let basis = basis_of(matcher, &matcher.name_of(column));
        let contradicts = is_price
            && matches!(column.role, Some(ConceptRole::Tax | ConceptRole::RowBalance))
            && basis.is_none()
            || own_basis.zip(basis).is_some_and(|(own, printed)| own != printed)
            || own_period.is_some_and(|own| column.period.is_none_or(|period| period.year != own.year));
        let matches =
            column.captions.iter().filter_map(|caption| matcher.judge(caption, LabelTarget::field(member)));
        let by_phrase = matches
            .filter(|matched| matched.fit != Fit::Cue)
            .map(|matched| (matched.fit, matched.before + matched.after));
        let covers = || column.path.iter().map(|span| matcher.cover(*span, member));
        let by_words = covers().reduce(Cover::with).and_then(|cover| matcher.column_fit(cover, member));
        // `net_unit_price` is the "Einzelpreis" that is marked as net, and `sales_2024` may be headed "2024" alone.
        let by_rest = || {
            let is_marked =
                own_basis.is_some() && basis.is_some() && names_concept_in(matcher, &name, column);
            (is_marked || own_period.is_some() && column.captions.is_empty()).then_some((Fit::Described, 1))
        };
        let (fit, extra) = by_phrase.chain(by_words).chain(by_rest()).min().filter(|_| !contradicts)?;
        let is_other_kind =
            matcher.contract.plays(member, ConceptRole::RowText) && column.content.is_value() && extra > 0
                || member.kind.is_numeric() && column.content == Content::Date
                || member.kind == FieldType::Date && column.content == Content::Text && fit > Fit::Described;
        (extra <= MOST_EXTRA_WORDS && !is_other_kind)
            .then(|| (fit, extra, column_at(matcher, table, member, at)))
    };
    let mut ranks: Vec<Rank> = table.columns.iter().enumerate().filter_map(rank).collect();
    ranks.sort_unstable();
    ranks
}

fn basis_of(matcher: &Matcher, text: &str) -> Option<TaxBasis> {
    let words = Words::of(text);
    (0..words.len()).find_map(|at| matcher.lexicon.labels.exact(&words, at..at + 1)?.basis)
}

/// Whether the last words of a name and a column's header are labels of one concept.
fn names_concept_in(matcher: &Matcher, name: &str, column: &Column) -> bool {
    let words = Words::of(name);
    let own = (1..words.len()).find_map(|at| matcher.lexicon.labels.exact(&words, at..words.len()));
    let mut terms = column.captions.iter().flat_map(|caption| matcher.terms_of(caption));
    own.is_some_and(|own| {
        terms.any(|term| {
            own.concepts.iter().any(|(concept, fit)| {
                *fit < Fit::Vague && term.entry.concept_fit(*concept).is_some_and(|fit| fit < Fit::Vague)
            })
        })
    })
}
