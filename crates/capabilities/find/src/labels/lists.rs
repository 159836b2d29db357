//! Finds a list of plain values: after a label with commas between them, or under it one to a line.

use super::beside::Matched;
use super::text::places;
use super::{Search, doubts, extent, items};
use crate::prelude::*;

/// A shorter number counts or numbers the items.
const SHORTEST_CODE: usize = 3;

/// Codes that their form tells from the words around them.
const CHECKED: [Shape; 4] = [Shape::Isin, Shape::Isbn, Shape::Iban, Shape::Gtin];

/// The list that stands with one label.
pub(super) fn find(
    search: &Search,
    list: &Field,
    item: &Field,
    (caption, matched): Matched,
) -> Option<Candidate> {
    let (spans, mut facts) = match search.boxes_at(caption) {
        // With no box ticked, the form may not have been filled in.
        Some(boxes) if boxes.ticked.is_empty() || !boxes.is_clear => return None,
        Some(boxes) => (boxes.ticked.clone(), boxes.stance(caption)),
        None => items_under(search, caption)
            .or_else(|| numbered_rows(search, item, caption))
            .or_else(|| in_like_elements(search, caption).filter(|_| !is_typed(item)))
            .or_else(|| beside(search, item, (caption, matched)))?,
    };
    let last = spans.last().and_then(|it| search.tight_around(*it, 0).find(|it| it.role == Role::Link));
    facts.extend(last.is_some_and(|it| doubts::site::is_prompt(search, it.span)).then_some(LIST_GOES_ON));
    // "Tags (0)".
    let count = search.bracketed_count(caption.cell).and_then(|it| search.slice(it).parse::<usize>().ok());
    facts.extend(count.is_some_and(|count| count < spans.len()).then_some(UNLIKE_A_LIST));
    let read = |span| search.reader.read(&closed_up(&search.slice(span).replace("**", "")), item);
    let wants_hosts =
        search.name_words(list).words.last().is_some_and(|it| search.vocabulary.has(&[HostNouns], it));
    let spans = spans.into_iter().map(|it| search.host_in(it).filter(|_| wants_hosts).unwrap_or(it));
    let parts = spans.map(|span| Candidate::new(item.id, read(span), span, Vec::new()));
    Some(Candidate::of_parts(list.id, parts.collect(), matched.facts_with(facts)))
}

/// A table of one column, for items that have one member.
pub(super) fn in_one_column(search: &Search, list: &Field, item: &Field) -> Option<Candidate> {
    let [member] = item.children[..] else { return None };
    let member = Some(search.contract.field(member)).filter(|it| it.is_string())?;
    let header = search.captions_for(member.id).find(|it| it.span == search.line(it.line))?;
    let matched = search.judge(header, member).filter(|it| it.is_exact() && it.is_sure())?;
    let mut found = find(search, list, member, (header, matched))?;
    let items = found.parts().iter().map(|it| Candidate::of_parts(item.id, vec![it.clone()], Vec::new()));
    let last = search.cell_of(found.parts().last()?.first_span()?);
    found.reading = Reading::Parts(items.collect());
    // A form has its next label there.
    let is_form = (header.cell + 1..=last).any(|it| search.may_be_label(it));
    (!is_form && search.under(last, TIGHT).is_none()).then_some(found)
}

/// One list of the items under each occurrence of a label. An item that a page's head repeats counts once,
/// while equal amounts are several.
pub(super) fn joined(search: &Search, found: &[Candidate]) -> Candidate {
    // "Ruiz, Ana" over "Lind, Bo" are two names.
    let name = |list: &Candidate| {
        let [last, first] = list.parts() else { return None };
        let span = last.first_span()?.to(first.first_span()?.end);
        is_inverted_name(search.slice(span))
            .then(|| search.propose(search.contract.field(last.field), span, Vec::new()))
    };
    let names: Option<Vec<Candidate>> = found.iter().map(name).collect();
    let mut seen = FxHashSet::default();
    let values = |list: &Candidate| Vec::from_iter(list.parts().iter().map(|it| it.reading.value().cloned()));
    let is_amount =
        |list: &Candidate| list.parts().iter().all(|it| it.decimal().is_some_and(|it| it.scale() > 0));
    let items =
        found.iter().filter(|list| seen.insert(values(list)) || is_amount(list)).flat_map(Candidate::parts);
    let items = names.unwrap_or_else(|| items.cloned().collect());
    Candidate::of_parts(found[0].field, items, found[0].facts.clone())
}

/// The items of a list, and how they stand to its label.
type Items = (Vec<Span>, Vec<Fact>);

/// What each row has under a label that heads one of a table's several columns.
fn column_under(search: &Search, label: &Caption) -> Vec<Span> {
    let of_table = |table: &Table| {
        let at =
            table.columns.iter().position(|it| it.path.iter().any(|level| level.contains(label.span)))?;
        let pieces = Vec::from_iter(table.items().flat_map(|row| row.pieces(at)).map(|it| it.span));
        (!label.has_colon && table.columns.len() > 2 && pieces.len() == table.items().count())
            .then_some(pieces)
    };
    search.tables_at(label.line).find_map(of_table).unwrap_or_default()
}

fn beside(search: &Search, item: &Field, (caption, matched): Matched) -> Option<Items> {
    let column = column_under(search, caption);
    let top = column.first().map(|it| (search.cell_of(*it), *it, vec![BELOW_LABEL]));
    let (cell, span, mut facts) = top.or_else(|| places(search, caption, &matched, false).pop())?;
    if facts.contains(&OVER_ITS_CAPTION) {
        return over_caption(search, cell, span).map(|names| (names, facts));
    }
    // A line that opens in lower case and runs long is the rest of a sentence.
    // "Drama | Thriller more" ends in a prompt, while in "Drama, more" that stands for other items.
    let own = doubts::site::before_prompt(search, span);
    let is_last = !search.between(own.end, span.end).contains([',', '|', ';']);
    let span = if is_last { own } else { span };
    let text = search.slice(span);
    let is_rest = opens_lower(text) && text.split(' ').nth(SENTENCE_WORDS).is_some();
    if is_rest && !caption.has_colon {
        return None;
    }
    let mut stretches = vec![span];
    let is_labelled = |it: usize| search.is_label(it) || search.has_label_at_left(it);
    // Lines that are set in under their label are its items, however long.
    let is_set_in = |it: usize| {
        facts.contains(&BELOW_LABEL)
            && search.left(it) > search.left(caption.cell) + 1.0
            && search.are_flush(cell, it)
    };
    let is_other =
        |it: usize| is_labelled(it) || search.is_heading(it) || is_running(search.text(it)) && !is_set_in(it);
    // Beside its label, a list may go on right under its first item.
    let is_single = !text.contains([',', ';']) && !search.ends_in_joint(text);
    let hangs =
        |it: usize| is_single && search.is_alone(it) && flush(search.extent(cell, span), search.bounds(it));
    // A term of a page may have several definitions.
    let is_definition = |it: &usize| search.is_definition(search.span(*it));
    if is_definition(&cell) && is_single {
        let later = (cell + 1..search.document.cells.len()).take_while(is_definition);
        stretches.extend(later.map(|it| search.span(it)));
    }
    let values = search.all_under(cell, IN_BLOCK).take_while(|it| {
        !is_other(*it) && !is_definition(it) && (facts.contains(&BELOW_LABEL) || hangs(*it))
    });
    // "Needs: oak  ash  elm".
    let later = cell + 1..search.line_mates(cell).end;
    let is_item = |it: usize| opens_lower(search.text(it)) && !search.text(it).contains([':', ' ']);
    let is_row = facts.contains(&AFTER_COLON) && is_single && later.clone().all(is_item);
    stretches.extend(later.filter(|_| is_row).chain(values).map(|cell| search.span(cell)));
    // A row that wraps in another column leaves a gap in this one.
    if column.len() > stretches.len() {
        stretches = column;
    }
    let spans: Vec<Span> = match stretches[..] {
        _ if is_typed(item)
            && (item.is_numeric() || item.meaning.shape.is_none_or(|it| CHECKED.contains(&it))) =>
        {
            let in_stretch = |stretch: &Span| {
                let mut values = Vec::from_iter(search.mentions_in(*stretch, item));
                if item.wants(Shape::Amount) {
                    search.drop_remarks(&mut values);
                    search.keep_money(&mut values);
                }
                values
            };
            stretches.iter().flat_map(in_stretch).map(|it| it.span).collect()
        }
        [only] => {
            let lines = extent::stretches(search, only, caption.has_colon, false, &[',', ';']);
            let is_one_text = lines.windows(2).all(|it| search.gap(it[0], it[1]).trim().is_empty());
            let texts = if is_one_text { vec![only.through(lines[lines.len() - 1])] } else { lines };
            texts.into_iter().flat_map(|it| search.items_in(it)).collect()
        }
        _ => stretches,
    };
    // "3 and 4 March" has a day that is not read, "Users: 6" counts them, and a row may go on in its next cell.
    let read: usize = spans.iter().map(|span| count_digits(search.slice(*span))).sum();
    let is_count = |text: &str| !has_letter(text) && text.len() < SHORTEST_CODE;
    let is_block = spans.len() > 1
        && spans.iter().all(|it| is_set_in(search.cell_of(*it)) && opens_upper(search.slice(*it)));
    // A page's price and its button follow the colours in elements of other names.
    let names =
        |span: &Span| search.tight_around(*span, 0).map(|it| first_word(&it.names)).find(|it| !it.is_empty());
    let are_mixed = search.is_html() && spans.iter().filter_map(names).collect::<FxHashSet<_>>().len() > 1;
    // "Passenger: Ada Quill Seat: 14A".
    let has_label = facts.contains(&AFTER_COLON)
        && matches!(spans[..], [only] if search.value_run_into(only).is_some_and(has_digit));
    let is_unlike = are_mixed
        || has_label
        || spans.iter().map(|span| search.slice(*span)).any(|it| is_count(it) || is_running(it) && !is_block);
    let is_more =
        |next: &str| facts.contains(&AFTER_COLON) && !is_row && opens_lower(next) && !next.contains(':');
    let goes_on =
        search.next_in_line(cell).is_some_and(|next| text.ends_with(',') || is_more(search.text(next)));
    let last = search.cell_of(*spans.last()?);
    let is_left = |it: usize| {
        search.is_html()
            && !is_other(it)
            && search.is_alone(it)
            && search.left(it) > 0.0
            && search.are_flush(cell, it)
    };
    let goes_on = goes_on || last == cell && search.under(cell, TIGHT).is_some_and(is_left);
    let is_unread = item.is_date() && read < count_digits(text);
    facts.extend((!is_typed(item) && (is_unlike || goes_on) || is_unread).then_some(UNLIKE_A_LIST));
    let rest = search.slice(*spans.last()?).trim_start_matches(|it| is_digit(it) || it == '+');
    facts.extend(search.phrases(ListTails).is_all_of(rest).then_some(LIST_GOES_ON));
    let is_blank = matches!(spans[..], [only] if search.vocabulary.is_placeholder(search.slice(only)));
    (!is_blank).then_some((spans, facts))
}

/// "Tern Bank and Wren Ltd," over "as Arrangers", with the firms on the lines over them.
fn over_caption(search: &Search, cell: usize, last: Span) -> Option<Vec<Span>> {
    let is_firm = |it: &usize| search.names_company(*it) && !is_running(search.text(*it));
    let over = Vec::from_iter(
        search.all_over(cell, TIGHT).filter(|it| !search.is_and(search.text(*it))).take_while(is_firm),
    );
    let lines = over.into_iter().rev().map(|it| search.span(it)).chain([last]);
    let names = |line: Span| {
        let line = search.trimmed(line, ",");
        search.split_names(line).map_or(vec![line], |(one, other)| vec![search.trimmed(one, ","), other])
    };
    Some(Vec::from_iter(lines.flat_map(names))).filter(|all| all.iter().all(|it| search.may_be_name(*it)))
}

/// The tags or the lines that follow a label in an element of their own, or the links that fill the next cell.
fn in_like_elements(search: &Search, caption: &Caption) -> Option<Items> {
    let cell = search.span(search.cell_of(search.text_with(caption).filter(|_| caption.closes_cell)?));
    let first = search.around(cell.head(1)).next().filter(|it| it.span.start == cell.start)?;
    let items = Vec::from_iter(search.like_elements(first.span).map(|it| it.span));
    let all = cell.through(*items.last()?);
    let is_line = |it: &Span| {
        !search.slice(*it).contains(['\n', ':']) && search.cell_of(*it) == search.cell_at(it.end - 1)
    };
    let parent = first.parent.map(|at| search.document.regions[at as usize].span);
    let are_all = if search.has_role(first.span, Role::Link) { all == cell } else { Some(all) == parent };
    let stance =
        Fact::holding([(caption.has_colon, AFTER_COLON), (search.line_at(cell) > caption.line, BELOW_LABEL)]);
    (items.len() > 1 && are_all && items.iter().all(is_line)).then_some((items, stance))
}

/// The cells beside "Witness 1", "Witness 2" and so on, read from each of those labels.
fn numbered_rows(search: &Search, item: &Field, caption: &Caption) -> Option<Items> {
    let (own, line) = (search.rest_of(caption), caption.line);
    let number =
        search.slice(own).trim().parse::<u8>().ok().filter(|_| !is_typed(item) && caption.opens_cell)?;
    let first = (line + 1).checked_sub(number.into())?;
    let value = |(line, number): (usize, u8)| {
        let cells = Some(search.cells_of(line)).filter(|cells| cells.len() == 2)?;
        let own = search.text(cells.start).strip_prefix(search.slice(caption.span))?;
        (own.trim().parse() == Ok(number)).then(|| search.span(cells.start + 1))
    };
    let values = Vec::from_iter((first..search.line_count()).zip(1..=u8::MAX).map_while(value));
    let is_filled =
        |it: &&Span| has_letter(search.slice(**it)) && !search.vocabulary.is_placeholder(search.slice(**it));
    let filled = Vec::from_iter(values.iter().filter(is_filled).copied());
    (values.len() >= usize::from(number).max(2) && !filled.is_empty()).then_some((filled, Vec::new()))
}

/// The text of each element or bullet after a caption that ends its line.
fn items_under(search: &Search, caption: &Caption) -> Option<Items> {
    let ends_line = caption.closes_cell && search.next_in_line(caption.cell).is_none();
    let line = ends_line.then_some(caption.line)?;
    let bullets = || Some((items::behind_bullets(search, line), Vec::new())).filter(|it| !it.0.is_empty());
    items::in_elements(search, caption.cell).map(|items| (items, vec![IN_LIST_ELEMENTS])).or_else(bullets)
}
