//! The lists of words that code may ask a vocabulary for. The files that hold them say what each is.

use std::ops::BitOr;

macro_rules! lists {
    ($($list:ident $name:literal)*) => {
        /// A list of words or phrases.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum List {
            $(#[doc = concat!("`", $name, "`")] $list,)*
        }

        impl List {
            /// Each list with its name in vocabulary files.
            pub const ALL: &[(List, &str)] = &[$((List::$list, $name),)*];
        }
    };
}

/// Some of the lists that say what part a word plays in a sentence: `Copulas | OfWords`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classes(u64);

impl Classes {
    /// The lists that it can hold.
    pub const LISTS: &[(List, &str)] = List::ALL.split_at(List::FillerWords as usize).0;

    /// The set of some lists.
    pub const fn of(lists: &[List]) -> Self {
        let [first, rest @ ..] = lists else { return Self(0) };
        assert!((*first as usize) < Self::LISTS.len(), "the list is no class of words");
        Self(1 << *first as u32 | Self::of(rest).0)
    }

    /// Whether the two share a list.
    #[inline]
    pub fn meets(self, other: impl Into<Classes>) -> bool {
        self.0 & other.into().0 != 0
    }
}

const _: () = assert!(Classes::LISTS.len() <= u64::BITS as usize);

impl From<List> for Classes {
    #[inline]
    fn from(list: List) -> Self {
        debug_assert!(Self::of(&[list]).0 != 0);
        Self(1 << list as u32)
    }
}

impl<T: Into<Classes>> BitOr<T> for Classes {
    type Output = Classes;

    fn bitor(self, other: T) -> Classes {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Classes>> BitOr<T> for List {
    type Output = Classes;

    fn bitor(self, other: T) -> Classes {
        Classes::from(self) | other
    }
}

lists! {
    // The classes of words, in agreements.yaml and names.yaml. They come first, since each is a bit of `Classes`.
    DottedWords "dotted_words"
    AfterWords "after_words"
    AndWords "and_words"
    AnniversaryWords "anniversary_words"
    AsWords "as_words"
    BetweenWords "between_words"
    BirthWords "birth_words"
    BusinessWords "business_words"
    ChangeWords "change_words"
    ClauseWords "clause_words"
    ClosingWords "closing_words"
    Conditions "conditions"
    Copulas "copulas"
    Denials "denials"
    Determiners "determiners"
    DuringWords "during_words"
    EngagementWords "engagement_words"
    ExecutedWords "executed_words"
    Federations "federations"
    FirmWords "firm_words"
    FormerWords "former_words"
    FoundingWords "founding_words"
    GoverningWords "governing_words"
    HereWords "here_words"
    Honorifics "honorifics"
    Instruments "instruments"
    LastingWords "lasting_words"
    LawWords "law_words"
    LegalForms "legal_forms"
    LinkingWords "linking_words"
    MakingWords "making_words"
    NameEndings "name_endings"
    NamingWords "naming_words"
    NotNames "not_names"
    ObligationWords "obligation_words"
    OfWords "of_words"
    Offices "offices"
    OrdinalNouns "ordinal_nouns"
    OtherPeriodWords "other_period_words"
    OutsetWords "outset_words"
    NameParticles "name_particles"
    PartyHeadings "party_headings"
    PersonWords "person_words"
    Qualifiers "qualifiers"
    RecitalWords "recital_words"
    RegionKinds "region_kinds"
    RelationWords "relation_words"
    RelativeWords "relative_words"
    PartyRoles "party_roles"
    LetterOpenings "letter_openings"
    SideWords "side_words"
    SignatureDates "signature_dates"
    SignerWords "signer_words"
    SigningFor "signing_for"
    SpecialLaws "special_laws"
    SupposingWords "supposing_words"
    ThisWords "this_words"
    TogetherWords "together_words"
    UnderWords "under_words"
    VerbOpeners "verb_openers"
    WitnessWords "witness_words"

    // grammar.yaml
    FillerWords "filler_words"
    NegationWords "negation_words"
    FallbackWords "fallback_words"
    TypeWords "type_words"
    UnitWords "unit_words"
    TypePrefixes "type_prefixes"
    ImpliedNouns "implied_nouns"
    PriceNouns "price_nouns"
    Initials "initials"
    GenericWords "generic_words"
    DateWords "date_words"
    TimeWords "time_words"
    AmountWords "amount_words"
    CountWords "count_words"
    NameWords "name_words"
    PersonOpenings "person_openings"
    StartWords "start_words"
    EndWords "end_words"
    LeastWords "least_words"
    MostWords "most_words"
    RangeWords "range_words"
    RegisteredWords "registered_words"
    MakerNames "maker_names"
    HostNouns "host_nouns"
    FoundedWords "founded_words"
    GrossWords "gross_words"
    AfterCharges "after_charges"
    UnsignedWords "unsigned_words"
    OtherPeriods "other_periods"
    Opposites "opposites"

    // labels.yaml
    NeutralWords "neutral_words"
    BuyersWords "buyers_words"
    SellersWords "sellers_words"
    AmountHeads "amount_heads"
    DateHeads "date_heads"
    IdentifierHeads "identifier_heads"
    NameHeads "name_heads"
    OtherHeads "other_heads"
    BlockWords "block_words"
    PaymentWords "payment_words"
    DeadlineWords "deadline_words"
    TitleDateWords "title_date_words"
    PageWords "page_words"
    ChoiceWords "choice_words"
    DocumentWords "document_words"
    DocumentEndings "document_endings"
    WithTaxWords "with_tax_words"
    WithoutTaxWords "without_tax_words"
    ShortForms "short_forms"
    OtherLabels "other_labels"
    IncludingWords "including_words"
    BaseWords "base_words"
    ScaleNotes "scale_notes"
    ComparedColumns "compared_columns"
    ToDateColumns "to_date_columns"
    PlannedColumns "planned_columns"
    FutureWords "future_words"
    CurrentColumns "current_columns"
    OtherSubjects "other_subjects"
    OtherPeople "other_people"
    OtherSubjectsAside "other_subjects_aside"
    Scales "scales"
    Measures "measures"

    // synonyms.yaml
    Synonyms "synonyms"
    KindWords "kind_words"
    ClassWords "class_words"
    SumWords "sum_words"
    DistancingWords "distancing_words"

    // kinds.yaml
    DocumentKinds "document_kinds"
    DisowningWords "disowning_words"

    // names.yaml
    TradeWords "trade_words"
    OwnerLeads "owner_leads"
    Bodies "bodies"
    IssuingWords "issuing_words"
    AddressParts "address_parts"
    HomeWords "home_words"
    GoBetweens "go_betweens"
    LetterClosings "letter_closings"
    OtherNameLeads "other_name_leads"
    StreetWords "street_words"
    StreetEndings "street_endings"
    FormsOfAddress "forms_of_address"
    GreetingWords "greeting_words"

    // accounts.yaml
    MoneyOutWords "money_out_words"
    MoneyInWords "money_in_words"
    DebtWords "debt_words"
    SignedWords "signed_words"
    AsPrintedWords "as_printed_words"

    // web.yaml
    WrapperKeys "wrapper_keys"
    CommonKeys "common_keys"
    PropertyFillers "property_fillers"
    PropertyForms "property_forms"
    PropertyQualifiers "property_qualifiers"
    PropertyTimes "property_times"
    PropertyCounts "property_counts"
    ContainerProperties "container_properties"
    UniversalProperties "universal_properties"
    CommaProperties "comma_properties"
    FurnitureTypes "furniture_types"
    Placeholders "placeholders"
    NoneWords "none_words"
    NowWords "now_words"
    ListTails "list_tails"
    TalliedThings "tallied_things"
    MeasuredThings "measured_things"
    MinusWords "minus_words"
    ValueOpposites "value_opposites"
    BylineWords "byline_words"
    CapacityWords "capacity_words"
    ContentsHeadings "contents_headings"
    NotBylines "not_bylines"
    UnseenMarks "unseen_marks"
    SiteMarks "site_marks"
    LinkPrompts "link_prompts"
    KickerMarks "kicker_marks"
    CurrentPriceMarks "current_price_marks"
    OtherPriceMarks "other_price_marks"
    BuyMarks "buy_marks"
    UpdateMarks "update_marks"
    CreditMarks "credit_marks"
    BeforeOtherPrice "before_other_price"
    AfterOtherPrice "after_other_price"
    NetPriceWords "net_price_words"

    // agreements.yaml
    OtherPurposes "other_purposes"
    MeasureWords "measure_words"
    PercentWords "percent_words"
    PeriodFamilies "period_families"
    Degrees "degrees"
    Regions "regions"
}
