//! Cuts an address into its street, town, postcode, state and country.

use fieldwright_values::postcode_in;

use super::Mentions;
use crate::prelude::*;

/// The place of a postcode's names in the vocabulary's list of an address's parts.
const POSTCODE: usize = 2;

pub struct CutAddress {
    /// The pieces up to the last that names a street or has a number.
    pub streets: Vec<Span>,
    pub town: Option<Span>,
    pub postcode: Span,
    pub state: Option<Span>,
    pub country: Option<Span>,
}

impl Mentions<'_> {
    /// All but the postcode need a comma or a line's end after the street.
    pub fn cut_address(&self, lines: impl Iterator<Item = Span>) -> Option<CutAddress> {
        let mut pieces = Vec::from_iter(
            lines.flat_map(|line| list_items(self.slice(line), ',').map(move |it| line.narrow(it))),
        );
        let code_in = |at: usize| {
            let alone = postcode_in(self.slice(pieces[at])).map(|it| pieces[at].narrow(it));
            let with_town = pieces[at - 1].through(pieces[at]);
            let after_town =
                || postcode_in(&self.slice(with_town).replace('\n', " ")).map(|it| with_town.narrow(it));
            alone.or_else(after_town).filter(|code| pieces[at].contains(*code))
        };
        let (at, postcode) = (1..pieces.len()).rev().find_map(|at| Some((at, code_in(at)?)))?;
        let country = pieces[at + 1..].last().copied().filter(|it| self.is_region(self.slice(*it)));
        let is_street = |it: &Span| has_digit(self.slice(*it)) || self.has_street_word(self.slice(*it));
        let streets = pieces[..at].iter().rposition(is_street).map_or(0, |last| last + 1);
        let mut places = pieces[streets..at].to_vec();
        // "CEP 13025-320".
        let names = self.vocabulary.groups(AddressParts).nth(POSTCODE).unwrap_or_default();
        let is_place = |it: &Span| !it.is_empty() && !names.contains(&fold(self.slice(*it)));
        places.extend(Some(self.trimmed(pieces[at].to(postcode.start), "")).filter(is_place));
        // "Montréal (Québec)".
        let in_brackets =
            places.last().and_then(|it| Some((*it, self.slice(*it).strip_suffix(')')?.find(" (")?)));
        let in_brackets = in_brackets.map(|(place, at)| {
            places.splice(places.len() - 1.., [place.head(at)]);
            self.trimmed(place.skip(at + " (".len()), ")")
        });
        // "50667 Köln", "00184 Roma (RM)".
        let after = self.between(postcode.end, pieces[at].end).split(" (").next().unwrap_or_default();
        let after = after
            .find(char::is_alphabetic)
            .map(|start| pieces[at].from(postcode.end).narrow(start..after.len()));
        // "Joliet, IL 60433 USA".
        let is_code = |word: &str| (2..=3).contains(&word.len()) && in_capitals(word);
        let is_country = |it: &Span| {
            postcode.start > pieces[at].start
                && places.iter().any(|it| count_letters(self.slice(*it)) > "PLZ".len())
                && (is_code(self.slice(*it)) || self.is_region(self.slice(*it)))
        };
        let (country, after) = (country.or(after.filter(is_country)), after.filter(|it| !is_country(it)));
        places = after.map_or(places, |town| vec![town]);
        // "Joliet, IL 60433", "Joliet IL 60433".
        let last = places.pop_if(|it| after.is_none() && is_code(last_word(self.slice(*it))));
        let state = last.map(|it| it.tail(last_word(self.slice(it)).len()));
        places.extend(
            last.zip(state)
                .map(|(it, state)| self.trimmed(it.to(state.start), "-–"))
                .filter(|it| !it.is_empty()),
        );
        let has_two = places.len() == 2;
        let state = state
            .or(in_brackets.filter(|it| self.is_region(self.slice(*it))))
            .or_else(|| places.pop_if(|it| has_two && self.is_region(self.slice(*it))));
        // Of "Headingley, Leeds" and "Leeds, Yorkshire", nothing tells which is the town.
        let town =
            if let [town] = places[..] { Some(town).filter(|it| !has_digit(self.slice(*it))) } else { None };
        pieces.truncate(streets);
        Some(CutAddress { streets: pieces, town, postcode, state, country })
    }
}
