//! Gathers a field's candidates from all its labels, and says how each label compares with the others.

use super::{Search, by_words, doubts, lists, text, typed};
use crate::prelude::*;

/// Of a label that recurs more often, only the first and the last occurrences are read.
const MOST_CAPTIONS: usize = 128;

pub(crate) type Matched<'a> = (&'a Caption, LabelMatch);

struct Labelled<'a> {
    caption: &'a Caption,
    matched: LabelMatch,
    candidate: Candidate,
}

impl Labelled<'_> {
    /// Whether its label has at most so many other words on either side, and heads no column.
    fn is_usable(&self, other_words: u8) -> bool {
        self.matched.before.max(self.matched.after) <= other_words && !self.candidate.has(IN_TABLE_COLUMN)
    }
}

pub(crate) fn find(search: &Search, field: &Field) -> Vec<Candidate> {
    let mut found = Vec::new();
    read(search, field, by_phrase(search, field), &mut found);
    let is_declared = |one: &Labelled| one.matched.fit == Fit::Declared;
    if found.iter().any(|it| is_declared(it) && is_clear(&it.candidate) && it.candidate.reading.is_value()) {
        found.retain(is_declared);
    }
    let is_better = |Labelled { matched, candidate, .. }: &Labelled| {
        let is_exact = matched.after == 0 && matched.before <= u8::from(matched.names_range);
        matched.fit < Fit::Fallback && is_exact && !candidate.has(IN_TABLE_COLUMN)
    };
    if found.iter().any(is_better) {
        found.retain(|one| one.matched.fit != Fit::Fallback);
    }
    if field.meaning.range_end.is_some() {
        compare_periods(search, field, &mut found);
    }
    let is_settled = found.iter().any(|one| one.matched.fit <= Fit::Fallback && is_clear(&one.candidate));
    let (mut crossings, is_list) = (Vec::new(), field.is_list());
    if !is_settled {
        read(search, field, by_words::initials(search, field), &mut found);
    }
    // The vocabulary knows the labels of a total or a seller better than single words can.
    if !is_settled && !search.is_well_known(field) {
        crossings = if is_list { Vec::new() } else { by_words::crossings(search, field) };
        if crossings.is_empty() {
            read(search, field, by_words::labels(search, field), &mut found);
        }
    }
    // Beside "Device model", "Model family" names a class of models.
    let is_class = |one: &Labelled| {
        !one.matched.is_exact()
            && search.phrases(ClassWords).is_all_of(last_word(search.slice(one.caption.span)))
    };
    if found.iter().any(|one| !is_class(one) && one.caption.has_colon && one.is_usable(1)) {
        found.retain(|one| !is_class(one));
    }
    compare(search, field, &mut found);
    let is_surest = |one: &Labelled| one.caption.has_colon && one.matched.is_exact() && one.matched.is_sure();
    if is_list && found.iter().any(is_surest) {
        // On a site, the same word with no colon heads a menu.
        found.retain(|one| one.matched.is_exact() && (one.caption.has_colon || !search.is_site_page));
    }
    // "Contact:" on three lines lists three contacts, unless the limit on labels may have cut some off.
    let words = |one: &Labelled| search.slice(one.caption.span).trim_end_matches(is_digit);
    let is_apart = |it: &Caption| {
        it.opens_cell && it.closes_cell && search.line_mates(it.cell) == (it.cell..it.cell + 2)
    };
    let is_as_first = |one: &Labelled| {
        (one.caption.has_colon || is_apart(one.caption) || one.candidate.has(OVER_ITS_CAPTION))
            && words(one) == words(&found[0])
    };
    let is_repeated =
        is_list && (2..by_words::MOST_RUNS).contains(&found.len()) && found.iter().all(is_as_first);
    let found = Vec::from_iter(found.into_iter().map(|it| it.candidate).chain(crossings));
    if is_repeated { vec![lists::joined(search, &found)] } else { found }
}

fn by_phrase<'s>(search: &'s Search, field: &Field) -> Vec<Matched<'s>> {
    // "Total excluding tax" holds no label of the net amount.
    let captions = match search.plays(field, WithoutTax) {
        true => Vec::from_iter(search.captions()),
        false => Vec::from_iter(search.captions_for(field.id)),
    };
    let mut all = captions.into_iter().filter_map(|caption| Some((caption, search.judge(caption, field)?)));
    let mut labels: Vec<Matched> = all.by_ref().take(MOST_CAPTIONS).collect();
    let first = labels.len();
    labels.extend(all.rev().take(MOST_CAPTIONS));
    labels[first..].reverse();
    labels
}

/// The candidates of one label.
fn at_label(search: &Search, field: &Field, label: &Caption, matched: &LabelMatch) -> Vec<Candidate> {
    let is_list = field.is_list();
    let is_loose = !label.has_colon && (!is_typed(field) || is_list);
    // What follows "Disk /dev/sda:" is said of that disk.
    let has_path = search
        .slice(label.span)
        .split_once(" /")
        .is_some_and(|it| !it.0.contains(' ') && opens_lower(it.1) && first_word(it.1).contains('/'));
    if has_path && label.has_colon || (is_loose || label.closes_cell) && search.is_in_sentence(label) {
        return Vec::new();
    }
    if let Some(item) = search.contract.item(field) {
        return Vec::from_iter(lists::find(search, field, item, (label, *matched)));
    } else if is_typed(field) {
        return typed::find(search, field, label, matched);
    }
    // "Aldermere Bank plc" is no label, and may be the `bank`.
    let name = (is_loose && matched.before > 0).then(|| search.company_around(matched.span));
    let Some(name) = name.flatten() else { return text::find(search, field, label, matched) };
    let is_its_trade =
        field.meaning.shape.is_none() && name.start < matched.span.start && matched.fit < Fit::Partial;
    Vec::from_iter(is_its_trade.then(|| search.propose(field, name, vec![NAMED_FOR_ITS_TRADE])))
}

fn read<'s>(search: &Search, field: &Field, labels: Vec<Matched<'s>>, found: &mut Vec<Labelled<'s>>) {
    for (caption, matched) in labels {
        for mut candidate in at_label(search, field, caption, &matched) {
            let named = matched.owner.or(field.meaning.owner.filter(|_| !matched.is_concept_label));
            search.settle_owner(field, named, &mut candidate);
            let under = candidate.first_span().filter(|it| candidate.has(BELOW_LABEL) && *it > caption.span);
            let has_own_words = field.is_numeric() && candidate.has(WORDS_BEFORE_VALUE);
            let is_blank =
                under.is_some_and(|it| has_own_words || search.is_left_blank(caption, search.cell_of(it)));
            candidate.note([(is_blank, UNDER_BLANK_LABEL)]);
            doubts::site::check_label(search, field, caption, &mut candidate);
            found.push(Labelled { caption, matched, candidate });
        }
    }
}

/// Sets aside the billing period and its like, and marks the labels that come as a pair: "Hire start", "Hire end".
fn compare_periods(search: &Search, field: &Field, found: &mut Vec<Labelled>) {
    let lead =
        |one: &Labelled| search.between(one.caption.span.start, one.matched.span.start).trim().to_lowercase();
    let is_other_period =
        |lead: String| search.vocabulary.has(&[OtherPeriods], &lead) && !field.meaning.words.contains(&lead);
    let is_other = |one: &Labelled| one.matched.fit >= Fit::Fallback && is_other_period(lead(one));
    let other_ends = if field.meaning.range_end == Some(RangeEnd::Start) { EndWords } else { StartWords };
    let is_paired = |one: &Labelled| {
        let (lead, line) = (lead(one), one.caption.line);
        let lines = line.saturating_sub(1)..search.line_count().min(line + 2);
        let near = lines.flat_map(|line| search.cells_of(line));
        near.take(48).flat_map(|cell| search.captions_in(cell).iter().take(4)).any(|other| {
            let text = search.slice(other.span).to_lowercase();
            let end = text.strip_prefix(&lead).and_then(|rest| rest.split_whitespace().next());
            end.is_some_and(|end| search.vocabulary.has(&[other_ends], end))
        })
    };
    for one in found.iter_mut().filter(|one| one.matched.fit >= Fit::Fallback && !one.matched.names_range) {
        if one.is_usable(1) && is_paired(one) {
            one.candidate.facts.retain(|fact| *fact != one.matched.fit_fact());
            one.matched.fit = Fit::Fallback;
            one.candidate.facts.extend([FALLBACK_LABEL, HAS_OTHER_END]);
        }
    }
    if found.iter().any(|one| one.matched.fit <= Fit::Fallback && one.is_usable(1) && !is_other(one)) {
        found.retain(|one| !is_other(one));
    }
    found.iter_mut().filter(|one| is_other(one)).for_each(|one| one.candidate.facts.push(OF_ANOTHER_PERIOD));
}

fn compare(search: &Search, field: &Field, found: &mut [Labelled]) {
    let is_typed = is_typed(field) && !field.is_list();
    let best_beside = found.iter().filter(|one| is_plain(&one.candidate)).map(|one| one.matched.fit).min();
    let is_beside = |fit: Fit| best_beside.is_some_and(|best| best <= fit);
    let mut sure = found.iter().filter(|it| it.matched.is_sure() && it.is_usable(2));
    // The figures of one row are no rival labels.
    let agree = |one: &Labelled, other: &Labelled| {
        one.candidate.reading == other.candidate.reading
            || field.is_numeric() && one.caption.span == other.caption.span
    };
    let is_only = sure.next().is_some_and(|first| sure.all(|other| agree(first, other)));
    let has_colon = found.iter().any(|one| one.caption.has_colon && is_plain(&one.candidate));
    let first =
        found.iter().filter(|one| one.matched.is_exact()).map(|one| one.caption).min_by_key(|it| it.span);
    let indent = |it: &Caption| {
        (it.opens_cell && search.previous_in_line(it.cell).is_none()).then(|| search.left(it.cell))
    };
    for Labelled { caption, matched, candidate } in found {
        // A report states its subject's "ID:" first, and then that of each part, set in.
        let is_of_part = first.is_some_and(|first| {
            first.has_colon
                && search.slice(first.span) == search.slice(caption.span)
                && indent(first).zip(indent(caption)).is_some_and(|(first, own)| own > first + 1.0)
        });
        let (is_exact, is_below) = (matched.is_exact(), candidate.has(BELOW_LABEL));
        let is_in_text =
            has_colon && !caption.has_colon && !caption.opens_cell && is_running(search.text(caption.cell));
        let is_lesser = (!is_exact || is_in_text) && !field.is_numeric();
        let opens_with_code = matched.before == 0 && field.wants(Shape::Identifier);
        let has_end = caption.closes_cell || candidate.has(AFTER_COPULA) || opens_with_code;
        let is_label = caption.opens_cell && !caption.is_distanced && (caption.has_colon || has_end);
        // A word after the label of a text makes it another label more often than a word before it does.
        let is_close = (matched.after == 0 || is_typed)
            && (1..=2).contains(&matched.before.saturating_add(matched.after));
        let is_set_off =
            caption.has_colon || candidate.has(AFTER_COPULA) || search.is_bold(caption.cell) && !is_below;
        let is_plain_text = !is_typed && !is_set_off && (!field.is_list() || is_below);
        let may_stand_alone =
            is_only && is_label && is_close && !candidate.has(RUNS_ON_FROM_LABEL) && !is_plain_text;
        // "Lens serial number" has another word in place of one of `camera_serial`.
        let is_whole = || {
            matched.fit < Fit::Described
                || search.cover(caption.span, field).named == search.name_words(field).all
        };
        let is_only_label =
            may_stand_alone && is_whole() && (!matched.is_bare_head || search.is_largest_amount(candidate));
        candidate.note([
            (is_below && is_beside(matched.fit), LABEL_HAS_VALUE_BESIDE_ELSEWHERE),
            (is_lesser && is_beside(Fit::Usual), EXACT_LABEL_ELSEWHERE),
            (caption.is_distanced && !is_exact, LABEL_OF_ANOTHER),
            (is_only_label, ONLY_LABEL_FOR_IT),
            (is_of_part, SET_IN_UNDER_ITS_LIKE),
        ]);
    }
}

/// Whether a candidate stands right beside a label that has no other words.
pub(crate) fn is_plain(candidate: &Candidate) -> bool {
    is_clear(candidate) && !candidate.has(BELOW_LABEL)
}

/// Whether a fact says how surely a label means the field.
pub(crate) fn is_fit(fact: &Fact) -> bool {
    let doubtful = [FALLBACK_LABEL, PARTIAL_LABEL, CUE_PHRASE, VAGUE_LABEL, ROW_AND_COLUMN];
    NAMING_LABELS.contains(fact) || doubtful.contains(fact)
}

/// The fits by which a label names the field outright, the surest first.
pub(crate) const NAMING_LABELS: [Fact; 4] =
    [DECLARED_LABEL, SPECIFIC_LABEL, Fact::USUAL_LABEL, DESCRIBED_LABEL];

/// Whether nothing about a candidate's label or place is in doubt.
pub(crate) fn is_clear(candidate: &Candidate) -> bool {
    let places =
        [AFTER_COLON, IN_ROW_OF_TWO, CODE_AFTER_LABEL, BELOW_LABEL, ISSUERS_IN_FOOTER, UNDER_OWN_HEADER];
    let supports = [
        UNDER_CURRENT_HEADER,
        SAYS_TAX_INCLUDED,
        OF_WANTED_PARTY,
        RANGE_UNDER_RANGE_LABEL,
        Fact::CHECKSUM_HOLDS,
    ];
    candidate.facts.iter().all(|fact| is_fit(fact) || places.contains(fact) || supports.contains(fact))
}
