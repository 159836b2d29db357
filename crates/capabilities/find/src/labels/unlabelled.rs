//! Finds values that no label announces, by their type alone.

use fieldwright_values::holds_shape;

use super::beside::{is_fit, is_plain};
use super::{Search, currency, titles};
use crate::prelude::*;

/// A text of at most this many bytes and lines is a phrase or a sentence.
const SHORT_TEXT: (usize, usize) = (320, 3);

pub(crate) fn find(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    let has_look = is_typed(field) && !field.wants(Shape::Identifier);
    let has_unit = field.is_numeric() && search.name_words(field).has_unit;
    let is_titles = titles::says_what_it_is(search.contract, field).is_some();
    if !has_look || search.is_site_page && !has_unit || is_titles {
        return;
    }
    let places = search.contract.concept(field).map_or(&[][..], |concept| &concept.places);
    let is_short = search.document.text.len() <= SHORT_TEXT.0 && search.line_count() <= SHORT_TEXT.1;
    let is_settled = || found.iter().any(|candidate| candidate.has(SPECIFIC_LABEL));
    let is_open = || !found.iter().any(|it| is_plain(it) || it.has_any(&[ADDS_UP, CENTS_MAY_FOLLOW]));
    let is_only_date =
        || field.is_date() && search.is_documents_own(field) && read_alike(&search.all_values(field));
    if field.wants(Shape::Currency) {
        currency::add(search, field, found);
    } else if is_short && is_open() && !field.meaning.shape.is_some_and(Shape::is_party_detail) {
        // "Arrival: tbc" says that the date beside it is another.
        let is_blank = found.is_empty()
            && search.captions_for(field.id).any(|it| it.has_colon && search.is_label_of(it, field));
        found.extend(in_short_text(search, field, !places.is_empty()).into_iter().filter(|_| !is_blank));
    } else if field.meaning.range_end.is_some() && found.iter().all(|candidate| candidate.has(VAGUE_LABEL)) {
        found.extend(only_range(search, field));
    } else if places.contains(&UsualPlace::Anywhere) && !is_settled()
        || is_open() && (has_unit || is_only_date())
    {
        found.extend(anywhere(search, field, found));
    }
}

/// The only value of its type in a phrase or a sentence.
fn in_short_text(search: &Search, field: &Field, has_usual_place: bool) -> Vec<Candidate> {
    let is_alike = |other: &&Field| other.kind == field.kind || (other.is_numeric() && field.is_numeric());
    let is_only_field = search.contract.planned().nth(1).is_none();
    let has_twin = search.contract.planned().filter(is_alike).nth(1).is_some();
    let mut values = search.all_values(field);
    if field.wants(Shape::Amount) {
        prefer(&mut values, |mention| !search.mark_of(mention).is_empty());
        search.keep_money(&mut values);
    }
    let words = search.document.text.split_whitespace().count();
    let other_words = |mention: &Mention| words.saturating_sub(count_words(search.slice(mention.span)));
    // A box answers its own words, and those are a label.
    values.retain(|mention| !opens_with_box(search.slice(mention.span)) || other_words(mention) == 0);
    let is_nearly_whole =
        matches!(&values[..], [mention] if other_words(mention) <= 3 * usize::from(is_only_field));
    // The only amount of a sentence may be for anything, while its only date is what it is about.
    // A note of several lines must name the field.
    let is_about_it = || {
        search.line_count() == 1
            || search.senses.shared(&Words::of(&search.document.text), field.id).spelt != 0
    };
    let may_be_any = !field.is_numeric() && is_about_it() || search.name_words(field).is_generic;
    if !(has_usual_place || is_nearly_whole && !has_twin || is_only_field && may_be_any) {
        return Vec::new();
    }
    // With several fields, a label that the value stands under may be another field's.
    let is_any_amount = !has_twin && has_usual_place && field.wants(Shape::Amount);
    let is_claimed = |it: &Mention| !is_any_amount && has_other_label(search, field, it);
    let is_generic = has_usual_place || search.name_words(field).is_generic;
    // A form's values are each its own label's, also beside "Price on request".
    let labels = search.runs().iter().filter(|it| it.has_colon && it.opens_cell);
    let has_own = labels.clone().next().is_some()
        && search.captions_for(field.id).any(|it| it.opens_cell && search.is_sure_label_of(it, field));
    if has_own || !is_generic && (labels.count() > 1 || !search.document.tables.is_empty()) {
        values.retain(|it| {
            search.label_places(it.span).iter().all(|label| search.shares_word(search.slice(*label), field))
        });
    }
    let prose = |span: Span| Prose::of_stretch(search.document, &search.context, span.from(0));
    let is_supposed = |prose: Prose, span| prose.is_supposed(prose.word_at(span));
    values.retain(|it| !is_claimed(it) && (is_generic || !is_supposed(prose(it.span), it.span)));
    if field.is_choice() {
        search.drop_unticked(&mut values);
        search.doubt_unmarked_choices(&mut values);
    }
    let fact = if read_alike(&values) { IN_SHORT_TEXT } else { ONE_OF_SEVERAL_IN_SHORT_TEXT };
    values.into_iter().map(|mention| mention.candidate(field, vec![fact])).collect()
}

/// Whether a value stands behind or under the label of another value of its kind.
fn has_other_label(search: &Search, field: &Field, mention: &Mention) -> bool {
    let caption = search.caption_of(mention.span).filter(|it| !search.is_label_of(it, field));
    let is_alike =
        |it: LabelTarget| it.head == LabelTarget::from(field).head && it.shape == field.meaning.shape;
    caption.is_some_and(|it| search.entries_of(it).any(|it| search.labelled_by(it, Fit::Cue).any(is_alike)))
}

/// The wanted end of the one range that a document states under no known label, if the contract wants only one.
fn only_range(search: &Search, field: &Field) -> Option<Candidate> {
    let values = search.all_values(field);
    let mut ranges = search.ranges_among(&values, |it| it.span);
    let first = ranges.next()?;
    let has_twin = search.contract.planned().any(|other| {
        other.id != field.id && other.kind == field.kind && other.meaning.range_end == field.meaning.range_end
    });
    // `period_start` is of what the document's head says it covers, and not of a warranty or an offer.
    let is_any = search.vocabulary.has(&[RangeWords], &search.name_words(field).words[0]);
    let lead = search.lead_of(first[0].span);
    let is_at_head = || {
        !lead.contains(':')
            && !search.text(first[0].cell).ends_with('.')
            && !(0..first[0].cell).any(|it| search.holds_money(it))
    };
    let is_bare = lead.is_empty() && search.left_of(first[0].cell).is_none()
        || is_any && (search.phrases(RangeWords).is_in(lead) || is_at_head());
    let is_only =
        ranges.all(|other| other[0].reading == first[0].reading && other[1].reading == first[1].reading);
    let end = &first[usize::from(field.meaning.range_end == Some(RangeEnd::End))];
    (is_only && is_bare && !has_twin).then(|| end.clone().candidate(field, vec![ONLY_RANGE]))
}

/// Each value of the field's type that no other label claims.
fn anywhere(search: &Search, field: &Field, labelled: &[Candidate]) -> Vec<Candidate> {
    let name = search.name_words(field);
    let mut values = search.all_values(field);
    values.retain(|it| !it.reading.is_invalid() && (!name.has_unit || search.has_unit_of(it, field)));
    values.truncate(64);
    values.retain(|it| !field.wants(Shape::Phone) || is_among_contacts(search, it));
    let in_ranges: Vec<Span> =
        search.ranges_among(&values, |it| it.span).flatten().map(|end| end.span).collect();
    values.retain(|mention| !in_ranges.contains(&mention.span) && !has_other_label(search, field, mention));
    let others = search.contract.planned().filter(|it| it.id != field.id).map(|it| search.name_words(it));
    let shares_unit = others.filter(|it| it.has_unit).any(|it| it.words.last() == name.words.last());
    let is_only = read_alike(&values) && !(name.has_unit && shares_unit);
    let is_date = field.is_date();
    let exact = labelled.iter().filter(|it| !is_date && (it.facts.iter().all(is_fit) || it.has(AFTER_COLON)));
    let has_label = |mention: &Mention| exact.clone().any(|it| it.first_span() == Some(mention.span));
    let candidate = |(at, mention): (usize, &Mention)| {
        let line = search.line(search.line_of(mention.cell));
        let has_time =
            is_date && line.len() < 200 && search.reader.scan(search.slice(line)).iter().any(Token::is_time);
        // "Net weight 38 kg" is no gross weight.
        let words_before = search.between(line.start, mention.span.start).split_whitespace().count();
        let is_in_sentence = is_running(search.text(mention.cell));
        let follows_words = field.is_numeric() && words_before > 0 && !is_in_sentence;
        let is_dateline = is_date && !has_time && stands_alone(search, mention);
        let is_owners = field.meaning.owner.is_some() && search.owner_of(mention.cell) == field.meaning.owner;
        let label = search.label_places(mention.span).into_iter().find(|it| line.contains(*it));
        let follows_colon = label.is_some_and(|it| search.slice(it).trim_end().ends_with(':'));
        let follows_label =
            follows_colon || follows_words || is_date && !has_time && is_second_of_pair(search, mention);
        let facts = [
            (true, UNLABELLED),
            (is_only && mention.checksum != Some(false) || is_owners, ONLY_OF_ITS_KIND),
            (at == 0 && is_date && !is_only, FIRST_OF_ITS_KIND),
            (has_time, BESIDE_TIME),
            (is_dateline, STANDS_ALONE),
            (follows_label, BEHIND_OTHER_LABEL),
            (is_in_sentence && !is_dateline && (is_date || field.is_numeric()), Fact::IN_SENTENCE),
        ];
        let mut candidate = mention.clone().candidate(field, Fact::holding(facts));
        search.settle_owner(field, None, &mut candidate);
        candidate
    };
    values.iter().enumerate().filter(|(_, mention)| !has_label(mention)).map(candidate).collect()
}

/// Many codes look like a phone number. One with no words of its own, beside an e-mail address, is one.
fn is_among_contacts(search: &Search, number: &Mention) -> bool {
    let (lead, tail) = (search.lead_of(number.span), search.tail_of(number.span));
    let own = [lead.rsplit(is_divider).next(), tail.split(is_divider).next()];
    let line = search.line_of(number.cell);
    let mut near = line.saturating_sub(1)..search.line_count().min(line + 2);
    !own.into_iter().flatten().any(has_letter)
        && near.any(|it| holds_shape(first_bytes(search.line_text(it), REACH), Shape::Email))
}

/// Whether a value's line has only it and what reads as its label: "Last visit   10 March 2025".
fn is_second_of_pair(search: &Search, mention: &Mention) -> bool {
    let is_alone = search.line_mates(mention.cell).len() == 2 && mention.span == search.span(mention.cell);
    let label =
        search.label_apart(mention.span).filter(|it| is_alone && search.cell_of(*it) + 1 == mention.cell);
    let label = label.map_or("", |it| search.slice(it));
    count_small_words(label) + 1 == count_words(label) && !in_capitals(label)
}

/// Whether a date stands as a letter's does: near the top, after nothing but a place.
fn stands_alone(search: &Search, mention: &Mention) -> bool {
    let lead = search.lead_of(mention.span);
    let is_at_head = search.line_of(mention.cell) < 24 && mention.span.end >= search.span(mention.cell).end;
    let is_free = !search.has_label_at_left(mention.cell) && !is_second_of_pair(search, mention);
    is_at_head && (lead.is_empty() && is_free || lead.len() < 32 && lead.contains(", "))
}
