//! The single words of each field's name and description, with their forms and synonyms.

use fieldwright_values::{described_unit, ends_in_unit};

use crate::prelude::*;

/// A name has at most this many words that count.
const MOST_NAME_WORDS: usize = 8;
const MOST_DESCRIPTION_WORDS: usize = 24;
/// "Name of the maker" and "The full name of the maker" say within so many words that they want a name.
const OPENING_WORDS: usize = 3;
/// Among fewer fields, the first need not be the subject's name.
const FEWEST_TO_LEAD: usize = 4;
/// A short form such as "Sched." has this many letters.
const SHORT_FORM: std::ops::RangeInclusive<usize> = 4..=5;

/// The lists of words that a label cannot leave out.
const ESSENTIAL: [List; 4] = [StartWords, EndWords, DistancingWords, SumWords];
const FILLERS: [List; 5] = [UnitWords, TypeWords, TypePrefixes, GenericWords, FillerWords];

/// What a word is to a field. The numbers have a bit for each word of the name that it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum WordRole {
    /// A word of the name, in any form.
    Name(u8),
    /// A synonym of such words.
    Like(u8),
    /// The first letters of such a word.
    Short(u8),
    /// The noun that the description opens with.
    Topic,
    Described,
    /// It goes without saying, as a word of the contract's name does.
    Subject,
    /// It names the value's unit.
    Unit,
    /// It only names the value's type.
    Filler(u8),
}

/// The words of a field's name, after those of the object that holds it.
#[derive(Clone, Debug, Default)]
pub(crate) struct NameWords {
    /// Folded, in the order of their bits.
    pub words: Vec<String>,
    /// Those that a text must account for, unless its form implies them.
    pub all: u8,
    /// The last of them: what the value is.
    pub noun: u8,
    /// Those that a label cannot leave out: "end", "previous", the 1 of `q1`.
    pub essential: u8,
    /// The name says only what type the value has: `amount`, `value`.
    pub is_generic: bool,
    pub has_unit: bool,
    /// The unit that its name or its description asks for, if values are not converted to it.
    pub unit: Option<String>,
    /// The period that it is for, as in `monthly_rent`: an index of [`PeriodFamilies`].
    pub period: Option<usize>,
    pub has_number: bool,
    /// It is a whole number that says when: `year_built`.
    pub is_year: bool,
    /// Its name or the opening of its description asks for a name: "Who signed it".
    pub wants_name: bool,
    /// It is a detail of what the contract is about, as `job_id` is in `JobPosting`, and `company_id` is not.
    pub is_subjects: bool,
}

impl NameWords {
    /// The bits of the words of which something is true.
    pub fn bits(&self, is: impl Fn(&str) -> bool) -> u8 {
        self.words.iter().zip(0..).fold(0, |bits, (word, at)| bits | u8::from(is(word)) << at)
    }

    /// The bits of the words that are in some lists.
    pub fn listed(&self, vocabulary: &Vocabulary, lists: &[List]) -> u8 {
        self.bits(|word| vocabulary.has(lists, word))
    }

    /// Whether a value can be the field's: "Tax: 120" gives no `tax_year`.
    pub fn admits(&self, reading: &Reading) -> bool {
        let is_year = |number: Decimal| (Decimal::ONE_THOUSAND..Decimal::from(2200)).contains(&number);
        !self.is_year
            || self.words.len() == 1
            || reading.value().and_then(Value::as_decimal).is_some_and(is_year)
    }
}

#[derive(Default)]
pub(crate) struct Senses {
    roles: StemMap<Vec<(FieldId, WordRole)>>,
    /// By [`FieldId::index`].
    pub names: Vec<NameWords>,
    /// The period that each word names.
    pub periods: PhraseMap<usize>,
}

impl Senses {
    pub fn of(contract: &Contract) -> &Self {
        contract.compiled.get_or_init(|| {
            let mut senses = Self::default();
            for (period, family) in contract.vocabulary.list(PeriodFamilies).iter().enumerate() {
                let alike = Synonyms::of(contract).headed_by(family);
                alike.filter(|it| !it.contains(' ')).for_each(|word| *senses.periods.entry(word) = period);
            }
            for field in &contract.fields {
                let mut name = senses.add_name(contract, field);
                senses.add_measure(contract, field, &mut name);
                senses.add_description(contract, field, &name);
                name.is_subjects = is_subjects(contract, field, &name);
                for word in fold_name(&contract.name).split(' ').filter(|word| word.len() > 2) {
                    senses.roles.entry(word).push((field.id, WordRole::Subject));
                }
                senses.names.push(name);
            }
            senses
        })
    }

    /// The fields that each word or phrase at a place speaks of, in their order.
    pub fn at(&self, words: &Words, at: usize) -> impl Iterator<Item = &[(FieldId, WordRole)]> {
        self.roles.prefixes(words, at).map(|(_, roles)| roles.as_slice())
    }

    /// What a field's own longest phrase at a place is to it, and the index of the word after that.
    pub fn roles_at(
        &self,
        words: &Words,
        at: usize,
        field: FieldId,
    ) -> (usize, impl Iterator<Item = WordRole> + Clone) {
        let own = self.roles.prefixes(words, at).filter_map(|(end, roles)| {
            let own = roles.partition_point(|it| it.0 < field)..roles.partition_point(|it| it.0 <= field);
            (!own.is_empty()).then(|| (end, &roles[own]))
        });
        let (end, own) = own.last().unwrap_or((at + 1, &[]));
        let is_short = words.folded(at).len() <= *SHORT_FORM.end();
        (end, own.iter().map(|it| it.1).filter(move |role| is_short || !matches!(role, WordRole::Short(_))))
    }

    fn add_name(&mut self, contract: &Contract, field: &Field) -> NameWords {
        let (vocabulary, synonyms) = (&*contract.vocabulary, Synonyms::of(contract));
        let is_in_object = field.parent.is_some() && !field.path.contains("[]");
        let owner = field.parent.filter(|_| is_in_object).map_or("", |id| &contract.field(id).name);
        let description = fold(field.description.as_deref().unwrap_or_default());
        let written = fold_name(&format!("{owner} {}", field.name));
        let words = Words::of(
            &Vec::from_iter(written.split(' ').map(|it| spelt_out(vocabulary, it, &description))).join(" "),
        );
        let count = words.len().min(MOST_NAME_WORDS);
        let is_generic = (0..count).all(|at| is_filler(vocabulary, words.folded(at)));
        let is_year = field.kind == FieldType::Integer
            && written.split(' ').any(|word| word == "year")
            && !written.contains("per year");
        let mut opening = description.split(' ').take(OPENING_WORDS).chain(written.rsplit(' ').take(1));
        let wants_name = written.ends_with("ed by")
            || opening.any(|word| vocabulary.has(&[NameWords, PersonOpenings], word));
        let mut name = NameWords { is_generic, is_year, wants_name, ..NameWords::default() };
        let mut add = |phrase: &str, role| self.roles.entry(phrase).push((field.id, role));
        for at in 0..count {
            let (word, bit) = (words.folded(at), 1 << at);
            name.words.push(word.to_owned());
            // The "c" of `temperature_c`, which its description spells out.
            let is_spelt_out = || {
                word.len() == 1
                    && Units::of(contract).spellings(word).any(|it| it.len() > 1 && description.contains(it))
            };
            let is_unit = vocabulary.has(&[UnitWords], word) || at + 1 == count && ends_in_unit(field);
            if !is_generic && (is_unit || is_spelt_out()) {
                name.has_unit = true;
                Units::of(contract).spellings(word).chain([word]).for_each(|unit| add(unit, WordRole::Unit));
                continue;
            }
            let counts = |at: &usize| is_generic || !is_filler(vocabulary, words.folded(*at));
            if counts(&at) {
                synonyms.of_all(word).for_each(|alike| add(alike, WordRole::Like(bit)));
            }
            if let Some((end, alike)) = synonyms.at(&words, at) {
                let bits = (at..end.min(count)).filter(counts).fold(0, |bits, at| bits | 1 << at);
                for phrase in alike.filter(|_| bits != 0) {
                    add(phrase, WordRole::Like(bits));
                    // "Rating count" has a word of `number_of_ratings`, and "review count" has none.
                    let is_shared =
                        |at: &usize| phrase.split(' ').any(|it| stem(it) == stem(words.folded(*at)));
                    let role =
                        |at| if counts(&at) { WordRole::Name(1 << at) } else { WordRole::Filler(1 << at) };
                    let shared = (at..end.min(count)).filter(|at| phrase.contains(' ') && is_shared(at));
                    shared.for_each(|at| add(phrase, role(at)));
                }
            }
            // A program runs two words together, or keeps only the first one's initial: "nameserver", "nserver".
            if at == 1 && count == 2 && word.len() > 3 && words.folded(0).len() > 2 {
                let first = words.folded(0);
                add(&format!("{first}{word}"), WordRole::Name(0b11));
                // "Groom" is no `guest_room`. Phrases match across spaces, and "a" and the "s" of "Tern's" are words.
                if field.is_list() && word.len() > 6 && !first.starts_with(['a', 's']) {
                    add(&format!("{}{word}", first_bytes(first, 1)), WordRole::Like(0b11));
                }
            }
            // "File" labels a file's name, and not its `file_type`.
            let is_kind_of_subject = vocabulary.has(&[KindWords], word)
                && (0..at).all(|at| fold_name(&contract.name).split(' ').any(|it| it == words.folded(at)));
            if !is_generic && is_filler(vocabulary, word) && !is_kind_of_subject
                || is_year && word == "year" && count > 1
            {
                add(word, WordRole::Filler(bit));
                continue;
            }
            add(word, WordRole::Name(bit));
            with_umlauts(word).inspect(|word| add(word, WordRole::Name(bit)));
            let starts =
                SHORT_FORM.filter(|length| word.len() > length + 2).filter_map(|length| word.get(..length));
            starts.filter(|it| !is_filler(vocabulary, it)).for_each(|start| add(start, WordRole::Short(bit)));
            (name.all, name.noun) = (name.all | bit, if words.is_number(at) { name.noun } else { bit });
            name.has_number |= words.is_number(at);
            if words.is_number(at) || vocabulary.has(&ESSENTIAL, word) {
                name.essential |= bit;
            }
        }
        name
    }

    /// "Area in square metres" and "Rent per month" say what the names `area` and `rent` leave out.
    fn add_measure(&mut self, contract: &Contract, field: &Field, name: &mut NameWords) {
        let (units, description) =
            (Units::of(contract), fold(field.description.as_deref().unwrap_or_default()));
        if !field.is_numeric() || name.is_year {
            return;
        }
        let said = description.split(' ').take(1).chain(description.rsplit_once(" per ").map(|it| it.1));
        name.period =
            name.words.iter().map(String::as_str).chain(said).find_map(|it| self.periods.get(it).copied());
        let said = described_unit(field).map(|it| fold(it).replace("degrees ", "").replace(' ', ""));
        name.unit =
            name.words.last().cloned().into_iter().chain(said).find(|word| units.is_unconverted(word));
        for spelling in name.unit.iter().filter(|_| !name.has_unit).flat_map(|unit| units.spellings(unit)) {
            self.roles.entry(spelling).push((field.id, WordRole::Unit));
        }
    }

    fn add_description(&mut self, contract: &Contract, field: &Field, name: &NameWords) {
        let (vocabulary, synonyms) = (&*contract.vocabulary, Synonyms::of(contract));
        let description = fold(field.description.as_deref().or(field.title.as_deref()).unwrap_or_default());
        let turns = [NegationWords, WithTaxWords, WithoutTaxWords, NetPriceWords];
        let said = description.split(' ').take(MOST_DESCRIPTION_WORDS);
        let said = said.take_while(|word| !vocabulary.has(&turns, word));
        let is_joint = |word: &&str| vocabulary.has(&[FillerWords], word);
        let is_plain = |word: &&str| is_filler(vocabulary, word) || vocabulary.has(&[GenericWords], word);
        let opening = said.clone().skip_while(is_plain).take_while(|word| !is_joint(word));
        let opening = opening.filter(|word| !is_plain(word) && word.len() > 1);
        // In "Student loan deduction" for `student_loan`, the last word is only what the field is a kind of.
        let bit_of = |word: &str| {
            name.words.iter().position(|own| own == word).map(|at| 1 << at).filter(|bit| name.all & bit != 0)
        };
        let repeats_name = opening.clone().any(|word| bit_of(word).is_some());
        let topic =
            opening.filter(|word| !repeats_name && !word.ends_with("ed") && !word.ends_with("ing")).last();
        // "Price of the previous term" is not about any price.
        let distancing = name.listed(vocabulary, &[DistancingWords]);
        let topic =
            topic.filter(|_| !said.clone().any(|word| bit_of(word).is_some_and(|it| it & distancing != 0)));
        // "Sample or batch number" gives another word for the "sample" of the name.
        let said_words = Vec::from_iter(said.clone());
        for [one, _, other] in said_words.array_windows().filter(|[_, joint, _]| *joint == "or") {
            for (own, alike) in [(one, other), (other, one)].into_iter().filter(|(_, it)| !is_plain(it)) {
                let role =
                    bit_of(own).map(WordRole::Like).or((topic == Some(*own)).then_some(WordRole::Topic));
                role.inspect(|role| self.roles.entry(alike).push((field.id, *role)));
            }
        }
        for word in said.filter(|word| word.len() > 1 && !is_joint(word)) {
            if is_plain(&word) {
                self.roles.entry(word).push((field.id, WordRole::Subject));
                continue;
            }
            let role = if topic == Some(word) { WordRole::Topic } else { WordRole::Described };
            self.roles.entry(word).push((field.id, role));
            // "Firmware version" has no strange word for `firmware`, "Firmware revision".
            let role = if role == WordRole::Topic { role } else { WordRole::Subject };
            synonyms.of_all(word).for_each(|alike| self.roles.entry(alike).push((field.id, role)));
        }
    }
}

/// A name in ASCII writes "Gebühr" as `gebuehr`. Short words are too often English: "due", "fuel".
fn with_umlauts(word: &str) -> Option<String> {
    let printed = word.replace("ae", "ä").replace("oe", "ö").replace("ue", "ü");
    (word.len() > 4 && printed != word && !word.ends_with("ue")).then_some(printed)
}

/// Whether a word of a name only says what type the value has.
fn is_filler(vocabulary: &Vocabulary, word: &str) -> bool {
    let is_type = vocabulary.has(&FILLERS, word)
        || singular(word).is_some_and(|one| vocabulary.has(&[TypeWords], &one));
    is_type && !vocabulary.has(&ESSENTIAL, word)
}

/// Whether its name or its description has only words of the contract's name, beside those for its type. A
/// contract's first field is its subject's too, if it is a name and no other field is plainly that.
fn is_subjects(contract: &Contract, field: &Field, name: &NameWords) -> bool {
    let (vocabulary, topic) = (&contract.vocabulary, fold_name(&contract.name));
    let topic = Synonyms::of(contract).stems_for(topic.split(' '));
    let is_of_topic = |text: String| {
        let says_more = |word: &&str| {
            !is_filler(vocabulary, word) && !vocabulary.has(&[PropertyFillers], word) && *word != "title"
        };
        let mut words = text.split(' ').filter(says_more).peekable();
        words.peek().is_some() && words.all(|word| topic.contains(&stem(word)))
    };
    let is_first_name = contract.fields[0].id == field.id
        && name.words.last().is_some_and(|word| word == "name" || word == "title")
        && contract.planned().count() >= FEWEST_TO_LEAD
        && !contract.planned().skip(1).any(|other| {
            contract.stands(other, UsualPlace::Headline) || fold_name(&other.name).ends_with(" title")
        });
    let texts = [Some(&field.name), field.description.as_ref()].into_iter().flatten();
    field.parent.is_none()
        && (is_first_name && field.meaning.concept.is_none()
            || texts.map(|it| fold_name(it)).any(is_of_topic))
}

/// The words of a description whose initials a word is, else the word: "earnings per share" for `eps`.
fn spelt_out(vocabulary: &Vocabulary, word: &str, description: &str) -> String {
    let said: Vec<&str> = description.split(' ').collect();
    let is_spelt = |words: &&[&str]| {
        !vocabulary.has(&[FillerWords], words[0])
            && words.iter().zip(word.chars()).all(|(it, first)| it.starts_with(first))
    };
    let words = (2..=4).contains(&word.len()).then(|| said.windows(word.len()).find(is_spelt)).flatten();
    words.filter(|_| !said.contains(&word)).map_or(word.to_owned(), |words| words.join(" "))
}
