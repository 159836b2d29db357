//! Cuts a line of a letterhead down to a business's name. The line may be in capitals and has no grammar to go by.

use super::Mentions;
use super::leaves_bracket_open;
use super::line_kind::{LineKind, SHORTEST_PHONE};
use super::names_in_sentences::LONGEST_NAME;
use crate::prelude::*;
use crate::sentences::regions;

/// A name in a cell.
#[derive(Clone, Copy, Debug)]
pub struct Business {
    pub span: Span,
    pub has_legal_form: bool,
    /// It is nothing but the legal form, or the end of a name that begins on the line above.
    pub is_tail: bool,
    /// "Formerly", "a member of": it is not the issuer's own name.
    pub is_anothers: bool,
}

impl Mentions<'_> {
    /// The name that ends in a legal form; failing that, the cell's first part.
    pub fn business_in(&self, cell: usize) -> Option<Business> {
        let (span, text) = (self.span(cell), self.text(cell));
        if text.len() > 240 {
            return None;
        }
        let words = Words::of(text);
        let form = (0..words.len()).find_map(|at| Some((at, self.legal_form_at(text, &words, at)?)));
        let (first, end) = match form {
            Some((at, end)) => (self.name_start(text, &words, at), end),
            None => (0, without_details(text).len()),
        };
        let own = (0..form.map_or(words.len(), |(at, _)| at)).take_while(|at| words.range(*at).start < end);
        let end_of = |list, at| self.vocabulary.end_of(list, &words, at).filter(|end| *end < words.len());
        let leads = own.flat_map(|at| [OwnerLeads, OtherNameLeads].map(|it| end_of(it, at).zip(Some(it))));
        let lead = leads.flatten().last();
        let is_numbered = text.starts_with('(') && split_counter(text).is_some();
        let first = lead.map_or(first, |(after, _)| first.max(after)).max(usize::from(is_numbered));
        let start = (first < words.len()).then(|| words.range(first).start).filter(|start| *start < end)?;
        // "Tern Ltd (Company number: 1)" ends before its bracket.
        let is_after_form = |at: &usize| form.is_some_and(|(form, _)| words.range(form).start < start + at);
        let open = text[start..end]
            .rfind(" (")
            .filter(|at| is_after_form(at) && leaves_bracket_open(&text[start..end]));
        let end = open.filter(|_| !text[end..].starts_with(')')).map_or(end, |at| start + at);
        let name = &text[start..end];
        let own_words = form.map_or(words.len(), |(at, _)| at).saturating_sub(first);
        let opens_with_trade = self.vocabulary.end_of(TradeWords, &words, first).is_some();
        let closes_bracket = name.find(')').is_some_and(|close| !text[..start + close].contains('('));
        let is_only_trade = opens_with_trade && own_words <= 2 && !self.leads_names(&words);
        // "(M) Sdn Bhd" goes on from a name, while "(Tern Ltd 1048833)" is whole.
        let goes_on = text.starts_with('&')
            || text.starts_with('(') && (form.is_none() || own_words < 2 || name.contains(')'))
            || text.split_once(' ').is_some_and(|it| self.is_and(it.0));
        let is_tail = first == 0 && (own_words == 0 || closes_bracket || is_only_trade || goes_on);
        let is_anothers = matches!(lead, Some((_, OtherNameLeads)));
        let start = if is_tail { 0 } else { start };
        Some(Business { span: span.narrow(start..end), has_legal_form: form.is_some(), is_tail, is_anothers })
    }

    /// The name that opens a stretch. No mark before its legal form ends it: "Quill, Tern & Co, 12 Mill Lane".
    pub fn name_opening(&self, span: Span) -> Span {
        let company = self.company_around(span.head(0)).filter(|name| name.end <= span.end);
        let end = company.map_or(span.start, |name| name.end);
        let own = self.before_details(self.cell_of(span), span).end;
        let has_number = count_digits(self.between(own, span.end)) >= SHORTEST_PHONE;
        let rest = self.between(end, if has_number { own } else { span.end });
        // "Portland, OR 97205" is all address.
        let address = self.cut_address([span].into_iter()).filter(|it| it.state.is_some());
        let is_town = address.and_then(|it| it.town).is_some_and(|town| town.start == span.start);
        let rest = if is_town { rest } else { without_details(rest) };
        // "Tern Inc., an Illinois corporation".
        let rest = if company.is_some() && (rest.starts_with(", a ") || rest.starts_with(", an ")) {
            ""
        } else {
            rest
        };
        // "Ada Quill on 3 May".
        let date = self.reader.scan(rest).into_iter().find(Token::is_date);
        let lead = date.and_then(|it| rest[..it.range.start].trim_end().rsplit_once(' '));
        let rest = lead.filter(|(_, link)| opens_lower(link)).map_or(rest, |(name, _)| name);
        span.to(end + rest.len() as u32)
    }

    /// "Ada Quill, senior writer at The Ledger" up to its comma.
    pub fn without_post(&self, name: Span, field: &Field) -> Span {
        let name = self.titled_name(name);
        let is_post = |(own, rest): &(&str, &str)| {
            own.contains(' ')
                && (opens_lower(rest) || self.has_trade_word(rest))
                && !self.is_and(first_word(rest))
        };
        let parts = self.slice(name).split_once(", ").filter(|it| field.wants(Shape::Person) && is_post(it));
        parts.map_or(name, |(own, _)| name.head(own.len()))
    }

    /// After a person who has a title, a comma leads to a post or a house: "Dr Ada Quill, MD, Oak Clinic".
    fn titled_name(&self, name: Span) -> Span {
        let text = self.slice(name);
        let own = text.split_once(',').map(|(own, _)| own).filter(|own| own.contains(' '));
        let own = own.filter(|own| self.company_around(name.head(own.len())).is_none());
        let Some(own) = own else { return name };
        let is_addressed = self.phrases(Honorifics).opens(own) && count_words(own) > 2;
        let end = titles_after_name(self.vocabulary, text).last().map(|title| title.end);
        end.or(is_addressed.then_some(own.len())).map_or(name, |end| name.head(end))
    }

    /// Whether a cell is the end of a firm's name that the one over it leaves open: "Services Ltd", or "& Co. KG" after "GmbH".
    pub fn closes_name(&self, upper: usize, lower: usize) -> bool {
        self.business_in(lower).is_some_and(|it| it.is_tail && it.has_legal_form)
            && (!self.names_company(upper) || self.text(lower).starts_with('&'))
    }

    pub fn names_company(&self, cell: usize) -> bool {
        self.business_in(cell).is_some_and(|name| name.has_legal_form)
    }

    /// The name with a legal form of which a stretch is a part.
    pub fn company_around(&self, part: Span) -> Option<Span> {
        let name = self.business_in(self.cell_of(part)).filter(|name| name.has_legal_form);
        name.map(|name| name.span).filter(|name| name.contains(part))
    }

    /// Whether the first of two words is a trade and the second a proper name: "Hotel Aurora".
    fn leads_names(&self, words: &Words) -> bool {
        let is_common = [TradeWords, LegalForms].map(|it| self.phrases(it).at(words, 1).is_some());
        words.len() > 1 && !is_common.contains(&true) && words.range(1).start == words.range(0).end + 1
    }

    /// The byte after the legal forms that start at a word, if they end a name.
    fn legal_form_at(&self, text: &str, words: &Words, at: usize) -> Option<usize> {
        let form_end = |at: usize| self.vocabulary.end_of(LegalForms, words, at);
        let after = successors(form_end(at), |after| form_end(*after)).last()?;
        let (start, end) = (words.range(at).start, words.range(after - 1).end);
        let (written, rest) = (&text[start..end], &text[end..]);
        let end = end + usize::from(rest.starts_with('.'));
        let next = text[end..].trim_start();
        let (is_short, lead) = (count_letters(written) <= 2, &text[..start]);
        // "8420 KG" is a weight, and "Total inc." includes tax.
        let is_form = (at > 0 && has_letter(lead) || !is_short || written.contains('.') && end == text.len())
            && !rest.starts_with('\'')
            && !(opens_lower(written)
                && self.phrases(WithTaxWords).is_all_of(written)
                && self.lexicon.labels.word(words, at.max(1) - 1).is_some())
            && stands_as_legal_form(text, start..start + written.len());
        // "Co. No. 1234" holds no legal form.
        let goes_on = opens_upper(next) || next.starts_with(':');
        let is_dotted = written.contains('.') && rest.starts_with('.') || lead.ends_with(", ") && !is_short;
        let is_before_label = || !is_short && at > 0 && self.lexicon.opens_long_label(words, after);
        // "Tern Ltd SALES INVOICE" has lost the gap between two columns.
        let names_document = |at| self.lexicon.labels.word(words, at).is_some_and(|it| it.names_document);
        let is_before_title = || {
            (after..words.len()).any(names_document) && (after..words.len()).all(|it| form_end(it).is_none())
        };
        let is_last = at > 0 && !is_short && opens_upper(written) && is_before_title();
        let ends_name = !goes_on || is_dotted && at > 1 || is_last || is_before_label();
        (is_form && ends_name).then_some(end)
    }

    /// The first word of the name that ends before the word `form`.
    fn name_start(&self, text: &str, words: &Words, form: usize) -> usize {
        let is_sentence = text.split(' ').filter(|word| word.len() > 3 && opens_lower(word)).count() > 2;
        let opens_name = |at: usize| {
            let (gap, previous) =
                (&text[words.range(at - 1).end..words.range(at).start], &text[words.range(at - 1)]);
            let is_year = is_year(previous) && text.contains('©');
            let is_small = |at: usize| opens_lower(&text[words.range(at)]);
            // "Maison de Thé", "Bank of the West" and "Quill and Marsh" are names; "Rechnung von" opens none.
            let joins = |from: usize| {
                let end = |list| self.vocabulary.end_of(list, words, from);
                let particle = end(NameParticles).filter(|_| !is_small(from - 1));
                let is_grammar =
                    end(Determiners).is_some() || self.lexicon.labels.word(words, from - 1).is_some();
                particle.is_some_and(|end| end >= at && (end > from + 1 || !is_grammar))
            };
            let is_short =
                if at == 1 { previous.len() > 3 } else { previous.len() <= 2 && !is_small(at - 2) };
            let is_part = previous.len() > 2 && self.is_and(previous)
                || is_short && !is_sentence
                || (at.max(3) - 2..at).any(joins);
            let is_parted = gap.contains(is_divider)
                || gap.contains([':', '©'])
                || separators(gap).count() > 0 && !(gap.contains('»') && text.contains('«'));
            let is_title = at + 1 < form
                && in_capitals(previous)
                && !in_capitals(&text[words.range(at)])
                && self.lexicon.labels.word(words, at - 1).is_some_and(|it| it.names_document);
            is_parted || is_year || is_title || is_small(at - 1) && gap == " " && !is_part
        };
        (1..form).rev().find(|at| opens_name(*at)).unwrap_or(0)
    }

    /// The shortest words for "and" are also initials.
    pub fn is_and(&self, word: &str) -> bool {
        word.len() > 1 && self.vocabulary.has(&[AndWords], word)
    }

    /// Whether a name must go on: "Quill &", "Bank of".
    pub fn ends_in_joint(&self, text: &str) -> bool {
        let last = text.rsplit_once(' ').unwrap_or_default().1;
        // A short word in capitals is a state or a legal form.
        let last = if last.len() > 2 { last.to_lowercase() } else { last.into() };
        text.ends_with('&') || self.is_and(&last) || last.len() > 1 && self.vocabulary.has(&[OfWords], &last)
    }

    pub fn has_trade_word(&self, text: &str) -> bool {
        self.phrases(TradeWords).is_in(text)
    }

    /// Whether text can be the name of a person or a business, and not a number, an address or a sentence.
    pub fn may_be_name(&self, span: Span) -> bool {
        let (cell, text) = (self.cell_of(span), self.slice(span));
        let (first, words) = (first_word(text), count_words(text));
        let opens_with_code = first.starts_with(char::is_alphabetic) && count_digits(first) > 3;
        let opens_with_word = first.len() > 2
            && first.chars().all(char::is_alphabetic)
            && !self.lexicon.labels.is_all_of(first);
        let is_worded = !opens_with_code && (count_letters(text) > count_digits(text) || opens_with_word);
        // "12 Mill Lane", "Joliet, IL 60433".
        let kind = has_digit(text).then(|| self.kind_of(cell, span));
        let is_town = kind == Some(LineKind::WITH_POSTCODE) && words <= 4 && !self.names_company(cell);
        let is_address = is_town || kind.is_some_and(LineKind::is_address) && text.starts_with(is_digit);
        is_worded && !is_address && !self.is_region(text) && words <= LONGEST_NAME && !text.contains('@')
    }

    pub fn is_region(&self, text: &str) -> bool {
        regions(self.contract).is_all_of(text)
    }

    /// The address that shares a line with a name, as the sender's does over a letter's window.
    pub fn sender_in(&self, cell: usize) -> Option<Span> {
        let name =
            self.business_in(cell).filter(|it| it.has_legal_form || !has_digit(self.slice(it.span)))?;
        let (text, address) = (self.slice(name.span), self.address_beside(cell, name.span)?);
        let parts = self.slice(address).split(|it| is_divider(it) || ",-".contains(it));
        let has_street = parts.filter(|part| has_digit(part)).count() >= 2;
        (name.has_legal_form || has_street && !self.has_street_word(text)).then_some(address)
    }

    /// Whether the rest of a cell, or the cells beside it, give an address after a name.
    fn address_beside(&self, cell: usize, name: Span) -> Option<Span> {
        let end = self.joined_end(cell, |it| is_separator(self.text(it)) || is_separator(self.text(it - 1)));
        let start = name.end + self.between(name.end, end).find(char::is_alphanumeric)? as u32;
        let span = self.before_details(cell, Span { start, end });
        (self.kind_of(cell, span) == LineKind::WITH_POSTCODE).then_some(span)
    }
}

/// Whether a text is a surname and then a first name: "Hale, Miriam".
pub fn is_inverted_name(text: &str) -> bool {
    let is_word = |it: &str| opens_upper(it) && it.chars().all(|it| it.is_alphabetic() || "-'".contains(it));
    text.split_once(", ").is_some_and(|(last, first)| is_word(last) && is_word(first))
}

/// "Jr." or "PhD".
pub fn is_title_after_name(vocabulary: &Vocabulary, text: &str) -> bool {
    opens_upper(text) && vocabulary.has(&[NameEndings, Degrees], &squeeze(text))
}

fn titles_after_name(vocabulary: &Vocabulary, name: &str) -> impl Iterator<Item = Range<usize>> {
    list_items(name, ',').skip(1).take_while(move |part| is_title_after_name(vocabulary, &name[part.clone()]))
}

/// "Ada Byron, Jr., PhD" up to its first degree.
pub fn without_degrees<'t>(vocabulary: &Vocabulary, name: &'t str) -> &'t str {
    let is_degree = |title: &Range<usize>| vocabulary.has(&[Degrees], &squeeze(&name[title.clone()]));
    let Some(degree) = titles_after_name(vocabulary, name).find(is_degree) else { return name };
    Some(name[..degree.start].trim_end_matches([',', ' '])).filter(|own| own.contains(' ')).unwrap_or(name)
}

/// What follows a word such as "by" that opens a text.
pub fn after_byline_word<'t>(vocabulary: &Vocabulary, text: &'t str) -> Option<&'t str> {
    let is_worded = text.trim_start().starts_with(char::is_alphabetic);
    let end = is_worded.then(|| vocabulary.phrases(BylineWords).opening(text))??;
    text[end..].strip_prefix([' ', '\n', ':']).map(str::trim_start)
}

/// The text before the first mark that parts a line's values, or the link that a mail program has put after it.
pub fn first_value(text: &str) -> &str {
    let links = ["<http", "<mailto:", "<tel:"].into_iter().filter_map(|it| text.find(it));
    let text = links.filter(|at| *at > 0).min().map_or(text, |at| text[..at].trim_end());
    separators(text).find(|it| text[it.clone()].contains(is_divider)).map_or(text, |it| &text[..it.start])
}

/// A name without its details: "Ada Quill <ada@quill.example>", "Ada Quill, 14 Mill Row", "Oak Press (3 May 2021)".
fn without_details(text: &str) -> &str {
    let is_detail = |rest: &str| {
        let inside = rest.split(')').next().unwrap_or(rest);
        opens_lower(rest) || count_digits(inside) >= if inside.contains(' ') { 1 } else { 4 }
    };
    let text = first_value(text);
    let bracket = text.match_indices('(').map(|(at, _)| at).find(|at| is_detail(&text[at + 1..]));
    let ends = ["; ", " <"].into_iter().filter_map(|mark| text.find(mark));
    let mail = text.find('@').and_then(|at| text[..at].rfind(' ').filter(|space| space + 1 < at));
    let digits = text.trim_end_matches(|it| is_digit(it) || " ()+-".contains(it)).len();
    let number = text[digits..]
        .strip_prefix(' ')
        .filter(|it| !is_all_digits(it) && count_digits(it) > SHORTEST_PHONE + 1);
    let phone = number.map(|_| digits);
    let text = &text[..ends.chain(mail).chain(bracket).chain(phone).min().unwrap_or(text.len())];
    let has_address = count_digits(text) >= 5;
    let marks =
        text.match_indices(", ").chain(text.match_indices(is_divider)).map(|(at, it)| at..at + it.len());
    let ends = separators(text).chain(marks).filter(|it| has_address || text[it.end..].starts_with(is_digit));
    text[..ends.map(|it| it.start).min().unwrap_or(text.len())].trim_end_matches([' ', '*', ',', '-'])
}

/// Whether a stretch that spells a legal form stands as one: "Tern Ltd" and "Aldermere Bank plc", but not the
/// "co" of "co-owner", or the "limited" of "is limited to".
pub(super) fn stands_as_legal_form(text: &str, form: Range<usize>) -> bool {
    let (lead, written, rest) = (&text[..form.start], &text[form.clone()], &text[form.end..]);
    let is_apart =
        (lead.is_empty() || lead.ends_with([' ', ',', ')', '.', '&'])) && !rest.starts_with(['-', '/', '@']);
    let follows_name = opens_upper(last_word(lead.trim_end()));
    let ends_phrase = !rest.trim_start().starts_with(char::is_alphabetic) || written.len() == 3;
    let is_marked = written.contains(char::is_uppercase) || written.contains('.');
    // "Denver, CO 80202".
    let is_state = written.len() == 2 && rest.trim_start_matches(['.', ' ']).starts_with(is_digit);
    is_apart && !is_state && (is_marked || follows_name && ends_phrase && written.len() > 2)
}
