//! Facts about how a candidate was found. The reconciler's table of weights says what each is worth.

/// Something that is true of a candidate, by its name in the table of weights.
///
/// The facts here are those that the reconciler acts on, or that capabilities of any kind state. A guesser
/// declares its own beside its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fact(&'static str);

impl Fact {
    /// The caller gave it.
    pub const KNOWN: Fact = Fact::new("known");
    /// The field's own rule found it: a regex, selector, path, record or the caller's capability.
    pub const OWN_RULE: Fact = Fact::new("own_rule");
    /// A lookup table's row gave it.
    pub const LOOKED_UP: Fact = Fact::new("looked_up");
    /// A formula gave it.
    pub const COMPUTED: Fact = Fact::new("computed");
    /// A grammar accounts for every word of the phrase that states it.
    pub const WHOLE_PHRASE: Fact = Fact::new("whole_phrase");
    /// A model gave it, and it stands in the document.
    pub const MODEL_GROUNDED: Fact = Fact::new("model_grounded");
    /// A model judged it, and the document cannot confirm it.
    pub const MODEL_JUDGED: Fact = Fact::new("model_judged");
    /// Its check digits are right.
    pub const CHECKSUM_HOLDS: Fact = Fact::new("checksum_holds");
    /// Its check digits are wrong.
    pub const CHECKSUM_FAILS: Fact = Fact::new("checksum_fails");
    /// Its label is the field's name or a usual one for it.
    pub const USUAL_LABEL: Fact = Fact::new("usual_label");
    /// It stands in a sentence of a longer document.
    pub const IN_SENTENCE: Fact = Fact::new("in_sentence");
    /// The file holds several records, and not all of them state it.
    pub const IN_ONE_OF_SEVERAL_RECORDS: Fact = Fact::new("in_one_of_several_records");

    /// The fact of this name.
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }

    #[doc(hidden)]
    pub const fn in_lower_case<const LENGTH: usize>(name: &str) -> [u8; LENGTH] {
        let mut bytes = *name.as_bytes().first_chunk().expect("the length is the name's");
        bytes.make_ascii_lowercase();
        bytes
    }

    /// Its name, which stays the same from release to release.
    pub fn name(self) -> &'static str {
        self.0
    }

    /// Those of some facts that hold.
    pub fn holding(facts: impl IntoIterator<Item = (bool, Fact)>) -> Vec<Fact> {
        facts.into_iter().filter_map(|(holds, fact)| holds.then_some(fact)).collect()
    }
}

/// Declares facts. Each has its constant's name in lower case: `AFTER_COLON` is `after_colon`.
#[macro_export]
macro_rules! facts {
    ($($fact:ident,)*) => {$(
        #[doc = "See the table of weights."]
        pub const $fact: $crate::Fact = {
            const NAME: [u8; stringify!($fact).len()] = $crate::Fact::in_lower_case(stringify!($fact));
            let Ok(name) = str::from_utf8(&NAME) else { panic!("a fact's name is ASCII") };
            $crate::Fact::new(name)
        };
    )*};
}
