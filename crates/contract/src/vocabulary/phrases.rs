//! Turns a field's own words into the labels that a document may print.

use std::collections::HashSet;

use fieldwright_core::FieldType;
use fieldwright_core::vocabulary::{Fit, Label, List, RangeEnd, Vocabulary};
use fieldwright_core::words::fold;

/// A longer run of words in a description is a sentence, not a label.
const LONGEST_LABEL: usize = 4;

pub(super) struct Grammar<'a> {
    vocabulary: &'a Vocabulary,
    fillers: HashSet<&'a str>,
}

impl<'a> Grammar<'a> {
    pub(super) fn new(vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary, fillers: vocabulary.list(List::FillerWords).iter().map(String::as_str).collect() }
    }

    fn is_in(&self, list: List, word: &str) -> bool {
        self.vocabulary.has(&[list], word)
    }

    /// `customer name` without `name`, and `is paid` without `is`.
    pub(super) fn without_type_word<'n>(&self, name: &'n str) -> Option<&'n str> {
        let without_last = name
            .rsplit_once(' ')
            .filter(|(_, last)| self.vocabulary.has(&[List::TypeWords, List::UnitWords], last));
        let without_first = name.split_once(' ').filter(|(first, _)| self.is_in(List::TypePrefixes, first));
        without_last.map(|(rest, _)| rest).or(without_first.map(|(_, rest)| rest))
    }

    /// The name itself, and the forms in which documents shorten, lengthen or turn it.
    pub(super) fn name_labels(&self, name: &str, kind: FieldType) -> Vec<Label> {
        let mut forms = vec![(name.to_owned(), if name.contains(' ') { Fit::Specific } else { Fit::Usual })];
        let stem = self.without_type_word(name).unwrap_or(name);
        if stem != name {
            forms.push((stem.to_owned(), Fit::Described));
        }
        // An `organizer` follows "Organized by".
        let verb = stem.strip_suffix("er").or(stem.strip_suffix("or")).filter(|_| kind == FieldType::String);
        forms.extend(
            verb.into_iter()
                .flat_map(|verb| [verb.to_owned(), verb.replace("iz", "is")])
                .flat_map(|verb| [Fit::Described, Fit::Cue].map(|fit| (format!("{verb}ed by"), fit))),
        );
        let labels = |forms: Vec<(String, Fit)>| {
            forms.into_iter().map(|(text, fit)| Label { text, fit, names_range: false }).collect()
        };
        let type_words = match kind {
            FieldType::Date | FieldType::DateTime => List::DateWords,
            FieldType::Time => List::TimeWords,
            FieldType::Decimal | FieldType::Money => List::AmountWords,
            FieldType::Integer => List::CountWords,
            FieldType::String if stem == name => List::NameWords,
            _ => return labels(forms),
        };
        for word in self.vocabulary.list(type_words).iter().filter(|word| *word != stem) {
            forms.extend([(format!("{stem} {word}"), Fit::Usual), (format!("{word} {stem}"), Fit::Usual)]);
            forms.push((format!("{word} of {stem}"), Fit::Usual));
        }
        labels(forms)
    }

    /// The noun phrases of a description: "the policy or claim number" gives two.
    pub(super) fn described(&self, description: &str) -> Vec<(String, Fit)> {
        let mut phrases = Vec::new();
        let mut fit = Fit::Described;
        // What follows "e.g." is a value.
        let examples =
            ["e.g.", "E.g.", "for example", "such as"].iter().filter_map(|it| description.find(it));
        for clause in description[..examples.min().unwrap_or(description.len())]
            .split([',', ';', '.', '(', ')', ':'])
            .map(fold)
        {
            let words: Vec<&str> = clause.split(' ').filter(|word| !word.is_empty()).collect();
            if words.first().is_some_and(|word| self.is_in(List::NegationWords, word)) {
                continue;
            }
            if words.first().is_some_and(|word| self.is_in(List::FallbackWords, word)) {
                fit = Fit::Fallback;
            }
            // What follows the first filler ("of the order") says whose value it is, not what it is called.
            let from_noun = words.iter().copied().skip_while(|word| self.fillers.contains(word));
            let noun: Vec<&str> =
                from_noun.take_while(|word| *word == "or" || !self.fillers.contains(word)).collect();
            // "Name of the device" is printed as "Device name".
            if let [.., head, "of", "the" | "a" | "an", owner] = words[..]
                && noun == [head]
            {
                phrases.push((format!("{owner} {head}"), fit));
            }
            // "Who calibrated it" is printed as "Calibrated by".
            if let Some(verb) = words
                .iter()
                .skip_while(|word| !["who", "that"].contains(word))
                .nth(1)
                .filter(|it| it.ends_with("ed"))
            {
                phrases.push((format!("{verb} by"), fit));
            }
            // "Requests that failed" is a label as a whole, and "Requests" alone is another one.
            let said = Vec::from_iter(words.iter().copied().skip_while(|word| self.fillers.contains(word)));
            if noun.len() == 1
                && said.get(1) != Some(&"of")
                && said[1..].iter().any(|word| !self.fillers.contains(word))
            {
                phrases.extend((said.len() <= LONGEST_LABEL).then(|| (said.join(" "), fit)));
                continue;
            }
            let choices: Vec<&[&str]> = noun.split(|word| *word == "or").collect();
            let head = choices.last().filter(|last| last.len() > 1).and_then(|last| last.last());
            for choice in choices.iter().filter(|choice| (1..=LONGEST_LABEL).contains(&choice.len())) {
                match (choice, head) {
                    ([word], Some(head)) => phrases.push((format!("{word} {head}"), fit)),
                    ([word], None) if self.is_in(List::GenericWords, word) => {}
                    _ => phrases.push((choice.join(" "), fit)),
                }
            }
        }
        phrases
    }

    /// "Net total" is no label for `gross_amount`, whatever their concept allows.
    pub(super) fn contradiction_of(&self, name: &str) -> impl Fn(&str) -> bool {
        let has = |text: &str, word: &str| text.contains(word) && text.split(' ').any(|other| other == word);
        let pairs = self.vocabulary.list(List::Opposites).iter().filter_map(|pair| pair.split_once('='));
        let opposites: Vec<_> = pairs.filter(|(one, other)| has(name, one) && !has(name, other)).collect();
        move |label| opposites.iter().any(|(_, other)| has(label, other))
    }

    pub(super) fn range_end(&self, name: &str, kind: FieldType) -> Option<RangeEnd> {
        let has = |list| name.split(' ').any(|word| self.is_in(list, word));
        match kind {
            FieldType::Date | FieldType::Time | FieldType::DateTime if has(List::StartWords) => {
                Some(RangeEnd::Start)
            }
            FieldType::Date | FieldType::Time | FieldType::DateTime if has(List::EndWords) => {
                Some(RangeEnd::End)
            }
            _ => None,
        }
    }

    /// For `lease start date`: "Lease begins" and "Start date", and for a whole range "Lease period".
    pub(super) fn range_labels(&self, name: &str, end: RangeEnd, kind: FieldType) -> Vec<Label> {
        let ends = if end == RangeEnd::Start { List::StartWords } else { List::EndWords };
        let is_subject = |word: &&str| !self.vocabulary.has(&[ends, List::TypeWords, List::UnitWords], word);
        let subject = name.split(' ').filter(is_subject).collect::<Vec<_>>().join(" ");
        let unit = if kind == FieldType::Time { "time" } else { "date" };
        let mut labels = Vec::new();
        let mut add = |text: String, fit, names_range| labels.push(Label { text, fit, names_range });
        for word in self.vocabulary.list(ends) {
            add(format!("{subject} {word} {unit}"), Fit::Usual, false);
            add(
                format!("{subject} {word}"),
                if subject.is_empty() { Fit::Described } else { Fit::Usual },
                false,
            );
            add(format!("{word} {unit}"), Fit::Fallback, false);
            add(format!("{word} day"), Fit::Fallback, false);
            add(word.clone(), Fit::Vague, false);
        }
        for word in self.vocabulary.list(List::RangeWords) {
            add(format!("{subject} {word}"), Fit::Specific, true);
            add(word.clone(), Fit::Fallback, true);
        }
        add(format!("{subject} {unit}"), Fit::Specific, true);
        add(unit.to_owned(), Fit::Fallback, true);
        if !subject.is_empty() {
            add(subject, Fit::Specific, true);
        }
        labels
    }

    /// For `salary min`: the lower end, and "Salary" and "Salary range" as labels of the whole range.
    pub(super) fn bound(&self, name: &str) -> Option<(RangeEnd, Vec<Label>)> {
        [(RangeEnd::Start, List::LeastWords), (RangeEnd::End, List::MostWords)].into_iter().find_map(
            |(end, list)| {
                let (bound, rest): (Vec<&str>, Vec<&str>) =
                    name.split(' ').partition(|word| self.is_in(list, word));
                let subject = (!bound.is_empty() && !rest.is_empty()).then(|| rest.join(" "))?;
                let ranges =
                    self.vocabulary.list(List::RangeWords).iter().map(|word| format!("{subject} {word}"));
                let label = |text| Label { text, fit: Fit::Described, names_range: true };
                Some((end, ranges.chain([subject.clone()]).map(label).collect()))
            },
        )
    }

    pub(super) fn asks_for_no_sign(&self, description: &str) -> bool {
        let description = format!(" {} ", fold(description));
        self.vocabulary
            .list(List::UnsignedWords)
            .iter()
            .any(|phrase| description.contains(&format!(" {phrase} ")))
    }

    pub(super) fn content_words(&self, text: &str) -> Vec<String> {
        let mut words: Vec<String> = Vec::new();
        for word in fold(text).split(' ') {
            if !word.is_empty() && !self.fillers.contains(word) && !words.iter().any(|seen| seen == word) {
                words.push(word.to_owned());
            }
        }
        words
    }
}
