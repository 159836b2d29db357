//! Matches a table's columns to the members of a list's items.

use std::collections::BTreeSet;

use crate::prelude::*;

/// A header with more words that a member does not explain is not that member's.
const MOST_EXTRA_WORDS: u8 = 3;
/// So many rows and columns are tried for quantity times price.
const SAMPLE: usize = 12;

/// Lower is better: the label's fit, its extra words, then the place of the column.
type Rank = (Fit, u8, usize);

/// A table whose columns hold a list's members.
pub(super) struct TableMatch<'a> {
    pub matcher: &'a Matcher<'a>,
    pub table: &'a Table,
    pub members: Vec<&'a Field>,
    /// For each member, its column.
    pub columns: Vec<Option<usize>>,
    /// How many members a header names.
    pub named: usize,
    pub is_titled: bool,
    pub rows_multiply: bool,
    /// Its cells have a line each, and may belong to other rows or columns.
    pub is_miscut: bool,
}

impl<'a> TableMatch<'a> {
    pub fn of(matcher: &'a Matcher, list: &Field, table: &'a Table) -> Option<Self> {
        let members = matcher.contract.children(matcher.contract.item(list)?);
        let members: Vec<&Field> =
            members.filter(|member| !matches!(member.kind, FieldType::Object | FieldType::List)).collect();
        table.items().next()?;
        let ranked: Vec<Vec<Rank>> = members.iter().map(|member| ranks(matcher, table, member)).collect();
        let offers =
            ranked.iter().zip(0..).flat_map(|(ranks, member)| ranks.iter().map(move |it| (*it, member)));
        let fit = |span: Span| matcher.loose_fit(matcher.cover(span, list), span, list);
        let names_list = |span: &Span| fit(*span).is_some_and(|(fit, _)| fit <= Fit::Described);
        let title = table.title.map(|cell| matcher.span(cell));
        let is_titled = title.iter().chain(&table.columns[0].path).any(names_list);
        let columns = vec![None; members.len()];
        let mut found = Self {
            matcher,
            table,
            columns,
            members,
            named: 0,
            is_titled,
            rows_multiply: false,
            is_miscut: false,
        };
        for ((.., place), member) in offers.collect::<BTreeSet<(Rank, usize)>>() {
            found.give(member, Some(in_own_order(matcher, table, found.members[member], place)));
        }
        if table.origin == Origin::Summed {
            return found.by_roles();
        }
        // "Borehole" heads the `id` of `boreholes`.
        let is_key = |it: &&Field| matches!(it.name.as_str(), "id" | "name" | "code");
        if let Some(key) =
            found.members.iter().position(is_key).filter(|_| table.columns[0].path.iter().any(names_list))
        {
            found.give(key, Some(0));
        }
        found.named = found.columns.iter().flatten().count();
        if table.origin == Origin::Blocks {
            return (found.named >= found.members.len().min(2) && 2 * found.named > found.members.len())
                .then_some(found);
        }
        found.guess();
        found.settle_by_arithmetic(&ranked).or_else(|| found.move_amount_to_product());
        let placed = found.columns.iter().flatten().count();
        // "Paid by:  Amount" over more such lines is no table.
        let is_form = || table.columns.iter().any(|column| matcher.name_of(column).contains(':'));
        let is_enough = match (table.origin, found.named) {
            (Origin::Repeated, 0 | 1) => found.has([RowAmount, RowDate]),
            (Origin::Stacked, named) => named > 1,
            (_, 1) if placed > 1 => is_titled || found.has([RowAmount]) && !is_form(),
            (_, named) => named >= found.members.len().clamp(1, 2),
        };
        is_enough.then_some(found)
    }

    pub fn member_playing(&self, role: ConceptRole) -> Option<usize> {
        self.members.iter().position(|member| self.matcher.plays(member, role))
    }

    /// The member whose sign the table gives: the one named as an amount, else the only number, if that is under one.
    pub fn signed_member(&self) -> Option<usize> {
        let is_under_amount = |at: &usize| {
            self.members[*at].is_numeric()
                && self.columns[*at].is_some_and(|column| self.table.columns[column].role == Some(RowAmount))
        };
        let mut others = (0..self.members.len()).filter(is_under_amount);
        self.member_playing(RowAmount).or_else(|| others.next().filter(|_| others.next().is_none()))
    }

    pub fn column_playing(&self, role: ConceptRole) -> Option<usize> {
        self.columns[self.member_playing(role)?]
    }

    /// Whether a member with each of some roles has a column.
    pub fn has(&self, roles: impl IntoIterator<Item = ConceptRole>) -> bool {
        roles.into_iter().all(|role| self.column_playing(role).is_some())
    }

    /// The columns of money out and of money in, where one signed member stands for both.
    pub fn sides(&self) -> Option<[usize; 2]> {
        let sides = [self.table.column_as(RowDebit)?, self.table.column_as(RowCredit)?];
        self.column_playing(RowAmount).is_none_or(|own| sides.contains(&own)).then_some(sides)
    }

    fn give(&mut self, member: usize, column: Option<usize>) {
        if self.columns[member].is_none() && !self.columns.contains(&column) {
            self.columns[member] = column;
        }
    }

    /// With no `amount` beside it, a `price` is what the line costs.
    fn by_roles(mut self) -> Option<Self> {
        let has_prices =
            self.table.column_as(RowPrice).is_some_and(|at| self.table.items().any(|row| row.has(at)));
        let has_third =
            self.members.iter().filter(|it| it.is_numeric() && it.meaning.concept.is_none()).count() > 0;
        let amount = self
            .member_playing(RowAmount)
            .or(self.member_playing(RowPrice).filter(|_| !(has_prices && has_third)))?;
        self.give(amount, self.table.column_as(RowAmount));
        for role in [RowText, RowCount, RowPrice] {
            self.member_playing(role)
                .into_iter()
                .for_each(|member| self.give(member, self.table.column_as(role)));
        }
        self.has([RowText]).then_some(self)
    }

    /// Where no header names them: an item's text is the wordiest column, its date the first, its amount the last.
    fn guess(&mut self) {
        let (table, is_repeated) = (self.table, self.table.origin == Origin::Repeated);
        let free = |content| table.holding(content).filter(|at| !self.columns.contains(&Some(*at)));
        // "Position" heads the items' names as well as their numbers. "Payment method" over one row labels a value.
        let is_label = |it: &Column| {
            it.captions.iter().flat_map(|it| self.matcher.entries_of(it)).any(Entry::is_specific)
        };
        let may_name = |it: &Column| match it.role {
            None | Some(RowDetail) => table.items().nth(1).is_some() || !is_label(it),
            role => role == Some(RowText),
        };
        let texts = free(Content::Text).filter(|at| may_name(&table.columns[*at]));
        let text = self.matcher.wordiest(table, texts);
        let numbers: Vec<usize> =
            free(Content::Number).filter(|at| table.columns[*at].role != Some(RowBalance)).collect();
        let is_unknown = |at: &usize| table.columns[*at].captions.is_empty();
        let has_unit = |at: usize| {
            let mut first = table.items().flat_map(|row| row.pieces(at)).take(1);
            first.any(|it| has_letter(self.matcher.slice(it.span)) && !self.matcher.holds_money(it.cell))
        };
        let last = Some(table.columns.len() - 1)
            .filter(|at| numbers.contains(at) && is_unknown(at) && self.named > 1 && !has_unit(*at));
        let amount = if is_repeated { numbers.first().copied().filter(|_| numbers.len() == 1) } else { last };
        let is_current = |at: &usize| self.matcher.heads_current(&table.columns[*at]);
        let amount = self.sides().map(|[out, _]| out).or(numbers.iter().copied().find(is_current)).or(amount);
        let date = free(Content::Date).next().filter(|at| is_unknown(at) || is_repeated);
        for (role, column) in [(RowText, text), (RowAmount, amount), (RowDate, date)] {
            self.member_playing(role).into_iter().for_each(|member| self.give(member, column));
        }
    }

    /// Takes the columns in which quantity times price gives the amount on most rows. Headers decide among those that do.
    fn settle_by_arithmetic(&mut self, ranked: &[Vec<Rank>]) -> Option<()> {
        let (matcher, table, member) = (self.matcher, self.table, |role| self.member_playing(role));
        let members = [member(RowCount)?, member(RowPrice)?, member(RowAmount)?];
        let numbers = |at| Vec::from_iter(table.items().take(SAMPLE).map(|row| matcher.number_in(row, at)));
        // Columns that no member's label heads come after those that one does; "Amount" may head the quantity.
        let [quantities, prices, amounts] = members.map(|member| {
            let named =
                ranked[member].iter().map(|rank| in_own_order(matcher, table, self.members[member], rank.2));
            let may_guess = self.columns[member].is_none() || member == members[0];
            let unnamed =
                (0..table.columns.len()).filter(|at| may_guess && !self.columns.contains(&Some(*at)));
            let choices = named.chain(self.columns[member]).chain(unnamed);
            let choices = choices.filter(|column| table.columns[*column].content == Content::Number);
            choices.take(SAMPLE).map(|column| (column, numbers(column))).collect::<Vec<_>>()
        });
        let pairs = quantities.iter().flat_map(|quantity| prices.iter().map(move |price| (quantity, price)));
        let triples =
            pairs.flat_map(|(quantity, price)| amounts.iter().map(move |amount| [quantity, price, amount]));
        let holding = |triple: &[&(usize, Vec<Option<Decimal>>); 3]| {
            let ([count, price, amount], rows) = (triple.map(|it| it.0), triple[0].1.len());
            let holding = (0..rows).filter(|row| multiplies(triple.map(|it| it.1[*row]))).count();
            (count != price && price != amount && count != amount && 2 * holding > rows)
                .then_some(Reverse(holding))
        };
        let (_, best) =
            triples.filter_map(|triple| Some((holding(&triple)?, triple))).min_by_key(|it| it.0)?;
        let best = best.map(|(column, _)| Some(*column));
        self.columns.iter_mut().filter(|it| best.contains(it)).for_each(|taken| *taken = None);
        members.into_iter().zip(best).for_each(|(member, column)| self.columns[member] = column);
        self.rows_multiply = true;
        Some(())
    }

    /// "Price" heads the amount only if no other column is that times the quantity.
    fn move_amount_to_product(&mut self) -> Option<()> {
        let (matcher, table, amount) = (self.matcher, self.table, self.member_playing(RowAmount)?);
        let (count, price) =
            (self.column_playing(RowCount).or(table.column_as(RowCount))?, self.columns[amount]?);
        let rows = || table.items().take(SAMPLE);
        let is_product = |at: &usize| {
            let holds = |row: &&Row| multiplies([count, price, *at].map(|it| matcher.number_in(row, it)));
            2 * rows().filter(holds).count() > rows().count()
        };
        let later =
            table.holding(Content::Number).filter(|at| *at > price && !self.columns.contains(&Some(*at)));
        let product =
            later.take(SAMPLE).find(is_product).filter(|_| table.columns[price].role == Some(RowPrice))?;
        self.columns[amount] = Some(product);
        Some(())
    }
}

/// Of two columns headed "Amount", an item's own is the later; so its places count from the right.
fn in_own_order(matcher: &Matcher, table: &Table, member: &Field, place: usize) -> usize {
    if matcher.plays(member, RowAmount) { table.columns.len() - 1 - place } else { place }
}

fn ranks(matcher: &Matcher, table: &Table, member: &Field) -> Vec<Rank> {
    let is_price = matcher.plays(member, RowAmount) || matcher.plays(member, RowPrice);
    let name = fold_name(&member.name);
    let (own_basis, own_period) = (matcher.lexicon.basis_in(&name), matcher.period_in(&name));
    let is_share = member.is_numeric() && Units::of(matcher.contract).is_percent(last_word(&name));
    let says_when = member.is_string() && [" time", " date"].iter().any(|it| name.ends_with(it));
    let has_digits = |at| {
        table.items().take(SAMPLE).flat_map(|row| row.pieces(at)).any(|it| has_digit(matcher.slice(it.span)))
    };
    let rank = |(at, column): (usize, &Column)| {
        let basis = matcher.lexicon.basis_in(&matcher.name_of(column));
        let is_other_sum = matches!(column.role, Some(Tax | RowBalance));
        let contradicts = is_price && is_other_sum && basis.is_none()
            || own_basis.zip(basis).is_some_and(|(own, printed)| own != printed)
            || own_period.is_some_and(|own| column.period.is_none_or(|period| period.year != own.year));
        let matches = column.captions.iter().filter_map(|caption| matcher.judge(caption, member));
        let by_phrase =
            matches.filter(|it| it.fit != Fit::Cue).map(|it| (it.fit, it.before.saturating_add(it.after)));
        let covers = || column.path.iter().map(|span| matcher.cover(*span, member));
        let by_words = covers().reduce(Cover::with).and_then(|cover| matcher.column_fit(cover, member));
        // "Use%" is `use_percent` before "Used" is.
        let lacks_unit = is_share && !matcher.name_of(column).contains('%');
        let (fit, extra) = by_phrase.chain(by_words).min().filter(|_| !contradicts)?;
        let is_other_kind = match column.content {
            Content::Date if member.is_numeric() => true,
            Content::Text => {
                member.kind == FieldType::Date && fit > Fit::Described || says_when && !has_digits(at)
            }
            _ => extra > 0 && matcher.plays(member, RowText),
        };
        let place = in_own_order(matcher, table, member, at);
        // In a header that has lost its columns, unknown words head columns of their own.
        let extra = if table.origin == Origin::Repeated && is_price { 0 } else { extra };
        (extra <= MOST_EXTRA_WORDS && !is_other_kind).then(|| (fit, extra + u8::from(lacks_unit), place))
    };
    let mut ranks: Vec<Rank> = table.columns.iter().enumerate().filter_map(rank).collect();
    ranks.sort_unstable();
    ranks
}
